"""What a check can find in a pupil's program. A check that finds nothing passes.

A check yields each finding, or raises the finding if it cannot go on.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bullscows.rules import BullsCowsError
from bullscows.text.language import _
from bullscows.text.words import visible

# A report keeps this many of a long game's first lines, of its last lines, and of its columns.
SCREEN_START, SCREEN_END, SCREEN_WIDTH = 15, 45, 200


@dataclass(eq=False)
class Finding(Exception):
    """Something that a check has found, with the evidence for it.

    `why` says what was found, and `screen` is the game that shows it, as a player would have seen
    it. `cause` names the pupil's mistake, if the evidence proves what that was.
    """

    why: str
    screen: str = ""
    cause: str = ""
    code: str = ""  # The text of the program's line that an error names.

    def shown(self) -> dict[str, str]:
        """The four fields as a report shows them. A long game has its middle cut out."""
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
    """Raised by a check that cannot go on, because something that other checks test is broken.

    For example, a game that cannot be won has no count of guesses to check. `checks` names those
    other checks. If one of them has failed, the verdict is "blocked". If none has, nothing is
    proved, and the verdict is "open".
    """

    def __init__(self, *checks: str) -> None:
        self.checks = checks


class NoSandbox(BullsCowsError):
    """This computer cannot start the sandbox. That is no pupil's fault, so all marking stops."""


def first(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Only the first fault among these findings or, if there is no fault, the first doubt."""
    doubts = []
    for finding in findings:
        if isinstance(finding, Fault):
            yield finding
            return
        doubts.append(finding)
    yield from doubts[:1]


def could_not_follow(error: Exception) -> Doubt:
    """The doubt to report when the marker's own code raises an error on a pupil's program.

    A program can spoil the results that its interpreter sends back. That must not stop the marking
    of the rest of the class.
    """
    return Doubt(_("The marker could not follow it ({error}).", error=type(error).__name__))
