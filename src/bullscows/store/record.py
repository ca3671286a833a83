"""A game as it is stored and exported."""

import hashlib
import os
import re
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any, Literal, get_args

from bullscows.game import Outcome
from bullscows.notation.scores import check_score
from bullscows.notation.text import InvalidFile
from bullscows.rules import Clue, Rules, Score
from bullscows.words import listed

Mode = Literal["solo", "practice", "daily", "challenge", "evil", "crack", "duel"]
Level = Literal["easy", "normal", "perfect"]
LEVELS: tuple[Level, ...] = get_args(Level)

ID_LENGTH = 12
ID = re.compile(f"[0-9a-f]{{{ID_LENGTH}}}")


def random_id() -> str:
    return os.urandom(ID_LENGTH // 2).hex()


def derived_id(*parts: object) -> str:
    """For a game that must be found again from what it is, such as a date's daily."""
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()[:ID_LENGTH]


def timestamp(moment: datetime | None = None) -> str:
    """In UTC and of fixed width, so that text order is time order."""
    return (moment or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="microseconds")


@dataclass
class Record:
    mode: Mode
    rules: Rules
    # None in crack. In an evil game, one code that fits so far, chosen afresh at each guess.
    secret: str | None = None
    id: str = field(default_factory=random_id)
    outcome: Outcome = "unfinished"
    clues: list[Clue] = field(default_factory=list)  # The player's guesses.
    hints: list[int] = field(default_factory=list)  # For each hint, the guesses made before it.
    computer_clues: list[Clue] = field(default_factory=list)
    computer_guess: str | None = None  # Waiting for the player's score.
    level: Level | None = None
    day: date | None = None  # Of a daily.
    on_the_day: bool = False  # Whether that daily was begun on its day.
    started: str = field(default_factory=timestamp)
    updated: str = field(default_factory=timestamp)
    revision: int = field(default=0, compare=False)  # How often it has been saved here.

    @property
    def over(self) -> bool:
        return self.outcome != "unfinished"

    @property
    def main_clues(self) -> list[Clue]:
        """The guesses that a history lists and a review judges."""
        return self.computer_clues if self.mode == "crack" else self.clues

    @property
    def shared(self) -> bool:
        """Whether others have the same secret. Such a game's ID is derived, not random."""
        return self.mode in ("daily", "challenge")

    @property
    def shown_secret(self) -> str | None:
        return self.secret if self.over else None

    @property
    def title(self) -> str:
        detail = self.level or (None if self.on_the_day else self.day)
        return f"{self.mode} {detail}" if detail else self.mode

    @property
    def result(self) -> str:
        return "cracked" if (self.mode, self.outcome) == ("crack", "won") else self.outcome

    @property
    def started_locally(self) -> str:
        return f"{datetime.fromisoformat(self.started).astimezone():%Y-%m-%d %H:%M}"

    def to_json(self) -> dict[str, Any]:
        data = {name: value for name, value in vars(self).items() if name != "revision"}
        return data | {
            "rules": self.rules.to_json(),
            "clues": [clue.to_json() for clue in self.clues],
            "computer_clues": [clue.to_json() for clue in self.computer_clues],
            "day": self.day and self.day.isoformat(),
        }

    def to_history_json(self) -> dict[str, Any]:
        return self.to_json() | {
            "secret": self.shown_secret,
            "clues": [clue.to_json() for clue in self.main_clues],
            "hints": len(self.hints),
        }

    @staticmethod
    def from_json(data: object) -> "Record":
        """Checks each field's form. Whether the moves add up is for the modes to say."""
        if not isinstance(data, dict):
            raise InvalidFile("A game must be an object.")
        rules = Rules.from_json(data.get("rules"))
        if not ID.fullmatch(identifier := _typed(data, "id", str)):
            raise InvalidFile(f'"id" must be {ID_LENGTH} of the characters 0-9 and a-f.')
        hints = _typed(data, "hints", list)
        if not all(type(turn) is int for turn in hints):
            raise InvalidFile('"hints" must be a list of numbers.')
        return Record(
            mode=_one_of(data, "mode", get_args(Mode)),
            rules=rules,
            secret=_typed(data, "secret", str | None),
            id=identifier,
            outcome=_one_of(data, "outcome", get_args(Outcome)),
            clues=_clues(data, "clues", rules),
            hints=hints,
            computer_clues=_clues(data, "computer_clues", rules),
            computer_guess=_typed(data, "computer_guess", str | None),
            level=_one_of(data, "level", (*LEVELS, None)),
            day=None if data.get("day") is None else _moment(data, "day").date(),
            on_the_day=_typed(data, "on_the_day", bool),
            started=timestamp(_moment(data, "started")),
            updated=timestamp(_moment(data, "updated")),
        )


def _typed(data: dict[str, Any], key: str, kind: Any) -> Any:
    if not isinstance(value := data.get(key), kind):
        raise InvalidFile(f'"{key}" is missing or of the wrong type.')
    return value


def _one_of(data: dict[str, Any], key: str, choices: tuple[Any, ...]) -> Any:
    if (value := data.get(key)) not in choices:
        raise InvalidFile(f'"{key}" must be {listed(filter(None, choices), "or")}.')
    return value


def _moment(data: dict[str, Any], key: str) -> datetime:
    text = _typed(data, key, str)
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise InvalidFile(f'"{key}" must be a date, written year-month-day.') from None
    # Any date can be a daily's, but not every platform can show any time in its local zone.
    if key != "day" and not 1971 <= moment.year < 3000:
        raise InvalidFile(f'"{key}" is not a time at which a game could be played.')
    return moment


def _clues(data: dict[str, Any], key: str, rules: Rules) -> list[Clue]:
    clues = []
    for item in _typed(data, key, list):
        if not isinstance(item, dict) or any(type(item.get(k)) is not int for k in Score._fields):
            raise InvalidFile(f'Each of "{key}" needs a "guess", and whole "bulls" and "cows".')
        if fault := rules.fault(guess := _typed(item, "guess", str)):
            raise InvalidFile(f'One of "{key}" has an illegal guess. {fault}')
        clues.append(Clue(guess, check_score(Score(item["bulls"], item["cows"]), rules.length)))
    return clues
