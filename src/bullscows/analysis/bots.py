"""Someone's guessing program, played against every secret to make a strategy of it."""

import inspect
import reprlib
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from bullscows.budget import Progress
from bullscows.rules import BullsCowsError, Clue, Rules
from bullscows.solver.tree import (
    Strategy,
    Tree,
    after,
    every_code,
    illegal_guess,
    out_of_guesses,
    outcomes,
)
from bullscows.words import tidy

Bot = Callable[[list[Clue], list[str]], object]

MAX_BOT_GUESSES = 50
FORM = "def guess(clues, candidates)"
NO_STATE = (
    "A bot must decide from its arguments alone: it is asked once for each position, not game by "
    "game, so it cannot keep anything between calls."
)
MAIN_BLOCK = 'Code that plays by itself belongs under if __name__ == "__main__":'
ADVICE = {
    EOFError: f"A bot cannot ask for input. {MAIN_BLOCK}",
    SystemExit: f"A bot cannot end the program. {MAIN_BLOCK}",
}


class BotFailed(BullsCowsError):
    """A bot that cannot be loaded, or does not find every secret by legal guesses."""


def load_bot(source: str, path: Path) -> Bot:
    """Run the file as an import would: it can use the files beside it, and no main block runs."""
    module = sys.modules["bullscows_bot"] = ModuleType("bullscows_bot")
    module.__file__ = str(path)
    sys.path.insert(0, str(path.absolute().parent))
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise BotFailed(f"The bot cannot be loaded: {_describe_error(error, str(path))}") from error
    bot: Bot | None = getattr(module, "guess", None)
    if not callable(bot):
        raise BotFailed(f"{path} has no function named guess. It needs one like {FORM}.")
    return bot


def play_bot(bot: Bot, rules: Rules, progress: Progress | None = None) -> Strategy:
    limit, definition = min(rules.max_guesses or MAX_BOT_GUESSES, MAX_BOT_GUESSES), _definition(bot)

    def ask(clues: list[Clue], candidates: list[str]) -> str:
        if len(clues) == limit:
            raise _failure(clues, f"{definition}: {out_of_guesses(limit, candidates)}")
        try:
            answer = bot(list(clues), list(candidates))  # Copies, which it is free to change.
        except (Exception, SystemExit) as error:
            raise _failure(clues, _describe_error(error, definition)) from error
        if not isinstance(answer, str):
            wanted = f'a code in a string, such as "{candidates[0]}"'
            raise _failure(
                clues, f"{definition}: it returned {reprlib.repr(answer)}, not {wanted}."
            )
        if fault := illegal_guess(guess := tidy(answer), rules, clues):
            raise _failure(clues, f"{definition}: {fault}")
        return guess

    def node(clues: list[Clue], candidates: list[str]) -> Tree:
        if progress and len(clues) <= 2:
            progress(f"{after(clues)}, asking the bot")
        guess = ask(clues, candidates)
        parts = outcomes(guess, candidates)
        branches = {clue.score.short: node([*clues, clue], part) for clue, part in parts}
        return {"guess": guess, "next": branches}

    return Strategy(rules, node([], every_code(rules)))


def _failure(clues: list[Clue], reason: str) -> BotFailed:
    return BotFailed(f"{after(clues)}, the bot failed.\n{reason}\n{NO_STATE}")


def _definition(bot: Bot) -> str:
    code = getattr(inspect.unwrap(bot), "__code__", None)
    return f"{code.co_filename}, line {code.co_firstlineno}" if code else reprlib.repr(bot)


def _describe_error(error: BaseException, place: str) -> str:
    """The error, at its author's own last line before it, or else at `place`."""
    _, *frames = traceback.extract_tb(error.__traceback__)
    own = [each for each in frames if _folder(each.filename) == _folder(frames[0].filename)]
    text, advice = str(error), ADVICE.get(type(error), "")
    if own:
        place = f"{own[-1].filename}, line {own[-1].lineno}"
    elif isinstance(error, SyntaxError):
        place, text = f"{place}, line {error.lineno}", error.msg
    elif isinstance(error, TypeError):  # The call itself failed.
        advice = f"It must be like {FORM}."
    summary = f"{place}: {type(error).__name__}: {text}".removesuffix(": ")
    return f"{summary}\n{advice}".strip()


def _folder(filename: str) -> Path | None:
    """None for code that has no file, such as `<frozen importlib>`."""
    return None if filename.startswith("<") else Path(filename).absolute().parent
