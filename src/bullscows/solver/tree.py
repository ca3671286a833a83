"""Strategy trees: their file format, and replaying one against every secret without the search."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

from bullscows.notation.text import read_json
from bullscows.rules import BullsCowsError, Clue, Rules, Score, score
from bullscows.secret import nth_code
from bullscows.words import quoted

VERSION = 1


class Node(TypedDict):
    guess: str
    next: NotRequired[dict[str, "Node"]]


class FaultyTree(BullsCowsError):
    """A strategy that does not find every secret by legal guesses."""


@dataclass(frozen=True)
class Figures:
    """How a strategy does. `histogram[i]` secrets are found in i + 1 guesses."""

    histogram: list[int]

    @property
    def codes(self) -> int:
        return sum(self.histogram)

    @property
    def total(self) -> int:
        return sum(guesses * count for guesses, count in enumerate(self.histogram, 1))

    @property
    def expected(self) -> float:
        return self.total / self.codes

    @property
    def worst(self) -> int:
        return len(self.histogram)

    def to_json(self) -> dict[str, Any]:
        keys = ("codes", "total", "expected", "worst", "histogram")
        return {key: getattr(self, key) for key in keys}


@dataclass(frozen=True)
class Strategy:
    rules: Rules
    tree: Node

    @staticmethod
    def read(data: bytes) -> "Strategy":
        """Read a strategy file. Its tree is not looked into until `replay`."""
        document = read_json(data, "a strategy file", VERSION, keys=("rules", "tree"))
        return Strategy(Rules.from_json(document["rules"]), document["tree"])

    def text(self) -> str:
        document = {"version": VERSION, "rules": self.rules.to_json(), "tree": self.tree}
        return json.dumps(document, separators=(",", ":")) + "\n"

    def follow(self, clues: Iterable[Clue]) -> Node | None:
        """The node that these clues lead to, if each guess was the strategy's."""
        node: Node | None = self.tree
        for clue in clues:
            if node is None or node["guess"] != clue.guess:
                return None
            node = node.get("next", {}).get(clue.score.short)
        return node

    def replay(self) -> Figures:
        """Play against every secret with plain scoring. Raises FaultyTree at the first fault."""
        secrets = [nth_code(self.rules, index) for index in range(self.rules.size)]
        return replay(self.rules, self.tree, secrets)


def replay(rules: Rules, tree: Node, secrets: list[str]) -> Figures:
    found_in: Counter[int] = Counter()
    waiting: list[tuple[Any, list[str], list[str]]] = [(tree, secrets, [])]
    while waiting:
        node, reaching, path = waiting.pop()
        where = f"After {' '.join(path)}" if path else "At the start"
        guess, branches = _read_node(node, rules, where)
        parts: dict[Score, list[str]] = {}
        for secret in reaching:
            parts.setdefault(score(secret, guess), []).append(secret)
        if parts.pop(Score(rules.length, 0), None):
            found_in[len(path) + 1] += 1
        for result, part in sorted(parts.items(), reverse=True):
            if result.short not in branches:
                raise FaultyTree(
                    f"{where}, the guess {guess} has no entry for {result.short}, "
                    f"so the secret {part[0]} is never found."
                )
            waiting.append((branches[result.short], part, [*path, Clue(guess, result).short]))
    return Figures([found_in[guesses] for guesses in range(1, max(found_in) + 1)])


def _read_node(node: object, rules: Rules, where: str) -> tuple[str, dict[str, Any]]:
    if not isinstance(node, dict) or not isinstance(guess := node.get("guess"), str):
        raise FaultyTree(f'{where}, a node like {{"guess": "0123", "next": {{}}}} is needed.')
    if fault := rules.fault(guess):
        raise FaultyTree(f"{where}, the guess {quoted(guess)} is not legal. {fault}")
    if not isinstance(branches := node.get("next", {}), dict):
        raise FaultyTree(f'{where}, "next" must be an object keyed by scores such as "0B1C".')
    if (win := Score(rules.length, 0).short) in branches:
        raise FaultyTree(f"{where}, the guess {guess} has an entry for the winning score {win}.")
    return guess, branches
