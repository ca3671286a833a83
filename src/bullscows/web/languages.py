"""Which language each request is answered in."""

import re
from collections.abc import Iterable
from datetime import timedelta
from functools import cache
from urllib.parse import quote, urlencode
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Request, Response, request

from bullscows.text.language import CATALOGUES, ENGLISH, speaking, spoken

COOKIE = "bullscows_language"  # The last choice, from the menu or an address.
COOKIE_LIFE = timedelta(days=400)
OWN_NAME = re.compile(r'^"Language-Team: *([^<\\]+)', re.MULTILINE)


@cache
def languages() -> dict[str, str]:
    """Each language's own name for itself, by its code."""
    names = {ENGLISH: "English"}
    for path in sorted(CATALOGUES.glob("*.po")):
        found = OWN_NAME.search(path.read_text("utf-8"))
        names[path.stem] = found[1].strip() if found else path.stem
    return names


def best_match(tags: Iterable[str]) -> str | None:
    """Our language for the first of these tags that has one: `es` for `es-MX`."""
    codes = {code.lower(): code for code in languages()}
    wanted = (tag.strip().lower().replace("-", "_") for tag in tags)
    forms = (form for tag in wanted for form in (tag, tag.partition("_")[0]))
    return next((codes[form] for form in forms if form in codes), None)


def language_of(asked: Request) -> str:
    """The language that the address names, or else the last choice, or else the browser's."""
    # Werkzeug's own best match would answer `ko-KR, en;q=0.5` in English.
    accepted = [tag for tag, quality in asked.accept_languages if quality]
    tags = [asked.args.get("lang", ""), asked.cookies.get(COOKIE, ""), *accepted]
    return best_match(tags) or ENGLISH


def in_askers_language(application: WSGIApplication) -> WSGIApplication:
    """The application, speaking each request's language for as long as it answers."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with speaking(language_of(Request(environ))):
            return application(environ, start_response)

    return answer


def note_language(response: Response, is_https: bool = False) -> Response:
    """Say which language a page is in, and remember a choice that the address made.

    A worksheet's address names the language of that sheet, which is not its reader's choice.
    """
    if response.mimetype == "text/html":
        response.headers["Content-Language"] = language_tag()
        response.vary.update(["Accept-Language", "Cookie"])
    is_sheet = request.endpoint == "puzzle.sheet" and response.status_code == 200
    if not is_sheet and (chosen := best_match([request.args.get("lang", "")])):
        response.set_cookie(COOKIE, chosen, COOKIE_LIFE, samesite="Lax", secure=is_https)
    return response


def language_tag(code: str | None = None) -> str:
    """A language, by default the spoken one, as HTML and HTTP write it: `pt-BR` for `pt_BR`."""
    return (code or spoken()).replace("_", "-")


def address_but_language() -> str:
    """The address of this request's page, lacking only a language's code at its end."""
    kept = [pair for pair in request.args.items(multi=True) if pair[0] != "lang"]
    path = quote(request.script_root + request.path) if request.url_rule else "/"
    return f"{path}?{urlencode([*kept, ('lang', '')])}"
