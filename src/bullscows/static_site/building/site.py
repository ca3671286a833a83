"""Writing the site's files: the shell, its scripts, the packs, and what each language adds."""

import base64
import gzip
import hashlib
import json
import shutil
import subprocess
from pathlib import Path

from bullscows.classroom import protocol
from bullscows.classroom.downloads.submissions import MAX_PUPIL_BYTES
from bullscows.static_site.building import first_screen
from bullscows.static_site.building.folders import NODE_MODULES, OWN, PACKAGE, PYODIDE
from bullscows.static_site.building.language_packs import TRANSLATED
from bullscows.static_site.building.licences import licences
from bullscows.static_site.building.packs import Files
from bullscows.text.language import ENGLISH, _, speaking

# Check my program has the same caps as the sandbox of `mark`.
LIMITS = {
    "seconds": protocol.PUPIL_SECONDS,
    "patience": protocol.SILENT_SECONDS,
    "silences": protocol.MOST_SILENCES,
    "memory": protocol.MAX_MEMORY,
    "scratch": protocol.MAX_SCRATCH_BYTES,
    "bytes": MAX_PUPIL_BYTES,
}
MANIFEST = OWN / "assets/manifest.json"


def write_site(site: Path, packs: Files) -> None:
    """Replace this folder with the site. Most files go in a subfolder named for the build."""
    name = _name_of_build(packs)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    checker = _script("workers/checker.js", lock=lock, limits=LIMITS)
    packs = packs | {"checker": gzip.compress(checker, mtime=0)}
    # Every host serves the ending .bin as it is. IIS refuses an ending that it does not know.
    urls = {pack: f"{name}/{pack}.bin" for pack in packs}
    files = {
        f"{name}/worker.js": _script("workers/worker.js", lock=lock),
        "licences.txt": licences().encode(),
        "icon.svg": (PACKAGE / "web/static/icon.svg").read_bytes(),
        **{path.name: path.read_bytes() for path in [*OWN.glob("assets/*.png"), MANIFEST]},
    }
    # These are kept for use offline only once a pupil has checked a program, or read that language.
    extra_urls = {"checker": [urls["rest"], urls["checker"]]}
    for code in TRANSLATED:
        with speaking(code):
            files |= (translated := _translated(name, code))
        extra_urls[code] = [urls[code], *translated]

    # Each file to keep offline, with its digest. Some hosts rewrite pages and scripts, so only the
    # packs have one.
    kept = dict.fromkeys([f"{name}/shell.html", *files], "")
    kept |= {urls[pack]: _digest(data) for pack, data in packs.items()}
    extras = {use: {url: kept.pop(url) for url in each} for use, each in extra_urls.items()}
    offline = {"name": name, "files": kept, "extras": extras}

    sizes = {pack: len(data) for pack, data in packs.items()}
    screen = first_screen.parts_for_script()
    script = _script("page/shell.js", screen=screen, sizes=sizes, limits=LIMITS, **offline)
    shell = first_screen.shell(name, [ENGLISH, *TRANSLATED], script.decode()).encode()
    files |= {urls[pack]: data for pack, data in packs.items()}
    files |= {"index.html": shell, f"{name}/shell.html": shell}
    files["service-worker.js"] = _script("workers/service-worker.js", **offline)

    shutil.rmtree(site, ignore_errors=True)
    (site / name).mkdir(parents=True)
    for url, data in files.items():
        (site / url).write_bytes(data)


def _name_of_build(packs: Files) -> str:
    """A hash of all that the site is made from, so that the files of two builds never mix."""
    scripts = PACKAGE.glob("web/static/*.js")
    sources = (path for path in [*OWN.rglob("*.*"), *scripts] if path.suffix != ".pyc")
    contents = [*packs.values(), *sorted(path.read_bytes() for path in sources)]
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def _translated(build: str, code: str) -> Files:
    """The script that puts the shell in the spoken language, and that language's manifest."""
    names = dict.fromkeys(["name", "short_name"], _("Bulls and Cows"))
    manifest = json.loads(MANIFEST.read_bytes()) | names
    wording = {
        "title": first_screen.title(),
        "manifest": f"manifest-{code}.json",
        "body": first_screen.body(),
        "screen": first_screen.parts_for_script(),
    }
    return {
        f"{build}/{code}.js": f"wordings.{code} = {json.dumps(wording)};".encode(),
        f"manifest-{code}.json": json.dumps(manifest).encode(),
    }


def _script(source: str, **values: object) -> bytes:
    """One of our scripts, bundled with all that it imports. It sees these values as `BUILD`."""
    options = ["--bundle", "--format=esm", "--minify", f"--define:BUILD={json.dumps(values)}"]
    return subprocess.check_output([NODE_MODULES / ".bin/esbuild", source, *options], cwd=OWN)


def _digest(data: bytes) -> str:
    """The form in which a browser checks a download's integrity."""
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
