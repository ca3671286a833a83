"""Group games: making one, joining it, and the host's pages.

Whatever changes who is playing holds the database's lock, so that nobody joins as the game ends.
"""

import math
from datetime import timedelta

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from bullscows.play.moves import Move
from bullscows.referee import Lobby
from bullscows.rules import BullsCowsError, read_code
from bullscows.secret import random_code
from bullscows.store.games import Store
from bullscows.store.groups import MAX_NICKNAME_LENGTH, MAX_PLAYERS, Group, Groups, group_id
from bullscows.web.review import review_page
from bullscows.web.site import GET_AND_POST, site
from bullscows.web.standings import Standing, as_csv, games_of, standings
from bullscows.web.templating import render
from bullscows.web.visitor import game_rules, lobby, store

pages = Blueprint("groups", __name__)

HOST_COOKIE = "bullscows_host_"  # And the group's ID.
HOST_COOKIE_LIFE = timedelta(days=90)
MAX_GROUPS = 30  # For one browser, since each takes a cookie.


@pages.route("/group", methods=GET_AND_POST)
def make() -> ResponseReturnValue:
    rules, entry = game_rules(), request.form.get("entry", "")
    keys = [key for name, key in request.cookies.items() if name.startswith(HOST_COOKIE)]
    hosted = [group for key in keys if (group := _groups().get(group_id(key)))]
    page = {"rules": rules, "hosted": hosted, "MAX_PLAYERS": MAX_PLAYERS}
    if request.method != "POST":
        return render("group_new.html", **page)
    store()  # Refuses a browser that keeps no cookies, and so could not be a host.
    try:
        if len(hosted) >= MAX_GROUPS:
            raise BullsCowsError(f"One browser can host {MAX_GROUPS} groups. Delete one first.")
        secret = read_code(entry, rules) if entry.strip() else random_code(rules)
    except BullsCowsError as refusal:
        return render("group_new.html", refusal=refusal, **page), 422
    key = _groups().create(rules, secret, "hints" in request.form)
    return redirect(url_for(".private_link", key=key), 303)


@pages.get("/host/<key>")
def private_link(key: str) -> ResponseReturnValue:
    """Trades the key for a cookie, so that it does not stay in the address bar."""
    group = _groups().get(group_id(key))
    if not (group and group.is_hosted_with(key)):
        abort(404, "That is no group's private link. It may be cut short, or the group deleted.")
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
    player, entry = store().player, request.form.get("nickname", "")
    page = {"entry": entry, "MAX_NICKNAME_LENGTH": MAX_NICKNAME_LENGTH}
    with site().database.lock:
        group = _group(code)
        member = next((each for each in _groups().members(group) if each.player == player), None)
        if request.method == "POST" and not (member or group.ended):
            try:
                _groups().join(group, player, entry)
            except BullsCowsError as refusal:
                return render("group_join.html", group=group, refusal=refusal, **page), 422
        elif not (member or group.ended):
            return render("group_join.html", group=group, **page)
        if not (group.ended or lobby().group(group).state.over):
            return redirect(url_for("games.stored", game_id=group.game_id), 303)
    rows = standings(group, _by_choices()) if group.ended else []
    return render("group_table.html", group=group, rows=rows, me=member)


@pages.route("/g/<code>/host", methods=GET_AND_POST)
def host(code: str) -> ResponseReturnValue:
    group = _hosted(code)
    if request.method != "POST":
        return render("group_host.html", group=group, rows=standings(group, _by_choices()))
    with site().database.lock:
        match request.form.get("action", "").split():
            case ["end"]:
                _end(group)
            case ["remove", number]:
                for member in _groups().members(group):
                    if str(member.number) == number:
                        _groups().remove(member)
            case ["delete"]:
                _groups().delete(group)
                response = redirect(url_for(".make"), 303)
                response.delete_cookie(HOST_COOKIE + group.id)
                return response
            case _:
                abort(400, "That is not something that a host can do.")
    return redirect(url_for(".host", code=group.id, by=request.args.get("by")), 303)


@pages.get("/g/<code>/host/manage")
def manage(code: str) -> str:
    group = _hosted(code)
    path = url_for(".private_link", key=request.cookies[HOST_COOKIE + group.id])
    shown = path if "link" in request.args else None
    return render("group_manage.html", group=group, rows=games_of(group), path=shown)


@pages.get("/g/<code>/host/table.csv")
def table(code: str) -> Response:
    group = _hosted(code)
    headers = {"Content-Disposition": f'attachment; filename="bullscows-group-{group.id}.csv"'}
    rows = standings(group, _by_choices(), seconds=math.inf)
    return Response(as_csv(rows), headers=headers, mimetype="text/csv")


@pages.get("/g/<code>/host/review/<int:number>")
def review(code: str, number: int) -> ResponseReturnValue:
    group = _hosted(code)
    if not group.ended:
        abort(409, "End the game first: a review would give the secret away.")
    rows = (row for row in games_of(group) if row.member.number == number)
    row: Standing = next(rows, None) or abort(404, "That player is not in this group.")
    return review_page(
        row.game, url_for(".host", code=group.id), f"{row.member.nickname} · {row.result}"
    )


def _end(group: Group) -> None:
    """The secret is about to be shown, so nobody may play on."""
    _groups().end(group)
    for member, game, _ in games_of(group):
        if not game.over:
            Lobby(Store(site().database, member.player)).open(game).play(Move("time up"))


def _groups() -> Groups:
    return Groups(site().database)


def _group(code: str) -> Group:
    return _groups().get(code.lower()) or abort(
        404, "There is no such group. Check the link: its host may have deleted it."
    )


def _hosted(code: str) -> Group:
    group = _group(code)
    if not group.is_hosted_with(request.cookies.get(HOST_COOKIE + group.id, "")):
        abort(403, "This page is the host's. To be the host here, open the group's private link.")
    return group


def _by_choices() -> bool:
    return request.args.get("by") == "choices"
