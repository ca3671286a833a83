"""Lines that are not clues: comments, titles and what programs say between the turns."""

import re

from bullscows.reader.colours import KEY, find_colours
from bullscows.reader.lines import (
    CODE,
    SPACED_CODE,
    Entry,
    has_code,
    is_known,
    is_like_a_score,
    is_score,
    undated,
)
from bullscows.reader.scores import figures, is_pegs
from bullscows.reader.tokens import COUNTING, NAMES, PLACES, SILENT, kinds, mentions, telling
from bullscows.reader.vocabulary import ASIDE, ASKING, REFUSAL, SPREADSHEET_ERROR, Kind
from bullscows.rules import InvalidClue
from bullscows.words import quoted

JUDGEMENTS = {Kind.RIGHT, Kind.WRONG}
IDLE = SILENT | {Kind.UNKNOWN, Kind.ORDINAL}
MORE_THAN_A_TITLE = re.compile(r"[-+#]|^\W*\d|\d\D+\d|\d{3}")


def is_idle(text: str) -> bool:
    """Whether it has no word of a score, and no number but that of `Day 3`."""
    said = kinds(text)
    if Kind.SCORE in said:  # "Hints:", but not "Reply: 0" or "Guess,Reply".
        return text.rstrip(": ").isalpha()
    return said <= IDLE | {Kind.NUMBER} and not MORE_THAN_A_TITLE.search(text)


def uncommented(line: str) -> str:
    """A # starts a comment, except in `#2 5678`, `Guess #2:` and a spreadsheet's `#DIV/0!`."""
    before, mark, after = line.partition("#")
    if not mark:
        return line
    numbering = r" ?[\d:]" if re.search(r"\w", before) else r"\d\d?\b|\d+\W+\d{3}"
    leads_up = not re.search(r"\d", before) or (has_code(after) and not has_code(before))
    is_numbering = leads_up and re.match(numbering, after)
    if is_numbering or re.match(SPREADSHEET_ERROR, mark + after):
        return before + mark + after.partition("#")[0]
    return before.strip()


def hides_a_clue(text: str) -> bool:
    """Whether a line that could not be read has something like a score or a guess in it."""
    text = undated(text)
    said = kinds(text)
    if Kind.NUMBER not in said and said & NAMES and said & (PLACES | JUDGEMENTS):
        return False  # A legend: "Pico: one digit is right, but in the wrong place".
    if is_like_a_score(text) or (SPACED_CODE.search(text) and not mentions("digits|from", text)):
        return True
    if code := CODE.search(text):
        rest = text[code.end() :]
        judged = said & JUDGEMENTS and kinds(CODE.sub("", text)) & COUNTING and not is_remark(text)
        named = any(len(word.text) > 1 and word.kind in NAMES for word in telling(rest))
        tried = re.search(rf"\b(?:{ASKING})\W+\d{{3}}", text) and not is_remark(text)
        return bool(judged or named or tried or is_score(rest) or mentions("none|nothing", text))
    if is_score(text):  # With no guess. A number alone is a count of the clues.
        if Kind.FILLER in said and (is_pegs(text) or re.search(r"\d-\d", text)):
            return False  # "Black and white", or "Digits 1-9".
        return not re.fullmatch(r"\d+|no\W*", text) and bool(said & COUNTING or is_pegs(text))
    if Kind.NUMBER not in said or is_aside(text):
        return False
    _, rest = _first_and_rest(text)  # A mistyped guess, perhaps.
    if re.match(r"\W*\d|\w*\d\w*\d", text):
        return is_score(rest) or mentions("none|nothing", text)
    return len(figures(rest)) == 2


def is_no_guess(entry: Entry, text: str, below: str) -> bool:
    """Whether what looked like a guess was refused, or is some other number."""
    if entry.waits:
        return is_aside(entry.label) or is_refused(text, below)
    scored = is_like_a_score(entry.score) or any(is_known(each.score) for each in entry.splits)
    # "1123 is not valid", or "The secret was 1958, bad luck".
    return not scored and (mentions(REFUSAL, entry.score) or is_aside(entry.label))


def is_refused(text: str, below: str) -> bool:
    """Whether a line is an entry, whatever was typed, that the line below turns down."""
    if not mentions(REFUSAL, below) or mentions(REFUSAL, text) or is_like_a_score(below):
        return False
    typed = re.split("[:>]", text)[-1].strip()
    return bool(re.fullmatch(r"[^\s=,;]+|(?:\d\W+)+\d+", typed)) and not below.endswith(":")


def is_aside(label: str) -> bool:
    """`Codes left:` or `The secret was`, which lead up to a number that is not a guess."""
    return mentions(ASIDE, label) and not mentions(ASKING, label)


def is_remark(text: str) -> bool:
    return mentions(ASIDE, text) or mentions(REFUSAL, text) or Kind.WIN in kinds(text)


def is_half_a_score(text: str) -> bool:
    """`Kühe: 2` or `2 Kühe`, which on the line below half a score may be the other half."""
    return bool(re.fullmatch(r"\D+[:=]\s*\d|\d\s*[^\W\d]+\W*", text)) and not is_remark(text)


def cannot_read(text: str, raw: str, colours: int) -> InvalidClue:
    first, rest = _first_and_rest(text)
    mistyped = len(re.findall(r"\d", first)) > 2 or (figures(rest) and Kind.UNKNOWN in kinds(first))
    if mistyped and not first.isdecimal() and is_score(rest):
        problem = f"The guess {quoted(first)} must be digits only."
    elif is_score(text) and not find_colours(text, 2):
        problem = f"The score {quoted(raw.strip())} has no guess before it."
    else:
        problem = f"Cannot read {quoted(raw.strip())}."
    problem += " Write a clue like 1234=1B2C, or start the line with # to pass it over."
    if colours:
        problem += f" A guess may be {colours} colours: {KEY}."
    elif find_colours(text, 3):
        problem += " For colours, choose the rules mastermind."
    return InvalidClue(problem)


def _first_and_rest(text: str) -> tuple[str, str]:
    first, *rest = re.split(r"[\s=:,;]+", text, maxsplit=1)
    return first, "".join(rest)
