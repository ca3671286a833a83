import sys
from getpass import getpass

import click

from bullscows.challenge import make_token
from bullscows.cli.options import RuleFlags, rule_options
from bullscows.rules import InvalidCode


@click.command("challenge")
@click.argument("code", required=False)
@rule_options
def command(flags: RuleFlags, code: str | None) -> None:
    """Turn your secret into a token for a friend to play.

    Without CODE, asks for it unseen. The token is a disguise, not encryption.
    """
    rules = flags.rules()
    if code is None:
        code = _ask_unseen(f"Your secret ({rules.code_in_words}): ")
    token = make_token(rules, code)
    click.echo(token)
    click.echo(f"Your friend plays it with: bullscows play --challenge {token}", err=True)


def _ask_unseen(prompt: str) -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        return sys.stdin.readline(1000) if sys.stdin else ""
    try:
        return getpass(prompt, sys.stderr)
    except (EOFError, UnicodeDecodeError):
        raise InvalidCode("No secret was typed.") from None
