"""Claims: the yes-or-no statements about a secret.

A claim says that a digit is at a place ("5 is third"), that the secret has at least so many copies
of a digit ("5 is in", "there are two 5s"), or the opposite of either. Each claim is one bit, so
that a set of claims is an integer.

The bits come in rows of 40. The first half of row n is about place n, counted from 0, and the
second half is about having more than n copies. Each digit has two bits in each half: an even bit
for the positive claim, and the next bit up for its opposite. These are some bits of row 1:

    bit 0    0 is second          bit 20   the secret has at least two 0s
    bit 1    0 is not second      bit 21   the secret has at most one 0
    bit 2    1 is second          bit 22   the secret has at least two 1s
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from bullscows.rules import ALL_DIGITS, MAX_LENGTH, Rules

Claims = int

ROW, HALF_ROW = 40, 20


class Meaning(NamedTuple):
    """What one claim says."""

    digit: str
    place: int | None  # Counted from 0. None for a claim about copies.
    copies: int  # "At least this many." 0 for a claim about a place.
    true: bool  # False for an opposite, such as "5 is not third" or "5 is out".


def at(digit: str, place: int) -> Claims:
    """The claim that this digit is at this place, counted from 0."""
    return 1 << (ROW * place + 2 * int(digit))


def has(digit: str, copies: int = 1) -> Claims:
    """The claim that the secret has at least so many copies of this digit."""
    return at(digit, copies - 1) << HALF_ROW


@cache
def meaning(claim: Claims) -> Meaning:
    """Decode a single claim from the position of its bit."""
    row, bit = divmod(claim.bit_length() - 1, ROW)
    digit, true = str(bit % HALF_ROW // 2), bit % 2 == 0
    return Meaning(digit, row, 0, true) if bit < HALF_ROW else Meaning(digit, None, row + 1, true)


def union(sets: Iterable[Claims]) -> Claims:
    return reduce(or_, sets, 0)


def each(claims: Claims) -> Iterator[Claims]:
    """The claims of a set, one by one."""
    while claims:
        yield (lowest := claims & -claims)  # This keeps only the lowest bit that is set.
        claims ^= lowest


def opposite(claims: Claims) -> Claims:
    """The opposite of each of these claims: "5 is in" becomes "5 is out", and the reverse."""
    return (claims & POSITIVE) << 1 | (claims >> 1) & POSITIVE


# All the claims of each kind, as masks: `claims & IN` keeps the claims that a digit is in.
AT = union(at(digit, place) for digit in ALL_DIGITS for place in range(MAX_LENGTH))
POSITIVE = AT | AT << HALF_ROW  # Every claim that `at` or `has` can make.
IN = union(map(has, ALL_DIGITS))
OUT, NOT_AT = opposite(IN), opposite(AT)
REPEATED = POSITIVE & ~AT & ~IN  # "At least two 3s", "at least three 3s", and so on.
NOT_REPEATED = opposite(REPEATED)  # "At most one 3", "at most two 3s", and so on.
JUST_ONCE = opposite(union(has(digit, 2) for digit in ALL_DIGITS))  # "At most one 3".


def digits_of(claims: Claims) -> list[str]:
    """The digits that these claims are about, each once, in ascending order."""
    return sorted({meaning(claim).digit for claim in each(claims)})


def strongest_counts(claims: Claims) -> Claims:
    """These claims, without any count of copies that a stronger count makes needless.

    "At least two 3s" makes "3 is in" needless, and "3 is out" does the same for "at most one 3".
    """
    # A shift by one row gives the same claim about one copy fewer, or one copy more.
    return claims & ~((claims & REPEATED) >> ROW) & ~((claims & (OUT | NOT_REPEATED)) << ROW)


@lru_cache(1024)
def copies_in(digits: str) -> Claims:
    """The claims that all these digits are in: for `112`, a 1, another 1 and a 2."""
    return union(has(digit, digits[: i + 1].count(digit)) for i, digit in enumerate(digits))


@lru_cache(1024)
def places_in(code: str) -> Claims:
    """The claims that each digit of this code is at its place."""
    return union(at(digit, place) for place, digit in enumerate(code))


class Implications(dict[Claims, Claims]):
    """Maps any claims to themselves and the claims that go without saying beside them.

    "5 is third" implies that 5 is in, that no other digit is third and, without repeats, that 5 is
    in no other place. The coach spends no step on these. The answer for a single claim is worked
    out when it is first looked up, and then kept.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __missing__(self, claims: Claims) -> Claims:
        if claims.bit_count() != 1:
            return union(map(self.__getitem__, each(claims)))
        digit, place, copies, true = meaning(claims)
        places = range(self._rules.length)
        # For a claim about copies, `place` is None, so this covers every place.
        nowhere = opposite(union(at(digit, other) for other in places if other != place))
        if place is None and true:
            more = copies_in(digit * copies)
        elif place is None:
            more = opposite(union(has(digit, n + 1) for n in places[copies:]))
            more |= nowhere if copies == 1 else 0
        elif true:
            more = opposite(union(at(other, place) for other in ALL_DIGITS if other != digit))
            more |= has(digit) | (0 if self._rules.repeats else nowhere)
        else:
            more = 0
        return self.setdefault(claims, claims | more)

    def gist(self, claims: Claims) -> Claims:
        """These claims, without any that another of them implies.

        The gist of "5 is third" and "5 is in" is "5 is third".
        """
        return claims & ~union(self[claim] ^ claim for claim in each(claims))


implications = lru_cache(16)(Implications)


@lru_cache(16)
def by_the_rules(rules: Rules) -> Claims:
    """The claims that the rules settle before any clue, such as that no digit repeats."""
    barred = union(has(digit) for digit in ALL_DIGITS if digit not in rules.digits)
    if not rules.repeats and rules.length > 1:
        barred |= union(has(digit, 2) for digit in rules.digits)
    if not rules.leading_zero:
        barred |= at("0", 0)
    return implications(rules)[opposite(barred)]
