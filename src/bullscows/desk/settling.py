"""The pages where a class is read and settled. Each decision is a plain form."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from bullscows.classroom import report
from bullscows.classroom.decisions import Decision, OwnVerdict
from bullscows.classroom.excerpts import EXAMPLE_SCORE, WINNING_TURN
from bullscows.classroom.findings import Doubt
from bullscows.classroom.marking import Marks
from bullscows.desk.frame import current_desk, pages, render
from bullscows.rules import BullsCowsError
from bullscows.text.language import _
from bullscows.text.words import quoted, tidy, visible

MAX_COMMENT, MAX_CODE_FILES, MAX_CODE_LINES = 5000, 12, 3000
COMMONEST_FAULTS = 4
VERDICTS: dict[str, OwnVerdict] = {"pass": "pass", "fail": "fail"}


@pages.get("/")
def whole_class() -> str:
    marks = current_desk().marks()
    tried = [each for seat, each in enumerate(marks) if seat not in current_desk().untouched]
    failed = Counter(name for each in tried for name in each.named("fail"))
    return render("class.html", marks=marks, commonest=failed.most_common(COMMONEST_FAULTS))


@pages.get("/questions")
def question() -> str:
    """The first open question, or with `skip`, a later one."""
    questions = current_desk().questions()
    if not questions:
        return render("question.html", question=None)
    place = request.args.get("skip", 0, int) % len(questions)
    marks = current_desk().worded(questions[place].seat)
    asked = [each for each in marks.checks if each.check.name in questions[place].checks]
    shown = [finding.shown() for finding in asked[0].findings]
    values = {"marks": marks, "asked": asked, "findings": shown, "sources": _sources(marks)}
    return render("question.html", question=questions[place], place=place, **values)


@pages.get("/words")
def words() -> str:
    return render(
        "words.html", marks=current_desk().marks(), score=EXAMPLE_SCORE, turn=WINNING_TURN
    )


@pages.post("/questions")
def answer() -> ResponseReturnValue:
    """Pass or fail a pupil's checks, and go on to the next question. No verdict undoes one."""
    seat, checks = _seated(request.form.get("seat", -1, int)), request.form.getlist("check")
    verdict = VERDICTS.get(request.form.get("verdict", ""))
    current_desk().decide(seat, partial(_with_verdict, checks, verdict))
    last: dict[str, Any] = {"last": seat, "check": checks, "verdict": verdict} if verdict else {}
    return redirect(url_for(".question", skip=request.form.get("skip", type=int), **last), 303)


@pages.get("/pupil/<int:seat>")
def pupil(seat: int, refusal: str = "") -> str:
    """A pupil's code and checks. With `game`, also that game, as far as the lines in `typed`."""
    marks = current_desk().worded(_seated(seat))
    values = {"marks": marks, "rows": report.rows(marks), "sources": _sources(marks)}
    if marks.main and (seed := request.values.get("game", type=int)) is not None:
        values["play"] = _played(seat, seed, request.values.getlist("typed"))
    return render("pupil.html", seat=seat, refusal=refusal, **values)


@pages.post("/pupil/<int:seat>")
def press(seat: int) -> ResponseReturnValue:
    """Save the grade and the comment, and then do what the button says.

    The whole page is one form, so that no button loses what has been typed.
    """
    form, after = request.form, dict[str, Any](seat=_seated(seat))
    try:
        changes = _typed_changes()
    except BullsCowsError as error:
        return pupil(seat, str(error)), 422
    if changes:
        current_desk().decide(seat, lambda decision: replace(decision, **changes))
        after["saved"] = 1
    game = {"game": form.get("game", type=int), "typed": form.getlist("typed")}
    if "verdict" in form:
        check, _space, verdict = form["verdict"].partition(" ")
        current_desk().decide(seat, partial(_with_verdict, [check], VERDICTS.get(verdict)))
        after |= game | {"_anchor": check}
    elif "go_to" in form:
        after = {"seat": _seated(form.get("go_to", -1, int))}
    elif "new_game" in form:
        after["game"] = form.get("new_game", type=int)
    # The Enter key in the grade's field must not type an empty line into the game.
    elif "entry" in form and "save" not in form and (form["entry"] or not changes):
        after |= game | {"typed": [*form.getlist("typed"), form["entry"]]}
    else:
        after |= game
    return redirect(url_for(".pupil", **after), 303)


def _seated(seat: int) -> int:
    return seat if seat in current_desk().seats else abort(404)


def _sources(marks: Marks) -> dict[str, list[str]]:
    """By its name, the lines of each of a pupil's Python files. The marked program is first."""
    names = [*dict.fromkeys([*marks.sources, *marks.work.programs])][:MAX_CODE_FILES]
    texts = {name: marks.work.files[name].decode().expandtabs(4) for name in names}
    return {
        name: [*map(visible, text.rstrip().split("\n")[:MAX_CODE_LINES])]
        for name, text in texts.items()
    }


def _played(seat: int, seed: int, typed: list[str]) -> dict[str, object]:
    game = current_desk().play(seat, seed, [*map(visible, typed)])
    if isinstance(game, Doubt):
        return {"seed": seed, "trouble": game.why}
    return {
        "seed": seed,
        "typed": game.entries,
        "screen": game.screen,
        "waits": game.last.question is not None,
        "trouble": game.mishap().why if game.error else "",
    }


def _with_verdict(checks: list[str], verdict: OwnVerdict | None, old: Decision) -> Decision:
    """With no verdict, the marker's own counts again."""
    if not checks or not {*checks} <= {each.name for each in current_desk().assignment.counted}:
        abort(400)
    kept = {name: each for name, each in old.verdicts.items() if name not in checks}
    return replace(old, verdicts=kept | (dict.fromkeys(checks, verdict) if verdict else {}))


def _typed_changes() -> dict[str, Any]:
    """What differs from the fields as they were shown. So an old tab undoes no newer decision."""
    changes, out_of = dict[str, Any](), current_desk().assignment.out_of
    now, shown = (
        [
            request.form.get(f"{start}{name}", "").replace("\r\n", "\n").strip()
            for name in ("grade", "comment")
        ]
        for start in ("", "shown_")
    )
    if now[0] != shown[0]:
        changes |= {"grade": _grade(now[0], out_of), "out_of": out_of}
    if now[1] != shown[1]:
        changes["comment"] = now[1]
    if len(now[1]) > MAX_COMMENT:
        why = _("The comment has over {most} characters, so nothing was saved.", most=MAX_COMMENT)
        raise BullsCowsError(why)
    return changes


def _grade(typed: str, out_of: int) -> float | None:
    """None if the field is empty, and the checks should give the grade."""
    if not typed:
        return None
    with suppress(ValueError):
        if 0 <= (grade := float(tidy(typed).replace(",", "."))) <= out_of:
            return round(grade, 2)
    why = _(
        "The grade {grade} is not a number from 0 to {most}, so nothing was saved.",
        grade=quoted(typed),
        most=out_of,
    )
    raise BullsCowsError(why)
