"""Options that several commands share."""

import functools
import math
from collections.abc import Callable
from typing import Any

import click

from bullscows.reader.choice import RuleChoice
from bullscows.rules import NAMED_RULES, read_digits

Command = Callable[..., None]

RULE_OPTIONS = [
    click.option(
        "--rules",
        "name",
        type=click.Choice(list(NAMED_RULES), case_sensitive=False),
        help="classic (the default): 4 different digits. strict: the same from 1000 to 9999, in "
        "10 guesses. easy: 3 different digits. mastermind: 4 digits of 1-6 with repeats, in 10.",
    ),
    click.option("--length", type=int, metavar="N", help="Digits in a code."),
    click.option("--digits", metavar="SET", help="The digits in play, such as 1-9 or 123456."),
    click.option("--repeats/--no-repeats", default=None, help="Whether a digit may repeat."),
    click.option("--leading-zero/--no-leading-zero", default=None, help="Whether 0 may be first."),
    click.option("--max-guesses", type=int, metavar="N", help="The guess limit; 0 for none."),
    click.option("--hard/--no-hard", default=None, help="Each guess must fit every clue so far."),
]
CHANGES = ("length", "digits", "repeats", "leading_zero", "max_guesses", "hard")

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


class RuleFlags(RuleChoice):
    """What the command line says about the rules."""

    def refuse(self, reason: str) -> None:
        if self.name or self.changes:
            raise click.UsageError(f"Leave out the rule options: {reason}.")


def rule_options(command: Command) -> Command:
    """Adds the rule options, and passes them on as `flags`."""

    @functools.wraps(command)
    def with_flags(name: str | None, **options: Any) -> None:
        changes = {key: value for key in CHANGES if (value := options.pop(key)) is not None}
        if "digits" in changes:
            changes["digits"] = read_digits(changes["digits"])
        command(flags=RuleFlags(name, changes), **options)

    return functools.reduce(lambda f, option: option(f), reversed(RULE_OPTIONS), with_flags)


def budget_options(default: float) -> Callable[[Command], Command]:
    """Adds --seconds and --exact, and passes on `seconds`, which is None for --exact."""

    def decorate(command: Command) -> Command:
        @click.option(
            "--seconds",
            type=float,
            metavar="S",
            help=f"Settle for an estimate after this long (default {default:g}).",
        )
        @click.option("--exact", is_flag=True, help="Wait for the proof, however long it takes.")
        @functools.wraps(command)
        def with_budget(seconds: float | None, exact: bool, **options: Any) -> None:
            at_most_one({"--seconds": seconds, "--exact": exact})
            if seconds is not None and not 0 <= seconds < math.inf:
                raise click.UsageError("--seconds must be a number, 0 or more.")
            command(seconds=default if seconds is None and not exact else seconds, **options)

        return with_budget

    return decorate


def at_most_one(options: dict[str, object]) -> None:
    given = [name for name, value in options.items() if value is not None and value is not False]
    if len(given) > 1:
        raise click.UsageError(f"{given[0]} and {given[1]} cannot be used together.")
