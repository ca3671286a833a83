"""Someone's guessing program, played against every secret to make a strategy of it.

Asking a bot once at each position is quick, and right if it decides from its arguments alone.
Whole games then test that. A bot that plays them differently is measured game by game.
"""

import inspect
import random
import re
import reprlib
import time
from collections.abc import Callable, Iterator
from types import CodeType
from typing import NamedTuple, TypeVar

from bullscows.analysis.tracebacks import describe_error, last_own_frame, place
from bullscows.rules import BullsCowsError, Clue, Rules, score
from bullscows.solver.tree import (
    Strategy,
    Tree,
    after,
    every_code,
    illegal_guess,
    out_of_guesses,
    outcomes,
)
from bullscows.text.words import tidy, visible
from bullscows.work.budget import Budget, Progress

T = TypeVar("T")
Bot = Callable[[list[Clue], list[str]], object]
Asked = tuple[list[Clue], list[str]]  # A bot's arguments.

MAX_BOT_GUESSES = 50
TIMED_GAMES = 3
MAX_TEST_GAMES = 300
MAX_MINUTES = 10  # For measuring game by game.
FORM = "def guess(clues, candidates)"
MAIN_BLOCK = 'Code that plays by itself belongs under if __name__ == "__main__":'
ADVICE = {
    EOFError: f"A bot cannot ask for input. {MAIN_BLOCK}",
    SystemExit: f"A bot cannot end the program. {MAIN_BLOCK}",
}
RETURN_IT = "Return the guess, do not print it."
TOO_SLOW = (
    "The bot keeps something between calls, so it must be measured game by game, and that would "
    "take about {:,.0f} minutes. Let it decide from its arguments: the turn is len(clues) + 1."
)
CARRIES_OVER = (
    "The bot keeps something from one game to the next, so it has no one average. Reset that when "
    "`clues` is empty."
)
UNREPEATABLE = (
    "It plays the same game differently each time, so it cannot be measured if it also remembers "
    "its own guesses. Take them from `clues`, or draw with the functions of the random module."
)


class BotFailed(BullsCowsError):
    """A bot that cannot be loaded, or does not find every secret by legal guesses."""


class Measured(NamedTuple):
    strategy: Strategy
    random: bool  # If so, the strategy is one sample of its choices.
    stateful: bool


class Trial:
    """One bot on one board. `load` gives it as it is at the start of a game.

    This seeds the random module by position, so that a bot which draws from it can be replayed.
    """

    def __init__(self, load: Callable[[], Bot], rules: Rules, progress: Progress | None = None):
        self._load, self._rules, self._progress = load, rules, progress or (lambda _: None)
        self._codes, self._seed = every_code(rules), random.random()
        self._limit = min(rules.max_guesses or MAX_BOT_GUESSES, MAX_BOT_GUESSES)
        self._draws = self._varies = False
        self._fitting: dict[tuple[Clue, ...], list[str]] = {}
        self._last_asked = self._codes

    def play(self, secret: str) -> Iterator[Clue]:
        """The clues of one game, as they come."""
        self._restart()
        clues, candidates = list[Clue](), self._codes
        while not (clues and clues[-1].wins):
            guess = self._ask(clues, candidates)
            yield (clue := Clue(guess, score(secret, guess)))
            clues.append(clue)
            if (known := tuple(clues)) not in self._fitting:
                self._fitting[known] = list(filter(clue.fits, candidates))
            candidates = self._fitting[known]

    def measure(self) -> Measured:
        first, started = self._game(self._codes[-1]), time.monotonic()
        tree = self._quick_tree()
        holds = tree and self._holds(tree, Budget(max(1, (time.monotonic() - started) / 4)))
        tree = tree if tree and holds else self._tree_by_games(tree)
        if not (self._varies or self._follows(first, tree)):
            raise BotFailed(CARRIES_OVER)
        stateful = not (holds or self._varies)
        return Measured(Strategy(self._rules, tree), self._draws or self._varies, stateful)

    def _quick_tree(self) -> Tree | None:
        self._restart()
        try:
            return self._grow([([], self._codes)], by_games=False)
        except BotFailed:
            pass
        self._game(self._last_asked[0])  # It fails again, unless our order of asking was why.
        return None

    def _tree_by_games(self, quick: Tree | None) -> Tree:
        started = time.monotonic()
        games = [self._game(self._codes[-1]) for _ in range(TIMED_GAMES)]
        minutes = (time.monotonic() - started) / len(games) * len(self._codes) / 60
        self._varies = any(game != games[0] for game in games)
        if quick and self._varies and minutes > 1:  # Its own randomness explains the difference.
            return quick
        if minutes > MAX_MINUTES:
            raise BotFailed(TOO_SLOW.format(minutes))
        self._restart()
        return self._grow([([], self._codes)], by_games=True)

    def _grow(self, path: list[Asked], by_games: bool) -> Tree:
        """The tree from the last of these positions, which lead to it."""
        clues, candidates = path[-1]
        guess = self._ask(clues, candidates)
        branches: dict[str, Tree] = {}
        for clue, part in outcomes(guess, candidates):
            if by_games and branches:  # The bot has gone on since, so lead it here in a new game.
                self._restart()
                again = [self._ask(*asked) for asked in path]
                self._varies |= again != [each.guess for each in (*clues, clue)]
            branches[clue.score.short] = self._grow([*path, ([*clues, clue], part)], by_games)
        return {"guess": guess, "next": branches}

    def _holds(self, tree: Tree, budget: Budget) -> bool:
        """Whether whole games go as the tree says. A slow bot plays just one."""
        secrets = random.Random(0).sample(self._codes, min(len(self._codes), MAX_TEST_GAMES))
        return all(
            self._follows(self._game(secret), tree)
            for count, secret in enumerate(secrets)
            if count == 0 or not budget.is_spent
        )

    def _follows(self, game: list[Clue], tree: Tree) -> bool:
        node = Strategy(self._rules, tree).follow(game[:-1])
        return node is not None and node["guess"] == game[-1].guess

    def _game(self, secret: str) -> list[Clue]:
        return list(self.play(secret))

    def _restart(self) -> None:
        try:
            self._bot = self._seeded(self._load)
        except BotFailed:
            raise
        except (Exception, SystemExit) as error:
            reason = f"{describe_error(error, 'The file')}\n{ADVICE.get(type(error), '')}"
            raise BotFailed(f"The bot cannot be loaded: {reason.strip()}") from error

    def _seeded(self, function: Callable[[], T], clues: list[Clue] | None = None) -> T:
        random.seed(f"{self._seed} {clues}")
        before = random.getstate()
        result = function()
        self._draws = self._draws or random.getstate() != before
        return result

    def _ask(self, clues: list[Clue], candidates: list[str]) -> str:
        self._progress(after(clues))
        self._last_asked = candidates
        if len(clues) == self._limit:
            raise self._failure(clues, f"{self._place}: {out_of_guesses(self._limit, candidates)}")
        try:  # It gets copies, which it is free to change.
            answer = self._seeded(lambda: self._bot(list(clues), list(candidates)), clues)
        except (Exception, SystemExit) as error:
            reason = describe_error(error, self._place)
            raise self._failure(clues, reason, _advice(error, clues, self._clues_name)) from error
        if not isinstance(answer, str):
            wanted = f'a code in a string, such as "{candidates[0]}"'
            reason = f"{self._place}: it returned {visible(reprlib.repr(answer))}, not {wanted}."
            prints = answer is None and self._code and "print" in self._code.co_names
            raise self._failure(clues, reason, RETURN_IT if prints else "")
        if fault := illegal_guess(guess := tidy(str(answer)), self._rules, clues):
            raise self._failure(clues, f"{self._place}: {fault}")
        return guess

    def _failure(self, clues: list[Clue], reason: str, advice: str = "") -> BotFailed:
        varies = UNREPEATABLE if self._varies else ""
        lines = f"{after(clues)}, the bot failed.", reason, advice, varies
        return BotFailed("\n".join(filter(None, lines)))

    @property
    def _code(self) -> CodeType | None:
        return getattr(inspect.unwrap(self._bot), "__code__", None)

    @property
    def _clues_name(self) -> str:
        """What the bot calls its first argument."""
        code = self._code
        return code.co_varnames[0] if code and code.co_argcount == 2 else "clues"

    @property
    def _place(self) -> str:
        code = self._code
        return place(code.co_filename, code.co_firstlineno) if code else reprlib.repr(self._bot)


def _advice(error: BaseException, clues: list[Clue], clues_name: str) -> str:
    if not (frame := last_own_frame(error)):
        return f"It must be like {FORM}." if isinstance(error, TypeError) else ""
    uses_clues = clues_name in re.findall(r"\w+", frame.line or "")
    if isinstance(error, IndexError | ValueError) and uses_clues and not clues:
        return f"`{clues_name}` is empty on the first turn."
    if isinstance(error, AttributeError) and isinstance(error.obj, Clue):
        return "A clue has .guess, .bulls and .cows."
    return ADVICE.get(type(error), "")
