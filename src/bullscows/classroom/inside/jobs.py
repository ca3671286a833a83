"""What the interpreter does with a pupil's files. A job and its result are JSON objects.

A job runs the program afresh, and reports only what happened and how much `work` it took. Any
result may have a `fault`, with the `code` of its line. It `needs_more` too if the program wants
what the interpreter lacks, and so may be right elsewhere.
"""

import errno
import inspect
import io
import json
import reprlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bullscows.analysis.tracebacks import describe_error, last_own_frame
from bullscows.classroom.inside import contest
from bullscows.classroom.inside.keyboard import Keyboard
from bullscows.classroom.inside.program import Program, opened
from bullscows.classroom.inside.watch import Stopped, Watch
from bullscows.classroom.inside.world import seeded_world
from bullscows.classroom.protocol import FOLDER, Questions, Result, Tell
from bullscows.rules import Rules

FEWEST_CALLS = 10


def run(job: str, tell: Tell) -> str:
    """Do the job that `name` names on the file `main`. A bot has so many `seconds` for a step."""
    asked = json.loads(job)
    watch = Watch(tell, asked.get("seconds"))
    do: Any = {"play": play, "call": call, "measure": measure}[asked["name"]]
    with opened(Path(FOLDER, asked["main"]), watch) as program:
        result = do(program, **asked["arguments"])
    return json.dumps(result | {"work": watch.work}, default=reprlib.repr, skipkeys=True)


def play(
    program: Program,
    seed: int,
    entries: list[str],
    questions: Questions | None,
    paths: list[str] | None,
) -> Result:
    """Run a game, and give its `turns`."""
    keyboard, farewell = Keyboard(program, entries, questions, paths), ""
    with seeded_world(seed), keyboard.plugged_in(), _attempt(program) as result:
        try:
            program.run("__main__")
        except SystemExit as end:
            farewell = "" if isinstance(end.code, int | None) else str(end.code)
    program.watch.stopped = False  # Or what a stream of its own still holds would be lost.
    keyboard.turns[-1]["printed"] += program.screen.take() + farewell
    return result | {"turns": keyboard.turns}


def call(
    program: Program, function: str, calls: list[Any], questions: Questions | None, allowance: int
) -> Result:
    """Call a function with each list of arguments, and give its `answers` and what it `printed`.

    The calls end early if one raises, or once they have taken `allowance` work. With `questions`, a
    game is started first, since the function may need what that sets up.
    """
    if questions is not None:
        play(program, 0, [], questions, [])
    watch = program.watch
    with seeded_world(0), _attempt(program) as result:
        called = program.definitions().get(function)
        result["is_missing"] = not callable(called)
        if callable(called):
            inspect.signature(called).bind(*calls[0])
            answers, most_work = list[object](), watch.work + allowance
            result["answers"] = answers
            for arguments in calls:
                if watch.work > most_work and len(answers) >= FEWEST_CALLS:
                    break
                watch.step()
                time.sleep(1)  # For a function that seeds itself from the clock.
                answer = called(*arguments)
                answers.append(list(answer) if isinstance(answer, Iterator | list) else answer)
                if len(answers) == 1:
                    result |= {"printed": program.screen.take(), "is_tuple": type(answer) is tuple}
    return result


def measure(program: Program, rules: object, secret: str | None) -> Result:
    """Play a bot against every secret, or against this one."""
    watch = program.watch

    def tell_printed() -> None:
        if printed := program.screen.take():
            watch.tell("printed", printed)

    def step(name: str) -> None:
        tell_printed()
        watch.step(name)

    with _attempt(program) as result:
        result |= contest.measure(program, Rules.from_json(rules), secret, step)
    tell_printed()
    return result | {"step": watch.step_name}


@contextmanager
def _attempt(program: Program) -> Iterator[Result]:
    """Run the program's code within the caps, and put any fault in the result."""
    result: Result = {}
    with program.watch.capped():
        try:
            yield result
        except BaseException as error:
            if program.watch.stopped:
                raise Stopped from None
            result["fault"] = describe_error(error, program.path.name)
            result["needs_more"] = _needs_more(error)
            frame = last_own_frame(error)
            result["code"] = str((frame and frame.line) or getattr(error, "text", "") or "").strip()
    if program.watch.fault:
        result |= {"fault": program.watch.fault, "code": program.watch.code}


def _needs_more(error: BaseException) -> bool:
    """Whether the error may come from what the interpreter lacks, and so proves no fault."""
    return (
        isinstance(error, ModuleNotFoundError | MemoryError)
        or (isinstance(error, io.UnsupportedOperation) and "fileno" in error.args)
        or (isinstance(error, OSError) and error.errno in (errno.ENOTSUP, errno.ENOSPC))
        # Python has no class for this error, and its own messages are always in English.
        or (type(error) is RuntimeError and error.args == ("can't start new thread",))
    )
