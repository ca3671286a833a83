"""An entry: one line of the input, or the lines of one clue, with what is known about it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bullscows.reader.guesses import SHORTEST_CODE, numbering_of
from bullscows.reader.reasons import Reason, Why
from bullscows.reader.scores import signs
from bullscows.reader.tokens import Line, Tokens, kinds, meaningful
from bullscows.reader.vocabulary import FIGURES
from bullscows.rules import CLASSIC, Rules, Score


class Role(Enum):
    """What an entry is taken for."""

    CLUE = auto()  # It is used. If it cannot be read, a person is asked about it.
    SPARE = auto()  # Its code seems to be no guess, but a person can make it a clue.
    PART = auto()  # It is used, but is no clue by itself: a header, or the score below a guess.
    PROSE = auto()  # It is passed over.


class Entry(NamedTuple):
    """An entry never changes. A step that learns more about one makes a new one."""

    role: Role
    lines: Sequence[Line]

    # What its own line says. The examples are from `Guess 2: 5 6 7 8 -> 1 bull`.
    label: Tokens = ()  # `Guess 2:`
    guess: str = ""  # `5678`
    written: str = ""  # `5 6 7 8`
    wording: Tokens = ()  # `-> 1 bull`, and later any lines below that go on with the score.
    is_stray: bool = False  # Whether its code stands where no guess does: `Ann thinks 5678`.
    side: str = ""  # The player or the game, where a table or JSON names one.
    rules: Rules | None = None  # The rules, where the input states them.

    # What the steps make of that.
    score: Score | None = None
    reason: Reason | None = None  # Why it is open, if a step has found that it must be.
    remarks: Sequence[Line] = ()  # What follows its score, and is passed over.

    # Where it stands in the whole input.
    place: int = 0  # Its index among all the entries, by which an answer refers to it.
    above: Sequence[Line] = ()  # For a clue, the unused lines since the clue before it.
    below: Sequence[Line] = ()  # For a clue, the unused lines up to the next clue.

    @property
    def line(self) -> Line:
        """Its first line, which has the guess if there is one."""
        return self.lines[0]

    @property
    def shown(self) -> str:
        """Where it stands and what all its lines say, for a question."""
        text = " / ".join(each.raw for each in self.lines)
        return self.line._replace(whole=text, tokens=()).shown

    @property
    def is_coloured(self) -> bool:
        """Whether its guess was written in colours."""
        return bool(self.written) and not self.written[0].isdecimal()

    @property
    def may_have_a_digit_too_many(self) -> bool:
        """Whether its guess is spaced out like `1 4 0 6`, so that it may be 140 or 406."""
        return len(self.written) > len(self.guess) > SHORTEST_CODE and not self.is_coloured

    @property
    def is_numbered(self) -> bool:
        """Whether its label has the number of a turn, as `2.` and `Guess 2:` have."""
        return bool(numbering_of(self.label) or kinds(self.label[-2:]) & FIGURES)

    @property
    def awaits_a_score(self) -> bool:
        """Whether it is a guess with nothing after it yet that could be its score."""
        is_answered = self.score or self.reason or meaningful(self.wording) or signs(self.wording)
        return bool(self.guess) and not (is_answered or self.is_stray)

    def taken_as(self, role: Role) -> "Entry":
        """The same entry in another role."""
        return self._replace(role=role)

    def left_open(self, why: Why, **values: object) -> "Entry":
        """The same entry as a clue with no score, about which a person must be asked."""
        return self._replace(role=Role.CLUE, score=None, reason=why.reason(**values))


Entries = Sequence[Entry]


def clues_among(entries: Iterable[Entry]) -> list[Entry]:
    """The entries that are in use, whether they are read or open."""
    return [entry for entry in entries if entry.role is Role.CLUE]


def usual_length(entries: Iterable[Entry]) -> int:
    """The commonest length among the codes that are the likeliest to be guesses.

    On a tie it is the longer one, since a spreadsheet may have dropped a leading zero.
    """
    usable = [entry for entry in entries if entry.role in (Role.CLUE, Role.SPARE)]
    scored = [entry for entry in usable if entry.score]
    labelled = [entry for entry in clues_among(usable) if entry.guess and not entry.is_stray]
    lengths = Counter(len(entry.guess) for entry in scored or labelled or usable if entry.guess)
    return max(lengths, key=lambda length: (lengths[length], length), default=CLASSIC.length)
