"""Hints in sentences: the codes left, one step, or the shape of a good guess.

A second hint has at most three sentences. Its picture shows the clues and what is settled.
"""

from collections import Counter
from collections.abc import Sequence

from bullscows.coach.claims import AT, NOT_REPEATED, each, meaning, opposite, union
from bullscows.coach.constraints import Because, Technique
from bullscows.coach.facts import count_facts, facts
from bullscows.coach.hints import NEARLY_SOLVED
from bullscows.coach.reason_sentences import Sentences, say_reason
from bullscows.coach.sentences import (
    say_conclusion,
    say_known,
    shown_facts,
)
from bullscows.coach.shapes import Shape
from bullscows.coach.steps import Link, Step
from bullscows.play.pictures import Grid
from bullscows.rules import Rules
from bullscows.solver.position import Position
from bullscows.text.language import _, ngettext
from bullscows.text.words import counted, listed, ordinal, paragraph

# The most facts in a sentence on where a supposition leads. A sentence of facts that were already
# known may have one more. Longer lists are cut down, or left to the grid.
MAX_FACTS = 2


def say_codes_left(count: int, has_clues: bool) -> str:
    """The first hint of a turn, which says how many candidates there are."""
    if count == 1:
        return _("Only 1 code fits the clues. You can work it out!")
    if has_clues:
        return _("{count:,} codes still fit the clues.", count=count)
    return _("All {count:,} codes are still possible.", count=count)


def say_tip(step: Step, is_asked: bool, rules: Rules, grid: Grid) -> str:
    """A step as a hint, to stand beside this grid. With `is_asked`, the hint ends in a question."""
    if step.technique is Technique.SEARCH:
        return _("Try each code that the grid allows against the clues. Which one fits them all?")
    if step.technique is Technique.SUPPOSING:
        end = _("What goes wrong then?") if is_asked else say_conclusion(step)
        return paragraph([*_supposition(step, rules), end])
    # The grid cannot show "at most one 3", so that is concluded only if nothing else is.
    step = step._replace(claims=step.claims & ~NOT_REPEATED or step.claims)
    start, needs_grid = _argument(step.links[0], rules)
    places = (meaning(claim).place or 0 for claim in each(step.claims & AT))
    open_places = [place for place in places if len(grid.places[place]) > 1]
    if is_asked and open_places:
        place = ordinal(open_places[0])
        # Translators: {place} is a place, such as "first". The grid shows what is known so far.
        with_grid = _("With the grid, can you tell which digit is {place}?", place=place)
        end = with_grid if needs_grid else _("So which digit is {place}?", place=place)
    elif is_asked and len(step.clues) > 1:  # A reason with several clues leaves no room for facts.
        end = _("With the grid, can you finish the code?")
    elif is_asked:
        end = _("So {facts}: with the grid, can you finish the code?", facts=shown_facts(step))
    elif needs_grid:
        end = _("With the grid, that shows that {facts}.", facts=shown_facts(step))
    elif step.subset and step.links[0].reason.kind is Because.DIGITS_BETWEEN_THEM:
        return paragraph(start)  # The reason has already said which digits the rest are among.
    else:
        end = say_conclusion(step)
    return paragraph([*start, end])


def _argument(link: Link, rules: Rules) -> tuple[list[str], bool]:
    """The sentences that lead up to a hint's conclusion, and whether they rely on the grid.

    There are two sentences at most: the reason, and the known facts that it is applied to. If the
    facts do not fit, they are left out, and the conclusion must point to the grid instead.
    """
    reason, known = list(say_reason(link, rules)), say_known(link, rules)
    # A reason that compares clues is a long sentence, which leaves room for only one fact. The grid
    # does not show "at most one 3", nor every count among digits, so such facts get the full room.
    is_in_grid = not (link.reason.subset or link.cited & NOT_REPEATED)
    room = 1 if len(link.reason.clues) > 1 and is_in_grid else MAX_FACTS + 1
    if known and reason and (len(reason) > 1 or count_facts(link.cited) > room):
        return reason, True
    return [*reason, *filter(None, [known])], False


def _supposition(step: Step, rules: Rules) -> Sentences:
    """What is supposed and where it leads, without each reason on the way."""
    yield _("Suppose {facts}.", facts=facts(opposite(step.claims)))
    # With a single link, the supposition breaks a constraint at once.
    if not (chain := step.links[:-1]):
        if count_facts(step.links[0].cited) <= MAX_FACTS + 1:
            yield from filter(None, [say_known(step.links[0], rules, opposite(step.claims))])
        return
    results = union(link.result for link in chain) & ~opposite(step.claims)
    # If too much follows, say only what the clash uses, or else the last thing that follows.
    if count_facts(results) > MAX_FACTS or results.bit_count() > 4:
        results = step.links[-1].cited & results or chain[-1].result
    guesses = dict.fromkeys(clue.guess for link in chain for _n, clue in link.reason.clues)
    if not guesses:
        yield _("That would mean {facts}.", facts=facts(results))
        return
    yield ngettext(
        "The score of {guesses} would then mean {facts}.",
        "The scores of {guesses} would then mean {facts}.",
        len(guesses),
        guesses=listed(guesses),
        facts=facts(results),
    )


def say_shape(shape: Shape, guesses: Sequence[str], position: Position, grid: Grid | None) -> str:
    """How to build a guess of this shape, and what it achieves, judged from its `guesses`."""
    start = list(_instructions(shape, position.rules.length))
    if len(start) == 1 and grid and shape.digits:
        filler = _filler(shape.digits, grid)
        start = [*start, filler] if filler else [*_open_places(grid), *start]
    undecided = set(shape.digits) - set(grid.inside + grid.outside) if grid else set()
    return paragraph([*start, _gain(guesses, position, sorted(undecided))])


def _gain(guesses: Sequence[str], position: Position, tested: list[str]) -> str:
    """A sentence on what a guess of the shape achieves, even if it is the worst of `guesses`.

    `tested` has the shape's digits that the grid shows to be neither in nor out.
    """
    left = max(int(position.candidates.part_sizes(guess).max()) for guess in guesses)
    can_win = any(map(position.is_candidate, guesses))
    if position.turns == 1:
        wording = _("This is your last guess.")
    elif can_win and left == 1:
        wording = _("Its score will tell you the secret.")
    elif can_win:
        wording = _(
            "That guess leaves at most {left:,} of the {count:,} codes.",
            left=left,
            count=position.count,
        )
    elif len(tested) > 1 and position.count <= NEARLY_SOLVED:
        return _("That guess cannot win, but tests {digits} at once.", digits=listed(tested))
    elif left == 1:
        wording = _("That guess cannot win, but its score will tell you the secret.")
    else:
        wording = _(
            "That guess cannot win, but leaves at most {left:,} of the {count:,} codes.",
            left=left,
            count=position.count,
        )
    return wording


def say_aim(best: str, position: Position, grid: Grid | None) -> str:
    """A hint for when no shape was found: the best guess's digits, and the split to aim for."""
    start = [_("A good guess uses the digits {digits}.", digits=listed(sorted(best)))]
    left = int(position.candidates.part_sizes(best).max())
    if left == 1:
        aim = _(
            "Can you order them so that each of the {count:,} codes gives a different score?",
            count=position.count,
        )
    else:
        aim = _(
            "Can you order them so that any score leaves at most {left:,} of the {count:,} codes?",
            left=left,
            count=position.count,
        )
    start += filter(None, [grid and _filler(best, grid)])
    return paragraph([*start, aim])


def _open_places(grid: Grid) -> Sentences:
    """A sentence that names the open places, if there are at most two and another is settled."""
    places = [ordinal(place) for place, digits in enumerate(grid.places) if len(digits) > 1]
    if len(places) <= min(2, len(grid.places) - 1):
        # Translators: {places} is "first", or "first and third".
        yield ngettext(
            "Only the {places} place is still open.",
            "Only the {places} places are still open.",
            len(places),
            places=listed(places),
        )


def _filler(digits: str, grid: Grid) -> str | None:
    """A sentence on why a guess has digits that the grid shows to be out. None if it has none."""
    if not (fillers := sorted(set(digits) & set(grid.outside))):
        return None
    return ngettext(
        "{digits} is out, and only fills a place.",
        "{digits} are out, and only fill places.",
        len(fillers),
        digits=listed(fillers),
    )


def _instructions(shape: Shape, length: int) -> Sentences:
    """A shape in one sentence or two."""
    if shape.kept:
        yield _keeping(shape)
    elif shape.digits or shape.fits:
        yield from _with_digits(shape)
    elif shape.different == length:
        yield _("Use no digit twice.")
    elif shape.different == length - 1 > 0:
        yield _("Use one digit twice, and repeat no other.")
    elif shape.different:
        # Translators: {count} is how many different digits, in words.
        yield _(
            "Repeat digits, so that you use only {count} in all.", count=counted(shape.different)
        )
    else:
        yield _("Every first guess is as good as any other, so pick one that you like.")


def _keeping(shape: Shape) -> str:
    """The instruction for a shape that keeps some digits of an earlier guess."""
    if not shape.placed:
        # Translators: {count} is a count in words, and {guess} is an earlier guess.
        return ngettext(
            "Put any one digit of {guess} in a new place, and fill the rest with untried digits.",
            "Put any {count} digits of {guess} in new places, "
            "and fill the rest with untried digits.",
            shape.kept,
            count=counted(shape.kept),
            guess=shape.base,
        )
    if shape.placed == shape.kept:
        return ngettext(
            "Keep any one digit of {guess} in place, and fill the rest with untried digits.",
            "Keep any {count} digits of {guess} in place, and fill the rest with untried digits.",
            shape.kept,
            count=counted(shape.kept),
            guess=shape.base,
        )
    # Translators: {placed} and {moved} are counts of digits, in words.
    return _(
        "Keep any {placed} of the digits of {guess} in place, move {moved} more, "
        "and fill the rest with untried digits.",
        placed=counted(shape.placed),
        moved=counted(shape.kept - shape.placed),
        guess=shape.base,
    )


def _with_digits(shape: Shape) -> Sentences:
    """The instructions for a shape that names its digits, or gives a digit's place."""
    # Translators: an item of a list of where a guess is to have its digits.
    pins = [_("{digit} in {place} place", digit=d, place=ordinal(n)) for d, n in shape.pins]
    others = sorted((Counter(shape.digits) - Counter(digit for digit, _n in shape.pins)).elements())
    if pins and others:
        # Translators: {pins} is a list, such as "3 in first place and 6 in second place".
        yield _(
            "Try {pins}, with {digits} in the others.",
            pins=listed(pins),
            digits=listed(others),
        )
    elif pins:
        yield _("Try {pins}, and fill the others from the grid.", pins=listed(pins))
    elif shape.base or shape.fits:
        yield _("Use the digits {digits}.", digits=listed(others or [""]))
    else:
        yield _("Make a guess from just {digits}, in any order.", digits=listed(others or [""]))
    if shape.fits:
        yield _("Make it fit every clue.")
    elif shape.placed:
        # Translators: {count} is a count in words, and {guess} an earlier guess.
        yield ngettext(
            "Have exactly one digit in the same place as in {guess}.",
            "Have exactly {count} digits in the same places as in {guess}.",
            shape.placed,
            count=counted(shape.placed),
            guess=shape.base,
        )
    elif shape.base:
        yield _("Put no digit in the same place as in {guess}.", guess=shape.base)
