"""Group games."""

import csv
import io
import re
import sqlite3
from contextlib import closing

import pytest
from support import submit

from bullscows import review
from bullscows.web.app import create_app


@pytest.fixture
def host(app):
    """Makes a group, and returns its host's browser and its path."""

    def make(start="/group", **fields):
        client = app.test_client()
        page = submit(client, client.get(start), **{"entry": "1958", "hints": "on"} | fields)
        return client, page.request.path.removesuffix("/host")

    return make


@pytest.fixture
def join(app):
    def play(path, nickname, *entries):
        client = app.test_client()
        page = submit(client, client.get(path), nickname=nickname)
        for entry in entries:
            page = submit(client, page, **{"entry" if entry.isdecimal() else "action": entry})
        return client, page

    return play


def table(client, path, query=""):
    data = client.get(f"{path}/host/table.csv{query}").data
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1:]


def shows(page, *codes):
    text = re.sub(r"<svg.*?</svg>", "", page.text, flags=re.DOTALL)
    return any(re.search(rf"\b{' ?'.join(code)}\b", text) for code in codes)


def test_the_table_ranks_by_guesses_or_by_skill(host, join):
    teacher, path = host()
    join(path, "quits", "1234", "give-up")
    join(path, "sound", "hint", "1876", "1702", "1958")
    join(path, "lucky", "1876", "1867", "1958")
    join(path, "quick", "1958")
    join(path, "slow", "1234")
    rows = table(teacher, path)
    assert [row[:4] for row in rows] == [
        ["quick", "won", "1", "0"],
        ["sound", "won", "3", "1"],
        ["lucky", "won", "3", "0"],
        ["slow", "playing", "1", "0"],
        ["quits", "gave up", "1", "0"],
    ]
    moves = review(["1876=1B1C", "1867=1B1C", "1958=4B0C"]).moves
    sums = [sum(move.loss for move in moves), sum(move.luck for move in moves)]
    assert list(map(float, rows[2][4:6])) == pytest.approx(sums, abs=0.001)
    join(path, "steady", "1876", "1702", "1935", "1958")
    names = [row[0] for row in table(teacher, path, "?by=choices")]
    assert (
        names.index("quick") < names.index("steady") < names.index("lucky") < names.index("quits")
    )


def test_nothing_gives_the_secret_away_until_the_host_ends_the_game(host, join):
    teacher, path = host()
    join(path, "first", "1876", "1958")
    quitter, page = join(path, "second", "1234", "give-up")
    slow, stale = join(path, "third", "2345")
    reviews = [page.request.path.replace("game", "review"), f"{path}/host/review/1"]
    assert not shows(page, "1958")
    assert not any(shows(quitter.get(p), "1958") for p in [path, "/history", "/export", *reviews])
    assert [quitter.get(reviews[0]).status_code, teacher.get(reviews[1]).status_code] == [409, 409]
    for each in "/host", "/host/manage", "/host/table.csv":
        assert not shows(teacher.get(path + each), "1958", "1876", "1234")
    assert "first" not in quitter.get(path).text

    assert shows(
        teacher.post(f"{path}/host", data={"action": "end"}, follow_redirects=True), "1958"
    )
    assert shows(teacher.get(reviews[1]), "1876")
    assert "first" in quitter.get(path).text
    assert shows(quitter.get(page.request.path), "1958")
    assert "The host ended the game" in submit(slow, stale, entry="1958").text
    assert table(teacher, path)[-1][:3] == ["third", "not finished", "1"]
    join(path, "late")
    assert len(table(teacher, path)) == 3


def test_a_player_plays_once_even_across_a_restart_or_a_removal(app, host, join):
    teacher, path = host()
    pupil, _ = join(path, "rude", "1234")
    app.extensions["bullscows"].database.close()
    pupil.application = teacher.application = create_app(app.extensions["bullscows"])
    assert shows(pupil.post(path, data={"nickname": "again"}, follow_redirects=True), "1234")
    assert [row[0] for row in table(teacher, path)] == ["rude"]
    teacher.post(f"{path}/host", data={"action": "remove 1"})
    assert table(teacher, path) == []
    pupil.post(path, data={"nickname": "polite"})
    assert table(teacher, path)[0][:3] == ["polite", "playing", "1"]
    teacher.post(f"{path}/host", data={"action": "delete"})
    assert pupil.get(path).status_code == 404
    assert "Group game" in pupil.get("/history").text


def test_the_hosts_choices_hold(host, join):
    _, path = host("/group?rules=easy&hard=1", entry="042", hints=None)
    pupil, page = join(path.upper() + "/", "pupil", "682")
    assert 'value="hint"' not in page.text
    assert "switched hints off" in submit(pupil, page, action="hint").text
    assert "must fit every clue" in submit(pupil, page, entry="135").text
    assert "You won in 2 guesses" in submit(pupil, page, entry="042").text


def test_only_the_private_link_makes_a_host(app, host, join):
    teacher, path = host(entry="")
    pupil, _ = join(path, "pupil")
    other, other_path = host()
    other.set_cookie(
        f"bullscows_host_{path[3:]}", other.get_cookie(f"bullscows_host_{other_path[3:]}").value
    )
    for stranger in pupil, other:
        for each in "/host", "/host/manage?link", "/host/table.csv", "/host/review/1":
            assert stranger.get(path + each).status_code == 403
        assert stranger.post(f"{path}/host", data={"action": "end"}).status_code == 403
    [link] = re.findall(r"/host/\w{32}", teacher.get(f"{path}/host/manage?link").text)
    page = app.test_client().get(link, follow_redirects=True)
    assert (page.status_code, page.request.path) == (200, f"{path}/host")
    assert link[6:] not in page.text + teacher.get(f"{path}/host/manage").text
    assert pupil.get(link[:-1]).status_code == 404


def test_nicknames_stay_text_and_are_told_apart(host, join, monkeypatch):
    teacher, path = host()
    for nickname in "Fox", " fox\u202e ", "Ｆox", "=1+1", "007", "<i>x</i>", 'a,"b\nc':
        join(path, nickname)
    assert [row[0] for row in table(teacher, path)] == [
        *("Fox", "fox (2)", "Ｆox (3)", "'=1+1", "'007", "'<i>x</i>", 'a,"b c')
    ]
    assert "<i>x" not in teacher.get(f"{path}/host").text + teacher.get(f"{path}/host/manage").text
    assert "Type a nickname" in join(path, " \u200d ")[1].text
    assert "at most 20" in join(path, "x" * 21)[1].text
    monkeypatch.setattr("bullscows.store.groups.MAX_PLAYERS", 7)
    assert "group is full" in join(path, "eighth")[1].text


def test_an_import_cannot_improve_a_result(host, join):
    teacher, path = host()
    pupil, _ = join(path, "pupil", "1234", "1958")
    document = pupil.get("/export").json
    [game] = document["games"]
    game |= {"moves": game["moves"][1:], "clues": game["clues"][1:], "updated": game["started"]}
    upload = io.BytesIO(pupil.application.json.dumps(document).encode()), "games.json"
    assert "second copy" in pupil.post("/history", data={"file": upload}).text
    assert table(teacher, path)[0][:3] == ["pupil", "won", "2"]


def test_a_locked_database_shows_a_pupil_no_path(host, join, home, monkeypatch):
    monkeypatch.setattr("bullscows.store.database.LOCK_SECONDS", 0.01)
    _, path = host()
    with closing(sqlite3.connect(home / "games.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        _, page = join(path, "pupil")
    assert (page.status_code, str(home) in page.text) == (503, False)
