"""A score in names or in a sentence, read as claims. A claim is a count and what it counts.

`1B2C`, `Bulls: 1, cows: 2` and `Three are right, but only one is in place` are two claims each.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bullscows.reader.reasons import Unclear, Why
from bullscows.reader.tokens import Token
from bullscows.reader.vocabulary import AMOUNTS, COUNTS, FIGURES, NAMED, OPPOSITE, PLACES, Kind
from bullscows.rules import Score

SCOPES = {Kind.ALL, Kind.OTHER, Kind.REST}  # These say which digits a claim is about.


@dataclass
class Claim:
    """`the other two are misplaced` has the scope OTHER and the count 2, and says MISPLACED."""

    count: int | None = None
    scope: set[Kind] = field(default_factory=set)  # Any of SCOPES, BUT and NOT.
    says: set[Kind] = field(default_factory=set)  # Any of RIGHT, WRONG, MISS, PLACED and MISPLACED.


def score_of(words: Sequence[Token], length: int) -> Score:
    """The score that some known words claim. Raises Unclear."""
    if words[0].kind not in AMOUNTS | SCOPES and words[-1].kind in AMOUNTS:
        # "In place: 1, right: 3" is a list, and means the same as "3 right, 1 in place".
        claims = sorted(_claims(_counts_first(words)), key=lambda each: each.says != {Kind.RIGHT})
    else:
        claims = _claims(words)
    if Kind.OTHER in claims[0].scope:
        raise Unclear(Why.TWO_WAYS)  # "One more is right" may refer to another clue.
    if claims[1:] and claims[-1] == Claim(None, {Kind.REST}, {Kind.WRONG}):
        claims.pop()  # "The others are wrong" adds nothing.
    first = claims[0]
    if first.count is None and Kind.ALL in first.scope and first.says - PLACES:
        first.count = length  # "All are right."
    if first.says == {Kind.RIGHT}:
        return _share_out(first, claims[1:])
    found = _add_up(claims, length)
    if first.says & PLACES and len(claims) == 1 and not any(found):
        raise Unclear(Why.HALF_TOLD)  # "No bulls" leaves the cows open.
    return found


def _counts_first(words: Sequence[Token]) -> list[Token]:
    """Put each count before its name, so that `bulls 1 cows 2` becomes `1 bulls 2 cows`."""
    turned: list[Token] = []
    start = 0
    for end, word in enumerate(words):
        if word.kind in AMOUNTS:
            turned += [word, *words[start:end]]
            start = end + 1
    return turned


def _claims(words: Sequence[Token]) -> list[Claim]:
    """Cut the words into claims. Once a claim has said something, a count starts the next one."""
    claims = [Claim()]
    for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
        claim, kind = claims[-1], NAMED.get(word.kind, word.kind)
        if kind in AMOUNTS | SCOPES and claim.says:
            claims.append(claim := Claim())
            if before and before.kind is Kind.BUT:
                claim.scope.add(Kind.BUT)
        if kind in AMOUNTS:
            if claim.count is not None or (kind in FIGURES and len(word.text) > 2):
                raise Unclear(Why.UNNAMED_COUNT)
            claim.count = int(word.text) if kind in FIGURES else COUNTS.get(word.text, 1)
        elif kind in SCOPES:
            claim.scope.add(kind)
            if word.text == "both" and claim.count is None:
                claim.count = 2
        elif kind is Kind.NOT:
            claim.scope.add(kind)
            if after is None or after.kind not in (Kind.PLACED, Kind.RIGHT):
                raise Unclear(Why.TWO_WAYS)  # Only "not in place" and "not right" are understood.
        elif kind is Kind.BUT:
            if word.text.startswith("of") and not claim.says:  # "One of them..."
                claim.scope.add(kind)
        elif word.kind in NAMED and before and before.kind is word.kind:
            raise Unclear(Why.TWO_WAYS)  # "2 Pico Pico"
        else:
            claim.says.add(OPPOSITE[kind] if before and before.kind is Kind.NOT else kind)
    for claim in claims:
        if claim.count is None and claim.scope >= {Kind.ALL, Kind.NOT}:
            raise Unclear(Why.TWO_WAYS)  # "All are not in place."
        if claim.count is None and claim.scope & SCOPES == {Kind.OTHER}:
            claim.count = 1  # "The other is misplaced."
    return claims


def _share_out(right: Claim, parts: Sequence[Claim]) -> Score:
    """The score of `Three are right, but only one is in place`, whose parts share out a total."""
    total = right.count
    if total is None or (total and not parts):
        raise Unclear(Why.HALF_TOLD)
    counts: dict[Kind, int] = {}
    for part in parts:
        count = part.count
        if part.scope & {Kind.OTHER, Kind.REST} and not counts:
            raise Unclear(Why.TWO_WAYS)  # "One is right and another is in place."
        if count is None or Kind.ALL in part.scope:
            count = total - sum(counts.values())
        if part.count not in (None, count) or not 0 <= count <= total:
            raise Unclear(Why.BAD_SUM)
        _note(counts, part, count)
    if counts.keys() == {Kind.MISPLACED}:
        # "2 correct, 1 misplaced" is also how some games say 2 bulls and 1 cow.
        scope, cows = parts[0].scope, counts[Kind.MISPLACED]
        if cows and Kind.ALL not in scope and not (Kind.BUT in scope and cows < total):
            raise Unclear(Why.TWO_WAYS)
    bulls = counts.get(Kind.PLACED, total - counts.get(Kind.MISPLACED, 0))
    if counts.get(Kind.MISPLACED, total - bulls) != total - bulls:
        raise Unclear(Why.BAD_SUM)
    return Score(bulls, total - bulls)


def _add_up(claims: Sequence[Claim], length: int) -> Score:
    """The score of `1 bull, 2 cows`, whose claims do not overlap. A missing half is 0."""
    counts: dict[Kind, int] = {}
    absent = []
    for claim in claims:
        if claim.count is None:
            raise Unclear(Why.HALF_TOLD)
        if Kind.NOT in claim.scope and Kind.RIGHT not in claim.says:
            raise Unclear(Why.TWO_WAYS)  # A digit that is not in place may not be there at all.
        # Beside one place, "2 wrong" may be short for the other: "1 right place, 2 wrong".
        if claim.says == {Kind.MISS} or (claim.says == {Kind.WRONG} and len(claims) != 2):
            absent.append(claim.count)
        else:
            _note(counts, claim, claim.count)
    if absent and sum(absent) + sum(counts.values()) != length:
        raise Unclear(Why.DIGITS_LEFT_OVER)
    return Score(counts.get(Kind.PLACED, 0), counts.get(Kind.MISPLACED, 0))


def _note(counts: dict[Kind, int], claim: Claim, count: int) -> None:
    """Put a claim's count under PLACED or MISPLACED. It must be about exactly one of those."""
    says = claim.says - {Kind.RIGHT}
    if len(says) != 1 or not says <= PLACES:
        raise Unclear(Why.TWO_WAYS if claim.says else Why.UNNAMED_COUNT)
    if (place := says.pop()) in counts:
        raise Unclear(Why.HALF_TWICE)
    counts[place] = count
