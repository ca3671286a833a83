"""Puzzles: a few clues with exactly one solution, none needless and none the answer itself."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from bullscows.analysis.hints import step_hint
from bullscows.analysis.reasoning import WordedStep, worded_steps
from bullscows.coach.claims import AT, OUT, by_the_rules, has
from bullscows.coach.constraints import PUZZLE_LEVELS, Technique
from bullscows.coach.evidence import as_set, pare_down
from bullscows.coach.hints import puzzle_tips
from bullscows.coach.reasoner import Reasoner, first_tier
from bullscows.coach.steps import Step, find_steps, reason_through
from bullscows.play.fit import why
from bullscows.play.state import Hint
from bullscows.rules import CLASSIC, BullsCowsError, Clue, InvalidRules, Rules, read_code, score
from bullscows.solver.codes import all_codes
from bullscows.text.language import N_, _, ngettext
from bullscows.text.words import listed, paragraph

MAX_PUZZLES = 1000
SHEET_PUZZLES = 8  # These fill one page.
DRAFTS = 8  # Of a puzzle with no level. The one that best yields to the first tier is kept.
MAX_REDRAFTED_BOARD = 50_000
MAX_REPEATS = 50  # Puzzles already in the set, drawn in a row, before giving up.
MAX_TRIES = 400  # Drafts in a row that miss the level, before giving up.
MAX_DRAFTED_CODES = 100_000_000  # The same, counted in codes, for a large board.

MAX_SUPPOSINGS = 3  # In a puzzle made to be hard. More is a chore.
# Translators: easy, medium and hard are the levels of a puzzle.
LEVEL_TITLES = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}
LEVEL_LABELS = {"easy": N_("easy"), "medium": N_("medium"), "hard": N_("hard")}
NO_MORE_HINTS = N_("That was the last hint. Put them all together!")


@dataclass(frozen=True)
class Puzzle:
    """Clues that just one code fits."""

    rules: Rules
    clues: list[Clue]
    answer: str

    @cached_property
    def _steps(self) -> list[Step]:
        return find_steps(self.rules, self.clues)

    @property
    def steps(self) -> list[WordedStep]:
        """The reasoning that leads from the clues to the answer."""
        return worded_steps(self.rules, self._steps)

    @cached_property
    def _techniques(self) -> list[Technique]:
        """How each thing was found on the way to the answer, whether or not the key tells it."""
        return [finding.technique for finding in reason_through(self.rules, self.clues).findings]

    @property
    def level(self) -> str:
        """The level of the hardest technique that it needs."""
        return max((each.level for each in self._techniques), key=PUZZLE_LEVELS.index)

    @property
    def reasoning(self) -> list[str]:
        """The text of each step."""
        return [step.text for step in self.steps]

    def hints(self) -> list[Hint]:
        """The hints, in the order in which they are given."""
        tips = puzzle_tips(self.rules, self.clues, self._steps)
        return [step_hint(self.rules, tip) for tip in tips]

    def objection(self, code: str) -> str | None:
        """Why a legal code is not the answer, or None if it is."""
        return (
            None if code == self.answer else paragraph([_("Not that one."), why(code, self.clues)])
        )

    def ending(self, solved: bool) -> str:
        ending = _("The code is {answer}. Here is why:", answer=self.answer)
        return paragraph([_("Correct!"), ending]) if solved else ending

    def to_json(self) -> dict[str, Any]:
        return {
            "clues": [clue.to_json() for clue in self.clues],
            "answer": self.answer,
            "level": self.level,
            "steps": [step.to_json() for step in self.steps],
        }


def worked_example(rules: Rules) -> Puzzle:
    """A short puzzle to learn from, under the named rules that are most like these."""
    if rules.repeats:
        name, answer, guesses = "mastermind", "2522", ("4111", "5221", "2422")
    elif rules.length > 3:
        name, answer, guesses = "classic", "4018", ("9276", "9402", "4218")
    else:
        name, answer, guesses = "easy", "134", ("879", "319", "174")
    return Puzzle(Rules.named(name), [Clue(each, score(answer, each)) for each in guesses], answer)


class Attempt(NamedTuple):
    """A player's progress with a puzzle, in the terminal or the browser."""

    puzzle: Puzzle
    hints_taken: int = 0
    end: str | None = None  # "solved" or "shown".
    remark: str | None = None  # The answer to the last action.

    def after(self, action: str, entry: str = "") -> "Attempt":
        """Take a `hint`, ask `why`, `give-up`, or else answer. A bad code raises InvalidCode."""
        if action == "give-up":
            return self._replace(end="shown", remark=None)
        if action == "hint":
            hints = self.puzzle.hints()
            if self.hints_taken >= len(hints):
                return self._replace(remark=_(NO_MORE_HINTS))
            return self._replace(
                hints_taken=self.hints_taken + 1, remark=hints[self.hints_taken].text
            )
        code = read_code(entry, self.puzzle.rules)
        if action == "why":
            return self._replace(remark=why(code, self.puzzle.clues))
        wrong = self.puzzle.objection(code)
        return self._replace(remark=wrong, end=self.end if wrong else "solved")


def random_seed() -> int:
    """The number of a new set."""
    return random.SystemRandom().randrange(1_000_000)


def puzzles(
    rules: Rules | str = CLASSIC, count: int = 1, level: str | None = None, seed: int | None = None
) -> list[Puzzle]:
    """Different puzzles, each with `.clues`, `.answer`, `.level` and `.steps`.

    A seed gives the same set again, and a longer set from it starts with the shorter one.
    """
    rules = Rules.of(rules)
    _check(rules, count, level, seed)
    generator = random.Random(seed)
    found: dict[frozenset[Clue], Puzzle] = {}
    while len(found) < count:
        offers = _at_level(rules, level, generator) if level else _of_any_level(rules, generator)
        puzzle = next((each for each in offers if frozenset(each.clues) not in found), None)
        if puzzle is None:
            raise InvalidRules(_shortage(len(found)))
        found[frozenset(puzzle.clues)] = puzzle
    return list(found.values())


def _check(rules: Rules, count: object, level: object, seed: object) -> None:
    if type(count) is not int or not 1 <= count <= MAX_PUZZLES:
        raise BullsCowsError(f"The count must be a whole number from 1 to {MAX_PUZZLES:,}.")
    if level is not None and level not in PUZZLE_LEVELS:
        raise BullsCowsError(
            f"The level must be {listed(map(repr, [*PUZZLE_LEVELS, None]), 'or')}."
        )
    if seed is not None and (type(seed) is not int or seed < 0):
        raise BullsCowsError("The seed must be a whole number from 0 up, or None for a new set.")
    if rules.hard:
        raise InvalidRules(
            "Hard mode restricts guesses, and a puzzle has none. "
            "For harder puzzles, choose the level hard."
        )
    if rules.size < 2:
        raise InvalidRules("These rules allow only one code, so they make no puzzle.")


def _shortage(count: int) -> str:
    if not count:
        return _("These rules gave no puzzle of that level. Choose another level, or other rules.")
    return ngettext(
        "These rules gave only {count:,} different puzzle of that kind. "
        "Ask for fewer, or allow more codes.",
        "These rules gave only {count:,} different puzzles of that kind. "
        "Ask for fewer, or allow more codes.",
        count,
    )


def _of_any_level(rules: Rules, generator: random.Random) -> Iterator[Puzzle]:
    drafts = DRAFTS if rules.size <= MAX_REDRAFTED_BOARD else 1
    yield max((_draft(rules, generator) for _attempt in range(drafts)), key=_appeal)
    for _attempt in range(MAX_REPEATS - 1):
        yield _draft(rules, generator)


def _at_level(rules: Rules, level: str, generator: random.Random) -> Iterator[Puzzle]:
    tries = min(MAX_TRIES, MAX_DRAFTED_CODES // rules.size)
    for attempt in range(tries):
        puzzle = _draft(rules, generator)
        # Some boards seldom give a handful of clues, so that wish is dropped halfway.
        if (_has_a_handful(puzzle) or attempt > tries // 2) and _is_at_level(puzzle, level):
            yield puzzle


def _is_at_level(puzzle: Puzzle, level: str) -> bool:
    # Supposing is the slow part, so most drafts are judged without it.
    reasoner = Reasoner(puzzle.rules, list(enumerate(puzzle.clues, 1)))
    known = reasoner.exhaust("easy" if level == "easy" else "medium").known
    if ((known & AT).bit_count() == puzzle.rules.length) == (level == "hard"):
        return False
    used = puzzle._techniques
    fair = Technique.SEARCH not in used and used.count(Technique.SUPPOSING) <= MAX_SUPPOSINGS
    return fair and puzzle.level == level


def _has_a_handful(puzzle: Puzzle) -> bool:
    return 3 <= len(puzzle.clues) <= puzzle.rules.length + 2


def _draft(rules: Rules, generator: random.Random) -> Puzzle:
    """A random puzzle: clues are drawn until one code is left, then the needless ones dropped."""
    codes = all_codes(rules)
    index = generator.randrange(len(codes))
    answer = codes.text(index)
    others = np.arange(len(codes)) != index
    unwanted = as_set(others)
    clues: list[Clue] = []
    fits = {}
    while others.any():
        # Guessing a candidate always rules it out, so this ends. Other guesses make plainer clues.
        pool = np.flatnonzero(others) if len(clues) > 2 * rules.length else range(len(codes))
        guess = codes.text(int(pool[generator.randrange(len(pool))]))
        if guess != answer:
            clues.append(Clue(guess, score(answer, guess)))
            fits[len(clues) - 1] = as_set(mask := codes.fit(clues[-1]))
            others &= mask
    return Puzzle(rules, [clues[i] for i in pare_down(fits, unwanted)], answer)


def _appeal(puzzle: Puzzle) -> tuple[bool, int, int]:
    """Sorts drafts: a handful of clues, then more reached by simple steps, then fewer clues."""
    known = first_tier(puzzle.rules, puzzle.clues) & ~by_the_rules(puzzle.rules)
    reached = sum(bool(known & has(digit)) for digit in puzzle.answer)
    reached += (known & (OUT | AT)).bit_count()
    return _has_a_handful(puzzle), reached, -len(puzzle.clues)
