"""Finding the question that takes a program's guess, and the place where it keeps its secret.

Both are found by trying. A *route* is the answers that lead to a question, such as a name and then
a choice from a menu. Shorter routes are tried first. At the end of each route, every code that the
program holds is typed as a guess. The right code at the right question wins.

A game with a fault may have no way to win. Its secret is then known by weaker evidence, but only
when no route leads to a game that can be won.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bullscows.classroom.findings import DoesNotStart, Doubt
from bullscows.classroom.playing import replies
from bullscows.classroom.playing.guesses import (
    blind_guess,
    guess_with,
    is_plain,
    losing_scores,
    misses,
)
from bullscows.classroom.playing.holders import Holder, possible_holders
from bullscows.classroom.playing.runs import Playthrough, Runs
from bullscows.classroom.protocol import MAX_WORK, Questions
from bullscows.rules import Rules, Score
from bullscows.text.language import _

EXIT = "exit"
# How many games are searched for codes, and in how many of them a holder's code is tried.
SEEDS, SEEDS_TO_CONFIRM = 8, 3
MOST_ROUTES, MOST_SUSPECTS = 400, 40
LONGEST_WRONG_SECRET = 5  # A secret that is longer than the rules allow is found up to this length.


class Discovery(NamedTuple):
    """The questions up to the guess, and every holder that had the secret in the games tried."""

    questions: Questions
    holders: list[Holder]


class Suspect(NamedTuple):
    """A holder that may have the secret, with the code that it has in a few games, by seed."""

    holder: Holder
    codes: dict[int, str]
    rules: Rules  # The assignment's rules, or looser ones if the codes break those.


def discover(runs: Runs, rules: Rules) -> Discovery:
    """Find the question that takes the guess, and the holders of the secret.

    If they cannot be found, raise a Doubt that says what stands in the way.
    """
    # Some starts may fail by bad luck. The check `secret` reports that, so use a seed that works.
    openings = _while_none_hangs(runs.run(seed, [], {}, None) for seed in range(SEEDS))
    seed, dead_end = next((each for each in enumerate(openings) if not each[1].error), (0, None))
    dead_end = dead_end or runs.run(seed, [], {}, None)
    routes, seen, trials = [Questions()], set(), list[Trial]()
    for route in islice(routes, MOST_ROUTES):  # The list grows as new questions are met.
        stop = runs.run(seed, [], route, None).last
        # Two routes to one question count as the same, unless they leave the program holding
        # different numbers of digits, as the answers to "How many digits?" would.
        place = stop.question, *((path, len(str(each))) for path, each in stop.digits.items())
        if stop.question is None or stop.question in route or place in seen:
            continue
        seen.add(place)
        trials.append(trial := Trial(runs, rules, route | {stop.question: None}))
        for each in trial.suspects:
            if each.holder.length == rules.length and trial.wins_with(each):
                return trial.discovery(each)
        routes += [route | {stop.question: answer} for answer in runs.answers_at(stop)]
    # No code of the right length wins by any route, so weaker evidence will have to do.
    for evidence in Trial.has_bulls_of, Trial.wins_with, Trial.ends_by_showing:
        for trial in trials:
            for each in trial.suspects:
                if evidence(trial, each):
                    return trial.discovery(each)
    if trials:  # For the report, prefer a question at which the program holds a code.
        dead_end = max(trials, key=lambda each: bool(each.suspects)).games[0]
    raise _unplayable(dead_end)


class Trial:
    """Tests whether the last of some questions takes the guess, and which holder has the secret.

    `games` has a game of one guess for each seed. `suspects` has the holders that are worth
    trying, likeliest first, and only one of any that have the same codes in all those games.
    """

    def __init__(self, runs: Runs, rules: Rules, questions: Questions) -> None:
        self._runs, self._rules, self._questions = runs, rules, questions
        self._any_guess = blind_guess(rules)
        runs_of_seeds = (runs.run(n, [self._any_guess], questions, None) for n in range(SEEDS))
        self.games = [*_while_none_hangs(runs_of_seeds)]
        self._holders = possible_holders(self.games, rules.length)
        different: dict[tuple[str, ...], Suspect] = {}
        for suspect in filter(None, map(self._suspect, self._holders)):
            different.setdefault(self._codes(suspect.holder), suspect)
        self.suspects = [*different.values()][:MOST_SUSPECTS]

    def discovery(self, secret: Suspect) -> Discovery:
        """The result of the search, once this suspect is known to have the secret.

        Every holder that agrees with it is kept, since these few games cannot tell the secret from
        a copy, or from a first draw that is sometimes replaced.
        """
        holders = [
            each
            for each in self._holders
            if each.is_late == secret.holder.is_late
            and all(each.secret_of(self.games[n]) == code for n, code in secret.codes.items())
        ]
        return Discovery(self._questions, holders)

    def wins_with(self, suspect: Suspect) -> bool:
        """Whether, in each game, typing the suspect's code leads where three misses do not."""
        rules = suspect.rules
        wrong = [losing_scores(rules)[0], Score(0, rules.length), Score(rules.length - 2, 1)]
        for seed, code in suspect.codes.items():
            won = self._outcome(suspect, seed, code)
            others = (guess_with(each, code, rules) for each in wrong)
            if any(self._outcome(suspect, seed, guess) == won for guess in others):
                return False
        return True

    def has_bulls_of(self, suspect: Suspect) -> bool:
        """Whether the replies give the bulls that guesses earn against the suspect's code.

        One guess is tried for each score, and the bulls must always be at one place in the reply.
        """
        seed, code = next(iter(suspect.codes.items()))
        texts, bulls = [], []
        for each in reversed(losing_scores(suspect.rules)):
            guess = guess_with(each, code, suspect.rules)
            texts.append(replies.without(self._run(suspect, seed, guess).last.printed, guess, code))
            bulls.append(each.bulls)
            if not replies.places_holding(texts, bulls):
                return False
        return True

    def ends_by_showing(self, suspect: Suspect) -> bool:
        """Whether each game shows the suspect's code on `exit` or a loss, but not on one miss.

        The code must differ between games, since a fixed one may only be an example in a message.
        """

        def shows(seed: int, code: str, entries: list[str]) -> bool:
            game = self._run(suspect, seed, *entries)
            # A loop may ask for the second guess on another line than the first.
            questions = self._questions | {game.last.question or "": None}
            game = self._runs.run(seed, entries, questions, [])
            return any(replies.shows(turn.printed, code) for turn in game.turns[1:])

        most = self._rules.max_guesses or 10
        return len(set(suspect.codes.values())) > 1 and all(
            not shows(seed, code, (lost := misses(most, code, suspect.rules))[:1])
            and (shows(seed, code, [EXIT]) or shows(seed, code, lost))
            for seed, code in suspect.codes.items()
        )

    def _suspect(self, holder: Holder) -> Suspect | None:
        """The holder with its plain codes in the first few games, or None if it has no such code.

        A secret with a wrong length or a wrong digit is tried under looser rules, so that the check
        `secret` can report it. A code that is only the guess that was typed is left out.
        """
        if holder.length > max(self._rules.length, LONGEST_WRONG_SECRET):
            return None
        for rules in self._rules, Rules(holder.length):
            codes = [
                (seed, code)
                for seed, code in enumerate(self._codes(holder))
                if is_plain(code, rules) and code not in (self._any_guess, self._any_guess[::-1])
            ]
            if codes:
                return Suspect(holder, dict(codes[:SEEDS_TO_CONFIRM]), rules)
        return None

    def _codes(self, holder: Holder) -> tuple[str, ...]:
        """The holder's code in each of the trial's games."""
        return tuple(map(holder.secret_of, self.games))

    def _run(self, suspect: Suspect, seed: int, *entries: str) -> Playthrough:
        return self._runs.run(seed, entries, self._questions, suspect.holder.paths)

    def _outcome(self, suspect: Suspect, seed: int, guess: str) -> tuple[object, ...]:
        """Where a guess leads: to which question, to an error or not, and to a new code or not."""
        game = self._run(suspect, seed, guess)
        is_new = suspect.holder.code_in(game.last) not in ("", guess, suspect.codes[seed])
        return game.last.question, bool(game.error), is_new


def _while_none_hangs(games: Iterable[Playthrough]) -> Iterator[Playthrough]:
    """The games up to and including the first that hangs, since each hang takes a long time."""
    for game in games:
        yield game
        if game.work > MAX_WORK and game.error:
            return


def _unplayable(game: Playthrough) -> Doubt:
    """The finding that says why no game was found, with this run to show it."""
    if game.error:
        kind = Doubt if game.needs_more else DoesNotStart
        return kind(game.mishap().why, game.screen, code=game.code)
    if not game.entries:
        why = _("It ended without asking for a guess. Is the game ever started?")
        return DoesNotStart(why, game.screen)
    why = _(
        "The marker could not win this game, or find its secret. If a question comes before "
        "the guess, it may need a special --answer."
    )
    return Doubt(why, game.screen)
