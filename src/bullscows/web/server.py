"""Running the application on Granian, in two processes that share nothing but the database."""

import atexit
import errno
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from multiprocessing.connection import Connection

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings

from bullscows.store.database import Database
from bullscows.text.words import quoted
from bullscows.web.addresses import CannotServe, name_in, network_addresses, origin, read_public_url
from bullscows.web.app import create_app
from bullscows.web.gateway import Gateway, giving_way
from bullscows.web.pool import WorkerPool
from bullscows.web.site import Site
from bullscows.web.templating import environment
from bullscows.work.workers import end_with_parent

PROCESSES = 1 if sys.platform == "win32" else 2  # Granian cannot share a port on Windows.
WORKERS = 2 // PROCESSES  # For each queue of slow jobs, in each process.
LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
MAX_CONNECTIONS = 500  # In each process.
SPARE_HANDLES = 64  # For the database, the workers' pipes and the files being sent.
# A browser opens several connections for its first page, so idle ones must soon make room.
IDLE_SECONDS = 5
# A proxy keeps an idle connection for up to two minutes, and may fail a move sent as it is closed.
IDLE_SECONDS_BEHIND_PROXY = 130


def serve(
    open_database: Callable[[], Database],
    host: str,
    port: int,
    public_url: str | None,
    announce: Callable[[str, list[str]], None],
) -> None:
    """Serve until Ctrl-C. `announce` gets the address to play at, and those for other devices."""
    public_url = public_url and read_public_url(public_url)
    bound, port = _free_address(host, port)
    is_everywhere = ip_address(bound).is_unspecified
    url = public_url or origin("127.0.0.1" if is_everywhere else bound, port)
    if ip_address(bound).is_loopback:
        shared, names = [], LOOPBACK_NAMES | {host.lower(), bound, name_in(url)}
    else:
        own = network_addresses() if is_everywhere else [bound]
        shared, names = [origin(address, port) for address in own], None
    proxied = public_url and (names or public_url.startswith("https:"))
    idle_seconds = IDLE_SECONDS_BEHIND_PROXY if proxied else IDLE_SECONDS
    server = Granian(
        "bullscows",
        bound,
        port,
        interface=Interfaces.RSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=PROCESSES,
        backpressure=_most_connections(),
        http1_settings=HTTP1Settings(header_read_timeout=1000 * idle_seconds),
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=1,
        log_enabled=False,
    )
    if sys.platform != "win32":  # Granian would take a closed terminal as an order to restart.
        server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    loaded, tell_loaded = multiprocessing.Pipe(duplex=False)

    def announce_when_ready() -> None:
        for _ in range(PROCESSES):
            loaded.recv()
        _wait_for_listener({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound), port)
        announce(url, [public_url] if public_url else shared)

    threading.Thread(target=announce_when_ready, daemon=True).start()
    network_url = shared[0] if shared else None
    make_site = partial(Site, hosts=names, public_url=public_url, network_url=network_url)
    multiprocessing.set_start_method("spawn", force=True)  # As on macOS and Windows.
    try:
        server.serve(None, partial(_load, open_database, make_site, tell_loaded), wrap_loader=False)
    except SystemExit:
        if not server.interrupt_signal:  # Ctrl-C reaches the processes too, and may do so first.
            raise CannotServe("The server's processes keep ending, so it has stopped.") from None


def _load(
    open_database: Callable[[], Database], make_site: Callable[..., Site], loaded: Connection
) -> Gateway:
    """One process's application, with everything ready, since a class may arrive at once."""
    end_with_parent()
    for_play, for_study = WorkerPool(WORKERS, seconds=1.5, niceness=5), WorkerPool(WORKERS)
    for_play.start()
    for name in environment.list_templates():
        environment.get_template(name)
    pools = {"for_play": giving_way(for_play), "for_study": giving_way(for_study)}
    app = create_app(make_site(database := open_database(), **pools))
    # Granian's threads panic if they wake while Python shuts down, so the process ends before that.
    atexit.register(os._exit, 0)
    atexit.register(database.close)  # The last to be registered runs first.
    for_play(object)  # Answered once a worker is ready.
    loaded.send(True)
    return Gateway(app)


def _free_address(host: str, port: int) -> tuple[str, int]:
    """The number of the host and of the port. Granian itself would share a port that is in use."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family, dualstack_ipv6=host == "::") as test:
            return test.getsockname()[0], test.getsockname()[1]
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotServe(f"Port {port} is in use. Choose another with --port.") from None
        reason = (getattr(error, "strerror", None) or "not a host name").partition(" (")[0]
        raise CannotServe(f"Cannot listen on {quoted(host)}, port {port}: {reason}.") from None


def _wait_for_listener(host: str, port: int) -> None:
    while True:
        time.sleep(0.05)
        with suppress(OSError), socket.create_connection((host, port)):
            return


def _most_connections() -> int:
    """How many connections leave enough file handles to save games. macOS starts with 256."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = min(max(allowed, MAX_CONNECTIONS + SPARE_HANDLES), ceiling)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, ceiling))
    return min(MAX_CONNECTIONS, max(allowed - SPARE_HANDLES, allowed // 4))
