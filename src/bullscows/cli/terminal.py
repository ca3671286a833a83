"""Lines in and out. This stays clear of Rich, which would double the time to the first prompt."""

import json
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TextIO

import click

from bullscows.rules import Clue, Rules
from bullscows.text.colours import codes_in
from bullscows.text.words import tidy

QUIT_WORDS = ("exit", "quit")
SCORE_WIDTH = len("0 bulls and 0 cows")
# Each peg's ink and colour, among the 256 that a theme does not change. The basic 16 lack orange.
WHITE, BLACK = 231, 16
PEG_STYLES = {
    "1": (WHITE, 160),
    "2": (WHITE, 26),
    "3": (WHITE, 28),
    "4": (BLACK, 226),
    "5": (BLACK, 208),
    "6": (WHITE, 91),
    "7": (BLACK, 51),
    "8": (BLACK, 207),
}


def colourful(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def printable(text: str) -> bool:
    """Whether the output's encoding has these characters."""
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def width() -> int:
    """How many columns a line may fill."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize


def show(line: str = "") -> None:
    """Print a line as it is, dropping its colours where they are not wanted."""
    click.echo(line, color=colourful(sys.stdout))


def say(text: str, as_pegs: Iterable[str] = (), **style: Any) -> None:
    """Print prose, wrapped between words in a terminal. The codes `as_pegs` get their colours."""
    if sys.stdout.isatty():
        indent = " " * (len(text) - len(text.lstrip(" -")))
        text = textwrap.fill(
            text,
            max(20, min(width(), 100) - 1),
            subsequent_indent=indent,
            break_on_hyphens=False,
            break_long_words=False,
        )
    pieces = (
        _coloured(piece) if is_code else click.style(piece, **style) if style else piece
        for piece, is_code in codes_in(text, as_pegs)
    )
    show("".join(pieces))


def warn(text: str) -> None:
    click.echo(f"Warning: {text}", err=True)


def show_json(data: dict[str, Any]) -> None:
    click.echo(json.dumps(data))


def pegs(code: str, rules: Rules) -> str:
    """A code in bold, with each digit on its colour if the board has colours."""
    return _coloured(code) if rules.colours else click.style(code, bold=True)


def _coloured(code: str) -> str:
    return "".join(click.style(digit, *PEG_STYLES[digit], bold=True) for digit in code)


def show_colours(rules: Rules) -> None:
    """Say which colour each digit has, if the board has colours."""
    if rules.colours:
        say("You can type digits, colours or the colours' initials.")
        show(", ".join(f"{name} {pegs(digit, rules)}" for digit, name in rules.colours.items()))


def show_clue(label: object, clue: Clue, rules: Rules) -> None:
    """Print a clue as one row, in columns that line up from clue to clue."""
    row = f"{label!s:>5}  {pegs(clue.guess, rules)}  "
    if colourful(sys.stdout) and printable("●○"):
        dots = click.style("●" * clue.bulls, fg="green") + click.style("○" * clue.cows, fg="yellow")
        show(f"{row}{clue.score.words:<{SCORE_WIDTH}}  {dots}")
    else:
        show(row + clue.score.words)


def show_clues(clues: Iterable[Clue], rules: Rules, prefix: str = "") -> None:
    for number, clue in enumerate(clues, 1):
        show_clue(f"{prefix}{number}", clue, rules)


def ask(prompt: str) -> str:
    """Read a line. Raises EOFError at the end of input."""
    if typed := sys.stdin.isatty():
        with suppress(ImportError):  # Windows has none, and its console edits lines itself.
            import readline  # noqa: F401 (importing it gives input() line editing)
    entry = input(prompt)
    if not typed:
        show()  # Nothing echoed the line's end.
    return tidy(entry)


def split_command(entry: str) -> tuple[str, str]:
    """The first word in lower case, and the rest."""
    word, *rest = entry.split(maxsplit=1) or [""]
    return word.lower(), "".join(rest)
