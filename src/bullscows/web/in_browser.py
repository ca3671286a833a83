"""The application inside the player's own browser, as the static site's worker runs it."""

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
from bullscows.web.templating import render
from bullscows.web.visitor import player_of

Route = tuple[str, str, list[str]]  # A rule, its endpoint and its methods.

PLAIN_PAGES = "games", "records", "check"  # These start without NumPy.
ONLY_COOKIE = "0" * 64  # Stored games belong to its player, so it may never change.
LACKS_MODULE = 424  # The page then fetches the pack that has it, and asks again.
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
        """The response at the end of any redirects, and its address."""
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
            "body": _for_shell(response.text).encode() if is_page else response.data,
        }

    def adopt(self, text: str) -> bool:
        """Take in a game that the first screen played, as JSON. False if the database refuses."""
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
        except StoreError:  # A newer build has been there, and will take it in.
            return False
        return True

    def changed_file(self) -> bytes | None:
        """The database, if it differs from what the browser has stored."""
        self._database.close()  # That moves its log into the file.
        data = self._database.path.read_bytes() if self._database.path.exists() else b""
        return None if data == self._stored else data

    def note_stored(self, data: bytes) -> None:
        self._stored = data

    def take_file(self, data: bytes) -> None:
        """Go on from the database that the browser has stored, adding any moves that it lacks."""
        own = self._store.history() if self.changed_file() else []
        self._database.close()
        self._database.path.write_bytes(data)
        self._stored = data
        if own:
            with suppress(StoreError):  # A newer build has been there, and the next page says so.
                self._store.merge(own)

    def _note_unstored(self) -> None:
        """The worker stores the file before each request, so a change means that it could not."""
        g.unstored = request.blueprint == "records" and self.changed_file() is not None

    @cached_property
    def _whole_app(self) -> Flask:
        return create_app(self._site, PAGES)

    def _other_page(self, **_arguments: object) -> Any:
        if request.blueprint == "groups":
            return render("error.html", heading=_("Group game"), message=_(NEEDS_SERVER)), 501
        return Response.from_app(self._whole_app, request.environ)


def all_routes() -> list[Route]:
    rules = create_app(Site(Database(Path()))).url_map.iter_rules()
    return [(each.rule, each.endpoint, sorted(each.methods or ())) for each in rules]


def _for_shell(page: str) -> str:
    """The page with its styles inside, and its links behind a #. Escaped text holds no quote."""
    page = re.sub(r'<link rel="stylesheet" href="/static/(.+?)">', lambda m: _style(m[1]), page)
    return page.replace(' href="/static/', ' href="').replace(' href="/', ' href="#/')


@cache
def _style(name: str) -> str:
    return f"<style>{(files('bullscows.web') / 'static' / name).read_text('utf-8')}</style>"
