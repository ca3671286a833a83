"""The SQLite file: opening it, its schema, and what can go wrong with it."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from bullscows.rules import BullsCowsError

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

FILE_NAME = "games.sqlite"
SCHEMA_VERSION = 1
LOCK_SECONDS = 15

# `record` holds the game. The other columns repeat parts of it, for the indexes.
SCHEMA = [
    """CREATE TABLE games (
        player TEXT NOT NULL, id TEXT NOT NULL, revision INTEGER NOT NULL, record TEXT NOT NULL,
        started TEXT NOT NULL, updated TEXT NOT NULL, rules TEXT NOT NULL, outcome TEXT NOT NULL,
        guesses INTEGER NOT NULL, counted INTEGER NOT NULL, streak_day TEXT,
        PRIMARY KEY (player, id))""",
    "CREATE INDEX by_start ON games (player, started)",
    "CREATE INDEX by_update ON games (player, updated)",
    "CREATE INDEX unfinished ON games (player, updated) WHERE outcome = 'unfinished'",
    "CREATE INDEX results ON games (player, counted, rules, outcome, guesses)",
    "CREATE INDEX dailies ON games (player, streak_day) WHERE streak_day IS NOT NULL",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
]


class StoreError(BullsCowsError):
    """The database cannot be used just now."""


class Damaged(StoreError):
    """The file is not, or is no longer, a sound database of games."""


def default_path() -> Path:
    if home := os.environ.get("BULLSCOWS_HOME"):
        return Path(os.path.expanduser(home)) / FILE_NAME  # noqa: PTH111 (Path's own can raise)
    import platformdirs  # Slow to import, and not needed above.

    return platformdirs.user_data_path("bullscows", appauthor=False) / FILE_NAME


class Database:
    """One connection, opened at first use and shared by all threads. Reading creates nothing."""

    warning: str | None = None  # Why games are not being saved, if they are not.

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.RLock()

    def run(self, work: Work[T], write: bool = False) -> T:
        """Run one query, or make a write: one transaction, on the disk when this returns."""
        with self._lock:
            try:
                if self._connection is None and not write and not self.path.exists():
                    with closing(_in_memory()) as empty:
                        return work(empty)
                self._connection = self._connection or self._open()
                return _transact(self._connection, work) if write else work(self._connection)
            except (sqlite3.Error, OSError) as error:
                raise self._explain(error) from error

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        exists = self.path.exists()
        if exists and not all(os.access(each, os.W_OK) for each in (self.path, self.path.parent)):
            return self._open_to_read()
        try:
            return self._connect("mode=rwc")
        except sqlite3.OperationalError as error:
            if exists and _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                return self._open_to_read()
            raise

    def _open_to_read(self) -> sqlite3.Connection:
        # Reading in WAL mode makes side files, unless the database is declared immutable. That
        # would skip moves still in the log, so it is only for when the log is empty.
        log = Path(f"{self.path}-wal")
        return self._connect("mode=ro" if log.exists() and log.stat().st_size else "immutable=1")

    def _connect(self, options: str) -> sqlite3.Connection:
        connection = _connection_to(f"{self.path.absolute().as_uri()}?{options}")
        try:
            if _version(connection) > SCHEMA_VERSION:
                raise StoreError(f"{self.path} is from a newer release of bullscows.")
            if _version(connection) == 0:
                _use_write_ahead_log(connection)
                _transact(connection, _create_schema)
        except BaseException:
            connection.close()
            raise
        return connection

    def _explain(self, error: sqlite3.Error | OSError) -> StoreError:
        if isinstance(error, OSError):
            return StoreError(f"Cannot write in {self.path.parent}: {error.strerror}.")
        code = _code(error)
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            return Damaged(f"{self.path} is damaged ({error}).")
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
            return StoreError(f"Cannot write {self.path}: it is read-only, or the disk is full.")
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return StoreError(f"Cannot write {self.path}: the disk is full or failing.")
        return StoreError(f"Cannot use {self.path}: {error}.")


class ForgivingDatabase(Database):
    """For play, which goes on whatever happens to the file. Each trouble is told to `warn` once."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        super().__init__(path)
        self._warn = warn

    def run(self, work: Work[T], write: bool = False) -> T:
        with self._lock:
            identity = self._identity()
            try:
                try:
                    return super().run(work, write)
                except Damaged as damage:
                    self._set_aside(damage, identity)
                    return super().run(work, write)
            except StoreError as trouble:
                self._stop_saving(trouble)
                return super().run(work, write)

    def _identity(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino
        return None

    def _set_aside(self, damage: Damaged, identity: int | None) -> None:
        self.close()
        if self._identity() != identity:
            return  # Another process has already done it.
        kept = Path(f"{self.path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}")
        try:
            for suffix in ("-wal", "-shm", ""):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{suffix}").rename(f"{kept}{suffix}")
        except OSError:
            raise damage from None
        self._warn(f"{damage} It is kept as {kept.name}, and a new one takes its place.")

    def _stop_saving(self, trouble: StoreError) -> None:
        """Carry on in memory, with whatever can still be read."""
        memory = _in_memory()
        if self._connection and not isinstance(trouble, Damaged):
            with suppress(sqlite3.Error):
                self._connection.backup(memory)
        self.close()
        self._connection = memory
        self.warning = f"{trouble} Playing without saving."
        self._warn(self.warning)


def _connection_to(uri: str) -> sqlite3.Connection:
    return sqlite3.connect(
        uri, uri=True, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
    )


def _in_memory() -> sqlite3.Connection:
    connection = _connection_to(":memory:")
    _create_schema(connection)
    return connection


def _transact(connection: sqlite3.Connection, work: Work[T]) -> T:
    with connection:  # Commits, or rolls back on any exception.
        connection.execute("BEGIN IMMEDIATE")
        return work(connection)


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _create_schema(connection: sqlite3.Connection) -> None:
    if _version(connection) == 0:  # Another process may have got here first.
        for statement in SCHEMA:
            connection.execute(statement)


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for its lock on this one statement.
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code. An error with none is text in the file that is not UTF-8."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
