"""Filling in grades on Moodle's grading worksheet, or in Canvas's gradebook.

Both platforms take back the CSV that they gave out, with headings in the teacher's language. So a
sheet is recognised mainly by its layout, and only the cells of one column are rewritten.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bullscows.classroom.marking import Marks
from bullscows.files.documents import InvalidFile, encoding_of
from bullscows.text.language import _

SEPARATORS = ",;\t:"
NUMBER = re.compile(r"\d{1,6}([.,]\d{1,6})?")
CANVAS_COLUMN = re.compile(r".* \(\d+\)", re.DOTALL)  # As in "Bulls and Cows (4567)".
MOODLE_PUPIL = re.compile(r"[^\W\d]\D*(\d+)")  # As in "Participant 101" or "Teilnehmer/in101".


class Field(NamedTuple):
    """A cell of the CSV. `start` and `end` are its offsets in the text, including any quotes."""

    text: str
    start: int
    end: int


class Column(NamedTuple):
    """A column that could take the grades.

    `place` is its index in a row. `maximum` is its full marks as the sheet writes them, such as
    "10,00", and is empty if the sheet gives none.
    """

    place: int
    heading: str
    maximum: str
    is_plain: bool = False  # True if the grades surely go here, so the teacher is not asked.


class PupilRow(NamedTuple):
    """A pupil's row of the sheet. `id` is the platform's number for that pupil."""

    id: str
    name: str
    fields: list[Field]


@dataclass
class Filled:
    """A sheet with grades put in, as `data`, and an account of what was done for each pupil.

    A pupil is given by their index in the list of marks, except in `without_work`.
    """

    data: bytes = b""
    graded: list[int] = field(default_factory=list)
    replaced: dict[int, str] = field(default_factory=dict)  # The different grade that was there.
    kept: dict[int, str] = field(default_factory=dict)  # Text that was left, such as Canvas's EX.
    still_open: list[int] = field(default_factory=list)
    unmatched: list[int] = field(default_factory=list)
    without_work: list[str] = field(default_factory=list)  # The names in rows that match no work.


class Gradebook:
    """A platform's sheet of grades, with its `pupils` and the `columns` that could take a grade.

    Making one raises InvalidFile if the data is neither Moodle's sheet nor Canvas's.
    """

    def __init__(self, data: bytes) -> None:
        if data.startswith(b"PK\3\4"):  # The first bytes of any zip, such as an .xlsx file.
            raise InvalidFile(
                _("This is a workbook or a zip. Give the CSV file that you downloaded.")
            )
        self._encoding = encoding_of(data)
        self._text = data.decode(self._encoding, "surrogateescape")
        # The separator is the character that splits the row of headings into the most cells.
        self._separator = max(SEPARATORS, key=lambda each: len(_rows(self._text, each, 1)[0]))
        headings, *rows = _rows(self._text, self._separator)
        rows = [row for row in rows if len(row) == len(headings)]
        for platform, layout in ("Canvas", _canvas), ("Moodle", _moodle):
            self.platform = platform
            self.pupils, self.columns = layout([each.text for each in headings], rows)
            if self.pupils and self.columns:
                return
        raise InvalidFile(
            _(
                "This is neither Moodle’s grading worksheet with grades in points, nor Canvas’s "
                "gradebook. Give the CSV file as you downloaded it."
            )
        )

    def filled(self, column: Column, marks: Sequence[Marks]) -> Filled:
        """The sheet with each settled grade in this column, scaled to the column's full marks."""
        result, changes = Filled(), {}
        rows = {row.id: row for row in self.pupils}
        ours = [each.work for each in marks if each.work.platform == self.platform]
        in_sheet, in_class = (Counter(each.id for each in side) for side in (self.pupils, ours))
        for seat, each in enumerate(marks):
            # If two rows or two pieces of work share a number, a grade could go to the wrong one.
            work = each.work
            is_once = in_sheet[work.id] == in_class[work.id] == 1
            if not (
                is_once and work.platform == self.platform and self._is_of(rows[work.id], each)
            ):
                result.unmatched.append(seat)
                continue
            cell = rows.pop(work.id).fields[column.place]
            if each.grade is None:
                result.still_open.append(seat)
                continue
            if cell.text.strip() not in ("", "-") and _number(cell.text) is None:
                result.kept[seat] = cell.text
                continue
            # Adding 1e-9 makes an exact half round upwards, as a teacher would round it.
            grade = round(each.grade * full_marks(column, each) / each.assignment.out_of + 1e-9, 2)
            result.graded.append(seat)
            if _number(cell.text) not in (None, grade):
                result.replaced[seat] = cell.text
            changes[cell] = self._written(grade, column, cell)
        text = self._text
        # The last cell is changed first, so that the offsets of the earlier cells stay true.
        for cell in sorted(changes, key=lambda cell: -cell.start):
            text = text[: cell.start] + changes[cell] + text[cell.end :]
        result.data = text.encode(self._encoding, "surrogateescape")
        result.without_work = [row.name for row in rows.values()]
        return result

    def _is_of(self, row: PupilRow, marks: Marks) -> bool:
        """Whether a row that has this pupil's number really is this pupil's.

        In Moodle a group can have the same number as a pupil, so there the name has to agree too.
        """
        name = _letters(marks.work.pupil)
        # An older Moodle puts the group before the name, as in "9B-Ant", so only the end must
        # match. In blind marking the name is that of the first cell, such as "Participant 101".
        cells = filter(None, (_letters(each.text) for each in row.fields[:2]))
        return self.platform != "Moodle" or any(map(name.endswith, cells))

    def _written(self, grade: float, column: Column, cell: Field) -> str:
        """The text to put in the cell for this grade, in quotes if the cell has or needs them.

        It has a decimal comma if the column's own numbers do. Otherwise it has a point, which both
        platforms accept.
        """
        numbers = [column.maximum, *(row.fields[column.place].text for row in self.pupils)]
        has_comma = any("," in each for each in numbers if NUMBER.fullmatch(each))
        text = f"{grade:.2f}".replace(".", "," if has_comma else ".")
        needs_quotes = self._separator in text or self._text.startswith('"', cell.start, cell.end)
        return f'"{text}"' if needs_quotes else text


def full_marks(column: Column, marks: Marks) -> float:
    """The column's full marks or, if the sheet gives none, the assignment's."""
    return _number(column.maximum) or marks.assignment.out_of


def _canvas(headings: list[str], rows: list[list[Field]]) -> tuple[list[PupilRow], list[Column]]:
    """The pupils and the assignments' columns, if the sheet is laid out as Canvas's gradebook.

    One or two columns of names come first, and then `ID`. Under the headings are up to two rows
    with no ID, and the last of those gives each assignment's full marks ("Points Possible").
    """
    if "ID" not in headings[1:3]:
        return [], []
    at = headings.index("ID")
    pupils = [
        PupilRow(row[at].text, ", ".join(each.text for each in row[:at]), row)
        for row in rows
        if row[at].text.isdecimal()
    ]
    points = [row for row in rows[:2] if not row[at].text][-1:]
    places = [place for place, heading in enumerate(headings) if CANVAS_COLUMN.fullmatch(heading)]
    return pupils, [
        Column(
            place,
            headings[place],
            _only_number({row[place].text for row in points}),
            len(places) == 1,
        )
        for place in places
    ]


def _moodle(headings: list[str], rows: list[list[Field]]) -> tuple[list[PupilRow], list[Column]]:
    """The pupils and the possible columns for grades, if the sheet is laid out as Moodle's.

    Every row starts with a cell such as "Participant 101". The grades' column is found by the
    column after it, "Maximum Grade", which has the same number in every row. Failing that, it is
    found by the heading "Grade", or else every column of numbers and blanks is offered.
    """
    found = [(MOODLE_PUPIL.fullmatch(row[0].text), row) for row in rows if any(f.text for f in row)]
    pupils = [
        PupilRow(match[1], row[min(1, len(row) - 1)].text, row) for match, row in found if match
    ]
    cells = [{row.fields[place].text for row in pupils} for place in range(len(headings))]
    # A sheet with a scale takes words such as "Competent" as its grades, and not points.
    if len(pupils) < len(found) or "Scale" in headings:
        return [], []
    could_be = [
        Column(place, heading, _only_number(cells[place + 1]) if place + 1 < len(cells) else "")
        for place, heading in enumerate(headings)
        if all(not text or NUMBER.fullmatch(text) for text in cells[place])
    ]
    plain = {each.place: each for each in could_be if each.maximum or each.heading == "Grade"}
    # If all the grades are equal, they look like the maximum of the column before them. So of two
    # such columns side by side, the second is taken.
    columns = [plain[place] for place in plain if place + 1 not in plain]
    # This finds a scale in any language: every row has a cell with the same lines, its grades.
    if not columns and any(len(texts) == 1 and "\n" in min(texts) for texts in cells):
        return [], []
    return pupils, [each._replace(is_plain=len(columns) == 1) for each in columns] or could_be


def _letters(text: str) -> str:
    """Only the letters of a name, in one case and one Unicode form, for comparing names."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFC", text).casefold()))


def _only_number(texts: set[str]) -> str:
    """The text that all these cells share, if it is a number above 0. Otherwise it is empty."""
    return min(texts) if len(texts) == 1 and _number(min(texts)) else ""


def _number(text: str) -> float | None:
    """The number in a cell, with a decimal point or comma. None if the cell holds anything else."""
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text.strip()) else None


def _rows(text: str, separator: str, most: int | None = None) -> list[list[Field]]:
    """The rows of a CSV, or the first `most` of them.

    The csv module will not do, since it does not give the offset of each cell in the text.
    """
    # The groups are a cell in quotes, or a bare cell, and then whatever ends the cell.
    pattern = rf'(?:"((?:[^"]|"")*+)"|([^{separator}\r\n]*))({separator}|\r\n|\r|\n|\Z)'
    rows: list[list[Field]] = [[]]
    for match in re.finditer(pattern, text):
        cell = match[2] if match[1] is None else match[1].replace('""', '"')
        rows[-1].append(Field(cell, match.start(), match.start(3)))
        if match[3] != separator:
            if not match[3] or len(rows) == most:
                break
            rows.append([])
    return rows
