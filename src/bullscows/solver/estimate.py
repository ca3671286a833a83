"""Good guesses without a proof: for boards too large to search, and searches out of time."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

import numpy as np

from bullscows.rules import Rules, Score
from bullscows.solver.bounds import NEVER
from bullscows.solver.codes import Array, Codes, all_codes, score_number
from bullscows.solver.position import Position, Stage
from bullscows.solver.search import Bar, Search

SAMPLED_SECRETS = 3000
SAMPLED_GUESSES = 400  # Of the candidates, and as many again of all the codes.
ENDGAME = 0.85  # Guesses spent beyond those that gather information; fitted to the named rules.
# In a large position the bounds are too loose to pick one guess, so several are played out.
SLOW_TO_PROVE = 300
PLAYOUTS = 5
SHORTLIST = 200
SOLVED_OUTRIGHT = 40  # Positions this small are as quick to prove as to estimate.


def sampled_guess(rules: Rules, candidates: Codes) -> tuple[str, float]:
    """The best of a sample of guesses on a sample of secrets, and its rough expected guesses."""
    guesses, shares = _sampled_shares(rules, candidates)
    sizes = np.maximum(shares[:, :-1] * len(candidates), 1)
    expected = 1 + (shares[:, :-1] * _rough_expected(sizes, _most_bits(shares))).sum(axis=1)
    best = int(expected.round(9).argmin())  # Rounded so that ties go to a candidate.
    return guesses.text(best), float(expected[best])


def rough_total(rules: Rules, size: int) -> float:
    """The last resort: a total judged from the number of candidates alone."""
    return size * float(_rough_expected(np.array(size), _opening_bits(rules)))


@cache
def _opening_bits(rules: Rules) -> float:
    return _most_bits(_sampled_shares(rules, all_codes(rules))[1])


def _sampled_shares(rules: Rules, candidates: Codes) -> tuple[Codes, Array]:
    """Some guesses, and the share of the candidates giving each numbered score, the win last."""
    secrets = _sample(candidates, SAMPLED_SECRETS)
    pools = _sample(candidates, SAMPLED_GUESSES), _sample(all_codes(rules), SAMPLED_GUESSES)
    guesses = Codes(np.hstack([pool.digits for pool in pools]))
    numbers = score_number(Score(rules.length, 0), rules.length) + 1
    counts = np.array([np.bincount(row, minlength=numbers) for row in guesses.table(secrets)])
    return guesses, counts / len(secrets)


def _most_bits(shares: Array) -> float:
    """The information that the most telling guess gives."""
    logs = np.log2(shares, out=np.zeros_like(shares), where=shares > 0)
    return float(-(shares * logs).sum(axis=1).min())


def _sample(codes: Codes, size: int) -> Codes:
    if len(codes) <= size:
        return codes
    return codes.pick(np.sort(np.random.default_rng(0).choice(len(codes), size, replace=False)))


def _rough_expected(sizes: Array, bits_a_guess: float) -> Array:
    least = 2 - 1 / sizes
    by_information = ENDGAME + np.log2(sizes) / max(bits_a_guess, 1)
    rough: Array = np.where(sizes <= 2, least, np.maximum(least, by_information))
    return rough


def playouts(search: Search, position: Position) -> Iterator[tuple[str, int]]:
    """Ever better guesses, each with the total of playing the most promising ones to the end.

    A real strategy has each total, so the optimum is no higher.
    """
    least = NEVER
    tries = PLAYOUTS if position.size >= SLOW_TO_PROVE else 1
    for guess, parts in islice(_promising_guesses(search, position), tries):
        total = position.size + sum(_playout_total(search, part) for part in parts)
        if total < least:
            least = total
            yield guess, total


def _promising_guesses(search: Search, position: Position) -> Iterator[tuple[str, list[Position]]]:
    """Of the guesses with the lowest bounds, those that split the position most evenly first."""
    guesses = search.ranked_guesses(position, Bar(NEVER))[0][:SHORTLIST]
    ranks = search.board.ranks[position.members, guesses[:, None]]
    sizes = np.array([(ranks == rank).sum(axis=1) for rank in range(search.board.win)])
    totals = sizes * _rough_expected(np.maximum(sizes, 1), _opening_bits(search.board.rules))
    for index in guesses[totals.sum(axis=0).round(9).argsort(kind="stable")]:
        guess = search.board.texts[index]
        parts = search.parts(position, guess)
        if all(part.size < position.size for part in parts):
            yield guess, parts


def _playout_total(search: Search, position: Position) -> int:
    if position.bound.stage is Stage.EXACT or position.size <= SOLVED_OUTRIGHT:
        return search.total(position)
    return next(playouts(search, position))[1]
