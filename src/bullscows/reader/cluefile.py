"""A text of clues: a list, a riddle, a table or a program's log.

Each line is a part of a clue, or is passed over and counted, or is an error that names it.
"""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from bullscows.reader import prose, transcript
from bullscows.reader.colours import is_colourful, is_palette
from bullscows.reader.legends import check_legend, speaks_of_scores
from bullscows.reader.lines import Entry, Line, entries_sharing, entry_in, has_code, located
from bullscows.reader.logs import Log
from bullscows.reader.players import heading_in
from bullscows.reader.scores import figures
from bullscows.reader.tables import Header, check_no_header, read_header
from bullscows.reader.tokens import plain
from bullscows.reader.vocabulary import SPREADSHEET_ERROR
from bullscows.rules import InvalidClue, Rules
from bullscows.words import quoted

MAX_CLUES = 1000
LONGEST_LINE = 15_000  # Room for MAX_CLUES, parted by semicolons.
BULLS_PY_PROMPT = re.compile(r"enter guess number \d+:")


@dataclass
class ClueText:
    entries: list[Entry] = field(default_factory=list)
    passed_over: int = 0
    rules: Rules | None = None  # The rules that the text itself states or implies.


def read_text(text: str, colours: int = 0, place: str | None = None) -> ClueText:
    """`colours` is the length of a guess in colours, where the rules have them."""
    lines = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = Line(place or f"Line {number}", plain(raw[:LONGEST_LINE]), raw)
        if raw[LONGEST_LINE:].strip() and "#" not in line.text:
            raise InvalidClue(f"{line.place}: This line is too long to be a clue like 1234=1B2C.")
        if line.text:
            lines.append(line)
    if not transcript.is_transcript(lines):
        return _Reader(colours, None).read(lines)
    rules = transcript.stated_rules(lines)
    return _Reader(colours, rules).read(list(transcript.sift(lines, rules)))


def check_count(count: int) -> None:
    if count > MAX_CLUES:
        raise InvalidClue(f"That is more than {MAX_CLUES:,} clues, the most that can be read.")


class _Reader:
    def __init__(self, colours: int, rules: Rules | None) -> None:
        self._colours = colours
        self._rules = rules
        self._log = Log(colours)
        self._header: Header | None = None
        self._legend: list[Line] = []  # The prose that speaks of scores.
        self._recent: deque[Line] = deque(maxlen=3)  # Prose that may turn out to head a table.

    def read(self, lines: Sequence[Entry | Line | None]) -> ClueText:
        log = self._log
        for line, below in zip_longest(lines, lines[1:]):
            if isinstance(line, Line):
                self._take(line, below.text if isinstance(below, Line) else "")
            elif line:
                log.add(line)
            else:
                log.pass_over()
            check_count(max(len(log.entries), len(log.unscored)))
        log.close()
        check_legend(self._legend, any(len(figures(each.score)) == 2 for each in log.entries))
        return ClueText(log.entries, log.passed_over, self._rules)

    def _take(self, line: Line, below: str) -> None:
        text = prose.uncommented(line.text)
        if (comment := line.text[len(text) :]) and text:
            self._legend.append(line._replace(text=comment))
        if self._colours or self._log.lacks_a_half or not prose.is_idle(line.text):
            with located(line.place):
                if self._take_table(line, text) or (text and self._take_clue(line, text, below)):
                    return
                if text and self._is_suspect(text) and not prose.is_refused(text, below):
                    raise prose.cannot_read(text, line.raw, self._colours)
        self._log.pass_over(heading_in(text))
        if speaks_of_scores(line.text):
            self._legend.append(line)
        if re.search(r"\w", line.text):
            self._recent.append(line)

    def _take_table(self, line: Line, text: str) -> bool:
        indent = line.raw[: len(line.raw) - len(line.raw.lstrip("\t"))]  # Its empty first cells.
        if not self._log.waiting and (header := read_header(indent + line.text)):
            # A comment heads nothing if the rows read the same without it. "#,Guess" is no comment.
            if text or not header.is_usual or re.match(r"#\s*[,;|\t]", line.text):
                self._header = header
            return True
        row = self._header and text and self._header.entry(indent + text, line.place, self._colours)
        if row:
            self._log.add(row)
        return bool(row)

    def _take_clue(self, line: Line, text: str, below: str) -> bool:
        if re.search(SPREADSHEET_ERROR, text):
            raise InvalidClue(f"{quoted(line.raw)} has a spreadsheet's error, in place of a value.")
        if self._log.take_score(text):
            return True
        entries = entries_sharing(text, line.place, self._colours)
        if not entries and (entry := entry_in(text, line.place, self._colours)):
            if BULLS_PY_PROMPT.search(text):
                self._rules = Rules.named("strict")
            if not (prose.is_no_guess(entry, text, below) or (self._colours and is_palette(text))):
                entries = [entry]
        for entry in entries:
            if figures(entry.score):
                self._check_order(text)
            self._log.add(entry)
        return bool(entries)

    def _check_order(self, text: str) -> None:
        """Bare numbers are bulls and then cows, unless a header may say otherwise."""
        if not self._header:
            check_no_header(self._recent, text)
        elif not self._header.is_usual:
            raise InvalidClue(f"{quoted(text)} does not have the columns of the header above it.")

    def _is_suspect(self, text: str) -> bool:
        return bool(
            prose.hides_a_clue(text)
            or (self._colours and is_colourful(text) and not is_palette(text))
            or (self._log.waiting and has_code(text) and not prose.is_remark(text))
            or (self._log.lacks_a_half and prose.is_half_a_score(text))
        )
