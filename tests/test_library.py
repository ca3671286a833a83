"""The public functions, as a pupil's program calls them."""

import doctest
import subprocess
import sys

import pytest
from support import ROOT

import bullscows
from bullscows import BullsCowsError, Game, Rules, puzzles, review, score, solve, strategy


def test_the_manuals_examples_run():
    path = ROOT / "docs/guide/library.md"
    assert doctest.testfile(str(path), module_relative=False) == (0, path.read_text().count(">>>"))


def test_our_own_json_is_taken_back(cli):
    given = cli("solve --json --rules easy 678=2B0C 679=2B0C").json
    assert solve(given["clues"], "Easy").to_json().items() <= given.items()
    assert review(given["clues"], "easy").moves[1].after == given["count"]
    assert strategy("easy").to_json().items() <= cli("strategy --json --rules easy").json.items()


def test_help_shows_every_public_name():
    script = "import bullscows, pydoc; print(pydoc.plain(pydoc.render_doc(bullscows)))"
    text = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert all(f"{name}(" in text for name in bullscows.__all__)


def test_rules_and_clues_as_a_program_would_write_them():
    assert Rules.named("mastermind", hard=True) == Rules(4, "123456", True, True, 10, True)
    assert Rules(digits="112345") == Rules(digits="1,1,2-5") == Rules(digits="1-5")
    assert solve([("1234", 1, 2)]).clues == solve(["1234=1B2C"]).clues


def test_any_scripts_digits_are_scored():
    assert score("١٢٣٤", "1243") == (2, 2)


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: score(1234, 1243), "string"),
        (lambda: score("1234", "123"), "length"),
        (lambda: Game(4), "classic"),
        (lambda: Game(secret=1234), "string"),
        (lambda: Game().guess(1234), "string"),
        (lambda: Rules(length="4"), "length"),
        (lambda: Rules("mastermind"), r'Rules.named\("mastermind"\)'),
        (lambda: Rules.named("easy", size=3), "max_guesses"),
        (lambda: Rules(digits=6), "digits"),
        (lambda: solve(None), "a list"),
        (lambda: solve(1234), "a list"),
        (lambda: solve([1234]), "1234=1B2C"),
        (lambda: solve([], 4), "classic"),
        (lambda: solve([], seconds="3"), "seconds"),
        (lambda: solve([], guesses="1234"), "a list"),
        (lambda: solve([], guesses=["1234"] * 101), "at most 100"),
        (lambda: solve([], guesses=[1234]), "string"),
        (lambda: solve([], guesses=["1123"]), 'Cannot rate "1123"'),
        (lambda: solve(["1234=0B0C"], Rules(hard=True), guesses=["1567"]), "hard mode"),
        (lambda: review(Game()), "a list"),
        (lambda: review([], "hard"), "classic"),
        (lambda: review([], seconds=float("nan")), "seconds"),
        (lambda: puzzles(3), "classic"),
        (lambda: puzzles("easy", count="3"), "count|number"),
        (lambda: puzzles("easy", level="tricky"), "medium"),
        (lambda: puzzles("easy", seed="x"), "seed"),
        (lambda: strategy(min), "classic"),
        (lambda: strategy("easy", "mybot.py"), "function"),
        (lambda: strategy("easy", jobs="2"), "jobs"),
        (lambda: strategy(Rules(5), min), "10,000"),
    ],
)
def test_a_wrong_argument_is_told_what_was_expected(call, expected):
    with pytest.raises(BullsCowsError, match=expected):
        call()
