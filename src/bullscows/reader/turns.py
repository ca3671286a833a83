"""Telling the number of a turn from the first digit of a guess, where nothing parts the two.

`1 | 4 | 0 | 6` may be the guess 1406, or turn 1 and the guess 406. Only rows that are laid out
alike are compared, so no prose around them can settle it.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from bullscows.reader.entry import Entry
from bullscows.reader.guesses import SHORTEST_CODE
from bullscows.reader.tokens import texts, words
from bullscows.reader.vocabulary import FIGURES
from bullscows.text.language import _


def that_may_hold_a_turn(clues: Sequence[Entry], length: int | None) -> list[Entry]:
    """The clues whose guess is spaced out, and starts with a digit that may count the turns.

    A guess of the `length` that the rules set is taken as it is.
    """
    alike = defaultdict(list)
    for clue in clues:
        is_a_row = clue.wording and not (clue.is_stray or clue.is_numbered or clue.line.is_typed)
        may_be_cut = clue.is_long_and_spaced and len(clue.guess) != length
        if is_a_row and may_be_cut and not _is_enclosed(clue):
            alike[_gap_in(clue), *texts(clue.label)].append(clue)
    found = {row for rows in alike.values() if _may_be_numbered(rows) for row in rows}
    return [clue for clue in clues if clue in found]


def _may_be_numbered(rows: Sequence[Entry]) -> bool:
    """Whether the first digits of these rows may be turns, with the latest last or first."""
    numbers = [int(row.guess[0]) for row in rows]
    if len(rows) == 1:  # Then only if it is the first row of a table, as `1,4,0,6,0B1C` may be.
        return numbers == [1] and rows[0].wording[0].text == _gap_in(rows[0]) != " "
    steps = [after - before for before, after in pairwise(numbers)]
    rises = min(steps) > 0  # 3 5 6: some turns may be left out.
    counts = 2 * max(steps.count(1), steps.count(-1)) > len(steps)  # 4 3 2 1, or 8 9 1 2.
    # 1 1 2 2 for two players, or 1 2 1 2 for two games.
    starts = numbers[0] <= 2 and all(b >= a or b == numbers[0] for a, b in pairwise(numbers))
    return rises or counts or starts


def _is_enclosed(clue: Entry) -> bool:
    """Whether one pair of quotes or brackets holds all of its digits, as in `[1, 4, 0, 6]`."""
    before = clue.line.whole.partition(clue.written)[0]
    return before.endswith(('"', "(", "[")) and _gap_in(clue) in ", -"


def _gap_in(clue: Entry) -> str:
    """The mark between the digits of a spaced guess, or else a space."""
    gap = clue.written[1:].lstrip(" ")[0]
    return " " if gap.isdecimal() else gap


def doubt_parted_digits(guesses: Sequence[Entry]) -> None:
    """Leave `1,234` and `5,678` open. Their first digits are turns only if they count up from 1."""
    numbered = (each for each in guesses if each.line.tokens[0].kind in FIGURES)
    rows = [each for each in numbered if not words(each.label)]  # Not "3 friends said: 795".
    if all(row.line.raw[0] == str(turn)[0] for turn, row in enumerate(rows, 1)):
        return
    for row in rows:
        if len(row.guess) == SHORTEST_CODE and row.line.raw[2:].startswith(row.guess):
            row.reason = _("The first digit could be a part of the guess or the number of a turn.")
