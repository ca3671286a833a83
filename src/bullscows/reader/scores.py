"""The forms of a score: bare numbers, signs, pegs, or the claims of names and sentences."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import dropwhile, islice, pairwise
from string import ascii_lowercase

from bullscows.reader import vocabulary
from bullscows.reader.claims import TWICE, TWO_WAYS, Unclear, score_of
from bullscows.reader.vocabulary import AMOUNTS, NAMES, Kind, Token, kinds, meaningful, tokens
from bullscows.rules import InvalidClue, Score, check_score
from bullscows.words import listed, quoted

SCORE_FORMS = '1B2C or "1 in place, 2 misplaced"'
FIGURES = r"(\d)(\d)|(\d\d?) (?:[,;|-] )?(\d\d?)|\d"
NOT_FIGURES = r"/|\s-\d|(?:clue|hint)\s*\d+\W*$"  # A fraction, cows, or the number of a clue.
RESTATED = r"([^(●○]*)(\(\d[^(]*|[●○]+)"  # "1 bull (1 in place)", or "1 bull ●".
BRACKETS = " \t\"'()[]{}|,;.!"

Notation = frozenset[str]  # The names and signs that the scores of one input use.


def read_score(entry: str, length: int, others: Iterable[str] = ()) -> Score:
    """Read a score for a code of `length` digits.

    `others` are the other scores of the same input, which may settle what a lone `2B` means.
    """
    try:
        found = score_in(
            vocabulary.plain(entry), length, notation_of(map(vocabulary.plain, others))
        )
    except InvalidClue as error:
        raise InvalidClue(f"{error} Write it like {SCORE_FORMS}.") from None
    return check_score(found, length)


def score_in(text: str, length: int, notation: Notation = frozenset()) -> Score:
    """The score that the whole of this plain text gives, whether or not it can happen."""
    unread = [word for word in meaningful(text) if word.kind in vocabulary.UNREAD]
    if unread and not signs(text):
        what = "the word " if unread[0].text.isalpha() else "what to make of "
        raise InvalidClue(f"I don't know {what}{quoted(unread[0].text)} in a score.")
    try:
        return _score(text, length, notation)
    except Unclear as doubt:
        shown = quoted(text.strip(BRACKETS + ":=").removeprefix("- "))
        raise InvalidClue(f"The score {shown} {doubt}.") from None


def score_and_remark(text: str, length: int, notation: Notation) -> tuple[Score, str]:
    """The score in a text, and any remark after it, in brackets or as a new sentence."""
    starts = [found.end() for found in islice(re.finditer(r"(?<=[.!] )| (?=[(\[])", text), 4)]
    for start in [len(text), *reversed(starts)]:
        with suppress(InvalidClue):
            if start == len(text) or _is_a_remark(text[start:], text[:start]):
                return score_in(text[:start], length, notation), text[start:]
    return score_in(text, length, notation), ""  # It raises, with the reason.


def notation_of(scores: Iterable[str]) -> Notation:
    return frozenset(
        word.text.removesuffix("s") or "s" for text in set(scores) for word in tokens(text)
    )


def figures(text: str) -> list[int]:
    """The numbers of a score that has no names, such as `1 2`, `12` or `Reply: (1, 2)`."""
    rest = dropwhile(lambda word: word.kind in (Kind.MARK, Kind.SCORE), tokens(text))
    spelled = [
        str(vocabulary.COUNTS.get(word.text, word.text)) for word in rest if word.text not in "\"'"
    ]
    match = re.fullmatch(FIGURES, " ".join(spelled).rstrip(BRACKETS))
    if not match or kinds(text) >= AMOUNTS or re.search(NOT_FIGURES, text):
        return []
    return [int(number) for number in match.groups() if number] or [int(match[0])]


def signs(text: str) -> str:
    """The pegs of a score such as `+--`, with any spaces between them."""
    match = re.search(r"(?<![^\s=:>,;|(\[\"'])[+-][-+ ]{0,44}$", text.rstrip(BRACKETS))
    before = text[: match.start()] if match else ""
    return match[0] if match and not meaningful(before) else ""


def is_pegs(text: str) -> bool:
    """Whether it has one name for each peg, and no counts. A plural, `bulls`, is not one peg."""
    words = meaningful(text)
    several = any(word.kind in vocabulary.NAMED and word.text[1:].endswith("s") for word in words)
    stray = [word.text for word in words] in (["a"], ["s"], ["h"], ["e"])
    return bool(words) and all(word.kind in NAMES for word in words) and not (several or stray)


def has_content(text: str) -> bool:
    return bool(meaningful(text) or signs(text))


def is_known(text: str) -> bool:
    """Whether every word could be a part of a score."""
    return bool(signs(text)) or not (kinds(text) & vocabulary.UNREAD or re.search(r"\d{3}", text))


def is_score(text: str) -> bool:
    """Whether it holds a score, or a part of one, and nothing else."""
    has_a_part = kinds(text) & vocabulary.SCORE_WORDS or signs(text) or figures(text)
    return bool(has_a_part) and is_known(text)


def is_like_a_score(text: str) -> bool:
    """Whether a count stands next to something that scores count."""
    words = [word for word in meaningful(text) if word.kind not in (Kind.RIGHT, Kind.BUT, Kind.NOT)]
    return any(_counts(*pair) or _counts(*reversed(pair)) for pair in pairwise(words))


def _counts(count: Token, name: Token) -> bool:
    is_count = count.kind in AMOUNTS and not re.fullmatch(r"an?|\d{3,}", count.text)
    return is_count and name.kind in NAMES | vocabulary.PLACES and name.text not in "+-"


def _is_a_remark(text: str, score: str) -> bool:
    """Whether some text can neither correct the score before it nor give a half that it omits."""
    if re.search(r"[)\]] ?,? ?\w", text) or any(_counts(*pair) for pair in pairwise(tokens(text))):
        return False
    counts = len(figures(score)) or sum(word.kind in vocabulary.COUNTING for word in tokens(score))
    said = {word.kind for word in tokens(text) if word.text != "a"}
    may_add = said & {*AMOUNTS, *NAMES, *vocabulary.PLACES, Kind.OTHER, Kind.REST}
    return counts > 1 or not may_add or text.endswith("?")


def _score(text: str, length: int, notation: Notation) -> Score:
    if pegs := signs(text):
        return _from_signs(pegs, notation)
    if numbers := figures(text):
        if len(numbers) == 1 and (numbers != [0] or text.count(",") > 1):  # A cell may be empty.
            raise Unclear("is one number, and could be bulls or cows")
        return Score(numbers[0], numbers[-1])
    words = meaningful(text)
    is_about_digits = vocabulary.mentions("digits?|numbers?", text)  # "Correct digit" is no win.
    won = [w.kind is Kind.WIN or (w.text == "correct" and not is_about_digits) for w in words]
    if won and all(won):
        return Score(length, 0)
    if not (words := [word for word in words if word.kind is not Kind.WIN]):
        raise Unclear("counts nothing")
    restated = re.fullmatch(RESTATED, text)
    if restated and kinds(restated[1]) & NAMES and meaningful(restated[2]):
        first, second = (_score(part, length, notation) for part in restated.groups())
        if first != second:
            raise Unclear("says two different things")
        return first
    _check_names(words, notation)
    words = _with_b_settled(words, notation)
    if not is_pegs(text):
        return score_of(words, length)
    if len(words) > length or re.search(r"\b(?:r|b|red) ?:", text):  # A colour too many, perhaps.
        raise Unclear("has more pegs than a guess")
    given = [word.kind for word in words]
    return Score(given.count(Kind.BULLS), given.count(Kind.COWS))


def _from_signs(pegs: str, notation: Notation) -> Score:
    if pegs.startswith("- "):  # A dash between spaces joins a guess to its score, or is a peg.
        pegs = pegs[2:].strip()
        if " " in pegs or pegs == "-":
            raise Unclear("starts with a dash that may or may not be a peg")
    elif pegs == "-" and "+" not in notation:
        raise Unclear("could be one cow or nothing")
    return Score(pegs.count("+"), pegs.count("-"))


def _check_names(words: Sequence[Token], notation: Notation) -> None:
    """Refuse names that no game uses together: the C of `1C 2M` is not for cows."""
    names = {word.text for word in words if word.kind in NAMES}
    if len({name in "+-" for name in names}) > 1:
        raise Unclear(TWO_WAYS)  # "1-2 bulls"
    letters = names & {*ascii_lowercase}
    if len(letters) == 1 and letters == names:
        letters |= {
            each for each in notation & {*ascii_lowercase} if kinds(each) & vocabulary.UNREAD
        }
    if not any(letters <= {*pair} for pair in vocabulary.LETTER_PAIRS):
        shown = listed(sorted(map(str.upper, letters)))
        raise Unclear(f"is in letters that I don't know together: {shown}")


def _with_b_settled(words: list[Token], notation: Notation) -> list[Token]:
    """B is the half that the score does not name otherwise."""
    if all(word.kind is not Kind.B for word in words):
        return words
    meanings = vocabulary.NAMED.keys() - {word.kind for word in words}
    if not meanings or (len(meanings) == 2 and sum(w.kind is Kind.NUMBER for w in words) > 1):
        raise Unclear(TWICE)
    if len(meanings) == 2 and {word.text for word in words} != {"0", "b"}:
        beside = {Kind.BULLS: vocabulary.B_IS_BULLS_BESIDE, Kind.COWS: vocabulary.B_IS_COWS_BESIDE}
        meanings = {kind for kind, names in beside.items() if names & notation}
        if len(meanings) != 1:
            raise Unclear("has a lone B, which could be bulls or cows")
    meaning = meanings.pop()
    return [Token(meaning, "b") if word.kind is Kind.B else word for word in words]
