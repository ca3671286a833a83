"""The rules that a request asks for, and the form in which a player chooses rules with no name.

An address holds such rules as the form sends them: `rules=custom&length=5&digits=1-8&repeats=1`.
"""

from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from flask import Response, after_this_request, request
from werkzeug.datastructures import MultiDict

from bullscows.rules import MAX_LENGTH, InvalidRules, Rules, TooManyCodes, read_digits
from bullscows.text.language import _
from bullscows.web.site import MAX_SITE_CODES, MAX_TURNS, site

CUSTOM = "custom"
COOKIE = "bullscows_rules"  # The last choice in the form.
COOKIE_LIFE = timedelta(days=400)
TICKED = ("1", "on", "true")


class Fields(NamedTuple):
    """What the form holds, even if no game could be played by it."""

    length: str
    digits: str
    repeats: bool
    nonzero: bool  # Whether a code may not start with 0.
    limit: str

    @staticmethod
    def of(rules: Rules) -> "Fields":
        limit = str(rules.max_guesses or "")
        return Fields(str(rules.length), rules.digits, rules.repeats, not rules.leading_zero, limit)

    @staticmethod
    def read(values: "MultiDict[str, str]") -> "Fields":
        length, limit = (values.get(name, "").strip() for name in ("length", "limit"))
        repeats, nonzero = (values.get(name) in TICKED for name in ("repeats", "nonzero"))
        return Fields(length, "".join(values.getlist("digits")), repeats, nonzero, limit)

    @property
    def query(self) -> dict[str, str]:
        return {name: "1" if v is True else v for name, v in self._asdict().items() if v}

    def rules(self) -> Rules:
        """Raises InvalidRules with the reason, if this site cannot play them."""
        length, limit = _whole(self.length), _whole(self.limit or "0")
        if not length or length > MAX_LENGTH:
            refusal = _("The length must be a whole number from 1 to {most}.", most=MAX_LENGTH)
            raise InvalidRules(refusal)
        if limit is None or limit > MAX_TURNS:
            refusal = _(
                "The guess limit must be from 1 to {most}, or empty for none.", most=MAX_TURNS
            )
            raise InvalidRules(refusal)
        if not (digits := read_digits(self.digits)):
            raise InvalidRules(_("Choose the digits that a code may have."))
        try:
            rules = Rules(length, digits, self.repeats, not self.nonzero, limit)
        except TooManyCodes:
            rules = None
        if rules is None or rules.size > MAX_SITE_CODES:
            raise InvalidRules(
                _(
                    "These rules allow too many codes: this site stops at {most:,}. "
                    "Choose a shorter length, or fewer digits.",
                    most=MAX_SITE_CODES,
                )
            )
        return rules


def named_rules() -> Rules:
    """The named rules that the request asks for."""
    return Rules.named(request.values.get("rules") or "classic")


def game_rules() -> Rules:
    """The rules that the request asks for, named or not, and in hard mode if it asks for that."""
    rules = Fields.read(request.values).rules() if asks_for_custom() else named_rules()
    return replace(rules, hard=asks_for_hard())


def asks_for_custom() -> bool:
    return request.values.get("rules") == CUSTOM


def asks_for_hard() -> bool:
    return request.values.get("hard") in TICKED


def rules_query(rules: Rules) -> dict[str, Any]:
    """What an address needs, to ask for these rules."""
    name = rules.relaxed.name
    board = {"rules": name} if name else {"rules": CUSTOM, **Fields.of(rules).query}
    return {**board, "hard": "1" if rules.hard else None}


def opening_fields(rules: Rules) -> Fields:
    """What the form opens with: these rules if they have no name, or else the last choice."""
    if rules.relaxed.name and (last := request.cookies.get(COOKIE)):
        return Fields.read(MultiDict(parse_qsl(last)))
    return Fields.of(rules)


def remember(rules: Rules) -> None:
    """Keep these rules as the form's last choice."""

    @after_this_request
    def set_cookie(response: Response) -> Response:
        choice = urlencode(Fields.of(rules).query)
        response.set_cookie(COOKIE, choice, COOKIE_LIFE, samesite="Lax", secure=site().is_https)
        return response


def _whole(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 9 else None
