"""A whole text: cut into lines, each of them classified once, and those folded into clues."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from bullscows.reader import vocabulary
from bullscows.reader.lines import (
    NO_LINE,
    Entry,
    Line,
    Role,
    classify,
    find_colours,
    has_code,
    uncommented,
    usual_length,
)
from bullscows.reader.scores import figures, is_like_a_score, is_pegs, is_score
from bullscows.reader.tables import read_header
from bullscows.reader.transcript import json_entries, transcript_entries
from bullscows.reader.vocabulary import AMOUNTS, COUNTING, NAMES, Kind, kinds, meaningful, mentions
from bullscows.rules import ALL_DIGITS, InvalidClue
from bullscows.words import quoted

MAX_CLUES = 1000
MAX_LINE_LENGTH = 15_000  # Room for MAX_CLUES, parted by semicolons.
MAX_SCORE_LINES = 30
QUOTED = r'"(?:[^"]|"")*+"'
QUOTED_CELL = re.compile(rf"(?<=[,;\t]){QUOTED}(?![^,;\t\r\n])|^{QUOTED}(?=[,;\t])", re.MULTILINE)
SENTENCE_END = r"(?<=[.!?] )(?<![.!?;] \w\. )(?<!^\w\. )"  # But not the end of "2. " in a list.
BREAK = re.compile(rf"{SENTENCE_END}|(?<=[;。])|(?<=[\w+-], )(?=\d{{3}})|(?<=[\w+-] )(?=\d{{2,}}=)")
TURN_NUMBER = r"(?<!player )\b\d+\W*$"
DIGIT_APART = r'"?(\d)([,.\' ]\d{3}\b|(?:\W\d){3}\b)'
AND = "(?:and|but|also|plus) "


def entries_in(text: str, pegs: int, typed: int = 0) -> list[Entry]:
    """The clues and the other lines of a text, in order. `typed` numbers a clue given by itself."""
    if entries := json_entries(text):
        return entries
    lines = list(_lines(text))
    if typed and len(lines) == 1:
        lines = [lines[0]._replace(number=typed, is_typed=True)]
    entries = _fold(transcript_entries(lines, pegs) or list(_classified(lines, pegs)))
    _pass_over_what_is_no_clue(entries)
    _note_surroundings(entries)
    _doubt_the_layout([entry for entry in entries if entry.is_clue])
    return entries


def check_count(count: int) -> None:
    if count > MAX_CLUES:
        raise InvalidClue(f"That is more than {MAX_CLUES:,} clues, the most that can be read.")


def _lines(text: str) -> Iterator[Line]:
    """The lines that hold anything. A quoted cell, or a column of digits, makes one line."""
    lines, number = [], 1
    for raw in QUOTED_CELL.sub(lambda cell: "\0".join(cell[0].splitlines()), text).splitlines():
        kept = raw[:MAX_LINE_LENGTH].replace("\0", " ")
        if raw[MAX_LINE_LENGTH:].strip() and "#" not in kept:
            raise InvalidClue(f"Line {number}: This line is too long to be a clue like 1234=1B2C.")
        lines.append(Line(number, kept, vocabulary.plain(kept)))
        number += 1 + raw.count("\0")
    for is_digit, group in groupby(lines, lambda line: line.text in set(ALL_DIGITS)):
        run = list(group)
        digits = [line.text for line in run]
        if is_digit and len(run) > 2:  # Tiles, copied from a page.
            run = [Line(run[0].number, "\n".join(digits), "".join(digits))]
        yield from (line for line in run if line.text)


def _classified(lines: Sequence[Line], pegs: int) -> Iterator[Entry]:
    """An entry for each line, or for each of the clues that share a line."""
    header, waits, count = None, False, 0
    for line in lines:
        row = header.entry(line, pegs) if header else None
        found = [row] if row else _several_clues(line, pegs) or [classify(line, pegs)]
        # Below a guess, "Result: bull, cow" is a score, though it has the words of a header.
        if not (found[0].guess or waits) and (new := read_header(line)):
            header, found = new, [Entry(Role.PART, [line])]
        count += sum(each.role is Role.GUESS and not each.waits for each in found)
        if waits and found[0].role is Role.SCORE:
            count += 1
        waits = found[-1].waits
        check_count(count)
        yield from found


def _several_clues(line: Line, pegs: int) -> list[Entry]:
    """The clues that share a line, if any do. A sentence with no code joins the one before it."""
    parts = [""]
    for piece in BREAK.split(uncommented(line.text)):
        if has_code(piece) or re.match(r"\s*\d\d?=", piece) or find_colours(piece, pegs):
            parts.append("")
        parts[-1] += piece
    found = [classify(line.piece(part), pegs) for part in parts if part and len(parts) > 2]
    return [] if any(entry.waits and not entry.label for entry in found) else found


def _fold(entries: Sequence[Entry]) -> list[Entry]:
    """Give each score that stands below its guess to that guess, and drop refused guesses."""
    folded: list[Entry] = []
    last = edge = Entry(Role.PROSE, [NO_LINE])  # The latest entry that may be a guess.
    for above, entry, below in zip([edge, *entries], entries, [*entries[1:], edge], strict=False):
        is_next = above.line is last.lines[-1]
        if wording := _score_below(last, entry) or (is_next and _rest_of(last, entry)):
            added = wording.removeprefix(last.wording)
            last.other_ways = [(guess, so_far + added) for guess, so_far in last.other_ways]
            last.wording, last.lines = wording, last.lines + entry.lines
            continue
        if _is_refused(entry, below.line.text):
            entry.role = Role.PROSE
        elif last.waits and entry.role is Role.GUESS:
            if last.guess == entry.guess:  # The log repeats the guess.
                last.role, entry.label = Role.PART, last.label
            elif last.label == entry.label and re.search(TURN_NUMBER, entry.label):
                last.role = Role.PROSE  # It was refused, since its turn is asked again.
        is_another_code = entry.role is Role.CODE and entry.guess != last.guess
        if entry.role is Role.GUESS or (is_another_code and not _is_remark(entry.line.text)):
            last = entry
        folded.append(entry)
    return folded


def _score_below(last: Entry, entry: Entry) -> str:
    """The score or the win that this line gives to a guess that has none. Otherwise empty."""
    # Dashes are cows only if nothing better follows: they may be a line across the page.
    waits = last.waits or (len(last.lines) > 1 and not last.wording.strip("- "))
    if waits and entry.role is not Role.GUESS and (win := _win_in(entry.line.text)):
        return win
    is_unscored = waits or (last.role is Role.CODE and len(last.lines) == 1)
    text = entry.wording if is_unscored and entry.role is Role.SCORE else ""
    is_a_rule = not text.strip("- ") and (text.count("-") > len(last.guess) or not last.waits)
    return "" if is_a_rule or text.strip(".! ") == "no" else text  # "No" need not mean nothing.


def _rest_of(last: Entry, entry: Entry) -> str:
    """The whole score, if the line just below a score goes on with it. Otherwise empty."""
    so_far, text, began_below = last.wording, entry.wording, len(last.lines) > 1
    if entry.guess or not meaningful(so_far) or last.score or len(last.lines) > MAX_SCORE_LINES:
        return ""
    if not (entry.role is Role.SCORE and is_score(text) and meaningful(text)):
        # Unknown words leave the clue open, where they may be the half that it lacks.
        lacks_a_half = len(re.findall(r"\d", so_far)) == 1 and str(len(last.guess)) not in so_far
        goes_on = _is_half(text) and ((began_below and lacks_a_half) or re.match(AND, text))
    elif Kind.WIN in kinds(text) or len(figures(so_far)) == 2:
        goes_on = False
    elif kinds(text) & NAMES and not kinds(text) & AMOUNTS:
        goes_on = began_below and is_pegs(so_far) and is_pegs(text)
    else:  # Below a whole clue, a count may as well start a score whose guess is missing.
        goes_on = began_below or meaningful(text)[0].kind not in AMOUNTS or so_far.endswith(",")
    return f"{so_far} / {text}" if goes_on else ""


def _win_in(text: str) -> str:
    """The words with which a line says that a guess has won, if nothing in it takes that back."""
    if is_like_a_score(text) or mentions(vocabulary.NOT_A_WIN, text):
        return ""
    return next((word.text for word in meaningful(text) if word.kind is Kind.WIN), "")


def _is_refused(entry: Entry, below: str) -> bool:
    """Whether the log turns down what was entered, on the same line or the next."""
    if entry.score or entry.reason or (entry.guess and is_like_a_score(entry.wording)):
        return False
    reply = entry.wording if entry.role is Role.GUESS and not entry.waits else below
    if not mentions(vocabulary.REFUSAL, reply) or is_like_a_score(reply) or reply.endswith(":"):
        return False
    # "One is there, but it needs to move" has the words of a refusal too.
    has_repeats = len(set(entry.guess)) < len(entry.guess)
    return has_repeats or not mentions("one|two|but", reply)


def _pass_over_what_is_no_clue(entries: Sequence[Entry]) -> None:
    """Decide, by the other lines, on each code with no score and each score with no code."""
    codes = [entry for entry in entries if entry.guess and entry.is_clue]
    clues = [entry for entry in codes if entry.role is Role.GUESS and not entry.waits]
    length = usual_length(entry.guess for entry in clues or codes)
    played = {entry.guess for entry in clues}
    labels = Counter(_last_word(entry.label) for entry in codes)
    # Where scores stand before their guesses, or none is understood, any code may be a guess.
    is_loose = any(_starts_with_its_score(clue) for clue in clues) or (len(codes) > 1 and not clues)
    for entry, below in pairwise([*entries, Entry(Role.PROSE, [NO_LINE])]):
        word, rest = _last_word(entry.label), entry.line.text.replace(entry.written, "")
        is_likely = (
            is_loose
            or (word and labels[word] > 1)
            or entry.written != entry.guess  # Nobody spaces out a year.
            or mentions(vocabulary.ASKING, word)
            or mentions("none|nothing|one|two|three", rest)
            or _is_half(below.line.text)
        )
        if entry.role is Role.SCORE:
            is_clue = not _is_a_title(entry.wording)
        elif entry.waits:
            is_clue = bool(is_likely or not word) and entry.written != str(len(clues))
        elif entry.role is Role.CODE:
            is_new = len(entry.guess) == length and entry.guess not in played
            is_scored = is_like_a_score(f"{rest} {entry.wording}") or _has_counts(entry.wording)
            is_clue = is_scored or bool(is_new and is_likely and not _is_remark(rest))
        else:
            continue
        if not is_clue:
            entry.role = Role.PROSE


def _is_a_title(text: str) -> bool:
    """Whether a line in the words of a score, with no guess, is a legend, a title or a count."""
    said = kinds(text)
    if Kind.NUMBER not in said and said & NAMES and said & (vocabulary.SCORE_WORDS - NAMES):
        return True  # "Pico: one digit is right, but in the wrong place".
    if not is_score(text):
        return False
    if Kind.FILLER in said and (is_pegs(text) or re.search(r"\d-\d", text)):
        return True  # "Black and white", or "Digits 1-9".
    if re.fullmatch(r"\d+|no\W*", text) or _win_in(text):
        return True
    return not (said & COUNTING or is_pegs(text))


def _note_surroundings(entries: Sequence[Entry]) -> None:
    """Give each clue the lines above it. One with no score takes the line below, to be shown."""
    above: list[Line] = []
    last = Entry(Role.PROSE, [NO_LINE])
    for entry in (each for each in entries if re.search(r"\w", each.line.text) or each.is_clue):
        if entry.is_clue:
            entry.above, above, last = above, [], entry
        elif last.waits and not above and (len(last.lines) == 1 or _is_half(entry.line.text)):
            entry.role, last.lines = Role.PART, last.lines + entry.lines
        else:
            above += entry.lines


def _doubt_the_layout(clues: Sequence[Entry]) -> None:
    """Open the clues that can be read one by one, but whose layout suggests another reading."""
    guesses = [entry for entry in clues if entry.guess]
    if len(guesses) > 1 and not clues[0].guess and clues[-1].waits:
        for above, entry in pairwise(clues):
            entry.reason = f"Its score may be above it: {quoted(above.lines[-1].raw)}."
    # "1,234" and "5,678" are no turns, as they do not count up. "1 6 8 2" and "2 6 1 4" may be.
    starts = [re.match(DIGIT_APART, entry.line.text) for entry in guesses]
    offsets = {int(start[1]) - turn for turn, start in enumerate(starts, 1) if start}
    are_no_turns = len(offsets) > 1 or (len(guesses) == 1 and offsets != {0})
    may_be_turns = len(guesses) > 2 and all(starts) and offsets == {0}
    for entry, start in zip(guesses, starts, strict=True):
        is_doubtful = are_no_turns if len(entry.written) == 3 else may_be_turns and not entry.label
        if start and is_doubtful:
            entry.guess = ""
            entry.reason = "The first digit could be a part of the guess or the number of a turn."


def _starts_with_its_score(clue: Entry) -> bool:
    return is_score(clue.label) and Kind.COUNT in kinds(clue.label)


def _has_counts(text: str) -> bool:
    return is_score(text) and bool(kinds(text) & COUNTING)


def _last_word(label: str) -> str:
    return "".join(re.findall(r"[^\W\d]+", label)[-1:])


def _is_remark(text: str) -> bool:
    """Whether it is something that programs say between the turns."""
    return mentions(f"{vocabulary.ASIDE}|{vocabulary.REFUSAL}", text) or Kind.WIN in kinds(text)


def _is_half(text: str) -> bool:
    """Whether it may be half a score in unknown words: `Kühe: 2`, `2 Kühe` or `and one is near`."""
    form = rf"\D+[:=]\s*\d|\d ?[^\W\d]\D*|{AND}.*"
    return bool(re.fullmatch(form, text) and kinds(text) & AMOUNTS) and not _is_remark(text)
