"""Tables, whose header says which column is which."""

import csv
import re
from collections.abc import Iterable
from typing import NamedTuple

from bullscows.reader.claims import NAMED
from bullscows.reader.lines import SHORTEST_CODE, Entry, GuessAndScore, Line, entry_in, has_code
from bullscows.reader.prose import uncommented
from bullscows.reader.scores import figures
from bullscows.reader.tokens import AMOUNTS, PLACES, kinds, mentions, telling, tokens
from bullscows.reader.vocabulary import Kind
from bullscows.rules import InvalidClue
from bullscows.words import quoted

SEPARATORS = ["\t", ";", ",", "|", "/", "  ", " "]
GUESS_HEADINGS = "guess|guesses|code|number|try|attempt|combination|entry|digits|move|colou?rs"
SIDE_HEADINGS = "player|name|who|team|side|game|game id|puzzle|secret"
TITLE_WORDS = "the|an?|and|of|for|from|in|on|is|are|my|our|your|games?|puzzles?|clues|hints"
SECOND_WORDS = "digits|numbers|place|position|spot|peg|left"  # As in "Right position".
NUMERIC = re.compile(r"[-\d\s,.:()\[\]]+")
SIGNS = {"+": Kind.PLACED, "-": Kind.MISPLACED}
SPELLED = {Kind.PLACED: "in place", Kind.MISPLACED: "misplaced", Kind.RIGHT: "right"}
WHOLE_SCORES = [(Kind.PLACED, Kind.MISPLACED), (Kind.RIGHT, Kind.PLACED), (Kind.SCORE,)]


class Header(NamedTuple):
    separator: str
    headings: list[str]
    guesses: list[int]  # `Try` may head the guesses or their numbers: each row shows which.
    scores: dict[Kind, int]

    @property
    def is_usual(self) -> bool:
        """Whether it has the order that is assumed without a header."""
        in_order = list(self.scores.values()) == sorted(self.scores.values())
        return in_order and Kind.RIGHT not in self.scores

    def entry(self, text: str, place: str, colours: int) -> Entry | None:
        """The clue in a plain line, or None if that is not a row of this table."""
        row = _cells(text, self.separator)
        if len(row) == 1 or not (re.search(r"\d", text) or colours):
            return None
        if self.headings[0] == "#" and len(row) == len(self.headings) - 1:
            row.insert(0, "")  # The header was a comment.
        if self.separator.startswith(" ") and len(row) != len(self.headings):
            return None
        if any(row[len(self.headings) :]):
            raise InvalidClue(f"{quoted(text)} has more cells than the header.")
        row += [""] * len(self.headings)
        guesses = sorted((row[column] for column in self.guesses), key=len, reverse=True)
        if any(len(other) >= len(guesses[0]) >= SHORTEST_CODE for other in guesses[1:]):
            raise InvalidClue("Two columns could hold the guess. Head just one of them Guess.")
        entry = entry_in(f"{guesses[0]} = 0", place, colours)
        if entry is None or figures(entry.score) != [0] or re.search(r"\w", entry.label):
            raise InvalidClue(f"The guess {quoted(guesses[0])} must be digits only, such as 1234.")
        entry.splits = [GuessAndScore(entry.guess, self._score(row, text))]
        entry.heading = " ".join(
            f"{heading} {cell}"
            for heading, cell in zip(self.headings, row, strict=False)
            if re.fullmatch(SIDE_HEADINGS, heading)
        )
        return entry

    def _score(self, row: list[str], text: str) -> str:
        for kind, column in self.scores.items():
            cell, heading = row[column], self.headings[column]
            if not cell:
                raise InvalidClue(f"{quoted(text)} has nothing under {heading}.")
            if kind is Kind.SCORE:
                return cell
            if [word.kind in AMOUNTS for word in tokens(cell)] != [True]:
                raise InvalidClue(f"{quoted(cell)}, under {heading}, must be a count such as 1.")
        return ", ".join(f"{SPELLED[kind]}: {row[column]}" for kind, column in self.scores.items())


def read_header(text: str) -> Header | None:
    """The header in a plain line, if it says where the guess and the whole score are."""
    has_values = has_code(text) or re.search(r"[:=]\s*\d", text) or entry_in(uncommented(text), "")
    if has_values or not (kinds(text) & {*NAMED, *PLACES, Kind.SCORE} or "+" in text):
        return None
    for separator in filter(text.__contains__, SEPARATORS):
        headings = _cells(text, separator)
        if headings[0].startswith("#") and headings[0] != "#":
            headings[:1] = ["#", headings[0].lstrip("# ")]
        if header := _header(separator, headings):
            return header
    return None


def _header(separator: str, headings: list[str]) -> Header | None:
    meanings = [_meaning(heading) for heading in headings]
    b_means = Kind.MISPLACED if Kind.PLACED in meanings else Kind.PLACED
    meanings = [b_means if meaning is Kind.B else meaning for meaning in meanings]
    score = next((each for each in WHOLE_SCORES if all(meanings.count(k) == 1 for k in each)), ())
    guesses = [column for column, meaning in enumerate(meanings) if meaning is Kind.GUESS]
    others = [column for column, meaning in enumerate(meanings) if meaning is None]
    if separator == " " and any(headings[column].isalpha() for column in others):
        return None  # A sentence, such as "Guess the bulls and cows".
    if len(score) == 2 and len(headings) == 3:
        guesses = guesses or others
    columns = {kind: meanings.index(kind) for kind in score}
    return Header(separator, headings, guesses, columns) if columns and guesses else None


def check_no_header(above: Iterable[Line], row: str) -> None:
    """Refuse a row of bare numbers below what has the shape of its header, in unknown words."""
    for line in above:
        if _could_head(line, row):
            raise InvalidClue(
                f"The header {quoted(line.raw)} on {line.place.lower()} does not say which number "
                "is which. Head the columns Guess, Bulls (in place) and Cows (misplaced)."
            )


def _could_head(line: Line, row: str) -> bool:
    text = line.text.lstrip("# ")
    has_one_comma = text.count(",") == 1 and ", " in text  # As prose has.
    if has_code(text) or has_one_comma or text.endswith((".", "!", "?")):
        return False
    for separator in SEPARATORS[:-1]:
        headings, values = (list(filter(None, _cells(each, separator))) for each in (text, row))
        if len(headings) == len(values) > 1 and all(map(NUMERIC.fullmatch, values)):
            return True
    # Between single spaces, only little words and the case of a sentence tell a title from it.
    words, values = line.raw.lstrip("# ").split(), row.split()
    is_sentence = words[0].istitle() and words[-1].islower() and _meaning(words[0].lower()) is None
    is_title = is_sentence or mentions(rf"{TITLE_WORDS}|\d+", text)
    return len(words) == len(values) > 2 and all(map(str.isdecimal, values)) and not is_title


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
    said = {NAMED.get(word.kind, word.kind) for word in telling(heading)}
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
