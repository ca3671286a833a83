"""solve, review, puzzles and opponents, on seeded random games."""

import random
import re
from pathlib import Path
from statistics import mean, stdev
from timeit import timeit

from benchmarks.measure import BULLSCOWS, run, spread
from bullscows import Clue, Rules, review, score
from bullscows.play.secret import nth_code
from bullscows.play.state import DUEL_LEVELS
from bullscows.reader.choice import RuleChoice
from bullscows.reader.draft import MAX_BYTES, Draft
from bullscows.solver.board import MAX_PROVED_CANDIDATES
from bullscows.solver.codes import candidates
from bullscows.solver.opponents import choose_guess
from bullscows.work.budget import Budget

GAMES = 100
CARELESS_TURNS = 10
ESTIMATED_GAMES = 10
FIVE_DIGIT_GAMES = 40


def random_game(rules: Rules, generator: random.Random, careless: bool = False) -> list[Clue]:
    """Each guess is a random candidate. A careless one heeds only the last clue."""
    secret = nth_code(rules, generator.randrange(rules.size))
    clues: list[Clue] = []
    while not (clues and clues[-1].wins) and len(clues) < CARELESS_TURNS:
        choices = candidates(rules, clues[-1:] if careless else clues)
        guess = choices.text(generator.randrange(len(choices)))
        clues.append(Clue(guess, score(secret, guess)))
    return clues


def solve_positions() -> None:
    generator, runs = random.Random(1), []
    while len(runs) < 3 * GAMES:
        clues = [clue.short for clue in random_game(Rules(), generator)]
        runs += [run(BULLSCOWS, "solve", "--json", *clues[:n]) for n in range(1, len(clues))]
    exact = sum(each.json["exact"] for each in runs)
    print(f"{exact} of {len(runs)} exact (target 99%); {spread(runs)} (targets 0.5 and 1.5 s)")


def a_long_paste() -> None:
    """1 MB of the guide: once as it is, and again and again without its figures."""
    guide = b"".join(page.read_bytes() for page in sorted(Path("docs/guide").glob("*.md")))
    prose = re.sub(rb"\d", b"", guide)
    paste = (prose * (MAX_BYTES // len(prose) + 1))[: MAX_BYTES - len(guide)].decode(
        errors="ignore"
    )
    data = paste.encode() + guide
    seconds = timeit(lambda: Draft(RuleChoice(), data).so_far(), number=1)
    print(f"{len(data):,} bytes in {seconds:.2f} s (target 3 s)")


def five_digits() -> None:
    """The first position of each game that is small enough to prove."""
    for flags, rules in ("--length 5", Rules(5)), ("--length 5 --repeats", Rules(5, repeats=True)):
        generator, runs = random.Random(5), []
        for _ in range(FIVE_DIGIT_GAMES):
            clues = random_game(rules, generator)
            while len(candidates(rules, clues[:-1])) <= MAX_PROVED_CANDIDATES:
                clues.pop()
            runs.append(
                run(BULLSCOWS, "solve", "--json", *flags.split(), *(c.short for c in clues))
            )
        exact, most = sum(each.json["exact"] for each in runs), max(each.megabytes for each in runs)
        print(f"{flags}: {exact} of {len(runs)} exact in 3 s; {spread(runs)}; ", end="")
        print(f"at most {most:.0f} MB (target 500)", flush=True)


def largest_boards() -> None:
    """The whole answer should come within a second of the time that was asked for."""
    for arguments in [
        "--length 10",
        "--length 10 0123456789=2B8C",
        "--length 10 --max-guesses 3 0123456789=8B2C",
        "--length 7 --digits 0-7 --repeats 0011223=1B2C",
        "--length 21 --digits 01 --repeats 000000000001111111111=11B8C",
        "--length 16 --digits 01 --repeats 0000000000000000=14B0C",
        "--length 13 --digits 01 --repeats",
        "--length 4 --repeats --top 5",
    ]:
        for seconds in 0, 1:
            result = run(BULLSCOWS, "solve", "--json", f"--seconds={seconds}", *arguments.split())
            print(f"solve {arguments}: {result} (target {seconds + 1} s)")


def review_games() -> None:
    for name, play, target in [
        ("classic", "fitting", " (targets 99, median 1 s)"),
        ("strict", "fitting", " (target 90)"),
        ("classic", "careless", ""),
        ("strict", "careless", ""),
        ("classic", "hard", ""),
        ("strict", "hard", ""),
    ]:
        generator, careless = random.Random(2), play == "careless"
        games = [random_game(Rules.named(name), generator, careless) for _ in range(GAMES)]
        command = BULLSCOWS, "review", "--json", "--rules", name, *["--hard"] * (play == "hard")
        runs = [run(*command, *(clue.short for clue in clues)) for clues in games]
        exact = sum(each.json["exact"] for each in runs)
        print(f"{name}, {play}: {exact} of {GAMES} exact{target}; {spread(runs)}", flush=True)


def review_estimates() -> None:
    """The named rules are always proved in time, so these boards have no book."""
    for rules in Rules(digits="012345678", leading_zero=False), Rules(4, "1234567", repeats=True):
        generator, errors = random.Random(4), []
        for _ in range(ESTIMATED_GAMES):
            clues = random_game(rules, generator)
            hurried, proved = (review(clues, rules, seconds=limit).moves for limit in (1, None))
            errors += [
                max(abs(guessed.loss - true.loss), abs(guessed.luck - true.luck))
                for guessed, true in zip(hurried, proved, strict=True)
                if not guessed.exact
            ]
        print(f"{rules.title}: {len(errors)} moves estimated in 1 s, ", end="")
        print(f"out by {max(errors, default=0):.3f} at most (aim 0.05)", flush=True)


def puzzles() -> None:
    runs = [run(BULLSCOWS, "puzzle", "--count", "30", "--seed", str(seed)) for seed in range(20)]
    print(f"30 puzzles: {spread(runs)} (target 2 s)")


def duel_levels() -> None:
    """Each level plays once against every classic secret."""
    random.seed(3)
    rules = Rules()
    for level in DUEL_LEVELS:
        lengths = []
        for secret in candidates(rules, []).texts():
            clues: list[Clue] = []
            while not (clues and clues[-1].wins):
                guess = choose_guess(rules, clues, level, Budget())
                clues.append(Clue(guess, score(secret, guess)))
            lengths.append(len(clues))
        print(f"{level}: {mean(lengths):.2f} guesses, deviation {stdev(lengths):.1f}", flush=True)
