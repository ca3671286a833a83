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

# Where a number stands in a reply: its index among the numbers, from either end, or the words
# around it. `numbers_by_place` has an example.
Place = int | tuple[str, ...]


def plain(printed: str) -> str:
    """Output without its colours and other control characters."""
    lines = ESCAPE.sub("", printed).replace("\r\n", "\n").expandtabs().split("\n")
    return "\n".join(line if line.isprintable() else visible(line) for line in lines)


def shows(printed: str, code: str) -> bool:
    """Whether the code was printed: as 1958, as ['1', '9', '5', '8'], or one digit to a line."""
    spelt = r"(?:\W{0,8}|,? and )".join(code)
    return bool(re.search(rf"(?<!\d){spelt}(?!\d)", _simplified(printed)))


def shows_among_more(printed: str, code: str) -> bool:
    """Whether the code is only a part of a row of single digits, as 1958 is in `1 9 5 8 2 0`."""
    rows = (row[0] for row in re.finditer(r"(?<!\d)\d([ ,'-]{1,4})\d(?:\1\d)*(?!\d)", printed))
    return any(code in digits != code for digits in (re.sub(r"\D", "", row) for row in rows))


def without(printed: str, *codes: str) -> str:
    """A reply in a form that can be compared, with # for these codes and for long numbers.

    The text is put in lower case, English counts become digits, and a long number is one of three
    digits or more. So "1234 has Two bulls" becomes "# has 2 bulls".
    """
    text = _simplified(printed)
    for code in codes:
        # An entry of one or two characters could be a count as well, so it is left in.
        for separator in SEPARATORS if len(code) > 2 else ():
            text = text.replace(separator.join(code), "#")
    return re.sub(r"\d[\d#]{2,}|#[\d#]+|\d+#", "#", text)


def lines(reply: str) -> set[str]:
    """The different lines of a reply, stripped, and without blank ones."""
    return {line.strip() for line in reply.splitlines()} - {""}


@lru_cache(maxsize=2000)
def shape(line: str) -> str:
    """A line with # for each number, and with each letter or word that repeats written once.

    So "2 bulls" has the shape "# buls", and the tallies "bbc" and "bc" have one shape.
    """
    words = re.sub(r"(.)\1+", r"\1", re.sub(r"\d", "#", line)).split()
    return " ".join(word for word, _ in groupby(words))


def shapes(*replies: str) -> set[str]:
    """The shapes of all the lines in these replies."""
    return {shape(line) for reply in replies for line in lines(reply)}


def has_words(line: str) -> bool:
    """Whether a line has more than numbers and punctuation. An emoji counts as a word."""
    return bool(WORD.search(line)) or not line.isascii()


def numbers(reply: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", reply)]


def places_holding(replies: Sequence[str], counts: Sequence[int]) -> list[Place]:
    """The places where every reply has its count, given one count for each reply.

    For "1 bull" and "3 bulls", with the counts 1 and 3, one such place is before "bul". A reply
    with no number at a place is taken to say 0 there, since a program may leave out "0 bulls".
    """
    found = [*map(numbers_by_place, replies)]
    places = dict.fromkeys(place for each in found for place in each)
    for each, count in zip(found, counts, strict=True):
        places = {place: None for place in places if each.get(place, 0) == count}
    return [*places]


def numbers_by_place(reply: str) -> dict[Place, int]:
    """Each number of a reply, under every way of saying where that number stands.

    In "1 bull, 2 cows" the 2 has index 1 from the start and -1 from the end. It is after "bul" and
    before "cow", and it is the second number in a line with just those words.
    """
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
    """The text in lower case, with English counts as digits: "No cows" becomes "0 cows"."""
    text = unicodedata.normalize("NFKC", printed).lower()
    # The words "a bull" are a count, except in a line such as "5 is a bull".
    text = re.sub(r"(?<!is )\ba (?=bull|cow)", "1 ", text)
    return NUMBER_WORD.sub(lambda word: NUMERALS[word[0]], text)
