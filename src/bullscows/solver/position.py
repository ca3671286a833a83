"""Positions, and the memory of what has been proved about each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import reduce
from typing import NamedTuple

import numpy as np

from bullscows.rules import Clue
from bullscows.solver.board import Board
from bullscows.solver.codes import Array

# Up to this many clues, one position often turns up again reordered or relabelled. Beyond it,
# finding a position's name costs more than it saves.
NAMED_UP_TO = 3
MOST_SETS_REMEMBERED = 2_000_000  # About half a gigabyte.


class Stage(IntEnum):
    FLOOR = 0  # Known from the number of candidates, or from the parent.
    SCANNED = 1  # No lower than the bound of the most promising guess.
    EXACT = 2


@dataclass(slots=True)
class Bound:
    """A total that a position cannot beat. Equivalent positions share one of these."""

    low: int
    stage: Stage = Stage.FLOOR
    name: str | None = None


Proofs = dict[str, tuple[int, Stage]]


class Position(NamedTuple):
    key: bytes  # The candidates' indices, ascending, two bytes each.
    clues: tuple[Clue, ...]
    bound: Bound

    @property
    def members(self) -> Array:
        return np.frombuffer(self.key, np.uint16)

    @property
    def size(self) -> int:
        return len(self.key) // 2


class Memo:
    """Bounds by candidate set and by name. `book` gives the exact totals of some names."""

    def __init__(self, board: Board, book: Mapping[str, int]) -> None:
        self._board = board
        self._book = book
        self._by_set: dict[bytes, Bound] = {}
        self._by_name: dict[str, Bound] = {}
        self._news: Proofs = {}

    def start(self, clues: Iterable[Clue]) -> Position:
        everything = np.arange(self._board.size, dtype=np.uint16)
        return reduce(self.after, clues, self.position(everything.tobytes(), ()))

    def after(self, position: Position, clue: Clue) -> Position:
        """The position after any clue, even one whose guess the rules forbid."""
        members = position.members
        fitting = members[self._board.codes.pick(members).fit(clue)]
        if len(fitting) == len(members):  # Leaving out an idle clue keeps the symmetries it breaks.
            return position
        return self.position(fitting.tobytes(), (*position.clues, clue))

    def position(self, key: bytes, clues: tuple[Clue, ...]) -> Position:
        bound = self._by_set.get(key)
        if bound is None:
            if len(self._by_set) >= MOST_SETS_REMEMBERED:
                self._by_set.clear()
            bound = self._by_set[key] = self._first_bound(len(key) // 2, clues)
        return Position(key, clues, bound)

    def learn(self, bound: Bound, low: int, stage: Stage) -> None:
        bound.low = max(bound.low, low)
        bound.stage = max(bound.stage, stage)
        if bound.name is not None:
            self._news[bound.name] = (bound.low, bound.stage)

    def take_news(self) -> Proofs:
        """What was learnt about named positions since the last call, for other processes."""
        news, self._news = self._news, {}
        return news

    def absorb(self, proofs: Proofs) -> None:
        for name, (low, stage) in proofs.items():
            bound = self._by_name.setdefault(name, Bound(low, stage, name))
            bound.low, bound.stage = max(bound.low, low), max(bound.stage, stage)

    def _first_bound(self, size: int, clues: tuple[Clue, ...]) -> Bound:
        floor = int(self._board.floors[size])
        if size <= 2:
            return Bound(floor, Stage.EXACT)
        if len(clues) > NAMED_UP_TO:
            return Bound(floor)
        name = self._board.symmetry.name(clues)
        if name in self._book:
            return Bound(self._book[name], Stage.EXACT)
        return self._by_name.setdefault(name, Bound(floor, name=name))
