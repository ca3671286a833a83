"""Hints, and why."""

import random
import re

import pytest
from support import clues_for

from bullscows import Rules
from bullscows.analysis.hints import hint
from bullscows.analysis.reasoning import worded_steps
from bullscows.budget import Budget
from bullscows.coach import hints
from bullscows.coach.steps import find_steps
from bullscows.reader.clues import read_clues
from bullscows.rules import NAMED_RULES
from bullscows.solver.codes import all_codes, candidates


def position(text, name="classic"):
    return read_clues(text.split(), Rules.named(name))


def games(rules, count):
    """Seeded games of random guesses, up to the point where one code is left."""
    generator, codes = random.Random(1), all_codes(rules).texts()
    for secret in generator.sample(codes, count):
        clues = []
        while len(candidates(rules, clues)) > 1:
            clues += clues_for(secret, {generator.choice(codes)} - {secret})
        yield clues


def second_rung(rules, clues, earlier_turns=()):
    return hint(rules, clues, sorted([*earlier_turns, len(clues)] * 2), Budget())


def test_hints_go_a_rung_further_and_are_counted(cli):
    typed = "1234", "2345", "hint", "hint", "hint", "hint", "2346", "hint", "hint", "7016"
    output = cli("--secret 7016", *typed).stdout
    rungs = "180 codes still fit.*so 1 is in.*best next guess.*best next guess.*still fit"
    assert re.search(rungs, output, re.DOTALL)
    assert output.count("so 1 is in") == 1
    assert "You won in 4 guesses, with 5 hints" in output
    assert cli("history --json").json["games"][0]["hints"] == 5


def test_hints_do_not_depend_on_the_secret(cli):
    typed = "1234", "hint", "hint", "hint"
    first, second = (cli(f"--secret {secret}", *typed).stdout for secret in (7016, 9583))
    assert "1,440 codes still fit" in first
    assert first == second


def test_an_inference_comes_before_a_restated_score():
    text = second_rung(*position("1234=1B1C 5678=0B1C"))
    assert "exactly one of 0 and 9 is in" in text
    assert "no bulls" not in text


def test_a_hint_neither_gives_the_answer_nor_dwells_on_digits_that_are_out():
    text = second_rung(*position("5018=0B3C 8450=1B3C 0854=0B4C"))
    assert text.count(".") <= 5
    assert " out" not in text
    rules, clues = read_clues(["12=0B2C"], Rules(2))
    assert "is first" not in second_rung(rules, clues) + second_rung(rules, clues * 2, [1])


@pytest.mark.parametrize("rules", NAMED_RULES.values(), ids=NAMED_RULES)
def test_no_step_is_told_twice_in_a_game(rules):
    for clues in games(rules, 6):
        told = []
        for turn in range(1, len(clues) + 1):
            text = second_rung(rules, clues[:turn], range(1, turn))
            told += [
                step.text
                for step in worded_steps(rules, find_steps(rules, clues[:turn]))
                if step.text in text
            ]
        assert len(told) == len(set(told)) > 0


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({}, "swap"),
        ({"hard": True}, "pick a code that fits every clue"),
        ({"max_guesses": 2}, "last guess, and only a code that fits every clue can win"),
    ],
)
def test_with_nothing_certain_a_hint_says_what_to_find_out(changes, advice):
    text = second_rung(Rules(**changes), position("1234=2B1C")[1])
    assert advice in text
    assert ("swap" in text) == (not changes)
    assert ("of 1, 2, 3 and 4 are in" in text) == ("max_guesses" not in changes)


def test_a_long_game_of_hints_reasons_about_few_positions(monkeypatch):
    positions_seen = set()
    monkeypatch.setattr(
        hints, "_remembered_steps", lambda rules, clues: positions_seen.add(clues) or []
    )
    clues = clues_for("9876", all_codes(Rules()).texts()[:200])
    second_rung(Rules(), clues, range(200))
    assert 12 < len(positions_seen) < 30


def test_why_uses_no_turn(cli):
    output = cli("--secret 1958", "1876", "why 1596", "why 1958", "why 11", "1958").stdout
    assert (
        "If 1596 were the secret, 1876 would have scored 2 bulls and 0 cows, "
        "but it scored 1 bull and 1 cow." in output
    )
    assert "1958 still fits" in output
    assert "You won in 2 guesses!" in output
