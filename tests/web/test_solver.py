"""The solver page."""

import re

import pytest
from support import submit

RIDDLE = "The lock\n682 One is right and in its place\n614 0 1\n206 0 2\n738 none\n780 0B1C"


def test_a_post_is_answered_and_names_an_address_with_the_same_answer(client):
    page = client.post("/solve", data={"clues": RIDDLE, "rules": ""})
    assert page.status_code == 200
    for text in "The secret must be 042.", "1 in place, 0 misplaced", "Line 1: &#34;The lock":
        assert text in page.text
    again = client.get(page.headers["Content-Location"])
    assert again.text.partition("<main")[2] == page.text.partition("<main")[2] != ""


def test_a_long_paste_gets_an_address_of_its_clues_and_rules(client):
    text = "A line of chat.\n" * 400 + "Enter guess number 1: 1958\nBulls = 4 Cows = 0"
    page = client.post("/solve", data={"clues": text, "hard": "on", "redirect": "on"})
    assert page.headers["Content-Location"] == "/solve?clues=1958%3D4B0C&hard=on&rules=strict"


def test_hard_mode_lists_only_guesses_that_could_win(client):
    query = {"clues": "678 2 0\n679 2 0", "rules": "easy"}
    assert "<td>no</td>" in client.get("/solve", query_string=query).text
    hard = client.get("/solve", query_string=query | {"hard": "on"}).text
    assert "<td>yes</td>" in hard
    assert "<td>no</td>" not in hard


def test_a_guess_is_rated(client):
    page = client.get("/solve", query_string={"clues": "678 2 0\n679 2 0", "guess": "999"})
    assert page.status_code == 422
    assert "Cannot rate &#34;999&#34;. The digit 9 repeats" in page.text
    assert "The best guesses" in page.text
    assert re.findall(r'id="(\w+)"[^>]*aria-invalid', page.text) == ["rated"]
    page = client.get("/solve", query_string={"clues": "678 2 0\n679 2 0", "guess": "987"})
    assert "987 loses a whole guess against 012" in page.text


@pytest.mark.parametrize(
    "text",
    [
        "682 1 0\n614 0 1\n206 0 2\n738 0 0",
        "Guess,Cows,Bulls\n682,0,1\n614,1,0\n206,2,0\n738,0,0",
        '[["682", 1, 0], ["614", 0, 1], ["206", 0, 2], ["738", 0, 0]]',
    ],
)
def test_an_added_clue_is_written_into_the_text(client, text):
    form = {"clues": text, "guess-added": "7 8 0", "score-added": "0B1C", "redirect": "on"}
    page = client.post("/solve", data=form, follow_redirects=True).text
    assert "+ 7 8 0 = 0B1C</textarea>" in page
    assert ("Clue 5" in page, "The secret must be 042." in page) == (True, True)


@pytest.mark.parametrize(
    ("half", "message"),
    [({"score-added": "0B1C"}, "Type its guess"), ({"guess-added": "123"}, "Pick its score.")],
)
def test_half_an_added_clue_is_kept_and_said_to_be_so(client, half, message):
    page = client.post("/solve", data={"clues": RIDDLE, "redirect": "on", **half})
    assert (page.status_code, message in page.text) == (422, True)


def test_colours_choose_mastermind_and_may_be_rated(client):
    text = "red red blue blue: 1 black\nGYOP 0 2\nBGOO 1 1"
    page = client.get("/solve", query_string={"clues": text, "guess": "red blue green green"})
    assert page.status_code == 200
    assert "4 digits from 1 to 6, repeats allowed" in page.text
    assert "1233 (red blue green green)" in re.sub("<.*?>", "", page.text)


def test_the_suspects_of_a_conflict_are_marked(client):
    page = client.get("/solve", query_string={"clues": "Title\n123 0 0\n456 1 0\n124 2 0"}).text
    assert re.findall(r'class="open">\s*<b>(Clue \d)', page) == re.findall(r"(Clue \d):", page)
    assert "Clue 3:" in page


def test_other_rules_are_one_tap_away(client):
    text = "1245 0 0\n5015 0 1\n1304 2 0"
    page = client.get("/solve", query_string={"clues": text, "rules": "mastermind"}).text
    [link] = re.findall(r'href="([^"]+)">Solve under those rules', page)
    assert "4 codes fit" in client.get(link.replace("&amp;", "&")).text


def test_a_refusal_keeps_the_text(client):
    page = client.get("/solve", query_string={"clues": "1234 1B2C\n5678 2 correct"})
    assert page.status_code == 422
    assert "Line 2" in page.text
    assert "5678 2 correct</textarea>" in page.text


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        (RIDDLE + "\n123 0 1", True),
        (RIDDLE.replace("206 0 2", "206 0B2C"), True),
        ("682 One is right and in its place\n645 0 1\n206 0 2\n718 none\n780 0B1C", False),
        ("682 One is right and in its place", False),
    ],
)
def test_an_answer_outlasts_a_mended_line_but_not_a_new_text(client, text, is_kept):
    page = client.post("/solve", data={"clues": RIDDLE})
    first_row = re.search(r'name="(score-[0-9a-f]+)"', page.text)[1]
    page = submit(client, page, clues=text, **{first_row: "out"})
    assert ("Left out" in page.text) == is_kept
