"""Bulls and Cows: find a secret 4-digit number in ten guesses.

Run it with:  python3 Bulls.py
"""

from __future__ import annotations

import random
import sys

MAX_GUESSES = 10

WELCOME = """
Welcome to the game of BULLS and COWS.
The objective in this game is for you to guess a 4-digit number
The computer responds with how close your guess is to the target
BULLS = # common digits with exact matches and
COWS  = # common digits in wrong position.
"""


def extractDigits(num: int) -> tuple[int, int, int, int]:
    """Return the four digits of num, so 1958 gives (1, 9, 5, 8)."""
    return (num // 1000, num // 100 % 10, num // 10 % 10, num % 10)


def noRepeatingDigits(num: int) -> bool:
    """Return True if the four digits of num are all different."""
    return len(set(extractDigits(num))) == 4


def produceTarget() -> int:
    """Return a random number from 1000 to 9999 with no repeated digit."""
    # Drawing again after a bad draw keeps every legal number equally likely.
    while True:
        num = random.randint(1000, 9999)
        if noRepeatingDigits(num):
            return num


def numberOfBulls(num1: int, num2: int) -> int:
    """Count the digits that both numbers have in the same place."""
    bulls = 0
    for digit1, digit2 in zip(extractDigits(num1), extractDigits(num2)):
        if digit1 == digit2:
            bulls += 1
    return bulls


def numberOfCows(num1: int, num2: int) -> int:
    """Count the digits that both numbers have, but in different places."""
    shared = set(extractDigits(num1)) & set(extractDigits(num2))
    return len(shared) - numberOfBulls(num1, num2)


def askForGuess(turn: int) -> int | None:
    """Ask until the guess is legal. Return None if the player types exit."""
    while True:
        # Some editors start a file with the invisible mark \ufeff.
        entry = input(f"Enter guess number {turn}: ").replace("\ufeff", "").strip()
        if entry.lower() in ("exit", "quit"):
            return None
        if entry and not entry.isdecimal():
            print("Your guess should contain digits only")
        elif len(entry) != 4:
            print("Your guess should have exactly 4 digits")
        elif int(entry) < 1000:
            print("Your guess should not start with a zero (0)")
        elif not noRepeatingDigits(int(entry)):
            print("Your guess should not contain repeating digits")
        else:
            return int(entry)


def playTurns(target: int) -> bool:
    """Take up to ten guesses. Return True if one of them is the target."""
    for turn in range(1, MAX_GUESSES + 1):
        guess = askForGuess(turn)
        if guess is None:
            return False
        bulls = numberOfBulls(target, guess)
        cows = numberOfCows(target, guess)
        print("Bulls = ", bulls, "  Cows = ", cows)
        if bulls == 4:
            return True
    print("Sorry You ran out of guesses!!")
    return False


def main() -> None:
    """Play one game."""
    target = produceTarget()
    print(WELCOME)
    try:
        won = playTurns(target)
    except (EOFError, KeyboardInterrupt):  # The input ended, or Ctrl-C was pressed.
        print()
        won = False
    if won:
        print("Congratulations You Won!!")
    else:
        print("The correct number was: ", target)


if __name__ == "__main__":
    # Bytes that are not text become a bad guess instead of a crash.
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="replace")
    main()
