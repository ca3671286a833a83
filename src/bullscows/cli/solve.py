"""The command `solve`."""

import click

from bullscows.analysis.advice import Advice, advice_for
from bullscows.analysis.solution import MAX_OPTIONS, solution_of
from bullscows.cli.clue_input import (
    file_option,
    gather_reading,
    show_conflict,
    show_flags,
    show_reading,
)
from bullscows.cli.coaching import show_steps
from bullscows.cli.display import progress_display, show_table
from bullscows.cli.options import RuleFlags, budget_options, json_option, rule_options
from bullscows.cli.terminal import say, show, show_json
from bullscows.work.budget import ADVICE_SECONDS, Budget

MAX_UNUSED = 100


@click.command("solve")
@click.argument("clues", nargs=-1, metavar="[CLUE]...")
@rule_options
@file_option
@budget_options(ADVICE_SECONDS)
@click.option(
    "--top",
    type=click.IntRange(1, MAX_OPTIONS),
    metavar="N",
    help="List the N best different guesses.",
)
@click.option(
    "--guess", "guesses", multiple=True, metavar="CODE", help="Rate this guess; may be repeated."
)
@json_option
def command(
    flags: RuleFlags,
    clues: tuple[str, ...],
    file: str | None,
    seconds: float | None,
    top: int | None,
    guesses: tuple[str, ...],
    as_json: bool,
) -> None:
    """Find the codes that fit some clues, and the best next guess.

    \b
    Examples:
      bullscows solve 682=1B0C 614=0B1C 206=0B2C 738=0B0C 780=0B1C
      bullscows solve "682: one digit is right and in its place" --top 5
      bullscows solve --file riddle.txt --guess 042
      bullscows solve --rules mastermind "red red blue green: 1 black, 2 white"
    """
    reading = gather_reading(flags, clues, file, as_json)
    with progress_display() as progress:
        solution = solution_of(
            reading.rules, reading.clues, Budget(seconds), progress, top or 0, guesses
        )
    if as_json:
        unused = [{"line": line.number, "text": line.raw.strip()} for line in reading.unused]
        show_json(solution.to_json() | {"passed_over": len(unused), "unused": unused[:MAX_UNUSED]})
    else:
        show_reading(reading)
        if solution.conflict:
            show_conflict(solution.conflict)
        else:
            _show(advice_for(solution, reading.spell))
            if other := solution.other_rules:
                say(f"A guess has a digit outside these rules. {other.note}")
                show_flags(other)
    if solution.conflict:
        click.get_current_context().exit(1)


def _show(found: Advice) -> None:
    if found.steps:
        say("What the clues show:")
        show_steps(found.steps, with_clue_numbers=True)
        show()
    say(found.summary)
    say(found.headline, bold=True)
    for line in found.details + found.ratings:
        say(line)
    if found.rows:
        show()
        first, *others = found.headings
        show_table([first, *(f">{heading}" for heading in others)], found.rows)
        say(found.key, dim=True)
