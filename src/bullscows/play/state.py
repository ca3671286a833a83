"""A game of any mode, as one immutable value."""

from datetime import date, datetime
from typing import Literal, NamedTuple, TypeVar, get_args

from bullscows.play.moves import COMPUTERS_KINDS, Move
from bullscows.play.pictures import Picture
from bullscows.play.traits import MODES, Traits
from bullscows.rules import Clue, Rules
from bullscows.text.language import N_, ngettext, pgettext

Outcome = Literal["won", "lost", "drawn", "gave up", "unfinished"]
DuelLevel = Literal["easy", "normal", "perfect"]
DUEL_LEVELS: tuple[DuelLevel, ...] = get_args(DuelLevel)
Clues = tuple[Clue, ...]


T = TypeVar("T")


def grown(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The items and one more. In `modes.replay` they are a list, which grows without a copy."""
    items += (item,)
    return items


RESULT_TITLES = {
    "won": N_("Won"),
    "lost": N_("Lost"),
    "drawn": N_("Drawn"),
    "gave up": N_("Gave up"),
    "unfinished": N_("Unfinished"),
    "found": N_("Found"),
    "not found": N_("Not found"),
    "stopped": N_("Stopped"),
}


class Hint(NamedTuple):
    """A hint as the player was given it."""

    turn: int  # How many guesses came before it.
    text: str
    picture: Picture | None = None


class State(NamedTuple):
    """How a game was set up, and all that has happened in it."""

    mode: str  # A key of MODES.
    rules: Rules
    secret: str | None = None  # None in crack. In an evil game, one code that fits so far.
    level: DuelLevel | None = None
    day: date | None = None  # Of a daily.
    on_the_day: bool = False  # Whether that daily was begun on its day.
    group: str | None = None  # The ID of a group game's group.
    hints_allowed: bool = True
    # Which game it is. No rule looks at these.
    id: str = ""
    copy_of: str | None = None  # The game that this is a second copy of.
    started: str = ""
    updated: str = ""
    # What has happened. `modes.apply` works all these out from the moves.
    moves: tuple[Move, ...] = ()
    outcome: Outcome = "unfinished"
    clues: Clues = ()  # The player's guesses.
    hints: tuple[Hint, ...] = ()
    computer_clues: Clues = ()
    computer_guess: str | None = None  # Waiting for the player's score.
    scores_fit: bool | None = True  # Whether a code fits the player's scores. None until checked.
    tried: tuple[tuple[Clues, str], ...] = ()  # Each guess of the computer, after these clues.
    # A score has ended a duel with the secret unfound. It can be undone until the secret is shown.
    secret_held: bool = False

    @property
    def traits(self) -> Traits:
        return MODES[self.mode]

    @property
    def over(self) -> bool:
        return self.outcome != "unfinished"

    @property
    def settled(self) -> bool:
        """Whether it is over, with no undo left that its secret would spoil."""
        return self.over and not self.secret_held

    @property
    def own_moves(self) -> list[Move]:
        """The moves that the computer did not make."""
        return [move for move in self.moves if move.kind not in COMPUTERS_KINDS]

    @property
    def main_clues(self) -> list[Clue]:
        """The guesses that a history lists and a review judges."""
        return list(self.clues if self.traits.player_guesses else self.computer_clues)

    @property
    def is_attempt(self) -> bool:
        """Whether the player has really played it, by making a guess or giving a score.

        With a shared secret any move is enough, so that a look at it earns no fresh attempt.
        """
        shared = self.traits.shared
        return any(shared or move.kind in ("guess", "score") for move in self.own_moves)

    @property
    def counted(self) -> bool:
        """Whether the statistics count it."""
        return self.over and self.traits.counted and self.is_attempt and not self.copy_of

    @property
    def shown_secret(self) -> str | None:
        """The secret, once the game is settled."""
        return self.secret if self.settled else None

    @property
    def title(self) -> str:
        """Its name in the terminal: `solo`, `duel perfect`, `daily 2026-01-31`."""
        detail = self.level or (None if self.on_the_day else self.day)
        return f"{self.mode} {detail}" if detail else self.mode

    @property
    def result(self) -> str:
        """The outcome as a history shows it. Where only the computer guesses, nobody wins."""
        if self.traits.player_guesses or not self.over:
            return self.outcome
        return {"won": "found", "lost": "not found", "gave up": "stopped"}[self.outcome]

    @property
    def result_label(self) -> str:
        """The result in the spoken language, as it is written after other words."""
        return {
            "won": pgettext("result of a game", "won"),
            "lost": pgettext("result of a game", "lost"),
            "drawn": pgettext("result of a game", "drawn"),
            "gave up": pgettext("result of a game", "gave up"),
            "unfinished": pgettext("result of a game", "unfinished"),
            "found": pgettext("result of a game", "found"),
            "not found": pgettext("result of a game", "not found"),
            "stopped": pgettext("result of a game", "stopped"),
        }[self.result]

    @property
    def summary(self) -> str:
        """How it went, in words: `won, 5 guesses`."""
        return ngettext(
            "{result}, {count:,} guess",
            "{result}, {count:,} guesses",
            len(self.main_clues),
            result=self.result_label,
        )

    @property
    def started_locally(self) -> str:
        """When it began, in this computer's time zone."""
        return f"{datetime.fromisoformat(self.started).astimezone():%Y-%m-%d %H:%M}"
