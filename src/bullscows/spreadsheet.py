"""Tables as CSV files that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable

Cell = str | int | float | None


def csv_text(rows: Iterable[Iterable[Cell]]) -> str:
    """Rows as CSV, to be saved as UTF-8. Strings stay text, and floats get three decimals."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_written, row) for row in rows)
    return "\ufeff" + text.getvalue()  # Excel needs the mark to take it for UTF-8.


def _written(cell: Cell) -> Cell:
    if isinstance(cell, float):
        return f"{cell:z.3f}"
    if isinstance(cell, str) and cell and not cell.lstrip("./")[:1].isalpha():
        return f"'{cell}"  # A spreadsheet would read it as a formula, a number or a date.
    return cell
