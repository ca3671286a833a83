"""What a program can reach, and how it is stopped."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time

import pytest
from samples import MODELS
from support import PROGRAM, run_process, set_limit, unix_only
from wasmtime import WasmtimeError

from bullscows.classroom.interpreter import interpreter

RIGHT = MODELS["open_game.py"].read_text()
CLASSIC = ["mark", "--assignment", "classic", "--json"]


def after(statement):
    """The command line of bullscows, in a process that runs this first."""
    return [sys.executable, "-c", f"{statement}; import bullscows.cli; bullscows.cli.main()"]


def wait_for(folder, pattern):
    assert any(list(folder.glob(pattern)) or time.sleep(0.05) for _ in range(1200))


def test_a_program_reaches_nothing_but_its_own_files_and_is_held_to_the_caps(tmp_path):
    (marks := tmp_path / "marks.txt").write_text("the teacher's")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = {
            "writes": (f"open({str(marks)!r}, 'w')", "line 1: (FileNotFound|Permission)Error"),
            "climbs": ("open('../../marks.txt').read()", "line 1: "),
            "links": (f"import os\nos.symlink({str(marks)!r}, 'x')\nopen('x', 'w')", "line [23]"),
            "copies": ("import right\nright.main()", "No module named 'right'"),
            "connects": (
                f"import socket\nsocket.socket().connect({listener.getsockname()})",
                "line 2",
            ),
            "starts": ("import subprocess\nsubprocess.run('true')", "does not have"),
            "grows": ("x = [0] * 200_000_000", "line 1: MemoryError"),
            "fills": ("while 1: open('f', 'ab').write(bytes(10**7))", "writes to its folder"),
            "waits": ("import select\nselect.select([], [], [], 1000)", "line 2"),
            "catches": (
                "while 1:\n  try:\n    while 1: pass\n  except: pass",
                "line 3: it was still",
            ),
            "lies": ("import json\njson.dumps = lambda *a, **k: '{}'", "could not follow"),
        }
        (folder := tmp_path / "class").mkdir()
        for name, (source, _) in (attempts | {"right": (RIGHT, "")}).items():
            (folder / f"{name}.py").write_text(source)
        result = run_process("mark", "--assignment", "classic", folder, "--json")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    rows = {row["pupil"]: row for row in json.loads(result.stdout)["files"]}
    assert rows.pop("right")["grade"] == 10
    for name, (_, said) in attempts.items():
        assert re.search(said, rows[name]["error"]), name
    assert marks.read_text() == "the teacher's" and len(list(folder.iterdir())) == len(rows) + 1


def test_one_endless_operation_leaves_its_check_open(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("bullscows.classroom.sandbox.SILENT_SECONDS", 4)
    endless = RIGHT.replace('print("The secret was", secret)', "sum(iter(int, 1))")
    (file := tmp_path / "game.py").write_text(endless)
    [row] = cli([*CLASSIC, file, "--skip", "win"], status=1).json["files"]
    [check] = (each for each in row["checks"] if each["verdict"] != "pass")
    assert (check["name"], check["verdict"], row["grade"]) == ("exit", "open", None)
    assert "line 60 or soon after: it was still running" in check["why"]


@unix_only
def test_a_pause_longer_than_the_backstop_changes_no_mark(tmp_path):
    busy = "open('started', 'w').close()\nfor _ in range(10_000): pass\n"
    (file := tmp_path / "game.py").write_text(busy + RIGHT)
    hasty = after("import bullscows.classroom.sandbox as it; it.SILENT_SECONDS = 3")
    command, env = [*hasty, *CLASSIC, file], os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
        wait_for(tmp_path, "*/started")
        process.send_signal(signal.SIGSTOP)
        time.sleep(4)
        process.send_signal(signal.SIGCONT)
        assert json.load(process.stdout)["files"][0]["grade"] == 10


@unix_only
def test_a_damaged_interpreter_is_built_again_and_ctrl_c_ends_that(tmp_path):
    whole, cache = interpreter(print), tmp_path / "bullscows"
    damaged = bytearray(whole.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    cache.mkdir()
    (cache / whole.name).write_bytes(damaged)
    elsewhere = f"lambda *_, **__: pathlib.Path({str(cache)!r})"
    program = after(f"import pathlib, platformdirs; platformdirs.user_cache_path = {elsewhere}")
    with subprocess.Popen([*program, "mark", MODELS["Bulls.py"]]) as process:
        wait_for(cache, "*/world.wit")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert not list(cache.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces this limit.")
def test_no_memory_for_the_sandbox_stops_the_marking_and_fails_no_pupil():
    result = run_process("mark", *MODELS.values(), preexec_fn=lambda: set_limit("RLIMIT_AS", 2**31))
    assert (result.returncode, result.stdout) == (2, "")
    assert "Cannot start the sandbox. Is there enough memory?" in result.stderr


def test_an_interpreter_that_cannot_be_mapped_is_read(cli, monkeypatch):
    def refuse(*_):
        raise WasmtimeError("Access denied.")

    monkeypatch.setattr("wasmtime.component.Component.deserialize_file", refuse)
    assert "Grade: 10 out of 10" in cli(["mark", MODELS["Bulls.py"]]).stdout


def test_an_interpreter_that_will_not_load_stops_the_marking_with_its_reason(
    cli, tmp_path, monkeypatch
):
    (unfit := tmp_path / "python.cwasm").write_bytes(b"not for this computer")
    monkeypatch.setattr("bullscows.classroom.sandbox.interpreter", lambda _: unfit)
    result = cli(["mark", MODELS["Bulls.py"]], status=2)
    assert result.stderr.startswith("Error: Cannot start the sandbox.") and not result.stdout


def test_a_pupils_own_files_come_before_pythons(cli, tmp_path):
    (folder := tmp_path / "class/pupil").mkdir(parents=True)
    (folder / "code.py").write_text(f"# coding: gbk\n# 猜数字游戏的全部规则\n{RIGHT}", "gbk")
    (folder / "start.py").write_text("import code\nprint(open('title.txt').read())\ncode.main()")
    (folder / "title.txt").write_text("Bulls and Cows")
    [row] = cli(["mark", "--assignment", "classic", folder.parent, "--json"]).json["files"]
    assert (row["grade"], row["file"]) == (10, str(folder / "start.py"))


def test_a_folder_that_one_game_made_is_gone_at_the_next(cli, tmp_path):
    saves = """
import os
if not os.path.exists("data"):
    os.makedirs("data/old")
    open("data/best.txt", "w").close()
os.chdir("data")
open("best.txt").close()
"""
    (program := tmp_path / "game.py").write_text(saves + RIGHT)
    assert cli([*CLASSIC, program]).json["files"][0]["result"] == "pass"


@unix_only
def test_ctrl_c_stops_it_and_leaves_no_scratch_folder(tmp_path):
    (bot := tmp_path / "bot.py").write_text("open('started', 'w').close()\nwhile True: pass")
    (scratch := tmp_path / "scratch").mkdir()
    command, env = [*PROGRAM, "strategy", "--bot", bot], os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(command, env=env) as process:
        wait_for(scratch, "*/started")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert not list(scratch.iterdir())


def test_the_interpreter_is_kept_in_the_cache_and_not_with_the_games(home):
    path = interpreter(print)
    assert path.is_file() and "cache" in str(path).lower() and home not in path.parents


def test_without_the_sandboxs_packages_mark_says_so(cli, monkeypatch):
    monkeypatch.setattr("bullscows.cli.mark.find_spec", lambda _: None)
    assert "needs wasmtime" in cli(["mark", MODELS["Bulls.py"]], status=2).stderr
