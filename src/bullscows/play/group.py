"""A challenge that a whole group plays at once. Its host may forbid hints, and ends it."""

from bullscows.play import solo
from bullscows.play.moves import Kind, Move
from bullscows.play.state import State
from bullscows.text.language import N_, _
from bullscows.text.words import paragraph

REFUSALS: dict[Kind, str] = solo.REFUSALS | {"hint": N_("The host has switched hints off.")}


def allowed(state: State) -> set[Kind]:
    kinds: set[Kind] = set() if state.over else solo.allowed(state) | {"time up"}
    return kinds if state.hints_allowed else kinds - {"hint"}


def apply(state: State, move: Move) -> State:
    return state._replace(outcome="lost") if move.kind == "time up" else solo.apply(state, move)


def was_stopped(state: State) -> bool:
    """Whether the host ended the game before the player did."""
    return state.moves[-1:] == (Move("time up"),)


def ending(state: State) -> str:
    """How the game ended. `state` has no secret while that is held back."""
    if was_stopped(state) and state.clues:
        end = _("The host ended the game after your {effort}.", effort=solo.effort(state))
        return paragraph([end, solo.disclosure(state)])
    if was_stopped(state):
        return paragraph(
            [_("The host ended the game before your first guess."), solo.disclosure(state)]
        )
    if state.secret is None:
        return solo.ending(state, _("You will see the secret when the host ends the round."))
    return solo.ending(state)
