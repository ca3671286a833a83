"""Group games: making one, joining it, and the host's pages.

A host's form says which round was the latest when it was made. What cannot be taken back is refused
if another has begun since.
"""

import io
import re
from datetime import timedelta
from typing import Any, NamedTuple

from flask import Blueprint, Response, abort, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue

from bullscows.play.secret import random_code
from bullscows.rules import BullsCowsError, InvalidCode, Rules, read_code
from bullscows.store.groups import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    DamagedGroup,
    Group,
    Groups,
    Round,
    RoundHasBegun,
    group_id,
)
from bullscows.store.names import MAX_NAME_LENGTH, MAX_NICKNAME_LENGTH, read_name, read_nickname
from bullscows.store.seats import Seats
from bullscows.text.language import ENGLISH, N_, _, spoken
from bullscows.web.guards import check_help_is_allowed
from bullscows.web.moves import serve
from bullscows.web.refusal import refuse
from bullscows.web.review import review_page
from bullscows.web.rules_form import (
    CUSTOM,
    Fields,
    asks_for_custom,
    asks_for_hard,
    game_rules,
    opening_fields,
    remember,
)
from bullscows.web.site import GET_AND_POST, site
from bullscows.web.standings import as_csv, standings
from bullscows.web.templating import render
from bullscows.web.visitor import HOST_COOKIE, membership, number, player, referee_of

pages = Blueprint("groups", __name__)

HOST_COOKIE_LIFE = timedelta(days=90)
MAX_GROUPS = 30  # For one browser, since each takes a cookie.
OVERTAKEN = N_(
    "Round {begun} had already begun, so your rules and secret were not used. They are kept here, "
    "and can start round {next} once round {begun} has ended."
)


@pages.route("/group", methods=GET_AND_POST)
def make() -> ResponseReturnValue:
    hosted: list[Group] = []
    damaged = []
    for key in (key for name, key in request.cookies.items() if name.startswith(HOST_COOKIE)):
        try:
            hosted += filter(None, [_groups().get(group_id(key))])
        except DamagedGroup:
            damaged.append(group_id(key))
    page = {"hosted": hosted, "damaged": damaged, "MAX_PLAYERS": MAX_PLAYERS}
    if request.method != "POST":
        return _form(1, _offered(game_rules(), hints_allowed=True), **page)
    player()  # Refuses a browser that keeps no cookies, and so could not be a host.
    try:
        if len(hosted) >= MAX_GROUPS:
            too_many = _("One browser can host {most} groups. Delete one first.", most=MAX_GROUPS)
            raise BullsCowsError(too_many)
        name = read_name(request.form.get("name", ""))
        key = _groups().create(name, _with_secret(_chosen_round(1)))
    except BullsCowsError as refusal:
        return _form(1, _sent(), refusal=refusal, **page), 422
    return redirect(url_for(".private_link", key=key), 303)


@pages.get("/host/<key>")
def private_link(key: str) -> ResponseReturnValue:
    """Give the host a cookie for the link's key, so that the key leaves the address bar."""
    group = _groups().get(group_id(key))
    if not (group and group.is_hosted_with(key)):
        refuse(
            404, _("That is no group's private link. It may be cut short, or the group deleted.")
        )
    response = redirect(url_for(".host", code=group.id), 303)
    response.set_cookie(
        HOST_COOKIE + group.id,
        key,
        HOST_COOKIE_LIFE,
        httponly=True,
        samesite="Lax",
        secure=site().is_https,
    )
    return response


@pages.route("/G/<code>", methods=GET_AND_POST)
@pages.route("/g/<code>", methods=GET_AND_POST)
def join(code: str) -> ResponseReturnValue:
    """What a player sees: the way in, then their game, then the table."""
    entry, refusal = request.form.get("nickname", ""), None
    if request.method == "POST":
        try:
            _groups().admit(_group(code).id, player(), read_nickname(entry))
            return redirect(url_for(".join", code=code.lower()), 303)
        except BullsCowsError as error:
            refusal = error
    me, seat = membership(group := _group(code)), None
    if me.is_in and not group.round.ended:
        seat = Seats(site().database).take(group, group.round, player())
        if not seat.game.over:
            return redirect(url_for(".play", code=group.id, number=seat.round), 303)
    table = _table(group) if group.round.ended else {}
    form = {"entry": entry, "refusal": refusal, "MAX_NICKNAME_LENGTH": MAX_NICKNAME_LENGTH}
    page = render("group_player.html", group=group, me=me, seat=seat, **form, **table)
    return page, 422 if refusal else 200


@pages.route("/g/<code>/round/<int:number>", methods=GET_AND_POST)
def play(code: str, number: int) -> ResponseReturnValue:
    """A player's game in one round. Looking at it does not enter them: their first move does."""
    member = membership(group := _group(code)).member
    if not (member and member.first_round <= number <= group.round.number):
        return redirect(url_for(".join", code=group.id), 303)
    seats = Seats(site().database)
    return serve(lambda: referee_of(seats.take(group, group.rounds[number - 1], player())))


@pages.get("/g/<code>/news/<seen>")
def news(code: str, seen: str) -> ResponseReturnValue:
    """What the host has done since the player last looked. Every phone asks every few seconds."""
    group = _groups().get(code)
    me = membership(group) if group else None
    if me and me.stage == seen:
        return "", 204
    return render("group_news.html", code=code, me=me, was_out=seen == "out")


@pages.route("/g/<code>/host", methods=GET_AND_POST)
def host(code: str) -> ResponseReturnValue:
    group = _hosted(code)
    if request.method != "POST":
        return _host_page(group)
    view: dict[str, Any] = {"code": group.id, "by": request.args.get("by")}
    action, _space, member = request.form.get("action", "").partition(" ")
    latest = _latest_on_form(group)
    try:
        match action:
            case "end":
                _groups().end_round(group.id, latest)
            case "next":
                again = group.rounds[latest - 1]._replace(number=latest + 1)
                _groups().add_round(group.id, _with_secret(again))
            case "close" | "open":
                _groups().set_closed(group.id, action == "close")
                view["round"] = request.args.get("round")
            case _:
                return _manage(group, action, member)
    except RoundHasBegun as refusal:
        return _host_page(_hosted(code), refusal), 409
    return redirect(url_for(".host", **view), 303)


@pages.route("/g/<code>/host/next", methods=GET_AND_POST)
def next_round(code: str) -> ResponseReturnValue:
    """Start the next round with other rules, or with a chosen secret."""
    group = _hosted(code)
    if request.method == "POST":
        following = _latest_on_form(group) + 1
        try:
            _groups().add_round(group.id, _with_secret(_chosen_round(following)))
        except RoundHasBegun:
            group = _hosted(code)
            begun = group.round.number
            refusal = _(OVERTAKEN, begun=begun, next=begun + 1)
            page = _form(begun + 1, _sent(), group=group, refusal=refusal)
            return page, 409
        except BullsCowsError as error:
            return _form(following, _sent(), group=group, refusal=error), 422
    elif group.round.ended and not group.is_full_length:
        last = group.round
        return _form(last.number + 1, _offered(last.rules, last.hints_allowed), group=group)
    return redirect(url_for(".host", code=group.id), 303)


@pages.route("/g/<code>/host/manage", methods=GET_AND_POST)
def manage(code: str, refusal: RoundHasBegun | None = None) -> str:
    """The page asks for the private link by POST, so that Back cannot bring it up again."""
    group = _hosted(code)
    path = url_for(".private_link", key=request.cookies[HOST_COOKIE + group.id])
    return render(
        "group_manage.html",
        group=group,
        members=_groups().members(group, removed_too=True),
        path=path if "link" in request.values else None,
        refusal=refusal,
        MAX_NAME_LENGTH=MAX_NAME_LENGTH,
    )


@pages.get("/g/<code>/host/table.csv")
def table(code: str) -> Response:
    group = _hosted(code)
    name = re.sub(r'[\\/:*?"<>|]', "-", group.name) or f"bullscows-group-{group.id}"
    data = io.BytesIO(as_csv(group, _by_choices(), _has_decimal_comma()).encode())
    response = send_file(data, "text/csv", as_attachment=True, download_name=f"{name}.csv")
    response.headers["Cache-Control"] = "no-store"  # Flask would let it be kept like a stylesheet.
    return response


@pages.get("/g/<code>/host/review/<int:number>")
def review(code: str, number: int) -> ResponseReturnValue:
    group = _hosted(code)
    check_help_is_allowed()
    if not (chosen := _asked_round(group)).ended:
        refuse(409, _("End the round first: a review would give the secret away."))
    games = {
        seat.player: seat.game for seat in Seats(site().database).of_round(group, chosen.number)
    }
    for member in _groups().members(group):
        if member.number == number and member.player in games:
            earlier = None if chosen == group.round else chosen.number
            back = url_for(".host", code=group.id, round=earlier, by=request.args.get("by"))
            return review_page(games[member.player], back, member.nickname, chosen.number)
    refuse(404, _("That player is not in this round."))


def _has_decimal_comma() -> bool:
    """Whether the host writes 0,5. Spain does, but not Mexico, nor Latin America as a whole."""
    if spoken() == ENGLISH:
        return False
    from babel import localedata, numbers

    tags = (tag.replace("-", "_") for tag in request.accept_languages.values())
    regional = (tag for tag in tags if re.fullmatch(f"{spoken()}_([A-Z]{{2}}|[0-9]{{3}})", tag))
    return numbers.get_decimal_symbol(next(filter(localedata.exists, regional), spoken())) == ","


def _host_page(group: Group, refusal: RoundHasBegun | None = None) -> str:
    page = {"members": _groups().members(group), "refusal": refusal, "MAX_ROUNDS": MAX_ROUNDS}
    return render("group_host.html", group=group, **page, **_table(group))


def _manage(group: Group, action: str, member: str) -> ResponseReturnValue:
    """Do what a button of the Manage page asks."""
    is_number = member.isdecimal() and len(member) < 19
    match action:
        case "rename":
            _groups().rename(group.id, read_name(request.form.get("name", "")))
        case "remove" if is_number:
            _groups().remove(group.id, int(member))
        case "restore" if is_number:
            _groups().put_back(group.id, int(member))
        case "delete":
            try:
                Seats(site().database).delete_group(group.id, _latest_on_form(group))
            except RoundHasBegun as refusal:
                here = {"Content-Location": url_for(".manage", code=group.id)}
                return manage(group.id, refusal), 409, here
            response = redirect(url_for(".make"), 303)
            response.delete_cookie(HOST_COOKIE + group.id)
            return response
        case _:
            refuse(400, _("That is not something that a host can do."))
    return redirect(url_for(".manage", code=group.id), 303)


def _latest_on_form(group: Group) -> int:
    """The number of the round that was the latest when the form was made."""
    return number("latest", group.round.number, 1, group.round.number)


class Choices(NamedTuple):
    """What the form for a round holds."""

    rules: str  # A name, or CUSTOM.
    fields: Fields
    hard: bool
    hints_allowed: bool


def _form(number: int, chosen: Choices, **page: object) -> str:
    page["is_bad_secret"] = isinstance(page.get("refusal"), InvalidCode)
    return render(
        "group_new.html", number=number, chosen=chosen, MAX_NAME_LENGTH=MAX_NAME_LENGTH, **page
    )


def _offered(rules: Rules, hints_allowed: bool) -> Choices:
    return Choices(rules.relaxed.name or CUSTOM, opening_fields(rules), rules.hard, hints_allowed)


def _sent() -> Choices:
    name = request.values.get("rules") or "classic"
    return Choices(name, Fields.read(request.form), asks_for_hard(), "hints" in request.form)


def _chosen_round(number: int) -> Round:
    """The round that the form asks for, as yet without a secret."""
    rules = game_rules()
    if asks_for_custom():
        remember(rules)
    return Round(number, rules, "", "hints" in request.form)


def _with_secret(new: Round) -> Round:
    """The round with the form's secret, or else a random one."""
    entry = request.form.get("entry", "").strip()
    return new._replace(secret=read_code(entry, new.rules) if entry else random_code(new.rules))


def _asked_round(group: Group) -> Round:
    return group.rounds[number("round", len(group.rounds), 1, len(group.rounds)) - 1]


def _table(group: Group) -> dict[str, object]:
    """What standings.html needs. `shown` is the round that was asked for, or None for totals."""
    shown = None if request.args.get("round") == "all" else _asked_round(group)
    rows = standings(group, [shown] if shown else group.rounds, _by_choices())
    return {"shown": shown, "rows": rows, "by_choices": _by_choices()}


def _groups() -> Groups:
    return Groups(site().database)


def _group(code: str) -> Group:
    return _groups().get(code.lower()) or abort(Response(render("group_gone.html", code=code), 404))


def _hosted(code: str) -> Group:
    group = _group(code)
    if not group.is_hosted_with(request.cookies.get(HOST_COOKIE + group.id, "")):
        refuse(
            403, _("This page is the host's. To be the host here, open the group's private link.")
        )
    return group


def _by_choices() -> bool:
    return request.args.get("by") == "choices"
