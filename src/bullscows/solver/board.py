"""The score tables that the exact search reads."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from bullscows.rules import Clue, InvalidRules, Rules
from bullscows.solver import memory
from bullscows.solver.codes import Array, Codes, all_codes, numbered_score
from bullscows.solver.costs import bounds_by_size
from bullscows.solver.position import Position
from bullscows.solver.symmetry import Guesses, Symmetry
from bullscows.work.budget import Budget

MAX_PROVED_BOARD = 10_000  # A whole board's tables grow with the square of the number of codes.
MAX_SEARCHED_BOARD = 100_000  # Up to this many codes, a position can be proved...
MAX_PROVED_CANDIDATES = 150  # ...if it has no more candidates than this.
CELLS_AT_ONCE = 2**18  # Keeps the temporary arrays in the processor's cache.


def provable(rules: Rules, candidates: int) -> bool:
    """Whether best play can be proved in a position with so many candidates."""
    few = candidates <= MAX_PROVED_CANDIDATES
    is_in_reach = rules.size <= (MAX_SEARCHED_BOARD if few else MAX_PROVED_BOARD)
    return is_in_reach and memory.has_room(rules, candidates)


def require_exact(rules: Rules, candidates: int | None = None) -> None:
    """Refuse a proof that is out of reach: of the whole board, or of so many candidates."""
    if provable(rules, rules.size if candidates is None else candidates):
        return
    message = (
        f"Exact search stops at {MAX_PROVED_BOARD:,} codes, and these rules allow {rules.size:,}."
    )
    if candidates is not None:
        message += (
            f" Up to {MAX_SEARCHED_BOARD:,} codes, it can start once the clues leave "
            f"{MAX_PROVED_CANDIDATES} or fewer; these leave {candidates:,}."
        )
    raise InvalidRules(message)


class Board:
    """Secrets scored against guesses, with codes as indices and scores as ranks.

    The secrets are the codes that fit `clues`, and come first among the guesses. Rank 0 is the
    commonest score and the last rank is the win. `ranks[secret, guess]` holds the rank and
    `bits[secret, guess]` one bit for it, or two for a win. A row is filled when it is first
    needed, so a small position never pays for the whole board.
    """

    def __init__(self, rules: Rules, codes: Codes, secrets: int, clues: tuple[Clue, ...]) -> None:
        self.rules = rules
        self.codes = codes
        self.secrets = secrets
        self.clues = clues
        self.guesses = np.arange(len(codes))
        self.text = cache(codes.text)
        self.symmetry = Symmetry(rules, codes)

        numbers = self._numbers_by_rank()
        self.scores = [numbered_score(number, rules.length) for number in numbers]
        self.win = len(numbers) - 1
        self._rank_of = np.zeros(numbers[-1] + 1, np.uint8)
        self._rank_of[numbers] = range(len(numbers))

        self._word = np.min_scalar_type(min(3 << self.win, 2**63))
        self._words = (self.win + 1) // 64 + 1  # More than one only for long codes.
        shape, cells = (secrets, len(codes)), secrets * len(codes)
        bits = self._word if self._words == 1 else np.dtype(f"V{8 * self._words}")
        block = memory.block_for(self, cells * (bits.itemsize + 1), _whole_board.cache_clear)
        self.bits = block[:-cells].view(bits).reshape(shape)
        self.ranks = block[-cells:].reshape(shape)
        self._missing = np.ones(secrets, bool)
        self._narrow: dict[str, tuple[Array, Array, Array]] = {}

    def size_bounds(self, turns: int) -> Array:
        """The least cost that any n candidates can have, for each n."""
        return bounds_by_size(self.secrets, self.win, min(turns, self.secrets))

    def load(self, secrets: Array, budget: Budget) -> None:
        """Fill the rows of these codes."""
        if not len(missing := secrets[self._missing[secrets]]):
            return
        words = self.bits[..., None].view(self._word)
        for rows, numbers in self._tables(missing):
            budget.check()
            self.ranks[rows] = ranks = self._rank_of.take(numbers)
            for word in range(self._words):
                # A shift past either end of the word gives 0.
                words[rows, :, word] = self._word.type(1) << (ranks - 64 * word)
                words[rows, rows, word] = (3 << self.win >> 64 * word) % 2**64
            self._missing[rows] = False

    def narrowed(self, secrets: Array, played: Guesses) -> tuple[Array, Array]:
        """The guesses that take unplayed digits in order, and these secrets' ranks for them.

        Every other guess is one of those, relabelled.
        """
        unplayed = self.symmetry.unplayed(played)
        if len(unplayed) < 2:
            return self.guesses, self.ranks.take(secrets, axis=0)
        if unplayed not in self._narrow:
            if len(self._narrow) == memory.NARROW_TABLES:
                del self._narrow[next(iter(self._narrow))]
            guesses = self.symmetry.in_order(unplayed).nonzero()[0]
            table = np.empty((self.secrets, len(guesses)), np.uint8)
            self._narrow[unplayed] = guesses, table, np.ones(self.secrets, bool)
        guesses, table, missing = self._narrow[unplayed]
        if len(rows := secrets[missing[secrets]]):
            table[rows], missing[rows] = self.ranks[rows].take(guesses, axis=1), False
        return guesses, table.take(secrets, axis=0)

    def _tables(self, secrets: Array) -> Iterator[tuple[Array, Array]]:
        step = max(CELLS_AT_ONCE // len(self.codes), 1)
        for start in range(0, len(secrets), step):
            rows = secrets[start : start + step]
            yield rows, self.codes.pick(rows).table(self.codes)

    def _numbers_by_rank(self) -> list[int]:
        rows = np.arange(self.secrets)
        if self.secrets == self.rules.size:
            # Every code is a relabelling of one of these, so they meet every score there is.
            rows = rows[self.symmetry.distinct_guesses(())]
        win = self.codes.win
        counts = np.zeros(win + 1, np.intp)
        for _, numbers in self._tables(rows):
            counts += np.bincount(numbers.ravel(), minlength=win + 1)
        return [*sorted(np.flatnonzero(counts[:win]).tolist(), key=lambda n: -counts[n]), win]


def board_for(rules: Rules) -> Board:
    """The whole board, which serves every position."""
    require_exact(rules)
    return _whole_board(rules.unlimited)


@lru_cache(maxsize=2)
def _whole_board(rules: Rules) -> Board:
    return Board(rules, all_codes(rules), rules.size, ())


def board_to_prove(position: Position) -> Board:
    """A board with every guess, for a position that is `provable` and those that follow it."""
    rules = position.rules
    if provable(rules, rules.size):
        return board_for(rules)
    return board_around(position)


def board_around(position: Position) -> Board:
    """A smaller board, whose secrets are only this position's candidates."""
    rules, codes = position.rules.unlimited, position.candidates
    if not rules.hard:
        codes = codes.joined(_unlike(all_codes(rules), codes))
    return Board(rules, codes, position.count, position.clues)


def _unlike(guesses: Codes, candidates: Codes) -> Codes:
    """The guesses that are not candidates, but only one of any that must score the same.

    Two do if they differ only in digits that no candidate holds.
    """
    held = candidates.tallies.any(axis=1)
    names = np.where(held, held.cumsum(), 0)

    def classes(codes: Codes) -> Array:
        keys = np.zeros(len(codes), np.int64)
        for place in codes.digits:
            keys = keys * (names.max() + 1) + names.take(place)
        return keys

    keys, firsts = np.unique(classes(guesses), return_index=True)
    return guesses.pick(np.sort(firsts[~np.isin(keys, classes(candidates))]))
