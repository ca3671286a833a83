"""Rebuilding a damaged database from the pages that are still whole.

Rows are found by looking at every page, so the loss of an index, of a table's root or of the list
of tables costs none. The result is written into the same file under SQLite's own lock, so other
processes that have it open simply go on. The layout of pages is at sqlite.org/fileformat.html.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bullscows.store import schema
from bullscows.store.disk import (
    DAMAGE,
    OWNER_ONLY,
    SQLITE_ERRORS,
    connect,
    log_of,
    options_to_read,
    result_code,
    size_of,
    size_with_log,
)

HEADER_BYTES = 100
# Places in the header. The first two bytes at JOURNAL are 1 for a journal, or 2 for a log.
PAGE_SIZE, JOURNAL, PAGE_LAYOUT, CHANGE_COUNT = 16, 18, 20, 24
PAGE_COUNT, FIRST_FREE_LIST, SCHEMA_COOKIE = 28, 32, 40
TABLE_LEAF = 13  # The first byte of a page that holds rows.
MOST_COLUMNS = 20
TYPES = {"TEXT": str, "INTEGER": int, "REAL": int | float}


class _NothingToDo(Exception):
    """The database is sound, or is a newer release's."""


def repair(path: Path, seconds: float) -> Path | None:
    """Rebuild the database, and return a copy of it as it was. None if that was not needed.

    It waits this long for other processes. This one must have no connection to the file.
    """
    kept = Path(f"{path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}")
    deadline = time.monotonic() + seconds
    with TemporaryDirectory(dir=path.parent) as folder, closing(connect(None)) as new:
        before, scratch = Path(folder, "before"), Path(folder, "scratch")
        schema.migrate(new)
        _mend_header(path, kept, scratch, new)
        on_disk = path.read_bytes()  # Not later: closing a file drops this process's locks on it.

        def fill(status: int, *_: int) -> None:
            """Runs after each page of the backup. From the first on, nobody else can write."""
            if status == sqlite3.SQLITE_BUSY:
                if time.monotonic() > deadline:
                    raise sqlite3.OperationalError("database is locked")
            elif not before.exists():
                _snapshot(path, before)
                # A spoilt header, or another file's log, can hide the pages past those it counts.
                hidden = [on_disk] if len(on_disk) > size_of(before) else []
                if not kept.exists():
                    if _is_newer(before) or (not hidden and _is_sound(path, new)):
                        raise _NothingToDo
                    if hidden:
                        _keep_with_log(path, on_disk, kept)
                _salvage([*hidden, before.read_bytes()], scratch, new)
                _grow(new, len(on_disk))

        with closing(_lenient(path, seconds=seconds)) as damaged:
            try:
                new.backup(damaged, pages=1, progress=fill)
            except _NothingToDo:
                return None
        if not kept.exists():
            before.chmod(OWNER_ONLY)
            before.rename(kept)
    return kept


def _lenient(path: Path, options: str = "mode=rwc", seconds: float = 0) -> sqlite3.Connection:
    """A connection that puts up with a file that is cut short, or whose tables are not listed."""
    connection = connect(path, options, seconds)
    connection.execute("PRAGMA writable_schema = ON")
    return connection


def _mend_header(path: Path, kept: Path, scratch: Path, new: sqlite3.Connection) -> None:
    """If its header keeps SQLite from using the file, copy the file and its log, and replace it."""
    path.touch(OWNER_ONLY)
    with path.open("r+b") as file:
        old, usual = file.read(HEADER_BYTES).ljust(HEADER_BYTES, b"\0"), _blank_page(scratch)
        is_sqlite = old.startswith(usual[:PAGE_SIZE]) and {*old[JOURNAL:PAGE_LAYOUT]} <= {1, 2}
        sizes = slice(PAGE_SIZE, JOURNAL), slice(PAGE_LAYOUT, CHANGE_COUNT)
        # Another build of SQLite may have made a sound file with other sizes.
        if is_sqlite and (all(old[each] == usual[each] for each in sizes) or _is_sound(path, new)):
            return
        file.seek(0)
        _keep_with_log(path, file.read(), kept)
        free_list = old[FIRST_FREE_LIST:SCHEMA_COOKIE]  # Without it, deleted rows would come back.
        file.seek(0)
        file.write(usual[:FIRST_FREE_LIST] + free_list + usual[SCHEMA_COOKIE:HEADER_BYTES])


def _keep_with_log(path: Path, data: bytes, kept: Path) -> None:
    """Keep the file's bytes under another name, with a copy of any log beside them."""
    copies = {kept: data}
    if size_of(log_of(path)):
        copies[log_of(kept)] = log_of(path).read_bytes()
    try:
        for copy, contents in copies.items():
            copy.touch(OWNER_ONLY)
            copy.write_bytes(contents)
    except OSError:
        for copy in copies:
            copy.unlink(missing_ok=True)
        raise


def _snapshot(path: Path, copy: Path) -> None:
    """Copy every page, with those that are still in the write-ahead log."""
    with closing(_lenient(path, options_to_read(path))) as source, closing(connect(copy)) as target:
        source.backup(target)


def _is_newer(snapshot: Path) -> bool:
    with suppress(sqlite3.DatabaseError), closing(connect(snapshot, "immutable=1")) as connection:
        return schema.is_newer(connection)
    return False


def _is_sound(path: Path, new: sqlite3.Connection) -> bool:
    """Whether SQLite finds no fault in it, and it has the version and the tables of a `new` one."""
    options = options_to_read(path)
    with suppress(*SQLITE_ERRORS), closing(connect(path, options)) as connection:
        return (
            schema.version(connection) == schema.VERSION
            and connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            and all(_columns(connection, table) == _columns(new, table) for table in _tables(new))
        )
    return False


def _tables(connection: sqlite3.Connection) -> list[str]:
    listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [table for (table,) in connection.execute(listing)]


def _columns(connection: sqlite3.Connection, table: str) -> list[Any]:
    return connection.execute(f"PRAGMA table_info({table})").fetchall()


def _salvage(files: list[bytes], scratch: Path, new: sqlite3.Connection) -> None:
    """Put each row in the table whose columns it fits. No two tables have the same types."""
    tables = {table: _columns(new, table) for table in _tables(new)}
    for rowid, values in (row for data in files for row in _rows(data, scratch)):
        for table, columns in tables.items():
            if row := _fitted(rowid, values, columns):
                places = ", ".join("?" * len(row))
                new.execute(f"INSERT OR IGNORE INTO {table} VALUES ({places})", row)
    new.execute("PRAGMA user_version = 0")  # The rows may be of any version.
    schema.migrate(new)


def _grow(new: sqlite3.Connection, size: int) -> None:
    """Add free pages up to this size. A file longer than its log says is taken to be another's."""
    new.execute("CREATE TABLE padding (zeros)")
    while size_with_log(new) < size:
        new.execute("INSERT INTO padding VALUES (zeroblob(40000))")
    new.execute("DROP TABLE padding")


def _fitted(rowid: int, values: list[Any], columns: list[Any]) -> list[Any] | None:
    """The values as a row with these columns, or None if they are of another table."""
    if len(values) != len(columns):
        return None
    row = []
    for value, (_, _, kind, is_required, _, is_key) in zip(values, columns, strict=True):
        if value is None and is_key and kind == "INTEGER" and not is_required:
            value = rowid  # SQLite does not store such a key twice.
        if not isinstance(value, TYPES[kind]) and (value is not None or is_required or is_key):
            return None
        row.append(value)
    return row


def _rows(data: bytes, scratch: Path) -> Iterator[tuple[int, list[Any]]]:
    """The rows of every page in use. SQLite reads each page as the root of a table of its own."""
    first = _blank_page(scratch)
    size = len(first)
    scratch.write_bytes(first + data[size:])  # Long rows go on in other pages.
    free = _free_pages(data, size)
    for number, start in enumerate(range(size, len(data), size), 2):
        if data[start] != TABLE_LEAF or number in free:
            continue
        with scratch.open("r+b") as file:
            file.seek(size)
            file.write(data[start : start + size])
        with closing(connect(scratch, "immutable=1")) as page:
            # All are listed first: an error in a row can send an open query round in circles.
            for rowid in list(_readable(page, "SELECT rowid FROM page")):
                for row in _readable(page, "SELECT * FROM page WHERE rowid = ?", *rowid):
                    yield rowid[0], [value for value in row if value != b""]


def _readable(connection: sqlite3.Connection, query: str, *values: object) -> Iterator[Any]:
    try:
        yield from connection.execute(query, values)
    except sqlite3.DatabaseError as error:
        if result_code(error) not in DAMAGE:
            raise


def _blank_page(scratch: Path) -> bytes:
    """The first page of a database of any length, whose one table starts on the second page.

    A column that a row lacks reads as an empty blob, which no stored value is.
    """
    scratch.unlink(missing_ok=True)
    columns = ", ".join(f"c{number} DEFAULT x''" for number in range(MOST_COLUMNS))
    with closing(connect(scratch)) as blank:
        blank.execute(f"CREATE TABLE page ({columns})")
    data = scratch.read_bytes()
    return data[:PAGE_COUNT] + bytes(4) + data[PAGE_COUNT + 4 : len(data) // 2]


def _free_pages(data: bytes, size: int) -> set[int]:
    """The pages that are no longer in use, and may still hold rows that were deleted."""

    def number_at(place: int) -> int:
        return int.from_bytes(data[place : place + 4])

    free, page = {0}, number_at(FIRST_FREE_LIST)
    while page not in free:  # Each list has the next list's page, a count, and that many pages.
        start = (page - 1) * size
        count = number_at(start + 4)
        if count > size // 4:
            break
        free |= {page, *(number_at(start + 8 + 4 * each) for each in range(count))}
        page = number_at(start)
    return free
