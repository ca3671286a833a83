import click

from bullscows.cli.files import open_store, read_file
from bullscows.modes.transfer import import_games, read_export


@click.command("import")
@click.argument("file", metavar="F")
def command(file: str) -> None:
    """Add the games of an export file (- for stdin)."""
    click.echo(import_games(open_store(), read_export(read_file(file))))
