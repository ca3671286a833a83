"""Running a Python file many times in one process, each time as if it were the first."""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType


class Script:
    """A Python file that can be run afresh, together with the author's modules that it imports.

    `is_its_own` is given the path of a module's file, and says whether the module is the author's.
    Any other module is a library, and stays loaded from one run to the next.
    """

    def __init__(self, path: Path, is_its_own: Callable[[str], bool]) -> None:
        self.path, self._is_its_own = path, is_its_own
        self._loaded_before = set(sys.modules)

    def run(self, name: str) -> ModuleType:
        """Run the file under this `__name__`. Its own modules run again when it imports them."""
        self.forget()
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self.path)
        exec(_compiled(self.path), vars(module))
        return module

    def modules(self) -> dict[str, ModuleType]:
        """The loaded modules that are the author's, including the file itself, by name."""
        added = sorted(sys.modules.keys() - self._loaded_before)
        return {
            name: sys.modules[name]
            for name in added
            if self._is_its_own(str(getattr(sys.modules[name], "__file__", "")))
        }

    def forget(self) -> None:
        """Unload the author's modules, so that none of their variables is left for the next run."""
        for name in self.modules():
            del sys.modules[name]


@cache
def _compiled(path: Path) -> CodeType:
    return compile(path.read_bytes(), path, "exec")
