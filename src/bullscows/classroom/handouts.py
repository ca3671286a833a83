"""The files that a marking gives: the CSV, and the reports, loose or in a platform's zip."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from itertools import chain, count

from bullscows.classroom import marked_class, report
from bullscows.classroom.downloads.classes import REPORT_ENDING, REPORT_START
from bullscows.classroom.marking import Marks
from bullscows.files.spreadsheet import Cell, csv_text
from bullscows.text.words import listed, visible

# A zip says which system made it. Some programs misread a name in UTF-8 if that is Windows.
UNIX = 3


def marks_csv(marks: Sequence[Marks]) -> str:
    """The class's CSV: a row for each pupil, with the grade, the verdicts and the reasons."""
    checks = [each.check.name for each in marks[0].checks]
    start = ["pupil", "file", "grade", "result", "flagged", "id"]
    return csv_text([[*start, *checks, "set_by_teacher", "comment", "why"], *map(_cells, marks)])


def reports(marks: Sequence[Marks], for_platform: bool = False) -> dict[str, bytes]:
    """Each pupil's report, keyed by a file name such as `Ant - marks.txt`. No two names clash.

    With `for_platform`, a report gets the name under which the pupil's platform takes it back, if
    there is such a name.
    """
    found: dict[str, bytes] = {}
    taken = set[str]()
    for each, pupil in zip(marks, marked_class.names([m.work for m in marks]), strict=True):
        # The name must be legal and short enough on any system, and not lead out of the folder.
        stem = re.sub(r"[^\w ,'()-]", "_", pupil).encode()[:180].decode(errors="ignore").strip()
        stems = chain([stem or "pupil"], (f"{stem} ({number})" for number in count(2)))
        names = chain([each.work.return_as] * for_platform, (s + REPORT_ENDING for s in stems))
        name = next(name for name in names if name and name.casefold() not in taken)
        taken.add(name.casefold())
        lines = [REPORT_START + pupil, "", *report.lines(each)]
        found[name] = "\n".join([*lines, ""]).encode(errors="replace")
    return found


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip of these files. It records no real times, so the same files give the same bytes."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, contents in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = UNIX, 0o644 << 16
            archive.writestr(member, contents)
    return data.getvalue()


def teachers_note(marks: Marks) -> str:
    """What the teacher has set, such as "grade and scores", or else an empty string."""
    set_ = ["grade"] * marks.has_set_grade + [e.check.name for e in marks.checks if e.by_teacher]
    return listed(set_) if set_ else ""


def _cells(marks: Marks) -> list[Cell]:
    """One pupil's row of the CSV."""
    reasons = [visible(marks.obstacle.why)] if marks.obstacle else []
    for each in marks.checks:
        if each.findings and each.findings != (marks.obstacle,) and each.verdict != "pass":
            reasons.append(f"{each.check.name}: {each.why} {each.cause}".strip())
    reasons += [report.unapplied(marks)] if marks.earlier else []
    work, flagged = marks.work, "yes" if marks.result == "look" else ""
    # An ID is written as a number, so that a spreadsheet can look it up in the platform's sheet. It
    # stays text if a spreadsheet would alter it: if it starts with 0, or has over 15 digits.
    number = int(work.id) if re.fullmatch("[1-9][0-9]{0,14}", work.id) else visible(work.id)
    start = [visible(work.pupil), visible(marks.file), marks.grade, marks.result, flagged, number]
    verdicts = [each.verdict for each in marks.checks]
    return [*start, *verdicts, teachers_note(marks), marks.decision.comment, "\n".join(reasons)]
