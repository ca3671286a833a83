"""What trying every code shows: the claims that the clues force, and which clues are needed.

This tells the coach what is true, and the reasoner then looks for an explanation.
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
    narrowing: list[Numbered]  # The clues that ruled out a code which earlier clues allowed.
    spare: list[Numbered]  # The other clues, each once.
    truths: Claims  # The claims that are true of every candidate. 0 if the clues conflict.


def gather(rules: Rules, clues: Sequence[Clue]) -> Evidence:
    """Try every code against the clues."""
    return _gather(rules, tuple(clues))


@lru_cache(16)
def _gather(rules: Rules, clues: tuple[Clue, ...]) -> Evidence:
    # The list is reversed so that a repeated clue keeps its first number.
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
    """The claims that are true of every one of these codes."""
    # For each place, bit d is set if some code has the digit d there.
    seen = [int(np.bitwise_or.reduce(np.uint16(1) << place)) for place in codes.digits]
    least, most = codes.tallies.min(axis=1).tolist(), codes.tallies.max(axis=1).tolist()
    true = false = 0
    for digit, n in product(rules.digits, range(rules.length)):
        bit = 1 << int(digit)
        # Multiplying a claim by a condition keeps the claim only if the condition holds.
        true |= at(digit, n) * (seen[n] == bit) | has(digit, n + 1) * (least[int(digit)] > n)
        false |= at(digit, n) * (not seen[n] & bit) | has(digit, n + 1) * (most[int(digit)] <= n)
    return true | opposite(false)


def agreement(codes: Codes, claims: Claims, subset: Subset | None = None) -> Array:
    """A mask of the codes of which all these claims are true, and the subset's count too."""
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
    """The codes of a mask as one integer, in which bit n is set if the mask has code n."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def pare_down(fits: dict[int, int], unwanted: int) -> Cited:
    """The numbers of some clues that together rule out every unwanted code, with none to spare.

    `fits` maps each clue's number to the codes that fit the clue. Those codes, and the `unwanted`
    ones, are sets as `as_set` makes them.
    """
    kept = []
    while unwanted:
        # Apply the clues in order, and keep the clue that rules out the last unwanted code: the
        # clues before it are not enough without it.
        left = unwanted
        kept.append(next(index for index, fit in fits.items() if not (left := left & fit)))
        unwanted &= fits[kept[-1]]
    return tuple(sorted(kept))
