"""What `mark` prints: how it understood a download, a class's table, one report, or JSON."""

from collections import Counter
from typing import Any

import click

from bullscows.classroom import marked_class, report
from bullscows.classroom.downloads.rows import Download
from bullscows.classroom.handouts import teachers_note
from bullscows.classroom.marking import Marks
from bullscows.cli.display import show_table
from bullscows.cli.terminal import say, show
from bullscows.text.words import listed, plural, visible

COLOURS = {"pass": "green", "fail": "red", "blocked": "red", "open": "yellow"}


def described(download: Download) -> str | None:
    """How a folder or a zip was understood. None for a file that was named alone."""
    pupils, path = plural(download.pupils, "pupil"), visible(download.path)
    if download.platform:
        several = " Each of a pupil's assignments has a row."
        line = f"{path} is a {download.platform} download, with {pupils}."
        return line + several * (len(download.submissions) > download.pupils)
    return None if download.is_one_file else f"Each entry of {path} is taken as a pupil: {pupils}."


def show_marks(marks: list[Marks]) -> None:
    """Print one pupil's report, or a table of several."""
    if len(marks) == 1:
        _show_report(marks[0])
        return
    names = marked_class.names([each.work for each in marks])
    headings = ["pupil", f">out of {marks[0].assignment.out_of}", "result", "notes"]
    show_table(headings, [*map(_row, marks, names)])
    show()
    for seats in marked_class.same_programs(marks):
        say(f"Identical programs: {listed(names[seat] for seat in seats)}.")
    results = Counter(each.result for each in marks)
    passed, to_look_at = results["pass"], results["look"]
    say(f"Passed: {passed} of {len(marks)}. To look at yourself: {to_look_at}.", bold=True)


def as_json(downloads: list[Download], marks: list[Marks]) -> dict[str, Any]:
    assignment = marks[0].assignment
    return {
        "assignment": assignment.name,
        "rules": assignment.rules.to_json(),
        "out_of": assignment.out_of,
        "downloads": [
            {"path": each.path, "platform": each.platform, "pupils": each.pupils}
            for each in downloads
        ],
        "files": [each.to_json() for each in marks],
        "identical": [
            [marks[seat].file for seat in seats] for seats in marked_class.same_programs(marks)
        ],
    }


def _show_report(marks: Marks) -> None:
    def style(text: str, kind: str) -> str:
        return click.style(text, fg=COLOURS.get(kind), dim=kind == "rule" or None)

    for line in report.lines(marks, style):
        is_quoted = line.startswith((f"{report.INDENT}|", f"{report.INDENT}>"))
        (show if is_quoted else say)(line)
    if marks.earlier:
        say(report.unapplied(marks))


def _row(marks: Marks, name: str) -> list[str]:
    notes = [f"Fails {listed(names)}." for names in [marks.named("fail")] if names]
    if blocked := marks.named("blocked"):
        notes.append(f"Blocked: {listed(blocked)}.")
    if marks.obstacle and marks.result == "look":
        notes.append(visible(marks.obstacle.why))
    elif marks.named("open") and marks.result == "look":
        notes.append(f"Open: {listed(marks.named('open'))}.")
    if set_by_teacher := teachers_note(marks):
        notes.append(f"Set by the teacher: {set_by_teacher}.")
    if marks.earlier:
        notes.append(report.unapplied(marks))
    least, most = marks.grade_range
    grade = f"{least:g} to {most:g}" if marks.grade is None else str(marks.grade)
    return [name, grade, marks.result, " ".join(notes)]
