"""Reading a code, or a set of digits."""

import re

from bullscows.rules import ALL_DIGITS, InvalidCode, InvalidRules, Rules
from bullscows.words import quoted


def tidy(text: str) -> str:
    """Drop the outer spaces and any byte order mark, and write every script's digits as 0-9."""
    text = text.replace("\ufeff", "").strip()
    if text.isascii():
        return text
    return "".join(str(int(char)) if char.isdecimal() else char for char in text)


def read_code(entry: str, rules: Rules) -> str:
    """The legal code that `entry` spells. Raises InvalidCode with the reason if there is none."""
    if not isinstance(entry, str):
        raise InvalidCode('A code is a string, such as "0123".')
    code = tidy(entry)
    if fault := rules.fault(code):
        raise InvalidCode(fault)
    return code


def read_digits(entry: str) -> str:
    """Spell out `1-9`, `123456` or `0-3,7`."""
    digits = ""
    for first, last, other in re.findall(r"([0-9])(?:-([0-9]))?|([^\s,])", tidy(entry)):
        if other or (last and last < first):
            raise InvalidRules(f"Cannot read the digits {quoted(entry)}. Write 1-9 or 123456.")
        digits += ALL_DIGITS[int(first) : int(last or first) + 1]
    if len(set(digits)) < len(digits):
        raise InvalidRules(f"The digits {quoted(entry)} name one twice. Write 1-9 or 123456.")
    return digits
