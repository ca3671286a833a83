"""Finding the class in a folder or a zip, and the platform that it is from.

A download is a platform's if at least half of its entries are named in that platform's way. Any
other entry is one pupil, so only a platform's own naming can put two entries in one row. Folders
around a class are looked through:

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
    MAX_PUPIL,
    Submission,
    is_zip,
    submission,
)
from bullscows.files.documents import InvalidFile
from bullscows.text.words import visible

MOST_WRAPPERS = 3  # Folders and zips around a download.
SUBMITTED, WORKING = ("submitted files", "gesendete dateien"), "working files"
# How the files that we write start, also once a spreadsheet has saved them again.
REPORT_START, REPORT_ENDING = "Bulls and Cows: the marks of ", " - marks.txt"
OURS = re.compile(
    rf'{REPORT_START}|"?(pupil\W+file\W+grade|file\W+result|file\W+total)\W|{{"assignment": "'
)


def downloads(names: Sequence[str]) -> list[Download]:
    """The work of each of these files, and of each pupil in these folders and zips."""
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
    return [work for download in downloads(names) for work in download.submissions]


def is_class(path: Path) -> bool:
    return path.is_dir() or is_zip(path.name)


def _is_a_wrapper(name: str, files: Listing, top: Path, is_first_in_zip: bool) -> bool:
    """Whether the only entry of a download is a folder around the class, and not one pupil."""
    if not entries(files):
        return False
    work = submission(name, "", "", {parts: file for parts, file in files.items() if parts})
    # A program with the files that it imports is one pupil's.
    if len(work.starts) == 1 < len(work.programs) and "/" not in work.starts[0]:
        return False
    # A zip of a folder has that folder in it, and unzipping may add another of the same name.
    if is_first_in_zip or name == top.name:
        return True
    return len(work.starts) > 2 or len({PurePosixPath(each).parent for each in work.starts}) > 1


def _downloads(top: Path, found: Entries) -> list[Download]:
    if recognised := _recognised(found, top.name):
        return [shared_out(top, found, *recognised)]
    inner, rest = _inner_downloads(top, found, MOST_WRAPPERS)
    return inner + ([shared_out(top, rest, None, [])] if rest else [])


def _inner_downloads(top: Path, found: Entries, depth: int) -> tuple[list[Download], Entries]:
    """The downloads among these entries, and the entries that hold none."""
    inner, rest = list[Download](), Entries()
    for name, entry in found.items():
        path, inside = top / name, _opened(name, entry) if depth else {}
        recognised = _recognised(inside, name)
        # One pupil's own files may look like a platform's by chance, but not like two pupils'.
        if recognised and (_is_sure(*recognised, name) or len(found) == 1):
            inner.append(shared_out(path, inside, *recognised))
        elif inside and (deeper := _inner_downloads(path, inside, depth - 1))[0]:
            inner += deeper[0] + ([shared_out(path, deeper[1], None, [])] if deeper[1] else [])
        else:
            rest[name] = entry
    if sent := {w.pupil for each in inner if each.platform == TEAMS.name for w in each.submissions}:
        # The folder of working copies has the same pupils' folders, whatever it is called.
        copies = (name for name in rest if sent & {*entries(rest[name])})
        rest = {name: rest[name] for name in rest.keys() - {*copies}}
    return inner, {name: found[name] for name in found if name in rest}


def _recognised(found: Entries, folder: str = "") -> tuple[Platform, list[Piece]] | None:
    for platform in PLATFORMS:
        pieces = [*platform.pieces(found)]
        named = {piece.entry for piece in pieces}
        if platform is TEAMS and (folder.lower() in SUBMITTED or 2 * len(named) >= len(found) > 0):
            # Teams leaves out the folder of a version at times, but each folder is still a pupil.
            folders = {name: own for name, own in found.items() if not own.get(())}
            return platform, [each for name in folders for each in teams_pupil(name, folders[name])]
        is_half = bool(named) and 2 * len(named) >= len(found.keys() - {*platform.own_files})
        # Files such as hw_10_4417_ant.py and hw_10_4418_bee.py are not one pupil's.
        if is_half and (_is_sure(platform, pieces, folder) or len(named) == 1):
            return platform, pieces
    return None


def _is_sure(platform: Platform, pieces: list[Piece], folder: str) -> bool:
    has_two_names = len({piece.pupil for piece in pieces}) > 1
    return platform.is_distinct or has_two_names or folder.lower() in SUBMITTED


def _pupils_entries(listing: Listing) -> Entries:
    """The entries, without Teams' working copies, our own files, or a folder of only those."""
    found = entries(listing)
    return {
        name: entry
        for name, entry in found.items()
        if name.lower() != WORKING and not _is_ours(name, entry)
    }


def _is_ours(name: str, entry: Listing) -> bool:
    files = [*filter(None, _opened_listing(name, entry).values())]
    with suppress(InvalidFile):
        others = (file for file in files if not file.origin.endswith(REPORT_ENDING))
        starts = (file.read(100).replace(b"\0", b"").decode("ascii", "ignore") for file in others)
        return bool(files) and all(map(OURS.match, starts))
    return False


def _opened(name: str, entry: Listing) -> Entries:
    """The entries inside a folder or a zip."""
    return _pupils_entries(_opened_listing(name, entry))


def _opened_listing(name: str, entry: Listing) -> Listing:
    with suppress(InvalidFile):  # Its own row says why.
        if (file := entry.get(())) and is_zip(name) and file.size <= MAX_PUPIL:
            return of_zip(file.read(), file.origin)
    return entry
