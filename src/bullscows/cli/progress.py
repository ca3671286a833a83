"""The commands `stats` and `train`."""

from collections.abc import Sequence
from contextlib import suppress

import click

from bullscows.analysis import progress, training
from bullscows.cli.coaching import show_splits
from bullscows.cli.display import show_histogram
from bullscows.cli.files import open_store
from bullscows.cli.options import RuleFlags, budget_options, json_option, rule_options
from bullscows.cli.terminal import QUIT_WORDS, ask, say, show, show_clues, show_json, warn
from bullscows.play.traits import MODES
from bullscows.reviews import Reviews
from bullscows.rules import InvalidCode, read_code
from bullscows.store.games import Store
from bullscows.store.stats import Statistics, Stats, statistics, why_none
from bullscows.text.words import listed
from bullscows.work.budget import REVIEW_SECONDS, Budget

HELP = "Type a guess to learn what it loses, best to see the best guess, or exit."


@click.command("stats")
@budget_options(progress.STATS_SECONDS)
@json_option
def stats(seconds: float | None, as_json: bool) -> None:
    """Show your wins, average and streak, and whether you are improving."""
    budget = Budget(seconds)
    everything = _statistics(store := open_store())
    accounts = Reviews(store.database).accounts(everything.recent, budget)
    if as_json:
        entries = [
            each.to_json() | {"recent": [progress.recent_json(g, accounts) for g in each.recent]}
            for each in everything.entries
        ]
        show_json({"stats": entries})
        return
    if not everything.entries and not everything.damaged:
        uncounted = listed(mode for mode, traits in MODES.items() if not traits.counted)
        say(f"{why_none(store, uncounted)} Start a game with: bullscows play")
    for number, each in enumerate(everything.entries):
        if number:
            show()
        _show(each, progress.accounts_of(each.recent, accounts))
    if accounts:
        show()
        wait = "" if all(each.exact for each in accounts.values()) else " --exact waits for proofs."
        say(progress.KEY + wait, dim=True)
        say("To try your costliest guesses again: bullscows train", dim=True)


@click.command("train")
@rule_options
@click.option(
    "--count",
    type=click.IntRange(1, training.MAX_EXERCISES),
    default=training.EXERCISES,
    metavar="N",
    help=f"How many positions (default {training.EXERCISES}).",
)
@json_option
def train(flags: RuleFlags, count: int, as_json: bool) -> None:
    """Try your costliest recent guesses again."""
    recent = _statistics(store := open_store()).recent
    asked = flags.rules() if flags.name or flags.changes else None
    rules, games = training.rules_and_games(recent, asked)
    exercises = training.exercises(
        Reviews(store.database).accounts(games, Budget()).values(), count
    )
    if as_json:
        show_json({"rules": rules.to_json(), "positions": [each.to_json() for each in exercises]})
        return
    if not exercises:
        say(training.why_none(rules, games))
        return
    say(f"These are your costliest recent guesses under the rules {rules.label}.")
    say(HELP, dim=True)
    with suppress(EOFError):
        for number, exercise in enumerate(exercises, 1):
            show()
            say(f"Position {number} of {len(exercises)}", bold=True)
            if not _work_on(exercise):
                return
        show()
        say("That was the last. Play again, and bullscows stats will show how you are doing.")


def _statistics(store: Store) -> Statistics:
    everything = statistics(store)
    if everything.warning:
        warn(everything.warning)
    return everything


def _show(stats: Stats, recent: Sequence[progress.Account]) -> None:
    say(stats.title, bold=True)
    for line in stats.lines:
        say(line)
    if stats.wins:
        say("Wins by number of guesses:")
        show_histogram(stats.histogram)
    if recent:
        say("Loss per game, oldest first:")
        say(f"  {' '.join(each.figure for each in recent)}")
        say(progress.trend(recent), fg="cyan")


def _work_on(exercise: training.Exercise) -> bool:
    """Rate guesses until one is sound or the best is asked for. False if the player leaves."""
    show_clues(exercise.clues, exercise.game.rules)
    say(exercise.task)
    while (entry := ask("Your guess: ").lower()) != "best":
        if entry in QUIT_WORDS:
            return False
        try:
            guess = read_code(entry, exercise.game.rules)
        except InvalidCode as refusal:
            say(str(refusal) if any(map(str.isdigit, entry)) else HELP, fg="red")
            continue
        remark, is_sound = exercise.attempt(guess, Budget(REVIEW_SECONDS))
        say(remark, fg="cyan" if is_sound else None)
        show_splits(exercise.splits(guess))
        if is_sound:
            return True
    say(exercise.answer, fg="cyan")
    show_splits(exercise.splits())
    return True
