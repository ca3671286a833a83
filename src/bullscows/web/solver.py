"""The solver page. Its address holds the text and any answers, so it can be reloaded and shared.

An answer's field is named after the line that it is about, so it outlives changes to other lines.
"""

import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from bullscows.analysis.advice import Advice, advice_for
from bullscows.analysis.conflict import Conflict
from bullscows.analysis.solution import solution_of
from bullscows.budget import ADVICE_SECONDS, Budget
from bullscows.reader.choice import RuleChoice
from bullscows.reader.clues import Draft, Reading, unmistakably
from bullscows.reader.doubts import Doubt
from bullscows.reader.lines import Entry, Line, Role
from bullscows.rules import CLASSIC, MAX_LENGTH, BullsCowsError, Score
from bullscows.web.site import GET_AND_POST, site
from bullscows.web.templating import render
from bullscows.web.visitor import check_size

SWITCHES = {"repeats": "Digits may repeat", "hard": "Hard mode"}
OPTIONS_SHOWN = 5
MAX_ADDRESS_LENGTH = 4000  # Proxies commonly refuse a request line of 8 KB, and some half of that.
LEFT_OUT = "out"

pages = Blueprint("solver", __name__)


class ClueRow(NamedTuple):
    """A clue that can be corrected. Its fields are `guess-KEY` and `score-KEY`."""

    key: str
    entry: Entry
    as_read: Score | None


@dataclass
class Sheet:
    """A text as the page shows it, with the answers of the form applied."""

    draft: Draft
    doubts: dict[str, Doubt] = field(default_factory=dict)  # By their fields' names.
    rows: list[ClueRow] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)  # The fields that change anything.


@pages.route("/solve", methods=GET_AND_POST)
def show() -> ResponseReturnValue:
    given = (request.form if request.method == "POST" else request.args).to_dict()
    text, rated = given.get("clues", ""), given.get("guess", "").strip()
    choice = RuleChoice(given.get("rules"), {name: True for name in SWITCHES if name in given})
    page: dict[str, Any] = {"text": text, "rated": rated, "choice": choice, "SWITCHES": SWITCHES}
    page |= {"scores": _scores(CLASSIC.length)}
    if request.method != "POST" and "clues" not in given:
        return render("solver.html", **page)
    address, status = _address(text, choice, rated), 422
    try:
        sheet = site().for_study(_sheet, text, choice, given)
        address = _address(text, choice, rated, **sheet.answers)
        if address and "redirect" in request.form:  # So that Back and reload need not post again.
            return redirect(address, 303)
        draft = sheet.draft
        page |= {"sheet": sheet, "reading": draft.so_far(), "scores": _scores(draft.length)}
        page |= {"problems": draft.problems, "used": set(draft.entries)}
        if not (page["problems"] or sheet.doubts.keys() - sheet.answers.keys()):
            reading = draft.finish()
            address = address or _short_address(reading, choice, rated)
            page["conflict"], page["found"] = site().for_study(
                _solved, reading, rated, Budget(ADVICE_SECONDS)
            )
            status = 200
    except BullsCowsError as refusal:
        page["refusal"] = refusal
    html = render(
        "solver.html", address=address, unmistakably=unmistakably, LEFT_OUT=LEFT_OUT, **page
    )
    return html, status, {"Content-Location": address or url_for(".show")}


def _sheet(text: str, choice: RuleChoice, given: Mapping[str, str]) -> Sheet:
    """Read a text, and apply the answers that were given about it."""
    sheet = Sheet(draft := Draft(choice, text.encode() if text.strip() else None))
    if not _settle_doubts(sheet, given):
        return sheet
    seen, scores = Counter[str](), _scores(MAX_LENGTH)
    for entry in list(draft.entries):
        seen[source := entry.guess + "".join(line.text for line in entry.lines)] += 1
        key = _key(f"{source} {seen[source]}")
        sheet.rows.append(ClueRow(key, entry, entry.score))
        guess, picked = given.get(f"guess-{key}", entry.guess), given.get(f"score-{key}", "")
        sheet.answers |= {f"guess-{key}": guess} if guess != entry.guess else {}
        sheet.answers |= {f"score-{key}": picked} if picked else {}
        if picked == LEFT_OUT:
            draft.leave_out(entry)
        elif picked or guess != entry.guess:
            draft.answer(entry, guess, scores.get(picked, entry.score))
    for name, guess in given.items():
        picked = given.get(name.replace("guess", "score"), "")
        if name.startswith("guess-added") and guess.strip() and picked != LEFT_OUT:
            key = f"added{len(sheet.rows)}"
            entry = Entry(Role.GUESS, [Line(0, "", "", is_typed=True)])
            sheet.rows.append(ClueRow(key, entry, None))
            sheet.answers |= {f"guess-{key}": guess, f"score-{key}": picked}
            draft.answer(entry, guess, scores.get(picked))
    _settle_doubts(sheet, given)
    return sheet


def _settle_doubts(sheet: Sheet, given: Mapping[str, str]) -> bool:
    """Apply the answer to each doubt in turn. False if one has no answer yet."""
    while doubt := sheet.draft.doubt:
        name = "doubt-" + _key("".join([doubt.question, *(line.text for line in doubt.lines)]))
        sheet.doubts[name] = doubt
        if given.get(name) not in doubt.numbered:
            return False
        sheet.answers[name] = given[name]
        sheet.draft.choose(doubt, doubt.numbered[given[name]])
    return True


def _scores(length: int) -> dict[str, Score]:
    """Every score that can happen, by its short form."""
    every = (
        Score(bulls, cows) for bulls in range(length + 1) for cows in range(length + 1 - bulls)
    )
    return {score.short: score for score in every if score != (length - 1, 1)}


def _key(text: str) -> str:
    return f"{zlib.crc32(text.encode()):x}"


def _solved(reading: Reading, rated: str, budget: Budget) -> tuple[Conflict | None, Advice | None]:
    check_size(reading.rules)
    solution = solution_of(
        reading.rules, reading.clues, budget, top=OPTIONS_SHOWN, guesses=[rated] if rated else []
    )
    return solution.conflict, None if solution.conflict else advice_for(solution, reading.spell)


def _address(text: str, choice: RuleChoice, rated: str, **answers: str) -> str | None:
    fields: dict[str, Any] = dict.fromkeys(choice.changes, "on") | answers
    address = url_for(".show", clues=text, rules=choice.name or None, **fields, guess=rated or None)
    return address if len(address) <= MAX_ADDRESS_LENGTH else None


def _short_address(reading: Reading, choice: RuleChoice, rated: str) -> str | None:
    """For a long paste: its clues alone, if the form can give its rules."""
    rules = reading.rules
    choice = RuleChoice(
        rules.relaxed.name or choice.name, {name: True for name in SWITCHES if getattr(rules, name)}
    )
    same = choice.rules(length=choice.length or rules.length) == rules
    return (
        _address("\n".join(clue.short for clue in reading.clues), choice, rated) if same else None
    )
