"""A class that has been marked, with the teacher's decisions and what its pupils have in common."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from unicodedata import normalize

from bullscows.classroom.assignment import Assignment
from bullscows.classroom.decisions import DecisionFile
from bullscows.classroom.downloads.submissions import Submission
from bullscows.classroom.marking import Marks
from bullscows.classroom.starters import FILES, starter
from bullscows.text.words import visible


def decision_files(assignment: Assignment, works: Sequence[Submission]) -> list[DecisionFile]:
    """Each pupil's file of decisions."""
    seen, found = Counter[tuple[str, ...]](), []
    for work in works:
        whose = work.folder, work.pupil, work.id, work.fingerprint
        found.append(DecisionFile(assignment, work, seen[whose]))
        seen[whose] += 1
    return found


def names(works: Sequence[Submission]) -> list[str]:
    """Each pupil's name. Those who share one also get their number, or else where their work is."""
    pupils = [normalize("NFC", work.pupil) for work in works]  # A Mac writes ü as two characters.
    by_name, by_number = Counter(pupils), Counter(zip(pupils, (w.id for w in works), strict=True))

    def name(pupil: str, work: Submission) -> str:
        if by_name[pupil] == 1:
            return pupil
        if work.id and by_number[pupil, work.id] == 1:
            return f"{pupil} ({work.id})"
        return f"{pupil} ({PurePath(*PurePath(work.path).parts[-2:])})"

    return [*map(visible, map(name, pupils, works))]


def is_untouched(marks: Marks) -> bool:
    """Whether the program is a starter, as it was handed out."""
    starters = {_tidied(starter(name)) for name in FILES}
    return bool(marks.main) and _tidied(marks.work.files[marks.main]) in starters


def same_programs(marks: Sequence[Marks]) -> list[list[int]]:
    """The places in the class of pupils whose programs are identical, but for blank space.

    An untouched starter, or an empty file, says nothing about whose work it is.
    """
    groups: dict[tuple[bytes, ...], list[int]] = {}
    for seat, each in enumerate(marks):
        if each.main and each.work.files[each.main].strip() and not is_untouched(each):
            sources = sorted(_tidied(each.work.files[name]) for name in each.sources)
            groups.setdefault(tuple(sources), []).append(seat)
    return [seats for seats in groups.values() if len(seats) > 1]


def _tidied(source: bytes) -> bytes:
    return b"\n".join(line.rstrip() for line in source.splitlines() if line.strip())
