"""The games that a group's table shows.

They live apart from the players' own games, so no import can reach them. Ending a round writes to
none of them: a game that is unfinished in an ended round is read as stopped. A player's own store
is handed a copy once the secret is safe to show, so it never holds an open round's secret.
"""

import json
from dataclasses import dataclass
from typing import NamedTuple

from bullscows.play import modes
from bullscows.play.moves import Move
from bullscows.play.state import State
from bullscows.store import record
from bullscows.store.database import Database
from bullscows.store.games import Stale, Store, replayed
from bullscows.store.groups import Group, Groups

SAVE = """
    UPDATE group_games AS game SET record = ?, updated = ?
    WHERE player = ? AND id = ? AND updated = ?
    AND EXISTS (SELECT * FROM group_rounds
        WHERE group_id = game.group_id AND number = game.round AND NOT ended)
    AND EXISTS (SELECT * FROM group_members
        WHERE group_id = game.group_id AND player = game.player AND NOT removed)
"""
SELECT = """
    SELECT id, record, group_id, player, round, ended, loss, luck, exact FROM group_games
    JOIN group_rounds USING (group_id) WHERE number = round
"""


class Figures(NamedTuple):
    """The totals of a game's review."""

    loss: float
    luck: float
    exact: bool


class Seat(NamedTuple):
    """One player's game in one round of a group."""

    group_id: str
    player: str
    round: int
    ended: bool  # Whether that round has.
    game: State
    figures: Figures | None = None

    @property
    def is_held(self) -> bool:
        """Whether the secret must still be kept from this player."""
        return not (self.ended or self.game.outcome == "won")


@dataclass(frozen=True)
class Seats:
    database: Database

    def take(self, group: Group, player: str) -> Seat:
        """The player's one attempt at the latest round. It is stored at once, for the host."""
        latest, now = group.round, record.timestamp()
        where = "group_id = ? AND round = ? AND player = ?"
        with self.database.lock:
            for seat in self._select(where, group.id, latest.number, player):
                return seat
            game = State("group", latest.rules, latest.secret, group=group.id, started=now)
            game = game._replace(
                hints_allowed=latest.hints_allowed, id=record.random_id(), updated=now
            )
            statement = "INSERT INTO group_games VALUES (?, ?, ?, ?, ?, ?, 0, NULL, NULL, NULL)"
            row = player, game.id, group.id, latest.number, json.dumps(record.to_json(game)), now
            self.database.write((statement, *row))
        return Seat(group.id, player, latest.number, latest.ended, game)

    def get(self, player: str, game_id: str) -> Seat | None:
        return next(iter(self._select("player = ? AND id = ?", player, game_id)), None)

    def of_round(self, group: Group, number: int) -> list[Seat]:
        return self._select("group_id = ? AND round = ?", group.id, number)

    def save(self, player: str, state: State, replacing: str) -> None:
        """Like `Store.save`, but also Stale if the round has ended or the player is removed."""
        text = json.dumps(record.to_json(state))
        if not self.database.write((SAVE, text, state.updated, player, state.id, replacing)):
            raise Stale

    def keep_figures(self, seat: Seat, figures: Figures) -> None:
        statement = (
            "UPDATE group_games SET loss = ?, luck = ?, exact = ? WHERE player = ? AND id = ?"
        )
        self.database.write((statement, *figures, seat.player, seat.game.id))

    def hand_over(self, player: str) -> list[State]:
        """Copy to the player's store each game that is no longer held. Returns those that are."""
        seats = self._select("player = ? AND NOT handed_over", player)
        if games := [seat.game for seat in seats if not seat.is_held]:
            Store(self.database, player).merge(games)  # This can be repeated after a crash.
            statement = "UPDATE group_games SET handed_over = 1 WHERE player = ? AND id = ?"
            self.database.write(*((statement, player, game.id) for game in games))
        return [seat.game for seat in seats if seat.is_held]

    def delete_group(self, group: Group) -> None:
        """End the round, let the players keep their games, and delete the rest."""
        Groups(self.database).end_round(group.id)
        for player in {seat.player for seat in self._select("group_id = ?", group.id)}:
            self.hand_over(player)
        Groups(self.database).delete(group)

    def _select(self, where: str, *values: object) -> list[Seat]:
        """The seats that match, but for any whose game is unreadable."""
        seats, rows = [], self.database.rows(f"{SELECT} AND {where}", *values)
        for game_id, text, group_id, player, number, ended, loss, luck, exact in rows:
            if game := replayed(self.database, game_id, text):
                if ended and "time up" in modes.allowed(game):
                    game = modes.apply(game, Move("time up"))
                figures = None if exact is None else Figures(loss, luck, bool(exact))
                seats.append(Seat(group_id, player, number, bool(ended), game, figures))
        return seats
