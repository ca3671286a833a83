"""What guesses are worth.

A value is the book's, or else what the search proves in the time allowed, or else an estimate.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from bullscows.rules import Clue, Rules
from bullscows.solver.board import MAX_PROVED_CANDIDATES, board_for, board_to_prove, provable
from bullscows.solver.book import BookRow, book_for, depth
from bullscows.solver.codes import candidates, numbered_score
from bullscows.solver.costs import MISS, UNLIMITED
from bullscows.solver.estimate import opening_bits, promising_guesses, rough_outcomes
from bullscows.solver.leaders import Leaders
from bullscows.solver.memo import Node
from bullscows.solver.position import Position
from bullscows.solver.search import Search
from bullscows.solver.tree import replay
from bullscows.solver.value import Value
from bullscows.work.budget import Budget, OutOfTime, Progress

# Early in a game with a short guess limit, proving the most wins can take days. So even a review
# that waits for its proofs spends only this long on them.
SECONDS_FOR_WINS = 20


class Adviser:
    """Values guesses in the positions of one game, earliest first, which share one budget.

    Each position must have a candidate.
    """

    def __init__(self, budget: Budget, progress: Progress | None = None) -> None:
        self._budget, self._progress = budget, progress
        self._search: Search | None = None
        self._leaders: dict[tuple[bytes, int], Leaders] = {}

    def best(self, position: Position) -> Value:
        """The best guess."""
        if not _looked_up(position) and (leaders := self._leaders_in(position)):
            with suppress(OutOfTime):
                leaders.prove_best()
        return self._best_known(position)

    def best_possible(self, position: Position, best: Value) -> Value:
        """The best guess that could win, given the `best` of all."""
        return _no_better_than(best, self._first(position, 1, possible=True)[0])

    def top(self, position: Position, count: int, best: Value) -> list[Value]:
        """`best`, and then the next best guesses that differ from it and from each other."""
        if position.count == 1 or position.turns == 1:
            return _last_guesses(position, count)
        others, shape = self._first(position, count), _shape(position, best.guess)
        # One of them may be `best` itself, with its digits or places renamed.
        if twins := [each for each in others if _shape(position, each.guess) == shape]:
            others.remove(min(twins, key=lambda each: each.guess != best.guess))
        rest = (_no_better_than(best, each) for each in others[: count - 1])
        return [self._with_worst(position, best), *rest]

    def rated(self, position: Position, guesses: Sequence[str], best: Value) -> list[Value]:
        """The value of each of these allowed guesses, given the `best` of all."""
        self.prepare((position, guess) for guess in guesses)
        values = (best if each == best.guess else self._rate(position, each) for each in guesses)
        return [self._with_worst(position, _no_better_than(best, each)) for each in values]

    def prepare(self, turns: Iterable[tuple[Position, str | None]]) -> None:
        """Prove what `compare` will need for these positions, and for any guess made in each."""
        # For each node, whether a best guess is wanted there as well as its cost.
        wanted: dict[Leaders, bool] = {}
        for position, guess in turns:
            if leaders := self._leaders_in(position):
                if not _looked_up(position):
                    wanted[leaders] = True
                for part in _parts(leaders, position, guess) if guess else []:
                    wanted.setdefault(self._leaders_at(part), False)
        time_for_wins = None
        with suppress(OutOfTime):
            for number, leaders in enumerate(sorted(wanted, key=_effort), 1):
                if self._progress and leaders.node.size > MAX_PROVED_CANDIDATES:
                    self._progress(f"Proving position {number} of {len(wanted)}")
                if _effort(leaders)[0]:
                    time_for_wins = time_for_wins or self._budget.at_most(SECONDS_FOR_WINS)
                    leaders.search.budget = time_for_wins
                leaders.prove_best() if wanted[leaders] else leaders.search.cost(leaders.node)

    def compare(self, position: Position, guess: str | None) -> tuple[Value, Value | None]:
        """After `prepare`, the values of the best guess and of this one, if the rules allow it.

        This one is named as the best if it is as good.
        """
        best = self._best_known(position)
        if guess is None or not position.allows(guess):
            return best, None
        played = self._rate(position, guess)
        if best.beats(played):
            return best, played
        if played.exact:
            return played if best.exact else played.unproved(), played
        # No guess beats best play, so a lower estimate is too hopeful.
        return (best, _no_better_than(best, played)) if best.exact else (played, played)

    def _best_known(self, position: Position) -> Value:
        """The best guess, with no more search: the proved one, the best so far, or an estimate."""
        if value := _looked_up(position):
            return value
        leaders = self._leaders_in(position)
        return ((leaders and leaders.values(position, 1)) or self._estimates(position, 1))[0]

    def _first(self, position: Position, count: int, possible: bool | None = None) -> list[Value]:
        """The best few guesses, or with `possible` the best few that could win."""
        if leaders := self._leaders_in(position):
            with suppress(OutOfTime):
                leaders.prove_first(count, possible)
                with suppress(OutOfTime):
                    leaders.find_worst(count, possible)
                return leaders.values(position, count, possible)
        return self._estimates(position, count, bool(possible))

    def _estimates(self, position: Position, count: int, possible: bool = False) -> list[Value]:
        guesses = promising_guesses(position, count, possible)
        values = (self._rate(position, guess).unproved() for guess in guesses)
        return sorted(values, key=lambda value: (round(value.misses), value.expected))

    def _rate(self, position: Position, guess: str) -> Value:
        """The value of any legal guess, from the parts that it leaves. It searches no further.

        A part counts its proved cost if it has one, and otherwise an estimate from its size.
        """
        cost, sizes = position.count, position.candidates.part_sizes(guess)[:-1]
        if leaders := self._leaders_in(position):
            parts = _parts(leaders, position, guess)
            cost += sum(part.bound.cost for part in parts if part.solved)
            sizes = np.array([part.size for part in parts if not part.solved])
        bits = opening_bits(position.rules)
        misses, total = map(float, rough_outcomes(sizes, position.turns - 1, bits))
        if not sizes.any() or position.turns <= 2:  # With one turn after it, sizes tell all.
            return Value.proved(position, guess, cost + round(MISS * misses + total))
        misses, total = misses + cost // MISS, total + cost % MISS
        return Value.rough(position, guess, misses, total / position.count)

    def _with_worst(self, position: Position, value: Value) -> Value:
        """A proved value with its worst case, if that can be found in time."""
        if value.exact and position.turns == 1:
            return replace(value, worst=1)
        if value.exact and not value.worst and (leaders := self._leaders_in(position)):
            with suppress(OutOfTime):
                worsts = map(leaders.search.worst, _parts(leaders, position, value.guess))
                return replace(value, worst=1 + max(worsts, default=0))
        return value

    def _leaders_in(self, position: Position) -> Leaders | None:
        """Where to search this position. None if there is no room, or no time to begin."""
        if not provable(position.rules, position.count):
            return None
        if not self._search:  # This one serves all the positions that follow, too.
            if self._budget.is_spent:
                return None
            book = book_for(position.rules).positions
            self._search = Search(board_to_prove(position), book, self._progress)
            self._search.budget = self._budget
        return self._leaders_at(self._search.memo.start(position.clues, position.turns))

    def _leaders_at(self, node: Node) -> Leaders:
        assert self._search
        return self._leaders.setdefault((node.key, node.turns), Leaders(self._search, node))


def _effort(leaders: Leaders) -> tuple[bool, int, int]:
    """Sorts nodes so that the quick proofs come first. Large ones with a guess limit are last."""
    node = leaders.node
    # Of two with the same candidates, the one with no limit usually settles the other.
    return node.size > MAX_PROVED_CANDIDATES and node.turns != UNLIMITED, node.size, -node.turns


def _parts(leaders: Leaders, position: Position, guess: str) -> list[Node]:
    """The nodes that this guess can lead to. One that the rules forbid leads to none."""
    numbers = position.candidates.part_sizes(guess)[:-1].nonzero()[0].tolist()
    scores = [numbered_score(each, len(guess)) for each in numbers if position.allows(guess)]
    return leaders.search.memo.outcomes(leaders.node, guess, position.turns - 1, scores)


def _looked_up(position: Position) -> Value | None:
    """The best guess, if it needs no search: it is the last one, or is in the book."""
    if position.count == 1 or position.turns == 1:
        return _last_guesses(position, 1)[0]
    if not (row := _book_row(position.rules.unlimited, position.clues)):
        return None
    total, guess, worst = row
    return Value.proved(position, guess, total, worst) if worst <= position.turns else None


@lru_cache(256)  # Walking a strategy is slow, and every game starts at its root.
def _book_row(rules: Rules, clues: tuple[Clue, ...]) -> BookRow | None:
    if not (book := book_for(rules)).strategy:
        return None
    row = book.look_up(board_for(rules).symmetry, clues)
    # The strategy is preferred to the row, so that a game which follows advice stays within the
    # strategy's worst case.
    if tree := book.strategy.follow(clues):
        total = row[0] if row else replay(rules, tree, candidates(rules, clues).texts()).total
        return total, tree["guess"], depth(tree)
    return row


def _last_guesses(position: Position, count: int) -> list[Value]:
    """With one candidate or one turn left, every candidate is a best guess."""
    cost = position.count + MISS * (position.count - 1)
    return [Value.proved(position, code, cost, 1) for code in position.candidates.texts(count)]


def _shape(position: Position, guess: str) -> list[int]:
    """Whether the guess could win, and the sizes of its parts."""
    *sizes, wins = position.candidates.part_sizes(guess).tolist()
    return [wins, *sorted(sizes)]


def _no_better_than(best: Value, other: Value) -> Value:
    """`other`, with its estimate raised if it would beat the best guess."""
    return other if other.exact else replace(other, expected=max(other.expected, best.expected))
