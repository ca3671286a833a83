"""What is said when a job has to be stopped from outside. That proves no fault."""

from bullscows.classroom.findings import Doubt
from bullscows.classroom.protocol import Job
from bullscows.text.language import N_, _
from bullscows.text.words import visible

# The reasons to run no more of a pupil's jobs, by the names that the static site uses too.
GIVEN_UP = {
    # Translators: "It" is the pupil's program, in all the messages of the marker.
    "slow": N_("It took so long that the marker gave up."),
    "overfull": N_("It writes to its folder without end."),
}


def given_up(reason: str) -> Doubt:
    return Doubt(_(GIVEN_UP[reason]))


def cut_short(job: Job, line: str, was_late: bool) -> Doubt:
    """Why a job has no result: it gave no news for too long, or its interpreter failed."""
    # Translators: {place} is like "Bulls.py, line 3".
    place = _("{place} or soon after", place=visible(line)) if line else visible(job["main"])
    why = (
        _("{place}: it was still running, and had to be stopped.", place=place)
        if was_late
        else _("{place}: Python gave up.", place=place)
    )
    return Doubt(why)
