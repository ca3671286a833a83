"""Constraints: all that the coach knows has one form, "at most so many of these claims are true".

"At least" is a constraint on the opposite claims. Once one is reached, its other claims are false.
"""

from collections.abc import Iterable, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bullscows.coach.claims import Claims, opposite
from bullscows.rules import Clue

PUZZLE_LEVELS = ("easy", "medium", "hard")

Numbered = tuple[int, Clue]  # Counted from 1.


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
    """Some digits, as the claims that they are in, of which exactly `size` are."""

    claims: Claims
    size: int


class Because(Enum):
    """The kinds of reason. A comment names the fields of Reason that one uses, besides `clues`."""

    # With a `digit`, these four speak of how often it is in. `amount` is then how many copies of
    # it are counted ("at most"), or how many other digits are ("at least").
    LENGTH_AT_MOST = auto()
    LENGTH_AT_LEAST = auto()
    RIGHT_DIGITS_AT_MOST = auto()  # These two may be counted together with a `subset`.
    RIGHT_DIGITS_AT_LEAST = auto()
    BULLS_AT_MOST = auto()
    BULLS_AT_LEAST = auto()
    NO_COWS = auto()  # Perhaps about one `digit`, which the guess holds `amount` times.
    PLACE_NEEDS_A_DIGIT = auto()  # `place`
    DIGIT_NEEDS_PLACES = auto()  # `digit`, which is in `amount` times
    DIGIT_WOULD_NEED_PLACES = auto()  # `digit`, if it were in `amount` times
    EACH_PLACE_COUNTS = auto()
    COPIES_AT_MOST = auto()  # `digit`, `amount`
    DIGITS_SWAPPED = auto()  # From the first clue to the second.
    PLACES_CHANGED = auto()
    DIGITS_BETWEEN_THEM = auto()  # `amount`, in the `case` that their shared digits are in or out
    SUBSET = auto()  # `subset`


class Reason(NamedTuple):
    """Why a constraint holds."""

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
    given: Claims = 0  # It holds only once these are known. The reason mentions them.
    then: Claims = 0  # If any, these follow when it is reached, and it forbids nothing itself.
    # The first tier ranks the drafts of a puzzle. A change to it changes every printed set.
    first_tier: bool = False

    def at_least(self) -> "Constraint":
        """The constraint that at least, and not at most, so many of the same claims are true."""
        most = self.watched.bit_count() - self.most
        return self._replace(watched=opposite(self.watched), most=most)

    def conclusion(self, known: Claims) -> Claims:
        """The new claims that follow, once it is reached."""
        return (self.then or opposite(self.watched & ~known)) & ~known

    def is_broken(self, known: Claims) -> bool:
        return not self.then and (self.watched & known).bit_count() > self.most


def reached(constraints: Iterable[Constraint], known: Claims) -> list[Constraint]:
    """The constraints that apply, and have as many true claims as they allow, or more."""
    return [
        each
        for each in constraints
        if (each.watched & known).bit_count() >= each.most and not each.given & ~known
    ]


def still_open(constraints: Sequence[Constraint], known: Claims) -> list[Constraint]:
    """The constraints that could yet show something."""
    refuted = opposite(known)
    return [
        each
        for each in constraints
        if not each.given & refuted
        and (each.then & ~known & ~refuted or not each.then)
        and (each.watched & ~refuted).bit_count() + bool(each.then) > each.most
    ]
