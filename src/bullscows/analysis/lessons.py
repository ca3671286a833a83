"""A review in words: its sum, and what to learn."""

import math
from collections.abc import Sequence
from itertools import islice

from bullscows.analysis.review import Review, ReviewedMove
from bullscows.play.fit import guess_fault, why
from bullscows.solver.board import MAX_SEARCHED_BOARD
from bullscows.solver.codes import Codes, candidates
from bullscows.words import listed, plural

MAX_LESSONS = 2
KEY = (
    "Par is the average under best play. Lost is what a choice cost against the best guess. "
    "Luck is what a score saved, so bad luck is negative. All are in guesses."
)
LIMIT_NOTE = (
    "They ignore the guess limit; the best guess and the verdict heed it. Wins are the codes "
    "still found in time: after your guess / after the best."
)
ESTIMATE_NOTE = "Values marked ~ are estimates."


def figure(value: float | None, exact: bool, signed: bool = False) -> str:
    """A loss or luck to two places, marked if it is an estimate."""
    if value is None:
        return "-"
    rounded = round(value, 2) + 0.0  # Adding zero turns -0.0 into 0.0.
    return ("" if exact else "~") + format(rounded, "+.2f" if signed and rounded else ".2f")


def amount(loss: float | None, exact: bool) -> str:
    """A move's loss in words: `0.43 of a guess`."""
    rounded = round(loss or 0, 2)
    if exact and rounded == 1:
        return "a whole guess"
    return f"{figure(loss, exact)} {'of a guess' if rounded < 1 else 'guesses'}"


def wins(move: ReviewedMove) -> str:
    """The wins after the guess and after the best one: `3/4`."""
    return "/".join("?" if count is None else f"{count:,}" for count in (move.wins, move.best_wins))


def has_estimates(review: Review) -> bool:
    return any(not move.exact and move.loss is not None for move in review.moves)


def limit_matters(review: Review) -> bool:
    """Whether the guess limit changed the worth of any move."""
    return any(
        move.wins not in (None, move.before)
        or round((move.loss or 0) - (move.loss_in_time or 0), 6)
        for move in review.moves
    )


def notes(review: Review) -> str:
    """How to read the figures."""
    needed = [KEY] + [LIMIT_NOTE] * limit_matters(review) + [ESTIMATE_NOTE] * has_estimates(review)
    return " ".join(needed)


def headline(review: Review) -> str:
    """The review's sum in one line: `5 guesses + 1.42 luck = 5.13 par + 1.29 lost to choices`."""
    return " ".join(headline_terms(review))


def headline_terms(review: Review) -> list[str]:
    """The headline, in pieces that are best kept on one line each.

    Luck is on the left so that it has the sign that it has everywhere else.
    """
    guesses = plural(len(review.moves), "guess")
    if review.par is None:
        return [
            f"{guesses}. Choices and luck are measured only up to {MAX_SEARCHED_BOARD:,} codes."
        ]
    if not all(move.allowed for move in review.moves):
        return [f"{guesses}. One that the rules forbid has no value, so there is no sum."]
    par = round(review.par, 2)
    terms = [review.remaining or 0, review.luck, -review.loss]
    left, luck, loss = _rounded_to_add_up(terms, par - len(review.moves))
    mark = "" if review.exact else "~"
    return [
        guesses,
        *[f"+ {mark}{left:.2f} still needed"] * bool(review.remaining),
        f"{'-' if luck < 0 else '+'} {mark}{abs(luck):.2f} luck",
        f"= {mark}{par:.2f} par",
        f"+ {mark}{abs(loss):.2f} lost to choices",
    ]


def lessons(review: Review) -> list[str]:
    """The one or two things that matter most, or none."""
    kinds = _lost_chance, _certainty, _forbidden, _biggest_loss, _clever_guess, _no_fault
    return list(islice(filter(None, (kind(review) for kind in kinds)), MAX_LESSONS))


def comparison(tried: ReviewedMove, played: ReviewedMove) -> str:
    """Another guess beside the one that was played. Luck is left out: it is no merit."""
    if not tried.allowed:
        return f"{tried.guess} did not fit the clues so far, so hard mode would have refused it."
    start = f"{tried.guess} {'could' if tried.possible else 'could not'} have won at once."
    start += " It is a best guess." * tried.is_best
    if tried.wins is not None and played.wins is not None and tried.wins != played.wins:
        return (
            f"{start} It leads to a win in time for {tried.wins:,} of the "
            f"{plural(tried.before, 'code')}, and {played.guess} for {played.wins:,}."
        )
    if tried.loss_in_time is None or played.loss_in_time is None:
        return start
    theirs, yours = (figure(move.loss_in_time, move.exact) for move in (tried, played))
    return f"{start} It loses {theirs} of a guess, and {played.guess} lost {yours}."


def _rounded_to_add_up(terms: Sequence[float], total: float) -> list[float]:
    """The terms to two places, each rounded up or down so that they sum to `total`."""
    exact = [round(100 * term, 6) for term in terms]
    ups = round(100 * total) - sum(map(math.floor, exact))
    nearest = sorted(range(len(terms)), key=lambda index: -(exact[index] % 1))[:ups]
    return [(math.floor(term) + (index in nearest)) / 100 for index, term in enumerate(exact)]


def _lost_chance(review: Review) -> str | None:
    shares = {turn: move.wins_given_up / move.before for turn, move in enumerate(review.moves)}
    turn, *others = sorted(shares, key=lambda turn: -shares[turn])
    if not (move := review.moves[turn]).wins_given_up:
        return None
    lesson = f"Guess {turn + 1} gave up a chance to win"
    if also := sorted(other + 1 for other in others if shares[other]):
        lesson = f"{lesson}, as did {'guesses' if also[1:] else 'guess'} {listed(also)}"
    if not move.wins:
        return (
            f"{lesson}. On the last turn, only a code that fits every clue can win"
            f"{f', such as {move.best}' if move.best else ''}. "
            f"{why(move.guess, review.clues[:turn])}"
        )
    return (
        f"{lesson}. Best play finds {move.wins:,} of the {plural(move.before, 'code')} in time "
        f"after {move.guess}, but {move.best_wins:,} after {move.best or 'the best guess'}. "
        f"{_reason(review, turn) or ''}"
    ).strip()


def _certainty(review: Review) -> str | None:
    for turn, move in enumerate(review.moves):
        if turn and move.before == 1 and not move.possible:
            answer = f": only {move.best} fitted the clues" if move.best else ""
            return (
                f"After guess {turn} the answer was certain{answer}. "
                f"Checking each idea against the clues would have won at guess {turn + 1}."
            )
    return None


def _forbidden(review: Review) -> str | None:
    for turn, move in enumerate(review.moves):
        if not move.allowed:
            fault = guess_fault(move.guess, review.rules, review.clues[:turn])
            return f"Guess {turn + 1} is not allowed. {fault}"
    return None


def _biggest_loss(review: Review) -> str | None:
    by_loss = sorted(enumerate(review.moves), key=lambda pair: -(pair[1].loss_in_time or 0))
    for turn, move in by_loss:
        costly = move.verdict in ("loose", "costly") and move.before > 1
        if costly and (reason := _reason(review, turn)):
            loss = figure(move.loss_in_time, move.exact)
            is_whole = move.exact and round(move.loss_in_time or 0, 2) == 1
            amount = "a whole guess" if is_whole else f"{loss} of a guess"
            misfit = "" if move.possible else f" {why(move.guess, review.clues[:turn])}"
            return (
                f"Guess {turn + 1} cost {amount}{'' if move.possible else ', and could not win'}."
                f"{misfit} A better guess was {move.best}. {reason}"
            )
    return None


def _reason(review: Review, turn: int) -> str | None:
    """What the best guess does better. None if that shows only further ahead."""
    move = review.moves[turn]
    if move.best is None:
        return None
    codes = candidates(review.rules, review.clues[:turn])
    yours, best = _parts(codes, move.guess), _parts(codes, move.best)
    count, worst = plural(move.before, "code"), f"{move.guess} can leave {max(yours):,}"
    if yours == [move.before]:
        return f"Every code left gives {move.guess} the same score, so it told you nothing new."
    if max(best) == 1 < max(yours):
        return f"Each of the {count} gives {move.best} a different score, but {worst}."
    if max(best) < max(yours):
        return f"Of the {count}, {move.best} leaves at most {max(best):,}, but {worst}."
    if len(best) > len(yours):
        return (
            f"The score of {move.best} sorts the {count} into {len(best)} groups, "
            f"and that of {move.guess} into only {len(yours)}."
        )
    if not move.possible and all(clue.fits(move.best) for clue in review.clues[:turn]):
        return f"Unlike {move.guess}, it might have won at once."
    return None


def _parts(codes: Codes, guess: str) -> list[int]:
    """How many codes give each score that can come."""
    return [size for size in codes.part_sizes(guess).tolist() if size]


def _clever_guess(review: Review) -> str | None:
    for number, move in enumerate(review.moves, 1):
        if move.verdict == "clever":
            return (
                f"Guess {number} was clever: {move.guess} could not win, yet no guess was better "
                f"at telling the {plural(move.before, 'code')} apart."
            )
    return None


def _no_fault(review: Review) -> str | None:
    """Praise, for a game that was played well to its end."""
    won = review.clues[-1].wins
    if not won and len(review.moves) != review.rules.max_guesses:
        return None
    rest = "The rest was luck." if won else "The turns ran out by bad luck."
    if all(move.is_best for move in review.moves):
        return f"Perfect play: no guess could have been better. {rest}"
    if all(move.verdict in ("best", "clever", "good") for move in review.moves):
        return f"Well played: every guess was the best or very close to it. {rest}"
    return None
