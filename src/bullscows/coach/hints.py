"""What to tell a player next: a step of reasoning, or what the next guess should find out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from bullscows.coach.claims import (
    AT,
    IN,
    NOT_AT,
    NOT_REPEATED,
    OUT,
    REPEATED,
    Claims,
    all_claims,
    copies_in,
    digits_of,
    implications,
    opposite,
    union,
)
from bullscows.coach.constraints import Subset, Technique
from bullscows.coach.evidence import gather
from bullscows.coach.steps import MAX_REASONED_CLUES, MAX_SENTENCES, Step, find_steps
from bullscows.rules import Clue, Rules

_remembered_steps = lru_cache(256)(find_steps)


class Tip(NamedTuple):
    """Some steps to tell or, where any would give the secret away, guesses to look at again."""

    steps: Sequence[Step] = ()
    look_again: Sequence[str] = ()

    @property
    def restates(self) -> bool:
        """Whether it only spells out one score."""
        return bool(self.steps) and _restates(self.steps[-1])


class Aim(NamedTuple):
    """What the next guess should find out."""

    kind: Literal["last guess", "first guess", "tried digits", "new digits", "places"]
    digits: Sequence[str] = ()
    how_many: int = 0  # Of those digits are in, if that is known.
    guess: str = ""  # In which they were tried.


class Tutor:
    """Tells the most useful step first, none twice, and never the whole answer."""

    def __init__(self, rules: Rules) -> None:
        self._length = rules.length
        self._implied = implications(rules)
        self._claims_told: Claims = 0
        self._subsets_told: set[Subset] = set()

    @property
    def is_done(self) -> bool:
        """Whether every place of the secret has been told."""
        return (self._claims_told & AT).bit_count() == self._length

    def next_tip(self, steps: list[Step], clues: Sequence[Clue], newest: int = 0) -> Tip | None:
        """The next tip, or None if all is told. It prefers to use clue number `newest`."""
        idle = self._beside_the_point(steps)
        untold = [step for step in steps if not self._has_told(step) and step not in idle]
        chains = [chain for step in untold if (chain := self._lead_up(step, steps, idle))]
        if safe := [chain for chain in chains if not self._gives_away(chain, steps)]:
            chain = min(safe, key=lambda chain: self._drawbacks(chain, steps, newest))
            self._note(chain)
            return Tip(chain)
        self._note(untold)
        guesses = [clues[number - 1].guess for step in untold for number in step.clues]
        return Tip(look_again=list(dict.fromkeys(guesses))) if guesses else None

    def _beside_the_point(self, steps: list[Step]) -> list[Step]:
        """The steps that rule digits out after every digit has been found."""
        found, idle = 0, []
        for step in steps:
            if (found & (IN | REPEATED)).bit_count() == self._length and step.claims & OUT:
                idle.append(step)
            found |= self._implied[step.claims]
        return idle

    def _has_told(self, step: Step) -> bool:
        if step.subset:
            return step.subset in self._subsets_told
        return not step.claims & ~self._claims_told

    def _note(self, steps: list[Step]) -> None:
        self._claims_told |= self._implied[union(step.claims for step in steps)]
        self._subsets_told.update(step.subset for step in steps if step.subset)

    def _lead_up(self, step: Step, steps: list[Step], idle: list[Step]) -> list[Step]:
        """The step after the untold ones that it needs. Empty if that is too much to read."""
        needed, chain = set(step.uses), [step]
        for number, earlier in reversed(list(enumerate(steps, 1))):
            if number in needed and not self._has_told(earlier):
                needed.update(earlier.uses)
                chain.insert(0, earlier)
        # A step names its premises, so those that are plain to see can go unexplained.
        short = [each for each in chain if each not in idle]
        shorter = [each for each in short[:-1] if not _restates(each)] + [step]
        return next((each for each in (short, shorter) if _sentences(each) <= MAX_SENTENCES), [])

    def _gives_away(self, chain: list[Step], steps: list[Step]) -> bool:
        """Whether it names all the places but one of the only code that is left."""
        named = chain + [steps[number - 1] for step in chain for number in step.uses]
        return _placed(steps) == self._length and _placed(named) >= max(1, self._length - 1)

    def _drawbacks(self, chain: list[Step], steps: list[Step], newest: int) -> tuple[int, ...]:
        """What makes a chain a poor tip, the most important first."""
        step = chain[-1]
        untold = step.claims & ~self._claims_told
        about_digits_out = self._implied[union(each.claims for each in steps) & OUT]
        premises = [steps[number - 1] for each in chain for number in each.uses]
        skipped = sum(each not in chain and not self._has_told(each) for each in premises)
        return (
            _restates(step),
            step.technique is Technique.SEARCH,
            not untold & (IN | OUT | AT | REPEATED),
            bool(untold & (NOT_AT | NOT_REPEATED)) + bool(untold & NOT_AT & about_digits_out),
            _sentences(chain) + 2 * skipped + 2 * all(newest not in each.clues for each in chain),
        )


def latest_tip(rules: Rules, clues: Sequence[Clue], turns: Sequence[int]) -> Tip | None:
    """The tip for the last of these turns, after one was given at each of the others.

    The earlier tips are worked out again, so that a game need not keep their claims.
    """
    tutor, tip, evidence = Tutor(rules), None, gather(rules, clues)
    # Late in a long game only the clues that rule codes out count, so most turns share steps.
    early = [each for each in evidence.spare if each[0] <= MAX_REASONED_CLUES]
    useful = sorted(evidence.narrowing + early)
    for turn in turns:
        if tutor.is_done:
            return None
        so_far = tuple(clue for number, clue in useful if number <= turn)
        tip = tutor.next_tip(_remembered_steps(rules, so_far), so_far, newest=len(so_far))
    return tip


def next_aim(rules: Rules, clues: Sequence[Clue]) -> Aim | None:
    """What the next guess should find out. None if the clues leave nothing open."""
    truths = gather(rules, clues).truths
    unsure = all_claims(rules) & ~truths & ~opposite(truths)
    if not unsure:
        return None
    if rules.max_guesses == len(clues) + 1:
        return Aim("last guess")
    if not clues:
        return Aim("first guess")
    for clue in reversed(clues):
        if digits := digits_of(unsure & IN & (copies := copies_in(clue.guess))):
            how_many = 0 if rules.repeats else sum(clue.score) - (copies & truths).bit_count()
            return Aim("tried digits", digits, how_many, clue.guess)
    if digits := digits_of(unsure & IN):
        return Aim("new digits", digits)
    return Aim("places", digits_of(unsure & AT))


def _restates(step: Step) -> bool:
    return len(step.clues) < 2 and not step.uses


def _placed(steps: list[Step]) -> int:
    return (union(step.claims for step in steps) & AT).bit_count()


def _sentences(steps: list[Step]) -> int:
    return sum(step.sentences for step in steps)
