"""The options of `mark`, and the files that it writes."""

import csv
import zipfile

import pytest
from samples import MODELS, samples
from support import ROOT

SOURCES = {sample.file: sample.source for sample in samples()}
RIGHT = MODELS["open_game.py"].read_text()
SCORE_LINE = 'f"Bulls: {bulls}  Cows: {cows}"'
CLASSIC = ["mark", "--assignment", "classic"]


@pytest.fixture
def row_of(cli, tmp_path):
    """Marks one program for the open game, and gives its row with `verdicts` added."""

    def row_of(source, *options, status):
        (file := tmp_path / "game.py").write_text(source, "utf-8")
        [row] = cli([*CLASSIC, file, "--json", *options], status=status).json["files"]
        return row | {"verdicts": {each["name"]: each["verdict"] for each in row["checks"]}}

    return row_of


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ('f"{bulls} Treffer, {cows} Halbtreffer"', ["Treffer", "Halbtreffer"]),
        ('f"right: {bulls}, right digit: {cows}"', ["right", "right digit"]),
        ('"+" * bulls + "-" * cows', ["+", "-"]),
    ],
)
def test_unknown_labels_leave_the_order_open_until_the_teacher_gives_them(row_of, line, labels):
    source = RIGHT.replace(SCORE_LINE, line)
    assert row_of(source, status=1)["verdicts"]["scores"] == "open"
    assert row_of(source, "--labels", *labels, status=0)["grade"] == 10
    assert row_of(source, "--labels", *labels[::-1], status=1)["grade"] == 7.5


def test_a_teacher_can_weigh_and_skip_checks_scale_the_grade_and_give_an_answer(row_of):
    source = f"while input()[::-1] != 'nepo': pass\n{SOURCES['classic_no_exit.py']}"
    assert "--answer" in row_of(source, status=1)["error"]
    options = ["--answer", "open", "--out-of", "25"]
    assert row_of(source, *options, "--skip", "exit", status=0)["grade"] == 25
    assert row_of(source, *options, "--weight", "exit=18", status=1)["grade"] == 12.5


def test_the_rules_that_were_set_are_the_ones_that_are_checked(row_of):
    verdicts = row_of(RIGHT, "--digits", "1-9", "--max-guesses", "5", status=1)["verdicts"]
    assert {name for name in verdicts if verdicts[name] != "pass"} == {"secret", "limit"}
    assert "zero" not in verdicts
    six = RIGHT.replace("4", "6").replace("0123656789", "0123456789")
    assert row_of(six, "--length", "6", status=0)["grade"] == 10
    few = RIGHT.replace("0123456789", "123456")
    assert row_of(few, "--digits", "1-6", status=0)["grade"] == 10


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--skip exit", 'no check named "exit"'),
        ("--weight score=2", 'no check named "score"'),
        *((f"--weight scores{each}", "from 0 to 1000") for each in ("", "=x", "=-1", "=nan")),
        ("--length 3", "add --assignment classic"),
        ("--assignment classic --length 9", "from 3 to 6"),
        ("--assignment classic --digits 1-5", "6 digits or more"),
        ("--assignment classic --max-guesses 1", "from 3 to 40"),
        ("--labels hit HIT", "two different"),
    ],
)
def test_an_option_that_cannot_be_followed_is_refused(cli, options, said):
    assert said in cli(["mark", MODELS["Bulls.py"], *options.split()], status=2).stderr


def test_a_class_is_announced_and_an_open_row_shows_its_range(cli, tmp_path):
    for name, source in ("Ant_101", RIGHT), ("Bee_102", SOURCES["open_in_symbols.py"]):
        (tmp_path / f"{name}_assignsubmission_file_game.py").write_text(source)
    outputs = ["--csv", tmp_path / "marks.csv", "--feedback", tmp_path / "reports"]
    first, again = (cli([*CLASSIC, tmp_path, *outputs], status=1).stdout for _ in range(2))
    assert first == again and "is a Moodle download, with 2 pupils" in first
    assert "Bee 7.5 to 10 look Open: scores." in " ".join(first.split())
    rows = csv.DictReader((tmp_path / "marks.csv").open(encoding="utf-8-sig"))
    assert [(row["id"], row["grade"]) for row in rows] == [("101", "10.000"), ("102", "")]


def test_a_pupils_name_is_no_formula_and_no_path(cli, tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as download:
        for name in "=1+1", "..=1+1", "ann", "ANN":
            download.mkdir(f"{name}_7_assignsubmission_file")
    outputs = ["--csv", tmp_path / "marks.csv", "--feedback", tmp_path / "reports"]
    for _ in "first marking", "second marking":
        cli(["mark", tmp_path / "class.zip", *outputs], status=1)
    cells = [cell for row in csv.reader((tmp_path / "marks.csv").open()) for cell in row]
    assert "'=1+1" in cells and not any(cell.startswith("=") for cell in cells)
    assert len({path.name.lower() for path in (tmp_path / "reports").iterdir()}) == 4


def test_results_are_shown_before_a_file_is_written_and_never_over_a_program(cli, tmp_path):
    (file := tmp_path / "game.py").write_text(RIGHT)
    result = cli([*CLASSIC, file, "--csv", file], status=2)
    assert "Grade: 10 out of 10" in result.stdout and "overwrite" in result.stderr
    assert file.read_text() == RIGHT


@pytest.mark.parametrize(
    ("starter", "first"),
    [("starter.py", "extractDigits"), ("open_starter.py --assignment classic", "draw_secret")],
)
def test_a_starter_is_told_which_todo_comes_first(cli, starter, first, monkeypatch):
    monkeypatch.chdir(ROOT / "assignment")
    report = cli(f"mark {starter}", status=1).stdout
    assert f"The first TODO is in {first}" in report and "Cause" not in report


def test_earlier_files_that_differ_are_moved_aside_and_no_old_report_stays(cli, tmp_path):
    def contents():
        return {path.read_bytes() for path in out.rglob("*") if path.is_file()}

    def mark(pupils, feedback="reports"):
        (folder := tmp_path / pupils).mkdir(exist_ok=True)
        for name in pupils:
            (folder / f"{name}.txt").touch()
        outputs = ["--csv", out / "marks.csv", "--feedback", out / feedback]
        return cli(["mark", folder, *outputs], status=1).stdout

    (out := tmp_path / "out").mkdir()
    assert "The earlier" not in mark("ab") + mark("ab")
    table, report = out / "marks.csv", out / "reports/a - marks.txt"
    table.write_text(table.read_text("utf-8-sig").replace(",", ";").replace("grade", "mine;grade"))
    report.write_text("Well tried!\n" + report.read_text("utf-8"), "utf-8")
    (out / "reports/notes.txt").write_text("My own")
    for pupils in "ab", "cd", "ab":
        before, said = contents(), mark(pupils)
        assert before <= contents() and said.count("The earlier") == 2
        kept = {path.name for path in (out / "reports").iterdir()}
        assert kept == {"notes.txt", *(f"{name} - marks.txt" for name in pupils)}
    assert len([*out.glob("reports 20*/*")]) == 6
    assert "back.zip differs" not in mark("ab", "back.zip") + mark("ab", "back.zip")
    assert "back.zip differs" in mark("cd", "back.zip")


@pytest.mark.parametrize(
    ("other", "grade"),
    [("input(", 9), ("import pyfiglet\n" + RIGHT, None)],
    ids=["broken", "unknown"],
)
def test_a_drafts_grade_is_not_final_while_another_program_may_be_better(
    cli, tmp_path, other, grade
):
    (folder := tmp_path / "class/ant").mkdir(parents=True)
    (folder / "draft.py").write_text(SOURCES["classic_no_exit.py"])
    (folder / "game.py").write_text(other)
    [row] = cli([*CLASSIC, folder.parent, "--json"], status=1).json["files"]
    assert (row["grade"], row["range"][0]) == (grade, 9)


@pytest.mark.parametrize(("encoding", "is_named"), [("cp1251", True), ("utf-8", False)])
def test_a_syntax_error_names_an_encoding_that_was_guessed(cli, tmp_path, encoding, is_named):
    (file := tmp_path / "game.py").write_text("# Быки и коровы\ndef guess(:\n", encoding)
    [row] = cli([*CLASSIC, file, "--json"], status=1).json["files"]
    bot = cli(["strategy", "--rules", "easy", "--bot", file], status=1).output
    for said in row["error"], " ".join(bot.split()):
        assert "SyntaxError" in said and ("Save it as UTF-8" in said) == is_named


def test_a_short_program_may_hold_a_terminals_colour_codes(row_of):
    colours = "".join(f'C{number} = "\x1b[3{number % 8}m"\n' for number in range(40))
    assert row_of(colours + RIGHT, status=0)["grade"] == 10
