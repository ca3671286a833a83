"""Which of the lines that were not read are worth a question, going by the other lines."""

import re
from collections import Counter
from collections.abc import Sequence

from bullscows.reader.entry import Entry, Role, asks
from bullscows.reader.guesses import SHORTEST_CODE, numbering_of
from bullscows.reader.guessless import ending_of
from bullscows.reader.scores import figures, is_like_a_score, is_pegs, is_score, signs
from bullscows.reader.tokens import Line, Tokens, kinds, texts, tokenise, words
from bullscows.reader.vocabulary import AMOUNTS, FIGURES, NAMES, REMARKS, Kind
from bullscows.text.language import _

FRAME = {*"-:=|/>→()[]\t", "->", "=>"}  # The marks that lay a line out, unlike those of prose.


def sift(entries: Sequence[Entry], length: int) -> None:
    """Give each entry its last role, and each clue the unused lines on either side of it."""
    codes = [entry for entry in entries if entry.guess and entry.role is not Role.PART]
    _spare_asides(codes, length)
    _drop_mentions(codes, length)
    if not any(entry.role is Role.CLUE for entry in codes):
        for entry in codes:
            entry.role = Role.CLUE if entry.role is Role.SPARE else entry.role
    _ask_about_lookalikes(entries)
    _ask_about_like_scores(entries)
    _ask_about_mistyped(entries, length)
    _doubt_a_header([entry for entry in codes if entry.role is Role.CLUE])
    between: list[Line] = []
    for entry in entries:
        if entry.role is Role.CLUE:
            entry.above, between = between, entry.below
        elif entry.role is not Role.PART:
            between += entry.lines


def _spare_asides(codes: Sequence[Entry], length: int) -> None:
    """Set aside `Codes left: 720`, and an `Answer: 042` before or after all the clues."""
    labels = Counter(" ".join(words(entry.label)) for entry in codes)
    ends = [] if any(entry.waits for entry in codes[1:-1]) else [*codes[:1], *codes[-1:]]
    for entry in codes:
        label = "" if entry.is_numbered else " ".join(words(entry.label))
        is_odd = entry in ends and label and labels[label] == 1 and len(entry.guess) == length
        is_aside = kinds(entry.line.tokens if entry.is_stray else entry.label) & REMARKS
        if ((is_odd and entry.waits) or is_aside) and not (asks(entry.label) or _is_scored(entry)):
            entry.role = Role.SPARE


def _drop_mentions(codes: Sequence[Entry], length: int) -> None:
    """Pass over a doubtful code with no score, if a clue has used it or it has another length."""
    used = {entry.guess for entry in codes if entry.role is Role.CLUE and not entry.is_stray}
    for entry in codes:
        if entry.is_stray or entry.role is Role.SPARE:
            if not _is_scored(entry) and (entry.guess in used or len(entry.guess) != length):
                entry.role = Role.PROSE
            used.add(entry.guess)


def _is_scored(entry: Entry) -> bool:
    return bool(entry.score) or is_like_a_score(entry.line.tokens) or is_score(entry.wording)


def _ask_about_lookalikes(entries: Sequence[Entry]) -> None:
    """Make a clue of each line that is laid out like one or, if there is none, like another."""
    clues = [entry for entry in entries if entry.role is Role.CLUE and entry.guess]
    frames = Counter(_frame(entry) for entry in clues or entries)
    numbers = [texts(numbering_of(entry.line.tokens)) or [""] for entry in clues]
    # Above bare numbers, such a line is their header.
    start = entries.index(clues[0]) if clues and figures(clues[0].wording) else 0
    for entry in entries[start:]:
        tokens = entry.line.tokens
        if entry.role is Role.PROSE and len(entry.wording) > 2 and not entry.guess:
            is_alike = len(frame := _frame(entry)) > 1 and frames[frame] > (not clues)
            is_a_prompt = any(text in ":>?" for text in texts(tokens[-2:]))
            if is_alike and not is_a_prompt and texts(numbering_of(tokens)) not in numbers:
                entry.role, entry.reason = (
                    Role.CLUE,
                    _("It looks like a clue, but I find no guess."),
                )


def _ask_about_like_scores(entries: Sequence[Entry]) -> None:
    """Make a clue of `abcd: 02` or `abcd --`, if the other clues are scored in the same way."""
    styles = {_style(entry.wording) for entry in entries if entry.score} - {""}
    for entry in entries:
        if entry.role is Role.PROSE and entry.wording and not entry.guess:
            ending = ending_of(entry.line.tokens)
            if kinds(ending) & {*AMOUNTS, *NAMES, Kind.SIGNS} and _style(ending) in styles:
                is_a_rule = entry.line.raw.startswith("---")  # As is "--- Ann ---".
                if not (is_a_rule or kinds(entry.line.tokens) & REMARKS):
                    entry.role = Role.CLUE


def _ask_about_mistyped(entries: Sequence[Entry], length: int) -> None:
    """Make a clue of `9O12 nada`, which starts with a guess but for one character."""
    for entry in entries:
        if entry.role is Role.PROSE and entry.wording and not entry.guess:
            *start, _rest = re.split(r"[^\w?]+", entry.line.raw, maxsplit=3)
            near = (word for word in start if len(word) == length >= SHORTEST_CODE)
            is_mistyped = any(sum(map(str.isdecimal, word)) == length - 1 for word in near)
            if is_mistyped and not (asks(entry.line.tokens) or kinds(entry.wording) & REMARKS):
                entry.role = Role.CLUE


def _doubt_a_header(clues: Sequence[Entry]) -> None:
    """Leave `1 2 3 4 B C` open, if it stands above clues that are not scored in pegs."""
    styles = [_style(clue.wording) for clue in clues]
    if len(clues) > 1 and styles[0] == "pegs" and "pegs" not in styles[1:]:
        first = clues[0]
        if "123456789".startswith(first.guess) and first.written != first.guess:
            first.score, first.reason = None, _("This may be the header of a table.")


def _style(wording: Tokens) -> str:
    """How a score without words is written. Empty for any other."""
    if len(figures(wording)) == 2:
        return "numbers"
    return "signs" if signs(wording) else "pegs" if is_pegs(wording) else ""


def _frame(entry: Entry) -> tuple[str, ...]:
    """How a line is laid out: its numbering without the number, or else the marks that it uses."""
    if numbering := numbering_of(entry.line.tokens):
        return tuple("#" if token.kind in FIGURES else token.text for token in numbering)
    inside = tokenise(entry.written) if entry.guess else []
    return tuple(sorted(FRAME.intersection(texts([*entry.line.tokens, *inside]))))
