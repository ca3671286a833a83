"""Addresses that were spoilt on their way to the player, and where they were meant to lead."""

import re
from urllib.parse import quote, unquote

from flask import Response, redirect, request
from flask.typing import ResponseReturnValue

from bullscows.words import CLOSING_MARKS

# An address that stands where the query should, as in /?/c/TOKEN.
PATH_AS_QUERY = re.compile(r"\w*(/|%2F)", re.IGNORECASE)


def follow_path_in_query() -> ResponseReturnValue | None:
    """Lead to the address behind the ?, since the front page would start another game instead."""
    query = request.query_string.decode("latin-1")
    if request.path != "/" or request.method != "GET" or not PATH_AS_QUERY.match(query):
        return None
    return redirect(_on_this_site(query if "/" in query else unquote(query)))


def retry_without_punctuation(response: Response) -> Response:
    """Try a refused address again without the full stop or bracket that a sentence left on it."""
    if request.method != "GET" or response.status_code not in (400, 404):
        return response
    address = request.full_path.removesuffix("?")
    if (bare := unquote(address).rstrip(CLOSING_MARKS)) == unquote(address):
        return response
    return Response(status=302, headers={"Location": _on_this_site(bare)})


def _on_this_site(address: str) -> str:
    """The address with one slash at its start. With two, it would name another site."""
    return "/" + quote(address.lstrip("/"), safe="/?&=%+")
