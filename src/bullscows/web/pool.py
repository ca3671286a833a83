"""Slow work, done in a few other processes so that it cannot hold up play."""

import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from werkzeug.exceptions import ServiceUnavailable

from bullscows.text.language import N_, _, speaking, spoken
from bullscows.work.workers import Worker, WorkerDied

T = TypeVar("T")

MAX_JOBS = 100  # At work or waiting.
TRIES = 2
LOOK_SECONDS = 0.02  # How often a running job is asked whether it has had its share.
STOP_SECONDS = 15.0  # A backstop, for a job that has no budget.

BUSY = N_("The server is busy thinking for other players. Try again in a few seconds.")
STOPPED = N_("That took too long, so it was stopped. Try again, or with fewer clues.")
DIED = N_("The server could not finish working that out. Try again.")


class WorkerPool:
    """A few processes. Call it with a function and its arguments, to have one of them run it.

    Each job should be answered within `seconds` of being asked. A running job that would miss that
    time, or make the waiting ones miss theirs, has its Budget cut short, and so gives an estimate.
    """

    def __init__(self, workers: int, seconds: float = 7.0, niceness: int = 15, warm: bool = True):
        self._workers, self._seconds = workers, seconds
        self._prepare = partial(_prepare, niceness, warm)
        self._admitted = threading.BoundedSemaphore(MAX_JOBS)
        self._waiting: list[float] = []  # When each job in the queue is due.
        self._idle: queue.LifoQueue[Worker | None] = queue.LifoQueue()
        for _each in range(self._workers):
            self._idle.put(None)

    def __call__(self, function: Callable[..., T], *arguments: Any) -> T:
        if not self._admitted.acquire(blocking=False):
            raise ServiceUnavailable(_(BUSY), retry_after=3)
        try:
            return self._run(function, arguments, due=time.monotonic() + self._seconds)
        finally:
            self._admitted.release()

    def start(self) -> None:
        """Start the processes now. Otherwise each starts when it is first needed."""
        workers = [self._idle.get() or Worker(self._prepare) for _each in range(self._workers)]
        for worker in workers:
            self._idle.put(worker)

    def close(self) -> None:
        with suppress(queue.Empty):
            while True:
                if worker := self._idle.get_nowait():
                    worker.stop()

    def _run(self, function: Callable[..., T], arguments: Any, due: float) -> T:
        self._waiting.append(due)
        worker = self._idle.get()
        self._waiting.remove(due)
        try:
            for _try in range(TRIES):
                worker = worker or Worker(self._prepare)
                try:
                    worker.send(_in_language, spoken(), function, *arguments)
                    self._watch(worker, due)
                    result: T = worker.receive()
                    return result
                except (WorkerDied, _TooLong) as failure:
                    worker.stop()
                    worker = None
                    if isinstance(failure, _TooLong):
                        raise
            raise ServiceUnavailable(_(DIED))
        finally:
            self._idle.put(worker)

    def _watch(self, worker: Worker, due: float) -> None:
        """Wait until the worker has answered or died, cutting its job short if that is due."""
        started = time.monotonic()
        while True:
            now, waiting = time.monotonic(), self._waiting[:]
            # The time until the first waiting job is due, shared out among all that wait.
            share = (waiting[0] - now) * self._workers / len(waiting) if waiting else STOP_SECONDS
            if now > min(due, started + share):
                worker.cut_short()
            if worker.connection.poll(LOOK_SECONDS):
                return
            if now > started + STOP_SECONDS:
                raise _TooLong(_(STOPPED))


class _TooLong(ServiceUnavailable):
    """A job that had to be stopped. A second try would end the same way."""


def _in_language(language: str, function: Callable[..., T], *arguments: Any) -> T:
    with speaking(language):
        return function(*arguments)


def _prepare(niceness: int, warm: bool) -> None:
    """Build the usual board's tables before anyone waits for them, and then give way to play."""
    if warm:
        from bullscows.analysis.solution import solve

        solve(["0123=0B1C", "1456=1B1C", "7486=1B1C"])
    if hasattr(os, "nice"):
        os.nice(niceness)
