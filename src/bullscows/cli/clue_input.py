"""Clues from the command line or a file: asking about the open ones, and repeating them."""

import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from bullscows.analysis.conflict import Conflict
from bullscows.cli.files import read_file
from bullscows.cli.options import RuleFlags
from bullscows.cli.terminal import say, show
from bullscows.reader.clues import MAX_BYTES, Draft, Reading, read_clues, unmistakably
from bullscows.reader.doubts import Doubt
from bullscows.reader.lines import Entry, has_code
from bullscows.reader.scores import SCORE_FORMS, read_score
from bullscows.rules import InvalidClue
from bullscows.words import SCORING, plural, tidy

UNUSED_SHOWN = 20

file_option = click.option(
    "--file",
    metavar="F",
    help="Read clues from a list, a riddle, a table or a game's log (- for stdin).",
)


def gather_reading(
    flags: RuleFlags, typed: Sequence[str], file: str | None, as_json: bool
) -> Reading:
    """Read a file's clues, and then the typed ones. In a terminal, ask about what is open."""
    if list(typed) == ["-"] and file is None:
        typed, file = [], "-"
    draft = Draft(flags, None if file is None else read_file(file, MAX_BYTES), typed)
    if sys.stdin.isatty() and sys.stderr.isatty() and not as_json:
        with suppress(EOFError):  # Then nobody is there to ask.
            _ask_about(draft)
    return draft.finish()


def _ask_about(draft: Draft) -> None:
    how = f"Give each score like {SCORE_FORMS}, or a whole clue like 1234=1B2C.\n{SCORING}\n\n"
    while True:
        if doubt := draft.doubt:
            _ask_doubt(draft, doubt)
        elif problems := draft.problems:
            entry = next(iter(problems))
            click.echo(f"{how}{entry.shown}\n  {problems[entry]}", err=True)
            _ask_score(draft, entry)
            how = ""
        else:
            return
        click.echo(err=True)


def _ask_doubt(draft: Draft, doubt: Doubt) -> None:
    listing = [f"  {number}. {each.text}" for number, each in doubt.numbered.items()]
    click.echo(
        "\n".join([*(line.shown for line in doubt.lines), doubt.question, *listing]), err=True
    )
    while (reply := _reply(f"Choose (1-{len(doubt.numbered)}): ")) not in doubt.numbered:
        click.echo("Type one of those numbers.", err=True)
    draft.choose(doubt, doubt.numbered[reply])


def _ask_score(draft: Draft, entry: Entry) -> None:
    has_guess = len(entry.guess) == draft.length and entry.guess.isdecimal()
    while reply := _reply(
        f"Score of {entry.guess} (Enter to skip): "
        if has_guess
        else "Guess and score (Enter to skip): "
    ):
        try:
            if has_guess and not has_code(reply):
                return draft.answer(entry, entry.guess, read_score(reply, draft.length))
            _, (clue, *more) = read_clues([reply], None)
            if not more:
                return draft.answer(entry, *clue)
            click.echo("Give one clue.", err=True)
        except InvalidClue as error:
            click.echo(error, err=True)
    return draft.leave_out(entry)


def _reply(prompt: str) -> str:
    """Read a line. The prompt goes to standard error, since the answer may go to a file."""
    click.echo(prompt, nl=False, err=True)
    if not (line := sys.stdin.readline()):
        click.echo(err=True)
        raise EOFError
    return tidy(line)


def show_reading(reading: Reading) -> None:
    """Repeat the rules, each clue and what was not used, so that a misunderstanding shows."""
    say(reading.setting, dim=True)
    guesses = [reading.spell(clue.guess) for clue in reading.clues]
    width = max(map(len, guesses), default=0)
    for number, (guess, clue) in enumerate(zip(guesses, reading.clues, strict=True), 1):
        bold = click.style(guess.ljust(width), bold=True)
        show(f"{number:>5}  {bold}  {clue.score.words} ({unmistakably(clue.score)})")
    if lines := reading.passed_over:
        say("Passed over, and not used in the answer:")
        for line in lines[:UNUSED_SHOWN]:
            show(f"  # {line.shown}")  # A comment, so that this too can be pasted back.
        if len(lines) > UNUSED_SHOWN:
            say(f"  and {plural(len(lines) - UNUSED_SHOWN, 'more line')}.")
    show()


def show_conflict(conflict: Conflict) -> None:
    for line in conflict.lines:
        say(line)
    if conflict.fits_with_repeats:
        say("Add --repeats to allow that.")
