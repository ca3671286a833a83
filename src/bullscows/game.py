"""The library's game: one player's turns against one secret."""

from bullscows.play import modes, solo
from bullscows.play.moves import Move
from bullscows.play.state import Outcome, State
from bullscows.rules import CLASSIC, Clue, Rules, Score, read_code
from bullscows.secret import random_code


class Game:
    """A game in progress. Without a `secret`, one is drawn uniformly from the legal codes."""

    def __init__(self, rules: Rules | str = CLASSIC, secret: str | None = None) -> None:
        self.rules = Rules.of(rules)
        self.secret = random_code(self.rules) if secret is None else read_code(secret, self.rules)
        self.clues: list[Clue] = []
        self._gave_up = False

    def __repr__(self) -> str:
        # No secret here: a repr ends up in logs and debuggers while the game is still on.
        return f"<Game {self.rules.title}: {len(self.clues)} played, {self.outcome}>"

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
        modes.require(state := self._state, "guess")
        clue = modes.apply(state, Move("guess", read_code(entry, self.rules))).clues[-1]
        self.clues.append(clue)
        return clue.score

    def give_up(self) -> None:
        self._gave_up = modes.apply(self._state, Move("give up")).over

    @property
    def _state(self) -> State:
        # Made afresh, since programs may set `secret` or change `clues`.
        clues = tuple(self.clues)
        outcome = "gave up" if self._gave_up else solo.outcome(self.rules, clues)
        return State("solo", self.rules, self.secret, clues=clues, outcome=outcome)
