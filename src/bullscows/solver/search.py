"""The exact search: branch and bound over sets of candidates.

    total(S) = |S| + the least, over all guesses, of the sum of total(part)

The parts are S split by score, less the winning one. A method that takes a `limit` returns the true
value if that is below the limit, and otherwise a lower bound that is at least the limit.
"""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from bullscows.rules import Clue
from bullscows.solver import bounds
from bullscows.solver.board import Board
from bullscows.solver.bounds import NEVER, Scan
from bullscows.solver.codes import Array
from bullscows.solver.position import Memo, Position, Stage

Progress = Callable[[str], None]

GUESSES_AT_ONCE = 256
SCANS_KEPT = 2048  # A part is often scanned to bound it, and soon again to search it.


class OutOfTime(Exception):
    """The deadline passed. All that was proved before it stays in the memo."""


class Move(NamedTuple):
    """A guess, and how it divides a position. `members` is sorted by score rank."""

    guess: str
    floor: int
    members: bytes
    sizes: list[int]
    floors: list[int]


@dataclass(slots=True)
class Bar:
    """The total that a guess must get under, and the nearest that a failed guess came."""

    limit: int
    nearest_miss: int = NEVER

    def admits(self, total: int) -> bool:
        if self.limit <= total < self.nearest_miss:
            self.nearest_miss = total
        return total < self.limit


class Search:
    def __init__(
        self, board: Board, book: Mapping[str, int] | None = None, progress: Progress | None = None
    ) -> None:
        self.board = board
        self.memo = Memo(board, book or {})
        self.progress = progress
        self.deadline = math.inf  # On the clock of time.monotonic().
        self.nodes: Counter[str] = Counter()  # The same on every run: a signature of the search.
        self._scan_small = lru_cache(SCANS_KEPT)(self._scan_key)

    def total(self, position: Position, limit: int = NEVER) -> int:
        """The least total of guesses that finds every candidate."""
        bound = position.bound
        if bound.stage is Stage.FLOOR and bound.low < limit:
            self.board.load(position.members)
            self._look_ahead(position)
        if bound.stage is not Stage.EXACT and bound.low < limit:
            for _ in self.improvements(position, limit):
                pass
        return bound.low

    def improvements(self, position: Position, limit: int) -> Iterator[tuple[str, int]]:
        """Yield ever better guesses with their totals. At the end the position's bound is final."""
        self.nodes["positions"] += 1
        bar = Bar(limit)
        guesses, scan = self.ranked_guesses(position, bar)
        for guess, cost in self._costs(position, self._moves(position, scan, guesses, bar), bar):
            if bar.admits(cost):
                bar.limit = cost
                yield guess, cost
                if cost == position.bound.low:
                    break
        if bar.limit < limit:
            self.memo.learn(position.bound, bar.limit, Stage.EXACT)
        else:
            self.memo.learn(position.bound, bar.nearest_miss, Stage.SCANNED)

    def best_guesses(self, position: Position) -> Iterator[str]:
        """The distinct guesses that reach the least total, those that could win first."""
        if position.size <= 2:
            yield self.board.texts[position.members[0]]
            return
        limit = self.total(position) + 1
        guesses, scan = self.ranked_guesses(position, Bar(limit))
        could_win = np.isin(guesses, position.members)
        for group in guesses[could_win], guesses[~could_win]:
            for move in self._moves(position, scan, group, Bar(limit)):
                if self.cost(position, move, limit) < limit:
                    yield move.guess

    def parts(self, position: Position, guess: str) -> list[Position]:
        """The positions that a legal guess can lead to, the win left out."""
        members = position.members
        self.board.load(np.array([index := self.board.index[guess]]))
        ranks = self.board.ranks[
            index, members
        ]  # Secret and guess can swap: the score is the same.
        return [
            self.memo.position(
                members[ranks == rank].tobytes(),
                (*position.clues, Clue(guess, self.board.scores[rank])),
            )
            for rank in sorted(set(ranks.tolist()) - {self.board.win})
        ]

    def total_after(self, position: Position, guess: str) -> int:
        """The least total if this guess is played first."""
        return position.size + sum(map(self.total, self.parts(position, guess)))

    def ranked_guesses(self, position: Position, bar: Bar) -> tuple[Array, Scan]:
        """One guess from each class that might get under the bar, the lowest bound first."""
        self.board.load(position.members)
        scan = self._scan(position)
        distinct = self._distinct_guesses(position)
        bar.admits(int(scan.bounds.min(where=scan.bounds >= bar.limit, initial=NEVER)))
        guesses = np.flatnonzero(distinct & (scan.bounds < bar.limit))
        return guesses[scan.bounds[guesses].argsort(kind="stable")], scan

    def cost(self, position: Position, move: Move, limit: int) -> int:
        """The least total if this move is played first. Cheap evidence is tried before dear."""
        self.nodes["guesses"] += 1
        cost = move.floor
        parts = []
        for part, floor in self._parts_of(position, move):
            parts.append(part)
            cost += part.bound.low - floor
            if cost >= limit:
                return cost
        # Two parts can share a bound, so from here the cost is summed afresh after every step.
        settled = position.size + sum(
            f for f, n in zip(move.floors, move.sizes, strict=True) if n <= 2
        )

        def known() -> int:
            return settled + sum([part.bound.low for part in parts])

        for part in parts:
            if part.bound.stage is Stage.FLOOR:
                self._look_ahead(part)
                if (cost := known()) >= limit:
                    return cost
        self._search_parts(parts, lambda: limit - known())
        return known()

    def _parts_of(self, position: Position, move: Move) -> Iterator[tuple[Position, int]]:
        """The parts whose floors may be too low, with those floors. The largest is the loosest."""
        ends = accumulate(move.sizes)
        parts = zip(move.sizes, ends, move.floors, self.board.scores, strict=True)
        for size, end, floor, score in sorted(parts, reverse=True):
            if size <= 2:
                return
            key = move.members[2 * (end - size) : 2 * end]
            part = self.memo.position(key, (*position.clues, Clue(move.guess, score)))
            part.bound.low = max(part.bound.low, floor)
            yield part, floor

    def _search_parts(self, parts: list[Position], gap: Callable[[], int]) -> None:
        """Raise the parts' bounds until they close the gap or all are exact.

        Each step up is dearer than the one before, so every part is asked for a share of the gap,
        the smallest part first, rather than one part for all of it.
        """
        while unsolved := [part for part in parts if part.bound.stage is not Stage.EXACT]:
            remaining = sum(part.size for part in unsolved)
            for part in reversed(unsolved):
                if (needed := gap()) <= 0:
                    return
                self.total(part, part.bound.low + math.ceil(needed * part.size / remaining))
                remaining -= part.size

    def _costs(
        self, position: Position, moves: Iterator[Move], bar: Bar
    ) -> Iterator[tuple[str, int]]:
        for move in moves:
            self._report(position, move)
            yield move.guess, self.cost(position, move, bar.limit)

    def _moves(self, position: Position, scan: Scan, guesses: Array, bar: Bar) -> Iterator[Move]:
        """The moves whose floors get under the bar, which may drop while they are tried."""
        seen = set()
        for start in range(0, len(guesses), GUESSES_AT_ONCE):
            self.check_time()
            batch = guesses[start : start + GUESSES_AT_ONCE]
            batch = batch[scan.bounds[batch] < bar.limit]
            if not len(batch):
                return
            splits = bounds.split(self.board, position.members, scan, batch)
            for row, floor in enumerate((position.size + splits.floors.sum(axis=1)).tolist()):
                if not bar.admits(floor):
                    continue
                members, sizes = splits.members[row].tobytes(), splits.sizes[row].tolist()
                # A guess that tells nothing, or only what another would, is never needed.
                if max(sizes) < position.size and (key := (members, *sizes)) not in seen:
                    seen.add(key)
                    guess = self.board.texts[batch[row]]
                    yield Move(guess, floor, members, sizes, splits.floors[row].tolist())

    def _look_ahead(self, position: Position) -> None:
        """Raise a position's bound to that of its most promising guess."""
        if exact := bounds.settled_by_a_candidate(self.board, position.members):
            self.memo.learn(position.bound, exact, Stage.EXACT)
            return
        low = int(self._scan(position).bounds.min())
        # Only a guess that tells all the candidates apart has a bound as low as 2n, and meets it.
        stage = Stage.EXACT if low == 2 * position.size else Stage.SCANNED
        self.memo.learn(position.bound, low, stage)

    def _scan(self, position: Position) -> Scan:
        self.check_time()
        if position.size <= bounds.BYTE:
            return self._scan_small(position.key)
        self.nodes["scans"] += 1
        return bounds.scan_large(self.board, position.members, self._distinct_guesses(position))

    def _scan_key(self, key: bytes) -> Scan:
        self.nodes["scans"] += 1
        return bounds.scan(self.board, np.frombuffer(key, np.uint16))

    def _distinct_guesses(self, position: Position) -> Array:
        return self.board.symmetry.distinct_guesses(tuple(clue.guess for clue in position.clues))

    def _report(self, position: Position, move: Move) -> None:
        if self.progress and len(position.clues) == 1:
            self.progress(f"After {position.clues[0].short}, trying {move.guess}")

    def check_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime
