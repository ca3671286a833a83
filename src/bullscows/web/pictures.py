"""What the templates need, to draw the coach's pictures and to put them into words."""

from collections.abc import Iterable

from markupsafe import Markup

from bullscows.play.pictures import Grid
from bullscows.text.colours import codes_in
from bullscows.text.language import _
from bullscows.text.words import listed, ordinal, paragraph


def grid_in_words(grid: Grid) -> str:
    """A grid as a screen reader says it."""
    places = (
        # Translators: {place} is a place, such as "first", and {digits} is "5" or "2, 5 or 7".
        _("The {place} digit is {digits}.", place=ordinal(place), digits=listed(digits, "or"))
        for place, digits in enumerate(grid.places)
        if digits
    )
    # Translators: the digits that the secret has, and those that it has not.
    inside = [_("In: {digits}.", digits=listed(grid.inside))] if grid.inside else []
    outside = [_("Out: {digits}.", digits=listed(grid.outside))] if grid.outside else []
    heading = _("What the coach has settled:")
    return paragraph([heading, *places, *inside, *outside, *grid.counts_in_words])


def with_pegs(text: object, codes: Iterable[str | None]) -> Markup:
    """A sentence in which each of these codes is drawn as pegs."""
    pieces = codes_in(str(text), codes)
    return Markup().join(_pegs(piece) if is_code else piece for piece, is_code in pieces)


def _pegs(code: str) -> Markup:
    pegs = Markup().join(Markup('<b data-peg="{0}">{0}</b>').format(digit) for digit in code)
    return Markup('<span class="pegs">{}</span>').format(pegs)
