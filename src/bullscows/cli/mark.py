"""The command `mark`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from bullscows.classroom.assignment import ASSIGNMENTS, Assignment, classic
from bullscows.classroom.downloads.classes import downloads
from bullscows.classroom.downloads.submissions import Submission
from bullscows.classroom.marked_class import decision_files
from bullscows.classroom.marking import Marks, mark
from bullscows.classroom.playing.labels import Labels
from bullscows.classroom.protocol import PUPIL_SECONDS, Runner
from bullscows.classroom.recording import Recording
from bullscows.cli import handouts
from bullscows.cli import marks as output
from bullscows.cli.display import progress_display
from bullscows.cli.options import at_most_one, json_option
from bullscows.cli.terminal import say, show_json, warn
from bullscows.files.documents import InvalidFile
from bullscows.rules import BullsCowsError, Rules, read_digits
from bullscows.text.words import quoted
from bullscows.work.workers import cores

MAX_WEIGHT = 1000
NO_SANDBOX = (
    "The sandbox for pupils' programs needs wasmtime and componentize-py, which are not installed. "
    "They exist for macOS, for 64-bit Intel Python on Windows, and for most 64-bit Linux."
)


@click.command("mark")
@click.argument(
    "names",
    metavar="FILE_FOLDER_OR_ZIP...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, readable=False),
)
@click.option(
    "--assignment",
    "name",
    type=click.Choice(list(ASSIGNMENTS), case_sensitive=False),
    default="strict",
    help="strict (the default): Bulls.py, with ten guesses. classic: the open game, with exit.",
)
@click.option("--length", type=int, metavar="N", help="For classic: the digits in a secret (4).")
@click.option("--digits", metavar="SET", help="For classic: the digits in play, such as 1-9.")
@click.option("--no-leading-zero", is_flag=True, help="For classic: no secret starts with 0.")
@click.option("--max-guesses", type=int, metavar="N", help="For classic: a limit on guesses.")
@click.option("--skip", metavar="CHECK", multiple=True, help="Leave this check out.")
@click.option("--weight", metavar="CHECK=N", multiple=True, help="Give this check another weight.")
@click.option(
    "--labels", nargs=2, metavar="BULLS COWS", help="Your class's words for bulls and for cows."
)
@click.option(
    "--answer", metavar="TEXT", multiple=True, help="Try this first at a question that is no guess."
)
@click.option(
    "--out-of", type=click.IntRange(1, 10_000), default=10, metavar="N", help="Full marks (10)."
)
@click.option("--csv", metavar="F", help="Write the marks for a spreadsheet.")
@click.option(
    "--feedback",
    metavar="FOLDER_OR_ZIP",
    type=click.Path(path_type=Path),
    help="Write a report for each pupil. A .zip is the one that Moodle or Canvas takes back.",
)
@click.option(
    "--open", "opens_desk", is_flag=True, help="Then open the desk, to settle and return the marks."
)
@json_option
def command(
    names: tuple[str, ...],
    csv: str | None,
    feedback: Path | None,
    opens_desk: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Mark pupils' programs against an assignment.

    Give a download from Moodle, Canvas, Teams, Blackboard or Brightspace. In any other folder or
    zip, each entry is one pupil. One pupil gets a report, and several get a table. Programs run in
    a sandbox, where each sees only its own files.
    """
    at_most_one({"--csv -": csv == "-", "--json": as_json})
    assignment = _assignment(**options)
    found = downloads(names)
    # Standard output may be taken by data.
    tell: Callable[[str], None] = partial(click.echo, err=True) if as_json or csv == "-" else say
    for line in filter(None, map(output.described, found)):
        tell(line)
    works = [work for download in found for work in download.submissions]
    files = decision_files(assignment, works)
    decisions = [file.load() for file in files]

    def marked(work: Submission, runner: Runner) -> tuple[Marks, Recording]:
        recording = Recording(runner)
        return mark(assignment, work, recording if opens_desk else runner), recording

    def write(marks: list[Marks]) -> None:
        if csv is not None:
            handouts.write_csv(csv, marks, tell)
        if feedback:
            handouts.write_feedback(feedback, marks, tell)

    with progress_display() as progress:
        progress("Marking")
        # More than the cores, so that a program that hangs does not hold up the rest.
        results = in_sandboxes(works, marked, PUPIL_SECONDS, cores() + 1, progress)
    marks = [each.decided(*kept) for (each, _), kept in zip(results, decisions, strict=True)]
    if as_json:
        show_json(output.as_json(found, marks))
    elif csv != "-":
        output.show_marks(marks)
    try:
        write(marks)
    except InvalidFile as fault:
        if not opens_desk:
            raise
        warn(f"{fault} The desk has these files too.")
    if opens_desk:
        from bullscows.desk.desk import Desk
        from bullscows.desk.server import serve

        desk = Desk(marks, [recording for _, recording in results], files)
        try:
            serve(desk, partial(_announce_desk, to_stderr=as_json or csv == "-"))
        finally:
            if csv != "-" and [file.load() for file in files] != decisions:
                write(desk.marks())  # So that no file keeps a grade that has been changed.
    elif len(marks) > 1 and not as_json and csv != "-":
        say("Add --open to settle what is open, and to return the marks.", dim=True)
    if any(each.result != "pass" for each in marks):
        click.get_current_context().exit(1)


def _announce_desk(address: str, to_stderr: bool) -> None:
    click.echo(
        f"The desk is at {address}\nEach decision is saved. Ctrl-C closes it.", err=to_stderr
    )


def in_sandboxes(*arguments: Any) -> list[Any]:
    """`sandbox.run_each`, on a computer that can have the sandbox."""
    if not (find_spec("wasmtime") and find_spec("componentize_py")):
        raise BullsCowsError(NO_SANDBOX)
    from bullscows.classroom.sandbox import run_each

    return run_each(*arguments)


def _assignment(
    name: str,
    length: int | None,
    digits: str | None,
    no_leading_zero: bool,
    max_guesses: int | None,
    skip: tuple[str, ...],
    weight: tuple[str, ...],
    labels: tuple[str, str] | None,
    answer: tuple[str, ...],
    out_of: int,
) -> Assignment:
    """The assignment that these options describe."""
    given = {
        "length": length,
        "digits": None if digits is None else read_digits(digits),
        "leading_zero": False if no_leading_zero else None,
        "max_guesses": max_guesses,
    }
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    if changes and name != "classic":
        raise click.UsageError(
            f"The rules of {name} are fixed. To change the length, the digits or the limit, add "
            "--assignment classic."
        )
    assignment = classic(Rules(**changes)) if changes else ASSIGNMENTS[name]()
    assignment = assignment.weighted(dict(_weights(weight)) | dict.fromkeys(skip, 0))
    own_labels = Labels.of(*labels) if labels else None
    return replace(assignment, out_of=out_of, labels=own_labels, answers=answer)


def _weights(options: tuple[str, ...]) -> Iterator[tuple[str, float]]:
    for option in options:
        name, _, number = option.partition("=")
        try:
            weight = float(number)
        except ValueError:
            weight = -1
        if not 0 <= weight <= MAX_WEIGHT:
            raise click.UsageError(
                f"Cannot read --weight {quoted(option)}. Give a check and a number from 0 to "
                f"{MAX_WEIGHT}, as in scores=3."
            )
        yield name.strip(), weight
