"""The manual's examples and links, the source's maps, and the built package."""

import doctest
import re
import subprocess
import sys
import zipfile

import pytest
from support import ROOT

README = (ROOT / "README.md").read_text("utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PROMPT = re.compile(r"^((?:Guess \d+|Bulls and cows): )(.*)", re.MULTILINE)
SESSIONS = [
    session
    for page in PAGES
    for session in re.findall(
        r"```console\n\$ bullscows (.*?)\n(.*?)```", page.read_text("utf-8"), re.S
    )
]


@pytest.mark.parametrize(("command", "shown"), SESSIONS, ids=[each[0] for each in SESSIONS])
def test_a_session_in_the_manual_is_real(cli, command, shown):
    typed = [entry for _, entry in PROMPT.findall(shown)]
    assert PROMPT.sub(r"\1", shown) in cli(command, *typed).stdout


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_each_link_in_the_manual_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_readmes_python_runs():
    [code] = re.findall(r"```pycon\n(.*?)```", README, re.DOTALL)
    examples = doctest.DocTestParser().get_doctest(code, {}, "README", None, 0)
    assert doctest.DocTestRunner().run(examples) == (0, code.count(">>>"))


def test_each_folders_map_lists_its_files():
    for folder in (path.parent for path in (ROOT / "src/bullscows").glob("*/**/__init__.py")):
        text = (folder / "__init__.py").read_text("utf-8")
        listed = set(re.findall(r"(?<![`\w])[a-z]\w*\.py\b", text))  # Not one in backticks.
        assert listed == {path.name for path in folder.glob("[a-z]*.py")}, folder


def test_the_static_sites_maps_list_its_scripts_too():
    home = ROOT / "src/bullscows/static_site"
    maps = "".join(path.read_text("utf-8") for path in home.rglob("__init__.py"))
    others = [path.name for path in home.rglob("*.*") if path.suffix not in (".py", ".pyc")]
    assert [name for name in others if name not in maps] == []


def test_the_wheel_holds_every_file_and_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    sources = [path for path in (ROOT / "src").rglob("*.*") if path.suffix != ".pyc"]
    assert all((tmp_path / path.relative_to(ROOT / "src")).exists() for path in sources)
    assert len([*tmp_path.glob("bullscows/starters/*.py")]) == 2
    script = "import bullscows as b; print(b.__file__, b.solve().total)"
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert output == f"{tmp_path / 'bullscows/__init__.py'} 26274\n"
