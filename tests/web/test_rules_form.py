import html
import re

import pytest

from bullscows.play.challenge import read_token
from bullscows.rules import Rules

FORM = {"length": "5", "digits": list("12345678"), "repeats": "on", "limit": "12"}
RULES = Rules(5, "1-8", repeats=True, max_guesses=12)
TASK = "5 digits from 1 to 8, repeats allowed. You have 12 guesses."


@pytest.fixture(autouse=True)
def visited(client, monkeypatch):
    monkeypatch.setattr("bullscows.referee.random_code", lambda rules: "11238"[: rules.length])
    client.get("/")


def link(page, text):
    return html.unescape(re.search(rf'href="([^"]+)"[^>]*>\s*{text}\s*<', page.text)[1])


def choose(client, path, **changes):
    form = client.get(link(client.get(path), "Other")).text
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    query = hidden | FORM | changes | {"use": 1}
    return client.get("/rules", query_string=query, follow_redirects=True)


def play(client, address, *entries):
    for revision, entry in enumerate(entries):
        form = {"id": "0123456789ab", "revision": revision, "entry": entry}
        page = client.post(address, data=form, follow_redirects=True)
    return page


def test_other_rules_outlast_a_game_and_its_review(client):
    new = choose(client, "/?hard=1")
    assert TASK in new.text and "Hard mode: each" in new.text
    won = play(client, new.request.full_path, "red red blue green magenta")
    assert "You won" in won.text
    assert 'aria-label="red 1, red 1, blue 2, green 3, magenta 8"' in won.text
    review = client.get(link(won, "Review this game"))
    assert 'data-peg="8"' in review.text
    for page in (won, review):
        again = client.get(link(page, "New game")).text
        assert TASK in again and "Hard mode: each" in again
    assert "5 digits from 1 to 8, repeats allowed, 12 guesses, hard" in client.get("/stats").text


@pytest.mark.parametrize("path", ["/duel?level=easy", "/evil", "/crack", "/daily?date=2024-03-01"])
def test_the_form_leads_back_to_the_same_kind_of_game(client, path):
    page = choose(client, path, length="3")
    assert "3 digits from 1 to 8" in page.text
    assert page.request.path == path.partition("?")[0]
    assert path.partition("?")[2] in page.request.full_path


def test_the_form_remembers_the_last_choice_and_the_front_page_does_not(client):
    assert 'value="4"' in client.get("/rules").text
    choose(client, "/")
    for form in (client.get("/rules?for=make_challenge").text, client.get("/group").text):
        assert re.findall(r'name="digits" value="(\d)" checked', form) == FORM["digits"]
        assert 'value="12"' in form and 'name="repeats" checked' in form
    assert "4 different digits from 0 to 9" in client.get("/").text


def test_a_challenge_carries_other_rules(client):
    made = client.post(choose(client, "/challenge").request.full_path, data={"entry": "rrbgm"})
    token = re.search(r"/c/([\w-]+)", made.text)[1]
    assert read_token(token)[:2] == (RULES, "11238")
    assert TASK in client.get(link(play(client, f"/c/{token}", "11238"), "New game")).text


def test_a_groups_next_round_keeps_other_rules(client):
    host = client.post(
        "/group", data=FORM | {"rules": "custom"}, follow_redirects=True
    ).request.path
    client.post(host, data={"action": "end"})
    form = client.get(f"{host}/next").text
    assert 'value="custom" checked' in form and 'value="12"' in form
    assert RULES.title in client.post(host, data={"action": "next"}, follow_redirects=True).text


@pytest.mark.parametrize("path", ["/rules", "/group"])
@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"length": "6"}, "stops at 100,000"),
        ({"length": "20"}, "stops at 100,000"),
        ({"length": "five"}, "length must be"),
        ({"length": "9", "repeats": ""}, "9 different digits cannot be chosen from 8"),
        ({"digits": []}, "Choose the digits"),
        ({"limit": "201"}, "from 1 to 200"),
        ({"limit": "-1"}, "from 1 to 200"),
    ],
)
def test_impossible_rules_are_refused_and_stay_in_the_form(client, path, changes, reason):
    form = FORM | changes | {"rules": "custom"}
    is_group = path == "/group"
    page = (
        client.post(path, data=form)
        if is_group
        else client.get(path, query_string=form | {"use": 1})
    )
    assert page.status_code == 422 and reason in page.text
    assert f'value="{form["length"]}"' in page.text and f'value="{form["limit"]}"' in page.text
    assert reason in client.get("/", query_string=form).text


def test_a_repeated_guess_is_known_in_colours_too(client):
    assert "You played 1122 before" in play(client, "/?rules=mastermind", "1122", "rrbb").text
