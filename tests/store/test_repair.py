"""Damage costs only the rows that were in the damaged part."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from support import FIXTURES

from bullscows import Rules
from bullscows.play import modes
from bullscows.play.moves import Move
from bullscows.play.state import State
from bullscows.referee import Lobby
from bullscows.store.database import Database
from bullscows.store.games import Store
from bullscows.store.record import timestamp
from bullscows.store.repair import repair

PAGE = 4096


@pytest.fixture
def path(lobby):
    """A closed database of 30 games, of which the first is too long for one page."""
    games = []
    for number in range(30):
        game = State("solo", Rules(), "1958", id=f"{number:012x}", started=timestamp())
        moves = [Move("guess", "1234")] * (3 if number else 100) + [Move("guess", "1958")]
        games.append(modes.replay(game, moves)._replace(updated=timestamp()))
    lobby.store.merge(games)
    lobby.store.close()
    return lobby.store.database.path


def zeroed(data, start):
    return data[:start] + bytes(PAGE) + data[start + PAGE :]


def all_rows(path):
    with closing(Database(path)) as database:
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        tables = database.rows(listing)
        return {table: set(database.rows(f"SELECT * FROM {table}")) for (table,) in tables}


def test_any_one_page_costs_only_its_own_games(cli, path):
    whole, games = path.read_bytes(), json.loads(cli("export").stdout)["games"]
    for start in range(0, len(whole), PAGE):
        for damaged in zeroed(whole, start), whole[: start + PAGE // 2]:
            path.write_bytes(damaged)
            left = json.loads(cli("export").stdout)["games"]
            assert all(game in games for game in left)
            untouched = [
                game
                for game in games[1:]
                if json.dumps(game, separators=(",", ":")).encode() in damaged
            ]
            assert [game for game in untouched if game not in left] == []
    path.write_bytes(zeroed(whole, 0))
    assert json.loads(cli("export").stdout)["games"] == games


def games_after_one_more(path, data):
    """Put these bytes in the file and play. Returns the number of games then, and any warnings."""
    for old in path.parent.iterdir():
        old.unlink()
    path.write_bytes(data)
    warnings = []
    with closing(Store(Database(path, warnings.append))) as store:
        (game := Lobby(store).practice(Rules(), "1958")).guess("1958")
        assert not game.unsaved, warnings
    with closing(Store(Database(path, warnings.append))) as store:
        return len(list(store.history())), warnings


def with_byte(data, place, value):
    return data[:place] + bytes([value]) + data[place + 1 :]


def test_no_spoilt_byte_of_the_header_or_the_list_of_tables_costs_a_game(path):
    whole, chance = path.read_bytes(), random.Random(1)
    # The version's last byte is left out: a later release may write any value there.
    spoilt = [(place, value) for place in range(100) if place != 63 for value in (3, 255)]
    spoilt += [(chance.randrange(1500, PAGE), chance.randrange(256)) for _ in range(40)]
    repaired = set()
    for place, value in spoilt:
        games, warnings = games_after_one_more(path, with_byte(whole, place, value))
        assert games == 31, (place, value)
        assert len(warnings) == len(list(path.parent.glob("*damaged*")))
        repaired |= {place for warning in warnings if "It is now repaired" in warning}
    assert repaired > {0, 16, 18, 28, 31, 47, 60}


def test_a_column_with_a_spoilt_name_is_repaired(path):
    spoilt = path.read_bytes().replace(b"record TEXT", b"recorf TEXT")
    games, [warning] = games_after_one_more(path, spoilt)
    assert games == 31 and "It is now repaired" in warning


def test_a_row_that_cannot_be_read_costs_at_most_its_page(path):
    whole = path.read_bytes()
    page = whole.index(b'"id":"000000000005"') // PAGE * PAGE
    for place in range(page, page + 16):  # The page's header, and where its rows start.
        games, warnings = games_after_one_more(path, with_byte(whole, place, 217))
        assert games == 31 or (games > 26 and warnings)


@pytest.mark.parametrize("left", [b"", b"x", None], ids=["emptied", "one byte", "removed"])
@pytest.mark.parametrize("command", ["history", "--secret 1958"])
def test_the_log_of_a_file_that_is_emptied_is_kept_and_its_games_are_saved(
    cli, home, lobby, left, command
):
    lobby.practice(Rules(), "1958").guess("1234")
    log = (home / "games.sqlite-wal").read_bytes()
    lobby.store.close()
    (home / "games.sqlite-wal").write_bytes(log)  # As a program that was killed leaves it.
    (home / "games.sqlite").unlink()
    if left is not None:
        (home / "games.sqlite").write_bytes(left)
    assert "It is now repaired" in cli(command, "1958").stderr
    [kept] = home.glob("*damaged*-wal")
    assert kept.read_bytes() == log
    assert cli("history --json").json["games"][-1]["clues"][0]["guess"] == "1234"


def test_a_file_that_is_put_back_under_another_files_log_keeps_the_games_of_both(cli, home, path):
    good, log = path.read_bytes(), home / "games.sqlite-wal"
    path.unlink()
    with closing(Store(Database(path))) as store:
        Lobby(store).practice(Rules(), "1958").guess("1958")
        foreign = log.read_bytes()
    path.write_bytes(good)
    log.write_bytes(foreign)
    first, second = (cli("export") for _ in range(2))
    assert ("It is now repaired" in first.stderr, "Warning" in second.stderr) == (True, False)
    assert len(json.loads(second.stdout)["games"]) == 31
    assert sorted(each.read_bytes() for each in home.glob("*damaged*")) == sorted([good, foreign])


@pytest.mark.parametrize("command", ["history", "stats", "export", "import -"])
def test_every_command_repairs_and_a_backup_brings_back_the_rest(cli, path, command):
    backup, whole = cli("export").stdout, path.read_bytes()
    path.write_bytes(zeroed(whole, len(whole) - PAGE))
    cli(command, backup)
    cli("import -", backup)
    assert cli("export").stdout == backup
    assert len(list(path.parent.glob("*damaged*"))) == 1


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.sqlite")), ids=lambda path: path.stem)
def test_every_version_keeps_all_its_rows_without_its_first_page(tmp_path, fixture):
    (damaged := tmp_path / "damaged").write_bytes(zeroed(fixture.read_bytes(), 0))
    assert all_rows(damaged) == all_rows(shutil.copy(fixture, tmp_path / "sound"))


def test_deleted_rows_stay_deleted(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("PRAGMA secure_delete = 0; DELETE FROM games WHERE rowid > 5")
        [(index,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'results'")
    before = all_rows(path)
    path.write_bytes(zeroed(path.read_bytes(), (index - 1) * PAGE))
    assert repair(path, 0)
    assert all_rows(path) == before


def test_a_newer_releases_database_is_not_rebuilt(cli, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    path.write_bytes(damaged := path.read_bytes()[:-PAGE])
    cli("history", status=2)
    assert path.read_bytes() == damaged
