"""Why a constraint holds, in words: a sentence for each kind of reason in `Because`."""

from collections import Counter
from collections.abc import Iterator

from bullscows.coach.claims import (
    AT,
    IN,
    NOT_REPEATED,
    Claims,
    copies_in,
    digits_of,
    each,
    has,
    implications,
    meaning,
    opposite,
)
from bullscows.coach.constraints import Because, Reason
from bullscows.coach.facts import say_copies
from bullscows.coach.steps import Link
from bullscows.rules import Clue, Rules
from bullscows.text.language import N_, _, ngettext
from bullscows.text.words import counted, listed, ordinal

Sentences = Iterator[str]


def say_reason(link: Link, rules: Rules, said: Claims = 0) -> Sentences:
    """Why a constraint holds, in one sentence or none. A sum of guesses may take two."""
    if link.reason.kind is Because.DIGITS_BETWEEN_THEM:
        yield from _between_them(link.reason, rules)
    elif sentence := _reason(link, rules, said):
        yield sentence


def _reason(link: Link, rules: Rules, said: Claims) -> str:
    """The sentence for a link's reason. It is empty where the known facts speak for themselves."""
    reason = link.reason
    clues, digit, amount = [clue for _number, clue in reason.clues], reason.digit, reason.amount
    match reason.kind:
        case Because.LENGTH_AT_MOST | Because.LENGTH_AT_LEAST:
            # Translators: {count} is a count in words.
            return ngettext(
                "The secret has one digit.",
                "The secret has {count} digits.",
                rules.length,
                count=counted(rules.length),
            )
        case Because.RIGHT_DIGITS_AT_MOST | Because.RIGHT_DIGITS_AT_LEAST:
            return _right_digits(clues[0], reason)
        case Because.BULLS_AT_MOST | Because.BULLS_AT_LEAST:
            return _bulls(clues[0])
        case Because.NO_COWS:
            return _no_cows(link, rules)
        case Because.PLACE_NEEDS_A_DIGIT:
            # Translators: {place} is a place, such as "first". It cannot stay empty.
            return _("Some digit must be {place}.", place=ordinal(reason.place))
        case Because.DIGIT_NEEDS_PLACES:
            return _needs_places(
                digit, amount, is_said=bool(has(digit, amount) & implications(rules)[said])
            )
        case Because.DIGIT_WOULD_NEED_PLACES if amount == 1:
            return _("To be in, {digit} would need a place.", digit=digit)
        case Because.DIGIT_WOULD_NEED_PLACES:
            # Translators: {count} is a count in words, from two up.
            return _(
                "To have {count} {digit}s, the secret would need {count} places for them.",
                digit=digit,
                count=counted(amount),
            )
        case Because.DIGITS_SWAPPED:
            return _digits_swapped(*_worse_first(reason))
        case Because.PLACES_CHANGED:
            return _places_changed(*sorted(clues, key=lambda clue: clue.bulls))
    return ""


def _right_digits(clue: Clue, reason: Reason) -> str:
    """How many right digits a guess has, and what that means for a digit that it repeats."""
    if not (right := sum(clue.score)):
        return _("{guess} scored nothing.", guess=clue.guess)
    if not reason.digit:
        # Translators: {count} is its bulls and cows together, in words. Places do not matter.
        return ngettext(
            "{guess} has one right digit.",
            "{guess} has {count} right digits.",
            right,
            guess=clue.guess,
            count=counted(right),
        )
    if reason.kind is Because.RIGHT_DIGITS_AT_MOST:
        # Translators: of a guess that repeats {digit}. Some of those may be right.
        return ngettext(
            "{guess} has one right digit, so its {digit}s cannot all be right.",
            "{guess} has {count} right digits, so its {digit}s cannot all be right.",
            right,
            guess=clue.guess,
            count=counted(right),
            digit=reason.digit,
        )
    # Translators: {others} is how many of its digits are not {digit}, in words.
    return _(
        "{guess} has {count} right digits, "
        "and without its {digit}s it could have at most {others}.",
        guess=clue.guess,
        count=counted(right),
        digit=reason.digit,
        others=counted(reason.amount),
    )


def _bulls(clue: Clue) -> str:
    if not clue.bulls:
        return _("{guess} has no bulls.", guess=clue.guess)
    # Translators: {count} is a count in words.
    return ngettext(
        "{guess} has one bull.",
        "{guess} has {count} bulls.",
        clue.bulls,
        guess=clue.guess,
        count=counted(clue.bulls),
    )


def _no_cows(link: Link, rules: Rules) -> str:
    """The sentence on what a lack of cows means, for a single digit where that is enough."""
    guess = link.reason.clues[0][1].guess
    digits = link.reason.digit or digits_of(link.result or link.held)
    if len(digits) > 1 or link.result & AT:
        return _("{guess} has no cows, so each of its right digits is a bull.", guess=guess)
    places = [ordinal(place) for place, digit in enumerate(guess) if digit == digits[0]]
    if rules.repeats:  # Another copy may stand anywhere.
        # Translators: {places} is a place, such as "first", or "first or third".
        return _(
            "{guess} has no cows, so if {digit} is in, the {places} digit is a {digit}.",
            guess=guess,
            digit=digits[0],
            places=listed(places, "or"),
        )
    # Translators: {places} is a place, such as "first", or "first or third".
    return _(
        "{guess} has no cows, so if {digit} is in, it must be {places}.",
        guess=guess,
        digit=digits[0],
        places=listed(places, "or"),
    )


def _needs_places(digit: str, copies: int, is_said: bool) -> str:
    """The sentence that a digit needs places. Unless `is_said`, it adds that the digit is in."""
    if copies == 1:
        return (
            _("{digit} needs a place.", digit=digit)
            if is_said
            else _("{digit} is in, and needs a place.", digit=digit)
        )
    if is_said:
        # Translators: {count} is how often the digit is in the secret, in words, from two up.
        return _("The {digit}s need {count} places.", digit=digit, count=counted(copies))
    # Translators: {count} is a count in words, from two up: "two 4s".
    return _(
        "The secret has {count} {digit}s, and each needs a place.",
        digit=digit,
        count=counted(copies),
    )


def _worse_first(reason: Reason) -> list[Clue]:
    """A reason's clues, starting with the clue that has fewest right digits."""
    return sorted((clue for _number, clue in reason.clues), key=lambda clue: sum(clue.score))


def _digits_swapped(worse: Clue, better: Clue) -> str:
    """The sentence that compares the digits of two guesses, and their numbers of right digits."""
    before, after = copies_in(worse.guess), copies_in(better.guess)
    new, old = _copies(after & ~before), _copies(before & ~after)
    values = {"better": better.guess, "worse": worse.guess, "new": new, "old": old}
    if gain := sum(better.score) - sum(worse.score):
        # Translators: {better} and {worse} are guesses, whose other digits are the same. {new} and
        # {old} are lists of digits, such as "6 and 8" or "3 and an extra 1".
        return ngettext(
            "{better} has {new} instead of {old}, and gets one more right digit than {worse}.",
            "{better} has {new} instead of {old}, and gets {count} more right digits than {worse}.",
            gain,
            count=counted(gain),
            **values,
        )
    return _(
        "{better} has {new} instead of {old}, and gets as many right digits as {worse}.",
        **values,
    )


def _places_changed(worse: Clue, better: Clue) -> str:
    """The sentence that says in which places two guesses differ, and compares their bulls."""
    pairs = enumerate(zip(worse.guess, better.guess, strict=True))
    places = [ordinal(place) for place, (old, new) in pairs if old != new]
    if gain := better.bulls - worse.bulls:
        # Translators: {better} and {worse} are guesses. {places} is "first", or "first and third".
        return ngettext(
            "{better} changes only what is {places} in {worse}, and gets one more bull.",
            "{better} changes only what is {places} in {worse}, and gets {count} more bulls.",
            gain,
            better=better.guess,
            worse=worse.guess,
            places=listed(places),
            count=counted(gain),
        )
    return _(
        "{better} changes only what is {places} in {worse}, and gets as many bulls.",
        better=better.guess,
        worse=worse.guess,
        places=listed(places),
    )


def what_a_swap_needs(link: Link) -> Sentences:
    """A sentence on how many of the swapped digits must be right, if several were swapped.

    With one digit swapped, the conclusion is plain from the scores, so nothing is yielded.
    """
    first, second = (clue.guess for clue in _worse_first(link.reason))
    old, new = copies_in(first) & ~copies_in(second), copies_in(second) & ~copies_in(first)
    # A cited limit such as "at most one 3" has already said how many copies can be right.
    if old.bit_count() > 1 and not link.cited & NOT_REPEATED:
        # The scores can be met in only one way. On one side of the swap, just the digits known to
        # be in are right. On the other side, all are right but the digits known to be out.
        is_new_known = (link.held | opposite(link.result)) & (new | opposite(old))
        known, other = (new, old) if is_new_known else (old, new)
        right = known & link.held | other & ~opposite(link.held)
        won, lost = (new & right).bit_count(), (old & right).bit_count()
        if lost:
            # Translators: {won} and {lost} are counts of right digits, in words.
            yield ngettext(
                "That works only if one of the new digits is right, and {lost} of the old ones.",
                "That works only if {won} of the new digits are right, and {lost} of the old ones.",
                won,
                won=counted(won),
                lost=counted(lost),
            )
        elif won:
            # Translators: {won} is a count in words. {old} is several digits: "4 and an extra 6".
            yield ngettext(
                "That works only if one of the new digits is right, and {old} are wrong.",
                "That works only if {won} of the new digits are right, and {old} are wrong.",
                won,
                won=counted(won),
                old=_copies(old),
            )
        else:
            # Translators: {digits} is several digits: "3, an extra 1 and two extra 6s".
            yield _("That works only if {digits} are all wrong.", digits=_copies(old | new))


def _copies(claims: Claims) -> str:
    """Swapped digits as a list, such as `3 and an extra 1`.

    A copy is called extra if both guesses have that digit, and one guess has it more often.
    """
    items, counts = [], Counter(meaning(claim).digit for claim in each(claims))
    for digit, count in sorted(counts.items(), key=lambda item: (not claims & has(item[0]), item)):
        if not claims & has(digit):
            # Translators: in a list of digits: copies beyond those that both guesses have.
            item = ngettext(
                "an extra {digit}",
                "{count} extra {digit}s",
                count,
                count=counted(count),
                digit=digit,
            )
        else:
            item = say_copies(digit, count) if count > 1 else digit
        items.append(item)
    return listed(items)


def _between_them(reason: Reason, rules: Rules) -> Sentences:
    """How many of the secret's digits some guesses have found, and where the rest must be."""
    clues = [clue for _number, clue in reason.clues]
    # A false supposition about the shared digits can make the sum negative, or too large.
    guesses, found = listed(clue.guess for clue in clues), max(reason.amount, 0)
    if found > rules.length:
        yield _("Between them, {guesses} would hold more digits than the secret.", guesses=guesses)
        return
    if found == rules.length:
        # Translators: {guesses} is a list of guesses. {count} and {length} are counts in words.
        wording = N_("Between them, {guesses} hold all {length} of the secret's digits.")
    elif found:
        wording = N_("Between them, {guesses} hold {count} of the secret's {length} digits.")
    else:
        wording = N_("{guesses} hold none of the secret's digits.")
    if shared := digits_of(reason.case & IN):
        total = " + ".join(str(sum(clue.score)) for clue in clues)
        # Translators: {sum} is like "2 + 3": two guesses' right digits. Both guesses have {digits}.
        guesses = _(
            "{guesses} ({sum}, counting {digits} once)",
            guesses=guesses,
            sum=total,
            digits=listed(shared),
        )
    yield _(wording, guesses=guesses, count=counted(found), length=counted(rules.length))
    if missed := rules.length - found:
        yield _where_the_rest_are(
            missed, [d for d in rules.digits if all(d not in clue.guess for clue in clues)], rules
        )


def _where_the_rest_are(missed: int, unused: list[str], rules: Rules) -> str:
    """The sentence that the `missed` digits of the secret are `unused` digits, or repeats."""
    if not unused:
        return _("The rest must be repeats.")
    if rules.repeats:
        return _(
            "The rest must be repeats, or digits that they do not use: {digits}.",
            digits=listed(unused, "or" if missed < len(unused) else "and"),
        )
    # Translators: "the other" of the secret's digits. "They" are guesses. {count} is in words.
    return ngettext(
        "The other one must be a digit that they do not use: {digits}.",
        "The other {count} must be digits that they do not use: {digits}.",
        missed,
        count=counted(missed),
        digits=listed(unused, "or" if missed < len(unused) else "and"),
    )
