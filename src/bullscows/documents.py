"""Turning a file's bytes into text or into a versioned JSON document."""

import codecs
import json
from collections.abc import Sequence
from typing import Any

from bullscows.rules import BullsCowsError


class InvalidFile(BullsCowsError):
    """A file that is not what it should be."""


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with or without a byte order mark."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data:  # UTF-16 gives each plain character a zero byte, on one side or the other.
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise InvalidFile("This is not a text file. Save it as plain text, in UTF-8.")


def read_json(
    data: bytes, kind: str, newest: int, keys: Sequence[str], **marks: str
) -> dict[str, Any]:
    """Read a JSON object of this `kind`, with a version that this release knows.

    It must have these `keys`, and the values of `marks`, which say whose file it is.
    """
    try:
        document = json.loads(decode(data))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno} ({error.msg})"
        raise InvalidFile(f"This is not {kind}: its JSON is broken at {where}.") from None
    except InvalidFile:
        raise InvalidFile(f"This is not {kind}, which is a .json file. It is not text.") from None
    except (RecursionError, ValueError):
        raise InvalidFile(f"This is not {kind}: it is nested or numbered beyond reason.") from None
    document = document if isinstance(document, dict) else {}
    for key, mark in marks.items():
        if document.get(key) != mark:
            raise InvalidFile(f'This is not {kind} from bullscows: its "{key}" is not "{mark}".')
    version, missing = document.get("version"), [key for key in keys if key not in document]
    is_foreign = not marks and missing and document.keys() - {"version", *keys}
    if type(version) is int and version > newest and not is_foreign:
        raise InvalidFile(
            f"This file has version {version}, from a newer release. Upgrade bullscows to read it."
        )
    if missing:
        raise InvalidFile(f'This is not {kind}: it has no "{missing[0]}".')
    if type(version) is not int or version < 1:
        raise InvalidFile(f'This is not {kind}: it needs a "version" number, such as {newest}.')
    return dict(document)
