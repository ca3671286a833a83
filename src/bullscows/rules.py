"""The rules of a game: legal codes, scoring, and the errors that bad input raises."""

import math
import re
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from bullscows.text.colours import colours_of, digits_of
from bullscows.text.language import N_, _, ngettext
from bullscows.text.words import listed, quoted, tidy

ALL_DIGITS = "0123456789"
MAX_CODES = 4_000_000
MAX_LENGTH = 22  # Even two digits make more than MAX_CODES codes beyond this.
MAX_GUESS_LIMIT = 10_000
FIRST_KEYS = ("length", "digits", "repeats", "leading_zero", "max_guesses")  # In every file.


class BullsCowsError(ValueError):
    """Bad input. The message is a sentence meant for the person who gave it."""


class InvalidRules(BullsCowsError):
    """Rules that cannot be played, or a board too large for what was asked."""


class TooManyCodes(InvalidRules):
    """Rules whose board is larger than any that can be played."""


class InvalidCode(BullsCowsError):
    """A guess or secret that the rules forbid."""


class InvalidClue(BullsCowsError):
    """A score or clue that cannot be read or cannot happen."""


class GameOver(BullsCowsError):
    """A move in a game that has ended."""


class Score(NamedTuple):
    """Bulls are right digits in the right place, and cows are right digits in a wrong place."""

    bulls: int
    cows: int

    @property
    def words(self) -> str:
        bulls = ngettext("{count} bull", "{count} bulls", self.bulls)
        cows = ngettext("{count} cow", "{count} cows", self.cows)
        # Translators: A whole score, from the two messages above.
        return _("{bulls} and {cows}", bulls=bulls, cows=cows)

    @property
    def short(self) -> str:
        return f"{self.bulls}B{self.cows}C"


class Clue(NamedTuple):
    """A guess with its score."""

    guess: str
    score: Score

    @property
    def bulls(self) -> int:
        return self.score.bulls

    @property
    def cows(self) -> int:
        return self.score.cows

    @property
    def wins(self) -> bool:
        return self.score.bulls == len(self.guess)

    @property
    def short(self) -> str:
        return f"{self.guess}={self.score.short}"

    def fits(self, code: str) -> bool:
        """Whether `code` could be the secret, as far as this clue tells."""
        return score(code, self.guess) == self.score

    def to_json(self) -> dict[str, Any]:
        return {"guess": self.guess, "bulls": self.bulls, "cows": self.cows}


def score(secret: str, guess: str) -> Score:
    """Score a guess. Each digit of the secret is matched at most once, bulls first."""
    if not (isinstance(secret, str) and isinstance(guess, str)):
        raise InvalidCode('A code is a string, such as "0123".')
    if len(secret) != len(guess) or not (secret.isascii() and guess.isascii()):
        secret, guess = tidy(secret), tidy(guess)
        if len(secret) != len(guess):
            raise InvalidCode(f"{quoted(secret)} and {quoted(guess)} differ in length.")
    bulls = sum(map(str.__eq__, secret, guess))
    if len(digits := {*guess}) == len(guess):  # The usual case, and bots score by the million.
        shared = len(digits.intersection(secret))
    else:
        shared = sum(min(secret.count(digit), guess.count(digit)) for digit in digits)
    return Score(bulls, shared - bulls)


def read_digits(entry: str) -> str:
    """The digits that `1-9`, `123456` or `0-3,7` stands for."""
    digits = ""
    for first, last, other in re.findall(r"([0-9])(?:-([0-9]))?|([^\s,])", tidy(entry)):
        if other or (last and last < first):
            raise InvalidRules(
                _("Cannot read the digits {text}. Write 1-9 or 123456.", text=quoted(entry))
            )
        digits += ALL_DIGITS[int(first) : int(last or first) + 1]
    return digits


@dataclass(frozen=True)
class Rules:
    """Which codes are legal, and how many guesses a player has (None for no limit)."""

    length: int = 4
    digits: str = ALL_DIGITS
    repeats: bool = False
    leading_zero: bool = True
    max_guesses: int | None = None
    hard: bool = False  # Whether each guess must be a candidate.

    def __post_init__(self) -> None:
        if isinstance(self.length, str) and self.length.lower() in NAMED_RULES:
            raise InvalidRules(f'For rules by name, write Rules.named("{self.length}").')
        if isinstance(self.digits, str) and self.digits.strip(ALL_DIGITS):
            object.__setattr__(self, "digits", read_digits(self.digits))
        self._check_fields()
        # Rules that mean the same compare equal, so they share books and statistics.
        object.__setattr__(self, "digits", "".join(sorted(set(self.digits))))
        object.__setattr__(self, "leading_zero", self.leading_zero or "0" not in self.digits)
        object.__setattr__(self, "max_guesses", self.max_guesses or None)
        if not self.repeats and self.length > len(self.digits):
            raise InvalidRules(
                _(
                    "These rules allow no code: {length} different digits cannot be chosen from "
                    "{count}. Allow repeats or more digits.",
                    length=self.length,
                    count=len(self.digits),
                )
            )
        if self.size == 0:
            raise InvalidRules(_("These rules allow no code: 0 is the only digit and cannot lead."))
        if self.size > MAX_CODES:
            raise TooManyCodes(
                _(
                    "These rules allow {size:,} codes; the most is {most:,}.",
                    size=self.size,
                    most=MAX_CODES,
                )
            )

    def _check_fields(self) -> None:
        if type(self.length) is not int or not 1 <= self.length <= MAX_LENGTH:
            raise InvalidRules(
                f"The length must be from 1 to {MAX_LENGTH}, for at most {MAX_CODES:,} codes."
            )
        if not isinstance(self.digits, str) or not self.digits or self.digits.strip(ALL_DIGITS):
            raise InvalidRules('The digits must be some of 0 to 9, such as "123456".')
        if any(type(flag) is not bool for flag in (self.repeats, self.leading_zero, self.hard)):
            raise InvalidRules("repeats, leading_zero and hard must each be true or false.")
        limit = self.max_guesses
        if limit is not None and (type(limit) is not int or not 0 <= limit <= MAX_GUESS_LIMIT):
            raise InvalidRules(f"The guess limit must be from 0 (none) to {MAX_GUESS_LIMIT:,}.")

    @staticmethod
    def named(name: str, **changes: Any) -> "Rules":
        """The rules of that name, with any fields changed: `Rules.named("easy", hard=True)`."""
        if not isinstance(name, str) or (key := name.strip().lower()) not in NAMED_RULES:
            raise InvalidRules(
                _(
                    "No rules are named {name}. Choose {names}.",
                    name=quoted(str(name)),
                    names=listed(NAMED_RULES, "or"),
                )
            )
        if unknown := changes.keys() - vars(CLASSIC).keys():
            known = listed(vars(CLASSIC))
            raise InvalidRules(f"Rules have no {quoted(min(unknown))}. They have {known}.")
        return replace(NAMED_RULES[key], **changes)

    @staticmethod
    def of(rules: "Rules | str") -> "Rules":
        """The rules that a program gave, as a value or by name."""
        if not isinstance(rules, Rules | str):
            raise InvalidRules(
                f'Rules are a name such as "classic" or a Rules value, not {type(rules).__name__}.'
            )
        return rules if isinstance(rules, Rules) else Rules.named(rules)

    @staticmethod
    def from_json(data: object) -> "Rules":
        """Read what `to_json` wrote. A key that an older file lacks takes its default."""
        if not isinstance(data, dict) or not data.keys() >= set(FIRST_KEYS):
            raise InvalidRules(f"The rules must be an object with {listed(FIRST_KEYS)}.")
        return Rules(**{key.name: data[key.name] for key in fields(Rules) if key.name in data})

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))

    @property
    def size(self) -> int:
        """How many codes are legal."""
        count = len(self.digits)
        first = count if self.leading_zero else count - 1
        rest = self.length - 1
        return first * int(count**rest if self.repeats else math.perm(count - 1, rest))

    @property
    def colours(self) -> dict[str, str]:
        """The name of each digit's colour. Empty if this board is not shown in colours."""
        return colours_of(self.digits, self.repeats)

    @property
    def unlimited(self) -> "Rules":
        """The same rules with no guess limit."""
        return replace(self, max_guesses=None)

    @property
    def relaxed(self) -> "Rules":
        """The same rules without hard mode."""
        return replace(self, hard=False) if self.hard else self

    @property
    def name(self) -> str | None:
        """The name of exactly these rules, if they have one."""
        return _NAMES.get(self)

    @property
    def label(self) -> str:
        """A few words for a table: `classic, hard`, or `custom` for rules with no name."""
        name = _(RULE_LABELS[self.relaxed.name])
        return _("{rules}, hard", rules=name) if self.hard else name

    @property
    def digits_in_words(self) -> str:
        if len(self.digits) > 2 and self.digits in ALL_DIGITS:
            return _("{first} to {last}", first=self.digits[0], last=self.digits[-1])
        return listed(self.digits)

    @property
    def code_in_words(self) -> str:
        """What a code is: `4 different digits from 0 to 9, not starting with 0`."""
        count = self.length
        if self.repeats:
            code = ngettext(
                "{count} digit from {digits}, repeats allowed",
                "{count} digits from {digits}, repeats allowed",
                count,
                digits=self.digits_in_words,
            )
        else:
            code = ngettext(
                "{count} digit from {digits}",
                "{count} different digits from {digits}",
                count,
                digits=self.digits_in_words,
            )
        return code if self.leading_zero else _("{code}, not starting with 0", code=code)

    @property
    def title(self) -> str:
        """Like `label`, but rules with no name are described in full."""
        if self.relaxed.name:
            return self.label
        title = self.code_in_words
        if limit := self.max_guesses:
            title = ngettext(
                "{rules}, {count:,} guess", "{rules}, {count:,} guesses", limit, rules=title
            )
        return _("{rules}, hard", rules=title) if self.hard else title

    def fault(self, code: str) -> str | None:
        """Why `code` is not legal, or None if it is."""
        if code.strip(ALL_DIGITS):
            return _("Use digits only, with no letters, spaces or signs.")
        if len(code) != self.length:
            return say_wrong_length(self.length, len(code))
        for digit in code:
            if digit not in self.digits:
                return _(
                    "There is no {digit} in this game: use {digits}.",
                    digit=digit,
                    digits=self.digits_in_words,
                )
            if not self.repeats and code.count(digit) > 1:
                return say_repeated(int(digit))
        if not self.leading_zero and code[0] == "0":
            return _("The first digit cannot be zero (0) in this game.")
        return None


def say_wrong_length(length: int, given: int) -> str:
    return ngettext(
        "Enter exactly {count:,} digit; that was {given}.",
        "Enter exactly {count:,} digits; that was {given}.",
        length,
        given=given,
    )


def say_repeated(digit: int) -> str:
    return _("The digit {digit} repeats: every digit must be different.", digit=digit)


RULE_TITLES = {
    "classic": N_("Classic"),
    "strict": N_("Strict"),
    "easy": N_("Easy"),
    "mastermind": N_("Mastermind"),
}
# Translators: The same names, as they are written after other words. "custom" rules have no name.
RULE_LABELS = {
    "classic": N_("classic"),
    "strict": N_("strict"),
    "easy": N_("easy"),
    "mastermind": N_("mastermind"),
    None: N_("custom"),
}
NAMED_RULES = {
    "classic": Rules(),
    "strict": Rules(leading_zero=False, max_guesses=10),
    "easy": Rules(length=3),
    "mastermind": Rules(digits="123456", repeats=True, max_guesses=10),
}
CLASSIC = NAMED_RULES["classic"]
_NAMES = {rules: name for name, rules in NAMED_RULES.items()}


def read_code(entry: str, rules: Rules) -> str:
    """The legal code that `entry` spells. Raises InvalidCode with the reason if there is none.

    On a board with colours, their names or initials may stand for digits.
    """
    if not isinstance(entry, str):
        raise InvalidCode('A code is a string, such as "0123".')
    code = tidy(entry)
    if rules.colours and code.strip(ALL_DIGITS):
        code = "".join(_read_colours(word, rules) for word in re.findall(r"[^\s,]+", code))
    if fault := rules.fault(code):
        raise InvalidCode(fault)
    return code


def _read_colours(word: str, rules: Rules) -> str:
    digits = digits_of(word)
    if digits is None or (digits != word and digits.strip(rules.digits)):
        raise InvalidCode(
            _(
                "Cannot read {word}. Use digits, or these colours or their initials: {colours}.",
                word=quoted(word),
                colours=listed(rules.colours.values()),
            )
        )
    return digits


def check_score(found: Score, length: int) -> Score:
    """Refuse a score that no secret of this length could give."""
    bulls, cows = found
    if bulls < 0 or cows < 0:
        refusal = _(
            "A score of {score} cannot happen: a count is never negative.", score=found.words
        )
    elif bulls + cows > length:
        refusal = ngettext(
            "A score of {score} cannot happen: that is more than the {count} digit of a code.",
            "A score of {score} cannot happen: that is more than the {count} digits of a code.",
            length,
            score=found.words,
        )
    elif (bulls, cows) == (length - 1, 1):
        refusal = _(
            "A score of {score} cannot happen: with all the other digits in place, the last one "
            "has no wrong place to be in.",
            score=found.words,
        )
    else:
        return found
    raise InvalidClue(refusal)
