"""The files and the database that commands read and write. `-` is standard input or output."""

import os
import sys
from pathlib import Path

import click

from bullscows.cli.terminal import warn
from bullscows.notation.text import InvalidFile
from bullscows.store.database import Database, ForgivingDatabase, default_path
from bullscows.store.games import Store

MOST_BYTES = 500_000_000


def open_store(to_play: bool = False) -> Store:
    """Closed when the command ends. Only play goes on without a usable database."""
    database = ForgivingDatabase(default_path(), warn) if to_play else Database(default_path())
    click.get_current_context().call_on_close(database.close)
    return Store(database)


def read_file(name: str, most: int = MOST_BYTES) -> bytes:
    """At most one byte more than `most`, so that an endless file is refused like a large one."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        with Path(name).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise InvalidFile(f"Cannot read {name}: {error.strerror}.") from None


def check_writable(name: str) -> None:
    """For use before long work, so that its result is not lost to a mistyped path."""
    path = Path(name)
    if name != "-" and (path.is_dir() or not os.access(path.parent, os.W_OK)):
        raise InvalidFile(f"Cannot write {name}: give a file in a folder that can be written.")


def write_file(name: str, text: str) -> None:
    """A failed write leaves any older file of that name as it was."""
    if name == "-":
        click.echo(text, nl=False)
        return
    path = Path(name)
    draft = Path(f"{path.resolve()}.{os.getpid()}.part")
    try:
        if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            path.write_bytes(text.encode())
            return
        try:
            draft.write_bytes(text.encode())
            draft.replace(path.resolve())
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidFile(f"Cannot write {name}: {error.strerror}.") from None
