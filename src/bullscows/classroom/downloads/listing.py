"""Listing the files of a folder or a zip, by path. No file is read until it is needed."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, NoReturn

from bullscows.files.documents import InvalidFile
from bullscows.text.language import _
from bullscows.text.words import grouped, visible

MAX_ZIP_FILES, MAX_FOLDER_DEPTH = 100_000, 100
# The encodings that names in a zip may have. Windows uses the DOS code page of its language, and a
# Mac uses UTF-8 without setting the flag that says so.
NAME_ENCODINGS = ["utf-8", "cp437", "cp850", "cp852", "cp866", "cp1251"]
NAME_ENCODINGS += ["cp932", "cp949", "gb18030", "big5"]
IS_UTF_8 = 0x800  # The flag of a zip's member which says that its name is in UTF-8.
CLUTTER = {"__macosx", "__pycache__", "desktop.ini", "thumbs.db"}
# What a virtual environment puts in its folder. A pupil's own files may be beside these.
IN_AN_ENVIRONMENT = {"pyvenv.cfg", "bin", "scripts", "lib", "lib64", "include", "share"}

Parts = tuple[str, ...]  # A path split at its slashes, such as ("ant", "game.py").


class File(NamedTuple):
    """A file on disk or in a zip. `origin` is its path for messages, as in `9B.zip/ant/game.py`."""

    origin: str
    size: int
    open: Callable[[], IO[bytes]]

    @staticmethod
    def of(origin: str, data: bytes) -> "File":
        """A file whose bytes are already in memory."""
        return File(origin, len(data), partial(io.BytesIO, data))

    @staticmethod
    def at(path: Path) -> "File":
        """A file on disk."""
        return File(str(path), path.stat().st_size, lambda: path.open("rb"))

    def read(self, most: int | None = None) -> bytes:
        """The file's bytes, or the first `most`. Raises InvalidFile if they cannot be read."""
        try:
            with self.open() as file:
                return file.read(self.size if most is None else most)
        except Exception as error:  # Each method of compression raises errors of its own.
            # A disk's error is seen only in the terminal, so this message is not translated.
            if reason := getattr(error, "strerror", None):
                raise InvalidFile(f"It cannot be read: {reason}.") from None
            why = _("It cannot be read: its zip is damaged, or has a password.")
            raise InvalidFile(why) from None


Listing = dict[Parts, File | None]  # Each path with its file, or with None if it is a folder.


def of_folder(top: Path) -> Listing:
    """What a folder holds. Raises InvalidFile with the reason if it cannot be opened."""
    try:
        return _without_clutter(dict(_walk(top, ())))
    except OSError as error:
        raise InvalidFile(f"It cannot be read: {error.strerror}.") from None


def of_zip(source: Path | bytes, origin: str) -> Listing:
    """What a zip holds. Raises InvalidFile with the reason if it cannot be opened."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        raise InvalidFile(_("It is not a whole zip. Make or download it again.")) from None
    if len(members := archive.infolist()) > MAX_ZIP_FILES:
        raise InvalidFile(_("The zip has over {files} files.", files=grouped(MAX_ZIP_FILES)))
    listing = Listing()
    for member, name in zip(members, _names(members), strict=True):
        if re.match(r"[/\\]|\.\.[/\\]|[A-Za-z]:[/\\]", name):
            raise InvalidFile(_("The zip points outside itself, at {path}.", path=visible(name)))
        # A later ".." is just dropped, so ant/../bee/a.py stays among ant's files. That is safe,
        # since nothing is unpacked under these names.
        if parts := tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")):
            file = File(str(Path(origin, *parts)), member.file_size, partial(archive.open, member))
            listing[parts] = None if name.endswith(("/", "\\")) else file
    return _without_clutter(listing)


def entries(listing: Listing) -> dict[str, Listing]:
    """Split a listing by the names at its top, with the paths in each made relative to that name.

    So `ant/game.py` becomes the path ("game.py",) in the entry "ant". A file at the top, such as
    `bee.py`, becomes the empty path () in its own entry. `entry.get(())` thus tests for a file.
    """
    found: dict[str, Listing] = {}
    for parts, file in listing.items():
        if parts:
            found.setdefault(parts[0], {})[parts[1:]] = file
    return found


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Each member's name. One encoding is guessed for all the names not flagged as UTF-8."""
    import chardet  # It is slow to load.

    # The zipfile module has decoded those names as cp437, so this gives their bytes back.
    raw = {m: m.orig_filename.encode("cp437") for m in members if not m.flag_bits & IS_UTF_8}
    # The guess rests on the parts that are not ASCII, since a platform's long English endings, such
    # as "assignsubmission_file", would mislead it.
    words = (word for name in raw.values() for word in re.split(rb"/|_\d+_|\.\w+$", name))
    sample = b"\n".join(dict.fromkeys(word for word in words if not word.isascii()))
    encoding = chardet.detect(sample, include_encodings=NAME_ENCODINGS, no_match_encoding="cp437")
    return [
        raw[each].decode(encoding["encoding"] or "cp437", "surrogateescape")
        if each in raw
        else each.orig_filename
        for each in members
    ]


def _walk(folder: Path, above: Parts) -> Iterator[tuple[Parts, File | None]]:
    """Each path under a folder, with its file. A link is listed as if it were an empty folder."""
    for path in sorted(each for each in folder.iterdir() if not _is_clutter(each.name)):
        parts = *above, path.name
        try:
            is_link = path.is_symlink()  # A link is not followed: it may lead to anyone's file.
            file = File.at(path) if path.is_file() and not is_link else None
            has_more = path.is_dir() and not is_link and len(parts) < MAX_FOLDER_DEPTH
            yield from [(parts, file), *(_walk(path, parts) if has_more else [])]
        except OSError as error:  # List it as a file whose reading fails with the reason.
            yield parts, File(str(path), 0, partial(_fail, error))


def _fail(error: OSError) -> NoReturn:
    raise error


def _is_clutter(name: str) -> bool:
    """Whether a file or folder is hidden, or was added by a Mac, Windows, Office or Python."""
    # An entry from Moodle starts with a pupil's name, which may itself start with a dot.
    is_hidden = name.startswith("._" if "_assignsubmission_" in name else (".", "~$"))
    return is_hidden or name.lower() in CLUTTER


def _without_clutter(listing: Listing) -> Listing:
    """The listing without clutter and virtual environments, sorted by name."""
    environments = {parts[:-1] for parts in listing if parts[-1] == "pyvenv.cfg"}

    def is_left_out(parts: Parts) -> bool:
        is_environments = parts[-1].lower() in IN_AN_ENVIRONMENT and parts[:-1] in environments
        return is_environments or _is_clutter(parts[-1])

    kept = Listing()
    for parts in sorted(listing, key=lambda parts: (parts[0].casefold(), parts)):
        depths = range(min(len(parts), MAX_FOLDER_DEPTH))
        if (depth := next((n for n in depths if is_left_out(parts[: n + 1])), None)) is None:
            kept[parts] = listing[parts]
        elif depth:  # Keep the folder above, so that a pupil with only clutter still has a row.
            kept.setdefault(parts[:depth], None)
    return kept
