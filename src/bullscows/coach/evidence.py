"""The smallest sets of clues that force each fact. A set of codes is an integer, a bit a code."""

import math
from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import and_

import numpy as np

from bullscows.coach.facts import Fact, all_facts
from bullscows.rules import Clue, Rules
from bullscows.solver.codes import Array, all_codes, candidates

Cited = tuple[int, ...]  # Indices into the clues.

# The search for smallest sets is exponential, so its work is capped, far above what a dozen clues
# need on a named board. Past the cap a set is still enough, and has no clue to spare, but a smaller
# one may exist.
MOST_TESTS = 2_500_000  # On a board of TYPICAL_SIZE or less; fewer on a larger one.
MOST_SCORINGS = 40_000_000
TYPICAL_SIZE = 5040
ALTERNATIVES = 6


def as_set(mask: Array) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def forced_facts(rules: Rules, clues: Sequence[Clue]) -> dict[Fact, list[Cited]]:
    """The facts that the clues force and the rules alone do not, each with its smallest sets."""
    codes, fitting = all_codes(rules), candidates(rules, clues)
    if not len(fitting):
        return {}
    breakers = {
        fact: against
        for fact in all_facts(rules)
        if fact.holds_in(fitting).all() and (against := as_set(~fact.holds_in(codes)))
    }
    fits = {index: as_set(codes.fit(clues[index])) for index in _worth_citing(rules, clues)}
    found: dict[Fact, list[Cited]] = {}
    tests_left = MOST_TESTS * min(1, TYPICAL_SIZE / rules.size)
    for size in range(1, len(fits) + 1):
        tests_left -= math.comb(len(fits), size) * (len(breakers) + size)
        if not breakers or tests_left < 0:
            break
        for cited in combinations(fits, size):
            left = reduce(and_, map(fits.__getitem__, cited))
            for fact, against in breakers.items():
                if not left & against and len(found.setdefault(fact, [])) < ALTERNATIVES:
                    found[fact].append(cited)
        breakers = {fact: against for fact, against in breakers.items() if fact not in found}
    return found | {fact: [pare_down(fits, against)] for fact, against in breakers.items()}


def pare_down(fits: dict[int, int], unwanted: int) -> Cited:
    """Some of the clues that still exclude every unwanted code, with none to spare."""
    kept = []
    while unwanted:
        # The clue that finishes the job, going through them in order, cannot be done without.
        left = unwanted
        kept.append(next(index for index, fit in fits.items() if not (left := left & fit)))
        unwanted &= fits[kept[-1]]
    return tuple(sorted(kept))


def _worth_citing(rules: Rules, clues: Sequence[Clue]) -> list[int]:
    """Each clue once. If they are too many to score, only those that narrowed the field."""
    distinct = sorted({clue: i for i, clue in reversed(list(enumerate(clues)))}.values())
    if len(distinct) * rules.size <= MOST_SCORINGS:
        return distinct
    codes, useful = all_codes(rules), []
    for index in distinct:
        if len(narrowed := codes.fitting([clues[index]])) < len(codes):
            useful.append(index)
        codes = narrowed
    return useful
