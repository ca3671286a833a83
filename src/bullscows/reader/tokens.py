"""Text as a row of tokens, each with the meaning that the vocabulary gives it."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from bullscows.reader.vocabulary import COLOURED_DISCS, WORDS, Kind
from bullscows.words import tidy

PLAIN_FORMS = {
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},  # East Asian keyboards type these.
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    **dict.fromkeys(map(ord, "“”„«»"), '"'),
    **dict.fromkeys(map(ord, "‘’"), "'"),
    **dict.fromkeys(map(ord, "*_`\xa0\u3000"), " "),  # Markdown's emphasis, and other spaces.
    **dict.fromkeys(map(ord, "\ufe0f\u200b\u200e\u200f"), ""),
    **{ord(disc): f" {colour} " for disc, colour in COLOURED_DISCS.items()},
    ord("、"): ",",
}
LETTER = r"[^\W\d]"
NAMES = {Kind.BULLS, Kind.COWS, Kind.B, Kind.MISS}
PLACES = {Kind.PLACED, Kind.MISPLACED}
AMOUNTS = {Kind.NUMBER, Kind.COUNT}
COUNTING = AMOUNTS | {Kind.ALL}
UNREAD = {Kind.UNKNOWN, Kind.DATE, Kind.ORDINAL}  # No score has these.
SILENT = {Kind.GUESS, Kind.SCORE, Kind.FILLER, Kind.MARK}  # They add nothing to a score.


class Token(NamedTuple):
    kind: Kind
    text: str


def plain(text: str) -> str:
    """In lower case, with one form of each digit, dash and quote."""
    text = tidy(text).translate(PLAIN_FORMS).casefold().strip()
    if "\u20e3" in text:
        text = re.sub("(.)\u20e3", r"[\1]", text)  # Keycap emoji.
    text = text.replace("(s)", "s")
    return re.sub(r"how many ([\w ]{1,40})\?", r"\1:", text) if "?" in text else text


@lru_cache(maxsize=64)  # Several steps look at the same line.
def tokens(text: str) -> tuple[Token, ...]:
    """The tokens of `plain` text."""
    found: list[Token] = []
    for match in _scanner().finditer(" ".join(text.split())):
        if match["pegs"]:
            found += [tokens(letter)[0] for letter in match[0]]
        else:
            kind = Kind.UNKNOWN if match.lastindex is None else WORDS[match.lastindex - 2][0]
            found.append(Token(kind, match[0]))
    return tuple(found)


def telling(text: str) -> list[Token]:
    """The tokens that could bear on a score."""
    return [token for token in tokens(text) if token.kind not in SILENT]


@lru_cache(maxsize=64)
def kinds(text: str) -> frozenset[Kind]:
    return frozenset(token.kind for token in tokens(text))


def mentions(words: str, text: str) -> bool:
    return re.search(rf"\b(?:{words})\b", text) is not None


@cache
def _scanner() -> re.Pattern[str]:
    pegs = rf"(?P<pegs>(?:[bc]{{2,22}}|[bw]{{2,22}}|[rw]{{2,22}}|[ab]{{2,22}})(?!{LETTER}))"
    word_end = rf"(?!(?<={LETTER})'?{LETTER})"
    known = "|".join(f"({words})" for _, words in WORDS)
    return re.compile(rf"(?=\S)(?:{pegs}|(?:{known}){word_end}|{LETTER}+(?:'{LETTER}+)?|\S)")
