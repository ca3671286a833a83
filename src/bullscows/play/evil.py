"""The computer may change its secret before each guess, but never so that a clue becomes a lie."""

from bullscows.play import solo
from bullscows.play.moves import Kind, Move
from bullscows.play.state import State
from bullscows.rules import InvalidCode
from bullscows.text.language import _


def allowed(state: State) -> set[Kind]:
    return set() if state.over else solo.allowed(state) | {"dodge"}


def apply(state: State, move: Move) -> State:
    if move.kind != "dodge":
        return solo.apply(state, move)
    # That it fits every clue is checked once, when a stored game is read.
    if fault := state.rules.fault(move.code):
        raise InvalidCode(fault)
    return state._replace(secret=move.code)


def intro(state: State) -> list[str]:
    return [
        *solo.intro(state),
        _("I am evil: I keep changing my secret, but no clue is ever a lie."),
    ]


def ending(state: State) -> str:
    return solo.ending(state, _("The secret could have been {secret}.", secret=state.secret))
