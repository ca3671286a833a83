"""Clues from the command line or a file, and what to say when they conflict."""

from collections.abc import Sequence

import click

from bullscows.cli.files import read_file
from bullscows.cli.options import RuleFlags
from bullscows.cli.terminal import say, warn
from bullscows.notation.cluefile import MOST_BYTES, read_clue_file
from bullscows.notation.clues import read_with_rules, split_clue
from bullscows.rules import Clue, Rules
from bullscows.solver.conflict import Conflict

file_option = click.option(
    "--file", metavar="F", help="Read clues, or a game of Bulls.py, from a file (- for stdin)."
)


def gather_clues(
    flags: RuleFlags, typed: Sequence[str], file: str | None
) -> tuple[Rules, list[Clue]]:
    """A file's clues come before the typed ones."""
    if list(typed) == ["-"] and file is None:
        typed, file = [], "-"
    entries, implied = ([], None) if file is None else read_clue_file(read_file(file, MOST_BYTES))
    if file is not None and not entries:
        warn(f"There is no clue in {'the input' if file == '-' else file}.")
    entries += [split_clue(text, f"Clue {number}") for number, text in enumerate(typed, 1)]
    return read_with_rules(entries, flags, implied)


def show_conflict(conflict: Conflict) -> None:
    for line in conflict.lines:
        say(line)
    if conflict.fits_with_repeats:
        say("Add --repeats to allow that.")
