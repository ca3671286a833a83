"""The lessons of a review: the one or two things in a game that matter most."""

from itertools import chain, islice

from bullscows.analysis.comparing import better_guess, worth
from bullscows.analysis.figures import PLAIN_GAME, figure, for_loss, is_slow
from bullscows.analysis.review import Review
from bullscows.play.fit import guess_fault, why
from bullscows.play.traits import Traits
from bullscows.text.language import N_, _, ngettext
from bullscows.text.words import listed, paragraph

MAX_LESSONS = 2


def lessons(review: Review, mode: Traits = PLAIN_GAME) -> list[str]:
    """The one or two things that matter most, or none."""
    if not mode.player_guesses:
        return [_("The computer made these guesses."), *filter(None, [_clever_guess(review)])]
    kinds = _lost_chance, _certainty, _forbidden, _biggest_loss, _clever_guess
    found = chain((kind(review) for kind in kinds), [_no_fault(review, mode)])
    return list(islice(filter(None, found), MAX_LESSONS))


def _lost_chance(review: Review) -> str | None:
    shares = {turn: move.wins_given_up / move.before for turn, move in enumerate(review.moves)}
    turn, *others = sorted(shares, key=lambda turn: -shares[turn])
    if not (move := review.moves[turn]).wins_given_up:
        return None
    lesson = [_("Guess {number} gave up a chance to win.", number=turn + 1)]
    clues = review.clues[:turn]
    if move.wins:
        lesson += [worth(move), better_guess(review.rules, clues, move)]
    else:
        lesson += [_("On the last turn, only a code that fits every clue can win.")]
        lesson += [why(code, clues) for code in (move.guess, move.best) if code]
    if also := sorted(other + 1 for other in others if shares[other]):
        wording = ngettext(
            "Guess {numbers} gave up a chance too.",
            "Guesses {numbers} gave up a chance too.",
            len(also),
            numbers=listed(also),
        )
        lesson.append(wording)
    return paragraph(lesson)


def _certainty(review: Review) -> str | None:
    for turn, move in enumerate(review.moves):
        if turn and move.before == 1 and not move.possible:
            if move.best:
                certain = _(
                    "After guess {number} the answer was certain: only {best} fitted the clues.",
                    number=turn,
                    best=move.best,
                )
            else:
                certain = _("After guess {number} the answer was certain.", number=turn)
            advice = _(
                "Checking each idea against the clues would have won at guess {number}.",
                number=turn + 1,
            )
            return paragraph([certain, advice])
    return None


def _forbidden(review: Review) -> str | None:
    for turn, move in enumerate(review.moves):
        if not move.allowed:
            fault = guess_fault(move.guess, review.rules, review.clues[:turn])
            return paragraph([_("Guess {number} is not allowed.", number=turn + 1), fault])
    return None


def _biggest_loss(review: Review) -> str | None:
    slow = [turn for turn, move in enumerate(review.moves) if is_slow(move) and move.before > 1]
    if not slow:
        return None
    turn = max(slow, key=lambda each: review.moves[each].loss_in_time or 0)
    move = review.moves[turn]
    loss = move.loss_in_time or 0
    wording = for_loss(
        loss,
        move.exact,
        # Translators: {number} is the turn, and {loss} a decimal, such as 0.25.
        N_("Guess {number} cost {loss} of a guess."),
        N_("Guess {number} cost a whole guess."),
        N_("Guess {number} cost {loss} guesses."),
    )
    cost = _(wording, number=turn + 1, loss=figure(loss, move.exact))
    anyway = _("It won this time, but it is slower on average.") if move.clue.wins else None
    return paragraph([cost, anyway, better_guess(review.rules, review.clues[:turn], move)])


def _clever_guess(review: Review) -> str | None:
    for number, move in enumerate(review.moves, 1):
        if move.is_best and not move.possible:
            return _(
                "Guess {number} was clever: {guess} could not win, yet no guess was better "
                "at telling the {count:,} codes apart.",
                number=number,
                guess=move.guess,
                count=move.before,
            )
    return None


def _no_fault(review: Review, mode: Traits) -> str | None:
    """Praise, for a game that was played well to its end."""
    won = review.clues[-1].wins
    is_over = won or len(review.moves) == review.rules.max_guesses
    if not is_over or not all(move.is_sound for move in review.moves):
        return None
    if not mode.fixed_secret:
        rest = _("The secret dodged for as long as it could.")
    else:
        rest = _("The rest was luck.") if won else _("The turns ran out by bad luck.")
    if all(move.is_best for move in review.moves):
        return paragraph([_("Perfect play: no guess could have been better."), rest])
    return paragraph([_("Well played: every guess was the best or close to it."), rest])
