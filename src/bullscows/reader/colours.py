"""Mastermind's colours, which stand for the digits 1 to 6."""

import re

from bullscows.reader.vocabulary import COLOURS, OTHER_COLOURS
from bullscows.words import listed

DIGITS = "123456"
INITIALS = "".join(colour[0] for colour in COLOURS)
COLOUR = f"(?:{'|'.join(COLOURS)}|[{INITIALS}])"
KEY = listed(f"{colour} is {digit}" for digit, colour in zip(DIGITS, COLOURS, strict=True))


def find_colours(text: str, count: int) -> re.Match[str] | None:
    """The first run of `count` colours, by name or initial."""
    gap = r"(?:,? and |[-\s,;/|'\"\[\]()]{1,6})"
    run = rf"{COLOUR}(?:{gap}{COLOUR}){{{count - 1}}}|[{INITIALS}]{{{count},}}"
    return re.search(rf"(?<!\w)(?<!\w')(?:{run})(?!\w)", text)


def is_palette(text: str) -> bool:
    """Whether it lists every colour, as the rules of a game do."""
    run = find_colours(text, len(COLOURS))
    return all(name in text for name in COLOURS) or bool(run and {*as_digits(run[0])} == {*DIGITS})


def is_colourful(text: str) -> bool:
    """Whether it has enough colours, of ours or not, to have been meant as a guess."""
    names = re.findall(rf"\b(?:{'|'.join(COLOURS)}|{OTHER_COLOURS})\b", text)
    return len(names) >= 3 and bool({*names} - {"black", "white", "red"})


def as_digits(colours: str) -> str:
    return "".join(DIGITS[INITIALS.index(name[0])] for name in re.findall(COLOUR, colours))


def in_colours(code: str) -> str:
    return " ".join(COLOURS[DIGITS.index(digit)] for digit in code)
