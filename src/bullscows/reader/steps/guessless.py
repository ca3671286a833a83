"""Telling a clue whose guess cannot be read from prose, going by its own line alone."""

from itertools import takewhile
from string import ascii_lowercase

from bullscows.reader.guesses import has_colours
from bullscows.reader.scores import figures, is_legend, is_like_a_score, is_pegs, is_score, signs
from bullscows.reader.tokens import Tokens, kinds, meaningful, texts
from bullscows.reader.vocabulary import (
    AMOUNTS,
    COUNTING,
    EXPLAINING,
    FIGURES,
    REMARKS,
    REPORTING,
    SILENT,
    UNREAD,
    Kind,
)


def lacks_its_guess(tokens: Tokens) -> bool:
    """Whether a line with no code is a clue all the same, like `abcd: 1 bull` or `red pink blue`.

    A line that gives a score is a clue, however many of its words are unknown, unless it only
    explains how scores work.
    """
    said = kinds(tokens)
    if has_colours(tokens) or (signs(tokens) and Kind.SCORE in said):
        return True
    if is_score(tokens):  # A title such as "Bulls and Cows" has a score's words, but no count.
        return bool(said & COUNTING or signs(tokens) or is_pegs(tokens))
    if is_legend(tokens) or _explains_a_score(tokens):
        return False
    return is_like_a_score(tokens) or _ends_in_a_score(tokens) or _ends_in_two_counts(tokens)


def ending_of(tokens: Tokens) -> Tokens:
    """The end of a line, back to the last word that no score has: `: 1 2` of `teal lime: 1 2`."""
    return [*takewhile(lambda token: token.kind not in UNREAD, reversed(tokens))][::-1]


def _explains_a_score(tokens: Tokens) -> bool:
    """Whether it speaks of a score that nobody got: `2 bulls means...`, or `If you get 4 bulls`."""
    return REPORTING.isdisjoint(texts(tokens)) and not EXPLAINING.isdisjoint(texts(tokens))


def _ends_in_two_counts(tokens: Tokens) -> bool:
    """Whether it ends like `RGPK: 1 negras, 2 blancas`, in a score whose names are unknown."""
    last_five = meaningful(tokens)[-5:]
    is_a_count = [token.kind in FIGURES and len(token.text) == 1 for token in last_five]
    return is_a_count == [False, True, False, True, False] and not kinds(tokens) & REMARKS


def _ends_in_a_score(tokens: Tokens) -> bool:
    """Whether unknown words lead up to `1 2`, `+1 -2`, `+--`, `none`, `: Pico` or `: two right`.

    An ending such as `12`, `--` or `B` may be anything, so it is left to `ask_about_like_scores`.
    """
    ending = ending_of(tokens)
    said, pegs = meaningful(ending), "".join(signs(ending))
    if len(ending) == len(tokens) or not (said or pegs):
        return False
    if pegs:
        return "+" in pegs
    if figures(ending[-1:]) == [0] and not kinds(tokens) & REMARKS:  # Not "Tries left: 0".
        return True
    lead_in = takewhile(lambda token: token.kind in SILENT, ending)
    is_set_off = bool(kinds(lead_in) & {Kind.MARK, Kind.SIGNS})  # By a colon or a dash, say.
    if is_pegs(said):
        is_one_word = 1 < len(said) == said[-1].end - said[0].start  # "BWW", and not "A, B".
        return is_one_word or (is_set_off and said[0].text not in [*ascii_lowercase])
    starts_a_score = is_set_off or ending[0].kind in AMOUNTS or ending[0].text in "+-"
    if not (starts_a_score and kinds(said) & COUNTING and len(said) > 1):
        return False
    # The score may be the whole ending, or just its last two numbers, with or without a mark.
    return any(is_score(ending[-size:]) for size in (2, 3, len(ending)))
