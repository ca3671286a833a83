"""Advice, options and the values of a line of play, within a guess limit and in hard mode."""

import math
import random
from dataclasses import replace

import brute_force
import pytest
from hypothesis import given, settings
from support import clues_for, fitting, positions

from bullscows import BullsCowsError, Clue, InvalidRules, Rules, Score, review, solve
from bullscows.solver import advice
from bullscows.solver.opponents import choose_guess, most_evasive_secret
from bullscows.solver.position import Position
from bullscows.work.budget import Budget

VARIANTS = [
    replace(rules, hard=hard, max_guesses=limit)
    for rules in brute_force.BOARDS
    for hard in (False, True)
    for limit in (None, 2, 3, 4)
]
EASY_IN_FOUR = Rules(3, max_guesses=4)


def turns_after(rules, clues):
    return max(rules.max_guesses - len(clues), 0) or None if rules.max_guesses else None


def ranked(rules, codes, turns):
    """Each allowed guess with its (wins, total), best first."""
    guesses = brute_force.allowed(rules, codes)
    outlooks = {guess: brute_force.outlook_after(rules, codes, turns, guess) for guess in guesses}
    return dict(sorted(outlooks.items(), key=lambda pair: (-pair[1][0], pair[1][1])))


@settings(max_examples=200)
@given(positions(VARIANTS, most_clues=3))
def test_solve_agrees_with_brute_force(position):
    rules, clues = position
    codes = fitting(rules, clues)
    outlooks = ranked(rules, codes, turns_after(rules, clues))
    solution = solve(clues, rules, seconds=None, top=4)
    best = next(iter(outlooks.values()))
    assert (solution.wins, solution.total) == outlooks[solution.best] == best

    best_candidate = next(outlook for guess, outlook in outlooks.items() if guess in codes)
    assert (solution.best in codes) == (best_candidate == best) == (not solution.best_possible)
    if other := solution.best_possible:
        assert other.guess in codes
        assert (other.wins, other.total) == outlooks[other.guess] == best_candidate

    assert solution.options[0].guess == solution.best
    listed = [(option.wins, option.total) for option in solution.options]
    assert listed == [outlooks[option.guess] for option in solution.options]
    values = list(dict.fromkeys(outlooks.values()))
    assert list(dict.fromkeys(listed)) == values[: len(set(listed))]
    assert len({brute_force.parts(codes, each.guess) for each in solution.options}) == len(listed)
    for option in solution.options:
        assert option.exact and option.possible == (option.guess in codes)
        assert option.expected <= option.worst <= (solution.turns_left or len(codes))


@settings(max_examples=60)
@given(positions(VARIANTS, most_clues=3))
def test_rated_guesses_agree_with_brute_force_and_with_the_options(position):
    rules, clues = position
    outlooks = ranked(rules, fitting(rules, clues), turns_after(rules, clues))
    guesses = sorted(outlooks, reverse=True)
    solution = solve(clues, rules, seconds=None, top=4, guesses=guesses)
    assert [(each.guess, (each.wins, each.total)) for each in solution.rated] == [
        (guess, outlooks[guess]) for guess in guesses
    ]
    assert all(option in solution.rated for option in solution.options)


@pytest.mark.parametrize("clues", [["1234=1B1C"], ["12345=1B1C"], ["123456=1B1C"]])
def test_with_no_time_no_rated_guess_beats_the_best(clues):
    guesses = [start[: len(clues[0]) - 5] for start in ("567890", "125678", "213456")]
    solution = solve(clues, seconds=0, guesses=guesses)
    assert [each["guess"] for each in solution.to_json()["rated"]] == guesses
    assert all(each.expected >= solution.expected for each in solution.rated)


@settings(max_examples=80)
@given(positions(VARIANTS, most_clues=4))
def test_values_agree_with_brute_force(position):
    rules, clues = position
    line = [(Position.of(rules, clues[:used]), clue.guess) for used, clue in enumerate(clues)]
    adviser = advice.Adviser(Budget())
    adviser.prepare(line)
    for used, (now, guess) in enumerate(line):
        outlooks = ranked(rules, fitting(rules, clues[:used]), turns_after(rules, clues[:used]))
        best, played = adviser.compare(now, guess)
        assert (best.wins, best.total) == outlooks[best.guess] == next(iter(outlooks.values()))
        assert (played and (played.wins, played.total)) == outlooks.get(guess)


@settings(max_examples=60)
@given(positions([rules for rules in VARIANTS if rules.max_guesses], most_clues=3))
def test_an_estimate_claims_no_win_that_it_lacks(position):
    rules, clues = position
    codes, turns = fitting(rules, clues), turns_after(rules, clues)
    solution = solve(clues, rules, seconds=0)
    true = brute_force.outlook_after(rules, codes, turns, solution.best)[0]
    assert solution.assured <= true and solution.wins in (None, true)
    if turns and turns <= 2:
        assert true == solution.assured == brute_force.outlook(rules, codes, turns)[0]


@pytest.mark.parametrize("length", [4, 5, 6])
def test_the_last_guess_could_win_on_any_board(length):
    rules = Rules(length, max_guesses=2)
    clues = clues_for("987654"[:length], ["012945"[:length]])
    assert clues[0].fits(solve(clues, rules, seconds=0).best)
    assert clues[0].fits(choose_guess(rules, clues, "perfect", Budget(0)))


def test_a_board_too_large_to_prove_keeps_a_sure_win():
    clues = clues_for("012345", ["012346", "012347"])  # The last digit is 5, 8 or 9.
    solution = solve(clues, Rules(6, max_guesses=4), seconds=0)
    assert (solution.wins, solution.exact, solution.total) == (solution.count, False, None)
    assert all(len(part) == 1 for part in brute_force.parts(solution.candidates, solution.best))


def test_says_what_the_limit_leaves():
    def said(*guesses):
        return " ".join(solve(clues_for("675", guesses), EASY_IN_FOUR).advice)

    assert "No guess is sure to win; 670 wins for 1 of the 5" in said("761", "678", "679")
    assert "is sure to win in your last two turns." in said("657", "567")
    assert "ignores the guess limit" in said("761", "678", "679", "670")


def test_names_the_best_guess_that_could_win_in_the_players_spelling():
    solution = solve(["0123=3B0C"])
    named = f"The best guess that could win is <{solution.best_possible.guess}>, with "
    assert solution.advice_with("<{}>".format)[-1].startswith(named)
    assert solution.summary_with("<{}>".format).startswith("24 codes fit: <0124> <0125>")


def test_equivalent_guesses_are_listed_once():
    assert [option.guess for option in solve(top=5).options] == ["0123"]
    options = solve(rules="mastermind", top=9).options
    assert sorted(len(set(option.guess)) for option in options) == [1, 2, 2, 3, 4]


def test_options_with_no_time_are_estimates():
    options = solve(["1234=0B2C"], Rules(digits="1-9"), seconds=0, top=3).options
    assert [(each.exact, each.total, each.worst) for each in options] == [(False, None, None)] * 3


@pytest.mark.parametrize("top", [-1, 101, "3"])
def test_refuses_a_bad_number_of_options(top):
    with pytest.raises(BullsCowsError, match="0 to 100"):
        solve(top=top)


@pytest.mark.parametrize(
    ("length", "guesses"), [(5, ["01239"]), (6, ["012345", "123456", "234567", "987650"])]
)
def test_refuses_a_proof_that_is_out_of_reach(length, guesses):
    with pytest.raises(InvalidRules, match="150 or fewer"):
        solve(clues_for("987654"[:length], guesses), seconds=None)


def test_every_move_on_a_large_board_has_a_value():
    clues = clues_for("42831", ["01234", "56701", "13589", "42813", "42831"])
    result = review(clues, seconds=60)
    assert [move.exact for move in result.moves] == [False, False, True, True, True]
    assert result.moves[0].loss == 0  # All first guesses are alike.
    assert 5.3 < result.par < 6.3
    assert all(move.loss >= 0 for move in result.moves)


def test_easy_is_normal_in_hard_mode():
    clues = clues_for("5678", ["0123", "0145", "0146"])
    random.seed(0)
    for hard in False, True:
        guesses = [choose_guess(Rules(hard=hard), clues[::-1], "easy", Budget()) for _ in range(20)]
        assert all(clue.fits(guess) for clue in clues for guess in guesses) == hard


@pytest.mark.parametrize("level", ["easy", "normal", "perfect"])
def test_guesses_again_when_a_corrected_score_leaves_only_a_tried_code(level):
    assert choose_guess(Rules(), [Clue("0123", Score(4, 0))], level, Budget()) == "0123"


def test_the_evasive_secret_leaves_the_most_candidates():
    assert Clue("0123", Score(0, 1)).fits(most_evasive_secret(Rules(), [], "0123"))


@pytest.mark.parametrize("seconds", ["3", math.nan])
def test_refuses_a_budget_that_is_not_a_number(seconds):
    with pytest.raises(BullsCowsError, match="must be a number"):
        solve(seconds=seconds)
