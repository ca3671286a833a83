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
    MAX_PUPIL_BYTES,
    MOST_PROGRAMS,
    USUAL_NAMES,
    Submission,
    submission,
)
from bullscows.files.documents import InvalidFile, read_text
from bullscows.text.words import visible

MAX_CLASS_BYTES = 500_000_000  # The most bytes of work that are kept in memory for one download.


class Download(NamedTuple):
    """The pupils of one folder or zip, and the platform that it is from, if any."""

    path: str
    platform: str | None
    submissions: list[Submission]
    is_one_file: bool = False  # True for a single file that the teacher named.

    @property
    def pupils(self) -> int:
        """The number of pupils. One who has work for several assignments is counted once."""
        return len(
            {(each.pupil, each.id) if self.platform else each.path for each in self.submissions}
        )


def named_alone(path: Path, named: list[Path]) -> Download:
    """A download of one pupil, for a single file that the teacher named.

    The files beside it that it imports are included, and so are those that they import. Those in
    `named` are left out, since the teacher named them too, and so they are other pupils' work.
    """
    wanted = [path]
    for file in wanted:
        with suppress(OSError, InvalidFile):  # `submission` reads it again, and says why it fails.
            text = read_text(File.at(file).read(MAX_PUPIL_BYTES)).text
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
    """Divide the entries of the folder or zip `top` among pupils.

    The platform's `pieces` give a row for each pupil's last attempt at each assignment. Any entry
    that the platform does not account for is taken as one more pupil, named after the entry.
    """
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
        if (size := size + sum(map(len, works[-1].files.values()))) > MAX_CLASS_BYTES:
            raise InvalidFile(
                f"{visible(str(top))} holds over {MAX_CLASS_BYTES // 10**6} MB of work."
            )
    return Download(str(top), platform and platform.name, works)


def _last_attempt(top: Path, pieces: list[Piece]) -> Submission:
    """One pupil's work for one assignment, made from the pieces of the latest attempt."""
    attempts = {piece.attempt for piece in pieces}
    has_order = not any(isinstance(each, str) for each in attempts)
    latest = max(pieces, key=lambda piece: piece.attempt) if has_order else pieces[0]
    pupil, path = latest.pupil or latest.id, top / latest.entry
    if len(attempts) > 1 and not has_order:
        why = "The dates of its attempts cannot be read. Delete all of them but the last."
        return Submission(pupil, latest.id, str(path), troubles=(why,))
    files = Listing()
    # If two files have one path, the later keeps it. The earlier goes in a folder of its own.
    for piece in reversed([each for each in pieces if each.attempt == latest.attempt]):
        for parts, file in piece.files.items():
            files[(piece.entry, *parts) if files.get(parts) else parts] = file
    # In Teams, the entry is the pupil's folder, and the work is in the assignment's folder in it.
    is_in_folder = latest.entry == latest.pupil and latest.task
    work = submission(pupil, latest.id, str(path / latest.task if is_in_folder else path), files)
    earlier = ["Earlier attempts do not count."] * (len(attempts) > 1)
    return_as = next(filter(None, (piece.return_as for piece in pieces)), "")
    return replace(work, troubles=(*earlier, *work.troubles), return_as=return_as)


def _may_be_a_class(work: Submission) -> bool:
    """Whether an entry that was taken for one pupil has so many programs that it may be a class.

    That is so if it has more programs than are tried, or has them in three folders or more. But if
    just one is called Bulls.py, game.py or main.py, the others are taken as that pupil's exercises.
    """
    paths = [*map(PurePosixPath, work.starts)]
    is_many = len(paths) > MOST_PROGRAMS or len({each.parent for each in paths}) > 2
    return is_many and sum(each.stem.lower() in USUAL_NAMES for each in paths) != 1
