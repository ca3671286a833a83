"""Tables, whose header says which column holds the guess, and which hold the score."""

from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from bullscows.reader.entry import Entry, Role
from bullscows.reader.guesses import SHORTEST_CODE, GuessForm, with_codes
from bullscows.reader.reasons import Why
from bullscows.reader.tokens import Line, Tokens, kinds, meaningful, texts
from bullscows.reader.vocabulary import FIGURES, NAMED, PLACE_OF, PLACES, Kind
from bullscows.rules import Score
from bullscows.text.words import quoted

SEPARATORS = ["\t", ";", ",", "|", " "]  # A header uses the first of these that it has.
SIDE_HEADINGS = {"player", "name", "who", "team", "side", "game", "game id", "puzzle", "secret"}
# The columns that make a whole score: bulls and cows, right digits and bulls, or one for it all.
WHOLE_SCORES = [(Kind.PLACED, Kind.MISPLACED), (Kind.RIGHT, Kind.PLACED), (Kind.SCORE,)]

Row = list[Tokens]


class Header(NamedTuple):
    """The columns of a table."""

    separator: str
    headings: Row
    guess_columns: list[int]  # `Try` may head the guesses or their numbers. Each row shows which.
    score_columns: dict[Kind, int]

    def entry(self, line: Line, form: GuessForm) -> Entry | None:
        """The clue in a line, or None if the line is not a row of this table."""
        row = cells_of(line.tokens, self.separator)
        if len(row) < 2 or not kinds(line.tokens) & {*FIGURES, Kind.CODE}:
            return None
        if self.separator == " " and len(row) != len(self.headings):
            return None
        row += [()] * len(self.headings)  # A row may leave out its last cells.
        named = zip(self.headings, row, strict=False)
        side = " ".join(_text(cell) for heading, cell in named if _text(heading) in SIDE_HEADINGS)
        entry = self._with_guess(Entry(Role.CLUE, [line], side=side), row, form)
        return entry if entry.reason else self._with_score(entry, row)

    def _with_guess(self, entry: Entry, row: Row, form: GuessForm) -> Entry:
        """The entry with the guess in its row: the longest number under a guess's heading."""
        line = entry.line
        if digits := self._digit_cells(row):
            written = line.piece(sorted(digits, key=attrgetter("start"))).raw
            return entry._replace(guess="".join(texts(digits)), written=written)
        cells = (meaningful(with_codes(line.piece(row[each]), form)) for each in self.guess_columns)
        cell, *others = sorted(cells, key=lambda cell: -len("".join(texts(cell))))
        if len(cell) != 1 or not (guess := cell[0].text).isdecimal():
            return entry.left_open(Why.CELL_NOT_DIGITS)
        if any(len(_text(other)) >= len(guess) >= SHORTEST_CODE for other in others):
            return entry.left_open(Why.TWO_GUESS_COLUMNS)
        if _may_be_a_turn(guess, row, form):
            return entry.left_open(Why.NO_GUESS_COLUMN)
        return entry._replace(guess=guess, written=line.piece(cell).raw)

    def _digit_cells(self, row: Row) -> Tokens:
        """The digits of a guess that has a column for each digit, or nothing if it has not.

        Those columns are headed `First`, `Second` and so on. Or the first is headed `Guess`, and
        the others have no heading.
        """
        headings = self.headings
        places = {
            column: PLACE_OF[text]
            for column, heading in enumerate(headings)
            for text in texts(heading)
            if text in PLACE_OF
        }
        if sorted(places.values()) != [*range(len(places))]:
            return []  # A place is missing, or comes twice.
        columns = sorted(places, key=places.__getitem__)
        if not columns:
            start = self.guess_columns[-1]
            unheaded = takewhile(lambda at: not headings[at], range(start + 1, len(headings)))
            columns = [start, *takewhile(row.__getitem__, unheaded)]
        cells = [row[column] for column in columns]
        are_digits = all(len(_text(cell)) == 1 and _text(cell).isdecimal() for cell in cells)
        return [cell[0] for cell in cells] if are_digits and len(cells) >= SHORTEST_CODE else []

    def _with_score(self, entry: Entry, row: Row) -> Entry:
        """The entry with the score in its row. A `Score` column is read later, as wording."""
        if any(row[len(self.headings) :]):
            return entry.left_open(Why.TOO_MANY_CELLS)
        if Kind.SCORE in self.score_columns:
            return entry._replace(wording=row[self.score_columns[Kind.SCORE]])
        counts = {}
        for kind, column in self.score_columns.items():
            count = _text(row[column]).removesuffix(" . 0")  # A spreadsheet may write 1 as 1.0.
            if not (count.isdecimal() and len(count) < SHORTEST_CODE):
                heading = quoted(_text(self.headings[column]))
                return entry.left_open(Why.EMPTY_CELL, heading=heading)
            counts[kind] = int(count)
        bulls = counts[Kind.PLACED]
        cows = counts[Kind.MISPLACED] if Kind.MISPLACED in counts else counts[Kind.RIGHT] - bulls
        # The headings stand for its wording, since a legend may swap what their names mean.
        names = [token for column in self.score_columns.values() for token in self.headings[column]]
        entry = entry._replace(wording=names)
        if cows < 0:
            return entry.left_open(Why.MORE_PLACED_THAN_RIGHT)
        return entry._replace(score=Score(bulls, cows))


def read_header(line: Line) -> Header | None:
    """The header in a line like `Guess,Cows,Bulls`, which names the guess and a whole score."""
    said = kinds(line.tokens)
    if said & {*FIGURES, Kind.CODE} or not said & {*NAMED, *PLACES, Kind.SCORE}:
        return None
    separator = next((each for each in SEPARATORS if each in texts(line.tokens)), " ")
    headings = cells_of(line.tokens, separator)
    if separator == " ":  # "Correct digits" is one heading.
        headings = [each for each in headings if texts(each) != ["digits"]]
    meanings = [_meaning(heading) for heading in headings]
    b_means = Kind.MISPLACED if Kind.PLACED in meanings else Kind.PLACED  # As in "A,B" or "B,C".
    meanings = [b_means if meaning is Kind.B else meaning for meaning in meanings]
    score = next((each for each in WHOLE_SCORES if all(meanings.count(k) == 1 for k in each)), ())
    guesses = [column for column, meaning in enumerate(meanings) if meaning is Kind.GUESS]
    if Kind.SCORE in score and PLACES & {*meanings}:
        return None  # In "Guess,Score,Cows", the first column does not hold the whole score.
    # Between spaces, an unknown word may be a column or a part of another's heading.
    if not (score and guesses) or (separator == " " and None in meanings):
        return None
    return Header(separator, headings, guesses, {kind: meanings.index(kind) for kind in score})


def cells_of(tokens: Tokens, separator: str) -> Row:
    """The cells of a row, without the quotes of spreadsheets. Between spaces, a token is a cell."""
    if separator == " ":
        return [[token] for token in tokens]
    ends, is_quoted = [-1], False
    for index, token in enumerate(tokens):
        is_quoted ^= token.text == '"'
        ends += [index] if token.text == separator and not is_quoted else []
    cells = (
        tokens[start + 1 : end] for start, end in zip(ends, [*ends[1:], len(tokens)], strict=True)
    )
    return [[token for token in cell if token.text != '"'] for cell in cells]


def _may_be_a_turn(number: str, row: Row, form: GuessForm) -> bool:
    """Whether a number under `Turn` or `Guess` is too short to be taken for the guess."""
    if len(number) >= SHORTEST_CODE or len(number) == form.length:
        return False
    return len(number) == 1 or any(Kind.CODE in kinds(cell) for cell in row)


def _text(cell: Tokens) -> str:
    return " ".join(texts(cell))


def _meaning(heading: Tokens) -> Kind | None:
    """What a column holds, if that is the guess or a part of the score."""
    said = {NAMED.get(word.kind, word.kind) for word in meaningful(heading)}
    if len(said & PLACES) == 1:  # "Right digit, wrong place" is a heading for cows.
        said.discard(Kind.RIGHT)
    if said:
        return said.pop() if len(said) == 1 and said <= {*PLACES, Kind.RIGHT, Kind.B} else None
    if Kind.GUESS in kinds(heading) or texts(heading) == ["number"]:
        return Kind.GUESS
    return Kind.SCORE if Kind.SCORE in kinds(heading) else None
