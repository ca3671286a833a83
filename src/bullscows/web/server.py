"""Running the application on Waitress."""

import errno
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import closing
from ipaddress import ip_address

from flask import Flask
from waitress.server import BaseWSGIServer, create_server

from bullscows.store.database import Database
from bullscows.web.addresses import CannotServe, name_in, network_addresses, origin, read_public_url
from bullscows.web.app import create_app
from bullscows.web.pool import WorkerPool
from bullscows.web.site import MAX_UPLOAD_BYTES, Site
from bullscows.web.templating import environment
from bullscows.web.tuning import THREADS, PatientChannel, SpareThreads
from bullscows.words import quoted

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
MAX_CONNECTIONS = 500
SPARE_HANDLES = 64  # For the database, the workers' pipes and the files being sent.
# A browser opens several connections for its first page, so idle ones must soon make room.
IDLE_SECONDS = 5
# A proxy keeps an idle connection for up to two minutes, and may fail a move sent as it is closed.
IDLE_SECONDS_BEHIND_PROXY = 130


def serve(
    database: Database,
    host: str,
    port: int,
    public_url: str | None,
    announce: Callable[[str, list[str]], None],
) -> None:
    """Serve until Ctrl-C. `announce` gets the address to play at, and those for other devices."""
    public_url = public_url and read_public_url(public_url)
    listener = _listen(host, port)
    bound, port = listener.getsockname()[:2]
    url = public_url or origin("127.0.0.1" if ip_address(bound).is_unspecified else bound, port)
    if ip_address(bound).is_loopback:
        shared, names = [], LOOPBACK_NAMES | {host.lower(), bound, name_in(url)}
    else:
        own = network_addresses() if ip_address(bound).is_unspecified else [bound]
        shared, names = [origin(address, port) for address in own], None
    proxied = public_url and (names or public_url.startswith("https:"))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A brief queue is normal.
    with (
        closing(WorkerPool(seconds=1.5, niceness=5)) as for_play,
        closing(WorkerPool()) as for_study,
    ):
        site = Site(database, names, public_url, for_play, for_study, next(iter(shared), None))
        server = create_server(
            _ready_app(site, for_play),
            sockets=[listener],
            threads=THREADS,
            connection_limit=_most_connections(),
            channel_timeout=IDLE_SECONDS_BEHIND_PROXY if proxied else IDLE_SECONDS,
            cleanup_interval=1,
            asyncore_use_poll=True,
            # Above the application's own cap, so that most refusals come with its explanation.
            max_request_body_size=4 * MAX_UPLOAD_BYTES,
        )
        assert isinstance(server, BaseWSGIServer)  # It is, when there is one socket.
        server.channel_class = PatientChannel
        threads = SpareThreads(server.task_dispatcher)
        for_play.while_waiting = for_study.while_waiting = threads.one_more
        announce(url, [public_url] if public_url else shared)
        server.run()


def _ready_app(site: Site, for_play: WorkerPool) -> Flask:
    """The application with everything loaded, since a class may arrive in the first second."""
    for_play.start()
    for name in environment.list_templates():
        environment.get_template(name)
    for_play(object)  # Answered once a process is ready.
    return create_app(site)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotServe(f"Port {port} is in use. Choose another with --port.") from None
        reason = (getattr(error, "strerror", None) or "not a host name").partition(" (")[0]
        raise CannotServe(f"Cannot listen on {quoted(host)}, port {port}: {reason}.") from None


def _most_connections() -> int:
    """How many connections leave enough file handles to save games. macOS starts with 256."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = min(max(allowed, MAX_CONNECTIONS + SPARE_HANDLES), ceiling)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, ceiling))
    return min(MAX_CONNECTIONS, max(allowed - SPARE_HANDLES, allowed // 4))
