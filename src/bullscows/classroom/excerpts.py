"""Samples of what a program prints: its reply to a guess, to a repeated digit, and to a win.

The marker cannot tell "Well done" from "Go away", so the desk shows these for the teacher to judge.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from bullscows.classroom.checks.refusals import repeated_digit_game
from bullscows.classroom.findings import Blocked, Doubt
from bullscows.classroom.playing import replies
from bullscows.classroom.playing.player import Player
from bullscows.classroom.playing.runs import Playthrough
from bullscows.rules import Score

EXAMPLE_SCORE = Score(1, 2)  # The counts differ, so a program that swaps them stands out.
WINNING_TURN = 3
MOST_LINES, LONGEST_LINE = 6, 120
RULED = re.compile(r"\s*(\W)\1{9,}\s*")  # A line of decoration, such as "==========".


class Excerpts(NamedTuple):
    """The replies to a guess that earns EXAMPLE_SCORE, to a repeated digit, and to a win."""

    score: str = ""
    refusal: str = ""
    win: str = ""


def excerpts(player: Player) -> Excerpts:
    """Play the program for its three replies. All are empty if the game cannot be played."""
    with suppress(Doubt, Blocked):
        won = player.won_at(WINNING_TURN) if player.turns >= WINNING_TURN else None
        games = player.first_turns[EXAMPLE_SCORE], repeated_digit_game(player), won
        return Excerpts(*(_reply(game) if game else "" for game in games))
    return Excerpts()


def _reply(game: Playthrough) -> str:
    """What the game's last turn printed, with any error, cut down to a few lines.

    Lines of decoration and the next prompt are left out. So are the opening lines, if the game has
    ended and the program shows them again, as it does when it returns to its menu.
    """
    opening, lines = game.turns[0].printed.split("\n"), game.last.printed.split("\n")
    if replies.shape(lines[-1]) == replies.shape(opening[-1]):
        lines.pop()
    menu = {*opening} if game.has_ended else set()
    kept = [
        line[:LONGEST_LINE].rstrip()
        for line in [*lines, game.error or ""]
        if line.strip() and line not in menu and not RULED.fullmatch(line)
    ]
    return "\n".join(
        kept if len(kept) <= MOST_LINES else [*kept[:2], "[...]", *kept[3 - MOST_LINES :]]
    )
