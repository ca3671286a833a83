"""What trying every code shows: the claims that clues force, and which clues are needed.

A set of codes is an integer, a bit a code.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from bullscows.coach.claims import Claims, at, digits_of, each, has, meaning, opposite
from bullscows.coach.constraints import Numbered, Subset
from bullscows.rules import Clue, Rules
from bullscows.solver.codes import Array, Codes, all_codes

Cited = tuple[int, ...]  # The numbers of some clues.


class Evidence(NamedTuple):
    """Which clues narrow the candidates down, and what is true of all that are left."""

    rules: Rules
    narrowing: list[Numbered]  # Each ruled out a code that the clues before it did not.
    spare: list[Numbered]  # The other clues, each once.
    truths: Claims  # True of every candidate. None are if the clues conflict.


def gather(rules: Rules, clues: Sequence[Clue]) -> Evidence:
    """Try every code against the clues."""
    return _gather(rules, tuple(clues))


@lru_cache(16)
def _gather(rules: Rules, clues: tuple[Clue, ...]) -> Evidence:
    numbers = {clue: number for number, clue in reversed(list(enumerate(clues, 1)))}
    codes, only = all_codes(rules), ""
    narrowing: list[Numbered] = []
    spare: list[Numbered] = []
    for clue in dict.fromkeys(clues):
        # Against one code, plain scoring is far quicker than NumPy.
        only = only or (codes.text(0) if len(codes) == 1 else "")
        fitting = codes if only and clue.fits(only) else codes.fitting([clue])
        if not len(fitting):
            return Evidence(rules, [], [], 0)
        (narrowing if len(fitting) < len(codes) else spare).append((numbers[clue], clue))
        codes = fitting
    return Evidence(rules, narrowing, spare, _truths(rules, codes))


def _truths(rules: Rules, codes: Codes) -> Claims:
    seen = [int(np.bitwise_or.reduce(np.uint16(1) << place)) for place in codes.digits]
    least, most = codes.tallies.min(axis=1).tolist(), codes.tallies.max(axis=1).tolist()
    true = false = 0
    for digit, n in product(rules.digits, range(rules.length)):
        bit = 1 << int(digit)
        true |= at(digit, n) * (seen[n] == bit) | has(digit, n + 1) * (least[int(digit)] > n)
        false |= at(digit, n) * (not seen[n] & bit) | has(digit, n + 1) * (most[int(digit)] <= n)
    return true | opposite(false)


def agreement(codes: Codes, claims: Claims, subset: Subset | None = None) -> Array:
    """A mask of the codes of which these claims, and this count among digits, are true."""
    mask = np.ones(len(codes), bool)
    for digit, place, copies, true in map(meaning, each(claims)):
        if place is None:
            mask &= (codes.tallies[int(digit)] >= copies) == true
        else:
            mask &= (codes.digits[place] == int(digit)) == true
    if subset:
        among = codes.tallies[list(map(int, digits_of(subset.claims)))]
        mask &= np.count_nonzero(among, axis=0) == subset.size
    return mask


def as_set(mask: Array) -> int:
    """The codes of a mask, as a set."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def pare_down(fits: dict[int, int], unwanted: int) -> Cited:
    """Some of the clues that still exclude every unwanted code, with none to spare."""
    kept = []
    while unwanted:
        # The clue that finishes the job, going through them in order, cannot be done without.
        left = unwanted
        kept.append(next(index for index, fit in fits.items() if not (left := left & fit)))
        unwanted &= fits[kept[-1]]
    return tuple(sorted(kept))
