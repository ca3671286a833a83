import click

from bullscows.cli.display import show_table
from bullscows.cli.files import open_store
from bullscows.cli.options import json_option
from bullscows.cli.terminal import say, show_json

DEFAULT_LIMIT = 30
HEADINGS = ("id", "started", "game", "rules", "result", ">guesses", ">hints", "secret")


@click.command("history")
@click.option(
    "--limit",
    type=click.IntRange(0, 10**9),
    metavar="N",
    help=f"List the latest N; 0 for all. The default is {DEFAULT_LIMIT}, or all with --json.",
)
@json_option
def command(limit: int | None, as_json: bool) -> None:
    """List your games, newest first."""
    store = open_store()
    if as_json:
        show_json({"games": [record.to_history_json() for record in store.history(limit or -1)]})
        return
    limit = DEFAULT_LIMIT if limit is None else limit
    records = store.history(limit + 1 if limit else -1)
    if not records:
        say("No games yet. Start one with: bullscows play")
        return
    rows = [
        (
            record.id[:6],
            record.started_locally.split()[0],
            record.title,
            record.rules.label,
            record.result,
            str(len(record.main_clues)),
            str(len(record.hints) or ""),
            record.shown_secret or "",
        )
        for record in records[: limit or None]
    ]
    show_table(HEADINGS, rows)
    if len(records) > len(rows):
        say("For older games: bullscows history --limit 0", dim=True)
    say("To review one: bullscows review --game ID", dim=True)
