"""The coach's steps in sentences, each with its argument.

Each template is a whole sentence or a whole fact, so that it can be translated by itself. Its
placeholders hold only codes, digits, numbers and lists of facts.
"""

from bullscows.coach.claims import (
    AT,
    NOT_AT,
    POSITIVE,
    Claims,
    digits_of,
    has,
    implications,
    opposite,
)
from bullscows.coach.constraints import Because, Technique
from bullscows.coach.facts import facts
from bullscows.coach.reason_sentences import Sentences, say_reason, what_a_swap_needs
from bullscows.coach.steps import Link, Step
from bullscows.rules import Rules
from bullscows.text.language import N_, _
from bullscows.text.words import listed, ordinal, paragraph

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
        yield from what_a_swap_needs(link)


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
