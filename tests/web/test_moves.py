"""The server's answers, without a browser."""

import io
import json
import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, datetime

import pytest
from support import FIXTURES, submit

from bullscows import Rules
from bullscows.play.challenge import make_token
from bullscows.play.secret import daily_code
from bullscows.store.database import default_path

PAGES = "/ /daily /evil /crack /duel /challenge /puzzle /puzzle/worksheet /solve /history /stats"
PAGES += " /group /daily/calendar /daily?date=2026-01-01&hard=1"


def play(client, *guesses, start="/"):
    page = client.get(start)
    for guess in guesses:
        page = submit(client, page, entry=guess)
    return page


def guesses_on(page):
    found = re.findall(r'<li[^>]*><span class="code" role="img" aria-label="([\d ]+)"', page.text)
    return [digits.replace(" ", "") for digits in found]


def test_visiting_stores_nothing(client, home):
    for path in [*PAGES.split(), "/export", f"/c/{make_token(Rules(), '1958')}"]:
        page = client.get(path, follow_redirects=True)
        assert page.status_code == 200
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert not home.exists()


def test_the_cookie(client):
    cookie = client.get("/").headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    play(client, "1234")
    stored = b"".join(path.read_bytes() for path in default_path().parent.iterdir())
    assert client.get_cookie("bullscows_player").value.encode() not in stored


def test_a_move_with_no_cookie_is_explained(app):
    client = app.test_client(use_cookies=False)
    assert "needs its one cookie" in play(client, "1234").text


@pytest.mark.parametrize("earlier", [[], ["5678"]])
def test_a_repeated_guess_counts_once_and_an_old_page_plays_nothing(client, earlier):
    page = play(client, *earlier)
    for _ in range(2):
        again = submit(client, page, entry="1234")
        assert (again.status_code, guesses_on(again)) == (200, [*earlier, "1234"])
    stale = submit(client, page, entry="2345")
    assert (stale.status_code, guesses_on(stale)) == (409, [*earlier, "1234"])
    assert 'value="2345"' in stale.text
    assert guesses_on(submit(client, stale, entry="2345")) == [*earlier, "1234", "2345"]


def test_simultaneous_posts_count_once(client):
    page, start = play(client, "5678"), threading.Barrier(6)

    def post(_):
        twin = client.application.test_client()
        twin.set_cookie("bullscows_player", client.get_cookie("bullscows_player").value)
        start.wait()
        return guesses_on(submit(twin, page, entry="1234"))

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(post, range(6))) == [["5678", "1234"]] * 6


def test_hints_before_the_first_guess_are_counted(client):
    page = submit(client, client.get("/"), action="hint")
    assert "All 5,040 codes" in page.text
    assert "You won in 1 guess, with 1 hint!" in submit(client, page, entry="1958").text


def test_a_hint_before_the_first_guess_survives_a_reload(client):
    page = submit(client, client.get("/"), action="hint")
    assert "All 5,040 codes" in client.get(page.headers["Content-Location"]).text
    assert "hint" not in re.findall(r'type="hidden" name="([a-z]+)', page.text)


def test_a_game_given_up_at_once_is_kept_but_not_counted(client):
    assert "The secret was 1958" in submit(client, client.get("/"), action="give-up").text
    assert "Gave up" in client.get("/history").text
    assert "<dt>Games" not in client.get("/stats").text


def test_nobody_else_can_read_or_play_a_game(app, client):
    page, stranger = play(client, "1234"), app.test_client()
    path = page.request.path
    assert path not in stranger.get("/history").text
    assert stranger.get(path).status_code == 404
    assert stranger.get(path.replace("game", "review")).status_code == 404
    assert submit(stranger, page, action="give-up").status_code == 404
    assert "Your guess" in client.get(path).text


@pytest.mark.parametrize("start", ["/", "/duel"])
def test_no_response_holds_an_unfinished_games_secret(client, start):
    page = play(client, "1234", start=start)
    path = page.request.path
    others = path.replace("game", "review"), "/", "/history", "/stats", "/export"
    for response in page, *map(client.get, others):
        assert not re.search(r"\b1 ?9 ?5 ?8\b", response.text + str(response.headers))
    assert "left out" in client.get("/export").json["note"]
    assert "The secret was 1958" in submit(client, page, action="give-up").text
    assert client.get("/export").json["games"][0]["secret"] == "1958"


@pytest.mark.parametrize(
    ("headers", "played"),
    [
        ({"Origin": "http://elsewhere.example"}, False),
        ({"Origin": "http://localhost:9"}, False),
        ({"Origin": "null"}, False),
        ({"Sec-Fetch-Site": "same-site"}, False),
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, True),
    ],
)
def test_cross_site_posts(client, headers, played):
    page = submit(client, client.get("/"), headers, entry="1234")
    assert (page.status_code, guesses_on(page)) == ((200, ["1234"]) if played else (403, []))


def test_typed_text_stays_text(client):
    text = '"><script>alert(1)</script>'
    pages = play(client, text), client.post("/solve", data={"clues": f"1234 </textarea>{text}"})
    for page in *pages, client.get("/", query_string={"rules": text}, follow_redirects=True):
        assert "&lt;script&gt;" in page.text
        assert "<script>alert" not in page.text


@pytest.mark.parametrize(
    ("path", "form", "status", "reason"),
    [
        ("/solve", {"clues": "x" * 200_000}, 413, "100 KB"),
        ("/solve", {"clues": "1234567 1B2C"}, 422, "stops at 100,000"),
        ("/solve", {"clues": "hello"}, 422, "No line here is a clue"),
        (f"/c/{make_token(Rules(7), '1234567')}", None, 400, "stops at 100,000"),
        ("/c/B123", None, 400, "not a challenge token"),
        ("/daily?date=2999-01-01", None, 400, "future"),
        ("/daily?date=soon", None, 400, "year-month-day"),
        ("/duel?level=hard", None, 400, "level"),
        ("/puzzle/worksheet?count=1000", None, 400, "from 1 to 40"),
        ("/history?page=-1", None, 400, "whole number"),
        ("/", {"id": "x"}, 400, "names no game"),
        ("/", {"id": "0" * 12, "revision": "0", "action": "score 1"}, 422, "not a move"),
        ("/nowhere", None, 404, "no such page"),
    ],
    # A token is random, and each process must give a test the same name.
    ids=lambda value: re.sub("/c/.*", "/c", value)[:12] if isinstance(value, str) else "",
)
def test_refusals(client, path, form, status, reason):
    client.get("/")
    page = client.post(path, data=form) if form else client.get(path)
    assert page.status_code == status
    assert reason in page.text


def test_a_game_has_a_last_turn(client, monkeypatch):
    monkeypatch.setattr("bullscows.web.moves.MAX_TURNS", 2)
    assert "stops at 2 guesses" in play(client, "1234", "5678", "9012").text


def test_games_move_between_terminal_and_browser(client, cli):
    def upload(data):
        return client.post("/history", data={"file": (io.BytesIO(data), "games.json")}).text

    client.get("/")
    assert "not an export" in upload(b"[]")
    assert "too large" in upload(b" " * 5_000_001)
    assert "Imported 8 games" in upload((FIXTURES / "export-v1.json").read_bytes())
    links = set(re.findall(r'href="(/(?:game|review)/\w+)"', client.get("/history").text))
    assert len(links) == 15
    assert {client.get(link).status_code for link in links} == {200}
    assert "Imported 7 games" in cli("import -", json.dumps(client.get("/export").json)).stdout


def test_a_large_board_does_not_refuse_the_whole_file(client, cli):
    cli("--length 7 --secret 1234567", "1234567")
    cli("--secret 1234", "1234")
    client.get("/")
    page = client.post("/history", data={"file": (io.BytesIO(cli("export").stdout_bytes), "a")})
    assert "Added 1 new game" in page.text
    assert "its board has over 100,000 codes" in page.text
    assert page.text.index("Added 1") < page.text.index('class="games"')
    assert "You have finished 1 game, but Practice" in client.get("/stats").text


def test_history_uses_the_words_of_the_menu(client):
    play(client, "1958")
    submit(client, client.get("/crack"), action="score", bulls=4, cows=0)
    listing = client.get("/history").text.partition('class="games"')[2]
    assert re.findall(r"<b>(.*?)</b>.*?<small>(.*?) ·", listing, re.DOTALL) == [
        ("Found", "Guess my number"),
        ("Won", "Guess the secret"),
    ]


def test_a_challenge_link_as_people_retype_it(client):
    path = f"/c/{make_token(Rules(hard=True), '1958')}"
    for each in path.upper(), path.lower() + "/":
        page = play(client, "1958", start=each)
        assert "You won" in page.text
        assert "classic, hard" in page.text


def test_a_duel_offers_no_giving_up_once_the_secret_is_found(client):
    assert "give-up" in play(client, "1234", start="/duel").text
    page = play(client, "1958", start="/duel")
    assert "give-up" not in page.text
    assert submit(client, page, action="give-up").status_code == 422


@pytest.mark.parametrize("move", [{"action": "hint"}, {"action": "undo"}, {"action": "give-up"}])
def test_any_move_that_is_sent_twice_counts_once(client, move):
    page = submit(client, play(client, "1234", start="/duel"), action="score", bulls=0, cows=1)
    first, second = (submit(client, page, **move) for _ in range(2))
    assert second.status_code == 200
    assert second.text.partition("<main")[2] == first.text.partition("<main")[2]


def test_a_move_that_cannot_be_saved_is_refused_with_its_entry_kept(client, monkeypatch):
    monkeypatch.setattr("bullscows.store.database.LOCK_SECONDS", 0.01)
    page = play(client, "1234")
    with closing(sqlite3.connect(default_path())) as other:
        other.execute("BEGIN IMMEDIATE")
        page = submit(client, page, entry="5678")
    assert (page.status_code, guesses_on(page)) == (503, ["1234"])
    assert "could not be saved" in page.text and 'value="5678"' in page.text
    assert guesses_on(submit(client, page, entry="5678")) == ["1234", "5678"]


@pytest.fixture
def set_time(monkeypatch):
    def set_to(text):
        moment = datetime.fromisoformat(text).astimezone()  # In the server's zone.
        clock = type("datetime", (datetime,), {"now": staticmethod(moment.astimezone)})
        monkeypatch.setattr("bullscows.web.visitor.datetime", clock)

    return set_to


def test_a_daily_that_was_opened_before_midnight_keeps_the_streak(client, set_time):
    set_time("2026-03-10 23:59")
    page = client.get("/daily")
    set_time("2026-03-11 00:01")
    submit(client, page, entry=daily_code(Rules(), date(2026, 3, 10)))
    play(client, daily_code(Rules(), date(2026, 3, 11)), start="/daily")
    play(client, daily_code(Rules(), date(2026, 3, 9)), start="/daily?date=2026-03-09")
    play(client, "1234", start="/daily?date=2026-03-02")
    assert "best 2</dt><dd>2<" in client.get("/stats").text
    days = re.findall(
        r'date=2026-03-(\d\d)[^"]*" class="(\w+"(?: data-late)?)',
        client.get("/daily/calendar").text,
    )
    assert len(days) == 11
    assert {day: result for day, result in days if result != 'open"'} == {
        **{"02": 'unfinished"', "09": 'won" data-late', "10": 'won"', "11": 'won"'}
    }


@pytest.mark.parametrize(("minutes", "day"), [("9" * 30, 11), ("-9000", 9), ("soon", 10)])
def test_the_players_date_stays_within_a_day_of_the_servers(client, set_time, minutes, day):
    set_time("2026-03-10 12:00")
    client.set_cookie("bullscows_clock", minutes)
    assert f"The daily for {date(2026, 3, day)}." in client.get("/daily").text


def test_the_dailys_hard_switch_works_until_its_first_guess(client):
    submit(client, client.get("/daily"), action="hint")
    page = play(client, "1234", start="/daily?hard=1")
    assert "classic, hard" in page.text
    assert "Your 1 hint" in page.text
    assert "classic, hard" in client.get("/daily", follow_redirects=True).text


def test_a_different_mend_from_a_stale_tab_is_not_dropped_in_silence(client):
    page = client.get("/crack")
    for cows in 0, 1:
        page = submit(client, page, action="score", bulls=0, cows=cows)
    mends = [{"action": "fix 2", "fix 2": each} for each in ("0B2C", "0B2C", "1B1C")]
    assert [submit(client, page, **mend).status_code for mend in mends] == [200, 200, 409]


def test_a_duel_shows_its_secret_only_once_the_undo_is_passed_up(client):
    page = submit(client, play(client, "1234", start="/duel"), action="score", bulls=4, cows=0)
    assert ("1958" in page.text, "Undo my last score" in page.text) == (False, True)
    assert client.get("/export").json["games"] == []
    assert client.get(f"/review/{page.request.path.split('/')[-1]}").status_code == 409
    assert "The secret was 1958" in submit(client, page, action="show").text
    assert "Undo my last score" not in client.get(page.request.path).text
    assert "This game is over" in submit(client, page, action="undo").text
    assert [game["secret"] for game in client.get("/export").json["games"]] == ["1958"]


def test_a_duel_that_is_left_for_another_game_is_final_and_exported(client):
    page = submit(client, play(client, "1234", start="/duel"), action="score", bulls=4, cows=0)
    play(client, "5678")
    assert [game["outcome"] for game in client.get("/export").json["games"]] == ["lost"]
    assert "This game is over" in submit(client, page, action="undo").text


def test_undo_has_a_cap(client, monkeypatch):
    monkeypatch.setattr("bullscows.web.moves.MAX_MOVES", 1)
    page = submit(client, client.get("/crack"), action="score", bulls=0, cows=1)
    assert "stops at 1 moves" in submit(client, page, action="undo").text
    assert "Stopped after" in submit(client, page, action="give-up").text


def test_yesterdays_daily_leads_to_todays(client, set_time):
    set_time("2026-03-10 12:00")
    page = play(client, "1234", start="/daily")
    assert 'data-today="2026-03-10"' in client.get("/daily").text  # The script checks that.
    assert 'data-after="2026-03-10" hidden>' in page.text
    set_time("2026-03-11 12:00")
    assert 'data-after="2026-03-10">' in client.get(page.request.path).text


def test_a_finished_challenge_says_so_and_leads_to_that_game(client):
    path = f"/c/{make_token(Rules(), '1958')}"
    first = play(client, "1958", start=path).request.path
    assert re.search(f'played this challenge already.*href="{first}"', client.get(path).text)


def test_the_history_has_no_dead_end(client, monkeypatch):
    game = play(client, "1234", "1958").request.path
    listing = client.get("/history?page=99").text
    assert f" · {game[6:12]}</small>" in listing
    assert "/review/" in listing
    monkeypatch.setattr("bullscows.web.visitor.MAX_TURNS", 1)
    assert "/review/" not in client.get("/history").text + client.get(game).text
