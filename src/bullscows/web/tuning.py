"""Two changes to Waitress that keep guesses quick under load."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

THREADS = 2  # One can work while the other waits for the disk.


class PatientChannel(HTTPChannel):
    """A connection that is not polled while a thread is sending on it.

    Waitress's own loop spins then, which under load starves that thread.
    """

    def writable(self) -> bool:
        if not self.total_outbufs_len:
            return self.will_close or self.close_when_flushed
        if not self.outbuf_lock.acquire(blocking=False):
            return False  # The sending thread wakes the loop when it has finished.
        self.outbuf_lock.release()
        return True


class SpareThreads:
    """Keeps just THREADS threads, and one more for each request that waits for a worker.

    Python runs one thread at a time, so many threads that take turns all finish late.
    """

    def __init__(self, dispatcher: ThreadedTaskDispatcher) -> None:
        self._dispatcher = dispatcher
        self._count = THREADS
        self._lock = threading.Lock()

    @contextmanager
    def one_more(self) -> Iterator[None]:
        self._add(1)
        try:
            yield
        finally:
            self._add(-1)

    def _add(self, change: int) -> None:
        with self._lock:
            self._count += change
            self._dispatcher.set_thread_count(self._count)
