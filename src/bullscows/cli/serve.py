"""The command `serve`."""

import io
from functools import partial
from importlib.util import find_spec

import click

from bullscows.cli.terminal import printable, show, warn
from bullscows.rules import BullsCowsError
from bullscows.store.database import Database, default_path
from bullscows.text.words import listed

NO_GRANIAN = (
    "The server needs Granian, which is not installed. It exists for macOS, for most Linux, and "
    "for 64-bit Intel Python on Windows."
)


@click.command("serve")
@click.option("--host", default="127.0.0.1", help="0.0.0.0 shares the game with your network.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="The default is 8000.")
@click.option("--public-url", metavar="URL", help="The address of an HTTPS proxy in front.")
def command(host: str, port: int, public_url: str | None) -> None:
    """Serve the game to browsers."""
    if not find_spec("granian"):
        raise BullsCowsError(NO_GRANIAN)
    from bullscows.web.server import serve  # Here, so that --help does not wait for Flask.

    serve(partial(Database, default_path(), warn), host, port, public_url, _announce)
    raise KeyboardInterrupt  # Granian swallows it, and it is the only way for the server to end.


def _announce(url: str, shared: list[str]) -> None:
    lines = [f"Playing at {url} (Ctrl-C stops the server)"]
    if not shared:
        lines.append("Only this computer can open it. Sharing needs a network and --host 0.0.0.0.")
    else:
        lines += [f"Other devices can open {shared[0]}", *_qr_code(shared[0])]
    if shared[1:]:
        lines.append(f"If they cannot, try {listed(shared[1:], 'or')}")
    show("\n".join(lines))  # At once, since a script may read one line and close the pipe.


def _qr_code(url: str) -> list[str]:
    import segno

    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True)
    # The blocks are the code's light part, so they must be white whatever the terminal's theme.
    lines = drawing.getvalue().splitlines() if printable("▀▄█") else []
    return [click.style(line, fg="bright_white", bg="black") for line in lines]
