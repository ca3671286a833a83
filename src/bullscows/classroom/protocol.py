"""What the marker and the interpreter that runs a pupil's program both have to know.

The marker sends a job as JSON, and gets its result as JSON. `inside/jobs.py` has the jobs.
"""

from collections.abc import Callable
from typing import Any

FOLDER = "/work"  # Where the pupil's files are, inside the interpreter.

Job = dict[str, Any]
Result = dict[str, Any]
# A runner does one job, in an interpreter that holds the pupil's files.
Runner = Callable[[Job], Result]
# A running job sends news to its runner as a kind and a text. The kinds are "step" (the program is
# still getting on), "printed" (a bot's output) and "line" (a line is reached for the first time).
Tell = Callable[[str, str], None]

# What to answer at each question that a program asks, or None where the question takes a guess. A
# question's name lists the lines whose calls led to its `input()`, with line breaks between them.
# Each is like "/work/Bulls.py:12".
Questions = dict[str, str | None]

# The digits that a program holds in one place: a number, a string, or the items of a collection.
Digits = int | str | list[str]
# This starts the path of a variable whose function has returned, as in "returned draw.digits".
RETURNED = "returned "

# Work is counted in rounds of a loop and calls of a function, which are the same on every machine.
# This is the most work that a program may do for one reply, or in one call of a tested function.
MAX_WORK = 5_000_000
MAX_OUTPUT = 200_000  # The bytes that it may print for one reply, or in one such call.
MAX_MEMORY = 500_000_000
MAX_SCRATCH_BYTES = 100_000_000  # The most that the program's folder may hold.
# Counting cannot see inside one operation, such as sum(range(10**12)), so two limits on time serve
# as backstops. The first is for a job that sends no news of a step, and the second is for all of a
# pupil's jobs together. Reaching either leaves a check open, and never makes it fail.
SILENT_SECONDS, PUPIL_SECONDS = 30, 1200
MOST_SILENCES = 2  # A program that is stopped for silence this often is not run again.
NEWS_SECONDS = 0.2  # How often a job sends news of its steps, and a runner looks at the job.
