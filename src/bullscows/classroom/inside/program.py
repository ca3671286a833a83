"""Running a pupil's file, with its folder put back each time as it was handed in."""

import ast
import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import ModuleType

from bullscows.classroom.inside.screen import Screen
from bullscows.classroom.inside.script import Script
from bullscows.classroom.inside.watch import Watch
from bullscows.classroom.inside.world import replaced
from bullscows.classroom.protocol import FOLDER


class Program(Script):
    """A pupil's file, with the `screen` that it prints on and the `watch` that limits its work."""

    def __init__(self, path: Path, watch: Watch) -> None:
        super().__init__(path, lambda file: file.startswith(FOLDER))
        self.watch, self.screen = watch, Screen(watch)

    def definitions(self) -> dict[str, object]:
        """The values of all the top-level names in the program and its own modules.

        A game that was stopped at `input()` has not reached the functions that are defined further
        down. So the file's imports, functions and assignments with no call in them are run here,
        one by one. A name that the game has already set keeps the game's value.
        """
        modules = self.modules()
        names = vars(modules.get("__main__", ModuleType("unrun")))
        reached = dict(names)
        for node in ast.parse(self.path.read_bytes(), self.path).body:
            calls = any(isinstance(part, ast.Call) for part in ast.walk(node))
            if isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef) or (
                isinstance(node, ast.Assign) and not calls
            ):
                with suppress(Exception, SystemExit):
                    exec(compile(ast.Module([node], []), self.path, "exec"), names)
        names.update(reached)
        return {
            key: value for each in modules.values() for key, value in vars(each).items()
        } | names


@contextmanager
def opened(path: Path, watch: Watch) -> Iterator[Program]:
    """A `Program` that is ready to run as `python FILE` would, with the pupil's files restored."""
    folder = _folder()
    folder.restore()
    if Path.cwd() != path.parent:
        os.chdir(path.parent)
    # A pupil's own random.py, say, must win over the module of that name that is already loaded.
    beside = (file for file in folder.files if file.parent == path.parent and file != path)
    shadowed = {file.stem for file in beside if file.suffix == ".py"} | {"__main__"}
    hidden = {name: sys.modules.pop(name) for name in shadowed & sys.modules.keys()}
    start = {"path": [str(path.parent), FOLDER, *sys.path], "argv": [path.name]}
    program = Program(path, watch)
    try:
        with replaced({sys: {**start, **program.screen.streams(), "stdin": io.StringIO()}}):
            yield program
    finally:
        program.forget()
        sys.modules.update(hidden)


class Folder:
    """A copy of the pupil's files as they were handed in, for restoring them between runs."""

    def __init__(self) -> None:
        self._stamps = _stamps()
        self.files = {path: path.read_bytes() for path, stamp in self._stamps.items() if stamp}
        # A look at the disk takes as long as a game, and most programs never touch a file. So an
        # audit hook notes whether a run may have done so.
        self._is_touched = False
        sys.addaudithook(self._heard)

    def restore(self) -> None:
        """Put the files back, so that a saved high score, say, does not affect the next game."""
        if self._is_touched and (now := _stamps()) != self._stamps:
            os.chdir(FOLDER)  # The last run may have moved into a folder that is about to go.
            for path, stamp in reversed(now.items()):  # A folder comes after all that is in it.
                if stamp:
                    path.unlink()  # Not just emptied, since the last run may still have it open.
                elif path not in self._stamps or path in self.files:
                    shutil.rmtree(path)  # A program may make its files only if this is missing.
            for path, data in self.files.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            self._stamps = _stamps()
        self._is_touched = False

    def _heard(self, event: str, _: object) -> None:
        self._is_touched |= event.startswith(("open", "os.", "sqlite3."))


_folder = cache(Folder)  # The copy is made once, before the first job can change a file.


def _stamps() -> dict[Path, tuple[int, int] | None]:
    """Each file's size and time of change, and None for each folder, from the top down."""
    stamps: dict[Path, tuple[int, int] | None] = {}
    for top, _, names in os.walk(FOLDER):
        if "__pycache__" not in top:
            stats = {(path := Path(top, name)): path.lstat() for name in names}
            stamps[Path(top)] = None
            stamps |= {path: (stat.st_size, stat.st_mtime_ns) for path, stat in stats.items()}
    return stamps
