"""A terminal's log, as its screen showed it."""

import re
from collections import defaultdict

from bullscows.files.documents import TERMINAL_CODES

INVISIBLE = re.compile(rf"[\u200b\u200e\u200f\a]|{TERMINAL_CODES}")
TO_A_COLUMN = re.compile(r"\x1b\[\d*[CG]")
COLOURED_PEG = re.compile(r"(\x1b\[[\d;:]*m)([●○])")
RESETS = "\x1b[m", "\x1b[0m"
UNKNOWN_PEG = "◉"


def as_shown(text: str) -> str:
    """The text without a terminal's codes, and without what a backspace took away."""
    text = INVISIBLE.sub("", TO_A_COLUMN.sub(" ", _without_doubtful_pegs(text)))
    if "\b" not in text:
        return text
    kept: list[str] = []
    for character in text:
        if character != "\b":
            kept.append(character)
        elif kept and kept[-1] not in "\r\n":
            kept.pop()
    return "".join(kept)


def _without_doubtful_pegs(text: str) -> str:
    """Make a peg unknown if it comes in two colours, since those then tell bulls from cows."""
    colours = defaultdict[str, set[str]](set)
    for colour, peg in COLOURED_PEG.findall(text):
        colours[peg] |= {colour} - {*RESETS}
    for peg in (peg for peg, each in colours.items() if len(each) > 1):
        text = text.replace(peg, UNKNOWN_PEG)
    return text
