"""Sharing the entries of a download among its pupils, with one row of marks for each."""

import re
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from bullscows.classroom.downloads.listing import File, Listing
from bullscows.classroom.downloads.platforms import (
    Entries,
    Piece,
    Platform,
)
from bullscows.classroom.downloads.sources import ENDINGS, imported_names
from bullscows.classroom.downloads.submissions import (
    MAX_PUPIL,
    MOST_PROGRAMS,
    USUAL_NAMES,
    Submission,
    submission,
)
from bullscows.files.documents import InvalidFile, read_text
from bullscows.text.words import visible

MAX_CLASS = 500_000_000  # Bytes that are kept of one download.


class Download(NamedTuple):
    """The pupils of one folder or zip, and the platform that it is from, if any."""

    path: str
    platform: str | None
    submissions: list[Submission]
    is_one_file: bool = False  # Named by itself.

    @property
    def pupils(self) -> int:
        """A pupil has a submission for each assignment, in a download that has several."""
        return len(
            {(each.pupil, each.id) if self.platform else each.path for each in self.submissions}
        )


def named_alone(path: Path, named: list[Path]) -> Download:
    """A file, with those beside it that it imports, unless they are to be marked themselves."""
    wanted = [path]
    for file in wanted:
        with suppress(OSError, InvalidFile):  # Reading it again gives the reason.
            text = read_text(File.at(file).read(MAX_PUPIL)).text
            for name in sorted(imported_names(text) - sys.stdlib_module_names):
                beside = [path.with_name(f"{name}.py"), *path.with_name(name).rglob("*.py")]
                wanted += [each for each in beside if each.is_file() and each not in wanted + named]
    files: Listing = {each.relative_to(path.parent).parts: File.at(each) for each in wanted}
    work = submission(ENDINGS.sub("", path.name), "", str(path), files)
    own = {name: origin for name, origin in work.programs.items() if origin == str(path)}
    folder = str(path.resolve().parent) if work.pupil.lower() in USUAL_NAMES else ""
    return Download(str(path), None, [replace(work, programs=own, folder=folder)], True)


def shared_out(
    top: Path, found: Entries, platform: Platform | None, pieces: list[Piece]
) -> Download:
    """A row for each pupil's last attempt at each assignment, and one for each other entry."""
    rows: dict[tuple[str, ...], list[Piece]] = {}
    for piece in pieces:
        rows.setdefault((piece.pupil, piece.id, piece.task), []).append(piece)
    claimed = {piece.entry for piece in pieces} | {*(platform.own_files if platform else ())}
    for name in (name for name in found if name not in claimed):
        is_file = bool(found[name].get(()))
        files: Listing = {
            (name,) if is_file else parts: file for parts, file in found[name].items() if file
        }
        pupil = ENDINGS.sub("", re.sub(r"(?i)\.zip$", "", name)) if is_file else name
        rows[(name,)] = [Piece(name, pupil, "", files)]
    works, size = [], 0
    for row in rows.values():
        work = _last_attempt(top, row)
        if platform and row[0].entry in claimed:
            work = replace(work, platform=platform.name)
        elif _may_be_a_class(work):
            why = (
                f"It holds {len(work.starts)} programs. If it is a class, mark it by itself. If it "
                "is one pupil, take out those that are not to be marked."
            )
            work = replace(work, programs={}, names=(), troubles=(why,))
        works.append(work)
        if (size := size + sum(map(len, works[-1].files.values()))) > MAX_CLASS:
            raise InvalidFile(f"{visible(str(top))} holds over {MAX_CLASS // 10**6} MB of work.")
    return Download(str(top), platform and platform.name, works)


def _last_attempt(top: Path, pieces: list[Piece]) -> Submission:
    attempts = {piece.attempt for piece in pieces}
    has_order = not any(isinstance(each, str) for each in attempts)
    latest = max(pieces, key=lambda piece: piece.attempt) if has_order else pieces[0]
    pupil, path = latest.pupil or latest.id, top / latest.entry
    if len(attempts) > 1 and not has_order:
        why = "The dates of its attempts cannot be read. Delete all of them but the last."
        return Submission(pupil, latest.id, str(path), troubles=(why,))
    files = Listing()
    # Of two files with one name, the later keeps it.
    for piece in reversed([each for each in pieces if each.attempt == latest.attempt]):
        for parts, file in piece.files.items():
            files[(piece.entry, *parts) if files.get(parts) else parts] = file
    is_in_folder = latest.entry == latest.pupil and latest.task
    work = submission(pupil, latest.id, str(path / latest.task if is_in_folder else path), files)
    earlier = ["Earlier attempts do not count."] * (len(attempts) > 1)
    return_as = next(filter(None, (piece.return_as for piece in pieces)), "")
    return replace(work, troubles=(*earlier, *work.troubles), return_as=return_as)


def _may_be_a_class(work: Submission) -> bool:
    """Whether an entry has more programs than are tried, or has them in three folders or more.

    If just one of them is called Bulls.py, game.py or main.py, the others are taken as exercises.
    """
    paths = [*map(PurePosixPath, work.starts)]
    is_many = len(paths) > MOST_PROGRAMS or len({each.parent for each in paths}) > 2
    return is_many and sum(each.stem.lower() in USUAL_NAMES for each in paths) != 1
