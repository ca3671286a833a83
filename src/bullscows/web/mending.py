"""Addresses that were spoilt on their way to the player, and where they were meant to lead."""

import re
from urllib.parse import quote, unquote

from flask import redirect, request
from flask.typing import ResponseReturnValue

from bullscows.text.words import CLOSING_MARKS

# An address that stands where the query should, as in /?/c/TOKEN.
PATH_AS_QUERY = re.compile(r"\w*(/|%2F)", re.IGNORECASE)
# The punctuation that a sentence left at an address's end, as it is or escaped.
_MARKS = (re.escape(form) for mark in CLOSING_MARKS for form in (mark, quote(mark, safe="")))
CLOSING = re.compile(f"(?:{'|'.join(_MARKS)}){{1,5}}$")


def redirect_to_mended() -> ResponseReturnValue | None:
    """Lead to the address that was meant, since this one could start another game in silence."""
    if request.method != "GET":
        return None
    query = quote(request.query_string, safe="/?&=%+")
    if request.path == "/" and PATH_AS_QUERY.match(query):
        return redirect(_on_this_site(query if "/" in query else unquote(query)))
    address = f"{quote(request.path)}?{query}" if query else quote(request.path)
    # The solver's text may well end in a full stop of its own.
    if (ending := CLOSING.search(address)) and [*request.args][-1:] != ["clues"]:
        return redirect(_on_this_site(address[: ending.start()]))
    return None


def _on_this_site(address: str) -> str:
    """The address with one slash at its start. With two, it would name another site."""
    return "/" + quote(address.lstrip("/"), safe="/?&=%+")
