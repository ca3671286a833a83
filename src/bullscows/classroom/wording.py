"""The lines of `Bulls.py`, and how a program's differ from them."""

from bullscows.rules import Score
from bullscows.words import quoted

WELCOME = [
    "Welcome to the game of BULLS and COWS.",
    "The objective in this game is for you to guess a 4-digit number",
    "The computer responds with how close your guess is to the target",
    "BULLS = # common digits with exact matches and",
    "COWS  = # common digits in wrong position.",
]
REFUSED = "Your guess should not contain repeating digits"
WON = "Congratulations You Won!!"
LONGEST_LINE = 100


def prompt(turn: int) -> str:
    return f"Enter guess number {turn}:"


def scored(found: Score | None) -> list[str]:
    return [f"Bulls = {found.bulls}  Cows = {found.cows}"] if found else []


def lost(secret: str) -> list[str]:
    return ["Sorry You ran out of guesses!!", f"The correct number was: {secret}"]


def difference(when: str, expected: list[str], printed: str) -> str | None:
    """The first line that differs by more than spaces and line breaks."""
    lines = [line.strip() for line in printed.splitlines()]
    origins = [line for line in lines for _ in _unspaced(line)]  # The line of each character.
    text, done = _unspaced(printed), 0
    for line in [*expected, None]:
        if text.startswith(_unspaced(line), done) if line else done == len(text):
            done += len(_unspaced(line or ""))
            continue
        wanted = quoted(line, LONGEST_LINE) if line else "nothing more"
        came = quoted(origins[done], LONGEST_LINE) if done < len(text) else "nothing more"
        return f"{when}, expected {wanted}, but it printed {came}."
    return None


def _unspaced(text: str) -> str:
    return "".join(text.split())
