"""The marked class, as the desk's pages need it."""

import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bullscows.classroom import marked_class
from bullscows.classroom.decisions import Decision, DecisionFile
from bullscows.classroom.downloads.submissions import Submission
from bullscows.classroom.findings import Doubt
from bullscows.classroom.gradebooks import Gradebook
from bullscows.classroom.marking import Marks, mark
from bullscows.classroom.playing.runs import Playthrough, Runs
from bullscows.classroom.protocol import PUPIL_SECONDS, Runner
from bullscows.classroom.recording import Recording
from bullscows.classroom.sandbox import run_each
from bullscows.text.language import ENGLISH, spoken


class Question(NamedTuple):
    """Open checks of one pupil that one press settles. Several have the same reason."""

    seat: int
    checks: tuple[str, ...]


class Desk:
    """A class's marks. A pupil is known by their `seat`, which is their place in the class.

    Decisions are read from their files each time, so that another desk's are seen too.
    """

    def __init__(
        self, marks: Sequence[Marks], recordings: Sequence[Recording], files: Sequence[DecisionFile]
    ) -> None:
        self.assignment, self.seats = marks[0].assignment, range(len(marks))
        self.names = marked_class.names([each.work for each in marks])
        self.same_programs = marked_class.same_programs(marks)
        self.untouched = [seat for seat in self.seats if marked_class.is_untouched(marks[seat])]
        # Each that was given, with its file's name. A page names its own by its place here.
        self.gradebooks: list[tuple[str, Gradebook]] = []
        self._recordings, self._files, self._lock = recordings, files, threading.Lock()
        self._found = {(seat, ENGLISH): each for seat, each in enumerate(marks)}

    def marks(self) -> list[Marks]:
        """Each pupil's, with the reasons in English."""
        return [
            self._found[seat, ENGLISH].decided(*self._files[seat].load()) for seat in self.seats
        ]

    def worded(self, seat: int) -> Marks:
        """One pupil's marks, with the reasons in the language that is spoken."""
        if (key := (seat, spoken())) not in self._found:
            work = self._found[seat, ENGLISH].work
            self._found[key] = mark(self.assignment.reworded(), work, self._recordings[seat])
        return self._found[key].decided(*self._files[seat].load())

    def questions(self) -> list[Question]:
        """What is still open. A game that could not be played is one question."""
        found = []
        for seat, marks in enumerate(self.marks()):
            still_open = [e for e in marks.checks if e.verdict == "open" and marks.result == "look"]
            unplayed = tuple(e.check.name for e in still_open if e.findings == (marks.obstacle,))
            own = [(each.check.name,) for each in still_open if each.check.name not in unplayed]
            found += [Question(seat, checks) for checks in (unplayed, *own) if checks]
        return found

    def decide(self, seat: int, change: Callable[[Decision], Decision]) -> None:
        """Change the decision on one pupil's work, and save it."""
        with self._lock:
            self._files[seat].save(change(self._files[seat].load()[0]))

    def play(self, seat: int, seed: int, typed: list[str]) -> Playthrough | Doubt:
        """Run a pupil's program in the sandbox, from its start, and type these lines into it."""
        marks = self._found[seat, ENGLISH]

        def run(_: Submission, runner: Runner) -> Playthrough | Doubt:
            try:
                return Runs(runner, marks.main, []).run(seed, typed, None, [])
            except Doubt as stopped:
                return stopped

        return run_each([marks.work], run, PUPIL_SECONDS, 1, lambda _: None)[0]
