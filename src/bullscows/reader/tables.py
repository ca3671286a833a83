"""Tables, whose header says which column is which."""

import csv
import re
from typing import NamedTuple

from bullscows.reader.lines import SHORTEST_CODE, Entry, Line, Role, classify, has_code, uncommented
from bullscows.reader.scores import figures
from bullscows.reader.vocabulary import (
    AMOUNTS,
    COUNTS,
    NAMED,
    PLACES,
    Kind,
    kinds,
    meaningful,
    mentions,
    tokens,
)
from bullscows.rules import Score
from bullscows.words import quoted

SEPARATORS = ["\t", ";", ",", "|", "/", "  ", " "]
GUESS_HEADINGS = "guess|guesses|code|number|try|attempt|combination|entry|digits|move|colou?rs"
SIDE_HEADINGS = "player|name|who|team|side|game|game id|puzzle|secret"
TITLE_WORDS = r"the|an?|and|of|for|from|in|on|is|are|my|our|your|games?|puzzles?|clues|hints|\d+"
SECOND_WORDS = "digits|numbers|place|position|spot|peg|left"  # As in "Right position".
SIGNS = {"+": Kind.PLACED, "-": Kind.MISPLACED}
WHOLE_SCORES = [(Kind.PLACED, Kind.MISPLACED), (Kind.RIGHT, Kind.PLACED), (Kind.SCORE,)]


class Header(NamedTuple):
    """The columns of a table."""

    separator: str
    headings: list[str]
    guesses: list[int]  # `Try` may head the guesses or their numbers: each row shows which.
    scores: dict[Kind, int]

    @property
    def is_usual(self) -> bool:
        """Whether it has the order that is assumed without a header."""
        in_order = list(self.scores.values()) == sorted(self.scores.values())
        return in_order and Kind.RIGHT not in self.scores

    def entry(self, line: Line, pegs: int) -> Entry | None:
        """The clue in a line, or None if that is not a row of this table."""
        text = _indent(line) + uncommented(line.text)
        row = _cells(text, self.separator)
        if len(row) < 2 or not (re.search(r"\d", text) or pegs):
            return None
        if self.headings[0] == "#" and len(row) == len(self.headings) - 1:
            row.insert(0, "")  # The header was a comment.
        if self.separator.startswith(" ") and len(row) != len(self.headings):
            return None
        row += [""] * len(self.headings)
        guess, *others = sorted((row[column] for column in self.guesses), key=len, reverse=True)
        cell = classify(line._replace(text=f"{guess} = 0"), pegs)
        entry = Entry(Role.GUESS, [line], cell.guess, written=cell.written, rules=cell.rules)
        cells = zip(self.headings, row, strict=False)
        entry.side = " ".join(
            " ".join(each) for each in cells if re.fullmatch(SIDE_HEADINGS, each[0])
        )
        if not cell.guess or figures(cell.wording) != [0] or re.search(r"\w", cell.label):
            entry.guess, entry.reason = "", f"The guess {quoted(guess)} must be digits only."
        elif any(len(other) >= len(guess) >= SHORTEST_CODE for other in others):
            entry.guess, entry.reason = "", "Two columns could hold the guess."
        elif any(row[len(self.headings) :]):
            entry.reason = "It has more cells than the header."
        elif Kind.SCORE in self.scores:
            entry.wording = row[self.scores[Kind.SCORE]]
        else:
            entry.score, entry.reason = self._score(row)
            entry.wording = " ".join(self.headings[column] for column in self.scores.values())
        return entry

    def _score(self, row: list[str]) -> tuple[Score | None, str]:
        """The score in two columns, or why there is none."""
        counts = {}
        for kind, column in self.scores.items():
            cell = row[column]
            if [word.kind in AMOUNTS for word in tokens(cell)] != [True] or len(cell) > 12:
                return None, f"It needs a count under {quoted(self.headings[column])}."
            counts[kind] = int(cell) if cell.isdecimal() else COUNTS.get(cell, 1)
        bulls = counts[Kind.PLACED]
        cows = counts[Kind.RIGHT] - bulls if Kind.RIGHT in counts else counts[Kind.MISPLACED]
        if cows < 0:
            return None, "Its counts do not add up: more digits are in place than are right."
        return Score(bulls, cows), ""


def read_header(line: Line) -> Header | None:
    """The header in a line, if it says where the guess and the whole score are."""
    text = _indent(line) + line.text
    has_values = has_code(text) or re.search(r"[:=]\s*\d", text)
    if has_values or not (kinds(text) & {*NAMED, *PLACES, Kind.SCORE} or "+" in text):
        return None
    for separator in filter(text.__contains__, SEPARATORS):
        headings = _cells(text, separator)
        if headings[0].startswith("#") and headings[0] != "#":
            headings[:1] = ["#", headings[0].lstrip("# ")]
        if header := _header(separator, headings):
            # A comment heads nothing if the rows read the same without it. "#,Guess" is no comment.
            is_comment = re.match(r"#(?!\s*[,;|\t])", line.text)
            return None if is_comment and header.is_usual else header
    return None


def could_head(line: Line, row: Line) -> bool:
    """Whether a line has the shape of a header for a row of bare numbers, in whatever words."""
    text = line.text.lstrip("# ")
    has_one_comma = text.count(",") == 1 and ", " in text  # As prose has.
    if has_code(text) or has_one_comma or text.endswith((".", "!", "?")):
        return False
    for separator in SEPARATORS[:-1]:
        headings, values = (
            list(filter(None, _cells(each, separator))) for each in (text, row.text)
        )
        if len(headings) == len(values) > 1 and not re.search(r"[^\W\d]", row.text):
            return True
    # Between single spaces, only little words and capitals tell a header from a title.
    words, values = line.raw.lstrip("# ").split(), row.text.split()
    if len(values) < 3 or not all(map(str.isdecimal, values)) or mentions(TITLE_WORDS, text):
        return False
    capitals = [word for word in words if not word.islower()]
    is_title = text.isascii() and words[:1] == capitals and not mentions(GUESS_HEADINGS, text)
    return len(capitals) == len(values) or (len(words) == len(values) and not is_title)


def _indent(line: Line) -> str:
    """The tabs of a row's empty first cells."""
    return line.raw[: len(line.raw) - len(line.raw.lstrip("\t"))]


def _header(separator: str, headings: list[str]) -> Header | None:
    meanings = [_meaning(heading) for heading in headings]
    b_means = Kind.MISPLACED if Kind.PLACED in meanings else Kind.PLACED
    meanings = [b_means if meaning is Kind.B else meaning for meaning in meanings]
    score = next((each for each in WHOLE_SCORES if all(meanings.count(k) == 1 for k in each)), ())
    guesses = [column for column, meaning in enumerate(meanings) if meaning is Kind.GUESS]
    others = [column for column, meaning in enumerate(meanings) if meaning is None]
    if separator == " " and any(headings[column].isalpha() for column in others):
        return None  # A sentence, such as "Guess the bulls and cows".
    if len(score) == 2 and len(headings) == 3 and separator != " ":
        guesses = guesses or others
    columns = {kind: meanings.index(kind) for kind in score}
    return Header(separator, headings, guesses, columns) if columns and guesses else None


def _cells(text: str, separator: str) -> list[str]:
    if separator.startswith(" "):
        found = re.split(rf"\s++(?!{SECOND_WORDS})" if separator == " " else r"\s{2,}", text)
    else:
        found = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    # Spreadsheets keep a leading zero as ="0123" or '0123, and may write 1 as 1.0.
    return [re.sub(r"^=|[\"']|(?<=\d)\.0{1,2}$", "", cell.strip()).strip() for cell in found]


def _meaning(heading: str) -> Kind | None:
    """What a column holds. FILLER is for the number of a turn, None for anything else."""
    heading = re.sub(r"^(?:# ?|no?\.? )(?=\w{2})|[.:]$", "", heading)
    said = {NAMED.get(word.kind, word.kind) for word in meaningful(heading)}
    if len(said & PLACES) == 1:
        said.discard(Kind.RIGHT)
    if heading in SIGNS:
        return SIGNS[heading]
    if len(said) == 1 and said <= {*PLACES, Kind.RIGHT, Kind.B}:
        return said.pop()
    if re.fullmatch(r"(?:score|result)\W+b\w*\W+c\w*\W*", heading):
        return Kind.SCORE
    if not said and mentions(GUESS_HEADINGS, heading):
        return Kind.GUESS
    if not said and Kind.SCORE in kinds(heading) and heading != "clue":
        return Kind.SCORE
    return Kind.FILLER if heading in ("turn", "round", "clue", "no", "n") else None
