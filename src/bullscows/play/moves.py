"""Everything that can happen in a game."""

from typing import Literal, NamedTuple

from bullscows.play.pictures import Picture
from bullscows.rules import BullsCowsError, Score

Kind = Literal[
    # The player's moves.
    "guess",  # `code`
    "hint",  # `text` is what the coach said, and `picture` what it drew.
    "score",  # `scores` holds one, for the computer's guess.
    "undo",  # Takes back the last score.
    "fix",  # `scores` holds every score so far, as corrected.
    "give up",
    "time up",  # A group's host ends the game.
    # What the computer decided, so that a game replays without the solver.
    "try",  # `code` is its guess.
    "accept",  # Some code fits the player's scores.
    "dispute",  # None does.
    "dodge",  # `code` is its new secret.
]
COMPUTERS_KINDS: frozenset[Kind] = frozenset({"try", "accept", "dispute", "dodge"})


class Move(NamedTuple):
    """One thing that happened. `Kind` says which of the other fields it uses."""

    kind: Kind
    code: str = ""
    scores: tuple[Score, ...] = ()
    text: str = ""
    picture: Picture | None = None


class OutOfTurn(BullsCowsError):
    """A move that the game is not waiting for."""
