"""The clues of one input together: a draft for someone to finish."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice

from bullscows.files.documents import InvalidFile, Text, guessed_encoding_note, read_text
from bullscows.reader.choice import RuleChoice
from bullscows.reader.doubts import (
    Alternative,
    Doubt,
    what_numbers_mean,
    where_guesses_start,
    which_game,
)
from bullscows.reader.entry import Entry, Role
from bullscows.reader.guesses import GuessForm, has_colours, with_codes
from bullscows.reader.layout import MAX_CLUES, check_count, entries_in
from bullscows.reader.legends import legends_in
from bullscows.reader.reading import Reading, colour_key
from bullscows.reader.scores import read_score
from bullscows.reader.scoring import fault_of, read_scores
from bullscows.reader.sifting import sift
from bullscows.reader.structured import entry_from, json_entries
from bullscows.reader.tokens import Line, Tokens, kinds, lines_of, meaningful, tokenise
from bullscows.reader.vocabulary import Kind
from bullscows.reader.wordings import link_same_wordings
from bullscows.rules import ALL_DIGITS, CLASSIC, Clue, InvalidClue, Rules, Score
from bullscows.text.colours import colours_of
from bullscows.text.language import _
from bullscows.text.words import quoted, tidy

MAX_BYTES = 1_000_000
FORMS = 'text like "1234=1B2C", a Clue, ("1234", 1, 2), or a dict of guess, bulls and cows'
CLUE_FORMS = '1234=1B2C or "1234: 1 in place, 2 misplaced"'
SPARE = "This code seems to be no guess. If it is one, give its score."

GivenClue = str | Clue | tuple[str, int, int] | Mapping[str, object]


class Draft:
    """A file's clues and then the typed ones, as far as they can be read without asking.

    Whoever can ask settles each `doubt`, answers or leaves out each of the `problems`, and then
    calls `finish`. The clues settle whatever `choice` leaves open about the rules.
    """

    def __init__(
        self, choice: RuleChoice, file: bytes | None = None, typed: Sequence[GivenClue] = ()
    ) -> None:
        if file is not None and len(file) > MAX_BYTES:
            raise InvalidFile("That is over 1 MB, too large to be a list of clues.")
        colours = "".join(colours_of(choice.digits or ALL_DIGITS, repeats=True))
        self._form = GuessForm(choice.rules().length if colours else choice.length, colours)
        self.choice, self._has_file, self._settled = choice, file is not None, set[str]()
        text, self._encoding = read_text(file) if file else Text("", None)
        found = json_entries(text) or entries_in(lines_of(text), self._form)
        for number, clue in enumerate(typed, 1):
            found += _typed_entries(clue, number, self._form)
        # Every line that is a clue or could be made one.
        self.entries = [entry for entry in found if entry.role in (Role.CLUE, Role.SPARE)]
        self._prose = list(read_scores(self.clues, choice.length))
        sift(found, self.length)
        self._found = found
        self.entries = [entry for entry in found if entry.role in (Role.CLUE, Role.SPARE)]
        self._prose += (line for each in found if each.role is Role.PROSE for line in each.lines)
        check_count(len(self.clues))
        self._legends = legends_in(self._prose)
        if self.problems or self.doubt:
            link_same_wordings(self.clues)

    @property
    def clues(self) -> list[Entry]:
        """The entries that are in use, whether read or open."""
        return [entry for entry in self.entries if entry.role is Role.CLUE]

    @property
    def length(self) -> int:
        """The length that the rules set, or else the commonest among the likeliest guesses."""
        scored = [entry for entry in self.entries if entry.score]
        labelled = [entry for entry in self.clues if entry.guess and not entry.is_stray]
        return self.choice.length or _usual_length(scored or labelled or self.entries)

    @property
    def doubt(self) -> Doubt | None:
        """The next doubt about the whole text. An answer can raise one, if it is a win."""
        clues = self.clues
        raised: dict[str, Callable[[], Doubt | None]] = {
            "turns": lambda: where_guesses_start(clues, self.choice.length),
            "game": lambda: which_game(clues),
            "numbers": lambda: what_numbers_mean(clues, self._legends),
        }
        doubts = (find() for name, find in raised.items() if name not in self._settled)
        return next(filter(None, doubts), None)

    @property
    def problems(self) -> dict[Entry, str]:
        """The open entries, each with why it is open."""
        length = self.length
        faults = {entry: fault_of(entry, length) for entry in self.clues}
        return {entry: fault for entry, fault in faults.items() if fault}

    @property
    def encoding_note(self) -> str:
        """What to say when a line is not understood, if the file's encoding had to be guessed."""
        return guessed_encoding_note(self._encoding) if self._encoding else ""

    def around(self, entry: Entry) -> tuple[list[Line], list[Line]]:
        """The lines above an entry and below it, as far as the next guess on each side."""
        index = self._found.index(entry)
        above = _nearest(reversed(self._found[max(index - 2, 0) : index]))
        after = self._found[index + 1 : index + len(entry.lines) + 2]
        return above[::-1], _nearest(each for each in after if each.line not in entry.lines)

    def choose(self, doubt: Doubt, alternative: Alternative) -> None:
        self._settled.add(doubt.name)
        for entry in alternative.with_turns:
            entry.take_first_digit_as_turn()
        for entry in self.clues:
            if entry in alternative.scores:
                entry.score = alternative.scores[entry]
            else:
                self.leave_out(entry)

    def answer(self, entry: Entry, guess: str, score: Score | None) -> list[Entry]:
        """Put a person's guess and score in place of what was read.

        The open clues with the same wording take the same score, and are returned.
        """
        others = [each for each in self.clues if each is not entry and not each.score]
        same = [each for each in others if score and entry.like and each.like is entry.like]
        entry.role, entry.guess = Role.CLUE, self.digits_in(guess)
        for each in entry, *same:
            each.score, each.wording, each.reason = score, (), ""
        return same

    def leave_out(self, entry: Entry) -> None:
        entry.role = Role.SPARE

    def clue_in(self, reply: str, guess: str) -> Clue:
        """The clue in a person's reply: a whole one, or else the score of `guess`."""
        if guess and Kind.CODE not in kinds(self._tokens(reply)):
            return Clue(guess, read_score(reply, len(guess)))
        clue, *more = Draft(self.choice, typed=[reply]).finish().clues
        if more:
            raise InvalidClue("Give one clue.")
        return clue

    def digits_in(self, guess: str) -> str:
        """A typed guess as digits, if it is spaced out or in colours."""
        said = meaningful(self._tokens(guess))
        return said[0].text if [token.kind for token in said] == [Kind.CODE] else tidy(guess)

    def _tokens(self, text: str) -> Tokens:
        return with_codes(Line(0, text, tokenise(text)), self._form)

    def so_far(self) -> Reading:
        """The reading without the entries that are open."""
        used, problems = self.clues, self.problems
        clues = [Clue(e.guess, e.score) for e in used if e.score and e not in problems]
        stated = next((entry.rules for entry in used if entry.rules), CLASSIC)
        rules = self.choice.rules(stated, self.length if used else None)
        spare = [line for each in self.entries if each.role is Role.SPARE for line in each.lines]
        told = {id(line) for entry in used for line in entry.told_in}
        prose = [line for line in self._prose if id(line) not in told]
        unused = sorted(prose + spare, key=lambda line: (line.is_typed, line.number))
        coloured = any(entry.is_coloured for entry in used)
        may_be_garbled = any(not line.raw.isascii() for line in unused)
        return Reading(rules, clues, unused, coloured, self.encoding_note if may_be_garbled else "")

    def finish(self) -> Reading:
        """The reading. Raises one InvalidClue that lists whatever is still open."""
        if self._has_file and not self.clues:
            none = _("No line here is a clue. Write one a line, like 1234=1B2C.")
            raise InvalidClue(f"{none}\n{self.encoding_note}".strip())
        faults, problems = [], self.problems
        if doubt := self.doubt:
            faults += [line.shown for line in doubt.lines]
            faults.append(f"  {doubt.question} {doubt.advice}")
        faults += [f"{entry.shown}\n  {why}" for entry, why in problems.items()]
        if problems:
            faults.append(
                f'Write a clue like {CLUE_FORMS}, or put "# " before its line to pass it over.'
            )
        if self._form.colours and problems:
            faults.append(f"A guess may be in colours: {colour_key(self._form.colours)}.")
        elif any(has_colours(entry.line.tokens) for entry in problems):
            faults.append("For colours, choose the rules mastermind.")
        if faults:
            raise InvalidClue("\n".join([*faults, self.encoding_note]).strip())
        return self.so_far()


def read_clues(clues: Iterable[GivenClue], rules: Rules | str | None) -> tuple[Rules, list[Clue]]:
    """Read clues as a program gives them. Without `rules`: classic, at the clues' length."""
    given = [clues] if isinstance(clues, str | Clue | Mapping) else clues
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise InvalidClue(f"Clues are a list, not {type(given).__name__}. Each is {FORMS}.")
    choice = RuleChoice() if rules is None else RuleChoice(changes=Rules.of(rules).to_json())
    reading = Draft(choice, typed=list(islice(given, MAX_CLUES + 1))).finish()
    return reading.rules, reading.clues


def _typed_entries(given: object, number: int, form: GuessForm) -> list[Entry]:
    if entry := entry_from(given, number):
        return [entry]
    if not isinstance(given, str):
        raise InvalidClue(f"Clue {number}: A clue is {FORMS}.")
    entries = entries_in(lines_of(given), form)
    if not any(entry.role is Role.CLUE for entry in entries):
        is_date = any(Kind.DATE in kinds(entry.line.tokens) for entry in entries)
        problem = f"{quoted(given)} is a date." if is_date else f"Cannot read {quoted(given)}."
        raise InvalidClue(f"Clue {number}: {problem} Write a clue like 1234=1B2C.")
    if "\n" not in given.strip():
        for entry in entries:
            entry.lines = [line._replace(number=number, is_typed=True) for line in entry.lines]
    return entries


def _nearest(entries: Iterable[Entry]) -> list[Line]:
    """The first of some entries' lines, and the second too if neither has a guess."""
    near = list(islice(entries, 2))
    return [each.line for each in (near[:1] if any(each.guess for each in near) else near)]


def _usual_length(entries: Iterable[Entry]) -> int:
    """The commonest length of some guesses. On a tie the longer: a zero may have been dropped."""
    lengths = Counter(len(entry.guess) for entry in entries if entry.guess)
    return max(lengths, key=lambda length: (lengths[length], length), default=CLASSIC.length)
