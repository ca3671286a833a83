"""Tables, whose header says which column is which."""

from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from bullscows.reader.entry import Entry, Role
from bullscows.reader.guesses import SHORTEST_CODE, GuessForm, with_codes
from bullscows.reader.tokens import Line, Tokens, kinds, meaningful, texts
from bullscows.reader.vocabulary import AMOUNTS, FIGURES, NAMED, PLACE_OF, PLACES, Kind
from bullscows.rules import Score
from bullscows.text.language import _
from bullscows.text.words import quoted

SEPARATORS = ["\t", ";", ",", "|", " "]
SIDE_HEADINGS = {"player", "name", "who", "team", "side", "game", "game id", "puzzle", "secret"}
WHOLE_SCORES = [(Kind.PLACED, Kind.MISPLACED), (Kind.RIGHT, Kind.PLACED), (Kind.SCORE,)]


class Header(NamedTuple):
    """The columns of a table."""

    separator: str
    headings: list[Tokens]
    guesses: list[int]  # `Try` may head the guesses or their numbers: each row shows which.
    scores: dict[Kind, int]

    def entry(self, line: Line, form: GuessForm) -> Entry | None:
        """The clue in a line, or None if that is not a row of this table."""
        row = cells_of(line.tokens, self.separator)
        if len(row) < 2 or not kinds(line.tokens) & {*FIGURES, Kind.CODE}:
            return None
        if self.separator == " " and len(row) != len(self.headings):
            return None
        row += [()] * len(self.headings)
        cells = (meaningful(with_codes(line.piece(row[each]), form)) for each in self.guesses)
        guess, *others = sorted(cells, key=lambda cell: -len("".join(texts(cell))))
        entry = Entry(Role.CLUE, [line])
        entry.side = " ".join(
            _text(cell)
            for heading, cell in zip(self.headings, row, strict=False)
            if _text(heading) in SIDE_HEADINGS
        )
        if digits := self._digit_cells(row):
            entry.guess, entry.written = (
                "".join(texts(digits)),
                line.piece(sorted(digits, key=attrgetter("start"))).raw,
            )
            self._score(entry, row)
        elif len(guess) != 1 or not guess[0].text.isdecimal():
            entry.reason = _("Its guess must be digits only.")
        elif any(len(_text(other)) >= len(guess[0].text) >= SHORTEST_CODE for other in others):
            entry.reason = _("Two columns could hold the guess.")
        elif self._may_be_a_turn(guess[0].text, row, form):
            entry.reason = _("I can't tell which columns hold the guess.")
        else:
            entry.guess, entry.written = guess[0].text, line.piece(guess).raw
            self._score(entry, row)
        return entry

    def _digit_cells(self, row: list[Tokens]) -> Tokens:
        """The digits of a guess that has a column for each, or nothing if it has not.

        Those columns are headed `First`, `Second` and so on, or `Guess` spans them all.
        """
        headings = self.headings
        places = {
            at: PLACE_OF[text]
            for at, each in enumerate(headings)
            for text in texts(each)
            if text in PLACE_OF
        }
        columns = sorted(places, key=places.__getitem__)
        if sorted(places.values()) != [*range(len(places))]:
            return []
        if not columns:
            start = self.guesses[-1]
            spanned = takewhile(lambda at: not headings[at], range(start + 1, len(headings)))
            columns = [start, *takewhile(row.__getitem__, spanned)]
        cells = [row[at] for at in columns]
        are_digits = all(
            len(cell) == len(_text(cell)) == 1 and _text(cell).isdecimal() for cell in cells
        )
        return [cell[0] for cell in cells] if are_digits and len(cells) >= SHORTEST_CODE else []

    def _may_be_a_turn(self, number: str, row: list[Tokens], form: GuessForm) -> bool:
        """Whether a number under `Turn` or `Guess` is too short to be taken for the guess."""
        if len(number) >= SHORTEST_CODE or len(number) == form.length:
            return False
        return len(number) == 1 or any(Kind.CODE in kinds(cell) for cell in row)

    def _score(self, entry: Entry, row: list[Tokens]) -> None:
        """Give an entry the score in its row, or the reason why there is none."""
        counts = {
            kind: _text(row[column]).removesuffix(" . 0") for kind, column in self.scores.items()
        }
        lacking = [
            kind for kind, count in counts.items() if not (count.isdecimal() and len(count) < 3)
        ]
        if any(row[len(self.headings) :]):
            entry.reason = _("It has more cells than the header.")
        elif Kind.SCORE in self.scores:
            entry.wording = row[self.scores[Kind.SCORE]]
        elif lacking:
            heading = _text(self.headings[self.scores[lacking[0]]])
            entry.reason = _("It needs a count under {heading}.", heading=quoted(heading))
        else:
            bulls = int(counts[Kind.PLACED])
            cows = int(counts.get(Kind.MISPLACED) or int(counts[Kind.RIGHT]) - bulls)
            entry.wording = [
                each for column in self.scores.values() for each in self.headings[column]
            ]
            if cows < 0:
                entry.reason = _(
                    "Its counts do not add up: more digits are in place than are right."
                )
            else:
                entry.score = Score(bulls, cows)


def read_header(line: Line) -> Header | None:
    """The header in a line, if it says where the guess and the whole score are."""
    said = kinds(line.tokens)
    if said & {*AMOUNTS, Kind.CODE} - {Kind.COUNT} or not said & {*NAMED, *PLACES, Kind.SCORE}:
        return None
    separator = next((each for each in SEPARATORS if each in texts(line.tokens)), " ")
    headings = cells_of(line.tokens, separator)
    if separator == " ":  # "Correct digits" is one heading.
        headings = [each for each in headings if texts(each) != ["digits"]]
    meanings = [_meaning(heading) for heading in headings]
    b_means = Kind.MISPLACED if Kind.PLACED in meanings else Kind.PLACED
    meanings = [b_means if meaning is Kind.B else meaning for meaning in meanings]
    score = next((each for each in WHOLE_SCORES if all(meanings.count(k) == 1 for k in each)), ())
    guesses = [column for column, meaning in enumerate(meanings) if meaning is Kind.GUESS]
    if not (score and guesses) or (separator == " " and None in meanings):
        return None
    return Header(separator, headings, guesses, {kind: meanings.index(kind) for kind in score})


def cells_of(tokens: Tokens, separator: str) -> list[Tokens]:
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


def _text(cell: Tokens) -> str:
    return " ".join(texts(cell))


def _meaning(heading: Tokens) -> Kind | None:
    """What a column holds, if it is the guess or a part of the score."""
    said = {NAMED.get(word.kind, word.kind) for word in meaningful(heading)}
    if len(said & PLACES) == 1:
        said.discard(Kind.RIGHT)
    if said:
        return said.pop() if len(said) == 1 and said <= {*PLACES, Kind.RIGHT, Kind.B} else None
    if Kind.GUESS in kinds(heading) or texts(heading) == ["number"]:
        return Kind.GUESS
    return Kind.SCORE if Kind.SCORE in kinds(heading) else None
