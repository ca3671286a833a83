"""Build the static site: `make site`, which first fetches Pyodide and NumPy into build/site."""

import base64
import gzip
import hashlib
import html
import io
import json
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile, ZipInfo

from bullscows.classroom import protocol, starters
from bullscows.classroom.downloads.submissions import MAX_PUPIL
from bullscows.text.language import ENGLISH, _, speaking
from bullscows.web.in_browser import all_routes
from bullscows.web.templating import environment
from tools.first_screen import first_screen
from tools.language_packs import TRANSLATED, languages_of, stage_languages

ROOT = Path(__file__).parents[1]
OWN, PACKAGE, FETCHED = ROOT / "tools/site", ROOT / "src/bullscows", ROOT / "build/site"
MODULES = FETCHED / "node_modules"
PYODIDE = MODULES / "pyodide"

LIBRARIES = """
    babel blinker chardet click colorama flask itsdangerous jinja2 markupsafe segno werkzeug
"""
# Large parts of NumPy, which the application never imports.
UNUSED = {"_pyinstaller", "f2py", "fft", "include", "polynomial", "testing", "tests"}
BESIDE = "later_packs.pyc", "routes.json", "start.pyc"  # Beside the package, in its pack.
A_TEMPLATE = "bullscows/web/templates/error.html"  # Jinja insists that their folder exists.
NAMES = "bullscows/text/locale/"  # Of each catalogue, the menu needs the name of its language.
# What is not imported in the usual way, so that its absence would not send for a later pack.
ALWAYS_FIRST = *BESIDE, "templates/", "encodings/", "bullscows/web/static/", A_TEMPLATE, NAMES
# A stored game of any mode or version opens without the solver.
FOR_STORED_GAMES = "bullscows/play/", "bullscows/store/"
LIMITS = {
    "seconds": protocol.PUPIL_SECONDS,
    "patience": protocol.SILENT_SECONDS,
    "silences": protocol.MOST_SILENCES,
    "memory": protocol.MAX_MEMORY,
    "scratch": protocol.MAX_SCRATCH_BYTES,
    "bytes": MAX_PUPIL,
}
RUNTIME_LICENCES = """
    MPL-2.0 Python-2.0.1 MIT Apache-2.0 Zlib bzip2-1.0.6 BSD-3-Clause BSD-2-Clause Unicode-3.0
"""

Files = dict[str, bytes]


def write_site(site: Path, packs: Files) -> None:
    """Write the packs and the worker in a folder named for all that the build is made from."""
    own = [path.read_bytes() for path in [*OWN.parent.glob("*.py"), *OWN.glob("*.*")]]
    name = hashlib.sha256(b"".join([*packs.values(), *sorted(own)])).hexdigest()[:12]
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    checker = _script("checker.js", lock=lock, limits=LIMITS)
    packs = packs | {"checker": gzip.compress(checker, mtime=0)}
    # Every host serves the ending .bin as it is. IIS refuses one that it does not know.
    urls = {pack: f"{name}/{pack}.bin" for pack in packs}
    files = {
        f"{name}/worker.js": _script("worker.js", lock=lock),
        "licences.txt": _licences().encode(),
        "icon.svg": (PACKAGE / "web/static/icon.svg").read_bytes(),
        **{path.name: path.read_bytes() for path in [*OWN.glob("*.png"), OWN / "manifest.json"]},
    }
    shell: Any = environment.from_string((OWN / "shell.html").read_text("utf-8")).module
    # These are fetched only for a pupil who checks a program, or by those who read that language.
    extras = {"checker": [urls["rest"], urls["checker"]]}
    for code in TRANSLATED:
        with speaking(code):
            files |= (own_files := _translated(shell, name, code))
        extras[code] = [urls[code], *own_files]
    # Some hosts rewrite pages and scripts, so only the packs are checked.
    kept = dict.fromkeys([f"{name}/shell.html", *files], "")
    kept |= {urls[pack]: _digest(data) for pack, data in packs.items()}
    optional = {use: {url: kept.pop(url) for url in each} for use, each in extras.items()}
    sizes = {pack: len(data) for pack, data in packs.items()}
    page = _shell(shell, name=name, sizes=sizes, files=kept, extras=optional, limits=LIMITS)
    files |= {urls[pack]: data for pack, data in packs.items()} | {
        "index.html": page,
        f"{name}/shell.html": page,
        "service-worker.js": _script("service-worker.js", name=name, files=kept, extras=optional),
    }
    shutil.rmtree(site, ignore_errors=True)
    (site / name).mkdir(parents=True)
    for url, data in files.items():
        (site / url).write_bytes(data)


def _shell(shell: Any, **values: object) -> bytes:
    """A new game's page, with the shell's notices and its script."""
    page, screen = first_screen()
    script = _script("shell.js", screen=screen, **values).decode()
    page = page.replace("</head>", f"{shell.head(values['name'], [ENGLISH, *TRANSLATED])}</head>")
    return page.replace("</body>", f"{shell.notices()}{shell.scripts(script)}</body>").encode()


def _translated(shell: Any, build: str, code: str) -> Files:
    """The script that gives the shell the spoken language's first screen, and its manifest."""
    page, screen = first_screen()
    [(title, body)] = re.findall("<title>(.*?)</title>.*<body>(.*)</body>", page, re.DOTALL)
    manifest = json.loads((OWN / "manifest.json").read_bytes())
    manifest |= dict.fromkeys(["name", "short_name"], _("Bulls and Cows"))
    wording = {
        "title": html.unescape(title),
        "manifest": f"manifest-{code}.json",
        "body": f"{body}{shell.notices()}",
        "screen": screen,
    }
    return {
        f"{build}/{code}.js": f"wordings.{code} = {json.dumps(wording)};".encode(),
        f"manifest-{code}.json": json.dumps(manifest).encode(),
    }


def _packs(stage: Path) -> Files:
    """Python and its libraries, in a few compressed files, by when they are needed."""
    _gather(stage)
    command: list[str | Path] = ["node", OWN / "compile.mjs", PYODIDE / "pyodide.mjs", stage]
    lines = subprocess.check_output([*command, ENGLISH, TRANSLATED[0]]).splitlines()
    (first, with_solver), translated = map(json.loads, lines)
    (stage / "bullscows/starters").mkdir()  # Only now, since these are not to be compiled.
    for assignment, file in starters.FILES.items():
        (stage / "bullscows/starters" / file).write_bytes(starters.starter(assignment))
    for_languages = {*translated[0]} - {*first} | {*translated[1]} - {*with_solver}
    names = "library", "game", "solver", "rest", *TRANSLATED
    folders: dict[str, Files] = {name: {} for name in names}
    for path in sorted(path for path in stage.rglob("*") if path.is_file()):
        name = path.relative_to(stage).as_posix()
        module = name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        languages = TRANSLATED if module in for_languages else languages_of(name)
        for pack in _packs_of(name, module, first, with_solver) + languages:
            folders[pack][name] = path.read_bytes()
    packs = {
        "pyodide": (PYODIDE / "pyodide.mjs").read_bytes(),
        "emscripten": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "python": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        **{pack: _zipped(files) for pack, files in folders.items()},
    }
    return {name: gzip.compress(data, 9, mtime=0) for name, data in packs.items()}


def _gather(stage: Path) -> None:
    """Put all the Python that the site may run in one folder."""
    for source in PYODIDE / "python_stdlib.zip", _numpy_wheel():
        with ZipFile(source) as archive:
            used = (name for name in archive.namelist() if UNUSED.isdisjoint(name.split("/")))
            archive.extractall(stage, [name for name in used if name.endswith((".py", ".so"))])
    for name in LIBRARIES.split():  # MarkupSafe and chardet work without their extensions.
        source = Path(str(metadata.distribution(name).locate_file(name)))
        left_out = shutil.ignore_patterns("*.so", "*.pyd", "*.c", "*.dat", "locale-data", "__py*")
        shutil.copytree(source, stage / name, ignore=left_out)
    shutil.copytree(
        PACKAGE, stage / "bullscows", ignore=shutil.ignore_patterns("__py*", "cli", "desk")
    )
    for script in (stage / "bullscows/web/static").glob("*.js"):  # The shell has these inside it.
        script.unlink()
    stage_languages(stage)
    for script in OWN.glob("*.py"):
        shutil.copy(script, stage)
    (stage / "routes.json").write_text(json.dumps(all_routes()))
    environment.compile_templates(str(stage / "templates"), zip=None, ignore_errors=False)


def _packs_of(file: str, module: str, first: list[str], with_solver: list[str]) -> list[str]:
    """The packs for English that hold a file. The lists name the modules in use at those stages."""
    package = module.partition(".")[0]
    if package == "babel" or file.endswith(".mo"):
        return []
    if file.startswith(("numpy", "bullscows/solver/books/")):
        return ["solver"]
    if file.startswith(ALWAYS_FIRST + FOR_STORED_GAMES) or module in first:
        return ["game" if package in ("bullscows", "templates") or file in BESIDE else "library"]
    # The solver's pack completes each package in use. The checker does without that pack.
    is_used = any(name.partition(".")[0] == package for name in with_solver)
    return ["solver", "rest"] if is_used else ["rest"]


def _zipped(files: Files) -> bytes:
    """A zip that is not compressed. That is done to it whole, and undone by the browser."""
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, contents in files.items():
            archive.writestr(ZipInfo(name), contents)
    return data.getvalue()


def _script(source: str, **values: object) -> bytes:
    """One of our scripts with all that it imports, and these values as its BUILD."""
    build = f"--define:BUILD={json.dumps(values)}"
    options = ["--bundle", "--format=esm", "--minify", build]
    return subprocess.check_output([MODULES / ".bin/esbuild", source, *options], cwd=OWN)


def _licences() -> str:
    texts = {"bullscows": (ROOT / "LICENSE").read_text("utf-8")}
    for name in RUNTIME_LICENCES.split():
        listed = json.loads((MODULES / f"spdx-license-list/licenses/{name}.json").read_bytes())
        texts[name] = listed["licenseText"]
    [numpy] = metadata.distributions(path=[str(_numpy_wheel())])
    for package in numpy, *map(metadata.distribution, LIBRARIES.split()):
        for file in package.files or ():
            if ".dist-info" in file.parts[0] and ("licenses" in file.parts or "LICEN" in file.name):
                texts[str(file)] = file.read_text("utf-8")
    sections = (f"\n\n===== {title} =====\n\n{text}" for title, text in texts.items())
    return "\ufeff" + (OWN / "licences.txt").read_text("utf-8") + "".join(sections)


def _numpy_wheel() -> Path:
    [wheel] = FETCHED.glob("numpy-*.whl")
    return wheel


def _digest(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


if __name__ == "__main__":
    with TemporaryDirectory() as stage:
        write_site(ROOT / "site", _packs(Path(stage)))
    megabytes = sum(path.stat().st_size for path in (ROOT / "site").rglob("*.*")) / 10**6
    print(f"Built site/ ({megabytes:.1f} MB). Try it: {sys.executable} -m http.server -d site 8100")
