"""What the search minimises: one number that puts wins first and the total second.

A strategy's *cost* is its total, plus MISS for each candidate that it does not find in the turns
left. With no limit the cost is the total. A limit never lowers it, so every bound that holds
without a limit holds with one.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bullscows.solver.codes import Array

MISS = 2**20  # Above the total of any node that is searched.
NEVER = 2**40  # Above every cost.
UNLIMITED = 2**30  # The turns left where there is no limit, or one too far off to matter.


@dataclass(slots=True)
class Window:
    """The cost that a guess must get under, and the nearest that a failed guess came."""

    ceiling: int
    nearest: int = NEVER

    def admits(self, cost: int) -> bool:
        if self.ceiling <= cost < self.nearest:
            self.nearest = cost
        return cost < self.ceiling


@lru_cache(maxsize=64)
def bounds_by_size(largest: int, branching: int, turns: int) -> Array:
    """The least cost that any n candidates can have, for each n up to `largest`.

    One secret at most is found by the first guess, `branching` by the second, its square by the
    third, and so on.
    """
    costs, depth = [0], 0
    while len(costs) <= largest and depth < turns:
        costs += [depth + 1] * min(branching**depth, largest)
        depth += 1
    costs += [turns + MISS] * (largest + 1 - len(costs))
    return np.cumsum(costs[: largest + 1], dtype=np.int64)
