"""The best guess in a position, from the cheapest source that can give it in time."""

import math
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from bullscows.rules import Clue, Rules
from bullscows.solver.board import EXACT_LIMIT, board_for
from bullscows.solver.book import book_for
from bullscows.solver.codes import Codes
from bullscows.solver.estimate import playouts, sampled_guess
from bullscows.solver.position import Position, Stage
from bullscows.solver.search import OutOfTime, Progress, Search
from bullscows.solver.tree import replay

DEFAULT_SECONDS = 3.0


class Advice(NamedTuple):
    best: str
    expected: float  # Guesses still to be made, this one included.
    total: int | None  # None for an estimate.

    @property
    def exact(self) -> bool:
        return self.total is not None


def deadline_in(seconds: float | None) -> float:
    return math.inf if seconds is None else time.monotonic() + seconds


class Adviser:
    """Advice under one set of rules. What it proves for one position serves for the next."""

    def __init__(self, rules: Rules, progress: Progress | None = None) -> None:
        self._rules = rules
        self._book = book_for(rules)
        self._progress = progress

    @cached_property
    def search(self) -> Search:
        return Search(board_for(self._rules), self._book.totals, self._progress)

    def advise(self, clues: Iterable[Clue], candidates: Codes, deadline: float) -> Advice:
        """`candidates` are the codes that fit the clues. There must be at least one."""
        clues, count = tuple(dict.fromkeys(clues)), len(candidates)
        if count == 1:
            return Advice(candidates.text(0), 1.0, 1)
        found = None
        if self._rules.size <= EXACT_LIMIT:
            found = self._from_book(clues, candidates) or self._from_search(clues, deadline)
        return found or Advice(*sampled_guess(self._rules, candidates), total=None)

    def _from_book(self, clues: tuple[Clue, ...], candidates: Codes) -> Advice | None:
        if not self._book.strategy:
            return None
        # The strategy comes first: following it also keeps to its worst case.
        if node := self._book.strategy.follow(clues):
            known = self._book.look_up(self.search.board.symmetry, clues)
            total = known[0] if known else replay(self._rules, node, candidates.texts()).total
            return Advice(node["guess"], total / len(candidates), total)
        if known := self._book.look_up(self.search.board.symmetry, clues):
            return Advice(known[1], known[0] / len(candidates), known[0])
        return None

    def _from_search(self, clues: tuple[Clue, ...], deadline: float) -> Advice | None:
        self.search.deadline = deadline
        position = self.search.memo.start(clues)
        found = None
        with suppress(OutOfTime):
            for guess, total in self._ever_better(position):
                found = guess, total
        if found is None:
            return None
        guess, total = found
        proved = position.bound.stage is Stage.EXACT and position.bound.low == total
        return Advice(guess, total / position.size, total if proved else None)

    def _ever_better(self, position: Position) -> Iterable[tuple[str, int]]:
        if position.bound.stage is not Stage.EXACT:
            for guess, total in playouts(self.search, position):
                yield guess, total
            yield from self.search.improvements(position, total + 1)
        yield next(self.search.best_guesses(position)), position.bound.low
