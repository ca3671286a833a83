"""What the marker says of a job that was stopped from outside its interpreter.

That happens when a program is stuck in one operation, for example, or fills its folder. Such a stop
proves no fault, so each message is a `Doubt`.
"""

from bullscows.classroom.findings import Doubt
from bullscows.classroom.protocol import Job
from bullscows.text.language import N_, _
from bullscows.text.words import visible

# The reasons to run no more of a pupil's jobs. The static site's `check.js` uses the same keys.
GIVEN_UP = {
    # Translators: "It" is the pupil's program, in all the messages of the marker.
    "slow": N_("It took so long that the marker gave up."),
    "overfull": N_("It writes to its folder without end."),
}


def given_up(reason: str) -> Doubt:
    """Why no more of a pupil's jobs are run. `reason` is a key of GIVEN_UP."""
    return Doubt(_(GIVEN_UP[reason]))


def cut_short(job: Job, line: str, was_late: bool) -> Doubt:
    """Why a job has no result: it gave no news for too long (`was_late`), or Python crashed.

    `line` is the last place that the program was known to reach, such as "Bulls.py, line 3". If it
    is empty, the message names only the file.
    """
    # Translators: {place} is like "Bulls.py, line 3".
    place = _("{place} or soon after", place=visible(line)) if line else visible(job["main"])
    why = (
        _("{place}: it was still running, and had to be stopped.", place=place)
        if was_late
        else _("{place}: Python gave up.", place=place)
    )
    return Doubt(why)
