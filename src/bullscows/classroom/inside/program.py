"""A pupil's file and its folder, which every run finds as they were handed in."""

import ast
import io
import os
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
    """A pupil's file in the interpreter, with the screen that it prints on and its caps."""

    def __init__(self, path: Path, watch: Watch) -> None:
        super().__init__(path, lambda file: file.startswith(FOLDER))
        self.watch, self.screen = watch, Screen(watch)

    def definitions(self) -> dict[str, object]:
        """What it has defined, and the imports, functions and constants that it did not reach."""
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
    """Set things as `python FILE` would in a fresh copy of its folder."""
    folder = _folder()
    folder.restore()
    if Path.cwd() != path.parent:
        os.chdir(path.parent)
    # A file of the pupil's comes before a module of the same name that is loaded already.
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
    """The pupil's files as they were given."""

    def __init__(self) -> None:
        self._stamps = _stamps()
        self.files = {path: path.read_bytes() for path in self._stamps}
        # A look at the disk takes as long as a game, and most programs never touch it.
        self._is_touched = False
        sys.addaudithook(self._heard)

    def restore(self) -> None:
        """Undo what the last run did, so that one game does not affect the next."""
        if self._is_touched and (now := _stamps()) != self._stamps:
            for path in now:
                path.unlink()  # Not just emptied, since the last run may still have it open.
            for path, data in self.files.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            self._stamps = _stamps()
        self._is_touched = False

    def _heard(self, event: str, _: object) -> None:
        self._is_touched |= event.startswith(("open", "os.", "sqlite3."))


_folder = cache(Folder)


def _stamps() -> dict[Path, object]:
    """Each file's size and time of change."""
    folders = [(top, names) for top, _, names in os.walk(FOLDER) if "__pycache__" not in top]
    stats = {(path := Path(top, name)): path.lstat() for top, names in folders for name in names}
    return {path: (stat.st_size, stat.st_mtime_ns) for path, stat in stats.items()}
