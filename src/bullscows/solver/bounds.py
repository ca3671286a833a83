"""Lower bounds on the total of a guess, for many guesses at once.

All rest on one fact. A guess costs one turn for each of n candidates. In each part that is left,
one candidate at most takes a single turn more, and the others at least two. So a guess that leaves
p parts costs at least 3n - p, less 2 if it can win. We call p, plus 2 if it can win, the guess's
*spread*: it is the number of bits set in the OR of the candidates' rows of `Board.bits`.
"""

from typing import NamedTuple

import numpy as np

from bullscows.solver.board import Board
from bullscows.solver.codes import Array

NEVER = 10**8  # Above every total.
BYTE = 255  # Sets up to this size are counted in single bytes, which is several times quicker.

# These trade a bound's cost against its strength. They were tuned on the classic board.
COUNTED_FROM = 3.3  # Sizes of parts start to matter at this many candidates for each score...
COUNTED_SHARE = 0.55  # ...and only for this share of the scores, the commonest.
LARGEST_SETTLED = 10  # Larger sets are too rarely settled by a candidate to be worth a try.
SHARP_GUESSES = 250
PARTS_AT_ONCE = 64


class Scan(NamedTuple):
    bounds: Array  # For each guess, a total that it cannot beat.
    spreads: Array
    widest: int  # The greatest spread. No subset of the candidates has a greater one.


class Splits(NamedTuple):
    """How each of several guesses (rows) divides the candidates by score rank (columns)."""

    members: Array  # The candidates, sorted by rank.
    sizes: Array
    floors: Array  # A total that each part cannot beat.


def spreads_of(bits: Array) -> Array:
    spreads: Array = np.bitwise_count(np.bitwise_or.reduce(bits, axis=0))
    return spreads


def settled_by_a_candidate(board: Board, members: Array) -> int | None:
    """The exact total, if a candidate tells the others apart with one collision at most.

    That costs 2n - 1 or 2n, and a guess that cannot win costs at least 2n.
    """
    size = len(members)
    if size > LARGEST_SETTLED:
        return None
    widest = int(spreads_of(board.bits[members[:, None], members]).max())
    return 3 * size - widest if widest >= size else None


def scan(board: Board, members: Array) -> Scan:
    """Bound every guess, for up to BYTE candidates."""
    size = len(members)
    spreads = spreads_of(board.bits.take(members, axis=0))
    widest = int(spreads.max())
    bounds = np.int32(3 * size) - spreads
    if size > COUNTED_FROM * board.win:
        # A part of c candidates costs at least 3c - widest. That is c - (widest - 1) more than
        # the 2c - 1 allowed for so far.
        ranks = board.ranks.take(members, axis=0)
        excess = np.zeros(board.size, np.uint8)
        for rank in range(int(COUNTED_SHARE * board.win)):
            sizes = np.add.reduce((ranks == rank).view(np.uint8), axis=0, dtype=np.uint8)
            excess += (sizes - (widest - 1)) * (sizes >= widest).view(np.uint8)
        bounds += excess
    return Scan(bounds, spreads, widest)


def scan_large(board: Board, members: Array, wanted: Array) -> Scan:
    """Bound the guesses in the mask `wanted` by the floors of their parts' true sizes."""
    guesses = np.flatnonzero(wanted)
    sizes = np.zeros((board.win, len(guesses)), np.intp)
    for start in range(0, len(members), BYTE):
        ranks = board.ranks.take(members[start : start + BYTE], axis=0).take(guesses, axis=1)
        for rank in range(board.win):
            sizes[rank] += np.add.reduce((ranks == rank).view(np.uint8), axis=0, dtype=np.uint8)
    bounds = np.full(board.size, NEVER, np.int32)
    bounds[guesses] = len(members) + board.floors[sizes].sum(axis=0)
    return Scan(bounds, np.empty(0, np.uint8), board.win + 2)


def split(board: Board, members: Array, scanned: Scan, guesses: Array) -> Splits:
    """Divide the candidates by each guess, and bound each part."""
    ranks = board.ranks[members, guesses[:, None]]
    order = ranks.argsort(axis=1, kind="stable")
    columns = board.win + 1
    cells = ranks + columns * np.arange(len(guesses))[:, None]
    sizes = np.bincount(cells.ravel(), minlength=columns * len(guesses)).reshape(-1, columns)
    floors = np.maximum(board.floors[sizes], 3 * sizes - scanned.widest)
    floors[:, board.win] = 0
    if len(guesses) > 3 and len(scanned.spreads) > SHARP_GUESSES:
        _screen(board, members, scanned.spreads, order, sizes, floors)
    return Splits(members[order], sizes, floors)


def _screen(
    board: Board, members: Array, spreads: Array, order: Array, sizes: Array, floors: Array
) -> None:
    """Raise the floors of all the larger parts together, by looking one guess ahead.

    A guess spreads a part no more widely than it spreads the whole set. So only the few sharpest
    guesses need to be tried on each part: none of the rest can beat the `cutoff`.
    """
    cutoff = int(np.partition(spreads, -SHARP_GUESSES)[-SHARP_GUESSES])
    sharp = np.flatnonzero(spreads > cutoff)
    large = np.flatnonzero(sizes >= max(cutoff, 3))
    if not len(sharp) or not len(large):
        return
    bits = board.bits.take(members[:, None].astype(np.intp) * board.size + sharp)
    starts = sizes.cumsum() - sizes.ravel()
    large = large[sizes.take(large).argsort()]  # Parts of like size need little padding.
    for first in range(0, len(large), PARTS_AT_ONCE):
        parts = large[first : first + PARTS_AT_ONCE]
        size = sizes.take(parts)
        # Pad the shorter parts with their last member, which changes no OR.
        padded = order.take(starts[parts] + np.minimum(np.arange(size[-1])[:, None], size - 1))
        widest = spreads_of(bits.take(padded, axis=0)).max(axis=1, initial=cutoff)
        floors.put(parts, np.maximum(floors.take(parts), 3 * size - widest))
