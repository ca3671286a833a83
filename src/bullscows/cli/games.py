"""The commands that start a game: play, crack, duel and challenge."""

import sys
from datetime import datetime

import click

from bullscows.cli.dialogue import Dialogue
from bullscows.cli.files import open_store
from bullscows.cli.options import Command, RuleFlags, at_most_one, rule_options
from bullscows.cli.terminal import say
from bullscows.play import modes
from bullscows.play.challenge import make_token
from bullscows.play.state import DUEL_LEVELS, DuelLevel
from bullscows.play.traits import MODES
from bullscows.referee import Lobby, Referee
from bullscows.rules import InvalidCode, Rules, read_code
from bullscows.store.games import NoSuchGame
from bullscows.text.words import plural


def _mode_flags(command: Command) -> Command:
    """Adds a flag for each mode that needs nothing else to start, such as --evil."""
    for mode, traits in MODES.items():
        if traits.flag_help:
            command = click.option(f"--{mode}", is_flag=True, help=traits.flag_help)(command)
    return command


@click.command("play")
@rule_options
@click.option("--secret", metavar="CODE", help="Practise against this secret.")
@click.option("--daily", is_flag=True, help="Today's secret, the same for everyone.")
@click.option(
    "--date", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="A past daily."
)
@click.option("--challenge", metavar="TOKEN", help="A friend's secret.")
@_mode_flags
@click.option("--resume", is_flag=True, help="Go on with your last unfinished game.")
@click.option(
    "--undo", is_flag=True, help="Take back the score that ended your last crack or duel."
)
def play(
    flags: RuleFlags,
    secret: str | None,
    daily: bool,
    date: datetime | None,
    challenge: str | None,
    resume: bool,
    undo: bool,
    **mode_flags: bool,
) -> None:
    """Guess the computer's secret (the default command)."""
    kinds = {"--secret": secret, "--daily": daily, "--date": date, "--challenge": challenge}
    chosen = [mode for mode, is_on in mode_flags.items() if is_on]
    at_most_one(
        kinds | {f"--{mode}": True for mode in chosen} | {"--resume": resume, "--undo": undo}
    )
    rules = flags.rules()
    lobby = Lobby(open_store())
    if resume or undo:
        flags.refuse("a resumed game keeps its own rules")
        referee = _reopened(lobby) if undo else _resumed(lobby)
    elif challenge is not None:
        flags.refuse("a challenge carries its own rules")
        referee = lobby.challenge(challenge)
    elif daily or date:
        referee = lobby.daily(rules, date.date() if date else None)
    elif secret is not None:
        referee = lobby.practice(rules, secret)
    elif chosen:
        referee = lobby.new(chosen[0], rules)
    else:
        referee = lobby.new("solo", rules)
        if waiting := lobby.store.last_unfinished():
            so_far = plural(len(waiting.main_clues), "guess")
            say(f"You have an unfinished game ({so_far}): bullscows play --resume", dim=True)
    state = referee.state
    if note := referee.note:
        say(f"{note} You have played it already." if state.over else note, bold=True)
    if (daily or date) and state.rules != rules and not state.over:
        say(f"Your first guess was under the rules {state.rules.title}, so they stay.")
    Dialogue(referee).run()


def _resumed(lobby: Lobby) -> Referee:
    if not (state := lobby.store.last_unfinished()):
        raise NoSuchGame("There is no unfinished game. Start one with: bullscows play")
    say(f"Resuming your {state.title} game of {state.started_locally}.")
    return lobby.open(state)


def _reopened(lobby: Lobby) -> Referee:
    state = lobby.store.last_played()
    if not state or "undo" not in modes.allowed(state):
        raise NoSuchGame("Your last game has no score of yours to take back.")
    say((referee := lobby.open(state)).undo())
    return referee


@click.command("crack")
@rule_options
def crack(flags: RuleFlags) -> None:
    """Think of a secret, and the computer guesses it."""
    Dialogue(Lobby(open_store()).new("crack", flags.rules())).run()


@click.command("duel")
@rule_options
@click.option(
    "--level",
    type=click.Choice(DUEL_LEVELS, case_sensitive=False),
    default="normal",
    help="easy forgets clues, normal (the default) plays any code that fits, perfect the best.",
)
def duel(flags: RuleFlags, level: DuelLevel) -> None:
    """Race the computer: each guesses the other's secret."""
    Dialogue(Lobby(open_store()).new("duel", flags.rules(), level)).run()


@click.command("challenge")
@click.argument("code", required=False)
@rule_options
def challenge(flags: RuleFlags, code: str | None) -> None:
    """Turn your secret into a token for a friend to play.

    Without CODE, asks for it unseen. The token is a disguise, not encryption.
    """
    rules = flags.rules()
    token = make_token(rules, _ask_unseen(rules) if code is None else code)
    click.echo(token)
    click.echo(f"Your friend plays it with: bullscows play --challenge {token}", err=True)


def _ask_unseen(rules: Rules) -> str:
    from getpass import getpass  # Here, so that a game's first prompt does not wait for it.

    if not sys.stdin.isatty():
        return sys.stdin.readline(1000)
    while True:
        try:
            return read_code(getpass(f"Your secret ({rules.code_in_words}): ", sys.stderr), rules)
        except InvalidCode as refusal:
            click.echo(refusal, err=True)
        except UnicodeDecodeError:
            click.echo("Use digits only.", err=True)
        except EOFError:
            raise InvalidCode("No secret was typed.") from None
