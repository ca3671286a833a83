"""The jobs that the interpreter does with a pupil's files. Jobs and results are JSON objects.

A job runs the program afresh, and reports only what happened and how much `work` it took. If the
program raises an error or hangs, the result has a `fault` that says so, and the text of the line as
`code`. `needs_more` is true if the error may be the interpreter's doing, as when the program
imports a package that the interpreter lacks.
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

FEWEST_CALLS = 10  # A function gets this many calls, even if they take more than its allowance.


def run(job: str, tell: Tell) -> str:
    """Do one job, and return its result.

    The job has the `name` of a function below, that function's `arguments`, and the pupil's file as
    `main`. A job that measures a bot also has the `seconds` that each of the bot's steps may take.
    """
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
    """Run the program with its chance drawn from `seed`, type the entries, and give its `turns`.

    `Keyboard` explains `questions`, `paths` and what a turn holds.
    """
    keyboard, farewell = Keyboard(program, entries, questions, paths), ""
    with seeded_world(seed), keyboard.plugged_in(), _attempt(program) as result:
        try:
            program.run("__main__")
        except SystemExit as end:
            # Python prints the message of sys.exit("Bye"), so it is part of the last reply.
            farewell = "" if isinstance(end.code, int | None) else str(end.code)
    # The screen drops a stopped program's output, which would lose what is still to be flushed.
    program.watch.stopped = False
    keyboard.turns[-1]["printed"] += program.screen.take() + farewell
    return result | {"turns": keyboard.turns}


def call(
    program: Program, function: str, calls: list[Any], questions: Questions | None, allowance: int
) -> Result:
    """Call one of the pupil's functions with each list of arguments in `calls`.

    The result has the `answers`, and what was `printed` up to the end of the first call. It has no
    `answers` if the function `is_missing`, or cannot take the arguments. The calls end early if one
    raises, or once they have taken `allowance` work. Unless `questions` is None, a game is started
    first, since the function may need variables that the game sets up.
    """
    if questions is not None:
        play(program, 0, [], questions, [])
    watch = program.watch
    with seeded_world(0), _attempt(program) as result:
        called = program.definitions().get(function)
        result["is_missing"] = not callable(called)
        if callable(called):
            inspect.signature(called).bind(*calls[0])  # This raises if the arguments do not fit.
            answers, most_work = list[object](), watch.work + allowance
            result["answers"] = answers
            for arguments in calls:
                if watch.work > most_work and len(answers) >= FEWEST_CALLS:
                    break
                watch.step()
                time.sleep(1)  # A function that seeds itself from the clock needs time to pass.
                answer = called(*arguments)
                # A list is copied, since the function may reuse it for its next answer.
                answers.append(list(answer) if isinstance(answer, Iterator | list) else answer)
                if len(answers) == 1:
                    result |= {"printed": program.screen.take(), "is_tuple": type(answer) is tuple}
    return result


def measure(program: Program, rules: object, secret: str | None) -> Result:
    """Play a bot against this secret or, with None, every secret. Its output is sent as news."""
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
    """Run a block of the pupil's code within the limits, and yield a result for it to fill in.

    If the program raises an error or hangs, the block ends, and the fault is put in the result.
    """
    result: Result = {}
    with program.watch.capped():
        try:
            yield result
        except BaseException as error:
            # An error that follows a stop is a result of the stop, and is not the pupil's fault.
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
