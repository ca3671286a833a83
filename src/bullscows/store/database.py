"""The SQLite file: opening it, its schema, and what can go wrong with it."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from bullscows.store import disk, schema
from bullscows.store.disk import (
    DAMAGE,
    NO_ROOM,
    PERHAPS_DAMAGE,
    SQLITE_ERRORS,
    connect,
    result_code,
)

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

FILE_NAME = "games.sqlite"
LOCK_SECONDS = 5.0
RETRY_SECONDS = 0.05  # Once a write has failed, play does not wait as long again.


class StoreError(Exception):
    """The database cannot be used just now. It is no fault of the input, and names a path."""


class Damaged(StoreError):
    """The file is not, or is no longer, a sound database of games."""


def default_path() -> Path:
    """Where the games are kept: in BULLSCOWS_HOME, or else the platform's folder for data.

    It is the real path, since Python from the Microsoft Store is given a stand-in for that folder.
    """
    if home := os.environ.get("BULLSCOWS_HOME"):
        folder = os.path.expanduser(home)  # noqa: PTH111 (Path's own can raise)
    else:
        import platformdirs  # Slow to import, and not needed above.

        folder = platformdirs.user_data_dir("bullscows", appauthor=False)
    return Path(os.path.realpath(Path(folder, FILE_NAME)))


class Database:
    """One connection, opened at first use and shared by all threads. Reading creates nothing.

    `warn` is told of each trouble once. A damaged file is repaired by whatever meets the damage.
    """

    def __init__(self, path: Path, warn: Callable[[str], None] | None = None) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._is_failing = False  # Whether the last write failed.
        self._warn, self._warned = warn, set[str]()
        self._connection: sqlite3.Connection | None = None
        self._opened: int | None = None  # The identity of the file that was last opened.
        self._read_only = False

    def run(self, work: Work[T], write: bool = False) -> T:
        """Run a query, or make a write: one transaction, on the disk when this returns.

        Whatever a write's `work` reads or writes through this object is part of that transaction.
        """
        with self._lock:
            try:
                return self._run(work, write)
            except StoreError as error:
                is_suspect = result_code(error.__cause__) in PERHAPS_DAMAGE
                if not (isinstance(error, Damaged) or is_suspect):
                    raise
                if self._connection and self._connection.in_transaction:
                    raise  # This is a query within a write, which must be rolled back first.
                self._repair(error)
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

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def _run(self, work: Work[T], write: bool) -> T:
        try:
            # The file may have been moved away. A read-only connection sees no one else's writes.
            if self._identity() != self._opened or self._read_only:
                self._disconnect()
            if self._connection is None:
                self._check_file()
            if self._connection is None and not write and not self.path.exists():
                with closing(connect(None)) as empty:
                    schema.migrate(empty)
                    return work(empty)
            connection = self._connection = self._connection or self._open(write)
            if not write or connection.in_transaction:
                return work(connection)
            connection.execute(f"PRAGMA busy_timeout = {1000 * self._seconds_to_wait:.0f}")
            if disk.size_of(disk.log_of(self.path)) > disk.LOG_BYTES:
                disk.checkpoint(connection, self.path)
            with connection:  # Commits, or rolls back on any exception.
                connection.execute("BEGIN IMMEDIATE")
                result = work(connection)
            if self._is_failing:  # The trouble has passed, so it is news if it comes back.
                self._is_failing = False
                self._warned.clear()
            return result
        except (*SQLITE_ERRORS, OSError) as error:
            self._is_failing |= write
            raise self._explain(error) from error

    def _check_file(self) -> None:
        """Before SQLite is given the file, look for accidents that it would not notice."""
        if fault := disk.fault_with_log(self.path, self._seconds_to_wait):
            raise self._damaged(fault)
        if self._opened is not None and not self.path.exists():
            self._opened = None
            self.warn_once(f"{self.path} was moved or removed. Games now go into a new file there.")

    @property
    def _seconds_to_wait(self) -> float:
        return RETRY_SECONDS if self._is_failing else LOCK_SECONDS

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
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        exists = self.path.exists()
        if not exists or all(os.access(each, os.W_OK) for each in (self.path, self.path.parent)):
            disk.keep_private(self.path)
            try:
                return self._connect("mode=rwc")
            except sqlite3.OperationalError as error:
                if write or not exists or result_code(error) not in NO_ROOM:
                    raise
        elif write:
            raise StoreError(f"Cannot write {self.path}: it or its folder is read-only.")
        return self._connect(disk.options_to_read(self.path))

    def _connect(self, options: str) -> sqlite3.Connection:
        connection = connect(self.path, options, self._seconds_to_wait)
        self._opened, self._read_only = self._identity(), options != "mode=rwc"
        try:
            if schema.is_newer(connection):
                raise StoreError(f"{self.path} is from a newer release of bullscows.")
            if schema.version(connection) > schema.VERSION:
                raise self._damaged("its version is not that of any release")
            if not self._read_only:
                _choose_journal(connection, self.path, self._seconds_to_wait)
            if schema.version(connection) < schema.VERSION:
                if self._read_only:  # Then a copy in memory is brought up to date.
                    with closing(connection) as file:
                        file.backup(connection := connect(None))
                schema.migrate(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _repair(self, trouble: StoreError) -> None:
        """Look for damage that would explain this trouble, and repair any that is found."""
        from bullscows.store.repair import repair

        damage = trouble if isinstance(trouble, Damaged) else self._damaged(trouble.__cause__)
        self._disconnect()
        try:
            kept = repair(self.path, LOCK_SECONDS)
        except (sqlite3.Error, OSError) as error:
            if damage is not trouble:
                return  # Nothing shows that there is any, so the trouble is reported as it is.
            cause = self._explain(error)
            raise Damaged(
                f"{damage} It will be repaired as soon as it can be written. {cause}"
            ) from error
        if kept:
            self.warn_once(
                f"{damage} It is now repaired, and a copy of it as it was is kept as {kept.name}. "
                "Any game that was in the damaged part is gone: import a backup to get it back."
            )

    def _damaged(self, sign: object) -> Damaged:
        return Damaged(f"{self.path} is damaged ({sign}).")

    def _explain(self, error: Exception) -> StoreError:
        """The error as a sentence for the player."""
        if isinstance(error, OSError):
            return StoreError(f"Cannot write in {self.path.parent}: {error.strerror}.")
        if result_code(error) in DAMAGE:
            return self._damaged(error)
        if result_code(error) in NO_ROOM:
            return StoreError(f"Cannot write {self.path}: the disk is full or failing.")
        return StoreError(f"Cannot use {self.path}: {error}.")


def _choose_journal(connection: sqlite3.Connection, path: Path, seconds: float) -> None:
    """Use the write-ahead log, which is faster, unless the file may be on a network share.

    The log relies on shared memory, which two computers do not have.
    """
    mode = "WAL" if disk.is_local(path.parent) else "DELETE"
    deadline = time.monotonic() + seconds
    while True:  # SQLite does not wait for its lock on this one statement.
        try:
            connection.execute(f"PRAGMA journal_mode = {mode}")
            return
        except sqlite3.OperationalError as error:
            if result_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
