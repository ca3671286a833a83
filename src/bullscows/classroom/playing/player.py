"""Playing a pupil's game with its secret known, and answering its other questions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TypeVar

from bullscows.classroom.findings import Blocked, Doubt, NoSandbox, unfollowed
from bullscows.classroom.playing import guesses, replies
from bullscows.classroom.playing.discovery import EXIT, discover
from bullscows.classroom.playing.holders import Holder
from bullscows.classroom.playing.labels import Labels
from bullscows.classroom.playing.runs import Playthrough, Runs, Turn
from bullscows.classroom.protocol import Questions
from bullscows.rules import Rules, Score
from bullscows.text.language import _

T = TypeVar("T")

ALLOWANCE = 100_000  # The work that one check may spend on cases that it can do without.
GAMES_OF_A_QUICK_PROGRAM = 20
MISSES_WITH_NO_LIMIT = 30
MOST_QUESTIONS = 60
MOST_SEEDS = 200


class Player:
    """Plays one program. Each seed gives its own secret, the same every time.

    If the game cannot be found, `obstacle` says why, and it is raised at each try to play.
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
            self.obstacle = unfollowed(error)
        self._route = dict(self.questions)
        self._paths = sorted({path for holder in self._holders for path in holder.paths})
        self._starts: dict[int, Playthrough] = {}

    # The secrets.

    def start(self, seed: int) -> Playthrough:
        """A game as far as its secret is drawn, with that secret, legal or not."""
        if self.obstacle:
            raise self.obstacle
        if seed not in self._starts:
            any_guess = guesses.blind_guess(self.rules)
            game = self._run(seed, [any_guess] if self._holders[0].is_late else [], self._route)
            self._starts[seed] = replace(game, secret=self._secret_of(game, seed))
        return self._starts[seed]

    def plain_secrets(self) -> Iterator[tuple[int, str]]:
        """Seeds with their secrets, but for those that are illegal or start with 0."""
        starts = ((seed, self.start(seed).secret) for seed in range(MOST_SEEDS))
        return ((seed, secret) for seed, secret in starts if guesses.is_plain(secret, self.rules))

    @property
    def secrets(self) -> dict[int, str]:
        """Those of the games that have been started, by seed."""
        return {seed: game.secret for seed, game in self._starts.items()}

    def holds_a_number(self, game: Playthrough) -> bool:
        """Whether the secret is kept only as a number, which cannot start with 0."""
        return all(holder.is_number_in(game.last) for holder in self._holders)

    @cached_property
    def seed(self) -> int:
        """That of the usual game, which is played unless another is asked for."""
        for seed, _secret in self.plain_secrets():
            return seed
        raise Blocked("secret")

    @property
    def secret(self) -> str:
        return self.start(self.seed).secret

    def guess_with(self, wanted: Score) -> str:
        return guesses.guess_with(wanted, self.secret, self.rules)

    def misses(self, count: int) -> list[str]:
        return guesses.misses(count, self.secret, self.rules)

    def sample(self, cases: Iterable[T], fewest: int) -> list[T]:
        """As many of these cases as one check's allowance pays for, at one game each."""
        return [*islice(cases, max(fewest, self._games_in_an_allowance))]

    @property
    def is_slow(self) -> bool:
        return self._games_in_an_allowance < GAMES_OF_A_QUICK_PROGRAM

    @cached_property
    def _games_in_an_allowance(self) -> int:
        return ALLOWANCE // (self._run(self.seed, self.misses(1), self._route).work + 1)

    # What several checks need to know.

    @cached_property
    def first_turns(self) -> dict[Score, Playthrough]:
        """For each score but a win, a game of one guess that earns it."""
        scores = guesses.losing_scores(self.rules)
        return {each: self.play([self.guess_with(each)]) for each in scores}

    @cached_property
    def lost(self) -> Playthrough:
        """A game of misses, which goes on for one more than the rules allow, or else for thirty."""
        most = self.rules.max_guesses
        return self.play(self.misses(most + 1 if most else MISSES_WITH_NO_LIMIT))

    @cached_property
    def second_secret(self) -> str | None:
        """In a game that draws a secret at each turn, what took the first one's place."""
        game = self._play(self.misses(2), self.seed, keeps_its_secret=False)
        return next(filter(None, (self._new_secret(turn, game) for turn in game.turns[1:])), None)

    @cached_property
    def score_shapes(self) -> set[str]:
        """The shapes of the lines that tell a score, since they change when only the score does."""
        said = [replies.lines(game.reply()) for game in self._first_turns_that_go_on()]
        return replies.shapes(*set().union(*said) - set.intersection(*said or [set()]))

    @cached_property
    def usual_shapes(self) -> set[str]:
        """The shapes of all that a guess can get when it does not end the game."""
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
        """Type these entries, for as long as the game goes on."""
        return self._play(entries, self.seed if seed is None else seed, not self.second_secret)

    def won_at(self, turn: int) -> Playthrough:
        """The usual game, with the secret typed at this turn."""
        return self.play([*self.misses(turn - 1), self.secret])

    def other_routes(self) -> Iterator[Questions]:
        """The way to the guess, with one of the questions before it answered otherwise."""
        for question, given in self._route.items():
            for answer in self.runs.answers_at(Turn("", "", "", [])) if given is not None else []:
                yield self.questions | {question: answer}

    def _play(self, entries: Sequence[str], seed: int, keeps_its_secret: bool) -> Playthrough:
        """Run the game again for each new question that it meets, once that has an answer.

        The answers are added to `questions`, so later games need not find them again.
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
        """Where holders disagree, the code that wins is the secret, and the rest were drafts."""
        codes = [*dict.fromkeys(holder.secret_of(start) for holder in self._holders)]
        if len(codes) > 1:
            legal = [code for code in codes if not self.rules.fault(code)]
            secret = next((code for code in legal if self._wins(code, seed)), [*legal, *codes][0])
            self._holders = [each for each in self._holders if each.secret_of(start) == secret]
        return self._holders[0].secret_of(start)

    def _wins(self, code: str, seed: int) -> bool:
        tried = code, *guesses.misses(1, code, self.rules)
        won, missed = (self._run(seed, [guess], self._route) for guess in tried)
        return (won.last.question, won.error) != (missed.last.question, missed.error)

    def _new_secret(self, turn: Turn, game: Playthrough) -> str | None:
        """The code that has taken the secret's place, in every one of its holders."""
        held = {holder.code_in(turn) for holder in self._holders}
        codes = sorted(
            code for code in held if len(code) == len(game.secret) and code != turn.typed
        )
        return codes[0] if codes and game.secret not in held else None

    def _takes_guess(self, question: str | None) -> bool:
        return self.questions.get(question or "", "") is None

    def _until_over(self, run: Playthrough, keeps_its_secret: bool) -> Playthrough:
        """The run without what was typed into a second game."""
        for number, turn in enumerate(run.turns):
            if (
                not self._takes_guess(turn.question)
                or (number and keeps_its_secret and self._new_secret(turn, run))
                or (number and self._starts_again(run.until(number)))
            ):
                return replace(run.until(number), goes_on=False)
        return replace(run, goes_on=True)

    def _starts_again(self, game: Playthrough) -> bool:
        """Whether a game is followed by another, even one with the same secret.

        The signs are a question such as "Play again?" or the whole opening, if no miss brings them.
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
        """What to answer at the new question where this run stands. None if it takes a guess."""

        def after(answer: str | None, *entries: str) -> Playthrough:
            game = self._run(seed, [*run.entries, *entries], self.questions | {question: answer})
            return replace(game, secret=run.secret)

        # It takes a guess if different guesses lead to different things, or if one gets a score.
        scores = guesses.losing_scores(self.rules)
        near, far = (guesses.guess_with(scores[n], run.secret, self.rules, 99) for n in (-1, 0))
        probes = [after(None, guess) for guess in (run.secret, near, far)]
        scored = replace(self._run(seed, [far], self._route), secret=run.secret).reply()
        if len({(each.reply(), each.last.question) for each in probes}) > 1 or (
            scored.strip() and replies.shapes(probes[-1].reply()) == replies.shapes(scored)
        ):
            return None

        # Otherwise the best answer lets the game end if it should, and else lets it go on.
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
        takes_only_codes = not merits[best][0] and probes[-1].last.question != question
        return None if takes_only_codes else best


def _may_end(game: Playthrough) -> bool:
    return game.last.typed in (game.secret, EXIT) or game.shows_secret
