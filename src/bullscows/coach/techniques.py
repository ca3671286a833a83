"""The constraints that the rules and the clues set, each with its reason.

Their order breaks the reasoner's ties, and so decides which puzzles a seed gives.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product

from bullscows.coach.claims import (
    IN,
    Claims,
    at,
    copies_in,
    digits_of,
    each,
    has,
    implications,
    opposite,
    places_in,
    union,
)
from bullscows.coach.constraints import Because, Constraint, Numbered, Reason, Subset, Technique
from bullscows.rules import MAX_LENGTH, Clue, Rules

MAX_SHARED_DIGITS = 2  # That two guesses may share, and still be added up in one's head.


@lru_cache(16)
def from_the_rules(rules: Rules) -> list[Constraint]:
    """The secret has so many digits, each place holds one, and each digit needs a place."""
    reason = Reason(Because.LENGTH_AT_MOST)
    most = Constraint(_every_copy(rules), rules.length, Technique.FILLING, reason, first_tier=True)
    least = most.at_least()._replace(reason=Reason(Because.LENGTH_AT_LEAST))
    found = [most, least, *_copy_by_copy(most, least)]
    for place in range(rules.length):
        options = union(at(digit, place) for digit in rules.digits)
        reason = Reason(Because.PLACE_NEEDS_A_DIGIT, place=place)
        found += [Constraint(options, 1, Technique.LAST_DIGIT, reason, first_tier=True).at_least()]
    for digit, copies in product(rules.digits, range(1, rules.length + 1 if rules.repeats else 2)):
        found += _placing(digit, copies, rules.length)
    return found


def _placing(digit: str, copies: int, length: int) -> Iterator[Constraint]:
    """A digit is in as often as there are places that hold it."""
    spots, that_many = places_in(digit * length), has(digit, copies)
    technique = Technique.LAST_PLACE if copies == 1 else Technique.REPEATS
    if copies > 1:
        yield Constraint(
            spots, copies, technique, Reason(Because.EACH_PLACE_COUNTS), then=that_many
        )
        reason = Reason(Because.COPIES_AT_MOST, digit=digit, amount=copies - 1)
        yield Constraint(spots, copies - 1, technique, reason, given=opposite(that_many))
    closed, spare = opposite(spots), length - copies
    reason = Reason(Because.DIGIT_NEEDS_PLACES, digit=digit, amount=copies)
    yield Constraint(closed, spare, technique, reason, given=that_many, first_tier=copies == 1)
    reason = Reason(Because.DIGIT_WOULD_NEED_PLACES, digit=digit, amount=copies)
    yield Constraint(closed, spare + 1, technique, reason, then=opposite(that_many))


def from_one_clue(rules: Rules, numbered: Numbered) -> Iterator[Constraint]:
    """What a clue's right digits, its bulls, and a lack of cows each say."""
    yield from _right_digits(numbered)
    yield from _bulls(numbered)
    if numbered[1].bulls and not numbered[1].cows:
        yield from _no_cows(rules, numbered)


def _right_digits(numbered: Numbered) -> Iterator[Constraint]:
    _, clue = numbered
    right, copies = sum(clue.score), copies_in(clue.guess)
    reason = Reason(Because.RIGHT_DIGITS_AT_MOST, (numbered,))
    most = Constraint(copies, right, Technique.RIGHT_DIGITS, reason, first_tier=True)
    reason = Reason(Because.RIGHT_DIGITS_AT_LEAST, (numbered,))
    least = most.at_least()._replace(reason=reason)
    yield from (*_copy_by_copy(most, least), most, least)
    if right and not _all_differ(clue):
        yield Constraint(copies & IN, 1, Technique.REPEATS, reason, first_tier=True).at_least()


def _copy_by_copy(most: Constraint, least: Constraint) -> Iterator[Constraint]:
    """With repeats, the other digits of a count bound how often one digit is in."""
    count = most.most
    for digit in digits_of(most.watched & ~IN):
        own = most.watched & copies_in(digit * MAX_LENGTH)
        others = most.watched & ~own
        for copies in range(1, own.bit_count()):
            # A constraint that is reached from the start has no claims to cite, so its reason
            # must point to the digit.
            reach, reason = count - copies, most.reason
            if reach <= 0:
                reason = reason._replace(digit=digit, amount=own.bit_count())
            no_more = opposite(has(digit, copies + 1))
            yield Constraint(others, reach, Technique.REPEATS, reason, then=no_more)
            reach, reason = others.bit_count() - count + copies, least.reason
            if reach <= 0 and others:
                reason = reason._replace(digit=digit, amount=others.bit_count())
            that_many = has(digit, copies)
            yield Constraint(opposite(others), reach, Technique.REPEATS, reason, then=that_many)


def _bulls(numbered: Numbered) -> Iterator[Constraint]:
    _, clue = numbered
    reason = Reason(Because.BULLS_AT_MOST, (numbered,))
    most = Constraint(places_in(clue.guess), clue.bulls, Technique.BULLS, reason)
    yield most._replace(first_tier=clue.cows > 0)
    reason = Reason(Because.BULLS_AT_LEAST, (numbered,))
    yield most.at_least()._replace(reason=reason, first_tier=True)


def _no_cows(rules: Rules, numbered: Numbered) -> Iterator[Constraint]:
    _, clue = numbered
    reason, plain = Reason(Because.NO_COWS, (numbered,)), _all_differ(clue)
    played = places_in(clue.guess)
    if not rules.repeats:
        elsewhere = union(places_in(digit * rules.length) for digit in clue.guess) & ~played
        yield Constraint(elsewhere, 0, Technique.NO_COWS, reason, first_tier=plain)
    for digit, copies in Counter(clue.guess).items():
        # A copy that is in, and a place of the guess that does not hold it, would make a cow.
        halves = copies_in(digit * copies) | opposite(places_in(digit * rules.length) & played)
        about_it = reason._replace(digit=digit, amount=copies)
        yield Constraint(halves, copies, Technique.NO_COWS, about_it, first_tier=plain)


def across_clues(
    rules: Rules, clues: Sequence[Numbered], overlaps: bool = True
) -> Iterator[Constraint]:
    """What comparing and adding up clues says.

    `overlaps` is whether to add up guesses that share digits, which is most of the work.
    """
    most_shared = MAX_SHARED_DIGITS if overlaps and not rules.repeats else 0
    for first, second in combinations(clues, 2):
        yield from _compare_digits(first, second)
        yield from _compare_places(rules, first, second)
        if len(set(first[1].guess) & set(second[1].guess)) <= most_shared:
            yield from _add_up(rules, first, second)
    if 3 * rules.length <= len(rules.digits):
        for three in combinations(clues, 3):
            if len({digit for _, clue in three for digit in clue.guess}) == 3 * rules.length:
                yield from _add_up(rules, *three)


def _compare_digits(first: Numbered, second: Numbered) -> Iterator[Constraint]:
    """What two guesses share counts alike in both, so the rest makes the difference."""
    (_, old), (_, new) = first, second
    before, after = copies_in(old.guess), copies_in(new.guess)
    if before == after or (before & after).bit_count() < 2:
        return
    reason = Reason(Because.DIGITS_SWAPPED, (first, second))
    gain, plain = sum(new.score) - sum(old.score), _all_differ(old) and _all_differ(new)
    for found in _difference(before, after, gain, Technique.COMPARING_DIGITS, reason):
        yield found._replace(first_tier=plain and not found.most)


def _compare_places(rules: Rules, first: Numbered, second: Numbered) -> Iterator[Constraint]:
    """Places where two guesses agree give both the same bulls, so the rest makes the difference."""
    (_, old), (_, new) = first, second
    before, after = places_in(old.guess), places_in(new.guess)
    if before == after or (before & after).bit_count() < min(2, rules.length - 1):
        return
    reason, gain = Reason(Because.PLACES_CHANGED, (first, second)), new.bulls - old.bulls
    dropped, added, implied = before & ~after, after & ~before, implications(rules)
    # A bull among one guess's changes would need one among the other's, which it may rule out.
    if not gain and all(not opposite(added) & ~implied[claim] for claim in each(dropped)):
        yield Constraint(dropped | added, 0, Technique.COMPARING_PLACES, reason)
    yield from _difference(before, after, gain, Technique.COMPARING_PLACES, reason)


def _difference(
    before: Claims, after: Claims, gain: int, technique: Technique, reason: Reason
) -> list[Constraint]:
    """Exactly `gain` more of the claims `after` are true than of those `before`."""
    dropped, added = before & ~after, after & ~before
    most = Constraint(added | opposite(dropped), gain + dropped.bit_count(), technique, reason)
    return [most, most.at_least()]


def _add_up(rules: Rules, *numbered: Numbered) -> Iterator[Constraint]:
    """What some guesses do not find between them is among the digits that they do not try."""
    clues = [clue for _, clue in numbered]
    tried = [copies_in(clue.guess) for clue in clues]
    shared, rest = tried[0] & tried[1], _every_copy(rules) & ~union(tried)
    if not rest or shared & ~IN:
        return
    plain = not shared and len(clues) == 2 and all(map(_all_differ, clues))
    for case in map(union, product(*((claim, opposite(claim)) for claim in each(shared)))):
        found = sum(sum(clue.score) for clue in clues) - (case & IN).bit_count()
        reason = Reason(Because.DIGITS_BETWEEN_THEM, numbered, amount=found, case=case)
        most = Constraint(rest, rules.length - found, Technique.SUBSETS, reason, given=case)
        for constraint in most, most.at_least():
            yield constraint._replace(first_tier=plain and not constraint.most)


def from_a_subset(subset: Subset, easy: Sequence[Constraint]) -> Iterator[Constraint]:
    """A subset's own count, and the counts of right digits that it is a part of."""
    reason = Reason(Because.SUBSET, subset=subset)
    most = Constraint(subset.claims, subset.size, Technique.SUBSETS, reason)
    yield from (own := [most, most.at_least()])
    for whole, part in product(easy, own):
        if whole.technique is Technique.RIGHT_DIGITS and not part.watched & ~whole.watched:
            rest, reason = whole.watched & ~part.watched, whole.reason._replace(subset=subset)
            yield Constraint(rest, whole.most - part.most, Technique.SUBSETS, reason)


def _every_copy(rules: Rules) -> Claims:
    return copies_in(rules.digits * (rules.length if rules.repeats else 1))


def _all_differ(clue: Clue) -> bool:
    return len(set(clue.guess)) == len(clue.guess)
