"""One line by itself: what kind of line it is, where its guess stands, and what is beside that."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from bullscows.reader import vocabulary
from bullscows.reader.scores import figures, has_content, is_known, is_like_a_score, is_score
from bullscows.reader.vocabulary import COLOURS, COUNTING, DOUBT, Kind, kinds, meaningful, mentions
from bullscows.rules import Rules, Score
from bullscows.words import quoted

MAX_QUOTED = 200
SHORTEST_CODE = 3  # A shorter number is a guess only at the start of a line: it may be a count.
END = r"(?![\da-z]|\.\d)"  # Some scripts put no space beside a number.
CODE = re.compile(rf"(?<![\da-z])\d{{{SHORTEST_CODE},}}+{END}")
SPACED_CODE = re.compile(rf"(?<![\w#])\d(?P<gap>[-\s,;|\[\]()'\"]{{1,5}})\d(?:(?P=gap)\d{END})++")
NUMBERING = r"(?:(?:clue|hint|guess|turn|move|try)\s*#?\s*\d+\s*[-.):]?|#\d+|\d{1,4}[.)]\s|[a-z]\))"
SHORT_CODE = re.compile(rf"(?:- )?[•\s\"'|,;]*+{NUMBERING}?+[\s\"']*+(\d\d?)(?=[-=:,;|→\s\"'])")
SHORT_LABEL = re.compile(r"\W*+[^\W\d]++ ?#?\d\d?(?:[:.)]| -)\W*")  # "S1:", or "Essai 2 -".
BULLS_PY_PROMPT = r"enter guess number \d+:"
INITIALS = {name[0]: digit for digit, name in COLOURS.items()}
COLOUR = f"(?:{'|'.join(COLOURS.values())}|[{''.join(INITIALS)}])"
SPELLED_OUT = re.compile(rf"\b([1-6]++) \(((?:{COLOUR} ?)++)\)")  # As we print a guess in colours.


class Line(NamedTuple):
    """A line of the input, or a piece of one."""

    number: int
    raw: str
    text: str  # Made plain.
    is_typed: bool = False  # Whether it is a clue given by itself, and numbered among those.

    @property
    def shown(self) -> str:
        """Where it stands and what it says, for a question or a message."""
        text = quoted(" ".join(self.raw.split()), MAX_QUOTED)
        return f"{'Clue' if self.is_typed else 'Line'} {self.number}: {text}"

    def piece(self, text: str) -> "Line":
        """Some of its plain text as a line of its own, with its capitals if they can be found."""
        text = text.strip()
        start = self.raw.lower().find(text)
        raw = text if start < 0 else self.raw[start : start + len(text)]
        return self._replace(raw=raw, text=text)


NO_LINE = Line(0, "", "")  # What is below the last.


class Role(Enum):
    """What a line is."""

    GUESS = auto()  # A code after nothing but a label, or inside its score.
    CODE = auto()  # A code anywhere else. The other lines show whether it is a guess.
    SCORE = auto()  # No code, but a score or what looks like one.
    PART = auto()  # Understood, but no clue by itself: a header, say.
    PROSE = auto()


@dataclass(eq=False)
class Entry:
    """One line, and later all the lines of one clue."""

    role: Role
    lines: list[Line]
    guess: str = ""
    wording: str = ""  # The plain text of its score.
    label: str = ""  # What stood before the guess.
    written: str = ""  # The guess, as it was dressed up.
    other_ways: list[tuple[str, str]] = field(default_factory=list)  # To part guess and wording.
    score: Score | None = None
    remark: str = ""  # What followed a complete score.
    reason: str = ""  # Why it has no score.
    side: str = ""  # The player or game, where a table or our own output tells it.
    rules: Rules | None = None  # The rules that the text gives it.
    above: list[Line] = field(default_factory=list)  # The other lines since the clue before it.

    @property
    def line(self) -> Line:
        return self.lines[0]

    @property
    def shown(self) -> str:
        return self.line._replace(raw=" / ".join(line.raw for line in self.lines)).shown

    @property
    def is_clue(self) -> bool:
        return self.role not in (Role.PART, Role.PROSE)

    @property
    def waits(self) -> bool:
        """Whether it is a guess that nothing beside it or below it has tried to score."""
        is_scored = self.score or self.reason or has_content(self.wording)
        return self.role is Role.GUESS and not is_scored


def classify(line: Line, pegs: int) -> Entry:
    """What a line is. `pegs` is the length of a guess in colours, where the rules have them."""
    text = vocabulary.STAMP.sub(" ", uncommented(line.text))
    rules = Rules.named("strict") if re.search(BULLS_PY_PROMPT, text) else None
    if (spelled := SPELLED_OUT.search(text)) and spelled[1] == _as_digits(spelled[2]):
        text, rules = text.replace(spelled[0], spelled[1]), Rules.named("mastermind")
    entry = None
    for start, end, guess in _codes(text, pegs):
        before, after = text[:start], text[end:]
        wording = _wording(before, guess, after)
        if entry is None or (entry.role is Role.CODE and wording is not None):
            role, wording = (Role.CODE, after) if wording is None else (Role.GUESS, wording)
            entry = Entry(role, [line], guess, wording, before, text[start:end], rules=rules)
        elif wording is not None and not meaningful(before[len(entry.label + entry.written) :]):
            entry.other_ways.append((guess, wording))  # The first may be the number of a turn.
    if entry:
        return entry
    is_scored = is_score(_unlabelled(text)) or _hides_a_clue(text, pegs)
    return Entry(Role.SCORE if is_scored else Role.PROSE, [line], wording=_unlabelled(text))


def uncommented(text: str) -> str:
    """A # starts a comment, except in `#2 5678`, `Guess #2:` and a spreadsheet's `#DIV/0!`."""
    before, mark, after = text.partition("#")
    numbering = r" ?[\d:]" if re.search(r"\w", before) else r"\d\d?\b|\d++\W++\d{3}"
    leads_up = not re.search(r"\d", before) or (has_code(after) and not has_code(before))
    if (leads_up and re.match(numbering, after)) or re.match(vocabulary.CELL_ERROR, after):
        return before + mark + after.partition("#")[0]
    return before.strip()


def has_code(text: str) -> bool:
    text = vocabulary.STAMP.sub(" ", text)
    return bool(CODE.search(text) or SPACED_CODE.search(text))


def is_aside(text: str) -> bool:
    """Whether its number is said to be no guess, as in `Codes left: 720`."""
    return mentions(vocabulary.ASIDE, text) and not mentions(vocabulary.ASKING, text)


def usual_length(guesses: Iterable[str]) -> int | None:
    """The commonest length of some guesses. On a tie the longer: a zero may have been dropped."""
    lengths = Counter(len(guess) for guess in guesses if guess)
    return max(lengths, key=lambda length: (lengths[length], length), default=None)


def find_colours(text: str, count: int) -> re.Match[str] | None:
    """The first run of `count` colours, by name or initial."""
    gap = r"(?:,? and |[-\s,;/|'\"\[\]()]{1,6})"
    run = rf"{COLOUR}(?:{gap}{COLOUR}){{{count - 1}}}|[{''.join(INITIALS)}]{{{count},}}+"
    return re.search(rf"(?<!\w)(?<!\w')(?:{run})(?!\w)", text) if count else None


def _as_digits(colours: str) -> str:
    return "".join(INITIALS[name[0]] for name in re.findall(COLOUR, colours))


def _is_palette(text: str) -> bool:
    """Whether it lists every colour, as the rules of a game do."""
    run = find_colours(text, len(COLOURS))
    has_initials = run is not None and {*_as_digits(run[0])} == {*COLOURS}
    return has_initials or all(name in text for name in COLOURS.values())


def _codes(text: str, pegs: int) -> Iterator[tuple[int, int, str]]:
    """Where a guess could start and end, and its digits."""
    if (run := find_colours(text, pegs)) and not _is_palette(text):
        yield *run.span(), _as_digits(run[0])
    codes = list(islice(CODE.finditer(text), 3))  # A label may hold numbers: "Try (100-999):".
    for code in codes:
        yield *code.span(), code[0]
    if run := SPACED_CODE.search(text):
        digits = re.sub(r"\D", "", run[0])
        yield *run.span(), digits
        # Its last digit may start the score: "6 8 2 1 bull", or "6 8 2 1,0".
        if len(digits) > SHORTEST_CODE and re.match(r"\s*[^\W\d]|[-\s,;]+\d$", text[run.end() :]):
            yield run.start(), run.end() - len(run["gap"]) - 1, digits[:-1]
    if not (codes or figures(text)) and (short := SHORT_CODE.match(text)):
        rest = text[short.end() :]
        is_count = len(short[1]) == 1 and re.match(r"\s+(?!no|zero|one|out)[^\W\d]", rest)
        if is_score(rest) and not is_count and (not run or figures(rest) in ([0, 0], [1, 0])):
            yield *short.span(1), short[1]


def _wording(before: str, guess: str, after: str) -> str | None:
    """The score that stands around a code, which may be empty. None if the code is no guess."""
    if re.match(r"-\d", after) or (is_aside(before) and not is_score(after)):
        return None  # A range, or some other number.
    is_label = _is_label(before, guess)
    opening = re.sub(rf"^\W*+(?:{NUMBERING}|[a-z]\d+\b)", "", before)
    if re.search(r"[^\W\d]", opening) and kinds(opening) & COUNTING and is_known(opening):
        is_prompt = mentions(vocabulary.ASKING, opening)
        is_counted = meaningful(opening)[0].kind in COUNTING and not is_prompt
        if not is_label or (is_counted and kinds(opening) & vocabulary.SCORE_WORDS):
            return f"{opening} {after}"
    return _unlabelled(after) if is_label else None


def _is_label(before: str, guess: str) -> bool:
    """Bullets, a turn's number and words such as `Guess`, after any text that ends in a colon."""
    prompt, rest = re.split(r"[:>?](?=[^:>?]*+$)", f":{before}")
    if SHORT_LABEL.fullmatch(before) and not is_like_a_score(re.sub(r"\b\w ?\d", "", before)):
        return not mentions(f"{DOUBT}|{vocabulary.EXAMPLE}", before.replace("no", ""))
    doubtful = mentions(DOUBT, prompt) and not mentions(vocabulary.ASKING, prompt)
    if doubtful or mentions(vocabulary.EXAMPLE, prompt) or is_like_a_score(prompt):
        return False
    rest = re.sub(
        r"^\W*+(?:[a-z]|[ivx]+)[.)]|\bno\b(?! [a-z])|in the code\s*$|(?<!\w)[-+]", "", rest
    )
    numbers = re.findall(r"(\d+)([.)]?)", rest)
    is_long = any(len(n) >= max(len(guess), SHORTEST_CODE) and not end for n, end in numbers)
    is_comment = re.search(r"//|[%~!]", rest)  # As other files write one, and so not a bullet.
    if is_long or is_comment or (len(numbers) > 1 and not re.search("[a-z]", rest)):
        return False
    words = [w for w in meaningful(rest) if w.text[0].isalnum() or w.kind in vocabulary.NAMES]
    return all(word.kind in (Kind.NUMBER, Kind.ORDINAL) for word in words)


def _unlabelled(score: str) -> str:
    """Without a label in unknown words, such as `Antwort:`, if the score has names of its own."""
    score = re.sub(r"^>+|^\s++>+\s", "", score)
    label, colon, rest = score.lstrip(": ").partition(":")
    harmless = all(word.kind is Kind.UNKNOWN for word in meaningful(label))
    has_names = is_score(rest) and not figures(rest)
    return rest if colon and harmless and has_names and not mentions(DOUBT, label) else score


def _hides_a_clue(text: str, pegs: int) -> bool:
    """Whether a line with no code and some unknown words has a score, or a mistyped guess."""
    colours = re.findall(rf"\b(?:{'|'.join(COLOURS.values())}|{vocabulary.OTHER_COLOURS})\b", text)
    if pegs and len(colours) >= 3 and {*colours} - {"black", "white", "red"}:
        return not _is_palette(text)
    first, _, rest = re.sub(r"[\s=:,;]+", " ", text, count=1).partition(" ")
    is_mistyped = len(re.findall(r"\d", first)) >= SHORTEST_CODE and is_score(rest)
    has_figures = len(figures(rest)) == 2
    return is_like_a_score(text) or ((is_mistyped or has_figures) and not is_aside(text))
