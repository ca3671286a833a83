"""The database as a file on a disk: how SQLite is given it, where it is, and who may read it."""

import os
import sqlite3
import sys
from contextlib import closing, suppress
from functools import cache
from pathlib import Path, PurePath

SIDE_FILES = ("-wal", "-shm", "-journal")
OWNER_ONLY = 0o600
LOG_BYTES = 4_000_000  # A longer write-ahead log is copied into the file, and started again.
# Python raises the second in place of the first, if SQLite's message quotes bytes that are no text.
SQLITE_ERRORS = sqlite3.Error, UnicodeDecodeError
# SQLite's result codes.
DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB
# A spoilt header or list of tables gives these, but so does a faulty query or a lack of rights.
PERHAPS_DAMAGE = sqlite3.SQLITE_ERROR, sqlite3.SQLITE_READONLY
NO_ROOM = sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR


def connect(path: Path | None, options: str = "mode=rwc", seconds: float = 0) -> sqlite3.Connection:
    """Open a database, or with no path one in memory. It waits this long for a lock."""
    uri = f"{file_uri(path.absolute())}?{options}" if path else ":memory:"
    connection = sqlite3.connect(
        uri, uri=True, timeout=seconds, isolation_level=None, check_same_thread=False
    )
    # Bytes that are not text then spoil one row, and not the whole query.
    connection.text_factory = lambda data: data.decode(errors="replace")
    connection.execute("PRAGMA wal_autocheckpoint = 0")  # `checkpoint` says why.
    connection.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")
    return connection


def checkpoint(connection: sqlite3.Connection, path: Path) -> None:
    """Copy the write-ahead log into the file, so that the next write can start the log again.

    SQLite before 3.51.3 can lose commits if one is made just as a checkpoint begins
    (sqlite.org/wal.html#walresetbug). Its automatic checkpoints allow that. So do its stricter
    kinds, which go on without the write lock if they cannot get it. So `connection` holds that
    lock, while a second one does the copying. The checkpoint that SQLite makes as the last
    connection closes is safe, since it locks the whole file.
    """
    with connection, closing(connect(path)) as copier:
        connection.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)")


def log_of(path: Path) -> Path:
    """The database's write-ahead log, which holds its latest changes."""
    return Path(f"{path}-wal")


def size_of(path: Path) -> int:
    """A file's size in bytes, or 0 if there is no such file."""
    with suppress(FileNotFoundError, NotADirectoryError):
        return path.stat().st_size
    return 0


def fault_with_log(path: Path, seconds: float) -> str | None:
    """How the file and its log do not belong together, if that shows. SQLite never asks.

    It would delete the log of an empty file, and copy another database's log over a good file.
    """
    # A new database is written before its log is, and never shrinks. So the order here matters.
    if not size_of(log_of(path)):
        return None
    if (size := size_of(path)) <= 1:  # SQLite takes one byte for none.
        return "it is empty or gone, but its log is not"
    with suppress(*SQLITE_ERRORS), closing(connect(path, "mode=ro", seconds)) as connection:
        if size > size_with_log(connection):
            return "its log is that of another file"
    return None


def size_with_log(connection: sqlite3.Connection) -> int:
    """The size in bytes that the database will have once its log is copied into it."""
    [(pages,)], [(size,)] = (connection.execute(f"PRAGMA page_{n}") for n in ("count", "size"))
    return int(pages * size)


def file_uri(path: PurePath) -> str:
    """An absolute path as SQLite takes it. It refuses a host, so a share's goes in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def options_to_read(path: Path) -> str:
    """The options for `connect` that read the file with no room or right to write.

    Reading makes side files and takes a lock, unless the database is declared immutable. That
    would skip moves still in the write-ahead log, so it is only for when the log is empty.
    """
    return "mode=ro" if size_of(log_of(path)) else "immutable=1"


def result_code(error: BaseException | None) -> int:
    """SQLite's primary result code, or 0 for an error that is not SQLite's."""
    if isinstance(error, UnicodeDecodeError):
        return sqlite3.SQLITE_ERROR
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def keep_private(path: Path) -> None:
    """Make the file if it is new, and let only its owner read it or any file named after it."""
    with suppress(FileExistsError):
        path.touch(OWNER_ONLY, exist_ok=False)
    for each in filter(Path.is_file, path.parent.glob(f"{path.name}*")):
        with suppress(OSError):  # It is gone or is someone else's, or the disk keeps no modes.
            each.chmod(each.stat().st_mode & OWNER_ONLY)


@cache
def is_local(folder: Path) -> bool:
    """Whether the system says that the folder is on this computer, and not on a network share."""
    if sys.platform == "win32":  # The real path of a mapped drive names its server.
        return not os.path.realpath(folder).startswith("\\\\")
    import subprocess  # Slow to import, and a new player's first prompt does not need it.

    try:
        return not subprocess.run(["df", "-l", folder.absolute()], capture_output=True).returncode
    except OSError:  # A browser's Python can start no program.
        return False
