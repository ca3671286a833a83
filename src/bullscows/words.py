"""Small pieces of English that every layer needs."""

from collections.abc import Iterable

SCORING = "A bull is a right digit in the right place; a cow, in the wrong place."


def plural(count: int, noun: str) -> str:
    """A count with its noun: `1 guess`, `5,040 codes`."""
    ending = "" if count == 1 else "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """A list as in a sentence: `2, 3 and 4`."""
    *first, last = map(str, items)
    return f"{', '.join(first)} {joiner} {last}" if first else last


def visible(text: str) -> str:
    """Someone's text, with a space for each control character."""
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
