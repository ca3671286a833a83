"""The exact search: one board against a peer, and every known value without a book."""

import json
import shlex
import sys
import time
from pathlib import Path

from benchmarks.measure import BULLSCOWS, run
from bullscows import Rules, review
from bullscows.reader.draft import read_clues
from bullscows.solver.board import board_for
from bullscows.solver.search import Search

CASES = Path(__file__).parents[1] / "tests/cases"
OPTIMAL = json.loads((CASES / "optimal.json").read_text())
LIMITS = json.loads((CASES / "limits.json").read_text())
RUNS = 3


def against_a_peer(peer: str | None, board: str) -> None:
    theirs = run(*shlex.split(peer)) if peer else None
    print(f"Peer: {theirs or 'none given (see --help)'}", flush=True)
    for jobs in "1", "2":
        command = BULLSCOWS, "strategy", "--recompute", "--jobs", jobs, "--json", *board.split()
        runs = sorted(run(*command) for _ in range(RUNS))
        ours = runs[RUNS // 2]
        print(f"--jobs {jobs}: total {ours.json['total']}, nodes {ours.json['nodes']}")
        print(f"  {ours} (the median of {', '.join(f'{each.seconds:.1f}' for each in runs)} s)")
        if theirs:
            ratio = theirs.seconds / ours.seconds
            print(f"  {ratio:.2f} times the peer's speed (target for classic on one core 20)")


def published_values() -> None:
    for board in OPTIMAL["boards"]:
        rules = Rules(board["length"], board["digits"], board["repeats"], board["leading_zero"])
        _prove(rules, [], board["total"])
    for position in OPTIMAL["positions"]:
        _prove(Rules.named(position["rules"]), position["clues"], position["total"])
    for game in OPTIMAL["games"]:
        clues = [f"{move['guess']} {move['bulls']} {move['cows']}" for move in game["moves"]]
        moves = review(clues, Rules.named(game["rules"]), seconds=None).moves
        for move, known in zip(moves, game["moves"], strict=True):
            _check((round(move.loss, 6), round(move.luck, 6)), (known["loss"], known["luck"]))
    print(f"Reproduced {', '.join(f'{len(OPTIMAL[k])} {k}' for k in OPTIMAL if k != 'about')}.")


def limits_and_hard_mode() -> None:
    cases = [(each, ["--max-guesses", str(each["max_guesses"])]) for each in LIMITS["limited"]]
    cases += [(each, ["--hard"]) for each in LIMITS["hard"]]
    for known, flags in cases:
        command = "strategy", "--recompute", "--jobs", "1", "--json", "--rules", known["rules"]
        result = run(BULLSCOWS, *command, *flags, status=int(known["total"] is None))
        _check(result.json["total"], known["total"])
        print(f"{known['rules']} {' '.join(flags)}: total {known['total']}, {result}", flush=True)


def _prove(rules: Rules, clues: list[str], known: int) -> None:
    started = time.perf_counter()
    search = Search(board_for(rules))
    total = search.cost(search.memo.start(read_clues(clues, rules)[1]))
    _check(total, known)
    seconds, nodes = time.perf_counter() - started, search.nodes.total()
    print(f"{total:>6} {seconds:7.2f} s {nodes:>9,} nodes  {rules.title}", *clues, flush=True)


def _check(found: object, known: object) -> None:
    if found != known:
        sys.exit(f"Wrong: found {found}, but the known value is {known}.")
