"""Steps of reasoning."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from steps_oracle import check_steps
from support import SMALL_RULES, clues_for, codes_of, games, positions

from bullscows import Rules, puzzles
from bullscows.analysis.reasoning import worded_steps
from bullscows.coach import reasoner
from bullscows.coach.claims import NOT_AT, each, implications
from bullscows.coach.steps import find_steps
from bullscows.reader.draft import read_clues
from bullscows.rules import NAMED_RULES
from bullscows.solver.codes import all_codes

CUSTOM = [Rules(5, "1234567"), Rules(5, "0123", True, False), Rules(3, repeats=True), Rules(1)]
BOARDS = [*NAMED_RULES.values()] * 4 + SMALL_RULES + CUSTOM


def position(text, name="classic"):
    return read_clues(text.split(), Rules.named(name))


@settings(max_examples=200)
@given(positions(BOARDS, most_clues=6))
def test_each_step_follows_from_what_it_cites_alone(position):
    check_steps(*position)


@settings(max_examples=100)
@given(st.data(), st.sampled_from([Rules(), Rules(3, "12345"), Rules(3, leading_zero=False)]))
def test_steps_hold_for_guesses_that_the_rules_forbid(data, rules):
    guesses = st.lists(codes_of(Rules(rules.length, "012346", repeats=True)), max_size=5)
    check_steps(rules, clues_for(data.draw(codes_of(rules)), data.draw(guesses)))


@pytest.mark.parametrize("rules", NAMED_RULES.values(), ids=NAMED_RULES)
def test_the_last_code_of_a_game_is_explained(rules):
    for clues in games(rules, 15):
        assert all(step["technique"] != "search" for step in check_steps(rules, clues))


@pytest.mark.parametrize(
    ("name", "clues", "technique", "text"),
    [
        ("classic", "1234=0B1C 2345=0B0C", "counting right digits",
         "1234 has one right digit. But 2, 3 and 4 are out. So 1 is in."),
        ("classic", "1234=1B1C 5678=0B1C", "counting groups",
         "Between them, 1234 and 5678 hold three of the secret's four digits. "
         "The other one must be a digit that they do not use: 0 or 9. "
         "So exactly one of 0 and 9 is in."),
        ("classic", "8257=0B1C 3094=0B2C 2847=0B2C 6380=2B1C", "comparing digits",
         "6380 has 6 and 8 instead of 4 and 9, and gets one more right digit than 3094. "
         "We know that 4 is in. That works only if two of the new digits are right, and one "
         "of the old ones. So 6 and 8 are in, and 9 is out."),
        ("mastermind", "6224=1B2C 2644=1B1C", "comparing digits",
         "6224 has an extra 2 instead of an extra 4, and gets one more right digit than 2644. "
         "So the secret has at least two 2s."),
        ("easy", "678=2B0C 679=2B0C", "comparing places",
         "679 changes only what is third in 678, and gets as many bulls. "
         "So 8 and 9 are not third."),
        ("classic", "5270=0B3C 9752=0B2C", "comparing digits",
         "5270 has 0 instead of 9, and gets one more right digit than 9752. "
         "So 0 is in, and 9 is out."),
        ("easy", "056=2B0C 824=1B0C 234=0B0C", "no cows",
         "056 has no cows, so if 0 is in, it must be first. But 8 is first, so 0 is not first. "
         "So 0 is out."),
        ("easy", "735=1B1C 510=1B1C 394=1B0C", "counting bulls",
         "510 has one bull. But 5 is third, so 5 is not first, and 0 is not third. "
         "So 1 is second."),
        ("classic", "5874=0B0C 0752=0B2C 2345=1B1C", "counting right digits",
         "2345 has two right digits. But 4 and 5 are out. So 2 and 3 are in."),
        ("easy", "103=0B1C 197=0B0C 870=0B0C 629=0B1C 234=2B0C", "supposing",
         "Suppose 2 is out. 629 has one right digit. But 9 is out. That would mean 6 is in. "
         "234 has two bulls. That would mean 3 is second, and 4 is third. "
         "6 needs a place. But 6 is not first. "
         "There would not be enough room for 6, so really 2 is in."),
        ("mastermind", "1122=1B2C", "counting repeats",
         "1122 has three right digits, and without its 1s it could have at most two. "
         "So 1 is in."),
        ("classic", "1222=0B0C", "counting right digits",
         "1222 scored nothing. So 1 and 2 are out."),
    ],
)  # fmt: skip
def test_the_techniques(name, clues, technique, text):
    steps = check_steps(*position(clues, name))
    assert (technique, text) in [(step["technique"], step["text"]) for step in steps]


@pytest.mark.parametrize("rules", NAMED_RULES.values(), ids=NAMED_RULES)
def test_a_link_cites_no_claim_that_its_others_cover(rules):
    implied = implications(rules)
    for clues in games(rules, 15):
        for link in (link for step in find_steps(rules, clues) for link in step.links):
            assert not link.held & ~implied[link.cited]
            for claim in each(link.cited):
                rest = link.cited ^ claim
                assert link.held & ~(rest | implied[rest] & NOT_AT), (clues, link)


def facts_in(text):
    """Each single fact that a text states: a digit, and `in`, `out`, a place or `not` a place."""
    place = "first|second|third|fourth"
    form = rf"((?:\b\d\b(?:, | and )?)+) (?:is|are) (not )?(in|out|(?:(?:{place})(?:, | or )?)+)"
    for digits, negation, states in re.findall(
        form, re.sub(r"so if \d is in.*?\.|exactly.*? in", "", text)
    ):
        for digit in re.findall(r"\d", digits):
            yield from ((digit, negation, state) for state in re.findall(f"in|out|{place}", states))


@pytest.mark.parametrize("rules", NAMED_RULES.values(), ids=NAMED_RULES)
def test_a_keys_steps_are_short_and_a_supposition_says_no_fact_twice(rules):
    suppositions = 0
    for puzzle in puzzles(rules, 25, "hard", 5) + puzzles(rules, 25, "medium", 5):
        for step in puzzle.steps:
            is_supposition = step.technique == "supposing"
            suppositions += is_supposition
            assert len(step.text.split()) < (130 if is_supposition else 60), step.text
            assert (len(step.lines) > 1) == is_supposition
            said = list(facts_in(" ".join(step.lines[:-1])))
            assert len(said) == len(set(said)), step.text
            assert [each.number for each in step.picture.lit] == step.clues
        assert puzzle.steps[-1].picture.grid.places == tuple(puzzle.answer)
    assert suppositions >= 25


def test_a_gap_is_owned_up_to_and_reasoning_goes_on(monkeypatch):
    rules, clues = position("2093=1B1C 6803=0B2C 8395=2B0C 4396=2B0C")
    assert "supposing" in {step["technique"] for step in check_steps(rules, clues)}
    monkeypatch.setattr(reasoner, "MAX_CHECKS", 0)
    steps = check_steps(rules, clues)
    gaps = [step for step in steps if step["technique"] == "search"]
    assert gaps
    assert all("by trying every code" in step["text"] for step in gaps)
    assert steps[-1] not in gaps


def test_hundreds_of_clues_are_explained_soundly():
    check_steps(Rules(), clues_for("9876", all_codes(Rules()).texts()[:600]))


def test_conflicting_clues_have_no_steps():
    rules, clues = position("1234=0B0C 1256=2B1C")
    assert worded_steps(rules, find_steps(rules, clues)) == []
