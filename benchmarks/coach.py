"""How much the coach can explain, and how long its hints and puzzles take in a warm process."""

import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from bullscows import Clue, Rules, score
from bullscows.analysis.hints import hint
from bullscows.analysis.puzzles import puzzles
from bullscows.coach.constraints import PUZZLE_LEVELS, Technique
from bullscows.coach.steps import Step, find_steps
from bullscows.play.state import Hint
from bullscows.rules import NAMED_RULES
from bullscows.solver.codes import all_codes
from bullscows.work.budget import Budget

PUZZLES = 1000
GAMES = 500
LARGEST_BOARDS = Rules(10), Rules(6, repeats=True), Rules(21, "01", repeats=True)


def share_explained() -> None:
    for name, rules in NAMED_RULES.items():
        made = sum(_has_no_gap(puzzle.steps) for puzzle in puzzles(rules, PUZZLES, seed=1))
        played = sum(_has_no_gap(find_steps(rules, clues)) for clues in _games(rules, GAMES))
        print(
            f"{name}: no gap in {made} of {PUZZLES} puzzles (target all), "
            f"and {played} of {GAMES} positions with one code left (target 95%)"
        )


def hint_times() -> None:
    for name, rules in NAMED_RULES.items():
        second_hints = [
            partial(hint, rules, clues[:turn], [Hint(turn, "")], Budget())
            for clues in _games(rules, 100)
            for turn in range(1, len(clues) + 1)
        ]
        print(f"{name}, a second hint: {_timed(second_hints)} (target: mean 50 ms)")
        words = [len(call().text.split()) for call in second_hints]
        print(f"{name}, words: median {statistics.median(words):.0f}, most {max(words)} (cap 45)")
        for level in None, *PUZZLE_LEVELS:
            calls = [partial(_open_a_puzzle, rules, level, seed) for seed in range(40)]
            print(f"{name}, a puzzle and its hints, level {level or 'any'}: {_timed(calls)}")
    for rules in LARGEST_BOARDS:
        calls = [partial(find_steps, rules, clues) for clues in _games(rules, 5)]
        print(f"{rules.size:,} codes, steps: {_timed(calls)} (target 500 ms)")


def _games(rules: Rules, count: int) -> Iterator[list[Clue]]:
    """Clues that leave one code. Half the games guess random candidates, and half any code."""
    generator, codes = random.Random(1), all_codes(rules)
    while count:
        secret, left, clues = codes.text(generator.randrange(len(codes))), codes, []
        while len(left) > 1:
            pool = left if count % 2 else codes
            guess = pool.text(generator.randrange(len(pool)))
            clues.append(Clue(guess, score(secret, guess)))
            left = left.fitting(clues[-1:])
        if not clues[-1].wins:
            count -= 1
            yield clues


def _has_no_gap(steps: list[Step]) -> bool:
    return all(step.technique != Technique.SEARCH for step in steps)


def _open_a_puzzle(rules: Rules, level: str | None, seed: int) -> object:
    return puzzles(rules, 1, level, seed)[0].hints()


def _timed(calls: Sequence[Callable[[], object]]) -> str:
    times = []
    for call in calls:
        started = time.process_time()
        call()
        times.append(1000 * (time.process_time() - started))
    return f"mean {statistics.mean(times):.0f} ms, worst {max(times):.0f} ms"
