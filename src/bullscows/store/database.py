"""The SQLite file: opening it, its schema, and what can go wrong with it."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import Any, TypeVar

from bullscows.play.state import State
from bullscows.store import schema

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

FILE_NAME = "games.sqlite"
SIDE_FILES = ("-wal", "-shm")
LOCK_SECONDS = 5.0
RETRY_SECONDS = 0.05  # Once a write has failed, play does not wait as long again.
# SQLite's result codes. A plain SQLITE_ERROR is a faulty query, and says nothing about the file.
DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB
NO_ROOM = sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR


class StoreError(Exception):
    """The database cannot be used just now. It is no fault of the input, and names a path."""


class Damaged(StoreError):
    """The file is not, or is no longer, a sound database of games."""


def default_path() -> Path:
    """Where the games are kept: in BULLSCOWS_HOME, or else the platform's folder for data."""
    if home := os.environ.get("BULLSCOWS_HOME"):
        return Path(os.path.expanduser(home)) / FILE_NAME  # noqa: PTH111 (Path's own can raise)
    import platformdirs  # Slow to import, and not needed above.

    return platformdirs.user_data_path("bullscows", appauthor=False) / FILE_NAME


class Database:
    """One connection, opened at first use and shared by all threads. Reading creates nothing.

    `warn` is told of each trouble once. With `mend`, a damaged file is replaced by a new one.
    """

    def __init__(
        self, path: Path, warn: Callable[[str], None] | None = None, mend: bool = False
    ) -> None:
        self.path = path
        self.lock = threading.RLock()
        # Games that could not be written, by their player and ID. Each save tries them again.
        self.unsaved: dict[tuple[str, str], State] = {}
        self._warn, self._warned = warn, set[str]()
        self._mend = mend
        self._connection: sqlite3.Connection | None = None
        self._opened: int | None = None  # The identity of the file that was last opened.
        self._read_only = False

    def run(self, work: Work[T], write: bool = False) -> T:
        """Run a query, or make a write: one transaction, on the disk when this returns."""
        with self.lock:
            try:
                return self._run(work, write)
            except Damaged as damage:
                if not self._mend or self._read_only:
                    raise
                self._replace_file(damage)
                return self._run(work, write)

    def rows(self, query: str, *values: object) -> list[Any]:
        return self.run(lambda db: db.execute(query, values).fetchall())

    def write(self, *statements: tuple[Any, ...]) -> int:
        """Run statements, each followed by its values, as one write. Returns the rows changed."""
        return self.run(
            lambda db: sum(db.execute(sql, values).rowcount for sql, *values in statements), True
        )

    def warn_once(self, text: str) -> None:
        if self._warn and text not in self._warned:
            self._warned.add(text)
            self._warn(text)

    def forget_warnings(self) -> None:
        """Let each warning be given again, now that the trouble has passed."""
        self._warned.clear()

    def close(self) -> None:
        with self.lock:
            self._disconnect()

    def _run(self, work: Work[T], write: bool) -> T:
        try:
            # The file may have been moved away, or may have become writable.
            if self._identity() != self._opened or (write and self._read_only):
                self._disconnect()
            if self._connection is None and not write and not self.path.exists():
                with closing(_connection_to(":memory:")) as empty:
                    schema.migrate(empty)
                    return work(empty)
            connection = self._connection = self._connection or self._open(write)
            if not write:
                return work(connection)
            connection.execute(f"PRAGMA busy_timeout = {1000 * self._seconds_to_wait:.0f}")
            with connection:  # Commits, or rolls back on any exception.
                connection.execute("BEGIN IMMEDIATE")
                return work(connection)
        except (sqlite3.Error, OSError) as error:
            raise self._explain(error) from error

    @property
    def _seconds_to_wait(self) -> float:
        return RETRY_SECONDS if self.unsaved else LOCK_SECONDS

    def _identity(self) -> int | None:
        """A number that changes if another file takes this one's place."""
        with suppress(OSError):
            return self.path.stat().st_ino
        return None

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _open(self, write: bool) -> sqlite3.Connection:
        """Connect to the file. Where it cannot be written, it can still be read."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        exists = self.path.exists()
        if not exists or all(os.access(each, os.W_OK) for each in (self.path, self.path.parent)):
            try:
                return self._connect("mode=rwc")
            except sqlite3.OperationalError as error:
                if write or not exists or _code(error) not in NO_ROOM:
                    raise
        elif write:
            raise StoreError(f"Cannot write {self.path}: it or its folder is read-only.")
        # Reading in WAL mode makes side files, unless the database is declared immutable. That
        # would skip moves still in the log, so it is only for when the log is empty.
        log = Path(f"{self.path}-wal")
        return self._connect("mode=ro" if log.exists() and log.stat().st_size else "immutable=1")

    def _connect(self, options: str) -> sqlite3.Connection:
        connection = _connection_to(
            f"{file_uri(self.path.absolute())}?{options}", self._seconds_to_wait
        )
        self._opened, self._read_only = self._identity(), options != "mode=rwc"
        try:
            if schema.version(connection) > schema.VERSION:
                raise StoreError(f"{self.path} is from a newer release of bullscows.")
            if schema.version(connection) < schema.VERSION:
                if self._read_only:  # Then a copy in memory is brought up to date.
                    with closing(connection) as file:
                        file.backup(connection := _connection_to(":memory:"))
                else:
                    _use_write_ahead_log(connection, self._seconds_to_wait)
                schema.migrate(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _replace_file(self, damage: Damaged) -> None:
        """Keep the damaged file, and start a new one with the rows that can still be read."""
        self._disconnect()
        if self._identity() != self._opened:
            return  # Another process has already done it.
        if _is_open_elsewhere(self.path):  # That process would go on writing to the old file.
            raise Damaged(f"{damage} Close the other bullscows that has it open.")
        kept = Path(f"{self.path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}")
        try:
            for suffix in (*SIDE_FILES, ""):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{suffix}").rename(f"{kept}{suffix}")
            old = _connection_to(f"{file_uri(kept.absolute())}?mode=ro")
        except (sqlite3.Error, OSError):
            raise damage from None
        with closing(old):
            self._run(lambda new: schema.salvage(old, new), write=True)
        self.warn_once(f"{damage} It is kept as {kept.name}; a new one has what could be read.")

    def _explain(self, error: sqlite3.Error | OSError) -> StoreError:
        """The error as a sentence for the player."""
        if isinstance(error, OSError):
            return StoreError(f"Cannot write in {self.path.parent}: {error.strerror}.")
        if _code(error) in DAMAGE:
            return Damaged(f"{self.path} is damaged ({error}).")
        if _code(error) in NO_ROOM:
            return StoreError(f"Cannot write {self.path}: the disk is full or failing.")
        return StoreError(f"Cannot use {self.path}: {error}.")


def file_uri(path: PurePath) -> str:
    """An absolute path as SQLite takes it. It refuses a host, so a share's goes in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _connection_to(uri: str, seconds: float = 0) -> sqlite3.Connection:
    connection = sqlite3.connect(
        uri, uri=True, timeout=seconds, isolation_level=None, check_same_thread=False
    )
    # Bytes that are not text then spoil one row, and not the whole query.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _is_open_elsewhere(path: Path) -> bool:
    try:
        with closing(_connection_to(file_uri(path.absolute()))) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return _code(error) == sqlite3.SQLITE_BUSY
    return False


def _use_write_ahead_log(connection: sqlite3.Connection, seconds: float) -> None:
    # SQLite does not wait for its lock on this one statement.
    deadline = time.monotonic() + seconds
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
