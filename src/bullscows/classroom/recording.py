"""Keeping what a program did, so that it can be judged again without being run again."""

import json
from hashlib import sha256

from bullscows.classroom.findings import Doubt
from bullscows.classroom.protocol import Job, Result, Runner


class Recording:
    """A `Runner` that passes each new job to another runner, and remembers the result.

    The checks ask for the same jobs each time that they mark a program. So marking with the same
    recording again needs no sandbox, and gives the same verdicts. The desk does that to word the
    findings in another language.
    """

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._results: dict[bytes, str | Doubt] = {}

    def __call__(self, job: Job) -> Result:
        if (key := sha256(json.dumps(job).encode()).digest()) not in self._results:
            try:
                self._results[key] = json.dumps(self._runner(job))
            except Doubt as stopped:
                self._results[key] = stopped
        if isinstance(result := self._results[key], Doubt):
            raise Doubt(result.why)
        return dict(json.loads(result))
