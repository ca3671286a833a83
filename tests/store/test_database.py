"""Real processes against a store that is shared, killed, damaged, read-only, full or newer."""

import ctypes
import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
from support import (
    FIXTURES,
    IS_WINDOWS,
    PROGRAM,
    finish,
    in_terminal,
    run_process,
    set_limit,
    unix_only,
)

from bullscows import Rules
from bullscows.referee import Lobby
from bullscows.store.database import Database, StoreError
from bullscows.store.disk import file_uri, is_local
from bullscows.store.games import Store

PLAY = "--secret", "1958"
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


@pytest.fixture
def database(cli, home):
    cli(PLAY, "1234", "1958")
    return home / "games.sqlite"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def obey_permissions():
    if os.geteuid() == 0:  # Root ignores them until it gives up this capability.
        assert ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0) == 0


def no_room():
    set_limit("RLIMIT_FSIZE", 0)


def play_with_one_warning(**options):
    result = run_process(*PLAY, typed="1234\n5678\n1958\n", **options)
    assert result.returncode == 0
    assert "You won in 3 guesses" in result.stdout
    [warning] = result.stderr.splitlines()
    return warning


def test_eight_processes_lose_no_move(cli):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    players = [subprocess.Popen([*PROGRAM, *PLAY], **pipes) for _ in range(8)]
    for player in players:
        player.stdin.write(b"1234\n" * 40 + b"1958\n")
        player.stdin.flush()
    assert [player.communicate()[1] for player in players] == [b""] * 8
    assert [len(game["clues"]) for game in cli("history --json").json["games"]] == [41] * 8


def test_a_shown_score_survives_kill_9(cli):
    terminal = in_terminal(*PLAY)
    terminal.expect("Guess 1: ")
    terminal.sendline("1876")
    terminal.expect("1 bull and 1 cow")
    terminal.kill(9)
    finish(terminal)
    assert "You won in 2 guesses" in cli("--resume", "1958").stdout


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
    ids=["overwritten", "cut short", "pages ruined"],
)
def test_a_damaged_database_is_kept_and_play_goes_on(cli, home, database, spoil):
    database.write_bytes(damaged := spoil(database.read_bytes()))
    assert "damaged" in play_with_one_warning()
    [kept] = home.glob("*damaged*")
    assert kept.read_bytes()[100:].startswith(damaged[100:])  # SQLite keeps counts in the header.
    assert IS_WINDOWS or kept.stat().st_mode & 0o777 == 0o600
    assert len(cli("history --json").json["games"]) == 1


@unix_only
def test_a_read_only_folder(home, database):
    database.chmod(0o444)
    home.chmod(0o555)
    before = contents(home)
    assert "without saving" in play_with_one_warning(preexec_fn=obey_permissions)
    assert "won" in run_process("history", preexec_fn=obey_permissions).stdout
    assert contents(home) == before
    home.chmod(0o755)


@unix_only
def test_a_read_only_export_is_not_replaced(cli, database, tmp_path):
    cli(["export", backup := tmp_path / "games.json"])
    backup.chmod(0o400)
    assert "Permission denied" in run_process("export", backup, preexec_fn=obey_permissions).stderr


def test_a_folder_that_cannot_be_made(home):
    home.write_text("a file is in the way")
    assert "without saving" in play_with_one_warning()


@unix_only
def test_a_full_disk(cli, database):
    before = database.read_bytes()
    assert "full" in play_with_one_warning(preexec_fn=no_room)
    assert database.read_bytes() == before
    assert len(cli("history --json").json["games"]) == 1


def test_a_database_from_a_newer_release(cli, home, database):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = contents(home)
    assert "newer release" in play_with_one_warning()
    assert "newer release" in cli("stats", status=2).stderr
    assert contents(home) == before


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def guesses(cli):
    return [len(game["clues"]) for game in cli("history --json").json["games"]]


@pytest.mark.parametrize("record", ["'{'", "CAST(x'ff00fe' AS TEXT)", "'[]'", "7"])
def test_one_unreadable_row_is_kept_named_and_skipped(cli, database, record):
    cli("--date 2026-01-01", "1234")
    [(game_id,)] = execute(database, "SELECT id FROM games WHERE outcome = 'unfinished'")
    spoilt = f"record = {record} WHERE id = '{game_id}'"
    execute(database, f"UPDATE games SET rules = 'x', counted = 1, {spoilt}")
    assert cli("history").stderr.count(game_id) == 1
    assert guesses(cli) == [2]
    cli("stats")
    assert cli("--date 2026-01-01", "1234", "5678", "9012").stderr.count(game_id) == 1
    assert guesses(cli) == [3, 2]
    assert len(execute(database, "SELECT id FROM games")) == 3


def test_a_backup_restored_from_a_dump(cli, database):
    with closing(sqlite3.connect(database)) as connection:
        dump = "\n".join(connection.iterdump())
    database.unlink()
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(dump)
    assert cli(PLAY, "1958").stderr == ""
    assert guesses(cli) == [1, 2]


def ruin_the_indexes(path):
    query = "SELECT rootpage FROM sqlite_master WHERE type = 'index'"
    pages = execute(path, query)
    execute(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    # In another process, since closing a file drops every lock that this one has on it.
    script = (
        f"f = open({str(path)!r}, 'r+b')\n"
        f"for (page,) in {pages}: f.seek(4096 * (page - 1)); f.write(b'x' * 4096)\nf.close()"
    )
    subprocess.run([PROGRAM[0], "-c", script], check=True)


def test_the_readable_games_of_a_damaged_database_carry_over(cli, database):
    ruin_the_indexes(database)
    assert "It is now repaired" in play_with_one_warning()
    assert guesses(cli) == [3, 2]


@pytest.fixture(params=["wal", pytest.param("delete", marks=unix_only)])
def journal(request, tmp_path, monkeypatch):
    """On a local disk, and on a network share, for which `df -l` fails."""
    if request.param == "delete":
        (tmp_path / "df").symlink_to(shutil.which("false"))
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    return request.param


def test_a_process_that_has_the_database_open_goes_on_after_another_repairs_it(
    journal, cli, home, database, lobby
):
    (game := lobby.practice(Rules(), "1958")).guess("1234")
    ruin_the_indexes(database)
    assert "It is now repaired" in play_with_one_warning()
    game.guess("5678")
    assert guesses(cli) == [3, 2, 2]
    assert len(list(home.glob("*damaged*"))) == 1
    assert execute(database, "PRAGMA journal_mode") == [(journal,)]


def test_processes_that_meet_the_damage_together_repair_it_once(journal, cli, home, database):
    ruin_the_indexes(database)
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    players = [subprocess.Popen([*PROGRAM, *PLAY], **pipes) for _ in range(4)]
    for player in players:
        player.stdin.write(b"1234\n" * 20 + b"1958\n")
        player.stdin.flush()
    assert b"".join(player.communicate()[1] for player in players).count(b"Warning") == 1
    assert guesses(cli) == [21] * 4 + [2]


def test_a_database_that_has_a_write_ahead_log_gives_it_up_on_a_share(journal, cli, home):
    home.mkdir()
    path = shutil.copy(FIXTURES / "groups-v3.sqlite", home / "games.sqlite")
    execute(path, "PRAGMA journal_mode = WAL")
    cli(PLAY, "1958")
    assert execute(path, "PRAGMA journal_mode") == [(journal,)]


@pytest.mark.parametrize(("real", "local"), [(r"C:\Users\ann", True), (r"\\school\ann", False)])
def test_a_windows_drive_may_stand_for_a_share(tmp_path, monkeypatch, real, local):
    with monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        windows.setattr("os.path.realpath", lambda _: real)
        assert is_local(tmp_path) == local


@unix_only
def test_only_its_owner_can_read_the_database(home, lobby):
    def modes():
        return {path.name: path.stat().st_mode & 0o777 for path in home.iterdir()}

    private = {f"games.sqlite{suffix}": 0o600 for suffix in ("", "-wal", "-shm")}
    lobby.practice(Rules(), "1958").guess("1234")
    assert modes() == private
    for path in home.iterdir():
        path.chmod(0o644)  # As earlier releases left them.
    run_process("history")
    assert modes() == private


@unix_only
def test_the_history_says_where_the_games_really_are(cli, home, tmp_path):
    (tmp_path / "redirected").mkdir()
    home.symlink_to(tmp_path / "redirected")
    cli(PLAY, "1958")
    assert f"kept in {tmp_path / 'redirected/games.sqlite'}\n" in cli("history").stdout


@unix_only
def test_a_game_is_saved_anew_with_a_word_when_its_database_is_moved_away(cli, home):
    warnings = []
    with closing(Store(Database(home / "games.sqlite", warnings.append))) as store:
        (game := Lobby(store).practice(Rules(), "1958")).guess("1234")
        home.rename(f"{home}-moved")
        game.guess("5678")
    assert guesses(cli) == [2]
    assert ["moved or removed" in warning for warning in warnings] == [True]


@pytest.fixture
def locked(database, monkeypatch):
    monkeypatch.setattr("bullscows.store.database.LOCK_SECONDS", 0.01)
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield connection


def test_moves_that_wait_in_memory_never_overwrite_another_windows(cli, lobby, monkeypatch):
    monkeypatch.setattr("bullscows.store.database.LOCK_SECONDS", 0.01)
    (mine := lobby.practice(Rules(), "1958")).guess("1234")
    other = lobby.open(mine.state)
    with closing(sqlite3.connect(lobby.store.database.path)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        mine.guess("5678")
    assert mine.unsaved
    other.guess("9012")
    mine.catch_up()
    assert not mine.unsaved
    assert {game.clues[1].guess for game in lobby.store.history()} == {"5678", "9012"}


def test_the_terminal_says_while_a_game_is_unsaved(cli, locked, monkeypatch):
    def ask(prompt):
        if prompt == "Guess 3: ":
            locked.rollback()
        return next(typed)

    typed = iter(["1234", "5678", "9012", "1958"])
    monkeypatch.setattr("bullscows.cli.dialogue.ask", ask)
    output = cli(PLAY).stdout
    assert (output.count("is not saved"), output.count("saved again")) == (2, 1)
    assert guesses(cli) == [4, 2]


def test_saving_goes_on_after_the_file_handles_ran_out(cli, database, lobby):
    resource = pytest.importorskip("resource")
    game = lobby.practice(Rules(), "1958")
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (3, limits[1]))
    try:
        game.guess("1234")
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert game.unsaved
    game.guess("5678")
    assert guesses(cli) == [2, 2]


@pytest.mark.parametrize("page_size", [4096, 8192])
def test_a_faulty_query_is_not_damage(home, database, page_size):
    with closing(sqlite3.connect(database)) as other:
        other.executescript(f"PRAGMA journal_mode = DELETE; PRAGMA page_size = {page_size}; VACUUM")
    with closing(Database(database)) as sound, pytest.raises(StoreError) as caught:
        sound.run(lambda db: db.execute("SELECT no_such_column FROM games"), write=True)
    assert "damaged" not in str(caught.value)
    assert not list(home.glob("*damaged*"))


@unix_only
@pytest.mark.parametrize(("hinder", "cause"), [(obey_permissions, "read-only"), (no_room, "full")])
def test_an_old_database_that_cannot_be_written_is_read_and_left_alone(home, hinder, cause):
    home.mkdir()
    path = shutil.copy(FIXTURES / "games-v1.sqlite", home / "games.sqlite")
    path.chmod(0o444 if cause == "read-only" else 0o644)
    warning = play_with_one_warning(preexec_fn=hinder)
    assert (cause in warning, "damaged" in warning) == (True, False)
    result = run_process("import", FIXTURES / "export-v2.json", preexec_fn=hinder)
    assert (result.returncode, cause in result.stderr) == (2, True)
    assert len(json.loads(run_process("export", preexec_fn=hinder).stdout)["games"]) == 8
    assert path.read_bytes() == (FIXTURES / "games-v1.sqlite").read_bytes()


@unix_only
def test_a_windows_share_has_a_uri_that_sqlite_takes(tmp_path):
    assert file_uri(PureWindowsPath("C:/a b/g")) == "file:///C:/a%20b/g"
    # On this system the share's host is just a first folder, so the same URI can be opened.
    share = PureWindowsPath(f"/{tmp_path}/games")
    assert share.as_uri().startswith(f"file://{tmp_path.parts[1]}/")
    with closing(sqlite3.connect(file_uri(share), uri=True)) as connection:
        connection.execute("CREATE TABLE t (x)")
    assert (tmp_path / "games").exists()


def test_the_groups_of_a_damaged_older_database_carry_over(home):
    home.mkdir()
    path = shutil.copy(FIXTURES / "groups-v2.sqlite", home / "games.sqlite")
    ruin_the_indexes(path)
    assert "It is now repaired" in play_with_one_warning()
    assert execute(path, "SELECT count(*) FROM group_games GROUP BY group_id") == [(7,), (7,)]
