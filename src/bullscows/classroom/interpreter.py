"""Building the sandbox's interpreter: CPython and `inside/`, as one WebAssembly component.

It is built at first use, compiled for this computer, and kept in the user's cache folder. A module
exists in the interpreter only if it was imported during the build.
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

# The component's interface, in the language WIT. The marker calls `run`, which may call `tell`.
WORLD = """package bullscows:classroom;
world guest {
  import tell: func(kind: string, text: string);
  export run: func(job: string) -> string;
}
"""
# The component's main module. It imports every library that a pupil's program may want.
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
# The files that go into the interpreter, by package: `inside/` and all that it imports.
SOURCES = {
    "bullscows": "__init__ game rules text/* files/__init__ files/documents play/* "
    "work/__init__ work/budget "
    "solver/__init__ solver/tree analysis/__init__ analysis/bots analysis/tracebacks "
    "classroom/__init__ classroom/protocol classroom/inside/*",
    "colorama": "*",
}
# -P keeps Python from importing the partial copy of bullscows that is in the build's folder.
COMPONENTIZE = [sys.executable, "-P", "-c", "import componentize_py as c; c.script()"]
COMPILE = [sys.executable, "-P", "-c", f"import {__name__} as it; it.compile_here()"]
# A build deletes only interpreters older than this, since another release may be using the rest.
KEPT_DAYS = 30


def new_engine() -> Engine:
    """A wasmtime engine whose running code can be stopped from another thread."""
    config = Config()
    config.epoch_interruption = True
    return Engine(config)


def interpreter(progress: Progress) -> Path:
    """The path of the compiled interpreter, which is built first if the cache has no usable copy.

    The file's name holds a hash of all that goes into it, so a changed source means a new build.
    """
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
        # The file cannot be mapped into memory under Wine, or on a disk that forbids running
        # programs. Reading a copy works there, but makes a class a quarter slower to mark.
        return Component.deserialize(engine, path.read_bytes())


def compile_here() -> None:
    """Compile `guest.wasm` in the current folder to machine code. This is a build's second step."""
    Path("guest.cwasm").write_bytes(Component.from_file(new_engine(), "guest.wasm").serialize())


def _is_usable(path: Path) -> bool:
    """Whether a cached interpreter is undamaged, and can run on this computer.

    Wasmtime refuses a file that was compiled for another processor, but would run a damaged file.
    So the checksum at the end of the file's name is tested too.
    """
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
    """Build the interpreter into the cache, delete old interpreters, and return the new path.

    Each step runs in a process of its own, since Ctrl-C could not stop a compiler in this process.
    """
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
