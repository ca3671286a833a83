"""Turning a file's bytes into text or into a versioned JSON document."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from bullscows.rules import BullsCowsError
from bullscows.text.language import _

# What programs send to a terminal besides text: colours and moves, a window's title, and the like.
TERMINAL_CODES = r"(?:\x1b\(B)?\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b\n]*(?:\a|\x1b\\)|\x1b[=>78Mc]"


class InvalidFile(BullsCowsError):
    """A file that is not what it should be."""


class Text(NamedTuple):
    """What a text file says, and its encoding if that is not Unicode and so was only guessed."""

    text: str
    guessed_encoding: str | None


def read_text(data: bytes) -> Text:
    """Turn a text file's bytes into text. Raises InvalidFile if it is not a text file."""
    text = data.decode(encoding := encoding_of(data), errors="replace")
    is_sure = text.isascii() or encoding.lower().startswith("utf")
    return Text(text, None if is_sure else encoding)


def encoding_of(data: bytes) -> str:
    """The encoding that a text file was most likely saved in."""
    import chardet  # It is slow to load, and a game needs none of it.

    era = chardet.EncodingEra.MODERN_WEB  # Or a long dash makes a short file look like DOS's.
    # It would take a terminal's codes, bells and backspaces for signs of binary data.
    plain = re.sub(rb"[\a\x08]", b" ", re.sub(TERMINAL_CODES.encode(), b"", data))
    found = chardet.detect(plain, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)
    if found["encoding"] is None:
        raise InvalidFile(_("This is not a text file. Save it as plain text, in UTF-8."))
    return found["encoding"]


def guessed_encoding_note(encoding: str) -> str:
    """What to say when a part of a file is not understood, and its encoding was only guessed."""
    return _(
        "The file is not Unicode, and was read as {encoding}, which may be wrong. "
        "Save it as UTF-8.",
        encoding=encoding,
    )


def read_json(
    data: bytes, kind: str, newest: int, keys: Sequence[str], **marks: str
) -> dict[str, Any]:
    """Read a JSON object of this `kind`, with a version that this release knows.

    It must have these `keys`, and the values of `marks`, which say whose file it is.
    """
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        raise InvalidFile(
            _(
                "This is not {kind}: "
                "its JSON is broken at line {line}, column {column} ({detail}).",
                kind=kind,
                line=error.lineno,
                column=error.colno,
                detail=error.msg,
            )
        ) from None
    except UnicodeDecodeError:
        raise InvalidFile(
            _("This is not {kind}, which is a .json file. It is not text.", kind=kind)
        ) from None
    except (RecursionError, ValueError):
        raise InvalidFile(
            _("This is not {kind}: it is nested or numbered beyond reason.", kind=kind)
        ) from None
    document = document if isinstance(document, dict) else {}
    for key, mark in marks.items():
        if document.get(key) != mark:
            raise InvalidFile(
                _(
                    'This is not {kind} from bullscows: its "{key}" is not "{mark}".',
                    kind=kind,
                    key=key,
                    mark=mark,
                )
            )
    version, missing = document.get("version"), [key for key in keys if key not in document]
    is_foreign = not marks and missing and document.keys() - {"version", *keys}
    if type(version) is int and version > newest and not is_foreign:
        raise InvalidFile(
            _(
                "This file has version {version}, from a newer release. Upgrade bullscows to "
                "read it.",
                version=version,
            )
        )
    if missing:
        raise InvalidFile(_('This is not {kind}: it has no "{key}".', kind=kind, key=missing[0]))
    if type(version) is not int or version < 1:
        raise InvalidFile(
            _(
                'This is not {kind}: it needs a "version" number, such as {newest}.',
                kind=kind,
                newest=newest,
            )
        )
    return dict(document)
