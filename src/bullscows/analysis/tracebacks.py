"""Where someone's program went wrong, in its author's terms."""

import traceback
from pathlib import Path

from bullscows.text.language import _
from bullscows.text.words import visible

NOT_THEIRS = {Path(__file__).parents[1], Path(traceback.__file__).parent}  # Ours, and Python's.
MAX_MESSAGE = 200


def describe_error(error: BaseException, otherwise: str) -> str:
    """The error, at its author's own last line before it, or else at the place `otherwise`."""
    text, where = str(error), otherwise
    if frame := last_own_frame(error):
        where = place(frame.filename, frame.lineno)
    elif isinstance(error, SyntaxError) and error.filename:
        text, where = error.msg, place(error.filename, error.lineno)
    return f"{where}: {type(error).__name__}: {visible(text[:MAX_MESSAGE])}".removesuffix(": ")


def last_own_frame(error: BaseException) -> traceback.FrameSummary | None:
    """The last frame in the folder of the code that we called, and so not in a library."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith("<")
        and NOT_THEIRS.isdisjoint(Path(frame.filename).parents)
    ]
    folders = [Path(frame.filename).parent for frame in frames]
    own = [frame for frame, folder in zip(frames, folders, strict=True) if folder == folders[0]]
    return own[-1] if own else None


def place(filename: str, line: int | None) -> str:
    return _("{file}, line {line}", file=visible(Path(filename).name), line=line)
