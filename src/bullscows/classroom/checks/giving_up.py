"""The check that typing `exit` gives up the game."""

from collections.abc import Iterator

from bullscows.classroom.checks import endings
from bullscows.classroom.checks.refusals import refused_entries
from bullscows.classroom.findings import Fault, Finding, first
from bullscows.classroom.playing import replies
from bullscows.classroom.playing.discovery import EXIT
from bullscows.classroom.playing.player import Player
from bullscows.text.language import _


def exit_(player: Player) -> Iterator[Finding]:
    """`exit` shows the secret and ends the game: at once, after a miss, and after each refusal."""
    earlier = [*player.misses(1), *refused_entries(player).values()] if player.turns > 1 else []
    games = [[EXIT], *([each, EXIT] for each in earlier)]
    yield from first(each for entries in games for each in _bad_exit(player, entries))
    yield from _first_zero_is_not_shown(player)


def _bad_exit(player: Player, entries: list[str]) -> Iterator[Finding]:
    """Find what is wrong with the game of these entries, the last of which is `exit`."""
    game = player.play(entries)
    if game.error:
        yield game.mishap()
    elif game.goes_on:
        # Translators: {exit} is the word that a player types to give up.
        yield Fault(_("After {exit} the game goes on.", exit=EXIT), game.screen)
    else:
        ending = _("The game is given up with {exit}.", exit=EXIT)
        yield from endings.secret_not_shown(player, entries, ending)
        yield from endings.called_a_win(player, game, ending)


def _first_zero_is_not_shown(player: Player) -> Iterator[Finding]:
    """Find a fault if `exit` shows a secret such as 0123 as 123."""
    for seed, _won in endings.won_with_a_first_zero(player):
        game = player.play([EXIT], seed)
        if not game.shows_secret and replies.shows(game.last.printed, game.secret[1:]):
            why = _(
                "The secret is {secret}, but it is shown without its first 0.", secret=game.secret
            )
            yield Fault(why, game.screen)
