"""What is checked before every request, and added to every response."""

import re
import secrets
from datetime import timedelta

from flask import Request, Response, abort, g, request

from bullscows.text.language import _
from bullscows.web.addresses import name_in
from bullscows.web.refusal import refuse
from bullscows.web.site import site
from bullscows.web.templating import render
from bullscows.web.visitor import HELPERS, HOST_COOKIE, unaided_round

COOKIE = "bullscows_player"
COOKIE_FORM = re.compile("[0-9a-f]{64}")
COOKIE_LIFE = timedelta(days=400)  # The longest that browsers allow. Each visit renews it.

POLICY = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; form-action 'self'"
HEADERS = {
    "Content-Security-Policy": (
        f"{POLICY}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"
    ),
    "Cache-Control": "no-store",  # So that Back shows a game as it stands now.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def check_request() -> None:
    """Refuse an unknown host name or another site's form, and find out who the player is."""
    # A page elsewhere can point a name of its own at a loopback address. Flask's TRUSTED_HOSTS
    # cannot do this check: it refuses [::1], and any name with an underscore.
    hosts, host = site().hosts, request.headers.get("Host", "localhost")
    if hosts is not None and name_in(f"//{host}") not in hosts:
        refuse(400, _("This server does not answer to that host name."))
    if request.method == "POST" and is_cross_site(request, site().public_url):
        refuse(403, _("That form was sent from another site, so it was refused."))
    cookie = request.cookies.get(COOKIE, "")
    g.new_player = not COOKIE_FORM.fullmatch(cookie)
    g.cookie = secrets.token_hex(32) if g.new_player else cookie
    if str(request.url_rule) in HELPERS:
        check_help_is_allowed()


def check_help_is_allowed(group_id: str | None = None) -> None:
    """Refuse a player who is in a group's round without hints, until their game there is over.

    Any game could be given that round's clues, except one whose secret another host has set. So
    help with a game in the group `group_id` is left to that group's host, unless this is the host.
    """
    if group_id and HOST_COOKIE + group_id not in request.cookies:
        return
    if blocking := unaided_round():
        abort(Response(render("group_unaided.html", blocking=blocking), 403))


def finish_response(response: Response) -> Response:
    """Add the security headers, and set or renew the player's cookie."""
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    is_page = "cookie" in g and request.endpoint not in ("static", None)
    if is_page and (g.new_player or request.method == "GET"):
        # Lax, not Strict: following a friend's challenge link must not make a new player.
        response.set_cookie(
            COOKIE, g.cookie, COOKIE_LIFE, httponly=True, samesite="Lax", secure=site().is_https
        )
    return response


def is_cross_site(asked: Request, public_url: str | None = None) -> bool:
    """Whether a browser says that the form is from another site. Other clients have no cookie."""
    if asked.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        return True
    host = asked.headers.get("Host", "localhost")
    return asked.origin not in (None, public_url, f"http://{host}", f"https://{host}")
