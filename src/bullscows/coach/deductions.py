"""Deductions: forced facts with their fewest clues, and a reason where a simple one exists."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from bullscows.coach.evidence import Cited, forced_facts
from bullscows.coach.facts import Fact, Kind, say
from bullscows.coach.reasons import Reasoner
from bullscows.rules import Clue, Rules
from bullscows.words import listed

LONGEST_CHAIN = 5  # Sentences. A longer reason is no help.


class Deduction(NamedTuple):
    """Facts that share their clues and their reason."""

    facts: list[Fact]
    numbers: list[int]  # Of the cited clues, counted from 1.
    sentences: list[str]
    simple: bool  # False if it takes trying every case.

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    def to_json(self) -> dict[str, Any]:
        facts = [
            {"kind": kind.name.lower(), "digit": digit, "place": place + 1 if place >= 0 else None}
            for kind, digit, place in self.facts
        ]
        return {"facts": facts, "clues": self.numbers, "text": self.text}


def deduce(rules: Rules, clues: Sequence[Clue]) -> list[Deduction]:
    """Every useful deduction, the simplest first. None is useful once a clue has won."""
    if any(clue.wins for clue in clues):
        return []
    forced = forced_facts(rules, clues)
    # "3 is not first" is no use beside "3 is out". "5 is in" is of use beside "5 is first" only as
    # an easier step on the way.
    implied = {each for fact in forced for each in fact.consequences(rules)}

    @cache
    def reasoner(cited: Cited) -> Reasoner:
        return Reasoner(rules, [clues[index] for index in cited])

    groups: dict[tuple[Cited, tuple[str, ...], object], list[Fact]] = {}
    for fact, choices in sorted(forced.items()):
        if fact in implied and fact.kind is Kind.NOT_AT:
            continue
        chains = [(reasoner(cited).sentences(fact), cited) for cited in choices]
        short = [
            (len(chain), cited, chain) for chain, cited in chains if 0 < len(chain) <= LONGEST_CHAIN
        ]
        _, cited, chain = min(short, default=(0, choices[0], []))
        if fact in implied and not chain:
            continue
        # Facts with no reason share a sentence only while it stays short.
        topic = None if chain else fact.digit if fact.kind is Kind.NOT_AT else fact.kind
        groups.setdefault((cited, tuple(chain), topic), []).append(fact)

    deductions = []
    for (cited, reasons, _), facts in groups.items():
        numbers = [index + 1 for index in cited]
        sentences = list(reasons) or [_by_cases(clues, numbers).format(say(facts))]
        deductions.append(Deduction(facts, numbers, sentences, simple=bool(reasons)))
    return sorted(deductions, key=_difficulty)


def walkthrough(deductions: Iterable[Deduction]) -> list[str]:
    """The deductions as a list: each with its clues, and no sentence said twice."""
    said: set[str] = set()
    lines = []
    for deduction in deductions:
        if fresh := [sentence for sentence in deduction.sentences if sentence not in said]:
            noun = "clue" if len(deduction.numbers) == 1 else "clues"
            lines.append(f"{' '.join(fresh)} ({noun} {listed(deduction.numbers)})")
            said.update(fresh)
    return lines


def argument(rules: Rules, clues: Sequence[Clue], answer: str) -> list[str]:
    """The way from the clues to the one code that fits them, each step using those before it."""
    reasoner = Reasoner(rules, clues)
    goals = [Fact(Kind.AT, digit, place) for place, digit in enumerate(answer)]
    for deduction in deduce(rules, clues):
        if all(goal in reasoner.steps for goal in goals):
            break
        reasoner.accept(deduction.facts, _by_cases(clues, deduction.numbers))
    lines, line = [], []
    for step in reasoner.chain(fact for fact in reasoner.steps if fact in goals):
        line.append(step.sentence)
        if step.facts[0].kind is not Kind.NOT_AT:  # Those only lead up to the next step.
            lines.append(" ".join(line))
            line = []
    return lines


def _by_cases(clues: Sequence[Clue], numbers: list[int]) -> str:
    """The sentence for facts with no simple reason, with {} for the facts."""
    guesses = listed(dict.fromkeys(clues[number - 1].guess for number in numbers))
    scores = "score" if len(numbers) == 1 else "scores"
    return f"Every way to explain the {scores} of {guesses} agrees: {{}}."


def _difficulty(deduction: Deduction) -> tuple[Any, ...]:
    kind = deduction.facts[0].kind
    # Where a digit cannot be is easy to see but worth the least, so it waits for the easy rest.
    effort = len(deduction.sentences) + len(deduction.numbers) + 2 * (kind is Kind.NOT_AT)
    return not deduction.simple, effort, kind, deduction.numbers
