"""The command `puzzle`."""

import sys

import click

from bullscows.analysis.puzzles import (
    MAX_PUZZLES,
    SHEET_PUZZLES,
    Attempt,
    Puzzle,
    puzzles,
    random_seed,
)
from bullscows.cli.coaching import show_hint, show_steps
from bullscows.cli.files import check_output, write_file
from bullscows.cli.options import RuleFlags, json_option, rule_options
from bullscows.cli.terminal import (
    QUIT_WORDS,
    ask,
    say,
    show,
    show_clues,
    show_colours,
    show_json,
    split_command,
)
from bullscows.coach.constraints import PUZZLE_LEVELS
from bullscows.rules import InvalidCode
from bullscows.text.words import SCORING

HELP = "Type the code, hint, why and a code, or exit to see the answer."
WORKSHEET_FILE = r"(?s)<!doctype html>.*<title>Find the code: set \d+</title>"


@click.command("puzzle")
@rule_options
@click.option("--count", type=click.IntRange(1, MAX_PUZZLES), metavar="N", help="Print N puzzles.")
@click.option("--seed", type=click.IntRange(min=0), metavar="N", help="Make the same set again.")
@click.option(
    "--level",
    type=click.Choice(PUZZLE_LEVELS, case_sensitive=False),
    help="easy: one clue at a time. medium: adds counting and comparing across clues. "
    "hard: adds supposing.",
)
@click.option("--html", metavar="F", help=f"Write a worksheet (of {SHEET_PUZZLES} by default).")
@json_option
def command(
    flags: RuleFlags,
    count: int | None,
    seed: int | None,
    level: str | None,
    html: str | None,
    as_json: bool,
) -> None:
    """Solve a "find the code" puzzle, or print a set."""
    rules = flags.rules()
    seed = random_seed() if seed is None else seed
    check_output(html, WORKSHEET_FILE)
    made = puzzles(rules, count or (1 if html is None else SHEET_PUZZLES), level, seed)
    if html is not None:
        from bullscows.web.worksheet import worksheet

        write_file(html, worksheet(made, level, seed), WORKSHEET_FILE)
        click.echo(f"Wrote set {seed} to {html}. Open it in a browser to print it.", err=True)
    if as_json:
        listing = [puzzle.to_json() for puzzle in made]
        show_json({"rules": rules.to_json(), "seed": seed, "puzzles": listing})
    elif html is None:
        chosen = f"seed {seed}, level {level}" if level else f"seed {seed}"
        say(f"Find the code ({chosen}): {rules.code_in_words}.")
        say(SCORING)
        if count is None:
            _play(made[0])
        else:
            _print(made)


def _print(made: list[Puzzle]) -> None:
    for number, puzzle in enumerate(made, 1):
        show()
        say(f"Puzzle {number}", bold=True)
        show_clues(puzzle.clues, puzzle.rules)
    show()
    say("Answers: " + ", ".join(f"{n}: {puzzle.answer}" for n, puzzle in enumerate(made, 1)))


def _play(puzzle: Puzzle) -> None:
    show_colours(puzzle.rules)
    show()
    show_clues(puzzle.clues, puzzle.rules)
    show()
    say(f"Just one code fits. {HELP}", dim=True)
    try:
        solved = _take_answers(puzzle)
    except EOFError:
        show()
        if not (sys.stdin and sys.stdin.isatty()):
            say(f"Answer: {puzzle.answer}")  # In a script there is no other way to see it.
        return
    show()
    say(puzzle.ending(solved), bold=True)
    show_steps(puzzle.steps)


def _take_answers(puzzle: Puzzle) -> bool:
    """Ask until the player solves it or gives up, and return whether they solved it."""
    attempt = Attempt(puzzle)
    while not attempt.end and (entry := ask("Answer: ")).lower() not in QUIT_WORDS:
        word, rest = split_command(entry)
        try:
            if word in ("help", "?") or (word, rest) == ("why", ""):
                say(HELP)
            elif word == "hint" and attempt.hints_taken < len(hints := puzzle.hints()):
                show_hint(hints[attempt.hints_taken], puzzle.clues, puzzle.rules)
                attempt = attempt.after(word)
            elif word in ("hint", "why"):
                say((attempt := attempt.after(word, rest)).remark or "", fg="cyan")
            elif (attempt := attempt.after("answer", entry)).remark:
                say(attempt.remark)
        except InvalidCode as refusal:
            say(str(refusal), fg="red")
    return bool(attempt.end)
