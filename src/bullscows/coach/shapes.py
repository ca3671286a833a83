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

MAX_JUDGED = 120  # A shape with more guesses than this to judge takes too long to vouch for.


class Shape(NamedTuple):
    """What a guess must be like.

    `Shape("1234", kept=2)` asks for two digits of 1234 in new places, and untried digits for the
    rest. A field at its default asks for nothing, except that with a `base`, `placed=0` asks for no
    digit in the same place.
    """

    base: str = ""  # An earlier guess, which `kept` and `placed` refer to.
    kept: int = 0  # How many digits the guess takes from `base`. Its others must be untried.
    placed: int = 0  # In how many places the guess agrees with `base`.
    different: int = 0  # How many different digits the guess has.
    digits: str = ""  # All its digits, in ascending order.
    pins: tuple[tuple[str, int], ...] = ()  # Digits that it must have at given places, from 0.
    fits: bool = False  # Whether it must fit every clue.

    def obeying(self, codes: Codes, position: Position) -> Codes:
        """The codes among `codes` that have this shape."""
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
            # If both counts are `kept`, the guess has no tried digit but those from `base`.
            for tried in self.base, "".join(clue.guess for clue in position.clues):
                mask &= sum(codes.tallies[int(digit)] for digit in set(tried)) == self.kept
        return codes.pick(mask).fitting(position.clues if self.fits else ())


def loosest_shape(
    best: str, position: Position, is_good: Callable[[str], bool]
) -> tuple[Shape, list[str]] | None:
    """The easiest shape of the best guess that only good guesses have, and the guesses judged.

    Of guesses that are equivalent by symmetry, only one need be judged. Returns None if every shape
    allows a guess that is not good, has too many guesses to judge, or spells out a single guess.
    """
    rules, codes = position.rules, all_codes(position.rules)
    # A shape that names no digit holds for all of a class of equivalent guesses, or for none.
    played = tuple(clue.guess for clue in position.clues)
    distinct = codes.pick(Symmetry(rules, codes).distinct_guesses(played))
    anagrams = Shape(digits="".join(sorted(best))).obeying(codes, position)
    for shape in _shapes(best, position):
        # A shape is loose if its digits and places leave the player a choice of guesses.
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
    """The earlier guess that shares most digits with this guess. In a tie, it is the latest."""
    return max((clue.guess for clue in reversed(clues)), key=lambda old: sum(score(old, guess)))


def _shapes(best: str, position: Position) -> list[Shape]:
    """The shapes of the best guess, the easiest to follow first."""
    by_digits = list(_by_digits(best, position))
    # Shapes with digits and a `base` come last, since counting the places that agree with an
    # earlier guess is a puzzle of its own.
    plain = [*_by_counts(best, position), *sorted(by_digits, key=lambda shape: bool(shape.base))]
    if not position.clues or not position.is_candidate(best):
        return plain
    # To fit every clue is hard work, so the shape gives a place to start from.
    fitting = [shape._replace(fits=True) for shape in by_digits if shape.pins and not shape.base]
    if _grid_nearly_lists_the_codes(position):
        starts = (pin for pin in _pins(best) if _is_open(pin[1], position))
        fitting = [Shape(pins=(pin,), fits=True) for pin in starts] + fitting
    # In hard mode and on the last turn, only a guess that fits every clue is of any use.
    if position.rules.hard or position.turns == 1:
        return [*fitting, Shape(digits="".join(sorted(best)), fits=True)]
    return fitting + plain if position.count <= NEARLY_SOLVED else plain + fitting


def _pins(guess: str) -> list[tuple[str, int]]:
    return [(digit, place) for place, digit in enumerate(guess)]


def _is_open(place: int, position: Position) -> bool:
    """Whether the candidates differ in the digit that they have at this place."""
    digits = position.candidates.digits[place]
    return bool(digits.min() < digits.max())


def _grid_nearly_lists_the_codes(position: Position) -> bool:
    """Whether few candidates are left, and they are at least half of the codes the grid allows."""
    truths = gather(position.rules, position.clues).truths
    allowed = int(agreement(all_codes(position.rules), truths).sum())
    return position.count <= NEARLY_SOLVED and allowed <= 2 * position.count


def _by_counts(best: str, position: Position) -> Iterator[Shape]:
    """The shape of the best guess that gives only counts, if there is a clear one.

    For a first guess, it says at most how many different digits to use. Later it says how many
    digits to keep from an earlier guess, and how many of those stay in place.
    """
    rules, clues = position.rules, position.clues
    if not position.turns_used:
        yield Shape(different=len(set(best)) if rules.repeats else 0)
    # With repeats, "keep two digits of 1123" could be read in several ways.
    elif clues and not rules.repeats:
        base = nearest_guess(best, clues)
        bulls, cows = score(base, best)
        tried = sum(any(digit in clue.guess for clue in clues) for digit in best)
        scored = any(clue.guess == base and any(clue.score) for clue in clues)
        # The best guess must mix digits of `base` with untried digits, and have no others.
        if scored and 0 < bulls + cows == tried < rules.length:
            yield Shape(base, tried, bulls)


def _by_digits(best: str, position: Position) -> Iterator[Shape]:
    """The shapes that name all the digits of the best guess, and ever more of their places.

    At least two places are always left to the player. After a clue, each shape also comes in a form
    that says how many places agree with the nearest earlier guess.
    """
    shape, clues = Shape(digits="".join(sorted(best))), position.clues
    pins = _pins(best)
    # If every candidate has these digits, or the player has guessed them together, the digits are
    # no news. The shape must then give a place that is still open.
    left = position.candidates
    has_digits = len(shape.obeying(left, position)) == len(left)
    has_digits |= any(sorted(clue.guess) == sorted(best) for clue in clues)
    for count in range(len(best) - 1):
        # Beyond two places, only the leftmost are tried, which keeps the shapes few.
        choices = list(combinations(pins, count)) if count <= 2 else [tuple(pins[:count])]
        if has_digits:
            choices = [each for each in choices if any(_is_open(n, position) for _, n in each)]
        yield from (shape._replace(pins=chosen) for chosen in choices)
        if clues:
            base = nearest_guess(best, clues)
            beside = shape._replace(base=base, placed=score(base, best).bulls)
            yield from (beside._replace(pins=chosen) for chosen in choices)
