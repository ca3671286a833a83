"""Real strategies without a proof, found by playing the most promising guesses to the end."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from bullscows.solver.costs import NEVER, Window
from bullscows.solver.estimate import best_first, opening_bits, rough_outcomes
from bullscows.solver.memo import Node
from bullscows.solver.search import Search

# In a large node the bounds are too loose to pick one guess, so several are played out.
SLOW_TO_PROVE = 300
PLAYOUTS = 5
SHORTLIST = 200
SOLVED_OUTRIGHT = 40  # Nodes this small are as quick to prove as to estimate.


def playouts(
    search: Search, node: Node, count: int = 1, possible: bool | None = None
) -> Iterator[tuple[int, int]]:
    """At least `count` guesses if there are so many, each with a cost that it can reach."""
    tries = max(count, PLAYOUTS if node.size >= SLOW_TO_PROVE else 1)
    for guess, parts in islice(_promising_guesses(search, node, possible), tries):
        yield guess, node.size + sum(_playout_cost(search, part) for part in parts)


def _promising_guesses(
    search: Search, node: Node, possible: bool | None
) -> Iterator[tuple[int, list[Node]]]:
    """Of the guesses with the lowest bounds, those that split the node most evenly first."""
    board = search.board
    places, scan = search.ranked_guesses(node, Window(NEVER), possible)
    guesses = scan.guesses[places[:SHORTLIST]]
    ranks = board.ranks[node.candidates, guesses[:, None]]
    sizes = np.array([(ranks == rank).sum(axis=1) for rank in range(board.win)]).T
    outcomes = rough_outcomes(sizes, node.turns - 1, opening_bits(board.rules))
    for guess in guesses[best_first(*outcomes)].tolist():
        parts = search.parts(node, guess)
        if all(part.size < node.size for part in parts):
            yield guess, parts


def _playout_cost(search: Search, node: Node) -> int:
    if node.solved or node.size <= SOLVED_OUTRIGHT or node.turns == 2:
        return search.cost(node)
    return next(playouts(search, node))[1]
