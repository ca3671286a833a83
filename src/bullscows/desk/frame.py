"""What every page of the desk shares: its routes, templates, styles and errors."""

from importlib.resources import files

from flask import Blueprint, Response, abort, current_app
from flask.typing import ResponseReturnValue
from jinja2 import PackageLoader
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from bullscows.classroom import report
from bullscows.desk.desk import Desk
from bullscows.rules import BullsCowsError
from bullscows.text.language import _
from bullscows.text.words import listed, visible
from bullscows.web.site import MAX_UPLOAD_BYTES, too_large
from bullscows.web.templating import environment as site_environment

# By its name, the package that has each file, and its type.
STATIC = {
    "site.css": ("bullscows.web", "text/css"),
    "icon.svg": ("bullscows.web", "image/svg+xml"),
    "desk.css": ("bullscows.desk", "text/css"),
}

pages = Blueprint("desk", __name__)
environment = site_environment.overlay(loader=PackageLoader("bullscows.desk"))


@pages.get("/static/<name>")
def static(name: str) -> Response:
    package, kind = STATIC.get(name) or abort(404)
    return Response((files(package) / "static" / name).read_bytes(), mimetype=kind)


@pages.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    message = _("The server could not answer that request.")
    if isinstance(error, RequestEntityTooLarge):
        message = too_large(MAX_UPLOAD_BYTES)
    elif error.code == 404:
        message = _("There is no such page.")
    return environment.get_template("trouble.html").render(message=message), error.code or 500


@pages.app_errorhandler(BullsCowsError)
def trouble(error: BullsCowsError) -> ResponseReturnValue:
    """A decision could not be read or saved, or the sandbox would not start."""
    return environment.get_template("trouble.html").render(message=str(error)), 503


def current_desk() -> Desk:
    """That of the application that is answering."""
    desk: Desk = current_app.extensions["desk"]
    return desk


def render(template: str, **values: object) -> str:
    desk = current_desk()
    checks = {each.name: each for each in desk.assignment.reworded().checks}
    shared = {
        "desk": desk,
        "checks": checks,
        "report": report,
        "listed": listed,
        "visible": visible,
    }
    return environment.get_template(template).render(shared | values, left=len(desk.questions()))
