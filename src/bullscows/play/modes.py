"""Making a move in a game of any mode, and saying what the game is about."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from types import SimpleNamespace
from typing import Any, Protocol, cast

from bullscows.play import solo
from bullscows.play.moves import Kind, Move, OutOfTurn
from bullscows.play.state import State, grown
from bullscows.play.traits import MODES
from bullscows.rules import BullsCowsError, GameOver
from bullscows.text.language import N_, _
from bullscows.text.words import SCORING, dated

NO_SUCH_MOVE = N_("That is not a move in this game.")
HARD = N_("Hard mode: each guess must fit every clue so far.")


class ModeFile(Protocol):
    """All that is read from a mode's file. Whatever it leaves out is taken from `solo`."""

    REFUSALS: dict[Kind, str]

    def allowed(self, state: State) -> set[Kind]: ...
    def apply(self, state: State, move: Move) -> State: ...
    def intro(self, state: State) -> list[str]: ...
    def ending(self, state: State) -> str: ...


@cache
def _file_of(mode: str) -> ModeFile:
    own = import_module(f"bullscows.play.{MODES[mode].file}")
    return cast(ModeFile, SimpleNamespace(**vars(solo) | vars(own)))


def allowed(state: State) -> set[Kind]:
    """The kinds of move that can be made now."""
    return _file_of(state.mode).allowed(state)


def require(state: State, kind: Kind) -> None:
    """Raise an error that says why, unless a move of this kind can be made now."""
    if kind in allowed(state):
        return
    if state.over:
        raise GameOver(_("This game is over."))
    raise OutOfTurn(_(_file_of(state.mode).REFUSALS.get(kind, NO_SUCH_MOVE)))


def apply(state: State, move: Move) -> State:
    """The state after the move. Raises a BullsCowsError that says why, if it is refused."""
    if move.kind == "give up" and not state.over:
        # This is the same in every mode, and is taken even where it is not offered: some stored
        # duels were given up after the secret was found.
        state = state._replace(outcome="gave up")
    else:
        require(state, move.kind)
        state = _file_of(state.mode).apply(state, move)
    return state._replace(moves=grown(state.moves, move))


def replay(setup: State, moves: Iterable[Move]) -> State:
    """The state after all these moves.

    To copy each tuple at each move would take quadratic time. No state on the way is kept, so they
    are lists until the end.
    """
    growing = "moves", "clues", "hints", "tried"
    lists: dict[str, Any] = {name: list(getattr(setup, name)) for name in growing}
    state = setup._replace(**lists)
    for number, move in enumerate(moves, 1):
        try:
            state = apply(state, move)
        except BullsCowsError as refusal:
            raise OutOfTurn(
                _(
                    'its move {number}, "{kind}", is refused. {refusal}',
                    number=number,
                    kind=move.kind,
                    refusal=refusal,
                )
            ) from None
    tuples: dict[str, Any] = {name: tuple(getattr(state, name)) for name in growing}
    return state._replace(**tuples)


def intro(state: State, with_scoring: bool = True) -> list[str]:
    """The rules, in a few sentences."""
    task, *more = _file_of(state.mode).intro(state)
    lines = [task, _(SCORING), *more] if with_scoring else [task, *more]
    return [*lines, _(HARD)] if state.rules.hard else lines


def note(state: State) -> str:
    """What is special about this game. Empty if nothing is."""
    if state.day and state.on_the_day:
        return _("The daily for {day}.", day=dated(state.day))
    if state.day:
        return _("The daily for {day} (a past day, outside your streak).", day=dated(state.day))
    return state.traits.note and _(state.traits.note)


def ending(state: State) -> str:
    """How a finished game ended, in a sentence or two."""
    return _file_of(state.mode).ending(state)
