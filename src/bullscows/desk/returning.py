"""The page and the files that take the marks back to the platform."""

import io
from pathlib import PurePath

from flask import Response, abort, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue

from bullscows.classroom import handouts
from bullscows.classroom.gradebooks import Column, Gradebook, full_marks
from bullscows.desk.frame import current_desk, pages, render
from bullscows.rules import BullsCowsError
from bullscows.text.language import ENGLISH, _, speaking
from bullscows.text.words import visible


@pages.get("/return")
def way_back(refusal: str = "") -> str:
    """The files to take back, and what filling in the teacher's own `sheet` would do."""
    marks, values = current_desk().marks(), dict[str, object]()
    if "sheet" in request.args:
        file, book, column = _chosen_sheet()
        values |= {"file": file, "book": book, "column": column}
        if column:
            values |= {"most": full_marks(column, marks[0]), "filled": book.filled(column, marks)}
    by_hand = [seat for seat, each in enumerate(marks) if not each.work.return_as]
    return render("return.html", by_hand=by_hand, refusal=refusal, **values)


@pages.post("/return")
def take_gradebook() -> ResponseReturnValue:
    try:
        if not (file := request.files.get("file")):
            raise BullsCowsError(_("Choose a file first."))
        given = visible(PurePath(file.filename or "").name), Gradebook(file.read())
    except BullsCowsError as error:
        return way_back(str(error)), 422
    current_desk().gradebooks.append(given)
    return redirect(url_for(".way_back", sheet=current_desk().gradebooks.index(given)), 303)


@pages.get("/grades.csv")
def filled_gradebook() -> Response:
    file, book, column = _chosen_sheet()
    data = book.filled(column or abort(404), current_desk().marks()).data
    return _download(data, f"{PurePath(file).stem} - filled.csv", "text/csv")


@pages.get("/marks.csv")
def marks_csv() -> Response:
    with speaking(ENGLISH):  # It is the same file as the terminal's.
        return _download(
            handouts.marks_csv(current_desk().marks()).encode(), "marks.csv", "text/csv"
        )


@pages.get("/feedback.zip")
def feedback_zip() -> Response:
    reports = handouts.reports(
        [*map(current_desk().worded, current_desk().seats)], for_platform=True
    )
    return _download(handouts.zipped(reports), "feedback.zip", "application/zip")


def _chosen_sheet() -> tuple[str, Gradebook, Column | None]:
    """The sheet that the address names, with the column that is plain or that it names."""
    sheet, place = request.args.get("sheet", -1, int), request.args.get("column", type=int)
    file, book = (
        current_desk().gradebooks[sheet]
        if 0 <= sheet < len(current_desk().gradebooks)
        else abort(404)
    )
    return file, book, next((c for c in book.columns if c.is_plain or c.place == place), None)


def _download(data: bytes, name: str, kind: str) -> Response:
    response = send_file(io.BytesIO(data), kind, as_attachment=True, download_name=name)
    response.content_type = kind  # With no charset, since a sheet keeps its own encoding.
    return response
