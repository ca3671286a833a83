"""Python and its libraries, sorted into a few downloads by when a player needs them.

Each download is a *pack*: a gzipped file. docs/internals/site.md lists them.
"""

import gzip
import io
import json
import shutil
import subprocess
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from bullscows.classroom import starters
from bullscows.static_site.building.folders import OWN, PACKAGE, PYODIDE, numpy_wheel
from bullscows.static_site.building.language_packs import TRANSLATED, languages_of, stage_languages
from bullscows.static_site.host import ROUTES, TEMPLATES, all_routes
from bullscows.text.language import ENGLISH
from bullscows.web.templating import environment

LIBRARIES = """
    babel blinker chardet click colorama flask itsdangerous jinja2 markupsafe segno werkzeug
"""
# Large parts of NumPy, which the application never imports.
UNUSED = {"_pyinstaller", "f2py", "fft", "include", "polynomial", "testing", "tests"}
# The parts of our package that no browser runs, or that it gets as scripts.
NOT_IN_PYTHON = "__py*", "cli", "desk", "building", "page", "workers", "assets", "*.js"
# A missing module makes the page fetch a later pack, but any other missing file would just fail.
ALWAYS_FIRST = (
    ROUTES,
    f"{TEMPLATES}/",
    "encodings/",
    "bullscows/static_site/",
    "bullscows/web/static/",
    "bullscows/web/templates/error.html",  # Jinja insists that this folder exists.
    "bullscows/text/locale/",  # The menu takes each language's name from there.
)
# These are first too, so that a stored game of any mode or version opens without the solver's pack.
FOR_STORED_GAMES = "bullscows/play/", "bullscows/store/"

Files = dict[str, bytes]


class Used(NamedTuple):
    """The modules that are loaded once a game has been played, and once the solver has run too."""

    by_a_game: list[str]
    with_solver: list[str]


def make_packs() -> Files:
    """Each pack but the checker's, by its name."""
    with TemporaryDirectory() as folder:
        _gather(stage := Path(folder))
        in_english, translated = _compile(stage)
        _add_starters(stage)
        sorted_files = _sorted_into_packs(stage, in_english, translated)
    packs = {
        "pyodide": (PYODIDE / "pyodide.mjs").read_bytes(),
        "emscripten": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "python": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        **{pack: _zipped(files) for pack, files in sorted_files.items()},
    }
    return {name: gzip.compress(data, 9, mtime=0) for name, data in packs.items()}


def _gather(stage: Path) -> None:
    """Put all the Python that the site may run in this one folder."""
    for source in PYODIDE / "python_stdlib.zip", numpy_wheel():
        with ZipFile(source) as archive:
            used = (name for name in archive.namelist() if UNUSED.isdisjoint(name.split("/")))
            archive.extractall(stage, [name for name in used if name.endswith((".py", ".so"))])
    for name in LIBRARIES.split():  # MarkupSafe and chardet work without their extensions.
        source = Path(str(metadata.distribution(name).locate_file(name)))
        left_out = shutil.ignore_patterns("*.so", "*.pyd", "*.c", "*.dat", "locale-data", "__py*")
        shutil.copytree(source, stage / name, ignore=left_out)
    shutil.copytree(PACKAGE, stage / "bullscows", ignore=shutil.ignore_patterns(*NOT_IN_PYTHON))
    shutil.rmtree(stage / "bullscows/static_site/templates")
    shutil.copy(OWN / "building/imports.py", stage)
    stage_languages(stage)
    (stage / ROUTES).write_text(json.dumps(all_routes()))
    environment.compile_templates(str(stage / TEMPLATES), zip=None, ignore_errors=False)


def _compile(stage: Path) -> tuple[Used, Used]:
    """Turn the sources into bytecode, and find what is used in English and in another language."""
    script = OWN / "building/compile.mjs"
    command: list[str | Path] = ["node", script, PYODIDE / "pyodide.mjs", stage]
    lines = subprocess.check_output([*command, ENGLISH, TRANSLATED[0]]).splitlines()
    in_english, translated = (Used(*json.loads(line)) for line in lines)
    return in_english, translated


def _add_starters(stage: Path) -> None:
    """Add the files that pupils download. They come after compiling, since they stay as source."""
    (stage / "bullscows/starters").mkdir()
    for assignment, file in starters.FILES.items():
        (stage / "bullscows/starters" / file).write_bytes(starters.starter(assignment))


def _sorted_into_packs(stage: Path, in_english: Used, translated: Used) -> dict[str, Files]:
    """The files of each pack. A module that only a translation uses is in every language's pack."""
    for_languages = {*translated.by_a_game} - {*in_english.by_a_game}
    for_languages |= {*translated.with_solver} - {*in_english.with_solver}
    packs: dict[str, Files] = {name: {} for name in ("library", "game", "solver", "rest")}
    packs |= {code: {} for code in TRANSLATED}
    for path in sorted(path for path in stage.rglob("*") if path.is_file()):
        file = path.relative_to(stage).as_posix()
        module = file.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        languages = TRANSLATED if module in for_languages else languages_of(file)
        for pack in _english_packs_of(file, module, in_english) + languages:
            packs[pack][file] = path.read_bytes()
    return packs


def _english_packs_of(file: str, module: str, used: Used) -> list[str]:
    """The packs that hold a file, besides those of the languages."""
    package = module.partition(".")[0]
    if package == "babel" or file.endswith(".mo"):
        return []
    if file.startswith(("numpy", "bullscows/solver/books/")):
        return ["solver"]
    if file.startswith(ALWAYS_FIRST + FOR_STORED_GAMES) or module in used.by_a_game:
        return ["game" if package in ("bullscows", TEMPLATES) or file == ROUTES else "library"]
    # The solver's pack has the remainder of each package that the application uses. The checker
    # does not fetch that pack, so those files are in its own as well.
    is_used = any(name.partition(".")[0] == package for name in used.with_solver)
    return ["solver", "rest"] if is_used else ["rest"]


def _zipped(files: Files) -> bytes:
    """A zip whose files are not compressed. It is gzipped whole, which a browser undoes faster."""
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, contents in files.items():
            archive.writestr(ZipInfo(name), contents)
    return data.getvalue()
