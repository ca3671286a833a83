"""One player's games in the database."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from sqlite3 import Connection
from typing import Any, NamedTuple

from bullscows.play.state import State
from bullscows.rules import BullsCowsError
from bullscows.store import copies, record
from bullscows.store.database import Database, StoreError
from bullscows.words import quoted

LOCAL_PLAYER = "local"
THIS_GAME = "WHERE player = :player AND id = :id"
WRITE = """
    INSERT OR REPLACE INTO games VALUES (:player, :id, :revision, :record, :started, :updated,
        :rules, :outcome, :guesses, :counted, :streak_day)
"""
ADVANCE = f"""
    UPDATE games SET revision = :revision, record = :record, updated = :updated, rules = :rules,
        outcome = :outcome, guesses = :guesses, counted = :counted
    {THIS_GAME} AND updated = :replacing
"""


class Stale(BullsCowsError):
    """The game has moved on in another window since it was loaded."""

    def __str__(self) -> str:
        return "This game has moved on in another window."


class NoSuchGame(BullsCowsError):
    """The game that was asked for is not in the store."""


class Store(NamedTuple):
    """One player's games. The terminal is one player, and each browser is another."""

    database: Database
    player: str = LOCAL_PLAYER

    def save(self, state: State, replacing: str) -> None:
        """Write over the game as it stood at the time `replacing`, or raise Stale.

        If the database cannot be written, the game waits in memory for the next save.
        """
        with self.database.lock:
            if (waiting := self._unsaved().get(state.id)) and waiting.updated != replacing:
                raise Stale
            try:
                self.catch_up()
                self.database.run(lambda db: self._advance(db, state, replacing), write=True)
            except StoreError as trouble:
                self.database.unsaved[self.player, state.id] = state
                self._go_on_without(trouble)

    def catch_up(self) -> None:
        """Write every player's unsaved games. One that moved on meanwhile is kept both ways."""

        def write(db: Connection) -> None:
            for (player, _), state in self.database.unsaved.items():
                Store(self.database, player).merge(db, state.copy_of or state.id, [state])

        with self.database.lock:
            if self.database.unsaved:
                self.database.run(write, write=True)
                self.database.unsaved.clear()
                self.database.forget_warnings()

    def close(self) -> None:
        """Try once more to write any unsaved games, and close the database."""
        with suppress(StoreError):
            self.catch_up()
        self.database.close()

    def is_unsaved(self, game_id: str) -> bool:
        return (self.player, game_id) in self.database.unsaved

    def get(self, game_id: str) -> State | None:
        return self._unsaved().get(game_id) or self._first("id = ?", game_id)

    def get_if_readable(self, game_id: str) -> State | None:
        """Like `get`, but None if the database fails, so that a game can always be started."""
        try:
            return self.get(game_id)
        except StoreError as trouble:
            self._go_on_without(trouble)
            return None

    def find(self, entry: str) -> State:
        """The game whose ID starts with `entry`."""
        start = entry.strip().lower().encode("ascii", "replace").decode()
        found = self._select("id >= ? AND id < ?", start, start + "g", limit=2)
        if len(found) != 1:
            problem = "More than one game has" if found else "No game has"
            raise NoSuchGame(f"{problem} the ID {quoted(entry)}. The history lists them.")
        return found[0]

    def last_unfinished(self) -> State | None:
        try:
            stored = self._first("outcome = 'unfinished' ORDER BY updated DESC")
        except StoreError as trouble:
            self._go_on_without(trouble)
            stored = None
        games = (({stored.id: stored} if stored else {}) | self._unsaved()).values()
        return max((g for g in games if not g.over), key=lambda g: g.updated, default=None)

    def last_played(self) -> State | None:
        """The latest game with a guess in it."""
        return self._first("guesses > 0 ORDER BY updated DESC")

    def history(self, limit: int | None = None, skip: int = 0) -> list[State]:
        """The games, newest first. Unsaved ones are on the first page."""
        stored = self._select("1 ORDER BY started DESC, id LIMIT -1 OFFSET ?", skip, limit=limit)
        games = {state.id: state for state in stored} | ({} if skip else self._unsaved())
        return sorted(games.values(), key=lambda state: state.started, reverse=True)

    def rows(self, query: str) -> list[Any]:
        """The rows of a query whose one parameter is the player."""
        return self.database.run(lambda db: db.execute(query, (self.player,)).fetchall())

    def merge(
        self, db: Connection, original: str, incoming: list[State], links: Iterable[str] = ()
    ) -> tuple[list[State], list[State]]:
        """Settle the copies of one game. Returns those that were stored before, and those now.

        `links` are the IDs of any other stored games that are copies of it.
        """
        query = "SELECT id FROM copies WHERE player = ? AND original = ?"
        ids = {*links, *(row[0] for row in db.execute(query, (self.player, original)))}
        before = [state._replace(copy_of=original) for i in ids for state in self.read(db, i)]
        before += self.read(db, original)
        after = copies.settle(before + incoming)
        for state in set(before) - set(after):
            db.execute(f"DELETE FROM games {THIS_GAME}", {"player": self.player, "id": state.id})
        for state in after:
            if state.copy_of or state not in before:
                self._write(db, state)
        return before, after

    def read(self, db: Connection, game_id: str) -> list[State]:
        return list(self._read(db, "id = ?", game_id))

    def _advance(self, db: Connection, state: State, replacing: str) -> None:
        """Write over the stored game, if that is still as it was at the time `replacing`."""
        if db.execute(ADVANCE, self._row(state) | {"replacing": replacing}).rowcount:
            return
        if any(stored.updated != replacing for stored in self.read(db, state.id)):
            raise Stale
        self._write(db, state)

    def _row(self, state: State) -> dict[str, object]:
        return {
            **{
                key: getattr(state, key)
                for key in ("id", "started", "updated", "outcome", "counted")
            },
            "player": self.player,
            "revision": len(state.moves),
            "record": _compact(record.to_json(state)),
            "rules": _compact(state.rules.to_json()),
            "guesses": len(state.main_clues),
            "streak_day": str(state.day) if state.on_the_day else None,
        }

    def _write(self, db: Connection, state: State) -> None:
        row = self._row(state)
        if not self.read(db, state.id):  # Any row that is in the way is unreadable, and is kept.
            aside = {"aside": f"{self.player} unreadable {record.random_id()}"}
            db.execute(f"UPDATE games SET player = :aside {THIS_GAME}", row | aside)
        db.execute(WRITE, row)
        if state.copy_of:
            link = self.player, state.copy_of, state.id
            db.execute("INSERT OR IGNORE INTO copies VALUES (?, ?, ?)", link)

    def _unsaved(self) -> dict[str, State]:
        unsaved = self.database.unsaved.copy()  # Another thread may add to it.
        return {state.id: state for (player, _), state in unsaved.items() if player == self.player}

    def _go_on_without(self, trouble: StoreError) -> None:
        self.database.warn_once(f"{trouble} Playing without saving until that is put right.")

    def _first(self, where: str, *values: object) -> State | None:
        return next(iter(self._select(where, *values, limit=1)), None)

    def _select(self, where: str, *values: object, limit: int | None = None) -> list[State]:
        return self.database.run(lambda db: list(islice(self._read(db, where, *values), limit)))

    def _read(self, db: Connection, where: str, *values: object) -> Iterator[State]:
        query = f"SELECT id, record FROM games WHERE player = ? AND {where}"
        for game_id, text in db.execute(query, (self.player, *values)):
            try:
                yield record.from_json(json.loads(text))
            except (ValueError, TypeError, RecursionError):
                self.database.warn_once(
                    f"The game {quoted(str(game_id))} in {self.database.path} is unreadable. "
                    "It is kept there, and left out here."
                )


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
