"""What a teacher has decided about pupils' work, and where that is kept.

Each pupil has one private file for each assignment. It holds a decision for each piece of work
that the pupil has handed in, so new work never inherits a decision, and none is lost.
"""

import hashlib
import json
import math
import os
import tempfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from bullscows.classroom.assignment import Assignment
from bullscows.classroom.downloads.submissions import Submission
from bullscows.files.documents import InvalidFile, read_json
from bullscows.store.database import default_path

FORMAT, VERSION = "bullscows decisions", 1

OwnVerdict = Literal["pass", "fail"]


@dataclass(frozen=True)
class Decision:
    """Verdicts by the name of their check, a grade with its full marks, and a comment."""

    verdicts: Mapping[str, OwnVerdict] = field(default_factory=dict)
    grade: float | None = None
    out_of: float = 10
    comment: str = ""

    def __bool__(self) -> bool:
        return bool(self.verdicts or self.grade is not None or self.comment)


class DecisionFile:
    """One pupil's decisions for one assignment.

    Pupils who have the same name, number and files are told apart by `namesake`, their order.
    """

    def __init__(self, assignment: Assignment, work: Submission, namesake: int = 0) -> None:
        rules = assignment.rules
        # None of this may change, or earlier decisions would no longer be found.
        self._whose = {
            "pupil": f"{work.folder}/{work.pupil}" if work.folder else work.pupil,
            "id": work.id,
            "namesake": namesake,
            "assignment": assignment.name,
            "rules": [rules.length, rules.digits, rules.leading_zero, rules.max_guesses],
        }
        name = hashlib.sha256(json.dumps(self._whose).encode()).hexdigest()[:32]
        self.path = default_path().with_name("decisions") / f"{name}.json"
        self._work = work.fingerprint

    def load(self) -> tuple[Decision, Decision]:
        """The decision on this work and, if there is none, the latest on the pupil's other work."""
        decisions = self._read()
        own = decisions.pop(self._work, Decision())
        return own, Decision() if own or not decisions else [*decisions.values()][-1]

    def save(self, decision: Decision) -> None:
        """Keep this as the decision on this work. The file is replaced only once it is whole."""
        decisions = {work: each for work, each in self._read().items() if work != self._work}
        decisions |= {self._work: decision} if decision else {}
        by_work = {work: asdict(each) for work, each in decisions.items()}
        document = {"format": FORMAT, "version": VERSION, **self._whose, "decisions": by_work}
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            handle, draft = tempfile.mkstemp(".part", dir=self.path.parent)  # For its owner alone.
            with os.fdopen(handle, "w") as file:
                json.dump(document, file, indent=1)
                file.flush()
                os.fsync(handle)
            Path(draft).replace(self.path)
        except OSError as error:
            raise InvalidFile(f"Cannot save in {self.path.parent}: {error.strerror}.") from None

    def _read(self) -> dict[str, Decision]:
        """By the fingerprint of the work, the oldest first."""
        try:
            data, kind = self.path.read_bytes(), "a file of decisions"
            document = read_json(data, kind, VERSION, ["decisions"], format=FORMAT)
            return {work: _checked(**each) for work, each in document["decisions"].items()}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            why = f"{error.strerror}."
        except InvalidFile as fault:
            why = str(fault)
        except (AttributeError, TypeError, ValueError):
            why = "It is damaged."
        raise InvalidFile(
            f"Cannot read your decisions about {self._whose['pupil']!r} in {self.path}. {why} "
            "To go on without them, move that file away."
        )


def _checked(verdicts: Any, grade: Any, out_of: Any, comment: Any) -> Decision:
    is_sound = {*verdicts.values()} <= {"pass", "fail"} and isinstance(comment, str)
    if not (is_sound and 0 <= (grade or 0) <= out_of < math.inf and out_of > 0):
        raise ValueError
    return Decision(verdicts, grade, out_of, comment)
