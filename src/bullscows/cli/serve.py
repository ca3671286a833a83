import click


@click.command("serve")
def command() -> None:
    """Serve the game to browsers."""
