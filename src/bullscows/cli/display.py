"""Tables, histograms and progress."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from bullscows.cli.terminal import colourful, printable, say, show, width
from bullscows.work.budget import Progress

BAR_WIDTH = 40
PLAIN_PROGRESS_SECONDS = 2


def show_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print a table. A heading that starts with > has its column set to the right.

    In too narrow a terminal, each row becomes a paragraph, so that no code is split.
    """
    from rich.console import Console, JustifyMethod
    from rich.table import Table

    names = [heading.lstrip(">") for heading in headings]
    columns = zip(names, *rows, strict=True)
    longest_words = [max(map(len, " ".join(column).split()), default=0) for column in columns]
    if sum(longest_words) + 2 * (len(names) - 1) > width():
        for number, row in enumerate(rows):
            pairs = (f"{name} {cell}" for name, cell in zip(names, row, strict=True) if cell)
            if number:
                show()
            say(", ".join(pair.strip() for pair in pairs))
        return
    table = Table(box=None, pad_edge=False)
    for heading, name, longest, *cells in zip(headings, names, longest_words, *rows, strict=True):
        justify: JustifyMethod = "right" if heading.startswith(">") else "left"
        has_words = any(" " in cell for cell in (name, *cells))
        table.add_column(name, justify=justify, min_width=longest, no_wrap=not has_words)
    for row in rows:
        table.add_row(*row)
    console = Console(
        color_system="auto" if colourful(sys.stdout) else None,
        width=min(width(), 1000),
        markup=False,
        highlight=False,
        emoji=False,
    )
    with console.capture() as captured:
        console.print(table, crop=False)
    for line in captured.get().splitlines():
        show(line.rstrip())


def show_histogram(counts: Sequence[int]) -> None:
    """Print a bar for each number of guesses. `counts[0]` is for one guess."""
    block = "█" if printable("█") else "#"
    digits = len(f"{max(counts, default=0):,}")
    longest = max(1, min(BAR_WIDTH, width() - digits - 9))
    for guesses, count in enumerate(counts, 1):
        bar = block * -(-count * longest // max(counts))
        show(f"{guesses:>4}  {count:>{digits},}  {click.style(bar, fg='green')}".rstrip())


@contextmanager
def progress_display() -> Iterator[Progress]:
    """Show progress on stderr: a spinner in a terminal, and elsewhere an occasional line."""
    if not colourful(sys.stderr):
        yield _PlainProgress()
        return
    from rich import progress
    from rich.console import Console

    words = progress.TextColumn("{task.description}", markup=False)
    columns = progress.SpinnerColumn(), progress.TimeElapsedColumn(), words
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as display:
        task = display.add_task("Searching")
        yield lambda text: display.update(task, description=text)


class _PlainProgress:
    def __init__(self) -> None:
        self._start = self._last = time.monotonic()

    def __call__(self, text: str) -> None:
        if (now := time.monotonic()) - self._last >= PLAIN_PROGRESS_SECONDS:
            self._last = now
            click.echo(f"{now - self._start:4.0f} s  {text}", err=True)
