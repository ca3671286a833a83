"""The player guesses, then the computer. The game ends only when both have had their turn."""

from bullscows.play import crack, solo
from bullscows.play.moves import Kind, Move
from bullscows.play.state import Outcome, State
from bullscows.text.language import N_, _, ngettext
from bullscows.text.words import paragraph

REFUSALS: dict[Kind, str] = crack.REFUSALS | {
    "guess": N_("Score my guess first."),
    "hint": N_("You have made your last guess."),
}


def allowed(state: State) -> set[Kind]:
    if state.over and not (state.secret_held or _is_found(state)):
        return set()  # The secret has been shown.
    kinds = crack.allowed(state)
    if kinds == {"try"} and not _computer_is_behind(state):
        kinds = {"guess", "give up"}
        kinds.update(("undo", "fix") if state.computer_clues else ())
    mine = solo.outcome(state.rules, state.clues)
    if "give up" in kinds and mine == "unfinished":
        return kinds | {"hint"}
    return kinds - {"give up"} if mine == "won" else kinds


def apply(state: State, move: Move) -> State:
    side = solo.apply if move.kind in ("guess", "hint") else crack.apply
    state = side(state, move)
    state = state._replace(outcome=_outcome(state))
    return state._replace(secret_held=state.over and not _is_found(state))


def intro(state: State) -> list[str]:
    limit = state.rules.max_guesses
    if limit:
        turns = ngettext(
            "We have {count:,} turn each, so a draw is possible.",
            "We have {count:,} turns each, so a draw is possible.",
            limit,
        )
    else:
        turns = _("We get as many turns each, so a draw is possible.")
    return [
        _("We each think of a secret: {code}.", code=state.rules.code_in_words),
        paragraph([_("You guess mine, then score my guess at yours."), turns]),
    ]


def ending(state: State) -> str:
    """How the duel ended. `state` has no secret while that is held back."""
    effort = solo.effort(state)
    if state.outcome == "lost":
        count = len(state.computer_clues)
        end = ngettext(
            "I found your secret in {count:,} guess, so I win. You made {effort}.",
            "I found your secret in {count:,} guesses, so I win. You made {effort}.",
            count,
            effort=effort,
        )
    elif state.outcome == "drawn" and state.clues[-1].wins:
        end = _("A draw: we both found the secret in {effort}.", effort=effort)
    elif state.outcome == "drawn":
        end = _("A draw: neither of us found the secret in {effort}.", effort=effort)
    else:
        return solo.ending(state)
    return paragraph([end, solo.disclosure(state)]) if state.secret else end


def _outcome(state: State) -> Outcome:
    mine, theirs = solo.outcome(state.rules, state.clues), crack.outcome(state)
    if theirs == "won":
        return "drawn" if mine == "won" and not _computer_is_behind(state) else "lost"
    if mine == "unfinished" or _computer_is_behind(state) or not state.scores_fit:
        return "unfinished"
    return "won" if mine == "won" else "drawn"


def _is_found(state: State) -> bool:
    return solo.outcome(state.rules, state.clues) == "won"


def _computer_is_behind(state: State) -> bool:
    """Whether the player has had more turns. After an undo it can be by several."""
    return len(state.computer_clues) < len(state.clues)
