"""What a host gives the application, and the application's caps."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from flask import current_app, request

from bullscows.store.database import Database
from bullscows.text.language import _
from bullscows.web.addresses import is_local

MAX_SITE_CODES = 100_000  # Five digits, with repeats.
MAX_TURNS = 200
MAX_MOVES = 1000  # Of the player's, with scores, hints and undos.
MAX_FORM_BYTES = 100_000
MAX_UPLOAD_BYTES = 5_000_000

GET_AND_POST = ["GET", "POST"]


@dataclass(frozen=True)
class Site:
    """Where the games are kept, how slow work is run, and how players reach the application."""

    database: Database
    hosts: frozenset[str] | None = None  # On loopback, the names that it answers to.
    public_url: str | None = None  # Where players reach it, if that is through a proxy.
    # Each calls a slow function. They are apart, so that a queue of reviews never delays a hint.
    for_play: Callable[..., Any] = operator.call
    for_study: Callable[..., Any] = operator.call
    network_url: str | None = None  # Where it listens on a network. None on loopback.
    in_browser: bool = False  # Whether it is the static site, which has no server.

    @property
    def is_https(self) -> bool:
        return (self.public_url or "").startswith("https:")


class LinkOrigin(NamedTuple):
    """The start of a link, with no slash at its end, and whether other devices can open it."""

    url: str
    reachable: bool


def too_large(max_bytes: int) -> str:
    """The refusal of a form or file that is over its cap."""
    most = f"{max_bytes // 10**6} MB" if max_bytes >= 10**6 else f"{max_bytes // 1000} KB"
    return _("That is too large: the most is {size}.", size=most)


def site() -> Site:
    """The Site of the application that is answering."""
    current: Site = current_app.extensions["bullscows"]
    return current


def link_origin() -> LinkOrigin:
    """How to start a link that the page of this request hands out."""
    here, own = site(), f"http://{request.headers.get('Host', '')}"
    if here.public_url:
        return LinkOrigin(here.public_url, not is_local(here.public_url))
    if here.hosts is None and not is_local(own):
        return LinkOrigin(own, True)
    return LinkOrigin(here.network_url or own, here.network_url is not None)
