"""The values along a line of play, proved as far as time allows."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bullscows.rules import Clue, Rules
from bullscows.solver.advice import Adviser
from bullscows.solver.estimate import playouts, rough_total
from bullscows.solver.position import Position, Stage
from bullscows.solver.search import OutOfTime, Progress

QUICK_TO_PROVE = 60  # Candidates. Larger positions get an estimate first, in case time runs out.


class Value(NamedTuple):
    """Expected guesses under best play."""

    expected: float
    exact: bool


class Turn(NamedTuple):
    value: Value
    played: Value | None = None  # If this turn's guess comes first. None if it is forbidden.
    best: str | None = None


def value_line(
    rules: Rules, clues: Sequence[Clue], deadline: float, progress: Progress | None = None
) -> list[Turn]:
    """A Turn before each clue, and one after the last. Some code must fit all the clues."""
    adviser = Adviser(rules)
    search = adviser.search
    search.deadline = deadline
    won = bool(clues) and clues[-1].wins
    line = [search.memo.start([])]
    for clue in clues:
        line.append(search.memo.after(line[-1], clue))
    outcomes = [
        None if rules.fault(clue.guess) else search.parts(position, clue.guess)
        for position, clue in zip(line, clues, strict=False)
    ]
    needed = {each.key: each for group in (line, *outcomes) for each in group or ()}
    proof = _Proof(adviser, wanted_best={position.key for position in line[:-1]})
    with suppress(OutOfTime):
        proof.run(sorted(needed.values(), key=lambda each: each.size), progress)

    def value(positions: Sequence[Position], size: int, spent: int = 0) -> Value:
        unproved = [each for each in positions if each.bound.stage is not Stage.EXACT]
        total = spent + sum(each.bound.low for each in positions)
        for each in unproved:
            guessed = proof.estimates.get(each.key) or rough_total(rules, each.size)
            total += max(0, round(guessed) - each.bound.low)
        return Value(total / size, not unproved)

    turns = [Turn(Value(0.0, True) if won else value(line[-1:], line[-1].size))]
    for position, clue, parts in reversed(list(zip(line, clues, outcomes, strict=False))):
        best_play = value([position], position.size)
        played = None if parts is None else value(parts, position.size, spent=position.size)
        if played and played.expected <= best_play.expected:
            # No guess beats best play, so if these two differ then one is only an estimate.
            if best_play.exact:
                played = played._replace(expected=best_play.expected)
            turns.append(Turn(best_play._replace(expected=played.expected), played, clue.guess))
        else:
            turns.append(Turn(best_play, played, proof.best_guess(position)))
    return turns[::-1]


class _Proof:
    """Works from the small positions to the large, keeping estimates for those not reached."""

    def __init__(self, adviser: Adviser, wanted_best: set[bytes]) -> None:
        self._adviser = adviser
        self._wanted_best = wanted_best
        self._bests: dict[bytes, str] = {}
        self.estimates: dict[bytes, int] = {}

    def run(self, positions: list[Position], progress: Progress | None) -> None:
        search = self._adviser.search
        hard = []
        for position in positions:
            if position.size <= QUICK_TO_PROVE or position.bound.stage is Stage.EXACT:
                search.total(position)
                if position.key in self._wanted_best:  # Now, while there is time to prove it.
                    self.best_guess(position)
            else:
                hard.append((position, better := playouts(search, position)))
                self._note(position, *next(better))
        for position, better in reversed(hard):
            for guess, total in better:
                self._note(position, guess, total)
        for number, (position, _) in enumerate(hard, 1):
            if progress:
                progress(f"Proving hard position {number} of {len(hard)}")
            for guess, total in search.improvements(position, self.estimates[position.key] + 1):
                self._note(position, guess, total)

    def best_guess(self, position: Position) -> str:
        if position.key not in self._bests:
            search = self._adviser.search
            codes = search.board.codes.pick(position.members)
            advice = self._adviser.advise(position.clues, codes, search.deadline)
            self._bests[position.key] = advice.best
        return self._bests[position.key]

    def _note(self, position: Position, guess: str, total: int) -> None:
        self._bests[position.key], self.estimates[position.key] = guess, total
