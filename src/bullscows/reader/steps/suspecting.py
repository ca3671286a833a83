"""The lines that are asked about because of how they compare with the clues around them.

Each rule here only raises a question. Without it, a clue could be dropped or misread in silence.
"""

import re
from collections import Counter
from collections.abc import Callable

from bullscows.reader.entry import Entries, Entry, Role
from bullscows.reader.guesses import SHORTEST_CODE, numbering_of
from bullscows.reader.reasons import Why
from bullscows.reader.scores import figures, is_pegs, signs
from bullscows.reader.steps.guessless import ending_of
from bullscows.reader.tokens import Tokens, asks, kinds, texts, tokenise
from bullscows.reader.vocabulary import AMOUNTS, EXAMPLE_WORDS, FIGURES, NAMES, REMARKS, Kind

LAYOUT_MARKS = {*"-:=|/>→()[]\t", "->", "=>"}  # These lay a line out, unlike the marks of prose.
MAX_HEADING_TOKENS = 5  # As many as "Here is an example:" has.


def ask_about_like_layouts(entries: Entries) -> Entries:
    """Ask about `2. abcd nada` below `1. 1234 1B2C`, since it is laid out as a clue is.

    If no clue has been found, every line is asked about that is laid out like another line.
    """
    clues = [entry for entry in entries if entry.role is Role.CLUE and entry.guess]
    layouts = Counter(map(_layout, clues or entries))
    fewest_alike = 1 if clues else 2  # With no clues, each line counts itself.

    def looks_like_a_clue(entry: Entry) -> bool:
        if not _is_guessless_prose(entry) or len(entry.wording) < 3:
            return False
        layout, tokens = _layout(entry), entry.line.tokens
        is_a_prompt = any(text in ":>?" for text in texts(tokens[-2:]))  # "Guess 3: q"
        is_alike = len(layout) > 1 and layouts[layout] >= fewest_alike
        return is_alike and not is_a_prompt

    # Above scores that are bare numbers, such a line is their header, which has its own question.
    start = entries.index(clues[0]) if clues and figures(clues[0].wording) else 0
    return [
        entry.left_open(Why.LOOKS_LIKE_A_CLUE)
        if index >= start and looks_like_a_clue(entry)
        else entry
        for index, entry in enumerate(entries)
    ]


def ask_about_like_scores(entries: Entries) -> Entries:
    """Ask about `abcd: 02` or `abcd --`, if a clue that was read has its score in that style."""
    styles = {_style(entry.wording) for entry in entries if entry.score} - {""}

    def ends_like_a_clue(entry: Entry) -> bool:
        ending = ending_of(entry.line.tokens)
        if not kinds(ending) & {*AMOUNTS, *NAMES, Kind.SIGNS} or _style(ending) not in styles:
            return False
        return not kinds(entry.line.tokens) & REMARKS

    return _asking_about(entries, ends_like_a_clue)


def ask_about_mistyped_guesses(entries: Entries, length: int) -> Entries:
    """Ask about `9O12 nada`, which starts with a word that is a guess but for one character."""

    def is_mistyped(entry: Entry) -> bool:
        *first_words, _rest = re.split(r"[^\w?]+", entry.line.raw, maxsplit=3)
        as_long = (word for word in first_words if len(word) == length >= SHORTEST_CODE)
        if not any(sum(map(str.isdecimal, word)) == length - 1 for word in as_long):
            return False
        return not (asks(entry.line.tokens) or kinds(entry.wording) & REMARKS)

    return _asking_about(entries, is_mistyped)


def ask_about_a_header(entries: Entries) -> Entries:
    """Leave `1 2 3 4 B C` open above clues that are not in pegs, as it may be their header."""
    clues = [entry for entry in entries if entry.role is Role.CLUE and entry.guess]
    in_pegs = [_style(clue.wording) == "pegs" for clue in clues]
    if len(clues) < 2 or not in_pegs[0] or any(in_pegs[1:]):
        return entries
    first = clues[0]
    if not "123456789".startswith(first.guess) or first.written == first.guess:
        return entries
    return [entry.left_open(Why.MAY_BE_A_HEADER) if entry is first else entry for entry in entries]


def ask_about_an_example(entries: Entries) -> Entries:
    """Leave the clue in `Example: / 1234 1B2C` open, since it may be about another secret."""
    asked, is_announced = [], False
    for entry in entries:
        is_a_clue = entry.role is Role.CLUE and entry.guess
        asked.append(
            entry.left_open(Why.MAY_BE_AN_EXAMPLE) if is_a_clue and is_announced else entry
        )
        if is_a_clue:
            is_announced = False
        elif entry.role is Role.PROSE and len(entry.wording) <= MAX_HEADING_TOKENS:
            is_announced |= not EXAMPLE_WORDS.isdisjoint(texts(entry.wording))
    return asked


def _is_guessless_prose(entry: Entry) -> bool:
    """Whether an entry is prose with no code. A comment has no wording, and so is not."""
    return entry.role is Role.PROSE and bool(entry.wording) and not entry.guess


def _asking_about(entries: Entries, is_suspect: Callable[[Entry], bool]) -> Entries:
    """Make a clue of each suspect line of prose. It has no guess, and so it is open."""
    return [
        entry.taken_as(Role.CLUE) if _is_guessless_prose(entry) and is_suspect(entry) else entry
        for entry in entries
    ]


def _style(wording: Tokens) -> str:
    """How a score with no counting words is written: `1 2`, `+--` or `BCC`. Empty for any other."""
    if len(figures(wording)) == 2:
        return "numbers"
    return "signs" if signs(wording) else "pegs" if is_pegs(wording) else ""


def _layout(entry: Entry) -> tuple[str, ...]:
    """How a line is laid out: its numbering with # for the number, or else its marks."""
    if numbering := numbering_of(entry.line.tokens):
        return tuple("#" if token.kind in FIGURES else token.text for token in numbering)
    inside_the_guess = tokenise(entry.written) if entry.guess else []
    return tuple(sorted(LAYOUT_MARKS.intersection(texts([*entry.line.tokens, *inside_the_guess]))))
