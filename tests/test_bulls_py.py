import ast
import io
import itertools
import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from support import CASES, ROOT, codes_of, every_code, finish, in_terminal

import Bulls
from bullscows import Rules, score

STRICT = Rules.named("strict")


@pytest.fixture
def play(monkeypatch, capsys):
    """The screen after a game, with the typing echoed as a terminal would."""

    def run(secret, *entries):
        typed = iter(entries)

        def echoing_input(prompt):
            print(prompt + (entry := next(typed)))
            return entry

        monkeypatch.setattr(Bulls, "produceTarget", lambda: secret)
        monkeypatch.setattr("builtins.input", echoing_input)
        Bulls.main()
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(("name", "secret"), [("won-1958.txt", 1958), ("lost-7016.txt", 7016)])
def test_transcripts(play, name, secret):
    transcript = (CASES / name).read_text()
    assert play(secret, *re.findall(r"number \d+: (.*)", transcript)) == transcript


def test_named_functions():
    assert Bulls.extractDigits(1958) == (1, 9, 5, 8)
    assert (Bulls.noRepeatingDigits(1958), Bulls.noRepeatingDigits(1183)) == (True, False)
    for a, b, expected in (2367, 1327, (2, 1)), (9852, 8926, (0, 3)), (1234, 4321, (0, 4)):
        assert (Bulls.numberOfBulls(a, b), Bulls.numberOfCows(a, b)) == expected


@given(codes_of(STRICT), codes_of(STRICT))
def test_scoring_equals_the_packages(secret, guess):
    pair = int(secret), int(guess)
    assert (Bulls.numberOfBulls(*pair), Bulls.numberOfCows(*pair)) == score(secret, guess)


def test_each_legal_secret_comes_from_exactly_one_draw(monkeypatch):
    ranges = set()
    draws = itertools.cycle(range(1000, 10000))
    monkeypatch.setattr("random.randint", lambda *ends: ranges.add(ends) or next(draws))
    assert [str(Bulls.produceTarget()) for _ in range(STRICT.size)] == every_code(STRICT)
    assert ranges == {(1000, 9999)}


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        *((entry, "4 digits") for entry in ("", "123", "12345")),
        *((entry, "digits only") for entry in ("12a4", "1 2 3 4", "12²4", "-123", "1_23")),
        ("0123", "zero"),
        ("1183", "repeating"),
    ],
)
def test_a_bad_entry_uses_no_turn_and_the_last_guess_can_win(play, entry, reason):
    lines = play(1958, *["1234"] * 9, entry, " １９５８ ").splitlines()
    assert reason in lines[-4]
    assert lines[-3].startswith("Enter guess number 10:")
    assert lines[-1] == "Congratulations You Won!!"


def test_exit_shows_the_secret(play):
    assert play(1958, " EXit ").endswith("The correct number was:  1958\n")


@pytest.mark.parametrize("key", ["c", "d"])
def test_control_keys_in_a_terminal(key):
    terminal = in_terminal(program=[sys.executable, str(ROOT / "Bulls.py")])
    terminal.expect("number 1: ")
    terminal.sendcontrol(key)
    assert "The correct number was:" in finish(terminal)[0]


def test_runs_alone_with_only_the_standard_library(tmp_path):
    copy = shutil.copy(ROOT / "Bulls.py", tmp_path)
    ast.parse((ROOT / "Bulls.py").read_text(), feature_version=(3, 8))
    result = subprocess.run([sys.executable, "-IS", copy], input=b"\xff\xfe\n", capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"digits only" in result.stdout


def test_importing_starts_nothing(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.delitem(sys.modules, "Bulls")
    __import__("Bulls")
    assert capsys.readouterr().out == ""
