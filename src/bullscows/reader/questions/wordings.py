"""Which clues are scored in the same words, known or not, so that one answer does for them all.

With unknown words, the reader cannot tell where a score starts or ends. So it compares all the
text that could be the score. Comparing too much only costs a question, but comparing too little
would copy an answer to a clue that has another score.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from bullscows.reader.entry import Entries, Entry
from bullscows.reader.guesses import numbering_of
from bullscows.reader.tokens import Line, Tokens, texts
from bullscows.reader.vocabulary import Kind

MAX_LINES_ABOVE = 3  # So many lines above the first guess may hold its score.
MAX_COMPARED = 100  # Lines, and characters of each, since comparing them is slow.
PUNCTUATION = " ,.;。:)"


class Wordings(NamedTuple):
    """What the comparison found, by the place of each clue."""

    first_alike: dict[int, int]  # The place of the first clue that has the same wording.
    score_lines: dict[int, list[Line]]  # The lines around an unread guess that hold its score.

    def are_same(self, place: int, other: int) -> bool:
        """Whether the clues at these two places have the same wording."""
        return place in self.first_alike and self.first_alike[place] == self.first_alike.get(other)


def compare_wordings(clues: Entries) -> Wordings:
    """Compare the words beside each guess, and in the lines on the side where the scores are."""
    found, clues = Wordings({}, {}), [clue for clue in clues if clue.guess]
    if len(clues) < 2 or _is_cut_wrongly(clues):
        return found
    lines = [line for clue in clues for line in (*clue.lines, *clue.below)]
    numbering = _numbering_lengths([*clues[0].above[-1:], *lines], clues[0].line)

    def spelled(lines: Iterable[Line]) -> list[str]:
        return list(filter(None, (_spelled(line.tokens[numbering[id(line)] :]) for line in lines)))

    opening = spelled(clues[0].above[-MAX_LINES_ABOVE:])
    *gaps, ending = (spelled([*clue.lines[1:], *clue.below]) for clue in clues)
    # The lines between the guesses are scores. If the line above the first guess resembles them,
    # each score stands above its guess. If the line after the last does too, both sides count.
    between = [text for gap in gaps for text in gap]
    looks_above = _starts_like(opening[-1:], between)
    looks_below = not looks_above or _starts_like(ending, between)
    # No score has more lines than this. Any beyond it are the text's title and its ending.
    depth = max(len(clues[-1].lines) - 1, *map(len, gaps))
    firsts: dict[tuple[str, ...], int] = {}
    sides = pairwise([opening[-depth:], *gaps, ending[:depth]])
    for clue, (above, below) in zip(clues, sides, strict=True):
        beside = _beside(clue, numbering[id(clue.line)])
        wording = (*(above if looks_above else []), beside, *(below if looks_below else []))
        if any(wording):
            found.first_alike[clue.place] = firsts.setdefault(wording, clue.place)
        if not (clue.score or beside):
            found.score_lines[clue.place] = [
                *(clue.above[-depth:] if looks_above else []),
                *(clue.below[:depth] if looks_below else []),
            ]
    return found


def _is_cut_wrongly(clues: Entries) -> bool:
    """Whether a paragraph ends in a bare guess, like `Una: 614. Nada: 780`.

    Each score then stands before its guess, and was cut off with the guess before that.
    """
    last = clues[-1]
    return last.line.number == clues[-2].line.number and not (last.label or _beside(last, 0))


def _beside(clue: Entry, numbering: int) -> str:
    """The words on a guess's own line, after the `numbering` tokens, with # for the guess.

    What stands before the guess is left out if it is only a label, such as `Pista:`. A label that
    is longer than what follows the guess may be the score itself, and so is kept.
    """
    label = clue.label[numbering:]
    before, after = _spelled(label), _spelled(clue.line.tokens[len(clue.label) + 1 :])
    is_a_label = not clue.is_stray or len(numbering_of(label)) == len(label)
    is_short = len(before) < len(after) or not (after or " " in before or clue.is_stray)
    return after if is_a_label and is_short else f"{before} # {after}"


def _spelled(tokens: Tokens) -> str:
    return " ".join(texts(tokens)).strip(PUNCTUATION)


def _starts_like(lines: Sequence[str], others: Sequence[str]) -> bool:
    """Whether the first of these lines resembles any of the others."""
    starts = [other[:MAX_COMPARED] for other in others[:MAX_COMPARED]]
    return any(get_close_matches(line[:MAX_COMPARED], starts, cutoff=0.5) for line in lines[:1])


def _numbering_lengths(lines: Iterable[Line], first_guess: Line) -> Counter[int]:
    """By the id of each line, how many of its first tokens only number it: two in `Pista 3`.

    Those are left out of a wording. They number it if at least three lines start alike, with
    numbers that count up. A series that starts below the first guess may be scores (`Toros 1`).
    """
    series = defaultdict(list)  # By the words before the number.
    for line in lines:
        for index, token in enumerate(line.tokens[:3]):
            if token.kind is not Kind.CODE and (number := re.match(r"\d{1,4}", token.text)):
                series[tuple(texts(line.tokens[:index]))].append((int(number[0]), line))
                break
    lengths = Counter[int]()
    for words_before, numbered in series.items():
        numbers, alike = zip(*numbered, strict=True)
        counts_up = all(before + 1 == after for before, after in pairwise(numbers))
        if len(alike) > 2 and counts_up and alike[0].number <= first_guess.number:
            lengths.update({id(line): len(words_before) + 1 for line in alike})
    return lengths
