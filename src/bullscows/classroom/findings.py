"""What a check can find. One that finds none of these passes.

A check yields each finding, or raises it if it cannot go on.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bullscows.rules import BullsCowsError
from bullscows.text.language import _
from bullscows.text.words import visible

SCREEN_START, SCREEN_END, SCREEN_WIDTH = 15, 45, 200  # Lines and columns that a report keeps.


@dataclass(eq=False)
class Finding(Exception):
    """What was found, the game that shows it as it looked on screen, and any cause it proves."""

    why: str
    screen: str = ""
    cause: str = ""
    code: str = ""  # The line of the program that an error names.

    def shown(self) -> dict[str, str]:
        """As a report has it, with a long game cut in the middle."""
        lines = [line[:SCREEN_WIDTH].rstrip() for line in self.screen.strip("\n").split("\n")]
        if len(lines) > SCREEN_START + SCREEN_END:
            lines[SCREEN_START:-SCREEN_END] = ["[...]"]
        code, screen = visible(self.code[:SCREEN_WIDTH]), "\n".join(lines)
        return {"why": visible(self.why), "code": code, "cause": self.cause, "screen": screen}


class Fault(Finding):
    """Evidence that the program is wrong. The check fails."""


class Doubt(Finding):
    """Something that the marker cannot settle. The check is open, unless it also finds a fault."""


class DoesNotStart(Doubt):
    """The program has an error before its game, or has no game. A teacher decides what it earns."""


class Missing(Finding):
    """The program lacks a function that the assignment only suggests. The check is not counted."""


class Blocked(Exception):
    """The check needs something that another check is about, and that does not work.

    It is blocked if one of these `checks` has failed. If none has, nothing is proved, and it is
    open.
    """

    def __init__(self, *checks: str) -> None:
        self.checks = checks


class NoSandbox(BullsCowsError):
    """This computer cannot start the sandbox. That is no pupil's fault, so all marking stops."""


def first(findings: Iterable[Finding]) -> Iterator[Finding]:
    """One finding of a kind is enough: the first fault or, with none, the first doubt."""
    doubts = []
    for finding in findings:
        if isinstance(finding, Fault):
            yield finding
            return
        doubts.append(finding)
    yield from doubts[:1]


def unfollowed(error: Exception) -> Doubt:
    """A program can spoil what its own interpreter reports, and that must cost no one else."""
    return Doubt(_("The marker could not follow it ({error}).", error=type(error).__name__))
