"""The constraints that the rules and the clues set, each with its reason.

When two findings are equally easy, the reasoner takes the one whose constraint comes first. So the
order of the constraints decides which puzzles a seed gives.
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

MAX_SHARED_DIGITS = 2  # Two guesses that share more digits are too hard to add up in one's head.


@lru_cache(16)
def from_the_rules(rules: Rules) -> list[Constraint]:
    """The constraints that hold before any clue.

    The secret has its length, each place holds a digit, and each digit that is in needs a place.
    """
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
    """The constraints that tie "the secret has this many copies of the digit" to its places.

    They all say that a digit is in exactly as often as there are places that hold it. The comments
    in `Because` say what each one concludes.
    """
    spots, that_many = places_in(digit * length), has(digit, copies)
    technique = Technique.LAST_PLACE if copies == 1 else Technique.REPEATS
    if copies > 1:
        yield Constraint(
            spots, copies, technique, Reason(Because.EACH_PLACE_COUNTS), then=that_many
        )
        reason = Reason(Because.COPIES_AT_MOST, digit=digit, amount=copies - 1)
        yield Constraint(spots, copies - 1, technique, reason, given=opposite(that_many))
    # `closed` has the claims that the digit is not at a place. `spare` of them may be true.
    closed, spare = opposite(spots), length - copies
    reason = Reason(Because.DIGIT_NEEDS_PLACES, digit=digit, amount=copies)
    yield Constraint(closed, spare, technique, reason, given=that_many, first_tier=copies == 1)
    reason = Reason(Because.DIGIT_WOULD_NEED_PLACES, digit=digit, amount=copies)
    yield Constraint(closed, spare + 1, technique, reason, then=opposite(that_many))


def from_one_clue(rules: Rules, numbered: Numbered) -> Iterator[Constraint]:
    """The constraints that a clue sets by its right digits, its bulls, and any lack of cows."""
    yield from _right_digits(numbered)
    yield from _bulls(numbered)
    if numbered[1].bulls and not numbered[1].cows:
        yield from _no_cows(rules, numbered)


def _right_digits(numbered: Numbered) -> Iterator[Constraint]:
    """The constraints that exactly as many of a guess's digits are in as its bulls plus cows."""
    _, clue = numbered
    right, copies = sum(clue.score), copies_in(clue.guess)
    reason = Reason(Because.RIGHT_DIGITS_AT_MOST, (numbered,))
    most = Constraint(copies, right, Technique.RIGHT_DIGITS, reason, first_tier=True)
    reason = Reason(Because.RIGHT_DIGITS_AT_LEAST, (numbered,))
    least = most.at_least()._replace(reason=reason)
    yield from (*_copy_by_copy(most, least), most, least)
    # A copy is right only if its digit is in: if 5222 scored anything, then 5 or 2 is in.
    if right and not _all_differ(clue):
        yield Constraint(copies & IN, 1, Technique.REPEATS, reason, first_tier=True).at_least()


def _copy_by_copy(most: Constraint, least: Constraint) -> Iterator[Constraint]:
    """The constraints on how often one digit is in, given what is known of the other digits.

    `most` and `least` are the two halves of an exact count, such as a guess's right digits. Only a
    digit that the count has several copies of gets constraints. Say that 6256 has two right digits.
    If 2 is in, the secret has at most one 6. If 2 is out, the secret has at least one 6.
    """
    count = most.most
    for digit in digits_of(most.watched & ~IN):
        own = most.watched & copies_in(digit * MAX_LENGTH)
        others = most.watched & ~own
        for copies in range(1, own.bit_count()):
            # `reach` is how many of the other claims must be known first. If none must, the step
            # has no facts to cite, so its reason has to name the digit.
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
    """The constraints that exactly as many of a guess's digits are in place as it has bulls."""
    _, clue = numbered
    reason = Reason(Because.BULLS_AT_MOST, (numbered,))
    most = Constraint(places_in(clue.guess), clue.bulls, Technique.BULLS, reason)
    yield most._replace(first_tier=clue.cows > 0)
    reason = Reason(Because.BULLS_AT_LEAST, (numbered,))
    yield most.at_least()._replace(reason=reason, first_tier=True)


def _no_cows(rules: Rules, numbered: Numbered) -> Iterator[Constraint]:
    """The constraints of a clue with bulls but no cows: each of its right digits is a bull."""
    _, clue = numbered
    reason, plain = Reason(Because.NO_COWS, (numbered,)), _all_differ(clue)
    played = places_in(clue.guess)
    if not rules.repeats:
        elsewhere = union(places_in(digit * rules.length) for digit in clue.guess) & ~played
        yield Constraint(elsewhere, 0, Technique.NO_COWS, reason, first_tier=plain)
    for digit, copies in Counter(clue.guess).items():
        # A cow has two halves: a copy of the digit is in, and a place where the guess has the digit
        # is no bull. If more than `copies` of these claims were true, two would pair up.
        halves = copies_in(digit * copies) | opposite(places_in(digit * rules.length) & played)
        about_it = reason._replace(digit=digit, amount=copies)
        yield Constraint(halves, copies, Technique.NO_COWS, about_it, first_tier=plain)


def across_clues(
    rules: Rules, clues: Sequence[Numbered], overlaps: bool = True
) -> Iterator[Constraint]:
    """The constraints that come from comparing two clues, or from adding up two or three.

    `overlaps` is whether to add up guesses that share digits, which is most of the work.
    """
    most_shared = MAX_SHARED_DIGITS if overlaps and not rules.repeats else 0
    for first, second in combinations(clues, 2):
        yield from _compare_digits(first, second)
        yield from _compare_places(rules, first, second)
        if len(set(first[1].guess) & set(second[1].guess)) <= most_shared:
            yield from _add_up(rules, first, second)
    # Three guesses are added up only if no digit appears twice among them.
    if 3 * rules.length <= len(rules.digits):
        for three in combinations(clues, 3):
            if len({digit for _, clue in three for digit in clue.guess}) == 3 * rules.length:
                yield from _add_up(rules, *three)


def _compare_digits(first: Numbered, second: Numbered) -> Iterator[Constraint]:
    """The constraints from two guesses that share two digits or more, but not all.

    The shared digits count alike in both, so any difference in right digits is due to the others.
    If 476 has one more right digit than 247, then 6 is in and 2 is out.
    """
    (_, old), (_, new) = first, second
    before, after = copies_in(old.guess), copies_in(new.guess)
    if before == after or (before & after).bit_count() < 2:
        return
    reason = Reason(Because.DIGITS_SWAPPED, (first, second))
    gain, plain = sum(new.score) - sum(old.score), _all_differ(old) and _all_differ(new)
    for found in _difference(before, after, gain, Technique.COMPARING_DIGITS, reason):
        yield found._replace(first_tier=plain and not found.most)


def _compare_places(rules: Rules, first: Numbered, second: Numbered) -> Iterator[Constraint]:
    """The constraints from two guesses that agree in some places, but not all.

    Those places give both guesses the same bulls, so any difference in bulls is due to the others.
    If 679 has one more bull than 678, then 9 is third.
    """
    (_, old), (_, new) = first, second
    before, after = places_in(old.guess), places_in(new.guess)
    if before == after or (before & after).bit_count() < min(2, rules.length - 1):
        return
    reason, gain = Reason(Because.PLACES_CHANGED, (first, second)), new.bulls - old.bulls
    dropped, added, implied = before & ~after, after & ~before, implications(rules)
    # With equal bulls, a bull in one guess's changed places needs a bull in the other's. If the two
    # cannot both be true, as with the 8 of 678 and the 9 of 679, no changed place is a bull.
    if not gain and all(not opposite(added) & ~implied[claim] for claim in each(dropped)):
        yield Constraint(dropped | added, 0, Technique.COMPARING_PLACES, reason)
    yield from _difference(before, after, gain, Technique.COMPARING_PLACES, reason)


def _difference(
    before: Claims, after: Claims, gain: int, technique: Technique, reason: Reason
) -> list[Constraint]:
    """The two constraints that `after` has exactly `gain` more true claims than `before` has."""
    dropped, added = before & ~after, after & ~before
    # As a single count: the added claims that are true, plus the dropped claims that are false.
    most = Constraint(added | opposite(dropped), gain + dropped.bit_count(), technique, reason)
    return [most, most.at_least()]


def _add_up(rules: Rules, *numbered: Numbered) -> Iterator[Constraint]:
    """The constraints that the digits which some guesses miss are among those they do not try.

    If 1234 has three right digits and 5678 has none, exactly one of 0 and 9 is in.
    """
    clues = [clue for _, clue in numbered]
    tried = [copies_in(clue.guess) for clue in clues]
    shared, rest = tried[0] & tried[1], _every_copy(rules) & ~union(tried)
    # Give up if nothing is left untried, or if the guesses share a second copy of a digit.
    if not rest or shared & ~IN:
        return
    plain = not shared and len(clues) == 2 and all(map(_all_differ, clues))
    # A shared digit that is in counts in both scores. So each `case`, a way for the shared digits
    # to be in or out, has a sum of its own.
    for case in map(union, product(*((claim, opposite(claim)) for claim in each(shared)))):
        found = sum(sum(clue.score) for clue in clues) - (case & IN).bit_count()
        reason = Reason(Because.DIGITS_BETWEEN_THEM, numbered, amount=found, case=case)
        most = Constraint(rest, rules.length - found, Technique.SUBSETS, reason, given=case)
        for constraint in most, most.at_least():
            yield constraint._replace(first_tier=plain and not constraint.most)


def from_a_subset(subset: Subset, easy: Sequence[Constraint]) -> Iterator[Constraint]:
    """The constraints of a subset's own count, and of each guess that has all its digits.

    If exactly one of 3 and 5 is in, and 3578 has two right digits, exactly one of 7 and 8 is in.
    """
    reason = Reason(Because.SUBSET, subset=subset)
    most = Constraint(subset.claims, subset.size, Technique.SUBSETS, reason)
    yield from (own := [most, most.at_least()])
    for whole, part in product(easy, own):
        if whole.technique is Technique.RIGHT_DIGITS and not part.watched & ~whole.watched:
            rest, reason = whole.watched & ~part.watched, whole.reason._replace(subset=subset)
            yield Constraint(rest, whole.most - part.most, Technique.SUBSETS, reason)


def _every_copy(rules: Rules) -> Claims:
    """The claim "is in" for each digit of the rules and, with repeats, for each further copy."""
    return copies_in(rules.digits * (rules.length if rules.repeats else 1))


def _all_differ(clue: Clue) -> bool:
    return len(set(clue.guess)) == len(clue.guess)
