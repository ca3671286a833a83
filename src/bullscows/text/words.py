"""Small pieces of wording that every layer needs."""

import re
from collections.abc import Iterable
from datetime import date
from typing import Literal

from bullscows.text.language import ENGLISH, N_, _, spoken

SCORING = N_("A bull is a right digit in the right place; a cow, in the wrong place.")
# What a sentence may leave at the end of a link or a token.
CLOSING_MARKS = ".,;:!?)]>\"'’”»…。，、！？）」 "
ORDINALS = [
    # Translators: first to ninth are only ever places in a code, counted from the left. Leave out
    # the word for "place", which each message adds, and agree with it: "primera", "첫째".
    N_("first"), N_("second"), N_("third"), N_("fourth"), N_("fifth"),
    N_("sixth"), N_("seventh"), N_("eighth"), N_("ninth"),
]  # fmt: skip
NUMBERS = [
    "no",
    # Translators: one to ten are counts, in words so that nobody takes them for digits of a code.
    # Each message adds its own noun or counter ("두" for "두 개"), and a numeral will do only if a
    # counter always follows it. "one" agrees with "digit": other nouns have a singular message.
    N_("one"), N_("two"), N_("three"), N_("four"), N_("five"),
    N_("six"), N_("seven"), N_("eight"), N_("nine"), N_("ten"),
]  # fmt: skip
# By Babel's name for each form of a date, how English writes it.
DATE_FORMS = {"yMMMd": "%Y-%m-%d", "yMMMM": "%B %Y", "MMMM": "%B", "E": "%a"}


def plural(count: int, noun: str) -> str:
    """A count with its noun: `1 guess`, `5,040 codes`. For the terminal, which is in English."""
    ending = "" if count == 1 else "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"


def ordinal(place: int) -> str:
    """A place in a code, counted from 0, in words: `first`."""
    if place < len(ORDINALS):
        return _(ORDINALS[place])
    # Translators: this and the next two are places after the ninth, such as 10th and 21st.
    usual = N_("{number}th")
    return _({20: N_("{number}st"), 21: N_("{number}nd")}.get(place, usual), number=place + 1)


def counted(count: int) -> str:
    """A count in words, so that it is not taken for a digit. Zero needs its own sentence."""
    return _(NUMBERS[count]) if 0 < count < len(NUMBERS) else str(count)


def listed(items: Iterable[object], joiner: Literal["and", "or"] = "and") -> str:
    """A list as in a sentence: `2, 3 and 4`."""
    *first, last = map(str, items)
    if spoken() == ENGLISH:  # Here the first prompt and the sandbox do without Babel.
        return f"{', '.join(first)} {joiner} {last}" if first else last
    from babel.lists import format_list

    return format_list([*first, last], "standard" if joiner == "and" else "or", spoken())


def dated(day: date, form: str = "yMMMd") -> str:
    """A date, or its month or weekday, as the spoken language writes it."""
    if spoken() == ENGLISH:
        return day.strftime(DATE_FORMS[form])
    from babel.dates import format_date, format_skeleton

    if form in ("MMMM", "E"):  # Not every language has a skeleton for these.
        return format_date(day, form.replace("M", "L"), spoken())
    return format_skeleton(form, day, locale=spoken())


def grouped(count: int) -> str:
    """A number with its thousands set apart, if the spoken language does that with commas."""
    # Translators: Write {count} if a comma is your decimal mark.
    return _("{count:,}", count=count)


def paragraph(sentences: Iterable[str | None]) -> str:
    """The sentences that are not empty, in a row. Chinese and Japanese put no space between."""
    return re.sub("(?<=[。！？]) ", "", " ".join(filter(None, sentences)))


def visible(text: str) -> str:
    """Someone's text, with a space for each control character.

    A byte of a file's name that is not UTF-8 is shown by its number, so that two such names differ.
    """
    text = re.sub("[\udc80-\udcff]", lambda byte: f"%{ord(byte[0]) & 0xFF:X}", text)
    return "".join(char if char.isprintable() else " " for char in text)


def quoted(text: str, limit: int = 60) -> str:
    """Someone's text, made short and free of control characters, for a message."""
    shown = visible(text[:limit])
    return f'"{shown}..."' if len(text) > limit else f'"{shown}"'


def tidy(text: str) -> str:
    """Drop the outer spaces and any byte order mark, and write every script's digits as 0-9."""
    text = text.replace("\ufeff", "").strip()
    if text.isascii():
        return text
    return "".join(str(int(char)) if char.isdecimal() else char for char in text)
