"""One player's turns against one secret."""

from typing import Literal

from bullscows.notation.codes import read_code
from bullscows.rules import CLASSIC, Clue, GameOver, Rules, Score, score
from bullscows.secret import random_code

Outcome = Literal["won", "lost", "drawn", "gave up", "unfinished"]


class Game:
    """A game in progress. Without a `secret`, one is drawn uniformly from the legal codes."""

    def __init__(self, rules: Rules = CLASSIC, secret: str | None = None) -> None:
        self.rules = rules
        self.secret = random_code(rules) if secret is None else read_code(secret, rules)
        self.clues: list[Clue] = []
        self._gave_up = False

    def __repr__(self) -> str:
        # No secret here: a repr ends up in logs and debuggers while the game is still on.
        return f"<Game {self.rules.title}: {len(self.clues)} played, {self.outcome}>"

    @property
    def outcome(self) -> Outcome:
        if self.clues and self.clues[-1].wins:
            return "won"
        if self.guesses_left == 0:
            return "lost"
        return "gave up" if self._gave_up else "unfinished"

    @property
    def over(self) -> bool:
        return self.outcome != "unfinished"

    @property
    def guesses_left(self) -> int | None:
        limit = self.rules.max_guesses
        return None if limit is None else limit - len(self.clues)

    def guess(self, entry: str) -> Score:
        """Play a guess. One that the rules forbid raises InvalidCode and uses no turn."""
        self._require_unfinished()
        code = read_code(entry, self.rules)
        self.clues.append(Clue(code, score(self.secret, code)))
        return self.clues[-1].score

    def give_up(self) -> None:
        self._require_unfinished()
        self._gave_up = True

    def _require_unfinished(self) -> None:
        if self.over:
            raise GameOver("This game is over.")
