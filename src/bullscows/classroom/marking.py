"""Marking one pupil's work: a verdict for each check, and a grade once none is open."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import cache, cached_property
from pathlib import PurePosixPath
from typing import Any, Literal, NamedTuple

from bullscows.analysis.tracebacks import place
from bullscows.classroom.assignment import Assignment, Check
from bullscows.classroom.decisions import Decision
from bullscows.classroom.downloads.sources import imported_names
from bullscows.classroom.downloads.submissions import MOST_PROGRAMS, Submission
from bullscows.classroom.excerpts import Excerpts, excerpts
from bullscows.classroom.findings import (
    Blocked,
    DoesNotStart,
    Doubt,
    Fault,
    Finding,
    Missing,
    NoSandbox,
    could_not_follow,
)
from bullscows.classroom.playing.player import Player
from bullscows.classroom.playing.runs import Runs
from bullscows.classroom.protocol import Runner
from bullscows.text.language import _
from bullscows.text.words import listed, paragraph, visible

Verdict = Literal["pass", "fail", "open", "blocked", "missing"]


class Judged(NamedTuple):
    """A check with its verdict, and the findings that led to that verdict."""

    check: Check
    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    blocked_by: str = ""  # The name of the failed check that prevents this one.
    by_teacher: bool = False

    @property
    def why(self) -> str:
        return paragraph(visible(each.why) for each in self.findings)

    @property
    def cause(self) -> str:
        return paragraph(each.cause for each in self.findings if each.cause)


@dataclass(frozen=True)
class Marks:
    """One pupil's marks.

    `found` has the marker's own verdicts. `checks`, `result` and `grade` take the teacher's
    `decision` into account as well.
    """

    assignment: Assignment
    work: Submission
    main: str  # Which of the work's programs was marked. Empty if it has none.
    found: list[Judged]
    obstacle: Finding | None = None  # Why the game could not be played, if it could not.
    excerpts: Excerpts = field(default_factory=Excerpts)
    secrets: dict[int, str] = field(default_factory=dict)  # The secret of each game, by its seed.
    decision: Decision = field(default_factory=Decision)
    earlier: Decision = field(default_factory=Decision)  # On the pupil's other work. Not applied.

    def decided(self, decision: Decision, earlier: Decision) -> "Marks":
        """A copy with the teacher's decisions, as `DecisionFile.load` gives them."""
        return replace(self, decision=decision, earlier=earlier)

    @cached_property
    def checks(self) -> list[Judged]:
        """The verdicts that count: the teacher's where there is one, and otherwise the marker's.

        A blocked check becomes open if the teacher passes the check that blocked it.
        """
        verdicts, checks = self.decision.verdicts, []
        for each in self.found:
            if verdict := verdicts.get(each.check.name):
                each = each._replace(verdict=verdict, by_teacher=True)
            elif verdicts.get(each.blocked_by) == "pass":
                each = each._replace(verdict="open")
            checks.append(each)
        return checks

    @property
    def file(self) -> str:
        """The path of the marked program in the download or, if there is none, of the work."""
        return self.work.programs.get(self.main, self.work.path)

    @property
    def sources(self) -> list[str]:
        """The names of the marked program, the pupil's files that it imports, and so on."""
        names = [self.main] if self.main else []
        for name in names:
            imported = imported_names(self.work.files[name].decode())
            wanted = (each for each in self.work.programs if PurePosixPath(each).stem in imported)
            names += [each for each in wanted if each not in names]
        return names

    @property
    def has_set_grade(self) -> bool:
        return self.decision.grade is not None

    def named(self, verdict: Verdict) -> list[str]:
        """The names of the checks that have this verdict."""
        return [each.check.name for each in self.checks if each.verdict == verdict]

    @property
    def result(self) -> Literal["pass", "fail", "look"]:
        """The result of the whole work. It is "look" while the teacher has something to settle."""
        if self.has_set_grade:
            return "pass" if self.decision.grade == self.decision.out_of else "fail"
        if self.named("open") or len(self.named("missing")) == len(self.checks):
            return "look"
        return "fail" if self.named("fail") or self.named("blocked") else "pass"

    def worth(self, judged: Judged) -> float:
        """The points that a check can earn. A missing function's points go to the other checks."""
        if judged.verdict == "missing":
            return 0
        whole = sum(each.check.weight for each in self.checks if each.verdict != "missing")
        return self.assignment.out_of * judged.check.weight / whole

    @property
    def grade_range(self) -> tuple[float, float]:
        """The grade if every open check fails, and the grade if every open check passes."""
        if self.decision.grade is not None:
            grade = round(self.decision.grade * self.assignment.out_of / self.decision.out_of, 2)
            return grade, grade
        least = sum(self.worth(each) for each in self.checks if each.verdict == "pass")
        doubtful = sum(self.worth(each) for each in self.checks if each.verdict == "open")
        return round(float(least), 1), round(float(least + doubtful), 1)

    @property
    def grade(self) -> float | None:
        """The grade, or None while the result is "look"."""
        return None if self.result == "look" else self.grade_range[0]

    def to_json(self) -> dict[str, Any]:
        """This pupil's entry in the `files` of `mark --json`."""
        return {
            "pupil": self.work.pupil,
            "id": self.work.id,
            "file": self.file,
            "result": self.result,
            "grade": self.grade,
            "range": self.grade_range,
            "passed": self.result == "pass",
            "flagged": self.result == "look",
            "error": self.obstacle and visible(self.obstacle.why),
            "set_by_teacher": self.has_set_grade or any(each.by_teacher for each in self.checks),
            "comment": self.decision.comment,
            "earlier_decision": asdict(self.earlier) if self.earlier else None,
            "checks": [self._check_json(each) for each in self.checks],
        }

    def _check_json(self, judged: Judged) -> dict[str, Any]:
        findings = [each.shown() for each in judged.findings]
        return {
            "name": judged.check.name,
            "sentence": judged.check.sentence,
            "worth": round(self.worth(judged), 2),
            "verdict": judged.verdict,
            "set_by_teacher": judged.by_teacher,
            "passed": {"pass": True, "fail": False}.get(judged.verdict),
            "why": judged.why,
            "cause": judged.cause,
            "screen": findings[0]["screen"] if findings else "",
            "findings": findings,
        }


def mark(assignment: Assignment, work: Submission, runner: Runner) -> Marks:
    """Mark a pupil's work. If it has several programs, a few are tried, and the best counts."""
    if work.error:
        obstacle = Doubt(work.error)
        checks = [Judged(check, "open", (obstacle,)) for check in assignment.counted]
        return Marks(assignment, work, "", checks, obstacle)
    tried = []
    for main in [*work.programs][:MOST_PROGRAMS]:
        tried.append(marks := _mark_program(assignment, work, runner, main))
        if marks.result == "pass":
            return marks
    # A program whose game cannot be played may still earn points for its functions.
    if not (played := [marks for marks in tried if not marks.obstacle]):
        return max(tried, key=lambda marks: marks.grade_range[0])
    # The best is the program that may yet get the highest grade. Certain points break a tie.
    best = max(played, key=lambda marks: marks.grade_range[::-1])
    # A program that was not tried, or that the marker could not play, may be the pupil's real game
    # if it asks for input. A program that was seen not to start is ruled out.
    known = [each.main for each in tried if isinstance(each.obstacle, DoesNotStart | None)]
    unknown = [name for name in work.starts if name not in known and b"input" in work.files[name]]
    return _left_open(best, unknown) if unknown else best


def _left_open(marks: Marks, others: list[str]) -> Marks:
    """A copy with each failed or blocked check made open, since the `others` may do better.

    `others` are the names of the pupil's programs that could not be marked.
    """
    why = _(
        "This is {file}. The pupil’s {others} could not be marked, and may do better.",
        file=marks.main,
        others=listed(others[:5]),
    )
    doubt = Doubt(why)
    found = [
        Judged(each.check, "open", (doubt, *each.findings))
        if each.verdict in ("fail", "blocked")
        else each
        for each in marks.found
    ]
    return replace(marks, found=found)


def _mark_program(assignment: Assignment, work: Submission, runner: Runner, main: str) -> Marks:
    """Run every counted check on `main`, which is one of the work's programs."""
    rules, checks = assignment.rules, {check.name: check for check in assignment.checks}
    # A program may ask how many guesses or digits to play with, and must get the rules' numbers.
    answers = [*assignment.answers, str(rules.max_guesses or 50), str(rules.length)]
    player = Player(Runs(runner, main, answers), rules, assignment.labels)
    if obstacle := player.obstacle:
        advice = [*work.encoding_notes(obstacle.why), *_first_todo(main, work.files[main])]
        obstacle.why = paragraph([obstacle.why, *advice])

    @cache
    def judge(name: str) -> Judged:
        return _judged(checks[name], player, judge)

    judged = [judge(check.name) for check in assignment.counted]
    return Marks(assignment, work, main, judged, player.obstacle, excerpts(player), player.secrets)


def _judged(check: Check, player: Player, judge: Callable[[str], Judged]) -> Judged:
    """Run a check, and turn its findings into a verdict.

    It fails on any fault, is open on a doubt, and passes if it finds nothing. If it raises
    `Blocked`, `judge` gives the verdicts of the other checks that it names.
    """
    findings: list[Finding] = []
    needed: tuple[str, ...] = ()
    try:
        for finding in check.function(player):
            findings.append(finding)  # One by one, to keep them if the check then raises.
    except Finding as last:
        findings.append(last)
    except Blocked as blocked:
        needed = blocked.checks
    except (NoSandbox, MemoryError):  # These are the computer's troubles, and not the pupil's.
        raise
    except Exception as error:
        findings.append(could_not_follow(error))
    if faults := [each for each in findings if isinstance(each, Fault)]:
        return Judged(check, "fail", tuple(faults))
    for other in (judge(name) for name in needed if name != check.name):
        if other.verdict == "fail":
            # Translators: {check} is the name of another check, and {fault} is a whole sentence.
            why = _(
                "This cannot be tried until the fault in “{check}” is mended. {fault}",
                check=other.check.title,
                fault=other.findings[0].why,
            )
            return Judged(check, "blocked", (Finding(why),), other.check.name)
    if needed:
        findings.append(Doubt(_("The marker could not play the games that this needs.")))
    if any(isinstance(each, Missing) for each in findings):
        return Judged(check, "missing")
    return Judged(check, "open" if findings else "pass", tuple(findings))


def _first_todo(name: str, source: bytes) -> list[str]:
    """For an unfinished starter, a sentence that says which function has the first TODO.

    The sentence comes in a list, which is empty if there is no TODO or no function above it.
    """
    if not (todo := re.search(rb"(?m)^[ \t]*# TODO", source)):
        return []
    line = source.count(b"\n", 0, todo.start()) + 1
    if not (functions := re.findall(rb"(?m)^def (\w+)", source[: todo.start()])):
        return []
    # Translators: TODO is the word in the starter file. {place} is like "Bulls.py, line 3".
    why = _(
        "The first TODO is in {function}, at {place}.",
        function=functions[-1].decode(),
        place=place(name, line),
    )
    return [why]
