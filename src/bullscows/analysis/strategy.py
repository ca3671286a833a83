"""`strategy`: how best play does against every secret, or how a bot does beside it."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bullscows.analysis.bots import FORM, Bot, Measured, Trial
from bullscows.rules import CLASSIC, BullsCowsError, Clue, Rules
from bullscows.solver.advice import Adviser
from bullscows.solver.board import require_exact
from bullscows.solver.position import Position
from bullscows.solver.proof import NoStrategy, optimal_strategy
from bullscows.solver.tree import Strategy, Tree, outcomes, replay
from bullscows.solver.value import Value
from bullscows.work.budget import Budget, Progress

AT_HAND_SECONDS = 2.0  # A bot is set beside best play if that is proved within this time.
SLIP_SECONDS = 5.0


@dataclass(frozen=True)
class Slip:
    """A position, and the guesses that a bot's choice there costs over all its candidates."""

    clues: list[Clue]
    count: int
    guess: str
    best: str
    loss: int
    exact: bool


@dataclass(frozen=True)
class Report:
    """How a strategy does against every secret. With a `fault`, there are no figures."""

    rules: Rules
    codes: int
    total: int | None = None
    expected: float | None = None
    worst: int | None = None
    histogram: list[int] = field(default_factory=list)
    exact: bool = True
    fault: str | None = None
    optimal: int | None = None  # The total of best play, where that is at hand.
    slip: Slip | None = None  # A bot's costliest.
    random: bool = False  # Whether a bot chooses at random, so that this is one sample.
    stateful: bool = False  # Whether a bot keeps state, and was measured game by game.
    tree: Tree | None = field(default=None, repr=False)
    best_play: "Report | None" = field(default=None, repr=False)  # For a bot.
    nodes: Mapping[str, int] = field(default_factory=dict, repr=False)  # The work of a proof.

    @staticmethod
    def of(played: Strategy, **more: Any) -> "Report":
        return Report(played.rules, **played.replay().to_json(), tree=played.tree, **more)

    def to_json(self) -> dict[str, Any]:
        slip = self.slip and vars(self.slip) | {"clues": [c.to_json() for c in self.slip.clues]}
        plain = {
            key: value for key, value in vars(self).items() if key not in ("tree", "best_play")
        }
        return plain | {"rules": self.rules.to_json(), "slip": slip}


def strategy(
    rules: Rules | str = CLASSIC,
    bot: Bot | None = None,
    *,
    recompute: bool = False,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Report:
    """Play against every secret: best play, or a `bot` that is set beside it.

    A bot is a function of the clues and the candidates that returns a code. One that raises, makes
    a forbidden guess or passes the limit raises BotFailed. `recompute` proves best play afresh.
    """
    rules = Rules.of(rules)
    require_exact(rules)
    if type(jobs) is not int or jobs < 1:
        raise BullsCowsError("jobs is the number of cores to use: a whole number, 1 or more.")
    if bot is None:
        try:
            proof = optimal_strategy(rules, recompute, jobs, progress)
        except NoStrategy as refusal:
            return Report(rules, rules.size, fault=str(refusal))
        report = Report.of(proof.strategy, nodes=proof.nodes)
        return replace(report, optimal=report.total)
    if not callable(bot):
        raise BullsCowsError(f"A bot is a function like {FORM}, not {type(bot).__name__}.")
    trial, callers_state = Trial(lambda: bot, rules, progress), random.getstate()
    try:
        measured = trial.measure()
    finally:
        random.setstate(callers_state)
    return beside_best_play(measured)


def beside_best_play(bot: Measured) -> Report:
    report = Report.of(bot.strategy, random=bot.random, stateful=bot.stateful)
    if not (best := best_at_hand(report.rules)):
        return report
    return replace(report, optimal=best.total, best_play=best, slip=_costliest_slip(bot.strategy))


def best_at_hand(rules: Rules) -> Report | None:
    """Best play, if it has a book or a quick proof."""
    is_quick = Adviser(Budget(AT_HAND_SECONDS)).best(Position.of(rules)).exact
    return strategy(rules) if is_quick else None


def _costliest_slip(played: Strategy) -> Slip | None:
    """The position where a bot loses most. With best play after each, its slips add up."""
    start = Position.of(played.rules)
    best_at = Adviser(Budget(SLIP_SECONDS)).best
    found: Slip | None = None

    def visit(node: Tree, clues: list[Clue], now: Position, best: Value) -> None:
        nonlocal found
        guess, secrets = node["guess"], now.candidates.texts()
        least, most_so_far = round(best.expected * now.count), found.loss if found else 0
        if replay(now.rules, node, secrets).total - least <= most_so_far:
            return  # All the slips from here on cost no more than that one.
        later = {clue: now.after(clue) for clue, _ in outcomes(guess, secrets)}
        bests = {clue: best_at(then) for clue, then in later.items()}
        total = now.count + round(sum(bests[clue].expected * later[clue].count for clue in later))
        if total - least > most_so_far and guess != best.guess:
            exact = all(each.exact for each in (best, *bests.values()))
            found = Slip(clues, now.count, guess, best.guess, total - least, exact)
        for clue in sorted(later, key=lambda clue: -later[clue].count):
            visit(node["next"][clue.score.short], [*clues, clue], later[clue], bests[clue])

    visit(played.tree, [], start, best_at(start))
    return found
