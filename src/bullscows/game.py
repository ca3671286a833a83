"""The library's game: one player's turns against one secret."""

from bullscows.play import modes
from bullscows.play.moves import Move
from bullscows.play.secret import random_code
from bullscows.play.state import Outcome, State
from bullscows.rules import CLASSIC, Clue, Rules, Score, read_code


class Game:
    """A game in progress. Without a `secret`, one is drawn uniformly from the legal codes."""

    def __init__(self, rules: Rules | str = CLASSIC, secret: str | None = None) -> None:
        self.rules = Rules.of(rules)
        self.secret = random_code(self.rules) if secret is None else read_code(secret, self.rules)
        self._state = State("solo", self.rules, self.secret)

    def __repr__(self) -> str:
        # No secret here: a repr ends up in logs and debuggers while the game is still on.
        return f"<Game {self.rules.title}: {len(self.clues)} played, {self.outcome}>"

    @property
    def clues(self) -> list[Clue]:
        return list(self._state.clues)

    @property
    def outcome(self) -> Outcome:
        return self._state.outcome

    @property
    def over(self) -> bool:
        return self._state.over

    @property
    def guesses_left(self) -> int | None:
        limit = self.rules.max_guesses
        return None if limit is None else limit - len(self.clues)

    def guess(self, entry: str) -> Score:
        """Play a guess. One that the rules forbid raises InvalidCode and uses no turn."""
        modes.require(self._state, "guess")
        self._state = modes.apply(self._state, Move("guess", read_code(entry, self.rules)))
        return self._state.clues[-1].score

    def give_up(self) -> None:
        self._state = modes.apply(self._state, Move("give up"))
