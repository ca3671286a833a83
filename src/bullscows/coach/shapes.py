"""The shape of a guess: how it is built from the guesses before it, with no digit named."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bullscows.rules import Clue, score


class Shape(NamedTuple):
    """Where a guess gets its digits. Each of them is kept, taken or new."""

    base: str  # The earlier guess that it shares most with. Empty if it shares nothing.
    kept: int  # Digits of the base...
    placed: int  # ...of which so many are in the same place.
    taken: dict[str, int]  # How many more come from each of some earlier guesses.
    new: int  # Places with a digit that no guess has tried.
    different: int  # Digits, not counting repeats.


def shape_of(guess: str, clues: Sequence[Clue]) -> Shape:
    """The shape of a guess after these clues. Of two guesses that serve, it names the later."""
    earlier = [clue.guess for clue in reversed(clues)]
    tried = [digit for digit in guess if any(digit in each for each in earlier)]
    if not tried:
        return Shape("", 0, 0, {}, len(guess), len(set(guess)))
    base = max(earlier, key=lambda each: sum(score(each, guess)))
    rest, taken = list((Counter(tried) - Counter(base)).elements()), {}
    while rest:
        source = max(earlier, key=lambda each: sum(digit in each for digit in rest))
        taken[source] = sum(digit in source for digit in rest)
        rest = [digit for digit in rest if digit not in source]
    bulls, cows = score(base, guess)
    return Shape(base, bulls + cows, bulls, taken, len(guess) - len(tried), len(set(guess)))
