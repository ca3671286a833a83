"""How much there is to read in a reason, so that the reasoner can take the lightest refutation.

That choice decides how many suppositions a puzzle needs, and so which puzzles a hard set holds.
No number here may change, or teachers' printed sets will. The unit is about one letter, but the
weights do not follow the wording: `english` can be rewritten or translated freely.
"""

from collections.abc import Sequence

from bullscows.coach.claims import IN, OUT, Claims, copies_in, copies_of, digits_of
from bullscows.coach.constraints import Because, Reason
from bullscows.rules import Clue, Rules

PREMISE = 10  # For each known claim that a reason is applied to.
NUMBERS = dict(enumerate([2, 3, 3, 5, 4, 4, 3, 5, 5, 4, 3]))
PLACES = dict(enumerate([5, 6, 5, 6, 5, 5, 7, 6, 5]))


def weight(reason: Reason, rules: Rules) -> int:
    """A fixed part for the kind of reason, and more for each thing that it names."""
    kind, clues, amount = reason.kind, [clue for _, clue in reason.clues], reason.amount
    total = rules.length * len(clues) + _own_weight(reason, clues, rules)
    if reason.digit and kind in (Because.LENGTH_AT_MOST, Because.RIGHT_DIGITS_AT_MOST):
        total += 19 + _number(amount)
    if reason.digit and kind in (Because.LENGTH_AT_LEAST, Because.RIGHT_DIGITS_AT_LEAST):
        total += 29 + _number(amount)
    if subset := reason.subset:
        total += 18 + _number(subset.size) + _digits(subset.claims)
    return total


def _own_weight(reason: Reason, clues: Sequence[Clue], rules: Rules) -> int:
    amount, right = reason.amount, [sum(clue.score) for clue in clues]
    match reason.kind:
        case Because.LENGTH_AT_MOST:
            return 26 + _number(rules.length)
        case Because.LENGTH_AT_LEAST:
            return 23 + _number(rules.length)
        case Because.RIGHT_DIGITS_AT_MOST:
            return (22 + _number(*right) if any(right) else 15) + 6 * bool(reason.subset)
        case Because.RIGHT_DIGITS_AT_LEAST:
            own = 22 if right == [rules.length] else 17 + _number(*right)
            return own + 6 * bool(reason.subset)
        case Because.BULLS_AT_MOST:
            return 10 + _number(clues[0].bulls) + 5 * bool(clues[0].bulls)
        case Because.BULLS_AT_LEAST:
            return 10 + _number(clues[0].bulls)
        case Because.NO_COWS:
            return {0: 12, 1: 37}.get(amount, 41)
        case Because.PLACE_NEEDS_A_DIGIT:
            return 19 + PLACES.get(reason.place, 4)
        case Because.DIGIT_NEEDS_PLACES:
            return 25 if amount == 1 else 18 + 2 * _number(amount)
        case Because.DIGIT_WOULD_NEED_PLACES:
            return 30 if amount == 1 else 20 + 2 * _number(amount)
        case Because.EACH_PLACE_COUNTS:
            return 17
        case Because.COPIES_AT_MOST:
            return 25 + _number(amount)
        case Because.DIGITS_SWAPPED:
            before, after = (copies_in(clue.guess) for clue in clues)
            gain = abs(right[0] - right[1])
            swapped = _copies(before & ~after) + _copies(after & ~before)
            return swapped + (44 + _number(gain) if gain else 63)
        case Because.PLACES_CHANGED:
            old, new = clues
            places = [
                PLACES.get(n, 4) for n, digit in enumerate(old.guess) if digit != new.guess[n]
            ]
            gain = abs(old.bulls - new.bulls)
            result = rules.length + 15 + _number(gain) if gain else 29
            return 37 + _list(places) + (len(places) > 1) + result
        case Because.DIGITS_BETWEEN_THEM:
            return _between_them(reason, clues, rules)
    return 0


def _between_them(reason: Reason, clues: Sequence[Clue], rules: Rules) -> int:
    found, inside, outside = reason.amount, reason.case & IN, reason.case & OUT
    total = 19 + _list([0] * len(clues))
    if found < rules.length:
        unused = set(rules.digits).difference(*(clue.guess for clue in clues))
        total += 14 + _number(rules.length) + (NUMBERS.get(found, 2) if found > 0 else 4)
        total += 29 + _list([1] * len(unused)) if unused else 0
    else:
        total += _number(found) + (10 if found == rules.length else 16)
    if outside:
        total += 10 + _digits(outside) + (outside.bit_count() > 1)
    if inside:
        total += 26 + _digits(inside) - bool(outside)
    return total


def _copies(claims: Claims) -> int:
    def one(count: int, is_extra: bool) -> int:
        return (1 + 9 * is_extra) if count == 1 else _number(count) + 2 + 6 * is_extra

    return _list([one(count, is_extra) for _, count, is_extra in copies_of(claims)])


def _number(count: int) -> int:
    return NUMBERS.get(count, 2) + (count != 1)


def _digits(claims: Claims) -> int:
    return _list([1] * len(digits_of(claims)))


def _list(items: Sequence[int]) -> int:
    return sum(items) + (2 * len(items) + 1 if len(items) > 1 else 0)
