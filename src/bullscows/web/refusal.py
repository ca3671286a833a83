"""Turning a request down, with a reason for the visitor."""

from typing import NoReturn

from werkzeug.exceptions import HTTPException


class Refusal(HTTPException):
    """An error whose description is ours, and so is in the visitor's language."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.code = status


def refuse(status: int, reason: str) -> NoReturn:
    """End the request with this status, on a page that gives the reason."""
    raise Refusal(status, reason)
