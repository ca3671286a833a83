"""The starter file of each assignment."""

from importlib.resources import files
from pathlib import Path

FILES = {"strict": "starter.py", "classic": "open_starter.py"}


def starter(assignment: str) -> bytes:
    """The contents of the starter file for the assignment with this name.

    An installed wheel has the file inside the package, and a checkout has it in `assignment/`.
    """
    installed = files("bullscows") / "starters" / FILES[assignment]
    in_checkout = Path(__file__).parents[3] / "assignment" / FILES[assignment]
    return (installed if installed.is_file() else in_checkout).read_bytes()
