"""The one rule for every command that writes a file."""

import shutil
from pathlib import Path

import pytest
from support import FIXTURES, IS_WINDOWS, ROOT, unix_only

SMALL = "--length 2 --digits 0-2"
SKIPS = [f"--skip={name}" for name in ("secret", "scores", "repeats", "length", "zero")]
QUICK_MARK = ["mark", "--assignment=classic", *SKIPS]
WRITERS = {
    "export": ["export"],
    "worksheet": f"puzzle {SMALL} --count 1 --html".split(),
    "tree": f"strategy {SMALL} --jobs 1 --output".split(),
    "bots": [*f"strategy {SMALL} --bot".split(), ROOT / "examples/first.py", "--csv"],
    "marks": [*QUICK_MARK, ROOT / "assignment/open_game.py", "--csv"],
}
PEOPLES_FILES = {
    "ann.py": "print('Guess')\n",
    "empty.py": "",
    "gradebook.csv": "file,result,comment\nann.py,pass,Well done\n",
    "notes.html": "<!doctype html>\n<title>Notes</title>",
    "settings.json": '{"version": 1, "rules": {}, "games": []}',
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "folder").mkdir()
    monkeypatch.chdir(tmp_path / "folder")


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_each_command_replaces_its_own_kind_of_file_and_no_other(cli):
    for name, text in PEOPLES_FILES.items():
        Path(name).write_text(text)
    for name, command in WRITERS.items():
        Path(name).touch()  # As mktemp leaves it.
        cli([*command, name])
    before = folder()
    for own, command in WRITERS.items():
        for name in before.keys() - {own}:
            assert "another kind" in cli([*command, name], status=2).stderr
    assert folder() == before
    for own, command in WRITERS.items():
        earlier = Path(own).stat().st_ino
        cli([*command, own])
        assert Path(own).stat().st_ino != earlier


def test_a_table_that_the_teacher_has_added_a_column_to_is_theirs(cli):
    cli([*WRITERS["bots"], table := Path("bots.csv")])
    table.write_bytes(table.read_bytes().replace(b"notes", b"notes,grade"))
    assert "another kind" in cli([*WRITERS["bots"], table], status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("kind", "name"), [("export", "export-v1"), ("tree", "strategy-v1")])
def test_an_earlier_releases_file_is_known_however_it_was_saved(cli, kind, name, encoding):
    Path("old").write_text(text := (FIXTURES / f"{name}.json").read_text(), encoding)
    cli([*WRITERS[kind], "old"])
    assert Path("old").read_text() != text


@unix_only
def test_writing_again_lets_nobody_new_read_the_file(cli):
    cli([*WRITERS["tree"], tree := Path("tree.json")])
    tree.chmod(0o640)
    cli([*WRITERS["tree"], tree])
    cli(["export", export := shutil.copy(FIXTURES / "export-v2.json", Path("x" * 255))])
    assert [path.stat().st_mode & 0o777 for path in (tree, export)] == [0o640, 0o600]


def test_nothing_is_written_in_the_place_of_the_database(cli, home):
    cli("--secret 1958", "1234")
    paths = [home / "games.sqlite", home / "../home/games.sqlite-wal"]
    if not IS_WINDOWS:  # There a link needs an administrator's rights.
        paths.append(link := Path("link"))
        link.symlink_to(paths[0])
    for path in paths:
        assert "games are kept there" in cli(["export", path], status=2).stderr


def test_a_failed_write_leaves_the_earlier_file(cli, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    cli("export games.json")
    before = folder()
    cli("--secret 1958", "1234")
    monkeypatch.setattr("os.fsync", full)
    assert "No space" in cli("export games.json", status=2).stderr
    assert folder() == before
