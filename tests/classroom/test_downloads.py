"""Whose files are whose, in the downloads of schools' platforms."""

import io
import json
import os
import re
import sys
import zipfile
from html import escape
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import MODELS
from support import unix_only

from bullscows.classroom.downloads.classes import downloads, submissions
from bullscows.files.documents import InvalidFile

GAME = "# Zoë, 9B\nguess = input('Guess: ')\n"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture(params=["folder", "zip", "zip of the folder"])
def read(request, tmp_path):
    """Reads a class that comes in each way, and gives the work by pupil."""

    def read(files):
        path = tmp_path / "class.zip"
        top = "" if request.param == "zip" else "9B/"
        path.write_bytes(zipped({top + name: content for name, content in files.items()}))
        if request.param == "folder":
            zipfile.ZipFile(path).extractall(tmp_path)
            path = tmp_path / "9B"
        return {work.pupil: work for work in submissions([str(path)])}

    return read


def main(work):
    return work.files[next(iter(work.programs))].decode()


def test_each_pupil_of_a_moodle_download_is_found_however_the_program_came(read):
    cells = [{"cell_type": "markdown", "source": "Hi"}, {"cell_type": "code", "source": [GAME]}]
    handed_in = {
        "file/Bulls.py": GAME,
        "file_/Bulls.py.txt": GAME.encode("utf-16"),
        "file_Bulls.py": GAME.encode("cp1252"),
        "file/Bulls": GAME,
        "file/Bulls.ipynb": json.dumps({"cells": cells}),
        "file/work.zip": zipped({"__MACOSX/._a.py": b"\0", "in.zip": zipped({"a/b.PY": GAME})}),
    }
    files = {f"Pupil {n}_12{n}_assignsubmission_{x}": handed_in[x] for n, x in enumerate(handed_in)}
    found = read(files | {".DS_Store": "", "Pupil 0_120_assignsubmission_onlinetext/a.html": ""})
    assert {name: main(work) for name, work in found.items()} == {
        f"Pupil {n}": GAME for n in range(6)
    }


def test_canvas_files_are_gathered_and_get_their_own_names_back(read):
    names = ["one_LATE_101_9003_Bulls-1.py", "one_LATE_101_9004_tools.py", "two_102_9005_Bulls.py"]
    lookalikes = ["hw_2026_1230_three.py", "hw_2026_1230_four.py"]
    found = read(dict.fromkeys(names + lookalikes, GAME))
    assert list(found["one"].programs) == ["Bulls.py", "tools.py"]
    assert len(found) == 4 and list(found["two"].files) == ["Bulls.py"]


def test_the_last_version_in_teams_counts(read):
    files = {f"One/Bulls/Version {n}/Bulls.py": f"print({n})" for n in (1, 10, 2)}
    found = read(files | {"Two/Bulls/Bulls.py": GAME})
    assert (main(found["One"]), main(found["Two"])) == ("print(10)", GAME)


def test_an_entry_with_no_program_still_has_a_row_that_says_why(read):
    deep = zipped({"b.zip": zipped({"c.zip": zipped({"a.py": GAME})})})
    entries = {
        "essay.docx": (zipped({"word/document.xml": ""}), "no Python program in essay.docx"),
        "empty/": ("", "no files"),
        "cut.zip": (zipped({"a.py": GAME})[:-30], "not a whole zip"),
        "outside.zip": (zipped({"../a.py": GAME}), "points outside itself"),
        "deep.zip": (deep, "too deep"),
        "film.mp4": (bytes(2_000_000), "too large"),
    }
    found = read({name: content for name, (content, _) in entries.items()})
    errors = {Path(work.path).name: work.error for work in found.values()}
    assert all(why in errors[name.strip("/")] for name, (_, why) in entries.items())


def test_the_file_that_nothing_imports_comes_first_and_clutter_is_left_out(read):
    files = {"a/engine.py": GAME, "a/play.py": "import engine", "b.py": GAME}
    clutter = dict.fromkeys(["a/.git/x.py", "a/env/pyvenv.cfg", "a/env/lib/x.py"], GAME)
    assert list(read(files | clutter)["a"].programs) == ["play.py", "engine.py"]


@pytest.mark.parametrize("name", ["../x.py", "/x.py", "..\\x.py", "C:\\x.py"])
def test_a_zip_that_points_outside_is_refused(cli, tmp_path, name):
    (tmp_path / "class.zip").write_bytes(zipped({"a.py": GAME, name: GAME}))
    assert "points outside" in cli(["mark", tmp_path / "class.zip"], status=2).stderr


def test_a_huge_file_is_not_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for name in "ant/film.mp4", "ant/game.py", "bee/game.py":
            archive.writestr(name, GAME)
        archive.getinfo("ant/film.mp4").file_size = archive.getinfo("bee/game.py").file_size = 10**9
    ant, bee = submissions([str(tmp_path / "class.zip")])
    assert list(ant.files) == ["game.py"] and "too large" in bee.error


def test_a_class_that_is_too_large_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("bullscows.classroom.downloads.rows.MAX_CLASS_BYTES", len(GAME) * 2)
    (tmp_path / "class.zip").write_bytes(zipped({f"{n}.py": GAME for n in range(3)}))
    with pytest.raises(InvalidFile, match="holds over"):
        submissions([str(tmp_path / "class.zip")])


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp437", "Jürgen Müller, Zoë André, Björn Käs"),
        ("cp850", "João Conceição, Álvaro Núñez, Inês Simões"),
        ("cp852", "Jiří Dvořák, Růžena Černá, Šimon Novák"),
        ("cp866", "Первый ученик, Второй ученик"),
        ("cp1251", "Первый ученик, Второй ученик"),
        ("cp932", "能登一郎, 表さくら, 山田太郎"),  # Two of these end in the byte of a backslash.
        ("cp949", "김하나, 이두리, 박세찌"),
        ("gbk", "张三, 李四, 王五, 赵六"),
        ("utf-8", "Zoë, 张三"),
    ],
)
def test_names_in_a_zip_from_windows_are_whole(tmp_path, encoding, names):
    raw = {
        chr(65 + n) * len(name.encode(encoding)): name for n, name in enumerate(names.split(", "))
    }
    data = zipped({f"{stand_in}_101_assignsubmission_file/game.py": GAME for stand_in in raw})
    for stand_in, name in raw.items():
        data = data.replace(f"{stand_in}_".encode(), f"{name}_".encode(encoding))
    (tmp_path / "class.zip").write_bytes(data)
    assert {work.pupil for work in submissions([str(tmp_path / "class.zip")])} == {*raw.values()}


@pytest.mark.parametrize(
    "names",
    [
        "ant_10_4417_bulls.py bee_10_4418_bulls.py cat_10_4419_bulls.py",
        "hw_10_4417_ant.py hw_10_4418_bee.py",
        "Ant_10_4417_bulls.py Ant_10_4418_bulls.py Bee_11_4419_bulls.py",
        "my_game_final_2026-11-02-10-15-00_ant.py my_game_final_2026-11-02-10-16-00_bee.py",
        "ant.py ant.txt ant.zip",
    ],
)
def test_names_that_only_look_like_a_platforms_are_each_a_pupil(tmp_path, names):
    (tmp_path / "class.zip").write_bytes(zipped(dict.fromkeys(names.split(), GAME)))
    [download] = downloads([str(tmp_path / "class.zip")])
    assert (download.platform, download.pupils) == (None, len(names.split()))


def test_attempts_whose_dates_cannot_be_read_are_left_to_the_teacher(read):
    names = [f"1-7 - Ant - {day} 2026 1022/game.py" for day in ("9 août", "1 déc.")]
    found = read(dict.fromkeys([*names, "2-7 - Bee - 9 août 2026 1022/game.py"], GAME))
    assert "dates of its attempts" in found["Ant"].error and main(found["Bee"]) == GAME


PASTED = "for n in 1, 2:\n    if n < 2:\n        print('a & b')"
LINES = [escape(line).replace("  ", "&nbsp; ") for line in PASTED.splitlines()]


@pytest.mark.parametrize(
    "body",
    [
        "\n".join(f'<p dir="ltr"><span>{line}</span><br></p>' for line in LINES),
        "<p>Here's my code:</p><p>" + "</p><p>".join(LINES) + "</p><p>Thank you!</p>",
        "<p>" + "<br />\n".join(LINES) + "</p>",
        "<div>" + "".join(f"<div>{line}</div>" for line in LINES) + "</div>",
        f"<p>Here it is:</p><pre><code>{escape(PASTED)}</code></pre><p>Thanks</p>",
        "".join(
            f'<p style="padding-left: {40 * n}px;">{escape(line.strip())}</p>'
            for n, line in enumerate(PASTED.splitlines())
        ),
    ],
)
def test_pasted_code_keeps_its_lines_and_indents(read, body):
    page = f"<html><head><title>Task: Ant</title></head><body><h1>Task: Ant</h1>\n  {body}</body>"
    assert (
        main(read({"ant_101_text.html": page, "bee_102_9001_a.py": GAME})["ant"]) == PASTED + "\n"
    )


def moodle(name, number, attempts, is_pasted):
    folder = f"{name}_{number}_assignsubmission_"
    if is_pasted:
        return {f"{folder}onlinetext/onlinetext.html": f"<p>{attempts[-1]['game.py']}</p>"}
    return {f"{folder}file{'/_'[number % 2]}{file}": data for file, data in attempts[-1].items()}


def canvas(name, number, attempts, is_pasted):
    start = f"{in_canvas(name)}{'_LATE' * (number % 2)}_{number}"
    if is_pasted:
        return {f"{start}_text.html": f"<h1>{name}</h1><p>{attempts[-1]['game.py']}</p>"}
    files = enumerate(attempts[-1].items())
    return {f"{start}_{number}0{n}_{file}": data for n, (file, data) in files}


def anonymous_canvas(name, number, attempts, is_pasted):
    files = enumerate(attempts[-1].items())
    return {f"anon_aB{number}_{number}0{n}_{file}": data for n, (file, data) in files}


def canvas_quiz(name, number, attempts, is_pasted):
    start, files = f"{in_canvas(name)}{number}_question_555", enumerate(attempts[-1].items())
    return {f"{start}_{number}0{n}_{file}": data for n, (file, data) in files}


def in_canvas(name):
    return "".join(filter(str.isalpha, name)).lower()


def teams(name, number, attempts, is_pasted):
    files = {f"Student Work/Working files/{name}/Bulls/game.py": "print('a working copy')"}
    for version, attempt in enumerate(attempts, 8):
        folder = f"Student Work/Submitted files/{name}/Bulls/Version {version}"
        files |= {f"{folder}/{file}": data for file, data in attempt.items()}
    return files


def blackboard(name, number, attempts, is_pasted):
    files = {}
    for day, attempt in enumerate(attempts, 1):
        start = f"Bulls_and_Cows_u_{number}_attempt_2026-11-0{day}-{20 - day}-15-00"
        typed = f"<p>{attempt['game.py']}</p>" if is_pasted else "There is no text."
        receipt = f"Name: {name} (u_{number})\nAssignment: Bulls\n\nSubmission Field:\n{typed}"
        files[f"{start}.txt"] = f"{receipt}\n\nComments:\nNone.\n".replace("\n", "\r\n")
        files |= {f"{start}_{file}": data for file, data in attempt.items() if not is_pasted}
    return files


def brightspace(name, number, attempts, is_pasted):
    files = {"index.html": "<html></html>"}
    dates = "Sep 30, 2026 1159 PM", "Oct 9, 2026 1222 AM", "Oct 9, 2026 105 AM"
    for date, attempt in zip(dates, attempts, strict=False):
        start = f"{number}-77 - {name} - {date}{['/', ' - '][number % 2]}"
        files |= {start + file: data for file, data in attempt.items()}
    return files


def folders(name, number, attempts, is_pasted):
    return {f"{name}/{file}": data for file, data in attempts[-1].items()}


LAYOUTS = {
    moodle: ("Moodle", "{}"),
    canvas: ("Canvas", "{}"),
    anonymous_canvas: ("Canvas", "aB{}"),
    canvas_quiz: ("Canvas", "{}"),
    teams: ("Teams", ""),
    blackboard: ("Blackboard", "u_{}"),
    brightspace: ("Brightspace", "{}"),
    folders: (None, ""),
}
NAMES = ["Ant", "Bee O'Bee", "Cat - Kit", "Zoë (9B)", "张三", "Aux", "Dog 2", "Elk_Ox", "Fox, F."]
BESIDE = {
    "film.mp4": bytes(1_100_000),
    "cut.zip": zipped({"a.py": GAME})[:-30],
    "deep.zip": zipped({"a/" * 60 + "notes.txt": "", "b.zip": zipped({"c.zip": zipped({})})}),
    "outside.zip": zipped({"../a.txt": ""}),
    "many.zip": zipped({f"{n}.dat": "" for n in range(510)}),
    'a:b"c?.txt': "notes",
    "x" * 300: "",
    "pyvenv.cfg": "",
    "other_12_3456_notes.txt": "notes",
}
WORK = st.tuples(
    st.integers(1, 3), st.booleans(), st.sets(st.sampled_from(list(BESIDE)), max_size=2)
)


@settings(max_examples=80)
@given(
    st.sampled_from(list(LAYOUTS)),
    st.dictionaries(st.sampled_from(NAMES), WORK, min_size=2, max_size=5),
    st.sampled_from(["", "9B/"]),
    st.booleans(),
)
def test_each_pupil_has_one_row_with_their_own_last_program(
    tmp_path_factory, layout, pupils, top, has_our_files
):
    (platform, id_form), files, expected = LAYOUTS[layout], {}, set()
    for number, (name, (count, is_pasted, beside)) in enumerate(pupils.items(), 101):
        others = {file: BESIDE[file] for file in sorted(beside)}
        attempts = [{"game.py": f"print({number}, {n})"} | others for n in range(count)]
        files |= layout(name, number, attempts, is_pasted)
        expected.add((id_form.format(number), attempts[-1]["game.py"]))
    if has_our_files:
        files["marks.csv"] = "\ufeffpupil,file,grade,result,flagged,id,secret,why\r\n"
        files["reports/Ant - marks.txt"] = "Bulls and Cows: the marks of Ant\n| print(1)"
    path = tmp_path_factory.mktemp("download") / "class.zip"
    path.write_bytes(zipped({top + name: data for name, data in files.items()}))

    [download] = downloads([str(path)])
    assert (download.platform, download.pupils) == (platform, len(pupils))
    rows = [
        (work.id, work.files[each].decode().strip())
        for work in download.submissions
        for each in work.programs
    ]
    assert sorted(rows) == sorted(expected)
    if platform != "Canvas":
        assert {work.pupil for work in download.submissions} == {*pupils}


def test_each_assignment_in_teams_has_its_own_last_version(tmp_path):
    versions = {"Ant/Bulls/Version 1": 1, "Ant/Essay/Version 3": 3, "Bee/Bulls/Version 2": 2}
    (path := tmp_path / "t.zip").write_bytes(
        zipped({f"{k}/a.py": f"{n}" for k, n in versions.items()})
    )
    [download] = downloads([str(path)])
    assert (download.pupils, [*map(main, download.submissions)]) == (2, ["1", "3", "2"])


@pytest.mark.parametrize("program", ["{}.py", "{}/Bulls.py"])
def test_folders_around_a_class_do_not_make_it_one_pupil(read, program):
    names = ["Ant", "Bee", "Cat", "Dog", "Elk"]
    files = {f"Homework/Term 1/{program.format(name)}": GAME for name in names}
    assert list(read(files)) == names
    assert "holds 5 programs" in read(files | {"notes.txt": "For Friday"})["Homework"].error


def test_a_pupils_own_project_is_one_pupil(read):
    files = {"Ant/main.py": "import logic", "Ant/logic.py": GAME, "Ant/README.md": ""}
    assert list(read(files)) == ["Ant"]


def test_a_pupil_with_only_hidden_files_has_a_row(read):
    assert (
        "no files" in read({"Ant/a.py": GAME, "Bee/.idea/a.xml": "", "~$a.docx": ""})["Bee"].error
    )


def test_working_copies_alone_are_no_class(read):
    with pytest.raises(InvalidFile, match="no work that was handed in"):
        read({"Working files/Ant/Bulls/a.py": GAME})


def test_blackboards_users_are_told_apart_without_receipts(read):
    names = [f"Bulls_{user}_attempt_2026-11-02-10-15-00_a.py" for user in ("a_ox", "b_ox")]
    assert list(read(dict.fromkeys(names, GAME))) == ["a_ox", "b_ox"]


def test_a_folder_of_downloads_is_not_taken_for_pupils(read):
    classes = {
        f"{n}.zip": zipped({f"{name}{n}_1{n}_assignsubmission_file/a.py": GAME for name in "AB"})
        for n in (1, 2)
    }
    assert set(read(classes)) == {"A1", "B1", "A2", "B2"}


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems allow no such names.")
def test_a_program_with_any_name_is_marked(cli, tmp_path):
    for name in b"caf\xe9/jeu\xe9.py", b"Aux/aux.py", b"deep/" + b"a/" * 50 + b"game.py":
        (path := tmp_path / os.fsdecode(name)).parent.mkdir(parents=True)
        path.write_bytes(MODELS["open_game.py"].read_bytes())
    outputs = ["--csv", tmp_path / "marks.csv", "--feedback", tmp_path / "reports"]
    table = cli(["mark", "--assignment", "classic", tmp_path, *outputs]).stdout
    assert "Passed: 3 of 3" in table and "caf%E9" in table


def test_a_zip_with_names_that_windows_forbids_is_marked(cli, tmp_path):
    paths = [
        "Aux/aux.py",
        "con.py",
        "Nul. /what?.py",
        "a/COM¹/x.py",
        "b/" + f"{'y' * 60}/" * 9 + "z.py",
    ]
    program = MODELS["open_game.py"].read_bytes()
    (path := tmp_path / "class.zip").write_bytes(zipped(dict.fromkeys(paths, program)))
    for name in (name for work in submissions([str(path)]) for name in work.files):
        assert len(name) < 170 and not re.search(r"(?i)(^|/)(aux|con|nul|com¹)[./]|[?]", name)
    outputs = ["--csv", tmp_path / "marks.csv", "--feedback", tmp_path / "reports"]
    assert "Passed: 5 of 5" in cli(["mark", "--assignment", "classic", path, *outputs]).stdout


def test_an_entry_that_the_disk_refuses_hides_no_other(tmp_path, monkeypatch):
    def stat(path, **options):
        if path.name == "b.py":
            raise PermissionError(13, "Access is denied")
        return os.stat(path, **options)  # noqa: PTH116

    for name in "abc":
        (tmp_path / f"{name}.py").write_text(GAME, "utf-8")
    monkeypatch.setattr(Path, "stat", stat)
    errors = {work.pupil: work.error for work in submissions([str(tmp_path)])}
    assert errors.pop("b").endswith("It cannot be read: Access is denied.")
    assert errors == {"a": None, "c": None}


@unix_only
def test_a_link_brings_no_one_elses_file(tmp_path):
    (tmp_path / "class/one").mkdir(parents=True)
    (tmp_path / "class/one/Bulls.py").symlink_to(MODELS["Bulls.py"])
    assert submissions([str(tmp_path / "class")])[0].files == {}


def test_a_file_named_alone_sees_only_what_it_imports(tmp_path):
    sources = {"a": "import tools, random, b", "tools": "import more", "more": "", "b": "", "c": ""}
    for name, source in (sources | {"random": ""}).items():
        (tmp_path / f"{name}.py").write_text(source)
    first, _ = submissions([str(tmp_path / "a.py"), str(tmp_path / "b.py")])
    assert (list(first.programs), set(first.files)) == (["a.py"], {"a.py", "tools.py", "more.py"})
