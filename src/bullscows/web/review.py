"""The review page."""

from flask import Blueprint, request, url_for

from bullscows.analysis import comparing, figures, lessons
from bullscows.analysis.review import VERDICT_LABELS, try_instead
from bullscows.play.state import State
from bullscows.reviews import Reviews
from bullscows.rules import InvalidCode, read_code
from bullscows.text.language import _
from bullscows.web import charts
from bullscows.web.guards import check_help_is_allowed
from bullscows.web.refusal import refuse
from bullscows.web.site import MAX_TURNS, site
from bullscows.web.templating import render
from bullscows.web.visitor import finished_game, number, own_seat
from bullscows.work.budget import REVIEW_SECONDS, Budget

pages = Blueprint("review", __name__)


@pages.get("/review/<game_id>")
def show(game_id: str) -> str:
    game = finished_game(game_id)
    seat = own_seat(game.id)
    # Any game with the same clues would show a round's best guess.
    check_help_is_allowed(seat.group_id if seat else None)
    return review_page(game, back=url_for("games.stored", game_id=game.id))


def review_page(game: State, back: str, nickname: str = "", round: int = 0) -> str:
    """The review, for a visitor who may see the secret. A host is told whose it is, and when."""
    rules, clues = game.rules, game.main_clues
    if not 0 < len(clues) <= MAX_TURNS:
        refuse(400, _("A review needs a game of 1 to {most} guesses.", most=MAX_TURNS))
    result = reviews().of(game)
    trial: dict[str, object] = {}
    if (entry := request.args.get("entry")) is not None:
        turn = number("move", 1, 1, len(clues)) - 1
        trial = {"tried_at": turn, "entry": entry}
        try:
            guess = read_code(entry, rules)
            tried = site().for_study(try_instead, rules, clues, turn, guess, Budget(REVIEW_SECONDS))
            trial["remark"] = comparing.comparison(tried, result.moves[turn], clues[:turn])
            splits = comparing.side_by_side(rules, clues[:turn], guess, clues[turn].guess)
            trial |= {"tried_guess": guess, "tried_splits": splits}
        except InvalidCode as refusal:
            trial["refusal"] = str(refusal)
    return render(
        "review.html",
        game=game,
        back=back,
        nickname=nickname,
        round=round,
        review=result,
        comparing=comparing,
        figures=figures,
        lessons=lessons,
        VERDICT_LABELS=VERDICT_LABELS,
        turns=charts.turn_labels(result.moves),
        line=charts.line_of_candidates(result.moves),
        bars=charts.bars_of_loss_and_luck(result.moves),
        **trial,
    )


def reviews() -> Reviews:
    return Reviews(site().database, site().for_study)
