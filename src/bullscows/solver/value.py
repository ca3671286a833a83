"""What a guess is worth."""

from dataclasses import dataclass, field, replace
from typing import Any

from bullscows.solver.costs import MISS
from bullscows.solver.position import Position


@dataclass(frozen=True)
class Value:
    """A guess, and what follows if best play comes after it. None is for what is not proved."""

    guess: str
    possible: bool  # Whether it could be the secret.
    wins: int | None  # Candidates that are found in the turns left.
    total: int | None  # Guesses over all candidates. One that is not found uses every turn.
    expected: float  # Guesses still to be made, this one included.
    worst: int | None
    exact: bool
    assured: int = 0  # The wins of a real strategy, proved best or not. 0 for a rough value.
    misses: float = field(default=0, repr=False)  # Candidates not found in time, or an estimate.

    @staticmethod
    def proved(position: Position, guess: str, cost: int, worst: int | None = None) -> "Value":
        """The value of a guess whose cost, as `costs` defines it, is known."""
        misses, total = divmod(cost, MISS)
        wins, expected = position.count - misses, total / position.count
        possible = position.is_candidate(guess)
        return Value(guess, possible, wins, total, expected, worst, True, wins, misses)

    @staticmethod
    def rough(position: Position, guess: str, misses: float, expected: float) -> "Value":
        """A value that no real strategy stands behind."""
        wins = position.count if position.turns >= position.count else None
        possible = position.is_candidate(guess)
        return Value(guess, possible, wins, None, expected, None, False, 0, misses)

    def unproved(self) -> "Value":
        """The same as an estimate. Its wins stay only if no strategy could have more."""
        wins = None if self.misses else self.wins
        return replace(self, wins=wins, total=None, worst=None, exact=False)

    def beats(self, other: "Value") -> bool:
        """Whether it misses fewer candidates, or as many in fewer guesses."""
        return (round(self.misses), self.expected) < (round(other.misses), other.expected)

    def to_json(self) -> dict[str, Any]:
        keys = "guess", "possible", "wins", "total", "expected", "worst", "exact"
        return {key: getattr(self, key) for key in keys}
