"""The solver page."""

RIDDLE = "The lock\n682 One is right and in its place\n614 0 1\n206 0 2\n738 none\n780 0B1C"


def test_a_post_is_answered_and_names_an_address_with_the_same_answer(client):
    page = client.post("/solve", data={"clues": RIDDLE, "rules": ""})
    assert page.status_code == 200
    for text in "The secret must be 042.", "1 in place, 0 misplaced", "Line 1: &#34;The lock":
        assert text in page.text
    assert client.get(page.headers["Content-Location"]).text == page.text


def test_a_long_paste_gets_an_address_of_its_clues_and_rules(client):
    text = "A line of chat.\n" * 400 + "Enter guess number 1: 1958\nBulls = 4 Cows = 0"
    page = client.post("/solve", data={"clues": text, "hard": "on", "redirect": "on"})
    assert page.headers["Content-Location"] == "/solve?clues=1958%3D4B0C&rules=strict&hard=on"


def test_hard_mode_lists_only_guesses_that_could_win(client):
    query = {"clues": "678 2 0\n679 2 0", "rules": "easy"}
    assert "<td>no</td>" in client.get("/solve", query_string=query).text
    hard = client.get("/solve", query_string=query | {"hard": "on"}).text
    assert "<td>yes</td>" in hard
    assert "<td>no</td>" not in hard


def test_a_guess_is_rated(client):
    page = client.get("/solve", query_string={"clues": "678 2 0\n679 2 0", "guess": "999"})
    assert (page.status_code, "repeat" in page.text) == (422, True)
    page = client.get("/solve", query_string={"clues": "678 2 0\n679 2 0", "guess": "987"})
    assert "987 loses a whole guess against 012" in page.text


def test_a_refusal_keeps_the_text(client):
    page = client.get("/solve", query_string={"clues": "1234 1B2C\n5678 2 correct"})
    assert page.status_code == 422
    assert "Line 2" in page.text
    assert "5678 2 correct</textarea>" in page.text
