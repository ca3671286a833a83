"""Making up guesses for a secret that is known."""

import itertools
import random
from collections.abc import Iterator
from functools import cache

from bullscows.rules import Rules, Score, score


def is_plain(code: str, rules: Rules) -> bool:
    """Whether a code is legal and has no first 0, which is a matter for one check alone."""
    digits = set(code)
    return len(code) == len(digits) == rules.length and code[0] != "0" and digits <= {*rules.digits}


def spare_digits(code: str, rules: Rules) -> str:
    """The digits that a code lacks, with any 0 last."""
    return "".join(sorted(set(rules.digits) - set(code), key=lambda digit: (digit == "0", digit)))


def losing_scores(rules: Rules) -> list[Score]:
    """Each score that can happen but a win, from the worst to the best."""
    return sorted(_patterns(rules.length, len(rules.digits)), key=lambda s: (sum(s), s))[:-1]


def guesses_with(wanted: Score, secret: str, rules: Rules, variant: int = 0) -> Iterator[str]:
    """The plain guesses that earn this score. Another `variant` starts with another of them."""
    digits = secret + spare_digits(secret, rules)
    patterns = _patterns(rules.length, len(rules.digits))[wanted]
    for number in range(variant, variant + len(patterns)):
        guess = "".join([digits[place] for place in patterns[number % len(patterns)]])
        if guess[0] != "0":
            yield guess


def guess_with(wanted: Score, secret: str, rules: Rules, variant: int = 0) -> str:
    return next(guesses_with(wanted, secret, rules, variant))


def misses(count: int, secret: str, rules: Rules) -> list[str]:
    """So many different guesses, as far from the secret as can be."""
    by_score = (guesses_with(each, secret, rules) for each in losing_scores(rules))
    return [*itertools.islice(itertools.chain.from_iterable(by_score), count)]


@cache
def _patterns(length: int, digits: int) -> dict[Score, list[tuple[int, ...]]]:
    """By score, each guess as places in a list of the secret's digits and then the spare ones."""
    found: dict[Score, list[tuple[int, ...]]] = {}
    patterns, secret = [*itertools.permutations(range(digits), length)], "0123456789"[:length]
    random.Random(0).shuffle(patterns)
    for pattern in patterns:
        found.setdefault(score(secret, "".join(map(str, pattern))), []).append(pattern)
    return found


def blind_guess(rules: Rules) -> str:
    """A legal guess to make while the secret is not known."""
    return rules.digits[::-1][: rules.length]
