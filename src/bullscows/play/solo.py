"""The player guesses one secret: a plain game, practice, the daily or a challenge."""

from collections.abc import Sequence

from bullscows.play.fit import guess_fault
from bullscows.play.moves import Kind, Move, OutOfTurn
from bullscows.play.pictures import Grid
from bullscows.play.state import Clues, Hint, Outcome, State, grown
from bullscows.rules import Clue, InvalidCode, Rules, score
from bullscows.text.language import N_, _, ngettext
from bullscows.text.words import paragraph

HINTS_A_TURN = 3
# Why a move of that kind is refused, when it is.
REFUSALS: dict[Kind, str] = {"undo": N_("A guess cannot be taken back.")}


def allowed(state: State) -> set[Kind]:
    """The kinds of move that can be made now."""
    return set() if state.over else {"guess", "hint", "give up"}


def apply(state: State, move: Move) -> State:
    """The state after a hint or a guess. `modes.apply` records the move, and handles giving up."""
    if move.kind == "hint":
        if len(hints_now(state)) == HINTS_A_TURN:
            raise OutOfTurn(_("A position has only {count} hints.", count=HINTS_A_TURN))
        hint = Hint(len(state.clues), move.text, move.picture)
        return state._replace(hints=grown(state.hints, hint))
    assert state.secret is not None
    check_guess(move.code, state.rules, state.clues)
    clues = grown(state.clues, Clue(move.code, score(state.secret, move.code)))
    return state._replace(clues=clues, outcome=outcome(state.rules, clues))


def check_guess(code: str, rules: Rules, clues: Clues) -> None:
    """Raise InvalidCode if the rules forbid this guess after these clues."""
    if fault := guess_fault(code, rules, clues):
        raise InvalidCode(fault)


def outcome(rules: Rules, clues: Clues) -> Outcome:
    """How the game stands for the side that made these guesses."""
    if clues and clues[-1].wins:
        return "won"
    return "lost" if len(clues) == rules.max_guesses else "unfinished"


def last_grid(hints: Sequence[Hint]) -> Grid | None:
    """All that these hints have settled: the grid of the last that drew one."""
    grids = (hint.picture.grid for hint in reversed(hints) if hint.picture)
    return next(filter(None, grids), None)


def hints_now(state: State) -> list[Hint]:
    """The hints given since the last guess."""
    return [hint for hint in state.hints[-HINTS_A_TURN:] if hint.turn == len(state.clues)]


def played_before(clues: Clues, code: str) -> str | None:
    """A sentence that points out a repeated guess, or None for a new one."""
    number = next((n for n, clue in enumerate(clues, 1) if clue.guess == code), None)
    return say_played_before(code, number) if number else None


def say_played_before(code: str, number: int) -> str:
    return _("You played {code} before, as guess {number}.", code=code, number=number)


def intro(state: State) -> list[str]:
    """The task, and then any more lines about this mode."""
    limit = state.rules.max_guesses
    task = _("Guess my secret: {code}.", code=state.rules.code_in_words)
    if not limit:
        return [task]
    allowance = ngettext("You have {count:,} guess.", "You have {count:,} guesses.", limit)
    return [paragraph([task, allowance])]


def ending(state: State, last_word: str = "") -> str:
    """How a finished game ended. Unless it was won, the secret or `last_word` follows."""
    if state.outcome == "won":
        return say_won(len(state.clues), len(state.hints))
    if state.outcome == "lost":
        end = _("You ran out of turns after {effort}.", effort=effort(state))
    else:
        end = _("You gave up after {effort}.", effort=effort(state))
    return paragraph([end, last_word or disclosure(state)])


def say_won(guesses: int, hints: int) -> str:
    return _("You won in {effort}!", effort=_effort(guesses, hints))


def disclosure(state: State) -> str:
    return _("The secret was {secret}.", secret=state.secret)


def effort(state: State) -> str:
    """What the player used: `5 guesses, with 1 hint`."""
    return _effort(len(state.clues), len(state.hints))


def _effort(guesses: int, hints: int) -> str:
    # Translators: This and the next are the {effort} of other messages.
    made = ngettext("{count:,} guess", "{count:,} guesses", guesses)
    if not hints:
        return made
    return ngettext(
        "{guesses}, with {count:,} hint", "{guesses}, with {count:,} hints", hints, guesses=made
    )


def share_text(state: State) -> str | None:
    """A finished daily's scores to send to friends, with nothing that gives a guess away."""
    if not (state.day and state.over):
        return None
    result = (
        _("Won in {effort}", effort=effort(state))
        if state.outcome == "won"
        else _("Not solved after {effort}", effort=effort(state))
    )
    rows = [
        "🐂" * clue.bulls + "🐄" * clue.cows + "⬜" * (state.rules.length - sum(clue.score))
        for clue in state.clues
    ]
    title = _("Bulls and Cows {day} ({rules})", day=state.day, rules=state.rules.label)
    return "\n".join([title, result, *rows])
