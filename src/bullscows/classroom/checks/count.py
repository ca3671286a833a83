"""The check that a win shows the number of guesses."""

import re
from collections import Counter
from collections.abc import Iterator

from bullscows.classroom.checks.refusals import refused_entries
from bullscows.classroom.findings import Blocked, Doubt, Fault, Finding
from bullscows.classroom.playing import replies
from bullscows.classroom.playing.player import Player
from bullscows.classroom.playing.runs import Playthrough
from bullscows.text.language import _
from bullscows.text.words import ORDINALS, paragraph

TURNS = 3, 2, 6, 9  # The turns at which to win. The report shows the first that lacks its count.
ORDINAL = re.compile(rf"\b(?:{'|'.join(ORDINALS)})\b")


def count(player: Player) -> Iterator[Finding]:
    """A win shows the number of guesses, in a line that only a win gets.

    "You won in 3 guesses" passes. A label that every turn gets, such as "Guess 3", leaves the check
    open, and so does a line that may have the number in foreign words.
    """
    if player.turns < 3:
        raise Blocked("scores", "limit")
    games = {
        turns: player.won_at(turns) for turns in (*TURNS, player.turns) if turns <= player.turns
    }
    if not games[3].has_ended:
        raise Blocked("win")
    games = {turns: game for turns, game in games.items() if game.has_ended}
    said = {turns: _own_lines(player, game) for turns, game in games.items()}
    if not (lacking := [turns for turns in games if turns not in replies.numbers(said[turns])]):
        yield from _after_a_refusal(player)
        return

    turns = lacking[0]
    why = _("The game was won in {count} guesses.", count=turns)
    # A counter that starts wrong, or goes up at the wrong time, is always out by the same amount.
    for offset in -2, -1, 1, 2:
        if replies.places_holding([*said.values()], [each + offset for each in said]):
            more = _("But the number that it shows is {number}.", number=turns + offset)
            yield Fault(paragraph([why, more]), games[turns].screen)
            return
    is_in_a_label = all(each in replies.numbers(game.reply()) for each, game in games.items())
    may_be_in_words = len({frozenset(replies.shapes(text)) for text in said.values()}) > 1
    if is_in_a_label or (may_be_in_words and said[turns].strip()):
        yield Doubt(
            paragraph([why, _("The marker cannot tell if it says so.")]), games[turns].screen
        )
    else:
        yield Fault(paragraph([why, _("But that number is not shown.")]), games[turns].screen)


def _after_a_refusal(player: Player) -> Iterator[Finding]:
    """Find a fault if a win in five guesses, with one refused entry among them, shows no 5 or 6.

    The program may count the refused entry as a guess or not, but may not, say, reset its count.
    """
    first, *misses = player.misses(4)
    for entry in player.sample(refused_entries(player).values(), 1) if player.turns > 5 else ():
        game = player.play([first, entry, *misses, player.secret])
        if game.has_ended and {5, 6}.isdisjoint(replies.numbers(_own_lines(player, game))):
            why = _("The game was won in 5 guesses, or 6 with the refused entry. Neither is shown.")
            yield Fault(why, game.screen)
            return


def _own_lines(player: Player, game: Playthrough) -> str:
    """The lines of a win that no miss gets, as one text, with 3 for "third".

    A list of the game's guesses is left out, since the numbers of its rows would pass for a count.
    """
    own = [e for e in game.reply().split("\n") if replies.shape(e) not in player.usual_shapes]
    # A row of that list has a number and a # for its code, and other rows have the same shape.
    rows = [line for line in own if "#" in line and replies.numbers(line)]
    shapes = Counter(map(replies.shape, rows))
    text = "\n".join(line for line in own if line not in rows or shapes[replies.shape(line)] == 1)
    return ORDINAL.sub(lambda word: str(ORDINALS.index(word[0]) + 1), text)
