"""Tables as CSV files that a spreadsheet opens safely."""

import re
from collections.abc import Iterable

Cell = str | int | float | None

# Where a spreadsheet expects another separator, a cell starts after each of those and after each
# line break, since quotes that follow our own separator then count for nothing.
HIDDEN_FORMULA = r"""(?<=[{other}\t\r\n])(?=[ "]*[-=+@－＝＋＠])"""
NEEDS_QUOTES = re.compile(r'[,;\t\r\n"]')  # The csv module knows only one separator.


def csv_text(rows: Iterable[Iterable[Cell]], decimal_comma: bool = False) -> str:
    """Rows as CSV, to be saved as UTF-8. Strings stay text, and floats get three decimals.

    With a decimal comma, semicolons part the cells, as Excel then expects.
    """
    separator = ";" if decimal_comma else ","
    lines = (separator.join(_quoted(_text(cell, decimal_comma)) for cell in row) for row in rows)
    # Excel needs the mark to take it for UTF-8.
    return "\ufeff" + "".join(f"{line}\r\n" for line in lines)


def _text(cell: Cell, decimal_comma: bool) -> str:
    if isinstance(cell, float):
        return f"{cell:z.3f}".replace(".", "," if decimal_comma else ".")
    if isinstance(cell, int):
        return str(cell)
    text = re.sub(HIDDEN_FORMULA.format(other="," if decimal_comma else ";"), "'", cell or "")
    if text and not text.lstrip("./")[:1].isalpha():
        return f"'{text}"  # A spreadsheet would read it as a formula, a number or a date.
    return text


def _quoted(text: str) -> str:
    """A decimal comma is quoted too, since LibreOffice may split at commas as well."""
    return '"{}"'.format(text.replace('"', '""')) if NEEDS_QUOTES.search(text) else text
