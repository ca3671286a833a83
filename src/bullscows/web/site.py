"""What the routes share: the server's resources, its caps, and the player behind a request."""

import hashlib
from dataclasses import dataclass, field

from flask import abort, current_app, g, request

from bullscows.modes.start import Lobby
from bullscows.rules import InvalidRules, Rules
from bullscows.store.database import Database
from bullscows.store.games import Store
from bullscows.store.record import Record
from bullscows.web.analysts import Analysts

MOST_CODES = 100_000  # Five digits, with repeats.
MOST_TURNS = 200
MOST_FORM_BYTES = 100_000
MOST_UPLOAD_BYTES = 5_000_000

GET_AND_POST = ["GET", "POST"]


@dataclass(frozen=True)
class Site:
    database: Database
    hosts: frozenset[str] | None = None  # The names that it answers to. None for any.
    public_url: str | None = None  # Where players reach it, if that is through a proxy.
    # Two pools, so that a queue of reviews never delays a hint or an opponent's move.
    for_play: Analysts = field(default_factory=Analysts)
    for_study: Analysts = field(default_factory=Analysts)

    def close(self) -> None:
        self.for_play.close()
        self.for_study.close()
        self.database.close()


def site() -> Site:
    current: Site = current_app.extensions["bullscows"]
    return current


def store() -> Store:
    """This player's games. The database holds only a hash of the cookie that opens them."""
    if request.method == "POST" and g.new_player:
        abort(400, "This site needs its one cookie to keep your games. Allow it, and try again.")
    return Store(site().database, hashlib.sha256(g.cookie.encode()).hexdigest()[:32])


def lobby() -> Lobby:
    return Lobby(store(), site().for_play)


def own_game(game_id: str) -> Record:
    return store().get(game_id) or abort(404, "There is no such game among yours.")


def chosen_rules() -> Rules:
    return Rules.named(request.values.get("rules") or "classic")


def check_size(rules: Rules) -> None:
    if rules.size > MOST_CODES:
        raise InvalidRules(
            f"These rules allow {rules.size:,} codes, and this site stops at {MOST_CODES:,}. "
            "The terminal program takes larger boards."
        )


def number(name: str, default: int, least: int, most: int) -> int:
    """A whole number from the address or the form."""
    text = request.values.get(name, "").strip() or str(default)
    if not (text.isdecimal() and len(text) <= len(str(most)) and least <= int(text) <= most):
        abort(400, f"The {name} must be a whole number from {least} to {most:,}.")
    return int(text)
