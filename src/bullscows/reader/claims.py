"""A score as claims, each a count and what it counts.

`1B2C`, `Bulls: 1, cows: 2` and `Three are right, but only one is in place` are two claims each.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bullscows.reader.tokens import Token
from bullscows.reader.vocabulary import AMOUNTS, COUNTS, FIGURES, NAMED, OPPOSITE, PLACES, Kind
from bullscows.rules import Score
from bullscows.text.language import N_, _

SCOPES = {Kind.ALL, Kind.OTHER, Kind.REST}
HALF_TOLD = N_("The score does not say both how many digits are right and how many are in place.")
TWO_WAYS = N_("The score could be taken in two ways.")
UNNAMED = N_("The score does not say what it counts.")
BAD_SUM = N_("The score has counts that do not add up.")
TWICE = N_("The score gives the bulls or the cows twice.")


class Unclear(Exception):
    """Words that make no one score."""

    def __init__(self, message: str, **places: str) -> None:
        super().__init__(_(message, **places))


@dataclass
class Claim:
    count: int | None = None
    scope: set[Kind] = field(default_factory=set)  # Of SCOPES, with BUT and NOT.
    says: set[Kind] = field(default_factory=set)


def score_of(words: Sequence[Token], length: int) -> Score:
    """The score that some known words claim. Raises Unclear."""
    if words[0].kind not in AMOUNTS | SCOPES and words[-1].kind in AMOUNTS:
        # In a list of headings and figures, the order of the claims means nothing.
        claims = sorted(_claims(_counts_first(words)), key=lambda each: each.says != {Kind.RIGHT})
    else:
        claims = _claims(words)
    if Kind.OTHER in claims[0].scope:
        raise Unclear(TWO_WAYS)  # "One more is right."
    if claims[1:] and claims[-1] == Claim(None, {Kind.REST}, {Kind.WRONG}):
        claims.pop()  # "The others are wrong."
    first = claims[0]
    if first.count is None and Kind.ALL in first.scope and first.says - PLACES:
        first.count = length
    if first.says == {Kind.RIGHT}:
        return _share_out(first, claims[1:])
    found = _add_up(claims, length)
    if first.says & PLACES and len(claims) == 1 and not any(found):
        raise Unclear(HALF_TOLD)  # "No bulls" leaves the cows open.
    return found


def _counts_first(words: Sequence[Token]) -> list[Token]:
    """`bulls 1 cows 2` as `1 bulls 2 cows`."""
    turned: list[Token] = []
    start = 0
    for end, word in enumerate(words):
        if word.kind in AMOUNTS:
            turned += [word, *words[start:end]]
            start = end + 1
    return turned


def _claims(words: Sequence[Token]) -> list[Claim]:
    claims = [Claim()]
    for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
        claim, kind = claims[-1], NAMED.get(word.kind, word.kind)
        if kind in AMOUNTS | SCOPES and claim.says:
            claims.append(claim := Claim())
            if before and before.kind is Kind.BUT:
                claim.scope.add(Kind.BUT)
        if kind in AMOUNTS:
            if claim.count is not None or (kind in FIGURES and len(word.text) > 2):
                raise Unclear(UNNAMED)
            claim.count = int(word.text) if kind in FIGURES else COUNTS.get(word.text, 1)
        elif kind in SCOPES:
            claim.scope.add(kind)
            if word.text == "both" and claim.count is None:
                claim.count = 2
        elif kind is Kind.NOT:
            claim.scope.add(kind)
            if after is None or after.kind not in (Kind.PLACED, Kind.RIGHT):
                raise Unclear(TWO_WAYS)
        elif kind is Kind.BUT:
            if word.text.startswith("of") and not claim.says:  # "One of them..."
                claim.scope.add(kind)
        elif word.kind in NAMED and before and before.kind is word.kind:
            raise Unclear(TWO_WAYS)  # "2 Pico Pico"
        else:
            claim.says.add(OPPOSITE[kind] if before and before.kind is Kind.NOT else kind)
    for claim in claims:
        if claim.count is None and claim.scope >= {Kind.ALL, Kind.NOT}:
            raise Unclear(TWO_WAYS)  # "All are not in place."
        if claim.count is None and claim.scope & SCOPES == {Kind.OTHER}:
            claim.count = 1
    return claims


def _share_out(right: Claim, parts: Sequence[Claim]) -> Score:
    """So many digits are right, and the other claims say where those are."""
    total = right.count
    if total is None or (total and not parts):
        raise Unclear(HALF_TOLD)
    counts: dict[Kind, int] = {}
    for part in parts:
        count = part.count
        if part.scope & {Kind.OTHER, Kind.REST} and not counts:
            raise Unclear(TWO_WAYS)  # "One is right and another is in place."
        if count is None or Kind.ALL in part.scope:
            count = total - sum(counts.values())
        if part.count not in (None, count) or not 0 <= count <= total:
            raise Unclear(BAD_SUM)
        _note(counts, part, count)
    if counts.keys() == {Kind.MISPLACED}:
        # "2 correct, 1 misplaced" is also how some games say 2 bulls and 1 cow.
        scope, cows = parts[0].scope, counts[Kind.MISPLACED]
        if cows and Kind.ALL not in scope and not (Kind.BUT in scope and cows < total):
            raise Unclear(TWO_WAYS)
    bulls = counts.get(Kind.PLACED, total - counts.get(Kind.MISPLACED, 0))
    if counts.get(Kind.MISPLACED, total - bulls) != total - bulls:
        raise Unclear(BAD_SUM)
    return Score(bulls, total - bulls)


def _add_up(claims: Sequence[Claim], length: int) -> Score:
    """Each claim is about digits of its own. A half that is not given is 0."""
    counts: dict[Kind, int] = {}
    absent = []
    for claim in claims:
        if claim.count is None:
            raise Unclear(HALF_TOLD)
        if Kind.NOT in claim.scope and Kind.RIGHT not in claim.says:
            raise Unclear(TWO_WAYS)  # A digit that is not in place may not be there at all.
        # Beside one place, "2 wrong" may be short for the other: "1 right place, 2 wrong".
        if claim.says == {Kind.MISS} or (claim.says == {Kind.WRONG} and len(claims) != 2):
            absent.append(claim.count)
        else:
            _note(counts, claim, claim.count)
    if absent and sum(absent) + sum(counts.values()) != length:
        raise Unclear(N_("The score does not account for every digit."))
    return Score(counts.get(Kind.PLACED, 0), counts.get(Kind.MISPLACED, 0))


def _note(counts: dict[Kind, int], claim: Claim, count: int) -> None:
    says = claim.says - {Kind.RIGHT}
    if len(says) != 1 or not says <= PLACES:
        raise Unclear(TWO_WAYS if claim.says else UNNAMED)
    if (place := says.pop()) in counts:
        raise Unclear(TWICE)
    counts[place] = count
