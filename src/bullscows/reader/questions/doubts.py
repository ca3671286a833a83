"""A question about a whole text, and the answers to choose from."""

from typing import NamedTuple

from bullscows.reader.entry import Entries
from bullscows.reader.tokens import Line

MAX_LINES = 4  # Shown with a question.


class Alternative(NamedTuple):
    """One answer to a doubt, with the clues as they stand if it is chosen."""

    text: str
    clues: Entries


class Doubt(NamedTuple):
    """A question about the whole text, with the lines that raise it. The usual answer is first."""

    name: str  # For tests, and for the solver page's address.
    question: str
    lines: list[Line]
    alternatives: list[Alternative]
    advice: str  # For a terminal that cannot ask: how to write the text so that nobody need be.

    @property
    def numbered(self) -> dict[str, Alternative]:
        """The alternatives, by the reply that picks each."""
        return {str(number): each for number, each in enumerate(self.alternatives, 1)}
