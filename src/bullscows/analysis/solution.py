"""`solve`: all that can be said about a list of clues."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from bullscows.analysis.conflict import Conflict, OtherRules, find_conflict, other_rules
from bullscows.analysis.reasoning import WordedStep, worded_steps
from bullscows.coach.steps import find_steps
from bullscows.play.solo import check_guess
from bullscows.reader.draft import GivenClue, read_clues
from bullscows.rules import BullsCowsError, Clue, InvalidCode, Rules, read_code
from bullscows.solver.advice import Adviser
from bullscows.solver.board import require_exact
from bullscows.solver.position import Position
from bullscows.solver.value import Value
from bullscows.text.language import N_, _, ngettext
from bullscows.text.words import counted, paragraph, quoted
from bullscows.work.budget import ADVICE_SECONDS, Budget, Progress

MAX_LISTED = 10_000
MAX_SHOWN = 12
MAX_OPTIONS = 100
# From this near the limit, a player wants to know that a win is safe.
LAST_TURNS = range(2, 6)

Spell = Callable[[str], str]  # Writes a code as the player does, perhaps in colours.


@dataclass(frozen=True)
class Solution:
    """The codes that fit some clues, the best next guess, and the reasoning."""

    rules: Rules
    clues: list[Clue]
    count: int
    candidates: list[str]  # Ascending; the first MAX_LISTED.
    best: str | None = None
    total: int | None = None  # None for an estimate, 0 once a clue has won.
    expected: float | None = None
    exact: bool = False
    conflict: Conflict | None = None
    turns_left: int | None = None
    wins: int | None = None  # Candidates that best play finds in time. None if not proved.
    assured: int = 0  # Those that `best` is known to find, proved best or not.
    best_possible: Value | None = None  # The best guess that could win, if `best` cannot.
    options: list[Value] = field(default_factory=list)
    rated: list[Value] = field(default_factory=list)  # The guesses that were asked about.

    @property
    def suspects(self) -> list[int]:
        """The numbers of the clues whose removal alone would end a conflict."""
        return [suspect.number for suspect in self.conflict.suspects] if self.conflict else []

    @cached_property
    def other_rules(self) -> OtherRules | None:
        """The rules that may have been meant, if no code fits or a guess has a digit outside."""
        if self.conflict:
            return self.conflict.other_rules
        is_outside = any(clue.guess.strip(self.rules.digits) for clue in self.clues)
        return other_rules(self.rules, self.clues) if is_outside else None

    @property
    def steps(self) -> list[WordedStep]:
        return worded_steps(self.rules, find_steps(self.rules, self.clues))

    @property
    def advice(self) -> list[str]:
        return self.advice_with(str)

    def summary_with(self, spell: Spell) -> str:
        """How many codes fit, and the first of them."""
        return f"{self.fitting}: {' '.join(self.first_codes(spell))}"

    @property
    def fitting(self) -> str:
        """How many codes fit, in words."""
        return ngettext("{count:,} code fits", "{count:,} codes fit", self.count)

    def first_codes(self, spell: Spell) -> list[str]:
        """The first few candidates, and then how many more there are."""
        codes = list(map(spell, self.candidates[:MAX_SHOWN]))
        if self.count > MAX_SHOWN:
            # Translators: this ends a list of codes that is cut short.
            codes.append(_("and {count:,} more", count=self.count - MAX_SHOWN))
        return codes

    def advice_with(self, spell: Spell) -> list[str]:
        """What to do next, in sentences, with a guess that could win if the best cannot."""
        other = self.best_possible if self.count > 1 else None
        alternative = [self._alternative(other, spell(other.guess))] if other else []
        return self.verdict_with(spell) + alternative

    def verdict_with(self, spell: Spell) -> list[str]:
        """The best guess, and what to expect of it. Empty if the clues conflict."""
        if self.best is None:
            return []
        best = spell(self.best)
        if self.total == 0:
            return [_("Solved: {guess} has already won.", guess=best)]
        ignored = (
            [_("No turn is left, so this ignores the guess limit.")] if self.turns_left == 0 else []
        )
        if self.count == 1:
            return [_("The secret must be {guess}.", guess=best), *ignored]
        start = (
            _("The best next guess is {guess}.", guess=best)
            if self.exact
            else _("A good next guess is {guess}.", guess=best)
        )
        lines = [start, *self._prospects(best)]
        if self.best_possible:
            if self.exact:
                why = _(
                    "{guess} cannot win itself, but it tells the {count:,} codes apart best.",
                    guess=best,
                    count=self.count,
                )
            else:
                why = _(
                    "{guess} cannot win itself, but it tells the {count:,} codes apart well.",
                    guess=best,
                    count=self.count,
                )
            lines.append(why)
        return lines + ignored

    def to_json(self) -> dict[str, Any]:
        keys = "count", "candidates", "best", "total", "expected", "exact", "suspects"
        lists = {"options": self.options, "rated": self.rated}
        return {
            "rules": self.rules.to_json(),
            "clues": [clue.to_json() for clue in self.clues],
            **{key: getattr(self, key) for key in (*keys, "turns_left", "wins")},
            "best_possible": self.best_possible and self.best_possible.to_json(),
            **{key: [each.to_json() for each in found] for key, found in lists.items() if found},
            "steps": [each.to_json() for each in self.steps],
        }

    def _prospects(self, best: str) -> Iterator[str]:
        if 0 < self.assured < self.count:
            yield (
                _(
                    "No guess is sure to win; {guess} wins for {wins:,} of the {count:,} codes.",
                    guess=best,
                    wins=self.assured,
                    count=self.count,
                )
                if self.exact
                else _(
                    "No sure win was found; "
                    "{guess} wins for at least {wins:,} of the {count:,} codes.",
                    guess=best,
                    wins=self.assured,
                    count=self.count,
                )
            )
            return
        if self.turns_left in LAST_TURNS:
            if self.wins == self.count:
                # Translators: {count} is a count in words, from two to five, here and in the next.
                yield _(
                    "{guess} is sure to win in your last {count} turns.",
                    guess=best,
                    count=counted(self.turns_left or 0),
                )
            else:
                yield _(
                    "No sure win was found in your last {count} turns.",
                    count=counted(self.turns_left or 0),
                )
        average = f"{self.expected:.2f}"
        if self.exact:
            # Translators: {average} is a decimal, such as 3.25.
            yield _(
                "Expect {average} more guesses on average, this one included (proved optimal).",
                average=average,
            )
        else:
            yield _(
                "Expect about {average} more guesses on average, this one included (an estimate).",
                average=average,
            )

    def _alternative(self, option: Value, guess: str) -> str:
        is_at_risk = 0 < option.assured < self.count
        if is_at_risk and option.exact:
            # Translators: "could win" means that it could be the secret, and so win at once.
            wording = N_(
                "The best guess that could win is {guess}, "
                "which wins for {wins:,} of the {count:,} codes."
            )
        elif is_at_risk:
            wording = N_(
                "A good guess that could win is {guess}, "
                "which wins for at least {wins:,} of the {count:,} codes."
            )
        elif option.exact:
            wording = N_(
                "The best guess that could win is {guess}, with {average} more guesses on average."
            )
        else:
            wording = N_(
                "A good guess that could win is {guess}, "
                "with about {average} more guesses on average."
            )
        average = f"{option.expected:.2f}"
        return _(wording, guess=guess, wins=option.assured, count=self.count, average=average)


def solve(
    clues: Iterable[GivenClue] = (),
    rules: Rules | str | None = None,
    *,
    seconds: float | None = ADVICE_SECONDS,
    progress: Progress | None = None,
    top: int = 0,
    guesses: Sequence[str] = (),
) -> Solution:
    """Find the candidates and the best next guess.

    `top` lists that many of the best guesses in `options`, and each of `guesses` is `rated`.
    Without `rules`, the classic ones apply, at the length of the clues. Each clue has used a turn.
    After `seconds` the best guess so far is returned as an estimate; None waits for the proof.
    """
    budget = Budget(seconds)
    if type(top) is not int or not 0 <= top <= MAX_OPTIONS:
        raise BullsCowsError(f"The number of best guesses to list must be 0 to {MAX_OPTIONS}.")
    return solution_of(*read_clues(clues, rules), budget, progress, top, guesses)


def solution_of(
    rules: Rules,
    clues: Sequence[Clue],
    budget: Budget,
    progress: Progress | None = None,
    top: int = 0,
    guesses: Sequence[str] = (),
) -> Solution:
    """Do as `solve` does, for clues that have been read."""
    if not isinstance(guesses, list | tuple) or len(guesses) > MAX_OPTIONS:
        raise BullsCowsError(f"The guesses to rate must be a list of at most {MAX_OPTIONS} codes.")
    asked = [guess_to_rate(entry, rules, clues) for entry in guesses]
    position = Position.of(rules, clues)
    listing = position.candidates.texts(MAX_LISTED)
    known = Solution(rules, list(clues), position.count, listing, turns_left=position.turns_left)
    if not position.count:
        return replace(known, conflict=find_conflict(rules, clues))
    if budget.seconds is None:
        require_exact(rules, position.count)
    if winner := next((clue.guess for clue in clues if clue.wins), None):
        return replace(known, best=winner, total=0, expected=0.0, exact=True, wins=1)
    adviser = Adviser(budget, progress)
    best = adviser.best(position)
    return replace(
        known,
        best=best.guess,
        total=best.total,
        expected=best.expected,
        exact=best.exact,
        wins=best.wins,
        assured=best.assured,
        best_possible=None if best.possible else adviser.best_possible(position, best),
        options=adviser.top(position, top, best) if top else [],
        rated=adviser.rated(position, asked, best),
    )


def guess_to_rate(entry: str, rules: Rules, clues: Sequence[Clue]) -> str:
    """The guess to rate. Raises InvalidCode if the rules forbid it after these clues."""
    try:
        check_guess(guess := read_code(entry, rules), rules, tuple(clues))
    except InvalidCode as refusal:
        # Translators: {entry} is what someone typed, in quotes. The reason follows.
        start = _("Cannot rate {entry}.", entry=quoted(str(entry)))
        raise InvalidCode(paragraph([start, str(refusal)])) from None
    return guess
