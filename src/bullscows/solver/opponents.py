"""The computer as a player: its guesses at each level, and its evil scoring."""

import random
from collections.abc import Sequence

import numpy as np

from bullscows.rules import Clue, Rules
from bullscows.solver.advice import Adviser
from bullscows.solver.codes import candidates
from bullscows.solver.position import Position
from bullscows.work.budget import Budget

EASY_MEMORY = 2  # Clues.


def choose_guess(rules: Rules, clues: Sequence[Clue], level: str, budget: Budget) -> str:
    """The computer's next guess at this level of play. Some code must fit the clues."""
    if level == "perfect":
        return Adviser(budget).best(Position.of(rules, clues)).guess
    forgets = level == "easy" and not rules.hard
    choices = candidates(rules, clues[-EASY_MEMORY:] if forgets else clues)
    # Easy forgets scores, but not that it has tried a code.
    played = {clue.guess for clue in clues}
    drawn = random.sample(range(len(choices)), min(len(played) + 1, len(choices)))
    return min(map(choices.text, drawn), key=lambda guess: guess in played)


def most_evasive_secret(rules: Rules, clues: Sequence[Clue], guess: str) -> str:
    """A candidate whose score for this guess leaves the most candidates."""
    fitting = candidates(rules, clues)
    scores = fitting.scores(guess)
    # Ties go to the lowest-numbered score, and the win has the highest number.
    commonest = fitting.pick(scores == np.bincount(scores).argmax())
    return commonest.text(random.randrange(len(commonest)))
