"""The names that people type for themselves and their groups."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from bullscows.rules import BullsCowsError
from bullscows.text.language import N_, _

MAX_NICKNAME_LENGTH = 20
MAX_NAME_LENGTH = 40
LONG_NICKNAME = N_("A nickname has at most {most} characters.")
LONG_NAME = N_("A group's name has at most {most} characters.")
JOINERS = "\u200c\u200d"  # Invisible, but some scripts and emoji need them.
# Python counts these as printable. The first kind is drawn as a space, and the second not at all.
BLANK = re.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
UNSEEN = re.compile(r"[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def read_name(entry: str, too_long: str = LONG_NAME, most: int = MAX_NAME_LENGTH) -> str:
    """The entry as one tidy line. Empty if it would look blank."""
    kept = "".join(char for char in BLANK.sub(" ", entry) if char.isprintable() or char in JOINERS)
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    if len(name) > most:
        raise BullsCowsError(_(too_long, most=most))
    only_accents = all(unicodedata.category(char).startswith("M") for char in _look(name))
    return "" if only_accents else name


def read_nickname(entry: str) -> str:
    if nickname := read_name(entry, LONG_NICKNAME, MAX_NICKNAME_LENGTH):
        return nickname
    raise BullsCowsError(_("Type a nickname, so that the host can tell who you are."))


def told_apart(nickname: str, others: Iterable[str]) -> str:
    """The nickname, with a number if it looks like one of the others."""
    taken = set(map(_look, others))
    choices = chain([nickname], (f"{nickname} ({number})" for number in count(2)))
    return next(each for each in choices if _look(each) not in taken)


def _look(name: str) -> str:
    """A key that is equal for names that a reader would take for each other."""
    plain = UNSEEN.sub("", unicodedata.normalize("NFKC", name).casefold())
    return "".join(char for char in plain if char not in f" {JOINERS}")
