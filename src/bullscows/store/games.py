"""One player's games in the database."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from bullscows.rules import BullsCowsError
from bullscows.store.database import Damaged, Database
from bullscows.store.record import Record, derived_id, timestamp
from bullscows.words import quoted

LOCAL_PLAYER = "local"

# The write happens only if the stored game is the one that this record was loaded from.
SAVE = """
    INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (player, id) DO UPDATE SET
        revision = excluded.revision, record = excluded.record, updated = excluded.updated,
        outcome = excluded.outcome, guesses = excluded.guesses, counted = excluded.counted
    WHERE revision = excluded.revision - 1
"""


class Stale(BullsCowsError):
    """The game has moved on in another window since it was loaded."""


class NoSuchGame(BullsCowsError):
    pass


@dataclass(frozen=True)
class Store:
    database: Database
    player: str = LOCAL_PLAYER

    def save(self, record: Record) -> None:
        record.updated = timestamp()
        self.database.run(lambda connection: self._write(connection, record), write=True)
        record.revision += 1

    def get(self, game_id: str) -> Record | None:
        return self._first("id = ?", game_id)

    def find(self, entry: str) -> Record:
        """The game whose ID starts with `entry`."""
        start = entry.strip().lower()
        found = (
            self._select("id >= ? AND id < ? LIMIT 2", start, start + "g")
            if start.isascii()
            else []
        )
        if len(found) != 1:
            problem = "More than one game has" if found else "No game has"
            raise NoSuchGame(f"{problem} the ID {quoted(entry)}. The history lists them.")
        return found[0]

    def last_unfinished(self) -> Record | None:
        return self._first("outcome = 'unfinished' ORDER BY updated DESC LIMIT 1")

    def last_played(self) -> Record | None:
        return self._first("guesses > 0 ORDER BY updated DESC LIMIT 1")

    def history(self, limit: int = -1, skip: int = 0) -> list[Record]:
        """Newest first."""
        return self._select("1 ORDER BY started DESC LIMIT ? OFFSET ?", limit, skip)

    def rows(self, query: str) -> list[Any]:
        """The rows of a query whose one parameter is the player."""
        return self.database.run(lambda db: db.execute(query, (self.player,)).fetchall())

    def merge(self, records: Iterable[Record]) -> int:
        """Add games from elsewhere, all or none. Returns how many were new or further on."""
        records = list(records)
        return self.database.run(
            lambda connection: sum(self._merge(connection, each) for each in records), write=True
        )

    def _merge(self, connection: sqlite3.Connection, incoming: Record) -> bool:
        while mine := next(iter(self._read(connection, "id = ?", incoming.id)), None):
            if _continues(mine, incoming):
                return False
            if _continues(incoming, mine):
                break
            # One game went two ways on two machines. Both are kept, a solo one as practice.
            mode = "practice" if incoming.shared or incoming.mode == "solo" else incoming.mode
            copy_id = derived_id("copy", incoming.id, incoming.started)
            incoming = replace(incoming, id=copy_id, mode=mode, day=None, on_the_day=False)
        self._write(connection, replace(incoming, revision=mine.revision if mine else 0))
        return True

    def _write(self, connection: sqlite3.Connection, record: Record) -> None:
        row = (
            *(self.player, record.id, record.revision + 1, _compact(record.to_json())),
            *(record.started, record.updated, _compact(record.rules.to_json()), record.outcome),
            len(record.main_clues),
            record.over and record.mode not in ("practice", "crack"),
            str(record.day) if record.on_the_day else None,
        )
        if connection.execute(SAVE, row).rowcount == 0:
            raise Stale("This game has moved on in another window.")

    def _first(self, condition: str, *values: object) -> Record | None:
        return next(iter(self._select(condition, *values)), None)

    def _select(self, condition: str, *values: object) -> list[Record]:
        return self.database.run(lambda connection: self._read(connection, condition, *values))

    def _read(self, connection: sqlite3.Connection, where: str, *values: object) -> list[Record]:
        query = f"SELECT record, revision FROM games WHERE player = ? AND {where}"
        records = []
        for text, revision in connection.execute(query, (self.player, *values)).fetchall():
            try:
                records.append(Record.from_json(json.loads(text)))
            except (ValueError, TypeError) as error:
                raise Damaged(f"{self.database.path} is damaged (a game is unreadable).") from error
            records[-1].revision = revision
        return records


def _continues(later: Record, earlier: Record) -> bool:
    """Whether `later` is the same attempt as `earlier`, at the same point or further on."""

    def identity(record: Record) -> tuple[object, ...]:
        secret = None if record.mode == "evil" else record.secret
        return record.mode, record.rules, record.started, record.day, record.on_the_day, secret

    def moves(record: Record) -> tuple[list[Any], ...]:
        return record.clues, record.computer_clues, record.hints

    pairs = list(zip(moves(later), moves(earlier), strict=True))
    if earlier.over:
        follows = later.outcome == earlier.outcome and all(new == old for new, old in pairs)
    else:
        follows = all(new[: len(old)] == old for new, old in pairs)
    return follows and identity(later) == identity(earlier)


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
