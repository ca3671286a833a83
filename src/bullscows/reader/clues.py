"""The clues of one input together: a draft for someone to finish, and then its reading."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from bullscows.documents import InvalidFile, decode
from bullscows.reader.choice import RuleChoice
from bullscows.reader.doubts import Alternative, Doubt, what_numbers_mean, which_game
from bullscows.reader.entries import MAX_CLUES, check_count, entries_in
from bullscows.reader.lines import (
    CODE,
    Entry,
    Line,
    Role,
    classify,
    find_colours,
    uncommented,
    usual_length,
)
from bullscows.reader.scores import Notation, notation_of, score_and_remark
from bullscows.reader.transcript import clue_from
from bullscows.reader.vocabulary import COLOURS, STAMP, plain
from bullscows.rules import ALL_DIGITS, CLASSIC, Clue, InvalidClue, Rules, Score, check_score
from bullscows.words import listed, plural, quoted, tidy

MAX_BYTES = 1_000_000
FORMS = 'text like "1234=1B2C", a Clue, ("1234", 1, 2), or a dict of guess, bulls and cows'
CLUE_FORMS = '1234=1B2C or "1234: 1 in place, 2 misplaced"'
COLOUR_KEY = listed(f"{colour} is {digit}" for digit, colour in COLOURS.items())

GivenClue = str | Clue | tuple[str, int, int] | Mapping[str, object]


@dataclass(frozen=True)
class Reading:
    """What was made of an input, with what it takes to repeat that to the person who gave it."""

    rules: Rules
    clues: list[Clue]
    unused: list[Line] = field(default_factory=list)  # The lines that were passed over.
    coloured: bool = False

    def colours(self, code: str) -> str:
        """`red red blue yellow` for 1124, if the guesses came in colours."""
        has_names = self.coloured and set(code) <= set(COLOURS)
        return " ".join(COLOURS[digit] for digit in code) if has_names else ""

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
            sentences.append(f"As digits, {COLOUR_KEY}.")
        return " ".join(sentences)

    @property
    def passed_over(self) -> list[Line]:
        """The different unused lines that say anything, those with digits first."""
        firsts: dict[str, Line] = {}
        for line in self.unused:
            firsts.setdefault(line.raw.strip(), line)
        worded = (line for line in firsts.values() if re.search(r"\w", line.raw))
        return sorted(worded, key=lambda line: not re.search(r"\d", line.raw))


class Draft:
    """A file's clues and then the typed ones, as far as they can be read without asking.

    Whoever can ask settles each `doubt`, answers or leaves out each of the `problems`, and then
    calls `finish`. The clues settle whatever `choice` leaves open about the rules.
    """

    def __init__(
        self, choice: RuleChoice, file: bytes | None = None, typed: Sequence[GivenClue] = ()
    ) -> None:
        self._choice = choice
        self._pegs = choice.rules().length if choice.digits == "".join(COLOURS) else 0
        if file is not None and len(file) > MAX_BYTES:
            raise InvalidFile("That is over 1 MB, too large to be a list of clues.")
        found = [] if file is None else entries_in(decode(file), self._pegs)
        self._lacks_clues = file is not None and not any(entry.is_clue for entry in found)
        count = sum(entry.is_clue for entry in found)
        for number, clue in enumerate(typed, 1):
            found += (more := _typed_entries(clue, number, self._pegs))
            check_count(count := count + sum(entry.is_clue for entry in more))
        check_count(count)
        self.entries, remarks = _scored([entry for entry in found if entry.is_clue], choice.length)
        self._prose = [entry.line for entry in found if entry.role is Role.PROSE] + remarks
        self._left_out: list[Line] = []
        self._settled: set[str] = set()

    @property
    def length(self) -> int:
        """The length that the rules set, or else the commonest among the guesses."""
        scored = [entry for entry in self.entries if entry.score] or self.entries
        return self._choice.length or usual_length(e.guess for e in scored) or CLASSIC.length

    @property
    def doubt(self) -> Doubt | None:
        """The next doubt about the whole text. An answer can raise one, if it is a win."""
        doubts = which_game(self.entries), what_numbers_mean(self.entries, self._prose)
        return next((each for each in doubts if each and each.question not in self._settled), None)

    @property
    def problems(self) -> dict[Entry, str]:
        """The open entries, each with why it is open."""
        length = self.length
        source = "these rules need" if self._choice.length else "other guesses have"
        faults = {e: _guess_fault(e.guess, length, source) or _score_fault(e) for e in self.entries}
        return {entry: fault for entry, fault in faults.items() if fault}

    def choose(self, doubt: Doubt, alternative: Alternative) -> None:
        self._settled.add(doubt.question)
        self.leave_out(*(entry for entry in self.entries if entry not in alternative.scores))
        for entry, score in alternative.scores.items():
            entry.score = score

    def answer(self, entry: Entry, guess: str, score: Score | None) -> None:
        """Put a person's guess and score in place of what was read. A new entry is added."""
        read = classify(Line(0, guess, plain(guess)), self._pegs)  # It may be dressed up.
        entry.guess = read.guess if read.waits else tidy(guess)
        entry.score, entry.wording, entry.reason = score, "", ""
        if entry not in self.entries:
            self.entries.append(entry)
            check_count(len(self.entries))

    def leave_out(self, *entries: Entry) -> None:
        self._left_out += (line for entry in entries for line in entry.lines)
        gone = set(entries)
        self.entries = [entry for entry in self.entries if entry not in gone]

    def so_far(self) -> Reading:
        """The reading without the entries that are open."""
        problems = self.problems
        clues = [Clue(e.guess, e.score) for e in self.entries if e.score and e not in problems]
        stated = next((entry.rules for entry in self.entries if entry.rules), CLASSIC)
        rules = self._choice.rules(stated, self.length if self.entries else None)
        unused = sorted(self._prose + self._left_out, key=lambda line: (line.is_typed, line.number))
        return Reading(rules, clues, unused, any(e.written[:1].isalpha() for e in self.entries))

    def finish(self) -> Reading:
        """The reading. Raises one InvalidClue that lists whatever is still open."""
        if self._lacks_clues and not self.entries:
            raise InvalidClue("No line here is a clue. Write one a line, like 1234=1B2C.")
        faults, problems = [], self.problems
        if doubt := self.doubt:
            faults += [line.shown for line in doubt.lines]
            faults.append(f"  {doubt.question} {doubt.advice}")
        faults += [f"{entry.shown}\n  {why}" for entry, why in problems.items()]
        if problems:
            faults.append(
                f'Write a clue like {CLUE_FORMS}, or put "# " before its line to pass it over.'
            )
        if self._pegs and problems:
            faults.append(f"A guess may be {self._pegs} colours: {COLOUR_KEY}.")
        elif any(find_colours(entry.line.text, 3) for entry in problems if not entry.guess):
            faults.append("For colours, choose the rules mastermind.")
        if faults:
            raise InvalidClue("\n".join(faults))
        return self.so_far()


def unmistakably(score: Score) -> str:
    return f"{score.bulls} in place, {score.cows} misplaced"


def read_clues(clues: Iterable[GivenClue], rules: Rules | str | None) -> tuple[Rules, list[Clue]]:
    """Read clues as a program gives them. Without `rules`: classic, at the clues' length."""
    given = [clues] if isinstance(clues, str | Clue | Mapping) else clues
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise InvalidClue(f"Clues are a list, not {type(given).__name__}. Each is {FORMS}.")
    choice = RuleChoice() if rules is None else RuleChoice(changes=Rules.of(rules).to_json())
    reading = Draft(choice, typed=list(islice(given, MAX_CLUES + 1))).finish()
    return reading.rules, reading.clues


def _typed_entries(given: object, number: int, pegs: int) -> list[Entry]:
    if clue := clue_from(given):
        line = Line(number, clue.short, "", is_typed=True)
        return [Entry(Role.GUESS, [line], clue.guess, score=clue.score)]
    if not isinstance(given, str):
        raise InvalidClue(f"Clue {number}: A clue is {FORMS}.")
    entries = entries_in(given, pegs, number)
    if any(entry.is_clue for entry in entries):
        return entries
    problem = (
        f"{quoted(given)} is a date." if STAMP.search(given) else f"Cannot read {quoted(given)}."
    )
    raise InvalidClue(f"Clue {number}: {problem} Write a clue like 1234=1B2C.")


def _scored(entries: Sequence[Entry], length: int | None) -> tuple[list[Entry], list[Line]]:
    """The entries, each with its score or the reason why it has none, and the remarks in them."""
    notation = notation_of(entry.wording for entry in entries)
    every_way = [_ways(entry, notation) for entry in entries]
    length = length or usual_length(ways[0].guess for ways in every_way if len(ways) == 1)
    played = {entry.guess for entry in entries}
    scored, remarks = [], []
    for ways in every_way:
        entry, *others = [way for way in ways if len(way.guess) == length] or ways
        clues = {Clue(way.guess, way.score).short for way in (entry, *others) if way.score}
        if len(clues) > 1:
            entry.guess, entry.score = "", None
            entry.reason = f"This could be {listed(sorted(clues), 'or')}."
        scored.append(entry)
        for code in CODE.findall(entry.wording) if entry.reason else []:
            if len(code) == length and code not in played:  # Each guess of an open line is asked.
                scored.append(replace(entry, guess=code, reason="Its line has other guesses too."))
                played.add(code)
                check_count(len(scored))
        remarks += [line.piece(line.text[len(uncommented(line.text)) :]) for line in entry.lines]
        remarks.append(entry.lines[-1].piece(entry.remark))
    return scored, [line for line in remarks if line.text]


def _ways(entry: Entry, notation: Notation) -> list[Entry]:
    """Each clue that an entry could be. If there is none, each way that failed."""
    if entry.score or entry.reason:
        return [entry]
    ways = [entry, *(replace(entry, guess=g, wording=w) for g, w in entry.other_ways)]
    for way in ways:
        if not way.guess:
            way.reason = "I can't find a guess of digits only for this score."
        elif way.role is Role.CODE:
            way.reason = f"I can't tell whether {way.guess} is a guess, or what it scored."
        elif way.waits:
            way.reason = "It has no score that I can read."
        else:
            try:
                way.score, way.remark = score_and_remark(way.wording, len(way.guess), notation)
                way.wording = way.wording.removesuffix(way.remark)
            except InvalidClue as error:
                way.reason = str(error)
    return [way for way in ways if not _score_fault(way)] or ways


def _guess_fault(guess: str, length: int, source: str) -> str:
    """Why a guess cannot stand. Repeats and a leading zero can: people do play such guesses."""
    if guess.strip(ALL_DIGITS):
        return f"The guess {quoted(guess)} must be digits only."
    if len(guess) in (0, length):
        return ""
    fault = f"The guess {quoted(guess)} has {plural(len(guess), 'digit')}, but {source} {length}."
    if len(guess) == length - 1:
        fault += f" If a spreadsheet dropped a leading zero, write it as 0{guess}."
    return fault


def _score_fault(entry: Entry) -> str:
    """Why an entry has no score that can happen, if it has none."""
    if entry.score is None or not entry.guess:
        return entry.reason or f"It needs a {'score' if entry.guess else 'guess'}."
    try:
        check_score(entry.score, len(entry.guess))
    except InvalidClue as error:
        return str(error)
    return ""
