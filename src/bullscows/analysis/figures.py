"""A review's figures as they are shown: each loss and luck, their sum, and how to read them."""

from bullscows.analysis.review import LARGE_LOSS, SMALL_LOSS, Review, ReviewedMove
from bullscows.play.traits import Traits
from bullscows.solver.board import MAX_SEARCHED_BOARD
from bullscows.text.language import N_, _, ngettext
from bullscows.text.words import grouped, paragraph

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


def is_slow(move: ReviewedMove) -> bool:
    """Whether its verdict is loose or costly."""
    return not move.wins_given_up and (move.loss_in_time or 0) >= SMALL_LOSS


def notes(review: Review, mode: Traits = PLAIN_GAME) -> str:
    """How to read the figures."""
    found = [_(KEY)]
    if any(map(is_slow, review.moves)):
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
