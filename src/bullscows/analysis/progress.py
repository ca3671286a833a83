"""Whether a player is improving: what their recent games lost, and what costs them most."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean, variance
from typing import Any, NamedTuple

from bullscows.analysis.figures import figure
from bullscows.analysis.review import LARGE_LOSS, Review
from bullscows.play.state import State
from bullscows.text.language import N_, _
from bullscows.text.words import paragraph

STATS_SECONDS = 1.2  # Of the two that statistics may take. The rest is for starting and showing.
MIN_COMPARED = 10  # Games.
MIN_CHANGE = 0.1  # Guesses a game. A smaller one is not worth a player's thought.
STANDARD_ERRORS = 2  # A smaller change could well be chance.
FEW_CANDIDATES = 20  # Then a guess that cannot win is nearly always a slip, and not a plan.
KEY = N_(
    "A game's loss is how many guesses your choices added to best play's. A * marks a game with "
    "hints or without an end, which is not compared, and a ~ marks an estimate."
)


class Account(NamedTuple):
    """A recent game, with its review."""

    game: State
    review: Review

    @property
    def loss(self) -> float:
        return self.review.loss

    @property
    def exact(self) -> bool:
        return self.review.exact

    @property
    def is_compared(self) -> bool:
        """Whether it was played to its end with no hint. Other games would flatter the player."""
        clues, limit = self.game.clues, self.game.rules.max_guesses
        return not self.game.hints and bool(clues) and (clues[-1].wins or len(clues) == limit)

    @property
    def figure(self) -> str:
        return figure(self.loss, self.exact) + ("" if self.is_compared else "*")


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
        "loss": account and account.review.loss,
        "luck": account and account.review.luck,
        "exact": bool(account and account.exact),
    }


def trend(recent: Sequence[Account]) -> str:
    """How the later of some games, oldest first, compare with the earlier, and what costs most."""
    fair = [each for each in recent if each.is_compared]
    if len(fair) < MIN_COMPARED:
        too_few = _(
            "A trend needs {needed} games played to the end without hints (you have {count}).",
            needed=MIN_COMPARED,
            count=len(fair),
        )
        return paragraph([too_few, *_costliest(fair)])
    half, exact = len(fair) // 2, all(each.exact for each in fair)
    before, after = ([each.loss for each in games] for games in (fair[:-half], fair[-half:]))
    gain = fmean(before) - fmean(after)
    chance = STANDARD_ERRORS * math.sqrt(variance(before) / len(before) + variance(after) / half)
    if abs(gain) < MIN_CHANGE:
        verdict = _("You are holding steady.")
    elif abs(gain) < chance:
        verdict = _("It is too close to call.")
    else:
        verdict = _("You are improving.") if gain > 0 else _("You are slipping.")
    # Translators: {now} and {then} are decimals, such as 0.25. The other two count games.
    losses = _(
        "Your last {later} games lost {now} guesses each, against {then} in the {earlier} before.",
        later=half,
        now=figure(fmean(after), exact),
        then=figure(fmean(before), exact),
        earlier=len(before),
    )
    hinted = (
        [_("Games with hints are left out.")] if any(each.game.hints for each in recent) else []
    )
    return paragraph([verdict, losses, *hinted, *_costliest(fair[-half:])])


def _costliest(games: Sequence[Account]) -> Iterator[str]:
    """A sentence on the kind of mistake or the turn that lost most, if any lost much."""
    if len(proved := [game for game in games if game.exact]) >= MIN_COMPARED // 2:
        games = proved
    losses: defaultdict[int | None, float] = defaultdict(float)  # By turn, or None for a slip.
    for game in games:
        for turn, move in enumerate(game.review.moves):
            is_slip = move.before <= FEW_CANDIDATES and not move.possible
            losses[None if is_slip else turn] += (move.loss or 0) / len(games)
    cause, exact = max(losses, key=losses.__getitem__, default=0), all(g.exact for g in games)
    if losses[cause] < (0.01 if exact else LARGE_LOSS):  # Estimates cannot rank small losses.
        return
    loss = figure(losses[cause], exact)
    if cause is None:
        # Translators: {loss} is a decimal: the guesses that this wastes in an average game.
        yield _(
            "What costs you most is guessing a code that the clues rule out ({loss} a game).",
            loss=loss,
        )
    else:
        yield _(
            "What costs you most is guess number {number} ({loss} a game).",
            number=cause + 1,
            loss=loss,
        )
