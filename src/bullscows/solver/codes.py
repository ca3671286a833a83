"""Codes in bulk: listing, scoring and filtering a board of any size."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bullscows.rules import Clue, Rules, Score

Array = NDArray[Any]
ZERO = ord("0")
CODES_AT_ONCE = 2**15  # Keeps the temporary arrays in the processor's cache.


@dataclass(frozen=True, eq=False)
class Codes:
    """Codes of one length. `digits[place, i]` is a digit of code i, so that a place is one row."""

    digits: NDArray[np.uint8]

    def __len__(self) -> int:
        return int(self.digits.shape[1])

    @property
    def length(self) -> int:
        return len(self.digits)

    @property
    def win(self) -> int:
        """The number of the winning score, which is the highest."""
        return score_number(Score(self.length, 0), self.length)

    def pick(self, which: Array) -> "Codes":
        """The codes chosen by a mask or by indices."""
        return Codes(self.digits.take(which.nonzero()[0] if which.dtype == bool else which, axis=1))

    def joined(self, others: "Codes") -> "Codes":
        return Codes(np.hstack([self.digits, others.digits]))

    def sample(self, size: int) -> "Codes":
        """At most `size` of the codes, in order, and the same ones every time."""
        if len(self) <= size:
            return self
        return self.pick(np.sort(np.random.default_rng(0).choice(len(self), size, replace=False)))

    def text(self, index: int) -> str:
        return (self.digits[:, index] + ZERO).tobytes().decode()

    def texts(self, limit: int | None = None) -> list[str]:
        joined = (self.digits[:, :limit].T + ZERO).tobytes().decode()
        return [joined[i : i + self.length] for i in range(0, len(joined), self.length)]

    @cached_property
    def tallies(self) -> NDArray[np.uint8]:
        """`tallies[d, i]` is how often code i holds the digit d."""
        tallies = np.zeros((10, len(self)), np.uint8)
        digits = np.arange(10, dtype=np.uint8)[:, None]
        for start in range(0, len(self), CODES_AT_ONCE):
            some = tallies[:, start : start + CODES_AT_ONCE]
            for place in self.digits[:, start : start + CODES_AT_ONCE]:
                some += (place == digits).view(np.uint8)
        return tallies

    def table(self, others: "Codes") -> NDArray[np.uint16]:
        """The numbered score of each of these codes (rows) against each of the others."""
        bulls = np.zeros((len(self), len(others)), np.uint8)
        shared = np.zeros_like(bulls)
        for mine, theirs in zip(self.digits, others.digits, strict=True):
            bulls += (mine[:, None] == theirs).view(np.uint8)
        for mine, theirs in zip(self.tallies, others.tallies, strict=True):
            for copies in range(mine.max(initial=0)):
                shared[mine > copies] += (theirs > copies).view(np.uint8)
        return bulls * np.uint16(self.length) + shared

    def scores(self, guess: str) -> NDArray[np.uint16]:
        """The numbered score that each of these codes would give `guess`."""
        bulls, shared = np.zeros((2, len(self)), np.uint8)
        for place, digit in zip(self.digits, guess, strict=True):
            bulls += (place == int(digit)).view(np.uint8)
        for digit in set(guess):
            for copies in range(guess.count(digit)):
                shared += (self.tallies[int(digit)] > copies).view(np.uint8)
        numbers: NDArray[np.uint16] = bulls * np.uint16(self.length) + shared
        return numbers

    def part_sizes(self, guess: str) -> Array:
        """How many of these codes would give `guess` each numbered score, the win last."""
        return np.bincount(self.scores(guess), minlength=self.win + 1)

    def fit(self, clue: Clue) -> NDArray[np.bool_]:
        """A mask of the codes that fit this clue."""
        mask: NDArray[np.bool_] = self.scores(clue.guess) == score_number(clue.score, self.length)
        return mask

    def fitting(self, clues: Iterable[Clue]) -> "Codes":
        codes = self
        for clue in dict.fromkeys(clues):
            codes = codes.pick(codes.fit(clue))
        return codes


def score_number(score: Score, length: int) -> int:
    """A score as one number, for arrays."""
    return score.bulls * (length + 1) + score.cows


def numbered_score(number: int, length: int) -> Score:
    """The inverse of `score_number`."""
    return Score(*divmod(int(number), length + 1))


def all_codes(rules: Rules) -> Codes:
    """Every legal code, ascending."""
    return _all_codes(rules.unlimited.relaxed)


@lru_cache(maxsize=4)
def _all_codes(rules: Rules) -> Codes:
    """List the codes from the last place to the first, as if the digits were 0, 1, 2 and so on."""
    digits = np.empty((0, 1), np.uint8)
    for place in reversed(range(rules.length)):
        lowest = int(place == 0 and not rules.leading_zero)
        heads = range(lowest, len(rules.digits) - (0 if rules.repeats else place))
        longer = np.empty((len(digits) + 1, len(heads), digits.shape[1]), np.uint8)
        for block, head in enumerate(heads):
            longer[0, block] = head
            longer[1:, block] = digits if rules.repeats else digits + (digits >= head)
        digits = longer.reshape(len(longer), -1)
    for unused in range(int(rules.digits[-1])):
        if str(unused) not in rules.digits:
            digits += (digits >= unused).view(np.uint8)
    return Codes(digits)


def candidates(rules: Rules, clues: Iterable[Clue]) -> Codes:
    """The legal codes that fit these clues, ascending."""
    return all_codes(rules).fitting(clues)
