"""The coach's steps in sentences, each with its argument.

Each template is a whole sentence or a whole fact, so that it can be translated by itself. Its
placeholders hold only codes, digits, numbers and lists of facts.
"""

from collections import Counter
from collections.abc import Iterator

from bullscows.coach.claims import (
    AT,
    IN,
    NOT_AT,
    NOT_REPEATED,
    POSITIVE,
    Claims,
    copies_in,
    digits_of,
    each,
    has,
    implications,
    meaning,
    opposite,
)
from bullscows.coach.constraints import Because, Reason, Technique
from bullscows.coach.facts import facts, say_copies
from bullscows.coach.steps import Link, Step
from bullscows.rules import Clue, Rules
from bullscows.text.language import N_, _, ngettext
from bullscows.text.words import counted, listed, ordinal, paragraph

Sentences = Iterator[str]

# The last sentence of a supposition, by the kind of reason that it breaks. Each says what goes
# wrong, and so what is really true.
CLASHES = {
    Because.LENGTH_AT_MOST: N_("That would be too many digits ({digits}), so really {facts}."),
    Because.LENGTH_AT_LEAST: N_(
        "That would leave too few digits for the secret, so really {facts}."
    ),
    # Translators: {guess} is a code, such as 1234. Its right digits are its bulls and its cows.
    Because.RIGHT_DIGITS_AT_MOST: N_(
        "That would give {guess} too many right digits ({digits}), so really {facts}."
    ),
    Because.RIGHT_DIGITS_AT_LEAST: N_(
        "That would leave {guess} too few right digits, so really {facts}."
    ),
    Because.BULLS_AT_MOST: N_("That would give {guess} too many bulls, so really {facts}."),
    Because.BULLS_AT_LEAST: N_("That would leave {guess} too few bulls, so really {facts}."),
    Because.NO_COWS: N_("That would give {guess} a cow, so really {facts}."),
    Because.PLACE_NEEDS_A_DIGIT: N_("No digit would be left to be {place}, so really {facts}."),
    Because.DIGIT_NEEDS_PLACES: N_(
        "There would not be enough room for {digit}, so really {facts}."
    ),
    Because.COPIES_AT_MOST: N_("That would be too many {digit}s, so really {facts}."),
}
# For any other kind of reason: the first if it cites clues, and the second if it does not.
CLASH_OF_CLUES = N_("That would not fit the scores of {guess}, so really {facts}.")
CLASH_OF_FACTS = N_("Those facts cannot all be true, so really {facts}.")


def say_step(step: Step, rules: Rules) -> list[str]:
    """A step as lines of text.

    Most steps take one line: a reason, the facts that it is applied to, and what follows. A
    supposition has a line for what is supposed, a line for each thing that follows, and a last line
    for what is really so. It says no fact twice.
    """
    if step.technique is Technique.SEARCH:
        # Translators: {facts} is always one or more whole statements: "5 is in, and 2 is first".
        wording = _(
            "The coach found this only by trying every code: {facts}.", facts=shown_facts(step)
        )
        return [wording]
    if step.technique is not Technique.SUPPOSING:
        [link] = step.links
        return [paragraph([*_argument(link, rules, 0), say_conclusion(step)])]
    said = opposite(step.claims)
    # Translators: {facts} is a plain statement, such as "5 is in". Here it is only pretended.
    lines, sentences_said = [_("Suppose {facts}.", facts=facts(said))], set[str]()
    for link in step.links:
        start = [each for each in _argument(link, rules, said) if each not in sentences_said]
        sentences_said.update(start)
        said |= _known_claims(link) | _closed_places(link, rules)
        if link.result:  # A result can include facts that were said already, so those are cut.
            start.append(_("That would mean {facts}.", facts=facts(link.result & ~said)))
        lines += [paragraph(start)] if start else []
        said |= link.result
    return [*lines, say_conclusion(step)]


def shown_facts(step: Step) -> str:
    """What a step concludes, as a list of facts: `6 is in, and 2 is out`."""
    return facts(step.shown, step.subset)


def say_conclusion(step: Step) -> str:
    """A step's last sentence, which says what follows, and for a supposition what goes wrong."""
    reason = step.links[-1].reason
    if step.technique is Technique.SUPPOSING:
        wording = CLASHES.get(reason.kind, CLASH_OF_CLUES if reason.clues else CLASH_OF_FACTS)
    elif reason.kind is Because.BULLS_AT_MOST and step.links[0].cited and step.claims & NOT_AT:
        # Translators: "it" is a guess, whose bulls have all been found.
        wording = N_("It has no other bull, so {facts}.")
    else:
        wording = N_("So {facts}.")
    guess = listed(clue.guess for _number, clue in reason.clues) if reason.clues else ""
    place = ordinal(reason.place)
    digits = listed(digits_of(step.links[-1].held) or [""])
    return _(
        wording,
        facts=shown_facts(step),
        digits=digits,
        guess=guess,
        digit=reason.digit,
        place=place,
    )


def _argument(link: Link, rules: Rules, said: Claims) -> Sentences:
    """The sentences that lead up to a link's result: its reason, and the facts that it needs.

    `said` has the claims that a supposition has stated so far, which are not repeated. It is 0 for
    any other step.
    """
    if closed := _closed_places(link, rules) & implications(rules)[said & AT] & ~said:
        # Translators: facts that follow from what was just supposed, and are easy to miss.
        yield _("That would also mean {facts}.", facts=facts(closed))
    yield from say_reason(link, rules, said)
    yield from filter(None, [say_known(link, rules, said)])
    if link.reason.kind is Because.DIGITS_SWAPPED and link.result and not said:
        yield from _what_a_swap_needs(link)


def _known_claims(link: Link) -> Claims:
    """The claims that a link states as known: those it cites, and a count such as "4 is in".

    The count is the one that its reason takes as given, as in "4 is in, and needs a place".
    """
    reason = link.reason
    if reason.kind is Because.COPIES_AT_MOST:
        return link.cited | opposite(has(reason.digit, reason.amount + 1))
    if reason.kind is Because.DIGIT_NEEDS_PLACES:
        return link.cited | has(reason.digit, reason.amount)
    return link.cited


def _closed_places(link: Link, rules: Rules) -> Claims:
    """The claims like "0 is not third" that a link needs, but knows only from a placed digit.

    They are easy to miss, so the sentences spell them out: "4 is third, so 0 is not third". A link
    whose reason cites no clue has none.
    """
    return link.held & NOT_AT & ~implications(rules)[link.cited & ~AT] if link.reason.clues else 0


def say_known(link: Link, rules: Rules, said: Claims = 0) -> str:
    """One sentence with the known facts that a reason is applied to.

    Facts that were already `said` are left out. The sentence is empty if no fact remains.
    """
    reason, implied = link.reason, implications(rules)
    cited = _known_claims(link) if reason.kind is Because.COPIES_AT_MOST else link.cited
    cited &= ~(said | implied[said] & ~NOT_AT)
    if not (cited or reason.subset):
        return ""
    closed = _closed_places(link, rules) & implied[cited] & ~implied[said & AT] & ~said
    if closed:
        # Translators: both are facts: "But 8 is first, so 0 is not first."
        return _(
            "But {facts}, so {others}.", facts=facts(cited, reason.subset), others=facts(closed)
        )
    # Facts that are all negative go against the reason, so they start with "But".
    is_contrast = reason.kind is not Because.COPIES_AT_MOST and not cited & POSITIVE
    return (
        _("But {facts}.", facts=facts(cited, reason.subset))
        if is_contrast and not reason.subset
        else _("We know that {facts}.", facts=facts(cited, reason.subset))
    )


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


def _what_a_swap_needs(link: Link) -> Sentences:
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
