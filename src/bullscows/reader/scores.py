"""The forms of a score: bare numbers (`1 2`), signs (`+--`), pegs (`BCC`), and words."""

import re
from collections.abc import Iterable
from itertools import dropwhile, pairwise
from string import ascii_lowercase

from bullscows.reader import vocabulary
from bullscows.reader.claims import score_of
from bullscows.reader.reasons import Unclear, Why
from bullscows.reader.tokens import Token, Tokens, kinds, meaningful, texts, tokenise
from bullscows.reader.vocabulary import (
    AMOUNTS,
    FIGURES,
    NAMES,
    PLACES,
    SCORE_WORDS,
    UNREAD,
    Kind,
)
from bullscows.rules import InvalidClue, Score, check_score
from bullscows.text.language import _
from bullscows.text.words import listed, paragraph, quoted

SCORE_FORMS = '1B2C or "1 in place, 2 misplaced"'
# "12", "1 2", "1 , 2" or "0", with a space between each two tokens.
BARE_NUMBERS = r"(\d)(\d)|(\d\d?) (?:[,;|\t-] )?(\d\d?)|(\d)"
CLOSING_MARKS = " \t\"'()[]{}|,;.!"

# The names and signs that all the scores of one input use. They settle a lone "2B" or "-".
Notation = frozenset[str]


def read_score(entry: str, length: int, others: Iterable[str] = ()) -> Score:
    """Read a typed score for a code of `length` digits. Raises InvalidClue.

    `others` are the other scores of the same input, which may settle what a lone `2B` means.
    """
    try:
        found = score_in(tokenise(entry), length, notation_of(map(tokenise, others)))
    except Unclear as unclear:
        # Translators: Give the usual short score of your language in place of 1B2C.
        advice = _('Write it like 1B2C or "1 in place, 2 misplaced".')
        raise InvalidClue(paragraph([str(unclear.reason), advice])) from None
    return check_score(found, length)


def score_in(tokens: Tokens, length: int, notation: Notation) -> Score:
    """The score that all these tokens give, whether or not it can happen. Raises Unclear."""
    if pegs := signs(tokens):
        return _from_signs(pegs, notation)
    if figures(tokens):
        return _from_figures(tokens)
    said = [token for token in meaningful(tokens) if token.kind is not Kind.WIN]
    if Kind.WIN in kinds(tokens) and texts(said) in ([], ["correct"]):  # "Correct! You win."
        return Score(length, 0)
    _refuse_unknown_words(tokens)
    _refuse_named_digits(tokens)
    _refuse_mixed_names(tokens, notation)
    said = _with_b_settled(said, notation)
    return _from_pegs(said, tokens, length) if is_pegs(said) else score_of(said, length)


def notation_of(scores: Iterable[Tokens]) -> Notation:
    """The words of these scores in the singular, with `+` for any run of signs that has one."""
    said = (token.text for tokens in scores for token in tokens)
    return frozenset("+" if "+" in text else text.removesuffix("s") or "s" for text in said)


def figures(tokens: Tokens) -> list[int]:
    """The numbers of a score that has no names: `1 2`, `12`, `Reply: (1, 2)` or `none`."""
    rest = list(dropwhile(lambda token: token.kind in (Kind.MARK, Kind.SIGNS, Kind.SCORE), tokens))
    spelled = " ".join("0" if text in ("none", "nothing") else text for text in texts(rest))
    match = re.fullmatch(BARE_NUMBERS, spelled.replace('" ', "").rstrip(CLOSING_MARKS))
    is_mixed = Kind.COUNT in kinds(rest) and len(meaningful(rest)) > 1  # As "1 none" is.
    return [int(number) for number in match.groups() if number] if match and not is_mixed else []


def signs(tokens: Tokens) -> list[str]:
    """The runs of signs in a score such as `+--`. None if it has a star, which may be a peg."""
    if meaningful(tokens) or "*" in texts(tokens):
        return []
    return [token.text for token in tokens if token.kind is Kind.SIGNS]


def is_pegs(tokens: Tokens) -> bool:
    """Whether it has one name for each peg and no counts, like `BCC` or `Fermi Pico`."""
    said = meaningful(tokens)
    has_plural = any(word.kind in vocabulary.NAMED and word.text[1:].endswith("s") for word in said)
    is_stray_letter = texts(said) in (["a"], ["s"], ["h"], ["e"])
    return bool(said) and kinds(said) <= NAMES and not (has_plural or is_stray_letter)


def is_score(tokens: Tokens) -> bool:
    """Whether it is a score or a half of one, like `Bulls: 1`, with no other words."""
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
    """Whether it counts bulls or cows somewhere, whatever else it says: `Hurra, 2 bulls!`."""
    skipped = Kind.RIGHT, Kind.BUT, Kind.NOT  # As in "one is right but not in place".
    said = [each for each in meaningful(tokens) if each.kind not in skipped]
    return any(counts_a_name(a, b) or counts_a_name(b, a) for a, b in pairwise(said))


def counts_a_name(count: Token, name: Token) -> bool:
    """Whether two tokens are like `2 bulls` or `two misplaced`. `a bull` is too common in prose."""
    is_count = count.kind in AMOUNTS and count.text not in ("a", "an")
    return is_count and name.kind in NAMES | PLACES and name.text not in "+-"


def _from_signs(runs: list[str], notation: Notation) -> Score:
    """A `+` is a bull and a `-` a cow. But a dash by itself may only join a guess to its score."""
    if runs[0] == "-" and len(runs) > 1:  # "1234 - +-" has one bull and one cow.
        runs = runs[1:]
        if len(runs) > 1 or runs == ["-"]:
            raise Unclear(Why.DASH_OR_PEG)
    elif runs == ["-"] and "+" not in notation:
        raise Unclear(Why.LONE_DASH)
    return Score("".join(runs).count("+"), "".join(runs).count("-"))


def _from_figures(tokens: Tokens) -> Score:
    """Two numbers are the bulls and then the cows. A lone 0 is no bulls and no cows."""
    numbers = figures(tokens)
    has_an_empty_cell = texts(tokens).count(",") > 1  # As "1234,,0" has.
    if len(numbers) == 1 and (numbers != [0] or has_an_empty_cell):
        raise Unclear(Why.ONE_NUMBER)
    return Score(numbers[0], numbers[-1])


def _from_pegs(pegs: Tokens, tokens: Tokens, length: int) -> Score:
    """Count the pegs. With other words, as in `Out of guesses`, a peg's name is only a word."""
    in_prose = (each for each in tokens if each.kind in (Kind.FILLER, Kind.GUESS))
    if not {*texts(in_prose)} <= vocabulary.BESIDE_PEGS:
        raise Unclear(Why.TWO_WAYS)
    # In "R G B Y B: BW", the B before the colon is a fifth colour, and not the first peg.
    has_a_colour = any(a.text in "rb" and b.text == ":" for a, b in pairwise(tokens))
    if len(pegs) > length or has_a_colour:
        raise Unclear(Why.TOO_MANY_PEGS)
    given = [peg.kind for peg in pegs]
    return Score(given.count(Kind.BULLS), given.count(Kind.COWS))


def _refuse_unknown_words(tokens: Tokens) -> None:
    """Refuse `1 bull, maybe` and `1 toro`, since any such word could change the score."""
    if unread := [token.text for token in tokens if token.kind in UNREAD]:
        raise Unclear(Why.UNKNOWN_WORD, word=quoted(unread[0]))
    if not meaningful(tokens):
        raise Unclear(Why.COUNTS_NOTHING)


def _refuse_named_digits(tokens: Tokens) -> None:
    """Refuse `2 is well placed` and `the 2 is right`, where 2 may be a digit of the guess."""
    for first, second in pairwise(tokens):
        is_one_digit = first.kind is Kind.DIGIT and first.text != "1" and second.text == "is"
        if is_one_digit or (first.text in vocabulary.POINTERS and second.kind in AMOUNTS):
            raise Unclear(Why.DIGIT_OR_COUNT)


def _refuse_mixed_names(tokens: Tokens, notation: Notation) -> None:
    """Refuse `1-2 bulls`, with a sign and a name, and `1A2C`, whose letters no game pairs."""
    names = {token.text for token in tokens if token.kind in NAMES}
    if len({name in "+-" for name in names}) > 1:
        raise Unclear(Why.TWO_WAYS)
    letters = names & {*ascii_lowercase}
    if len(letters) == 1 and letters == names:  # If another score is "2M", "1C" is not one cow.
        letters |= (notation & {*ascii_lowercase}) - vocabulary.KINDS.keys()
    if not any(letters <= pair for pair in vocabulary.LETTER_PAIRS):
        raise Unclear(Why.UNKNOWN_LETTERS, letters=listed(sorted(map(str.upper, letters))))


def _with_b_settled(said: list[Token], notation: Notation) -> list[Token]:
    """Make B the half that the score does not name otherwise: bulls in `1B2C`, cows in `1A2B`.

    Where B is the score's only name, the names in the other scores decide.
    """
    if Kind.B not in kinds(said):
        return said
    meanings = vocabulary.NAMED.keys() - kinds(said)
    if not meanings or (len(meanings) == 2 and sum(word.kind in AMOUNTS for word in said) > 1):
        raise Unclear(Why.HALF_TWICE)
    if len(meanings) == 2:
        beside = {Kind.BULLS: vocabulary.B_IS_BULLS_BESIDE, Kind.COWS: vocabulary.B_IS_COWS_BESIDE}
        meanings = {kind for kind, names in beside.items() if names & notation}
        if len(meanings) != 1:
            raise Unclear(Why.LONE_B)
    meaning = meanings.pop()
    return [word._replace(kind=meaning) if word.kind is Kind.B else word for word in said]
