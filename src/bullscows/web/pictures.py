"""What the templates need, to draw the coach's pictures and to put them into words."""

from collections.abc import Iterable

from markupsafe import Markup

from bullscows.colours import codes_in
from bullscows.language import _, ngettext
from bullscows.play.pictures import Grid
from bullscows.words import counted, listed, ordinal, paragraph


def grid_lists(grid: Grid) -> list[tuple[str, str]]:
    """The lists of digits that stand under a grid's places, each with its label."""
    # Translators: labels for lists of digits: those that the secret has, and those that it has not.
    lists = [(_("In:"), grid.inside), (_("Out:"), grid.outside)]
    for digits, count in grid.counts:
        # Translators: a label for a list of digits, of which {count} (in words) are in the secret.
        lists.append(
            (
                ngettext("One of these is in:", "Of these, {count} are in:", count).format(
                    count=counted(count)
                ),
                digits,
            )
        )
    return [(label, digits) for label, digits in lists if digits]


def grid_in_words(grid: Grid) -> str:
    """A grid as a screen reader says it."""
    # Translators: {place} is a place, such as "first", and {digits} is "5" or "2, 5 or 7".
    wording = _("The {place} digit is {digits}.")
    places = (
        wording.format(place=ordinal(place), digits=listed(digits, "or"))
        for place, digits in enumerate(grid.places)
        if digits
    )
    lists = (f"{label} {listed(digits)}." for label, digits in grid_lists(grid))
    return paragraph([_("What the coach has settled:"), *places, *lists])


def with_pegs(text: object, codes: Iterable[str | None]) -> Markup:
    """A sentence in which each of these codes is drawn as pegs."""
    pieces = codes_in(str(text), codes)
    return Markup().join(_pegs(piece) if is_code else piece for piece, is_code in pieces)


def _pegs(code: str) -> Markup:
    pegs = Markup().join(Markup('<b data-peg="{0}">{0}</b>').format(digit) for digit in code)
    return Markup('<span class="pegs">{}</span>').format(pegs)
