"""Where the marks of a review's charts go, in the units of their SVG."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bullscows.coach.review import Move

WIDTH = 320
TOP, BOTTOM = 22, 124  # Labels go above and below.
MOST_LABELS = 10
WIDEST_BAR = 16


class Point(NamedTuple):
    x: float
    y: float
    turn: int
    codes: int
    labelled: bool


class Bar(NamedTuple):
    kind: str
    x: float
    y: float
    width: float
    height: float


class Bars(NamedTuple):
    bars: list[Bar]
    zero: float
    ticks: list[tuple[float, float]]  # A value and its height.


def line_of_candidates(moves: Sequence[Move]) -> list[Point]:
    """On a logarithmic scale, so that halving the candidates is the same drop at any size."""
    counts = [moves[0].before, *(move.after for move in moves)]
    scale = (BOTTOM - TOP) / math.log(max(counts[0], 2))
    every = math.ceil(len(moves) / MOST_LABELS)
    return [
        Point(_x(turn, moves), BOTTOM - scale * math.log(count), turn, count, turn % every == 0)
        for turn, count in enumerate(counts)
    ]


def bars_of_loss_and_luck(moves: Sequence[Move]) -> Bars:
    """Guesses saved go up, and guesses lost go down. Each pair stands under its turn's point."""
    pairs = [{"loss": -(move.loss or 0), "luck": move.luck or 0} for move in moves]
    values = [value for pair in pairs for value in pair.values()]
    high, low = _next_half(max(values)), _next_half(-min(values))
    scale = (BOTTOM - TOP) / (high + low)
    zero = TOP + high * scale
    width = min(WIDEST_BAR, 0.35 * WIDTH / (len(moves) + 1))
    bars = [
        Bar(kind, _x(turn, moves) + side * width, zero - max(v, 0) * scale, width, abs(v) * scale)
        for turn, pair in enumerate(pairs, 1)
        for side, (kind, v) in enumerate(pair.items(), -1)
    ]
    return Bars(bars, zero, [(high, TOP), (0, zero), (-low, BOTTOM)])


def _next_half(value: float) -> float:
    return max(1, math.ceil(round(2 * value, 6))) / 2


def _x(turn: int, moves: Sequence[Move]) -> float:
    return (turn + 0.5) * WIDTH / (len(moves) + 1)
