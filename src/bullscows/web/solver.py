"""The solver page. Its address holds the clues, so a position can be reloaded and shared."""

from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from bullscows.analysis.advice import Advice, advice_for
from bullscows.analysis.conflict import Conflict
from bullscows.analysis.solution import solution_of
from bullscows.budget import ADVICE_SECONDS, Budget
from bullscows.reader.choice import RuleChoice
from bullscows.reader.clues import Reading, read_input, unmistakably
from bullscows.rules import BullsCowsError
from bullscows.web.site import GET_AND_POST, site
from bullscows.web.templating import render
from bullscows.web.visitor import check_size

SWITCHES = {"repeats": "Digits may repeat", "hard": "Hard mode"}
OPTIONS_SHOWN = 5
MAX_ADDRESS_LENGTH = 4000  # Proxies commonly refuse a request line of 8 KB, and some half of that.

pages = Blueprint("solver", __name__)


@pages.route("/solve", methods=GET_AND_POST)
def show() -> ResponseReturnValue:
    given = request.form if request.method == "POST" else request.args
    text = given.get("clues", "")
    choice = RuleChoice(given.get("rules"), {name: True for name in SWITCHES if name in given})
    page = {"text": text, "choice": choice, "SWITCHES": SWITCHES}
    if request.method != "POST" and "clues" not in given:
        return render("solver.html", **page)
    address = _address(text, choice)
    if address and "redirect" in request.form:  # So that Back and reload need not post again.
        return redirect(address, 303)
    try:
        reading, conflict, found = site().for_study(_solved, text, choice, Budget(ADVICE_SECONDS))
    except BullsCowsError as refusal:
        html, status = render("solver.html", refusal=refusal, **page), 422
    else:
        address = address or _short_address(reading, choice)
        page |= {"reading": reading, "conflict": conflict, "found": found, "address": address}
        html, status = render("solver.html", unmistakably=unmistakably, **page), 200
    return html, status, {"Content-Location": address or url_for(".show")}


def _solved(
    text: str, choice: RuleChoice, budget: Budget
) -> tuple[Reading, Conflict | None, Advice | None]:
    reading = read_input(choice, text.encode() if text.strip() else None)
    check_size(reading.rules)
    solution = solution_of(reading.rules, reading.clues, budget, top=OPTIONS_SHOWN)
    return (
        reading,
        solution.conflict,
        None if solution.conflict else advice_for(solution, reading.spell),
    )


def _address(text: str, choice: RuleChoice) -> str | None:
    switches: dict[str, Any] = dict.fromkeys(choice.changes, "on")
    address = url_for(".show", clues=text, rules=choice.name or None, **switches)
    return address if len(address) <= MAX_ADDRESS_LENGTH else None


def _short_address(reading: Reading, choice: RuleChoice) -> str | None:
    """For a long paste: its clues alone, if the form can give its rules."""
    rules = reading.rules
    choice = RuleChoice(
        rules.relaxed.name or choice.name, {name: True for name in SWITCHES if getattr(rules, name)}
    )
    same = choice.rules(length=choice.length or rules.length) == rules
    return _address("\n".join(clue.short for clue in reading.clues), choice) if same else None
