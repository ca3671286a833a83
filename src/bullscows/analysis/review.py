"""A game's review: what each guess lost by choice and gained by luck.

With E the expected guesses under best play before a move, Q the same if its guess is played first,
and E' the value after its score: loss = Q - E and luck = Q - 1 - E'. These ignore the guess limit,
so that they add up. The best guess, the wins and the verdict honour it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import accumulate
from typing import Any, NamedTuple

from bullscows.analysis.conflict import ConflictingClues, find_conflict
from bullscows.reader.draft import GivenClue, read_clues
from bullscows.rules import Clue, InvalidClue, Rules, Score, score
from bullscows.solver.advice import Adviser
from bullscows.solver.board import MAX_SEARCHED_BOARD, require_exact
from bullscows.solver.codes import candidates
from bullscows.solver.position import Position
from bullscows.solver.value import Value
from bullscows.text.language import N_, _
from bullscows.work.budget import REVIEW_SECONDS, Budget, Progress

# Losses, in guesses, from which a move stops being "good" and starts being "costly".
SMALL_LOSS = 0.05
LARGE_LOSS = 0.3
# With this many more turns than it needs on average, best play is taken not to feel the limit.
SPARE_TURNS = 3
VERDICT_LABELS = {
    # Translators: a verdict on a guess, in a word. No guess was better.
    "best": N_("best"),
    # Translators: a verdict on a guess: it could not be the secret, yet no guess was better.
    "clever": N_("clever"),
    # Translators: a verdict on a guess: very close to the best.
    "good": N_("good"),
    # Translators: a verdict on a guess: a little wasteful.
    "loose": N_("loose"),
    # Translators: a verdict on a guess: very wasteful.
    "costly": N_("costly"),
    # Translators: a verdict on a guess: it made a win within the guess limit less likely.
    "risky": N_("risky"),
    # Translators: a verdict on a guess: it threw away the last chance to win.
    "losing": N_("losing"),
    # Translators: a verdict on a guess: the rules forbid it.
    "not allowed": N_("not allowed"),
}


@dataclass(frozen=True)
class ReviewedMove:
    """One guess of a game, beside best play."""

    guess: str
    bulls: int
    cows: int
    before: int
    after: int
    possible: bool  # Whether the guess could have been the secret.
    allowed: bool  # By the rules.
    best: str | None = None
    loss: float | None = None  # None for a guess that the rules forbid, or on too large a board.
    luck: float | None = None
    exact: bool = False
    wins: int | None = None  # Candidates found in time after this guess. None if not proved.
    best_wins: int | None = None
    loss_in_time: float | None = None  # Against `best`, within the limit. None if not known.

    @property
    def clue(self) -> Clue:
        return Clue(self.guess, Score(self.bulls, self.cows))

    @property
    def wins_given_up(self) -> int:
        """How many fewer candidates it finds in time than the best guess does."""
        return 0 if self.wins is None or self.best_wins is None else self.best_wins - self.wins

    @property
    def is_best(self) -> bool:
        return self.wins is not None and self.wins == self.best_wins and self.loss_in_time == 0

    @property
    def is_sound(self) -> bool:
        """Whether it is the best guess, or very close to it."""
        loss = self.loss_in_time
        return not self.wins_given_up and loss is not None and loss < SMALL_LOSS

    @property
    def verdict(self) -> str:
        """How good the guess was, in a word. Empty if too little is known."""
        if not self.allowed:
            return "not allowed"
        if self.wins_given_up:
            return "risky" if self.wins else "losing"
        if self.is_best:
            return "best" if self.possible else "clever"
        if self.loss_in_time is None:
            return ""
        if self.is_sound:
            return "good"
        return "costly" if self.loss_in_time >= LARGE_LOSS else "loose"


class Totals(NamedTuple):
    """What a game's choices cost and what luck gave, in guesses."""

    loss: float
    luck: float
    exact: bool


@dataclass(frozen=True)
class Review:
    """A game's moves, each judged against best play."""

    rules: Rules
    par: float | None
    exact: bool
    moves: list[ReviewedMove]
    remaining: float | None = None  # Expected guesses still needed after the last move.

    @property
    def clues(self) -> list[Clue]:
        return [move.clue for move in self.moves]

    @property
    def is_proved(self) -> bool:
        """Whether more time could change nothing. `exact` tells only of the losses and the luck."""
        allowed = [move for move in self.moves if move.allowed]
        return self.exact and all(None not in (move.wins, move.best_wins) for move in allowed)

    @property
    def loss(self) -> float:
        return sum(move.loss or 0.0 for move in self.moves)

    @property
    def luck(self) -> float:
        return sum(move.luck or 0.0 for move in self.moves)

    @property
    def shown(self) -> "Totals":
        """The totals for a page. Luck takes up the rounding, so that they add up to two places."""
        par, loss, left = (round(each or 0, 2) for each in (self.par, self.loss, self.remaining))
        return Totals(self.loss, round(par + loss - left - len(self.moves), 2), self.exact)

    def without_the_answer(self) -> "Review":
        """The review of a game still in play: it names no best guess that could be the secret."""
        fitting = set(candidates(self.rules, self.clues).texts())
        moves = [replace(move, best=None) if move.best in fitting else move for move in self.moves]
        return replace(self, moves=moves)

    def to_json(self) -> dict[str, Any]:
        moves = [asdict(move) | {"verdict": move.verdict} for move in self.moves]
        return vars(self) | {"rules": self.rules.to_json(), "moves": moves}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Review":
        moves = [{key: move[key] for key in move if key != "verdict"} for move in data["moves"]]
        rules, read = Rules.from_json(data["rules"]), [ReviewedMove(**move) for move in moves]
        return Review(rules, data["par"], data["exact"], read, data["remaining"])


def review(
    clues: Iterable[GivenClue],
    rules: Rules | str | None = None,
    *,
    seconds: float | None = REVIEW_SECONDS,
    progress: Progress | None = None,
) -> Review:
    """Judge each move against best play.

    Values not proved within `seconds` are estimates; None waits for every proof.
    """
    budget = Budget(seconds)
    return review_of(*read_clues(clues, rules), budget, progress)


def review_of(
    rules: Rules, clues: Sequence[Clue], budget: Budget, progress: Progress | None = None
) -> Review:
    """Do as `review` does, for clues that have been read."""
    if budget.seconds is None:
        require_exact(rules)
    for number, clue in enumerate(clues[:-1], 1):
        if clue.wins:
            raise InvalidClue(
                _("Clue {number} wins the game, so no clue can follow it.", number=number)
            )
    line = list(accumulate(clues, Position.after, initial=Position.of(rules)))
    if not line[-1].count:
        raise ConflictingClues(find_conflict(rules, clues))
    moves = list(map(_counted, clues, line, line[1:]))
    if rules.size > MAX_SEARCHED_BOARD:
        return Review(rules, None, False, moves)

    # Each turn is valued without the limit, for its loss and luck, and within it, for its verdict.
    guesses = [clue.guess for clue in clues]
    limited = list(zip(line, guesses, strict=False))
    unlimited = [(now.unlimited, guess) for now, guess in zip(line, [*guesses, None], strict=True)]
    adviser = Adviser(budget, progress)
    adviser.prepare(unlimited + limited)
    compared = [adviser.compare(position, guess) for position, guess in unlimited]
    bests, played = [pair[0] for pair in compared], [pair[1] for pair in compared]
    if clues and clues[-1].wins:
        bests[-1] = replace(bests[-1], expected=0.0)
    moves = list(map(_with_loss_and_luck, moves, bests, played, bests[1:]))
    moves = [
        _with_wins(move, position, best.expected, *adviser.compare(position, guess))
        for move, best, (position, guess) in zip(moves, bests, limited, strict=False)
    ]
    exact = bests[0].exact and all(move.exact for move in moves)
    return Review(rules, bests[0].expected, exact, moves, remaining=bests[-1].expected)


def try_instead(
    rules: Rules, clues: Sequence[Clue], turn: int, guess: str, budget: Budget
) -> ReviewedMove:
    """What another guess at this turn (counted from 0) would have been worth.

    It is scored against a code that fits all the clues, which is the secret if the game was won.
    """
    stand_in = candidates(rules, clues).text(0)
    return review_of(rules, [*clues[:turn], Clue(guess, score(stand_in, guess))], budget).moves[-1]


def _counted(clue: Clue, before: Position, after: Position) -> ReviewedMove:
    possible, allowed = before.is_candidate(clue.guess), before.allows(clue.guess)
    return ReviewedMove(clue.guess, *clue.score, before.count, after.count, possible, allowed)


def _with_loss_and_luck(
    move: ReviewedMove, best: Value, played: Value | None, best_after: Value
) -> ReviewedMove:
    if played is None:
        return move
    loss, luck = played.expected - best.expected, played.expected - 1 - best_after.expected
    return replace(
        move, loss=loss, luck=luck, exact=best.exact and played.exact and best_after.exact
    )


def _with_wins(
    move: ReviewedMove, position: Position, turns_needed: float, best: Value, played: Value | None
) -> ReviewedMove:
    """The move with what the values within the limit say of it."""
    move = replace(move, best=best.guess, best_wins=best.wins if best.exact else None)
    if played is None:
        return move
    if best.total is not None and played.total is not None:
        loss_in_time = (played.total - best.total) / move.before
        return replace(move, wins=played.wins, loss_in_time=loss_in_time)
    has_time = position.turns >= turns_needed + SPARE_TURNS
    wins = played.wins if played.exact else None
    return replace(move, wins=wins, loss_in_time=move.loss if has_time else None)
