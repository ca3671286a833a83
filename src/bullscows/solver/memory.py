"""How much memory a search may take.

A browser's Python never gives any back, and a phone reloads a tab that takes much. So there the
caches are small, and no board is larger than the classic game's.
"""

import gc
import sys
import weakref
from collections.abc import Callable

import numpy as np

from bullscows.rules import Rules
from bullscows.solver.codes import Array

IN_BROWSER = sys.platform == "emscripten"
BOARD_BYTES = 3 * Rules().size ** 2 if IN_BROWSER else sys.maxsize
SCAN_BYTES = 23_000_000 if IN_BROWSER else sys.maxsize
MOST_ROWS_SCANNED = 255  # A larger set is scanned in pieces.
NARROW_TABLES = 1 if IN_BROWSER else 8
GAINS_KEPT = 500_000 if IN_BROWSER else 10_000_000  # Over all the scans that are remembered.

if IN_BROWSER:
    # The heap grows by a fifth when it lacks a little, but by just what is needed for a large
    # request. This one takes it to about 160 MB, from where one more fifth is still under 200.
    np.empty(120_000_000, np.uint8)
_spare_blocks = [np.empty(BOARD_BYTES, np.uint8)] if IN_BROWSER else []


def has_room(rules: Rules, candidates: int) -> bool:
    """Whether a board of every guess fits, and so does the copy of its rows that a scan makes."""
    rows, rows_copied = (cells_in(size, rules) // rules.size for size in (BOARD_BYTES, SCAN_BYTES))
    return candidates <= rows and min(candidates, MOST_ROWS_SCANNED) <= rows_copied


def cells_in(size: int, rules: Rules) -> int:
    """How many cells of a board surely fit in so many bytes. Each is a byte and a bit a score."""
    word = 2 if rules.length <= 4 else 4 if rules.length <= 6 else 8 * (rules.length // 10 + 1)
    return size // (1 + word)


def block_for(board: object, size: int, forget_others: Callable[[], None]) -> Array:
    """Bytes for a board's tables. In a browser the large boards take turns with one block.

    If each had its own, the gap that one left would seldom fit the next, and the heap would grow.
    """
    if is_large := BOARD_BYTES // 8 < size <= BOARD_BYTES:
        forget_others()
    if IN_BROWSER:
        gc.collect()
    if is_large and _spare_blocks:
        weakref.finalize(board, _spare_blocks.append, block := _spare_blocks.pop())
        return block[:size]
    return np.empty(size, np.uint8)
