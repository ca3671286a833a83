"""A game's review: what each guess lost by choice and gained by luck.

With E the expected guesses under best play before a move, Q the same if its guess is played first,
and E' the value after its score: loss = Q - E and luck = Q - 1 - E'.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from bullscows.notation.clues import read_clues
from bullscows.rules import Clue, InvalidClue, Rules, Score, score
from bullscows.solver.advice import deadline_in
from bullscows.solver.board import EXACT_LIMIT, require_exact
from bullscows.solver.codes import all_codes, candidates
from bullscows.solver.conflict import ConflictingClues, find_conflict
from bullscows.solver.search import Progress
from bullscows.solver.values import value_line

DEFAULT_SECONDS = 5.0


@dataclass(frozen=True)
class Move:
    guess: str
    bulls: int
    cows: int
    before: int
    after: int
    possible: bool  # Whether the guess could have been the secret.
    best: str | None = None
    loss: float | None = None  # None for a guess that the rules forbid, or on too large a board.
    luck: float | None = None
    exact: bool = False

    @property
    def clue(self) -> Clue:
        return Clue(self.guess, Score(self.bulls, self.cows))


@dataclass(frozen=True)
class Review:
    rules: Rules
    par: float | None
    exact: bool
    moves: list[Move]
    remaining: float | None = None  # Expected guesses still needed after the last move.

    def without_the_answer(self) -> "Review":
        """For a game still in play. Where one code was left, the best guess is the secret."""
        moves = [replace(move, best=None) if move.before == 1 else move for move in self.moves]
        return replace(self, moves=moves)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def review(
    clues: Iterable[str | Clue],
    rules: Rules | None = None,
    *,
    seconds: float | None = DEFAULT_SECONDS,
    progress: Progress | None = None,
) -> Review:
    """Judge each move against best play.

    Values not proved within `seconds` are estimates; None waits for every proof.
    """
    deadline = deadline_in(seconds)
    rules, read = read_clues(clues, rules)
    if seconds is None:
        require_exact(rules)
    if any(clue.wins for clue in read[:-1]):
        number = next(number for number, clue in enumerate(read, 1) if clue.wins)
        raise InvalidClue(f"Clue {number} wins the game, so no clue can follow it.")

    codes, counts = all_codes(rules), [rules.size]
    for clue in read:
        codes = codes.fitting([clue])
        counts.append(len(codes))
    if not counts[-1]:
        raise ConflictingClues(find_conflict(rules, read))
    plain = [
        (guess, *scored, counts[turn], counts[turn + 1], _could_win(rules, guess, read[:turn]))
        for turn, (guess, scored) in enumerate(read)
    ]
    if rules.size > EXACT_LIMIT:
        return Review(rules, None, False, [Move(*fields) for fields in plain])

    turns = value_line(rules, read, deadline, progress)
    moves = []
    for fields, now, then in zip(plain, turns, turns[1:], strict=False):
        if now.played is None:
            moves.append(Move(*fields, best=now.best))
            continue
        loss = now.played.expected - now.value.expected
        luck = now.played.expected - 1 - then.value.expected
        exact = now.value.exact and now.played.exact and then.value.exact
        moves.append(Move(*fields, now.best, loss, luck, exact))
    par = turns[0].value
    exact = par.exact and all(move.exact for move in moves)
    return Review(rules, par.expected, exact, moves, turns[-1].value.expected)


def try_instead(rules: Rules, clues: Sequence[Clue], turn: int, guess: str) -> Move:
    """What another guess at this turn (counted from 0) would have been worth.

    It is scored against a code that fits all the clues, which is the secret if the game was won.
    """
    stand_in = candidates(rules, clues).text(0)
    return review([*clues[:turn], Clue(guess, score(stand_in, guess))], rules).moves[-1]


def _could_win(rules: Rules, guess: str, earlier: list[Clue]) -> bool:
    return rules.fault(guess) is None and all(clue.fits(guess) for clue in earlier)
