"""What a player knows at one point of a game, on a board of any size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from bullscows.play.fit import guess_fault
from bullscows.rules import Clue, Rules
from bullscows.solver.codes import Codes, all_codes
from bullscows.solver.costs import UNLIMITED


@dataclass(frozen=True)
class Position:
    """The rules, the clues so far and the turns used, with the candidates that they leave."""

    rules: Rules
    candidates: Codes
    clues: tuple[Clue, ...] = ()  # Less the idle ones, which would only break symmetries.
    turns_used: int = 0

    @staticmethod
    def of(rules: Rules, clues: Sequence[Clue] = ()) -> "Position":
        start = Position(rules, all_codes(rules))
        return replace(reduce(Position.after, dict.fromkeys(clues), start), turns_used=len(clues))

    def after(self, clue: Clue) -> "Position":
        fits = self.candidates.fit(clue)
        if fits.all():
            return replace(self, turns_used=self.turns_used + 1)
        candidates = self.candidates.pick(fits)
        return Position(self.rules, candidates, (*self.clues, clue), self.turns_used + 1)

    @property
    def count(self) -> int:
        """How many candidates there are."""
        return len(self.candidates)

    @property
    def turns_left(self) -> int | None:
        limit = self.rules.max_guesses
        return None if limit is None else max(limit - self.turns_used, 0)

    @property
    def turns(self) -> int:
        """The turns to plan for. Once they are used up, the limit is ignored."""
        return self.turns_left or UNLIMITED

    @property
    def unlimited(self) -> "Position":
        """The same position with no guess limit."""
        return replace(self, rules=self.rules.unlimited)

    def is_candidate(self, guess: str) -> bool:
        return self.rules.fault(guess) is None and all(clue.fits(guess) for clue in self.clues)

    def allows(self, guess: str) -> bool:
        """Whether the rules allow this guess here."""
        return guess_fault(guess, self.rules, self.clues) is None
