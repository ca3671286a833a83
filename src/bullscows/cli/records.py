"""The commands about stored games: history, export and import."""

import click

from bullscows.cli.display import show_table
from bullscows.cli.files import check_output, open_store, read_file, write_file
from bullscows.cli.options import json_option
from bullscows.cli.terminal import say, show_json
from bullscows.files.documents import InvalidFile
from bullscows.store.record import to_history_json
from bullscows.store.transfer import FORMAT, export_text, import_games, read_export, with_older
from bullscows.text.words import plural

GAMES_LISTED = 30
HEADINGS = ("id", "started", "game", "rules", "result", ">guesses", ">hints", "secret")
EXPORT_FILE = rf'\s*\{{\s*"format":\s*"{FORMAT}"'


@click.command("history")
@click.option(
    "--limit",
    type=click.IntRange(0, 10**9),
    metavar="N",
    help=f"List the latest N; 0 for all. The default is {GAMES_LISTED}, or all with --json.",
)
@json_option
def history(limit: int | None, as_json: bool) -> None:
    """List your games, newest first."""
    store = open_store()
    if as_json:
        show_json({"games": [to_history_json(state) for state in store.history(limit or None)]})
        return
    limit = GAMES_LISTED if limit is None else limit
    games = store.history(limit + 1 if limit else None)
    if not games:
        say("No games yet. Start one with: bullscows play")
        return
    rows = [
        (
            state.id[:6],
            state.started_locally.split()[0],
            state.title,
            state.rules.label,
            state.result,
            str(len(state.main_clues)),
            str(len(state.hints) or ""),
            state.shown_secret or "",
        )
        for state in games[: limit or None]
    ]
    show_table(HEADINGS, rows)
    if len(games) > len(rows):
        say("For older games: bullscows history --limit 0", dim=True)
    say("To review one: bullscows review --game ID", dim=True)
    say(f"Your games are kept in {store.database.path}", dim=True)


@click.command("export")
@click.argument("file", default="-", metavar="[F]")
def export(file: str) -> None:
    """Write all your games as JSON, to F or to stdout.

    If F is an earlier export, it keeps every game that it has. It holds the secrets of unfinished
    games too, so that they can be resumed. Only you can read it.
    """
    older = []
    if check_output(file, EXPORT_FILE):
        try:
            older = read_export(read_file(file)).games
        except InvalidFile as fault:
            raise InvalidFile(
                f"Cannot write {file}: the games in it would be lost. Give another name. {fault}"
            ) from None
    own = open_store().history()
    games, kept = with_older(own, older)
    write_file(file, export_text(games), EXPORT_FILE, private=True)
    if file != "-":
        click.echo(f"Exported {plural(len(own), 'game')} to {file}.", err=True)
    if kept:
        click.echo(
            f"The file also keeps {plural(kept, 'game')} that you do not have here. "
            f"To add what it has: bullscows import {file}",
            err=True,
        )


@click.command("import")
@click.argument("file", metavar="F")
def import_(file: str) -> None:
    """Add the games of an export file (- for stdin)."""
    for line in import_games(open_store(), read_export(read_file(file))):
        say(line)
