"""A review in words: its sum, and what to learn."""

from collections.abc import Sequence
from itertools import chain, islice

from bullscows.analysis.drawing import split_of
from bullscows.analysis.review import LARGE_LOSS, SMALL_LOSS, Review, ReviewedMove
from bullscows.coach.shapes import nearest_guess
from bullscows.play.fit import guess_fault, why
from bullscows.play.pictures import Split
from bullscows.play.traits import Traits
from bullscows.rules import Clue, Rules, score
from bullscows.solver.board import MAX_SEARCHED_BOARD
from bullscows.solver.codes import Codes, all_codes, candidates
from bullscows.text.language import N_, _, ngettext
from bullscows.text.words import counted, grouped, listed, paragraph

MAX_LESSONS = 2
CLEARLY_FEWER = 0.85  # Counts that are closer than this explain nothing.
PLAIN_GAME = Traits("")
KEY = N_(
    "Par is the average under best play. Lost is what a choice cost against the best guess. "
    "Luck is what a score saved, so bad luck is negative. All are in guesses."
)
# Translators: "loose" and "costly" are verdicts. {small} and {large} are decimals, in guesses.
VERDICT_NOTE = N_("A loose guess lost at least {small}, and a costly one at least {large}.")
DODGING_NOTE = N_("This secret dodged, so its luck shows the dodging, and not chance.")
LIMIT_NOTE = N_(
    "These figures ignore the guess limit; the best guess and the verdict heed it. Wins are the "
    "codes still found in time: after the guess played / after the best."
)
ESTIMATE_NOTE = N_("Values marked ~ are estimates.")
# Translators: this and the next five add up a game. {par}, {loss} and {luck} are decimals, in
# guesses, and {guesses} is like "5 guesses". A secret "dodges" if it changes to avoid being found.
YOUR_LUCK = N_(
    "Best play averages {par}, your choices added {loss}, luck saved {luck}, so {guesses}."
)
YOUR_BAD_LUCK = N_(
    "Best play averages {par}, your choices added {loss}, bad luck added {luck}, so {guesses}."
)
DODGING_SAVED = N_(
    "Best play averages {par}, your choices added {loss}, dodging saved {luck}, so {guesses}."
)
DODGING_ADDED = N_(
    "Best play averages {par}, your choices added {loss}, dodging added {luck}, so {guesses}."
)
COMPUTERS_LUCK = N_(
    "Best play averages {par}, the computer's choices added {loss}, luck saved {luck}, "
    "so {guesses}."
)
COMPUTERS_BAD_LUCK = N_(
    "Best play averages {par}, the computer's choices added {loss}, bad luck added {luck}, "
    "so {guesses}."
)


def figure(value: float | None, exact: bool, signed: bool = False) -> str:
    """A loss or luck to two places, marked if it is an estimate."""
    if value is None:
        return "-"
    rounded = round(value, 2) + 0.0  # Adding zero turns -0.0 into 0.0.
    return ("" if exact else "~") + format(rounded, "+.2f" if signed and rounded else ".2f")


def for_loss(loss: float, exact: bool, part: str, whole: str, several: str) -> str:
    """Of three wordings, the one for a part of a guess, for exactly one, or for more."""
    rounded = round(loss, 2)
    return part if rounded < 1 else whole if exact and rounded == 1 else several


def wins(move: ReviewedMove) -> str:
    """The wins after the guess and after the best one: `3/4`."""
    return "/".join(
        "?" if count is None else grouped(count) for count in (move.wins, move.best_wins)
    )


def has_estimates(review: Review) -> bool:
    return any(not move.exact and move.loss is not None for move in review.moves)


def limit_matters(review: Review) -> bool:
    """Whether the guess limit changed the worth of any move."""
    return any(
        move.wins not in (None, move.before)
        or round((move.loss or 0) - (move.loss_in_time or 0), 6)
        for move in review.moves
    )


def notes(review: Review, mode: Traits = PLAIN_GAME) -> str:
    """How to read the figures."""
    found = [_(KEY)]
    if any(map(_is_slow, review.moves)):
        found.append(_(VERDICT_NOTE, small=SMALL_LOSS, large=LARGE_LOSS))
    if not mode.fixed_secret:
        found.append(_(DODGING_NOTE))
    if limit_matters(review):
        found.append(_(LIMIT_NOTE))
    if has_estimates(review):
        found.append(_(ESTIMATE_NOTE))
    return paragraph(found)


def headline(review: Review, mode: Traits = PLAIN_GAME) -> str:
    """The review's sum in a sentence, with figures that add up as they are shown."""
    made, exact = len(review.moves), review.exact
    if review.par is None:
        return _(
            "Choices and luck are measured only up to {count:,} codes.", count=MAX_SEARCHED_BOARD
        )
    if not all(move.allowed for move in review.moves):
        return _("A guess that the rules forbid has no value, so this game has no sum.")
    if review.remaining:
        # Translators: how long a game takes that is not over. {total} and {left} are decimals.
        guesses = _(
            "{total} guesses: {count:,} made and {left} still to go",
            total=figure(made + review.remaining, exact),
            count=made,
            left=figure(review.remaining, exact),
        )
    else:
        guesses = ngettext("{count:,} guess", "{count:,} guesses", made)
    return _(
        _wording_of_sum(review.shown.luck, mode),
        par=figure(review.par, exact),
        loss=figure(review.shown.loss, exact),
        luck=figure(abs(review.shown.luck), exact),
        guesses=guesses,
    )


def _wording_of_sum(luck: float, mode: Traits) -> str:
    """The sentence that suits who made the guesses, and whether the scores helped them."""
    if not mode.fixed_secret:
        return DODGING_SAVED if luck > 0 else DODGING_ADDED
    if mode.player_guesses:
        return YOUR_BAD_LUCK if luck < 0 else YOUR_LUCK
    return COMPUTERS_BAD_LUCK if luck < 0 else COMPUTERS_LUCK


def lessons(review: Review, mode: Traits = PLAIN_GAME) -> list[str]:
    """The one or two things that matter most, or none."""
    if not mode.player_guesses:
        return [_("The computer made these guesses."), *filter(None, [_clever_guess(review)])]
    kinds = _lost_chance, _certainty, _forbidden, _biggest_loss, _clever_guess
    found = chain((kind(review) for kind in kinds), [_no_fault(review, mode)])
    return list(islice(filter(None, found), MAX_LESSONS))


def comparison(tried: ReviewedMove, played: ReviewedMove, clues: Sequence[Clue]) -> str:
    """Another guess after these clues, beside the one that was played. Luck is no merit."""
    if not tried.allowed:
        return _said(_("Hard mode would have refused it."), why(tried.guess, clues))
    chance = (
        _("It could have won at once.") if tried.possible else _("It could not have won at once.")
    )
    if not tried.possible and tried.before <= 2:  # Then only a code that fits is worth playing.
        chance = why(tried.guess, clues)
    other = _("The guess played was {guess}.", guess=played.guess)
    return _said(worth(tried), chance, other, worth(played))


def worth(move: ReviewedMove) -> str:
    """What a guess gives up against the best one."""
    if move.is_best:
        return _("{guess} is a best guess, and loses nothing.", guess=move.guess)
    if move.wins_given_up and move.before == 1:
        return _("{guess} cannot win, and there is no turn after it.", guess=move.guess)
    if move.wins_given_up:
        return _(
            "{guess} wins in time for {wins:,} of the {count:,} codes, "
            "where a best guess wins for {best_wins:,}.",
            guess=move.guess,
            wins=move.wins,
            count=move.before,
            best_wins=move.best_wins,
        )
    loss = move.loss if move.loss_in_time is None else move.loss_in_time
    if loss is None:
        return _("{guess} has no known value.", guess=move.guess)
    wording = for_loss(
        loss,
        move.exact,
        # Translators: {loss} is a decimal, such as 0.25: how many more guesses it needs on average.
        N_("{guess} loses {loss} of a guess."),
        N_("{guess} loses a whole guess."),
        N_("{guess} loses {loss} guesses."),
    )
    return _(wording, guess=move.guess, loss=figure(loss, move.exact))


def better_guess(rules: Rules, clues: Sequence[Clue], move: ReviewedMove) -> str:
    """The best guess after these clues: how it is built, and what it does better."""
    if move.best is None:
        return ""
    if move.before == 1:
        return _said(_("Only {best} fitted the clues.", best=move.best), why(move.guess, clues))
    because = reason(rules, clues, move)
    return _said(
        _("A better guess was {best}.", best=move.best),
        _build(move.best, move.guess, clues),
        because,
    )


def _build(best: str, played: str, clues: Sequence[Clue]) -> str | None:
    """What the best guess keeps of an earlier one, if the guess played did otherwise."""
    if not clues:
        return None
    base = nearest_guess(best, clues)
    if not any(kept := score(base, best)) or kept == score(base, played):
        return None
    if kept.bulls:
        # Translators: "it" is a better guess, and {guess} an earlier one. The counts are in words.
        return _(
            "It keeps {count} of the digits of {guess}, with {placed} in the same place.",
            count=counted(sum(kept)),
            guess=base,
            placed=counted(kept.bulls),
        )
    return _(
        "It keeps {count} of the digits of {guess}, with none in the same place.",
        count=counted(sum(kept)),
        guess=base,
    )


def _said(*sentences: str | None) -> str:
    return paragraph(filter(None, sentences))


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
    return _said(*lesson)


def _certainty(review: Review) -> str | None:
    for turn, move in enumerate(review.moves):
        if turn and move.before == 1 and not move.possible:
            return _said(
                _(
                    "After guess {number} the answer was certain: only {best} fitted the clues.",
                    number=turn,
                    best=move.best,
                )
                if move.best
                else _("After guess {number} the answer was certain.", number=turn),
                _(
                    "Checking each idea against the clues would have won at guess {number}.",
                    number=turn + 1,
                ),
            )
    return None


def _forbidden(review: Review) -> str | None:
    for turn, move in enumerate(review.moves):
        if not move.allowed:
            fault = guess_fault(move.guess, review.rules, review.clues[:turn])
            return _said(_("Guess {number} is not allowed.", number=turn + 1), fault)
    return None


def _is_slow(move: ReviewedMove) -> bool:
    """Whether its verdict is loose or costly."""
    return not move.wins_given_up and (move.loss_in_time or 0) >= SMALL_LOSS


def _biggest_loss(review: Review) -> str | None:
    slow = [turn for turn, move in enumerate(review.moves) if _is_slow(move) and move.before > 1]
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
    return _said(cost, anyway, better_guess(review.rules, review.clues[:turn], move))


def reason(rules: Rules, clues: Sequence[Clue], move: ReviewedMove) -> str | None:
    """What the best guess does better, as the two splits show it. None if it is not known."""
    if move.best is None:
        return None
    codes = candidates(rules, clues)
    yours, best = _parts(codes, move.guess), _parts(codes, move.best)
    if yours == [move.before]:
        return _(
            "Every code left gives {guess} the same score, so it told you nothing new.",
            guess=move.guess,
        )
    # A chance to win at once saves one guess in `before`. It is the reason if that is most of it.
    misses_a_chance = not move.possible and all(clue.fits(move.best) for clue in clues)
    is_most = 2 / move.before >= (move.loss_in_time or 0) and len(best) <= len(yours) + 1
    if misses_a_chance and (is_most or _average_left(best) >= _average_left(yours)):
        return _said(
            _(
                "With {count:,} codes left, {best} might have won at once, and {guess} could not.",
                count=move.before,
                best=move.best,
                guess=move.guess,
            ),
            why(move.guess, clues),
        )
    if max(best) < CLEARLY_FEWER * max(yours):
        return _(
            "Of the {count:,} codes, {best} leaves at most {fewer:,}, "
            "but {guess} can leave {more:,}.",
            count=move.before,
            best=move.best,
            fewer=max(best),
            guess=move.guess,
            more=max(yours),
        )
    if len(yours) < CLEARLY_FEWER * len(best):
        return _(
            "The score of {best} sorts the {count:,} codes into {more} groups, "
            "and that of {guess} into only {fewer}.",
            best=move.best,
            count=move.before,
            more=len(best),
            guess=move.guess,
            fewer=len(yours),
        )
    if round(_average_left(best), 1) < round(_average_left(yours), 1):
        fewer, more = f"{_average_left(best):.1f}", f"{_average_left(yours):.1f}"
        # Translators: {fewer} and {more} are decimals, such as 3.4.
        return _(
            "{best} splits the codes more evenly: "
            "it leaves {fewer} on average, and {guess} {more}.",
            best=move.best,
            guess=move.guess,
            fewer=fewer,
            more=more,
        )
    # Translators: a group is the codes that give one score.
    return _(
        "The groups that {best} leaves are no smaller, but their codes are easier to tell apart.",
        best=move.best,
    )


def _average_left(parts: list[int]) -> float:
    """How many codes are left on average. A large part is also the more likely."""
    return sum(size * size for size in parts) / sum(parts)


def comparisons(review: Review, may_list: bool = True) -> dict[int, list[Split]]:
    """For each turn whose guess was not good, its split and that of the best, costliest first."""
    codes, found = all_codes(review.rules), {}
    for turn, move in enumerate(review.moves):
        if move.best and move.verdict and not move.is_sound and move.before > 1:
            found[turn] = [split_of(codes, guess, may_list) for guess in (move.guess, move.best)]
        codes = codes.fitting([move.clue])

    def cost(turn: int) -> tuple[float, float]:
        move = review.moves[turn]
        return move.wins_given_up / move.before, move.loss_in_time or 0

    return {turn: found[turn] for turn in sorted(found, key=cost, reverse=True)}


def side_by_side(rules: Rules, clues: Sequence[Clue], *guesses: str | None) -> list[Split]:
    """How each of these guesses splits the codes that fit the clues. Empty if just one fits."""
    codes = candidates(rules, clues)
    different = dict.fromkeys(filter(None, guesses))
    return [split_of(codes, guess, may_list=True) for guess in different if len(codes) > 1]


def _parts(codes: Codes, guess: str) -> list[int]:
    """How many codes give each score that can come."""
    return [size for size in codes.part_sizes(guess).tolist() if size]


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
        return _said(_("Perfect play: no guess could have been better."), rest)
    return _said(_("Well played: every guess was the best or close to it."), rest)
