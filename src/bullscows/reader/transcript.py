"""What `bullscows` itself printed, copied from a terminal.

Its hints and refusals are full of codes and scores, so only its prompts and rows are relied on.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bullscows.reader.lines import (
    CODE,
    Entry,
    GuessAndScore,
    Line,
    entry_in,
    is_known,
    is_like_a_score,
    is_score,
)
from bullscows.reader.scores import figures
from bullscows.rules import InvalidClue, Rules, read_digits, score

INTRO = re.compile(
    r"(?:secret|the code \([^()]*\)): (\d\d?) (different )?digits? "
    r"from (\d(?:(?:, | to | and )\d){0,9})(, repeats allowed)?(, not starting with 0)?\."
)
LIMIT = re.compile(r"(?:you have|we have) ([\d,]{1,6}) (?:guess(?:es)?(?: in all)?\.|turns? each)")
HARD = re.compile(r"\bhard mode\b")
ROW = re.compile(
    r"(me )?(\d{1,5})\s+(\d+)(?: \([a-z ]+\))?\s+(\d+ bulls? and \d+ cows?)"
    r"(?:\s+[●○]+|\s+\(\d+ in place, \d+ misplaced\))?"
)
PROMPT = re.compile(
    r"(?:guess (\d{1,5})(?: of (\d{1,5}))?|bulls and cows|correction|answer):\s*(.*)"
)
QUESTION = re.compile(r"my guess (\d{1,5}) is \d+")
REVEAL = re.compile(r"(?:[a-z ]+: *(?:secret|fix)|correction:) *(\d+)$|.* was wrong: against (\d+)")
ENDED = re.compile(r"[.!)]$|--")  # A sentence, or a command to type.


def is_transcript(lines: Sequence[Line]) -> bool:
    """Whether it has our rows, and our intro or a prompt straight above a row."""
    texts = [line.text for line in lines]
    rows = [above for above, text in pairwise(["", *texts]) if ROW.fullmatch(text)]
    prompts = filter(None, map(PROMPT.fullmatch, rows))
    asked = any(not (prompt[1] and " " in prompt[3]) for prompt in prompts)
    return bool(rows) and (asked or INTRO.search(_joined(lines)) is not None)


def stated_rules(lines: Sequence[Line]) -> Rules | None:
    text = _joined(lines)
    if not (intro := INTRO.search(text)):
        return None
    length, different, digits, repeats, no_zero = intro.groups()
    limit = LIMIT.search(text, intro.end(), intro.end() + 200)
    return Rules(
        int(length),
        read_digits(digits.replace(" to ", "-").replace(" and ", ",")),
        repeats=bool(repeats) and not different,
        leading_zero=not no_zero,
        max_guesses=int(limit[1].replace(",", "") or 0) if limit else None,
        hard=bool(HARD.search(text, intro.end(), intro.end() + 400)),
    )


def sift(lines: Sequence[Line], rules: Rules | None) -> Iterator[Entry | Line | None]:
    """For each line: its clue, the line itself if someone added it, or None to pass it over."""
    standing = _standing(lines, rules)
    played = {row[3] for line in lines if (row := ROW.fullmatch(line.text))}
    length = len(min(played))
    runs_on = added = False
    for index, (line, (_, below, _)) in enumerate(pairwise([*lines, Line("", "", "")])):
        text = line.text
        if prompt := PROMPT.fullmatch(text):
            # The game answers whatever is typed at a prompt, so an unanswered guess is not its own.
            answered = ROW.fullmatch(below) or (" " in below and not is_known(below))
            added = bool(prompt[1] and CODE.match(prompt[3])) and not answered
        elif played.intersection(re.findall(r"\d+", text)):
            added = False
        else:
            added = (added and is_score(text)) or _is_new_clue(text, length, runs_on)
        runs_on = not (added or prompt or ROW.fullmatch(text) or ENDED.search(text))
        yield standing.get(index) or (line if added else None)


def _standing(lines: Sequence[Line], rules: Rules | None) -> dict[int, Entry]:
    """The rows that stood at the end, by their lines' index. In a duel, the player's own."""
    own: dict[int, int] = {}  # The index of the row for each turn.
    computers: dict[int, int] = {}
    rows: dict[int, Entry] = {}
    player_guesses = False
    for index, (place, text, _) in enumerate(lines):
        scored = computers if player_guesses or computers else own  # By the player.
        if row := ROW.fullmatch(text):
            first = (computers if row[1] else own).setdefault(int(row[2]), index)
            _require_one_game(first == index or rows[first].guess == row[3], place)
            rows[first] = Entry(place, [GuessAndScore(row[3], row[4])])
        elif (prompt := PROMPT.fullmatch(text)) and prompt[1]:
            _require_one_game(int(prompt[1]) not in own, place)
            player_guesses = True
        elif question := QUESTION.match(text):
            _require_one_game(int(question[1]) + 1 not in scored, place)
            scored.pop(int(question[1]), None)  # A guess that is asked again was taken back.
        elif (told := REVEAL.match(text)) and scored is own:
            secret = told[1] or told[2]
            for entry in map(rows.__getitem__, own.values()):
                if len(secret) == len(entry.guess) and not (rules and rules.fault(secret)):
                    entry.splits = [GuessAndScore(entry.guess, score(secret, entry.guess).words)]
    return {index: rows[index] for index in (own or computers).values()}


def _require_one_game(holds: bool, place: str) -> None:
    if not holds:
        raise InvalidClue(f"{place}: A second game starts here. Keep only one of them.")


def _is_new_clue(text: str, length: int, runs_on: bool) -> bool:
    """No piece of our sentences is a whole clue, or starts afresh with a code and soon stops."""
    entry = entry_in(text, "")
    if entry is None or len(entry.guess) != length or len(CODE.findall(text)) > 1:
        return False
    is_counted = figures(entry.score) or is_like_a_score(entry.score)
    if is_counted and is_score(entry.score):
        return not (runs_on and text.endswith("."))
    if runs_on or "(" in text or text.endswith(" a"):  # "1253 (red" and "0123  make a" are no pegs.
        return False
    is_terse = len(text.split()) <= (4 if is_counted else 2) and not ENDED.search(text)
    return is_terse or is_score(entry.score)


def _joined(lines: Sequence[Line]) -> str:
    return " ".join(line.text for line in lines)
