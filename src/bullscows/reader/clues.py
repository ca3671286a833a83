"""Reading the clues of one input together: they share a length, a notation and a secret."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from bullscows.documents import InvalidFile, decode
from bullscows.reader import colours
from bullscows.reader.choice import RuleChoice
from bullscows.reader.cluefile import MAX_CLUES, ClueText, check_count, read_text
from bullscows.reader.lines import Entry, GuessAndScore, located, undated
from bullscows.reader.players import check_one_player
from bullscows.reader.scores import Habits, habits_of, score_in
from bullscows.rules import ALL_DIGITS, CLASSIC, Clue, InvalidClue, Rules, Score, check_score
from bullscows.words import plural, quoted, tidy

MAX_BYTES = 1_000_000
FORMS = 'text like "1234=1B2C", a Clue, ("1234", 1, 2), or a dict of guess, bulls and cows'

GivenClue = str | Clue | tuple[str, int, int] | Mapping[str, object]


@dataclass(frozen=True)
class Reading:
    """What was made of an input, with what it takes to repeat that to the person who gave it."""

    rules: Rules
    clues: list[Clue]
    passed_over: int = 0
    coloured: bool = False

    def colours(self, code: str) -> str:
        """`red red blue yellow` for 1124, if the guesses came in colours."""
        return colours.in_colours(code) if self.coloured and not code.strip(colours.DIGITS) else ""

    def spell(self, code: str) -> str:
        return f"{code} ({names})" if (names := self.colours(code)) else code

    @property
    def setting(self) -> str:
        """The rules, in the words of a game's intro, so that they too can be pasted back."""
        rules = self.rules
        sentences = [f"The secret: {rules.code_in_words}."]
        if rules.max_guesses:
            sentences.append(f"You have {plural(rules.max_guesses, 'guess')} in all.")
        if rules.hard:
            sentences.append("Hard mode: each guess must fit every clue.")
        if self.coloured:
            sentences.append(f"As digits, {colours.KEY}.")
        return " ".join(sentences)

    @property
    def note(self) -> str:
        """How many lines held no clue, if any."""
        lines = plural(self.passed_over, "line")
        return f"{lines} passed over, with no clue about this secret." if self.passed_over else ""


def unmistakably(score: Score) -> str:
    return f"{score.bulls} in place, {score.cows} misplaced"


def read_clues(clues: Iterable[GivenClue], rules: Rules | str | None) -> tuple[Rules, list[Clue]]:
    """Read clues as a program gives them. Without `rules`: classic, at the clues' length."""
    given = [clues] if isinstance(clues, str | Clue | Mapping) else clues
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise InvalidClue(f"Clues are a list, not {type(given).__name__}. Each is {FORMS}.")
    choice = RuleChoice() if rules is None else RuleChoice(changes=Rules.of(rules).to_json())
    reading = read_input(choice, typed=list(islice(given, MAX_CLUES + 1)))
    return reading.rules, reading.clues


def read_input(
    choice: RuleChoice, file: bytes | None = None, typed: Sequence[GivenClue] = ()
) -> Reading:
    """A file's clues, then the typed ones. They settle whatever `choice` leaves open."""
    pegs = choice.rules().length if choice.digits == colours.DIGITS else 0
    text = ClueText() if file is None else _read_file(file, pegs)
    check_count(len(typed))
    for number, clue in enumerate(typed, 1):
        found = _read_typed(clue, f"Clue {number}", pegs)
        text.entries += found.entries
        text.passed_over += found.passed_over
        text.rules = text.rules or found.rules
        check_count(len(text.entries))
    clues = _read_entries(text.entries, choice.length)
    rules = choice.rules(text.rules or CLASSIC, len(clues[0].guess) if clues else None)
    coloured = any(entry.written[:1].isalpha() for entry in text.entries)
    return Reading(rules, clues, text.passed_over, coloured)


def _read_file(data: bytes, pegs: int) -> ClueText:
    if len(data) > MAX_BYTES:
        raise InvalidFile("That is over 1 MB, too large to be a list of clues.")
    text = read_text(decode(data), pegs)
    if not text.entries:
        raise InvalidClue("No line here is a clue. Write one a line, like 1234=1B2C.")
    return text


def _read_typed(clue: object, place: str, pegs: int) -> ClueText:
    match clue:
        case str():
            if (text := read_text(clue, pegs, place)).entries:
                return text
            if undated(clue) != clue:
                raise InvalidClue(f"{place}: {quoted(clue)} is a date, not a clue like 1234=1B2C.")
            raise InvalidClue(f"{place}: Cannot read {quoted(clue)}. Write a clue like 1234=1B2C.")
        case (
            (str(guess), (int(bulls), int(cows)))
            | (str(guess), int(bulls), int(cows))
            | {"guess": str(guess), "bulls": int(bulls), "cows": int(cows)}
        ):
            with located(place):
                score = check_score(Score(int(bulls), int(cows)), len(guess))
            return ClueText([Entry(place, [GuessAndScore(tidy(guess), score.words)])])
    raise InvalidClue(f"{place}: A clue is {FORMS}.")


def _read_entries(entries: Sequence[Entry], length: int | None) -> list[Clue]:
    """Without a `length`, the guesses must agree on one."""
    check_one_player(entries)
    _check_first_digits(entries)
    habits = habits_of(entry.score for entry in entries)
    options = [_readings(entry, habits) for entry in entries]
    lengths = Counter(len(clues[0].guess) for clues in options if len(clues) == 1)
    # On a tie take the longer, since a spreadsheet may have dropped a zero from the other.
    usual = length or max(lengths, key=lambda each: (lengths[each], each), default=None)
    clues = []
    for entry, readings in zip(entries, options, strict=True):
        with located(entry.place):
            fitting = [clue for clue in readings if usual in (None, len(clue.guess))]
            if len(fitting) > 1:
                one, other = (clue.short for clue in fitting[:2])
                raise InvalidClue(f"This could be {one} or {other}. Write it in one of these ways.")
            if not fitting:
                _refuse(entry, readings, usual or len(entry.guess), length is not None, habits)
            clues += fitting
    return clues


def _check_first_digits(entries: Sequence[Entry]) -> None:
    """Refuse a first digit that could belong to its guess or be the number of its turn."""
    # "1,234" and "2,567" are turns only if they count up, unlike thousands: "1,234" and "5,678".
    thousands = {
        int(entry.label[-2]) - number: entry
        for number, entry in enumerate(entries, 1)
        if len(entry.written) == 3 and re.fullmatch(r"\"?\d[,.' ]", entry.label)
    }
    # And "1 6 8 2", "2 6 1 4", "3 2 0 6" are suspect because they do.
    counting = len(entries) > 2 and all(
        re.match(rf"{number}(?:\W\d){{3}}", entry.written) and not re.search(r"\d", entry.label)
        for number, entry in enumerate(entries, 1)
    )
    if counting or len(thousands) > 1 or (len(entries) == 1 and thousands.keys() - {0}):
        raise InvalidClue(
            f"{[*thousands.values(), *entries][0].place}: The first digit could be a part of the "
            'guess or the number of a turn. Keep them apart, like "1. 1234 1B2C".'
        )


def _readings(entry: Entry, habits: Habits) -> list[Clue]:
    """Every clue that the entry could be."""
    found = []
    for guess, score in entry.splits:
        try:
            found.append(Clue(guess, score_in(score, len(guess), habits)))
        except InvalidClue:
            continue
    return [clue for clue in dict.fromkeys(found) if clue.guess.isascii() and clue.guess.isdigit()]


def _refuse(
    entry: Entry, readings: list[Clue], length: int, by_rules: bool, habits: Habits
) -> None:
    # Repeats and a leading zero pass: people play such guesses even where no secret has them.
    guess = readings[0].guess if readings else entry.guess
    if not guess or guess.strip(ALL_DIGITS):
        raise InvalidClue(f"The guess {quoted(guess)} must be digits only.")
    for split in entry.splits:
        if len(split.guess) == length:
            score_in(split.score, length, habits)  # It raises, with the reason.
    source = "these rules need" if by_rules else "other guesses have"
    message = f"The guess {quoted(guess)} has {plural(len(guess), 'digit')}, but {source} {length}."
    if len(guess) == length - 1:
        message += f" If a spreadsheet dropped a leading zero, write it as 0{guess}."
    raise InvalidClue(message)
