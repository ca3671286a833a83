"""The three hints of a turn: how many codes are left, a step or a shape, the best guess."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from bullscows.analysis.drawing import grid_of, picture_of, settled_in, split_of
from bullscows.analysis.review import SMALL_LOSS
from bullscows.analysis.solution import solution_of
from bullscows.coach import hint_sentences
from bullscows.coach.hints import NEARLY_SOLVED, Settled, Tip, game_tip
from bullscows.coach.shapes import Shape, loosest_shape
from bullscows.play.pictures import LitClue, Picture
from bullscows.play.solo import last_grid
from bullscows.play.state import Hint
from bullscows.rules import Clue, Rules
from bullscows.solver.advice import Adviser
from bullscows.solver.position import Position
from bullscows.text.words import paragraph
from bullscows.work.budget import Budget, OutOfTime


def hint(rules: Rules, clues: Sequence[Clue], earlier: Sequence[Hint], budget: Budget) -> Hint:
    """The hint that is due after these clues, and the game's earlier hints."""
    turn, position = len(clues), Position.of(rules, clues)
    taken = sum(each.turn == turn for each in earlier)
    if not taken:
        return Hint(turn, hint_sentences.say_codes_left(position.count, has_clues=bool(clues)))
    if taken > 1:
        return _best_guess(position, clues, budget)
    grid = last_grid(earlier)
    tip = game_tip(rules, clues, settled_in(rules, grid) if grid else Settled())
    return step_hint(rules, tip, turn) if tip.step else _shape_hint(position, clues, tip, budget)


def step_hint(rules: Rules, tip: Tip, turn: int = 0) -> Hint:
    """A tip that has a step, in words and as a picture."""
    assert tip.step
    picture = picture_of(rules, tip.step, tip.settled, tip.is_asked)
    text = hint_sentences.say_tip(tip.step, tip.is_asked, rules, grid_of(rules, tip.settled))
    return Hint(turn, text, picture)


def _shape_hint(position: Position, clues: Sequence[Clue], tip: Tip, budget: Budget) -> Hint:
    """How to build a good guess. Its split names neither the guess nor any code."""
    shape, guesses = good_shape(position, budget)
    grid = grid_of(position.rules, tip.settled)
    # Otherwise the grid would only repeat which guesses have no bulls.
    is_needed = grid.inside or grid.outside or (shape and shape.fits)
    shown = grid if clues and (is_needed or position.count <= NEARLY_SOLVED) else None
    if shape:
        text = hint_sentences.say_shape(shape, guesses, position, shown)
    else:
        text = hint_sentences.say_aim(guesses[0], position, shown)
    splits = (split_of(position.candidates, guess, may_list=False) for guess in guesses)
    worst = max(splits, key=lambda split: max(part.size for part in split.parts))
    bases = [n for n, clue in enumerate(clues, 1) if shape and clue.guess == shape.base]
    picture = Picture(tuple(map(LitClue, bases[-1:])), grid=shown, split=worst._replace(guess=""))
    return Hint(len(clues), text, picture)


def _best_guess(position: Position, clues: Sequence[Clue], budget: Budget) -> Hint:
    solution = solution_of(position.rules, clues, budget)
    best = solution.best or ""
    split = split_of(position.candidates, best, may_list=True) if position.count > 1 else None
    return Hint(len(clues), paragraph(solution.verdict_with(str)), Picture(split=split, best=best))


def good_shape(position: Position, budget: Budget) -> tuple[Shape | None, list[str]]:
    """A shape whose every guess a review would call good or better, and one guess of each kind.

    If none is found in time, there is no shape, and the one guess is the best.
    """
    adviser = Adviser(budget)
    best = adviser.best(position)

    @cache
    def is_good(guess: str) -> bool:
        budget.check()
        adviser.prepare([(position, guess)])
        played = adviser.compare(position, guess)[1]
        if played is None or (best.exact and not played.exact):
            return False
        wins_as_often = round(played.misses) <= round(best.misses)
        return wins_as_often and round(played.expected - best.expected, 9) < SMALL_LOSS

    found = None
    with suppress(OutOfTime):
        found = loosest_shape(best.guess, position, is_good)
    return found or (None, [best.guess])
