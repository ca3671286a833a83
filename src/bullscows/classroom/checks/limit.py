"""The check of how many guesses a game allows."""

from collections.abc import Iterator

from bullscows.classroom.checks import endings, wording
from bullscows.classroom.findings import Blocked, Doubt, Fault, Finding
from bullscows.classroom.playing import replies
from bullscows.classroom.playing.player import MISSES_WITH_NO_LIMIT, Player
from bullscows.classroom.playing.runs import Playthrough
from bullscows.text.language import _, ngettext
from bullscows.text.words import paragraph


def limit(player: Player) -> Iterator[Finding]:
    """The game takes just as many misses as the rules allow, and then shows the secret.

    If the rules have no limit, thirty misses must not end the game.
    """
    game, most = player.lost, player.rules.max_guesses
    # An error at the very first guess has nothing to do with the limit.
    if game.error and len(game.entries) == 1:
        raise Blocked("scores")
    if game.error:
        yield game.mishap()
    elif game.has_ended and len(game.entries) != most:
        yield _ends_at_the_wrong_turn(player, game)
    elif most and game.goes_on:
        yield _ends_at_the_wrong_turn(player, game.until(most))
    if most and game.has_ended:
        yield from endings.secret_not_shown(player, game.entries, _("The game is lost."))
        # A loss is clear if it has the strict assignment's losing line, and not its winning one.
        if wording.says(game, wording.WON) or not wording.says(game, wording.LOST):
            yield from _is_like_a_win(player, game)


def _is_like_a_win(player: Player, lost: Playthrough) -> Iterator[Finding]:
    """Find a fault if a lost game is called a win, and a doubt if a loss and a win look alike."""
    won, ending = player.won_at(1), _("The game is lost.")
    if wording.says(lost, wording.WON):
        yield Fault(paragraph([ending, _("But it is said to be won.")]), lost.screen)
    elif findings := [*endings.called_a_win(player, lost, ending)]:
        yield from findings
    elif won.has_ended and endings.own_lines(player, lost) <= replies.shapes(won.reply()):
        yield Doubt(_("The game is lost. The marker cannot tell if it says so."), lost.screen)
        yield Doubt(_("This game is won, but has the same words."), won.screen)


def _ends_at_the_wrong_turn(player: Player, game: Playthrough) -> Finding:
    """The finding for a game that ends too early or too late.

    It is only a doubt if another answer at the start, such as a level, gives the right limit.
    """
    misses, most = len(game.entries), player.rules.max_guesses
    if most and (game.goes_on or misses > most):
        why = _("The game goes on after {most} misses.", most=most)
    elif most:
        why = ngettext(
            "The game ends after {count} miss, but it should allow {most} guesses.",
            "The game ends after {count} misses, but it should allow {most} guesses.",
            misses,
            most=most,
        )
    else:
        why = ngettext(
            "The game ends after {count} miss, but it should go on until the guess is right.",
            "The game ends after {count} misses, but it should go on until the guess is right.",
            misses,
        )
    if _depends_on_an_answer(player):
        more = _("Another answer at the start gives another limit, so try --answer.")
        return Doubt(paragraph([why, more]), game.screen)
    return Fault(why, game.screen)


def _depends_on_an_answer(player: Player) -> bool:
    """Whether some other answer before the guess, as in a menu of levels, gives the right limit."""
    most = player.rules.max_guesses
    misses = player.misses(most + 1 if most else MISSES_WITH_NO_LIMIT)
    for questions in player.other_routes():
        taken = len(player.runs.run(player.seed, misses, questions, []).entries)
        if taken == (most or len(misses)) != len(player.lost.entries):
            return True
    return False
