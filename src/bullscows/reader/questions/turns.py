"""Whether the first digit of each row is the number of a turn, or a part of the guess.

`1 | 4 | 0 | 6` may be the guess 1406, or turn 1 and the guess 406. Only rows that are laid out
alike are compared, so no prose around them can settle the question by chance.
"""

from collections import defaultdict
from itertools import pairwise

from bullscows.reader.entry import Entries, Entry
from bullscows.reader.questions.doubts import MAX_LINES, Alternative, Doubt
from bullscows.reader.tokens import Token, texts
from bullscows.reader.vocabulary import Kind
from bullscows.text.language import _


def where_guesses_start(clues: Entries, length: int | None) -> Doubt | None:
    """The doubt about spaced guesses whose first digits may count the turns.

    A guess of the `length` that the rules set is taken as it is.
    """
    alike = defaultdict(list)
    for clue in clues:
        if len(clue.guess) != length and _may_start_with_a_turn(clue):
            alike[_gap_in(clue), *texts(clue.label)].append(clue)
    places = {row.place for rows in alike.values() if _may_count_turns(rows) for row in rows}
    if not (rows := [clue for clue in clues if clue.place in places]):
        return None
    cut = [_with_turn_in_label(clue) if clue.place in places else clue for clue in clues]
    first = rows[0].guess
    a_turn = _("The number of a turn: the first guess is {guess}", guess=first[1:])
    a_digit = _("A part of the guess: the first guess is {guess}", guess=first)
    return Doubt(
        "turns",
        _("What is the first digit of each row?"),
        [row.line for row in rows[:MAX_LINES]],
        [Alternative(a_turn, cut), Alternative(a_digit, clues)],
        f"It could be the number of a turn. Write each guess in one piece: {first[1:]} or {first}.",
    )


def _may_start_with_a_turn(clue: Entry) -> bool:
    """Whether a clue is a row like `1 4 0 6 1B0C`, with a spaced guess and no numbering."""
    is_a_row = clue.wording and not (clue.is_stray or clue.is_numbered or clue.line.is_typed)
    return bool(is_a_row) and clue.may_have_a_digit_too_many and not _is_enclosed(clue)


def _may_count_turns(rows: Entries) -> bool:
    """Whether the first digits of these rows follow each other as the numbers of turns could."""
    numbers = [int(row.guess[0]) for row in rows]
    if len(rows) == 1:  # It could only be the first row of a table, as "1,4,0,6,0B1C" could.
        return numbers == [1] and rows[0].wording[0].text == _gap_in(rows[0]) != " "
    steps = [after - before for before, after in pairwise(numbers)]
    rises = min(steps) > 0  # 3 5 6, since some turns may be left out.
    mostly_counts = 2 * max(steps.count(1), steps.count(-1)) > len(steps)  # 4 3 2 1, or 8 9 1 2.
    # 1 1 2 2 for two players, or 1 2 1 2 for two games.
    restarts = numbers[0] <= 2 and all(b >= a or b == numbers[0] for a, b in pairwise(numbers))
    return rises or mostly_counts or restarts


def _with_turn_in_label(clue: Entry) -> Entry:
    turn = Token(Kind.DIGIT, clue.guess[0], 0, 0)
    return clue._replace(label=[*clue.label, turn], guess=clue.guess[1:])


def _is_enclosed(clue: Entry) -> bool:
    """Whether one pair of quotes or brackets holds all of its digits, as in `[1, 4, 0, 6]`."""
    before = clue.line.whole.partition(clue.written)[0]
    return before.endswith(('"', "(", "[")) and _gap_in(clue) in ", -"


def _gap_in(clue: Entry) -> str:
    """The mark between the digits of a spaced guess, or else a space."""
    gap = clue.written[1:].lstrip(" ")[0]
    return " " if gap.isdecimal() else gap
