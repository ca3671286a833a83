"""Addresses as people really pass them on."""

import html
import re

import pytest
from support import CASES, submit

from bullscows import Rules
from bullscows.play.challenge import make_token, read_token
from bullscows.text.colours import COLOURS, colour_name, digits_of
from bullscows.text.language import speaking
from bullscows.web.languages import languages

TOKEN = make_token(Rules(), "1958")


@pytest.mark.parametrize("ending", [".", ").", ",", "!", "。", "%22"])
@pytest.mark.parametrize("address", ["/c/{token}", "/evil", "/puzzle?seed=7", "/?hard=1"])
def test_a_sentences_punctuation_is_no_part_of_an_address(client, address, ending):
    def heading(page):
        assert page.status_code == 200
        return re.search(r'class="heading".*?</p>', page.text, re.DOTALL)[0]

    address = address.format(token=TOKEN)
    assert heading(client.get(address + ending, follow_redirects=True)) == heading(
        client.get(address)
    )


@pytest.mark.parametrize(
    "text", ["{}.", "({})", "“{}”", "<http://a/#/c/{}>", "http://a/c/{}?lang=ko"]
)
def test_a_token_is_read_out_of_a_sentence(text):
    assert read_token(text.format(TOKEN)).secret == "1958"


@pytest.mark.parametrize("start", ["/?/c/", "/?c/", "/?%2Fc%2F"])
def test_a_path_behind_a_question_mark_is_followed(client, start):
    assert "this secret was chosen for you" in client.get(start + TOKEN, follow_redirects=True).text


@pytest.mark.parametrize("address", ["/?//example.org", "/?/%5Cexample.org", "/%2Fexample.org."])
def test_a_mended_address_stays_on_this_site(client, address):
    assert re.match(r"/\w|/%5C", client.get(address).location)


@pytest.mark.parametrize(
    ("start", "again"),
    [
        ("/evil?rules=easy", "/evil?rules=easy"),
        ("/duel?rules=easy&level=easy", "/duel?rules=easy&level=easy"),
        ("/daily?rules=easy&hard=1", "/?rules=easy&hard=1"),
    ],
)
def test_new_game_is_of_the_same_kind_after_a_review(client, monkeypatch, start, again):
    monkeypatch.setattr("bullscows.referee.random_code", lambda _: "042")
    page = submit(client, submit(client, client.get(start), entry="123"), action="give-up")
    for each in page, client.get(page.request.path.replace("game", "review")):
        assert html.unescape(re.search(r'href="([^"]*)">New game', each.text)[1]) == again


def test_a_worksheets_address_keeps_its_language_and_leaves_the_readers_alone(app, client):
    address = client.get("/puzzle/worksheet?count=1", headers={"Accept-Language": "es"}).location
    reader = app.test_client()
    assert '<html lang="es">' in reader.get(address).text
    assert '<html lang="en">' in reader.get("/puzzle", follow_redirects=True).text


@pytest.mark.parametrize("code", languages())
def test_each_languages_colours_are_understood_in_every_other(client, code):
    with speaking(code):
        names = {digit: colour_name(digit) for digit in COLOURS}
    assert [digits_of(name) for name in names.values()] == list(COLOURS)
    clues = f"{' '.join(names[digit] for digit in '1122')} 4B0C"
    for reader in languages():
        page = client.get("/solve", query_string={"clues": clues, "lang": reader})
        assert (page.status_code, 'value="1122"' in page.text) == (200, True)


def test_a_pasted_text_is_read_alike_in_every_language(client):
    """The same rows and questions, under the same names, so that a shared address fits them."""
    for path in sorted(CASES.glob("pasted*/*.txt"))[::12]:
        forms = set()
        for code in languages():
            text = path.read_text("utf-8", "replace") + "\n9 9 9 9 9 9 9 9 9 ?"
            page = client.post(f"/solve?lang={code}", data={"clues": text}).text
            forms.add(tuple(re.findall(r'name="(\w+-[0-9a-f]+)"(?: value="(.*?)")?', page)))
        assert len(forms) == 1, path


def test_the_solvers_text_keeps_its_own_full_stop(client):
    assert "682 is one right.</textarea>" in client.get("/solve?clues=682+is+one+right.").text
