"""A program's standard output, which is kept and not shown."""

import io
import sys
from contextlib import suppress
from typing import Any

from bullscows.classroom.inside.watch import Watch
from bullscows.classroom.protocol import MAX_OUTPUT
from bullscows.text.language import N_


class Screen(io.BufferedIOBase):
    """Keeps the bytes that a program writes to `sys.stdout` and `sys.stderr`.

    It stops the program if it prints more than MAX_OUTPUT bytes in one step, such as one reply.
    """

    name = "<stdout>"

    def __init__(self, watch: Watch) -> None:
        self._watch, self._kept = watch, bytearray()
        self._step, self._written_in_step = 0, 0

    def streams(self) -> dict[str, io.TextIOWrapper]:
        """The output streams to put in `sys`, by their names there.

        They are real text streams, since a program may use `sys.stdout.buffer` or `reconfigure()`.
        """
        out, errors = (io.TextIOWrapper(self, "utf-8", "replace", write_through=True) for _ in "12")
        return {"stdout": out, "__stdout__": out, "stderr": errors, "__stderr__": errors}

    def take(self) -> str:
        """All that the program has printed since the last call of this method."""
        with suppress(Exception):  # The program may have set sys.stdout to anything at all.
            sys.stdout.flush()
        data, self._kept = self._kept, bytearray()
        return data.decode(getattr(sys.stdout, "encoding", None) or "utf-8", "replace")

    def write(self, data: Any) -> int:
        if self._step != self._watch.steps:
            self._step, self._written_in_step = self._watch.steps, 0
        self._written_in_step += len(data)
        if not self._watch.stopped:
            if self._written_in_step > MAX_OUTPUT:
                self._watch.stop(N_("{place}: it prints without end."))
            self._kept += data
        return len(data)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open. A stream closes its buffer when dropped, but other streams share this one."""
