"""The address of each way to play, other rules, the calendar of dailies, and making a challenge."""

from calendar import Calendar
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from bullscows.play.challenge import make_token, read_token
from bullscows.play.state import DUEL_LEVELS
from bullscows.play.traits import MODES
from bullscows.referee import daily_id
from bullscows.rules import InvalidCode, InvalidRules
from bullscows.web.moves import serve_new, serve_stored
from bullscows.web.rules_form import (
    Fields,
    asks_for_hard,
    game_rules,
    opening_fields,
    remember,
    rules_query,
)
from bullscows.web.site import GET_AND_POST
from bullscows.web.templating import render
from bullscows.web.visitor import (
    DAY,
    check_size,
    choice,
    lobby,
    read_date,
    store,
    today,
)

pages = Blueprint("games", __name__)


FIRST_MONTH = date(2000, 1, 1)
# The pages that send a player to the form for other rules.
TAKE_RULES = [*(mode for mode in MODES if MODES[mode].path), "calendar", "make_challenge"]


def new_game(mode: str) -> ResponseReturnValue:
    setup, rules = MODES[mode].setup, game_rules()
    if "day" in setup:
        return serve_new(lambda: lobby().daily(rules, read_date("date"), today()))
    level = choice("level", DUEL_LEVELS, "normal") if "level" in setup else None
    return serve_new(lambda: lobby().new(mode, rules, level))


for mode, traits in MODES.items():
    if traits.path:
        pages.add_url_rule(traits.path, mode, partial(new_game, mode), methods=GET_AND_POST)


@pages.get("/rules")
def other_rules() -> ResponseReturnValue:
    """The form for rules with no name. It leads back to the page in `for`, with those rules.

    It is sent by GET, so that Back can show a refused one again.
    """
    page = choice("for", TAKE_RULES, "solo")
    if "use" not in request.args:
        return render("other_rules.html", fields=opening_fields(game_rules()))
    fields = Fields.read(request.args)
    try:
        rules = replace(fields.rules(), hard=asks_for_hard())
    except InvalidRules as refusal:
        return render("other_rules.html", fields=fields, refusal=refusal), 422
    remember(rules)
    kept: dict[str, Any] = {name: request.args.get(name) for name in ("level", "date")}
    return redirect(url_for(f".{page}", **rules_query(rules), **kept), 303)


@pages.route("/C/<token>", methods=GET_AND_POST)
@pages.route("/c/<token>", methods=GET_AND_POST)
def challenge(token: str) -> ResponseReturnValue:
    check_size(read_token(token).rules)
    return serve_new(lambda: lobby().challenge(token))


@pages.route("/game/<game_id>", methods=GET_AND_POST)
def stored(game_id: str) -> ResponseReturnValue:
    return serve_stored(game_id)


@pages.get("/daily/calendar")
def calendar() -> str:
    rules, now = game_rules(), today()
    month = max(FIRST_MONTH, min(read_date("date") or now, now)).replace(day=1)
    weeks = Calendar().monthdatescalendar(month.year, month.month)
    days = [day for week in weeks for day in week if day.month == month.month]
    return render(
        "calendar.html",
        rules=rules,
        today=now,
        month=month,
        weeks=weeks,
        games={day: store().get(daily_id(rules, day)) for day in days if day <= now},
        earlier=month - DAY if month > FIRST_MONTH else None,
        later=days[-1] + DAY if days[-1] < now else None,
    )


@pages.route("/challenge", methods=GET_AND_POST)
def make_challenge() -> ResponseReturnValue:
    rules, entry = game_rules(), request.form.get("entry", "")
    if request.method != "POST":
        made = request.args.get("made")
        path = made and url_for("games.challenge", token=read_token(made).token)
        return render("challenge.html", rules=rules, path=path)
    try:
        token = make_token(rules, entry)
    except InvalidCode as refusal:
        return render("challenge.html", rules=rules, entry=entry, refusal=refusal), 422
    page = render("challenge.html", rules=rules, path=url_for("games.challenge", token=token))
    # The page's script takes this address, so that a reload shows the link again.
    query: dict[str, Any] = {**rules_query(rules), "made": token}
    return page, {"Content-Location": url_for("games.make_challenge", **query)}
