"""Each assignment's page, which a teacher hands out, and its starter."""

from flask import Blueprint, Response, abort

from bullscows.classroom.assignment import ASSIGNMENTS, Assignment
from bullscows.classroom.checks import wording
from bullscows.classroom.starters import starter
from bullscows.rules import score
from bullscows.text.language import _
from bullscows.web.templating import render

FILE_NAMES = {"strict": "Bulls.py", "classic": "game.py"}

pages = Blueprint("tasks", __name__)


@pages.get("/assignment/<name>")
def show(name: str) -> str:
    assignment = _assignment(name)
    whole = sum(check.weight for check in assignment.checks)
    points = [(check, assignment.out_of * check.weight / whole) for check in assignment.checks]
    sample = _strict_sample() if name == "strict" else _classic_sample()
    values = {"points": points, "sample": sample, "file": FILE_NAMES[name]}
    loss = f"{wording.LOST}\n{wording.REVEALED} 1958"
    return render("task.html", assignment=assignment, loss=loss, **values)


@pages.get("/assignment/<name>/<file>")
def download_starter(name: str, file: str) -> Response:
    if file != FILE_NAMES.get(name):
        abort(404)
    headers = {"Content-Disposition": f'attachment; filename="{file}"'}
    return Response(starter(name), mimetype="text/x-python", headers=headers)


def _assignment(name: str) -> Assignment:
    return ASSIGNMENTS[name]() if name in ASSIGNMENTS else abort(404)


def _strict_sample() -> list[tuple[str, str]]:
    """A game in the lines that `wording` checks: each with what the player types after it."""

    def scored(turn: int, guess: str) -> list[tuple[str, str]]:
        line = wording.SCORE.replace("_", "{}").format(*score("1958", guess))
        return [(wording.prompt(turn), guess), (line, "")]

    welcome = [(line, "") for line in wording.WELCOME]
    refused = [(wording.prompt(2), "1177"), (wording.REFUSED, "")]
    return [*welcome, *scored(1, "1876"), *refused, *scored(2, "1958"), (wording.WON, "")]


def _classic_sample() -> list[tuple[str, str]]:
    # Translators: This and the next three are what a pupil's program might print. Keep "exit".
    prompt = _("Your guess, or exit:")
    replies = {
        "1452": score("0425", "1452").words,
        "123": _("A guess is exactly four digits."),
        "0442": _("A guess has no digit twice."),
        "0425": _("You found it in 2 guesses!"),
    }
    return [line for typed, reply in replies.items() for line in ((prompt, typed), (reply, ""))]
