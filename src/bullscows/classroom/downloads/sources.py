"""The Python in a file, a notebook or a page."""

import json
import keyword
import re
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import PurePosixPath

from bullscows.files.documents import InvalidFile, Text, read_text

ENDINGS = re.compile(r"(\.(pyw?|ipynb|txt|html?))+$", re.IGNORECASE)
NEVER_PYTHON = {".md", ".rtf", ".pdf", ".csv"}
PYTHON = re.compile(r"^[ \t]*(import \w|from \S+ import|def \w+\(|print\()|\binput\(", re.MULTILINE)
PROSE = re.compile(rf"(?!(?:{'|'.join(keyword.kwlist)})\b)(\w[\w ,.!?:'’-]*)?")
IMPORT = re.compile(r"^[ \t]*(?:from|import)\s(.*)", re.MULTILINE)
CODING = re.compile(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")


def source_of(name: str, data: bytes) -> Text | None:
    """The Python in a file, whatever its ending. None if it has none."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        cells = [
            each["source"] for each in json.loads(data)["cells"] if each["cell_type"] == "code"
        ]
        code = "\n".join(map("".join, cells))
        return Text(re.sub(r"(?m)^([ \t]*)[%!][\w%].*", r"\1pass", code), None)
    if (ending := PurePosixPath(name).suffix.lower()) in NEVER_PYTHON:
        return None
    with suppress(InvalidFile):
        text, encoding = read_text(data)
        text = re.sub(r"\r\n?", "\n", text)
        if ending in (".html", ".htm"):
            text = _pasted(text)
        if ending == ".py" or PYTHON.search(text):
            return Text(CODING.sub(r"\1utf-8", text), encoding)
    return None


def imported_names(source: str) -> set[str]:
    """Every word in the lines that import."""
    return {name for line in IMPORT.findall(source) for name in re.findall(r"\w+", line)}


def _pasted(page: str) -> str:
    """The code that was pasted into a platform's editor: its code blocks, or else its text.

    A greeting above the code, or thanks below it, is left out.
    """
    parser = PageText()
    with suppress(AssertionError):  # The parser's way to refuse a broken declaration.
        parser.feed(page)
        parser.close()
    text = "".join(parser.code if PYTHON.search("".join(parser.code)) else parser.text)
    lines = text.replace("\xa0", " ").replace("\u200b", "").strip().split("\n")
    code = [number for number, line in enumerate(lines) if not PROSE.fullmatch(line.rstrip())] or [
        0
    ]
    return "\n".join(lines[code[0] : code[-1] + 1]) + "\n"


class PageText(HTMLParser):
    """Gathers a page's `text` line by line, and apart from that the text of its `code` blocks."""

    UNSEEN = "title", "h1", "script", "style"  # Canvas puts the pupil's name in the first two.
    BLOCKS = "p", "div", "pre", "li", "tr", "blockquote"

    def __init__(self) -> None:
        super().__init__()
        self.text, self.code = ["\n"], ["\n"]
        self._inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br" or (tag in self.BLOCKS and not self._is_at_a_new_line()):
            self._add("\n")
        # An editor's indent button moves the whole line, by 30 or 40 pixels.
        if indent := re.search(
            r"(?:padding|margin)-left: *(\d{1,3})px", dict(attrs).get("style") or ""
        ):
            self._add(" " * (int(indent[1]) // 10) * (tag == "p"))
        if tag in (*self.UNSEEN, "pre"):
            self._inside = tag

    def handle_endtag(self, tag: str) -> None:
        if tag in self.BLOCKS and not self._is_at_a_new_line():
            self._add("\n")
        if tag == self._inside:
            self._inside = ""

    def handle_data(self, data: str) -> None:
        if self._inside != "pre" and self._is_at_a_new_line():
            # A line break in the page's own source, between tags, is not the pupil's.
            data = "" if not data.strip(" \t\n") and "\n" in data else data.removeprefix("\n")
        if self._inside not in self.UNSEEN:
            self._add(data)

    def _add(self, text: str) -> None:
        if text:
            self.text.append(text)
            self.code += [text] * (self._inside == "pre")

    def _is_at_a_new_line(self) -> bool:
        return self.text[-1].endswith("\n")
