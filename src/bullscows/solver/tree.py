"""Strategy trees: their file format, and replaying one against every secret without the search."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NotRequired, TypedDict

from bullscows.files.documents import read_json
from bullscows.play.fit import guess_fault
from bullscows.play.secret import nth_code
from bullscows.rules import BullsCowsError, Clue, Rules, Score, score
from bullscows.text.words import plural, quoted

VERSION = 1


class Tree(TypedDict):
    """A guess, and for each score that it can get, the tree to follow next."""

    guess: str
    next: NotRequired[dict[str, "Tree"]]


class FaultyTree(BullsCowsError):
    """A strategy that does not find every secret by legal guesses."""


@dataclass(frozen=True)
class Performance:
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
    """A tree of guesses, with the rules that it is for."""

    rules: Rules
    tree: Tree

    @staticmethod
    def read(data: bytes) -> "Strategy":
        """Read a strategy file. Its tree is not looked into until `replay`."""
        document = read_json(data, "a strategy file", VERSION, keys=("rules", "tree"))
        return Strategy(Rules.from_json(document["rules"]), document["tree"])

    def text(self) -> str:
        document = {"version": VERSION, "rules": self.rules.to_json(), "tree": self.tree}
        return json.dumps(document, separators=(",", ":")) + "\n"

    def follow(self, clues: Iterable[Clue]) -> Tree | None:
        """The node that these clues lead to, if each guess was the strategy's."""
        node: Tree | None = self.tree
        for clue in clues:
            if node is None or node["guess"] != clue.guess:
                return None
            node = node.get("next", {}).get(clue.score.short)
        return node

    def replay(self) -> Performance:
        """Play against every secret with plain scoring. Raises FaultyTree at the first fault."""
        return replay(self.rules, self.tree, every_code(self.rules), self.rules.max_guesses)


def replay(rules: Rules, tree: Tree, secrets: list[str], limit: int | None = None) -> Performance:
    found_in: Counter[int] = Counter()
    waiting: list[tuple[Any, list[str], list[Clue]]] = [(tree, secrets, [])]
    while waiting:
        node, reaching, clues = waiting.pop()
        try:
            if len(clues) == limit:
                raise FaultyTree(out_of_guesses(limit, reaching))
            guess, branches = _read_node(node, rules, clues)
            found_in[len(clues) + 1] += guess in reaching
            for clue, part in reversed(outcomes(guess, reaching)):
                if clue.score.short not in branches:
                    raise FaultyTree(
                        f"the guess {guess} has no entry for {clue.score.short}, "
                        f"so the secret {part[0]} is never found."
                    )
                waiting.append((branches[clue.score.short], part, [*clues, clue]))
        except FaultyTree as fault:
            raise FaultyTree(f"{after(clues)}, {fault}") from None
    return Performance([found_in[guesses] for guesses in range(1, max(found_in) + 1)])


def every_code(rules: Rules) -> list[str]:
    return [nth_code(rules, index) for index in range(rules.size)]


def outcomes(guess: str, secrets: list[str]) -> list[tuple[Clue, list[str]]]:
    """Each clue but the win that this guess can give, with the secrets that give it."""
    parts: dict[Score, list[str]] = {}
    for secret in secrets:
        if secret != guess:
            parts.setdefault(score(secret, guess), []).append(secret)
    return [(Clue(guess, result), part) for result, part in sorted(parts.items())]


def after(clues: Sequence[Clue]) -> str:
    """A position in words, to start a sentence with: `After 0123=1B0C`."""
    runs = [(clue.short, len(list(run))) for clue, run in groupby(clues)]
    shown = " ".join(clue if count == 1 else f"{clue} ({count} times)" for clue, count in runs)
    return f"After {shown}" if clues else "At the start"


def illegal_guess(guess: str, rules: Rules, clues: Sequence[Clue]) -> str | None:
    """Why the rules forbid this guess here, to end a sentence with. None if they allow it."""
    fault = guess_fault(guess, rules, clues)
    return fault and f"the guess {quoted(guess)} is not legal. {fault}"


def out_of_guesses(limit: int, secrets: list[str]) -> str:
    return f"the secret {secrets[0]} is not found within the limit of {plural(limit, 'guess')}."


def _read_node(node: object, rules: Rules, clues: list[Clue]) -> tuple[str, dict[str, Any]]:
    if not isinstance(node, dict) or not isinstance(guess := node.get("guess"), str):
        raise FaultyTree('a node like {"guess": "0123", "next": {}} is needed.')
    if fault := illegal_guess(guess, rules, clues):
        raise FaultyTree(fault)
    if not isinstance(branches := node.get("next", {}), dict):
        raise FaultyTree('"next" must be an object keyed by scores such as "0B1C".')
    if (win := Score(rules.length, 0).short) in branches:
        raise FaultyTree(f"the guess {guess} has an entry for the winning score {win}.")
    return guess, branches
