"""The site in other languages: the choice, the catalogues, and text that escapes translation."""

import ast
import html
import io
import re
import subprocess
import sys
from collections import Counter
from contextlib import closing
from datetime import date
from html.parser import HTMLParser
from string import Formatter, ascii_letters

import pytest
from babel.messages import Catalog, pofile
from flask import request
from support import ROOT, submit

from bullscows import Rules, score
from bullscows.play.challenge import make_token
from bullscows.text import language
from bullscows.text.language import CATALOGUES, speaking
from bullscows.text.words import DATE_FORMS, dated
from bullscows.web import languages
from bullscows.web.pool import WorkerPool

# The pseudo-language has a Greek letter for each English one, so any English left over stands out.
GREEK = str.maketrans(ascii_letters, "αβψδεφγηιξκλμνοπθρστυωάχύζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠΘΡΣΤΥΩΆΧΎΖ")
KEPT = re.compile(r"(%\(\w+\)\w|%%|\{[^{}]*\}|<[^<>]*>|&\w+;)")  # Places and markup.
# What is the same in every language: addresses, IDs, short scores, units and languages' own names.
NEUTRAL = re.compile(
    r"http\S+|\b[0-9a-f]{6,}\b|\dB ?\dC|\b(?:[KM]B|UTC|English|Python|Bulls\.py|exit)\b"
)


def pseudo(message):
    parts = KEPT.split(message)
    return "".join(part if n % 2 else part.translate(GREEK) for n, part in enumerate(parts))


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.fixture(scope="module")
def messages(tmp_path_factory):
    """Every message of the application, as `make catalogues` extracts them."""
    path = tmp_path_factory.mktemp("messages") / "messages.pot"
    extract = "-m babel.messages.frontend -q extract -F pyproject.toml src/bullscows -o"
    subprocess.run([sys.executable, *extract.split(), path], cwd=ROOT, check=True)
    with path.open("rb") as file:
        return [message for message in pofile.read_po(file) if message.id]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a new language's one file in the place of the shipped ones."""

    def forget():
        languages.languages.cache_clear()
        language._translations.cache_clear()

    def install_catalogue(catalogue):
        with (tmp_path / f"{catalogue.locale}.po").open("wb") as file:
            pofile.write_po(file, catalogue)
        for module in (language, languages):
            monkeypatch.setattr(module, "CATALOGUES", tmp_path)
        forget()

    yield install_catalogue
    forget()


@pytest.fixture
def greek(install, messages):
    catalogue = Catalog("el", language_team="Ελληνικά", fuzzy=False)
    for each in messages:
        text = tuple(map(pseudo, each.id)) if each.pluralizable else pseudo(each.id)
        catalogue.add(each.id, text, context=each.context)
    install(catalogue)


def language_of(page):
    [tag] = re.findall('<html lang="(.*?)"', page.text)
    assert page.headers["Content-Language"] == tag
    assert {"Accept-Language", "Cookie"} <= set(page.vary)
    return tag


@pytest.mark.parametrize(
    ("accepted", "expected"),
    [
        ("", "en"),
        ("*", "en"),
        ("xx, ;q=, -", "en"),
        ("ko-KR, en;q=0.5", "ko"),
        ("en-GB, ja;q=0.9", "en"),
        ("xx-YY, es-419;q=0.8, en;q=0.7", "es"),
        ("en;q=0.3, ZH-Hans-CN", "zh"),
        ("ja;q=0", "en"),
    ],
)
def test_the_browsers_best_match(client, accepted, expected):
    assert language_of(client.get("/", headers={"Accept-Language": accepted})) == expected


@pytest.mark.parametrize("path", ["/", "/puzzle", "/puzzle/worksheet", "/nowhere"])
def test_any_address_chooses_for_that_player_alone(app, client, path):
    japanese = {"Accept-Language": "ja"}
    chosen = client.get(f"{path}?lang=ko", headers=japanese, follow_redirects=True)
    assert language_of(chosen) == "ko"
    assert language_of(client.get("/history?lang=../xx", headers=japanese)) == "ko"
    assert language_of(app.test_client().get("/history", headers=japanese)) == "ja"
    assert language_of(client.get("/?lang=en", headers=japanese)) == "en"
    assert language_of(client.get("/", headers=japanese)) == "en"
    assert language.spoken() == "en"


def test_the_menu_leads_to_the_same_page_in_each_language(client):
    page = client.get("/duel?lang=es&level=easy").text
    links = re.findall(r'<a href="([^"]*)" lang=[^>]*>(.*?)</a>', html.unescape(page))
    assert ("/duel?level=easy&lang=ko", "한국어") in links
    assert len(links) == 1 + len([*CATALOGUES.glob("*.po")])


def test_each_message_in_the_source_is_given_a_value_for_each_of_its_places():
    trees = [ast.parse(path.read_bytes()) for path in (ROOT / "src").rglob("*.py")]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    calls = [call for call in calls if ast.unparse(call.func) in ("_", "ngettext", "pgettext")]
    assert len(calls) > 400
    for call in calls:
        texts = [each.value for each in call.args[:2] if isinstance(each, ast.Constant)]
        places = {place for text in texts for _, place, *_ in Formatter().parse(text) if place}
        given = {each.arg for each in call.keywords} | ({"count"} if call.args[2:] else set())
        assert None in given or places <= given, ast.unparse(call)


def test_a_new_language_is_one_file_and_its_gaps_are_english(client, install):
    catalogue = Catalog("pt_BR", language_team="Português", fuzzy=False)
    catalogue.add("Hint", "Dica")
    catalogue.add("Menu", "")
    catalogue.add("Rules", "Talvez", flags=["fuzzy"])
    install(catalogue)
    page = client.get("/", headers={"Accept-Language": "pt-BR"})
    assert language_of(page) == "pt-BR"
    for text in ("Português", "Dica", "Menu", "Rules", "Why?"):
        assert f">{text}<" in page.text
    assert "Talvez" not in page.text


def test_an_english_page_does_without_babel():
    program = """
import sys
from bullscows.store.database import Database, default_path
from bullscows.web.app import Site, create_app
client = create_app(Site(Database(default_path()))).test_client()
assert client.get("/daily/calendar").status_code == client.get("/daily").status_code == 200
assert "babel" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_dates_follow_the_language():
    day, forms = date(2026, 1, 31), DATE_FORMS
    assert [dated(day, form) for form in forms] == [
        "2026-01-31", "January 2026", "January", "Sat",
    ]  # fmt: skip
    with speaking("ko"):
        assert [dated(day, form) for form in forms] == [
            "2026년 1월 31일", "2026년 1월", "1월", "토",
        ]  # fmt: skip


def test_a_worker_speaks_each_askers_language():
    with closing(WorkerPool(1, warm=False)) as pool:
        with speaking("ko"):
            assert pool(language.spoken) == "ko"
        assert pool(language.spoken) == "en"


def places_in(text):
    """The named places of a message, and its markup."""
    found = KEPT.findall(text)
    places = {re.sub(r":,?\}", "}", each) for each in found if each[0] in "%{" and each != "%%"}
    # Italics may be left out, as several scripts have none.
    return places, Counter(tag for tag in found if tag[0] == "<" and tag not in ("<i>", "</i>"))


def faults_in(message):
    """What would make a translation fail, lose a value or spoil the page."""
    originals = forms(message.id)
    places = set.union(*(places_in(each)[0] for each in originals))
    needed = set.intersection(*(places_in(each)[0] for each in originals))
    tags = [places_in(each)[1] for each in originals]
    is_html = any(path.endswith(".html") for path, _ in message.locations)
    # A template puts a message into the page as it is, perhaps inside an attribute.
    special = '{}%<>"' if is_html else "{}"
    for text in filter(None, forms(message.string)):
        own_places, own_tags = places_in(text)
        if not needed <= own_places <= places:
            yield "places"
        if any("coach/" in path for path, _ in message.locations) and not text.isprintable():
            yield "spaces"  # A game is stored only with plain spaces in its hints.
        if own_tags not in tags or text.count("<i>") != text.count("</i>"):
            yield "tags"
        if any(
            sign in KEPT.sub("", text) and sign not in KEPT.sub("", originals[0])
            for sign in special
        ):
            yield "signs"


@pytest.mark.parametrize("path", sorted(CATALOGUES.glob("*.po")), ids=lambda path: path.stem)
def test_each_translation_keeps_its_places_and_tags(path):
    with path.open("rb") as file:
        catalogue = pofile.read_po(file, abort_invalid=True)
    assert languages.languages()[path.stem] == catalogue.language_team
    wrong = {each.id: faults for each in catalogue if each.id and (faults := [*faults_in(each)])}
    assert not wrong


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("{count:,} left", "quedan {count}", None),
        ("{count} left", "quedan {cuenta}", "places"),
        ("{count} left", "quedan", "places"),
        ("{count} left", "quedan {count:s}", "places"),
        ("{count} left", "quedan {count}}", "signs"),
        ("Round %(number)s", "Ronda %(number)d", "places"),
        ("Round %(number)s", "Ronda %(number)s %", "signs"),
        ("Hint", 'La "pista"', "signs"),
        ("<b>Hint</b>", "<b>Pista", "tags"),
        ("Hint", "<i>Pista", "tags"),
        ("<i>Hint</i>", "힌트", None),
        (("One guess", "{count} guesses"), ("{count}번",), None),
        (("{count} guess", "{count} guesses"), ("un intento", "{count} intentos"), "places"),
    ],
)
def test_a_wrong_place_is_found(english, translation, fault):
    message = Catalog().add(english, translation, locations=[("game.html", None)])
    assert next(faults_in(message), None) == fault


class Reading(HTMLParser):
    """All that a page shows, or says to a screen reader, or gives its scripts to say."""

    def __init__(self, page):
        super().__init__()
        self.texts, self._is_code = [], False
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self._is_code |= tag in ("script", "style", "code")
        for name, value in attributes:
            if name == "data-notes":  # A key in the browser's storage.
                continue
            is_sentence = name.startswith("data-") and re.match(
                r"[A-Z][a-z]|.* [a-z]+\b", value or ""
            )
            if name in ("title", "placeholder", "aria-label", "alt", "label") or is_sentence:
                self.texts.append(re.sub(r"\{\w+\}", "", value))

    def handle_endtag(self, tag):
        self._is_code &= tag not in ("script", "style", "code")

    def handle_data(self, data):
        if not self._is_code:
            self.texts.append(data)


def english_in(page):
    texts = (" ".join(text.split()) for text in Reading(page).texts)
    return {text for text in texts if re.search("[A-Za-z]", NEUTRAL.sub("", text))}


def test_english_is_found_wherever_it_is_read():
    page = '<title>One</title><input placeholder="Two" aria-label="Three" data-say="Four">1B2C λ'
    assert english_in(page) == {"One", "Two", "Three", "Four"}


@pytest.fixture
def visitor(app, greek):
    """Makes a browser that asks for the pseudo-language. Any English that it is sent fails."""
    leaks, app.testing = {}, True  # So that an error in a page is raised.

    @app.after_request
    def read(response):
        is_page = response.mimetype == "text/html" and not response.location
        if is_page and language.spoken() == "el":
            leaks.update(dict.fromkeys(english_in(response.data.decode()), request.path))
        return response

    def make():
        client = app.test_client()
        client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "el"
        return client

    yield make
    assert not leaks, "\n".join(f"{path}: {text}" for text, path in leaks.items())


def play(client, address, *moves):
    """Send each move: an entry, or `action`, or `action=entry`."""
    page = client.get(address, follow_redirects=True)
    for move in moves:
        action, _, entry = (
            f"guess={move}".partition("=") if move.isdecimal() else move.partition("=")
        )
        page = submit(client, page, action=action, entry=entry)
    return page


def follow(client, page, pattern):
    """Open each address on the page that starts like this. There must be one."""
    found = dict.fromkeys(re.findall(f'href="({pattern}[^"]*)"', page.text))
    assert found
    return [client.get(html.unescape(each), follow_redirects=True) for each in found]


def answer(client, page, secret):
    """Score the computer's guess."""
    guess = re.search(r'class="asked">.*?aria-label="(.*?)"', page.text, re.DOTALL)[1]
    bulls, cows = score(secret, guess.replace(" ", ""))
    return submit(client, page, action="score", bulls=bulls, cows=cows)


def test_games_have_no_english(visitor):
    client = visitor()
    refused = "12", "1123", "guess=λ", "why", "undo", "λ"
    asked = "hint", "hint", "why=1235", "why=1956"
    play(client, "/", *refused, "1234", "1234", "1876", *asked, "1958", "1958")
    play(client, "/?hard=1", "hint", "hint", "1234", "5678", "give-up")
    play(client, "/?rules=custom&length=4&digits=0-9&nonzero=1&limit=1", "0123", "1234")
    play(client, "/?rules=mastermind", "guess=λ", "9999", "1122")
    play(client, "/evil?rules=easy", "123", "hint", "give-up")
    play(client, "/daily", "1234", "give-up")
    play(client, "/daily?date=2026-01-01", "1234")
    challenge = f"/c/{make_token(Rules(), '1958')}"
    play(client, challenge, "1958")
    play(client, challenge)
    play(client, "/challenge", "make=11", "make=1958")
    page = play(client, "/duel?level=easy", "1234")
    answer(client, submit(client, answer(client, page, "4071"), entry="1958"), "4071")
    page = play(client, "/crack", "score")
    while 'class="asked"' in page.text:
        page = answer(client, page, "4071")
    page = submit(client, play(client, "/crack"), action="score", bulls=3, cows=1)
    while 'class="asked"' in page.text:
        page = submit(client, page, action="score", bulls=0, cows=0)
    submit(client, page, action="reveal", entry="4071")
    for fields in (
        {},
        {"length": 4},
        {"length": 4, "digits": "12"},
        {"length": 9, "digits": "0-9"},
    ):
        assert client.get("/rules", query_string=fields | {"use": 1}).status_code == 422
    for address in (
        "/rules",
        "/daily/calendar",
        "/daily/calendar?date=2026-01-01",
        "/history",
        "/check",
        "/assignment/strict",
        "/assignment/classic",
    ):
        client.get(address)
    for address in ("/0", "/game/0", "/c/0", "/daily?date=0", "/daily?date=2999-01-01"):
        assert client.get(address).status_code >= 400
    assert client.post("/export").status_code == 405
    assert client.post("/", data={"entry": "0" * 200_000}).status_code == 413


def test_records_and_reviews_have_no_english(visitor):
    client = visitor()
    for address in ("/history", "/stats", "/train"):
        client.get(address)
    page = play(client, "/", "1234", "1243", "hint", "5678", "1957", "1950", "1956", "1958")
    [review] = follow(client, page, "/review/")
    for entry in ("1956", "11"):
        client.get(review.request.path, query_string={"move": 4, "entry": entry})
    for address in (
        "/history",
        "/stats",
        "/train",
        "/train?entry=1234",
        "/train?entry=1",
        "/train?best",
    ):
        assert client.get(address).status_code < 500
    for data in (client.get("/export").data, b"0"):
        visitor().post("/history", data={"file": (io.BytesIO(data), "0")})


def test_groups_have_no_english(app, visitor):
    teacher, first, second = visitor(), visitor(), visitor()
    page = submit(teacher, play(teacher, "/group", "make=11"), entry="1958", name="τάξη")
    path = page.request.path.removesuffix("/host")
    for client, nickname in ((first, ""), (first, "λ"), (second, "λ"), (second, "ψ")):
        page = submit(client, client.get(path), nickname=nickname)
    news = re.search('data-news="(.*?)"', page.text)[1]
    play(first, path, "1876", "1702", "1958")
    play(second, path, "1234", "hint")
    assert second.get("/solve").status_code == 403
    assert language_of(app.test_client().get(path)) == "en"
    for action in ("close", "end"):
        teacher.post(f"{path}/host", data={"action": action}, follow_redirects=True)
        play(visitor(), path)
    second.get(news)
    play(second, path)
    for query in ("", "?by=choices", "?round=all", "/manage?link", "/review/1", "/next"):
        page = teacher.get(f"{path}/host{query}")
    submit(teacher, page, entry="1958")
    first.get(news)
    play(first, f"{path}/round/1")
    for address in ("/group", f"{path}/host?round=all", f"{path}/host?round=1"):
        teacher.get(address)
    for action in ("remove 2", "delete"):
        teacher.post(f"{path}/host", data={"action": action}, follow_redirects=True)
        play(second, path)


def test_puzzles_and_the_solver_have_no_english_even_after_an_english_visit(client, visitor):
    for each in (client, visitor()):
        for level in ("easy", "hard"):
            play(each, f"/puzzle?seed=7&level={level}", "11", "1234", "hint", "why=1234", "give-up")
        each.get("/puzzle/worksheet?seed=7&count=3")
    each.get("/solve")
    for clues in (
        "0123 0B1C\n1456 1B1C\n7486 1B1C",
        "0123 0B0C\n4567 0B0C",
        "0123 4B0C",
        "0123 3B1C\n1456 λ\n7486",
    ):
        each.post("/solve", data={"clues": clues}, follow_redirects=True)


def test_what_is_stored_is_the_same_in_any_language_but_for_a_hint(app, greek):
    exports = []
    for code in ("en", "el"):
        client = app.test_client()
        page = play(client, f"/?lang={code}", "1234", "hint", "give-up")
        [game] = client.get("/export").json["games"]
        [hint] = re.findall(r"</b> <span>(.*?)</span></li>", page.text)
        assert bool(english_in(hint)) == (code == "en")
        assert hint in client.get(f"{page.request.path}?lang=en").text
        exports.append(repr(game | dict.fromkeys(["id", "started", "updated"])).replace(hint, ""))
    assert exports[0] == exports[1]
