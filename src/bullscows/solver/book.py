"""The shipped books: an optimal strategy and the early positions of each of the named rules."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from bullscows.rules import NAMED_RULES, Clue, Rules
from bullscows.solver.tree import Strategy, Tree

if TYPE_CHECKING:  # Statistics read `par` without loading NumPy.
    from bullscows.solver.symmetry import Symmetry

FOLDER = Path(__file__).with_name("books")
MAX_BOOK_CLUES = 2
BOOK_RULES = {
    f"{name}-hard" if hard else name: replace(rules.unlimited, hard=hard)
    for hard in (False, True)
    for name, rules in NAMED_RULES.items()
}
# Best play from a position, with no guess limit: its total, a best guess and its worst case.
BookRow = tuple[int, str, int]


class Book:
    """Best play under one set of rules, read from its files at first use. Empty with no name."""

    def __init__(self, name: str | None) -> None:
        self._name = name

    @cached_property
    def strategy(self) -> Strategy | None:
        return Strategy.read(strategy_path(self._name).read_bytes()) if self._name else None

    @cached_property
    def positions(self) -> dict[str, BookRow]:
        """The early positions, by their names under symmetry."""
        return json.loads(positions_path(self._name).read_bytes()) if self._name else {}

    def look_up(self, symmetry: "Symmetry", clues: Sequence[Clue]) -> BookRow | None:
        """The row for these clues, with its guess relabelled to suit them."""
        if len(clues) > MAX_BOOK_CLUES or not (row := self.positions.get(symmetry.name(clues))):
            return None
        total, guess, worst = row
        return total, symmetry.relabelling(clues).undo(guess), worst


@cache
def book_for(rules: Rules) -> Book:
    return Book(next((name for name, each in BOOK_RULES.items() if each == rules.unlimited), None))


def par(rules: Rules) -> float | None:
    """The average under best play with no guess limit, where a book has it."""
    start = book_for(rules).positions.get("")
    return start[0] / rules.size if start else None


def depth(tree: Tree) -> int:
    """The most guesses that a tree takes."""
    return 1 + max(map(depth, tree.get("next", {}).values()), default=0)


def strategy_path(name: str) -> Path:
    return FOLDER / f"{name}-strategy.json"


def positions_path(name: str) -> Path:
    return FOLDER / f"{name}-positions.json"
