"""A solution in words."""

import pytest

from bullscows import Rules, solve
from bullscows.analysis.advice import advice_for

THREE_LEFT = ["761=0B2C", "678=2B0C", "679=2B0C", "670=2B0C", "672=2B0C"]


@pytest.mark.parametrize(
    ("limit", "guess", "words"),
    [
        (None, "675", "675 is a best guess: it loses nothing. It could win at once."),
        (None, "761", "761 loses a whole guess against 673. It cannot win at once."),
        (6, "345", "345 wins in time for 0 of the 3 codes, and 673 for 1."),
    ],
)
def test_a_rated_guess_is_set_beside_the_best(limit, guess, words):
    solution = solve(THREE_LEFT, Rules(3, max_guesses=limit), guesses=[guess])
    assert advice_for(solution, str).ratings[-1] == words
