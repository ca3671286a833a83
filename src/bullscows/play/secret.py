"""Where secrets come from."""

import hashlib
import random
from datetime import date

from bullscows.rules import Rules


def nth_code(rules: Rules, index: int) -> str:
    """The legal code at `index` in ascending order, found without listing the others."""
    code = ""
    block = rules.size
    for _ in range(rules.length):
        choices = _next_digits(rules, code)
        block //= len(choices)
        choice, index = divmod(index, block)
        code += choices[choice]
    return code


def code_index(rules: Rules, code: str) -> int:
    """The place of a legal code in ascending order: the inverse of `nth_code`."""
    index = 0
    for place, digit in enumerate(code):
        choices = _next_digits(rules, code[:place])
        index = index * len(choices) + choices.index(digit)
    return index


def random_code(rules: Rules) -> str:
    """A legal code, each as likely as any other."""
    # The system's generator, so that one player's secrets say nothing about another's.
    return nth_code(rules, random.SystemRandom().randrange(rules.size))


def daily_code(rules: Rules, day: date) -> str:
    """That day's secret, the same for everyone in every release. Nothing here may change."""
    digest = hashlib.sha256(f"bullscows daily 1 {day.isoformat()} {spell_rules(rules)}".encode())
    return nth_code(rules, int.from_bytes(digest.digest()) % rules.size)


def spell_rules(rules: Rules) -> str:
    """The rules as text to be hashed, for a daily's secret and its ID. It may not change."""
    flags = f"{rules.repeats:d} {rules.leading_zero:d}"
    return f"{rules.length} {rules.digits} {flags} {rules.max_guesses or 0}"


def _next_digits(rules: Rules, start: str) -> list[str]:
    if not start:
        return [digit for digit in rules.digits if rules.leading_zero or digit != "0"]
    return [digit for digit in rules.digits if rules.repeats or digit not in start]
