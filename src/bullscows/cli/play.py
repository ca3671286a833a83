from datetime import datetime

import click

from bullscows.cli.dialogue import Dialogue
from bullscows.cli.files import open_store
from bullscows.cli.options import RuleFlags, at_most_one, rule_options
from bullscows.cli.terminal import say
from bullscows.modes.start import Lobby
from bullscows.store.games import NoSuchGame
from bullscows.words import plural


@click.command("play")
@rule_options
@click.option("--secret", metavar="CODE", help="Practise against this secret.")
@click.option("--daily", is_flag=True, help="Today's secret, the same for everyone.")
@click.option(
    "--date", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="A past daily."
)
@click.option("--challenge", metavar="TOKEN", help="A friend's secret.")
@click.option("--evil", is_flag=True, help="The computer dodges for as long as it honestly can.")
@click.option("--resume", is_flag=True, help="Go on with your last unfinished game.")
def command(
    flags: RuleFlags,
    secret: str | None,
    daily: bool,
    date: datetime | None,
    challenge: str | None,
    evil: bool,
    resume: bool,
) -> None:
    """Guess the computer's secret (the default command)."""
    kinds = {"--secret": secret, "--daily": daily, "--date": date, "--challenge": challenge}
    at_most_one(kinds | {"--evil": evil, "--resume": resume})
    rules = flags.rules()
    lobby = Lobby(open_store(to_play=True))
    if resume:
        flags.refuse("a resumed game keeps its own rules")
        if not (record := lobby.store.last_unfinished()):
            raise NoSuchGame("There is no unfinished game. Start one with: bullscows play")
        say(f"Resuming your {record.title} game of {record.started_locally}.")
        play = lobby.open(record)
    elif challenge is not None:
        flags.refuse("a challenge carries its own rules")
        play = lobby.challenge(challenge)
    elif daily or date:
        play = lobby.daily(rules, date.date() if date else None)
    elif secret is not None:
        play = lobby.practice(rules, secret)
    elif evil:
        play = lobby.evil(rules)
    else:
        play = lobby.solo(rules)
        if waiting := lobby.store.last_unfinished():
            so_far = plural(len(waiting.main_clues), "guess")
            say(f"You have an unfinished game ({so_far}): bullscows play --resume", dim=True)
    if note := play.note:
        say(f"{note} You have played it already." if play.over else note, bold=True)
    Dialogue(play).run()
