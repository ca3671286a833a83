"""Writing the CSV and the reports of `mark`, so that no edit to the earlier ones is lost.

Earlier files that differ from the new ones are first moved to a dated name beside them.
"""

import zipfile
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import chain, count
from pathlib import Path

from bullscows.classroom import handouts
from bullscows.classroom.downloads.classes import REPORT_ENDING, REPORT_START
from bullscows.classroom.downloads.submissions import is_zip
from bullscows.classroom.marking import Marks
from bullscows.cli.files import check_output, explained, write_file
from bullscows.files.documents import InvalidFile
from bullscows.text.words import plural, visible

# Also as a spreadsheet saves it again, perhaps with the teacher's own columns among ours.
MARKS_FILE = r'"?(pupil\W.*\bgrade\W.*\bflagged|file,result,extractDigits)\b'

Tell = Callable[[str], None]


def write_csv(name: str, marks: list[Marks], tell: Tell) -> None:
    _replace(name, handouts.marks_csv(marks).encode(), MARKS_FILE, tell)


def write_feedback(path: Path, marks: list[Marks], tell: Tell) -> None:
    """Write the reports into a folder or, for a name that ends in .zip, into a platform's zip."""
    if not is_zip(path.name):
        _write_folder(path, handouts.reports(marks), tell)
        return
    if check_output(str(path), "PK") and not _is_of_reports(path):
        raise InvalidFile(
            f"Cannot write {path}: that would overwrite another zip. Give another name."
        )
    _replace(str(path), handouts.zipped(handouts.reports(marks, for_platform=True)), "PK", tell)
    if by_hand := sum(not each.work.return_as for each in marks):
        tell(
            f"No platform takes back {plural(by_hand, 'report')} in {visible(str(path))}. Hand out "
            f"those whose names end in {REPORT_ENDING!r} yourself."
        )


def _replace(name: str, data: bytes, kind: str, tell: Tell) -> None:
    if earlier := check_output(name, kind):
        with explained("write", name):
            if (old := earlier.read_bytes()) != data:
                # A copy, so that the file itself is still there if the new one cannot be written.
                (kept := _dated(earlier, earlier.suffix)).touch(earlier.stat().st_mode & 0o777)
                kept.write_bytes(old)
                tell(f"The earlier {visible(name)} differs, and is kept as {visible(kept.name)}.")
    write_file(name, data, kind)


def _write_folder(folder: Path, reports: dict[str, bytes], tell: Tell) -> None:
    with explained("write in the folder", str(folder)):
        folder.mkdir(parents=True, exist_ok=True)
        earlier = [path for path in folder.iterdir() if _is_report(path)]
        if any(reports.get(path.name) != path.read_bytes() for path in earlier):
            (kept := _dated(folder.resolve(), "")).mkdir(folder.stat().st_mode & 0o777)
            for path in earlier:
                path.rename(kept / path.name)
            tell(f"The earlier reports differ, and are moved to {visible(str(kept))}.")
    for name, data in reports.items():
        write_file(str(folder / name), data, REPORT_START)


def _is_report(path: Path) -> bool:
    """By its name or its first line, since a teacher may have changed either."""
    if path.suffix != ".txt" or not path.is_file():
        return False
    with path.open("rb") as file:
        return path.name.endswith(REPORT_ENDING) or REPORT_START.encode() in file.read(100)


def _is_of_reports(path: Path) -> bool:
    """Whether at least half of a zip's files are reports, since a teacher may have added some."""
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        return 2 * sum(name.endswith("marks.txt") for name in names) >= len(names)
    return False


def _dated(path: Path, ending: str) -> Path:
    """A free name beside this one, such as `marks 2026-11-02 1015.csv`."""
    stem = f"{path.name.removesuffix(ending)[:100]} {datetime.now():%Y-%m-%d %H%M}"
    stems = chain([stem], (f"{stem} ({number})" for number in count(2)))
    return next(free for each in stems if not (free := path.with_name(each + ending)).exists())
