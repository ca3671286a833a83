"""The coach's steps, tips and deductions in English. No other file of the coach has a sentence."""

from collections.abc import Sequence

from bullscows.coach.claims import (
    AT,
    IN,
    NOT_AT,
    NOT_REPEATED,
    OUT,
    REPEATED,
    Claims,
    copies_in,
    copies_of,
    digits_of,
    each,
    has,
    meaning,
    opposite,
    strongest_counts,
    union,
)
from bullscows.coach.constraints import Because, Reason, Subset, Technique
from bullscows.coach.deductions import Deduction
from bullscows.coach.hints import Aim, Tip
from bullscows.coach.steps import MAX_SENTENCES, Link, Step
from bullscows.rules import Clue, Rules
from bullscows.words import listed, plural

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
MAX_OUTS_LISTED = 2  # Past that, it is quicker to name the digits that are left.


def say_step(step: Step, rules: Rules) -> str:
    """One step, in a sentence or, for a supposition, a few."""
    if step.technique is Technique.SUPPOSING:
        return _supposition(step, rules)
    result = _subset(step.subset) if step.subset else say_claims(step.claims)
    if step.technique is Technique.SEARCH:
        return f"The coach found this only by trying every code: {result}."
    if step.technique is Technique.NO_COWS and step.claims.bit_count() > rules.length:
        result = "each of its digits is either a bull or out"
    [link] = step.links
    return _sentence(f"{_link(link, rules, 'but' if link.falls_short else 'and')}, so {result}")


def say_deduction(deduction: Deduction, rules: Rules, clues: Sequence[Clue]) -> str:
    """A deduction's steps, or that trying every code shows it."""
    if deduction.steps:
        return " ".join(say_step(step, rules) for step in deduction.steps)
    guesses = listed(dict.fromkeys(clues[number - 1].guess for number in deduction.clues))
    return f"Trying every code against {guesses} shows that {say_claims(deduction.claims)}."


def say_codes_left(count: int, has_clues: bool) -> str:
    """The first hint of a turn."""
    if count == 1:
        return (
            "Only 1 code fits the clues. You can work it out!" if has_clues else "There is 1 code."
        )
    codes = plural(count, "code")
    return f"{codes} still fit the clues." if has_clues else f"All {codes} are still possible."


def say_tip(tip: Tip, rules: Rules) -> str:
    """A tip's steps, or where to look again."""
    if tip.steps:
        return " ".join(say_step(step, rules) for step in tip.steps)
    return (
        f"Write down what you know, then look again at {listed(tip.look_again)}. "
        "One more step would give the secret away."
    )


def say_second_hint(tip: Tip | None, aim: Aim | None, rules: Rules) -> str:
    """The second hint of a turn: a tip, an aim, or both if the tip says little."""
    if tip and not (aim and tip.restates):
        return say_tip(tip, rules)
    if not aim:
        return "You have had every step but the last. Ask again for the secret."
    nothing = (
        "There are no clues yet." if aim.kind == "first guess" else "Nothing new is certain yet."
    )
    return f"{say_tip(tip, rules) if tip else nothing} {_aim(aim, rules)}"


def _aim(aim: Aim, rules: Rules) -> str:
    digits, count = aim.digits, aim.how_many
    if aim.kind == "last guess":
        return "This is your last guess, and only a code that fits every clue can win."
    if aim.kind == "first guess":
        return "Your first guess will show how many of its digits are in: add its bulls and cows."
    if aim.kind == "places":
        question = f"where {listed(digits)} {'goes' if len(digits) == 1 else 'go'}"
    elif len(digits) == 1:
        question = f"whether {digits[0]} is in"
    else:
        which = f"which {counted(count)}" if count else "which"
        question = f"{which} of {listed(digits)} {'is' if count == 1 else 'are'} in"
    ways = {
        "tried digits": f"keep some digits of {aim.guess}, swap the rest for others",
        "new digits": "try digits that you have not used",
        "places": "move some digits, leave the rest where they were",
    }
    how = "pick a code that fits every clue" if rules.hard else ways[aim.kind]
    return f"Your next guess should find out {question}: {how}, and compare the scores."


def _supposition(step: Step, rules: Rules) -> str:
    *links, clash = step.links
    sentences = [f"suppose {say_claims(opposite(step.claims))}"]
    for link in links:
        opening = "then" if link.continues else "also,"
        sentences.append(
            f"{opening} {say_claims(link.result)}, because {_link(link, rules, 'and')}"
        )
    ending = [
        f"but {_link(clash, rules, 'which is impossible if')}",
        f"so {say_claims(step.claims)}",
    ]
    sentences += ending if len(sentences + ending) <= MAX_SENTENCES else [", ".join(ending)]
    if len(sentences) > MAX_SENTENCES:
        sentences[:2] = [": ".join(sentences[:2])]
    return " ".join(map(_sentence, sentences))


def _link(link: Link, rules: Rules, joiner: str) -> str:
    """A reason, and after `joiner` any claims that it is applied to."""
    reason, cited = say_reason(link.reason, rules), link.cited
    out = digits_of(cited & OUT)
    if link.reason.kind is Because.PLACE_NEEDS_A_DIGIT and len(out) > MAX_OUTS_LISTED:
        left = listed((digit for digit in rules.digits if digit not in out), "or")
        reason = f"of the digits left, {left} must be {ordinal(link.reason.place)}"
        cited &= ~OUT
    return f"{reason}, {joiner} {say_claims(cited)}" if cited else reason


def say_reason(reason: Reason, rules: Rules) -> str:
    """Why a constraint holds, as a clause."""
    clues, digit, amount = [clue for _, clue in reason.clues], reason.digit, reason.amount
    copies, places = counted(amount, digit), counted(amount, "place")
    match reason.kind:
        case Because.LENGTH_AT_MOST:
            return _at_most(f"the secret has only {counted(rules.length, 'digit')}", reason)
        case Because.LENGTH_AT_LEAST:
            return _at_least(f"the secret needs {counted(rules.length, 'digit')}", reason)
        case Because.RIGHT_DIGITS_AT_MOST if not any(clues[0].score):
            return _at_most(f"{clues[0].guess} scored nothing", reason)
        case Because.RIGHT_DIGITS_AT_MOST:
            return _at_most(f"{clues[0].guess} has only {_right_digits(clues[0])}", reason)
        case Because.RIGHT_DIGITS_AT_LEAST if sum(clues[0].score) == rules.length:
            return _at_least(f"every digit of {clues[0].guess} scored", reason)
        case Because.RIGHT_DIGITS_AT_LEAST:
            return _at_least(f"{clues[0].guess} has {_right_digits(clues[0])}", reason)
        case Because.BULLS_AT_MOST if clues[0].bulls:
            return f"{clues[0].guess} has only {counted(clues[0].bulls, 'bull')}"
        case Because.BULLS_AT_MOST | Because.BULLS_AT_LEAST:
            return f"{clues[0].guess} has {counted(clues[0].bulls, 'bull')}"
        case Because.NO_COWS if amount > 1:
            return f"{clues[0].guess} has no cows (each {digit} is a bull or a miss)"
        case Because.NO_COWS if digit:
            return f"{clues[0].guess} has no cows (its {digit} is a bull or out)"
        case Because.NO_COWS:
            return f"{clues[0].guess} has no cows"
        case Because.PLACE_NEEDS_A_DIGIT:
            return f"some digit must be {ordinal(reason.place)}"
        case Because.DIGIT_NEEDS_PLACES if amount > 1:
            return f"the {copies} need {places}"
        case Because.DIGIT_NEEDS_PLACES:
            return f"{digit} is in and needs a place"
        case Because.DIGIT_WOULD_NEED_PLACES if amount > 1:
            return f"{copies} would need {places}"
        case Because.DIGIT_WOULD_NEED_PLACES:
            return f"to be in, {digit} would need a place"
        case Because.EACH_PLACE_COUNTS:
            return "each place counts"
        case Because.COPIES_AT_MOST:
            return f"the secret has at most {copies}"
        case Because.DIGITS_SWAPPED:
            return _digits_swapped(*clues)
        case Because.PLACES_CHANGED:
            return _places_changed(*clues)
        case Because.DIGITS_BETWEEN_THEM:
            return _between_them(clues, amount, reason.case, rules)
        case Because.SUBSET:
            assert reason.subset
            return _subset(reason.subset)


def _at_most(count: str, reason: Reason) -> str:
    if reason.digit:
        return f"{count} in spite of its {counted(reason.amount, reason.digit)}"
    return f"{count}, and {_subset(reason.subset)}" if reason.subset else count


def _at_least(count: str, reason: Reason) -> str:
    if reason.digit:
        return f"{count} but just {counted(reason.amount, 'digit')} other than {reason.digit}"
    return f"{count}, but {_subset(reason.subset)}" if reason.subset else count


def _right_digits(clue: Clue) -> str:
    return counted(sum(clue.score), "right digit")


def _digits_swapped(old: Clue, new: Clue) -> str:
    before, after = copies_in(old.guess), copies_in(new.guess)
    swap = f"swapping {_copies(before & ~after)} for {_copies(after & ~before)}"
    change = "keeps the same number of right digits"
    if gain := sum(new.score) - sum(old.score):
        change = f"{'gains' if gain > 0 else 'loses'} {counted(abs(gain), 'right digit')}"
    return f"from {old.guess} to {new.guess}, {swap} {change}"


def _copies(claims: Claims) -> str:
    """Digits that a guess gains or drops: `3 and 4`, `two 1s`, `an extra 5`."""
    names = []
    for digit, count, is_extra in sorted(copies_of(claims), key=lambda each: each[-1]):
        if is_extra:
            names.append(f"an extra {digit}" if count == 1 else counted(count, f"extra {digit}"))
        else:
            names.append(digit if count == 1 else counted(count, digit))
    return listed(names)


def _places_changed(old: Clue, new: Clue) -> str:
    places = [ordinal(n) for n, digit in enumerate(old.guess) if digit != new.guess[n]]
    where = f"the {listed(places)} place{'s' * (len(places) > 1)}"
    result = "have the same number of bulls"
    if gain := new.bulls - old.bulls:
        result = f"{(new if gain > 0 else old).guess} has {counted(abs(gain), 'more bull')}"
    return f"{old.guess} and {new.guess} differ only in {where}, and {result}"


def _between_them(clues: Sequence[Clue], found: int, case: Claims, rules: Rules) -> str:
    guesses, whole = listed(clue.guess for clue in clues), counted(rules.length, "digit")
    if found < rules.length:
        share = f"{counted(found) if found > 0 else 'none'} of the {whole}"
        unused = [d for d in rules.digits if all(d not in clue.guess for clue in clues)]
        guesses += f", which use every digit but {listed(unused)}," if unused else ""
    else:
        share = f"all {whole}" if found == rules.length else counted(found, "different digit")
    notes = [say_claims(case & OUT)] if case & OUT else []
    notes += [f"counting the {listed(digits_of(case & IN))} only once"] if case & IN else []
    note = f" ({'; '.join(notes)})" if notes else ""
    return f"{guesses} have {share} between them{note}"


def _subset(subset: Subset) -> str:
    verb = "is" if subset.size == 1 else "are"
    return f"exactly {counted(subset.size)} of {listed(digits_of(subset.claims))} {verb} in"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def ordinal(place: int) -> str:
    ending = {21: "st", 22: "nd"}.get(place + 1, "th")
    return ORDINALS[place] if place < len(ORDINALS) else f"{place + 1}{ending}"


def counted(count: int, noun: str = "") -> str:
    """A count in words, so that it is not taken for a digit: `one`, `two bulls`."""
    number = NUMBERS[count] if count < len(NUMBERS) else str(count)
    return f"{number} {noun}{'s' * (count != 1)}" if noun else number


def say_claims(claims: Claims) -> str:
    """Claims as a clause: `5 is in, and 2 and 3 are out`."""
    claims = strongest_counts(claims)
    placed = (f"{digit} is {where}" for digit, where in _places(claims & AT, "and").items())
    repeated = digits_of(claims & (REPEATED | NOT_REPEATED))
    simple = claims & ~union(map(has, repeated))
    phrases = [*_are(simple & IN, "in"), *_are(simple & OUT, "out"), *placed]
    phrases += _there_are(claims, repeated) + _are_not(claims & NOT_AT)
    # Lists within a list run together unless a comma parts them.
    if len(phrases) > 1 and any(" and " in phrase or " or " in phrase for phrase in phrases):
        return f"{', '.join(phrases[:-1])}, and {phrases[-1]}"
    return listed(phrases)


def _are(claims: Claims, state: str) -> list[str]:
    digits = digits_of(claims)
    return [f"{listed(digits)} {'is' if len(digits) == 1 else 'are'} {state}"] if digits else []


def _there_are(claims: Claims, digits: list[str]) -> list[str]:
    amounts = []
    for digit in digits:
        counts = [m for m in map(meaning, each(claims & ~AT & ~NOT_AT)) if m.digit == digit]
        least = max((m.copies for m in counts if m.true), default=0)
        most = min((m.copies - 1 for m in counts if not m.true), default=None)
        if least == most:
            amounts.append(f"exactly {counted(least, digit)}")
            continue
        if least:
            amounts.append(f"at least {counted(least, digit)}")
        if most is not None:
            amounts.append(f"at most {counted(most, digit)}")
    return [f"the secret has {listed(amounts)}"] if amounts else []


def _places(claims: Claims, joiner: str) -> dict[str, str]:
    places: dict[str, list[str]] = {}
    for digit, place, *_ in map(meaning, each(claims)):
        places.setdefault(digit, []).append(ordinal(place or 0))
    return {digit: listed(names, joiner) for digit, names in places.items()}


def _are_not(claims: Claims) -> list[str]:
    """Closed places: `1 is not first or third`, `2 and 3 are not second`."""
    alike: dict[str, Claims] = {}
    for digit, where in _places(claims, "or").items():
        alike[where] = alike.get(where, 0) | has(digit)
    return [text for where, digits in alike.items() for text in _are(digits, f"not {where}")]
