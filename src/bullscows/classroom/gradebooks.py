"""Filling in grades on Moodle's grading worksheet, or in Canvas's gradebook.

Both platforms take back the CSV that they gave out, with headings in the teacher's language. So a
sheet is known by its layout and not by its words, and only the cells of one column are rewritten.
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
    """A cell's text, and where it stands in the file with any quotes around it."""

    text: str
    start: int
    end: int


class Column(NamedTuple):
    """A column that could take the grades, and the sheet's own cell for its full marks, if any."""

    place: int
    heading: str
    maximum: str
    is_plain: bool = False  # Whether it is surely the one, so that the teacher need not be asked.


class PupilRow(NamedTuple):
    id: str
    name: str
    fields: list[Field]


@dataclass
class Filled:
    """A sheet with grades put in. The lists hold places in the class, but for `without_work`."""

    data: bytes = b""
    graded: list[int] = field(default_factory=list)
    replaced: dict[int, str] = field(default_factory=dict)  # With the other grade that they had.
    kept: dict[int, str] = field(default_factory=dict)  # With a cell that is no grade, such as EX.
    still_open: list[int] = field(default_factory=list)
    unmatched: list[int] = field(default_factory=list)
    without_work: list[str] = field(default_factory=list)  # Names that only the sheet has.


class Gradebook:
    """A sheet as it was downloaded. Making one raises InvalidFile if it is of neither platform."""

    def __init__(self, data: bytes) -> None:
        if data.startswith(b"PK\3\4"):
            raise InvalidFile(
                _("This is a workbook or a zip. Give the CSV file that you downloaded.")
            )
        self._encoding = encoding_of(data)
        self._text = data.decode(self._encoding, "surrogateescape")
        # The separator is the one that parts the headings most.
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
            # The small addition rounds a half upwards, as a teacher does.
            grade = round(each.grade * full_marks(column, each) / each.assignment.out_of + 1e-9, 2)
            result.graded.append(seat)
            if _number(cell.text) not in (None, grade):
                result.replaced[seat] = cell.text
            changes[cell] = self._written(grade, column, cell)
        text = self._text
        for cell in sorted(changes, key=lambda cell: -cell.start):
            text = text[: cell.start] + changes[cell] + text[cell.end :]
        result.data = text.encode(self._encoding, "surrogateescape")
        result.without_work = [row.name for row in rows.values()]
        return result

    def _is_of(self, row: PupilRow, marks: Marks) -> bool:
        """In Moodle a group's number can be a pupil's too, so there the name has to agree."""
        name = _letters(marks.work.pupil)
        # An older Moodle puts the group before the name, and blind marking has only the first cell.
        cells = filter(None, (_letters(each.text) for each in row.fields[:2]))
        return self.platform != "Moodle" or any(map(name.endswith, cells))

    def _written(self, grade: float, column: Column, cell: Field) -> str:
        """A grade with the sheet's decimal mark. If it has none, both platforms take a point."""
        numbers = [column.maximum, *(row.fields[column.place].text for row in self.pupils)]
        has_comma = any("," in each for each in numbers if NUMBER.fullmatch(each))
        text = f"{grade:.2f}".replace(".", "," if has_comma else ".")
        needs_quotes = self._separator in text or self._text.startswith('"', cell.start, cell.end)
        return f'"{text}"' if needs_quotes else text


def full_marks(column: Column, marks: Marks) -> float:
    """Those of the column or, if the sheet gives none, those of the marking."""
    return _number(column.maximum) or marks.assignment.out_of


def _canvas(headings: list[str], rows: list[list[Field]]) -> tuple[list[PupilRow], list[Column]]:
    """The names come first, and then `ID`. The last row with no ID has the points possible."""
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
    """The grade is just before its maximum, which is one number all the way down."""
    found = [(MOODLE_PUPIL.fullmatch(row[0].text), row) for row in rows if any(f.text for f in row)]
    pupils = [
        PupilRow(match[1], row[min(1, len(row) - 1)].text, row) for match, row in found if match
    ]
    cells = [{row.fields[place].text for row in pupils} for place in range(len(headings))]
    if len(pupils) < len(found) or "Scale" in headings:
        return [], []
    could_be = [
        Column(place, heading, _only_number(cells[place + 1]) if place + 1 < len(cells) else "")
        for place, heading in enumerate(headings)
        if all(not text or NUMBER.fullmatch(text) for text in cells[place])
    ]
    plain = {each.place: each for each in could_be if each.maximum or each.heading == "Grade"}
    # If all the grades are equal, they look like the maximum of the column before them.
    columns = [plain[place] for place in plain if place + 1 not in plain]
    # A scale has no maximum. In its place, each row lists the same words, one on each line.
    if not columns and any(len(texts) == 1 and "\n" in min(texts) for texts in cells):
        return [], []
    return pupils, [each._replace(is_plain=len(columns) == 1) for each in columns] or could_be


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFC", text).casefold()))


def _only_number(texts: set[str]) -> str:
    return min(texts) if len(texts) == 1 and _number(min(texts)) else ""


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text.strip()) else None


def _rows(text: str, separator: str, most: int | None = None) -> list[list[Field]]:
    """A CSV's cells. The csv module cannot say where each one stands."""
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
