"""Getting a pupil's Python out of a text file, a notebook or a web page."""

import json
import keyword
import re
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import PurePosixPath

from bullscows.files.documents import InvalidFile, Text, read_text

# The endings that a program may come with, also several in a row, as in Bulls.py.txt.
ENDINGS = re.compile(r"(\.(pyw?|ipynb|txt|html?))+$", re.IGNORECASE)
NEVER_PYTHON = {".md", ".rtf", ".pdf", ".csv"}
# Signs that a text is Python, for a file whose name does not say so.
PYTHON = re.compile(r"^[ \t]*(import \w|from \S+ import|def \w+\(|print\()|\binput\(", re.MULTILINE)
# A line that is empty or is plain words, such as "Here's my code:". "else:" starts with a keyword,
# and so is not prose.
PROSE = re.compile(rf"(?!(?:{'|'.join(keyword.kwlist)})\b)(\w[\w ,.!?:'’-]*)?")
IMPORT = re.compile(r"^[ \t]*(?:from|import)\s(.*)", re.MULTILINE)
# The declaration of a file's encoding, as in "# -*- coding: cp1252 -*-".
CODING = re.compile(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")


def source_of(name: str, data: bytes) -> Text | None:
    """The Python in a file, whatever its ending, or None if the file has no Python.

    A notebook gives its code cells, and a web page gives the code that was pasted into it. The
    result will be saved as UTF-8, so a text file's declaration of its encoding is changed to that.
    """
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        cells = [
            each["source"] for each in json.loads(data)["cells"] if each["cell_type"] == "code"
        ]
        code = "\n".join(map("".join, cells))
        # A notebook's own commands, such as "%time" and "!pip install", are not Python.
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
    """The names that a source may import, which are all the words after `import` or `from`.

    So `from tools import score` gives "tools", "import" and "score". Nothing is parsed, so this
    works on a file with a syntax error too.
    """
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
    """Gathers the `text` of a web page, with the line breaks and indents that a reader would see.

    `code` has only the text of the page's <pre> blocks. Both are lists of strings to be joined.
    """

    UNSEEN = "title", "h1", "script", "style"  # Canvas puts the pupil's name in the first two.
    BLOCKS = "p", "div", "pre", "li", "tr", "blockquote"

    def __init__(self) -> None:
        super().__init__()
        self.text, self.code = ["\n"], ["\n"]
        self._inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br" or (tag in self.BLOCKS and not self._is_at_a_new_line()):
            self._add("\n")
        # An editor's indent button gives a paragraph a margin of 30 or 40 pixels for each level.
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
