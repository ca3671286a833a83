"""A time budget, which every search is given and checks as it goes."""

import math
import time
from collections.abc import Callable

from bullscows.rules import BullsCowsError

# How long these may take, unless the caller says otherwise.
ADVICE_SECONDS = 3.0
REVIEW_SECONDS = 5.0

# Told now and then, in a few words, what a long search is doing.
Progress = Callable[[str], None]


class OutOfTime(Exception):
    """The budget is spent. All that was proved before then is kept."""


class Budget:
    """So many seconds from now, or with None as long as it takes.

    A busy server ends a budget early by making `is_cut_short` return true. An unlimited one never
    ends, since its caller asked for a proof.
    """

    def __init__(
        self, seconds: float | None = None, is_cut_short: Callable[[], bool] = lambda: False
    ) -> None:
        if seconds is not None and (not isinstance(seconds, int | float) or math.isnan(seconds)):
            raise BullsCowsError("seconds must be a number, or None to wait for the proof.")
        self.seconds = seconds
        self._deadline = math.inf if seconds is None else time.monotonic() + seconds
        self.is_cut_short = is_cut_short

    def __reduce__(self) -> tuple[type["Budget"], tuple[float | None]]:
        """Send only the seconds to another process, where they start afresh."""
        return Budget, (self.seconds,)

    @property
    def seconds_left(self) -> float:
        if self.seconds is not None and self.is_cut_short():
            return 0
        return self._deadline - time.monotonic()

    @property
    def is_spent(self) -> bool:
        return self.seconds_left <= 0

    def check(self) -> None:
        """Raise OutOfTime if the budget is spent."""
        if self.is_spent:
            raise OutOfTime

    def at_most(self, seconds: float) -> "Budget":
        """A budget that ends with this one, or after `seconds` if that is sooner."""
        return Budget(min(self.seconds_left, seconds), self.is_cut_short)
