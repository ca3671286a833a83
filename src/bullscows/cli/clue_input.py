"""Clues from the command line or a file, and what to say when they conflict."""

from collections.abc import Sequence

import click

from bullscows.analysis.conflict import Conflict
from bullscows.cli.files import read_file
from bullscows.cli.options import RuleFlags
from bullscows.cli.terminal import say, show
from bullscows.reader.clues import MAX_BYTES, Reading, read_input, unmistakably

file_option = click.option(
    "--file",
    metavar="F",
    help="Read clues from a list, a riddle, a table or a game's log (- for stdin).",
)


def gather_reading(
    flags: RuleFlags, typed: Sequence[str], file: str | None, as_json: bool
) -> Reading:
    """Read a file's clues, and then the typed ones."""
    if list(typed) == ["-"] and file is None:
        typed, file = [], "-"
    return read_input(flags, None if file is None else read_file(file, MAX_BYTES), typed)


def show_reading(reading: Reading) -> None:
    """Repeat the rules and each clue, so that a misunderstanding shows."""
    say(reading.setting, dim=True)
    guesses = [reading.spell(clue.guess) for clue in reading.clues]
    width = max(map(len, guesses), default=0)
    for number, (guess, clue) in enumerate(zip(guesses, reading.clues, strict=True), 1):
        bold = click.style(guess.ljust(width), bold=True)
        show(f"{number:>5}  {bold}  {clue.score.words} ({unmistakably(clue.score)})")
    if reading.note:
        say(reading.note, dim=True)
    show()


def show_conflict(conflict: Conflict) -> None:
    for line in conflict.lines:
        say(line)
    if conflict.fits_with_repeats:
        say("Add --repeats to allow that.")
