"""Deductions."""

import itertools

from hypothesis import given, settings
from steps_oracle import allowed
from support import SMALL_RULES, positions

from bullscows import Rules
from bullscows.analysis.reasoning import worded_deductions
from bullscows.reader.clues import read_clues
from bullscows.rules import NAMED_RULES
from bullscows.solver.codes import candidates

CUSTOM = [Rules(5, "1234567"), Rules(5, "0123", True, False), Rules(3, repeats=True), Rules(1)]
BOARDS = [*NAMED_RULES.values()] * 4 + SMALL_RULES + CUSTOM


def position(text, name="classic"):
    return read_clues(text.split(), Rules.named(name))


def follows(fact, rules, clues):
    places = [fact["place"]] if fact["place"] else range(1, rules.length + 1)
    low, high = (1, rules.length) if fact["kind"] in ("in", "at") else (0, 0)
    general = {"digits": fact["digit"], "places": places, "min": low, "max": high}
    return allowed(candidates(rules, clues), [general]).all()


@settings(max_examples=50)
@given(positions(BOARDS, most_clues=5))
def test_a_deduction_follows_from_its_clues_and_from_no_fewer(position):
    rules, clues = position
    for deduction in (each.to_json() for each in worded_deductions(rules, clues)):
        cited = [clues[number - 1] for number in deduction["clues"]]
        for fact in deduction["facts"]:
            assert follows(fact, rules, cited)
            fewer = itertools.combinations(clues, len(cited) - 1)
            assert not any(follows(fact, rules, some) for some in fewer)


def test_a_deduction_keeps_its_form():
    assert worded_deductions(*position("1234=0B1C 2345=0B0C"))[1].to_json() == {
        "facts": [{"kind": "in", "digit": "1", "place": None}],
        "clues": [1, 2],
        "text": "2345 scored nothing, so 2, 3, 4 and 5 are out. "
        "1234 has one right digit, but 2, 3 and 4 are out, so 1 is in.",
    }
