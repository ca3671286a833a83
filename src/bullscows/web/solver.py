"""The solver page. Its address holds the text and any answers, so it can be reloaded and shared.

An answer's field is named after the line that it is about, so it outlives the mending of another
line. It does not outlive a new text, even one that has the same line.
An added clue is written into the text, so it goes when another text is pasted over that.
"""

import re
import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from bullscows.analysis.advice import advice_for
from bullscows.analysis.solution import guess_to_rate, solution_of
from bullscows.reader.choice import RuleChoice
from bullscows.reader.draft import Draft
from bullscows.reader.questions.doubts import Doubt
from bullscows.reader.reading import Reading, unmistakably
from bullscows.reader.steps.given import PickedClue
from bullscows.rules import (
    CLASSIC,
    MAX_LENGTH,
    BullsCowsError,
    InvalidCode,
    Score,
    read_digits,
)
from bullscows.text.language import N_
from bullscows.web.site import GET_AND_POST, site
from bullscows.web.templating import render
from bullscows.web.visitor import check_size
from bullscows.work.budget import ADVICE_SECONDS, Budget

SWITCHES = {"repeats": N_("Digits may repeat"), "hard": N_("Hard mode")}
OPTIONS_SHOWN = 5
MAX_ADDRESS_LENGTH = 4000  # Proxies commonly refuse a request line of 8 KB, and some half of that.
LINES_COMPARED = 200
LEFT_OUT = "out"
ANSWER_FIELD = re.compile(r".+-[0-9a-f]+")  # Its name ends in the key of a line.
ADDED_LINE = re.compile(r"^\+ (.+) = (\d\d?)B(\d\d?)C\s*?$", re.MULTILINE)

pages = Blueprint("solver", __name__)


class ClueRow(NamedTuple):
    """A clue that can be corrected. Its fields are `guess-KEY` and `score-KEY`."""

    key: str
    place: int  # Of its entry in the draft.
    as_read: Score | None


@dataclass
class Sheet:
    """A text as the page shows it, with the answers of the form applied."""

    draft: Draft
    doubts: dict[str, Doubt] = field(default_factory=dict)  # By their fields' names.
    rows: list[ClueRow] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)  # The fields that change anything.
    # By the place of each clue that took another's score, the place of the one that was answered.
    copies: dict[int, int] = field(default_factory=dict)


@pages.route("/solve", methods=GET_AND_POST)
def show() -> ResponseReturnValue:
    given = (request.form if request.method == "POST" else request.args).to_dict()
    text, half_added = _with_added(given)
    if _is_another_text(text, given.get("asked_about", "").split()):
        given = {name: given[name] for name in given if not ANSWER_FIELD.fullmatch(name)}
    rated = given.get("guess", "").strip()
    settings = {name: given[name] for name in ("rules", "digits", *SWITCHES) if given.get(name)}
    page: dict[str, Any] = {"text": text, "settings": settings, "SWITCHES": SWITCHES}
    page |= {"scores": _scores(CLASSIC.length), "half_added": half_added, "LEFT_OUT": LEFT_OUT}
    page["line_keys"] = _line_keys(text)
    if request.method != "POST" and "clues" not in given:
        return render("solver.html", **page)
    address, status = _address(text, rated, settings), 422
    try:
        sheet = site().for_study(_sheet, text, _choice(settings), given)
        address = _address(text, rated, settings | sheet.answers)
        if address and "redirect" in request.form and not half_added:
            return redirect(address, 303)  # So that Back and reload need not post again.
        draft = sheet.draft
        page |= {"sheet": sheet, "reading": draft.so_far(), "scores": _scores(draft.length)}
        page["problems"] = draft.problems
        if not (page["problems"] or sheet.doubts.keys() - sheet.answers.keys()):
            reading = draft.finish()
            address = address or _short_address(reading, rated, settings)
            guess = rated and draft.digits_in(rated)
            page |= site().for_study(_solved, reading, guess, Budget(ADVICE_SECONDS))
            status = 422 if half_added or page["unrated"] else 200
            if other := page["other_rules"]:
                changed = {"digits": other.digits, "repeats": "on" * other.rules.repeats}
                page["other_address"] = _address(text, "", settings | sheet.answers | changed)
    except BullsCowsError as refusal:
        page["refusal"] = refusal
    html = render("solver.html", address=address, unmistakably=unmistakably, **page)
    return html, status, {"Content-Location": address or url_for(".show")}


def _with_added(given: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """The text with the clue of "Add a clue" below it, or else the half that was given of one."""
    text, guess = given.get("clues", ""), " ".join(given.get("guess-added", "").split())
    picked = given.get("score-added", "")
    if guess and (score := _scores(MAX_LENGTH).get(picked)):
        return f"{text.rstrip()}\n+ {guess} = {score.short}".lstrip("\n"), {}
    return text, {"guess": guess, "picked": picked} if guess or picked else {}


def _line_keys(text: str) -> list[str]:
    return [_key(line.strip()) for line in text.splitlines()[:LINES_COMPARED] if line.strip()]


def _is_another_text(text: str, asked_about: list[str]) -> bool:
    """Whether this is a new text, and not the one with those lines after adding or mending."""
    lost = set(asked_about) - set(_line_keys(text))
    return len(lost) > 1 or 0 < len(set(asked_about)) <= 2 * len(lost)


def _choice(settings: Mapping[str, str]) -> RuleChoice:
    changes: dict[str, Any] = {name: True for name in SWITCHES if name in settings}
    if digits := read_digits(settings.get("digits", "")):
        changes["digits"] = digits
    return RuleChoice(settings.get("rules"), changes)


def _draft(text: str, choice: RuleChoice) -> Draft:
    """Read a text, and its added clues apart from it. Guesses in colours choose Mastermind."""
    pasted = ADDED_LINE.sub("", text)
    added = [
        PickedClue(guess, Score(int(bulls), int(cows)))
        for guess, bulls, cows in ADDED_LINE.findall(text)
    ]
    file = pasted.encode() if pasted.strip() else None
    draft = Draft(choice, file, added)
    if not choice.digits and (draft.problems or not draft.clues):
        coloured = Draft(replace(choice, name="mastermind"), file, added)
        guesses = [entry for entry in coloured.clues if entry.guess]
        if 2 * sum(entry.is_coloured for entry in guesses) > len(guesses):
            return coloured
    return draft


def _sheet(text: str, choice: RuleChoice, given: Mapping[str, str]) -> Sheet:
    """Read a text, and apply the answers that were given about it."""
    sheet = Sheet(draft := _draft(text, choice))
    if not _settle_doubts(sheet, given):
        return sheet
    seen, scores = Counter[str](), _scores(MAX_LENGTH)
    for place, entry in list(draft.entries.items()):
        lines = entry.lines if entry.score else [*entry.above[-1:], *entry.lines, *entry.below[:1]]
        seen[source := entry.guess + "".join(line.raw for line in lines)] += 1
        key = _key(f"{source} {seen[source]}")
        sheet.rows.append(ClueRow(key, place, entry.score))
        guess, picked = given.get(f"guess-{key}", entry.guess), given.get(f"score-{key}", "")
        sheet.answers |= {f"guess-{key}": guess} if guess != entry.guess else {}
        sheet.answers |= {f"score-{key}": picked} if picked else {}
        if picked:
            sheet.copies.pop(place, None)
        if picked == LEFT_OUT:
            draft.leave_out(place)
        elif picked or guess != entry.guess:
            same = draft.answer(place, guess, scores.get(picked, draft.entries[place].score))
            sheet.copies |= dict.fromkeys(same, place)
    _settle_doubts(sheet, given)
    return sheet


def _settle_doubts(sheet: Sheet, given: Mapping[str, str]) -> bool:
    """Apply the answer to each doubt in turn. False if one has no answer yet."""
    while doubt := sheet.draft.doubt:
        name = f"{doubt.name}-{_key(''.join(line.raw for line in doubt.lines))}"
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


def _solved(reading: Reading, guess: str, budget: Budget) -> dict[str, Any]:
    """What the page shows of the answer. A guess that cannot be rated is refused by itself."""
    rules, unrated = reading.rules, ""
    check_size(rules)
    try:
        rated = [guess_to_rate(guess, rules, reading.clues)] if guess else []
    except InvalidCode as refusal:
        rated, unrated = [], str(refusal)
    solution = solution_of(rules, reading.clues, budget, top=OPTIONS_SHOWN, guesses=rated)
    return {
        "conflict": solution.conflict,
        "found": None if solution.conflict else advice_for(solution, reading.spell),
        "suspects": solution.suspects,
        "other_rules": solution.other_rules,
        "unrated": unrated,
    }


def _address(text: str, rated: str, fields: Mapping[str, str]) -> str | None:
    query: dict[str, Any] = {"clues": text, **fields, "guess": rated}
    address = url_for(".show", **{name: v for name, v in query.items() if v or name == "clues"})
    return address if len(address) <= MAX_ADDRESS_LENGTH else None


def _short_address(reading: Reading, rated: str, settings: Mapping[str, str]) -> str | None:
    """For a long paste: its clues alone, if the form can give its rules."""
    rules = reading.rules
    fields = {**settings, "rules": rules.relaxed.name or settings.get("rules", "")}
    fields |= {name: "on" for name in SWITCHES if getattr(rules, name)}
    if _choice(fields).rules(length=rules.length) != rules:
        return None
    return _address("\n".join(clue.short for clue in reading.clues), rated, fields)
