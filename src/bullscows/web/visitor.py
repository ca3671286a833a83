"""The player behind a request, and what the request asks for."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import NamedTuple, TypeVar

from flask import g, request, url_for

from bullscows.play.state import State
from bullscows.play.traits import MODES
from bullscows.referee import Lobby, Referee
from bullscows.rules import InvalidRules, Rules
from bullscows.store.database import StoreError
from bullscows.store.games import Store
from bullscows.store.groups import Group, Groups, Member
from bullscows.store.seats import Seat, Seats, UnaidedRound
from bullscows.text.language import _
from bullscows.text.words import listed
from bullscows.web.refusal import refuse
from bullscows.web.site import MAX_SITE_CODES, MAX_TURNS, site

Choice = TypeVar("Choice", bound=str)

CLOCK_COOKIE = "bullscows_clock"  # The minutes by which the player's clock is ahead of UTC.
HOST_COOKIE = "bullscows_host_"  # And the group's ID.
DAY = timedelta(days=1)
# The menu's pages that can work out a round's next guess. Train can, from a game with its clues.
HELPERS = {"/solve", "/train", *(each.path for each in MODES.values() if each.computer_guesses)}


class Membership(NamedTuple):
    """How this player stands with a group."""

    group: Group
    member: Member | None

    @property
    def is_in(self) -> bool:
        return self.member is not None and not self.member.removed

    @property
    def stage(self) -> str:
        """A word that changes whenever the host does something that the player must be told."""
        latest = self.group.round
        return f"{'ended' if latest.ended else 'open'}-{latest.number}" if self.is_in else "out"

    @property
    def news_path(self) -> str:
        return url_for("groups.news", code=self.group.id, seen=self.stage)


def player() -> str:
    """Who is asking."""
    if request.method == "POST" and g.new_player:
        refuse(
            400, _("This site needs its one cookie to keep your games. Allow it, and try again.")
        )
    return player_of(g.cookie)


def player_of(cookie: str) -> str:
    """A player's name in the database, which holds only this hash of their cookie."""
    return hashlib.sha256(cookie.encode()).hexdigest()[:32]


def store() -> Store:
    """This player's own games, brought up to date with those that they finished in groups."""
    held_games()
    return Store(site().database, player())


def held_games() -> list[State]:
    """This player's group games whose secret must still be kept from them.

    The first call in a request also copies their other group games into their own store.
    """
    if "held" not in g:
        g.held = []
        with suppress(StoreError):  # A page can still be shown without the database.
            g.held = Seats(site().database).hand_over(player())
    held: list[State] = g.held
    return held


def lobby() -> Lobby:
    return Lobby(store(), site().for_play, stores_every_move=True)


def referee_of(seat: Seat) -> Referee:
    """A game in a group's round, which is saved there and not in the player's store."""
    own = Lobby(Store(site().database, seat.player), site().for_play, stores_every_move=True)
    return Referee(seat.game, own, partial(Seats(site().database).save, seat))


def unaided_round() -> UnaidedRound | None:
    """A round without hints that this player has yet to finish."""
    with suppress(StoreError):  # A page can still be shown without the database.
        if "cookie" in g:
            return Seats(site().database).unaided_round(player_of(g.cookie))
    return None


def membership(group: Group) -> Membership:
    return Membership(group, Groups(site().database).member(group, player()))


def own_seat(game_id: str) -> Seat | None:
    """This player's place in a group's round, if that is where the game is played."""
    return Seats(site().database).get(player(), game_id)


def own_game(game_id: str) -> State:
    return store().get(game_id) or refuse(404, _("There is no such game among yours."))


def can_review(state: State) -> bool:
    """Whether the game is one that the site reviews."""
    return state.settled and 0 < len(state.main_clues) <= MAX_TURNS


def finished_game(game_id: str) -> State:
    """One of this player's games whose review would give no secret away."""
    if any(game.id == game_id for game in held_games()):
        refuse(
            409, _("This review opens when the host ends the round: it would give the secret away.")
        )
    state = own_game(game_id)
    if not state.settled:
        refuse(409, _("Finish this game first: a review would give its secret away."))
    return state


def check_size(rules: Rules) -> None:
    if rules.size > MAX_SITE_CODES:
        raise InvalidRules(
            _(
                "These rules allow {size:,} codes, and this site stops at {most:,}. "
                "The terminal program takes larger boards.",
                size=rules.size,
                most=MAX_SITE_CODES,
            )
        )


def number(name: str, default: int, least: int, most: int) -> int:
    """A whole number from the address or the form."""
    text = request.values.get(name, "").strip() or str(default)
    if not (text.isdecimal() and len(text) <= len(str(most)) and least <= int(text) <= most):
        # Translators: The name is that of a part of the address, such as seed. It stays English.
        refusal = _(
            "The {name} must be a whole number from {least} to {most:,}.",
            name=name,
            least=least,
            most=most,
        )
        refuse(400, refusal)
    return int(text)


def choice(name: str, choices: Sequence[Choice], default: Choice) -> Choice:
    """One of these words, from the address or the form."""
    wanted = request.values.get(name, "").strip().lower() or default
    chosen = next((each for each in choices if each == wanted), None)
    # Translators: The name and the choices are parts of the address. They stay English.
    refusal = _("The {name} must be {choices}.", name=name, choices=listed(choices, "or"))
    return chosen or refuse(400, refusal)


def read_date(name: str) -> date | None:
    try:
        return date.fromisoformat(request.values[name]) if name in request.values else None
    except ValueError:
        refuse(400, _("Write the date as year-month-day, such as 2026-01-31."))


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
