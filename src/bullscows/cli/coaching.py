"""What the coach says and draws, in a terminal."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from bullscows.cli.terminal import say
from bullscows.play.pictures import Grid, Split
from bullscows.play.state import Hint
from bullscows.rules import Clue, Rules
from bullscows.text.words import listed

if TYPE_CHECKING:  # A game starts without NumPy.
    from bullscows.analysis.reasoning import WordedStep


def show_hint(hint: Hint, clues: Sequence[Clue], rules: Rules) -> None:
    """A hint's words, and under them its grid and its split."""
    picture = hint.picture
    named = [*(clue.guess for clue in clues), picture.best if picture else ""]
    say(hint.text, named if rules.colours else (), fg="cyan")
    if picture and picture.grid:
        _show_grid(picture.grid)
    if picture and picture.split:
        show_splits([picture.split])


def _show_grid(grid: Grid) -> None:
    """Each place with the digits that it may have, and then the digits that are in and out."""
    say("  Grid: " + " ".join(f"[{' '.join(digits)}]" for digits in grid.places))
    lists = (f"{label} {' '.join(digits)}" for label, digits in grid.lists)
    if shown := [*lists, *grid.counts_in_words]:
        say("  " + "   ".join(shown))


def show_splits(splits: Iterable[Split]) -> None:
    """A line for each guess: its scores, each with its codes or how many they are."""
    for split in splits:
        parts = (f"{part.score.short}={','.join(part.codes) or part.size}" for part in split.parts)
        what = "Codes" if split.parts[0].codes else "Number of codes"
        say(f"  {what} by the score of {split.guess or 'such a guess'}: {'  '.join(parts)}")


def show_steps(steps: "Iterable[WordedStep]", with_clue_numbers: bool = False) -> None:
    """A line for each step. What follows from a supposition is indented under it."""
    for step in steps:
        first, *others = step.lines
        if with_clue_numbers and step.clues:
            first += f" ({'clues' if step.clues[1:] else 'clue'} {listed(step.clues)})"
        say(f"- {first}")
        for line in others[:-1]:
            say(f"    - {line}")
        for line in others[-1:]:
            say(f"  {line}")
