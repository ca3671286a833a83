"""Rebuilds the shipped books: `make books`, or `make books ARGS="easy easy-hard"` for some."""

import gc
import json
import sys
from collections.abc import Iterator

from bullscows.rules import NAMED_RULES
from bullscows.solver.board import board_for
from bullscows.solver.book import BOOK_RULES, FOLDER, BookRow, positions_path, strategy_path
from bullscows.solver.memo import Node
from bullscows.solver.proof import build_tree
from bullscows.solver.search import Search
from bullscows.solver.tree import Strategy

# Positions after two guesses are kept from this many candidates up. Classic keeps them all, and
# the others only those slow enough to hold up a review.
MIN_AFTER_TWO = {"classic": 3, "strict": 60, "classic-hard": 250, "strict-hard": 250}


def build(name: str) -> None:
    rules = NAMED_RULES.get(name, BOOK_RULES[name])
    search = Search(board_for(rules))
    start = search.memo.start()
    strategy = Strategy(rules, build_tree(search, start))
    strategy_path(name).write_text(strategy.text(), newline="\n")
    print(name, strategy.replay(), flush=True)

    after_one = list(_successors(search, start))
    nodes = [start, *after_one]
    if smallest := MIN_AFTER_TWO.get(name):
        after_two = (each for node in after_one for each in _successors(search, node))
        nodes += [node for node in after_two if node.size >= smallest]
    symmetry = search.board.symmetry
    by_name = {symmetry.name(node.clues): node for node in reversed(nodes)}
    lines = [
        f"{json.dumps(key)}: {json.dumps(_row(search, node))}"
        for key, node in sorted(by_name.items())
    ]
    positions_path(name).write_text("{\n" + ",\n".join(lines) + "\n}\n", newline="\n")
    print(name, len(lines), "positions", flush=True)


def _row(search: Search, node: Node) -> BookRow:
    guess = search.best_guess(node)
    worst = 1 + max(map(search.worst, search.parts(node, guess)), default=0)
    relabelling = search.board.symmetry.relabelling(node.clues)
    return search.cost(node), relabelling.apply(search.board.codes.text(guess)), worst


def _successors(search: Search, node: Node) -> Iterator[Node]:
    played = tuple(clue.guess for clue in node.clues)
    for guess in search.board.symmetry.distinct_guesses(played).nonzero()[0].tolist():
        if search.board.codes.text(guess) not in played:
            yield from search.parts(node, guess)


if __name__ == "__main__":
    gc.disable()
    FOLDER.mkdir(exist_ok=True)
    for each in sys.argv[1:] or BOOK_RULES:
        build(each)
