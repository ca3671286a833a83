"""Deductions, hints, why and puzzles."""

import itertools

import pytest
from hypothesis import given, settings
from support import SMALL_RULES, clues_for, positions

from bullscows import Clue, Rules, Score, score
from bullscows.coach.deductions import deduce
from bullscows.coach.puzzle import make_puzzles
from bullscows.coach.reasons import Reasoner
from bullscows.rules import NAMED_RULES
from bullscows.solver.codes import candidates

BOARDS = [*NAMED_RULES.values()] * 3 + SMALL_RULES


def follows(fact, rules, clues):
    return all(map(fact.holds, candidates(rules, clues).texts()))


@settings(max_examples=80)
@given(positions(BOARDS, most_clues=5))
def test_a_deduction_follows_from_its_clues_and_from_no_fewer(position):
    rules, clues = position
    for deduction in deduce(rules, clues):
        cited = [clues[number - 1] for number in deduction.numbers]
        assert not any(f"{c.guess} " in deduction.text for c in set(clues) - set(cited))
        for fact in deduction.facts:
            assert follows(fact, rules, cited)
            fewer = itertools.combinations(clues, len(cited) - 1)
            assert not any(follows(fact, rules, some) for some in fewer)


@settings(max_examples=300)
@given(positions(BOARDS, most_clues=6))
def test_every_step_of_every_reason_is_true(position):
    codes = candidates(*position).texts()[:200]
    assert all(fact.holds(code) for fact in Reasoner(*position).steps for code in codes)


def test_the_human_reason():
    texts = [each.text for each in deduce(Rules(), clues_for("7016", ["1234", "2345"]))]
    assert texts[1] == (
        "2345 scored nothing, so 2, 3, 4 and 5 are out. Then the cow in 1234 must be the 1."
    )


def test_hints_go_a_step_further_and_are_counted(cli):
    typed = "1234", "2345", "hint", "hint", "hint", "hint", "2346", "hint", "hint", "7016"
    output = cli("--secret 7016", *typed).stdout
    steps = ["180 codes still fit", "2345 scored nothing", "best next guess", "Then the cow"]
    assert [output.index(step) for step in steps[:3]] == sorted(map(output.index, steps[:3]))
    assert output.count("2345 scored nothing, so 2, 3, 4 and 5 are out.\n") == 1
    assert "You won in 4 guesses, with 5 hints" in output
    assert cli("history --json").json["games"][0]["hints"] == 5


def test_hints_do_not_depend_on_the_secret(cli):
    typed = "1234", "hint", "hint", "hint"
    assert cli("--secret 7016", *typed).stdout == cli("--secret 9583", *typed).stdout


def test_why_uses_no_turn(cli):
    output = cli("--secret 1958", "1876", "why 1596", "why 1958", "why 11", "1958").stdout
    assert (
        "If 1596 were the secret, 1876 would have scored 2 bulls and 0 cows, "
        "but it scored 1 bull and 1 cow." in output
    )
    assert "1958 still fits" in output
    assert "You won in 2 guesses!" in output


@pytest.mark.parametrize("rules", [*NAMED_RULES.values(), Rules(5), Rules(1), Rules(4, "0123")])
def test_a_puzzle_has_one_answer_and_no_needless_clue(rules):
    for puzzle in make_puzzles(rules, 5, seed=1):
        assert candidates(rules, puzzle.clues).texts() == [puzzle.answer]
        assert not any(clue.wins for clue in puzzle.clues)
        for fewer in itertools.combinations(puzzle.clues, len(puzzle.clues) - 1):
            assert len(candidates(rules, fewer)) > 1
        assert puzzle.reasoning()


def test_a_seed_repeats_a_set(cli):
    first, again, other = (cli(f"puzzle --count 3 --json --seed {n}").json for n in (7, 7, 8))
    assert first == again
    assert first["puzzles"] != other["puzzles"]
    for puzzle in first["puzzles"]:
        for clue in puzzle["clues"]:
            assert score(puzzle["answer"], clue["guess"]) == (clue["bulls"], clue["cows"])


def test_solving_a_puzzle(cli):
    [puzzle] = make_puzzles(Rules(), 1, seed=2)
    output = cli("puzzle --seed 2", "hint", "why 1234", "1234", "11", puzzle.answer).stdout
    assert deduce(Rules(), puzzle.clues)[0].text in output
    assert "Not that one. If 1234 were the secret" in output
    assert f"Correct! The code is {puzzle.answer}" in output
    assert output.endswith(f"- {puzzle.reasoning()[-1]}\n")


def test_the_worksheet_keeps_its_answers_apart(cli, tmp_path):
    sheet = tmp_path / "sheet.html"
    puzzles = cli(f"puzzle --seed 1 --json --html {sheet}").json["puzzles"]
    questions, answers = sheet.read_text().split('class="answers"')
    assert all(each["answer"] in answers and each["answer"] not in questions for each in puzzles)


@pytest.mark.parametrize("flags", ["--length 1 --digits 7", "--length 1 --digits 12 --count 3"])
def test_rules_with_too_few_puzzles(cli, flags):
    assert "puzzle" in cli(f"puzzle {flags}", status=2).stderr


def test_a_guess_with_repeats_is_reasoned_about_soundly():
    clues = [Clue("1222", Score(0, 0))]
    assert [each.text for each in deduce(Rules(), clues)] == [
        "1222 scored nothing, so 1 and 2 are out."
    ]
