"""Constraints: all that the coach knows has one form, "at most so many of these claims are true".

If 1234 has one right digit, at most one of "1 is in", "2 is in", "3 is in" and "4 is in" is true.
"At least" is a constraint on the opposite claims: at most three of those four digits are out.

A constraint is *reached* once as many of its claims are known to be true as it allows, and its
other claims are then false. It is *broken* if more are true, which refutes a supposition.
"""

from collections.abc import Iterable, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bullscows.coach.claims import Claims, opposite
from bullscows.rules import Clue

PUZZLE_LEVELS = ("easy", "medium", "hard")

Numbered = tuple[int, Clue]  # A clue with its number, counted from 1.


class Technique(StrEnum):
    """A way to find something out. The values appear in JSON."""

    RIGHT_DIGITS = "counting right digits"
    BULLS = "counting bulls"
    NO_COWS = "no cows"
    FILLING = "filling the secret"
    LAST_PLACE = "last place"
    LAST_DIGIT = "last digit"
    REPEATS = "counting repeats"
    COMPARING_DIGITS = "comparing digits"
    COMPARING_PLACES = "comparing places"
    SUBSETS = "counting groups"
    SUPPOSING = "supposing"
    SEARCH = "search"

    @property
    def level(self) -> str:
        """The level of a puzzle that needs this technique, and nothing harder."""
        if self in (Technique.SUPPOSING, Technique.SEARCH):
            return "hard"
        across = Technique.COMPARING_DIGITS, Technique.COMPARING_PLACES, Technique.SUBSETS
        return "medium" if self in across else "easy"


class Subset(NamedTuple):
    """A count among some digits, such as "exactly one of 3, 5 and 8 is in".

    `claims` has the claim "is in" for each of the digits, and exactly `size` of those are true.
    """

    claims: Claims
    size: int


class Because(Enum):
    """The kinds of reason why a constraint holds.

    The comment beside a kind names the fields of `Reason` that it uses, besides `clues`.
    """

    LENGTH_AT_MOST = auto()
    LENGTH_AT_LEAST = auto()
    # The next two may be counted together with a `subset`. Or they may be about a `digit` that the
    # guess repeats. `amount` is then how many of the guess's places hold that digit ("at most"),
    # or how many hold another digit ("at least").
    RIGHT_DIGITS_AT_MOST = auto()
    RIGHT_DIGITS_AT_LEAST = auto()
    BULLS_AT_MOST = auto()
    BULLS_AT_LEAST = auto()
    NO_COWS = auto()  # Perhaps about one `digit`, which the guess holds `amount` times.
    PLACE_NEEDS_A_DIGIT = auto()  # Some digit must be at `place`.
    DIGIT_NEEDS_PLACES = auto()  # `digit` is in `amount` times, and each copy needs a place.
    DIGIT_WOULD_NEED_PLACES = auto()  # `digit` has too few places left to be in `amount` times.
    EACH_PLACE_COUNTS = auto()  # A digit that is at two places is in at least twice, and so on.
    COPIES_AT_MOST = auto()  # `digit` is in at most `amount` times, so it has no more places.
    DIGITS_SWAPPED = auto()  # The second guess replaces some digits of the first.
    PLACES_CHANGED = auto()  # The second guess differs from the first in only some places.
    # Between them, the guesses hold `amount` of the secret's digits. `case` says which of the
    # digits that they share are in, and which are out.
    DIGITS_BETWEEN_THEM = auto()
    SUBSET = auto()  # `subset` was found earlier.


class Reason(NamedTuple):
    """Why a constraint holds, with the details that are needed to say so. See `Because`."""

    kind: Because
    clues: tuple[Numbered, ...] = ()
    digit: str = ""
    amount: int = 0
    place: int = 0
    case: Claims = 0
    subset: Subset | None = None


class Constraint(NamedTuple):
    """At most `most` of the `watched` claims are true."""

    watched: Claims
    most: int
    technique: Technique
    reason: Reason
    given: Claims = 0  # The constraint applies only once these are known. Its reason says them.
    # With `then`, the constraint sets no limit. It says instead that once `most` of the watched
    # claims are true, the claims in `then` are true too.
    then: Claims = 0
    # Whether it is one of the plainest constraints, which rank the drafts of a puzzle. Marking
    # different constraints would change the puzzles that a printed set's number gives.
    first_tier: bool = False

    def at_least(self) -> "Constraint":
        """The constraint that at least, and not at most, so many of the same claims are true."""
        most = self.watched.bit_count() - self.most
        return self._replace(watched=opposite(self.watched), most=most)

    def conclusion(self, known: Claims) -> Claims:
        """The claims that follow once this constraint is reached, and are not `known` yet."""
        return (self.then or opposite(self.watched & ~known)) & ~known

    def is_broken(self, known: Claims) -> bool:
        """Whether more of the watched claims are known to be true than the constraint allows."""
        return not self.then and (self.watched & known).bit_count() > self.most


def reached(constraints: Iterable[Constraint], known: Claims) -> list[Constraint]:
    """The constraints that apply, and have as many true claims as they allow, or more."""
    return [
        each
        for each in constraints
        if (each.watched & known).bit_count() >= each.most and not each.given & ~known
    ]


def still_open(constraints: Sequence[Constraint], known: Claims) -> list[Constraint]:
    """The constraints that could yet show something.

    A constraint is dropped if a claim in its `given` is false, if every claim in its `then` is
    decided, or if too few of its watched claims can still be true for it to matter.
    """
    refuted = opposite(known)
    return [
        each
        for each in constraints
        if not each.given & refuted
        and (each.then & ~known & ~refuted or not each.then)
        # A limit matters only if it could be exceeded. With `then`, reaching it is enough.
        and (each.watched & ~refuted).bit_count() + bool(each.then) > each.most
    ]
