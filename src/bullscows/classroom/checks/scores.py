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

GAMES, FEWEST_GAMES, TURNS = 40, 3, 9
# A reading that gives one true count for this share of first guesses is the program's own score.
# By chance, a number agrees with a count about one time in three.
TRUSTED = 0.75


class Scored(NamedTuple):
    """A game up to one guess, that guess's true score, and what is left of its reply."""

    game: Playthrough
    true: Score
    reply: str  # Without the lines with numbers that every guess gets, such as "Guess 2 of 10:".
    changing: str  # Without any of the lines that every guess gets.

    def counts(self, reading: Reading) -> tuple[list[int], list[int]]:
        return reading.counts(self.changing if reading.layout == "tally" else self.reply)

    def read(self, reading: Reading, which: int = -1) -> Score:
        """The first or the last score in the reply. A count that is left out is 0."""
        return Score(*(each[which] if each else 0 for each in self.counts(reading)))

    def fault(self, more: str = "", cause: str = "") -> Fault:
        return Fault(paragraph([should_earn(self.game), more]).strip(), self.game.screen, cause)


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
    stopped = (game for game in games if game.error and game.last.typed != game.secret)
    yield from (game.mishap() for game in islice(stopped, 1))
    # A guess that ends the game needs no score, unless every guess does.
    sound = [game for game in games if not game.error and game.last.typed != game.secret]
    turns = _scored(player, [game for game in sound if game.goes_on] or sound)
    if not turns:
        return
    if found := _true_reading(player, turns):
        yield from first(_false_at_the_end(player, games, found))
    else:
        yield _what_is_amiss(player, turns)


def zero(player: Player) -> Iterator[Finding]:
    """A guess that starts with 0 gets what the same guess gets with another digit for its 0."""
    if not (
        pairs := [(game, twin) for game, twin in player.sample(_twins(player), 2) if not twin.error]
    ):
        raise Blocked("scores", "secret")
    for game, twin in pairs:
        # A reply may go through the guess digit by digit.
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
    """Games after each of their guesses: every score at a first turn, and at later ones."""
    yield from player.first_turns.values()
    losing, turns = guesses.losing_scores(player.rules), min(TURNS, max(1, player.turns - 1))
    secrets = player.sample(islice(player.plain_secrets(), GAMES), FEWEST_GAMES)
    for number, (seed, code) in enumerate(secrets):
        wanted = [losing[(number * turns + turn) % len(losing)] for turn in range(turns)]
        tried = dict.fromkeys(guesses.guess_with(each, code, player.rules, seed) for each in wanted)
        whole = player.play([*tried, code][: player.turns], seed)
        yield from map(whole.until, range(1, len(whole.turns)))
        if whole.error and whole.last.typed != code:  # One is enough, and a hang takes long.
            return


def _scored(player: Player, games: Sequence[Playthrough]) -> list[Scored]:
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
    """A reading that gives every true score, unless better labels say that they are swapped."""
    reading, is_swapped = _reading_that_fits(player, turns)
    return None if is_swapped else reading


def _reading_that_fits(player: Player, turns: Sequence[Scored]) -> tuple[Reading | None, bool]:
    """The first reading that gives every true score, or every one with its counts swapped.

    A reply may list earlier scores too, so its own is taken to be always its last, or its first.
    """
    for reading in readings([turn.reply for turn in turns], player.labels):
        for is_swapped, order in (False, 1), (True, -1):
            for which in -1, 0:
                if all(turn.read(reading, which) == turn.true[::order] for turn in turns):
                    return reading, is_swapped
    return None, False


def _what_is_amiss(player: Player, turns: Sequence[Scored]) -> Finding:
    """The evidence that a score is false or, with none, why the scores cannot be read."""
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
    firsts = [turn for turn in turns if len(turn.game.entries) == 1]

    def is_trusted(reading: Reading) -> bool:
        right = (sum(t.read(reading)[side] == t.true[side] for t in firsts) for side in (0, 1))
        return max(right) >= TRUSTED * len(firsts)

    return [*filter(is_trusted, readings([turn.reply for turn in turns], player.labels))]


def _false_counts(player: Player, turns: Sequence[Scored]) -> Iterator[Fault]:
    """Replies that have a label with a number, but not the true count, there or anywhere."""
    for reading in _trusted_readings(player, turns):
        cause = _cause(reading, turns)
        # A tally is of words, and those may be there for another reason.
        for turn in turns if cause or reading.layout != "tally" else ():
            pairs = zip(turn.counts(reading), turn.true, strict=True)
            shown = replies.numbers(turn.reply)
            if any(said and true not in [*said, *shown] for said, true in pairs):
                yield turn.fault(cause=cause)


def _same_replies(turns: Sequence[Scored]) -> Iterator[Fault]:
    """A reply cannot tell the score if another score gets it too, whatever its language."""
    seen: dict[str, Scored] = {}
    for turn in turns:
        reply = replies.without(turn.game.last.in_colour, turn.game.last.typed)
        if (twin := seen.setdefault(reply, turn)).true != turn.true:
            same = _("A guess that earns {score} gets the same reply.", score=twin.true.words)
            yield turn.fault(same)


def _false_at_the_end(
    player: Player, games: Sequence[Playthrough], reading: Reading
) -> Iterator[Fault]:
    """A guess that ends the game, as a win does, need not get a score. But any must be true."""

    def false_lines(game: Playthrough) -> Iterator[str]:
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
    """The usual slip that gives exactly these scores, if there is one."""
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
    """Games of one guess that starts with 0, each with a game where another digit stands for it."""
    rules = player.rules
    seed, code = next(((s, c) for s, c in player.plain_secrets() if "0" not in c), (0, ""))
    if code:
        *others, stand_in = [*guesses.spare_digits(code, rules).rstrip("0")]
        for rest in code[1:], code[:-1], code[:0:-1], (code[0] + "".join(others) + code[1:]):
            guess = rest[: rules.length - 1]
            yield player.play([f"0{guess}"], seed), player.play([stand_in + guess], seed)


def _differs_from_its_twin(player: Player, game: Playthrough, twin: Playthrough) -> Finding | None:
    """A refusal or another score is a fault. Other differences, such as a hint, do no harm."""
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
    """The cause, if the program is seen to hold the guess without its 0."""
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
    """With a 0 in the secret there is no twin, so this needs scores that are read and are true."""
    for seed, code in islice(
        ((s, c) for s, c in player.plain_secrets() if "0" in c), 1 if player.is_slow else 3
    ):
        rest = code.replace("0", "")
        # In the last two, a 0 that is not first is a cow, and the first digit is one.
        tried = "0" + rest, code[0] + "0" + rest[1:], rest + "0", code[1:] + code[0]
        plain = [each for each in tried if each != code and each[0] != "0"]
        games = [*player.first_turns.values(), *(player.play([each], seed) for each in plain)]
        game = player.play([tried[0]], seed)
        reading = _true_reading(player, _scored(player, [each for each in games if each.goes_on]))
        if reading and (turn := _scored(player, [game])[0]).read(reading) != turn.true:
            yield game.mishap(should_earn(game)) if game.error else turn.fault()
