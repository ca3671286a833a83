"""Claims in words: each fact is a short whole statement, and several make a list."""

from collections import defaultdict
from collections.abc import Iterator

from bullscows.coach.claims import (
    AT,
    IN,
    NOT_AT,
    NOT_REPEATED,
    OUT,
    REPEATED,
    Claims,
    digits_of,
    each,
    meaning,
    strongest_counts,
)
from bullscows.coach.constraints import Subset
from bullscows.text.language import _, ngettext
from bullscows.text.words import counted, listed, ordinal


def facts(claims: Claims, subset: Subset | None = None) -> str:
    """Claims as a list of facts: `5 is in, and 2 and 3 are out`. A subset's count comes first."""
    *first, last = (
        *([_count_among(subset)] if subset else []),
        *_statements(strongest_counts(claims)),
    )
    if not first:
        return last
    start, *middle = first
    for fact in middle:
        # Translators: joins facts, all but the last. A fact is a whole statement with no capital
        # and no full stop, such as "5 is in". It may hold a list, so keep the facts well apart.
        start = _("{facts}, {fact}", facts=start, fact=fact)
    # Translators: joins the last fact to the others: "5 is in, and 2 and 3 are out".
    return _("{facts}, and {fact}", facts=start, fact=last)


def count_facts(claims: Claims) -> int:
    """How many statements `facts` makes of these claims. "2 and 3 are out" counts as one."""
    return len(list(_statements(strongest_counts(claims))))


def _count_among(subset: Subset) -> str:
    # Translators: a fact. {count} is a count in words, and {digits} a list of digits.
    return ngettext(
        "exactly one of {digits} is in",
        "exactly {count} of {digits} are in",
        subset.size,
        count=counted(subset.size),
        digits=listed(digits_of(subset.claims)),
    )


def _statements(claims: Claims) -> Iterator[str]:
    """These claims as short statements, with like claims joined, as in `2 and 3 are out`."""
    if digits := digits_of(claims & IN):
        # Translators: a fact: the secret has these digits. {digits} is a list: "2, 3 and 4".
        yield ngettext("{digits} is in", "{digits} are in", len(digits), digits=listed(digits))
    if digits := digits_of(claims & OUT):
        # Translators: a fact: the secret has none of these digits.
        yield ngettext("{digits} is out", "{digits} are out", len(digits), digits=listed(digits))
    for digit, places in _places(claims & AT).items():
        # Translators: a fact. {places} is a place, such as "first", or "first and third".
        yield ngettext(
            "{digit} is {places}",
            "the {places} digits are {digit}s",
            len(places),
            digit=digit,
            places=listed(places),
        )
    if claims & REPEATED:
        # Translators: a fact. {copies} is a list such as "two 6s and three 1s".
        yield _("the secret has at least {copies}", copies=_copies(claims & REPEATED))
    if claims & NOT_REPEATED:
        # Translators: a fact. {copies} is a list such as "one 2 and two 6s".
        yield _("the secret has at most {copies}", copies=_copies(claims & NOT_REPEATED))
    # Digits that are ruled out of the same places share a statement: "8 and 9 are not third".
    alike = defaultdict(list)
    for digit, places in _places(claims & NOT_AT).items():
        alike[places].append(digit)
    for places, digits in alike.items():
        # Translators: a fact: none of {digits} is at any of {places}, such as "first or third".
        yield ngettext(
            "{digits} is not {places}",
            "{digits} are not {places}",
            len(digits),
            digits=listed(sorted(digits)),
            places=listed(places, "or"),
        )


def say_copies(digit: str, count: int) -> str:
    # Translators: how often a digit stands in a code: "one 6", "two 6s". {count} is in words.
    return ngettext("one {digit}", "{count} {digit}s", count, count=counted(count), digit=digit)


def _copies(claims: Claims) -> str:
    """The counts in these claims about repeats, as a list: `three 1s and two 6s`.

    The opposite of "at least two 6s" is listed as `one 6`, to follow the words "at most".
    """
    found = map(meaning, each(claims))
    return listed(say_copies(digit, n if true else n - 1) for digit, _place, n, true in found)


def _places(claims: Claims) -> dict[str, tuple[str, ...]]:
    """For each digit in these claims about places, the names of its places, such as "first"."""
    places: defaultdict[str, tuple[str, ...]] = defaultdict(tuple)
    for claim in map(meaning, each(claims)):
        places[claim.digit] += (ordinal(claim.place or 0),)
    return places
