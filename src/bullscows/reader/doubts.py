"""The two doubts about a whole text: which game is meant, and what its numbers mean."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from operator import ne
from textwrap import shorten
from typing import NamedTuple

from bullscows.reader.lines import NO_LINE, Entry, Line, Role
from bullscows.reader.scores import figures, has_content, signs
from bullscows.reader.tables import could_head, read_header
from bullscows.reader.vocabulary import (
    ASIDE,
    NAMED,
    NAMES,
    OPPOSITE,
    PLACES,
    REFUSAL,
    Kind,
    kinds,
    mentions,
    tokens,
)
from bullscows.rules import Score, score
from bullscows.words import plural

MAX_LINES = 4  # Shown with a question.
PLAYER = r"(?:player|team|p) ?(?:\d|[ab]\b|one|two)|computer|cpu|ai|bot|opponent|my"
HEADING = re.compile(
    r"\W*+((?:player|team|game|puzzle) ?#?(?:\d+|[ab]|one|two))\b"
    r"|(?!\W*+(?:enter|make|type|input|please))"
    r"(.*(?:your|my|'s) (?:(?:turn|guess|move)(?=\W*$)|guesses|moves))"
)
SWAPPED = r"swap\w*|revers\w+|switched|opposite|other way"
TITLE = r"(?:cows|bulls) (?:and|&) (?:cows|bulls)(?! (?:are|first|in that))"
# A letter or a sign is a name only where it is being defined.
DEFINED = re.compile(r"(?<![\w+-])([-+a-z]|plus|minus)[\"')]? ?(?=[=:]|means|is |for |marks)")
WHICH_NUMBER = r"(?:first|second|1st|2nd|left|last) (?:number|figure|value|column|count)"

# What two numbers may mean, each with the score that they then make.
Meanings = dict[str, Callable[[int, int], Score | None]]
NAMES_MEAN: Meanings = {
    "As usual: a bull is in place, and a cow is misplaced": Score,
    "Swapped: a cow is in place, and a bull is misplaced": lambda a, b: Score(b, a),
}
NUMBERS_MEAN: Meanings = {
    "The first is in place (bulls), the second misplaced (cows)": Score,
    "The first is misplaced (cows), the second in place (bulls)": lambda a, b: Score(b, a),
}
ALL_RIGHT_FIRST: Meanings = {
    "The first is all the right digits, the second those in place": lambda a, b: Score(b, a - b)
}
ALL_RIGHT_SECOND: Meanings = {
    "The first is the digits in place, the second all the right ones": lambda a, b: Score(a, b - a)
}


class Alternative(NamedTuple):
    """One answer to a doubt: the clues that it leaves, each with the score that it gives."""

    text: str
    scores: dict[Entry, Score | None]


class Doubt(NamedTuple):
    """A question about the whole text, with the lines that raise it. The usual answer is first."""

    question: str
    lines: list[Line]
    alternatives: list[Alternative]
    advice: str  # How to write the text so that nobody has to be asked.

    @property
    def numbered(self) -> dict[str, Alternative]:
        """The alternatives, by the reply that picks each."""
        return {str(number): each for number, each in enumerate(self.alternatives, 1)}


def which_game(entries: Sequence[Entry]) -> Doubt | None:
    """The doubt that arises when the clues are those of two players, or of two games."""
    games: dict[tuple[object, int], list[Entry]] = {}
    restarts = Counter[object]()
    for entry, heading, player in zip(entries, _headings(entries), _players(entries), strict=True):
        side = heading, player
        game = games.get((side, restarts[side]))
        restarts[side] += bool(game and _starts_anew(game, entry))
        games.setdefault((side, restarts[side]), []).append(entry)
    if len(groups := list(games.values())) < 2:
        return None
    labels = [entry.label for entry in entries]
    if len(restarts) == 1 and re.search(r"\d", labels[0]) and labels[0] in labels[1:3]:
        groups += [list(entries[::2]), list(entries[1::2])]  # Or two players who take turns.
    choices = [(_described(group), group) for group in groups]
    choices.append(("All of them: they are about one secret", list(entries)))
    return Doubt(
        "Which game? These clues seem to be from more than one player or game.",
        [game[0].line for game in games.values()][:MAX_LINES],
        [Alternative(text, {entry: entry.score for entry in kept}) for text, kept in choices],
        "Keep only the clues about one secret.",
    )


def _described(game: Sequence[Entry]) -> str:
    guesses = shorten(" ".join(entry.guess or "?" for entry in game), 45, placeholder=" ...")
    return f"{guesses} ({plural(len(game), 'clue')}, from line {game[0].line.number})"


def _starts_anew(game: Sequence[Entry], entry: Entry) -> bool:
    """Whether the first turn's label comes again, or the clue is not of the game that was won."""
    first, last = game[0], game[-1]
    if re.search(r"\d", entry.label) and first.label == entry.label != last.label:
        return True
    won = next((each for each in game if each.score == (len(each.guess), 0)), None)
    if won is None or entry.line.is_typed or len(entry.guess) != len(won.guess):
        return False
    fits = entry.score in (None, score(won.guess, entry.guess))
    return not fits or (won is last and bool(entry.above))


def _headings(entries: Sequence[Entry]) -> list[str]:
    """The player or game that each clue stands under: `Game 3`, `Ann's turn` or `Ann:`."""
    found = [entry.side or _heading_in(entry.above) for entry in entries]
    # In unknown words, a numbered heading over each guess counts turns: "Tour 1", "Tour 2".
    numbered = {
        each for each in found if re.fullmatch(r"\w+ \d+", each) and not HEADING.match(each)
    }
    turns = numbered if 2 * len(numbered) > len(entries) else set()
    found = ["" if each in turns else each for each in found]
    first = next(filter(None, found), "")
    return list(accumulate(found, lambda above, own: own or above, initial=first))[1:]


def _heading_in(lines: Sequence[Line]) -> str:
    """The last of these lines that names a player or a game, or is one unknown word."""
    for line in reversed(lines):
        if side := HEADING.match(line.text):
            return side[1] or side[2]
        name = re.fullmatch(r"\W*+([^\W\d]++)( \d\d?)?[^\w.!?]*", line.text)
        if name and kinds(name[1]) == {Kind.UNKNOWN} and not mentions(ASIDE, name[1]):
            return "".join(name.groups(""))
    return ""


def _players(entries: Sequence[Entry]) -> list[str]:
    """What each label holds besides the usual words and numbers."""
    names = {entry: _name_in(entry.label) for entry in entries if _is_labelled(entry)}
    if any(mentions(PLAYER, name) for name in names.values()):
        names = {entry: "" for entry in entries if not entry.line.is_typed} | names
    elif len({*names.values()}) == len(names) > 2:  # All differ: "Premier", "Deuxième".
        names = {}
    return [names.get(entry, next(iter(names.values()), "")) for entry in entries]


def _is_labelled(entry: Entry) -> bool:
    """Whether the words before its guess are a label, and not its score in another language."""
    is_sentence = entry.role is Role.CODE and len(entry.label.split()) > 2
    is_scored = len(entry.lines) > 1 or has_content(entry.wording)
    return is_scored and not is_sentence and bool(re.search(r"[^\W\d]", entry.label))


def _name_in(label: str) -> str:
    players = re.findall(rf"\b(?:{PLAYER})\b", re.sub(r"\b(?:i|me)\b(?![.)])", "my", label))
    letter = re.findall(r"^\W*+([a-z])\s*:", label)
    rest = tokens(re.sub(rf"\b(?:{ASIDE}|{REFUSAL}|[ivx]+|\w)\b", " ", label))
    names = [text for kind, text in rest if kind is Kind.UNKNOWN and text[0].isalpha()]
    return " ".join(players or letter or names)


def what_numbers_mean(entries: Sequence[Entry], prose: Sequence[Line]) -> Doubt | None:
    """The doubt that a legend or a header raises about the names or the order in a score."""
    bare = {entry for entry in entries if len(figures(entry.wording)) == 2}
    sentences = list(_sentences(prose))
    if lines := [line for line, sentence in sentences if _swaps_the_names(sentence)]:
        doubted = {e for e in entries if signs(e.wording) or kinds(e.wording) & NAMES} | bare
        meanings = dict(NAMES_MEAN)
    else:
        doubted, lines = bare, _headers(entries, bare) or _explanations(sentences)
        meanings = dict(NUMBERS_MEAN)
    given = {entry: entry.score for entry in doubted if entry.score}
    if not (lines and given):
        return None
    if doubted == bare and all(first >= second for first, second in given.values()):
        meanings |= ALL_RIGHT_FIRST
    elif doubted == bare and all(first <= second for first, second in given.values()):
        meanings |= ALL_RIGHT_SECOND
    else:
        meanings["Something else: ask me for each score"] = lambda first, second: None
    as_read = {entry: entry.score for entry in entries}
    return Doubt(
        "What do the numbers mean?",
        list(dict.fromkeys(lines))[:MAX_LINES],
        [
            Alternative(text, as_read | {entry: meant(*pair) for entry, pair in given.items()})
            for text, meant in meanings.items()
        ],
        'Write each score like "1 in place, 2 misplaced", '
        "or head the columns In place and Misplaced.",
    )


def _headers(entries: Sequence[Entry], bare: set[Entry]) -> list[Line]:
    """The header over some bare numbers, unless it says that they are bulls and then cows."""
    above: list[Line] = []
    for entry in entries:
        above = [line for line in entry.above if re.search(r"\w", line.text)][-3:] or above
        for line in above if entry in bare else []:
            header = read_header(line)
            if not header.is_usual if header else could_head(line, entry.line):
                return [line]
    return []


def _explanations(sentences: Sequence[tuple[Line, str]]) -> list[Line]:
    """The lines that explain the two numbers, unless they plainly say bulls and then cows."""
    lines, order = [], []
    for line, sentence in sentences:
        names, places = _names_and_places(sentence)
        clauses = map(_terms, re.split(r"[,;/]|second|then|how many", sentence))
        parts = names or [
            next((k for k in terms if k in PLACES), Kind.RIGHT) for terms in clauses if terms
        ]
        is_a_list = len(set(parts)) > 1 and not (names and places)  # With both, it defines names.
        if is_a_list or mentions("first|second" if parts else WHICH_NUMBER, sentence):
            lines.append(line)
            order += parts
    order = list(dict.fromkeys(order))
    is_plain = order == [Kind.PLACED, Kind.MISPLACED] or (order, len(lines)) == ([Kind.PLACED], 1)
    return [] if is_plain else lines


def _swaps_the_names(sentence: str) -> bool:
    says_so = mentions(SWAPPED, sentence) and mentions("bulls?|cows?|scores?", sentence)
    return says_so or any(map(ne, *_names_and_places(sentence)))


def _sentences(prose: Sequence[Line]) -> Iterator[tuple[Line, str]]:
    """Each line's sentences. One that defines a name by half takes in the next line too."""
    said = [
        line
        for line in prose
        if _terms(line.text) or mentions(f"{SWAPPED}|{WHICH_NUMBER}", line.text)
    ]
    for line, below in pairwise([*said, NO_LINE]):
        *whole, last = re.split(r"[.!?](?:\s|$)", line.text)
        names, places = _names_and_places(last)
        ending = re.split(r"[.!?]", below.text)[0] if len(names) != len(places) else ""
        yield from ((line, sentence) for sentence in (*whole, f"{last} {ending}"))


def _terms(sentence: str) -> list[Kind]:
    """The names, the places and the "right digits" that it speaks of, in order."""
    cows = ["-", "minus", *("bcw" if re.search(r"\b[ashe] ?[=:]", sentence) else "cw")]
    spelled = dict.fromkeys(["+", "plus", *"asherb"], "bull ") | dict.fromkeys(cows, "cow ")
    sentence = DEFINED.sub(lambda sign: spelled.get(sign[1], ""), re.sub(TITLE, "", sentence))
    said, negated = [], False
    for kind, text in tokens(sentence):
        if kind in PLACES or text.startswith("exact "):
            place = NAMED.get(kind, kind)
            said.append(OPPOSITE[place] if negated else place)
        elif kind is Kind.RIGHT or (kind in NAMED and not re.fullmatch("[-+a-z]", text)):
            said.append(kind)
        negated = kind is Kind.NOT or (negated and kind not in PLACES and kind not in NAMED)
    return said


def _names_and_places(sentence: str) -> tuple[list[Kind], list[Kind]]:
    """The places that its names usually stand for, and the places that it gives."""
    said = _terms(sentence)
    names = groupby(NAMED[kind] for kind in said if kind in NAMED)
    places = groupby(kind for kind in said if kind in PLACES)
    return [kind for kind, _ in names], [kind for kind, _ in places]
