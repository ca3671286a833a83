"""`mark`: the checks of a submission. A failure says what was tried, expected and got."""

import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from bullscows.budget import Budget
from bullscows.classroom import wording
from bullscows.classroom.functions import (
    ARGUMENTS,
    CLOCK_TICK,
    LEGAL_SECRET,
    STRICT,
    Check,
    try_function,
)
from bullscows.classroom.player import LIMIT, Exchange, Player, Playthrough
from bullscows.classroom.program import Program
from bullscows.classroom.screen import Layout, find_layout, fitting, shape
from bullscows.rules import Clue, score
from bullscows.words import plural, quoted

GAME_CHECKS = ["secret", "scores", "repeats", "win", "limit", "wording"]
CHECKS = [*ARGUMENTS, *GAME_CHECKS]
FEWEST_GAMES, MOST_GAMES = 4, 50
MOST_TRIES_TO_WIN = 20
SECONDS_FOR_GAMES = 15  # Only a slow program is given fewer than the most.
CALL_SECONDS = 3
# Each pair of places. The digit is the same, in case a refusal names it.
REPEATED = ["7712", "7374", "7567", "8779", "1707", "2577"]
SAYS_LOST = re.compile(r"\b(r[au]n out|you lo(se|st)|sorry|better luck)\b", re.IGNORECASE)
SAYS_WON = re.compile(r"\b(congrat\w+|you w[io]n(?!'))\b", re.IGNORECASE)


@dataclass(frozen=True)
class Marks:
    """A file's checks. `error` says why its game could not be played."""

    file: str
    checks: list[Check]
    error: str | None

    @property
    def passed(self) -> bool:
        return not self.error and all(check.passed is not False for check in self.checks)

    def to_json(self) -> dict[str, Any]:
        checks = [{"passed": each.passed, **each._asdict()} for each in self.checks]
        return {"file": self.file, "passed": self.passed, "checks": checks, "error": self.error}


def mark(program: Program) -> Marks:
    player = Player(program)
    failure = player.find_the_game()
    games = [] if failure else _lost_games(player)
    if layout := find_layout([game.misses or _only_turn(game) for game in games[:9]]):
        error, checks = None, _Examiner(player, layout, games).checks()
    else:
        error = _unplayable(failure or games[0].turns[0])
        checks = [Check(name, "not tried", error) for name in GAME_CHECKS]
    starts = not (failure and player.hung and not failure.typed)
    functions = []
    for name in ARGUMENTS:
        if starts:
            player.start(0)  # A function may need what the program sets up.
        reply = program.ask(partial(try_function, name=name), CALL_SECONDS)
        if reply.fault and reply.step:
            functions.append(Check(name, "fail", f"Called {reply.step}. {reply.fault}"))
        else:
            functions.append(reply.value or Check(name, "not tried", reply.fault or ""))
    return Marks(program.file, functions + checks, error)


def _only_turn(game: Playthrough) -> list[tuple[str, str]]:
    return [(turn.typed, turn.printed) for turn in game.turns]


def _lost_games(player: Player) -> list[Playthrough]:
    games, budget = list[Playthrough](), Budget(SECONDS_FOR_GAMES)
    player.hung = False
    while len(games) < (FEWEST_GAMES if budget.is_spent else MOST_GAMES) and not player.hung:
        games.append(player.lose(len(games)))
    return games


def _unplayable(last: Exchange) -> str:
    if last.typed:
        return _expected(f"Guessed {last.typed}", 'a score such as "Bulls = 1  Cows = 2"', last)
    return last.fault or "It ended without asking for a guess. Is the game ever started?"


def _expected(tried: str, expected: str, came: Exchange) -> str:
    text = " / ".join(" ".join(line.split()) for line in came.printed.splitlines() if line.strip())
    got = f"it printed {quoted(text, 160) if text else 'nothing'}"
    got += "." if came.waiting else " and ended."
    if came.fault:
        got = f"it stopped at {came.fault}"
    return f"{tried} and expected {expected}, but {got}"


def _both_say(words: re.Pattern[str], one: Playthrough, other: Playthrough) -> bool:
    """Whether two games end with the same line with these words, other than a question or tally."""

    def lines(game: Playthrough) -> set[str]:
        said = filter(words.search, game.news(game.last))
        return {shape(line) for line in said if not re.search(r"\b0\b|\?", line)}

    return bool(lines(one) & lines(other))


class _Examiner:
    """The checks of a game whose scores can be read. Each judges only its own matter."""

    def __init__(self, player: Player, layout: Layout, games: list[Playthrough]) -> None:
        self._player, self._layout = player, layout
        # A secret that was shown is played again, with guesses near it, to see the high scores.
        for game in [] if player.hung else games[:FEWEST_GAMES]:
            if (secret := self._shown(game)) and not STRICT.fault(secret):
                games.append(player.lose(game.seed, near=secret))
        self._games = games
        self._shapes = Counter(shape(turn.printed) for game in games for turn in game.turns)
        self._lost = [self._trimmed(game) for game in games if not self._lucky(game)] or games
        lengths = Counter(len(game.turns) for game in self._lost)
        self._typical = max(self._lost, key=lambda game: lengths[len(game.turns)])

    def checks(self) -> list[Check]:
        scores = Check.of("scores", map(self._wrong_score, self._lost))
        won = self._won_games(bool(scores.passed))
        # With wrong scores, a lucky win cannot be told from a game that ends too soon.
        judged = self._lost if scores.passed else [self._typical]
        limit = Check.of("limit", (self._wrong_limit(game, won) for game in judged))
        if self._typical.last.fault and len(self._typical.turns) < LIMIT:
            limit = Check("limit", "not tried", "The program fails before the game can end.")
        win = Check.of("win", map(self._wrong_win, won))
        if not won:
            win = Check("win", "not tried", "The secret could not be found from what it printed.")
        refusing = self._player.lose(self._typical.seed, asides=REPEATED)
        if self._wrong_refusal(refusing) and not self._player.hung:  # It may have been won by luck.
            refusing = self._player.lose(MOST_GAMES, asides=REPEATED)
        repeats = Check.of("repeats", [self._wrong_refusal(refusing)])
        lines = self._wrong_lines(
            bool(limit.passed), won[0] if win.passed else None, refusing if repeats.passed else None
        )
        secret = self._secret(won, bool(scores.passed))
        return [secret, scores, repeats, win, limit, Check.of("wording", lines)]

    def _clues(self, game: Playthrough) -> list[Clue]:
        return self._layout.clues(game.misses)

    def _shown(self, game: Playthrough) -> str | None:
        """The secret that the end of this game shows."""

        def merit(code: str) -> tuple[int, bool]:
            return sum(clue.fits(code.zfill(4)[:4]) for clue in self._clues(game)), len(code) == 4

        shown = game.shown(-1) if game.turns else []
        return max(shown, key=merit) if len(shown) > 1 else next(iter(shown), None)

    def _lucky(self, game: Playthrough) -> bool:
        """Whether a blind guess may have won: it fits the clues before, and had a rare reply."""
        clues = self._layout.clues(_only_turn(game))
        return any(
            clues[index].wins
            or (
                self._shapes[shape(turn.printed)] < 3
                and not turn.fault
                and all(clue.fits(turn.typed) for clue in clues[:index])
            )
            for index, turn in enumerate(game.turns)
        )

    def _trimmed(self, game: Playthrough) -> Playthrough:
        """The game without the guesses that were typed after it ended, as at "Play again?"."""
        for index, turn in enumerate(game.turns[1:]):
            if game.reveals(index) and not self._layout.score(turn.printed):
                return Playthrough(game.seed, game.opening, game.turns[: index + 1], game.asides)
        return game

    def _won_games(self, scores_are_true: bool) -> list[Playthrough]:
        """Games won early, and on the last turn."""
        won, self._player.hung = [], False
        for turn in 1, min(LIMIT, len(self._typical.turns)):
            attempts = [(seed, None) for seed in range(MOST_TRIES_TO_WIN) if scores_are_true]
            # Failing that, a secret that one seed has shown twice will come a third time.
            shown = Counter((game.seed, self._shown(game)) for game in self._games)
            again = [pair for pair, count in shown.items() if count > 1 and pair[1]]
            for seed, secret in [*attempts, *again]:
                if not self._player.hung and (
                    game := self._player.win(seed, self._layout, turn, secret)
                ):
                    won.append(game)
                    break
        return won

    def _secret(self, won: list[Playthrough], scores_are_true: bool) -> Check:
        def find(game: Playthrough) -> str | None:
            if (shown := self._shown(game)) or not scores_are_true:
                return shown
            return found[0] if len(found := fitting(self._clues(game))) == 1 else None

        secrets = [*filter(None, map(find, self._lost)), *(game.last.typed for game in won)]
        if len({game.seed for game in self._lost + won}) < 2 or len(secrets) < 2:
            return Check("secret", "not tried", "Too few games showed their secrets.")
        for secret in filter(STRICT.fault, secrets):
            return Check("secret", "fail", f"Expected {LEGAL_SECRET}, but one secret was {secret}.")
        if len(set(secrets)) == 1:  # It may be drawn from the clock, or once for each process.
            time.sleep(CLOCK_TICK)
            self._player.program.stop()
            if find(self._player.lose(self._typical.seed)) == secrets[0]:
                why = f"Expected a new secret in each game, but it was always {secrets[0]}."
                return Check("secret", "fail", why)
        return Check("secret", "pass")

    def _wrong_score(self, game: Playthrough) -> str | None:
        clues, secret = self._clues(game), self._shown(game)
        if secret is None and not fitting(clues):
            listing = " ".join(clue.short for clue in clues)
            return f"Expected scores that some secret could give, but none gives {listing}."
        for clue, turn in zip(clues, game.turns, strict=False):
            if secret and not STRICT.fault(secret) and not clue.fits(secret):
                tried = f"Guessed {clue.guess} when the secret was {secret}"
                return _expected(tried, score(secret, clue.guess).words, turn)
        if game.last.fault and len(game.turns) < LIMIT:
            tried = f"Guessed {game.last.typed}" if game.turns else "Started a game"
            return _expected(tried, "it to go on", game.last)
        return None

    def _wrong_limit(self, game: Playthrough, won: list[Playthrough]) -> str | None:
        if (count := len(game.turns)) < LIMIT:
            tried = f"Missed {plural(count, 'time')}"
            return None if game.last.fault else _expected(tried, "another turn", game.last)
        tenth = game.turns[LIMIT - 1]
        says_won = won and _both_say(SAYS_WON, game, won[0])
        if count > LIMIT or tenth.fault or not self._shown(game) or says_won:
            return _expected("Missed ten times", "to lose and be shown the secret", tenth)
        return None

    def _wrong_win(self, game: Playthrough) -> str | None:
        tried = f"Guessed the secret, {game.last.typed}, on turn {len(game.turns)}"
        if game.last.fault or _both_say(SAYS_LOST, game, self._typical):
            return _expected(tried, "to win", game.last)
        for again in game.asides:
            found = self._layout.score("\n".join(game.news(again)))
            if found == (4, 0) or shape(again.printed) == shape(game.last.printed):
                return _expected(tried, "the game to end", game.last)
        return None

    def _wrong_refusal(self, game: Playthrough) -> str | None:
        first = game.asides[: len(REPEATED)]
        for aside in game.asides:
            if aside.fault or (not aside.waiting and len(self._typical.turns) > 2):
                scored = [each for each in first if self._layout.score(each.printed)]
                aside = [*scored, aside][0]
                return _expected(
                    f"Guessed {aside.typed}", "it to be refused, with no turn used", aside
                )
        # A refusal may hold numbers too, but they are the same each time.
        if len(scores := {self._layout.score(each.printed): each for each in first}) > 1:
            aside = next(each for found, each in scores.items() if found)
            return _expected(f"Guessed {aside.typed}", "it to be refused", aside)
        if (count := len(self._trimmed(game).turns)) < (usual := len(self._typical.turns)):
            return (
                f"Made guesses with a repeated digit, such as {REPEATED[0]}, and expected them to "
                f"use no turn, but the game then ended after {count} other guesses, not {usual}."
            )
        return None

    def _wrong_lines(
        self, ends_rightly: bool, won: Playthrough | None, refusing: Playthrough | None
    ) -> Iterator[str | None]:
        def reply(when: str, turn: Exchange, *lines: str) -> str | None:
            scored = wording.scored(self._layout.score(turn.printed))
            return wording.difference(when, [*scored, *lines], turn.printed)

        game = self._typical
        opening = [*wording.WELCOME, wording.prompt(1)]
        yield wording.difference("At the start", opening, game.opening.printed)
        for number, turn in enumerate(game.turns[: len(game.misses)], 1):
            yield reply(f"After guess {number}", turn, wording.prompt(number + 1))
        if ends_rightly:
            yield reply("After ten misses", game.last, *wording.lost(self._shown(game) or ""))
        if won:
            yield reply("After the right guess", won.last, wording.WON)
        if refusing and refusing.asides:
            lines, printed = [wording.REFUSED, wording.prompt(1)], refusing.asides[0].printed
            yield wording.difference(f"After the guess {REPEATED[0]}", lines, printed)
