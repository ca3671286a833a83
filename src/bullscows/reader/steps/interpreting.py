"""The step that turns each guess's wording into a score, or into the reason why it gives none."""

from bullscows.reader.entry import Entries, Entry, Role, clues_among
from bullscows.reader.reasons import Unclear, Why
from bullscows.reader.remarks import score_and_remark
from bullscows.reader.scores import Notation, figures, notation_of
from bullscows.reader.tokens import Token, Tokens, meaningful
from bullscows.reader.vocabulary import FIGURES, NAMES, Kind
from bullscows.rules import Clue
from bullscows.text.words import listed


def read_scores(entries: Entries, length: int | None) -> Entries:
    """Give `1234: 1 bull, 2 cows` its score. `length` is that of a guess, if the rules set it."""
    notation = notation_of(clue.wording for clue in clues_among(entries))
    return [_read(entry, length, notation) if _is_unread(entry) else entry for entry in entries]


def _is_unread(entry: Entry) -> bool:
    """Whether it is a guess with a wording, and no earlier step has scored it or left it open."""
    if entry.role is not Role.CLUE or not entry.guess:
        return False
    return not (entry.score or entry.reason or entry.is_stray or entry.awaits_a_score)


def _read(entry: Entry, length: int | None, notation: Notation) -> Entry:
    """The entry with its score. Where the guess could end at two places, both are tried."""
    whole = _with_score(entry, notation)
    if len(entry.guess) == length or not _runs_into_its_score(entry):
        return whole
    if _may_lack_its_first_count(entry.wording):
        return entry.left_open(Why.TWO_WAYS)
    last_digit = Token(Kind.DIGIT, entry.guess[-1], 0, 0)
    cut = entry._replace(guess=entry.guess[:-1], wording=[last_digit, *entry.wording])
    shorter = _with_score(cut, notation)
    if shorter.score and whole.score and len(shorter.guess) != length:
        both = [Clue(whole.guess, whole.score).short, Clue(shorter.guess, shorter.score).short]
        return entry.left_open(Why.TWO_CLUES, clues=listed(sorted(both), "or"))
    return shorter if shorter.score else whole


def _with_score(entry: Entry, notation: Notation) -> Entry:
    """The entry with the score in its wording and any remark cut off, or else left open."""
    try:
        score, remark = score_and_remark(entry.wording, len(entry.guess), notation)
    except Unclear as unclear:
        return entry._replace(reason=unclear.reason)
    if not remark:
        return entry._replace(score=score)
    in_remark = set(remark)
    ends = [(line, line.tokens[-len(in_remark) :]) for line in entry.lines]
    pieces = [line.piece([token for token in end if token in in_remark]) for line, end in ends]
    remarks = [piece for piece in pieces if piece.tokens]
    return entry._replace(score=score, wording=entry.wording[: -len(remark)], remarks=remarks)


def _runs_into_its_score(entry: Entry) -> bool:
    """Whether the last digit of a spaced guess may be a count: `6 8 2 1 bull`, or `6 8 2 1,0`."""
    is_set_off = entry.wording[0].kind in (Kind.MARK, Kind.SIGNS) and figures(entry.wording) != [0]
    return entry.may_have_a_digit_too_many and not is_set_off


def _may_lack_its_first_count(wording: Tokens) -> bool:
    """Whether it is like `bulls 1 cow 3`. After `6 8 2 0`, that may be 0 bulls, 1 cow and turn 3.

    `Bulls: 1` and `B1` are safe, since there the number plainly belongs to the name before it.
    """
    said = meaningful(wording)
    if len(said) < 2 or said[0].kind not in NAMES or said[-1].kind not in FIGURES:
        return False
    name, after = wording[:2]
    return after.text not in ":=" and name.end < after.start
