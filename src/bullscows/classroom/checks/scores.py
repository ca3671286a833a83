"""The checks that every score is true of the secret."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bullscows.classroom.findings import Blocked, Doubt, Fault, Finding, first
from bullscows.classroom.playing import guesses, replies
from bullscows.classroom.playing.labels import Reading, readings
from bullscows.classroom.playing.player import Player
from bullscows.classroom.playing.runs import Playthrough
from bullscows.rules import Score, score
from bullscows.text.language import _
from bullscows.text.words import paragraph

# The most and the fewest games of several guesses to play, and the most misses in each.
GAMES, FEWEST_GAMES, TURNS = 40, 3, 9
# A reading is trusted to be how the program shows its scores if it gets the bulls right, or the
# cows, for this share of first guesses. By chance, a number agrees about one time in three.
TRUSTED = 0.75


class Scored(NamedTuple):
    """A game up to one guess, with that guess's true score and the parts of its reply to read."""

    game: Playthrough
    true: Score
    reply: str  # Without the lines with numbers that every guess gets, such as "Guess 2 of 10:".
    changing: str  # Without any of the lines that every guess gets.

    def counts(self, reading: Reading) -> tuple[list[int], list[int]]:
        """The numbers in the reply that this reading takes for bulls, and those for cows."""
        # A tally counts labels, so it must not see a fixed line such as "Bulls and Cows".
        return reading.counts(self.changing if reading.layout == "tally" else self.reply)

    def read(self, reading: Reading, which: int = -1) -> Score:
        """The reply's last score, or its first if `which` is 0. A count that is left out is 0."""
        return Score(*(each[which] if each else 0 for each in self.counts(reading)))

    def fault(self, more: str = "", cause: str = "") -> Fault:
        """A fault that gives the guess's true score, followed by the sentence `more`."""
        return Fault(paragraph([should_earn(self.game), more]), self.game.screen, cause)


def scores(player: Player) -> Iterator[Finding]:
    """Every guess gets its true score, under labels that say which count is which."""
    if other := player.second_secret:
        why = _(
            "The secret was {secret}, and after a miss it was {other}.",
            secret=player.secret,
            other=other,
        )
        cause = _("A new secret is drawn at each turn. Draw it only once.")
        screen = player.play(player.misses(2)).screen
        yield Fault(why, screen, cause)
    games = sorted(_games(player), key=lambda game: len(game.entries))
    # An error at the winning guess is for the check `win` to report.
    stopped = (game for game in games if game.error and game.last.typed != game.secret)
    yield from (game.mishap() for game in islice(stopped, 1))
    # A guess that ends the game needs no score, unless every guess ends the game.
    sound = [game for game in games if not game.error and game.last.typed != game.secret]
    turns = _scored(player, [game for game in sound if game.goes_on] or sound)
    if not turns:
        return
    if found := _true_reading(player, turns):
        yield from first(_false_at_the_end(player, games, found))
    else:
        yield _what_is_amiss(player, turns)


def zero(player: Player) -> Iterator[Finding]:
    """A guess that starts with 0 is scored as any other.

    With the secret 1234, the guess 0234 must get the same score as its *twin*, 9234. Comparing the
    two works even if the marker cannot read the program's scores, or if they are wrong.
    """
    if not (
        pairs := [(game, twin) for game, twin in player.sample(_twins(player), 2) if not twin.error]
    ):
        raise Blocked("scores", "secret")
    for game, twin in pairs:
        # A reply may name each digit of the guess, so the twin's first digit is turned into 0.
        ours, theirs = (each.reply().replace(twin.last.typed[0], "0") for each in (game, twin))
        if game.error:
            yield game.mishap(should_earn(game))
            return
        if ours != theirs and (finding := _differs_from_its_twin(player, game, twin)):
            yield finding
            return
    yield from first(_first_zero_as_a_cow(player))


def should_earn(game: Playthrough) -> str:
    """The true score of a game's last guess, as a sentence."""
    guess = game.last.typed
    # Translators: {score} is like "1 bull and 2 cows".
    return _(
        "The guess {guess} should earn {score}, as the secret is {secret}.",
        guess=guess,
        score=score(game.secret, guess).words,
        secret=game.secret,
    )


def _games(player: Player) -> Iterator[Playthrough]:
    """The games whose last replies are to be judged.

    First comes a game of one guess for each score. Then come longer games with various secrets,
    which go through the scores in turn. A longer game is yielded as it stood after each guess.
    """
    yield from player.first_turns.values()
    losing, turns = guesses.losing_scores(player.rules), min(TURNS, max(1, player.turns - 1))
    secrets = player.sample(islice(player.plain_secrets(), GAMES), FEWEST_GAMES)
    for number, (seed, code) in enumerate(secrets):
        wanted = [losing[(number * turns + turn) % len(losing)] for turn in range(turns)]
        tried = dict.fromkeys(guesses.guess_with(each, code, player.rules, seed) for each in wanted)
        whole = player.play([*tried, code][: player.turns], seed)
        yield from map(whole.until, range(1, len(whole.turns)))
        # One error is enough for the report, and each game that hangs takes a long time.
        if whole.error and whole.last.typed != code:
            return


def _scored(player: Player, games: Sequence[Playthrough]) -> list[Scored]:
    """The last turn of each game, with its true score and with its reply made ready to read."""
    firsts = [replies.lines(game.reply()) for game in player.first_turns.values() if game.goes_on]
    constant = replies.shapes(*set.intersection(*firsts or [set()])) - player.score_shapes
    turns = []
    for game in games:
        lines = [(line, replies.shape(line) in constant) for line in game.reply().split("\n")]
        reply = "\n".join(line for line, same in lines if not (same and replies.numbers(line)))
        changing = "\n".join(line for line, same in lines if not same)
        turns.append(Scored(game, score(game.secret, game.last.typed), reply, changing))
    return turns


def _true_reading(player: Player, turns: Sequence[Scored]) -> Reading | None:
    """The reading that gives every true score, or None if there is none.

    It is also None if a reading that is tried earlier gives every score with its counts swapped.
    """
    reading, is_swapped = _reading_that_fits(player, turns)
    return None if is_swapped else reading


def _reading_that_fits(player: Player, turns: Sequence[Scored]) -> tuple[Reading | None, bool]:
    """The first reading that gives every score truly, or every score swapped, and if it is swapped.

    A reply may list earlier scores too, so the new score is taken to be the last in every reply, or
    else the first in every reply.
    """
    for reading in readings([turn.reply for turn in turns], player.labels):
        for is_swapped, order in (False, 1), (True, -1):
            for which in -1, 0:
                if all(turn.read(reading, which) == turn.true[::order] for turn in turns):
                    return reading, is_swapped
    return None, False


def _what_is_amiss(player: Player, turns: Sequence[Scored]) -> Finding:
    """The finding when no reading gives every true score.

    It is a fault if there is evidence that a score is false, and otherwise a doubt that says why
    the scores cannot be read.
    """
    # The clearest example has two different counts, neither of which is 0.
    telling = [turn for turn in turns if 0 not in turn.true and turn.true.bulls != turn.true.cows]
    example, texts = [*telling, *turns][0], [turn.reply for turn in turns]
    if _reading_that_fits(player, turns)[0]:
        return example.fault(cause=_("Bulls and cows are swapped. A bull is in the right place."))
    if all(
        replies.places_holding(texts, each) for each in zip(*(t.true for t in turns), strict=True)
    ):
        why = _("The numbers are right, but the marker cannot tell which is meant as the bulls.")
    elif fault := next(_false_counts(player, turns), None) or next(_same_replies(turns), None):
        return fault
    else:
        why = _("The marker cannot read this way of showing a score.")
        # If most replies can be read, the teacher needs to see one that cannot.
        trusted = _trusted_readings(player, turns)
        unread = (turn for turn in turns if all(turn.read(r) != turn.true for r in trusted))
        example = next(unread, example) if trusted else example
    return Doubt(paragraph([why, should_earn(example.game)]), example.game.screen)


def _trusted_readings(player: Player, turns: Sequence[Scored]) -> list[Reading]:
    """The readings that get the bulls right, or the cows, for most first guesses."""
    firsts = [turn for turn in turns if len(turn.game.entries) == 1]

    def is_trusted(reading: Reading) -> bool:
        right = (sum(t.read(reading)[side] == t.true[side] for t in firsts) for side in (0, 1))
        return max(right) >= TRUSTED * len(firsts)

    return [*filter(is_trusted, readings([turn.reply for turn in turns], player.labels))]


def _false_counts(player: Player, turns: Sequence[Scored]) -> Iterator[Fault]:
    """Find a fault for each reply that gives a false count under a trusted reading.

    A count is false only if the true number is nowhere in the reply, since the reading may have
    picked the wrong number.
    """
    for reading in _trusted_readings(player, turns):
        cause = _cause(reading, turns)
        # A label may be printed for other reasons, so a wrong tally counts only with a known cause.
        for turn in turns if cause or reading.layout != "tally" else ():
            pairs = zip(turn.counts(reading), turn.true, strict=True)
            shown = replies.numbers(turn.reply)
            if any(said and true not in [*said, *shown] for said, true in pairs):
                yield turn.fault(cause=cause)


def _same_replies(turns: Sequence[Scored]) -> Iterator[Fault]:
    """Find a fault where guesses with different scores get the same reply, colours included.

    Such a reply cannot be giving the score, whatever language it is in.
    """
    seen: dict[str, Scored] = {}
    for turn in turns:
        reply = replies.without(turn.game.last.in_colour, turn.game.last.typed)
        if (twin := seen.setdefault(reply, turn)).true != turn.true:
            same = _("A guess that earns {score} gets the same reply.", score=twin.true.words)
            yield turn.fault(same)


def _false_at_the_end(
    player: Player, games: Sequence[Playthrough], reading: Reading
) -> Iterator[Fault]:
    """Find a fault where a guess that ends the game gets a false score.

    Such a guess, whether it wins or uses the last turn, need not get a score at all.
    """

    def false_lines(game: Playthrough) -> Iterator[str]:
        """The shapes of the last reply's new lines that have a false count beside a label."""
        true = score(game.secret, game.last.typed)
        for line in game.new_lines(since=0):
            if any({*counts} - {n} for counts, n in zip(reading.counts(line), true, strict=True)):
                yield replies.shape(line)

    # A line such as "5 is a bull" has a label and a number, but is no score.
    firsts = (game for game in player.first_turns.values() if game.goes_on)
    shapes = player.score_shapes - {line for game in firsts for line in false_lines(game)}
    for game in games if reading.layout != "tally" else ():
        if game.has_ended and shapes.intersection(false_lines(game)):
            yield Fault(should_earn(game), game.screen)


def _cause(reading: Reading, turns: Sequence[Scored]) -> str:
    """The sentence for a common slip that would give exactly these scores, or "" if none would."""
    length = len(turns[0].game.secret)
    if all(turn.read(reading) == (turn.true.bulls, sum(turn.true)) for turn in turns):
        return _("The cows include the bulls. A digit in the right place is not a cow as well.")
    if all(turn.read(reading) == (turn.true.bulls, length - turn.true.bulls) for turn in turns):
        return _("Every digit that is not a bull is counted as a cow, even if the secret lacks it.")
    for side in 0, 1:
        totals = (sum(score(t.game.secret, each)[side] for each in t.game.entries) for t in turns)
        if (
            [turn.read(reading)[side] for turn in turns]
            == [*totals]
            != [t.true[side] for t in turns]
        ):
            return _("A count goes on from the guess before. Set it back to 0 for each guess.")
    return ""


def _twins(player: Player) -> Iterator[tuple[Playthrough, Playthrough]]:
    """Pairs of games of one guess: a guess that starts with 0, and its twin with another digit.

    The secret has neither the 0 nor that other digit, so both guesses earn the same score.
    """
    rules = player.rules
    seed, code = next(((s, c) for s, c in player.plain_secrets() if "0" not in c), (0, ""))
    if code:
        *others, stand_in = [*guesses.spare_digits(code, rules).rstrip("0")]
        for rest in code[1:], code[:-1], code[:0:-1], (code[0] + "".join(others) + code[1:]):
            guess = rest[: rules.length - 1]
            yield player.play([f"0{guess}"], seed), player.play([stand_in + guess], seed)


def _differs_from_its_twin(player: Player, game: Playthrough, twin: Playthrough) -> Finding | None:
    """Judge a guess with a first 0 whose reply is not the same as its twin's.

    A refusal or a different score is a fault. Any other difference, such as a hint, does no harm if
    the true score can be read, and is a doubt if it cannot.
    """
    is_refused = (
        not replies.shapes(game.reply()) <= replies.shapes(twin.reply()) | player.usual_shapes
    )
    firsts = _scored(player, [each for each in player.first_turns.values() if each.goes_on])
    (ours, theirs), trusted = _scored(player, [game, twin]), _trusted_readings(player, firsts)
    if is_refused or (trusted and all(ours.read(each) != theirs.read(each) for each in trusted)):
        return Fault(should_earn(game), game.screen, _lost_zero(player, game))
    if any(ours.read(each) == ours.true for each in trusted):
        return None
    why = _("The marker cannot read this way of showing a score.")
    return Doubt(paragraph([why, should_earn(game)]), game.screen)


def _lost_zero(player: Player, game: Playthrough) -> str:
    """The sentence that blames int(), if the program holds the guess 0123 as 123. Otherwise ""."""
    seed = next(seed for seed, code in player.plain_secrets() if code == game.secret)
    held = player.runs.run(seed, game.entries, player.questions, None).last.digits.values()
    if game.last.typed[1:] not in (
        "".join(map(str, v)) if isinstance(v, list) else str(v) for v in held
    ):
        return ""
    return _(
        "int() makes {guess} into {number}, and so the first 0 is lost.",
        guess=game.last.typed,
        number=int(game.last.typed),
    )


def _first_zero_as_a_cow(player: Player) -> Iterator[Finding]:
    """Find a fault if a guess that starts with 0 is scored wrongly when the secret has a 0 too.

    The 0 is then a cow, and no other digit can stand in for it to make a twin. So the score has to
    be read, and it is judged only if the program's other scores are read and are true.
    """
    for seed, code in islice(
        ((s, c) for s, c in player.plain_secrets() if "0" in c), 1 if player.is_slow else 3
    ):
        rest = code.replace("0", "")
        # The first guess is the test. The others move the 0 or the first digit elsewhere: if they
        # are scored wrongly, the fault is for the check `scores` to report.
        tried = "0" + rest, code[0] + "0" + rest[1:], rest + "0", code[1:] + code[0]
        plain = [each for each in tried if each != code and each[0] != "0"]
        games = [*player.first_turns.values(), *(player.play([each], seed) for each in plain)]
        game = player.play([tried[0]], seed)
        reading = _true_reading(player, _scored(player, [each for each in games if each.goes_on]))
        if reading and (turn := _scored(player, [game])[0]).read(reading) != turn.true:
            yield game.mishap(should_earn(game)) if game.error else turn.fault()
