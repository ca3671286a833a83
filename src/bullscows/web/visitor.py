"""The player behind a request, and what the request asks for."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import TypeVar

from flask import abort, g, request

from bullscows.play.state import State
from bullscows.referee import Lobby
from bullscows.rules import InvalidRules, Rules
from bullscows.store.games import Store
from bullscows.store.groups import Groups
from bullscows.web.site import MAX_SITE_CODES, MAX_TURNS, site
from bullscows.words import listed

Choice = TypeVar("Choice", bound=str)

CLOCK_COOKIE = "bullscows_clock"  # The minutes by which the player's clock is ahead of UTC.
DAY = timedelta(days=1)


def store() -> Store:
    """This player's games. The database holds only a hash of the cookie that opens them."""
    if request.method == "POST" and g.new_player:
        abort(400, "This site needs its one cookie to keep your games. Allow it, and try again.")
    return Store(site().database, hashlib.sha256(g.cookie.encode()).hexdigest()[:32])


def lobby() -> Lobby:
    return Lobby(store(), site().for_play, stores_every_move=True)


def own_game(game_id: str) -> State:
    return store().get(game_id) or abort(404, "There is no such game among yours.")


def as_shown(state: State) -> State:
    """The game without its secret, while the rest of a group may still be looking for it."""
    if state.group and state.outcome != "won":
        group = Groups(site().database).get(state.group)
        if group and not group.ended:
            return state._replace(secret=None)
    return state


def can_review(state: State) -> bool:
    """Whether this game's review would open."""
    return state.over and 0 < len(state.main_clues) <= MAX_TURNS and as_shown(state) == state


def finished_game(game_id: str) -> State:
    """One of this player's games whose review would give no secret away."""
    state = own_game(game_id)
    if not state.over:
        abort(409, "Finish this game first: a review would give its secret away.")
    if as_shown(state) != state:
        abort(409, "This review opens when the host ends the game: it would give the secret away.")
    return state


def chosen_rules() -> Rules:
    """The named rules that the request asks for."""
    return Rules.named(request.values.get("rules") or "classic")


def game_rules() -> Rules:
    """Those rules, in hard mode if it asks for that."""
    return replace(chosen_rules(), hard=request.values.get("hard") in ("1", "on", "true"))


def check_size(rules: Rules) -> None:
    if rules.size > MAX_SITE_CODES:
        raise InvalidRules(
            f"These rules allow {rules.size:,} codes, and this site stops at {MAX_SITE_CODES:,}. "
            "The terminal program takes larger boards."
        )


def number(name: str, default: int, least: int, most: int) -> int:
    """A whole number from the address or the form."""
    text = request.values.get(name, "").strip() or str(default)
    if not (text.isdecimal() and len(text) <= len(str(most)) and least <= int(text) <= most):
        abort(400, f"The {name} must be a whole number from {least} to {most:,}.")
    return int(text)


def choice(name: str, choices: Sequence[Choice], default: Choice) -> Choice:
    """One of these words, from the address or the form."""
    wanted = request.values.get(name, "").strip().lower() or default
    chosen = next((each for each in choices if each == wanted), None)
    return chosen or abort(400, f"The {name} must be {listed(choices, 'or')}.")


def read_date(name: str) -> date | None:
    try:
        return date.fromisoformat(request.values[name]) if name in request.values else None
    except ValueError:
        abort(400, "Write the date as year-month-day, such as 2026-01-31.")


def today() -> date:
    """The player's date, kept within a day of the server's.

    A form says on which day its page was opened, so that midnight does not spoil a daily.
    """
    now = datetime.now(UTC)
    server = own = now.astimezone().date()
    if (minutes := request.cookies.get(CLOCK_COOKIE, type=int)) is not None:
        own = (now + timedelta(minutes=max(-9999, min(minutes, 9999)))).date()
    opened = read_date("today") if request.method == "POST" else None
    is_near = opened and abs(opened - server) <= DAY
    day = opened if opened and is_near else max(server - DAY, min(own, server + DAY))
    g.today = day
    return day
