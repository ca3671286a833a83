"""Copies of one game that were played in different places, and which of them to keep.

The result depends only on the set of copies. So two stores that swap exports end up the same.
"""

from collections.abc import Iterable
from typing import Any

from bullscows.play.state import State
from bullscows.store.record import derived_id


def continues(later: State, earlier: State) -> bool:
    """Whether `later` is the same attempt as `earlier`, at the same point or further on."""
    pairs = zip(_progress(later), _progress(earlier), strict=True)
    return (
        all(new[: len(old)] == old for new, old in pairs)
        and later.rules.relaxed == earlier.rules.relaxed
        and (later.rules.hard == earlier.rules.hard or not earlier.clues)
        and later.level == earlier.level
        and (
            later.secret == earlier.secret
            or (not later.traits.fixed_secret and later.mode == earlier.mode)
        )
    )


def settle(copies: Iterable[State]) -> list[State]:
    """The copies that no other continues. Of two with one ID, one becomes a second copy."""
    furthest: list[State] = []
    for state in sorted(copies, key=_how_far, reverse=True):
        if not any(continues(other, state) for other in furthest):
            furthest.append(state)
    settled: dict[str, State] = {}
    for state in sorted(furthest, key=_precedence):
        while state.id in settled:
            state = second_copy(state)
        settled[state.id] = state
    return list(settled.values())


def version1_copy_id(state: State) -> str:
    """The ID that version 1 gave this game as a second copy, without noting what it copied."""
    return derived_id("copy", state.id, state.started)


def _progress(state: State) -> tuple[tuple[Any, ...], ...]:
    """The moves, less what version 1 did not store: dodges, and a hint's words and exact place."""
    moves = tuple(move for move in state.moves if move.kind not in ("hint", "dodge"))
    return moves, state.clues, tuple(hint.turn for hint in state.hints)


def _how_far(state: State) -> tuple[Any, ...]:
    steps = sum(map(len, _progress(state)))
    return steps, not state.copy_of, state.on_the_day, state.updated, repr(state)


def _precedence(state: State) -> tuple[Any, ...]:
    """Sorts first the copy that keeps its ID: a win before less, then the earlier result."""
    won = state.outcome == "won"
    merits = won and state.on_the_day, won, state.over, state.on_the_day
    moves = 0 if state.over else len(state.moves)
    return [not merit for merit in merits], -moves, state.updated, repr(state)


def second_copy(state: State) -> State:
    """The game under another ID, outside the statistics."""
    return state._replace(
        mode="practice" if state.traits.file == "solo" else state.mode,
        day=None,
        on_the_day=False,
        id=derived_id("copy", state.id, state.started, state.updated),
        copy_of=state.copy_of or state.id,
    )
