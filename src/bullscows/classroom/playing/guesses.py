"""Making up guesses for a secret that is known."""

import itertools
import random
from collections.abc import Iterator
from functools import cache

from bullscows.rules import Rules, Score, score


def is_plain(code: str, rules: Rules) -> bool:
    """Whether a code is legal, with no repeated digit, and does not start with 0.

    Most games use only such *plain* codes, so that a program which mishandles a first 0 does not
    fail every check for it.
    """
    digits = set(code)
    return len(code) == len(digits) == rules.length and code[0] != "0" and digits <= {*rules.digits}


def spare_digits(code: str, rules: Rules) -> str:
    """The digits that a code lacks. Any 0 comes last, so that the first can start a plain guess."""
    return "".join(sorted(set(rules.digits) - set(code), key=lambda digit: (digit == "0", digit)))


def losing_scores(rules: Rules) -> list[Score]:
    """Every score that a miss can earn, from the fewest right digits and bulls to the most."""
    return sorted(_patterns(rules.length, len(rules.digits)), key=lambda s: (sum(s), s))[:-1]


def guesses_with(wanted: Score, secret: str, rules: Rules, variant: int = 0) -> Iterator[str]:
    """The plain guesses that earn this score. `variant` chooses which of them comes first."""
    digits = secret + spare_digits(secret, rules)
    patterns = _patterns(rules.length, len(rules.digits))[wanted]
    for number in range(variant, variant + len(patterns)):
        guess = "".join([digits[place] for place in patterns[number % len(patterns)]])
        if guess[0] != "0":
            yield guess


def guess_with(wanted: Score, secret: str, rules: Rules, variant: int = 0) -> str:
    """One plain guess that earns this score. Another `variant` usually gives another guess."""
    return next(guesses_with(wanted, secret, rules, variant))


def misses(count: int, secret: str, rules: Rules) -> list[str]:
    """Up to `count` different plain guesses that are not the secret, the lowest scores first."""
    by_score = (guesses_with(each, secret, rules) for each in losing_scores(rules))
    return [*itertools.islice(itertools.chain.from_iterable(by_score), count)]


@cache
def _patterns(length: int, digits: int) -> dict[Score, list[tuple[int, ...]]]:
    """Every guess, by its score, in a form that serves for any secret.

    A pattern is a tuple of indexes into the secret's digits followed by the spare digits. So (1, 0,
    2, 4) swaps the secret's first two digits, keeps the third, and ends with a spare digit.
    """
    found: dict[Score, list[tuple[int, ...]]] = {}
    patterns, secret = [*itertools.permutations(range(digits), length)], "0123456789"[:length]
    random.Random(0).shuffle(patterns)
    for pattern in patterns:
        found.setdefault(score(secret, "".join(map(str, pattern))), []).append(pattern)
    return found


def blind_guess(rules: Rules) -> str:
    """A legal guess to make while the secret is not known."""
    return rules.digits[::-1][: rules.length]
