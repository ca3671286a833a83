"""Text as lines of tokens. This is the only step that looks at characters."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bullscows.reader.screens import as_shown
from bullscows.reader.vocabulary import ASKING_WORDS, KINDS, OPENINGS, SILENT, Kind
from bullscows.rules import InvalidClue
from bullscows.text.language import _
from bullscows.text.words import quoted, tidy

MAX_LINE_LENGTH = 15_000  # Room for the most clues that are read, parted by semicolons.
MAX_QUOTED = 200

# Other ways to write the same mark. Each is one character, so that a token keeps its place.
PLAIN_FORMS = {
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},  # East Asian keyboards type these.
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    **dict.fromkeys(map(ord, "“”„«»"), '"'),
    **dict(zip(map(ord, "‘’、│\u20e3İ_`\ufe0f"), "'',|]i   ", strict=True)),
}
DATE = (
    r"(?:19|20)\d\d(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d\d?t?|\d\d?(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d{2,4}"
    r"|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?|\d{4}[年년]"
)
# The shapes of tokens, in lower case. The first that matches wins, and a word that is in the
# vocabulary then gets its kind from there. Chinese and other scripts put no space beside a number,
# so a number counts as part of a word only if it touches one of a to z.
SHAPES = [
    # Most words. This comes first only for speed, and leaves to later shapes what may be pegs.
    (Kind.UNKNOWN, r"(?![abcrw]+(?![^\W\d]|')|an )[^\W\d]+(?:'[^\W\d]+)?"),
    # 2024-01-02, 12:30
    (Kind.DATE, rf"(?:{DATE})(?!\d)"),
    # 1000-9999, 4-digit, and the "a" of "a 4 digit number". These describe the game.
    (Kind.FILLER, r"(?:10{2,}|0{3,}) ?(?:-|~|to|and) ?9{3,}|\d-digit|an?(?= \d+[ -][a-z]{2})"),
    # The ending of "Player 1's".
    (Kind.FILLER, r"(?<=\d)'s\b"),
    # 2nd
    (Kind.ORDINAL, r"\d+(?:st|nd|rd|th)\b"),
    # 1234
    (Kind.CODE, r"(?<![a-z])\d{3,}+(?![a-z]|\.\d)"),
    # Each digit of "6 8 2", but none of "#1", "1B2C" or "1.0".
    (Kind.DIGIT, r"(?<![a-z#])(?<!\d\w)\d(?![\da-z]|\.\d)"),
    (Kind.NUMBER, r"\d+"),
    # The "a" of "a cow", but not that of "1A 2B".
    (Kind.COUNT, r"(?<!\d)an?(?= (?!and )[a-z]{2})"),
    # One letter of pegs such as BWW.
    (Kind.UNKNOWN, r"(?=(?:[bc]{1,22}|[bw]{1,22}|[rw]{1,22}|[ab]{1,22})(?![^\W\d]|'))."),
    # Any other word, or a spreadsheet's error such as #DIV/0!, which is no comment.
    (Kind.UNKNOWN, r"[^\W\d]+(?:'[^\W\d]+)?|#(?:n/a|name\?|[a-z/0]+!|#+(?=[,;\t]))"),
    # The signs of "+1 -2".
    (Kind.BULLS, r"(?<![a-z+])\+(?=\d)"),
    (Kind.COWS, r"(?<![a-z-])-(?=\d)"),
    # Arrows and punctuation. A "?" is one only before a number: after a score it casts doubt.
    (Kind.MARK, r"[-=]++>+|[,.。;:!=|/&*()\[\]{}\"'→⇒➡…\t]|\?(?= *\d)"),
    # A "#" that starts no comment: "#2", "Guess #:", "Guess # 2:" or a heading "#,".
    (Kind.MARK, r"#(?=\d\d?(?!\d)| ?[:,;|\t])|(?<=[a-z] )#(?= ?\d+[:.)])|(?<== )#"),
    # +--
    (Kind.SIGNS, r"[-+]+"),
    (Kind.COMMENT, "#"),
    (Kind.UNKNOWN, r"\S"),
]
HYPHEN = r"(?<=[a-z]{2})-(?=[a-z])"  # That of "well-placed" is skipped, as a space is.
SCANNER = re.compile(rf"(?![ ]|{HYPHEN})(?:{'|'.join(f'({shape})' for _, shape in SHAPES)})")

# A spreadsheet's cell in quotes, which may hold line breaks.
QUOTED = r'"(?:[^"]|"")*+"'
QUOTED_CELL = re.compile(rf"(?<=[,;\t]){QUOTED}(?![^,;\t\r\n])|^{QUOTED}(?=[,;\t])", re.MULTILINE)
# A blank line, or one such as +-----+-----+.
RULED_LINE = re.compile(r"\s*+(?:[-=_*+|~:#─-╿]\s*+){9,}+|\s*")


class Token(NamedTuple):
    """A word, a phrase, a number or a mark. Its text is in lower case, from `start` to `end`."""

    kind: Kind
    text: str
    start: int
    end: int


Tokens = Sequence[Token]


class Line(NamedTuple):
    """A line of the input, or the piece of it that some of its tokens cover."""

    number: int
    whole: str
    tokens: Tokens = ()
    is_typed: bool = False  # Whether it is a clue given by itself, and numbered among those.

    @property
    def raw(self) -> str:
        """Its text, as it was given."""
        return self.whole[self.tokens[0].start : self.tokens[-1].end] if self.tokens else self.whole

    @property
    def shown(self) -> str:
        """Where it stands and what it says, for a question or a message."""
        text = quoted(" ".join(self.raw.split()), MAX_QUOTED)
        return (
            _("Clue {number}: {text}", number=self.number, text=text)
            if self.is_typed
            else _("Line {number}: {text}", number=self.number, text=text)
        )

    def piece(self, tokens: Tokens) -> "Line":
        """The part of this line that these tokens cover."""
        return Line(self.number, self.whole, tokens, self.is_typed)


def lines_of(text: str) -> Iterator[Line]:
    """The lines of a text that say anything, each with its tokens."""
    lines = (Line(number, raw, tokenise(raw)) for number, raw in _numbered(text))
    return (line for line in lines if line.tokens)


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number in the text. A quoted cell with line breaks stays in one line."""
    # A NUL stands for each such break, so that the lines after it keep their numbers.
    text = QUOTED_CELL.sub(lambda cell: "\0".join(cell[0].splitlines()), as_shown(text))
    number = 1
    for raw in text.splitlines():
        if raw[MAX_LINE_LENGTH:].strip() and "#" not in raw[:MAX_LINE_LENGTH]:
            raise InvalidClue(
                _(
                    "Line {number}: This line is too long to be a clue like 1234=1B2C.",
                    number=number,
                )
            )
        if not RULED_LINE.fullmatch(raw):
            yield number, raw[:MAX_LINE_LENGTH].replace("\0", " ")
        number += 1 + raw.count("\0")


def tokenise(raw: str) -> list[Token]:
    """The tokens of one line. Words that make a known phrase are one token."""
    matches = list(SCANNER.finditer(raw.translate(PLAIN_FORMS).lower().replace("(s)", "   ")))
    tokens, index = [], 0
    while index < len(matches):
        match = matches[index]
        text, kind = match[0], SHAPES[(match.lastindex or 0) - 1][0]
        if kind is Kind.UNKNOWN:
            kind = KINDS.get(text, kind)
        elif not text.isascii():
            text = tidy(text)  # The digits of other scripts.
        phrase, last = text, index
        while phrase in OPENINGS and (last := last + 1) < len(matches):
            if (phrase := f"{phrase} {matches[last][0]}") in KINDS:
                text, kind, index = phrase, KINDS[phrase], last
        tokens.append(Token(kind, text, match.start(), matches[index].end()))
        index += 1
    return tokens


def kinds(tokens: Iterable[Token]) -> set[Kind]:
    return {token.kind for token in tokens}


def texts(tokens: Iterable[Token]) -> list[str]:
    return [token.text for token in tokens]


def meaningful(tokens: Iterable[Token]) -> list[Token]:
    """The tokens that could affect a score, and so not marks or words such as `the`."""
    return [token for token in tokens if token.kind not in SILENT]


def words(tokens: Iterable[Token]) -> list[str]:
    """The texts of the tokens that are made of letters."""
    return [token.text for token in tokens if token.text[0].isalpha()]


def asks(tokens: Tokens) -> bool:
    """Whether they ask for a guess or tell of one, as `Enter a number` and `I tried` do."""
    return not ASKING_WORDS.isdisjoint(texts(tokens))
