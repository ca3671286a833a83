"""Reading scores and secrets in what a pupil's game prints, in whatever words it has."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from bullscows.rules import Clue, Rules, Score
from bullscows.solver.position import Position
from bullscows.words import tidy, visible

ANY_DIGITS = Rules(repeats=True)  # A faulty program may draw any of these as its secret.

ESCAPE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a]*\a|c)")
# 1958, or 1 9 5 8, or ['1', '9', '5', '8']. As a number, 0958 is printed with three digits.
CODE = re.compile(r"(?<![\d.])\d{3,5}(?!\.?\d)|(?<!\d)\d([ ,'\"|\[\]-]{1,4})\d\1\d\1\d(?!\d)")
NUMBER_WORDS = {"no|none|zero": 0, "one|an?(?= (?:bull|cow))": 1, "two": 2, "three": 3, "four": 4}
GAP = r"(?:(?!bull|cow)[^\d\n])*"
LABELLED = [r"{}s?\W*(\d+)", r"(\d+) *{}", r"{}" + GAP + r"(\d+)", r"(\d+)" + GAP + r"{}"]


class Layout(NamedTuple):
    """Where a score is in a reply: for bulls and for cows, a pattern and which of its matches."""

    bulls: tuple[str, int]
    cows: tuple[str, int]

    def counts(self, printed: str) -> list[int | None]:
        text, counts = numerals(printed), []
        for pattern, index in self:
            found = re.findall(pattern, text)
            counts.append(int(found[index][:9]) if -len(found) <= index < len(found) else None)
        return counts

    def score(self, printed: str) -> Score | None:
        """None if there is no score. Some programs leave out a count that is 0."""
        bulls, cows = self.counts(printed)
        return None if bulls is None and cows is None else Score(bulls or 0, cows or 0)

    def clues(self, turns: Sequence[tuple[str, str]]) -> list[Clue]:
        """The clues of these guesses and replies. One like "No match" counts as nothing right."""
        return [Clue(guess, self.score(printed) or Score(0, 0)) for guess, printed in turns]


BY_LABEL = [
    Layout((pattern.format("bull"), index), (pattern.format("cow"), index))
    for pattern in LABELLED
    for index in (-1, 0)
]
BY_ORDER = [
    Layout((r"\d+", bulls), (r"\d+", cows))
    for indexes in (range(4), range(-4, 0))
    for bulls, cows in permutations(indexes, 2)
]


def find_layout(games: Sequence[Sequence[tuple[str, str]]]) -> Layout | None:
    """The layout under which most of these games have a possible secret.

    Labels are believed where they are the wrong way round, and where nothing makes sense.
    """
    replies = [printed for game in games for _, printed in game]

    def whole(layout: Layout) -> int:
        return sum(None not in layout.counts(printed) for printed in replies)

    def sense(layout: Layout) -> int:
        return sum(bool(fitting(layout.clues(game))) for game in games)

    merits: dict[Layout, int] = {}
    for each in sorted(filter(whole, BY_LABEL), key=whole, reverse=True):
        merits[each] = max(sense(each), sense(Layout(each.cows, each.bulls)))
        if merits[each] == len(games):
            return each
    for each in BY_ORDER:
        if whole(each) > len(replies) / 2 and (merit := sense(each)) >= len(games) / 3:
            merits[each] = merit
    return max(merits, key=merits.__getitem__, default=None)


def fitting(clues: Sequence[Clue]) -> list[str]:
    """Every string of four digits that these clues allow."""
    if any(clue.bulls + clue.cows > ANY_DIGITS.length for clue in clues):
        return []
    return Position.of(ANY_DIGITS, clues).candidates.texts()


def plain(printed: str) -> str:
    """Output without its colours and other control characters."""
    return "\n".join(map(visible, ESCAPE.sub("", printed).replace("\r\n", "\n").split("\n")))


def codes(printed: str) -> list[str]:
    """What might be a secret. The bounds of the rules are not."""
    found = (re.sub(r"\D", "", tidy(match[0])) for match in CODE.finditer(printed))
    return [code for code in found if code not in ("1000", "9999")]


@lru_cache(maxsize=1000)
def numerals(printed: str) -> str:
    """A reply in lower case, with its counts as digits and its codes left out."""
    text = CODE.sub("code", printed.lower())
    for words, number in NUMBER_WORDS.items():
        text = re.sub(rf"\b(?:{words})\b", str(number), text)
    return text


@lru_cache(maxsize=1000)
def shape(printed: str) -> str:
    """A reply apart from its numbers."""
    return re.sub(r"\d+", "#", numerals(printed))
