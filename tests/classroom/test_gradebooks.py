"""Filling in the platforms' sheets, and the names under which they take reports back."""

import csv
import io
import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bullscows.classroom.assignment import classic
from bullscows.classroom.decisions import Decision
from bullscows.classroom.downloads.submissions import Submission
from bullscows.classroom.gradebooks import Gradebook
from bullscows.classroom.marking import mark
from bullscows.files.documents import InvalidFile

NAMES = ["Ant O'Ant", 'Bee "B" Bee', "Zoë Côté", "张 三", "Cat; Kit", "Dog, Jr"]
MOODLE = {
    "Participant ": [
        "Identifier",
        "Full name",
        "ID number",
        "Grade",
        "Maximum grade",
        "Online text",
    ],
    "Teilnehmer/in": [
        "ID",
        "Vollständiger Name",
        "ID-Nummer",
        "Bewertung",
        "Bestwertung",
        "Texteingabe",
    ],
    "参加者": ["ID", "フルネーム", "IDナンバ", "評点", "最大評点", "オンラインテキスト"],
}


def marks_of(name, number, grade, platform="Moodle"):
    marks = mark(classic(), Submission(name, str(number), "", platform=platform), None)
    return marks.decided(Decision(grade=grade), Decision())


def sheet(platform, prefix, names, grades, point):
    """The rows of a sheet out of 20, whose pupils are numbered from 101."""
    most, cells = (
        f"20{point}00",
        ["" if n is None else f"{n:.2f}".replace(".", point) for n in grades],
    )
    pupils = [*enumerate(zip(names, cells, strict=True), 101)]
    if platform == "Moodle":
        text = 'print("a,b;c")\nprint(1)'
        return [
            MOODLE[prefix],
            *([f"{prefix}{n}", name, f"7{n}", cell, most, text] for n, (name, cell) in pupils),
        ]
    return [
        ["Student", "ID", "Section", "Bulls, and Cows (4567)", "Current Score"],
        ["", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", most, "(read only)"],
        *([name, str(n), "9B", cell, f"1{point}50"] for n, (name, cell) in pupils),
    ]


GRADES = st.none() | st.integers(0, 100).map(lambda tenths: tenths / 10)


@given(
    platform=st.sampled_from(["Moodle", "Canvas"]),
    prefix=st.sampled_from(list(MOODLE)),
    pupils=st.dictionaries(st.sampled_from(NAMES), st.tuples(GRADES, GRADES), min_size=2),
    point=st.sampled_from(".,"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    delimiter=st.sampled_from(",;\t"),
    lineterminator=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_one_column_is_filled_and_every_other_byte_is_kept(
    platform, prefix, pupils, point, encoding, delimiter, lineterminator, quoting
):
    def saved(grades):
        writer = csv.writer(
            text := io.StringIO(),
            delimiter=delimiter,
            lineterminator=lineterminator,
            quoting=quoting,
        )
        writer.writerows(sheet(platform, prefix, pupils, grades, point))
        return text.getvalue().encode(encoding)

    before, ours = zip(*pupils.values(), strict=True)
    marks = [marks_of(*each, platform) for each in zip(pupils, range(101, 200), ours, strict=False)]
    book = Gradebook(saved(before))
    [column] = book.columns
    assert column.is_plain
    filled = book.filled(column, marks[::-1])
    assert filled.data == saved(old if new is None else 2 * new for old, new in pupils.values())
    assert (len(filled.still_open), filled.unmatched) == (ours.count(None), [])


def test_a_pupil_is_matched_only_when_that_is_sure():
    rows = "".join(f"Participant {n},{name},,10.00\n" for n, name in enumerate("ABCDE", 1))
    book = Gradebook(f"Identifier,Full name,Grade,Maximum grade\n{rows}".encode())
    marks = [
        marks_of("9B-A", 1, 1),  # An older Moodle puts the group first.
        marks_of("The Owls", 2, 2),  # A group that has a pupil's number.
        marks_of("C", 3, 3, "Canvas"),
        *[marks_of("D", 4, 4)] * 2,
        marks_of("E", "", 5),
        marks_of("Participant", 5, 6),  # Blind marking.
    ]
    filled = book.filled(book.columns[0], marks)
    assert (filled.graded, filled.unmatched, filled.without_work) == (
        [0, 6],
        [1, 2, 3, 4, 5],
        [*"BCD"],
    )


def test_the_column_is_left_to_the_teacher_unless_it_is_plain():
    canvas = b"Student,ID,Essay (1),Bulls (2),Final Score\nPoints Possible,,5,10,\nAnt,7,EX,,\n"
    assert [each.heading for each in Gradebook(canvas).columns] == ["Essay (1)", "Bulls (2)"]
    moodle = b"Tunniste,Nimi,Arvosana\nOsallistuja 1,Ant,\n"
    assert not any(each.is_plain for sheet in (canvas, moodle) for each in Gradebook(sheet).columns)


def test_an_excused_pupil_stays_excused():
    book = Gradebook(sheet := b"Student,ID,Bulls (2)\nPoints Possible,,10\nAnt,7,EX\n")
    filled = book.filled(book.columns[0], [marks_of("ant", 7, 5, "Canvas")])
    assert (filled.data, filled.kept) == (sheet, {0: "EX"})


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\n\n",
        b"PK\3\4",
        b'"never closed',
        b"pupil,file,grade\nAnt,a.py,10\n",
        b"Student,ID,Section\nAnt,7,9B\n",
        b'ID,Name,ID-Nummer,Bewertung,Skala\nTeilnehmer/in1,Ant,,gut,"gut\nschlecht"\n',
        b"Identifier,Full name,Grade,Scale\nParticipant 1,Ant,,Good\n",
    ],
)
def test_another_file_is_refused(data):
    with pytest.raises(InvalidFile):
        Gradebook(data)


@pytest.mark.parametrize(
    "names",
    [
        {
            "Ant_101_assignsubmission_file/a.txt": "Ant_101_assignsubmission_file/marks.txt",
            "Bee_102_assignsubmission_file_/a.txt": "Bee_102_assignsubmission_file_/marks.txt",
            "Cat_103_assignsubmission_file_a.txt": "Cat_103_assignsubmission_file_marks.txt",
        },
        {f"Group {n}_{n}_assignsubmission_file/a.txt": f"Group {n} - marks.txt" for n in (1, 2)},
        {
            "Owls_7_assignsubmission_file/a.txt": "Owls - marks.txt",
            "Standardgruppe_assignsubmission_file/a.txt": "Standardgruppe - marks.txt",
        },
        {
            "ant_LATE_101_9003_a.txt": "ant_LATE_101_9003_marks.txt",
            "anon_aB3xZ_9004_a.txt": "anon_aB3xZ_9004_marks.txt",
            "bee_102_text.html": "bee - marks.txt",
            "cat103_question_555_9005_a.txt": "cat - marks.txt",
        },
    ],
)
def test_reports_go_back_under_the_downloads_own_names(cli, tmp_path, names):
    with zipfile.ZipFile(download := tmp_path / "class.zip", "w") as archive:
        for name in names:
            archive.writestr(name, "An essay")
    said = cli(["mark", download, "--feedback", tmp_path / "back.zip"], status=1).stdout
    assert set(zipfile.ZipFile(tmp_path / "back.zip").namelist()) == set(names.values())
    by_hand = sum(name.endswith(" - marks.txt") for name in names.values())
    assert re.findall(r"takes back (\d+)", said) == [str(by_hand)] * bool(by_hand)
    assert "another zip" in cli(["mark", download, "--feedback", download], status=2).stderr
