"""The check that the right guess, and no other, wins."""

from collections.abc import Iterator
from itertools import chain, islice

from bullscows.classroom.checks import endings, wording
from bullscows.classroom.checks.scores import should_earn
from bullscows.classroom.findings import Doubt, Fault, Finding, first
from bullscows.classroom.playing import guesses, replies
from bullscows.classroom.playing.discovery import EXIT
from bullscows.classroom.playing.player import Player
from bullscows.classroom.playing.runs import Playthrough
from bullscows.text.language import _
from bullscows.text.words import paragraph


def win(player: Player) -> Iterator[Finding]:
    """The right guess ends the game at any turn, and no miss does."""
    yield from first(_secret_does_not_win(player))
    if player.lost.until(1).goes_on:  # If every guess ends the game, `limit` reports that.
        yield from first(_miss_wins(player))


def win_with_message(player: Player) -> Iterator[Finding]:
    """The check `win`, and also that both an early win and a late one get a message of success.

    "You did it in 3" passes, and a bare "3" fails. "Guesses: 3" leaves the check open. So does a
    message that `exit` or a lost game gets too, unless it has a known word of success.
    """
    yield from win(player)
    wins = map(player.won_at, dict.fromkeys([min(3, player.turns), player.turns]))
    for game in (each for each in wins if each.has_ended and player.turns > 1):
        if not (own := endings.message(player, game)):
            why = _("The guess {guess} wins, but no message says so.", guess=game.secret)
            yield Fault(why, game.screen)
            return
        others = [each for each in (player.play([EXIT]), player.lost) if each.has_ended]
        only_won = own - replies.shapes(*(each.reply() for each in others))
        if all(map(endings.is_neutral, only_won)) and not any(
            map(endings.SUCCESS_WORDS.search, own)
        ):
            why = _(
                "The guess {guess} wins. The marker cannot tell if a message says so.",
                guess=game.secret,
            )
            yield Doubt(why, game.screen)
            for other in (each for each in others if own & replies.shapes(each.reply())):
                yield Doubt(_("This game is not won, but has the same words."), other.screen)
            return
    yield from first(_miss_is_praised_as_a_win(player))


def _secret_does_not_win(player: Player) -> Iterator[Finding]:
    """Find each game in which typing the secret brings an error, another turn or a loss.

    The secret is typed at the first, third and last turns, and as the first guess of other games.
    """
    games = [*map(player.won_at, dict.fromkeys([1, min(3, player.turns), player.turns]))]
    others = player.sample(islice(player.plain_secrets(), 12), 2)
    games += [player.play([code], seed) for seed, code in others]
    games += [game for _seed, game in endings.won_with_a_first_zero(player)]
    for game in games:
        if game.error:
            yield game.mishap()
        elif game.goes_on:
            why = _("The guess {guess} is the secret, but the game goes on.", guess=game.secret)
            yield Fault(why, game.screen)
        elif wording.says(game, wording.LOST) or _ends_as_lost(player, game):
            why = _(
                "The guess {guess} is the secret, but the game is said to be lost.",
                guess=game.secret,
            )
            # If the whole message of an early win is there too, the lines of a loss may only mean
            # that no guesses are left.
            early = player.won_at(1)
            says_both = endings.own_lines(player, game) >= endings.own_lines(player, early)
            is_proved = wording.says(game, wording.LOST) or not says_both
            yield (Fault if is_proved else Doubt)(why, game.screen)


def _ends_as_lost(player: Player, won: Playthrough) -> bool:
    """Whether a win on the last turn prints all the lines that only a lost game has."""
    lost = player.lost
    only_lost = endings.own_lines(player, lost) - replies.shapes(player.won_at(1).reply())
    is_last = lost.has_ended and len(won.entries) == len(lost.entries) > 1
    return is_last and bool(only_lost) and only_lost <= replies.shapes(won.reply())


def _miss_wins(player: Player) -> Iterator[Finding]:
    """Find each miss that ends the game, or that gets the strict assignment's line for a win.

    The misses are one guess for each score, and the secret with each digit changed in turn.
    """
    code, spare = player.secret, guesses.spare_digits(player.secret, player.rules)[0]
    near = (player.play([code.replace(digit, spare)]) for digit in code)
    for game in chain(player.first_turns.values(), near):
        if game.has_ended or wording.says(game, wording.WON):
            yield Fault(
                paragraph([should_earn(game), _("But it wins, or ends the game.")]), game.screen
            )


def _miss_is_praised_as_a_win(player: Player) -> Iterator[Finding]:
    """Find a doubt if a miss gets one of a win's lines of success, such as "You got it!".

    A line that even the worst guess gets, such as "Find it to win", is taken to be a prompt.
    """
    worst, *others = player.first_turns.values()
    won, usual = "\n".join(replies.shapes(player.won_at(1).reply())), replies.shapes(worst.reply())
    for game in others:
        praise = filter(endings.SUCCESS_WORDS.search, replies.shapes(game.reply()) - usual)
        if any(line in won for line in praise):
            yield Doubt(paragraph([should_earn(game), _("It may be said to be won.")]), game.screen)
