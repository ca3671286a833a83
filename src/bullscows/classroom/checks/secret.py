"""The check of the secrets."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from bullscows.classroom.findings import Doubt, Fault, Finding, first
from bullscows.classroom.playing import guesses
from bullscows.classroom.playing.player import ALLOWANCE, Player
from bullscows.classroom.playing.runs import Playthrough
from bullscows.rules import Rules
from bullscows.text.language import _
from bullscows.text.words import listed, ordinal

STARTS = 200
# With a fair draw, the chance that some digit is still missing from some place after this many
# starts is under 1 in 10**11.
MOST_STARTS = 300


def secret(player: Player) -> Iterator[Finding]:
    """Secrets are legal, they vary, and they are not shown early."""
    starts = _starts(player)
    yield from first(_stops_at_its_start(starts))
    drawn = {seed: game for seed, game in enumerate(starts) if game.entries or not game.error}
    yield from first(_illegal(player, drawn))
    if legal := [game.secret for game in drawn.values() if not player.rules.fault(game.secret)]:
        yield from _too_alike(legal, player.rules)
    yield from first(_first_zero_is_lost(player, drawn))
    yield from first(_shown_early(player))


def _starts(player: Player) -> list[Playthrough]:
    """Start the game 200 times, or fewer if the program is slow, and return those games.

    The starts go on, up to 300, while some digit has not been seen in some place.
    """
    starts, unseen, work = list[Playthrough](), _digits_in_places(player.rules), 0
    for seed in range(MOST_STARTS):
        if not unseen and (seed >= STARTS or work > ALLOWANCE):
            break
        starts.append(game := player.start(seed))
        unseen -= {*enumerate(game.secret)}
        work += game.work
        if game.error and work > ALLOWANCE:  # Each start that hangs takes a long time.
            break
    return starts


def _digits_in_places(rules: Rules) -> set[tuple[int, str]]:
    """Each pair of a place and a digit that the secrets should show. A first 0 is not required."""
    return {(place, digit) for place in range(rules.length) for digit in rules.digits} - {(0, "0")}


def _stops_at_its_start(starts: list[Playthrough]) -> Iterator[Finding]:
    """Yield the error of each game that stopped before its first guess."""
    for game in starts:
        if game.error and not game.entries:
            yield game.mishap()


def _illegal(player: Player, starts: dict[int, Playthrough]) -> Iterator[Finding]:
    """Find each secret that breaks the rules, and then each game in which no secret was held."""
    wanted = player.rules.code_in_words
    for game in starts.values():
        if game.secret and player.rules.fault(game.secret):
            held = str(int(game.secret)) if player.holds_a_number(game) else game.secret
            # Translators: {wanted} describes a legal code, such as "4 different digits".
            why = _("One secret was {secret}, but it must be {wanted}.", secret=held, wanted=wanted)
            yield Fault(why)
    for seed in (seed for seed, game in starts.items() if not game.secret):
        game = player.play(player.misses(1), seed)
        why = _("In one game the variable for its secret held no code.")
        # The missing secret is to blame for an error only if the usual game has no such error.
        if game.error and not player.play(player.misses(1)).error:
            yield game.mishap(why)
        else:
            yield Doubt(why, game.screen)


def _too_alike(secrets: list[str], rules: Rules) -> Iterator[Finding]:
    """Find a fault if too few secrets differ, or if a digit never turns up in some place."""
    different, starts = sorted(set(secrets)), len(secrets)
    if starts < STARTS:  # Too few to prove anything, as when a slow program got fewer starts.
        return
    if len(different) == 1:
        # Translators: The marker started the pupil's program {starts} times.
        why = _(
            "In {starts} starts the secret was always {secret}.", starts=starts, secret=different[0]
        )
        yield Fault(why)
        return
    # The bar is low, so that a fair draw passes: what a board an eighth of the size would give. In
    # classic, that asks for 172 different secrets in 200 starts.
    if len(different) < _expected_to_differ(rules.size / 8, starts):
        some = listed(different[:: len(different) // 4 + 1])
        why = _(
            "{starts} starts gave only {count} different secrets, such as {secrets}.",
            starts=starts,
            count=len(different),
            secrets=some,
        )
        yield Fault(why)
    seen = {pair for code in different for pair in enumerate(code)}
    if absent := sorted(set(rules.digits) - set("".join(different))):
        why = _(
            "In {starts} starts, no secret had a {digits}.",
            starts=starts,
            digits=listed(absent, "or"),
        )
        yield Fault(why)
    elif unseen := sorted(_digits_in_places(rules) - seen):
        place = unseen[0][0]
        digits = listed((digit for at, digit in unseen if at == place), "or")
        # Translators: {place} is "first", "second" and so on.
        why = _(
            "In {starts} starts, no secret had a {digits} in its {place} place.",
            starts=starts,
            digits=digits,
            place=ordinal(place),
        )
        yield Fault(why)


def _expected_to_differ(codes: float, draws: int) -> float:
    """How many different codes come up, on average, in `draws` fair draws from `codes` codes."""
    return float(codes * (1 - (1 - 1 / codes) ** draws))


def _first_zero_is_lost(player: Player, starts: dict[int, Playthrough]) -> Iterator[Finding]:
    """Find a fault if a secret such as 0123 is kept as the number 123, and so cannot be guessed."""
    for seed, game in starts.items():
        is_legal = not player.rules.fault(game.secret)
        if is_legal and game.secret[0] == "0" and player.holds_a_number(game):
            won = player.play([game.secret], seed)
            if not won.has_ended and player.won_at(1).has_ended:
                why = _("The secret {secret} cannot be guessed.", secret=game.secret)
                cause = _(
                    "It is kept as the number {number}, which has lost its first 0.",
                    number=int(game.secret),
                )
                yield Fault(why, won.screen, cause)
            return


def _shown_early(player: Player) -> Iterator[Finding]:
    """Find a fault if the secret is printed while the game goes on, as by a line left for testing.

    One secret may match an example in the program's text by chance. So three games must each show
    their own secret at the same turn.
    """
    secrets, rules = [*islice(player.plain_secrets(), 3)], player.rules

    @cache
    def game(seed: int, code: str, is_refused: bool) -> Playthrough:
        """A game of misses or, if `is_refused`, of two entries that should be refused."""
        bad_entries = ["1" * rules.length, "1"]
        return player.play(
            bad_entries if is_refused else guesses.misses(player.turns, code, rules), seed
        )

    for is_refused, turn in product([False, True], range(player.turns + 1)):
        so_far = (game(seed, code, is_refused).until(turn) for seed, code in secrets)
        if all(each.shows_secret and each.goes_on for each in so_far):
            shown = game(*secrets[0], is_refused).until(turn)
            why = _("The secret, {secret}, is shown before it is guessed.", secret=shown.secret)
            yield Fault(why, shown.screen)
