"""One guess beside a better one: what it gives up, and what the other does better."""

from collections.abc import Sequence

from bullscows.analysis.drawing import split_of
from bullscows.analysis.figures import figure, for_loss
from bullscows.analysis.review import Review, ReviewedMove
from bullscows.coach.shapes import nearest_guess
from bullscows.play.fit import why
from bullscows.play.pictures import Split
from bullscows.rules import Clue, Rules, score
from bullscows.solver.codes import Codes, all_codes, candidates
from bullscows.text.language import N_, _
from bullscows.text.words import counted, paragraph

CLEARLY_FEWER = 0.85  # Counts that are closer than this explain nothing.


def comparison(tried: ReviewedMove, played: ReviewedMove, clues: Sequence[Clue]) -> str:
    """Another guess after these clues, beside the one that was played. Luck is no merit."""
    if not tried.allowed:
        return paragraph([_("Hard mode would have refused it."), why(tried.guess, clues)])
    chance = (
        _("It could have won at once.") if tried.possible else _("It could not have won at once.")
    )
    if not tried.possible and tried.before <= 2:  # Then only a code that fits is worth playing.
        chance = why(tried.guess, clues)
    other = _("The guess played was {guess}.", guess=played.guess)
    return paragraph([worth(tried), chance, other, worth(played)])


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
        return paragraph(
            [_("Only {best} fitted the clues.", best=move.best), why(move.guess, clues)]
        )
    because = reason(rules, clues, move)
    return paragraph(
        [
            _("A better guess was {best}.", best=move.best),
            _build(move.best, move.guess, clues),
            because,
        ]
    )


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
        chance = _(
            "With {count:,} codes left, {best} might have won at once, and {guess} could not.",
            count=move.before,
            best=move.best,
            guess=move.guess,
        )
        return paragraph([chance, why(move.guess, clues)])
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


def _average_left(parts: list[int]) -> float:
    """How many codes are left on average. A large part is also the more likely."""
    return sum(size * size for size in parts) / sum(parts)


def _parts(codes: Codes, guess: str) -> list[int]:
    """How many codes give each score that can come."""
    return [size for size in codes.part_sizes(guess).tolist() if size]
