"""A score that is followed by a remark, as in `1 bull, 2 cows (9 guesses left)`."""

from contextlib import suppress
from itertools import pairwise

from bullscows.reader.reasons import Unclear
from bullscows.reader.scores import Notation, counts_a_name, figures, score_in
from bullscows.reader.tokens import Tokens, kinds
from bullscows.reader.vocabulary import AMOUNTS, COUNTING, NAMES, PLACES, Kind
from bullscows.rules import Score

MAX_REMARKS = 4  # Each costs another reading of the line.


def score_and_remark(tokens: Tokens, length: int, notation: Notation) -> tuple[Score, Tokens]:
    """The score in some tokens, and any remark after it. Raises Unclear.

    As much as possible is read as the score. What follows must either add nothing to it, or give
    the same score again, as `●○○` does after `1 bull and 2 cows`.
    """
    for start in [len(tokens), *reversed(_remark_starts(tokens)[:MAX_REMARKS])]:
        with suppress(Unclear):
            said, remark = tokens[:start], tokens[start:]
            score = score_in(said, length, notation)
            if _adds_nothing(remark, said):
                return score, remark
            if score == score_in(remark, length, notation):
                return score, ()
    return score_in(tokens, length, notation), ()  # This raises, with the reason.


def _remark_starts(tokens: Tokens) -> list[int]:
    """Where a remark could start: at a new sentence, or at a bracket or a peg after a space."""
    return [
        index
        for index, (before, token) in enumerate(pairwise(tokens), 1)
        if before.text in ".!" or (token.text in "([●○" and before.end < token.start)
    ]


def _adds_nothing(remark: Tokens, score: Tokens) -> bool:
    """Whether a remark can neither correct the score before it, nor give a half that it lacks."""
    if any(counts_a_name(*pair) for pair in pairwise(remark)):
        return False
    has_both_halves = len(figures(score)) == 2 or sum(each.kind in COUNTING for each in score) > 1
    may_be_a_half = kinds(remark) & {*AMOUNTS, *NAMES, *PLACES, Kind.OTHER, Kind.REST}
    # "(8 guesses left)" has a count, but says itself that it is about something else.
    return has_both_halves or not may_be_a_half or Kind.ASIDE in kinds(remark)
