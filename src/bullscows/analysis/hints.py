"""The three hints of a turn: how many codes are left, a step of reasoning, the best guess."""

from collections import Counter
from collections.abc import Sequence

from bullscows.analysis.solution import solution_of
from bullscows.budget import Budget
from bullscows.coach import english
from bullscows.coach.hints import latest_tip, next_aim
from bullscows.rules import Clue, Rules
from bullscows.solver.codes import candidates


def hint(rules: Rules, clues: Sequence[Clue], asked: Sequence[int], budget: Budget) -> str:
    """The hint that is due. `asked` has the turn of each hint so far, this one included."""
    counts = Counter(asked)
    if counts[len(clues)] == 1:
        return english.say_codes_left(len(candidates(rules, clues)), has_clues=bool(clues))
    if counts[len(clues)] == 2:
        tip = latest_tip(rules, clues, sorted(turn for turn in counts if counts[turn] >= 2))
        return english.say_second_hint(tip, next_aim(rules, clues), rules)
    return " ".join(solution_of(rules, clues, budget).advice)
