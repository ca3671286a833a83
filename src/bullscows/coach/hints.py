"""Which one step a hint spends its words on, and what its grid takes without words.

The steps of a position are gone through in order. The grid takes each that is plain, or that the
player's own guesses show they have. The words go to the first step that the player lacks, so that
nothing in them comes from nowhere. The grid never comes down to one code: it stops before the
step that would do that, and if no step before it is hard, that one is asked as a question.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bullscows.coach.claims import (
    AT,
    IN,
    NOT_REPEATED,
    OUT,
    REPEATED,
    Claims,
    copies_in,
    has,
    opposite,
    places_in,
    union,
)
from bullscows.coach.constraints import Subset
from bullscows.coach.evidence import agreement, gather
from bullscows.coach.steps import Step, find_steps
from bullscows.rules import Clue, Rules, Score
from bullscows.solver.codes import Codes, all_codes, candidates

NEARLY_SOLVED = 10  # Candidates. With so few, a player can work out a code that fits.
HANDFUL = 5  # Candidates. With so few, the grid shows all that is certain.


class Settled(NamedTuple):
    """What a grid holds."""

    claims: Claims = 0
    subsets: tuple[Subset, ...] = ()

    def after(self, step: Step) -> "Settled":
        is_new = step.subset not in (None, *self.subsets)
        subsets = (*self.subsets, step.subset) if step.subset and is_new else self.subsets
        return Settled(self.claims | step.claims, subsets)


class Tip(NamedTuple):
    """A grid, and the step that goes with it. With no step, all that can be deduced is plain."""

    settled: Settled
    step: Step | None = None
    is_asked: bool = False  # Whether the player is left to finish it.


class _Grid(NamedTuple):
    """What is settled, and the codes that someone who saw only its grid would think possible.

    A grid does not show that a digit has no more copies.
    """

    settled: Settled
    codes: Codes

    def with_claims(self, claims: Claims) -> "_Grid":
        """The grid with these claims too, unless they would leave it just one code."""
        codes = self.codes.pick(agreement(self.codes, claims & ~NOT_REPEATED))
        settled = self.settled._replace(claims=self.settled.claims | claims)
        return _Grid(settled, codes) if len(codes) > 1 else self

    def after(self, step: Step) -> "_Grid":
        codes = self.codes.pick(agreement(self.codes, step.claims & ~NOT_REPEATED, step.subset))
        return _Grid(self.settled.after(step), codes)

    def learns_from(self, step: Step, clues: Sequence[Clue]) -> bool:
        """Whether the step rules out one of its codes that has not been guessed already."""
        guesses = {clue.guess for clue in clues}
        ruled_out = self.codes.pick(~agreement(self.codes, step.claims, step.subset))
        return bool(set(ruled_out.texts(len(guesses) + 1)) - guesses)


def _starting_grid(rules: Rules, clues: Sequence[Clue], before: Settled) -> _Grid:
    """The last hint's grid, what each score says outright, and the places that the player kept."""
    # An imported game can hold any grid, so only what is true is taken from it.
    truths, left = gather(rules, clues).truths, candidates(rules, clues)
    subsets = tuple(each for each in before.subsets if agreement(left, 0, each).all())
    codes = all_codes(rules)
    for subset in subsets:
        codes = codes.pick(agreement(codes, 0, subset))
    grid = _Grid(Settled(0, subsets), codes)
    for claims in before.claims & truths, *_plain(rules, clues), _kept_in_place(clues) & truths:
        grid = grid.with_claims(claims)
    return grid


def game_tip(rules: Rules, clues: Sequence[Clue], before: Settled) -> Tip:
    """The tip for a position of a game. `before` is the grid of the game's last hint."""
    steps, grid = find_steps(rules, clues), _starting_grid(rules, clues, before)
    left = len(candidates(rules, clues))
    known_to_player = _shown_by_the_last_guess(rules, clues, steps)
    told: Step | None = None
    unexplained: set[int] = set()  # The steps that the player lacks, and that cannot be told.
    for number, step in enumerate(steps, 1):
        is_easy, is_lacking = step.technique.level == "easy", step not in known_to_player
        if told and not is_easy:
            break  # The grid takes what follows easily from the step that is told, and no more.
        # A count among digits takes room, so the grid has it only if the words are about it.
        further = grid.after(step._replace(subset=None))
        if len(grid.after(step).codes) == 1:
            return Tip(grid.settled, told or step, is_asked=not told)
        if is_lacking and unexplained.intersection(step.uses):
            unexplained.add(number)
        elif is_lacking and grid.learns_from(step, clues):
            # With one code left, the words are saved for a hard step, or else for the last.
            if not told and _is_worth_words(step, left) and not (is_easy and left == 1):
                told, further = step, grid.after(step)
            elif not is_easy:
                unexplained.add(number)
        grid = further
    shows_all = not told or 1 < left <= HANDFUL
    return Tip(Settled(gather(rules, clues).truths) if shows_all else grid.settled, told)


def puzzle_tips(rules: Rules, clues: Sequence[Clue], steps: Sequence[Step]) -> Iterator[Tip]:
    """A tip for each step that is no mere detail, up to the one that is left to the player."""
    grid = _Grid(Settled(), all_codes(rules))
    for claims in _plain(rules, clues):
        grid = grid.with_claims(claims)
    for step in steps:
        further = grid.after(step)
        if len(further.codes) == 1:
            yield Tip(grid.settled, step, is_asked=True)
            return
        is_detail = step.technique.level == "easy" and not _settles_a_digit(step)
        can_be_told = step.links and not _is_too_long(step)
        if len(further.codes) < len(grid.codes) and can_be_told and not is_detail:
            yield Tip(further.settled, step)
        grid = further


def _plain(rules: Rules, clues: Sequence[Clue]) -> Iterator[Claims]:
    """What each score says outright: that no digit is right, all are, or none is a bull."""
    for clue in dict.fromkeys(clues):
        if not any(clue.score):
            yield opposite(union(map(has, clue.guess)))
        elif sum(clue.score) == rules.length:
            yield copies_in(clue.guess)
        if not clue.bulls:
            yield opposite(places_in(clue.guess))


def _kept_in_place(clues: Sequence[Clue]) -> Claims:
    """The places that the player did not change between their last two guesses."""
    return places_in(clues[-1].guess) & places_in(clues[-2].guess) if len(clues) > 1 else 0


def _shown_by_the_last_guess(rules: Rules, clues: Sequence[Clue], steps: list[Step]) -> list[Step]:
    """The steps that could be taken before the last guess, and that it agrees with."""
    if not clues:
        return []
    last = candidates(rules, [Clue(clues[-1].guess, Score(rules.length, 0))])
    needs_last_clue: set[int] = set()
    shown = []
    for number, step in enumerate(steps, 1):
        if len(clues) in step.clues or needs_last_clue.intersection(step.uses):
            needs_last_clue.add(number)
        elif agreement(last, step.claims, step.subset).any():
            shown.append(step)
    return shown


def _is_worth_words(step: Step, codes_left: int) -> bool:
    """Whether a step settles something, and can be followed from two or three sentences."""
    restates_a_score = len(step.clues) == 1 and not step.uses
    if restates_a_score or step.technique.level == "hard" or _is_too_long(step):
        return False
    if step.subset:  # Near the end, a player needs more than a count among digits.
        return codes_left > NEARLY_SOLVED and step.subset.claims.bit_count() <= 3
    return _settles_a_digit(step)


def _is_too_long(step: Step) -> bool:
    """Whether a step needs more than a hint's three short sentences, even with the grid.

    It does if it rests on several limits to repeats, which the grid does not show, or if it adds
    up guesses that share digits and then needs further facts.
    """
    is_involved_sum = any(link.reason.case and link.cited for link in step.links)
    return is_involved_sum or (step.premises & NOT_REPEATED).bit_count() > 1


def _settles_a_digit(step: Step) -> bool:
    return bool(step.claims & (IN | OUT | AT | REPEATED))
