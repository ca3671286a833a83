"""How each school platform names the entries of its download.

A platform is a function. It gets a download's entries, and yields a `Piece` for each part of them
that it recognises as its own. `PLATFORMS` lists them.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from bullscows.classroom.downloads.listing import File, Listing, entries
from bullscows.files.documents import InvalidFile, read_text

Entries = dict[str, Listing]

GROUP = re.compile(
    r"\b(group|groupe|gruppe|grupo|gruppo|groep|team|équipe|equipo|pair|группа)(\b|\d)"
    r"|グループ|그룹|모둠|[组組]",
    re.IGNORECASE,
)


class Piece(NamedTuple):
    """Some of one pupil's files. Pieces share a row only if `pupil`, `id` and `task` all agree."""

    entry: str
    pupil: str
    id: str
    files: Listing  # By the paths that the pupil gave them.
    task: str = ""  # Which assignment, in a download that may have several.
    attempt: (
        tuple[int, ...] | str
    ) = ()  # A later one is greater. A date that cannot be read is text.
    return_as: str = ""  # The name under which the platform takes a report back, if it does.


class Platform(NamedTuple):
    """`is_distinct` if no one would name files so by chance. `own_files` belong to no pupil."""

    name: str
    pieces: Callable[[Entries], Iterator[Piece]]
    is_distinct: bool = True
    own_files: tuple[str, ...] = ()


def moodle(found: Entries) -> Iterator[Piece]:
    """`Name_101_assignsubmission_file/game.py`, or `Name_101_assignsubmission_file_game.py`."""
    form = r"(?P<start>(?P<pupil>.*?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?)(?P<file>.*)"
    matches = dict(_matches(form, found))
    # A group's number would be taken for a pupil's. Pupils who are in no group have no number.
    named_as_groups = sum(bool(GROUP.search(match["pupil"])) for match in matches.values())
    has_groups = 2 * named_as_groups >= len(matches) or not all(m["id"] for m in matches.values())
    for name, match in matches.items():
        piece = Piece(
            name, match["pupil"], "", _named(match["file"], found[name]), match["id"] or ""
        )
        between = "" if match["file"] else "/"
        own = piece._replace(
            id=match["id"], task="", return_as=f"{match['start']}{between}marks.txt"
        )
        yield piece if has_groups else own


def canvas(found: Entries) -> Iterator[Piece]:
    """`name_LATE_101_9003_game.py`, where 101 is the pupil and 9003 the file, and its variants."""
    rest = r"_((?P<file_id>\d{3,})_|(?=(text|link)\.html$))(?P<file>.+)"
    forms = [
        rf"(?P<pupil>[-\w]*?)(?P<id>\d+)_question_\d+{rest}",
        rf"(LATE_)?(?P<pupil>anon_(?P<id>[A-Za-z\d]{{5}})){rest}",
        rf"(?P<pupil>[-\w]*?)(_LATE|_late)?_(?P<id>\d+){rest}",
    ]
    matches = {name: match for form in reversed(forms) for name, match in _matches(form, found)}
    # Canvas gives each pupil and each file a number of its own, and writes names in lower case.
    owners = Counter(id for id, _pupil in {(m["id"], m["pupil"]) for m in matches.values()})
    file_ids = Counter(match["file_id"] for match in matches.values())
    for name, match in matches.items():
        is_lower = match["pupil"] == match["pupil"].lower() or match["pupil"].startswith("anon_")
        if (
            is_lower
            and owners[match["id"]] == 1
            and (file_ids[match["file_id"]] == 1 or not match["file_id"])
        ):
            # A file that was sent again is like game-1.py, but its program imports it as game.
            file = re.sub(r"-\d+(?=\.\w+$)", "", match["file"])
            piece = Piece(name, match["pupil"].strip("_"), match["id"], _named(file, found[name]))
            # A report goes back as a comment on one file, so pasted text and a quiz get none.
            if match["file_id"] and match.re.pattern != forms[0]:
                piece = piece._replace(return_as=f"{name[: match.start('file')]}marks.txt")
            yield piece


def blackboard(found: Entries) -> Iterator[Piece]:
    """`Assignment_user_attempt_2026-11-02-10-15-00_game.py`, and a receipt for each attempt."""
    form = r"(?P<whose>.+_.+)_(?P<word>[^_]+)_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)"
    matches = dict(_matches(form, found))
    receipts = {name: _text(found[name]) for name, match in matches.items() if not match["file"]}
    # "Name: Full Name (user)", in any language.
    signed = {name: re.match(r".*?:\s*(.*) \((.+)\)", text) for name, text in receipts.items()}
    names = {matches[name]["whose"]: line.groups() for name, line in signed.items() if line}
    # Without a receipt, the user's name is what follows the start that all the names share.
    words = zip(*(match["whose"].split("_")[:-1] for match in matches.values()), strict=False)
    task = "_".join(each[0] for each in takewhile(lambda each: len({*each}) == 1, words))
    for name, match in matches.items():
        whose, attempt = match["whose"], tuple(map(int, match["time"].split("-")))
        pupil, user = names.get(whose, ("", ""))
        if not whose.endswith(f"_{user}"):
            if match["word"].lower() != "attempt" and name not in receipts:
                continue  # In another language, only a receipt proves that this is Blackboard's.
            pupil = user = whose.removeprefix(f"{task}_") if task else whose.rpartition("_")[2]
        files = _named(match["file"], found[name]) if match["file"] else _typed(found[name])
        yield Piece(name, pupil, user, files, f"{whose} {match['word']}", attempt)


def brightspace(found: Entries) -> Iterator[Piece]:
    """`101-77 - Name - Oct 10, 2026 1022 AM/game.py`, or with ` - game.py` at the end."""
    time = r"(?P<hour>\d{1,2})[:_.]?(?P<minute>\d\d)(\s?(?P<half>[AaPp])\.? ?[Mm]\.?)?"
    form = rf"(?P<id>\d+)-(?P<task>\d+) - (?P<pupil>.+?) ?- (?P<day>[^-]+ \d{{4}}) {time}"
    for name, match in _matches(rf"{form}( ?- (?P<file>.+))?", found):
        files = _named(match["file"], found[name])
        yield Piece(name, match["pupil"], match["id"], files, match["task"], _moment(match))


def teams(found: Entries) -> Iterator[Piece]:
    """`Name/Assignment/Version 2/game.py`, in the folder `Submitted files`."""
    for name, own in found.items():
        tasks = entries(own)
        if any(_version(folder) for files in tasks.values() for folder in entries(files)):
            yield from teams_pupil(name, own)


def teams_pupil(name: str, own: Listing) -> Iterator[Piece]:
    """One pupil's folder in Teams. A file that is in no version goes with the last one."""
    folders = {task: files for task, files in entries(own).items() if not files.get(())}
    loose: Listing = {parts: file for parts, file in own.items() if file and len(parts) == 1}
    if loose or not folders:
        yield Piece(name, name, "", loose)
    for task, files in folders.items():
        versions = {n: each for folder, each in entries(files).items() if (n := _version(folder))}
        for number, each in versions.items():
            yield Piece(name, name, "", each, task, (number,))
        rest = {parts: file for parts, file in files.items() if parts and not _version(parts[0])}
        yield Piece(name, name, "", rest, task, (max(versions, default=0),))


PLATFORMS = [
    Platform("Moodle", moodle),
    Platform("Blackboard", blackboard),
    Platform("Brightspace", brightspace, own_files=("index.html",)),
    Platform("Canvas", canvas, is_distinct=False),
    TEAMS := Platform("Teams", teams, is_distinct=False),
]
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def _matches(form: str, found: Entries) -> Iterator[tuple[str, re.Match[str]]]:
    pattern = re.compile(form, re.DOTALL)
    return ((name, match) for name in found if (match := pattern.fullmatch(name)))


def _named(name: str | None, entry: Listing) -> Listing:
    """An entry under the name that its pupil gave it. With none, a folder's files stand alone."""
    if not name and not entry.get(()):
        return {parts: file for parts, file in entry.items() if parts}
    return {(name or "file", *parts): file for parts, file in entry.items()}


def _text(entry: Listing) -> str:
    with suppress(InvalidFile):
        if file := entry.get(()):
            return read_text(file.read(1_000_000)).text.replace("\r\n", "\n")
    return ""


def _typed(receipt: Listing) -> Listing:
    """What was typed into Blackboard. It is the receipt's second part, up to the next heading."""
    field = re.search(r"\n\n.*\n((?s:.*?))(\n\n[A-Z][^\n<]{0,30}:\n|\Z)", _text(receipt))
    if not (field and (file := receipt[()]) and "(" in field[1]):
        return {}
    name = "text.html" if re.search("</p>|<br|</pre>|</div>", field[1]) else "text.txt"
    return {(name,): File.of(file.origin, field[1].encode())}


def _moment(match: re.Match[str]) -> tuple[int, ...] | str:
    """Brightspace's date, with the day before or after the month."""
    *days, year = map(int, re.findall(r"\d+", match["day"]))
    months = [
        MONTHS.index(w) for w in re.findall(r"\b([a-z]{3})", match["day"].lower()) if w in MONTHS
    ]
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"].lower() == "p")
    if len(months) == len(days) == 1:
        return year, *months, *days, hour, int(match["minute"])
    return f"{match['day']} {hour} {match['minute']}"


def _version(folder: str) -> int:
    """The number of a folder such as `Version 2`, in the languages of Teams, or else 0."""
    words = "vers[a-zãó]{2,4}|wersja|verze|версия|版本|バージョン|버전"
    match = re.fullmatch(rf"(?:{words}) ?(\d{{1,6}})", folder, re.IGNORECASE)
    return int(match[1]) if match else 0
