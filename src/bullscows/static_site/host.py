"""The application inside the player's own browser, as worker.js runs it.

There is no server: each request is a call of `BrowserHost.answer`. The database is a file in
Pyodide's memory, which the worker copies to and from the browser's storage.
"""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, cached_property, reduce
from importlib.resources import files
from pathlib import Path
from typing import Any

from flask import Flask, Response, g, request
from jinja2 import ModuleLoader
from werkzeug.test import Client

from bullscows.play import modes
from bullscows.play.moves import Move
from bullscows.play.state import State
from bullscows.referee import Lobby
from bullscows.rules import CLASSIC
from bullscows.store.database import Database, StoreError
from bullscows.store.games import Store
from bullscows.store.record import timestamp
from bullscows.text.language import N_, _
from bullscows.web import rules_form
from bullscows.web.app import PAGES, create_app
from bullscows.web.guards import COOKIE
from bullscows.web.site import Site
from bullscows.web.templating import environment, render
from bullscows.web.visitor import player_of

Route = tuple[str, str, list[str]]  # A rule, its endpoint and its methods.

ROUTES, TEMPLATES = "routes.json", "templates"  # The build puts these beside our package.
PLAIN_PAGES = "games", "records", "check"  # These pages work before NumPy has arrived.
# The cookie of the site's one player. Stored games belong to that player, so it may never change.
ONLY_COOKIE = "0" * 64
# The status of a request that needs a later pack. The page then fetches that, and asks again.
LACKS_MODULE = 424
NEEDS_SERVER = N_(
    "Group games need a server that all the players can reach, and this site runs in your browser "
    "alone. To host one, run “bullscows serve” on a computer. A challenge link works here."
)


class BrowserHost:
    """Answers one tab's requests. `routes` lets it link to pages that it has not imported yet."""

    def __init__(self, path: Path, url: str, routes: Sequence[Route]) -> None:
        self._database = Database(path)
        self._site = Site(self._database, public_url=f"{url}#", in_browser=True)
        self._store, self._stored = Store(self._database, player_of(ONLY_COOKIE)), b""
        app = create_app(self._site, PLAIN_PAGES)
        for rule, endpoint, methods in routes:
            if endpoint.partition(".")[0] not in (*PLAIN_PAGES, "static"):
                app.add_url_rule(rule, endpoint, self._other_page, methods=methods)
        app.register_error_handler(ImportError, lambda error: (str(error), LACKS_MODULE))
        app.before_request(self._note_unstored)
        self._client = Client(app)
        self._client.set_cookie(COOKIE, ONLY_COOKIE)

    def answer(
        self, method: str, address: str, headers: Mapping[str, str], body: bytes
    ) -> dict[str, Any]:
        """Answer a request, following any redirects. The result is a dict, for JavaScript."""
        if last_rules := headers.get("last-rules"):
            self._client.set_cookie(rules_form.COOKIE, last_rules)
        response = self._client.open(
            address, method=method, headers=dict(headers), data=body, follow_redirects=True
        )
        is_page = response.mimetype == "text/html"
        chosen = self._client.get_cookie(rules_form.COOKIE)
        return {
            "lastRules": chosen and chosen.decoded_value,
            "address": response.request.full_path.removesuffix("?"),
            "status": response.status_code,
            "headers": dict(response.headers),
            "body": for_shell(response.text).encode() if is_page else response.data,
        }

    def adopt(self, text: str) -> bool:
        """Store a game that the first screen played, given as JSON. False if that fails."""
        game = json.loads(text)
        started, updated = (
            timestamp(datetime.fromtimestamp(game[key] / 1000, UTC))
            for key in ("started", "updated")
        )
        setup = State("solo", CLASSIC, game["secret"], id=game["id"], started=started)
        state = reduce(modes.apply, (Move("guess", code) for code in game["guesses"]), setup)
        Lobby(self._store).settle_last_game()
        try:
            self._store.merge([state._replace(updated=updated)])
        except StoreError:  # The database is a newer build's, and that build will adopt the game.
            return False
        return True

    def changed_file(self) -> bytes | None:
        """The database's bytes, or None if they are those that the browser has stored."""
        self._database.close()  # That moves SQLite's log of recent changes into the file.
        data = self._database.path.read_bytes() if self._database.path.exists() else b""
        return None if data == self._stored else data

    def note_stored(self, data: bytes) -> None:
        """Remember that the browser has stored these bytes of the database."""
        self._stored = data

    def take_file(self, data: bytes) -> None:
        """Switch to a database that another tab has stored, and add any moves that it lacks."""
        own = self._store.history() if self.changed_file() else []
        self._database.close()
        self._database.path.write_bytes(data)
        self._stored = data
        if own:
            with suppress(StoreError):  # It is a newer build's, and the next page says so.
                self._store.merge(own)

    def _note_unstored(self) -> None:
        """Tell the History page whether there are games that the browser could not store.

        The worker stores the file before each request, so any change that is left was refused.
        """
        g.unstored = request.blueprint == "records" and self.changed_file() is not None

    @cached_property
    def _whole_app(self) -> Flask:
        return create_app(self._site, PAGES)

    def _other_page(self, **_arguments: object) -> Any:
        """Answer for a page that is not in PLAIN_PAGES. That imports all the other pages."""
        if request.blueprint == "groups":
            return render("error.html", heading=_("Group game"), message=_(NEEDS_SERVER)), 501
        return Response.from_app(self._whole_app, request.environ)


def start(url: str) -> BrowserHost:
    """The host for the site at this address, with the routes and templates that the build made."""
    beside = Path(__file__).parents[2]
    environment.loader = ModuleLoader(beside / TEMPLATES)
    return BrowserHost(Path("/tmp/games.sqlite"), url, json.loads((beside / ROUTES).read_bytes()))


def all_routes() -> list[Route]:
    """Every route of the application. The build lists them, so that a browser need not."""
    rules = create_app(Site(Database(Path()))).url_map.iter_rules()
    return [(each.rule, each.endpoint, sorted(each.methods or ())) for each in rules]


def for_shell(page: str) -> str:
    """A page as the shell needs it: with its styles inside it, and with `#/daily` for `/daily`.

    A player's own text is never changed, since escaping leaves no plain quotation mark in it.
    """
    page = re.sub(r'<link rel="stylesheet" href="/static/(.+?)">', lambda m: _style(m[1]), page)
    return page.replace(' href="/static/', ' href="').replace(' href="/', ' href="#/')


@cache
def _style(name: str) -> str:
    return f"<style>{(files('bullscows.web') / 'static' / name).read_text('utf-8')}</style>"
