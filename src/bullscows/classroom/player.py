"""Playing a pupil's game as a person would, through its input and output."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import permutations
from typing import NamedTuple

from bullscows.budget import Budget
from bullscows.classroom.child import Reply, run_game
from bullscows.classroom.functions import STRICT
from bullscows.classroom.program import Program
from bullscows.classroom.screen import BY_LABEL, Layout, codes, fitting, numerals, plain, shape
from bullscows.rules import Clue, Score, score
from bullscows.solver.book import book_for
from bullscows.solver.position import Position
from bullscows.solver.tree import every_code

LIMIT = 10
STEP_SECONDS = 5
CODES = every_code(STRICT)
# For questions before the game: tries, yes or no, a menu, a length, a name.
ANSWERS = ["10", "y", "yes", "1", "4", "Sam", "", "n", "no", "Y", "play", "start", "p", "2", "easy"]
ASKS_LENGTH = re.compile(r"(many digits|of digits|how long|length).*\s*\Z", re.IGNORECASE)
MAX_QUESTIONS, MAX_INTERRUPTIONS = 4, 8
PROBES = 12  # Games. True scores are all but sure to differ in so many.
SEARCH_SECONDS = 20
# Questions that may come at any time, and their answers. \1 is "y" or "yes", and \2 "n" or "no".
YES_OR_NO = r"\b(y|yes) ?(?:/|or) ?(no?)\b.*"
INTERRUPTIONS = {
    r"\W*(?:please )?(?:press|hit) \W*(?:enter|return|any)(?!.*\b(?:or|after)\b).*": "",
    rf".*\b(?:hint|give up)\b.*{YES_OR_NO}": r"\2",
    rf".*\b(?:continue|keep|carry on|guess again|another guess)\b.*{YES_OR_NO}": r"\1",
}


class Exchange(NamedTuple):
    """A line that we typed, and what the program did before it wanted another."""

    typed: str
    printed: str
    waiting: bool
    fault: str | None


@dataclass
class Playthrough:
    """One run of the game. `asides` are the lines that were not meant to use a turn."""

    seed: int
    opening: Exchange
    turns: list[Exchange] = field(default_factory=list)
    asides: list[Exchange] = field(default_factory=list)

    @property
    def last(self) -> Exchange:
        return self.turns[-1] if self.turns else self.opening

    @property
    def misses(self) -> list[tuple[str, str]]:
        """The guesses and their replies, but for the last, which need not have a score."""
        return [
            (turn.typed, turn.printed) for turn in self.turns[: min(len(self.turns), LIMIT) - 1]
        ]

    def shown(self, index: int) -> list[str]:
        """The codes in this turn's reply, other than our guesses."""
        typed = {turn.typed for turn in self.turns + self.asides}
        return [code for code in codes(self.turns[index].printed) if code not in typed]

    def reveals(self, index: int) -> bool:
        """Whether this turn's reply shows a code that the one before did not."""
        return index > 0 and bool(Counter(self.shown(index)) - Counter(self.shown(index - 1)))

    def news(self, exchange: Exchange) -> list[str]:
        """The lines of a reply, but for those that the opening has too, such as the rules."""
        old = self.opening.printed.splitlines()
        return [line for line in exchange.printed.splitlines() if line not in old]


class Player:
    """Plays one program. A seed gives the same secret each time, if it uses the random module."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.answers: list[str] = []
        self.hung = False  # Each hang costs time, so no more games are played than are needed.

    def find_the_game(self) -> Exchange | None:
        """Find the answers that lead to the first guess. If none do, what happens to a guess.

        A guess is the first line whose reply has numbers that differ from game to game, since
        rules with an example may look just like a score. Failing that, it is the first to look so.
        """
        if not (opening := self.start(0).opening).waiting:
            return opening
        failure, budget = self._type(guesses(0)[0]), Budget(SEARCH_SECONDS)
        routes, seen, look_right = [(list[str](), opening.printed)], {shape(opening.printed)}, []
        for answers, question in routes:
            self.answers, numbers = answers, set()
            for seed in range(PROBES):
                if not (self.hung or budget.is_spent) and self.start(seed).opening.waiting:
                    printed = self._type(guesses(seed)[0]).printed
                    numbers.add(tuple(re.findall(r"\d+", numerals(printed))))
                    if len(numbers) > 1:
                        return None
                    if any(None not in layout.counts(printed) for layout in BY_LABEL):
                        look_right.append(answers)
            choices = ["4", *ANSWERS] if ASKS_LENGTH.search(question) else ANSWERS
            for answer in choices if len(answers) < MAX_QUESTIONS else []:
                if not (self.hung or budget.is_spent) and self.start(0).opening.waiting:
                    reply = self._type(answer)
                    key = shape(re.sub(rf"\b{answer}\b", "", reply.printed, flags=re.IGNORECASE))
                    if reply.waiting and key not in seen:
                        seen.add(key)
                        routes.append(([*answers, answer], reply.printed))
        self.answers = look_right[0] if look_right else []
        return None if look_right else failure

    def start(self, seed: int) -> Playthrough:
        last = self._heard("", self.program.ask(partial(run_game, seed=seed), STEP_SECONDS))
        printed = last.printed
        for answer in self.answers:
            if last.waiting:
                printed += "\n" + (last := self._type(answer)).printed
        return Playthrough(seed, last._replace(printed=printed))

    def lose(self, seed: int, near: str | None = None, asides: Sequence[str] = ()) -> Playthrough:
        """Guess blindly until the game ends, or has had two guesses too many.

        The later guesses are `near` a code. The `asides` come first, and again after two turns.
        """
        game, planned = self.start(seed), guesses(seed)
        if near:
            planned[3:LIMIT] = near_misses(near, seed, planned)[: LIMIT - 3]
        last = game.opening
        for number, guess in enumerate(planned):
            for aside in {0: asides, 2: asides[:2]}.get(number, ()):
                if last.waiting:
                    game.asides.append(last := self._type(aside))
            if not last.waiting or (number >= LIMIT and game.reveals(number - 1)):
                break
            game.turns.append(last := self._type(guess))
        return game

    def win(self, seed: int, layout: Layout, turn: int, secret: str | None) -> Playthrough | None:
        """Guess the secret, on this turn or as soon after as it is certain, and then once more.

        With no `secret`, best play finds it. None if the game ends first, or its scores mislead.
        """
        game, known = self.start(seed), secret is not None
        best_play, clues = book_for(STRICT).strategy, list[Clue]()
        assert best_play

        def miss(guess: str) -> bool:
            if game.last.waiting:
                game.turns.append(self._type(guess))
                clues.append(Clue(guess, layout.score(game.last.printed) or Score(0, 0)))
            return game.last.waiting and (known or not clues[-1].wins)

        while secret is None:
            if (position := Position.of(STRICT, clues)).count == 1:
                [secret] = position.candidates.texts()
            elif not (node := best_play.follow(clues)) or not miss(node["guess"]):
                return None
        # One more miss shows that the same game is still going on.
        spare = near_misses(secret, seed, [clue.guess for clue in clues])
        if not all(map(miss, spare[: max(turn - 1 - len(clues), not known)])):
            return None
        if not game.last.waiting or not (known or fitting(clues) == [secret]):
            return None
        game.turns.append(self._type(secret))
        if game.last.waiting:
            game.asides.append(self._type(secret))
        return game

    def _type(self, line: str) -> Exchange:
        return self._heard(line, self.program.ask(line, STEP_SECONDS))

    def _heard(self, typed: str, reply: Reply) -> Exchange:
        """What came of a line, once any interruptions have been answered."""
        printed = plain(reply.printed)
        for _ in range(MAX_INTERRUPTIONS):
            if reply.state != "waiting" or (answer := _answer(plain(reply.printed))) is None:
                break
            reply = self.program.ask(answer, STEP_SECONDS)
            printed += "\n" + plain(reply.printed)
        self.hung |= reply.state == "stuck"
        return Exchange(typed, printed, reply.state == "waiting", reply.fault)


def _answer(printed: str) -> str | None:
    question = printed.rstrip().rpartition("\n")[2][:200]
    for pattern, answer in INTERRUPTIONS.items():
        if match := re.fullmatch(pattern, question, re.IGNORECASE):
            return match.expand(answer)
    return None


def guesses(seed: int) -> list[str]:
    # Not the seed itself, or a program that picks from the same list would pick the same.
    return random.Random(f"guesses {seed}").sample(CODES, LIMIT + 2)


def near_misses(secret: str, seed: int, used: list[str]) -> list[str]:
    """Guesses with the high scores that blind ones seldom get, one of each first."""
    other = next(digit for digit in "987654" if digit not in secret)
    near = sorted({"".join(digits) for digits in permutations(secret + other, 4)} - {secret, *used})
    random.Random(seed).shuffle(near := [code for code in near if not STRICT.fault(code)])
    return list(dict.fromkeys([*{score(secret, code): code for code in near}.values(), *near]))
