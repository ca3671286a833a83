"""Deductions: what the clues force about each digit, each from its own fewest clues.

Steps tell one story from all the clues. A deduction stands alone, and only JSON lists them.
"""

import math
from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

from bullscows.coach.claims import AT, IN, NOT_AT, OUT, Claims, each, implications, meaning
from bullscows.coach.evidence import Cited, Evidence, as_set, gather, pare_down
from bullscows.coach.reasoner import Reasoner
from bullscows.coach.steps import Step, steps_to
from bullscows.rules import Clue, Rules
from bullscows.solver.codes import Codes, all_codes

KINDS = {"out": OUT, "in": IN, "at": AT, "not_at": NOT_AT}  # The simplest to use first.
MAX_STEPS = 5  # A longer explanation is no help.
MAX_REASONED_PLACES = 160  # Sets of clues to reason from, times the code's length.

# The search for smallest sets is exponential, so its work is capped, above what a dozen clues need
# on a named board. Past the cap a set is still enough, and has no clue to spare, but a smaller one
# may exist.
MAX_TESTS = 600_000  # On a board of TYPICAL_SIZE or less; fewer on a larger one.
MAX_SCORINGS = 500_000
TYPICAL_SIZE = 5040
ALTERNATIVES = 6


class Deduction(NamedTuple):
    """Claims of one kind, the clues that force them, and the steps that show it."""

    claims: Claims
    clues: Cited
    steps: tuple[Step, ...]  # Empty if only trying every code shows it.


def kind_of(claims: Claims) -> str:
    """The first kind, as JSON names it, that these claims have."""
    return next(kind for kind, those in KINDS.items() if claims & those)


def deduce(rules: Rules, clues: Sequence[Clue]) -> list[Deduction]:
    """Every useful deduction, the simplest first. None is useful once a clue has won."""
    if not clues or any(clue.wins for clue in clues):
        return []
    evidence = gather(rules, clues)
    truths = evidence.truths & (IN | OUT | AT | NOT_AT)
    # "3 is not first" is no use beside "3 is out". "5 is in" is of use beside "5 is first" only as
    # an easier step on the way.
    gist = implications(rules).gist(truths)
    forced = _fewest_clues(evidence, gist | truths & IN)
    reasoners: dict[Cited, Reasoner] = {}

    def shown(claim: Claims, cited: Cited) -> Deduction:
        """The claim, with the steps to it from these clues if there are only a few."""
        if cited not in reasoners and len(reasoners) * rules.length < MAX_REASONED_PLACES:
            reasoners[cited] = Reasoner(rules, [(n, clues[n - 1]) for n in cited]).exhaust("medium")
        is_reached = cited in reasoners and reasoners[cited].known & claim
        steps = steps_to(reasoners[cited], claim) if is_reached else []
        is_short = 0 < len(steps) <= MAX_STEPS and steps[-1].claims & claim
        return Deduction(claim, cited, tuple(steps) if is_short else ())

    merged: dict[object, Deduction] = {}
    for claim in in_order(sum(forced)):
        ways = [shown(claim, cited) for cited in forced[claim]]
        way = min(ways, key=lambda each: (not each.steps, len(each.steps), each.clues))
        if way.steps or claim & gist:
            # Claims with no steps share a sentence only while it stays short.
            key = (
                way.clues,
                way.steps or (meaning(claim).digit if claim & NOT_AT else kind_of(claim)),
            )
            merged[key] = way._replace(claims=merged.get(key, way).claims | claim)
    return sorted(merged.values(), key=_difficulty)


def in_order(claims: Claims) -> list[Claims]:
    """Each of these claims, by kind and then by digit."""
    by_digit = sorted(each(claims), key=lambda claim: meaning(claim).digit)
    return [claim for those in KINDS.values() for claim in by_digit if claim & those]


def _difficulty(deduction: Deduction) -> tuple[bool, int, int, Cited]:
    # Where a digit cannot be is easy to see but worth the least, so it waits for the rest.
    kind = kind_of(deduction.claims)
    effort = len(deduction.steps) + len(deduction.clues) + 2 * (kind == "not_at")
    return not deduction.steps, effort, list(KINDS).index(kind), deduction.clues


def _fewest_clues(evidence: Evidence, claims: Claims) -> dict[Claims, list[Cited]]:
    """For each of these truths that the rules alone do not force, its smallest sets of clues."""
    rules, clues, codes = evidence.rules, evidence.narrowing, all_codes(evidence.rules)
    if (len(clues) + len(evidence.spare)) * rules.size <= MAX_SCORINGS:
        clues = sorted(clues + evidence.spare)
    breakers = {claim: against for claim in each(claims) if (against := _breaking(claim, codes))}
    fits = {number: as_set(codes.fit(clue)) for number, clue in clues if breakers}
    found: dict[Claims, list[Cited]] = {}
    tests_left = MAX_TESTS * min(1, TYPICAL_SIZE / rules.size)
    for size in range(1, len(fits) + 1):
        tests_left -= math.comb(len(fits), size) * (len(breakers) + size)
        if not breakers or tests_left < 0:
            break
        for cited in combinations(fits, size):
            left = reduce(and_, map(fits.__getitem__, cited))
            for claim, against in breakers.items():
                if not left & against and len(found.setdefault(claim, [])) < ALTERNATIVES:
                    found[claim].append(cited)
        breakers = {claim: against for claim, against in breakers.items() if claim not in found}
    return found | {claim: [pare_down(fits, against)] for claim, against in breakers.items()}


def _breaking(claim: Claims, codes: Codes) -> int:
    """The set of the codes of which this claim is false."""
    digit, place, copies, true = meaning(claim)
    so = codes.tallies[int(digit)] >= copies if place is None else codes.digits[place] == int(digit)
    return as_set(~so if true else so)
