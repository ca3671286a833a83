"""Steps: the reasoner's findings, prepared for telling.

Only the findings that lead to something worth knowing become steps, and each step cites only the
known claims that it needs.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from bullscows.coach.claims import (
    AT,
    IN,
    JUST_ONCE,
    NOT_AT,
    NOT_REPEATED,
    OUT,
    REPEATED,
    Claims,
    by_the_rules,
    digits_of,
    each,
    implications,
    meaning,
    opposite,
    union,
)
from bullscows.coach.constraints import Reason, Subset, Technique
from bullscows.coach.evidence import gather
from bullscows.coach.reasoner import Finding, Inference, Reasoner
from bullscows.rules import Clue, Rules

MAX_REASONED_CLUES = 12  # The clues that ruled codes out are taken first, then the latest others.
MAX_COST_OF_A_DETAIL = 4  # "3 is not first" is worth only a short, plain refutation.
MAX_SUBSETS_SHOWN = 2  # Counts among digits that are told even if no later step uses them.


class Link(NamedTuple):
    """One inference as it is told: a reason, the known claims that it needs, and what follows."""

    reason: Reason
    cited: Claims  # The known claims that the reason is applied to, with none to spare.
    # The cited claims in the form that the constraint counts. For a clue with 7 in second place,
    # "8 is second" is cited, and "7 is not second" is held.
    held: Claims
    # What follows, even a digit or a place that was known already. It is 0 for a clash, which is
    # the broken constraint that ends a supposition.
    result: Claims


class Fact(NamedTuple):
    """Of these places (counted from 1), between `min` and `max` hold one of these digits."""

    digits: str
    places: list[int]
    min: int
    max: int


class Step(NamedTuple):
    """One deduction: some claims or a subset, which follow from some clues and earlier steps.

    A supposition has a link for each thing that follows from the opposite of its claim, and a last
    one for the clash. A search has none, and any other step has one.
    """

    technique: Technique
    claims: Claims
    subset: Subset | None
    links: tuple[Link, ...]
    clues: tuple[int, ...]  # The numbers of the clues that it cites, counted from 1.
    premises: Claims  # The claims of earlier steps that it rests on.
    uses: tuple[int, ...] = ()  # The numbers of the steps that it rests on, counted from 1.

    @property
    def shown(self) -> Claims:
        """The claims that the step's conclusion states: its own, and any that it finds again."""
        return self.claims | (self.links[0].result & (IN | AT) if len(self.links) == 1 else 0)

    @property
    def subsets_used(self) -> set[Subset]:
        return {link.reason.subset for link in self.links if link.reason.subset}

    def rests_on(self, other: "Step") -> bool:
        """Whether this step uses a claim or the subset that the other step found."""
        return bool(other.claims & self.premises) or other.subset in self.subsets_used

    def facts(self, rules: Rules) -> Iterator[Fact]:
        """The step's subset and claims, each as a `Fact`, which is their form in JSON."""
        everywhere = list(range(1, rules.length + 1))
        if subset := self.subset:
            yield Fact("".join(digits_of(subset.claims)), everywhere, subset.size, subset.size)
        for digit, place, copies, true in map(meaning, each(self.claims)):
            if place is not None:
                yield Fact(digit, [place + 1], int(true), int(true))
            elif true:
                yield Fact(digit, everywhere, copies, rules.length if rules.repeats else 1)
            else:
                yield Fact(digit, everywhere, 0, copies - 1)


def reason_through(rules: Rules, clues: Sequence[Clue]) -> Reasoner:
    """Run a reasoner until it has found every digit and place that these clues settle."""
    evidence = gather(rules, clues)
    chosen = (evidence.narrowing + evidence.spare[::-1])[:MAX_REASONED_CLUES]
    reasoner, truths = Reasoner(rules, sorted(chosen)), evidence.truths
    goals, _ = _worth_knowing(rules, truths)
    while missing := goals & ~reasoner.known:
        if not reasoner.advance("medium") and not reasoner.suppose(truths):
            # No technique works, so one claim is taken from trying every code, and reasoning goes
            # on from there. A digit that is in is preferred.
            claim = next(each(truths & IN & ~reasoner.known or missing))
            searched = tuple(number for number, _ in evidence.narrowing)
            reasoner.accept(Finding(Technique.SEARCH, claim, searched=searched))
    return reasoner


def find_steps(rules: Rules, clues: Sequence[Clue]) -> list[Step]:
    """The steps from the clues to all that is worth knowing about the secret.

    There are no steps if the clues conflict, or if they rule out no code.
    """
    if not (evidence := gather(rules, clues)).narrowing:
        return []
    reasoner, truths = reason_through(rules, clues), evidence.truths
    goals, details = _worth_knowing(rules, truths)
    # While several codes are left, details such as "3 is not first" are worth finding too.
    if (goals & AT).bit_count() < rules.length:
        subtle = details & NOT_AT if len(evidence.narrowing) > 1 else 0
        while reasoner.exhaust("medium").suppose(subtle, MAX_COST_OF_A_DETAIL):
            pass
    decided = truths | opposite(truths)
    subsets = [finding.subset for finding in reasoner.findings if finding.subset]
    undecided = [subset for subset in subsets if not subset.claims & decided]
    return steps_to(reasoner, goals | details & reasoner.known, undecided[:MAX_SUBSETS_SHOWN])


def _worth_knowing(rules: Rules, truths: Claims) -> tuple[Claims, Claims]:
    """Two sets of true claims: the goals that the steps must reach, and details that they may add.

    The goals say which digits are in, out or placed. The details say where a digit is not, or that
    it does not repeat. With one code left, the goals are just its places, and there are no details.
    """
    if (truths & AT).bit_count() == rules.length:
        return truths & AT, 0
    gist = implications(rules).gist(truths) & ~by_the_rules(rules)
    if (truths & (IN | REPEATED)).bit_count() == rules.length:
        gist &= ~OUT & ~NOT_REPEATED  # Every digit is found, so the others no longer matter.
    return gist & ~NOT_AT & ~NOT_REPEATED, gist & (NOT_AT | JUST_ONCE)


def steps_to(reasoner: Reasoner, claims: Claims, subsets: Iterable[Subset] = ()) -> list[Step]:
    """The steps that lead to these known claims and subsets, found by working backwards."""
    rules, findings = reasoner.rules, reasoner.findings
    # `stated[n]` has what the rules and the first n findings say, without what the findings imply.
    stated = list(accumulate((each.claims for each in findings), or_, initial=by_the_rules(rules)))
    needed, subsets = sources(rules, claims, stated[-1]), set(subsets)
    steps: list[Step] = []
    for finding, before in reversed(list(zip(findings, stated, strict=False))):
        if finding.claims & needed or finding.subset in subsets:
            # A detail such as "3 is not first" or "at most one 3" is said only if it is needed. A
            # step that rules out a place is told just before the first step that uses it.
            said = finding.claims & (needed | ~NOT_AT & ~NOT_REPEATED)
            step = _step(rules, finding._replace(claims=said), before)
            users = (index for index, later in enumerate(steps) if later.rests_on(step))
            steps.insert(next(users, 0) if said & NOT_AT else 0, step)
            needed, subsets = needed | step.premises, subsets | step.subsets_used
    return [
        step._replace(uses=tuple(n for n, other in enumerate(steps, 1) if step.rests_on(other)))
        for step in steps
    ]


def _step(rules: Rules, finding: Finding, stated: Claims) -> Step:
    """Make a step of a finding. `stated` has the claims of the rules and the earlier findings."""
    links: list[Link] = []
    premises = 0
    if finding.technique is Technique.SUPPOSING:
        links, premises = _refutation(rules, finding, stated)
    elif finding.inferences:
        premises = sources(rules, finding.inferences[0].premises, stated)
        links = [_link(rules, finding.inferences[0], premises, finding.claims)]
    clues = sorted({*finding.searched, *(n for link in links for n, _ in link.reason.clues)})
    return Step(
        finding.technique, finding.claims, finding.subset, tuple(links), tuple(clues), premises
    )


def _refutation(rules: Rules, finding: Finding, stated: Claims) -> tuple[list[Link], Claims]:
    """The links of a supposition, and the claims among `stated` that they rest on.

    The links are found backwards from the clash, so an inference that it does not need is left out.
    """
    supposed, gist = opposite(finding.claims), implications(rules).gist
    *inferences, clash = finding.inferences
    drawn = [gist(each.constraint.conclusion(each.known)) for each in inferences]
    needed = sources(rules, clash.premises, stated | supposed | union(drawn))
    links = [_link(rules, clash, needed, result=0)]
    for index, inference in reversed(list(enumerate(inferences))):
        if result := drawn[index] & needed:
            before = stated | supposed | union(drawn[:index])
            premises = sources(rules, inference.premises, before)
            links.insert(0, _link(rules, inference, premises, result))
            needed |= premises
    return links, needed & stated


def _link(rules: Rules, inference: Inference, premises: Claims, result: Claims) -> Link:
    """An inference as it is told: its reason, and no more known claims than that needs."""
    implied, constraint = implications(rules), inference.constraint
    held = constraint.watched & inference.known
    # "3 is not first" may be known only because "5 is first", and then that is what to cite.
    closers = union(claim for claim in each(premises) if implied[claim] & held & NOT_AT)
    cited = held & ~NOT_AT | closers
    # A clash needs only one claim more than the constraint allows. A conclusion needs them all.
    enough = constraint.most + 1 if constraint.is_broken(inference.known) else held.bit_count()
    for claim in (*each(cited & NOT_AT), *each(cited & ~NOT_AT)):
        rest = cited & ~claim
        if (held & (rest | implied[rest] & NOT_AT)).bit_count() >= enough:
            cited = rest
    # Known digits and places are concluded again. "1234 has two right digits. But 1 and 2 are out.
    # So 3 is in" would puzzle a reader, even if 4 was known to be in.
    if result and not constraint.then:
        result |= opposite(constraint.watched & ~held) & (IN | AT)
    return Link(constraint.reason, cited, held & implied[cited], result)


def sources(rules: Rules, claims: Claims, stated: Claims) -> Claims:
    """The claims among `stated` from which the given `claims` follow.

    A step can cite only what an earlier step said. A step that needs "3 is not first" must cite
    "3 is out", if that is how it came to be known.
    """
    implied, chosen = implications(rules), 0
    for claim in (*each(claims & ~NOT_AT), *each(claims & NOT_AT)):
        if not implied[chosen] & claim:
            # A implies B if the opposite of B implies the opposite of A.
            causes = opposite(implied[opposite(claim)]) & stated
            chosen |= next(each(causes & OUT or causes & AT or causes & claim or causes))
    return chosen
