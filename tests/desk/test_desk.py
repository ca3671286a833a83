"""The desk's pages and guards, and the decisions that they save."""

import csv
import html
import io
import json
import re
import shutil
import zipfile
from dataclasses import replace
from urllib.request import urlopen

import pytest
from a_class import MARKUP, RIGHT, WORKSHEET, open_desk, write_class
from support import FIXTURES, IS_WINDOWS, ROOT, unix_only

from bullscows.classroom.assignment import classic
from bullscows.classroom.downloads.classes import submissions
from bullscows.classroom.marked_class import decision_files
from bullscows.classroom.marking import mark
from bullscows.classroom.recording import Recording
from bullscows.classroom.sandbox import run_each
from bullscows.desk.desk import Desk
from bullscows.desk.server import create_desk
from bullscows.text.language import speaking
from bullscows.web.languages import languages

CLASSIC = ["mark", "--assignment", "classic"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_class(tmp_path_factory.mktemp("class"))


@pytest.fixture(scope="module")
def marked(folder):
    def recorded(work, runner):
        return mark(classic(), work, recording := Recording(runner)), recording

    return [*zip(*run_each(submissions([str(folder)]), recorded, 600, 2, print), strict=True)]


@pytest.fixture
def desk(marked):
    marks, recordings = marked
    return Desk(marks, recordings, decision_files(classic(), [each.work for each in marks]))


@pytest.fixture
def client(desk):
    app = create_desk(desk, "key")
    app.testing = True
    return app.test_client()


def text_of(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.text)).split())


def press(client, page, verdict, form=0):
    """Send one of this page's forms: the question's, or the one that undoes the last answer."""
    fields = re.findall(r'name="(\w+)" value="([^"]*)">(?!\w)', page.text.split("<form")[1:][form])
    data = {name: [value for each, value in fields if each == name] for name, _ in fields}
    return client.post("/key/questions", data=data | {"verdict": verdict}, follow_redirects=True)


def grades(desk):
    return [each.grade for each in desk.marks()]


def test_only_this_computers_own_page_with_the_key_is_answered(client, desk):
    decision = {"data": {"verdict": "win fail"}}
    for path in "/", "/kez/", "/ke/", "/keyy/", "/pupil/0", "/static/site.css", "/%E9/":
        assert client.get(path).status_code == client.post(path, **decision).status_code == 404
    assert client.get("/key/", headers={"Host": "example.org"}).status_code == 400
    for headers in {"Origin": "http://localhost:9"}, {"Sec-Fetch-Site": "same-site"}:
        assert client.post("/key/pupil/0", headers=headers, **decision).status_code == 403
    page = client.get("/key/?lang=en")
    assert "key" not in page.headers["Set-Cookie"]  # A cookie goes to every port.
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert grades(desk) == [10, None, 8, None, 10]


def test_the_class_has_grades_faults_namesakes_and_identical_programs(client):
    text = text_of(client.get("/key/"))
    assert "Ant (101) 10 Ant (102) 7.5 to 10 scores: open Bee 8 win: fail count: blocked" in text
    assert "2 questions are open" in text and "commonest faults win · 1 pupil" in text
    assert text.endswith("Identical programs Ant (101) Dog")


def test_each_question_takes_one_press(client, desk):
    first = client.get("/key/questions")
    assert "should earn 1 bull and 2 cows" in text_of(first) and "+--" in text_of(first)
    assert "ZeroDivisionError" in client.get("/key/questions?skip=1").text
    last = press(client, press(client, first, "pass"), "fail")
    assert "Nothing is open" in last.text and grades(desk) == [10, 10, 8, 0, 10]
    assert "ZeroDivisionError" in press(client, last, "", form=-1).text
    assert grades(desk) == [10, 10, 8, None, 10]


@pytest.mark.parametrize("button", [{"verdict": "win fail"}, {"go_to": 1}, {"new_game": 0}, {}])
def test_every_button_saves_what_was_typed_and_an_old_tab_undoes_nothing(client, desk, button):
    client.post("/key/pupil/0", data={"grade": "4"})
    client.post("/key/pupil/0", data={"grade": "", "shown_grade": "", "comment": "Good", **button})
    assert (desk.marks()[0].grade, desk.marks()[0].decision.comment) == (4, "Good")


def test_passing_a_fault_opens_what_it_blocked_and_can_be_taken_back(client, desk):
    client.post("/key/pupil/2", data={"verdict": "win pass"})
    assert (desk.marks()[2].named("open"), desk.marks()[2].grade_range) == (["count"], (9, 10))
    client.post("/key/pupil/2", data={"verdict": "win "})
    assert desk.marks()[2].grade == 8
    assert client.post("/key/pupil/2", data={"verdict": "x pass"}).status_code == 400
    assert client.post("/key/pupil/5").status_code == 404


@pytest.mark.parametrize(("typed", "grade"), [("7,25", 7.25), (" ７ ", 7), ("0", 0), ("", None)])
def test_a_grade_is_read_as_it_is_typed(client, desk, typed, grade):
    client.post("/key/pupil/3", data={"grade": typed})
    assert desk.marks()[3].grade == grade


@pytest.mark.parametrize("typed", ["11", "-1", "nan", "inf", "7/10"])
def test_a_bad_grade_saves_nothing_and_keeps_what_was_typed(client, desk, typed):
    page = client.post("/key/pupil/3", data={"grade": typed, "comment": "Nearly"})
    assert page.status_code == 422 and "from 0 to 10" in page.text and "Nearly" in page.text
    assert not desk.marks()[3].decision


def test_the_words_of_the_whole_class_are_on_one_page(client):
    said = "Bulls: 1 Cows: 2 A guess has no digit twice. "
    said += "Bulls: 4 Cows: 0 You found it! Guesses taken: 3"
    assert f"Ant (101) {said} Ant (102) +-- scores: open" in text_of(client.get("/key/words"))


def test_the_teacher_plays_the_markers_game_in_the_sandbox(client, desk):
    secret = desk.marks()[0].secrets[1]
    start = client.get("/key/pupil/0?game=1")
    assert f"its secret was {secret}" in start.text and 'name="entry"' in start.text
    won = client.get("/key/pupil/0", query_string={"game": 1, "typed": ["12", secret]})
    assert "exactly four digits. Your guess" in text_of(won) and "has ended" in won.text


def test_a_pupils_code_and_output_and_a_comment_stay_text(client):
    client.post("/key/pupil/3", data={"comment": f"</textarea>{MARKUP}"})
    for path in "pupil/3", "pupil/3?game=0", "questions?skip=1", f"pupil/0?game=0&typed={MARKUP}":
        page = client.get(f"/key/{path}").text
        assert "<img" not in page and html.escape(MARKUP) in page


@pytest.mark.parametrize("code", languages())
def test_each_language_has_every_page_and_the_same_verdicts(client, desk, code):
    for path in "", "questions", "words", "pupil/2", "return":
        assert f'<html lang="{code}"' in client.get(f"/key/{path}?lang={code}").text
    with speaking(code):
        worded = [desk.worded(seat) for seat in desk.seats]
    assert [each.grade_range for each in worded] == [each.grade_range for each in desk.marks()]
    assert (worded[2].checks[3].why == desk.marks()[2].checks[3].why) == (code == "en")


def test_the_way_back_names_who_is_left_and_gives_each_file(client):
    client.post("/key/pupil/3", data={"grade": "2.5", "comment": "=Nearly"})
    sheet = {"file": (io.BytesIO(WORKSHEET.encode()), "Grades.csv")}
    text = text_of(client.post("/key/return", data=sheet, follow_redirects=True))
    assert "4 grades go into the column “Grade”" in text and "out of 20" in text
    assert "Still open, so left as they were: Ant (102)" in text and "were: Elk" in text
    filled = csv.DictReader(
        io.StringIO(client.get("/key/grades.csv?sheet=0").data.decode("utf-8-sig"))
    )
    assert [row["Grade"] for row in filled] == ["20.00", "", "16.00", "5.00", "20.00", ""]
    assert "grade,'=Nearly" in client.get("/key/marks.csv").text
    reports = zipfile.ZipFile(io.BytesIO(client.get("/key/feedback.zip").data))
    report = reports.read("Cat_104_assignsubmission_file/marks.txt").decode()
    assert "Grade: 2.5 out of 10.\nThe teacher has set this grade." in report
    assert report.endswith("=Nearly\n") and "open" not in report
    wrong = client.post("/key/return", data={"file": (io.BytesIO(b"a,b\n1,2\n"), "a.csv")})
    assert (
        "neither Moodle" in wrong.text and client.get("/key/grades.csv?sheet=1").status_code == 404
    )


def test_a_decision_holds_for_the_same_pupil_files_and_assignment_alone(
    cli, client, home, tmp_path, folder
):
    def row(*options, status):
        return cli([*CLASSIC, tmp_path / "again", "--json", *options], status=status).json["files"][
            0
        ]

    client.post("/key/pupil/1", data={"verdict": "scores pass"})
    [file] = (home / "decisions").iterdir()
    assert IS_WINDOWS or not (file.stat().st_mode | file.parent.stat().st_mode) & 0o077
    name = "Ant_102_assignsubmission_file"
    program = shutil.copytree(folder / name, tmp_path / "again" / name) / "game.py"
    same = row("--out-of", "20", status=0)
    assert (same["grade"], same["set_by_teacher"]) == (20, True)
    assert not row("--max-guesses", "9", status=1)["set_by_teacher"]
    program.write_text((source := program.read_text()) + "# Better now\n")
    new = row(status=1)
    assert (new["grade"], new["earlier_decision"]["verdicts"]) == (None, {"scores": "pass"})
    assert "not applied: scores: pass" in cli([*CLASSIC, tmp_path / "again"], status=1).stdout
    program.write_text(source)
    assert row(status=0)["grade"] == 10


def test_namesakes_with_the_same_files_have_their_own_decisions(marked):
    work = replace(marked[0][0].work, id="")
    assert len({each.path for each in decision_files(classic(), [work, work])}) == 2


def test_files_that_are_all_called_game_are_not_one_pupil(folder):
    ant, dog = (submissions([str(path)]) for path in sorted(folder.glob("[AD]*[15]_*/game.py")))
    assert decision_files(classic(), ant)[0].path != decision_files(classic(), dog)[0].path


def test_the_first_version_of_a_decision_still_applies(cli, home):
    shutil.copytree(FIXTURES / "decisions-v1/decisions", home / "decisions")
    result = cli([*CLASSIC, FIXTURES / "decisions-v1/class", "--json", "--out-of", "20"], status=1)
    [row] = result.json["files"]
    assert (row["grade"], row["comment"], row["checks"][0]["verdict"]) == (7, "Über!", "pass")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"version": 2}, "newer release"),
        ({"decisions": {"a": {}}}, "damaged"),
        ({"format": 1}, "not a"),
    ],
)
def test_a_decision_that_cannot_be_read_stops_the_marking_and_is_kept(cli, home, change, said):
    [file] = shutil.copytree(FIXTURES / "decisions-v1/decisions", home / "decisions").iterdir()
    file.write_text(text := json.dumps(json.loads(file.read_text()) | change))
    error = cli([*CLASSIC, FIXTURES / "decisions-v1/class"], status=2).stderr
    assert said in error and str(file) in error and file.read_text() == text


def test_identical_programs_are_named_but_not_untouched_starters(cli, tmp_path):
    starter = (ROOT / "assignment/open_starter.py").read_text()
    for name, source in {"ant": RIGHT, "bee": RIGHT + "\n", "cat": starter, "dog": starter}.items():
        (tmp_path / f"{name}.py").write_text(source)
    table = cli([*CLASSIC, tmp_path], status=1).stdout
    assert re.findall("Identical programs: (.*)", table) == ["ant and bee."]


@unix_only
def test_the_command_opens_the_desk_and_leaves_no_old_grade_when_it_closes(folder, tmp_path):
    with open_desk(folder, "--feedback", tmp_path / "reports") as address:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", address)
        assert b"Saved" in urlopen(f"{address}pupil/3", b"grade=4").read()
    assert "Grade: 4 out of 10" in (tmp_path / "reports/Cat - marks.txt").read_text("utf-8")
