"""The steps by which a person gets from clues to facts, each with its sentence.

These rules are sound but not complete: some facts follow only from trying every case. Some hold
only for a guess whose digits differ, where bulls plus cows is how many of those digits are in.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from bullscows.coach.facts import Fact, Kind, in_place, say
from bullscows.rules import Clue, Rules
from bullscows.words import listed, plural

OUT, IN, AT, NOT_AT = Kind

# A rule's finding: its facts, the facts that it rests on, and its sentence with {} for the facts.
Finding = tuple[list[Fact], list[Fact], str]


class Step(NamedTuple):
    facts: list[Fact]
    template: str
    before: "list[Step]"  # Every step that this one rests on, in order.

    @property
    def sentence(self) -> str:
        return self.template.format(say(self.facts))


class Reasoner:
    def __init__(self, rules: Rules, clues: Sequence[Clue]) -> None:
        self._rules = rules
        self._clues = clues
        self._all_different = [clue for clue in clues if len(set(clue.guess)) == rules.length]
        self._places = range(rules.length)
        # Each known fact, with the step that gave it. None if the rules alone do.
        self.steps: dict[Fact, Step | None] = {}
        for digit in {d for clue in clues for d in clue.guess if d not in rules.digits}:
            self._note(Fact(OUT, digit), None)
        if not rules.leading_zero:
            self._note(Fact(NOT_AT, "0", 0), None)
        self._draw_conclusions()

    def accept(self, facts: list[Fact], template: str) -> None:
        """Go on from facts that were proved some other way."""
        self._take(facts, [], template)
        self._draw_conclusions()

    def sentences(self, fact: Fact) -> list[str]:
        """The chain of reasons whose last step states this fact. Empty if the rules find none."""
        last = self.steps.get(fact)
        if last is None or fact not in last.facts:
            return []
        return [step.sentence for step in (*last.before, last)]

    def chain(self, facts: Iterable[Fact]) -> list[Step]:
        """The steps to these known facts, each after those that it rests on."""
        steps = [step for fact in facts if (step := self.steps[fact])]
        return list({id(s): s for step in steps for s in (*step.before, step)}.values())

    def _draw_conclusions(self) -> None:
        # Round by round, so that each fact is reached by a shortest chain.
        while findings := [each for each in self._findings() if self._new(each[0])]:
            for finding in sorted(findings, key=lambda each: len(self.chain(each[1]))):
                self._take(*finding)

    def _new(self, facts: Iterable[Fact]) -> list[Fact]:
        return [fact for fact in facts if fact not in self.steps]

    def _take(self, facts: list[Fact], premises: list[Fact], template: str) -> None:
        if facts := self._new(facts):
            # Where a digit cannot be is said last, next to the step that needs it.
            premises = sorted(premises, key=self._is_stated_as_not_at)
            step = Step(facts, template, self.chain(premises))
            for fact in facts:
                self._note(fact, step)

    def _is_stated_as_not_at(self, fact: Fact) -> bool:
        step = self.steps[fact]
        return step is not None and step.facts[0].kind is NOT_AT

    def _note(self, fact: Fact, step: Step | None) -> None:
        for each in (fact, *fact.consequences(self._rules)):
            self.steps.setdefault(each, step)

    def _known(self, kind: Kind, digits: Iterable[str]) -> list[Fact]:
        return [fact for digit in digits if (fact := Fact(kind, digit)) in self.steps]

    def _findings(self) -> Iterator[Finding]:
        for clue in self._clues:
            yield from self._count_digits(clue)
            yield from self._count_bulls(clue)
        for clue in self._all_different:
            yield from self._without_cows(clue)
        for first, second in combinations(self._all_different, 2):
            yield from self._compare(first, second)
            yield from self._add_up(first, second)
        yield from self._fill_the_secret()

    def _count_digits(self, clue: Clue) -> Iterator[Finding]:
        guess, scored = clue.guess, sum(clue.score)
        ins, outs = self._known(IN, dict.fromkeys(guess)), self._known(OUT, guess)
        left = [digit for digit in guess if Fact(OUT, digit) not in self.steps]
        if scored == 0:
            yield _facts(OUT, guess), [], f"{guess} scored nothing, so {{}}."
        elif scored == len(guess):
            yield _facts(IN, guess), [], f"Every digit of {guess} scored, so {{}}."
        elif len(left) > 1 == len(set(left)):
            yield _facts(IN, left), outs, f"Only the {left[0]} can have scored in {guess}, so {{}}."
        elif len(left) == scored:
            text = f"Then the {_pegs(clue)} in {guess} must be the {listed(left)}."
            yield _facts(IN, left), outs, text
        elif len(ins) == scored:
            rest = [digit for digit in guess if Fact(IN, digit) not in ins]
            known = listed(fact.digit for fact in ins)
            verb = "explains" if scored == 1 else "explain"
            yield (
                _facts(OUT, rest),
                ins,
                f"The {known} {verb} the {_pegs(clue)} in {guess}, so {{}}.",
            )

    def _count_bulls(self, clue: Clue) -> Iterator[Finding]:
        guess = clue.guess
        hits = [Fact(AT, digit, place) for place, digit in enumerate(guess)]
        misses = [hit._replace(kind=NOT_AT) for hit in hits]
        sure = [hit for hit in hits if hit in self.steps]
        ruled_out = [miss for miss in misses if miss in self.steps]
        bulls = "bull" if clue.bulls == 1 else "bulls"
        if clue.bulls == 0 and clue.cows:
            for miss in misses:
                yield [miss], [], f"{guess} has no bulls, so {{}}."
        elif clue.bulls and len(ruled_out) == len(guess) - clue.bulls:
            left = [hit for hit, miss in zip(hits, misses, strict=True) if miss not in ruled_out]
            which = listed(_pointed_out(hit, guess) for hit in left)
            yield left, ruled_out, f"Only the {which} can be the {bulls} in {guess}, so {{}}."
        elif clue.bulls and len(sure) == clue.bulls and clue.cows:
            for hit, miss in zip(hits, misses, strict=True):
                if hit not in sure:
                    yield [miss], sure, f"That leaves no other bull in {guess}, so {{}}."

    def _without_cows(self, clue: Clue) -> Iterator[Finding]:
        if clue.cows or not clue.bulls:
            return
        for place, digit in enumerate(clue.guess):
            if (present := Fact(IN, digit)) in self.steps:
                yield [Fact(AT, digit, place)], [present], f"{clue.guess} has no cows, so {{}}."
            elif (miss := Fact(NOT_AT, digit, place)) in self.steps:
                text = f"The {digit} in {clue.guess} is no bull, and there is no cow, so {{}}."
                yield [Fact(OUT, digit)], [miss], text
            elif not self._rules.repeats:
                elsewhere = [Fact(NOT_AT, digit, other) for other in self._places if other != place]
                text = f"{clue.guess} has no cows, so its {digit} is either a bull or out: {{}}."
                yield elsewhere, [], text

    def _compare(self, first: Clue, second: Clue) -> Iterator[Finding]:
        """Two guesses whose scores differ by as much as their digits do."""
        low, high = sorted((first, second), key=lambda clue: sum(clue.score))
        added = [digit for digit in high.guess if digit not in low.guess]
        dropped = [digit for digit in low.guess if digit not in high.guess]
        # A guess that scored nothing gives the same facts by plainer steps.
        if sum(low.score) and 0 < len(added) == sum(high.score) - sum(low.score):
            yield (
                _facts(IN, added) + _facts(OUT, dropped),
                [],
                f"From {low.guess} to {high.guess}, swapping {listed(dropped)} for {listed(added)} "
                f"finds {plural(len(added), 'more digit')}, so {{}}.",
            )

    def _add_up(self, first: Clue, second: Clue) -> Iterator[Finding]:
        """Two guesses with no digit in common."""
        tried = first.guess + second.guess
        if len(set(tried)) < len(tried):
            return
        found, length = sum(first.score) + sum(second.score), self._rules.length
        rest = [digit for digit in self._rules.digits if digit not in tried]
        both = f"Between them, {first.guess} and {second.guess} find"
        if found == length:
            yield _facts(OUT, rest), [], f"{both} all {length} digits, so {{}}."
        elif found + len(rest) == length and not self._rules.repeats:
            yield _facts(IN, rest), [], f"{both} only {found} of the {length} digits, so {{}}."

    def _fill_the_secret(self) -> Iterator[Finding]:
        digits, length = self._rules.digits, self._rules.length
        ins, outs = self._known(IN, digits), self._known(OUT, digits)
        if len(ins) == length:
            rest = [digit for digit in digits if Fact(IN, digit) not in ins]
            yield _facts(OUT, rest), ins, f"That makes all {length} digits, so {{}}."
        elif len(digits) - len(outs) == length and not self._rules.repeats:
            rest = [digit for digit in digits if Fact(OUT, digit) not in outs]
            yield _facts(IN, rest), outs, f"That leaves just {length} digits, so {{}}."
        for fact in ins:
            options = [Fact(NOT_AT, fact.digit, place) for place in self._places]
            text = f"The {fact.digit} has just one place left, so {{}}."
            yield from self._last_option(options, [fact], text)
        for place in self._places:
            options = [Fact(NOT_AT, digit, place) for digit in digits]
            yield from self._last_option(
                options, [], f"No other digit can be {in_place(place)}, so {{}}."
            )

    def _last_option(self, options: list[Fact], given: list[Fact], text: str) -> Iterator[Finding]:
        if len(left := self._new(options)) == 1:
            closed = [option for option in options if option != left[0]]
            yield [left[0]._replace(kind=AT)], given + closed, text


def _facts(kind: Kind, digits: Iterable[str]) -> list[Fact]:
    return [Fact(kind, digit) for digit in digits]


def _pointed_out(hit: Fact, guess: str) -> str:
    """`2`, or `2 that is third` if the guess has several."""
    several = guess.count(hit.digit) > 1
    return f"{hit.digit} that is {in_place(hit.place)}" if several else hit.digit


def _pegs(clue: Clue) -> str:
    """`cow`, `2 bulls`, `bull and 2 cows`."""
    counts = ((clue.bulls, "bull"), (clue.cows, "cow"))
    return listed(noun if count == 1 else plural(count, noun) for count, noun in counts if count)
