"""The score of each entry, or why it is open."""

from collections.abc import Iterator, Sequence

from bullscows.reader.claims import TWO_WAYS, Unclear
from bullscows.reader.entry import Entry
from bullscows.reader.guesses import has_colours
from bullscows.reader.scores import Notation, figures, notation_of, score_and_remark
from bullscows.reader.tokens import Line, Token, Tokens, meaningful
from bullscows.reader.vocabulary import FIGURES, NAMES, Kind
from bullscows.rules import ALL_DIGITS, Clue, InvalidClue, check_score
from bullscows.text.language import _, ngettext
from bullscows.text.words import listed, paragraph, quoted


def read_scores(clues: Sequence[Entry], length: int | None) -> Iterator[Line]:
    """Give each guess the score in its wording, or the reason why not. Yields their remarks."""
    notation = notation_of(entry.wording for entry in clues)
    for entry in clues:
        if entry.guess and not (entry.score or entry.reason or entry.is_stray or entry.waits):
            remark = _read_score(entry, length, notation)
            for line in entry.lines:
                if said := [token for token in line.tokens[-len(remark) :] if token in remark]:
                    yield line.piece(said)


def _read_score(entry: Entry, length: int | None, notation: Notation) -> set[Token]:
    ways = {entry.guess: entry.wording}
    runs_on = entry.wording[0].kind not in (Kind.MARK, Kind.SIGNS) or figures(entry.wording) == [0]
    # As in "6 8 2 1 bull", or "6 8 2 1,0".
    if entry.is_long_and_spaced and runs_on and length != len(entry.guess):
        ways = {entry.guess[:-1]: [Token(Kind.DIGIT, entry.guess[-1], 0, 0), *entry.wording]} | ways
        if _may_take_the_last_digit(entry.wording):
            entry.reason = _(TWO_WAYS)
            return set()
    read = {}
    for guess, wording in ways.items():
        try:
            read[guess] = score_and_remark(wording, len(guess), notation)
        except Unclear as doubt:
            entry.reason = str(doubt)
    if len(read) > 1 and length not in [len(guess) for guess in read]:
        clues = [Clue(guess, score).short for guess, (score, _) in read.items()]
        entry.reason = _("This could be {clues}.", clues=listed(sorted(clues), "or"))
    elif read:
        entry.guess, (entry.score, remark) = next(iter(read.items()))
        entry.wording, entry.reason = ways[entry.guess][: -len(remark) or None], ""
        return set(remark)
    return set()


def _may_take_the_last_digit(wording: Tokens) -> bool:
    """Whether it is like `bulls 1 cow 3`: after `6 8 2 0`, that may be 0 bulls, 1 cow, turn 3."""
    said = meaningful(wording)
    if len(said) < 2 or said[0].kind not in NAMES or said[-1].kind not in FIGURES:
        return False
    name, after = wording[:2]
    return after.text not in ":=" and name.end < after.start  # Not "Bulls: 1" or "B1".


def fault_of(entry: Entry, length: int) -> str:
    """Why an entry is open. Empty if it is a clue."""
    return _guess_fault(entry.guess, length) or _score_fault(entry)


def _guess_fault(guess: str, length: int) -> str:
    """Why a guess cannot stand. Repeats and a leading zero can: people do play such guesses."""
    if guess.strip(ALL_DIGITS):
        return _("The guess {guess} must be digits only.", guess=quoted(guess))
    if len(guess) in (0, length):
        return ""
    fault = ngettext(
        "The guess {guess} has {count:,} digit, but a guess here has {length}.",
        "The guess {guess} has {count:,} digits, but a guess here has {length}.",
        len(guess),
        guess=quoted(guess),
        length=length,
    )
    advice = _("If a spreadsheet dropped a leading zero, write it as 0{guess}.", guess=guess)
    return paragraph([fault, advice]) if len(guess) == length - 1 else fault


def _score_fault(entry: Entry) -> str:
    """Why an entry has no score that can happen, if it has none."""
    if not (entry.guess or entry.reason) and has_colours(entry.line.tokens):
        return _("I can't read these colours as a guess: one is unknown, missing or too many.")
    if not entry.guess:
        return entry.reason or _("I can't find a guess of digits only for this score.")
    if entry.score is None and entry.is_stray and not entry.reason:
        return _("I can't tell whether {guess} is a guess, or its score.", guess=entry.guess)
    if entry.score is None:
        return entry.reason or _("It has no score that I can read.")
    try:
        check_score(entry.score, len(entry.guess))
    except InvalidClue as error:
        return str(error)
    return ""
