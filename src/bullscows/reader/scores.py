"""The forms of a score: bare numbers, signs, pegs, or the claims of names and sentences."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import dropwhile, pairwise
from string import ascii_lowercase

from bullscows.reader import vocabulary
from bullscows.reader.claims import TWICE, TWO_WAYS, Unclear, score_of
from bullscows.reader.tokens import Token, Tokens, kinds, meaningful, texts, tokenise
from bullscows.reader.vocabulary import (
    AMOUNTS,
    COUNTING,
    FIGURES,
    NAMES,
    PLACES,
    SCORE_WORDS,
    UNREAD,
    Kind,
)
from bullscows.rules import InvalidClue, Score, check_score
from bullscows.text.language import N_, _
from bullscows.text.words import listed, quoted

SCORE_FORMS = '1B2C or "1 in place, 2 misplaced"'
BARE_NUMBERS = r"(\d)(\d)|(\d\d?) (?:[,;|\t-] )?(\d\d?)|(\d)"
BRACKETS = " \t\"'()[]{}|,;.!"
MAX_REMARKS = 4

Notation = frozenset[str]  # The names and signs that the scores of one input use.


def read_score(entry: str, length: int, others: Iterable[str] = ()) -> Score:
    """Read a score for a code of `length` digits.

    `others` are the other scores of the same input, which may settle what a lone `2B` means.
    """
    try:
        found = score_in(tokenise(entry), length, notation_of(map(tokenise, others)))
    except Unclear as doubt:
        # Translators: Give the usual short score of your language in place of 1B2C.
        advice = _('Write it like 1B2C or "1 in place, 2 misplaced".')
        raise InvalidClue(f"{doubt} {advice}") from None
    return check_score(found, length)


def score_and_remark(tokens: Tokens, length: int, notation: Notation) -> tuple[Score, Tokens]:
    """The score in some tokens, and any remark after it. Raises Unclear."""
    starts = [
        index
        for index, (before, token) in enumerate(pairwise(tokens), 1)
        if before.text in ".!"
        or (token.text in "([●○" and before.end < token.start)
        or (before.text in ",|" and Kind.ASIDE in kinds(tokens[index : index + 2]))
    ]
    for start in [len(tokens), *reversed(starts[:MAX_REMARKS])]:
        with suppress(Unclear):
            said, remark = tokens[:start], tokens[start:]
            score = score_in(said, length, notation)
            if _adds_nothing(remark, said):
                return score, remark
            if score == score_in(remark, length, notation):
                return score, ()
    return score_in(tokens, length, notation), ()  # It raises, with the reason.


def _adds_nothing(remark: Tokens, score: Tokens) -> bool:
    """Whether a remark can neither correct the score before it nor give a half that it omits."""
    if any(_counts(*pair) for pair in pairwise(remark)):
        return False
    is_whole = len(figures(score)) == 2 or sum(token.kind in COUNTING for token in score) > 1
    may_add = kinds(remark) & {*AMOUNTS, *NAMES, *PLACES, Kind.OTHER, Kind.REST}
    return is_whole or not may_add or remark[-1].text == "?" or Kind.ASIDE in kinds(remark)


def notation_of(scores: Iterable[Tokens]) -> Notation:
    said = (token.text for tokens in scores for token in tokens)
    return frozenset("+" if "+" in text else text.removesuffix("s") or "s" for text in said)


def figures(tokens: Tokens) -> list[int]:
    """The numbers of a score that has no names, such as `1 2`, `12` or `Reply: (1, 2)`."""
    rest = list(dropwhile(lambda token: token.kind in (Kind.MARK, Kind.SIGNS, Kind.SCORE), tokens))
    spelled = " ".join("0" if text in ("none", "nothing") else text for text in texts(rest))
    match = re.fullmatch(BARE_NUMBERS, spelled.replace('" ', "").rstrip(BRACKETS))
    is_mixed = Kind.COUNT in kinds(rest) and len(meaningful(rest)) > 1
    return [int(number) for number in match.groups() if number] if match and not is_mixed else []


def signs(tokens: Tokens) -> list[str]:
    """The runs of pegs in a score such as `+--`. Beside stars, which may be pegs too, none."""
    if meaningful(tokens) or "*" in texts(tokens):
        return []
    return [token.text for token in tokens if token.kind is Kind.SIGNS]


def is_pegs(tokens: Tokens) -> bool:
    """Whether it has one name for each peg, and no counts. A plural, `bulls`, is not one peg."""
    said = meaningful(tokens)
    several = any(word.kind in vocabulary.NAMED and word.text[1:].endswith("s") for word in said)
    stray = texts(said) in (["a"], ["s"], ["h"], ["e"])
    return bool(said) and kinds(said) <= NAMES and not (several or stray)


def is_score(tokens: Tokens) -> bool:
    """Whether it holds a score, or a part of one, and nothing else."""
    said = kinds(tokens)
    if said & UNREAD or Kind.WIN in said:
        return False
    numbers = figures(tokens)
    is_bare = len(numbers) == 2 or numbers == [0] or "+" in "".join(signs(tokens))
    return is_bare or bool(said & SCORE_WORDS and not is_legend(tokens))


def is_legend(tokens: Tokens) -> bool:
    """Whether it explains a name, as in `Pico: one digit is right, but in the wrong place`."""
    said = kinds(tokens)
    return bool(said & NAMES and said & (SCORE_WORDS - NAMES) and not said & FIGURES)


def is_like_a_score(tokens: Tokens) -> bool:
    """Whether a count stands next to something that scores count."""
    said = [
        each for each in meaningful(tokens) if each.kind not in (Kind.RIGHT, Kind.BUT, Kind.NOT)
    ]
    return any(_counts(*pair) or _counts(*reversed(pair)) for pair in pairwise(said))


def _counts(count: Token, name: Token) -> bool:
    is_count = count.kind in AMOUNTS and count.text not in ("a", "an")
    return is_count and name.kind in NAMES | PLACES and name.text not in "+-"


def score_in(tokens: Tokens, length: int, notation: Notation) -> Score:
    """The score that all these tokens give, whether or not it can happen. Raises Unclear."""
    if pegs := signs(tokens):
        return _from_signs(pegs, notation)
    if numbers := figures(tokens):
        if len(numbers) == 1 and (numbers != [0] or texts(tokens).count(",") > 1):  # An empty cell.
            raise Unclear(N_("The score is one number, and could be bulls or cows."))
        return Score(numbers[0], numbers[-1])
    said = [token for token in meaningful(tokens) if token.kind is not Kind.WIN]
    if texts(said) in ([], ["correct"]) and Kind.WIN in kinds(tokens):
        return Score(length, 0)
    _check_words(tokens, notation)
    said = _with_b_settled(said, notation)
    if not is_pegs(said):
        return score_of(said, length)
    if len(said) > length or any(a.text in "rb" and b.text == ":" for a, b in pairwise(tokens)):
        raise Unclear(
            N_("The score has more pegs than a guess.")
        )  # Or the guess has a colour too many.
    given = [word.kind for word in said]
    return Score(given.count(Kind.BULLS), given.count(Kind.COWS))


def _from_signs(pegs: list[str], notation: Notation) -> Score:
    if pegs[0] == "-" and len(pegs) > 1:  # A dash between spaces joins a guess to its score.
        pegs = pegs[1:]
        if len(pegs) > 1 or pegs == ["-"]:
            raise Unclear(N_("The score starts with a dash that may or may not be a peg."))
    elif pegs == ["-"] and "+" not in notation:
        raise Unclear(N_("The score could be one cow or nothing."))
    return Score("".join(pegs).count("+"), "".join(pegs).count("-"))


def _check_words(tokens: Tokens, notation: Notation) -> None:
    """Refuse words that are not known, and known ones that cannot be meant as usual."""
    if unread := [token.text for token in tokens if token.kind in UNREAD]:
        raise Unclear(N_("The score has {word}, which I don't know."), word=quoted(unread[0]))
    if not meaningful(tokens):
        raise Unclear(N_("The score counts nothing."))
    for first, second in pairwise(tokens):
        is_one_digit = first.kind is Kind.DIGIT and first.text != "1" and second.text == "is"
        if is_one_digit or (first.text in vocabulary.POINTERS and second.kind in AMOUNTS):
            raise Unclear(N_("The score may name a digit or a position, and not a count."))
    names = {token.text for token in tokens if token.kind in NAMES}
    if len({name in "+-" for name in names}) > 1:
        raise Unclear(TWO_WAYS)  # "1-2 bulls"
    letters = names & {*ascii_lowercase}
    if len(letters) == 1 and letters == names:  # Beside `2M`, the C of `1C` is not for cows.
        letters |= (notation & {*ascii_lowercase}) - vocabulary.KINDS.keys()
    if not any(letters <= {*pair} for pair in vocabulary.LETTER_PAIRS):
        shown = listed(sorted(map(str.upper, letters)))
        raise Unclear(N_("I don't know the letters {letters} together in a score."), letters=shown)


def _with_b_settled(said: list[Token], notation: Notation) -> list[Token]:
    """B is the half that the score does not name otherwise."""
    if Kind.B not in kinds(said):
        return said
    meanings = vocabulary.NAMED.keys() - kinds(said)
    if not meanings or (len(meanings) == 2 and sum(word.kind in AMOUNTS for word in said) > 1):
        raise Unclear(TWICE)
    if len(meanings) == 2:
        beside = {Kind.BULLS: vocabulary.B_IS_BULLS_BESIDE, Kind.COWS: vocabulary.B_IS_COWS_BESIDE}
        meanings = {kind for kind, names in beside.items() if names & notation}
        if len(meanings) != 1:
            raise Unclear(N_("The score has a lone B, which could be bulls or cows."))
    meaning = meanings.pop()
    return [word._replace(kind=meaning) if word.kind is Kind.B else word for word in said]
