"""What a school's Windows machine does differently, with stand-ins for Windows."""

import mimetypes
import os
import sys
import tomllib
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from support import ROOT, run_process

from bullscows.store.database import Database
from bullscows.web.app import create_app
from bullscows.web.site import Site
from tools.dependencies import Dependencies


def test_static_files_keep_their_types_whatever_the_registry_says(home):
    files = list((ROOT / "src/bullscows/web/static").iterdir())
    for file in files:
        mimetypes.add_type("text/plain", file.suffix)
    client = create_app(Site(Database(home / "games.sqlite"))).test_client()
    types = {file.suffix: client.get(f"/static/{file.name}").mimetype for file in files}
    assert types == {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def test_output_that_goes_to_a_file_keeps_every_name(tmp_path):
    (tmp_path / "张三.py").write_text("")
    (tmp_path / "Zoë.py").write_text("")
    plain = {name: text for name, text in os.environ.items() if name != "PYTHONIOENCODING"}
    table = run_process("mark", tmp_path, env=plain).stdout
    assert "张三" in table and "Zoë" in table


def test_the_console_is_told_to_show_colours(cli, monkeypatch):
    colorama = SimpleNamespace(just_fix_windows_console=lambda: print("colours on"))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr("sys.platform", "linux")
    assert "colours on" not in cli("--version").stdout
    monkeypatch.setattr("sys.platform", "win32")
    assert cli("--version").stdout.startswith("colours on\nbullscows")


@pytest.mark.parametrize(
    ("system", "machine", "wheels", "installed"),
    [
        ("win32", "AMD64", "win_amd64", {"granian", "wasmtime"}),
        ("win32", "ARM64", "win_amd64", {"granian", "wasmtime"}),  # Intel Python on Arm.
        ("win32", "ARM64", "win_arm64", set()),
        ("win32", "AMD64", "win32", set()),
        ("darwin", "arm64", "macosx_14_0_arm64", {"granian", "wasmtime"}),
        ("linux", "x86_64", "musllinux_1_2_x86_64", {"granian"}),
    ],
)
def test_the_server_and_the_sandbox_are_installed_wherever_they_have_wheels(
    monkeypatch, system, machine, wheels, installed
):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    hook = Dependencies(ROOT, project["tool"]["hatch"]["metadata"]["hooks"]["custom"])
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr("sys.platform", system)
        elsewhere.setattr("platform.machine", lambda: machine)
        elsewhere.setattr("tools.dependencies.platform_tags", lambda: [wheels])
        hook.update(metadata := {})
    computer = {"sys_platform": system, "platform_machine": machine}
    needed = map(Requirement, metadata["dependencies"])
    names = {each.name for each in needed if not each.marker or each.marker.evaluate(computer)}
    assert names & {"granian", "wasmtime"} == installed
