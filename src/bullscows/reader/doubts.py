"""The doubts about a whole text: where its guesses start, its game, and what its numbers mean."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate
from textwrap import shorten
from typing import NamedTuple

from bullscows.reader.entry import Entry
from bullscows.reader.legends import Legend, terms_in, unusual_order
from bullscows.reader.scores import figures, signs
from bullscows.reader.tables import SEPARATORS
from bullscows.reader.tokens import Line, Tokens, kinds, texts, words
from bullscows.reader.turns import that_may_hold_a_turn
from bullscows.reader.vocabulary import FIGURES, KINDS, NAMES, Kind
from bullscows.rules import Score, score
from bullscows.text.language import N_, _, ngettext

MAX_LINES = 4  # Shown with a question.
SIDES = {"player", "team", "p", "game", "computer", "cpu", "bot", "opponent", "i", "me", "my"}

# What two numbers may mean, each with the score that they then make.
Meanings = dict[str, Callable[[int, int], Score | None]]
NAMES_MEAN: Meanings = {
    N_("As usual: a bull is in place, and a cow is misplaced"): Score,
    N_("Swapped: a cow is in place, and a bull is misplaced"): lambda a, b: Score(b, a),
}
NUMBERS_MEAN: Meanings = {
    N_("The first is in place (bulls), the second misplaced (cows)"): Score,
    N_("The first is misplaced (cows), the second in place (bulls)"): lambda a, b: Score(b, a),
}
ALL_RIGHT_FIRST: Meanings = {
    N_("The first is all the right digits, the second those in place"): lambda a, b: Score(b, a - b)
}
ALL_RIGHT_SECOND: Meanings = {
    N_("The first is the digits in place, the second all the right ones"): lambda a, b: Score(
        a, b - a
    )
}


class Alternative(NamedTuple):
    """One answer to a doubt: the clues that it leaves, each with the score that it gives."""

    text: str
    scores: dict[Entry, Score | None]
    with_turns: Collection[Entry] = ()  # The clues whose first digit it takes for a turn's number.


class Doubt(NamedTuple):
    """A question about the whole text, with the lines that raise it. The usual answer is first."""

    name: str
    question: str
    lines: list[Line]
    alternatives: list[Alternative]
    advice: str  # How to write the text so that nobody has to be asked.

    @property
    def numbered(self) -> dict[str, Alternative]:
        """The alternatives, by the reply that picks each."""
        return {str(number): each for number, each in enumerate(self.alternatives, 1)}


def where_guesses_start(clues: Sequence[Entry], length: int | None) -> Doubt | None:
    """The doubt that arises when the first digits of some spaced guesses may be turns."""
    if not (rows := that_may_hold_a_turn(clues, length)):
        return None
    as_read, first = {clue: clue.score for clue in clues}, rows[0].guess
    a_turn = _("The number of a turn: the first guess is {guess}", guess=first[1:])
    a_digit = _("A part of the guess: the first guess is {guess}", guess=first)
    return Doubt(
        "turns",
        _("What is the first digit of each row?"),
        [row.line for row in rows[:MAX_LINES]],
        [Alternative(a_turn, as_read, set(rows)), Alternative(a_digit, as_read)],
        f"It could be the number of a turn. Write each guess in one piece: {first[1:]} or {first}.",
    )


def which_game(clues: Sequence[Entry]) -> Doubt | None:
    """The doubt that arises when the clues are those of two players, or of two games."""
    games: dict[tuple[object, int], list[Entry]] = {}
    restarts = Counter[object]()
    for clue, heading, player in zip(clues, _headings(clues), _players(clues), strict=True):
        side = heading, player
        game = games.get((side, restarts[side]))
        restarts[side] += bool(game and _starts_anew(game, clue))
        games.setdefault((side, restarts[side]), []).append(clue)
    groups = list(games.values())
    if len(groups) < 2 or (len(restarts) == 1 and _told(clues) == _told(groups[0])):
        return None  # An explanation may go through the same clues again.
    labels = [texts(clue.label) for clue in clues[:3]]
    if len(restarts) == 1 and clues[0].is_numbered and labels[0] in labels[1:]:
        groups += [list(clues[::2]), list(clues[1::2])]  # Or two players who take turns.
    choices = [(_described(group), group) for group in groups]
    choices.append((_("All of them: they are about one secret"), list(clues)))
    return Doubt(
        "game",
        _("Which game? These clues seem to be from more than one player or game."),
        [game[0].line for game in games.values()][:MAX_LINES],
        [Alternative(text, {clue: clue.score for clue in kept}) for text, kept in choices],
        "Keep only the clues about one secret.",
    )


def _told(clues: Sequence[Entry]) -> set[tuple[str, Score | None]]:
    return {(clue.guess, clue.score) for clue in clues if clue.guess}


def _described(game: Sequence[Entry]) -> str:
    guesses = shorten(" ".join(clue.guess or "?" for clue in game), 45, placeholder=" ...")
    return ngettext(
        "{guesses} ({count:,} clue, from line {line})",
        "{guesses} ({count:,} clues, from line {line})",
        len(game),
        guesses=guesses,
        line=game[0].line.number,
    )


def _starts_anew(game: Sequence[Entry], clue: Entry) -> bool:
    """Whether the first turn's label comes again, or the clue is not of the game that was won."""
    first, last = game[0], game[-1]
    if clue.is_numbered and texts(first.label) == texts(clue.label) != texts(last.label):
        return True
    won = next((each for each in game if each.score == (len(each.guess), 0)), None)
    if won is None or clue.line.is_typed or len(clue.guess) != len(won.guess):
        return False
    fits = clue.score in (None, score(won.guess, clue.guess))
    return not fits or (won is last and bool(clue.above))


def _headings(clues: Sequence[Entry]) -> list[str]:
    """The player or game that each clue stands under: `Game 3`, `Ann's turn` or `Ann:`."""
    found = [clue.side or _heading_in(clue.above[-2:]) for clue in clues]
    first = next(filter(None, found), "")
    return list(accumulate(found, lambda above, own: own or above, initial=first))[1:]


def _heading_in(lines: Sequence[Line]) -> str:
    """The last of these lines that names a player or a game, or is one unknown word."""
    for line in reversed(lines):
        said, tokens = words(line.tokens), line.tokens
        is_a_name = len(said) == 1 and not kinds(tokens) - {Kind.UNKNOWN, Kind.MARK, Kind.SIGNS}
        is_whose = {"turn", "guesses"} & {*said} and not kinds(tokens) & {*FIGURES, Kind.ASIDE}
        is_a_side = len(said) < 4 and SIDES & {*said} and kinds(tokens) & FIGURES
        if is_whose or is_a_side or (is_a_name and tokens[-1].text not in ".!?"):
            return " ".join(texts(tokens))
    return ""


def _players(clues: Sequence[Entry]) -> list[str]:
    """What each label holds besides the usual words and numbers."""
    labelled = [clue for clue in clues if clue.wording and not clue.line.is_typed]
    names = {
        clue: _name_in(clue.label) for clue in labelled if len(words(clue.label)) < 4 or clue.score
    }
    if not SIDES & {*" ".join(names.values()).split()}:
        names = {clue: name for clue, name in names.items() if words(clue.label)}
        if len({*names.values()}) == len(names) > 2:  # All differ: "Premier", "Deuxième".
            names = {}
    return [names.get(clue, next(iter(names.values()), "")) for clue in clues]


def _name_in(label: Tokens) -> str:
    """The words of a label that could tell a player: `Ann`, `CPU`, `Player 2` or `B:`."""
    spelled = " ".join(texts(label))
    if side := re.search(
        r"\b(?:(?:player|team|p) \w+|computer|cpu|bot|my|me|i(?! [.)]))\b", spelled
    ):
        return "my" if side[0] in ("i", "me") else side[0]
    unknown = [word for word in words(label) if len(word) > 1 and word not in KINDS]
    return spelled if re.fullmatch(r"\w :", spelled) else " ".join(unknown)


def what_numbers_mean(clues: Sequence[Entry], legends: Sequence[Legend]) -> Doubt | None:
    """The doubt that a legend or a header raises about the names or the order in a score."""
    bare = [clue for clue in clues if len(figures(clue.wording)) == 2]
    if lines := [legend.line for legend in legends if legend.swaps_the_names]:
        doubted = [each for each in clues if signs(each.wording) or kinds(each.wording) & NAMES]
        meanings = dict(NAMES_MEAN)
    else:
        doubted, lines = [], _unknown_header(bare) or unusual_order(legends)
        meanings = dict(NUMBERS_MEAN)
    given = {clue: clue.score for clue in [*doubted, *bare] if clue.score}
    if not (lines and given):
        return None
    if not doubted and all(first >= second for first, second in given.values()):
        meanings |= ALL_RIGHT_FIRST
    elif not doubted and all(first <= second for first, second in given.values()):
        meanings |= ALL_RIGHT_SECOND
    else:
        meanings[N_("Something else: ask me for each score")] = lambda first, second: None
    as_read = {clue: clue.score for clue in clues}
    return Doubt(
        "numbers",
        _("What do the numbers mean?"),
        list({line.number: line for line in lines}.values())[:MAX_LINES],
        [
            Alternative(_(text), as_read | {clue: meant(*pair) for clue, pair in given.items()})
            for text, meant in meanings.items()
        ],
        'Write each score like "1 in place, 2 misplaced", '
        "or head the columns In place and Misplaced.",
    )


def _unknown_header(bare: Sequence[Entry]) -> list[Line]:
    """The line above some bare numbers, if it has their columns and is not understood."""
    above = (line for clue in bare[:1] for line in reversed(clue.above) if words(line.tokens))
    header = next((line for line in above if line.tokens[0].kind is not Kind.COMMENT), None)
    if header is None or terms_in(header.tokens) == [Kind.BULLS, Kind.COWS]:
        return []
    row, said = texts(bare[0].line.tokens), texts(header.tokens)
    if separator := next((each for each in SEPARATORS if each in row), None):
        return [header] if said.count(separator) == row.count(separator) else []
    return [header] if len(said) == len(row) and said[-1] not in ".!?:" else []
