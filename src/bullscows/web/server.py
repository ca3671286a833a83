"""Running the application on Waitress."""

import errno
import ipaddress
import logging
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from urllib.parse import urlsplit

from waitress.server import BaseWSGIServer, create_server

from bullscows.rules import BullsCowsError
from bullscows.store.database import Database
from bullscows.web.app import create_app
from bullscows.web.guards import host_of
from bullscows.web.site import MOST_UPLOAD_BYTES, Site
from bullscows.web.tuning import THREADS, PatientChannel, SpareThreads
from bullscows.words import quoted

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "[::1]"})
MOST_CONNECTIONS = 500
# A browser opens several connections for its first page, so idle ones must soon make room.
IDLE_SECONDS = 5


class CannotServe(BullsCowsError):
    """An address that cannot be used."""


def serve(
    database: Database, host: str, port: int, public_url: str | None, say: Callable[[str], None]
) -> None:
    """Runs until Ctrl-C."""
    public_url = public_url and _origin(public_url)
    listener = _listen(host, port)
    bound, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(bound)
    url = _url("127.0.0.1" if address.is_unspecified else bound, port)
    names = LOOPBACK_NAMES | {host.lower(), host_of(url), host_of(public_url or url)}
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A brief queue is no news.
    with closing(Site(database, names if address.is_loopback else None, public_url)) as site:
        server = create_server(
            create_app(site),
            sockets=[listener],
            threads=THREADS,
            connection_limit=MOST_CONNECTIONS,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=1,
            asyncore_use_poll=True,
            # Above the application's own cap, so that most refusals come with its explanation.
            max_request_body_size=4 * MOST_UPLOAD_BYTES,
        )
        assert isinstance(server, BaseWSGIServer)  # It is, when there is one socket.
        server.channel_class = PatientChannel
        threads = SpareThreads(server.task_dispatcher)
        site.for_play.while_waiting = site.for_study.while_waiting = threads.one_more
        say(f"Playing at {public_url or url} (Ctrl-C stops the server)")
        if address.is_unspecified and not public_url:
            say(f"Others on your network can try {_url(_own_name(), port)}")
        server.run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotServe(f"Port {port} is in use. Choose another with --port.") from None
        reason = (getattr(error, "strerror", None) or "not a host name").partition(" (")[0]
        raise CannotServe(f"Cannot listen on {quoted(host)}, port {port}: {reason}.") from None


def _origin(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.lower())
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc}"
    raise CannotServe("The public URL must be like https://games.example.org, with no path.")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _own_name() -> str:
    """This machine's address on its network if its name tells, or else the name."""
    name = socket.gethostname()
    with suppress(OSError):
        addresses = socket.gethostbyname_ex(name)[2]
        return next((each for each in addresses if not each.startswith("127.")), name)
    return name
