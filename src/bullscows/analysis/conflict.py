"""Clues that no code fits: which one might be mistyped, and what it could have been."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bullscows.rules import ALL_DIGITS, Clue, InvalidClue, InvalidRules, Rules, Score
from bullscows.solver.codes import all_codes, candidates, numbered_score
from bullscows.text.language import ENGLISH, N_, _, spoken
from bullscows.text.words import listed

# Other games give the two numbers in other ways: each note, with what such a score would mean.
OTHER_MEANINGS: dict[str, Callable[[int, int], Score]] = {
    N_("The clues would all fit with the bulls and the cows swapped."): (
        lambda first, second: Score(second, first)
    ),
    N_(
        "The clues would all fit if the first number were all the digits found, "
        "and the second those of them in place."
    ): lambda first, second: Score(second, first - second),
}


class Suspect(NamedTuple):
    """A clue whose removal alone leaves a candidate."""

    number: int  # Counted from 1.
    clue: Clue
    could_be: list[Score]  # The scores that would fit, the closest to the given one first.

    @property
    def sentence(self) -> str:
        # In other languages a B may be a cow, and their scores are short in words too.
        scores = self.clue.score, *self.could_be
        given, *others = (each.short if spoken() == ENGLISH else each.words for each in scores)
        return _(
            "Clue {number}: {guess} was given {score}, and could have been {others}.",
            number=self.number,
            guess=self.clue.guess,
            score=given,
            others=listed(others, "or"),
        )


class OtherRules(NamedTuple):
    """Rules under which every clue would fit, unlike those that were chosen."""

    rules: Rules
    chosen: Rules

    @property
    def note(self) -> str:
        if self.rules.digits == self.chosen.digits:
            return _("The clues would all fit if the secret could repeat a digit.")
        # Translators: {code} is such as "4 different digits from 0 to 9".
        return _(
            "The clues would all fit if the secret were {code}.", code=self.rules.code_in_words
        )

    @property
    def digits(self) -> str:
        """The digits as they are typed: `0-5`."""
        digits = self.rules.digits
        return f"{digits[0]}-{digits[-1]}" if digits in ALL_DIGITS else digits


class Conflict(NamedTuple):
    """Why no code fits some clues, as far as can be told."""

    suspects: list[Suspect]
    other_rules: OtherRules | None
    other_meanings: tuple[str, ...] = ()  # The notes of those under which every clue would fit.

    @property
    def headline(self) -> str:
        if self.suspects:
            return _("No code fits all these clues. If just one score is wrong, it is among these:")
        return _("No code fits all these clues, and changing any one score is not enough.")

    @property
    def notes(self) -> list[str]:
        """What else would make every clue fit."""
        return [*self.other_meanings, *([self.other_rules.note] if self.other_rules else [])]

    @property
    def lines(self) -> list[str]:
        return [self.headline, *(f"  {suspect.sentence}" for suspect in self.suspects), *self.notes]


class ConflictingClues(InvalidClue):
    """Clues that no code fits, where one is needed."""

    def __init__(self, conflict: Conflict) -> None:
        super().__init__(conflict)
        self.conflict = conflict

    def __str__(self) -> str:
        return "\n".join(self.conflict.lines)


def find_conflict(rules: Rules, clues: Sequence[Clue]) -> Conflict:
    """Look for single wrong clues, and for other readings under which all would fit."""
    # One pass, keeping the codes that have missed one clue at most.
    codes = all_codes(rules)
    missed = np.zeros(len(codes), np.uint16)
    for number, clue in enumerate(clues, 1):
        fits = codes.fit(clue)
        keep = fits | (missed == 0)
        codes, missed = codes.pick(keep), np.where(fits, missed, number)[keep]
    suspects = []
    for number in sorted(set(missed.tolist()) - {0}):
        clue = clues[number - 1]
        numbers = np.unique(codes.pick(missed == number).scores(clue.guess))
        scores = [numbered_score(each, rules.length) for each in numbers]
        scores.sort(key=lambda each: abs(each.bulls - clue.bulls) + abs(each.cows - clue.cows))
        suspects.append(Suspect(number, clue, scores))
    meanings = tuple(
        _(note) for note, meant in OTHER_MEANINGS.items() if _fit_as(meant, rules, clues)
    )
    return Conflict(suspects, other_rules(rules, clues), meanings)


def _fit_as(meant: Callable[[int, int], Score], rules: Rules, clues: Sequence[Clue]) -> bool:
    reread = [Clue(clue.guess, meant(*clue.score)) for clue in clues]
    return all(clue.cows >= 0 for clue in reread) and len(candidates(rules, reread)) > 0


def other_rules(rules: Rules, clues: Sequence[Clue]) -> OtherRules | None:
    """The nearest other rules that have every guess's digits, and under which some code fits."""
    used = {digit for clue in clues for digit in clue.guess}
    shifted = ALL_DIGITS[int(min(used, default=0)) :][: len(rules.digits)]  # 0-5 for 1-6.
    widened = "".join(sorted(used | {*rules.digits}))
    for digits in dict.fromkeys([rules.digits, shifted, widened, ALL_DIGITS]):
        for repeats in sorted({rules.repeats, True}) if used <= {*digits} else []:
            with suppress(InvalidRules):  # That board is too large to list, or has no code.
                other = replace(rules, digits=digits, repeats=repeats)
                if other != rules and len(candidates(other, clues)):
                    return OtherRules(other, rules)
    return None
