"""A set of puzzles as a page to print."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader

from bullscows.coach.puzzle import Puzzle

_templates = Environment(loader=PackageLoader("bullscows.coach"), autoescape=True)


def worksheet(puzzles: Sequence[Puzzle], seed: int) -> str:
    """One self-contained HTML file."""
    template = _templates.get_template("worksheet.html")
    return template.render(puzzles=puzzles, rules=puzzles[0].rules, seed=seed, style=style())


def style() -> str:
    """The page's inline style sheet, which a Content-Security-Policy needs to name."""
    return _templates.get_template("worksheet.css").render()
