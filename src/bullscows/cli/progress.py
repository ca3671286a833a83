"""The command `stats`."""

import click

from bullscows.cli.display import show_histogram
from bullscows.cli.files import open_store
from bullscows.cli.options import json_option
from bullscows.cli.terminal import say, show, show_json
from bullscows.play.traits import MODES
from bullscows.store.stats import statistics, why_none
from bullscows.words import listed


@click.command("stats")
@json_option
def stats(as_json: bool) -> None:
    """Show your wins, average and daily streak."""
    everything = statistics(store := open_store())
    if as_json:
        show_json({"stats": [each.to_json() for each in everything]})
        return
    if not everything:
        uncounted = listed(mode for mode, traits in MODES.items() if not traits.counted)
        say(f"{why_none(store, uncounted)} Start a game with: bullscows play")
    for number, each in enumerate(everything):
        if number:
            show()
        say(each.rules.title, bold=True)
        for line in each.lines:
            say(line)
        if each.wins:
            say("Wins by number of guesses:")
            show_histogram(each.histogram)
