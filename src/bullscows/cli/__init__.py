"""The `bullscows` command. This folder holds all the code that prints or prompts.

terminal.py     lines in and out
dialogue.py     a game, whichever side is guessing
coaching.py     hints, splits and the steps of a key
games.py        play, crack, duel, challenge
records.py      history, export, import
progress.py     stats, train
solve.py, review.py, puzzle.py, strategy.py, mark.py, serve.py    one command each
marks.py        what `mark` prints
handouts.py     what `mark` writes, without losing an edit
bots.py         running bots for `strategy`: their table, and one game
options.py      options that several commands share
clue_input.py   clues from arguments or a file
display.py      tables, histograms and progress
files.py        the files and the database that commands open
"""

import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from bullscows import __version__
from bullscows.rules import BullsCowsError
from bullscows.store.database import StoreError

# The module that defines each command. It is loaded only when the command is run or listed.
COMMANDS = {
    **dict.fromkeys(["play", "crack", "duel"], "games"),
    **{name: name for name in ("solve", "review", "puzzle", "strategy", "mark")},
    "challenge": "games",
    **dict.fromkeys(["history", "export", "import"], "records"),
    "stats": "progress",
    "train": "progress",
    "serve": "serve",
}
OWN_OPTIONS = ("--help", "-h", "--version")
INTERRUPTED = 130


class BadInput(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Loads commands lazily, plays if none is named, and turns errors into messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        defined = vars(import_module(f"{__name__}.{COMMANDS[cmd_name]}")).values()
        return next(x for x in defined if isinstance(x, click.Command) and x.name == cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        playing = not args or (args[0].startswith("-") and args[0] not in OWN_OPTIONS)
        return super().parse_args(
            ctx, ["play", *args] if playing and not ctx.resilient_parsing else args
        )

    def main(self, *args: Any, **options: Any) -> Any:
        # A closed stream becomes one that is empty to read, and fails to write like a full disk.
        sys.stdin = sys.stdin or io.TextIOWrapper(io.FileIO(os.devnull))
        sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
        if sys.platform == "win32":  # Windows 10's console prints colour codes until it is told.
            import colorama

            colorama.just_fix_windows_console()
        try:
            return super().main(*args, **options)
        except OSError as error:  # Files explain their own errors, so this is a standard stream.
            sys.stdout = io.StringIO()  # Or Python would try again as it exits.
            with suppress(OSError):
                BadInput(f"Cannot write the output, or read the input: {error.strerror}.").show()
            sys.exit(BadInput.exit_code)

    def invoke(self, ctx: click.Context) -> Any:
        # Nothing here uses NumPy's linear algebra, whose idle threads would only cost time.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # On Windows a file or a pipe would get a code page, in which a foreign name becomes "??".
        is_code_page = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
        for stream in sys.stdin, sys.stdout:
            if isinstance(stream, io.TextIOWrapper):
                # Bytes that are not text are just bad input.
                stream.reconfigure(encoding="utf-8" if is_code_page else None, errors="replace")
        try:
            return super().invoke(ctx)
        except (BullsCowsError, StoreError) as error:
            raise BadInput(str(error)) from None
        except MemoryError:
            pass  # What it holds is freed only after this block.
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        raise BadInput("There is not enough memory for that. Close other programs, and try again.")


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="bullscows", message="%(prog)s %(version)s")
def main() -> None:
    """Bulls and Cows: guess a secret of four different digits.

    With no command, plays a game. `bullscows play --help` lists its options, such as --rules,
    --daily and --secret.
    """
