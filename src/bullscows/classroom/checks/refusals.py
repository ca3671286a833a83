"""The checks that a bad entry is refused: it gets a message and no score, and the game goes on."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from bullscows.classroom.findings import Blocked, Doubt, Fault, Finding, first
from bullscows.classroom.playing import guesses, replies
from bullscows.classroom.playing.player import Player
from bullscows.classroom.playing.runs import Playthrough
from bullscows.rules import Rules, Score
from bullscows.text.language import N_, _
from bullscows.text.words import paragraph, quoted

REPEATED = N_("The entry {entry} has a repeated digit.")
SHORT, LONG = N_("The entry {entry} is too short."), N_("The entry {entry} is too long.")
LETTER, EMPTY = N_("The entry {entry} has a letter."), N_("The entry {entry} is empty.")


class BadEntry(NamedTuple):
    """An entry that should be refused. Its `flaw` is the message that says what is wrong."""

    text: str
    flaw: str

    @property
    def why(self) -> str:
        return _(self.flaw, entry=quoted(self.text))


# Pairs of entries that are spoilt in the same way. The *far* one is made from a fixed code such as
# 1234, and the *near* one from the secret, so they would usually earn different scores.
Twins = list[tuple[BadEntry, BadEntry]]
Mixes = list[tuple[BadEntry, str]]  # Bad entries, each with another entry to type before it.


def repeats(player: Player) -> Iterator[Finding]:
    """A guess with a repeated digit is refused."""
    yield from _refuses(player, [REPEATED])


def repeats_at_no_cost(player: Player) -> Iterator[Finding]:
    """A guess with a repeated digit is refused, and uses no turn."""
    yield from repeats(player)
    entry, lost = _bad_entries(_simplest(player.rules), player.rules)[0], player.lost
    if lost.has_ended and is_refused(player, entry):
        game = player.play([entry.text, *lost.entries])
        # If the refusal is free, the game takes one more entry than the lost game did.
        if len(game.entries) <= len(lost.entries):
            why = _("The guess {guess} has a repeated digit, but it used a turn.", guess=entry.text)
            yield Fault(why, game.screen)


def length(player: Player) -> Iterator[Finding]:
    """An entry that is too short, too long or not all digits is refused."""
    yield from _refuses(player, [SHORT, LONG, LETTER, EMPTY])


def refused_entries(player: Player) -> dict[str, str]:
    """For each flaw, the simplest entry with that flaw, if the program refuses it rightly."""
    simplest: dict[str, BadEntry] = {}
    for entry in _bad_entries(_simplest(player.rules), player.rules):
        simplest.setdefault(entry.flaw, entry)
    return {flaw: entry.text for flaw, entry in simplest.items() if is_refused(player, entry)}


def repeated_digit_game(player: Player) -> Playthrough:
    """A game as far as the reply to a first entry with a repeated digit."""
    return _game(player, [], _bad_entries(_simplest(player.rules), player.rules)[0]).until(1)


def is_refused(player: Player, entry: BadEntry) -> bool:
    """Whether the program refuses this entry rightly when it is the first of a game."""
    return not _mishandling(player, [], entry)


def _refuses(player: Player, flaws: Sequence[str]) -> Iterator[Finding]:
    """Try the entries with these flaws, and yield at most one finding for each flaw.

    Each entry is tried at the start of a game. The first two of each flaw are also tried after a
    legal guess, and after each kind of bad entry that the program refuses.
    """
    # A game that ends at its first miss cannot show whether it goes on after a refusal.
    if player.lost.has_ended and len(player.lost.entries) == 1:
        raise Blocked("limit")
    codes = _simplest(player.rules), player.secret
    far, near = (_bad_entries(code, player.rules) for code in codes)
    refused = refused_entries(player)
    # A line repeated from the turn before is not taken for a new score. So the guess that comes
    # before a bad entry has a score that the bad entry is unlikely to earn.
    guess = player.guess_with(Score(1, player.rules.length - 2))
    earlier = [guess] * player.play([guess]).goes_on + [*refused.values()]
    for flaw in flaws:
        twins = [pair for pair in zip(far, near, strict=True) if pair[0].flaw == flaw]
        mixes = [*product([entry for entry, _near in twins[:2]], earlier * (player.turns > 2))]
        # A slow program is spared the many short games, if it does well in one long one.
        if player.is_slow and flaw in refused and _refuses_all_in_one_game(player, twins, mixes):
            continue
        yield from first(_mishandlings(player, twins, mixes))


def _refuses_all_in_one_game(player: Player, twins: Twins, mixes: Mixes) -> bool:
    """Whether the program refuses all these entries rightly when they are typed into one game."""
    tried = [*(([], each) for pair in twins for each in pair), *(([b], each) for each, b in mixes)]
    entries, turns = [], {}
    for before, entry in tried:
        entries += [*before, entry.text]
        turns[len(entries)] = entry
    game = player.play([*entries, *_next_guess(player)])
    is_whole = len(game.entries) > len(entries)
    return is_whole and not any(_mishandling_at(player, game, *each) for each in turns.items())


def _mishandlings(player: Player, twins: Twins, mixes: Mixes) -> Iterator[Finding]:
    """Find what goes wrong with these entries, each of which is typed into a game of its own."""
    for far, near in twins:
        yield from filter(None, (_mishandling(player, [], each) for each in (far, near)))
    for entry, before in mixes:
        yield from filter(None, [_mishandling(player, [before], entry)])
    for far, near in twins:
        # Twins have the same flaw, so replies of different shapes suggest that they get scores.
        one, other = (_game(player, [], each).until(1) for each in (far, near))
        if differing := replies.shapes(one.reply()) ^ replies.shapes(other.reply()):
            if differing & player.score_shapes:
                yield Fault(paragraph([near.why, _("But that entry gets a score.")]), other.screen)
            why = _("The marker cannot tell if it gets a score.")
            yield Doubt(paragraph([near.why, why]), other.screen)


def _game(player: Player, before: list[str], entry: BadEntry) -> Playthrough:
    """The usual game with the entries `before`, then the bad entry, and then a good guess."""
    return player.play([*before, entry.text, *_next_guess(player)])


def _mishandling(player: Player, before: list[str], entry: BadEntry) -> Finding | None:
    """What goes wrong when the bad entry is typed after the entries `before`, or None."""
    return _mishandling_at(player, _game(player, before, entry), len(before) + 1, entry)


def _mishandling_at(
    player: Player, whole: Playthrough, turn: int, entry: BadEntry
) -> Finding | None:
    """What is wrong with the handling of the bad entry at this turn of a game, or None.

    The entry must get a message that no legal guess gets, and no new score. The game must go on,
    and must still work for the good guess that comes at its end.
    """
    game = whole.until(turn)
    score_lines = [e for e in game.new_lines(since=-2) if replies.shape(e) in player.score_shapes]
    own_lines = replies.shapes(game.reply()) - player.usual_shapes
    is_not_won = whole.last.typed == whole.secret and whole.goes_on
    if game.error:
        return game.mishap(entry.why)
    if not game.goes_on:
        why = _("That entry ends the game.")
    # A line with a score's shape but no number is no score if a message comes with it.
    elif any(replies.numbers(line) or not own_lines for line in score_lines):
        why = _("But that entry gets a score.")
    elif not own_lines:
        why = _("But that entry gets no message that says so.")
    elif whole.error and _goes_well_without_refusals(player, whole):
        return whole.mishap(paragraph([entry.why, _("The good guess after it goes wrong.")]))
    elif is_not_won and _goes_well_without_refusals(player, whole):
        why, game = _("After that entry the secret does not win."), whole
    elif not any(map(replies.has_words, own_lines)):
        return Doubt(
            paragraph([entry.why, _("The marker cannot tell if a message says so.")]), game.screen
        )
    else:
        return None
    return Fault(paragraph([entry.why, why]), game.screen)


def _goes_well_without_refusals(player: Player, game: Playthrough) -> bool:
    """Whether the same game works when its bad entries are left out.

    If it does not, the bad entries are not to blame, and the fault is for another check to report.
    """
    alone = player.play([each for each in game.entries if not player.rules.fault(each)])
    return not alone.error and (alone.has_ended or alone.last.typed != alone.secret)


def _next_guess(player: Player) -> list[str]:
    """The good guess to type after a bad entry, as a list of one guess or none.

    It must work as a game's first guess, so that only the bad entry can be to blame if it fails. So
    it is the secret if that wins, or else a miss, or nothing if even a miss brings an error.
    """
    if player.won_at(1).has_ended and not player.second_secret:
        return [player.secret]
    return player.misses(1) * (not player.lost.until(1).error)


def _bad_entries(code: str, rules: Rules) -> list[BadEntry]:
    """Each way to spoil a code, starting with a repeated digit.

    For 1234 the entries include 1134, 123, 12345, 11234, 12a4 and an empty line.
    """

    def changed(place: int, to: str) -> str:
        return code[:place] + to + code[place + 1 :]

    last, spare = rules.length - 1, guesses.spare_digits(code, rules)[0]
    repeated = [changed(other, code[one]) for one, other in combinations(range(last + 1), 2)]
    repeated += [code[0] * rules.length, *[code[: last - 1] + "00"] * ("0" in rules.digits)]
    return [
        *(BadEntry(text, REPEATED) for text in repeated),
        BadEntry(code[:last], SHORT),
        *(BadEntry(text, LONG) for text in (code + spare, code[0] + code)),
        *(BadEntry(changed(place, "a"), LETTER) for place in (last - 1, last, 0)),
        BadEntry("", EMPTY),
    ]


def _simplest(rules: Rules) -> str:
    """The code of the first digits in play, leaving out 0. In the classic game it is 1234."""
    return rules.digits.lstrip("0")[: rules.length]
