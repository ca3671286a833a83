"""One run of a pupil's program, and what it printed and held."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bullscows.classroom.findings import Doubt, Fault, Finding
from bullscows.classroom.playing import replies
from bullscows.classroom.protocol import Digits, Questions, Result, Runner
from bullscows.text.language import _
from bullscows.text.words import paragraph

USUAL_ANSWERS = ["", "n", "y", "1", "2", "Sam"]
MOST_WORDS = 25
NAME = re.compile(r"\b(name|nombre|nom|jméno|имя)\b|이름|名前|名字", re.IGNORECASE)


@dataclass(frozen=True)
class Turn:
    """An entry, and all that followed until the program wanted another."""

    typed: str
    printed: str
    in_colour: str  # The same, with its colours and other codes for the terminal.
    answered: list[str]  # The other questions on the way.
    question: str | None = None  # The one that it then stood at, unless it had ended.
    digits: dict[str, Digits] = field(default_factory=dict)  # What it held there, by path.
    words: list[str] = field(default_factory=list)  # What a new question may expect.


@dataclass(frozen=True)
class Playthrough:
    """One run of a game. `turns[0]` is its opening, and an `error` came in its last turn."""

    turns: list[Turn]
    work: int
    error: str | None = None
    needs_more: bool = False  # Whether the error is that it needs what the interpreter lacks.
    code: str = ""  # The line of the program that the error names.
    secret: str = ""
    goes_on: bool = False  # Whether it ends by asking for another guess at the same secret.

    @property
    def last(self) -> Turn:
        return self.turns[-1]

    @property
    def entries(self) -> list[str]:
        return [turn.typed for turn in self.turns[1:]]

    def reply(self, turn: int = -1) -> str:
        """What a turn printed, apart from the entry and the secret."""
        typed, printed = self.turns[turn].typed, self.turns[turn].printed
        return replies.without(printed, typed, self.secret)

    def new_lines(self, since: int) -> list[str]:
        """The lines of the last reply that no turn has printed from that one on, as in `reply`.

        A program may draw its board again after each entry, with the scores that it had before.
        """
        before = replies.lines("\n".join(turn.printed for turn in self.turns[since:-1]))
        new = replies.lines(self.last.printed) - before
        return [replies.without(line, self.last.typed, self.secret) for line in new]

    def until(self, turn: int) -> "Playthrough":
        """The game as it stood after this many entries."""
        if turn >= len(self.entries):
            return self
        turns = self.turns[: turn + 1]
        return replace(self, turns=turns, error=None, needs_more=False, goes_on=True)

    @property
    def has_ended(self) -> bool:
        """Whether the game is over, and not by an error."""
        return not (self.goes_on or self.error)

    def mishap(self, before: str = "") -> Finding:
        """Its error as a finding. That is a fault, unless the interpreter may be to blame."""
        why = paragraph([before, trouble(str(self.error), self.needs_more)]).strip()
        return (Doubt if self.needs_more else Fault)(why, self.screen, code=self.code)

    @property
    def shows_secret(self) -> bool:
        return bool(self.secret) and replies.shows(self.last.printed, self.secret)

    @property
    def screen(self) -> str:
        """The game as it looked."""
        later = "".join(f"{turn.typed}\n{turn.printed}" for turn in self.turns[1:])
        return self.turns[0].printed + later


class Runs:
    """Runs one file. `answers` are tried first at a question that does not take the guess."""

    def __init__(self, runner: Runner, main: str, answers: Sequence[str]) -> None:
        self._runner, self._main, self._answers = runner, main, answers
        self._done: dict[str, Playthrough | Doubt] = {}

    def job(self, name: str, **arguments: object) -> Result:
        return self._runner({"name": name, "main": self._main, "arguments": arguments})

    def run(
        self,
        seed: int,
        entries: Sequence[str],
        questions: Questions | None,
        paths: Sequence[str] | None,
    ) -> Playthrough:
        """Type these entries, and note the digits at these paths or, with None, everywhere.

        With no `questions`, each question gets the next entry, as when a person plays.
        """
        if (key := repr([seed, entries, questions, paths])) not in self._done:
            asked = {"seed": seed, "entries": entries, "questions": questions, "paths": paths}
            try:
                self._done[key] = _playthrough(self.job("play", **asked))
            except Doubt as stopped:  # It is kept too, since the wait for a backstop is long.
                self._done[key] = stopped
        if isinstance(done := self._done[key], Doubt):
            raise done
        return done

    def answers_at(self, turn: Turn) -> list[str]:
        """What to try at the question where this turn stands."""
        # A number would do for a name too, but would look odd in the report.
        name = ["Sam"] * bool(NAME.search(turn.printed.rstrip().rpartition("\n")[2]))
        return list(
            dict.fromkeys([*name, *self._answers, *USUAL_ANSWERS, *turn.words[:MOST_WORDS]])
        )


def trouble(error: str, needs_more: bool = False) -> str:
    """A program's error as a sentence."""
    if needs_more:
        # Translators: {fault} is a place and an error, as in "Bulls.py, line 3: NameError".
        return _("The program needs something that the marker does not have: {fault}", fault=error)
    # Translators: {fault} is a place and an error, as in "Bulls.py, line 3: NameError".
    return _("The program stopped at {fault}", fault=error)


def _playthrough(result: Result) -> Playthrough:
    turns = [
        Turn(**each | {"printed": replies.plain(each["printed"]), "in_colour": each["printed"]})
        for each in result["turns"]
    ]
    error = result.get("fault"), result.get("needs_more", False), result.get("code", "")
    return Playthrough(turns, result["work"], *error)
