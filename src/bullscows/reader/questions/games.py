"""Which game is meant, where a text has the clues of several players or of several games."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from textwrap import shorten

from bullscows.reader.entry import Entries, Entry
from bullscows.reader.questions.doubts import MAX_LINES, Alternative, Doubt
from bullscows.reader.tokens import Line, Tokens, kinds, texts, words
from bullscows.reader.vocabulary import FIGURES, KINDS, Kind
from bullscows.rules import score
from bullscows.text.language import _, ngettext

SIDES = {"player", "team", "p", "game", "computer", "cpu", "bot", "opponent", "i", "me", "my"}
# "I" names a player, unless it numbers the line, as in "I." or "i)".
SIDE_IN_LABEL = re.compile(r"\b(?:(?:player|team|p) \w+|computer|cpu|bot|my|me|i(?! [.)]))\b")
MAX_NAME_WORDS = 3  # A longer label or heading is a sentence, and names nobody.

Side = tuple[str, str]  # The heading that a clue stands under, and the player in its label.


def which_game(clues: Entries) -> Doubt | None:
    """The doubt about `Ann: 1234 1B2C / Ben: 5678 0B1C`, or about clues that follow a win."""
    sides = list(zip(_headings(clues), _players(clues), strict=True))
    games, has_one_side = _games(clues, sides), len(set(sides)) == 1
    if len(games) < 2:
        return None
    choices = list(games)
    labels = [texts(clue.label) for clue in clues[:3]]
    if has_one_side and clues[0].is_numbered and labels[0] in labels[1:]:
        choices += [clues[::2], clues[1::2]]  # Turns 1, 1, 2, 2 may be two players' in turn.
    alternatives = [Alternative(_described(game), game) for game in choices]
    return Doubt(
        "game",
        _("Which game? These clues seem to be from more than one player or game."),
        [game[0].line for game in games[:MAX_LINES]],
        [*alternatives, Alternative(_("All of them: they are about one secret"), clues)],
        "Keep only the clues about one secret.",
    )


def _games(clues: Entries, sides: Sequence[Side]) -> list[Entries]:
    """The clues of each side, cut wherever that side starts a new game."""
    games: dict[tuple[Side, int], list[Entry]] = {}
    restarts = Counter[Side]()
    for clue, side in zip(clues, sides, strict=True):
        game = games.get((side, restarts[side]))
        restarts[side] += bool(game and _starts_a_new_game(clue, game))
        games.setdefault((side, restarts[side]), []).append(clue)
    return list(games.values())


def _starts_a_new_game(clue: Entry, game: Entries) -> bool:
    """Whether a clue has the label of the game's first turn, or cannot belong to a won game."""
    first, last = game[0], game[-1]
    if clue.is_numbered and texts(first.label) == texts(clue.label) != texts(last.label):
        return True
    win = next((each for each in game if each.score == (len(each.guess), 0)), None)
    if win is None or clue.line.is_typed or len(clue.guess) != len(win.guess):
        return False
    fits_the_secret = clue.score in (None, score(win.guess, clue.guess))
    # Words between a win and the next clue, such as "Play again?", part the two as well.
    return not fits_the_secret or (win is last and bool(clue.above))


def _described(game: Entries) -> str:
    return ngettext(
        "{guesses} ({count:,} clue, from line {line})",
        "{guesses} ({count:,} clues, from line {line})",
        len(game),
        guesses=shorten(" ".join(clue.guess or "?" for clue in game), 45, placeholder=" ..."),
        line=game[0].line.number,
    )


def _headings(clues: Entries) -> list[str]:
    """The heading that each clue stands under. Clues above the first heading count as under it."""
    found = [clue.side or _heading_in(clue.above[-2:]) for clue in clues]
    first = next(filter(None, found), "")
    return list(accumulate(found, lambda above, own: own or above, initial=first))[1:]


def _heading_in(lines: Sequence[Line]) -> str:
    """The last of these lines that is like `Game 3`, `Ann's turn` or `Ann:`. Empty if none is."""
    for line in reversed(lines):
        said, tokens = words(line.tokens), line.tokens
        is_a_side = len(said) <= MAX_NAME_WORDS and SIDES & {*said} and kinds(tokens) & FIGURES
        is_whose = {"turn", "guesses"} & {*said} and not kinds(tokens) & {*FIGURES, Kind.ASIDE}
        is_a_name = len(said) == 1 and not kinds(tokens) - {Kind.UNKNOWN, Kind.MARK, Kind.SIGNS}
        if is_a_side or is_whose or (is_a_name and tokens[-1].text not in ".!?"):
            return " ".join(texts(tokens))
    return ""


def _players(clues: Entries) -> list[str]:
    """The player that each clue's label names. A clue that names none counts as the first's."""
    labelled = [
        clue
        for clue in clues
        if clue.wording and not clue.line.is_typed
        if clue.score or len(words(clue.label)) <= MAX_NAME_WORDS
    ]
    if not any(SIDES & {*_name_in(clue.label).split()} for clue in labelled):
        # "My guess" beside no label is two players, but "Ann" beside no label may be one.
        labelled = [clue for clue in labelled if words(clue.label)]
        if len({_name_in(clue.label) for clue in labelled}) == len(labelled) > 2:
            labelled = []  # Labels that all differ count the turns: "Premier", "Deuxième".
    names = {clue.place: _name_in(clue.label) for clue in labelled}
    return [names.get(clue.place, next(iter(names.values()), "")) for clue in clues]


def _name_in(label: Tokens) -> str:
    """The words of a label that could tell a player: `Ann`, `CPU`, `Player 2` or `B:`."""
    spelled = " ".join(texts(label))
    if side := SIDE_IN_LABEL.search(spelled):
        return "my" if side[0] in ("i", "me") else side[0]
    unknown = [word for word in words(label) if len(word) > 1 and word not in KINDS]
    return spelled if re.fullmatch(r"\w :", spelled) else " ".join(unknown)
