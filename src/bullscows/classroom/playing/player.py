"""Playing a pupil's game with its secret known, and answering its other questions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TypeVar

from bullscows.classroom.findings import Blocked, Doubt, NoSandbox, could_not_follow
from bullscows.classroom.playing import guesses, replies
from bullscows.classroom.playing.discovery import EXIT, discover
from bullscows.classroom.playing.holders import Holder
from bullscows.classroom.playing.labels import Labels
from bullscows.classroom.playing.runs import Playthrough, Runs, Turn
from bullscows.classroom.protocol import Questions
from bullscows.rules import Rules, Score
from bullscows.text.language import _

T = TypeVar("T")

ALLOWANCE = 100_000  # The work that one check may spend on optional games.
GAMES_OF_A_QUICK_PROGRAM = 20  # A program is slow if the allowance pays for fewer games.
MISSES_WITH_NO_LIMIT = 30  # A game that takes this many misses is taken to have no limit.
MOST_QUESTIONS = 60
MOST_SEEDS = 200


class Player:
    """Plays one program for the checks. Each seed gives its own secret, the same every time.

    Most checks play the *usual game*, which is that of the first seed with a plain secret. If the
    program's game cannot be found, `obstacle` says why, and is raised at each attempt to play.
    """

    def __init__(self, runs: Runs, rules: Rules, labels: Labels | None) -> None:
        self.runs, self.rules, self.labels = runs, rules, labels
        self.obstacle: Doubt | None = None
        self.questions, self._holders = Questions(), list[Holder]()
        try:
            self.questions, self._holders = discover(runs, rules)
        except Doubt as obstacle:
            self.obstacle = obstacle
        except (NoSandbox, MemoryError):
            raise
        except Exception as error:
            self.obstacle = could_not_follow(error)
        self._route = dict(self.questions)  # The way to the first guess. Only `questions` grows.
        self._paths = sorted({path for holder in self._holders for path in holder.paths})
        self._starts: dict[int, Playthrough] = {}

    # The secrets.

    def start(self, seed: int) -> Playthrough:
        """This seed's game, played just far enough to learn its secret, which may be illegal."""
        if self.obstacle:
            raise self.obstacle
        if seed not in self._starts:
            any_guess = guesses.blind_guess(self.rules)
            game = self._run(seed, [any_guess] if self._holders[0].is_late else [], self._route)
            self._starts[seed] = replace(game, secret=self._secret_of(game, seed))
        return self._starts[seed]

    def plain_secrets(self) -> Iterator[tuple[int, str]]:
        """Each seed with its secret, leaving out secrets that are illegal or start with 0."""
        starts = ((seed, self.start(seed).secret) for seed in range(MOST_SEEDS))
        return ((seed, secret) for seed, secret in starts if guesses.is_plain(secret, self.rules))

    @property
    def secrets(self) -> dict[int, str]:
        """The secrets of the games that have been started so far, by seed."""
        return {seed: game.secret for seed, game in self._starts.items()}

    def holds_a_number(self, game: Playthrough) -> bool:
        """Whether the secret is kept only as an `int`, which would lose a first 0."""
        return all(holder.is_number_in(game.last) for holder in self._holders)

    @cached_property
    def seed(self) -> int:
        """The seed of the usual game, which is played unless a check asks for another."""
        for seed, _secret in self.plain_secrets():
            return seed
        raise Blocked("secret")

    @property
    def secret(self) -> str:
        """The secret of the usual game."""
        return self.start(self.seed).secret

    def guess_with(self, wanted: Score) -> str:
        """A guess that earns this score in the usual game."""
        return guesses.guess_with(wanted, self.secret, self.rules)

    def misses(self, count: int) -> list[str]:
        """This many different wrong guesses for the usual game, the lowest scores first."""
        return guesses.misses(count, self.secret, self.rules)

    def sample(self, cases: Iterable[T], fewest: int) -> list[T]:
        """As many cases as the allowance pays for at one game each, but at least `fewest`."""
        return [*islice(cases, max(fewest, self._games_in_an_allowance))]

    @property
    def is_slow(self) -> bool:
        return self._games_in_an_allowance < GAMES_OF_A_QUICK_PROGRAM

    @cached_property
    def _games_in_an_allowance(self) -> int:
        """How many games of one guess this program can play for one check's allowance of work."""
        return ALLOWANCE // (self._run(self.seed, self.misses(1), self._route).work + 1)

    # What several checks need to know.

    @cached_property
    def first_turns(self) -> dict[Score, Playthrough]:
        """For each score that a miss can earn, the usual game with one guess that earns it."""
        scores = guesses.losing_scores(self.rules)
        return {each: self.play([self.guess_with(each)]) for each in scores}

    @cached_property
    def lost(self) -> Playthrough:
        """The usual game with only misses: up to one more than the limit, or thirty with no limit.

        The game need not have been lost. It may still go on, or have stopped with an error.
        """
        most = self.rules.max_guesses
        return self.play(self.misses(most + 1 if most else MISSES_WITH_NO_LIMIT))

    @cached_property
    def second_secret(self) -> str | None:
        """The next secret, if the program draws a new one after a miss. Otherwise None."""
        game = self._play(self.misses(2), self.seed, keeps_its_secret=False)
        return next(filter(None, (self._new_secret(turn, game) for turn in game.turns[1:])), None)

    @cached_property
    def score_shapes(self) -> set[str]:
        """The shapes of the lines that give a score, which are those that differ between scores."""
        said = [replies.lines(game.reply()) for game in self._first_turns_that_go_on()]
        return replies.shapes(*set().union(*said) - set.intersection(*said or [set()]))

    @cached_property
    def usual_shapes(self) -> set[str]:
        """The shapes of the first prompt, and of all that misses get while the game goes on."""
        turns = range(1, len(self.lost.entries) + self.lost.goes_on)
        firsts = (game.reply() for game in self._first_turns_that_go_on())
        prompt = self.lost.reply(0).rstrip().rpartition("\n")[2]
        return replies.shapes(prompt, *firsts, *map(self.lost.reply, turns))

    @property
    def turns(self) -> int:
        """How many guesses a game is known to take at one secret."""
        return 1 if self.second_secret else max(1, len(self.lost.entries) - bool(self.lost.error))

    def _first_turns_that_go_on(self) -> list[Playthrough]:
        return [game for game in self.first_turns.values() if game.goes_on]

    # Playing.

    def play(self, entries: Sequence[str], seed: int | None = None) -> Playthrough:
        """Type these entries until the game is over. With no seed, the usual game is played.

        A win is sure to be noticed only if the secret is typed exactly as `secret` has it.
        """
        return self._play(entries, self.seed if seed is None else seed, not self.second_secret)

    def won_at(self, turn: int) -> Playthrough:
        """The usual game with misses and then the secret at this turn, which may fail to win."""
        return self.play([*self.misses(turn - 1), self.secret])

    def other_routes(self) -> Iterator[Questions]:
        """Each variation on the way to the guess in which one question gets a different answer."""
        for question, given in self._route.items():
            for answer in self.runs.answers_at(Turn("", "", "", [])) if given is not None else []:
                yield self.questions | {question: answer}

    def _play(self, entries: Sequence[str], seed: int, keeps_its_secret: bool) -> Playthrough:
        """Play a game. At each new question, work out an answer and run the game again.

        The answers are added to `questions`, so later games need not find them again. If the
        program `keeps_its_secret`, a new secret is taken to mean that a second game has begun.
        """
        secret = self.start(seed).secret
        while True:
            run = replace(self._run(seed, entries, self.questions), secret=secret)
            if not self._holders[0].is_late and self._holders[0].secret_of(run) != secret:
                raise Doubt(_("The marker cannot make it draw the same secret twice."))
            game, question = self._until_over(run, keeps_its_secret), run.last.question
            # The program has ended, or wants a guess, or has gone on to a second game.
            if question is None or game.goes_on or game.entries != run.entries:
                return game
            if question not in self.questions and len(self.questions) < MOST_QUESTIONS:
                self.questions[question] = self._answer(question, run, seed, keeps_its_secret)
            elif self._takes_guess(question) or _may_end(game):  # The game itself is over.
                return game
            else:
                raise Doubt(_("It asks a question that the marker cannot answer."), game.screen)

    def _run(self, seed: int, entries: Sequence[str], questions: Questions) -> Playthrough:
        return self.runs.run(seed, [*entries], questions, self._paths)

    def _secret_of(self, start: Playthrough, seed: int) -> str:
        """The secret of a game that has just started.

        If the holders disagree, the code that wins is the secret. The other holders had only
        drafts, such as a first draw that was replaced, and are dropped for good.
        """
        codes = [*dict.fromkeys(holder.secret_of(start) for holder in self._holders)]
        if len(codes) > 1:
            legal = [code for code in codes if not self.rules.fault(code)]
            secret = next((code for code in legal if self._wins(code, seed)), [*legal, *codes][0])
            self._holders = [each for each in self._holders if each.secret_of(start) == secret]
        return self._holders[0].secret_of(start)

    def _wins(self, code: str, seed: int) -> bool:
        """Whether this code and a miss lead to different questions, or to different errors."""
        tried = code, *guesses.misses(1, code, self.rules)
        won, missed = (self._run(seed, [guess], self._route) for guess in tried)
        return (won.last.question, won.error) != (missed.last.question, missed.error)

    def _new_secret(self, turn: Turn, game: Playthrough) -> str | None:
        """The code that has replaced the secret by this turn. None if a holder has the secret."""
        held = {holder.code_in(turn) for holder in self._holders}
        codes = sorted(
            code for code in held if len(code) == len(game.secret) and code != turn.typed
        )
        return codes[0] if codes and game.secret not in held else None

    def _takes_guess(self, question: str | None) -> bool:
        """Whether this is a known question that takes a guess."""
        return self.questions.get(question or "", "") is None

    def _until_over(self, run: Playthrough, keeps_its_secret: bool) -> Playthrough:
        """The run up to the end of its first game, with `goes_on` set if that has not ended."""
        for number, turn in enumerate(run.turns):
            if (
                not self._takes_guess(turn.question)
                or (number and keeps_its_secret and self._new_secret(turn, run))
                or (number and self._starts_again(run.until(number)))
            ):
                return replace(run.until(number), goes_on=False)
        return replace(run, goes_on=True)

    def _starts_again(self, game: Playthrough) -> bool:
        """Whether the last turn ended the game and began another, even one with the same secret.

        The signs are a question such as "Play again?", or the whole opening printed again. A sign
        counts only if an ordinary miss does not bring it too.
        """
        opening = replies.lines(game.turns[0].printed)
        is_opened = len(opening) > 1 and opening <= replies.lines(game.last.printed)
        if not ((game.last.answered or is_opened) and _may_end(game)):
            return False
        miss = self._run(self.seed, self.misses(1), self.questions).last
        is_asked = not set(game.last.answered) <= set(miss.answered)
        return is_asked or (is_opened and not opening <= replies.lines(miss.printed))

    def _answer(
        self, question: str, run: Playthrough, seed: int, keeps_its_secret: bool
    ) -> str | None:
        """What to answer at the new question where this run stopped. None if it takes a guess."""

        def after(answer: str | None, *entries: str) -> Playthrough:
            """The same run, with this answer to the question and then these further entries."""
            game = self._run(seed, [*run.entries, *entries], self.questions | {question: answer})
            return replace(game, secret=run.secret)

        # It takes a guess if different guesses lead to different things, or if one gets a score.
        scores = guesses.losing_scores(self.rules)
        # Variant 99 makes it unlikely that the game has already had these guesses.
        near, far = (guesses.guess_with(scores[n], run.secret, self.rules, 99) for n in (-1, 0))
        probes = [after(None, guess) for guess in (run.secret, near, far)]
        scored = replace(self._run(seed, [far], self._route), secret=run.secret).reply()
        if len({(each.reply(), each.last.question) for each in probes}) > 1 or (
            scored.strip() and replies.shapes(probes[-1].reply()) == replies.shapes(scored)
        ):
            return None

        # Otherwise the best answer ends a game that should be over, and lets any other game go on.
        merits, should_end = {}, _may_end(run)
        for answer in self.runs.answers_at(run.last):
            then = after(answer)
            is_taken = then.last.question != question and not then.error
            has_ended = then.last.question is None
            goes_on = self._until_over(then, keeps_its_secret).goes_on
            if is_taken and (has_ended and then.shows_secret if should_end else goes_on):
                return answer
            merits[answer] = is_taken, has_ended == should_end, then.shows_secret
        best = max(merits, key=merits.__getitem__)
        # If no answer gets past the question but a guess does, it takes a guess after all.
        takes_only_codes = not merits[best][0] and probes[-1].last.question != question
        return None if takes_only_codes else best


def _may_end(game: Playthrough) -> bool:
    """Whether the game may be over: the secret or `exit` was just typed, or the secret shown."""
    return game.last.typed in (game.secret, EXIT) or game.shows_secret
