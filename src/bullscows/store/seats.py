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
from bullscows.store.groups import Group, Groups, Round

SAVE = """
    INSERT INTO group_games
    SELECT player, :id, group_id, :round, :record, :updated, 0, NULL, NULL, NULL
    FROM group_members JOIN group_rounds AS round USING (group_id)
    WHERE group_id = :group AND player = :player AND NOT removed
        AND round.number = :round AND NOT ended
    ON CONFLICT (player, id) DO UPDATE SET record = :record, updated = :updated
    WHERE updated = :replacing
"""
UNAIDED = """
    SELECT group_id, round.number, name FROM group_members
    JOIN group_rounds AS round USING (group_id) JOIN group_details ON id = group_id
    WHERE player = ? AND NOT (removed OR ended OR hints_allowed) ORDER BY started DESC
"""
SELECT = """
    SELECT id, record, group_id, player, round, ended FROM group_games
    JOIN group_rounds USING (group_id) WHERE number = round
"""


class Seat(NamedTuple):
    """One player's game in one round of a group."""

    group_id: str
    player: str
    round: int
    ended: bool  # Whether that round has.
    game: State

    @property
    def is_won(self) -> bool:
        return self.game.outcome == "won"

    @property
    def is_held(self) -> bool:
        """Whether the secret must still be kept from this player."""
        return not (self.ended or self.is_won)


class UnaidedRound(NamedTuple):
    """A round without hints, and the name of its group, which may be empty."""

    group_id: str
    number: int
    group_name: str


@dataclass(frozen=True)
class Seats:
    database: Database

    def take(self, group: Group, round: Round, player: str) -> Seat:
        """The player's one attempt at this round. It is stored at its first move."""
        if seat := self._stored(group.id, round.number, player):
            return seat
        game = State(
            "group",
            round.rules,
            round.secret,
            group=group.id,
            hints_allowed=round.hints_allowed,
            id=record.derived_id("group", group.id, round.number, player),
            started=(now := record.timestamp()),
            updated=now,
        )
        game = _stopped(game) if round.ended else game
        return Seat(group.id, player, round.number, round.ended, game)

    def get(self, player: str, game_id: str) -> Seat | None:
        return next(iter(self._select("player = ? AND id = ?", player, game_id)), None)

    def of_round(self, group: Group, number: int) -> list[Seat]:
        return self._select("group_id = ? AND round = ?", group.id, number)

    def unaided_round(self, player: str) -> UnaidedRound | None:
        """The latest round without hints that the player has yet to finish."""
        for group_id, number, name in self.database.rows(UNAIDED, player):
            seat = self._stored(group_id, number, player)
            if not (seat and seat.game.over):
                return UnaidedRound(group_id, number, str(name))
        return None

    def save(self, seat: Seat, state: State, replacing: str) -> None:
        """Like `Store.save`, but also Stale if the round has ended or the player is removed."""
        row = {
            "group": seat.group_id,
            "player": seat.player,
            "round": seat.round,
            "id": state.id,
            "record": json.dumps(record.to_json(state)),
            "updated": state.updated,
            "replacing": replacing,
        }
        if not self.database.run(lambda db: db.execute(SAVE, row).rowcount, write=True):
            raise Stale

    def hand_over(self, player: str) -> list[State]:
        """Copy to the player's store each game that is no longer held. Returns those that are."""
        seats = self._select("player = ? AND NOT handed_over", player)
        if games := [seat.game for seat in seats if not seat.is_held]:
            Store(self.database, player).merge(games)  # This can be repeated after a crash.
            statement = "UPDATE group_games SET handed_over = 1 WHERE player = ? AND id = ?"
            self.database.write(*((statement, player, game.id) for game in games))
        return [seat.game for seat in seats if seat.is_held]

    def delete_group(self, group_id: str, latest: int) -> None:
        """End the round with this number, let the players keep their games, and delete the rest."""
        groups = Groups(self.database)

        def work(_: Group) -> None:
            groups.end_round(group_id, latest)
            kept = self._select("group_id = ? AND NOT handed_over", group_id)
            for player in {seat.player for seat in kept}:
                self.hand_over(player)
            groups.delete(group_id)

        groups.change(group_id, work)

    def _stored(self, group_id: str, number: int, player: str) -> Seat | None:
        where = "group_id = ? AND round = ? AND player = ?"
        return next(iter(self._select(where, group_id, number, player)), None)

    def _select(self, where: str, *values: object) -> list[Seat]:
        """The seats that match, but for any whose game is unreadable."""
        seats, rows = [], self.database.rows(f"{SELECT} AND {where}", *values)
        for game_id, text, group_id, player, number, ended in rows:
            if game := replayed(self.database, game_id, text):
                game = _stopped(game) if ended else game
                seats.append(Seat(group_id, player, number, bool(ended), game))
        return seats


def _stopped(game: State) -> State:
    """The game as it stands once its round has ended."""
    return modes.apply(game, Move("time up")) if "time up" in modes.allowed(game) else game
