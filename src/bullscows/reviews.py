"""The reviews of stored games. Each is worked out once and kept, so every page shows one loss."""

import json
import operator
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from bullscows.analysis.progress import Account
from bullscows.analysis.review import Review, review_of
from bullscows.play.state import State
from bullscows.solver.board import MAX_PROVED_BOARD
from bullscows.store.database import Database, StoreError
from bullscows.work.budget import REVIEW_SECONDS, Budget


class Worked(NamedTuple):
    """A review, and whether it was given all the time that a review may take."""

    review: Review
    had_its_time: bool

    @property
    def is_final(self) -> bool:
        """Whether to keep it for good. An estimate is, only on a board too large to prove."""
        is_all_there_is = self.review.exact or self.review.rules.size > MAX_PROVED_BOARD
        return self.review.is_proved or (self.had_its_time and is_all_there_is)


class Reviews(NamedTuple):
    """Games with the same rules and clues share a review, whoever played them."""

    database: Database
    run_slow: Callable[..., Any] = operator.call  # A server calls it in another process.

    def kept(self, game: State) -> Review | None:
        """The review that was worked out before, if there is one."""
        return found.review if (found := self._find(game)) else None

    def of(self, game: State) -> Review:
        """The game's review. One that is not final is tried again, when there may be more time."""
        if (found := self._find(game)) and found.is_final:
            return found.review
        fresh: Worked = self.run_slow(_work_out, game, Budget(REVIEW_SECONDS))
        self._keep([(game, fresh)])
        return fresh.review

    def accounts(self, games: Iterable[State], budget: Budget) -> dict[str, Account]:
        """By ID, each game with named rules and its review. The newest are proved first."""
        named = sorted((g for g in games if g.rules.relaxed.name), key=lambda game: game.updated)
        found = {game.id: self.kept(game) for game in named}
        unproved = [game for game in named[::-1] if not getattr(found[game.id], "exact", False)]
        made = self.run_slow(_review_each, unproved, budget) if unproved else []
        fresh = [*zip(unproved, made, strict=True)]
        # An estimate that had only the last of this budget is not worth keeping.
        self._keep([(game, Worked(review, False)) for game, review in fresh if review.exact])
        found |= {game.id: new for game, new in fresh if new.exact or not found[game.id]}
        return {game.id: Account(game, review) for game in named if (review := found[game.id])}

    def _find(self, game: State) -> Worked | None:
        """None too if what is kept cannot be read, since it can be made again."""
        with suppress(StoreError, ValueError, TypeError, LookupError):
            query = "SELECT review, exact FROM reviews WHERE game = ?"
            [(text, is_final)] = self.database.rows(query, _key(game))
            review = Review.from_json(json.loads(text))
            if (review.rules, review.clues) == (game.rules, list(game.main_clues)):
                return Worked(review, had_its_time=bool(is_final))
        return None

    def _keep(self, fresh: Sequence[tuple[State, Worked]]) -> None:
        """Store each review, unless another process has meanwhile stored a final one."""

        def write(db: sqlite3.Connection) -> None:
            for game, worked in fresh:
                if not ((found := self._find(game)) and found.is_final):
                    row = _key(game), json.dumps(worked.review.to_json()), worked.is_final
                    db.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?)", row)

        if fresh:
            with suppress(StoreError):  # On a full disk they are worked out again next time.
                self.database.run(write, write=True)


def _work_out(game: State, budget: Budget) -> Worked:
    review = review_of(game.rules, game.main_clues, budget)
    return Worked(review, had_its_time=not budget.is_cut_short())


def _review_each(games: Sequence[State], budget: Budget) -> list[Review]:
    """Estimate them all, which is quick, and then prove as many as the budget allows."""
    estimates = [review_of(game.rules, game.main_clues, Budget(0)) for game in games]
    return [
        estimate if budget.is_spent else review_of(game.rules, game.main_clues, budget)
        for game, estimate in zip(games, estimates, strict=True)
    ]


def _key(game: State) -> str:
    return json.dumps([game.rules.to_json(), *(clue.short for clue in game.main_clues)])
