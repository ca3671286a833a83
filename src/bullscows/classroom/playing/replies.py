"""Comparing what a game printed, without knowing its language.

Two lines have the same *shape* if they differ only in their numbers. So "1 bulls" and "2 bulls" are
one kind of line, and "Use four digits" is another.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from bullscows.files.documents import TERMINAL_CODES
from bullscows.text.words import NUMBERS, visible

ESCAPE = re.compile(TERMINAL_CODES)
WORD = re.compile(r"[^\W\d_]+")
NUMERALS = {word: str(number) for number, word in enumerate(NUMBERS)} | {"none": "0", "zero": "0"}
NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(NUMERALS)})\b")
SEPARATORS = "", " ", ", ", "', '", ",", "-", " - ", " | "  # Between the digits of a code.

# Where a number stands in a reply: its turn from either end, or the start of a word beside it.
Place = int | tuple[str, ...]


def plain(printed: str) -> str:
    """Output without its colours and other control characters."""
    lines = ESCAPE.sub("", printed).replace("\r\n", "\n").expandtabs().split("\n")
    return "\n".join(line if line.isprintable() else visible(line) for line in lines)


def shows(printed: str, code: str) -> bool:
    """Whether the code is there: as 1958, as ['1', '9', '5', '8'], or with a digit on each line."""
    spelt = r"(?:\W{0,8}|,? and )".join(code)
    return bool(re.search(rf"(?<!\d){spelt}(?!\d)", _simplified(printed)))


def shows_among_more(printed: str, code: str) -> bool:
    """Whether the code is only a part of a row of single digits, as 1958 is in `1 9 5 8 2 0`."""
    rows = (row[0] for row in re.finditer(r"(?<!\d)\d([ ,'-]{1,4})\d(?:\1\d)*(?!\d)", printed))
    return any(code in digits != code for digits in (re.sub(r"\D", "", row) for row in rows))


def without(printed: str, *codes: str) -> str:
    """A reply in lower case, with its counts as digits, and # for these codes and long numbers."""
    text = _simplified(printed)
    for code in codes:
        for separator in SEPARATORS if len(code) > 2 else ():
            text = text.replace(separator.join(code), "#")
    return re.sub(r"\d[\d#]{2,}|#[\d#]+|\d+#", "#", text)


def lines(reply: str) -> set[str]:
    return {line.strip() for line in reply.splitlines()} - {""}


@lru_cache(maxsize=2000)
def shape(line: str) -> str:
    """A line with # for each number, and with each letter or word that repeats written once.

    So "2 bulls" has the shape "# buls", and the tallies "bbc" and "bc" have one shape.
    """
    words = re.sub(r"(.)\1+", r"\1", re.sub(r"\d", "#", line)).split()
    return " ".join(word for word, _ in groupby(words))


def shapes(*replies: str) -> set[str]:
    return {shape(line) for reply in replies for line in lines(reply)}


def has_words(line: str) -> bool:
    """Whether a line has more than numbers and punctuation. An emoji counts as a word."""
    return bool(WORD.search(line)) or not line.isascii()


def numbers(reply: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", reply)]


def places_holding(replies: Sequence[str], counts: Sequence[int]) -> list[Place]:
    """The places that hold the right one of these counts in every reply. A 0 may be left out."""
    found = [*map(numbers_by_place, replies)]
    places = dict.fromkeys(place for each in found for place in each)
    for each, count in zip(found, counts, strict=True):
        places = {place: None for place in places if each.get(place, 0) == count}
    return [*places]


def numbers_by_place(reply: str) -> dict[Place, int]:
    """Each number of a reply, under all the places that it has."""
    found: dict[Place, int] = {}
    matches = list(re.finditer(r"\d+", reply))
    for turn, match in enumerate(matches):
        before = reply[: match.start()].rpartition("\n")[2]
        after = reply[match.end() :].partition("\n")[0]
        # Three letters of a word, since its ending may change with the number.
        earlier, later = ([word[:3] for word in WORD.findall(side)] for side in (before, after))
        in_line = "in", *earlier, *later, str(len(numbers(before)))
        beside = ("after", *earlier[-1:]), ("before", *later[:1])
        found |= dict.fromkeys([turn, turn - len(matches), in_line, *beside], int(match[0]))
    return found


def _simplified(printed: str) -> str:
    text = unicodedata.normalize("NFKC", printed).lower()
    text = re.sub(r"(?<!is )\ba (?=bull|cow)", "1 ", text)
    return NUMBER_WORD.sub(lambda word: NUMERALS[word[0]], text)
