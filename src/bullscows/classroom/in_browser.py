"""Marking in the pupil's own browser, as the static site's checker runs it.

The checks and the pupil's program share one interpreter. So when the page has to stop a job, the
checks stop too, and the page starts them again in a new interpreter. The page tells the new
interpreter how each earlier job ended, so that no job is run a second time.
"""

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from bullscows.classroom import backstops, report
from bullscows.classroom.assignment import ASSIGNMENTS
from bullscows.classroom.downloads.sources import imported_names
from bullscows.classroom.downloads.submissions import Submission, handed_in
from bullscows.classroom.inside import jobs
from bullscows.classroom.marking import mark
from bullscows.classroom.protocol import FOLDER, Job, Result, Tell
from bullscows.text.language import speaking

# These modules are hidden from the program, since the teacher's sandbox does not have them.
ONLY_IN_PYODIDE = "js", "pyodide", "pyodide_js"


def check(
    name: str,
    files: Iterable[tuple[str, memoryview]],
    past: Iterable[dict[str, Any]],
    given_up: str,
    language: str,
    tell: Tell,
) -> str:
    """Mark these files for the assignment called `name`, and return the report as JSON.

    `past` says how each job ended in earlier interpreters, in order: with its `result`, or cut
    short, with a `line` and `was_late`. If no more jobs may run, `given_up` is the reason, as a key
    of `backstops.GIVEN_UP`.
    """
    ended = iter(past)

    def run(job: Job) -> Result:
        """The `Runner`. It replays the endings in `past`, and only then runs new jobs."""
        if not (end := next(ended, None)):
            if given_up:
                raise backstops.given_up(given_up)
            tell("step", "")
            end = {"result": jobs.run(json.dumps(job), tell)}
            tell("done", end["result"])
        if "result" not in end:
            raise backstops.cut_short(job, **end)
        return dict(json.loads(end["result"]))

    with speaking(language):
        _set_up(work := handed_in({file: bytes(data) for file, data in files}))
        marks = mark(ASSIGNMENTS[name](), work, run)
        rows = [row._asdict() for row in report.rows(marks)]
        return json.dumps({"rows": rows, "conclusion": report.conclusion(marks)})


def _set_up(work: Submission) -> None:
    """Make this interpreter like the sandbox's, with the pupil's files in FOLDER."""
    for name, data in work.files.items():
        (path := Path(FOLDER, name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    # The standard modules are imported beforehand, since one that was first imported during a game
    # would keep that game's clock and chance. The two that are left out are jokes which open a web
    # page or print a poem.
    text = b"\n".join(work.files.values()).decode(errors="replace")
    for name in imported_names(text) & sys.stdlib_module_names - {"antigravity", "this"}:
        with suppress(ImportError):
            import_module(name)
    # A module whose entry is None cannot be imported.
    sys.modules.update(dict.fromkeys(ONLY_IN_PYODIDE))  # type: ignore[arg-type]
