import click

from bullscows.cli.files import open_store


@click.command("serve")
@click.option("--host", default="127.0.0.1", help="0.0.0.0 shares the game with your network.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="The default is 8000.")
@click.option("--public-url", metavar="URL", help="The address of an HTTPS proxy in front.")
def command(host: str, port: int, public_url: str | None) -> None:
    """Serve the game to browsers."""
    from bullscows.web.server import serve  # Here, so that --help does not wait for Flask.

    serve(open_store(to_play=True).database, host, port, public_url, click.echo)
    raise KeyboardInterrupt  # Waitress swallows it, and it is the only way for the server to end.
