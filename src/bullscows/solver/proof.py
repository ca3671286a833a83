"""Best play for a whole board, from a book or proved afresh."""

import gc
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from bullscows.rules import BullsCowsError, Rules
from bullscows.solver.board import board_for
from bullscows.solver.book import BookRow, book_for, depth
from bullscows.solver.costs import MISS, UNLIMITED
from bullscows.solver.memo import Node
from bullscows.solver.search import Search
from bullscows.solver.tree import Strategy, Tree
from bullscows.text.words import plural
from bullscows.work.budget import Progress


class NoStrategy(BullsCowsError):
    """No strategy finds every secret within the guess limit."""


class Proof(NamedTuple):
    strategy: Strategy
    nodes: Counter[str]  # Empty if the strategy came from a book.


def optimal_strategy(
    rules: Rules, recompute: bool = False, jobs: int = 1, progress: Progress | None = None
) -> Proof:
    """The strategy of least total that finds every secret in time. `recompute` opens no book."""
    limit = rules.max_guesses or UNLIMITED
    impossible = NoStrategy(f"No strategy finds every secret within {plural(limit, 'guess')}.")
    shipped = None if recompute else book_for(rules).strategy
    if shipped and depth(shipped.tree) <= limit:
        return Proof(Strategy(rules, shipped.tree), Counter())
    if board_for(rules).size_bounds(limit)[rules.size] >= MISS:
        raise impossible
    book = book_for(rules).positions if shipped else {}
    with _searching(rules, jobs, book, progress) as search:
        # Best play with no limit nearly always fits. If not, its bounds still serve.
        tree = shipped.tree if shipped else build_tree(search, search.memo.start())
        if depth(tree) > limit:
            start = search.memo.start(turns=limit)
            if search.cost(start, MISS) >= MISS:
                raise impossible
            tree = build_tree(search, start)
    return Proof(Strategy(rules, tree), search.nodes)


@contextmanager
def _searching(
    rules: Rules, jobs: int, book: Mapping[str, BookRow], progress: Progress | None
) -> Iterator[Search]:
    search = Search(board_for(rules), book, progress)
    if jobs > 1:
        from bullscows.solver.parallel import ParallelSearch  # Not every Python has processes.

        search = ParallelSearch(rules, jobs, book, progress)
    # The search makes no cycles, and looking for some in its memo takes an eighth of its time.
    gc.disable()
    try:
        yield search
    finally:
        gc.enable()
        search.close()


def build_tree(search: Search, node: Node) -> Tree:
    """Best play from this node on, as a tree of guesses."""
    guess = search.best_guess(node)
    parts = sorted(search.parts(node, guess), key=lambda part: part.clues[-1].score)
    return {
        "guess": search.board.codes.text(guess),
        "next": {part.clues[-1].score.short: build_tree(search, part) for part in parts},
    }


def known_to_be_quick(rules: Rules) -> bool:
    """Whether boards of this shape have been proved in about a minute or less on one core."""
    if rules.length <= 3:
        return True
    if rules.length == 4:
        return rules.size <= 2500 or (rules.leading_zero and not rules.repeats)
    return rules.size <= 256
