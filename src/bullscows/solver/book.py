"""The shipped books: an optimal strategy and the early positions of each of the named rules."""

import json
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

from bullscows.rules import NAMED_RULES, Clue, Rules
from bullscows.solver.symmetry import Symmetry
from bullscows.solver.tree import Strategy

FOLDER = Path(__file__).with_name("books")


class Book:
    """Each file is read when it is first needed. Rules with no name have an empty book."""

    def __init__(self, name: str | None) -> None:
        self._name = name

    @cached_property
    def strategy(self) -> Strategy | None:
        return Strategy.read(strategy_path(self._name).read_bytes()) if self._name else None

    @cached_property
    def positions(self) -> dict[str, tuple[int, str]]:
        """The total and a best guess, by the position's name under symmetry."""
        entries = json.loads(positions_path(self._name).read_bytes()) if self._name else {}
        return {name: (total, best) for name, (total, best) in entries.items()}

    @cached_property
    def totals(self) -> dict[str, int]:
        return {name: total for name, (total, _) in self.positions.items()}

    def look_up(self, symmetry: Symmetry, clues: Sequence[Clue]) -> tuple[int, str] | None:
        """The total and a best guess after these clues, if the book has their position."""
        if len(clues) > 2 or (name := symmetry.name(clues)) not in self.positions:
            return None
        total, best = self.positions[name]
        return total, symmetry.relabelling(clues).undo(best)


@cache
def book_for(rules: Rules) -> Book:
    names = (name for name, named in NAMED_RULES.items() if named.unlimited == rules.unlimited)
    return Book(next(names, None))


def par(rules: Rules) -> float | None:
    """The average under best play, where a book has it."""
    total = book_for(rules).totals.get("")
    return None if total is None else total / rules.size


def strategy_path(name: str) -> Path:
    return FOLDER / f"{name}-strategy.json"


def positions_path(name: str) -> Path:
    return FOLDER / f"{name}-positions.json"
