"""Child processes that run a function on request and never outlive their parent."""

import ctypes
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import Any

from bullscows.work.budget import Budget


class WorkerDied(Exception):
    """The process gave no answer: it was killed, or ran out of memory."""


def cores() -> int:
    """How many processes can work at once."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Worker:
    """One process, doing one call at a time. Unlike a pool's, it can be stopped in mid-call."""

    def __init__(self, prepare: Callable[[], object] = object) -> None:
        # Spawning works the same on every platform, and is safe beside threads.
        context = multiprocessing.get_context("spawn")
        self.connection, child_end = context.Pipe()
        self._cut_short = context.RawValue(ctypes.c_bool)
        arguments = child_end, self._cut_short, prepare
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        with _interrupts_ignored():
            self._process.start()
        child_end.close()

    def send(self, function: Callable[..., Any], *arguments: Any) -> None:
        """Start a call, whose result `receive` waits for."""
        self._cut_short.value = False
        try:
            self.connection.send((function, arguments))
        except OSError as error:
            raise WorkerDied from error

    def cut_short(self) -> None:
        """End the call's Budget now, so that it settles for the best answer that it has."""
        self._cut_short.value = True

    def receive(self) -> Any:
        """Wait for the call's result, or raise what it raised."""
        try:
            result, failure = self.connection.recv()
        except (EOFError, OSError) as error:
            raise WorkerDied from error
        if failure is not None:
            raise failure
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Ignore Ctrl-C for now. A child inherits that, and so is safe while it sets itself up."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(connection: Connection, cut_short: ctypes.c_bool, prepare: Callable[[], object]) -> None:
    """Answer calls, in the child process, until the parent goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C stops.
    end_with_parent()
    prepare()
    try:
        while True:
            function, arguments = connection.recv()
            arguments = [
                Budget(each.seconds, lambda: cut_short.value) if isinstance(each, Budget) else each
                for each in arguments
            ]
            reply: tuple[Any, Exception | None]
            try:
                reply = (function(*arguments), None)
            except Exception as failure:
                reply = (None, failure)
            connection.send(reply)
    except (EOFError, OSError):
        return


def end_with_parent() -> None:
    """Make this process end when the one that started it does, even if that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
