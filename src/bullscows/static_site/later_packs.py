"""Importing this lets Python find a module that came in a later pack than its package did.

The first of the standard library's modules are in a zip, and later packs are unpacked in a folder.
Python looks for `email.parser` only beside `email`, which may be in that zip.
"""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

UNPACKED = Path(__file__).parents[2]  # The folder that holds our package.


class Finder:
    """The last place in which Python looks for a module."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        folder = UNPACKED.joinpath(*name.split(".")[:-1])
        return PathFinder.find_spec(name, [str(folder)])


sys.meta_path.append(Finder)
