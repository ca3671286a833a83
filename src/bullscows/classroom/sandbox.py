"""Running a pupil's program in an interpreter of its own, in WebAssembly.

The interpreter is given a scratch folder with a copy of that pupil's files, and nothing else: no
other file, no network and no process. A program that hangs is usually stopped by `inside/watch.py`,
which can name its line. The limits here are enforced from outside, so no program can escape them.
"""

import json
import os
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, TypeVar

from wasmtime import Store, WasiConfig, WasmtimeError
from wasmtime.component import Func, Linker

from bullscows.classroom.backstops import cut_short, given_up
from bullscows.classroom.downloads.submissions import Submission
from bullscows.classroom.findings import NoSandbox
from bullscows.classroom.interpreter import interpreter, load, new_engine
from bullscows.classroom.protocol import (
    FOLDER,
    MAX_MEMORY,
    MAX_SCRATCH_BYTES,
    MOST_SILENCES,
    NEWS_SECONDS,
    SILENT_SECONDS,
    Job,
    Result,
    Tell,
)
from bullscows.work.budget import Progress

T = TypeVar("T")

MAX_SCRATCH_FILES = 5000
GRACE_SECONDS = 3  # A bot gets this much extra, so that `inside/watch.py` can stop it first.


class Sandbox:
    """A `Runner` for one submission, which has `seconds` for all its jobs together.

    Time is counted by the calls of `patrol` and not by the clock, so none passes while the computer
    sleeps or this process is paused.
    """

    def __init__(self, compiled: Path, work: Submission, seconds: float, tell: Tell) -> None:
        self._engine, self._compiled, self._work, self._tell = new_engine(), compiled, work, tell
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._instance: tuple[Store, Func] | None = None
        self._seconds_left, self._silences_left = seconds, MOST_SILENCES
        # The seconds since the last news of a step, and the most that are allowed. The limit is
        # infinite while no job is running.
        self._silence, self._patience = 0.0, float("inf")
        self._given_up: str | None = None

    def __call__(self, job: Job) -> Result:
        """Do a job. Raises a `Doubt` if the job has to be stopped, or if no more jobs may run."""
        if self._given_up:
            raise given_up(self._given_up)
        store, run = self._instance = self._instance or self._start()
        store.set_epoch_deadline(1)  # The job is stopped as soon as `patrol` advances the epoch.
        self._line, self._silence = "", 0
        self._patience = job["seconds"] + GRACE_SECONDS if "seconds" in job else SILENT_SECONDS
        try:
            return dict(json.loads(run(store, json.dumps(job))))
        except WasmtimeError:  # A stopped interpreter cannot be used again.
            self._instance = None
            store.close()
        finally:
            was_late, self._patience = self._silence > self._patience, float("inf")
        if self._given_up:
            raise given_up(self._given_up)
        self._silences_left -= was_late
        self._given_up = None if self._silences_left else "slow"
        raise cut_short(job, self._line, was_late)

    def patrol(self, is_cancelled: bool) -> None:
        """Count the time that has passed, and stop the program if it is over a limit or cancelled.

        Another thread must call this every NEWS_SECONDS.
        """
        self._seconds_left -= NEWS_SECONDS
        self._silence += NEWS_SECONDS
        if is_cancelled or self._seconds_left < 0:
            self._given_up = "slow"
        elif self._scratch and _is_overfull(self._scratch.name):
            self._given_up = "overfull"
        is_running = self._patience < float("inf")
        if is_running and (self._given_up or self._silence > self._patience):
            self._engine.increment_epoch()

    def close(self) -> None:
        if self._instance:
            self._instance[0].close()
        if self._scratch:
            self._scratch.cleanup()

    def _start(self) -> tuple[Store, Func]:
        """A new interpreter, with a new copy of the pupil's files."""
        try:
            self.close()
            self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            for name, data in self._work.files.items():
                (path := Path(self._scratch.name, name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            return self._instantiate(self._scratch.name)
        except OSError as error:
            raise NoSandbox(
                f"Cannot copy the pupils' files for the sandbox: {error.strerror}."
            ) from None
        except WasmtimeError as error:
            said = " ".join(str(error).split())
            raise NoSandbox(f"Cannot start the sandbox. Is there enough memory? {said}") from None

    def _instantiate(self, folder: str) -> tuple[Store, Func]:
        """Start an interpreter that sees only this folder. Returns its store and its `run`."""
        component = load(self._engine, self._compiled)
        wasi, store, linker = WasiConfig(), Store(self._engine), Linker(self._engine)
        wasi.preopen_dir(folder, FOLDER)
        store.set_wasi(wasi)
        store.set_limits(memory_size=MAX_MEMORY)
        store.set_epoch_deadline(1)
        linker.add_wasip2()
        linker.allow_shadowing = True
        # The monotonic clock's full name includes a version of WASI, so it is looked up.
        [clock] = (name for name in component.type.imports(self._engine) if "monoto" in name)
        with linker.root() as root:
            root.add_func("tell", self._heard)
            # A program cannot be stopped while it waits on WASI's clock, so ours refuses to wait.
            with root.add_instance(clock) as instance:
                instance.add_func("now", lambda _: time.monotonic_ns())
                instance.add_func("resolution", lambda _: 1)
                instance.add_func("subscribe-instant", _refuse)
                instance.add_func("subscribe-duration", _refuse)
        run = linker.instantiate(store, component).get_func(store, "run")
        assert run
        return store, run

    def _heard(self, _: object, kind: str, text: str) -> None:
        """Note the news that a running job has sent, and pass it on."""
        if kind == "step":
            self._silence = 0
        self._line = text if kind == "line" else ""
        self._tell(kind, text)


def _refuse(*_: object) -> NoReturn:
    raise WasmtimeError("A program may not wait.")


def _is_overfull(scratch: str) -> bool:
    """Whether a program has put too many bytes, files or folders in its scratch folder."""
    size = count = 0
    for folder, _, names in os.walk(scratch):
        # A folder's depth counts too, to stop endless nesting before it is too deep to walk.
        count += 1 + len(names) + folder.count(os.sep)
        with suppress(OSError):  # The program may have just removed a file.
            size += sum(Path(folder, name).lstat().st_size for name in names)
        if size > MAX_SCRATCH_BYTES or count > MAX_SCRATCH_FILES:
            return True
    return False


def run_each(
    submissions: Sequence[Submission],
    work: Callable[[Submission, Sandbox], T],
    seconds: float,
    at_once: int,
    progress: Progress,
    tell: Tell = lambda *_: None,
) -> list[T]:
    """Call `work` on each submission with a sandbox of its own, and return the results in order.

    Up to `at_once` run in threads, while this thread patrols their sandboxes. Each sandbox has
    `seconds` for all its jobs. Ctrl-C, or an error in any thread, stops them all.
    """
    compiled, running = interpreter(progress), set[Sandbox]()
    stop: BaseException | None = None

    def run(submission: Submission) -> T:
        running.add(sandbox := Sandbox(compiled, submission, seconds, tell))
        try:
            return work(submission, sandbox)
        finally:
            running.remove(sandbox)
            sandbox.close()

    with ThreadPoolExecutor(at_once) as pool:
        try:
            results = [pool.submit(run, each) for each in submissions]
        except RuntimeError as error:
            raise NoSandbox(f"Cannot start the sandbox. Is there enough memory? {error}") from None
        while unfinished := [each for each in results if not each.done()]:
            try:
                for failed in wait(unfinished, NEWS_SECONDS, FIRST_EXCEPTION).done:
                    stop = stop or failed.exception()
                if len(results) > 1:
                    progress(f"{len(results) - len(unfinished)} of {len(results)} are done")
            except KeyboardInterrupt as interrupt:
                stop = interrupt
            if stop:
                pool.shutdown(wait=False, cancel_futures=True)
            for sandbox in list(running):
                sandbox.patrol(stop is not None)
    if stop:
        raise stop
    return [result.result() for result in results]
