"""One piece of a line by itself: its guess, the label before that, and its score's wording."""

from dataclasses import dataclass, field
from enum import Enum, auto

from bullscows.reader.guesses import SHORTEST_CODE, Piece, numbering_of
from bullscows.reader.guessless import lacks_its_guess
from bullscows.reader.scores import figures, is_like_a_score, is_score, signs
from bullscows.reader.tokens import Line, Token, Tokens, kinds, meaningful, texts, words
from bullscows.reader.vocabulary import (
    ASKING,
    BULLS_PY_PROMPT,
    COUNTING,
    FIGURES,
    NAMES,
    SCORE_WORDS,
    UNREAD,
    Kind,
)
from bullscows.rules import Rules, Score

ASKING_WORDS = {*ASKING.split("|"), BULLS_PY_PROMPT}


class Role(Enum):
    """What a line is."""

    CLUE = auto()  # Read, or else to be asked about.
    SPARE = auto()  # It has a code that seems to be no guess, but can be made a clue.
    PART = auto()  # Used, but no clue by itself: a header, or the score below a guess.
    PROSE = auto()


@dataclass(eq=False, slots=True)
class Entry:
    """One line, and later all the lines of one clue."""

    role: Role
    lines: list[Line]
    guess: str = ""
    label: Tokens = ()  # What stood before the guess.
    written: str = ""  # The guess, as it was dressed up.
    wording: Tokens = ()  # Of its score.
    is_stray: bool = False  # Whether its code stands where no guess is looked for.
    score: Score | None = None
    reason: str = ""  # Why it has no score.
    side: str = ""  # The player or game, where a table or JSON tells it.
    rules: Rules | None = None  # The rules that the text gives it.
    above: list[Line] = field(default_factory=list)  # The other lines since the clue before it.
    below: list[Line] = field(default_factory=list)  # And those up to the next.
    told_in: list[Line] = field(default_factory=list)  # Those in which a person finds its score.
    like: "Entry | None" = None  # The first clue that has the same wording.

    @property
    def line(self) -> Line:
        return self.lines[0]

    @property
    def shown(self) -> str:
        return self.line._replace(
            whole=" / ".join(each.raw for each in self.lines), tokens=()
        ).shown

    @property
    def is_coloured(self) -> bool:
        return bool(self.written) and not self.written[0].isdecimal()

    @property
    def is_long_and_spaced(self) -> bool:
        """Whether its digits stand apart, and would still make a guess if one were not its own."""
        return len(self.written) > len(self.guess) > SHORTEST_CODE and not self.is_coloured

    @property
    def is_numbered(self) -> bool:
        """Whether its label has the number of a turn."""
        return bool(numbering_of(self.label) or kinds(self.label[-2:]) & FIGURES)

    def take_first_digit_as_turn(self) -> None:
        """Move the first digit of its guess into its label."""
        turn = Token(Kind.DIGIT, self.guess[0], 0, 0)
        self.label, self.guess = [*self.label, turn], self.guess[1:]

    @property
    def waits(self) -> bool:
        """Whether it is a guess that nothing beside it or below it has tried to score."""
        is_scored = self.score or self.reason or meaningful(self.wording) or signs(self.wording)
        return bool(self.guess) and not (is_scored or self.is_stray)


def entry_of(piece: Piece) -> Entry:
    """What a piece is, as far as can be told without the other lines."""
    line, tokens = piece.line, piece.line.tokens
    if piece.code is None:
        role = Role.CLUE if lacks_its_guess(tokens) else Role.PROSE
        return Entry(role, [line], wording=_unlabelled(tokens))
    before, code, after = tokens[: piece.code], tokens[piece.code], tokens[piece.code + 1 :]
    if "*" in texts(before):  # Markdown's stars, and so no pegs.
        after = [token for token in after if token.text != "*"]
    entry = Entry(Role.CLUE, [line], code.text, before, line.whole[code.start : code.end])
    entry.wording, entry.is_stray = _unlabelled(after), not _is_label(before)
    opening = before[len(numbering_of(before)) :]
    said = kinds(opening)
    is_counted = words(opening) and said & COUNTING and not (said & UNREAD or asks(opening))
    if is_counted and (said & SCORE_WORDS or entry.is_stray):  # "One digit of 682 is in place."
        entry.wording, entry.is_stray = [*opening, *after], False
    is_a_range = bool(after) and (after[0].kind, after[0].start) == (Kind.COWS, code.end)
    entry.is_stray |= piece.is_crowded or (is_a_range and after[0].text == "-")
    if BULLS_PY_PROMPT in texts(before):
        entry.rules = Rules.named("strict")
    return entry


def asks(tokens: Tokens) -> bool:
    """Whether it asks for a guess, or tells of one."""
    return not ASKING_WORDS.isdisjoint(texts(tokens))


def _is_label(before: Tokens) -> bool:
    """Bullets, a turn's number and words such as `Guess`, after any text that ends in a colon."""
    ends = [index for index, text in enumerate(texts(before), 1) if text in ":>?"]
    start = max([len(numbering_of(before)), *ends])
    prompt, rest = before[:start], before[start:]
    is_doubtful = kinds(prompt) & {Kind.DOUBT, Kind.NOT, Kind.WRONG} and not asks(prompt)
    if is_doubtful or is_like_a_score(prompt[len(numbering_of(before)) :]):
        return False
    is_comment = {*texts(rest)} & {"%", "~"} or texts(rest[:2]) == ["/", "/"]  # As other files do.
    said = [each for each in meaningful(rest) if each.text[0].isalnum() or each.kind in NAMES]
    return not is_comment and kinds(said) <= {*FIGURES, Kind.CODE, Kind.ORDINAL, Kind.DATE}


def _unlabelled(score: Tokens) -> Tokens:
    """Without a label in unknown words, such as `Antwort:`, if the score has names of its own."""
    if ":" in (said := texts(score)[1:]):
        label, rest = score[: said.index(":") + 1], score[said.index(":") + 2 :]
        if kinds(meaningful(label)) == {Kind.UNKNOWN} and is_score(rest) and not figures(rest):
            return rest
    return score
