"""Whether a player is improving: what their recent games lost, and what costs them most."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate
from statistics import fmean, variance
from typing import Any, NamedTuple

from bullscows.analysis.lessons import MIN_LESSON_LOSS, figure
from bullscows.analysis.review import LARGE_LOSS
from bullscows.budget import Budget, OutOfTime
from bullscows.play.state import State
from bullscows.rules import Rules
from bullscows.solver.advice import Adviser
from bullscows.solver.book import par
from bullscows.solver.estimate import rough_expected
from bullscows.solver.position import Position
from bullscows.words import ordinal

STATS_SECONDS = 1.2  # Of the two that statistics may take. The rest is for starting and showing.
MIN_COMPARED = 10  # Games.
STANDARD_ERRORS = 2  # A smaller change could well be chance.
FEW_CANDIDATES = 20  # Then a guess that cannot win is nearly always a slip, and not a plan.
SLIP = "guessing a code that the clues have ruled out"
KEY = (
    "A game's loss is how many guesses your choices added to best play's. A * marks a game with "
    "hints or without an end, which is not compared, and a ~ marks an estimate."
)


class Account(NamedTuple):
    """The totals of a game's review, and where the loss came from."""

    game: State
    losses: list[float]  # Of each turn.
    slips: list[bool]
    luck: float
    exact: bool

    @property
    def loss(self) -> float:
        return max(0.0, math.fsum(self.losses))

    @property
    def is_compared(self) -> bool:
        """Whether it was played to its end with no hint. Other games would flatter the player."""
        clues, limit = self.game.clues, self.game.rules.max_guesses
        return not self.game.hints and bool(clues) and (clues[-1].wins or len(clues) == limit)

    @property
    def figure(self) -> str:
        return figure(self.loss, self.exact) + ("" if self.is_compared else "*")


def accounts(games: Iterable[State], budget: Budget) -> dict[str, Account]:
    """The account of each game with named rules, by its ID.

    All are estimated, and then proved, newest first, for as long as the budget lasts.
    """
    named = [game for game in games if game.rules.relaxed.name]
    found = {
        game.id: _account(game, partial(rough_expected, par(game.rules) or 0), exact=False)
        for game in named
    }
    advisers: defaultdict[Rules, Adviser] = defaultdict(lambda: Adviser(budget))
    with suppress(OutOfTime):
        for game in sorted(named, key=lambda game: game.updated, reverse=True):
            found[game.id] = _account(game, advisers[game.rules].expected, exact=True)
    return found


def accounts_of(games: Iterable[State], found: Mapping[str, Account]) -> list[Account]:
    """The accounts that were found for these games, in their order."""
    return [found[game.id] for game in games if game.id in found]


def recent_json(game: State, found: Mapping[str, Account]) -> dict[str, Any]:
    """A recent game as `stats --json` lists it."""
    account = found.get(game.id)
    return {
        "id": game.id,
        "guesses": len(game.clues),
        "hints": len(game.hints),
        "loss": account and account.loss,
        "luck": account and account.luck,
        "exact": bool(account and account.exact),
    }


def trend(recent: Sequence[Account]) -> str:
    """One sentence on some games, oldest first: how the later ones compare, and what costs most."""
    fair = [each for each in recent if each.is_compared]
    if len(fair) < MIN_COMPARED:
        start = f"A trend needs {MIN_COMPARED} games played to the end without hints"
        return f"{start} (you have {len(fair)}){_costliest(fair, 'so far')}."
    half, exact = len(fair) // 2, all(each.exact for each in fair)
    before, after = ([each.loss for each in games] for games in (fair[:-half], fair[-half:]))
    gain = fmean(before) - fmean(after)
    chance = STANDARD_ERRORS * math.sqrt(variance(before) / len(before) + variance(after) / half)
    if abs(gain) < MIN_LESSON_LOSS:
        verdict = "You are holding steady"
    elif abs(gain) < chance:
        verdict = "It is too close to call"
    else:
        verdict = "You are improving" if gain > 0 else "You are slipping"
    unhinted = " without hints" if any(each.game.hints for each in recent) else ""
    return (
        f"{verdict}: your last {half} games{unhinted} lost {figure(fmean(after), exact)} guesses "
        f"each, against {figure(fmean(before), exact)} in the {len(before)} before"
        f"{_costliest(fair[-half:], 'now')}."
    )


def _costliest(games: Sequence[Account], when: str) -> str:
    """A clause on the kind of mistake or the turn that lost most. Empty if none lost much."""
    if len(proved := [game for game in games if game.exact]) >= MIN_COMPARED // 2:
        games = proved
    losses: defaultdict[str, float] = defaultdict(float)
    for game in games:
        for turn, (loss, is_slip) in enumerate(zip(game.losses, game.slips, strict=True)):
            losses[SLIP if is_slip else f"your {ordinal(turn)} guess"] += loss / len(games)
    cause, exact = max(losses, key=losses.__getitem__, default=""), all(g.exact for g in games)
    if losses[cause] < (0.01 if exact else LARGE_LOSS):  # Estimates cannot rank small losses.
        return ""
    return f"; what costs you most {when} is {cause} ({figure(losses[cause], exact)} a game)"


def _account(game: State, expected: Callable[..., float], exact: bool) -> Account:
    """`expected` gives a position's value, or with a guess its value if that is played first."""
    line = list(accumulate(game.clues, Position.after, initial=Position.of(game.rules.unlimited)))
    turns = [(now, clue.guess) for now, clue in zip(line, game.clues, strict=False)]
    losses = [expected(now, guess) - expected(now) for now, guess in turns]
    slips = [now.count <= FEW_CANDIDATES and not now.is_candidate(guess) for now, guess in turns]
    remaining = 0 if game.clues and game.clues[-1].wins else expected(line[-1])
    luck = expected(line[0]) + max(0.0, math.fsum(losses)) - len(turns) - remaining
    return Account(game, losses, slips, luck, exact)
