"""What we ourselves printed: a game copied from the terminal or the site, or our JSON.

Hints and refusals are full of codes and scores, so only our prompts and rows are relied on.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from bullscows.reader.lines import CODE, NO_LINE, Entry, Line, Role, classify, is_aside
from bullscows.reader.scores import is_known, is_score
from bullscows.reader.vocabulary import COLOURS
from bullscows.rules import NAMED_RULES, Clue, Rules, Score, read_digits, score
from bullscows.words import tidy

INTRO = re.compile(
    r"(?:secret:|the code \([^()]*\):|it is) (\d\d?) (different )?digits? "
    r"from (\d(?:(?:, | to | and )\d){0,9})(, repeats allowed)?(, not starting with 0)?\."
)
LIMIT = re.compile(r"(?:you have|we have) ([\d,]{1,6}) (?:guess(?:es)?(?: in all)?\.|turns? each)")
SITE_RULES = re.compile(rf"(?:.* · )?({'|'.join(NAMED_RULES)})(, hard)?(?: · \d+ of \d+)?")
SCORE = r"(?P<bulls>\d\d?) bulls? and (?P<cows>\d\d?) cows?"
ROW = re.compile(
    rf"(?P<mine>me )?(?P<turn>\d{{1,5}})\s+(?P<guess>\d+)(?: \([a-z ]+\))?\s+{SCORE}"
    r"(?:\s+[●○]+|\s+\(\d+ in place, \d+ misplaced\))?"
)
PROMPT = re.compile(r"(?:guess (\d{1,5})(?: of \d+)?|bulls and cows|correction|answer):\s*+(.*)")
QUESTION = re.compile(r"my guess (\d{1,5}) is \d+")
REVEAL = re.compile(r"(?:[a-z ]+: *(?:secret|fix)|correction:) *(\d+)$|.* was wrong: against (\d+)")
# These start like clues: a row that was taken back, a line of help, and a guess in colours.
OUR_LINE = re.compile(rf"{ROW.pattern}|\d+\s+make\b|\d+ \((?:{'|'.join(COLOURS.values())})")
ENDED = re.compile(r"[.!)]$|--")  # A sentence, or a command to type.


def clue_from(value: object) -> Clue | None:
    """The clue that a program's value or our JSON gives, if it has the form of one."""
    match value:
        case (
            (str(guess), (int(bulls), int(cows)))
            | (str(guess), int(bulls), int(cows))
            | {"guess": str(guess), "bulls": int(bulls), "cows": int(cows)}
        ):
            return Clue(tidy(guess), Score(int(bulls), int(cows)))
    return None


def known_entry(lines: list[Line], clue: Clue, side: int = 0, rules: Rules | None = None) -> Entry:
    """The entry for a clue that needs no reading."""
    return Entry(Role.GUESS, lines, clue.guess, score=clue.score, side=str(side), rules=rules)


def json_entries(text: str) -> list[Entry]:
    """The clues in the JSON of `solve`, `review`, `puzzle` or `history`. Other text has none."""
    entries = []
    try:
        whole = json.loads(text)
        whole = whole if isinstance(whole, Mapping) else {"clues": whole}
        for side, game in enumerate(whole.get("puzzles") or whole.get("games") or [whole]):
            stated = game.get("rules") or whole.get("rules")
            rules = Rules.from_json(stated) if stated else None
            for number, value in enumerate(game.get("clues", game.get("moves")), 1):
                if (clue := clue_from(value)) is None:
                    return []
                line = Line(number, clue.short, "", is_typed=True)
                entries.append(known_entry([line], clue, side, rules))
    except (ValueError, TypeError, AttributeError, RecursionError):  # No JSON, or not ours.
        return []
    return entries


def transcript_entries(lines: Sequence[Line], pegs: int) -> list[Entry]:
    """An entry for each line, if the text is a copy of our screen. Otherwise none."""
    rows = _site_rows(lines) or _terminal_rows(lines)
    if not rows:
        return []
    used = {line for row in rows.values() for line in row.lines}
    length = len(next(iter(rows.values())).guess)
    played, seen = {row.guess for row in rows.values()}, set[str]()
    entries, runs_on, added = [], False, False
    for line, below in pairwise([*lines, NO_LINE]):
        entry, prompt = classify(line, pegs), PROMPT.fullmatch(line.text)
        if prompt:
            # The game answers whatever is typed at a prompt, so an unanswered guess is not its own.
            answered = ROW.fullmatch(below.text) or (" " in below.text and not is_known(below.text))
            added = bool(prompt[1] and CODE.match(prompt[2])) and not answered
        elif OUR_LINE.match(line.text):
            added = False
        elif entry.role is Role.GUESS and len(entry.guess) == length:
            added = entry.guess not in played and _is_added(entry, entry.guess in seen, runs_on)
        else:
            added = added and entry.role is Role.SCORE
        if line in rows:
            entries.append(rows[line])
        elif line not in used and not (prompt and below in rows):
            entries.append(entry if added else Entry(Role.PROSE, [line._replace(text="")]))
        runs_on = not (added or prompt or ROW.fullmatch(line.text) or ENDED.search(line.text))
        seen.update(CODE.findall(line.text))
    return entries


def _is_added(entry: Entry, is_seen: bool, runs_on: bool) -> bool:
    """Whether someone added this line to our output. A wrapped sentence may start alike."""
    text = entry.line.text
    if len(CODE.findall(text)) > 1 or is_aside(text):
        return False
    if is_score(entry.wording) and re.search(r"\d|[a-z]{2}", entry.wording):
        return not (runs_on and (text.endswith(".") or not re.search(r"\d", entry.wording)))
    return not (runs_on or (is_seen and len(text.split()) > 2))


def _site_rows(lines: Sequence[Line]) -> dict[Line, Entry]:
    """The clues that our site shows as tiles above a score. Each list of them is a side."""
    rows: dict[Line, Entry] = {}
    rules, side, end = None, 0, 0
    for index, (tiles, below) in enumerate(pairwise(lines)):
        if re.fullmatch(r"(?:\d\n)+\d", tiles.raw) and (row := re.fullmatch(SCORE, below.text)):
            if not rows:
                rules = _stated_rules(lines[:index])
            side, end = side + (index != end), index + 2
            rows[tiles] = _row([tiles, below], tiles.text, row, side, rules)
    return rows


def _terminal_rows(lines: Sequence[Line]) -> dict[Line, Entry]:
    """The numbered rows that stood at the end of each game. Of a duel, the player's own."""
    above_rows = [above for above, line in pairwise([NO_LINE, *lines]) if ROW.fullmatch(line.text)]
    prompts = filter(None, (PROMPT.fullmatch(line.text) for line in above_rows))
    asked = any(not (prompt[1] and " " in prompt[2]) for prompt in prompts)
    if not (asked or (above_rows and INTRO.search(" ".join(line.text for line in lines)))):
        return {}
    return {row.line: row for game in _games(lines) for row in game.values()}


def _games(lines: Sequence[Line]) -> Iterator[dict[int, Entry]]:
    """The rows of each game by their turns, after any `undo`, `fix` or `secret`."""
    own: dict[int, Entry] = {}
    computers: dict[int, Entry] = {}
    rules, side, start, player_guesses = None, 0, 0, False
    for index, line in enumerate(lines):
        row, prompt = ROW.fullmatch(line.text), PROMPT.fullmatch(line.text)
        question = QUESTION.match(line.text)
        scored = computers if player_guesses or computers else own  # By the player.
        earlier = (computers if row["mine"] else own).get(int(row["turn"])) if row else None
        if (
            (row and earlier and earlier.guess != row["guess"])
            or (prompt and int(prompt[1] or 0) in own)
            or (question and int(question[1]) + 1 in scored)
        ):  # A turn comes again, so a new game has begun.
            yield own or computers
            own, computers, side, player_guesses, earlier = {}, {}, side + 1, False, None
        if row:
            if not (own or computers):
                rules = _stated_rules(lines[start:index]) or rules
            entry = _row([earlier.line if earlier else line, line], row["guess"], row, side, rules)
            (computers if row["mine"] else own)[int(row["turn"])] = entry
            start = index
        elif prompt and prompt[1]:
            player_guesses = True
        elif question:
            scored.pop(int(question[1]), None)  # A guess that is asked again was taken back.
        elif (told := REVEAL.match(line.text)) and scored is own:
            secret = told[1] or told[2]
            for entry in own.values():
                if len(secret) == len(entry.guess) and not (rules and rules.fault(secret)):
                    entry.score = score(secret, entry.guess)
    yield own or computers


def _row(
    lines: list[Line], guess: str, row: re.Match[str], side: int, rules: Rules | None
) -> Entry:
    clue = Clue(guess, Score(int(row["bulls"]), int(row["cows"])))
    return known_entry(list(dict.fromkeys(lines)), clue, side, rules)


def _stated_rules(lines: Sequence[Line]) -> Rules | None:
    """The rules in a game's intro, or under its title on the site."""
    text = " ".join(line.text for line in lines)
    if not (intro := INTRO.search(text)):
        named = next(filter(None, (SITE_RULES.fullmatch(line.text) for line in lines)), None)
        return Rules.named(named[1], hard=bool(named[2])) if named else None
    length, different, digits, repeats, no_zero = intro.groups()
    limit = LIMIT.search(text, intro.end(), intro.end() + 200)
    return Rules(
        int(length),
        read_digits(digits.replace(" to ", "-").replace(" and ", ",")),
        repeats=bool(repeats) and not different,
        leading_zero=not no_zero,
        max_guesses=int(limit[1].replace(",", "") or 0) if limit else None,
        hard="hard mode" in text[intro.end() : intro.end() + 400],
    )
