"""Group games."""

import csv
import gettext
import io
import json
import random
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from support import FIXTURES, submit

from bullscows import review
from bullscows.play.state import Hint
from bullscows.store.database import Database, StoreError, default_path
from bullscows.store.groups import Groups
from bullscows.text import language
from bullscows.web.app import create_app
from bullscows.web.site import Site


@pytest.fixture
def host(app):
    """Makes a group, and returns its host's browser and its path."""

    def make(start="/group", **fields):
        client = app.test_client()
        page = submit(client, client.get(start), **{"entry": "1958", "hints": "on"} | fields)
        return client, page.request.path.removesuffix("/host")

    return make


def play(client, path, *entries):
    """Make these moves in the round that is on."""
    page = client.get(path, follow_redirects=True)
    for entry in entries:
        page = submit(client, page, **{"entry" if entry.isdecimal() else "action": entry})
    return page


@pytest.fixture
def join(app):
    def join_and_play(path, nickname, *entries):
        client = app.test_client()
        page = submit(client, client.get(path), nickname=nickname)
        return client, play(client, path, *entries) if entries else page

    return join_and_play


@pytest.fixture
def together(join):
    """All join before anybody plays, so that none is late. Returns their browsers."""

    def join_then_play(path, **games):
        clients = [join(path, nickname)[0] for nickname in games]
        for client, entries in zip(clients, games.values(), strict=True):
            play(client, path, *entries.split())
        return clients

    return join_then_play


def table(client, path, query=""):
    data = client.get(f"{path}/host/table.csv{query}").data
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1:]


def listed(page):
    return re.findall(r'scope="row">.*?<bdi>(.*?)</bdi>', page.text, flags=re.DOTALL)


def act(teacher, path, action, **fields):
    return teacher.post(f"{path}/host", data={"action": action} | fields, follow_redirects=True)


def upload(client, document):
    file = io.BytesIO(json.dumps(document).encode()), "games.json"
    return client.post("/history", data={"file": file})


def news_since(client, page):
    """What a phone that shows this page is told when it next asks."""
    return client.get(re.search('data-news="(.*?)"', page.text)[1]).text


def figures(client):
    """The words of the statistics page."""
    return re.sub(r"<.*?>", "", client.get("/stats").text, flags=re.DOTALL).split()


def shows(page, *codes):
    text = re.sub(r"<svg.*?</svg>", "", page.text, flags=re.DOTALL)
    return any(re.search(rf"\b{' ?'.join(code)}\b", text) for code in codes)


def test_the_table_ranks_by_guesses_or_by_skill(host, together):
    teacher, path = host()
    steady, *_ = together(
        path,
        steady="",
        quits="1234 give-up",
        sound="hint 1876 1702 1958",
        lucky="1876 1867 1958",
        quick="1958",
        slow="1234",
    )
    rows = table(teacher, path)
    assert [row[:4] for row in rows] == [
        ["quick", "won", "1", "0"],
        ["sound", "won", "3", "1"],
        ["lucky", "won", "3", "0"],
        ["slow", "playing", "1", "0"],
        ["quits", "gave up", "1", "0"],
        ["steady", "not started", "0", "0"],
    ]
    moves = review(["1876=1B1C", "1867=1B1C", "1958=4B0C"]).moves
    sums = [sum(move.loss for move in moves), sum(move.luck for move in moves)]
    assert list(map(float, rows[2][4:6])) == pytest.approx(sums, abs=0.011)
    play(steady, path, "1876", "1702", "1935", "1958")
    rows = table(teacher, path, "?by=choices")
    assert [row[0] for row in rows] == ["steady", "lucky", "sound", "quick", "slow", "quits"]
    assert [row[0] for row in rows if row[-1] == "too short to judge"] == ["quick"]
    teacher.post(f"{path}/host", data={"action": "end"})
    page = teacher.get(f"{path}/host?by=choices")
    assert listed(page)[:4] == ["steady", "lucky", "sound", "quick"]
    assert page.text.count("too short to judge") == 1


def test_no_ranking_is_made_from_some_of_the_reviews(host, together, monkeypatch):
    teacher, path = host()
    *_, best, _ = together(path, poor="1876 1867 1958", good="1876 1702 1958", best="", idle="")
    assert listed(teacher.get(f"{path}/host?by=choices")) == ["best", "idle", "good", "poor"]
    monkeypatch.setattr("bullscows.web.standings.SECONDS_FOR_REVIEWS", 0)
    play(best, path, "1876", "1958")
    page = teacher.get(f"{path}/host?by=choices")
    assert "Not ranked yet: 1 player" in page.text
    assert listed(page) == ["idle", "poor", "good", "best"]


def test_nothing_gives_the_secret_away_until_the_host_ends_the_game(host, join):
    teacher, path = host()
    first, _ = join(path, "first")
    slow, stale = join(path, "third", "2345")
    quitter, page = join(path, "second", "1234", "give-up")
    play(first, path, "1876", "1958")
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
    assert table(teacher, path)[1][:3] == ["third", "not finished", "1"]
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
    page = pupil.post(path, data={"nickname": "polite"}, follow_redirects=True)
    assert ("removed you" in page.text, "<form" in page.text) == (True, False)
    assert table(teacher, path) == []
    act(teacher, path, "restore 1")
    assert table(teacher, path)[0][:3] == ["rude", "playing", "1"]
    teacher.post(f"{path}/host", data={"action": "delete"})
    assert pupil.get(path).status_code == 404
    assert "Group game" in pupil.get("/history").text


def test_the_hosts_choices_hold(host, join):
    _, path = host("/group?rules=easy&hard=1", entry="042", hints=None)
    pupil, page = join(path.upper() + "/", "pupil", "682")
    assert 'value="hint"' not in page.text
    assert 'value="why"' not in page.text
    for action in "hint", "why":
        assert "switched hints off" in submit(pupil, page, action=action, entry="135").text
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
    for nickname in "Fox", " fox\u202e ", "Ｆox\u3164", "=1+1", "007", "<i>x</i>", 'a,"b\nc':
        join(path, nickname)
    assert [row[0] for row in table(teacher, path)] == [
        *("Fox", "fox (2)", "Ｆox (3)", "'=1+1", "'007", "'<i>x</i>", 'a,"b c')
    ]
    assert "<i>x" not in teacher.get(f"{path}/host").text + teacher.get(f"{path}/host/manage").text
    for blank in " \u200d ", "\u3164", "\u2800\u2800", "\uffa0\u115f", "\ufe0f", "\u0301":
        assert "Type a nickname" in join(path, blank)[1].text
    assert "at most 20" in join(path, "x" * 21)[1].text
    monkeypatch.setattr("bullscows.store.groups.MAX_PLAYERS", 7)
    assert "group is full" in join(path, "eighth")[1].text


@pytest.mark.parametrize("played", [[], ["1234"], ["1234", "give-up"], ["1234", "1958"]])
def test_an_import_cannot_improve_a_result(host, join, played):
    teacher, path = host()
    document = join(path, "quick", "1958")[0].get("/export").json
    pupil, page = join(path, "pupil", *played)
    before = table(teacher, path)
    own, other = re.search(r'data-notes="(\w+)"', page.text)[1], "0" * 12
    for ids in (own, None), (other, None), (other, own), (own, other), (own, own):
        for disguise in {}, {"group": other}, {"mode": "solo", "group": None}:
            forged = document["games"][0] | {"id": ids[0], "copy_of": ids[1]} | disguise
            assert upload(pupil, document | {"games": [forged]}).status_code == 200
            assert shows(pupil.get(page.request.path), "1234") == bool(played)
            assert table(teacher, path) == before


def test_a_classmates_export_takes_nothing_away(host, join):
    teacher, path = host()
    classmate, _ = join(path, "quick", "1234", "1958")
    pupil, page = join(path, "pupil", "1234")
    assert "Added 1 new game" in upload(pupil, classmate.get("/export").json).text
    assert "You won in 3" in submit(pupil, submit(pupil, page, entry="2345"), entry="1958").text
    assert [row[2] for row in table(teacher, path)] == ["2", "3"]
    assert [game["copy_of"] for game in pupil.get("/export").json["games"]] == [None, None]


def test_statistics_move_whole_to_a_new_phone(app, host, join):
    teacher, path = host()
    old, _ = join(path, "pupil", "1234", "1958")
    act(teacher, path, "end")
    act(teacher, path, "next", entry="5678")
    submit(old, old.get(path, follow_redirects=True), action="give-up")
    new = app.test_client()
    assert "until its host ends the round" in old.get("/export").json["note"]
    assert "Counts when the round ends" in old.get("/history").text
    for games in 1, 2:
        assert len((document := old.get("/export").json)["games"]) == games
        new.get("/")
        assert "Added 1 new game" in upload(new, document).text
        assert "Imported 0 games" in upload(old, new.get("/export").json).text
        assert figures(new) == figures(old) != figures(teacher)
        act(teacher, path, "end")


def test_only_the_group_decides_whether_a_game_goes_on(app, host, join):
    teacher, path = host()
    pupil, page = join(path, "pupil", "1234")
    act(teacher, path, "remove 1")
    assert "removed you" in submit(pupil, page, entry="1958").text
    database = app.extensions["bullscows"].database
    changes = database.rows("SELECT total_changes()")[0][0]
    teacher.post(f"{path}/host", data={"action": "end"})
    assert database.rows("SELECT total_changes()") == [(changes + 1,)]
    act(teacher, path, "restore 1")
    assert "The host ended the game" in submit(pupil, page, entry="1958").text
    assert table(teacher, path)[0][:3] == ["pupil", "not finished", "1"]


def test_a_round_that_ends_during_a_move_takes_no_more(app, host, join, monkeypatch):
    teacher, path = host()
    pupil, page = join(path, "pupil", "1234")

    def slow_hint(*_):
        Groups(app.extensions["bullscows"].database).end_round(path.removeprefix("/g/"), 1)
        return Hint(0, "Think.")

    monkeypatch.setattr("bullscows.analysis.hints.hint", slow_hint)
    assert "The host ended the game" in submit(pupil, page, action="hint").text
    assert table(teacher, path)[0][:4] == ["pupil", "not finished", "1", "0"]


def test_a_pupil_is_told_what_the_host_does(host, join):
    teacher, path = host()
    join(path, "Fox")
    pupil, page = join(path, "Fox", "1234")
    assert "Fox (2)" in page.text
    for action, told in [
        ("end", "Round 1 has ended. The secret was <b>1958</b>"),
        ("next", "Round 2 has begun"),
        ("remove 2", "removed you"),
        ("restore 2", "put you back"),
        ("delete", "deleted the group"),
    ]:
        assert news_since(pupil, page) == ""
        act(teacher, path, action)
        assert told in news_since(pupil, page)
        page = pupil.get(path, follow_redirects=True)
    assert "deleted the group" in page.text
    games = pupil.get("/export").json["games"]
    assert [game["outcome"] for game in games] == ["lost"]
    assert path not in pupil.get(f"/game/{games[0]['id']}").text


def test_rounds_add_up(host, join, together):
    teacher, path = host(name='7B: "Füchse"')
    fox, _ = together(path, Fox="1234 1958", Owl="1958")
    act(teacher, path, "end")
    late, page = join(path, "Late")
    assert "You are <b><bdi>Late" in page.text
    submit(teacher, teacher.get(f"{path}/host/next"), rules="easy", entry="042")
    act(teacher, path, "close")
    assert "closed this group" in join(path, "Later")[1].text
    submit(late, late.get(path, follow_redirects=True), entry="042")
    page = submit(fox, fox.get(path, follow_redirects=True), entry="123")
    assert 'value="hint"' not in submit(fox, page, entry="042").text + page.text
    assert [[row[0], row[1], row[2], *row[7:10]] for row in table(teacher, path)] == [
        ["Owl", "won", "1", "1", "1", "1"],
        ["Fox", "won", "2", "1", "2", "4"],
        ["Late", "won", "1", "2", "1", "1"],
        ["Fox", "won", "2", "2", "2", "4"],
        ["Owl", "not started", "0", "2", "1", "1"],
    ]
    assert listed(teacher.get(f"{path}/host?round=1")) == ["Owl", "Fox"]
    assert listed(teacher.get(f"{path}/host?round=all")) == ["Fox", "Owl", "Late"]
    assert ">Fox</bdi> · won<" in teacher.get(f"{path}/host/review/1?round=1").text
    assert teacher.get(f"{path}/host/review/1").status_code == 409
    file = teacher.get(f"{path}/host/table.csv").headers["Content-Disposition"]
    assert "7B-%20-F%C3%BCchse-.csv" in file
    act(teacher, path, "rename", name="<7C>")
    assert "&lt;7C&gt;" in teacher.get("/group").text


@pytest.mark.parametrize(
    ("languages", "separator", "mark"),
    [
        ("es", ";", ","),
        ("es-CO,es;q=0.9", ";", ","),
        ("es-419,es;q=0.9", ",", "."),
        ("es-MX,es;q=0.9", ",", "."),
        ("es-ZZ", ";", ","),
        ("ko-KR,es-ES;q=0.5", ",", "."),
        ("en-ZA", ",", "."),
    ],
)
def test_the_csv_suits_the_hosts_spreadsheet(host, join, languages, separator, mark):
    teacher, path = host(rules="easy", entry="123")
    join(path, "Peña, J.", "456", "123")
    [english] = table(teacher, path)
    data = teacher.get(f"{path}/host/table.csv", headers={"Accept-Language": languages}).data
    headings, row = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)
    assert len(headings) == len(row) == len(english)
    assert [row[0], *row[2:4]] == ["Peña, J.", "2", "0"]
    assert row[4:6] == [f"{float(each):.3f}".replace(".", mark) for each in english[4:6]]


def test_the_csv_is_in_the_hosts_language_and_not_the_players(host, join, monkeypatch):
    class Tagged(gettext.NullTranslations):
        def gettext(self, message):
            return f"{language.spoken()} {message}"

    teacher, path = host()
    pupil, _page = join(path, "Ana")
    pupil.get(f"{path}?lang=ja", follow_redirects=True)
    play(pupil, path, "1958")
    monkeypatch.setattr(language, "_translations", lambda code: Tagged())
    lines = teacher.get(f"{path}/host/table.csv?lang=ko").data.decode("utf-8-sig").splitlines()
    assert all(heading.startswith("ko ") for heading in lines[0].split(","))
    assert lines[1].startswith("Ana,ko won,1,0,")
    assert lines[1].endswith(",ko too short to judge")


@pytest.mark.parametrize("by", ["guesses", "choices"])
def test_totals_are_ranked_by_the_figures_that_they_show(host, together, by):
    teacher, path = host()
    short, steady = together(path, short="1876 1958", steady="1876 1702 1935 1958")
    act(teacher, path, "end")
    act(teacher, path, "next", entry="1958")
    play(short, path, "1234", "1243", "1324", "2134")
    play(steady, path, "1234")
    act(teacher, path, "end")
    assert listed(teacher.get(f"{path}/host?round=all&by={by}")) == ["steady", "short"]


def test_being_late_costs_that_rounds_win_and_nothing_more(host, join, together):
    teacher, path = host()
    first, quits = together(path, first="1234 2345 1958", quits="1234 2345 3456 give-up")
    late, page = join(path, "late")
    assert "You are late" in page.text
    play(late, path, "1876", "1958")
    assert [(row[0], row[1], row[8], row[-1]) for row in table(teacher, path)] == [
        ("first", "won", "1", ""),
        ("late", "won", "0", "late"),
        ("quits", "gave up", "0", ""),
    ]
    act(teacher, path, "end")
    act(teacher, path, "next", entry="1958")
    assert "You are late" not in play(late, path).text
    play(first, path, "1234", "2345", "3456", "give-up")
    for each in late, quits:
        play(each, path, "1876", "1958")
    assert "<b>late</b>" not in teacher.get(f"{path}/host").text
    assert listed(page := teacher.get(f"{path}/host?round=all")) == ["late", "quits", "first"]
    assert "won 1 of 2 · <b>late</b>" in page.text


def test_only_a_winner_who_is_in_the_group_makes_anyone_late(host, join):
    teacher, path = host()
    join(path, "teacher", "1958")
    join(path, "Fox")
    join(path, "Owl", "1234", "1958")
    join(path, "Elk")

    def late():
        return {row[0] for row in table(teacher, path) if row[-1] == "late"}

    assert late() == {"Fox", "Owl", "Elk"}
    act(teacher, path, "remove 1")
    assert late() == {"Elk"}
    act(teacher, path, "remove 3")
    assert "You are late" not in join(path, "Yak")[1].text
    assert late() == set()
    act(teacher, path, "restore 1")
    assert late() == {"Fox", "Elk", "Yak"}


ROW = re.compile(r"<bdi>(\w+)</bdi>\s*<small>(.*?)</small>\s*</div></th>(.*?)</tr>", re.DOTALL)


@pytest.mark.parametrize("seed", range(4))
def test_totals_follow_their_figures_and_agree_with_the_csv(host, join, seed):
    """Pupils come in any round, and in each they win, give up, run out of time or do nothing."""
    generator, pupils = random.Random(seed), []
    teacher, path = host(rules="easy", entry="042")
    for number in range(3):
        for _ in range(3):
            pupils.append(join(path, f"pupil{len(pupils)}")[0])
        for pupil in pupils:
            misses = generator.sample(["123", "405", "678", "240", "049"], generator.randrange(4))
            play(pupil, path, *misses, *generator.choice([["042"], ["042"], ["give-up"], []]))
        act(teacher, path, "end")
        if number < 2:
            act(teacher, path, "next", entry="042")
    lines = table(teacher, path)
    page = teacher.get(f"{path}/host?round=all").text
    places = []
    for nickname, result, cells in ROW.findall(page):
        wins, played = map(int, [*re.findall(r"\d", result), 0, 0][:2])
        guesses, _hints, *figures = re.findall(r"<td>(.*?)</td>", cells)
        places.append((-wins, -played, int(guesses)))
        own = [line for line in lines if line[0] == nickname]
        assert played == sum(line[2] != "0" for line in own)
        if figures and figures[0]:
            assert list(map(float, figures)) == list(map(float, own[0][11:13]))
            for column, figure in enumerate(figures, 4):
                assert round(sum(float(line[column] or 0) for line in own), 2) == float(figure)
    assert places == sorted(places)
    assert f">{len(places)} players" in page


def test_the_heading_counts_the_rows_and_those_who_wait_apart(host, join):
    teacher, path = host()
    join(path, "Fox", "1234")
    act(teacher, path, "end")
    join(path, "Owl")
    assert re.search(r">1 player\s*<small>and 1 more", teacher.get(f"{path}/host").text)


def test_a_form_changes_only_the_round_that_it_was_made_for(host):
    teacher, path = host()
    first = teacher.get(f"{path}/host")
    manage = teacher.get(f"{path}/host/manage")
    assert [submit(teacher, first, action="end").status_code for _ in "ab"] == [200, 200]
    other_rules = teacher.get(f"{path}/host/next")
    submit(teacher, first, action="next")
    for action in "end", "next":
        assert "round 2 had already begun" in submit(teacher, first, action=action).text
    manage.request = first.request  # Its forms are sent to the host's page.
    assert submit(teacher, manage, action="delete").status_code == 409
    kept = submit(teacher, other_rules, rules="easy", entry="042")
    assert "your rules and secret were not used" in kept.text
    assert "Round 2 is still on" in submit(teacher, kept, rules="easy", entry="042").text
    act(teacher, path, "end")
    assert submit(teacher, first, action="next").status_code == 409
    submit(teacher, kept, rules="easy", entry="042")
    assert "Round 3: the secret was 042" in act(teacher, path, "end").text


def test_servers_that_share_a_database_do_each_thing_once(app, host, monkeypatch):
    monkeypatch.setattr("bullscows.store.groups.MAX_PLAYERS", 3)
    teacher, path = host()
    key = teacher.get_cookie(name := f"bullscows_host_{path[3:]}").value

    def at_once(address, player=None, **form):
        def send(number):
            with closing(databases[number]):
                client = browser_of(apps[number], player or str(number))
                client.set_cookie(name, key)
                data = {field: value.format(number) for field, value in form.items()}
                return client.post(address, data=data).status_code

        # Python 3.11.7 can fail to build Flask's routes in several threads at once.
        databases = [Database(default_path()) for _ in range(5)]
        apps = [create_app(Site(database)) for database in databases]
        with ThreadPoolExecutor(5) as pool:
            return sorted(pool.map(send, range(5)))

    browser_of(app, "first").post(path, data={"nickname": "Fox"})
    assert at_once(path, nickname="Fox") == [303, 303, 422, 422, 422]
    assert at_once(f"{path}/round/1", "first", revision="0", entry="567{}") == [303, *[409] * 4]
    assert [row[:3] for row in table(teacher, path)] == [
        ["Fox", "playing", "1"],
        ["Fox (2)", "not started", "0"],
        ["Fox (3)", "not started", "0"],
    ]
    act(teacher, path, "end")
    assert at_once(f"{path}/host", action="next", latest="1") == [303, *[409] * 4]


def test_a_deletion_that_fails_changes_nothing(host, join, monkeypatch):
    def fail(*_):
        raise StoreError("The disk is full.")

    teacher, path = host()
    pupil, _ = join(path, "pupil", "1234")
    monkeypatch.setattr(Groups, "delete", fail)
    assert act(teacher, path, "delete").status_code == 503
    assert pupil.get("/export").json["games"] == []
    assert "You won in 2" in play(pupil, path, "1958").text


@pytest.mark.parametrize("way_out", ["1958", "give-up", "end", "remove 2"])
def test_no_helper_answers_during_a_round_without_hints(host, join, way_out):
    teacher, path = host(hints=None)
    pupil, own_group = host()
    join(own_group, "stooge", "1234")
    act(pupil, own_group, "end")
    own, crack = play(pupil, "/", "1234"), pupil.get("/crack")
    crack = submit(pupil, crack, action="score", bulls=0, cows=1)
    review = play(pupil, "/", "1958").request.path.replace("game", "review")
    helpers = "/solve", "/crack", "/duel", "/train", review, crack.request.path
    helpers += f"{own_group}/host/review/1", "/puzzle?seed=1&hints=1"

    def statuses():
        asked = [submit(pupil, own, action="why", entry="5678"), pupil.post("/solve")]
        asked.append(pupil.post("/puzzle?seed=1", data={"action": "why", "entry": "5678"}))
        return {page.status_code for page in [*asked, *map(pupil.get, helpers)]}

    pupil.post(path, data={"nickname": "pupil"})
    assert statuses() == {403}
    assert submit(pupil, own, action="hint").status_code == 403
    assert submit(pupil, crack, action="score", bulls=0, cows=1).status_code == 403
    assert not any(f'"{each}"' in pupil.get("/").text for each in helpers[:4])
    assert teacher.get("/solve").status_code == 200
    if way_out in ("1958", "give-up"):
        play(pupil, path, way_out)
    else:
        act(teacher, path, way_out)
    assert statuses() == {200}


def test_a_round_that_was_never_ended_is_named_and_spares_another_hosts_group(host, join):
    _, old = host(hints=None, name="<7B>")
    pupil, _ = join(old, "pupil", "1234")
    _, new = host()
    pupil.post(new, data={"nickname": "pupil"})
    page = play(pupil, new, "hint", "1234", "1958")
    assert "Your 1 hint" in page.text
    assert pupil.get(page.request.path.replace("game", "review")).status_code == 200
    refused = pupil.get("/solve")
    assert refused.status_code == 403
    assert "Your group <bdi>&lt;7B&gt;</bdi> is playing round 1" in refused.text
    own = submit(pupil, pupil.get("/group"), hints="on").request.path.removesuffix("/host")
    pupil.post(own, data={"nickname": "pupil"})
    assert play(pupil, own, "hint").status_code == 403


def test_a_refused_form_keeps_what_was_chosen(client):
    page = submit(client, client.get("/group"), name="7B", rules="easy", hard="on", entry="112")
    assert page.status_code == 422
    assert re.findall(r'"(\w+)" checked', page.text) == ["easy", "hard"]
    assert 'value="7B"' in page.text
    assert 'value="112"' in page.text


@pytest.mark.parametrize("damage", ["rules = '{'", "rules = '[]'", "rules = x'ff'", "secret = 11"])
def test_a_damaged_group_is_named_and_spoils_no_other(app, host, join, damage):
    teacher, path = host()
    pupil, page = join(path, "pupil")
    app.extensions["bullscows"].database.write((f"UPDATE group_rounds SET {damage}",))
    submit(teacher, teacher.get("/group"), name="Sound")
    assert all(words in teacher.get("/group").text for words in ("Sound", "damaged group"))
    for answer in teacher.get(f"{path}/host"), pupil.get(path), pupil.get(page.request.path):
        assert "This group is damaged" in answer.text
    assert pupil.get("/history").status_code == 200


def browser_of(app, nickname):
    """A player of the stored groups, whose cookies were made from their nicknames."""
    client = app.test_client()
    client.set_cookie("bullscows_player", nickname.encode().hex().ljust(64, "0"))
    return client


def figures_in(row):
    return [float(cell) if re.fullmatch(r"-?\d+\.\d+", cell) else cell for cell in row]


@pytest.mark.parametrize("version", [2, 3, 4])
@pytest.mark.parametrize("user_version", ["kept", "lost"])
def test_stored_groups_open_with_their_tables(app, client, home, version, user_version):
    home.mkdir()
    file = shutil.copy(FIXTURES / f"groups-v{version}.sqlite", home / "games.sqlite")
    if user_version == "lost":  # As in a backup that is restored from a dump.
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("PRAGMA user_version = 0")
    groups = json.loads((FIXTURES / f"groups-v{version}.json").read_text())
    for group in groups.values():
        client.get(group["private link"])
        # The rows' order and the rounding of their figures are not stored.
        rows, stored = table(client, group["path"]), [*csv.reader(group["csv"])][1:]
        for row, old in zip(sorted(rows), sorted(stored), strict=True):
            assert figures_in(row[: len(old)]) == pytest.approx(figures_in(old), abs=0.02)
    path = groups["open"]["path"]
    quitter, slow, gone = (browser_of(app, name) for name in ("Quits", "Slow", "Gone"))
    held = len(quitter.get("/export").json["games"])
    assert "won in 2" in submit(slow, slow.get(path, follow_redirects=True), entry="042").text
    submit(gone, gone.get(path), nickname="Back")  # Version 2 kept only a removed player's game.
    removed = re.findall(r'value="(restore \d+)"', client.get(f"{path}/host/manage").text)
    for action in removed:
        act(client, path, action)
    assert shows(play(gone, path), "567")
    act(client, path, "end")
    assert len(quitter.get("/export").json["games"]) == held + 1
    act(client, path, "next")
    assert 'value="guess"' in slow.get(path, follow_redirects=True).text


def test_a_member_of_version_3_came_for_their_first_game(client, home):
    home.mkdir()
    file = shutil.copy(FIXTURES / "groups-v3.sqlite", home / "games.sqlite")
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(
            "DELETE FROM group_games WHERE round = 1 AND player IN "
            "(SELECT player FROM group_members WHERE nickname IN ('Fox', 'Idle'))"
        )
    group = json.loads((FIXTURES / "groups-v3.json").read_text())["ended"]
    client.get(group["private link"])
    rows = table(client, group["path"])
    assert [(row[0], row[7]) for row in rows if row[0] in ("Fox", "Idle")] == [("Fox", "2")]


def test_a_locked_database_shows_a_pupil_no_path(host, join, home, monkeypatch):
    monkeypatch.setattr("bullscows.store.database.LOCK_SECONDS", 0.01)
    _, path = host()
    with closing(sqlite3.connect(home / "games.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        _, page = join(path, "pupil")
    assert (page.status_code, str(home) in page.text) == (503, False)


def test_the_results_can_be_read_on_a_full_disk(host, together, monkeypatch):
    def refuse_writes(self, work, write=False):
        if write:
            raise StoreError("The disk is full.")
        return run(self, work)

    teacher, path = host()
    together(path, Ann="1876 1958")
    run = Database.run
    monkeypatch.setattr(Database, "run", refuse_writes)
    assert listed(teacher.get(f"{path}/host")) == ["Ann"]
    [row] = table(teacher, path)
    monkeypatch.setattr(Database, "run", run)
    assert table(teacher, path) == [row]
