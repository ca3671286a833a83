"""Export and import, and what earlier releases stored."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import date

import pytest
from support import CASES, FIXTURES, PROGRAM, run_process, set_limit, unix_only

from bullscows import Rules
from bullscows.play import modes
from bullscows.play.moves import Move
from bullscows.play.secret import daily_code
from bullscows.store import copies
from bullscows.store.groups import Groups
from bullscows.store.record import derived_id

EXPORT = FIXTURES / "export-v1.json"
ODD = CASES / "odd-games-v1.json"  # Written by the first release, after undo, fix and giving up.
GAMES = {game["mode"]: game for game in json.loads(EXPORT.read_text())["games"]}
DAY = date(2026, 3, 28)


@pytest.fixture(autouse=True)
def known_secret(monkeypatch):
    monkeypatch.setattr("bullscows.referee.random_code", lambda _: "1958")


@pytest.fixture
def at(cli, monkeypatch, home):
    """Runs a command on the machine with this name."""

    def run(machine, *arguments):
        monkeypatch.setenv("BULLSCOWS_HOME", f"{home}-{machine}")
        return cli(*arguments)

    return run


def carry(at, source, target):
    return at(target, "import -", at(source, "export").stdout).stdout


def exported(cli):
    return json.loads(cli("export").stdout)["games"]


def as_file(*games, version=1):
    return json.dumps({"format": "bullscows games", "version": version, "games": games})


def assert_whole(cli, path):
    found = {game["id"]: game for game in exported(cli)}
    originals = json.loads(path.read_text())["games"]
    assert len(found) == len(originals)
    for old in originals:
        new = found[old["id"]]
        assert {key: new[key] for key in old} == old | {"rules": {"hard": False} | old["rules"]}


def test_a_version_1_database_opens_whole(cli, home):
    home.mkdir()
    shutil.copy(FIXTURES / "games-v1.sqlite", home / "games.sqlite")
    assert_whole(cli, EXPORT)
    before = cli("stats --json").json["stats"]
    assert "You won in 2 guesses" in cli("--resume", "1958").stdout
    after = cli("stats --json").json["stats"]
    assert [each["rules"] for each in after] == [each["rules"] for each in before]
    assert after[0]["games"] == before[0]["games"] + 1
    with closing(sqlite3.connect(home / "games.sqlite")) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (5,)


@pytest.mark.parametrize(
    "path", [EXPORT, ODD, FIXTURES / "export-v2.json"], ids=lambda path: path.stem
)
def test_an_earlier_export_opens_whole_and_adds_nothing_twice(cli, path):
    count = len(json.loads(path.read_text())["games"])
    assert f"Added {count} new games" in cli(["import", path]).stdout
    assert "Imported 0 games" in cli(["import", path]).stdout
    assert "Imported 0 games" in cli("import -", cli("export").stdout).stdout
    assert_whole(cli, path)


def test_a_version_2_database_opens_whole(cli, home, lobby):
    home.mkdir()
    shutil.copy(FIXTURES / "games-v2.sqlite", home / "games.sqlite")
    assert_whole(cli, FIXTURES / "export-v2.json")
    [game] = (state for state in lobby.store.history() if state.group)
    groups = Groups(lobby.store.database)
    assert groups.get(game.group).round.secret == game.secret == "042"
    assert [member.nickname for member in groups.members(groups.get(game.group))] == ["Fox"]


def test_a_version_1_token_opens(cli):
    token = (FIXTURES / "token-v1.txt").read_text().strip()
    output = cli(f"--challenge {token}", "1234", "1958").stdout
    assert "Guess 2 of 10: \n    2  1958  4 bulls" in output


@pytest.mark.parametrize(
    ("start", "more"),
    [
        (["play", "1234"], ["1958"]),
        (["crack", "0 0", "1 1"], ["undo", "undo", "0 1"]),
        (["duel --level perfect", "1234", "0 0"], ["fix 1 0B1C"]),
    ],
)
def test_moves_made_elsewhere_arrive(at, start, more):
    at("home", *start)
    old = at("home", "export").stdout
    carry(at, "home", "school")
    at("school", "--resume", *more)
    assert "Updated game" in carry(at, "school", "home")
    assert "Imported 0 games; 1 already here" in at("home", "import -", old).stdout
    assert at("home", "export").stdout == at("school", "export").stdout != old


@pytest.mark.parametrize("elsewhere", [["0987"], ["0987", "exit"]])
@pytest.mark.parametrize("order", [("home", "school"), ("school", "home")])
def test_a_won_daily_stays_the_one_that_counts(at, set_today, elsewhere, order):
    set_today(DAY)
    at("school", "--daily", *elsewhere)
    at("home", "--daily", daily_code(Rules(), DAY))
    assert "played in two different ways" in carry(at, *order)
    carry(at, *order[::-1])
    assert "Imported 0 games" in carry(at, *order)
    for machine in order:
        [stats] = at(machine, "stats --json").json["stats"]
        assert (stats["games"], stats["streak"]) == (1, 1)
        modes = [game["mode"] for game in at(machine, "history --json").json["games"]]
        assert sorted(modes) == ["daily", "practice"]


def test_different_corrections_are_both_kept(at):
    at("home", "crack", "0 1", "1 1")
    carry(at, "home", "school")
    at("home", "--resume", "undo")
    at("school", "--resume", "fix 1 0B2C")
    assert "Kept a second copy" in carry(at, "school", "home")


def test_second_copies_made_by_version_1_are_not_doubled(cli):
    one = GAMES["solo"]
    other = one | {"clues": [{"guess": "2345", "bulls": 0, "cows": 1}]}
    copy = {"id": derived_id("copy", one["id"], one["started"]), "mode": "practice"}
    cli("import -", as_file(one, other | copy))
    assert "Imported 0 games" in cli("import -", as_file(other, one | copy)).stdout
    assert len(exported(cli)) == 2


def clue(text):
    return {"guess": text[:4], "bulls": int(text[5]), "cows": int(text[6])}


@pytest.mark.parametrize(
    ("mode", "change", "reason"),
    [
        ("solo", {"secret": "2345"}, 'do not match its "clues"'),
        ("solo", {"secret": "1183"}, "secret is not legal"),
        ("solo", {"secret": None}, 'needs a "secret"'),
        ("solo", {"outcome": "won"}, '"outcome"'),
        ("solo", {"clues": [{"guess": "1234"}]}, "bulls"),
        ("solo", {"mode": "chess"}, '"mode"'),
        ("solo", {"rules": None}, "rules"),
        ("solo", {"started": "yesterday"}, '"started"'),
        ("solo", {"id": "'; DROP TABLE games"}, '"id"'),
        ("solo", {"level": "easy"}, 'has no "level"'),
        ("solo", {"on_the_day": True}, "on its day"),
        ("solo", {"hints": [2]}, '"hints"'),
        ("solo", {"hints": [0] * 4}, "only 3 hints"),
        ("solo", {"computer_guess": "1234"}, '"computer_guess"'),
        ("solo", {"clues": [clue("1958 40"), clue("1234 10")]}, "game is over"),
        ("solo", {"moves": [{"kind": "undo"}]}, 'move 1, "undo"'),
        ("solo", {"moves": [{"kind": "dodge", "code": "1234"}]}, "not a move"),
        ("solo", {"moves": [{"kind": "hint", "text": "\x1b[2J"}]}, "A hint must be"),
        ("solo", {"moves": []}, 'do not match its "clues"'),
        ("daily", {"day": "2026-01-01"}, "not that day's"),
        ("evil", {"moves": [{"kind": "guess", "code": "0478"}, {"kind": "dodge"}]}, "over"),
        (
            "evil",
            {"moves": [{"kind": "guess", "code": "1234"}, {"kind": "dodge", "code": "1235"}]},
            "fit every clue",
        ),
        ("crack", {"computer_clues": [clue("1123 40"), clue("1415 40")]}, "game is over"),
        ("crack", {"computer_clues": [clue("1123 00"), clue("1415 40")]}, "no code fits"),
        ("crack", {"computer_clues": [clue("1123 11"), clue("1123 40")]}, "already tried"),
        ("crack", {"computer_clues": [clue("1123 31")]}, "cannot happen"),
        ("crack", {"computer_clues": [clue("1123 11")], "outcome": "unfinished"}, "computer's"),
        ("crack", {"hints": [0]}, "not a move"),
        ("duel", {"computer_clues": [clue("4567 00"), clue("0123 40")]}, "do not match"),
        ("duel", {"computer_clues": [], "outcome": "won"}, "cannot have been played"),
        ("duel", {"clues": [], "outcome": "lost"}, "do not match"),
    ],
)
def test_a_bad_file_changes_nothing_and_says_why(cli, mode, change, reason):
    text = as_file(GAMES["practice"], GAMES[mode] | change)
    message = cli("import -", text, status=2).stderr
    assert "Game 2" in message
    assert reason in message
    assert exported(cli) == []


def test_a_false_dispute_is_refused(cli):
    cli("crack", "0 0")
    [game] = exported(cli)
    game |= {"moves": [*game["moves"][:2], {"kind": "dispute"}], "computer_guess": None}
    assert "scores that fit" in cli("import -", as_file(game, version=2), status=2).stderr


def test_another_programs_file_is_refused(cli):
    text = as_file().replace("bullscows games", "chess games")
    assert '"format"' in cli("import -", text, status=2).stderr


def test_an_endless_input_is_refused_at_its_start():
    pipes = dict.fromkeys(["stdin", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, "import", "-"], **pipes) as process:
        process.stdin.write(b"y\n" * 2**15)
        process.stdin.flush()  # And stays open.
        assert process.wait(60) == 2
        assert b"not an export" in process.stderr.read()


def test_too_large_a_file_is_refused(cli, monkeypatch):
    monkeypatch.setattr("bullscows.cli.files.MAX_DOCUMENT_BYTES", 10**6)
    assert "over 1 MB" in cli("import -", "{" * 10**6, status=2).stderr


@unix_only
def test_a_file_that_there_is_no_memory_for_gets_a_message():
    def little_memory():
        set_limit("RLIMIT_AS", 200_000_000)

    text = '{"games": [' + "[[]]," * 3_000_000 + "[]]}"
    result = run_process("import", "-", typed=text, preexec_fn=little_memory)
    [message] = result.stderr.splitlines()
    assert (result.returncode, "not enough memory" in message) == (2, True)


def test_an_export_over_a_backup_keeps_every_game_of_both(at, cli, tmp_path):
    backup = tmp_path / "games.json"
    at("home", "play", "1234", "1958")
    at("home", "play", "5678")
    at("home", ["export", backup])
    before = backup.read_text()
    assert "keeps 2 games" in at("new", ["export", backup]).stderr
    assert backup.read_text() == before

    at("school", ["import", backup])
    at("school", "--resume", "2345")
    assert "keeps" not in at("school", ["export", backup]).stderr
    at("home", "--resume", "3456")
    assert "keeps 1 game" in at("home", ["export", backup]).stderr
    games = json.loads(backup.read_text())["games"]
    assert sorted(game["clues"][-1]["guess"] for game in games) == ["1958", "2345", "3456"]
    at("home", ["import", backup])
    assert exported(cli) == games


def test_a_backup_still_restores_an_unreadable_game_after_the_next_export(cli, home, tmp_path):
    cli("play", "1234", "1958")
    cli(["export", backup := tmp_path / "games.json"])
    games = exported(cli)
    with closing(sqlite3.connect(home / "games.sqlite")) as connection, connection:
        connection.execute("UPDATE games SET record = '{'")
    cli(["export", backup])
    cli(["import", backup])
    assert exported(cli) == games


@pytest.mark.parametrize(
    ("old", "new"), [("]}\n", ""), ('"version": 2', '"version": 99'), ('"won"', '"lost"')]
)
def test_an_export_that_cannot_be_read_is_not_replaced(cli, tmp_path, old, new):
    cli("play", "1958")
    (backup := tmp_path / "games.json").write_text(text := cli("export").stdout.replace(old, new))
    assert "would be lost" in cli(["export", backup], status=2).stderr
    assert backup.read_text() == text


@pytest.mark.parametrize("copies_the_other", [False, True])
def test_a_claim_to_be_a_copy_never_displaces_a_stored_game(cli, copies_the_other):
    cli("play", "1234", "1958")
    cli("play", "5678")
    before, stats = exported(cli), cli("stats --json").json
    won, other = before
    forged = other | {"id": won["id"], "copy_of": other["id"] if copies_the_other else "0" * 12}
    cli("import -", as_file(forged, version=2))
    assert "Imported 0 games" in cli("import -", as_file(forged, version=2)).stdout
    assert all(game in exported(cli) for game in before)
    assert cli("stats --json").json == stats


def test_a_copy_that_goes_on_from_the_stored_game_extends_it(at):
    at("home", "play", "1234")
    carry(at, "home", "school")
    at("school", "--resume", "1958")
    [game] = json.loads(at("school", "export").stdout)["games"]
    copy = game | {"id": "0" * 12, "copy_of": game["id"], "mode": "practice"}
    assert "Updated" in at("home", "import -", as_file(copy, version=2)).stdout
    assert json.loads(at("home", "export").stdout)["games"] == [game]


def test_a_move_made_while_an_import_is_worked_out_is_kept(lobby, monkeypatch):
    (game := lobby.new("solo", Rules())).guess("1234")
    elsewhere = modes.apply(game.state, Move("guess", "2345"))
    merge, later = copies.merge, ["5678"]

    def slowly(*arguments):
        merged = merge(*arguments)
        while later:
            game.guess(later.pop())
        return merged

    monkeypatch.setattr(copies, "merge", slowly)
    lobby.store.merge([elsewhere])
    assert {each.clues[-1].guess for each in lobby.store.history()} == {"2345", "5678"}


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x81\0\0", "It is not text"),
        (b'{"name": "an app", "version": 3}', "This is not"),
        (b'{"version": "1.2.0"}', "This is not"),
    ],
)
@pytest.mark.parametrize("command", ["import -", "strategy --check -"])
def test_another_kind_of_file_is_not_told_to_upgrade_or_change_its_encoding(
    cli, command, data, said
):
    message = cli(command, data, status=2).stderr
    assert (said in message, "Upgrade" in message, "UTF-8" in message) == (True, False, False)


def test_a_first_import_makes_its_tables_once_and_not_for_each_game(cli, monkeypatch):
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        (connection := connect(*arguments, **options)).set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    cli(["import", EXPORT])
    made = [each for each in statements if each.strip().startswith("CREATE TABLE")]
    assert len(json.loads(EXPORT.read_bytes())["games"]) > 1
    assert made and len(made) == len(set(made))
