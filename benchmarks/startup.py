"""The time to the first prompt, with an empty store and with a large one."""

import os
import random
import subprocess
import sys
import time
from contextlib import closing
from statistics import median

from benchmarks.measure import BULLSCOWS, START_SECONDS, killed_after, run
from bullscows import Rules
from bullscows.play import modes
from bullscows.play.moves import Move
from bullscows.play.secret import random_code
from bullscows.play.state import State
from bullscows.store.database import Database, default_path
from bullscows.store.games import Store
from bullscows.store.record import random_id, timestamp
from bullscows.store.transfer import Export, import_games

RUNS = 60
GAMES = 100_000


def first_prompt() -> None:
    """In a terminal, and in turn with a bare interpreter, so that both meet the same noise."""
    pairs = [(run(sys.executable, "-c", "pass").seconds, _until_prompt()) for _ in range(RUNS)]
    bare, game = (median(each) for each in zip(*pairs, strict=True))
    print(f"First prompt {game * 1000:.0f} ms, python -c pass {bare * 1000:.1f} ms: ", end="")
    print(f"{game / bare:.1f} times (target 10)")


def large_store() -> None:
    with closing(Database(default_path())) as database:
        import_games(Store(database), Export([_played_game() for _ in range(GAMES)], []))
    print(f"With {GAMES:,} games:")
    first_prompt()
    runs = sorted(run(BULLSCOWS, "stats", "--json") for _ in range(5))
    print(f"stats over {runs[2].json['stats'][0]['games']:,} finished: {runs[2]} (target 2 s)")


def _until_prompt() -> float:
    screen, terminal = os.openpty()
    started, shown = time.perf_counter(), b""
    with subprocess.Popen([BULLSCOWS], stdin=terminal, stdout=terminal) as process:
        os.close(terminal)
        with killed_after(START_SECONDS, process):
            while b"Guess 1:" not in shown:
                if not (more := os.read(screen, 4096)):
                    sys.exit("The game ended before its first prompt.")
                shown += more
            seconds = time.perf_counter() - started
        process.kill()
    os.close(screen)
    return seconds


def _played_game() -> State:
    rules, now = Rules(), timestamp()
    state = State("solo", rules, random_code(rules), id=random_id(), started=now, updated=now)
    guesses = [random_code(rules) for _ in range(random.randint(3, 7))]
    for guess in guesses + [state.secret] * (random.random() < 0.95):
        if not state.over:
            state = modes.apply(state, Move("guess", guess))
    return state
