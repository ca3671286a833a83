"""Measuring bots' files. The jobs here run in the bot's own process."""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bullscows.analysis.bots import FORM, Bot, BotFailed, Measured, Trial
from bullscows.classroom.child import Host, Reply
from bullscows.classroom.program import Program
from bullscows.rules import Clue, Rules
from bullscows.words import visible


class BotResult(NamedTuple):
    """How a bot did: against every secret, or in one game, whose clues these are."""

    file: str
    measured: Measured | None
    clues: list[Clue]
    fault: str | None


def try_bot(
    program: Program,
    rules: Rules,
    secret: str | None,
    seconds: float,
    watch: Callable[[Reply], None],
) -> BotResult:
    reply = program.ask(partial(_try, rules=rules, secret=secret), seconds, watch)
    if reply.fault:
        fault = f"{reply.step or 'At the start'}, the bot was stopped.\n{reply.fault}"
        return BotResult(program.file, None, [], fault)
    return BotResult(program.file, *reply.value)


def _try(
    host: Host, rules: Rules, secret: str | None
) -> tuple[Measured | None, list[Clue], str | None]:
    random.seed(0)  # So the same file gets the same figures, and its one game is among them.
    trial = Trial(partial(_load, host), rules, progress=host.step)
    clues: list[Clue] = []
    try:
        if secret is None:
            return trial.measure(), clues, None
        for clue in trial.play(secret):
            clues.append(clue)  # One by one, so that they outlast a failure.
    except BotFailed as failure:
        return None, clues, str(failure)
    return None, clues, None


def _load(host: Host) -> Bot:
    host.step("While loading")
    host.run("bullscows_bot")
    bot: Bot | None = getattr(host.module, "guess", None)
    if not callable(bot):
        name = visible(Path(host.path).name)
        raise BotFailed(f"{name} has no function named guess. It needs one like {FORM}.")
    return bot
