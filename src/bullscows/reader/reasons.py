"""Why a clue is left open: a name for code and tests, and a sentence for the person to be asked."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from bullscows.text.language import N_, _


class Why(Enum):
    """Each reason's sentence. Above it is an input with that reason, where ` / ` parts the lines.

    A test reads those inputs, so a new reason needs one too.
    """

    # The guess is at fault.

    # abcd 1B2C
    NO_GUESS = N_("I can't find a guess of digits only for this score.")
    # 1. 1234 1B2C / 2. abcd nada
    LOOKS_LIKE_A_CLUE = N_("It looks like a clue, but I find no guess.")
    # Red, Pink, Green, Blue: 1 black
    BAD_COLOURS = N_("I can't read these colours as a guess: one is unknown, missing or too many.")
    # [["12a4", 1, 2]]
    NOT_DIGITS = N_("The guess {guess} must be digits only.")
    # 1234 1B2C / 5678 0B1C / 90123 0B0C
    WRONG_LENGTH = N_("The guess {guess} has {digits}, but a guess here has {length}.")
    # 1234 1B2C / 5678 0B1C / 123 0B0C
    MAY_LACK_A_ZERO = N_(
        "The guess {guess} has {digits}, but a guess here has {length}. "
        "If a spreadsheet dropped a leading zero, write it as 0{guess_alone}."
    )
    # Ann thinks 5678 1 1
    STRAY_CODE = N_("I can't tell whether {guess} is a guess, or its score.")
    # 1,234 1B0C / 5,678 0B1C
    DIGIT_OR_TURN = N_("The first digit could be a part of the guess or the number of a turn.")
    # 6 8 2 1 bull
    TWO_CLUES = N_("This could be {clues}.")

    # The lines are laid out in a way that could mislead.

    # 1B2C / 1234 / 0B1C / 5678
    SCORES_ABOVE = N_("The scores seem to stand before their guesses.")
    # 1 2 3 4 B C / 5 6 7 8 1B0C
    MAY_BE_A_HEADER = N_("This may be the header of a table.")
    # Example: / 1234 1B2C / Your game: / 5678 0B1C
    MAY_BE_AN_EXAMPLE = N_("This may be only an example.")

    # A row does not suit the header of its table.

    # Guess;Bulls;Cows / 1234 1 2
    OTHER_SEPARATOR = N_("Its columns are not parted as those of the header are.")
    # Guess,Bulls,Cows / 12a4,1,2
    CELL_NOT_DIGITS = N_("Its guess must be digits only.")
    # Try,Guess,Bulls,Cows / 5678,1234,1,2
    TWO_GUESS_COLUMNS = N_("Two columns could hold the guess.")
    # Turn,X,Y,Z,Score / 1,4,0,6,1B0C
    NO_GUESS_COLUMN = N_("I can't tell which columns hold the guess.")
    # Guess,Score / 1234,2,1
    TOO_MANY_CELLS = N_("It has more cells than the header.")
    # Guess,Bulls,Cows / 1234,,2
    EMPTY_CELL = N_("It needs a count under {heading}.")
    # Guess,Correct digits,In place / 1234,1,2
    MORE_PLACED_THAN_RIGHT = N_(
        "Its counts do not add up: more digits are in place than are right."
    )

    # The score is at fault.

    # 1234
    NO_SCORE = N_("It has no score that I can read.")
    # 1234 3B1C
    IMPOSSIBLE = "{refusal}"  # The sentence is that of `rules.check_score`.
    # 1234 zilch
    UNKNOWN_WORD = N_("The score has {word}, which I don't know.")
    # 1234 1A2C
    UNKNOWN_LETTERS = N_("I don't know the letters {letters} together in a score.")
    # 1234 2B
    LONE_B = N_("The score has a lone B, which could be bulls or cows.")
    # 1234: 2
    ONE_NUMBER = N_("The score is one number, and could be bulls or cows.")
    # 1234 -
    LONE_DASH = N_("The score could be one cow or nothing.")
    # 1234 - -
    DASH_OR_PEG = N_("The score starts with a dash that may or may not be a peg.")
    # 1234 BBCCC
    TOO_MANY_PEGS = N_("The score has more pegs than a guess.")
    # (Only for a reply such as "..." when a score is asked for.)
    COUNTS_NOTHING = N_("The score counts nothing.")
    # 1234 The 2 is correct and well placed
    DIGIT_OR_COUNT = N_("The score may name a digit or a position, and not a count.")
    # 1234 Two numbers are correct
    HALF_TOLD = N_(
        "The score does not say both how many digits are right and how many are in place."
    )
    # 1234 2 correct, 1 misplaced
    TWO_WAYS = N_("The score could be taken in two ways.")
    # 1234: 1 bull, 2
    UNNAMED_COUNT = N_("The score does not say what it counts.")
    # 1234 Two are correct, one well placed and two misplaced
    BAD_SUM = N_("The score has counts that do not add up.")
    # 1234 1 bull, 1 cow, 1 out
    DIGITS_LEFT_OVER = N_("The score does not account for every digit.")
    # 1234 1 bull, 2 bulls
    HALF_TWICE = N_("The score gives the bulls or the cows twice.")

    def reason(self, **values: object) -> "Reason":
        """This reason, with a value for each place in its sentence."""
        return Reason(self, values)


class Reason(NamedTuple):
    """Why one clue is open. `str` gives the sentence, in the spoken language."""

    why: Why
    values: Mapping[str, object]

    def __str__(self) -> str:
        return _(self.why.value, **self.values)


class Unclear(Exception):
    """Raised where some words do not make exactly one score."""

    def __init__(self, why: Why, **values: object) -> None:
        self.reason = why.reason(**values)
