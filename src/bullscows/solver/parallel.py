"""The exact search on several cores."""

import gc
from collections.abc import Iterator, Mapping
from functools import cache
from multiprocessing.connection import wait
from typing import Any

from bullscows.rules import Clue, Rules
from bullscows.solver.board import board_for
from bullscows.solver.book import BookRow
from bullscows.solver.costs import Window
from bullscows.solver.memo import Node, Proofs
from bullscows.solver.search import Search
from bullscows.solver.splits import Split
from bullscows.work.budget import Progress
from bullscows.work.workers import Worker

# Smaller jobs are done before a process could start or be told about them.
MIN_SHARED_BOARD = 1500
MIN_SHARED_NODE = 250


class ParallelSearch(Search):
    """A search that shares out its second guesses, since one first score holds most of the work.

    Much of one second guess's proof is another's too, relabelled. So each task carries what the
    other processes have proved since the last one.
    """

    def __init__(
        self, rules: Rules, jobs: int, book: Mapping[str, BookRow], progress: Progress | None
    ) -> None:
        super().__init__(board_for(rules), book, progress)
        self._rules = rules
        self._jobs = jobs if rules.size >= MIN_SHARED_BOARD else 1
        self._unsent: dict[Worker, Proofs] = {}
        self._proofs: Proofs = {}

    def close(self) -> None:
        """Stop the other processes."""
        for worker in self._unsent:
            worker.stop()

    def _costs(
        self, node: Node, splits: Iterator[Split], window: Window
    ) -> Iterator[tuple[int, int]]:
        if self._jobs == 1 or len(node.clues) != 1 or node.size < MIN_SHARED_NODE:
            yield from super()._costs(node, splits, window)
            return
        busy: dict[Worker, int] = {}
        try:
            for split in splits:
                worker = self._idle_worker(busy)
                self._share(self.memo.take_updates())
                self._report(node, split)
                updates, self._unsent[worker] = self._unsent[worker], {}
                task = self._rules, node.clues, node.turns, split, window.ceiling, updates
                worker.send(_cost, *task)
                busy[worker] = split.guess
                if len(busy) == self._jobs:
                    yield self._collect(busy)
            while busy:
                yield self._collect(busy)
        finally:
            for worker in busy:  # Their answers are no longer wanted.
                worker.stop()
                del self._unsent[worker]

    def _idle_worker(self, busy: dict[Worker, int]) -> Worker:
        worker = next((worker for worker in self._unsent if worker not in busy), None)
        if worker is None:
            worker = Worker()
            self._unsent[worker] = dict(self._proofs)
        return worker

    def _collect(self, busy: dict[Worker, int]) -> tuple[int, int]:
        ready = wait([worker.connection for worker in busy])
        worker = next(worker for worker in busy if worker.connection in ready)
        cost, updates, nodes = worker.receive()
        self.nodes.update(nodes)
        self.memo.absorb(updates)
        self._share(updates)
        return busy.pop(worker), cost

    def _share(self, updates: Proofs) -> None:
        for proofs in (self._proofs, *self._unsent.values()):
            proofs.update(updates)


@cache
def _search_of_this_process(rules: Rules) -> Search:
    gc.disable()
    return Search(board_for(rules))


def _cost(
    rules: Rules, clues: tuple[Clue, ...], turns: int, split: Split, ceiling: int, updates: Proofs
) -> tuple[Any, ...]:
    search = _search_of_this_process(rules)
    search.memo.absorb(updates)
    search.nodes.clear()
    node = search.memo.start(clues, turns)
    search.board.load(node.candidates, search.budget)
    return search.cost_of(node, split, ceiling), search.memo.take_updates(), search.nodes
