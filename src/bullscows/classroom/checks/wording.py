"""The check that the strict assignment's own lines are printed."""

import difflib
import re
from collections.abc import Iterator

from bullscows.classroom.checks.refusals import REPEATED, refused_entries
from bullscows.classroom.findings import Blocked, Fault, Finding
from bullscows.classroom.playing import replies
from bullscows.classroom.playing.player import Player
from bullscows.classroom.playing.runs import Playthrough
from bullscows.text.language import _
from bullscows.text.words import paragraph, quoted

WELCOME = [
    "Welcome to the game of BULLS and COWS.",
    "The objective in this game is for you to guess a 4-digit number",
    "The computer responds with how close your guess is to the target",
    "BULLS = # common digits with exact matches and",
    "COWS  = # common digits in wrong position.",
]
PROMPT, SCORE = "Enter guess number _:", "Bulls = _  Cows = _"  # In a line, _ stands for a number.
REFUSED, WON = "Your guess should not contain repeating digits", "Congratulations You Won!!"
LOST, REVEALED = "Sorry You ran out of guesses!!", "The correct number was:"


def wording(player: Player) -> Iterator[Finding]:
    """The assignment's lines come in order, apart from spacing, case and punctuation."""
    named = set[str]()
    for game, lines in _moments(player):
        # Each moment gives at most one fault. A wrong prompt is named once, and not at every turn.
        if (line := _first_missing(game, lines)) and (
            kind := re.sub(r"\d+:", "_:", line)
        ) not in named:
            named.add(kind)
            why = _("The line {line} should come here.", line=quoted(line, 100))
            printed = sorted(replies.lines(game.last.printed))
            for near in difflib.get_close_matches(line, printed, n=1):
                why = paragraph([why, _("The nearest line is {line}.", line=quoted(near, 100))])
            yield Fault(why, game.screen)
    # With an error at the first guess, the lines that should follow it cannot be checked.
    if player.lost.until(1).error:
        raise Blocked("scores")


def says(game: Playthrough, line: str) -> bool:
    """Whether the last turn printed this line, apart from spacing, case and punctuation."""
    return not _first_missing(game, [line])


def _moments(player: Player) -> Iterator[tuple[Playthrough, list[str]]]:
    """Games stopped at various moments, each with the lines that its last turn should print.

    A moment or a line is left out if another check's fault would spoil it. For example, a loss that
    does not show the secret fails `limit`, and so need not have the line that introduces it.
    """
    lost, won = player.lost, player.won_at(1)
    yield lost.until(0), [*WELCOME, prompt(1)]
    for turn in range(1, min(len(lost.entries), player.rules.max_guesses or 0)):
        yield lost.until(turn), [SCORE, prompt(turn + 1)]
    for game in player.first_turns.values():
        if game.goes_on:
            yield game, [SCORE, prompt(2)]
    if lost.has_ended and not says(lost, WON):
        yield lost, [SCORE, LOST, *[REVEALED] * lost.shows_secret]
    if won.has_ended and not says(won, LOST):
        yield won, [SCORE, WON]
    if entry := refused_entries(player).get(REPEATED):
        uses_a_turn = len(player.play([entry, *lost.entries]).entries) <= len(lost.entries)
        yield player.play([entry]), [REFUSED, *[prompt(1)] * (not uses_a_turn)]


def prompt(turn: int) -> str:
    """The line that asks for the guess at this turn."""
    return PROMPT.replace("_", str(turn))


def _first_missing(game: Playthrough, lines: list[str]) -> str | None:
    """The first of these lines that the last turn did not print in its order, or None."""
    text, done = _letters(game.last.printed), 0
    for line in lines:
        pattern = re.compile(re.sub(r"\W", "", line.casefold()).replace("_", r"\d+"))
        if not (match := pattern.search(text, done)):
            return line
        done = match.end()
    return None


def _letters(text: str) -> str:
    """Only the letters and digits of a text, in lower case."""
    return re.sub(r"[\W_]", "", text.casefold())
