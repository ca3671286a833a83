"""The forms of a score: bare numbers, signs, pegs, or the claims of names and sentences."""

import re
from collections.abc import Iterable
from itertools import dropwhile

from bullscows.reader.claims import NAMED, TWO_WAYS, Unclear, score_of
from bullscows.reader.tokens import (
    AMOUNTS,
    NAMES,
    UNREAD,
    Token,
    kinds,
    mentions,
    plain,
    telling,
    tokens,
)
from bullscows.reader.vocabulary import B_IS_BULLS_BESIDE, B_IS_COWS_BESIDE, COUNTS, Kind
from bullscows.rules import InvalidClue, Score, check_score
from bullscows.words import quoted

EXAMPLE = '1B2C or "1 in place, 2 misplaced"'
FIGURES = r"(\d)(\d)|(\d\d?) (?:[,;|-] )?(\d\d?)|\d"
NOT_FIGURES = r"/|\s-\d|(?:clue|hint)\s*\d+\W*$"  # A fraction, cows, or the number of a clue.
RESTATED = r"([^(●○]*)(\(\d[^(]*|[●○]+)"  # "1 bull (1 in place)", or "1 bull ●".
BRACKETS = " \t\"'()[]{}|,;.!"

Habits = frozenset[str]  # The names and signs that the scores of one input use.


def score_in(text: str, length: int, habits: Habits) -> Score:
    """The score that the whole of this plain text gives."""
    try:
        return check_score(_score(text, length, habits), length)
    except Unclear as doubt:
        shown = quoted(text.strip(BRACKETS + ":=").removeprefix("- "))
        problem = f"The score {shown} {doubt}" if str(doubt) else f"Cannot read the score {shown}"
        raise InvalidClue(f"{problem}. Give both numbers, such as {EXAMPLE}.") from None


def habits_of(scores: Iterable[str]) -> Habits:
    return frozenset(
        word.text.removesuffix("s") or "s" for text in set(scores) for word in tokens(text)
    )


def figures(text: str) -> list[int]:
    """The numbers of a score that has no names, such as `1 2`, `12` or `Reply: (1, 2)`."""
    rest = dropwhile(lambda word: word.kind in (Kind.MARK, Kind.SCORE), tokens(text))
    spelled = [str(COUNTS.get(word.text, word.text)) for word in rest if word.text not in "\"'"]
    match = re.fullmatch(FIGURES, " ".join(spelled).rstrip(BRACKETS))
    if not match or kinds(text) >= AMOUNTS or re.search(NOT_FIGURES, text):
        return []
    return [int(number) for number in match.groups() if number] or [int(match[0])]


def signs(text: str) -> str:
    """The pegs of a score such as `+--`, with any spaces between them."""
    match = re.search(r"(?<![^\s=:>,;|(\[\"'])[+-][-+ ]{0,44}$", text.rstrip(BRACKETS))
    before = text[: match.start()] if match else ""
    return match[0] if match and not telling(before) else ""


def is_pegs(text: str) -> bool:
    """Whether it has one name for each peg, and no counts. A plural, `bulls`, is not one peg."""
    words = telling(text)
    several = any(word.kind in NAMED and word.text[1:].endswith("s") for word in words)
    stray = [word.text for word in words] in (["a"], ["s"], ["h"], ["e"])
    return bool(words) and all(word.kind in NAMES for word in words) and not (several or stray)


def _score(text: str, length: int, habits: Habits) -> Score:
    if pegs := signs(text):
        return _from_signs(pegs, habits)
    if numbers := figures(text):
        if len(numbers) == 1 and (numbers != [0] or text.count(",") > 1):  # A cell may be empty.
            raise Unclear("could be bulls or cows")
        return Score(numbers[0], numbers[-1])
    words = telling(text)
    for word in words:
        if word.kind in UNREAD:
            raise Unclear(f"has {quoted(word.text)}, which could change its meaning")
    won = [word.kind is Kind.WIN or word.text == "correct" for word in words]
    if won and all(won) and not mentions("digits?|numbers?", text):
        return Score(length, 0)
    if not (words := [word for word in words if word.kind is not Kind.WIN]):
        raise Unclear
    restated = re.fullmatch(RESTATED, text)
    if restated and kinds(restated[1]) & NAMES and telling(restated[2]):
        first, second = (_score(part, length, habits) for part in restated.groups())
        if first != second:
            raise Unclear("says two different things")
        return first
    if len({word.text in "+-" for word in words if word.kind in NAMES}) > 1:
        raise Unclear(TWO_WAYS)  # "1-2 bulls"
    words = _with_b_settled(words, habits)
    if not is_pegs(text):
        return score_of(words, length)
    if len(words) > length or re.search(r"\b(?:r|b|red) ?:", text):  # A colour too many, perhaps.
        raise Unclear("has more pegs than a guess")
    given = [word.kind for word in words]
    return Score(given.count(Kind.BULLS), given.count(Kind.COWS))


def _from_signs(pegs: str, habits: Habits) -> Score:
    if pegs.startswith("- "):  # A dash between spaces joins a guess to its score, or is a peg.
        pegs = pegs[2:].strip()
        if " " in pegs or pegs == "-":
            raise Unclear("starts with a dash that may or may not be a peg")
    elif pegs == "-" and "+" not in habits:
        raise Unclear("could be one cow or nothing")
    return Score(pegs.count("+"), pegs.count("-"))


def _with_b_settled(words: list[Token], habits: Habits) -> list[Token]:
    """B is the half that the score does not name otherwise."""
    if all(word.kind is not Kind.B for word in words):
        return words
    meanings = NAMED.keys() - {word.kind for word in words}
    if not meanings or (len(meanings) == 2 and sum(w.kind is Kind.NUMBER for w in words) > 1):
        raise Unclear("gives the bulls or the cows twice")
    if len(meanings) == 2 and {word.text for word in words} != {"0", "b"}:
        beside = {Kind.BULLS: B_IS_BULLS_BESIDE, Kind.COWS: B_IS_COWS_BESIDE}
        meanings = {kind for kind, names in beside.items() if names & habits}
        if len(meanings) != 1:
            raise Unclear("could be bulls or cows")
    meaning = meanings.pop()
    return [Token(meaning, "b") if word.kind is Kind.B else word for word in words]


def read_score(entry: str, length: int, others: Iterable[str] = ()) -> Score:
    """Read a score for a code of `length` digits.

    `others` are the other scores of the same input, which may settle what a lone `2B` means.
    """
    return score_in(plain(entry), length, habits_of(map(plain, others)))
