"""Timing a process, and summing up many timings."""

import json
import math
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

BULLSCOWS = str(Path(sys.executable).with_name("bullscows"))
# The longest waits: for a program's first output, and for a whole command.
START_SECONDS, COMMAND_SECONDS = 60, 1800


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # The peak of the largest single process.
    output: str

    @property
    def json(self) -> Any:
        return json.loads(self.output)

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.2f} s CPU, {self.megabytes:.0f} MB"


@contextmanager
def killed_after(seconds: float, process: subprocess.Popen) -> Iterator[None]:
    """Limit a wait for this process. If it is late, it is killed and the benchmark fails."""
    is_late = threading.Event()
    timer = threading.Timer(seconds, lambda: (is_late.set(), process.kill()))
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if is_late.is_set():
            sys.exit(f"Stopped after {seconds} s: {' '.join(process.args)}")


def run(*command: str, status: int = 0) -> Run:
    started = time.perf_counter()
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, text=True, **pipes)
    with process, killed_after(COMMAND_SECONDS, process):
        output = process.stdout.read()
        _, ending, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(ending) != status:
        sys.exit(f"Failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes, output)


def stolen_seconds() -> float:
    """Processor time that a Linux virtual machine's host has kept from it since it started."""
    counters = Path("/proc/stat")
    ticks = int(counters.read_text().split()[8]) if counters.exists() else 0
    return ticks / os.sysconf("SC_CLK_TCK")


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def spread(runs: Sequence[Run]) -> str:
    median, high, worst = (percentile([run.seconds for run in runs], p) for p in (50, 95, 100))
    return f"median {median:.2f} s, 95th percentile {high:.2f} s, worst {worst:.2f} s"
