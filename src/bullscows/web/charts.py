"""Where the marks of the charts go, in the units of their SVG."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bullscows.analysis.progress import Account
from bullscows.analysis.review import ReviewedMove
from bullscows.text.words import grouped

WIDTH, LEFT, RIGHT = 320, 34, 302  # The first and the last turn stand at LEFT and RIGHT.
TOP, BOTTOM = 22, 124  # Labels go above and below.
LETTER_WIDTH, LINE_HEIGHT = 8.5, 15  # Of a label, in the widest usual font.
MAX_TURN_LABELS = 10
MAX_BAR_WIDTH = 16

Moves = Sequence[ReviewedMove]


class Point(NamedTuple):
    x: float
    y: float


class Label(NamedTuple):
    text: str
    x: float  # Of its centre.
    y: float

    def touches(self, other: "Label") -> bool:
        reach = LETTER_WIDTH * (len(self.text) + len(other.text) + 1) / 2
        return abs(self.x - other.x) < reach and abs(self.y - other.y) < LINE_HEIGHT


class Curve(NamedTuple):
    points: list[Point]
    radius: float
    counts: list[Label]


class Bar(NamedTuple):
    kind: str
    x: float
    y: float
    width: float
    height: float


class Bars(NamedTuple):
    bars: list[Bar]
    ticks: list[Label]


def turn_labels(moves: Moves) -> list[Label]:
    every = next(step for step in (1, 2, 5, 10, 20) if len(moves) <= step * MAX_TURN_LABELS)
    turns = range(0, len(moves) + 1, every)
    return [Label(str(turn), _x(turn, moves), BOTTOM + LINE_HEIGHT) for turn in turns]


def line_of_candidates(moves: Moves) -> Curve:
    """The candidates after each turn, on a scale where halving them is always the same drop."""
    counts = [moves[0].before, *(move.after for move in moves)]
    scale = (BOTTOM - TOP) / math.log(max(counts[0], 2))
    points = [Point(_x(turn, moves), BOTTOM - scale * math.log(n)) for turn, n in enumerate(counts)]
    labels: list[Label] = []
    for count in dict.fromkeys(counts):
        # The line only falls, so there is room above and to the right of where it arrives.
        text, (x, y) = grouped(count), points[counts.index(count)]
        half = LETTER_WIDTH * len(text) / 2
        label = Label(text, min(x + half + 1, WIDTH - half), y - LINE_HEIGHT + 3)
        if not any(map(label.touches, labels)):
            labels.append(label)
    return Curve(points, min(3.5, _step(moves) / 3), labels)


def bars_of_loss_and_luck(moves: Moves) -> Bars:
    """A pair of bars for each turn. Guesses saved go up, and guesses lost go down."""
    pairs = [{"loss": -(move.loss or 0), "luck": move.luck or 0} for move in moves]
    values = [value for pair in pairs for value in pair.values()]
    least = max(map(abs, values)) / 4  # Keeps the labels of the scale apart.
    high, low = _next_half(max(least, *values)), _next_half(-min(-least, *values))
    scale = (BOTTOM - TOP) / (high + low)
    zero = TOP + high * scale
    width = min(MAX_BAR_WIDTH, 0.35 * _step(moves))
    bars = [
        Bar(kind, _x(turn, moves) + side * width, zero - max(v, 0) * scale, width, abs(v) * scale)
        for turn, pair in enumerate(pairs, 1)
        for side, (kind, v) in enumerate(pair.items(), -1)
        if round(v, 2)
    ]
    ticks = (f"+{high:g}", TOP), ("0", zero), (f"−{low:g}", BOTTOM)
    return Bars(bars, [Label(text, 16, y) for text, y in ticks])


def bars_of_losses(games: Sequence[Account]) -> Bars:
    """A bar for each game's loss. Even one of nothing has a sliver, to show that it was played."""
    high = _next_half(max(game.loss for game in games))
    step = (WIDTH - LEFT) / max(len(games), MAX_TURN_LABELS)
    heights = [max(1, (BOTTOM - TOP) * game.loss / high) for game in games]
    bars = [
        Bar("loss" if game.is_compared else "apart", LEFT + n * step, BOTTOM - h, 0.7 * step, h)
        for n, (game, h) in enumerate(zip(games, heights, strict=True))
    ]
    ticks = (high, TOP), (high / 2, (TOP + BOTTOM) / 2), (0, BOTTOM)
    return Bars(bars, [Label(f"{value:g}", 16, y) for value, y in ticks])


def _next_half(value: float) -> float:
    return max(1, math.ceil(round(2 * value, 6))) / 2


def _step(moves: Moves) -> float:
    return (RIGHT - LEFT) / len(moves)


def _x(turn: int, moves: Moves) -> float:
    return LEFT + turn * _step(moves)
