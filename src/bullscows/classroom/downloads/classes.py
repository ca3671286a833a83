"""Finding the class in a folder or a zip, and the platform that it is from.

A download is taken as a platform's if at least half of its entries are named in that platform's
way. Any other entry is one pupil, so two entries are joined only if a platform's names say that
they are the same pupil's. A folder that only wraps the class is not taken for a pupil:

    class.zip has                          Its pupils are
    ant.py, bee/game.py                    ant and bee
    9B/ant.py, 9B/bee.py                   ant and bee, since a zip of a folder has that folder
    HW/9B/ant/a.py, HW/9B/bee/a.py         ant and bee, since 9B has programs in several folders
    ant/main.py, which imports ant/b.py    ant
    9A.zip and 9B.zip, both from Moodle    those of both downloads
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from bullscows.classroom.downloads.listing import Listing, entries, of_folder, of_zip
from bullscows.classroom.downloads.platforms import (
    PLATFORMS,
    TEAMS,
    Entries,
    Piece,
    Platform,
    teams_pupil,
)
from bullscows.classroom.downloads.rows import Download, named_alone, shared_out
from bullscows.classroom.downloads.submissions import (
    MAX_PUPIL_BYTES,
    Submission,
    is_zip,
    submission,
)
from bullscows.files.documents import InvalidFile
from bullscows.text.words import visible

MOST_WRAPPERS = 3  # How many folders and zips deep to look for a platform's download.
# The folders in which Teams puts the work that was handed in, and the pupils' working copies.
SUBMITTED, WORKING = ("submitted files", "gesendete dateien"), "working files"
# The first words of a pupil's report, and the end of its file's name.
REPORT_START, REPORT_ENDING = "Bulls and Cows: the marks of ", " - marks.txt"
# The start of any file that we write: a report, a CSV of marks or of bots, or the marks as JSON. A
# CSV still matches after a spreadsheet has saved it with other separators or with quotes.
OURS = re.compile(
    rf'{REPORT_START}|"?(pupil\W+file\W+grade|file\W+result|file\W+total)\W|{{"assignment": "'
)


def downloads(names: Sequence[str]) -> list[Download]:
    """Read the paths that the teacher gave: a file is one pupil, and a folder or zip is a class.

    One path may give several downloads, as does a folder with a zip from Moodle for each class.
    """
    found, paths = list[Download](), [Path(name) for name in dict.fromkeys(names)]
    for path in paths:
        if not is_class(path):
            found.append(named_alone(path, paths))
            continue
        try:
            listing = of_folder(path) if path.is_dir() else of_zip(path, str(path))
        except InvalidFile as fault:
            raise InvalidFile(f"Cannot open {visible(str(path))}. {fault}") from None
        top, inside = path, _pupils_entries(listing)
        while len(inside) == 1 and not _recognised(inside):
            [(name, files)] = inside.items()
            if not _is_a_wrapper(name, files, top, is_first_in_zip=top == path and path.is_file()):
                break
            top, inside = top / name, _pupils_entries(files)
        if not inside:
            raise InvalidFile(f"There is no work that was handed in, in {visible(str(path))}.")
        found += _downloads(top, inside)
    return found


def submissions(names: Sequence[str]) -> list[Submission]:
    """Every pupil's work at these paths, in one list."""
    return [work for download in downloads(names) for work in download.submissions]


def is_class(path: Path) -> bool:
    """Whether a path that the teacher gave is read as a class, and not as one pupil's file."""
    return path.is_dir() or is_zip(path.name)


def _is_a_wrapper(name: str, files: Listing, top: Path, is_first_in_zip: bool) -> bool:
    """Whether `name`, the only entry in `top`, is a folder around the class and not one pupil."""
    if not entries(files):
        return False
    work = submission(name, "", "", {parts: file for parts, file in files.items() if parts})
    # A folder with one program at its top, and files that the program imports, is one pupil's.
    if len(work.starts) == 1 < len(work.programs) and "/" not in work.starts[0]:
        return False
    # A zip of a folder has that folder in it, and unzipping may add another of the same name.
    if is_first_in_zip or name == top.name:
        return True
    # One pupil seldom hands in three separate programs, or programs in several folders.
    return len(work.starts) > 2 or len({PurePosixPath(each).parent for each in work.starts}) > 1


def _downloads(top: Path, found: Entries) -> list[Download]:
    """The downloads in the folder or zip `top`, whose entries are `found`.

    If `top` is not a platform's download, any downloads inside it are read, and each entry that is
    left over is one pupil.
    """
    if recognised := _recognised(found, top.name):
        return [shared_out(top, found, *recognised)]
    inner, rest = _inner_downloads(top, found, MOST_WRAPPERS)
    return inner + ([shared_out(top, rest, None, [])] if rest else [])


def _inner_downloads(top: Path, found: Entries, depth: int) -> tuple[list[Download], Entries]:
    """The platforms' downloads inside these entries, and the entries that hold no download.

    Folders and zips are searched down to `depth` levels.
    """
    inner, rest = list[Download](), Entries()
    for name, entry in found.items():
        path, inside = top / name, _opened(name, entry) if depth else {}
        recognised = _recognised(inside, name)
        # A pupil's own files may look like a platform's by chance. So if there are other entries,
        # which may be other pupils, a weak likeness is not enough.
        if recognised and (_is_sure(*recognised, name) or len(found) == 1):
            inner.append(shared_out(path, inside, *recognised))
        elif inside and (deeper := _inner_downloads(path, inside, depth - 1))[0]:
            inner += deeper[0] + ([shared_out(path, deeper[1], None, [])] if deeper[1] else [])
        else:
            rest[name] = entry
    if sent := {w.pupil for each in inner if each.platform == TEAMS.name for w in each.submissions}:
        # In any language, Teams' folder of working copies is known by having the same pupils.
        copies = (name for name in rest if sent & {*entries(rest[name])})
        rest = {name: rest[name] for name in rest.keys() - {*copies}}
    return inner, {name: found[name] for name in found if name in rest}


def _recognised(found: Entries, folder: str = "") -> tuple[Platform, list[Piece]] | None:
    """The platform that named these entries, with the pieces of work that it finds, or None.

    `folder` is the name of the folder or zip that holds the entries.
    """
    for platform in PLATFORMS:
        pieces = [*platform.pieces(found)]
        named = {piece.entry for piece in pieces}
        if platform is TEAMS and (folder.lower() in SUBMITTED or 2 * len(named) >= len(found) > 0):
            # Teams sometimes leaves out "Version 1", so a folder with no version is a pupil too.
            folders = {name: own for name, own in found.items() if not own.get(())}
            return platform, [each for name in folders for each in teams_pupil(name, folders[name])]
        is_half = bool(named) and 2 * len(named) >= len(found.keys() - {*platform.own_files})
        # The files hw_10_4417_ant.py and hw_10_4418_bee.py look like those of one pupil in Canvas,
        # "hw". So a doubtful likeness is accepted only for a single entry, where nothing is joined.
        if is_half and (_is_sure(platform, pieces, folder) or len(named) == 1):
            return platform, pieces
    return None


def _is_sure(platform: Platform, pieces: list[Piece], folder: str) -> bool:
    """Whether the likeness to this platform's names is too strong to be chance.

    It is if the platform's names are distinctive, if they give at least two different pupils, or if
    they are in Teams' folder "Submitted files".
    """
    has_two_names = len({piece.pupil for piece in pieces}) > 1
    return platform.is_distinct or has_two_names or folder.lower() in SUBMITTED


def _pupils_entries(listing: Listing) -> Entries:
    """The entries that may be pupils' work: all but Teams' working copies and our own output."""
    found = entries(listing)
    return {
        name: entry
        for name, entry in found.items()
        if name.lower() != WORKING and not _is_ours(name, entry)
    }


def _is_ours(name: str, entry: Listing) -> bool:
    """Whether an entry is a file that we wrote, such as marks.csv, or holds only such files."""
    files = [*filter(None, _opened_listing(name, entry).values())]
    with suppress(InvalidFile):
        others = (file for file in files if not file.origin.endswith(REPORT_ENDING))
        # Dropping zero bytes and all that is not ASCII copes with UTF-16 and a byte order mark.
        starts = (file.read(100).replace(b"\0", b"").decode("ascii", "ignore") for file in others)
        return bool(files) and all(map(OURS.match, starts))
    return False


def _opened(name: str, entry: Listing) -> Entries:
    """The entries inside a folder or a zip that may be pupils' work."""
    return _pupils_entries(_opened_listing(name, entry))


def _opened_listing(name: str, entry: Listing) -> Listing:
    """The files inside an entry that is a zip. Any other entry is returned as it is.

    So is a zip that is broken, or larger than one pupil's work may be.
    """
    with suppress(InvalidFile):  # A broken zip is reported later, in its pupil's row.
        if (file := entry.get(())) and is_zip(name) and file.size <= MAX_PUPIL_BYTES:
            return of_zip(file.read(), file.origin)
    return entry
