"""The process that runs one pupil's file, and is its keyboard and screen.

Each job has a thread of its own. So the main thread can say where one is stuck, and a game can be
left waiting for input while the next begins, whatever exceptions it would have caught.
"""

import ast
import io
import linecache
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from queue import Empty, SimpleQueue
from types import CodeType, ModuleType
from typing import Any, BinaryIO, Literal, NamedTuple

from bullscows.analysis.tracebacks import describe_error, place
from bullscows.words import visible

MAX_OUTPUT = 1_000_000  # Bytes, in one step.
REPORT_SECONDS = 0.2


class Reply(NamedTuple):
    """How a job stands. A stuck one has passed a cap, and its process is of no more use."""

    state: Literal["busy", "waiting", "done", "crashed", "stuck"]
    value: Any = None
    fault: str | None = None
    printed: str = ""
    step: str = ""


class Host(io.RawIOBase):
    """A file's source, and the device behind its standard streams."""

    def __init__(self, path: str, source: str) -> None:
        self.path, self.source = path, source
        self.module = ModuleType("unrun")
        self._our_modules = set(sys.modules)
        self._replies: SimpleQueue[Reply] = SimpleQueue()
        self._screen = bytearray()
        self._old_streams: list[object] = []  # Freeing one would wait for the game that reads it.
        linecache.cache[path] = len(source), None, source.splitlines(keepends=True), path
        sys.path.append(str(Path(path).parent))  # Last, in case a classmate wrote a random.py.

    @cached_property
    def code(self) -> CodeType:
        return compile(self.source, self.path, "exec")

    def run(self, name: str) -> None:
        """Run the file afresh under this `__name__`, and so the files beside it that it imports."""
        for other in sys.modules.keys() - self._our_modules:
            origin = getattr(sys.modules[other], "__file__", None) or ""
            if Path(origin).parent == Path(self.path).parent:
                del sys.modules[other]
            else:
                self._our_modules.add(other)
        self.module = sys.modules[name] = ModuleType(name)
        self.module.__file__ = self.path
        exec(self.code, vars(self.module))

    def step(self, name: str = "") -> None:
        """Begin a step, which has the caps on time and output to itself."""
        self._step, self._since, self._written = name, time.monotonic(), 0

    def begin(self, request: str | Callable[["Host"], object]) -> None:
        """Type a line, or start a job."""
        self.step()
        if isinstance(request, str):
            self._typed.put(f"{request}\n".encode())
            return
        self._old_streams += sys.stdin, sys.stdout
        screen = io.TextIOWrapper(self, "utf-8", "replace", write_through=True)  # type: ignore[type-var]
        vars(sys).update(dict.fromkeys(["stdout", "stderr", "__stdout__", "__stderr__"], screen))
        sys.stdin = io.StringIO()
        self._thread = threading.Thread(target=self._work, args=[request], daemon=True)
        self._thread.start()

    def report(self, seconds: float) -> Reply:
        try:
            reply = self._replies.get(timeout=REPORT_SECONDS)
        except Empty:
            late = time.monotonic() - self._since > seconds
            reply = (
                self._stuck(f"it was still running after {seconds:g} s") if late else Reply("busy")
            )
        printed = self._screen[:]
        del self._screen[: len(printed)]
        return reply._replace(printed=printed.decode(errors="replace"), step=self._step)

    def _work(self, job: Callable[["Host"], object]) -> None:
        try:
            self._send(Reply("done", job(self)))
        except BaseException as error:
            self._send(Reply("crashed", fault=describe_error(error, visible(Path(self.path).name))))

    def _send(self, reply: Reply) -> None:
        with suppress(Exception):  # The program may have put anything there.
            sys.stdout.flush()
        self._replies.put(reply)

    def _stuck(self, reason: str) -> Reply:
        """Name the innermost `while` loop that the job is in, or else its line."""
        stack = traceback.walk_stack(sys._current_frames().get(self._thread.ident or 0))
        lines = [line for frame, line in stack if frame.f_code.co_filename == self.path]
        loops = [node for node in ast.walk(ast.parse(self.source)) if isinstance(node, ast.While)]
        heads = [w.lineno for n in lines for w in loops if w.lineno <= n <= (w.end_lineno or 0)]
        return Reply("stuck", fault=f"{place(self.path, [*heads, *lines, 1][0])}: {reason}.")

    def readinto(self, buffer: Any) -> int:
        typed = self._typed = SimpleQueue[bytes]()
        self._send(Reply("waiting"))
        line = typed.get()
        buffer[: len(line)] = line
        return len(line)

    def write(self, data: Any) -> int:
        self._written += len(data)
        if self._written > MAX_OUTPUT:
            self._replies.put(self._stuck("it prints without end"))
            threading.Event().wait()
        self._screen += data
        return len(data)

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open for the next game, although `exit()` closes the keyboard."""


def run_game(host: Host, seed: int) -> None:
    """Run the file as a program. What it does to a real terminal, or to pass time, is skipped."""
    vars(time).update(sleep=lambda _: None)
    vars(signal).update(signal=lambda *_: None)
    vars(os).update(system=lambda _: 0, get_terminal_size=lambda *_: os.terminal_size((80, 24)))
    vars(os).update(_exit=sys.exit)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(host), "utf-8")
    sys.argv = [host.path]
    random.seed(seed)
    try:
        host.run("__main__")
    except SystemExit as end:
        if isinstance(end.code, str):
            host.write(end.code.encode(errors="replace"))


def serve() -> None:
    """Answer the parent's requests, which come and go by the pipes of the standard streams."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=[incoming, requests], daemon=True).start()
    host = Host(*requests.get())
    while True:
        request, seconds = requests.get()
        host.begin(request)
        reply = Reply("busy")
        while reply.state == "busy":
            pickle.dump(reply := host.report(seconds), outgoing)
            with suppress(OSError):  # `_listen` deals with a parent that has gone.
                outgoing.flush()


def _listen(incoming: BinaryIO, requests: SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(incoming))
    finally:
        kill_family(os.getpid())


def kill_family(pid: int) -> None:
    """End a process that leads its group, and those that it has started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # macOS says the latter of the dead.
            os.killpg(pid, signal.SIGKILL)
