"""A terminal's log, as its screen showed it."""

import re
from collections import defaultdict

from bullscows.files.documents import TERMINAL_CODES

INVISIBLE = re.compile(rf"[\u200b\u200e\u200f\a]|{TERMINAL_CODES}")
TO_A_COLUMN = re.compile(r"\x1b\[\d*[CG]")  # A jump of the cursor, which leaves a gap.
COLOURED_PEG = re.compile(r"(\x1b\[[\d;:]*m)([●○])")
RESETS = "\x1b[m", "\x1b[0m"
UNKNOWN_PEG = "◉"


def as_shown(text: str) -> str:
    """The text without a terminal's codes, and without what a backspace rubbed out."""
    text = INVISIBLE.sub("", TO_A_COLUMN.sub(" ", _with_two_coloured_pegs_unknown(text)))
    if "\b" not in text:
        return text
    kept: list[str] = []
    for character in text:
        if character != "\b":
            kept.append(character)
        elif kept and kept[-1] not in "\r\n":
            kept.pop()
    return "".join(kept)


def _with_two_coloured_pegs_unknown(text: str) -> str:
    """Replace a peg that comes in two colours with one that the reader does not know.

    A green ● beside a yellow ● is a bull and a cow, but without their colours both would be bulls.
    """
    colours = defaultdict[str, set[str]](set)
    for colour, peg in COLOURED_PEG.findall(text):
        colours[peg] |= {colour} - {*RESETS}
    for peg in (peg for peg, each in colours.items() if len(each) > 1):
        text = text.replace(peg, UNKNOWN_PEG)
    return text
