"""The reasoner: it finds one thing after another, always by the simplest technique that works."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from bullscows.coach import techniques
from bullscows.coach.claims import (
    AT,
    IN,
    NOT_AT,
    NOT_REPEATED,
    OUT,
    REPEATED,
    Claims,
    by_the_rules,
    each,
    implications,
    opposite,
)
from bullscows.coach.constraints import (
    Constraint,
    Numbered,
    Reason,
    Subset,
    Technique,
    reached,
    still_open,
)
from bullscows.rules import Clue, Rules

# These decide which puzzles count as hard, so changing one changes the hard set of a seed.
MAX_CITED = 3  # The most clues that one supposition may use.
MAX_REFUTATION_LENGTH = 4  # The most inferences before a supposition breaks a constraint.
MAX_SUBSET_SIZE = 4  # The most digits in a count such as "exactly one of 3, 5 and 8 is in".
MAX_SUBSETS = 12  # The most such counts that one reasoner finds.
MAX_CHECKS = 1_500_000  # Checks of a constraint, in all supposing. A long code gets fewer.


class Inference(NamedTuple):
    """One use of a constraint, with the claims that were known when it was reached or broken."""

    constraint: Constraint
    known: Claims

    @property
    def premises(self) -> Claims:
        """The known claims that the inference rests on."""
        return self.constraint.watched & self.known | self.constraint.given


class Finding(NamedTuple):
    """Something that the reasoner learnt, with all that it used to learn it.

    `steps.py` picks the findings that are worth telling, and trims each to what it needs.
    """

    technique: Technique
    claims: Claims
    # A supposition has the chain of inferences that refutes its claim's opposite. A search has no
    # inference, and any other finding has one.
    inferences: tuple[Inference, ...] = ()
    subset: Subset | None = None  # Some findings are a count among digits, and have no claims.
    searched: tuple[int, ...] = ()  # For a search, the numbers of the clues that it used.


class Reasoner:
    """Deduces claims from the clues, one finding at a time.

    `known` has the claims that it has learnt so far, and `findings` says how it learnt them.
    """

    def __init__(self, rules: Rules, clues: Sequence[Numbered]) -> None:
        self.rules = rules
        self.implied = implications(rules)
        self.known = by_the_rules(rules)
        self.findings: list[Finding] = []
        self._clues = clues
        self._easy = [
            *(constraint for clue in clues for constraint in techniques.from_one_clue(rules, clue)),
            *techniques.from_the_rules(rules),
        ]
        self._from_subsets: list[Constraint] = []
        self._checks_left = MAX_CHECKS * min(1, (4 / rules.length) ** 3)

    def advance(self, level: str) -> bool:
        """Make one more finding without supposing. Returns whether there was one to make.

        The easy techniques are tried first, and then the medium ones unless `level` is "easy".
        """
        finding = self._infer(self._easy)
        if not finding and level != "easy":
            finding = (
                self._infer(self._from_subsets) or self._infer(self._across) or self._find_subset()
            )
        if finding:
            self.accept(finding)
        return finding is not None

    def suppose(self, truths: Claims, most_cost: float = math.inf) -> bool:
        """Prove one of these true claims, by showing that its opposite breaks a constraint.

        The proof that `_cost` ranks first is taken, if it costs no more than `most_cost`. Returns
        whether a proof was found.
        """
        plain = self._easy + self._from_subsets
        # Each claim has two lazy searches, with and without the constraints across clues. Each
        # `next` takes a search one inference deeper, so no costly proof is sought too early.
        searches = {
            (claim, across): self._refute(
                opposite(claim), plain + self._across if across else plain
            )
            for claim, across in product(each(truths & ~self.known), (False, True))
        }
        lengths = range(MAX_REFUTATION_LENGTH + 1)
        for cost, *_, claim, across in sorted(_cost(n, *key) for n in lengths for key in searches):
            if cost > most_cost or self._checks_left <= 0:
                break
            if refutation := next(searches[claim, across], None):
                self.accept(Finding(Technique.SUPPOSING, claim, refutation))
                return True
        return False

    @cached_property
    def _across(self) -> list[Constraint]:
        """The constraints that compare or add up clues. Easy reasoning never needs them."""
        return list(techniques.across_clues(self.rules, self._clues))

    def exhaust(self, level: str) -> "Reasoner":
        """Find all that can be found at this level, without supposing."""
        while self.advance(level):
            pass
        return self

    def accept(self, finding: Finding) -> None:
        """Take a finding as known."""
        self.findings.append(finding)
        self.known |= self.implied[finding.claims]
        if finding.subset:
            self._from_subsets += techniques.from_a_subset(finding.subset, self._easy)

    def _infer(self, constraints: list[Constraint]) -> Finding | None:
        """The easiest finding that these constraints give from what is known, or None.

        Constraints that can show nothing more are removed from the list that is passed in.
        """
        known = self.known
        constraints[:] = still_open(constraints, known)
        found: dict[tuple[Reason, Claims], Finding] = {}
        for constraint in reached(constraints, known):
            if claims := constraint.conclusion(known):
                # What follows for the same reason from the same premises is one finding.
                inference = Inference(constraint, known)
                key = constraint.reason, inference.premises
                same = found.get(key, Finding(constraint.technique, 0, (inference,)))
                found[key] = same._replace(claims=self.implied.gist(same.claims | claims))
        return min(found.values(), key=_effort, default=None)

    def _find_subset(self) -> Finding | None:
        """A new fact like "exactly one of 3, 5 and 8 is in", about as few digits as possible."""
        subsets = [finding.subset.claims for finding in self.findings if finding.subset]
        if self.rules.repeats or len(subsets) >= MAX_SUBSETS:
            return None
        known, constraints = self.known, self._across + self._from_subsets
        undecided = ~known & ~opposite(known)
        # A count is no news if an earlier subset or an easy constraint counts the same digits.
        counted = {claims & undecided for claims in subsets + [each.watched for each in self._easy]}
        for constraint in sorted(
            constraints, key=lambda each: (each.watched & undecided).bit_count()
        ):
            open_claims = constraint.watched & undecided
            if open_claims.bit_count() > MAX_SUBSET_SIZE:
                break
            # A constraint gives a subset if its undecided claims are all of the kind "3 is in".
            if (
                not open_claims & ~IN
                and not constraint.given & ~known
                and open_claims not in counted
            ):
                subset = Subset(
                    open_claims, constraint.most - (constraint.watched & known).bit_count()
                )
                # "Exactly" is an "at most" and an "at least", so it also rests on false claims.
                exact = constraint._replace(
                    watched=constraint.watched | opposite(constraint.watched)
                )
                return Finding(Technique.SUBSETS, 0, (Inference(exact, known),), subset)
        return None

    def _refute(
        self, claim: Claims, constraints: list[Constraint]
    ) -> Iterator[tuple[Inference, ...] | None]:
        """Suppose the claim, and search breadth first for a constraint that it breaks.

        The first item is a refutation that breaks a constraint at once, the second is one that
        needs one inference first, and so on. An item is the simplest refutation of its length, with
        the broken constraint last, or None if there is no refutation of that length.
        """
        # For each set of claims that the supposition leads to, the inferences that led there.
        paths: dict[Claims, tuple[Inference, ...]] = {self.known | self.implied[claim]: ()}
        while paths:
            longer: dict[Claims, tuple[Inference, ...]] = {}
            refutations = []
            self._checks_left -= len(paths) * len(constraints)
            for known, path in paths.items():
                cited = {clue for inference in path for clue in inference.constraint.reason.clues}
                for constraint in reached(constraints, known):
                    if len(cited.union(constraint.reason.clues)) > MAX_CITED:
                        continue
                    if constraint.is_broken(known):
                        refutations.append((*path, Inference(constraint, known)))
                    elif len(path) < MAX_REFUTATION_LENGTH and (
                        claims := constraint.conclusion(known)
                    ):
                        after = known | self.implied[claims]
                        # A path that holds both a claim and its opposite is dropped, since a
                        # refutation must end in a broken constraint.
                        if after not in longer and not after & opposite(after):
                            longer[after] = (*path, Inference(constraint, known))
            yield min(refutations, key=_difficulty, default=None)
            paths = longer


def _difficulty(refutation: Sequence[Inference]) -> int:
    """How much a refutation asks a reader to keep in mind: 1 for each premise, 2 for each clue."""
    return sum(
        each.premises.bit_count() + 2 * len(each.constraint.reason.clues) for each in refutation
    )


def _effort(finding: Finding) -> tuple[int, ...]:
    """A sort key that puts first the finding which a person would make first.

    Whether a digit is in comes first, then where it is, then how often it is in, and last where it
    is not. Within a kind, a finding is better the fewer premises it needs and the more it shows.
    """
    kinds = IN | OUT, AT, REPEATED, NOT_REPEATED, NOT_AT
    kind = next(rank for rank, claims in enumerate(kinds) if finding.claims & claims)
    return kind, finding.inferences[0].premises.bit_count() - finding.claims.bit_count()


def _cost(length: int, claim: Claims, across: bool) -> tuple[int, bool, bool, Claims, bool]:
    """A sort key for a refutation of this length. Its first item is the cost.

    The cost is the length, plus a penalty for each thing that makes a refutation less welcome: it
    may use constraints `across` clues, it settles less than whether a digit is in, or it has the
    greatest length allowed. The key ends with `claim` and `across`, which name the search.
    """
    minor = not claim & (IN | OUT)
    cost = length + 3 * across + 2 * minor + 3 * (length == MAX_REFUTATION_LENGTH)
    return cost, minor, bool(claim & AT), claim, across


def first_tier(rules: Rules, clues: Sequence[Clue]) -> Claims:
    """The claims that follow from the plainest constraints alone: those marked `first_tier`.

    Conclusions about repeats are left out. The drafts of a puzzle are ranked by this result.
    """
    numbered, implied, known = list(enumerate(clues, 1)), implications(rules), by_the_rules(rules)
    constraints = [
        *techniques.from_the_rules(rules),
        *techniques.across_clues(rules, numbered, overlaps=False),
    ]
    constraints += (
        constraint for clue in numbered for constraint in techniques.from_one_clue(rules, clue)
    )
    constraints = [constraint for constraint in constraints if constraint.first_tier]
    while True:
        found = 0
        for constraint in reached(constraints, known):
            found |= constraint.conclusion(known) & ~REPEATED & ~NOT_REPEATED
        if not found:
            return known
        known |= implied[found]
