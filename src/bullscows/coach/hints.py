"""Which step a hint explains in words, and what the grid beside the words shows.

The steps of a position are added to the grid in order. The hint explains the first step that the
player seems to lack and that can be told briefly. If the player lacks a medium or hard step that
cannot be told, the steps that rest on it are passed over too, as they would come from nowhere.

The grid never comes down to one code, since that would give the secret away. It stops before the
step that would do that. If no earlier step was explained, that step is asked as a question.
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
    """What a grid holds: the claims that are settled, and any counts among digits."""

    claims: Claims = 0
    subsets: tuple[Subset, ...] = ()

    def after(self, step: Step) -> "Settled":
        """What is settled once this step's claims and subset are added."""
        is_new = step.subset not in (None, *self.subsets)
        subsets = (*self.subsets, step.subset) if step.subset and is_new else self.subsets
        return Settled(self.claims | step.claims, subsets)


class Tip(NamedTuple):
    """The content of a hint: a grid, and the step to explain beside it.

    If no step is worth explaining, `step` is None and the grid has all that is certain.
    """

    settled: Settled
    step: Step | None = None
    is_asked: bool = False  # Whether the step ends in a question, for the player to finish.


class _Grid(NamedTuple):
    """What is settled, and the codes that someone who saw only its grid would think possible.

    A grid cannot show a limit such as "at most one 3", so those claims do not narrow `codes`.
    """

    settled: Settled
    codes: Codes

    def with_claims(self, claims: Claims) -> "_Grid":
        """The grid with these claims too, unless they would leave it just one code."""
        codes = self.codes.pick(agreement(self.codes, claims & ~NOT_REPEATED))
        settled = self.settled._replace(claims=self.settled.claims | claims)
        return _Grid(settled, codes) if len(codes) > 1 else self

    def after(self, step: Step) -> "_Grid":
        """The grid with this step added, however few codes that leaves."""
        codes = self.codes.pick(agreement(self.codes, step.claims & ~NOT_REPEATED, step.subset))
        return _Grid(self.settled.after(step), codes)

    def learns_from(self, step: Step, clues: Sequence[Clue]) -> bool:
        """Whether the step rules out a code that the grid allows and that was never guessed."""
        guesses = {clue.guess for clue in clues}
        ruled_out = self.codes.pick(~agreement(self.codes, step.claims, step.subset))
        # One code more than there are guesses is sure to include a code that was not guessed.
        return bool(set(ruled_out.texts(len(guesses) + 1)) - guesses)


def _starting_grid(rules: Rules, clues: Sequence[Clue], before: Settled) -> _Grid:
    """The grid before any step is added.

    It has the last hint's grid, what each score says outright, and each digit that the player
    rightly kept in place between their last two guesses.
    """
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
        # A count among digits takes room, so the grid has it only if the hint explains that step.
        further = grid.after(step._replace(subset=None))
        if len(grid.after(step).codes) == 1:
            return Tip(grid.settled, told or step, is_asked=not told)
        if is_lacking and unexplained.intersection(step.uses):
            unexplained.add(number)
        elif is_lacking and grid.learns_from(step, clues):
            # With one code left, an easy step is not told. The words are saved for a medium step,
            # or else for the question at the end.
            if not told and _is_worth_words(step, left) and not (is_easy and left == 1):
                told, further = step, grid.after(step)
            elif not is_easy:
                unexplained.add(number)
        grid = further
    shows_all = not told or 1 < left <= HANDFUL
    return Tip(Settled(gather(rules, clues).truths) if shows_all else grid.settled, told)


def puzzle_tips(rules: Rules, clues: Sequence[Clue], steps: Sequence[Step]) -> Iterator[Tip]:
    """The tips of a puzzle, in order. The last asks the step that leaves just one code.

    An earlier step gets no tip if it rules out no code of the grid, is a search, is too long to
    tell, or is an easy step that finds only a detail such as "3 is not first".
    """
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
    """The claims that each score makes outright.

    If a guess scored nothing, its digits are out. If all its digits are right, they are in. If it
    has no bulls, none of its digits is at the place where it was tried.
    """
    for clue in dict.fromkeys(clues):
        if not any(clue.score):
            yield opposite(union(map(has, clue.guess)))
        elif sum(clue.score) == rules.length:
            yield copies_in(clue.guess)
        if not clue.bulls:
            yield opposite(places_in(clue.guess))


def _kept_in_place(clues: Sequence[Clue]) -> Claims:
    """A claim such as "5 is third" for each place where the last two guesses agree."""
    return places_in(clues[-1].guess) & places_in(clues[-2].guess) if len(clues) > 1 else 0


def _shown_by_the_last_guess(rules: Rules, clues: Sequence[Clue], steps: list[Step]) -> list[Step]:
    """The steps that the player seems to have taken, to judge by their last guess.

    Such a step does not need the last clue, even through another step, and the last guess agrees
    with it. If the earlier clues show that 9 is out, a last guess without a 9 counts as knowing so.
    """
    if not clues:
        return []
    # Only the guess itself fits a winning score, so this makes a `Codes` of the last guess.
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
    """Whether a step is useful enough for a hint, and can be followed in three sentences."""
    restates_a_score = len(step.clues) == 1 and not step.uses
    if restates_a_score or step.technique.level == "hard" or _is_too_long(step):
        return False
    if step.subset:  # Near the end, a player needs more than a count among digits.
        return codes_left > NEARLY_SOLVED and step.subset.claims.bit_count() <= 3
    return _settles_a_digit(step)


def _is_too_long(step: Step) -> bool:
    """Whether a step needs more than a hint's three short sentences, even with the grid.

    It does if it rests on several limits such as "at most one 3", which the grid does not show, or
    if it adds up guesses that share digits and then needs further facts.
    """
    is_involved_sum = any(link.reason.case and link.cited for link in step.links)
    return is_involved_sum or (step.premises & NOT_REPEATED).bit_count() > 1


def _settles_a_digit(step: Step) -> bool:
    """Whether the step finds that a digit is in, is out, is at a place, or is repeated."""
    return bool(step.claims & (IN | OUT | AT | REPEATED))
