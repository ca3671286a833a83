"""The coach's steps as programs get them: with their text, and as JSON."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from bullscows.analysis.drawing import picture_of
from bullscows.coach import sentences
from bullscows.coach.hints import Settled
from bullscows.coach.steps import Fact, Step
from bullscows.play.pictures import Picture
from bullscows.rules import Rules
from bullscows.text.words import paragraph


@dataclass(frozen=True)
class WordedStep:
    """A step whose facts follow from its clues and the earlier steps that it uses.

    Both are counted from 1.
    """

    lines: list[str]  # One, or for a supposition its start, what follows from it, and its end.
    technique: str
    clues: list[int]
    uses: list[int]
    facts: list[Fact]
    _draw: Callable[[], Picture] = field(repr=False, compare=False)

    @cached_property
    def picture(self) -> Picture:
        """Its lit clues, and a grid of what the steps so far have found. Only a page needs it."""
        return self._draw()

    @property
    def text(self) -> str:
        return paragraph(self.lines)

    def to_json(self) -> dict[str, Any]:
        plain = {key: getattr(self, key) for key in ("text", "technique", "clues", "uses")}
        return plain | {"facts": [fact._asdict() for fact in self.facts]}


def worded_steps(rules: Rules, steps: Iterable[Step]) -> list[WordedStep]:
    worded, settled = [], Settled()
    for step in steps:
        settled = settled.after(step)
        worded.append(
            WordedStep(
                sentences.say_step(step, rules),
                step.technique.value,
                list(step.clues),
                list(step.uses),
                list(step.facts(rules)),
                partial(picture_of, rules, step, settled),
            )
        )
    return worded
