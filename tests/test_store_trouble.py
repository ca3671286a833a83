"""Real processes against a store that is shared, killed, damaged, read-only, full or newer."""

import ctypes
import os
import resource
import sqlite3
import subprocess
from contextlib import closing

import pytest
from support import PROGRAM, finish, in_terminal, run_process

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
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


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
    assert "damaged" in cli("history", status=2).stderr
    assert "damaged" in play_with_one_warning()
    assert damaged in contents(home).values()
    assert len(cli("history --json").json["games"]) == 1


def test_a_read_only_folder(home, database):
    database.chmod(0o444)
    home.chmod(0o555)
    before = contents(home)
    assert "without saving" in play_with_one_warning(preexec_fn=obey_permissions)
    assert "won" in run_process("history", preexec_fn=obey_permissions).stdout
    assert contents(home) == before
    home.chmod(0o755)


def test_a_folder_that_cannot_be_made(home):
    home.write_text("a file is in the way")
    assert "without saving" in play_with_one_warning()


def test_a_full_disk(cli, database):
    before = database.read_bytes()
    assert "full" in play_with_one_warning(preexec_fn=no_room)
    assert database.read_bytes() == before
    assert len(cli("history --json").json["games"]) == 1


def test_a_database_from_a_newer_release(cli, home, database):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 2")
    before = contents(home)
    assert "newer release" in play_with_one_warning()
    assert "newer release" in cli("stats", status=2).stderr
    assert contents(home) == before
