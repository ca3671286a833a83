"""Which clues are scored in the same words, known or not, so that one answer does for all."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import pairwise

from bullscows.reader.entry import Entry
from bullscows.reader.guesses import numbering_of
from bullscows.reader.tokens import Line, Tokens, texts
from bullscows.reader.vocabulary import Kind

MAX_LINES = 3  # Above the first guess, that may hold its score.
MAX_COMPARED = 100  # Characters of a line, and lines.
PUNCTUATION = " ,.;。:)"


def link_same_wordings(clues: Sequence[Entry]) -> None:
    """Point each clue at the first one whose score has the same words.

    The words are all that stands on the side of the guess where the scores are, or on both sides
    if that cannot be told. Too many words only cost a question, and too few a wrong answer.
    """
    clues = [clue for clue in clues if clue.guess]
    if len(clues) < 2 or _is_cut_wrongly(clues):
        return
    lines = [line for clue in clues for line in (*clue.lines, *clue.below)]
    numbered = _numbered([*clues[0].above[-1:], *lines], clues[0].line)

    def said(lines: Iterable[Line]) -> list[str]:
        return list(filter(None, (_spelled(line.tokens[numbered[id(line)] :]) for line in lines)))

    *inner, ending = (said([*clue.lines[1:], *clue.below]) for clue in clues)
    between = [text for below in inner for text in below]
    opening = said(clues[0].above[-MAX_LINES:])
    looks_above = _resembles(opening[-1:], between)
    looks_below = not looks_above or _resembles(ending, between)
    depth = max(len(clues[-1].lines) - 1, *map(len, inner))  # Past that are title and ending.
    firsts: dict[tuple[str, ...], Entry] = {}
    sides = pairwise([opening[-depth:], *inner, ending[:depth]])
    for clue, (above, below) in zip(clues, sides, strict=True):
        beside = _beside(clue, numbered[id(clue.line)])
        wording = (*(above if looks_above else []), beside, *(below if looks_below else []))
        if not (clue.score or beside):
            clue.told_in += clue.above[-depth:] if looks_above else []
            clue.told_in += clue.below[:depth] if looks_below else []
        if any(wording):
            clue.like = firsts.setdefault(wording, clue)


def _is_cut_wrongly(clues: Sequence[Entry]) -> bool:
    """Whether a paragraph ends in a bare guess, so that each score stands in the piece before."""
    last = clues[-1]
    return last.line.number == clues[-2].line.number and not (last.label or _beside(last, 0))


def _beside(clue: Entry, start: int) -> str:
    """The words on the line of a guess, from token `start` on, without what is only a label."""
    label = clue.label[start:]
    before, after = _spelled(label), _spelled(clue.line.tokens[len(clue.label) + 1 :])
    is_a_label = not clue.is_stray or len(numbering_of(label)) == len(label)
    is_short = len(before) < len(after) or not (after or " " in before or clue.is_stray)
    return after if is_a_label and is_short else f"{before} # {after}"


def _spelled(tokens: Tokens) -> str:
    return " ".join(texts(tokens)).strip(PUNCTUATION)


def _resembles(lines: Sequence[str], others: Sequence[str]) -> bool:
    starts = [other[:MAX_COMPARED] for other in others[:MAX_COMPARED]]
    return any(get_close_matches(line[:MAX_COMPARED], starts, cutoff=0.5) for line in lines[:1])


def _numbered(lines: Iterable[Line], first_guess: Line) -> Counter[int]:
    """By the id of each line that starts with a number that counts up: the tokens up to that.

    Numbers that start below the first guess may be scores, as in `Toros 1`, and so do not count.
    """
    series = defaultdict(list)
    for line in lines:
        for index, token in enumerate(line.tokens[:3]):
            if token.kind is not Kind.CODE and (number := re.match(r"\d{1,4}", token.text)):
                series[tuple(texts(line.tokens[:index]))].append((int(number[0]), line, index))
                break
    counting_up = (
        found
        for found in series.values()
        if len(found) > 2
        and found[0][1].number <= first_guess.number
        and all(a[0] + 1 == b[0] for a, b in pairwise(found))
    )
    return Counter({id(line): index + 1 for found in counting_up for _, line, index in found})
