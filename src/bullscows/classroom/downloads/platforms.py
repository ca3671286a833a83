"""How each school platform names the entries of its download.

Each platform has a function here. The function gets a download's entries, and yields a `Piece` of a
pupil's work for each that is named in the platform's way. `PLATFORMS` lists the functions.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from bullscows.classroom.downloads.listing import File, Listing, entries
from bullscows.files.documents import InvalidFile, read_text

Entries = dict[str, Listing]  # By name, as `listing.entries` gives them.

# A word which shows that a name in Moodle, such as "Group 3", is a group's and not a pupil's.
GROUP = re.compile(
    r"\b(group|groupe|gruppe|grupo|gruppo|groep|team|équipe|equipo|pair|группа)(\b|\d)"
    r"|グループ|그룹|모둠|[组組]",
    re.IGNORECASE,
)


class Piece(NamedTuple):
    """Some of one pupil's files, from the download's entry named `entry`.

    Pieces are joined into one row only if their `pupil`, `id` and `task` all agree. Of those, only
    the pieces with the greatest `attempt` are marked.
    """

    entry: str
    pupil: str
    id: str
    files: Listing  # By the paths that the pupil gave them.
    task: str = ""  # Which assignment, in a download that may have several.
    attempt: (
        tuple[int, ...] | str
    ) = ()  # A version or a date, as numbers that sort by time. A date that cannot be read is text.
    return_as: str = ""  # The name under which the platform takes a report back, if it does.


class Platform(NamedTuple):
    """A school's platform, with the function that finds the pieces of work in its download.

    `is_distinct` is true if no one would name files in its way by chance. `own_files` are those
    that the platform adds to a download, which belong to no pupil.
    """

    name: str
    pieces: Callable[[Entries], Iterator[Piece]]
    is_distinct: bool = True
    own_files: tuple[str, ...] = ()


def moodle(found: Entries) -> Iterator[Piece]:
    """`Name_101_assignsubmission_file/game.py`, or `Name_101_assignsubmission_file_game.py`."""
    form = r"(?P<start>(?P<pupil>.*?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?)(?P<file>.*)"
    matches = dict(_matches(form, found))
    # In a download of groups, each number is a group's, and a pupil in no group has no number. A
    # group's number must not be taken for a pupil's, so it goes in `task`, where it only keeps the
    # rows apart, and the group's report gets no name to be returned under.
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
    # The names of a file from a quiz, from anonymous marking, and from an ordinary assignment.
    forms = [
        rf"(?P<pupil>[-\w]*?)(?P<id>\d+)_question_\d+{rest}",
        rf"(LATE_)?(?P<pupil>anon_(?P<id>[A-Za-z\d]{{5}})){rest}",
        rf"(?P<pupil>[-\w]*?)(_LATE|_late)?_(?P<id>\d+){rest}",
    ]
    matches = {name: match for form in reversed(forms) for name, match in _matches(form, found)}
    # Other files may have such names by chance. So an entry counts only if its pupil is in lower
    # case, as Canvas writes it, and no other pupil or file has the same number.
    owners = Counter(id for id, _pupil in {(m["id"], m["pupil"]) for m in matches.values()})
    file_ids = Counter(match["file_id"] for match in matches.values())
    for name, match in matches.items():
        is_lower = match["pupil"] == match["pupil"].lower() or match["pupil"].startswith("anon_")
        if (
            is_lower
            and owners[match["id"]] == 1
            and (file_ids[match["file_id"]] == 1 or not match["file_id"])
        ):
            # Canvas renames a file that is sent again to game-1.py, but it is imported as game.
            file = re.sub(r"-\d+(?=\.\w+$)", "", match["file"])
            piece = Piece(name, match["pupil"].strip("_"), match["id"], _named(file, found[name]))
            # A report goes back as a comment on a file, which pasted text and a quiz cannot have.
            if match["file_id"] and match.re.pattern != forms[0]:
                piece = piece._replace(return_as=f"{name[: match.start('file')]}marks.txt")
            yield piece


def blackboard(found: Entries) -> Iterator[Piece]:
    """`Assignment_user_attempt_2026-11-02-10-15-00_game.py`, and a receipt for each attempt."""
    form = r"(?P<whose>.+_.+)_(?P<word>[^_]+)_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)"
    matches = dict(_matches(form, found))
    receipts = {name: _text(found[name]) for name, match in matches.items() if not match["file"]}
    # A receipt's first line is like "Name: Full Name (user)", with the label in any language.
    signed = {name: re.match(r".*?:\s*(.*) \((.+)\)", text) for name, text in receipts.items()}
    names = {matches[name]["whose"]: line.groups() for name, line in signed.items() if line}
    # Both the assignment and the user's name may have underscores. Without a receipt, the
    # assignment is taken to be the words that all the entries start with, and the user is the rest.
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
    """The pieces in one pupil's folder in Teams: one for each version of each assignment.

    An assignment's files that are in no version go with its last version. Files that are in no
    assignment's folder make a piece of their own.
    """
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
    """Each entry's name that fits this regular expression as a whole, with its match."""
    pattern = re.compile(form, re.DOTALL)
    return ((name, match) for name in found if (match := pattern.fullmatch(name)))


def _named(name: str | None, entry: Listing) -> Listing:
    """An entry's files under `name`, which is what the pupil called it before it was renamed.

    If there is no name, as for a folder that the platform made, the files keep their paths inside
    the folder.
    """
    if not name and not entry.get(()):
        return {parts: file for parts, file in entry.items() if parts}
    return {(name or "file", *parts): file for parts, file in entry.items()}


def _text(entry: Listing) -> str:
    """The text of an entry that is a readable text file, or else an empty string."""
    with suppress(InvalidFile):
        if file := entry.get(()):
            return read_text(file.read(1_000_000)).text.replace("\r\n", "\n")
    return ""


def _typed(receipt: Listing) -> Listing:
    """The code that a pupil typed into Blackboard's text box, as a listing of one file or none.

    It is in the receipt, under the heading that follows the first empty line.
    """
    field = re.search(r"\n\n.*\n((?s:.*?))(\n\n[A-Z][^\n<]{0,30}:\n|\Z)", _text(receipt))
    # Text with no "(" is not a program. It may be Blackboard's note that nothing was typed.
    if not (field and (file := receipt[()]) and "(" in field[1]):
        return {}
    name = "text.html" if re.search("</p>|<br|</pre>|</div>", field[1]) else "text.txt"
    return {(name,): File.of(file.origin, field[1].encode())}


def _moment(match: re.Match[str]) -> tuple[int, ...] | str:
    """The time in a Brightspace name, as numbers from the year down to the minute.

    The day may come before or after the month. If the month is not in English, the time is returned
    as text, which tells attempts apart but cannot put them in order.
    """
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
