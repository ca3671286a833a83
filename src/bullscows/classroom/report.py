"""A pupil's report, as the terminal and the static site both show it."""

from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from bullscows.classroom.findings import Finding
from bullscows.classroom.marking import Judged, Marks
from bullscows.text.language import _, pgettext
from bullscows.text.words import quoted, visible

INDENT = " " * 10


class Row(NamedTuple):
    """One check as a report shows it. Each of its `findings` is as `Finding.shown` gives it."""

    name: str
    verdict: str
    said: str  # The verdict, translated for the reader.
    title: str
    points: str
    sentence: str
    findings: list[dict[str, str]]


def rows(marks: Marks) -> list[Row]:
    """A row for each check. If the game could not be played, an extra first row says why."""
    found = [_row(marks, judged) for judged in marks.checks]
    if not marks.obstacle:
        return found
    title = pgettext("name of a check", "the game")
    verdict = "open" if marks.result == "look" else ""
    return [
        Row("", verdict, verdict and said(verdict), title, "", "", [marks.obstacle.shown()]),
        *found,
    ]


def lines(
    marks: Marks, style: Callable[[str, str], str] = lambda text, _kind: text
) -> Iterator[str]:
    """The report as lines of text.

    `style` may add colour. It is called with a text and its kind: a verdict such as "pass" for the
    word that shows that verdict, or "rule" for the sentence that says what a check requires.
    """
    # Once the teacher has set the grade, nothing is left to settle, so open checks are not shown.
    for row in (r for r in rows(marks) if not (marks.has_set_grade and r.verdict == "open")):
        verdict = style(f"{row.said} ".ljust(len(INDENT)), row.verdict)
        yield verdict + (f"{row.title} ({row.points})" if row.points else row.title)
        if row.sentence:
            yield INDENT + style(row.sentence, "rule")
        for finding in row.findings:
            yield INDENT + finding["why"]
            if finding["code"]:
                yield f"{INDENT}> {finding['code']}"
            if finding["cause"]:
                yield INDENT + _("Cause: {cause}", cause=finding["cause"])
            yield from (f"{INDENT}| {line}".rstrip() for line in finding["screen"].splitlines())
    yield ""
    yield from conclusion(marks)


def unapplied(marks: Marks) -> str:
    """A sentence that tells the teacher what they decided about this pupil's earlier work."""
    earlier, titles = marks.earlier, {each.name: each.title for each in marks.assignment.checks}
    parts = [f"{titles.get(name, name)}: {said(each)}" for name, each in earlier.verdicts.items()]
    if earlier.grade is not None:
        earned, worth = f"{earlier.grade:g}", f"{earlier.out_of:g}"
        parts.append(_("{earned} of {worth}", earned=earned, worth=worth))
    if earlier.comment:
        parts.append(quoted(earlier.comment, 500))
    return _(
        "This work is new, so an earlier decision is not applied: {decision}.",
        decision="; ".join(parts),
    )


def conclusion(marks: Marks) -> list[str]:
    """The lines that end a report: the grade, whether the work passes, and any comment."""
    least, most = (f"{each:g}" for each in marks.grade_range)
    if marks.result == "look":
        grade = _(
            "No grade yet: it will be from {least} to {most}, out of {whole}.",
            least=least,
            most=most,
            whole=marks.assignment.out_of,
        )
        last = _("A teacher has to look at what is open.")
    else:
        grade = _("Grade: {least} out of {whole}.", least=least, whole=marks.assignment.out_of)
        file = visible(PurePath(marks.file).name)
        if marks.has_set_grade or not marks.main:
            last = _("The teacher has set this grade.")
        elif marks.result == "pass":
            last = _("{file} passes.", file=file)
        else:
            last = _("{file} does not pass.", file=file)
    sentences = [grade, last]
    if marks.decision.comment:
        sentences += [
            "",
            _("The teacher’s comment:"),
            *map(visible, marks.decision.comment.splitlines()),
        ]
    return sentences


def _row(marks: Marks, judged: Judged) -> Row:
    worth = f"{round(marks.worth(judged), 2):g}"
    earned = {"pass": worth, "open": "?"}.get(judged.verdict, "0")
    # Translators: The points that a check earned, as in "0 of 2.5".
    points = _("{earned} of {worth}", earned=earned, worth=worth)
    points = _("not counted") if judged.verdict == "missing" else points
    # Why the game could not be played has a row of its own, and is not repeated for each check.
    findings = [each.shown() for each in judged.findings if each is not marks.obstacle]
    if judged.by_teacher:
        # If the teacher has passed the check, the pupil is not shown the marker's findings.
        own = Finding(_("The teacher has set this verdict.")).shown()
        findings = [own, *(findings if judged.verdict == "fail" else [])]
    check = judged.check
    return Row(
        check.name,
        judged.verdict,
        said(judged.verdict),
        check.title,
        points,
        check.sentence,
        findings,
    )


def said(verdict: str) -> str:
    """A verdict as the reader sees it, in the current language."""
    return {
        "pass": pgettext("verdict of a check", "pass"),
        "fail": pgettext("verdict of a check", "fail"),
        # Translators: The marker is unsure, and a teacher has to decide.
        "open": pgettext("verdict of a check", "open"),
        # Translators: Another fault prevents this check.
        "blocked": pgettext("verdict of a check", "blocked"),
        "missing": pgettext("verdict of a check", "missing"),
    }[verdict]
