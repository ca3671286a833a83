"""The puzzle page and its worksheet. All their state is in the address, so nothing is stored."""

import base64
import hashlib
from functools import lru_cache
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from bullscows.analysis.puzzles import (
    LEVEL_TITLES,
    SHEET_PUZZLES,
    Attempt,
    Puzzle,
    puzzles,
    random_seed,
)
from bullscows.coach.constraints import PUZZLE_LEVELS
from bullscows.rules import InvalidCode, Rules
from bullscows.text.language import N_, spoken
from bullscows.web import worksheet
from bullscows.web.guards import POLICY, check_help_is_allowed
from bullscows.web.rules_form import named_rules
from bullscows.web.site import GET_AND_POST, site
from bullscows.web.templating import render
from bullscows.web.visitor import choice, number

pages = Blueprint("puzzle", __name__)

MAX_SEED = 10**12
MAX_ON_A_SHEET = 40
MAX_HINTS = 99
ANY_LEVEL = "any"
# Translators: How hard a puzzle is.
LEVELS = {ANY_LEVEL: N_("Any"), **LEVEL_TITLES}


@pages.route("/puzzle", methods=GET_AND_POST)
def show() -> ResponseReturnValue:
    rules, level = named_rules(), _chosen_level()
    if not request.args.get("seed"):
        return redirect(url_for(".show", rules=rules.name, level=level, seed=random_seed()))
    seed = number("seed", 0, 0, MAX_SEED)
    [puzzle] = site().for_play(_explained, rules, 1, level, seed)
    hints, entry, refusal = puzzle.hints(), request.form.get("entry", ""), None
    taken = min(number("hints", 0, 0, MAX_HINTS), len(hints))
    attempt, action = (
        Attempt(puzzle, taken, request.args.get("end")),
        request.form.get("action", ""),
    )
    if taken or action in ("hint", "why"):
        check_help_is_allowed()
    if request.method == "POST":
        try:
            attempt = attempt.after(action, entry)
        except InvalidCode as error:
            refusal = str(error)
    taken, end = attempt.hints_taken, attempt.end
    address = url_for(
        ".show", rules=rules.name, level=level, seed=seed, hints=taken or None, end=end
    )
    page = render(
        "puzzle.html",
        puzzle=puzzle,
        level=level or ANY_LEVEL,
        levels=LEVELS,
        seed=seed,
        hints=hints[:taken],
        ending=end and puzzle.ending(solved=end == "solved"),
        address=address,
        # A wrong answer leaves the entry empty, ready for the keypad.
        entry=entry if refusal or action in ("hint", "why") else "",
        remark=attempt.remark or (hints[taken - 1].text if taken and not end else None),
        refusal=refusal,
    )
    return page, 422 if refusal else 200, {"Content-Location": address}


@pages.get("/puzzle/worksheet")
def sheet() -> ResponseReturnValue:
    rules, level = named_rules(), _chosen_level()
    count, back = number("count", SHEET_PUZZLES, 1, MAX_ON_A_SHEET), request.args.get("back")
    chosen: dict[str, Any] = {"rules": rules.name, "level": level, "count": count}
    if not request.args.get("seed") or "new" in request.args:
        return redirect(url_for(".sheet", **chosen, seed=random_seed(), back=back, lang=spoken()))
    seed = number("seed", 0, 0, MAX_SEED)
    made = site().for_study(_explained, rules, count, level, seed)
    policy = f"{POLICY}; img-src 'self'; style-src {_hash('css')}; script-src {_hash('js')}"
    page = worksheet.worksheet(made, level, seed, MAX_ON_A_SHEET, back or "")
    # The static site takes the language out of an address, and this puts it back.
    address = url_for(".sheet", **chosen, seed=seed, back=back, lang=spoken())
    return page, {"Content-Security-Policy": policy, "Content-Location": address}


def _chosen_level() -> str | None:
    level = choice("level", (ANY_LEVEL, *PUZZLE_LEVELS), ANY_LEVEL)
    return None if level == ANY_LEVEL else level


@lru_cache(64)  # A class opens the same puzzle together, and each press asks for it again.
def _explained(rules: Rules, count: int, level: str | None, seed: int) -> list[Puzzle]:
    """Puzzles with their steps worked out, so that the worker does that too."""
    return [puzzle for puzzle in puzzles(rules, count, level, seed) if puzzle.steps]


def _hash(kind: str) -> str:
    digest = hashlib.sha256(worksheet.inline(kind).encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"
