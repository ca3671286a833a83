"""The places where a program may keep its secret, each of which is called a *holder*.

A *path* names a variable, or a part of one, as `inside/variables.py` describes.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from statistics import mode
from typing import NamedTuple

from bullscows.classroom.playing.runs import Playthrough, Turn
from bullscows.classroom.protocol import Digits

# A program with a variable for each digit need not create those variables in the digits' order.
# With up to this many variables, every order is tried.
MOST_PIECES_IN_ANY_ORDER = 4


class Holder(NamedTuple):
    """Where a program keeps a code of `length` digits: at one path, or in pieces at several.

    For example, the code may be `secret`, or the first four items of a shuffled list `digits`, or
    the four variables `a`, `b`, `c` and `d`.
    """

    paths: tuple[str, ...]
    length: int
    start: int | None = None  # If the code is only a part of the value, the index where it starts.
    is_backwards: bool = False
    is_late: bool = False  # Whether the code is there only once a guess has been typed.

    def code_in(self, turn: Turn) -> str:
        """The code held here at the end of a turn. The number 123 is read as 0123 for length 4."""
        items = [item for path in self.paths for item in _items(turn.digits.get(path, ""))]
        if self.is_number_in(turn):
            items = [*"".join(items).zfill(self.length)]
        if self.start is not None:
            items = items[self.start :][: self.length]
        return "".join(reversed(items) if self.is_backwards else items)

    def secret_of(self, game: Playthrough) -> str:
        """The code held here before a game's first guess or, for a late holder, just after it."""
        return self.code_in(game.until(int(self.is_late)).last)

    def is_number_in(self, turn: Turn) -> bool:
        """Whether the code is kept as one `int` at the end of this turn."""
        return len(self.paths) == 1 and isinstance(turn.digits.get(self.paths[0]), int)


def possible_holders(games: Sequence[Playthrough], length: int) -> list[Holder]:
    """Each place that holds something like a code in these games of one guess, likeliest first.

    What counts most is having the right length, then differing from game to game, and then being
    there before the guess. Last, a value read from its start beats a later part or a reversal.
    """
    holders = [
        holder._replace(is_late=is_late, is_backwards=is_backwards)
        for is_backwards in (False, True)
        for is_late in (False, True)
        for holder in _holders_in([game.until(int(is_late)).last for game in games], length)
    ]

    def unlikeliness(holder: Holder) -> tuple[bool, ...]:
        is_fixed = len({holder.secret_of(game) for game in games} - {""}) == 1
        is_part = holder.is_backwards or holder.start not in (None, 0)
        return holder.length != length, is_fixed, holder.is_late, is_part

    return sorted(holders, key=unlikeliness)


def _holders_in(turns: Sequence[Turn], length: int) -> Iterator[Holder]:
    """The ways to find a code among the digits that are held at one turn of several games.

    A code may be a whole value of three digits or more, since a secret may have the wrong length.
    It may be `length` digits in a row from a longer value, or several short values joined together.
    """
    # By path, the size of each value that is too short for a code, but differs from game to game.
    pieces: dict[str, int] = {}
    for path in dict.fromkeys(path for turn in turns for path in turn.digits):
        values = [_items(turn.digits[path]) for turn in turns if path in turn.digits]
        sizes = [len(each) for each in values]
        # The size may vary, as when a number has lost its first 0.
        size = length if length in sizes else mode(sizes)
        if size > 2:
            yield Holder((path,), size)
        if size < length and any(each != values[0] for each in values):
            pieces[path] = size
        for start in range(size - length + 1) if size > length else ():
            yield Holder((path,), length, start)
    runs = [
        (*pieces,)[start : start + n] for n in range(length, 1, -1) for start in range(len(pieces))
    ]
    if len(pieces) <= MOST_PIECES_IN_ANY_ORDER:
        runs += permutations(pieces)
    yield from (
        Holder(run, length)
        for run in dict.fromkeys(runs)
        if sum(map(pieces.__getitem__, run)) == length
    )


def _items(value: Digits) -> list[str]:
    """A value as a list of its digits, or of its items if it is a collection."""
    return [*str(value)] if isinstance(value, int) else [*value]
