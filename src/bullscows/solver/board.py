"""The score tables that the exact search reads."""

from functools import lru_cache

import numpy as np

from bullscows.rules import InvalidRules, Rules
from bullscows.solver.codes import Array, all_codes, numbered_score
from bullscows.solver.symmetry import Symmetry

EXACT_LIMIT = 10_000  # The tables grow with the square of the number of codes.
ROWS_AT_ONCE = 64  # Keeps the temporary arrays in the processor's cache.


def require_exact(rules: Rules) -> None:
    if rules.size > EXACT_LIMIT:
        raise InvalidRules(
            f"Exact search stops at {EXACT_LIMIT:,} codes, and these rules allow {rules.size:,}."
        )


class Board:
    """Every code scored against every other, with codes as indices and scores as ranks.

    Rank 0 is the commonest score and the last rank is the win. `ranks[secret, guess]` holds the
    rank and `bits[secret, guess]` one bit for it, or two for a win. A row is filled when it is
    first needed, so a small position never pays for the whole board.
    """

    def __init__(self, rules: Rules) -> None:
        require_exact(rules)
        self.rules = rules
        self.codes = all_codes(rules)
        self.texts = self.codes.texts()
        self.index = {text: index for index, text in enumerate(self.texts)}
        self.size = len(self.texts)
        self.symmetry = Symmetry(rules)

        numbers = self._numbers_by_rank()
        self.scores = [numbered_score(number, rules.length) for number in numbers]
        self.win = len(numbers) - 1
        self._rank_of = np.zeros(numbers[-1] + 1, np.uint8)
        self._rank_of[numbers] = range(len(numbers))
        self.floors = self._floors(branching=self.win)

        self.ranks = np.empty((self.size, self.size), np.uint8)
        self.bits = np.empty((self.size, self.size), np.min_scalar_type(3 << self.win))
        self._loaded = np.zeros(self.size, bool)

    def load(self, secrets: Array) -> None:
        """Fill the rows of these codes."""
        missing = secrets[~self._loaded[secrets]]
        for start in range(0, len(missing), ROWS_AT_ONCE):
            rows = missing[start : start + ROWS_AT_ONCE]
            ranks = self._rank_of.take(self.codes.pick(rows).table(self.codes))
            self.ranks[rows] = ranks
            self.bits[rows] = self.bits.dtype.type(1) << ranks
            self.bits[rows, rows] = 3 << self.win
            self._loaded[rows] = True

    def _numbers_by_rank(self) -> list[int]:
        # Every guess is a relabelling of one of these, so they meet every score there is.
        openings = self.codes.pick(self.symmetry.distinct_guesses(()))
        counts = np.bincount(openings.table(self.codes).ravel())
        win = len(counts) - 1
        return [*sorted(np.flatnonzero(counts[:win]).tolist(), key=lambda n: -counts[n]), win]

    def _floors(self, branching: int) -> Array:
        """`floors[n]` is the least total that any n candidates can have.

        One secret at most is found by the first guess, `branching` by the second, its square by
        the third, and so on.
        """
        depths = [0]
        while len(depths) <= self.size:
            room = min(branching ** depths[-1], self.size)
            depths += [depths[-1] + 1] * room
        return np.cumsum(depths[: self.size + 1], dtype=np.int32)


def board_for(rules: Rules) -> Board:
    return _cached_board(rules.unlimited)


_cached_board = lru_cache(maxsize=2)(Board)
