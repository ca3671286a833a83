"""Why a clue is open. An answer may mend a clue or spoil it, so this is worked out afresh."""

from bullscows.reader.entry import Entry
from bullscows.reader.guesses import has_colours
from bullscows.reader.reasons import Reason, Why
from bullscows.rules import ALL_DIGITS, InvalidClue, check_score
from bullscows.text.language import ngettext
from bullscows.text.words import quoted


def problem_of(clue: Entry, length: int) -> Reason | None:
    """Why a clue cannot be used where a guess has this length, or None if it can."""
    if not clue.guess:
        is_in_colours = has_colours(clue.line.tokens)
        return clue.reason or (Why.BAD_COLOURS if is_in_colours else Why.NO_GUESS).reason()
    return _problem_of_guess(clue.guess, length) or _problem_of_score(clue)


def _problem_of_guess(guess: str, length: int) -> Reason | None:
    """Repeated digits and a first 0 are no problem under any rules, as people do play them."""
    if guess.strip(ALL_DIGITS):
        return Why.NOT_DIGITS.reason(guess=quoted(guess))
    if len(guess) == length:
        return None
    why = Why.MAY_LACK_A_ZERO if len(guess) == length - 1 else Why.WRONG_LENGTH
    digits = ngettext("{count:,} digit", "{count:,} digits", len(guess))
    return why.reason(guess=quoted(guess), guess_alone=guess, digits=digits, length=length)


def _problem_of_score(clue: Entry) -> Reason | None:
    if clue.score is None:
        why = Why.STRAY_CODE if clue.is_stray else Why.NO_SCORE
        return clue.reason or why.reason(guess=clue.guess)
    try:
        check_score(clue.score, len(clue.guess))
    except InvalidClue as refusal:
        return Why.IMPOSSIBLE.reason(refusal=str(refusal))
    return None
