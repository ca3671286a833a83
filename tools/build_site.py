"""Build the static site: `make site`, which first fetches Pyodide and NumPy into build/site."""

import base64
import gzip
import hashlib
import io
import json
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile, ZipInfo

from bullscows.web.in_browser import BrowserHost, all_routes
from bullscows.web.templating import environment

ROOT = Path(__file__).parents[1]
OWN, PACKAGE, FETCHED = ROOT / "tools/site", ROOT / "src/bullscows", ROOT / "build/site"
MODULES = FETCHED / "node_modules"
PYODIDE = MODULES / "pyodide"

LIBRARIES = "blinker", "click", "flask", "itsdangerous", "jinja2", "markupsafe", "segno", "werkzeug"
# Large parts of the standard library and of NumPy, which the application never imports.
UNUSED = """
    _pydatetime.py _pydecimal.py _pyio.py _pyrepl dbm doctest.py imaplib.py mailbox.py
    multiprocessing optparse.py pdb.py pickletools.py pydoc.py unittest wsgiref xmlrpc
    _pyinstaller f2py fft include polynomial testing tests
"""
RUNTIME_LICENCES = """
    MPL-2.0 Python-2.0.1 MIT Apache-2.0 Zlib bzip2-1.0.6 BSD-3-Clause BSD-2-Clause
"""

Files = dict[str, bytes]


def write_site(site: Path, packs: Files) -> None:
    """Write the packs and the worker in a folder named for all that the build is made from."""
    own = [path.read_bytes() for path in [Path(__file__), *sorted(OWN.glob("*.*"))]]
    name = hashlib.sha256(b"".join([*packs.values(), *own])).hexdigest()[:12]
    played = {rule.split("/")[1] for rule, endpoint, _ in all_routes() if _has_keypad(endpoint)}
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    sizes = {pack: len(data) for pack, data in packs.items()}
    shell: Any = environment.from_string((OWN / "shell.html").read_text("utf-8")).module
    script = _script("shell.js", name=name, played=sorted(played)).decode()
    host = BrowserHost(FETCHED / "no games", "", all_routes())
    page = (
        host.answer("GET", "/", {}, b"")["body"]
        .decode()
        .replace("</head>", f"{shell.head()}</head>")
    )
    page = page.replace("</body>", f"{shell.body(script)}</body>")
    files = {f"{name}/{pack}.pack": data for pack, data in packs.items()} | {
        f"{name}/shell.html": page.encode(),
        f"{name}/worker.js": _script("worker.js", name=name, sizes=sizes, lock=lock),
        "licences.txt": _licences().encode(),
        "icon.svg": (PACKAGE / "web/static/icon.svg").read_bytes(),
        **{path.name: path.read_bytes() for path in [*OWN.glob("*.png"), OWN / "manifest.json"]},
    }
    # Some hosts rewrite pages and scripts, so only the packs are checked.
    digests = {url: _digest(data) if url.endswith(".pack") else "" for url, data in files.items()}
    files["service-worker.js"] = _script("service-worker.js", name=name, files=digests)
    shutil.rmtree(site, ignore_errors=True)
    (site / name).mkdir(parents=True)
    for url, data in (files | {"index.html": page.encode()}).items():
        (site / url).write_bytes(data)


def _has_keypad(endpoint: str) -> bool:
    return endpoint.startswith("games.") and endpoint != "games.make_challenge"


def _packs(stage: Path) -> Files:
    """Python and its libraries, in the few compressed files that the worker downloads."""
    library, game, solver = stage / "library", stage / "game", stage / "solver"
    for source, target in (PYODIDE / "python_stdlib.zip", library), (_numpy_wheel(), solver):
        with ZipFile(source) as archive:
            used = (n for n in archive.namelist() if set(UNUSED.split()).isdisjoint(n.split("/")))
            archive.extractall(target, [n for n in used if n.endswith((".py", ".so"))])
    for name in LIBRARIES:  # MarkupSafe works without its extension.
        source = Path(str(metadata.distribution(name).locate_file(name)))
        shutil.copytree(
            source, library / name, ignore=shutil.ignore_patterns("*.so", "*.c", "__py*")
        )
    shutil.copytree(PACKAGE, game / "bullscows", ignore=shutil.ignore_patterns("__py*", "cli"))
    shutil.move(game / "bullscows/solver/books", solver / "bullscows/solver/books")
    shutil.copy(OWN / "start.py", game)
    (game / "routes.json").write_text(json.dumps(all_routes()))
    environment.compile_templates(str(game / "templates"), zip=None, ignore_errors=False)
    subprocess.run(["node", OWN / "compile.mjs", PYODIDE / "pyodide.mjs", stage], check=True)
    packs = {
        "pyodide": (PYODIDE / "pyodide.mjs").read_bytes(),
        "emscripten": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "python": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        **{folder.name: _zipped(folder) for folder in (library, game, solver)},
    }
    return {name: gzip.compress(data, 6, mtime=0) for name, data in packs.items()}


def _zipped(folder: Path) -> bytes:
    """The folder without its sources. It is compressed whole, and undone by the browser."""
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".py":
                archive.writestr(ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return data.getvalue()


def _script(source: str, **values: object) -> bytes:
    """One of our scripts with all that it imports, and these values as its BUILD."""
    options = ["--bundle", "--format=esm", f"--define:BUILD={json.dumps(values)}"]
    return subprocess.check_output([MODULES / ".bin/esbuild", source, *options], cwd=OWN)


def _licences() -> str:
    texts = {"bullscows": (ROOT / "LICENSE").read_text("utf-8")}
    for name in RUNTIME_LICENCES.split():
        listed = json.loads((MODULES / f"spdx-license-list/licenses/{name}.json").read_bytes())
        texts[name] = listed["licenseText"]
    [numpy] = metadata.distributions(path=[str(_numpy_wheel())])
    for package in numpy, *map(metadata.distribution, LIBRARIES):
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
    print(f"Built site/ ({megabytes:.1f} MB). Try it: {sys.executable} -m http.server -d site")
