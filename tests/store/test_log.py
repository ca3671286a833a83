"""The write-ahead log stays short, and is never copied into the file while someone can commit."""

import sqlite3
from contextlib import closing

import pytest

from bullscows.store import disk
from bullscows.store.database import Database

WRITES, ROW_BYTES = 60, 200_000


def can_write(path):
    with closing(sqlite3.connect(path, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


@pytest.fixture
def checkpoints(home, monkeypatch):
    """For each checkpoint that is asked for, whether another writer could have got in."""
    seen, connect = [], sqlite3.connect

    def trace(statement):
        if "wal_checkpoint" in statement:
            seen.append(can_write(home / "games.sqlite"))

    def traced(*arguments, **options):
        (connection := connect(*arguments, **options)).set_trace_callback(trace)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    return seen


def test_the_file_changes_only_in_a_checkpoint_that_holds_the_write_lock(home, checkpoints):
    path = home / "games.sqlite"
    with closing(Database(path)) as one, closing(Database(path)) as other:
        one.write()
        for number in range(WRITES):
            before = path.stat().st_size, len(checkpoints)
            row = "INSERT INTO reviews VALUES (?, ?, 0)", number, "x" * ROW_BYTES
            (one if number % 2 else other).write(row)
            assert (path.stat().st_size > before[0]) == (len(checkpoints) > before[1])
            assert disk.size_of(disk.log_of(path)) < disk.LOG_BYTES + 2 * ROW_BYTES
        assert one.rows("SELECT count(*) FROM reviews") == [(WRITES,)]
    assert checkpoints == [False] * (WRITES * ROW_BYTES // disk.LOG_BYTES)
