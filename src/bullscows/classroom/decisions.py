"""What a teacher has decided about pupils' work, and where that is kept.

There is one private file for each pupil and assignment. In it, each decision is stored under the
fingerprint of the work that it is about. So if a pupil hands in new work, the old decision is kept
but is not applied.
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
    """What a teacher has set for one piece of work. It is false if nothing has been set.

    `verdicts` is keyed by the name of a check. `out_of` is the full marks that `grade` was set
    against, so that the grade can be scaled if the class is marked again out of another number.
    """

    verdicts: Mapping[str, OwnVerdict] = field(default_factory=dict)
    grade: float | None = None
    out_of: float = 10
    comment: str = ""

    def __bool__(self) -> bool:
        return bool(self.verdicts or self.grade is not None or self.comment)


class DecisionFile:
    """The file that holds a teacher's decisions about one pupil, for one assignment.

    Two pupils may have the same name, the same number and identical work. `namesake` is then 0 for
    the first of them and 1 for the second, which gives each a file of their own.
    """

    def __init__(self, assignment: Assignment, work: Submission, namesake: int = 0) -> None:
        rules = assignment.rules
        # The file's name is a hash of this, so any change would lose the earlier decisions.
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
        """Two decisions: the one on this work, and the latest on the pupil's other work.

        Either may be empty. The second is given only if this work has no decision of its own.
        """
        decisions = self._read()
        own = decisions.pop(self._work, Decision())
        return own, Decision() if own or not decisions else [*decisions.values()][-1]

    def save(self, decision: Decision) -> None:
        """Store the decision on this work, or remove the stored decision if this one is empty.

        A draft is written in full before it replaces the file, so a crash cannot leave half a file.
        """
        decisions = {work: each for work, each in self._read().items() if work != self._work}
        decisions |= {self._work: decision} if decision else {}
        by_work = {work: asdict(each) for work, each in decisions.items()}
        document = {"format": FORMAT, "version": VERSION, **self._whose, "decisions": by_work}
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Only its owner can read a file that mkstemp makes.
            handle, draft = tempfile.mkstemp(".part", dir=self.path.parent)
            with os.fdopen(handle, "w") as file:
                json.dump(document, file, indent=1)
                file.flush()
                os.fsync(handle)
            Path(draft).replace(self.path)
        except OSError as error:
            raise InvalidFile(f"Cannot save in {self.path.parent}: {error.strerror}.") from None

    def _read(self) -> dict[str, Decision]:
        """The stored decisions, by the fingerprint of their work, with the oldest first."""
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
    """A decision from its stored fields. A field that makes no sense raises an error."""
    is_sound = {*verdicts.values()} <= {"pass", "fail"} and isinstance(comment, str)
    if not (is_sound and 0 <= (grade or 0) <= out_of < math.inf and out_of > 0):
        raise ValueError
    return Decision(verdicts, grade, out_of, comment)
