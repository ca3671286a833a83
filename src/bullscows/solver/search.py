"""The exact search: branch and bound over sets of candidates, with the turns left as a parameter.

    cost(S, turns) = |S| + the least, over all allowed guesses, of the sum of cost(part, turns - 1)
    cost(S, 0) = |S| * MISS

The parts are S split by score, less the winning one. A method that takes a `ceiling` returns the
true cost if that is below the ceiling, and otherwise a lower bound that is at least the ceiling.
Guesses are indices of the board's codes.
"""

import math
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate

import numpy as np

from bullscows.rules import Clue
from bullscows.solver import bounds
from bullscows.solver.board import Board
from bullscows.solver.book import BookRow
from bullscows.solver.bounds import Scan
from bullscows.solver.codes import Array
from bullscows.solver.costs import MISS, NEVER, UNLIMITED, Window
from bullscows.solver.memo import NAMED_UP_TO, Memo, Node, Stage
from bullscows.solver.memory import GAINS_KEPT
from bullscows.solver.splits import Split, Splitter
from bullscows.work.budget import Budget, Progress

GUESSES_AT_ONCE = 256
FIRST_GUESSES = 3
FIRST_TRY_SOLVES = 30  # Candidates. With so few, the most promising guess is usually the best.


class Search:
    """A search of one board. Any method may raise OutOfTime, and the memo keeps its work."""

    def __init__(
        self,
        board: Board,
        book: Mapping[str, BookRow] | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.board = board
        self.memo = Memo(board, book or {})
        self.progress = progress
        self.budget = Budget()
        self.nodes: Counter[str] = Counter()  # The same on every run: a signature of the search.
        self._scans: OrderedDict[tuple[bytes, int], Scan] = OrderedDict()

    def cost(self, node: Node, ceiling: int = NEVER) -> int:
        """The cost of best play."""
        bound = node.bound
        if node.turns != UNLIMITED and not node.solved:
            self.use_unlimited(node)
        if bound.stage is Stage.BY_SIZE and bound.cost < ceiling:
            self.look_ahead(node)
        if bound.stage is not Stage.EXACT and bound.cost < ceiling:
            for _ in self.improvements(node, ceiling):
                pass
        return bound.cost

    def improvements(self, node: Node, ceiling: int) -> Iterator[tuple[int, int]]:
        """Yield ever better guesses with their costs. At the end the node's bound is final."""
        self.nodes["positions"] += 1
        window = Window(ceiling)
        for guess, cost in self._costs(node, self.splits(node, window), window):
            if window.admits(cost):
                window.ceiling = cost
                yield guess, cost
                if cost == node.bound.cost:
                    break
        if window.ceiling < ceiling:
            self.memo.learn(node.bound, window.ceiling, Stage.EXACT)
        else:
            self.memo.learn(node.bound, window.nearest, Stage.SCANNED)

    def best_guess(self, node: Node) -> int:
        """A guess that reaches the least cost: one that could win, if there is one."""
        if node.size <= 2 or node.turns == 1:
            return int(node.candidates[0])
        window = Window(self.cost(node) + 1)
        return next(
            split.guess
            for possible in (True, False)
            for split in self.splits(node, window, possible)
            if self.cost_of(node, split, window.ceiling) < window.ceiling
        )

    def worst(self, node: Node) -> int:
        """The most guesses that best play takes."""
        if node.bound.worst is None:
            parts = self.parts(node, self.best_guess(node))
            node.bound.worst = 1 + max(map(self.worst, parts))
        return node.bound.worst

    def parts(self, node: Node, guess: int) -> list[Node]:
        """The nodes that a guess can lead to, the win left out."""
        board, candidates = self.board, node.candidates
        board.load(candidates, self.budget)
        ranks, text = board.ranks[candidates, guess], board.text(guess)
        return [
            self.memo.node(
                candidates[ranks == rank].tobytes(),
                node.turns - 1,
                (*node.clues, Clue(text, board.scores[rank])),
            )
            for rank in sorted(set(ranks.tolist()) - {board.win})
        ]

    def ranked_guesses(
        self, node: Node, window: Window, possible: bool | None = None
    ) -> tuple[Array, Scan]:
        """One guess from each class that might get under the ceiling, the lowest bound first.

        They are given as places in the scan. `possible` keeps to the candidates or to the rest.
        """
        self.board.load(node.candidates, self.budget)
        scan = self._scan(node)
        under = scan.gains > scan.base - window.ceiling
        places = under.nonzero()[0]
        if len(places) < len(under):
            window.admits(scan.base - int(scan.gains.compress(~under).max()))
        places = places[self._distinct_guesses(node)[scan.guesses[places]]]
        if possible is not None:
            wins = np.zeros(len(self.board.guesses), bool)
            wins[node.candidates] = True
            places = places[wins[scan.guesses[places]] == possible]
        merit = scan.gains
        # `promise` is the better order, but not for choosing among the best, or for an opening.
        if scan.promise is not None and possible is None and node.clues:
            merit = scan.promise
        descending = ~merit[places]  # A minus sign would not do: some are unsigned.
        return places[descending.argsort(kind="stable")], scan

    def splits(self, node: Node, window: Window, possible: bool | None = None) -> Iterator[Split]:
        """The splits whose lower bounds are under the ceiling, which may drop meanwhile."""
        places, scan = self.ranked_guesses(node, window, possible)
        splitter = Splitter(self.board, node.candidates, node.turns - 1, scan)
        # Here the first few guesses are likely to lower the ceiling, and so rule out many others.
        hopeful = node.size <= FIRST_TRY_SOLVES or window.ceiling > scan.bound + node.size
        count = FIRST_GUESSES if hopeful else GUESSES_AT_ONCE
        lowest_first = possible is None and scan.promise is None
        while len(places):
            self.budget.check()
            yield from splitter.under(window, scan.guesses[places[:count]], lowest_first)
            places, count = places[count:], GUESSES_AT_ONCE
            places = places[scan.gains[places] > scan.base - window.ceiling]

    def cost_of(self, node: Node, split: Split, ceiling: int) -> int:
        """The least cost if this guess is played first. Quick bounds are tried before a search."""
        self.nodes["guesses"] += 1
        named = len(node.clues) < NAMED_UP_TO  # Then the memo may well know the parts.
        cost, parts, part_bounds = split.bound, [], 0
        for part, bound in self._parts_of(node, split):
            if part.bound.stage is Stage.BY_SIZE and not named:
                self._look_ahead(part)
            parts.append(part)
            part_bounds += bound
            cost += part.bound.cost - bound
            if cost >= ceiling:
                return cost

        def known() -> int:
            """The cost so far. It is summed afresh each time, since two parts can share a bound."""
            return split.bound - part_bounds + sum([part.bound.cost for part in parts])

        for part in parts:
            if part.bound.stage is Stage.BY_SIZE:
                self._look_ahead(part)
                if (cost := known()) >= ceiling:
                    return cost
        self._search_parts(parts, lambda: ceiling - known())
        return known()

    def look_ahead(self, node: Node) -> None:
        """Raise a node's bound to that of its most promising guess."""
        self.board.load(node.candidates, self.budget)
        self._look_ahead(node)

    def use_unlimited(self, node: Node) -> None:
        """Use what is known without the limit: if that best play fits the limit, it is best."""
        free = self.memo.within(node, UNLIMITED)
        node.bound.cost = max(node.bound.cost, free.bound.cost)
        could_fit = free.solved and node.bound.cost == free.bound.cost
        if could_fit and self.worst(free) <= node.turns:
            self.memo.learn(node.bound, free.bound.cost, Stage.EXACT)

    def close(self) -> None:
        """Release what the search holds. Only a parallel one holds anything."""

    def _parts_of(self, node: Node, split: Split) -> Iterator[tuple[Node, int]]:
        """The parts whose bounds may be too low, with those bounds. The largest is the loosest."""
        ends, text = accumulate(split.sizes), self.board.text(split.guess)
        parts = zip(
            split.sizes, ends, split.part_bounds, split.scanned, self.board.scores, strict=True
        )
        for size, end, bound, scanned, score in sorted(parts, reverse=True):
            if size <= 2:
                return
            if scanned and bound <= 2 * size and node.turns > 3:
                continue  # Exact, as in `_look_ahead`.
            key = split.candidates[2 * (end - size) : 2 * end]  # Two bytes each.
            part = self.memo.node(key, node.turns - 1, (*node.clues, Clue(text, score)))
            if part.bound.cost < bound:
                part.bound.cost = bound
            if (
                scanned
                and part.bound.stage is Stage.BY_SIZE
                and not bounds.counts(self.board, size)
            ):
                part.bound.stage = Stage.SCANNED
            yield part, bound

    def _search_parts(self, parts: list[Node], gap: Callable[[], int]) -> None:
        """Search the parts until their bounds have risen by the gap to the ceiling, or are exact.

        Each step up is dearer than the one before, so every part is asked for a share of the gap,
        the smallest part first, rather than one part for all of it. A gap that only misses can
        close is shared out in whole misses, and the largest part is the likeliest to have them.
        """
        while unsolved := [part for part in parts if part.bound.stage is not Stage.EXACT]:
            remaining = sum(part.size for part in unsolved)
            step = MISS if MISS // 2 < gap() < NEVER // 2 else 1
            for part in unsolved if step == MISS else reversed(unsolved):
                if (needed := gap()) <= 0:
                    return
                share = step * math.ceil(needed * part.size / (remaining * step))
                self.cost(part, part.bound.cost + min(share, needed))
                remaining -= part.size

    def _costs(
        self, node: Node, splits: Iterator[Split], window: Window
    ) -> Iterator[tuple[int, int]]:
        for split in splits:
            self._report(node, split)
            yield split.guess, self.cost_of(node, split, window.ceiling)

    def _look_ahead(self, node: Node) -> None:
        """Do as `look_ahead` does, for a node whose rows are loaded."""
        size, turns = node.size, node.turns
        if size <= bounds.MAX_SETTLED and (
            exact := bounds.settled_by_a_candidate(self.board, node.candidates, turns)
        ):
            self.memo.learn(node.bound, exact, Stage.EXACT)
            return
        bound = self._scan(node).bound
        # A bound of 2n or less means that all parts are single but for a pair, so it is exact.
        met = bound <= 2 * size or turns == 2
        self.memo.learn(node.bound, bound, Stage.EXACT if met else Stage.SCANNED)

    def _scan(self, node: Node) -> Scan:
        """Bound every guess. Scans are kept, since a part that was bounded is soon searched."""
        key, turns, clues, _ = node
        if scan := self._scans.get((key, turns)):
            return scan
        self.budget.check()
        self.nodes["scans"] += 1
        candidates = node.candidates
        if len(candidates) > bounds.BYTE:
            allowed = candidates if self.board.rules.hard else self.board.guesses
            guesses = allowed[self._distinct_guesses(node)[allowed]]
            return bounds.scan_large(self.board, candidates, turns, guesses)
        scan = self._scans[key, turns] = bounds.scan(self.board, candidates, turns, clues)
        if len(self._scans) * len(self.board.guesses) > GAINS_KEPT:
            self._scans.popitem(last=False)
        return scan

    def _distinct_guesses(self, node: Node) -> Array:
        return self.board.symmetry.distinct_guesses(tuple(clue.guess for clue in node.clues))

    def _report(self, node: Node, split: Split) -> None:
        if self.progress and len(node.clues) == 1:
            guess = self.board.text(split.guess)
            self.progress(f"After {node.clues[0].short}, trying {guess}")
