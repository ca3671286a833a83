"""The files and the database that commands read and write. `-` is standard input or output.

Writing destroys nothing. Every command writes through `write_file`, which replaces a file only if
it is an earlier one of the same kind, and only once the new one is whole.

A kind is a regular expression for how such a file starts, such as the whole heading row of a CSV.
It should match what earlier releases wrote too, and nothing that a person would write. It is
matched against the file's ASCII characters alone, so the encoding does not matter.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import click

from bullscows.cli.terminal import warn
from bullscows.files.documents import InvalidFile
from bullscows.store.database import Database, default_path
from bullscows.store.disk import SIDE_FILES
from bullscows.store.games import Store

MAX_DOCUMENT_BYTES = 100_000_000  # About 100,000 games, which take about 1 GB to import.
FIRST_BYTES = 65_536


def open_store() -> Store:
    """The terminal's games, until the command ends."""
    store = Store(Database(default_path(), warn))
    click.get_current_context().call_on_close(store.close)
    return store


def read_file(name: str, most: int | None = None) -> bytes:
    """Read up to one byte more than `most`, or with no `most`, the whole of a JSON document."""
    with explained("read", name), click.open_file(name, "rb") as file:
        data = bytearray(file.read(FIRST_BYTES if most is None else most + 1))
        # With no brace by now it is no document, however long it goes on. Its reader says so.
        if most is None and b"{" in data:
            while more := file.read(FIRST_BYTES):
                data += more
                if len(data) > MAX_DOCUMENT_BYTES:
                    raise InvalidFile(
                        f"Cannot read {name}: it is over {MAX_DOCUMENT_BYTES // 10**6} MB."
                    )
    return bytes(data)


def check_output(name: str | None, kind: str) -> Path | None:
    """Raise InvalidFile unless a file of this kind may be written there. Call it before long work.

    Returns the earlier file that would be replaced, if there is one with anything in it.
    """
    if name is None or name == "-":
        return None
    with explained("write", name):
        if _is_device(Path(name)):
            return None
        path, store = _real(name), default_path()
        if path in [Path(f"{store}{suffix}") for suffix in ("", *SIDE_FILES)]:
            raise InvalidFile(f"Cannot write {name}: your games are kept there. Give another name.")
        if path.is_dir() or not os.access(path.parent, os.W_OK):
            raise InvalidFile(f"Cannot write {name}: give a file in a folder that can be written.")
        # Scripts make an empty file to be filled, but an empty program is still a pupil's work.
        if not path.exists() or (not path.stat().st_size and path.suffix.lower() != ".py"):
            return None
        with path.open("r+b") as file:  # This fails if it is read-only, or is open in Excel.
            start = file.read(FIRST_BYTES).replace(b"\0", b"").decode("ascii", "ignore")
    if not re.match(kind, start):
        raise InvalidFile(
            f"Cannot write {name}: that would overwrite a file of another kind. Give another name."
        )
    return path


def write_file(name: str, text: str | bytes, kind: str, private: bool = False) -> None:
    """Write a file of this kind as UTF-8, or raise InvalidFile and leave all as it was.

    Only its owner can read a `private` file. Any other keeps the permissions of the earlier one.
    """
    data = text.encode() if isinstance(text, str) else text
    if name == "-":
        click.echo(data, nl=False)  # As UTF-8, whatever the console's encoding.
        return
    check_output(name, kind)
    with explained("write", name):
        if _is_device(Path(name)):  # It must not be replaced.
            Path(name).write_bytes(data)
            return
        path = _real(name)
        draft = path.with_name(f".bullscows-{os.urandom(6).hex()}.part")
        try:
            with open(
                draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)
            ) as file:
                if not private:
                    with suppress(OSError):  # There is no earlier one, or the disk keeps no modes.
                        shutil.copymode(path, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _real(name: str | Path) -> Path:
    """The path with its links followed. Raises OSError for a loop of them, or too long a name."""
    try:
        return Path(os.path.realpath(name, strict=True))
    except FileNotFoundError:
        return Path(os.path.realpath(name))


def _is_device(path: Path) -> bool:
    return path.exists() and not (path.is_file() or path.is_dir())


@contextmanager
def explained(verb: str, name: str) -> Iterator[None]:
    """Turn an error of the disk into a message about this file."""
    try:
        yield
    except OSError as error:
        raise InvalidFile(f"Cannot {verb} {name}: {error.strerror}.") from None
