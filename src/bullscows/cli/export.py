import click

from bullscows.cli.files import open_store, write_file
from bullscows.modes.transfer import export_text
from bullscows.words import plural


@click.command("export")
@click.argument("file", default="-", metavar="[F]")
def command(file: str) -> None:
    """Write all your games as JSON, to F or to stdout.

    The file holds the secrets of unfinished games too, so that they can be resumed.
    """
    records = open_store().history()
    write_file(file, export_text(reversed(records)))
    if file != "-":
        click.echo(f"Exported {plural(len(records), 'game')} to {file}.", err=True)
