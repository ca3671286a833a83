"""The three hints of a turn: how many codes are left, a step or a shape, the best guess."""

from collections import Counter
from collections.abc import Sequence

from bullscows.analysis.solution import solution_of
from bullscows.budget import Budget
from bullscows.coach import english
from bullscows.coach.hints import latest_tip
from bullscows.coach.shapes import shape_of
from bullscows.rules import Clue, Rules
from bullscows.solver.advice import Adviser
from bullscows.solver.position import Position


def hint(rules: Rules, clues: Sequence[Clue], asked: Sequence[int], budget: Budget) -> str:
    """The hint that is due. `asked` has the turn of each hint so far, this one included."""
    counts, position = Counter(asked), Position.of(rules, clues)
    if counts[len(clues)] == 1:
        return english.say_codes_left(position.count, has_clues=bool(clues))
    if counts[len(clues)] > 2:
        return " ".join(solution_of(rules, clues, budget).advice)
    if tip := latest_tip(rules, clues, sorted(turn for turn in counts if counts[turn] >= 2)):
        return english.say_tip(*tip, rules)
    best = Adviser(budget).best(position)
    return english.say_plan(shape_of(best.guess, clues), best, position)
