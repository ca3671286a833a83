"""Building the interpreter: CPython and our jobs, as one WebAssembly component.

It is built at first use, compiled for this computer, and kept in the user's cache folder. Only
what is imported during the build exists in it.
"""

import hashlib
import subprocess
import sys
import tempfile
import time
import zlib
from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import platformdirs
from wasmtime import Config, Engine, WasmtimeError
from wasmtime.component import Component

from bullscows.rules import BullsCowsError
from bullscows.work.budget import Progress

WORLD = """package bullscows:classroom;
world guest {
  import tell: func(kind: string, text: string);
  export run: func(job: string) -> string;
}
"""
GUEST = """import encodings, importlib, pkgutil, sys, warnings

warnings.simplefilter("ignore")
codecs = [f"encodings.{each.name}" for each in pkgutil.iter_modules(encodings.__path__)]
parts = ["_strptime", "collections.abc", "logging.handlers", "unittest.mock", "urllib.request"]
for name in [*sorted(sys.stdlib_module_names - {"antigravity", "this"}), *codecs, *parts]:
    try:
        importlib.import_module(name)
    except (ImportError, AttributeError, LookupError):
        pass

import colorama, wit_world
from bullscows.classroom.inside import jobs

class WitWorld(wit_world.WitWorld):
    def run(self, job):
        return jobs.run(job, wit_world.tell)
"""
# All that the files in `inside` import, by package.
SOURCES = {
    "bullscows": "__init__ game rules text/* files/__init__ files/documents play/* "
    "work/__init__ work/budget "
    "solver/__init__ solver/tree analysis/__init__ analysis/bots analysis/tracebacks "
    "classroom/__init__ classroom/protocol classroom/inside/*",
    "colorama": "*",
}
COMPONENTIZE = [sys.executable, "-P", "-c", "import componentize_py as c; c.script()"]
COMPILE = [sys.executable, "-P", "-c", f"import {__name__} as it; it.compile_here()"]
KEPT_DAYS = 30  # An interpreter of another release, in case that is still installed too.


def new_engine() -> Engine:
    config = Config()
    config.epoch_interruption = True
    return Engine(config)


def interpreter(progress: Progress) -> Path:
    """The compiled interpreter's file. It is built if this release has none that is whole."""
    sources = {"world.wit": WORLD.encode(), "guest.py": GUEST.encode()}
    for package, patterns in SOURCES.items():
        top = Path(str(files(package)))
        for path in sorted(path for each in patterns.split() for path in top.glob(f"{each}.py")):
            sources[path.relative_to(top.parent).as_posix()] = path.read_bytes()
    made_of = repr([sources, version("wasmtime"), version("componentize-py")])
    name = f"python-{hashlib.sha256(made_of.encode()).hexdigest()[:16]}"
    cache = platformdirs.user_cache_path("bullscows", appauthor=False)
    try:
        for path in cache.glob(f"{name}-*.cwasm"):
            if _is_usable(path):
                return path
            path.unlink()
        return _build(sources, cache, name, progress)
    except OSError as error:
        raise BullsCowsError(f"Cannot build the sandbox in {cache}: {error.strerror}.") from None


def load(engine: Engine, path: Path) -> Component:
    """The compiled interpreter in this file. Raises WasmtimeError if it cannot run here."""
    try:
        return Component.deserialize_file(engine, str(path))
    except WasmtimeError:
        # Wine refuses to map the file, as does a disk that runs no programs. A copy in memory
        # works there, but makes a class a quarter slower to mark.
        return Component.deserialize(engine, path.read_bytes())


def compile_here() -> None:
    """The second step of a build, in its folder."""
    Path("guest.cwasm").write_bytes(Component.from_file(new_engine(), "guest.wasm").serialize())


def _is_usable(path: Path) -> bool:
    """Wasmtime refuses a file from another processor, but would run one that is damaged."""
    if not path.stem.endswith(_checksum(path)):
        return False
    try:
        load(new_engine(), path)
    except WasmtimeError:
        return False
    return True


def _checksum(path: Path) -> str:
    return f"{zlib.crc32(path.read_bytes()):08x}"


def _build(sources: dict[str, bytes], cache: Path, name: str, progress: Progress) -> Path:
    """Each step is a process of its own, since Ctrl-C cannot stop the compiler inside ours."""
    cache.mkdir(parents=True, exist_ok=True)
    componentize = [*COMPONENTIZE, "-d", "world.wit", "componentize", "guest", "-o", "guest.wasm"]
    with tempfile.TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as folder:
        for file, source in sources.items():
            Path(folder, file).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, file).write_bytes(source)
        for step, command in enumerate([componentize, COMPILE], 1):
            progress(f"Building the sandbox, which is needed only once: step {step} of 2")
            built = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
            if built.returncode:
                said = built.stderr.strip().splitlines() or ["It may have run out of memory."]
                raise BullsCowsError(f"Cannot build the sandbox. {' '.join(said[-3:])}")
        compiled = Path(folder, "guest.cwasm")
        path = compiled.replace(cache / f"{name}-{_checksum(compiled)}.cwasm")
    for old in cache.glob("python-*.cwasm"):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > KEPT_DAYS * 86_400:
                old.unlink()
    return path
