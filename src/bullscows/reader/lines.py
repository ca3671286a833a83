"""One line: where its guess is, and what stands before and after it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from bullscows.reader.colours import as_digits, find_colours
from bullscows.reader.scores import figures, signs
from bullscows.reader.tokens import (
    AMOUNTS,
    COUNTING,
    NAMES,
    PLACES,
    SILENT,
    UNREAD,
    kinds,
    mentions,
    telling,
    tokens,
)
from bullscows.reader.vocabulary import ASKING, DATE, DOUBT, EXAMPLE, TIME, Kind
from bullscows.rules import InvalidClue

SHORTEST_CODE = 3  # A shorter number is a guess only at the start of a line: it may be a count.
START, END = r"(?<!\w)", r"(?!\w|\.\d)"
CODE = re.compile(rf"{START}\d{{{SHORTEST_CODE},}}{END}")
SPACED_CODE = re.compile(rf"(?<![\w#])\d(?P<gap>[-\s,;|\[\]()'\"]{{1,5}})\d(?:(?P=gap)\d{END})++")
NUMBERING = r"(?:(?:clue|hint|guess|turn|move|try)\s*#?\s*\d+\s*[-.):]?|#\d+|\d{1,4}[.)]\s|[a-z]\))"
SHORT_CODE = re.compile(rf"[-•\s\"'|,;]*+{NUMBERING}?+[\s\"']*+(\d\d?)(?=[-=:,;|→\s\"'])")
STAMP = re.compile(rf"(?<!\d)(?:{DATE}(?:\s?{TIME})?|{TIME}(?=.{{0,80}}\d{{3}}))")
LABEL_WORDS = SILENT | {Kind.NUMBER, Kind.ORDINAL}
SCORE_WORDS = NAMES | PLACES | {Kind.RIGHT, Kind.WRONG}


class Line(NamedTuple):
    place: str  # Such as "Line 3".
    text: str  # Made plain.
    raw: str


class GuessAndScore(NamedTuple):
    """One way to take a line: a guess, and the plain text of its score."""

    guess: str
    score: str


@dataclass
class Entry:
    """A clue as it was written, and where. Its score is read once all the clues are known."""

    place: str
    splits: list[GuessAndScore]  # The likeliest first.
    label: str = ""  # What stood before the guess.
    heading: str = ""  # The player or game that it stood under.
    written: str = ""  # The guess, as it was dressed up.

    @property
    def guess(self) -> str:
        return self.splits[0].guess

    @property
    def score(self) -> str:
        return self.splits[0].score

    @property
    def waits(self) -> bool:
        return not (telling(self.score) or signs(self.score))

    def add(self, score: str) -> None:
        self.splits = [
            GuessAndScore(guess, f"{before} {score}" if telling(before) else score)
            for guess, before in self.splits
        ]


@contextmanager
def located(place: str) -> Iterator[None]:
    """Start the message of any InvalidClue with where it was found."""
    try:
        yield
    except InvalidClue as error:
        raise InvalidClue(f"{place}: {error}") from None


def entry_in(text: str, place: str, colours: int = 0) -> Entry | None:
    """The guess in a plain line, if only a label or a part of its score stands before it.

    `colours` is the length of a guess in colours, where the rules have them.
    """
    text, entry = undated(text), None
    for start, end, guess in _guesses(text, colours):
        before, after = text[:start], text[end:]
        if re.match(r"-\d", after):  # A range or a part of a date, as likely as cows.
            continue
        scores = [unlabelled(after)] if _is_label(before, guess) else []
        opening = re.sub(rf"^\W*{NUMBERING}", "", before)
        if re.search("[a-z]", opening) and kinds(opening) & COUNTING and is_known(opening):
            scores.append(f"{opening} {after}")  # The guess is inside the sentence.
        if scores:
            entry = entry or Entry(place, [], before, written=text[start:end])
            entry.splits += [GuessAndScore(guess, score) for score in scores]
    return entry


def entries_sharing(text: str, place: str, colours: int) -> list[Entry]:
    """The clues of `1234 1 2; 5678 0 1` or `1234=1B2C 5678=0B1C`, if every part is a whole one."""
    parts = [part for part in re.split(r";|(?<=[\w+-]),?\s+(?=\d+=)", text) if part.strip()]
    found = []
    for part in parts if len(parts) > 1 else []:
        entry = entry_in(part, place, colours)
        if entry is None or entry.waits or not is_known(entry.score):
            return []
        found.append(entry)
    return found


def undated(text: str) -> str:
    return STAMP.sub(" ", text)


def has_code(text: str) -> bool:
    text = undated(text)
    return bool(CODE.search(text) or SPACED_CODE.search(text))


def is_known(text: str) -> bool:
    """Whether every word could be a part of a score."""
    return bool(signs(text)) or not (kinds(text) & UNREAD or CODE.search(text))


def is_score(text: str) -> bool:
    """Whether it holds a score, or a part of one, and nothing else."""
    has_score = kinds(text) & SCORE_WORDS or signs(text) or figures(text)
    return bool(has_score) and is_known(text) and not SPACED_CODE.search(text)


def is_like_a_score(text: str) -> bool:
    """Whether a count stands next to something that scores count."""
    words = [word for word in telling(text) if word.kind not in (Kind.RIGHT, Kind.BUT, Kind.NOT)]
    return any(
        count.kind in AMOUNTS
        and not re.fullmatch(r"an?|\d{3,}", count.text)
        and name.kind in NAMES | PLACES
        and name.text not in "+-"
        for pair in pairwise(words)
        for count, name in (pair, pair[::-1])
    )


def unlabelled(score: str) -> str:
    """Without a label in unknown words, such as `Antwort:`, if the score has names of its own."""
    score = re.sub(r"^>+|^\s+>+\s", "", score)
    label, colon, rest = score.lstrip(": ").partition(":")
    harmless = all(word.kind is Kind.UNKNOWN for word in telling(label))
    if colon and harmless and not mentions(DOUBT, label) and not figures(rest):
        return rest
    return score


def _guesses(text: str, colours: int) -> Iterator[tuple[int, int, str]]:
    """Where a guess could start and end, and its digits."""
    if colours and (run := find_colours(text, colours)):
        yield *run.span(), as_digits(run[0])
    codes = list(islice(CODE.finditer(text), 2))  # The first may be a turn's number.
    for code in codes:
        yield *code.span(), code[0]
    if run := SPACED_CODE.search(text):
        digits = re.sub(r"\D", "", run[0])
        yield *run.span(), digits
        # Its last digit may start the score: "6 8 2 1 bull", or "6 8 2 1,0".
        if len(digits) > SHORTEST_CODE and re.match(r"\s+[^\W\d]|[-\s,;]+\d$", text[run.end() :]):
            yield run.start(), run.end() - len(run["gap"]) - 1, digits[:-1]
    if not codes and (short := SHORT_CODE.match(text)):
        rest = text[short.end() :]
        is_count = len(short[1]) == 1 and re.match(
            r"\s+(?!no|zero|one|out)[^\W\d]", rest
        )  # "1 bull"
        if is_score(rest) and not is_count and (not run or figures(rest) in ([0, 0], [1, 0])):
            yield *short.span(1), short[1]


def _is_label(before: str, guess: str) -> bool:
    """Bullets, a turn's number and words such as `Guess`, after any text that ends in a colon."""
    prompt, rest = re.split(r"[:>?](?=[^:>?]*+$)", f":{before}")
    doubtful = mentions(DOUBT, prompt) and not mentions(ASKING, prompt)
    if doubtful or mentions(EXAMPLE, prompt) or is_like_a_score(prompt):
        return False
    rest = re.sub(r"^\W*(?:[a-z]|[ivx]+)[.)]|\bno\b|in the code\s*$|(?<!\w)[-+]", "", rest)
    numbers = re.findall(r"(\d+)([.)]?)", rest)
    if any(len(number) >= max(len(guess), SHORTEST_CODE) and not end for number, end in numbers):
        return False
    if len(numbers) > 1 and not re.search("[a-z]", rest):
        return False
    words = [word for word in tokens(rest) if word.text[0].isalnum() or word.kind in NAMES]
    is_comment = re.search(r"//|[%~!]", rest)  # As other files write one, and so not a bullet.
    return not is_comment and all(word.kind in LABEL_WORDS for word in words)
