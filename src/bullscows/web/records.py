"""History, export and import."""

import math

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from bullscows.files.documents import InvalidFile
from bullscows.play.state import RESULT_TITLES
from bullscows.rules import BullsCowsError
from bullscows.store.transfer import export_text, import_games, read_export
from bullscows.text.language import N_, _
from bullscows.web.site import MAX_SITE_CODES, MAX_UPLOAD_BYTES, site, too_large
from bullscows.web.templating import render
from bullscows.web.visitor import can_review, held_games, number, store

pages = Blueprint("records", __name__)

GAMES_ON_A_PAGE = 20
LEFT_OUT = N_(
    "Games that can still go on are left out, because the file would show their secrets. So is a "
    "group game that you have not won, until its host ends the round."
)


@pages.get("/history")
def history(**said: object) -> str:
    page = number("page", 1, 1, 1_000_000)
    games = store().history(GAMES_ON_A_PAGE + 1, (page - 1) * GAMES_ON_A_PAGE)
    if page > 1 and not games:  # Past the end, so show the last page.
        page = max(1, math.ceil(store().count_games() / GAMES_ON_A_PAGE))
        games = store().history(GAMES_ON_A_PAGE, (page - 1) * GAMES_ON_A_PAGE)
    return render(
        "history.html",
        can_review=can_review,
        too_large=too_large(MAX_UPLOAD_BYTES),
        MAX_UPLOAD_BYTES=MAX_UPLOAD_BYTES,
        games=games[:GAMES_ON_A_PAGE],
        held=held_games() if page == 1 else [],
        page=page,
        more=len(games) > GAMES_ON_A_PAGE,
        LEFT_OUT=LEFT_OUT,
        RESULT_TITLES=RESULT_TITLES,
        **said,
    )


@pages.post("/history")
def upload() -> ResponseReturnValue:
    request.max_content_length = MAX_UPLOAD_BYTES
    mine = store()
    try:
        if not (file := request.files.get("file")):
            raise InvalidFile(_("Choose an export file first."))
        export = site().for_study(read_export, file.read(), MAX_SITE_CODES)
    except BullsCowsError as refusal:
        return history(refusal=refusal, report=[refusal]), 422
    return history(report=import_games(mine, export))


@pages.get("/export")
def export() -> ResponseReturnValue:
    is_rescue = g.get("unstored")  # A browser cannot store its games, so this file is all there is.
    games = [game for game in reversed(store().history()) if game.settled or is_rescue]
    return export_text(games, note=None if is_rescue else LEFT_OUT), {
        "Content-Type": "application/json",
        "Content-Disposition": 'attachment; filename="bullscows-games.json"',
    }
