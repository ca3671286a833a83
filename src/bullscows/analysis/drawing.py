"""The coach's findings as pictures: the grid, the clues to light, and how a guess splits codes."""

from collections import Counter

from bullscows.coach.claims import (
    AT,
    NOT_AT,
    Claims,
    at,
    by_the_rules,
    copies_in,
    digits_of,
    each,
    has,
    implications,
    meaning,
    opposite,
    places_in,
    union,
)
from bullscows.coach.constraints import Because, Subset
from bullscows.coach.hints import Settled
from bullscows.coach.steps import Step
from bullscows.play.pictures import Grid, LitClue, Part, Picture, Split
from bullscows.rules import Rules
from bullscows.solver.codes import Codes, numbered_score

MAX_CODES_LISTED = 8


def grid_of(rules: Rules, settled: Settled) -> Grid:
    """The grid of these findings, with what anyone would see at once from looking at it."""
    known, places = implications(rules)[settled.claims] | by_the_rules(rules), range(rules.length)
    copies = Counter({d: sum(bool(known & has(d, n + 1)) for n in places) for d in rules.digits})
    options = ("".join(d for d in rules.digits if not known & opposite(at(d, n))) for n in places)
    outside = "".join(digit for digit in rules.digits if known & opposite(has(digit)))
    grid = Grid(tuple(options), "".join(copies.elements()), outside)
    while (tidier := _tidied(rules, grid)) != grid:
        grid = tidier
    decided = copies_in(grid.inside + grid.outside)
    undecided = [each for each in settled.subsets if not each.claims & decided]
    counts = (("".join(digits_of(each.claims)), each.size) for each in undecided[-1:])
    return grid._replace(counts=tuple(counts))


def _tidied(rules: Rules, grid: Grid) -> Grid:
    """The grid with each placed digit counted as in, and taken out of places it cannot have."""
    placed = Counter(digits for digits in grid.places if len(digits) == 1)
    inside = Counter(grid.inside) | placed
    is_full = inside.total() == rules.length
    outside = [d for d in rules.digits if d in grid.outside or (is_full and not inside[d])]
    used_up = [d for d in placed if placed[d] == inside[d] and (is_full or not rules.repeats)]
    places = (
        digits if len(digits) == 1 else "".join(d for d in digits if d not in outside + used_up)
        for digits in grid.places
    )
    return Grid(tuple(places), "".join(sorted(inside.elements())), "".join(outside))


def settled_in(rules: Rules, grid: Grid) -> Settled:
    """What a grid says. One that is not for this length says nothing."""
    if len(grid.places) != rules.length:
        return Settled()
    claims = copies_in(grid.inside) | opposite(union(map(has, grid.outside)))
    for place, options in enumerate(grid.places):
        claims |= opposite(union(at(d, place) for d in rules.digits if d not in options))
        claims |= at(options, place) if len(options) == 1 else 0
    subsets = (Subset(union(map(has, digits)), size) for digits, size in grid.counts)
    return Settled(claims, tuple(subsets))


def picture_of(rules: Rules, step: Step, settled: Settled, is_asked: bool = False) -> Picture:
    """A step's clues and digits, lit, and a grid. A step that is asked lights no digit."""
    result = 0 if is_asked else step.subset.claims if step.subset else step.shown
    about: dict[int, Claims] = dict.fromkeys(step.clues, result)
    guesses: dict[int, str] = {}
    for reason in (link.reason for link in step.links):
        guesses |= {number: clue.guess for number, clue in reason.clues}
        if reason.kind in (Because.DIGITS_SWAPPED, Because.PLACES_CHANGED):
            kind = copies_in if reason.kind is Because.DIGITS_SWAPPED else places_in
            (first, old), (second, new) = reason.clues
            about[first] = kind(old.guess) & ~kind(new.guess)
            about[second] = kind(new.guess) & ~kind(old.guess)
    lit = (LitClue(n, _places_about(guesses.get(n, ""), claims)) for n, claims in about.items())
    struck = ((digit, place or 0) for digit, place, *_ in map(meaning, each(result & NOT_AT)))
    digits = "".join(digits_of(result & ~NOT_AT))
    return Picture(tuple(lit), digits, tuple(struck), grid_of(rules, settled))


def _places_about(guess: str, claims: Claims) -> tuple[int, ...]:
    """The places of a guess that these claims speak of."""
    anywhere = digits_of(claims & ~(AT | NOT_AT))
    placed = claims | opposite(claims)
    return tuple(n for n, d in enumerate(guess) if d in anywhere or placed & at(d, n))


def split_of(codes: Codes, guess: str, may_list: bool) -> Split:
    """How a guess splits these codes. With `may_list`, a few codes are named under their scores."""
    scores, is_listed = codes.scores(guess), may_list and len(codes) <= MAX_CODES_LISTED
    parts = (
        Part(
            numbered_score(number, codes.length),
            size,
            tuple(codes.pick(scores == number).texts()) if is_listed else (),
        )
        for number, size in enumerate(codes.part_sizes(guess).tolist())
        if size
    )
    return Split(guess, tuple(sorted(parts)))
