"""One run of a pupil's program: what it printed after each entry, and the digits that it held."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bullscows.classroom.findings import Doubt, Fault, Finding
from bullscows.classroom.playing import replies
from bullscows.classroom.protocol import Digits, Questions, Result, Runner
from bullscows.text.language import _
from bullscows.text.words import paragraph

# For questions such as "Press Enter", "Play again?", a menu, or "What is your name?".
USUAL_ANSWERS = ["", "n", "y", "1", "2", "Sam"]
MOST_WORDS = 25  # How many of the program's own strings are tried as answers to one question.
NAME = re.compile(r"\b(name|nombre|nom|jméno|имя)\b|이름|名前|名字", re.IGNORECASE)


@dataclass(frozen=True)
class Turn:
    """An entry typed as a guess, and all that followed until the program wanted another entry."""

    typed: str
    printed: str
    in_colour: str  # The same, with its colours and other codes for the terminal.
    answered: list[str]  # The questions that were answered on the way, such as "Play again?".
    question: str | None = None  # The question where the program then waited. None if it had ended.
    digits: dict[str, Digits] = field(default_factory=dict)  # What it held there, by path.
    # If that question is new, the short strings in the code that asks it. One may be the answer.
    words: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Playthrough:
    """One run of a game, turn by turn.

    `turns[0]` is the opening, which is all that came before the first entry. Any `error` came in
    the last turn.
    """

    turns: list[Turn]
    work: int  # Rounds of loops and calls of functions.
    error: str | None = None
    needs_more: bool = False  # Whether the error may come from something that the sandbox lacks.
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
        """A turn's output as `replies.without` gives it, with # for its entry and the secret.

        The entry is replaced exactly as it was typed, with any spaces around it.
        """
        typed, printed = self.turns[turn].typed, self.turns[turn].printed
        return replies.without(printed, typed, self.secret)

    def new_lines(self, since: int) -> list[str]:
        """The lines of the last reply that were not printed earlier, from turn `since` onwards.

        A program may draw its table of guesses again after each entry, and the old scores in that
        table must not be taken for new ones. The lines are simplified as in `reply`.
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
        """The game's error as a finding, which starts with the sentence `before`.

        The finding is a fault, or a doubt if the program may only need what the sandbox lacks.
        """
        why = paragraph([before, trouble(str(self.error), self.needs_more)]).strip()
        return (Doubt if self.needs_more else Fault)(why, self.screen, code=self.code)

    @property
    def shows_secret(self) -> bool:
        """Whether the last turn printed the secret."""
        return bool(self.secret) and replies.shows(self.last.printed, self.secret)

    @property
    def screen(self) -> str:
        """The whole game as it looked on screen, with the entries that were typed."""
        later = "".join(f"{turn.typed}\n{turn.printed}" for turn in self.turns[1:])
        return self.turns[0].printed + later


class Runs:
    """Runs one of a pupil's files, and keeps each game so that none is run twice.

    `answers` are tried before the usual ones at a question that does not take the guess.
    """

    def __init__(self, runner: Runner, main: str, answers: Sequence[str]) -> None:
        self._runner, self._main, self._answers = runner, main, answers
        self._done: dict[str, Playthrough | Doubt] = {}

    def job(self, name: str, **arguments: object) -> Result:
        """Have the runner do one of the jobs in `inside/jobs.py` on this file."""
        return self._runner({"name": name, "main": self._main, "arguments": arguments})

    def run(
        self,
        seed: int,
        entries: Sequence[str],
        questions: Questions | None,
        paths: Sequence[str] | None,
    ) -> Playthrough:
        """Run the game from this seed, and type the entries at the questions that take a guess.

        The program is stopped at a question that is not in `questions`, or when the entries run
        out. If `questions` is None, every question gets the next entry, as when a person plays.
        Each turn records the digits at these `paths`, or everywhere if `paths` is None.
        """
        if (key := repr([seed, entries, questions, paths])) not in self._done:
            asked = {"seed": seed, "entries": entries, "questions": questions, "paths": paths}
            try:
                self._done[key] = _playthrough(self.job("play", **asked))
            except Doubt as stopped:  # Kept too, since a job that has to be stopped takes long.
                self._done[key] = stopped
        if isinstance(done := self._done[key], Doubt):
            raise done
        return done

    def answers_at(self, turn: Turn) -> list[str]:
        """The answers to try, in order, at the question where this turn ends."""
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
    """The result of a "play" job, as a Playthrough."""
    turns = [
        Turn(**each | {"printed": replies.plain(each["printed"]), "in_colour": each["printed"]})
        for each in result["turns"]
    ]
    error = result.get("fault"), result.get("needs_more", False), result.get("code", "")
    return Playthrough(turns, result["work"], *error)
