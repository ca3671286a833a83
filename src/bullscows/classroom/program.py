"""Pupils' files, each run in a process that can be stopped. It is no sandbox."""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from bullscows.budget import Budget, Progress
from bullscows.classroom.child import REPORT_SECONDS, Host, Reply, kill_family
from bullscows.documents import InvalidFile, decode
from bullscows.words import visible

T = TypeVar("T")

MAX_SOURCE = 20_000_000  # Bytes. A bot may hold a whole table of guesses.
KEPT_OUTPUT = 20_000  # Characters, of one reply.
GRACE_SECONDS = 5  # For a process to start, or to say that it is stuck.
# Its path starts with no folder of its own, and it writes no bytecode and prints no warnings.
CHILD = ["-P", "-B", "-Wignore", "-c", "from bullscows.classroom.child import serve; serve()"]


def python_files(names: Sequence[str]) -> list[str]:
    """These files, and the .py files in these folders."""
    files: list[str] = []
    for name in names:
        if not (found := sorted(_files_in(name)) if Path(name).is_dir() else [name]):
            raise InvalidFile(f"There is no .py file in {visible(name)}.")
        files += found
    return list(dict.fromkeys(files))


def _files_in(top: str) -> Iterator[str]:
    for folder, folders, names in os.walk(top):
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".") and not os.path.lexists(Path(folder, name, "pyvenv.cfg"))
        ]
        for path in (Path(folder, name) for name in names):
            # macOS puts a ._ file beside each one in a zip.
            if path.suffix.lower() == ".py" and not path.name.startswith("._") and path.is_file():
                yield str(path)


def run_each(
    files: Sequence[str], work: Callable[["Program"], T], at_once: int, progress: Progress
) -> list[T]:
    """Do this work on each file. However it ends, no process or scratch folder is left."""
    cancelled = threading.Event()
    programs = [Program(file, cancelled) for file in files]

    def run(program: Program) -> T:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as program.scratch:
            try:
                return work(program)
            finally:
                program.stop()

    pool = ThreadPoolExecutor(at_once)
    try:
        results = [pool.submit(run, program) for program in programs]
        while unfinished := wait(results, REPORT_SECONDS).not_done:
            if len(files) > 1:
                progress(f"{len(files) - len(unfinished)} of {len(files)} files are done")
        return [result.result() for result in results]
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


class Program:
    """One file. Its process starts when it is needed, and again after it has been stuck."""

    scratch: str

    def __init__(self, file: str, cancelled: threading.Event) -> None:
        self.file, self._path, self._cancelled = file, Path(file).absolute(), cancelled
        self._process: subprocess.Popen[bytes] | None = None
        self._unreadable: str | None = None
        try:
            data = sys.stdin.buffer.read(MAX_SOURCE + 1) if file == "-" else _head(self._path)
            if len(data) > MAX_SOURCE:
                raise InvalidFile(f"It is over {MAX_SOURCE // 10**6} MB.")
            self._source = decode(data)
        except OSError as error:
            self._unreadable = f"It cannot be read: {error.strerror}."
        except InvalidFile as error:
            self._unreadable = str(error)

    def ask(
        self,
        request: str | Callable[[Host], object],
        seconds: float,
        watch: Callable[[Reply], None] = lambda _: None,
    ) -> Reply:
        """Start a job or type a line, and wait until the program ends or wants input.

        Each step may take this many seconds. `watch` sees the replies as they come.
        """
        if self._cancelled.is_set():
            raise CancelledError
        if self._unreadable:
            return Reply("crashed", fault=self._unreadable)
        self._patience = Budget(seconds + GRACE_SECONDS)
        reply, printed = Reply("busy"), ""
        try:
            _send(process := self._process or self._start(), (request, seconds))
            while reply.state == "busy" and process.stdout:
                watch(reply := pickle.load(process.stdout))
                printed = (printed + reply.printed)[-KEPT_OUTPUT:]
                self._patience = Budget(seconds + GRACE_SECONDS)
        except (EOFError, OSError, pickle.UnpicklingError):
            late = f"It was still running after {seconds:g} s."
            fault = late if self._patience.is_spent else "Python itself ended while running it."
            reply = Reply("stuck", fault=fault, step=reply.step)
        self._patience = Budget()
        if reply.state == "stuck":
            self.stop()
        return reply._replace(printed=printed)

    def stop(self) -> None:
        if process := self._process:
            self._stopped.set()
            self._guard.join()
            with suppress(OSError), process:  # This closes its pipes and waits for it.
                self._process = None

    def _start(self) -> subprocess.Popen[bytes]:
        with suppress(OSError):  # It may open a file beside it by name.
            for other in self._path.parent.iterdir():
                if other.name in self._source and other.is_file():
                    shutil.copyfile(other, Path(self.scratch, other.name))
        # A group of its own keeps Ctrl-C from it, and lets us end its children too.
        process = self._process = subprocess.Popen(
            [sys.executable, *CHILD],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self.scratch,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._stopped = threading.Event()
        self._guard = threading.Thread(target=self._end_in_time, args=[process.pid])
        self._guard.start()
        _send(process, (str(self._path), self._source))
        return process

    def _end_in_time(self, pid: int) -> None:
        """Kill the process when it is stopped, or is too deep in one operation to answer."""
        while not (self._cancelled.is_set() or self._patience.is_spent):
            if self._stopped.wait(REPORT_SECONDS):
                break
        kill_family(pid)


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_SOURCE + 1)


def _send(process: subprocess.Popen[bytes], message: Any) -> None:
    assert process.stdin
    pickle.dump(message, process.stdin)
    process.stdin.flush()
