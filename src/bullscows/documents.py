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


def read_json(data: bytes, kind: str, newest: int, keys: Sequence[str]) -> dict[str, Any]:
    """A JSON object with these `keys`, and a version that this release can read."""
    try:
        document = json.loads(decode(data))
    except json.JSONDecodeError as error:
        raise InvalidFile(
            f"This is not {kind}: its JSON is broken at line {error.lineno}, "
            f"column {error.colno} ({error.msg})."
        ) from None
    except InvalidFile:
        raise
    except (RecursionError, ValueError):
        raise InvalidFile(f"This is not {kind}: it is nested or numbered beyond reason.") from None
    version = document.get("version") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise InvalidFile(f'This is not {kind}: it needs a "version" number, such as {newest}.')
    if version > newest:
        raise InvalidFile(
            f"This file has version {version}, from a newer release. Upgrade bullscows to read it."
        )
    for key in keys:
        if key not in document:
            raise InvalidFile(f'This is not {kind}: it has no "{key}".')
    return dict(document)
