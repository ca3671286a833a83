"""Measuring a bot's file. This runs in the sandbox or, for a trusted bot, in our own process."""

import random
from typing import Any

from bullscows.analysis.bots import FORM, Bot, BotFailed, Trial
from bullscows.classroom.inside.script import Script
from bullscows.rules import Rules
from bullscows.text.words import visible
from bullscows.work.budget import Progress


def measure(script: Script, rules: Rules, secret: str | None, progress: Progress) -> dict[str, Any]:
    """Play a bot against one secret or, if `secret` is None, against every secret.

    The result can be sent as JSON. It has the `guesses` of the one game, or the `tree` of the bot's
    whole strategy. If the bot fails, it has the `failure` and any guesses made before that.
    """

    def load_bot() -> Bot:
        progress("While loading")
        bot: Bot | None = getattr(script.run("bullscows_bot"), "guess", None)
        if not callable(bot):
            name = visible(script.path.name)
            raise BotFailed(f"{name} has no function named guess. It needs one like {FORM}.")
        return bot

    # A bot that draws at random then gets the same figures each time, and plays a single game just
    # as it played that secret when it was measured.
    random.seed(0)
    trial, guesses = Trial(load_bot, rules, progress), []
    try:
        if secret is None:
            strategy, is_random, is_stateful = trial.measure()
            return {"tree": strategy.tree, "random": is_random, "stateful": is_stateful}
        for clue in trial.play(secret):
            guesses.append(clue.guess)  # One by one, to keep them if the bot then fails.
    except BotFailed as failure:
        needs_more = isinstance(failure.__cause__, ModuleNotFoundError)
        return {"guesses": guesses, "failure": str(failure), "needs_more": needs_more}
    return {"guesses": guesses}
