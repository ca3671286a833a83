"""Text as lines of tokens. This is the only step that looks at characters."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bullscows.reader.screens import as_shown
from bullscows.reader.vocabulary import KINDS, OPENINGS, SILENT, Kind
from bullscows.rules import InvalidClue
from bullscows.text.language import _
from bullscows.text.words import quoted, tidy

MAX_LINE_LENGTH = 15_000  # Room for the most clues that are read, parted by semicolons.
MAX_QUOTED = 200

# One character for another, so that a token's place holds in the text as it was given.
PLAIN_FORMS = {
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},  # East Asian keyboards type these.
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    **dict.fromkeys(map(ord, "“”„«»"), '"'),
    **dict(zip(map(ord, "‘’、│\u20e3İ_`\ufe0f"), "'',|]i   ", strict=True)),
}
DATE = (
    r"\d{4}(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d\d?t?|\d\d?(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d{2,4}"
    r"|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?|\d{4}[年년]"
)
# The first that matches wins. Some scripts put no space beside a number, so only a-z touch one.
SHAPES = [
    (Kind.UNKNOWN, r"(?![abcrw]+(?![^\W\d]|')|an )[^\W\d]+(?:'[^\W\d]+)?"),  # Most words, at once.
    (Kind.DATE, rf"(?:{DATE})(?!\d)"),
    (Kind.FILLER, r"(?:10{2,}|0{3,}) ?(?:-|~|to|and) ?9{3,}|\d-digit|an?(?= \d+[ -][a-z]{2})"),
    (Kind.FILLER, r"(?<=\d)'s\b"),
    (Kind.ORDINAL, r"\d+(?:st|nd|rd|th)\b"),
    (Kind.CODE, r"(?<![a-z])\d{3,}+(?![a-z]|\.\d)"),
    (Kind.DIGIT, r"(?<![a-z#])(?<!\d\w)\d(?![\da-z]|\.\d)"),
    (Kind.NUMBER, r"\d+"),
    (Kind.COUNT, r"(?<!\d)an?(?= (?!and )[a-z]{2})"),
    # Pegs such as BWW are taken a letter at a time.
    (Kind.UNKNOWN, r"(?=(?:[bc]{1,22}|[bw]{1,22}|[rw]{1,22}|[ab]{1,22})(?![^\W\d]|'))."),
    (Kind.UNKNOWN, r"[^\W\d]+(?:'[^\W\d]+)?|#(?:n/a|name\?|[a-z/0]+!|#+(?=[,;\t]))"),
    (Kind.BULLS, r"(?<![a-z+])\+(?=\d)"),
    (Kind.COWS, r"(?<![a-z-])-(?=\d)"),
    (Kind.MARK, r"[-=]++>+|[,.。;:!=|/&*()\[\]{}\"'→⇒➡…\t]|\?(?= *\d)"),
    (Kind.MARK, r"#(?=\d\d?(?!\d)| ?[:,;|\t])|(?<=[a-z] )#(?= ?\d+[:.)])|(?<== )#"),
    (Kind.SIGNS, r"[-+]+"),
    (Kind.COMMENT, "#"),
    (Kind.UNKNOWN, r"\S"),
]
HYPHEN = r"(?<=[a-z]{2})-(?=[a-z])"
SCANNER = re.compile(rf"(?![ ]|{HYPHEN})(?:{'|'.join(f'({shape})' for _, shape in SHAPES)})")

QUOTED = r'"(?:[^"]|"")*+"'
QUOTED_CELL = re.compile(rf"(?<=[,;\t]){QUOTED}(?![^,;\t\r\n])|^{QUOTED}(?=[,;\t])", re.MULTILINE)
RULED_LINE = re.compile(r"\s*+(?:[-=_*+|~:#─-╿]\s*+){9,}+|\s*")


class Token(NamedTuple):
    """A word, a phrase, a number or a mark: in lower case, and with its place in the line."""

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
        return Line(self.number, self.whole, tokens, self.is_typed)


def lines_of(text: str) -> Iterator[Line]:
    """The lines that say anything. A quoted cell, or a column of digits, makes one line."""
    for is_digit, group in groupby(_numbered(text), lambda each: _is_one_digit(each[1])):
        run = list(group)
        if is_digit and len(run) > 2:  # Tiles, copied from a page.
            run = [(run[0][0], "".join(raw.strip() for _, raw in run))]
        lines = (Line(number, raw, tokenise(raw)) for number, raw in run)
        yield from (line for line in lines if line.tokens)


def _is_one_digit(raw: str) -> bool:
    return len(raw.strip()) == 1 and raw.strip().isdecimal()


def _numbered(text: str) -> Iterator[tuple[int, str]]:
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
    """The tokens that could bear on a score."""
    return [token for token in tokens if token.kind not in SILENT]


def words(tokens: Iterable[Token]) -> list[str]:
    """The texts of the tokens that are made of letters."""
    return [token.text for token in tokens if token.text[0].isalpha()]
