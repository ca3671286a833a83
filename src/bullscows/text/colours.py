"""The colours of Mastermind's pegs. They are a way to show and type a code, which stays digits."""

import re
from collections.abc import Iterable, Iterator

from bullscows.text.language import N_, _

COLOURS = {
    "1": N_("red"),
    "2": N_("blue"),
    "3": N_("green"),
    "4": N_("yellow"),
    "5": N_("orange"),
    "6": N_("purple"),
    "7": N_("cyan"),
    "8": N_("magenta"),
}
# Each colour's name in the languages of the catalogues. All are understood, whatever the language
# of the page, so that a shared address means the same to everyone.
OTHER_NAMES = {
    "1": "rojo 赤 빨강 红色 红",
    "2": "azul 青 파랑 蓝色 蓝",
    "3": "verde 緑 초록 绿色 绿",
    "4": "amarillo 黄 노랑 黄色",
    "5": "naranja オレンジ 주황 橙色 橙",
    "6": "morado むらさき 보라 紫色 紫",
    "7": "cian 水色 청록 天蓝色",  # Not 青色, which is cyan in Chinese but blue in Japanese.
    "8": "ピンク 자홍 品红色",
}
DIGIT_OF_NAME = {
    name: digit for digit in COLOURS for name in (COLOURS[digit], *OTHER_NAMES[digit].split())
}
# No two colours share an initial. A name of one character is run together with others as those are.
_DIGIT_OF_INITIAL = str.maketrans(
    {name[0]: digit for digit, name in COLOURS.items()}
    | {name: digit for name, digit in DIGIT_OF_NAME.items() if len(name) == 1}
)


def colours_of(digits: str, repeats: bool) -> dict[str, str]:
    """Each digit's colour, if the board has repeats and its digits run from 1 to at most 8.

    Any other board has no colours.
    """
    is_coloured = repeats and "".join(COLOURS).startswith(digits)
    return {digit: colour_name(digit) for digit in digits} if is_coloured else {}


def colour_name(digit: str) -> str:
    """The name of a digit's colour, in the language that is being spoken."""
    return _(COLOURS[digit])


def digits_of(word: str) -> str | None:
    """The digits for a colour's name, or a run of initials and digits: `rb3y`, `红蓝绿黄`."""
    digits = DIGIT_OF_NAME.get(word.lower()) or word.lower().translate(_DIGIT_OF_INITIAL)
    return digits if re.fullmatch("[0-9]+", digits) else None


def codes_in(text: str, codes: Iterable[str | None]) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it is one of these codes, to be drawn as pegs.

    Only codes that are known to be named are looked for, since a count can look like a code too.
    """
    wanted = {code for code in codes if code and len(code) > 2 and not code.strip("".join(COLOURS))}
    for piece in re.split(r"([0-9]+(?:\.[0-9]+)?)", text) if wanted else [text]:
        yield piece, piece in wanted
