"""The Flask application."""

import mimetypes
import zlib
from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from importlib import import_module

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from bullscows.rules import BullsCowsError
from bullscows.store.database import StoreError
from bullscows.text.language import _
from bullscows.web import guards, mending
from bullscows.web.languages import in_askers_language, note_language
from bullscows.web.refusal import Refusal
from bullscows.web.site import MAX_FORM_BYTES, Site, too_large
from bullscows.web.site import site as current_site
from bullscows.web.templating import render

PAGES = "games", "groups", "review", "solver", "puzzle", "records", "progress", "check", "tasks"
# Python takes types from Windows' registry, and a browser refuses a script that it calls text.
STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
GZIP = 16 + zlib.MAX_WBITS  # How zlib is asked for that format.


def create_app(site: Site, pages: Iterable[str] = PAGES) -> Flask:
    """The application with the pages of these modules. Most of them import NumPy."""
    for ending, kind in STATIC_TYPES.items():
        mimetypes.add_type(kind, ending)
    app = Flask(__name__)
    app.extensions["bullscows"] = site
    app.config["MAX_CONTENT_LENGTH"] = MAX_FORM_BYTES
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = timedelta(minutes=10)
    app.url_map.strict_slashes = False  # Links get retyped, and chat programs add a slash.
    app.wsgi_app = in_askers_language(app.wsgi_app)  # type: ignore[method-assign,assignment]
    app.after_request(partial(note_language, is_https=site.is_https))
    app.before_request(guards.check_request)
    app.before_request(mending.redirect_to_mended)
    app.after_request(guards.finish_response)
    app.after_request(_compress_static)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(BullsCowsError, _bad_input)
    app.register_error_handler(StoreError, _store_trouble)
    for name in pages:
        app.register_blueprint(import_module(f"bullscows.web.{name}").pages)
    return app


def _compress_static(response: Response) -> Response:
    """Send styles and scripts in gzip, since a whole class fetches them over one Wi-Fi."""
    if request.endpoint == "static" and response.status_code == 200:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.data = zlib.compress(response.data, wbits=GZIP)
            response.content_encoding = "gzip"
    return response


def _http_error(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, Refusal):
        message = error.description
    elif isinstance(error, RequestEntityTooLarge):
        message = too_large(request.max_content_length or 0)
    elif isinstance(error, NotFound):
        message = _("There is no such page.")
    else:  # Werkzeug's own description is in English.
        message = _("The server could not answer that request.")
    return render("error.html", message=message), error.code or 500, error.get_headers()


def _bad_input(error: BullsCowsError) -> ResponseReturnValue:
    return render("error.html", message=str(error)), 400


def _store_trouble(error: StoreError) -> ResponseReturnValue:
    """Tell the player to wait. The cause names a path, so it goes to whoever runs the server."""
    current_site().database.warn_once(str(error))
    message = _("The server cannot reach its stored games just now. Try again in a moment.")
    if current_site().in_browser:
        message = _(
            "Your games are kept for a newer version of this site. Reload the page to get it."
        )
    return render("error.html", message=message), 503
