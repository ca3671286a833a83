"""Counting a program's work, and stopping one that hangs at the line where it does."""

import ast
import linecache
import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import time
from types import CodeType, FrameType
from typing import Any, NoReturn

from bullscows.analysis.tracebacks import place
from bullscows.classroom.inside.world import counted
from bullscows.classroom.protocol import FOLDER, MAX_WORK, NEWS_SECONDS, Tell
from bullscows.text.language import N_, _
from bullscows.text.words import grouped

# Translators: {place} is like "Bulls.py, line 3". "It" is the pupil's program.
ENDLESS = N_("{place}: it was still running after {count} rounds of its loops.")
LATE = "{place}: it was still running after {seconds:g} s."
WORK_BETWEEN_LOOKS = 100  # The limits are tested only this often, to keep the counting quick.

# sys.monitoring needs Python 3.12. The interpreter has it, but an older Python imports this too.
_MONITORING: Any = getattr(sys, "monitoring", None)
_FINDER, _COUNTER = 3, 4  # Two of the numbers that sys.monitoring leaves free for tools.
# Work inside the library is not counted, except for each draw of a whole number and each item from
# `itertools.permutations` or `product`. A program can spend most of its time in those.
_ALSO_COUNTED = random.Random._randbelow.__code__, counted.__code__  # type: ignore[attr-defined]
_REACHED: set[tuple[str, int]] = set()  # The file and number of each line that has been told of.


class Stopped(BaseException):
    """Raised inside the program to end it. If the program catches it, it is raised again."""


class Watch:
    """Counts a program's work, and stops the program if one step takes more than MAX_WORK.

    Work is rounds of loops and calls of functions. A step is the reply to one line of input, or one
    call of a function that is being tested. A bot's step is limited to `seconds` instead, since
    that is the limit which the teacher sets.
    """

    def __init__(self, tell: Tell, seconds: float | None = None) -> None:
        self.tell, self._seconds = tell, seconds
        self.fault: str | None = None
        self.code = ""  # The text of the line that the fault names.
        self.stopped, self.step_name, self.steps = False, "", 0
        self.work = self._work_before_step = self._next_look = 0
        self._step_started = self._told = time()
        self.last_calls: dict[CodeType, FrameType] = {}

    @contextmanager
    def capped(self) -> Iterator[None]:
        """Count and limit the work of the pupil's code in this block. A stop just ends it."""
        self.stopped, self.fault = False, None
        self.step()
        _install()
        _listen(JUMP=self._count, PY_START=self._count, LINE=self._reached)
        with suppress(Stopped):
            yield
        _listen(JUMP=None, PY_START=None, LINE=None)

    def keep_last_calls(self) -> None:
        """Start keeping the frame of each function's latest call, so its variables outlast it."""

        def started(code: CodeType, offset: int) -> None:
            self.last_calls[code] = sys._getframe(1)
            self._count(code, offset)

        _listen(PY_START=started)

    def step(self, name: str = "") -> None:
        """Begin a new step, whose work, time and output are counted from zero."""
        if self.stopped:
            raise Stopped
        self.steps += 1
        self.step_name, self._step_started, self._work_before_step = name, time(), self.work
        if self._step_started - self._told > NEWS_SECONDS:
            self._told = self._step_started
            self.tell("step", name)

    def stop(self, reason: str | None = None) -> NoReturn:
        """End the program, by raising `Stopped`.

        `reason` is a message such as ENDLESS. If it is given, the stop is recorded as a `fault`, at
        the line where the program is stuck. Otherwise the program has done nothing wrong.
        """
        if reason and not self.stopped:
            values = {"count": grouped(MAX_WORK), "seconds": self._seconds}
            line = _stuck_at()
            self.fault = _(reason, place=place(*line) if line else _("The program"), **values)
            self.code = linecache.getline(*line).strip() if line else ""
        self.stopped, self._next_look = True, 0
        raise Stopped

    def _count(self, code: CodeType, offset: int, destination: int = 0) -> None:
        """Count one unit of work. Python calls this at each round of a loop and at each call."""
        self.work += 1
        if self.work >= self._next_look:
            self._look()

    def _look(self) -> None:
        """Stop the program if its step has gone over the limit on work, or a bot's on time."""
        if self.stopped:
            raise Stopped
        self._next_look = self.work + WORK_BETWEEN_LOOKS
        done = self.work - self._work_before_step
        if self._seconds is not None:
            if time() - self._step_started > self._seconds:
                self.stop(LATE)
        elif done > MAX_WORK:
            self.stop(ENDLESS)
        elif done > WORK_BETWEEN_LOOKS and done % (MAX_WORK // 10) < WORK_BETWEEN_LOOKS:
            # A long step sends news at each tenth of MAX_WORK. Otherwise a slow machine could stop
            # it for silence before the count proves that it hangs.
            self.tell("step", "")

    def _reached(self, code: CodeType, line: int) -> object:
        """Tell the runner of each line when it is first reached, so a backstop can name a line."""
        if _is_own(code) and (code.co_filename, line) not in _REACHED:
            _REACHED.add((code.co_filename, line))
            self.tell("line", place(code.co_filename, line))
        return _MONITORING.DISABLE


def own_frames() -> list[FrameType]:
    """The pupil's frames that led to this call, innermost first."""
    return [frame for frame, _ in traceback.walk_stack(sys._getframe()) if _is_own(frame.f_code)]


def _is_own(code: CodeType) -> bool:
    """Whether this code is from one of the pupil's files."""
    return code.co_filename.startswith(FOLDER)


def _install() -> None:
    """Set up sys.monitoring, once, so that the pupil's code is counted and the library's is not.

    The finder hears of the first call of every function. If the function is the pupil's, the finder
    turns on the counter's events for it. So the rest of the library runs at full speed.
    """
    events = _MONITORING.events

    def found(code: CodeType, _: int) -> object:
        if _is_own(code):
            _MONITORING.set_local_events(_COUNTER, code, work | events.LINE)
        return _MONITORING.DISABLE

    if not _MONITORING.get_tool(_FINDER):
        work = events.JUMP | events.PY_START
        _MONITORING.use_tool_id(_FINDER, "bullscows finder")
        _MONITORING.use_tool_id(_COUNTER, "bullscows counter")
        _MONITORING.register_callback(_FINDER, events.PY_START, found)
        _MONITORING.set_events(_FINDER, events.PY_START)
        for code in _ALSO_COUNTED:
            _MONITORING.set_local_events(_COUNTER, code, work)


def _listen(**callbacks: object) -> None:
    """Set the counter's callback for each named event of sys.monitoring. None removes it."""
    for event, callback in callbacks.items():
        _MONITORING.register_callback(_COUNTER, getattr(_MONITORING.events, event), callback)


def _stuck_at() -> tuple[str, int] | None:
    """The file and line to blame for a hang, or None if none of the pupil's code is running.

    That is the start of the innermost `while` loop that the program is in, even if the loop is in a
    calling function. With no such loop, it is the line that is running.
    """
    lines = [(frame.f_code.co_filename, frame.f_lineno) for frame in own_frames()]
    for file, line in dict.fromkeys(lines):
        with suppress(SyntaxError):  # The program may have rewritten its own file.
            nodes = ast.walk(ast.parse("".join(linecache.getlines(file))))
            loops = [node for node in nodes if isinstance(node, ast.While)]
            if around := [w.lineno for w in loops if w.lineno <= line <= (w.end_lineno or 0)]:
                return file, max(around)
    return lines[0] if lines else None
