"""The coach's steps and deductions as programs get them: with their text, and as JSON."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bullscows.coach import english
from bullscows.coach.claims import Claims, meaning
from bullscows.coach.deductions import deduce, in_order, kind_of
from bullscows.coach.steps import Fact, Step
from bullscows.rules import Clue, Rules
from bullscows.words import listed


@dataclass(frozen=True)
class WordedStep:
    """A step whose facts follow from its clues and the earlier steps that it uses.

    Both are counted from 1.
    """

    text: str
    technique: str
    clues: list[int]
    uses: list[int]
    facts: list[Fact]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"facts": [fact._asdict() for fact in self.facts]}


class WordedDeduction(NamedTuple):
    """Claims about digits, the numbers of the fewest clues that force them, and why they do."""

    claims: Claims
    numbers: list[int]
    text: str

    def to_json(self) -> dict[str, Any]:
        facts = [
            {"kind": kind_of(claim), "digit": digit, "place": None if place is None else place + 1}
            for claim in in_order(self.claims)
            for digit, place, *_ in [meaning(claim)]
        ]
        return {"facts": facts, "clues": self.numbers, "text": self.text}


def worded_steps(rules: Rules, steps: Iterable[Step]) -> list[WordedStep]:
    return [
        WordedStep(
            english.say_step(step, rules),
            step.technique.value,
            list(step.clues),
            list(step.uses),
            list(step.facts(rules)),
        )
        for step in steps
    ]


def worded_deductions(rules: Rules, clues: Sequence[Clue]) -> list[WordedDeduction]:
    return [
        WordedDeduction(each.claims, list(each.clues), english.say_deduction(each, rules, clues))
        for each in deduce(rules, clues)
    ]


def walkthrough(steps: Iterable[WordedStep]) -> list[str]:
    """A line for each step, to show beside a numbered list of the clues."""
    return [
        f"{step.text} ({'clues' if len(step.clues) > 1 else 'clue'} {listed(step.clues)})"
        if step.clues
        else step.text
        for step in steps
    ]
