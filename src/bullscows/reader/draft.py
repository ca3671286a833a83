"""An input that has been read as far as it can be, and the answers that a person gives about it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice

from bullscows.files.documents import InvalidFile, Text, guessed_encoding_note, read_text
from bullscows.reader import pipeline
from bullscows.reader.choice import RuleChoice
from bullscows.reader.entry import Entry, Role, clues_among, usual_length
from bullscows.reader.guesses import GuessForm, digits_in, has_code, has_colours
from bullscows.reader.questions.doubts import Alternative, Doubt
from bullscows.reader.questions.games import which_game
from bullscows.reader.questions.legends import legends_in
from bullscows.reader.questions.numbers import what_numbers_mean
from bullscows.reader.questions.problems import problem_of
from bullscows.reader.questions.turns import where_guesses_start
from bullscows.reader.questions.wordings import Wordings, compare_wordings
from bullscows.reader.reading import Reading, colour_key
from bullscows.reader.reasons import Reason
from bullscows.reader.scores import read_score
from bullscows.reader.steps.given import FORMS, PickedClue
from bullscows.reader.steps.lines import MAX_CLUES
from bullscows.reader.tokens import Line
from bullscows.rules import CLASSIC, Clue, InvalidClue, Rules, Score
from bullscows.text.language import _

MAX_BYTES = 1_000_000
CLUE_FORMS = '1234=1B2C or "1234: 1 in place, 2 misplaced"'

GivenClue = str | Clue | tuple[str, int, int] | Mapping[str, object]


class Draft:
    """A file's clues and then the typed ones, with any answers that have been given about them.

    A front end that can ask a person settles each `doubt`, answers or leaves out each of the
    `problems`, and then calls `finish`. An answer puts a new entry in the old one's place, and so
    entries are referred to by their `place`.
    """

    def __init__(
        self,
        choice: RuleChoice,
        file: bytes | None = None,
        typed: Sequence[GivenClue | PickedClue] = (),
    ) -> None:
        if file is not None and len(file) > MAX_BYTES:
            raise InvalidFile("That is over 1 MB, too large to be a list of clues.")
        self.choice, self._form, self._has_file = choice, GuessForm.of(choice), file is not None
        text, self._guessed_encoding = read_text(file) if file else Text("", None)
        self._as_read = as_read = pipeline.read(text, typed, choice)
        self._prose = [
            *(line for entry in as_read for line in entry.remarks),
            *(line for entry in as_read if entry.role is Role.PROSE for line in entry.lines),
        ]
        self._legends = legends_in(self._prose)
        self._settled_doubts: set[str] = set()
        # By their places, the entries that are clues or could be made clues, as they stand now.
        self.entries = {e.place: e for e in as_read if e.role in (Role.CLUE, Role.SPARE)}

    @property
    def clues(self) -> list[Entry]:
        """The entries that are in use, whether they are read or open."""
        return clues_among(self.entries.values())

    @property
    def length(self) -> int:
        """The length of a guess: as the rules set it, or else as the clues have it."""
        return self.choice.length or usual_length(self.entries.values())

    @property
    def doubt(self) -> Doubt | None:
        """The next question about the whole text. An answer can raise a new one, if it is a win."""
        clues = self.clues
        finders: dict[str, Callable[[], Doubt | None]] = {
            "turns": lambda: where_guesses_start(clues, self.choice.length),
            "game": lambda: which_game(clues),
            "numbers": lambda: what_numbers_mean(clues, self._legends),
        }
        # A doubt is not looked for once it is settled, or while an earlier one is open.
        doubts = (find() for name, find in finders.items() if name not in self._settled_doubts)
        return next(filter(None, doubts), None)

    @property
    def problems(self) -> dict[int, Reason]:
        """Why each open clue is open, by its place."""
        length = self.length
        return {clue.place: why for clue in self.clues if (why := problem_of(clue, length))}

    @cached_property
    def wordings(self) -> Wordings:
        """Which clues were scored in the same words. It is worked out only if it is needed."""
        return compare_wordings(clues_among(self._as_read))

    @property
    def encoding_note(self) -> str:
        """What to say when a line is not understood, if the file's encoding had to be guessed."""
        return guessed_encoding_note(self._guessed_encoding) if self._guessed_encoding else ""

    def around(self, place: int) -> tuple[list[Line], list[Line]]:
        """A line or two above an entry and below it, which help a person to answer about it."""
        own_lines = self._as_read[place].lines
        before = self._as_read[max(place - 2, 0) : place]
        after = self._as_read[place + 1 : place + len(own_lines) + 2]
        above = _nearest_lines(reversed(before))
        return above[::-1], _nearest_lines(each for each in after if each.line not in own_lines)

    def choose(self, doubt: Doubt, alternative: Alternative) -> None:
        """Settle a doubt. Any clue that the chosen alternative does not keep is left out."""
        self._settled_doubts.add(doubt.name)
        for clue in self.clues:
            self.leave_out(clue.place)
        self.entries |= {clue.place: clue for clue in alternative.clues}

    def answer(self, place: int, guess: str, score: Score | None) -> list[int]:
        """Put a person's guess and score in place of what was read.

        Each clue that has no score yet and has the same wording takes this score too. The places
        of those are returned.
        """
        unscored = [each.place for each in self.clues if each.place != place and not each.score]
        same = [each for each in unscored if score and self.wordings.are_same(place, each)]
        answered = self.entries[place]._replace(role=Role.CLUE, guess=self.digits_in(guess))
        for entry in answered, *(self.entries[each] for each in same):
            self.entries[entry.place] = entry._replace(score=score, wording=(), reason=None)
        return same

    def leave_out(self, place: int) -> None:
        """Stop using an entry. It is then listed among the lines that were passed over."""
        self.entries[place] = self.entries[place].taken_as(Role.SPARE)

    def clue_in(self, reply: str, guess: str) -> Clue:
        """The clue in a person's reply, which may be a whole clue or just the score of `guess`."""
        if guess and not has_code(reply, self._form):
            return Clue(guess, read_score(reply, len(guess)))
        clue, *more = Draft(self.choice, typed=[reply]).finish().clues
        if more:
            raise InvalidClue("Give one clue.")
        return clue

    def digits_in(self, guess: str) -> str:
        """A typed guess as digits, even if it is spaced out or in colours."""
        return digits_in(guess, self._form)

    def so_far(self) -> Reading:
        """The reading without the clues that are still open."""
        used, problems = self.clues, self.problems
        clues = [Clue(e.guess, e.score) for e in used if e.score and e.place not in problems]
        stated = next((entry.rules for entry in used if entry.rules), CLASSIC)
        rules = self.choice.rules(stated, self.length if used else None)
        unused = self._unused_lines()
        coloured = any(entry.is_coloured for entry in used)
        may_be_garbled = any(not line.raw.isascii() for line in unused)
        return Reading(rules, clues, unused, coloured, self.encoding_note if may_be_garbled else "")

    def finish(self) -> Reading:
        """The reading. Raises one InvalidClue that lists whatever is still open."""
        if self._has_file and not self.clues:
            none = _("No line here is a clue. Write one a line, like 1234=1B2C.")
            raise InvalidClue(f"{none}\n{self.encoding_note}".strip())
        if complaints := self._complaints():
            raise InvalidClue("\n".join([*complaints, self.encoding_note]).strip())
        return self.so_far()

    def _unused_lines(self) -> list[Line]:
        """The prose and the spare entries, without the lines in which a person finds a score."""
        unread = [each.place for each in self.clues if not self._as_read[each.place].score]
        used = {id(line) for place in unread for line in self.wordings.score_lines.get(place, ())}
        prose = [line for line in self._prose if id(line) not in used]
        spares = (entry for entry in self.entries.values() if entry.role is Role.SPARE)
        unused = prose + [line for entry in spares for line in entry.lines]
        return sorted(unused, key=lambda line: (line.is_typed, line.number))

    def _complaints(self) -> list[str]:
        """All that is open, and how to mend it, for a terminal or a program that cannot ask."""
        lines, problems = [], self.problems
        if doubt := self.doubt:
            lines += [line.shown for line in doubt.lines]
            lines.append(f"  {doubt.question} {doubt.advice}")
        if not problems:
            return lines
        lines += [f"{self.entries[place].shown}\n  {why}" for place, why in problems.items()]
        lines.append(
            f'Write a clue like {CLUE_FORMS}, or put "# " before its line to pass it over.'
        )
        if self._form.colours:
            lines.append(f"A guess may be in colours: {colour_key(self._form.colours)}.")
        elif any(has_colours(self.entries[place].line.tokens) for place in problems):
            lines.append("For colours, choose the rules mastermind.")
        return lines


def read_clues(clues: Iterable[GivenClue], rules: Rules | str | None) -> tuple[Rules, list[Clue]]:
    """Read clues as a program gives them. The default rules are classic, at the clues' length."""
    given = [clues] if isinstance(clues, str | Clue | Mapping) else clues
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise InvalidClue(f"Clues are a list, not {type(given).__name__}. Each is {FORMS}.")
    choice = RuleChoice() if rules is None else RuleChoice(changes=Rules.of(rules).to_json())
    reading = Draft(choice, typed=list(islice(given, MAX_CLUES + 1))).finish()
    return reading.rules, reading.clues


def _nearest_lines(entries: Iterable[Entry]) -> list[Line]:
    """The line of the first of these entries, and of the second too if neither has a guess."""
    near = list(islice(entries, 2))
    return [each.line for each in (near[:1] if any(each.guess for each in near) else near)]
