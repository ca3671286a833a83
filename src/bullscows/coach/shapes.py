"""The shape of a guess: a few instructions, such that every guess which obeys them is good."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from bullscows.coach.evidence import agreement, gather
from bullscows.coach.hints import NEARLY_SOLVED
from bullscows.rules import Clue, score
from bullscows.solver.codes import Codes, all_codes
from bullscows.solver.position import Position
from bullscows.solver.symmetry import Symmetry

MAX_JUDGED = 120  # Guesses. A shape that allows more kinds than this takes too long to vouch for.


class Shape(NamedTuple):
    """What a guess must be like. A field that is left at its default asks for nothing."""

    base: str = ""  # An earlier guess...
    kept: int = 0  # ...of whose digits it has so many, while all its others are untried...
    placed: int = 0  # ...and with which it agrees in so many places.
    different: int = 0  # How many digits it has, not counting repeats.
    digits: str = ""  # All its digits, in ascending order.
    pins: tuple[tuple[str, int], ...] = ()  # Digits, each with its place.
    fits: bool = False  # Whether it must fit every clue.

    def obeying(self, codes: Codes, position: Position) -> Codes:
        """Those of these codes that have this shape."""
        mask = np.ones(len(codes), bool)
        for digit, place in self.pins:
            mask &= codes.digits[place] == int(digit)
        for digit in set(self.digits):
            mask &= codes.tallies[int(digit)] == self.digits.count(digit)
        if self.different:
            mask &= np.count_nonzero(codes.tallies, axis=0) == self.different
        if self.base:
            mask &= sum(codes.digits[n] == int(d) for n, d in enumerate(self.base)) == self.placed
        if self.kept:
            for tried in self.base, "".join(clue.guess for clue in position.clues):
                mask &= sum(codes.tallies[int(digit)] for digit in set(tried)) == self.kept
        return codes.pick(mask).fitting(position.clues if self.fits else ())


def loosest_shape(
    best: str, position: Position, is_good: Callable[[str], bool]
) -> tuple[Shape, list[str]] | None:
    """A shape of the best guess that only good guesses have, and one of each kind of those.

    None if no shape will do but one that spells a guess out.
    """
    rules, codes = position.rules, all_codes(position.rules)
    # A shape that names no digit holds for all of a class of equivalent guesses, or for none.
    played = tuple(clue.guess for clue in position.clues)
    distinct = codes.pick(Symmetry(rules, codes).distinct_guesses(played))
    anagrams = Shape(digits="".join(sorted(best))).obeying(codes, position)
    for shape in _shapes(best, position):
        if shape.digits:
            is_loose = len(shape._replace(fits=False).obeying(anagrams, position)) > 1
            guesses = shape.obeying(anagrams, position)
        else:
            is_loose = len(shape.pins) < rules.length
            guesses = shape.obeying(position.candidates if shape.fits else distinct, position)
        if is_loose and 0 < len(guesses) <= MAX_JUDGED and all(map(is_good, guesses.texts())):
            return shape, guesses.texts()
    return None


def nearest_guess(guess: str, clues: Sequence[Clue]) -> str:
    """The earlier guess that shares most digits with this one. Of two, it is the later."""
    return max((clue.guess for clue in reversed(clues)), key=lambda old: sum(score(old, guess)))


def _shapes(best: str, position: Position) -> list[Shape]:
    """The shapes of the best guess, the easiest to follow first."""
    by_digits = list(_by_digits(best, position))
    # To count the places that agree with an earlier guess is a puzzle of its own.
    plain = [*_by_counts(best, position), *sorted(by_digits, key=lambda shape: bool(shape.base))]
    if not position.clues or not position.is_candidate(best):
        return plain
    # To fit every clue is hard work, so the shape gives a place to start from.
    fitting = [shape._replace(fits=True) for shape in by_digits if shape.pins and not shape.base]
    if _grid_nearly_lists_the_codes(position):
        starts = (pin for pin in _pins(best) if _is_open(pin[1], position))
        fitting = [Shape(pins=(pin,), fits=True) for pin in starts] + fitting
    if position.rules.hard or position.turns == 1:
        return [*fitting, Shape(digits="".join(sorted(best)), fits=True)]
    return fitting + plain if position.count <= NEARLY_SOLVED else plain + fitting


def _pins(guess: str) -> list[tuple[str, int]]:
    return [(digit, place) for place, digit in enumerate(guess)]


def _is_open(place: int, position: Position) -> bool:
    digits = position.candidates.digits[place]
    return bool(digits.min() < digits.max())


def _grid_nearly_lists_the_codes(position: Position) -> bool:
    """Whether few codes are left, and most of those that the grid allows are among them."""
    truths = gather(position.rules, position.clues).truths
    allowed = int(agreement(all_codes(position.rules), truths).sum())
    return position.count <= NEARLY_SOLVED and allowed <= 2 * position.count


def _by_counts(best: str, position: Position) -> Iterator[Shape]:
    """The shape that names no digit, if there is a clear one."""
    rules, clues = position.rules, position.clues
    if not position.turns_used:
        yield Shape(different=len(set(best)) if rules.repeats else 0)
    # With repeats, "keep two digits of 1123" could be read in several ways.
    elif clues and not rules.repeats:
        base = nearest_guess(best, clues)
        bulls, cows = score(base, best)
        tried = sum(any(digit in clue.guess for clue in clues) for digit in best)
        scored = any(clue.guess == base and any(clue.score) for clue in clues)
        if scored and 0 < bulls + cows == tried < rules.length:
            yield Shape(base, tried, bulls)


def _by_digits(best: str, position: Position) -> Iterator[Shape]:
    """The shapes that name all the digits, and ever more of their places, but never the last."""
    shape, clues = Shape(digits="".join(sorted(best))), position.clues
    pins = _pins(best)
    # A player who has these digits already needs help with a place that is still open.
    left = position.candidates
    has_digits = len(shape.obeying(left, position)) == len(left)
    has_digits |= any(sorted(clue.guess) == sorted(best) for clue in clues)
    for count in range(len(best) - 1):
        choices = list(combinations(pins, count)) if count <= 2 else [tuple(pins[:count])]
        if has_digits:
            choices = [each for each in choices if any(_is_open(n, position) for _, n in each)]
        yield from (shape._replace(pins=chosen) for chosen in choices)
        if clues:
            base = nearest_guess(best, clues)
            beside = shape._replace(base=base, placed=score(base, best).bulls)
            yield from (beside._replace(pins=chosen) for chosen in choices)
