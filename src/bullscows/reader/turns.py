"""Telling the number of a turn from the first digit of a guess, where nothing parts the two.

`1 | 4 | 0 | 6` may be the guess 1406, or turn 1 and the guess 406. Only rows that are laid out
alike are compared, so no prose around them can settle it.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from bullscows.language import _
from bullscows.reader.entry import Entry
from bullscows.reader.guesses import SHORTEST_CODE
from bullscows.reader.tokens import texts
from bullscows.reader.vocabulary import FIGURES


def that_may_hold_a_turn(clues: Sequence[Entry], length: int | None) -> list[Entry]:
    """The clues whose guess is spaced out, and starts with a digit that may count the turns.

    A guess of the `length` that the rules set is taken as it is.
    """
    alike = defaultdict(list)
    for clue in clues:
        is_spaced = len(clue.written) > len(clue.guess) > SHORTEST_CODE and not clue.is_coloured
        is_a_row = clue.wording and not (clue.is_stray or clue.is_numbered or clue.line.is_typed)
        if is_spaced and is_a_row and len(clue.guess) != length:
            gap = clue.written[1:].lstrip(" ")[0]
            alike[" " if gap.isdecimal() else gap, *texts(clue.label)].append(clue)
    firsts = [(rows, [int(row.guess[0]) for row in rows]) for rows in alike.values()]
    found = {row for rows, each in firsts if _counts(each) or _counts(each[::-1]) for row in rows}
    return [clue for clue in clues if clue in found]


def _counts(numbers: Sequence[int]) -> bool:
    """Whether these may be turns in order: `3 4 5`, or from the start `1 2 4` and `1 2 3 1 2`."""
    steps = [after - before for before, after in pairwise(numbers)]
    never_falls = all(after >= before or after <= 1 for before, after in pairwise(numbers))
    return 1 in steps and (2 * steps.count(1) > len(steps) or (numbers[0] <= 1 and never_falls))


def doubt_parted_digits(guesses: Sequence[Entry]) -> None:
    """Leave `1,234` and `5,678` open. Their first digits are turns only if they count up from 1."""
    rows = [each for each in guesses if each.line.tokens[0].kind in FIGURES and not each.is_stray]
    if all(row.line.raw[0] == str(turn)[0] for turn, row in enumerate(rows, 1)):
        return
    for row in rows:
        if len(row.guess) == SHORTEST_CODE and row.line.raw[2:].startswith(row.guess):
            row.reason = _("The first digit could be a part of the guess or the number of a turn.")
