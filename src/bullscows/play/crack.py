"""The computer guesses, and the player scores it.

After each change to the scores the computer accepts or disputes them. Play waits while they are
disputed, and even a winning score counts only once it is accepted.
"""

from bullscows.play import solo
from bullscows.play.moves import Kind, Move, OutOfTurn
from bullscows.play.state import Clues, Outcome, State, grown
from bullscows.rules import Clue, check_score
from bullscows.text.language import N_, _, ngettext
from bullscows.text.words import plural

REFUSALS: dict[Kind, str] = {
    "score": N_("There is no guess waiting for a score."),
    "undo": N_("There is no score to take back."),
    "fix": N_("There is no score to correct."),
}


def allowed(state: State) -> set[Kind]:
    if state.over:  # A score that ended the game may have been a slip.
        return set() if state.outcome == "gave up" else {"undo"}
    if state.scores_fit is None:
        return {"accept", "dispute"}
    mending: set[Kind] = {"undo", "fix"} if state.computer_clues else set()
    if state.computer_guess:
        return mending | {"score", "give up"}
    return {"try"} if state.scores_fit else mending | {"give up"}


def apply(state: State, move: Move) -> State:
    rules, clues = state.rules, state.computer_clues
    match move.kind:
        case "try":
            solo.check_guess(move.code, rules, clues)
            if solo.played_before(clues, move.code):
                raise OutOfTurn(f"The computer has already tried {move.code}.")
            tried = grown(state.tried, (clues, move.code))
            state = state._replace(computer_guess=move.code, tried=tried)
        case "score":
            assert state.computer_guess is not None
            state = _with_clues(state, (*clues, *_as_clues(state, [state.computer_guess], move)))
        case "fix":
            state = _with_clues(state, _as_clues(state, [clue.guess for clue in clues], move))
        case "undo":
            state = state._replace(
                computer_clues=clues[:-1], computer_guess=clues[-1].guess, scores_fit=True
            )
        case "accept" | "dispute":
            state = state._replace(scores_fit=move.kind == "accept")
    return state._replace(outcome=outcome(state))


def outcome(state: State) -> Outcome:
    """How the game stands for the computer."""
    return solo.outcome(state.rules, state.computer_clues) if state.scores_fit else "unfinished"


def intro(state: State) -> list[str]:
    return [_("Think of a secret: {code}. I will guess it.", code=state.rules.code_in_words)]


def ending(state: State) -> str:
    count = len(state.computer_clues)
    if state.outcome == "won":
        return ngettext(
            "Your secret is {secret}. I found it in {count:,} guess.",
            "Your secret is {secret}. I found it in {count:,} guesses.",
            count,
            secret=state.computer_clues[-1].guess,
        )
    if state.outcome == "lost":
        return ngettext(
            "I ran out of turns after {count:,} guess. Your secret is safe.",
            "I ran out of turns after {count:,} guesses. Your secret is safe.",
            count,
        )
    return ngettext("Stopped after {count:,} guess.", "Stopped after {count:,} guesses.", count)


def _as_clues(state: State, guesses: list[str], move: Move) -> Clues:
    if len(move.scores) != len(guesses):
        raise OutOfTurn(f"That move needs {plural(len(guesses), 'score')}.")
    scores = [check_score(each, state.rules.length) for each in move.scores]
    return tuple(map(Clue, guesses, scores))


def _with_clues(state: State, clues: Clues) -> State:
    """The state with these clues, up to the first win, for the computer to check."""
    first_win = next((i for i, clue in enumerate(clues) if clue.wins), len(clues))
    return state._replace(
        computer_clues=clues[: first_win + 1], computer_guess=None, scores_fit=None
    )
