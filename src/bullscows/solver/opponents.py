"""The computer as a player: its guesses at each level, and its evil scoring."""

import random
from collections.abc import Sequence

import numpy as np

from bullscows.rules import Clue, Rules
from bullscows.solver.advice import DEFAULT_SECONDS, Adviser, deadline_in
from bullscows.solver.codes import candidates

EASY_MEMORY = 2  # Clues.


def choose_guess(rules: Rules, clues: Sequence[Clue], level: str) -> str:
    """Some code must fit the clues."""
    if level == "perfect":
        deadline = deadline_in(DEFAULT_SECONDS)
        return Adviser(rules).advise(clues, candidates(rules, clues), deadline).best
    choices = candidates(rules, clues[-EASY_MEMORY:] if level == "easy" else clues)
    played = {clue.guess for clue in clues}
    while (guess := choices.text(random.randrange(len(choices)))) in played:
        pass  # Easy forgets scores, but not that it has tried a code. The secret is never tried.
    return guess


def most_evasive_secret(rules: Rules, clues: Sequence[Clue], guess: str) -> str:
    """A candidate whose score for this guess leaves the most candidates."""
    fitting = candidates(rules, clues)
    scores = fitting.scores(guess)
    # Ties go to the lowest-numbered score, and the win has the highest number.
    return fitting.text(random.choice(np.flatnonzero(scores == np.bincount(scores).argmax())))
