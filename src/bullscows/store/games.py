"""One player's games in the database.

Every player waits while the database is in use. So games are replayed and turned into JSON
outside it, and only whole rows go in and out.
"""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from sqlite3 import Connection
from typing import Any, NamedTuple

from bullscows.play.state import State
from bullscows.rules import BullsCowsError
from bullscows.store import copies, record
from bullscows.store.copies import Merged
from bullscows.store.database import Database, StoreError
from bullscows.text.language import _
from bullscows.text.words import quoted

LOCAL_PLAYER = "local"
ROWS_AT_ONCE = 1000
THIS_GAME = "WHERE player = :player AND id = :id"
# The third column, revision, is no longer used.
WRITE = """
    INSERT OR REPLACE INTO games VALUES (:player, :id, 0, :record, :started, :updated,
        :rules, :outcome, :guesses, :counted, :streak_day)
"""
ADVANCE = f"""
    UPDATE games SET record = :record, updated = :updated, rules = :rules,
        outcome = :outcome, guesses = :guesses, counted = :counted
    {THIS_GAME} AND updated = :replacing
"""

Row = dict[str, Any]


class Stale(BullsCowsError):
    """The game has moved on in another window since it was loaded."""

    def __str__(self) -> str:
        return _("This game has moved on in another window.")


class NoSuchGame(BullsCowsError):
    """The game that was asked for is not in the store."""


class Store(NamedTuple):
    """One player's games. The terminal is one player, and each browser is another."""

    database: Database
    player: str = LOCAL_PLAYER

    def save(self, state: State, replacing: str) -> None:
        """Write over the game as it stood at the time `replacing`, or raise Stale."""
        row = self._row(state) | {"replacing": replacing}

        def advance(db: Connection) -> None:
            if not db.execute(ADVANCE, row).rowcount:
                if (stored := self.get(state.id)) and stored.updated != replacing:
                    raise Stale
                self._write(db, row, over_unreadable=not stored)

        self.database.run(advance, write=True)

    def close(self) -> None:
        self.database.close()

    def get(self, game_id: str) -> State | None:
        text = self.database.run(lambda db: self._record(db, game_id))
        return replayed(self.database, game_id, text)

    def get_if_readable(self, game_id: str) -> State | None:
        """Like `get`, but None if the database fails, so that a game can always be started."""
        try:
            return self.get(game_id)
        except StoreError as trouble:
            self.go_on_without(trouble)
            return None

    def go_on_without(self, trouble: StoreError) -> None:
        """Say once why the database cannot be used."""
        self.database.warn_once(
            _("{trouble} Playing without saving until that is put right.", trouble=trouble)
        )

    def find(self, entry: str) -> State:
        """The game whose ID starts with `entry`."""
        start = entry.strip().lower().encode("ascii", "replace").decode()
        found = list(islice(self._select("id >= ? AND id < ?", start, start + "g"), 2))
        if len(found) > 1:
            raise NoSuchGame(
                _("More than one game has the ID {id}. The history lists them.", id=quoted(entry))
            )
        if not found:
            raise NoSuchGame(
                _("No game has the ID {id}. The history lists them.", id=quoted(entry))
            )
        return found[0]

    def last_unfinished(self) -> State | None:
        try:
            return next(self._select("outcome = 'unfinished' ORDER BY updated DESC"), None)
        except StoreError as trouble:
            self.go_on_without(trouble)
            return None

    def last_played(self) -> State | None:
        """The latest game with a guess in it."""
        return next(self._select("guesses > 0 ORDER BY updated DESC"), None)

    def history(self, limit: int | None = None, skip: int = 0) -> list[State]:
        """The games, newest first."""
        games = self._select("1 ORDER BY started DESC, id", skip=skip, first=limit or -1)
        return list(islice(games, limit))

    def count_games(self) -> int:
        return int(self.rows("SELECT count(*) FROM games WHERE player = ?")[0][0])

    def rows(self, query: str, *values: object) -> list[Any]:
        """The rows of a query whose first parameter is the player."""
        return self.database.rows(query, self.player, *values)

    def merge(self, incoming: list[State]) -> dict[str, Merged]:
        """Add these games, all or none, and settle the copies of each. Keyed by the original."""
        records: dict[str, str | None] = {}  # All that the result rests on.

        @cache
        def stored(game_id: str) -> State | None:
            records[game_id] = self.database.run(lambda db: self._record(db, game_id))
            return replayed(self.database, game_id, records[game_id])

        self.database.write()  # This makes the file. Without one, each lookup would be slow.
        originals = dict(self.rows("SELECT id, original FROM copies WHERE player = ?"))
        merged = copies.merge(incoming, stored, originals)
        try:
            self._replace_games(list(merged.values()), records)
        except Stale:  # One of them was played on meanwhile.
            return self.merge(incoming)
        return merged

    def _replace_games(self, merged: list[Merged], records: Mapping[str, str | None]) -> None:
        """Write the changes in one transaction, or raise Stale if `records` no longer hold."""
        old = {state.id: state for before, _ in merged for state in before}
        new = {state.id: state for _, after in merged for state in after}
        rows = [
            self._row(game) for game in new.values() if game.copy_of or game != old.get(game.id)
        ]

        def write(db: Connection) -> None:
            if any(self._record(db, game_id) != text for game_id, text in records.items()):
                raise Stale
            for game_id in old.keys() - new.keys():
                db.execute(f"DELETE FROM games {THIS_GAME}", {"player": self.player, "id": game_id})
            for row in rows:
                self._write(db, row, bool(records.get(row["id"])) and row["id"] not in old)

        self.database.run(write, write=True)

    def _write(self, db: Connection, row: Row, over_unreadable: bool) -> None:
        if over_unreadable:  # Any row that is in the way is kept, under no player.
            aside = {"aside": f"{self.player} unreadable {record.random_id()}"}
            db.execute(f"UPDATE games SET player = :aside {THIS_GAME}", row | aside)
        db.execute(WRITE, row)
        if row["copy_of"]:
            db.execute("INSERT OR IGNORE INTO copies VALUES (:player, :copy_of, :id)", row)

    def _row(self, state: State) -> Row:
        columns = "id", "started", "updated", "outcome", "counted", "copy_of"
        return {name: getattr(state, name) for name in columns} | {
            "player": self.player,
            "record": _compact(record.to_json(state)),
            "rules": _compact(state.rules.to_json()),
            "guesses": len(state.main_clues),
            "streak_day": str(state.day) if state.on_the_day else None,
        }

    def _record(self, db: Connection, game_id: str) -> str | None:
        query = "SELECT record FROM games WHERE player = ? AND id = ?"
        return next((str(text) for (text,) in db.execute(query, (self.player, game_id))), None)

    def _select(
        self, where: str, *values: object, skip: int = 0, first: int = 2
    ) -> Iterator[State]:
        """The readable games that match. Only `first` rows (-1 for all) are fetched at first."""
        query = f"SELECT id, record FROM games WHERE player = ? AND {where} LIMIT ? OFFSET ?"
        while rows := self.rows(query, *values, first, skip):
            yield from filter(None, (replayed(self.database, *row) for row in rows))
            if len(rows) != first:
                return
            skip, first = skip + first, ROWS_AT_ONCE


def replayed(database: Database, game_id: str, text: str | None) -> State | None:
    """The game of a stored record. If that is unreadable, None and a warning."""
    try:
        return None if text is None else record.from_json(json.loads(text))
    except (ValueError, TypeError, RecursionError):
        database.warn_once(
            _(
                "The game {id} in {path} is unreadable. It is kept there, and left out here.",
                id=quoted(str(game_id)),
                path=database.path,
            )
        )
        return None


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
