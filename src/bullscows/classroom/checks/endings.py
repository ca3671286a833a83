"""Reading the end of a game, for the checks `win`, `limit` and `exit`.

An ending's *own lines* are those that neither a miss nor the start of a game prints. The marker
does not know what they mean, apart from the few English words below.
"""

import re
from collections.abc import Iterator

from bullscows.classroom.findings import Blocked, Doubt, Fault, Finding
from bullscows.classroom.playing import replies
from bullscows.classroom.playing.player import Player
from bullscows.classroom.playing.runs import Playthrough
from bullscows.text.language import _
from bullscows.text.words import paragraph

# Both lists of words are turned into shapes, since they are compared with the shapes of lines.
SUCCESS = "win|won|winner|congratulations|congrats|success|well done|guessed it|got it|found it"
SUCCESS_WORDS = re.compile(rf"\b({replies.shape(SUCCESS)})\b")
# A line of only these words, such as "Thanks for playing", tells of no success.
NEUTRAL_WORDS = set(
    replies.shape(
        "guess guesses try tries attempt attempts turn turns count number of total taken used made "
        "you your goodbye bye thanks thank for playing game over the secret was it took lose lost"
    ).split()
)


def own_lines(player: Player, game: Playthrough) -> set[str]:
    """The shapes of an ending's own lines."""
    return replies.shapes(game.reply()) - player.usual_shapes - replies.shapes(game.reply(0))


def message(player: Player, game: Playthrough) -> set[str]:
    """The shapes of an ending's own lines, leaving out lines that have no words."""
    return {*filter(replies.has_words, own_lines(player, game))}


def is_neutral(line: str) -> bool:
    """Whether a line's shape has only words that tell of no success, as in "Guesses taken: 3"."""
    # An emoji or a word in another script may well tell of success.
    return line.isascii() and {*replies.WORD.findall(line)} <= NEUTRAL_WORDS


def called_a_win(player: Player, game: Playthrough, ending: str) -> Iterator[Finding]:
    """Find out if a game that was lost or given up gets every line of success that a win gets.

    That is a fault if a real win says nothing more, apart from neutral lines. If a win does say
    more, the shared line may be a tally such as "Games won: 0", so it is only a doubt. `ending` is
    the sentence that starts the finding.
    """
    won = player.won_at(min(3, player.turns))
    on_a_win = {line for line in message(player, won) if not is_neutral(line)}
    success, said = {*filter(SUCCESS_WORDS.search, on_a_win)}, message(player, game)
    if won.has_ended and success and success <= said:
        if on_a_win <= said:
            yield Fault(paragraph([ending, _("But it is said to be won.")]), game.screen)
        else:
            yield Doubt(paragraph([ending, _("It may be said to be won.")]), game.screen)


def secret_not_shown(player: Player, entries: list[str], ending: str) -> Iterator[Finding]:
    """Find a fault or a doubt if the game that these entries end does not clearly show its secret.

    The secret may be there in a form that the marker cannot read. So it is proved absent only if a
    game with another secret ends in the same words. `ending` is the sentence that starts the
    finding.
    """
    if player.second_secret and len(entries) > 1:  # The secret has changed by the last entry.
        raise Blocked("scores")
    game = player.play(entries)
    if game.shows_secret and not replies.shows_among_more(game.last.printed, game.secret):
        return
    seed = next((s for s, code in player.plain_secrets() if code not in (game.secret, *entries)), 0)
    other = player.play(entries, seed)
    if not game.shows_secret and _own_text(player, game) == _own_text(player, other):
        why = _("But the secret, {secret}, is not shown.", secret=game.secret)
        yield Fault(paragraph([ending, why]), game.screen)
    else:
        why = _("The marker cannot tell if the secret, {secret}, is shown.", secret=game.secret)
        yield Doubt(paragraph([ending, why]), game.screen)


def won_with_a_first_zero(player: Player) -> Iterator[tuple[int, Playthrough]]:
    """Yield at most one seed whose secret starts with 0, with the game that guesses it at once.

    Nothing is yielded if the program does not score a guess that starts with 0, or if it keeps the
    secret as a number and so cannot be beaten. The checks `zero` and `secret` report those faults.
    """
    for seed in player.sample(range(50), 1) if player.rules.leading_zero else ():
        code = (start := player.start(seed)).secret
        if code[:1] == "0" and not player.rules.fault(code):
            near = player.play([f"0{code[2:]}{code[1]}"], seed)
            is_scored = near.goes_on and replies.shapes(near.reply()) <= player.usual_shapes
            won = player.play([code], seed)
            if is_scored and (won.has_ended or not player.holds_a_number(start)):
                yield seed, won
            return


def _own_text(player: Player, game: Playthrough) -> set[str]:
    """An ending's own lines as text, in which numbers are kept, and not as shapes."""
    own = own_lines(player, game)
    return {line for line in replies.lines(game.reply()) if replies.shape(line) in own}
