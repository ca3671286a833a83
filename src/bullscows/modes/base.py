"""What every way to play has in common."""

import operator
from collections.abc import Callable
from typing import Any

from bullscows.game import Outcome
from bullscows.rules import GameOver
from bullscows.store.games import Store
from bullscows.store.record import Record

# Calls a function that may take a while. A server passes one that does so in another process.
Think = Callable[..., Any]


class Play:
    def __init__(self, record: Record, store: Store, think: Think = operator.call) -> None:
        self.record = record
        self.rules = record.rules
        self.store = store
        self.think = think

    @property
    def over(self) -> bool:
        return self.record.over

    @property
    def player_to_guess(self) -> bool:
        """If not, and the game is on, the player is scoring the computer."""
        return False

    @property
    def intro(self) -> list[str]:
        """The rules, in two or three sentences."""
        raise NotImplementedError

    @property
    def note(self) -> str | None:
        """What is special about this game, if anything."""
        return None

    @property
    def ending(self) -> str:
        """How the game ended."""
        raise NotImplementedError

    def outcome_of_moves(self) -> Outcome:
        """The outcome, leaving aside giving up."""
        raise NotImplementedError

    def give_up(self) -> None:
        self._require_unfinished()
        self.record.outcome = "gave up"
        self._save()

    def _moved(self) -> None:
        self.record.outcome = self.outcome_of_moves()
        self._save()

    def _save(self) -> None:
        record = self.record
        # Someone who has seen a shared secret must not get a fresh attempt at it.
        if record.main_clues or record.revision or (record.over and record.shared):
            self.store.save(record)

    def _require_unfinished(self) -> None:
        if self.over:
            raise GameOver("This game is over.")
