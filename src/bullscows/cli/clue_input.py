"""Clues from the command line or a file: asking about the open ones, and repeating them."""

import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from bullscows.analysis.conflict import Conflict, OtherRules
from bullscows.cli.files import read_file
from bullscows.cli.options import RuleFlags
from bullscows.cli.terminal import say, show, warn
from bullscows.reader.draft import MAX_BYTES, Draft
from bullscows.reader.entry import Role
from bullscows.reader.questions.doubts import Doubt
from bullscows.reader.reading import Reading, unmistakably
from bullscows.reader.scores import SCORE_FORMS
from bullscows.reader.tokens import Line
from bullscows.rules import Clue, InvalidClue
from bullscows.text.words import SCORING, plural, tidy

UNUSED_SHOWN = 20
SPARE = "This code seems to be no guess. If it is one, give its score."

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
    reading = draft.finish()
    if reading.encoding_note:
        warn(reading.encoding_note)
    return reading


def _ask_about(draft: Draft) -> None:
    """Ask about all that is open. Where a score had to be asked, offer the spare codes too."""
    how = f"Give each score like {SCORE_FORMS}, or a whole clue like 1234=1B2C.\n{SCORING}\n\n"
    spare = [place for place, entry in draft.entries.items() if entry.role is Role.SPARE]
    if draft.encoding_note and (draft.doubt or draft.problems):
        click.echo(f"{draft.encoding_note}\n", err=True)
    while True:
        if doubt := draft.doubt:
            _ask_doubt(draft, doubt)
        elif problems := draft.problems:
            click.echo(how, nl=False, err=True)
            place, reason = next(iter(problems.items()))
            _ask_score(draft, place, str(reason))
            how = ""
        elif spare and not how:
            _ask_score(draft, spare.pop(0), SPARE)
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


def _ask_score(draft: Draft, place: int, why: str) -> None:
    entry, (above, below) = draft.entries[place], draft.around(place)
    lines = [*map(_faint, above), click.style(entry.shown, bold=True), *map(_faint, below)]
    click.echo("\n".join([*lines, f"  {why}"]), err=True)
    if (clue := _clue_for(entry.guess, draft)) is None:
        draft.leave_out(place)
        return
    for same in draft.answer(place, *clue):
        guess = draft.entries[same].guess
        click.echo(f"{guess} has the same wording, so it is {clue.score.words} too.", err=True)


def _faint(line: Line) -> str:
    return click.style(line.shown, dim=True)


def _clue_for(guess: str, draft: Draft) -> Clue | None:
    """Ask until the reply is a score for this guess, a whole clue, or nothing."""
    has_guess = len(guess) == draft.length and guess.isdecimal()
    subject = f"Score of {guess}" if has_guess else "Guess and score"
    while reply := _reply(f"{subject} (Enter to skip): "):
        try:
            return draft.clue_in(reply, guess if has_guess else "")
        except InvalidClue as error:
            click.echo(error, err=True)
    return None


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
            show(f"  # {line.shown}")
        if len(lines) > UNUSED_SHOWN:
            say(f"  and {plural(len(lines) - UNUSED_SHOWN, 'more line')}.")
    show()


def show_conflict(conflict: Conflict) -> None:
    for line in conflict.lines:
        say(line)
    if conflict.other_rules:
        show_flags(conflict.other_rules)


def show_flags(other: OtherRules) -> None:
    flags = [f"--digits {other.digits}"] if other.rules.digits != other.chosen.digits else []
    flags += ["--repeats"] if other.rules.repeats else []
    say(f"For those rules, add {' '.join(flags)}.")
