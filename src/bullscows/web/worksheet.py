"""A set of puzzles as a page to print."""

from collections.abc import Iterator, Sequence

from bullscows.analysis.puzzles import LEVEL_LABELS, LEVEL_TITLES, Puzzle, worked_example
from bullscows.web.templating import render

LINES_ON_A_SHEET = 42.5  # On US Letter, which is shorter than A4.
LINES_OF_THE_EXAMPLE = 7.5
LINES_AROUND_CLUES = 3.3  # A puzzle's heading, frame and gap.
MIN_LINES = 4.8  # For its clues and its working.
MAX_LENGTH_SIDE_BY_SIDE = 6  # Digits in a code.


def worksheet(
    puzzles: Sequence[Puzzle], level: str | None, seed: int, most: int = 0, back: str = ""
) -> str:
    """One self-contained HTML file.

    With `most`, it has a form to ask for a set of up to that, and a link to the puzzle page with
    the query `back`.
    """
    rules = puzzles[0].rules
    columns = 2 if rules.length <= MAX_LENGTH_SIDE_BY_SIDE else 1
    return render(
        "worksheet.html",
        puzzles=puzzles,
        sheets=list(_sheets(puzzles, columns)),
        columns=columns,
        rules=rules,
        level=level,
        seed=seed,
        most=most,
        back=back,
        worked=worked_example(rules),
        inline=inline,
        LEVEL_LABELS=LEVEL_LABELS,
        LEVEL_TITLES=LEVEL_TITLES,
    )


def inline(kind: str) -> str:
    """The page's own `css` or `js`, which a Content-Security-Policy needs to name."""
    return render(f"worksheet.{kind}")


def _sheets(puzzles: Sequence[Puzzle], columns: int) -> Iterator[range]:
    """The puzzles of each printed page. Browsers differ in repeating a heading, so each has one."""
    first, lines = 0, LINES_OF_THE_EXAMPLE
    for start in range(0, len(puzzles), columns):
        clues = max(len(each.clues) for each in puzzles[start : start + columns])
        row = LINES_AROUND_CLUES + max(clues, MIN_LINES)
        if start and lines + row > LINES_ON_A_SHEET:
            yield range(first, start)
            first, lines = start, 0
        lines += row
    yield range(first, len(puzzles))
