"""What can be known about one digit, and how to say it."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from bullscows.rules import Rules
from bullscows.solver.codes import Array, Codes
from bullscows.words import listed

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]


class Kind(IntEnum):
    """In order of how simple a fact is to use."""

    OUT = 0
    IN = 1
    AT = 2
    NOT_AT = 3


class Fact(NamedTuple):
    kind: Kind
    digit: str
    place: int = -1  # Counted from 0; only for AT and NOT_AT.

    def holds(self, code: str) -> bool:
        found = self.digit in code if self.place < 0 else code[self.place] == self.digit
        return found == (self.kind in (Kind.IN, Kind.AT))

    def holds_in(self, codes: Codes) -> Array:
        digit = int(self.digit)
        found = codes.tallies[digit] > 0 if self.place < 0 else codes.digits[self.place] == digit
        mask: Array = found if self.kind in (Kind.IN, Kind.AT) else ~found
        return mask

    def consequences(self, rules: Rules) -> Iterator["Fact"]:
        """The facts that go without saying once this one is said."""
        places = range(rules.length)
        if self.kind is Kind.OUT:
            yield from (Fact(Kind.NOT_AT, self.digit, place) for place in places)
        elif self.kind is Kind.AT:
            yield Fact(Kind.IN, self.digit)
            yield from (Fact(Kind.NOT_AT, d, self.place) for d in rules.digits if d != self.digit)
            if not rules.repeats:
                yield from (Fact(Kind.NOT_AT, self.digit, p) for p in places if p != self.place)


def all_facts(rules: Rules) -> list[Fact]:
    places = range(rules.length)
    return sorted(
        [Fact(kind, digit) for kind in (Kind.OUT, Kind.IN) for digit in rules.digits]
        + [Fact(k, d, p) for k in (Kind.AT, Kind.NOT_AT) for d in rules.digits for p in places]
    )


def in_place(place: int) -> str:
    return ORDINALS[place] if place < len(ORDINALS) else f"in place {place + 1}"


def say(facts: Sequence[Fact]) -> str:
    """`2 and 3 are out`, `1 is first and 5 is third`."""
    phrases = []
    for kind, word in (Kind.IN, "in"), (Kind.OUT, "out"):
        if digits := sorted({fact.digit for fact in facts if fact.kind is kind}):
            phrases.append(f"{listed(digits)} {'is' if len(digits) == 1 else 'are'} {word}")
    for fact in sorted(facts, key=lambda fact: fact.place):
        if fact.kind is Kind.AT:
            phrases.append(f"{fact.digit} is {in_place(fact.place)}")
    for digit in dict.fromkeys(fact.digit for fact in facts if fact.kind is Kind.NOT_AT):
        places = [in_place(f.place) for f in sorted(facts) if f[:2] == (Kind.NOT_AT, digit)]
        phrases.append(f"{digit} is not {listed(places, 'or')}")
    # Two lists of digits run together unless a comma parts them.
    return (
        ", and ".join(phrases) if len(phrases) == 2 and " and " in phrases[0] else listed(phrases)
    )
