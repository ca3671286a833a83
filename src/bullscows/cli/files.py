"""The files and the database that commands read and write. `-` is standard input or output."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from bullscows.cli.terminal import warn
from bullscows.documents import InvalidFile
from bullscows.store.database import SIDE_FILES, Database, default_path
from bullscows.store.games import Store

MAX_DOCUMENT_BYTES = 500_000_000
FIRST_BYTES = 65_536


def open_store(to_play: bool = False) -> Store:
    """The terminal's games, until the command ends. Only play replaces a damaged database."""
    store = Store(Database(default_path(), warn, mend=to_play))
    click.get_current_context().call_on_close(store.close)
    return store


def read_file(name: str, most: int | None = None) -> bytes:
    """Read up to one byte more than `most`, or with no `most`, the whole of a JSON document."""
    with _explained("read", name), click.open_file(name, "rb") as file:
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


def check_writable(name: str) -> None:
    """Refuse a path that cannot be written, before long work is lost to it."""
    if name == "-":
        return
    with _explained("write", name):
        if _is_device(Path(name)):
            return
        path, store = _real(name), Path(os.path.realpath(default_path()))
        if path.is_dir() or not os.access(path.parent, os.W_OK):
            raise InvalidFile(f"Cannot write {name}: give a file in a folder that can be written.")
        is_store = path.exists() and store.exists() and path.samefile(store)
    if is_store or path in [Path(f"{store}{suffix}") for suffix in ("", *SIDE_FILES)]:
        raise InvalidFile(f"Cannot write {name}: your games are kept there. Give another name.")


def check_output(name: str | None, programs: list[str]) -> None:
    """Refuse, too, to write over one of the programs that are to be run."""
    if name is not None and name != "-":
        check_writable(name)
        if os.path.realpath(name) in map(os.path.realpath, programs):
            raise InvalidFile(f"Cannot write {name}: that would overwrite a program.")


def write_file(name: str, text: str, private: bool = False) -> None:
    """Write a file. An older one of that name is replaced only when the new one is whole."""
    if name == "-":
        click.echo(text.encode(), nl=False)  # As UTF-8, whatever the console's encoding.
        return
    with _explained("write", name):
        if _is_device(Path(name)):  # It must not be replaced.
            Path(name).write_bytes(text.encode())
            return
        check_writable(name)
        draft = _real(name).with_name(f".bullscows-{os.getpid()}.part")
        try:
            with open(
                draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)
            ) as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(_real(name))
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
def _explained(verb: str, name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InvalidFile(f"Cannot {verb} {name}: {error.strerror}.") from None
