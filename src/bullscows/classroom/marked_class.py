"""Looking across a whole class: who shares a name, and whose programs are identical."""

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
    """The file of the teacher's decisions for each of these pupils, in the same order."""
    seen, found = Counter[tuple[str, ...]](), []
    for work in works:
        whose = work.folder, work.pupil, work.id, work.fingerprint
        found.append(DecisionFile(assignment, work, seen[whose]))
        seen[whose] += 1
    return found


def names(works: Sequence[Submission]) -> list[str]:
    """The name to show for each pupil.

    Pupils who share a name also get their number, as in "Ant (101)". If that does not tell them
    apart, they get the end of their work's path, as in "Ant (9B/Ant.py)".
    """
    # A Mac writes ü as two characters, and other systems as one.
    pupils = [normalize("NFC", work.pupil) for work in works]
    by_name, by_number = Counter(pupils), Counter(zip(pupils, (w.id for w in works), strict=True))

    def name(pupil: str, work: Submission) -> str:
        if by_name[pupil] == 1:
            return pupil
        if work.id and by_number[pupil, work.id] == 1:
            return f"{pupil} ({work.id})"
        return f"{pupil} ({PurePath(*PurePath(work.path).parts[-2:])})"

    return [*map(visible, map(name, pupils, works))]


def is_untouched(marks: Marks) -> bool:
    """Whether the pupil handed in a starter file unchanged, apart from blank space."""
    starters = {_tidied(starter(name)) for name in FILES}
    return bool(marks.main) and _tidied(marks.work.files[marks.main]) in starters


def same_programs(marks: Sequence[Marks]) -> list[list[int]]:
    """Each group of pupils whose programs are identical once tidied, as indexes into `marks`.

    The files that a program imports must match too. Untouched starters and empty files are left
    out, since they are no sign of copying.
    """
    groups: dict[tuple[bytes, ...], list[int]] = {}
    for seat, each in enumerate(marks):
        if each.main and each.work.files[each.main].strip() and not is_untouched(each):
            sources = sorted(_tidied(each.work.files[name]) for name in each.sources)
            groups.setdefault(tuple(sources), []).append(seat)
    return [seats for seats in groups.values() if len(seats) > 1]


def _tidied(source: bytes) -> bytes:
    """The source without its empty lines, and without spaces at the ends of lines."""
    return b"\n".join(line.rstrip() for line in source.splitlines() if line.strip())
