"""One pupil's files, ready for the sandbox. No file that is odd or broken hides another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import PurePosixPath

from bullscows.classroom.downloads.listing import File, Listing, Parts, of_zip
from bullscows.classroom.downloads.sources import ENDINGS, PYTHON, imported_names, source_of
from bullscows.files.documents import InvalidFile, guessed_encoding_note
from bullscows.text.language import _
from bullscows.text.words import listed, paragraph, visible

MAX_FILES, MAX_PUPIL = 500, 50_000_000  # What is kept of one pupil's work.
MAX_OTHER_FILE = 1_000_000  # A larger one is a video or the like, unless it is named as a program.
MAX_ZIPS, MAX_ZIP_DEPTH = 500_000_000, 2
# Windows allows 260 characters in a path, of which the sandbox's own folder takes some.
MOST_FOLDERS, LONGEST_NAME, LONGEST_PATH = 5, 40, 150
MOST_PROGRAMS = 4  # That are tried, for one pupil.
USUAL_NAMES = "bulls", "main", "game"
# The names of devices on Windows.
RESERVED = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]|con(in|out)\$) *(\.|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Submission:
    """One pupil's work. `id` is the platform's number for that pupil, if it has one.

    `programs` are the files that may start it, likeliest first. Each has its name in `files`, where
    it is plain Python in UTF-8, and its path as it came.
    """

    pupil: str
    id: str
    path: str
    files: dict[str, bytes] = field(default_factory=dict)
    programs: dict[str, str] = field(default_factory=dict)
    names: tuple[str, ...] = ()  # Of all the files that came.
    troubles: tuple[str, ...] = ()  # Why some of them could not be read.
    fingerprint: str = ""  # The same for the same files, however they were named or packed.
    folder: str = ""  # Of a file such as game.py that is named alone, since its name is no pupil's.
    platform: str | None = None
    return_as: str = ""  # The name under which that platform takes a report back, if it does.
    guessed_encodings: dict[str, str] = field(default_factory=dict)  # Of programs, by their names.

    def encoding_notes(self, error: str) -> list[str]:
        """What to add to the report of a syntax error, if a guessed encoding may be its cause."""
        return [
            f"({guessed_encoding_note(encoding)})"
            for name, encoding in self.guessed_encodings.items()
            if "SyntaxError" in error and PurePosixPath(name).name in error
        ][:1]

    @property
    def starts(self) -> list[str]:
        """The programs that no other of them imports."""
        sources = [self.files[name].decode() for name in self.programs]
        imported = {name for source in sources for name in imported_names(source)}
        return [name for name in self.programs if PurePosixPath(name).stem not in imported]

    @property
    def error(self) -> str | None:
        """Why there is no program to mark, if there is none."""
        if self.programs:
            return None
        said = []
        if self.names:
            files = listed(map(visible, self.names[:5]))
            said = [_("There is no Python program in {files}.", files=files)]
        return paragraph([*said, *self.troubles[:3]]) or _("It has no files.")


def submission(pupil: str, id: str, path: str, listing: Listing) -> Submission:
    """A pupil's work, from files by the paths that its program expects them to have."""
    troubles: list[str] = []
    found = sorted(_unpacked(listing, troubles), key=_least_needed)
    files, sources, origins = dict[str, bytes](), dict[str, str](), dict[str, str]()
    room, contents, encodings = MAX_PUPIL, [], dict[str, str]()
    for parts, file in found[:MAX_FILES]:
        is_named_as_program = parts[-1].lower().endswith((".py", ".pyw", ".ipynb"))
        try:
            if file.size > (room if is_named_as_program else min(room, MAX_OTHER_FILE)):
                raise InvalidFile(_("It is too large to be a program."))
            data, room = file.read(), room - file.size
        except InvalidFile as fault:
            troubles.append(f"{visible(parts[-1])}: {fault}")
            contents.append(b"%d bytes" % file.size)
            continue
        contents.append(data)
        files[name := _free(_portable(parts), files)] = data
        if (source := source_of(name, data)) is not None:
            runs_as = name if name.endswith(".py") else _free(ENDINGS.sub("", name) + ".py", files)
            sources[runs_as], origins[runs_as] = source.text, file.origin
            files[runs_as] = source.text.encode(errors="replace")
            if source.guessed_encoding:
                encodings[runs_as] = source.guessed_encoding
    programs = {name: origins[name] for name in _likeliest_first(sources)}
    names = tuple(parts[-1] for parts, _file in found)
    contents = contents or [b"%d bytes" % file.size for file in listing.values() if file]
    known = pupil, id, path, files, programs, names, tuple(troubles), _fingerprint(contents)
    return Submission(*known, guessed_encodings=encodings)


def handed_in(files: dict[str, bytes]) -> Submission:
    """One pupil's work, from the name and the bytes of each file."""
    listing: Listing = {(name,): File.of(name, data) for name, data in files.items()}
    return submission("", "", listed(list(files)), listing)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _unpacked(listing: Listing, troubles: list[str]) -> Iterator[tuple[Parts, File]]:
    """Each file, with each zip opened where it stands. One that will not open joins `troubles`."""
    waiting, room = [(parts, file, 0) for parts, file in listing.items()], MAX_ZIPS
    for parts, file, depth in waiting:
        if file and not is_zip(parts[-1]):
            yield parts, file
        elif file:
            try:
                if depth == MAX_ZIP_DEPTH or file.size > room or len(waiting) > 100 * MAX_FILES:
                    raise InvalidFile(_("The zip is too large, or too deep inside other zips."))
                inner, room = of_zip(file.read(), file.origin), room - file.size
            except InvalidFile as fault:
                troubles.append(f"{visible(parts[-1])}: {fault}")
            else:
                waiting += [((*parts[:-1], *own), each, depth + 1) for own, each in inner.items()]


def _fingerprint(contents: list[bytes]) -> str:
    """A teacher's decisions are stored under this, so it may never change."""
    return sha256(b"".join(sorted(sha256(each).digest() for each in contents))).hexdigest()


def _least_needed(found: tuple[Parts, File]) -> tuple[bool, int, bool]:
    """If there are too many files, those kept are the Python files, and those near the top."""
    parts = found[0]
    return not ENDINGS.search(parts[-1]), len(parts), not parts[-1].endswith(".py")


def _likeliest_first(sources: dict[str, str]) -> list[str]:
    imported = {name for source in sources.values() for name in imported_names(source)}

    def unlikeliness(name: str) -> tuple[bool, ...]:
        stem, source = PurePosixPath(name).stem, sources[name]
        is_usual = stem.lower() in USUAL_NAMES
        return not PYTHON.search(source), stem in imported, not is_usual, "input" not in source

    return sorted(sources, key=unlikeliness)


def _portable(parts: Parts) -> str:
    """A path that every system can have, as near to this one as can be."""
    names = []
    for part in parts[-MOST_FOLDERS - 1 :]:
        name = re.sub(r'[<>:"|?*\\/\x00-\x1f\ud800-\udfff]|[ .]$', "_", part)
        if len(name) > LONGEST_NAME:
            name = name[: LONGEST_NAME // 2] + name[-LONGEST_NAME // 2 :]
        names.append(f"_{name}" if RESERVED.match(name) else name)
    while len("/".join(names)) > LONGEST_PATH:
        del names[0]
    return "/".join(names)


def _free(name: str, files: dict[str, bytes]) -> str:
    """The same name or, if a file or a folder has it already, one that starts with a number."""
    taken = [f"{each.casefold()}/" for each in files]
    own = f"{name.casefold()}/"
    if any(each.startswith(own) or own.startswith(each) for each in taken):
        return _free(f"{len(files)}-{name}", files)
    return name
