"""Slow work, done in a few other processes so that it cannot hold up play."""

import os
import queue
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any, TypeVar

from werkzeug.exceptions import ServiceUnavailable

from bullscows.workers import Worker, WorkerDied

T = TypeVar("T")

PROCESSES = 2
MOST_WAITING = 6
WAIT_SECONDS = 1.0  # Most jobs take far less, so a short queue absorbs a class clicking at once.
STOP_SECONDS = 15.0  # A backstop: every analysis has a shorter budget of its own.
NICENESS = 10

BUSY = "The server is busy thinking for other players. Try again in a few seconds."
STOPPED = "That took too long, so it was stopped. Try again, or with fewer clues."


class Analysts:
    """Call it with a function and its arguments. Processes start when first needed."""

    def __init__(self, processes: int = PROCESSES) -> None:
        # A server puts something here to make up for the thread that a caller holds.
        self.while_waiting: Callable[[], AbstractContextManager[None]] = nullcontext
        self._admitted = threading.BoundedSemaphore(processes + MOST_WAITING)
        self._idle: queue.LifoQueue[Worker | None] = queue.LifoQueue()
        for _ in range(processes):
            self._idle.put(None)

    def __call__(self, function: Callable[..., T], *arguments: Any) -> T:
        if not self._admitted.acquire(blocking=False):
            raise ServiceUnavailable(BUSY, retry_after=3)
        try:
            with self.while_waiting():
                return self._run(self._idle.get(timeout=WAIT_SECONDS), function, arguments)
        except queue.Empty:
            raise ServiceUnavailable(BUSY, retry_after=3) from None
        finally:
            self._admitted.release()

    def close(self) -> None:
        with suppress(queue.Empty):
            while True:
                if worker := self._idle.get_nowait():
                    worker.stop()

    def _run(self, worker: Worker | None, function: Callable[..., T], arguments: Any) -> T:
        try:
            if worker is None:
                worker = Worker()
                worker.send(_give_way)
                worker.receive(STOP_SECONDS)
            worker.send(function, *arguments)
            result: T = worker.receive(STOP_SECONDS)
            return result
        except WorkerDied:
            if worker:
                worker.stop()
            worker = None
            raise ServiceUnavailable(STOPPED) from None
        finally:
            self._idle.put(worker)


def _give_way() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
