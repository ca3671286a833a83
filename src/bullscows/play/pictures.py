"""What the coach draws beside its words. A hint is stored with its picture."""

from typing import NamedTuple

from bullscows.rules import Score
from bullscows.text.language import _, ngettext
from bullscows.text.words import counted, listed


class Grid(NamedTuple):
    """What is settled about the secret. Each string is a list of digits."""

    places: tuple[str, ...]  # For each place, the digits that it may still have.
    inside: str  # The digits that are in, each as often as it is known to be.
    outside: str
    counts: tuple[tuple[str, int], ...] = ()  # Some digits, and exactly how many of them are in.

    @property
    def lists(self) -> list[tuple[str, str]]:
        """The digits that are in and those that are out, each list with its label."""
        # Translators: labels for lists of digits: those that the secret has, and those it has not.
        lists = [(_("In:"), self.inside), (_("Out:"), self.outside)]
        return [(label, digits) for label, digits in lists if digits]

    @property
    def counts_in_words(self) -> list[str]:
        """A sentence for each count among digits."""
        return [
            ngettext(
                "One of {digits} is in.",
                "Exactly {count} of {digits} are in.",
                count,
                count=counted(count),
                digits=listed(digits),
            )
            for digits, count in self.counts
            if digits
        ]


class Part(NamedTuple):
    """The codes that would give a guess one score."""

    score: Score
    size: int
    codes: tuple[str, ...] = ()  # Empty where they are too many, or would give the secret away.


class Split(NamedTuple):
    """How the score of a guess would sort the codes that are left."""

    guess: str  # Empty in a hint that does not name its guess.
    parts: tuple[Part, ...]

    @property
    def total(self) -> int:
        return sum(part.size for part in self.parts)


class LitClue(NamedTuple):
    """A clue that is pointed at."""

    number: int  # Counted from 1.
    places: tuple[int, ...] = ()  # Of the digits in it that matter, counted from 0.


class Picture(NamedTuple):
    """All that is drawn for one hint, or for one step of a key."""

    lit: tuple[LitClue, ...] = ()
    digits: str = ""  # Those that the words are about.
    struck: tuple[tuple[str, int], ...] = ()  # Digits that they rule out of a place.
    grid: Grid | None = None
    split: Split | None = None
    best: str = ""  # The code that a third hint names.
