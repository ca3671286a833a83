"""The open game in the terminal."""

import shlex
import subprocess
import sys

import click
import pytest
from support import PROGRAM, finish, in_terminal, run_process, unix_only

from bullscows import __version__

PLAY = "--secret 1857"


def test_a_won_game(cli):
    output = cli(PLAY, "8647", "2518", "1857").stdout
    assert "8647  1 bull and 1 cow\n" in output
    assert "2518  0 bulls and 3 cows\n" in output
    assert "You won in 3 guesses" in output
    assert "bullscows review" in output.splitlines()[-1]
    assert "\x1b" not in output


@pytest.mark.parametrize("entry", [" 1234 ", "1234\r", "\ufeff1234", "１２３４", "١٢٣٤"])
def test_forms_of_a_guess(cli, entry):
    assert "You won in 1 guess!" in cli("play --secret 1234", entry).stdout


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        (["", "123", "12345"], "exactly 4 digits"),
        (["12a4", "1 2 3 4", "1,234", "12²4", "-123", "+123", "1_23", "1.23"], "digits only"),
        ([b"12\xff4"], "digits only"),
        (["1183"], "1 repeats"),
        (["0123"], "zero"),
    ],
)
def test_a_refused_entry_uses_no_turn_even_the_last(cli, entries, reason):
    output = cli(f"{PLAY} --rules strict --max-guesses 1", *entries, "1857").stdout
    assert output.count(reason) == len(entries)
    assert "You won in 1 guess" in output


@pytest.mark.parametrize("word", ["exit", "EXIT", " Exit ", "quit"])
def test_exit_shows_the_secret_and_the_count(cli, word):
    assert "after 1 guess. The secret was 1857." in cli(PLAY, "0123", word).stdout


def test_a_loss_shows_the_secret_and_the_count(cli):
    output = cli("--rules mastermind --secret 1122", *["1111"] * 10).stdout
    assert "after 10 guesses. The secret was 1122." in output


def test_help_repeats_the_rules(cli):
    output = cli(PLAY, "help").stdout
    assert output.count("A bull is") == 2
    assert all(f"\n  {word} " in output for word in ("hint", "why", "exit"))


def test_rule_flags(cli):
    output = cli("--length 2 --digits 1-3 --repeats --secret 33", "14", "13", "33").stdout
    assert "There is no 4" in output
    assert "You won in 2 guesses" in output


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("--secret 1183", "repeats"),
        ("--digits 9-1", "Cannot read the digits"),
        ("--length 11", "no code"),
        ("--rules hard", "classic"),
        ("--daily --evil", "together"),
        ("--resume", "no unfinished game"),
        ("--challenge nonsense", "not a challenge token"),
        ("--date 2999-01-01", "future"),
    ],
)
def test_bad_usage(cli, line, reason):
    result = cli(line, status=2)
    assert reason in result.stderr
    assert result.stdout == ""


def test_version_and_help(cli):
    assert cli("--version").stdout == f"bullscows {__version__}\n"
    assert all(word in cli("--help").stdout for word in ("solve", "import", "serve"))


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_control_keys_keep_the_secret_and_the_game(cli, key, status):
    terminal = in_terminal(*PLAY.split())
    terminal.expect("Guess 1: ")
    terminal.send("647\x018\r")  # Ctrl-A goes to the start of the line.
    terminal.expect("1 bull and 1 cow.*Guess 2: ")
    terminal.sendcontrol(key)
    screen, exit_status = finish(terminal)
    assert exit_status == status
    assert "1857" not in screen
    assert "You won in 2 guesses" in cli("--resume", "1857").stdout


@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_in_a_terminal_unless_refused(monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", no_color)
    terminal = in_terminal(*PLAY.split())
    terminal.expect("Guess 1: ")
    terminal.sendline("1857")
    assert ("\x1b[32m" in finish(terminal)[0]) == (not no_color)


def test_playing_imports_nothing_slow_that_it_does_not_need():
    command = [sys.executable, "-X", "importtime", "-m", "bullscows", *PLAY.split()]
    result = subprocess.run(command, input="1234\nwhy 1235\n1857", capture_output=True, text=True)
    assert "You won" in result.stdout
    assert "click" in result.stderr
    assert not any(name in result.stderr for name in ("numpy", "flask", "rich", "store.groups"))


def test_bytes_that_are_not_text_in_a_real_pipe():
    result = run_process(*PLAY.split(), typed="\udcff\udcfe\n", errors="surrogateescape")
    assert (result.returncode, result.stderr) == (0, "")
    assert "digits only" in result.stdout


def test_a_repeated_guess_is_scored_and_pointed_out(cli):
    output = cli(PLAY, "1234", "5678", "1234", "1857").stdout
    assert "3  1234  1 bull and 0 cows\nYou played 1234 before, as guess 1.\n" in output
    assert output.count("before") == 1


@unix_only
@pytest.mark.parametrize("ending", ["history >&-", "stats >/dev/full", "--help >/dev/full"])
def test_output_that_cannot_be_written(ending):
    result = subprocess.run(f"{shlex.join(PROGRAM)} {ending}", shell=True, capture_output=True)
    [message] = result.stderr.decode().splitlines()
    assert (result.returncode, "Cannot write the output" in message) == (2, True)


@unix_only
@pytest.mark.parametrize("command", ["export", "import", "puzzle --html", "strategy --output"])
@pytest.mark.parametrize(
    ("name", "reason"), [("loop", "symbolic links"), ("x" * 300, "too long")], ids=["loop", "long"]
)
def test_a_path_that_leads_nowhere(cli, tmp_path, command, name, reason):
    (tmp_path / "loop").symlink_to("loop")
    assert reason in cli([*command.split(), tmp_path / name], status=2).stderr


def test_a_narrow_terminal_splits_no_code(cli, monkeypatch):
    cli(PLAY, "1857")
    monkeypatch.setenv("COLUMNS", "30")
    screen, _ = finish(in_terminal("history"))
    assert "1857" in screen
    assert cli("history --json").json["games"][0]["id"][:6] in screen
    assert max(map(len, click.unstyle(screen).splitlines()[:-1])) <= 30  # The last is a path.


def test_a_worksheet_on_standard_output_is_utf_8_as_it_says(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    page = subprocess.check_output([*PROGRAM, "puzzle", "--count", "1", "--html", "-"])
    assert " · " in page.decode("utf-8")


def test_mastermind_is_played_in_colours(cli):
    shown = cli("play --rules mastermind --secret rrbp", "red blue green pink", "r r b p").output
    assert "red 1, blue 2, green 3, yellow 4, orange 5, purple 6" in shown
    assert 'Cannot read "pink"' in shown
    assert "1126  4 bulls" in shown
