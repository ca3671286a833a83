"""Measuring a bot's file: inside the interpreter, or for a trusted one, in our own process."""

import random
from typing import Any

from bullscows.analysis.bots import FORM, Bot, BotFailed, Trial
from bullscows.classroom.inside.script import Script
from bullscows.rules import Rules
from bullscows.text.words import visible
from bullscows.work.budget import Progress


def measure(script: Script, rules: Rules, secret: str | None, progress: Progress) -> dict[str, Any]:
    """As JSON: the bot's `tree`, or its `guesses` against this secret, or its `failure`."""

    def load_bot() -> Bot:
        progress("While loading")
        bot: Bot | None = getattr(script.run("bullscows_bot"), "guess", None)
        if not callable(bot):
            name = visible(script.path.name)
            raise BotFailed(f"{name} has no function named guess. It needs one like {FORM}.")
        return bot

    random.seed(0)  # So the same file gets the same figures, and its one game is among them.
    trial, guesses = Trial(load_bot, rules, progress), []
    try:
        if secret is None:
            strategy, is_random, is_stateful = trial.measure()
            return {"tree": strategy.tree, "random": is_random, "stateful": is_stateful}
        for clue in trial.play(secret):
            guesses.append(clue.guess)  # One by one, so that they outlast a failure.
    except BotFailed as failure:
        needs_more = isinstance(failure.__cause__, ModuleNotFoundError)
        return {"guesses": guesses, "failure": str(failure), "needs_more": needs_more}
    return {"guesses": guesses}
