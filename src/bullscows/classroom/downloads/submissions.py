"""One pupil's files, ready for the sandbox. If a file is broken, the others are still read."""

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

MAX_FILES, MAX_PUPIL_BYTES = 500, 50_000_000  # The most files and bytes kept of one pupil's work.
# A file of over this many bytes is left out as a video or the like, unless it is named as a
# program.
MAX_OTHER_FILE = 1_000_000
# The most bytes of zips that are opened for one pupil, and how deeply those zips may be nested.
MAX_ZIP_BYTES, MAX_ZIP_DEPTH = 500_000_000, 2
# Windows allows 260 characters in a path, of which the sandbox's own folder takes some.
MOST_FOLDERS, LONGEST_NAME, LONGEST_PATH = 5, 40, 150
MOST_PROGRAMS = 4  # The most programs that are tried for one pupil.
USUAL_NAMES = "bulls", "main", "game"  # What a pupil's main program is usually called.
# The names of devices, which Windows allows no file to have, even with an ending as in aux.py.
RESERVED = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]|con(in|out)\$) *(\.|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Submission:
    """One pupil's work. `id` is the platform's number for that pupil, or is empty.

    `files` has the bytes of each file, by its path in the sandbox. `programs` names the files that
    are Python, with the likeliest main program first, and gives the path that each had in the
    download. A program is always a .py file in UTF-8, even if it came as a notebook or a web page.
    """

    pupil: str
    id: str
    path: str
    files: dict[str, bytes] = field(default_factory=dict)
    programs: dict[str, str] = field(default_factory=dict)
    names: tuple[str, ...] = ()  # The names of all the files that came, whether kept or not.
    troubles: tuple[str, ...] = ()  # Sentences for the teacher, such as why a file is left out.
    fingerprint: str = ""  # A hash of the files' contents, however they were named or packed.
    # If the teacher named a single file such as game.py, its folder is what tells whose it is.
    folder: str = ""
    platform: str | None = None
    return_as: str = ""  # The name under which that platform takes a report back, if it does.
    guessed_encodings: dict[str, str] = field(default_factory=dict)  # By the program's name.

    def encoding_notes(self, error: str) -> list[str]:
        """A note to add to a syntax error in a file whose encoding was guessed, perhaps wrongly.

        The note comes in a list, which is empty for any other error.
        """
        return [
            f"({guessed_encoding_note(encoding)})"
            for name, encoding in self.guessed_encodings.items()
            if "SyntaxError" in error and PurePosixPath(name).name in error
        ][:1]

    @property
    def starts(self) -> list[str]:
        """The programs that could be run by themselves, since none of the programs imports them."""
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
    """Read one pupil's files, open any zips among them, and find the programs.

    The paths in `listing` must be those that the pupil's program expects, without a platform's
    additions. A file that is too large or cannot be read is left out, and `troubles` says why.
    """
    troubles: list[str] = []
    found = sorted(_unpacked(listing, troubles), key=_least_needed)
    files, sources, origins = dict[str, bytes](), dict[str, str](), dict[str, str]()
    room, contents, encodings = MAX_PUPIL_BYTES, [], dict[str, str]()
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
    # With no contents, as when the only file is a broken zip, the fingerprint is made of sizes.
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
    """Each file with its path. A zip is replaced by its files, as if unpacked where it is.

    If a zip cannot be opened, the reason is added to `troubles`.
    """
    waiting, room = [(parts, file, 0) for parts, file in listing.items()], MAX_ZIP_BYTES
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
    """A hash of the files' contents, in any order.

    A teacher's decisions are stored under it, so the way that it is worked out must never change.
    """
    return sha256(b"".join(sorted(sha256(each).digest() for each in contents))).hexdigest()


def _least_needed(found: tuple[Parts, File]) -> tuple[bool, int, bool]:
    """A sort key that puts last the files to drop if there are too many.

    Files whose ending may be a program's come first, and then those in the fewest folders.
    """
    parts = found[0]
    return not ENDINGS.search(parts[-1]), len(parts), not parts[-1].endswith(".py")


def _likeliest_first(sources: dict[str, str]) -> list[str]:
    """The names of these programs, with the likeliest to be the pupil's game first.

    In order of weight, the signs are that a file looks like Python, that no file imports it, that
    it has a usual name such as main.py, and that it asks for input.
    """
    imported = {name for source in sources.values() for name in imported_names(source)}

    def unlikeliness(name: str) -> tuple[bool, ...]:
        stem, source = PurePosixPath(name).stem, sources[name]
        is_usual = stem.lower() in USUAL_NAMES
        return not PYTHON.search(source), stem in imported, not is_usual, "input" not in source

    return sorted(sources, key=unlikeliness)


def _portable(parts: Parts) -> str:
    """The nearest path to this one that is legal on every system, and short enough for Windows."""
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
    """A path that clashes with none in `files`: `name` itself, or with a number, as in 3-game.py.

    Paths clash if they differ only in case, or if one is a file where the other needs a folder.
    """
    taken = [f"{each.casefold()}/" for each in files]
    own = f"{name.casefold()}/"
    if any(each.startswith(own) or own.startswith(each) for each in taken):
        return _free(f"{len(files)}-{name}", files)
    return name
