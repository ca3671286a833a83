"""Version 1 stored where a game stood, not how it got there. This finds moves that lead there."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from bullscows.files.documents import InvalidFile
from bullscows.play.moves import Move
from bullscows.play.secret import nth_code
from bullscows.play.state import State
from bullscows.rules import Score

NOTHING = Score(0, 0)


def moves(goal: State, hint_turns: list[object]) -> list[Move]:
    """Moves that lead to `goal`. If it cannot have been played, they will fail to replay."""
    if not all(type(turn) is int for turn in hint_turns):
        raise InvalidFile('"hints" must be a list of numbers.')
    hints = Counter(hint_turns)
    found = [Move("hint")] * hints[0]
    if not goal.traits.player_guesses:
        found += chain.from_iterable(_rounds(goal, _guesses_made(goal)))
    else:
        replies = _rounds(goal, len(goal.clues)) if goal.traits.computer_guesses else iter([])
        for turn, clue in enumerate(goal.clues, 1):
            reply = next(replies, [])
            found += [Move("guess", clue.guess), *reply[:1], *[Move("hint")] * hints[turn]]
            found += reply[1:]
    return [*found, Move("give up")] if goal.outcome == "gave up" else found


def _guesses_made(goal: State) -> int:
    return len(goal.computer_clues) + (goal.computer_guess is not None)


def _rounds(goal: State, count: int) -> Iterator[list[Move]]:
    """The computer's guess in each round, and what became of it.

    A duel may have more rounds than the computer has guesses, because scores were taken back or
    corrected. Stand-ins fill those rounds, and are taken back in the last.
    """
    clues, waiting = goal.computer_clues, goal.computer_guess
    known = [clue.guess for clue in clues] + ([] if waiting is None else [waiting])
    codes = (nth_code(goal.rules, index) for index in range(goal.rules.size))
    guesses = chain(known, (code for code in codes if code not in known))
    is_behind = count > len(known)
    for turn, guess in zip(range(count), guesses, strict=False):
        is_real = turn < len(clues) and not (is_behind and clues[turn].wins)
        scored = Move("score", scores=(clues[turn].score if is_real else NOTHING,))
        if turn < count - 1:
            rest = [scored, Move("accept")]
        elif is_real:
            rest = [scored, _check_of_scores(goal)]
        else:
            rest = [Move("undo")] * (turn - len(clues))
            if waiting is None:
                rest += [
                    Move("fix", scores=tuple(clue.score for clue in clues)),
                    _check_of_scores(goal),
                ]
        yield [Move("try", guess), *rest]


def _check_of_scores(goal: State) -> Move:
    """Whether the computer accepted the last scores, which version 1 did not store."""
    if goal.outcome in ("won", "lost", "drawn"):
        return Move("accept")
    from bullscows.solver.codes import candidates

    legal = not any(goal.rules.fault(clue.guess) for clue in goal.computer_clues)
    return Move(
        "accept" if legal and len(candidates(goal.rules, goal.computer_clues)) else "dispute"
    )
