"""The server itself: its workers, addresses and connections."""

import os
import select
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from support import IS_WINDOWS, serving, set_limit, unix_only
from werkzeug.exceptions import ServiceUnavailable

from bullscows import Rules
from bullscows.analysis.solution import solution_of
from bullscows.cli.serve import _announce
from bullscows.store.database import Database, default_path
from bullscows.web import addresses
from bullscows.web.app import create_app
from bullscows.web.pool import WorkerPool
from bullscows.web.site import Site, link_origin
from bullscows.work.budget import Budget

NETWORK = "http://192.0.2.7:8000"  # Only ever written in a link or a header.


@pytest.fixture(scope="module")
def pool():
    with closing(WorkerPool(2, warm=False)) as bare:  # These tests lose many processes.
        yield bare


def test_a_killed_worker_is_replaced_and_its_job_tried_again(pool, tmp_path):
    first = pool(os.getpid)
    os.kill(first, signal.SIGTERM)
    assert pool(os.getpid) != first
    mark = repr(str(tmp_path / "tried"))
    pool(exec, f"import os\nif not os.path.exists({mark}): os.mkdir({mark}); os._exit(1)")
    assert (tmp_path / "tried").exists()
    with pytest.raises(ServiceUnavailable, match="could not finish"):
        pool(os._exit, 1)


def test_a_job_that_never_ends_is_stopped(pool, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ServiceUnavailable, match="too long"):
        patch.setattr("bullscows.web.pool.STOP_SECONDS", 0)
        pool(time.sleep, 3600)
    assert pool(abs, -2) == 2


def test_an_overdue_search_is_cut_short_unless_a_proof_was_asked_for():
    endless = [Rules(5, "12345678"), [], Budget(3600)]
    with closing(WorkerPool(2, seconds=0, warm=False)) as pool, ThreadPoolExecutor(40) as threads:
        asked = [threads.submit(pool, solution_of, *endless) for _ in range(40)]
        assert [each.result().exact for each in asked] == [False] * 40
        assert pool(solution_of, Rules(4, "1-7"), [], Budget()).exact


def test_past_the_cap_a_job_is_refused(monkeypatch):
    monkeypatch.setattr("bullscows.web.pool.MAX_JOBS", 0)
    with pytest.raises(ServiceUnavailable, match="busy"):
        WorkerPool(1)(abs, -1)


def status(url, path="/", **headers):
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def test_a_real_server_checks_the_host_and_its_port_and_stops_cleanly(cli):
    with serving(stderr=subprocess.PIPE) as (process, url):
        port = url.rpartition(":")[2]
        hosts = f"LocalHost:{port}", f"[::1]:{port}", "elsewhere.example", "[", ""
        assert [status(url, Host=host) for host in hosts] == [200, 200, 400, 400, 400]
        assert f"Port {port} is in use" in cli(f"serve --port {port}", status=2).stderr
        with ThreadPoolExecutor(40) as threads:
            assert set(threads.map(status, [url] * 40, ["/crack"] * 40)) == {200}
        if not IS_WINDOWS:  # There only a console can send Ctrl-C.
            process.send_signal(signal.SIGINT)
            assert (process.communicate()[1], process.returncode) == ("", 130)


def connect(url):
    return socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])), timeout=60)


def family(process):
    """The processes of a server that leads its session, each with its parent and its command."""
    command = ["ps", "-ww", "-o", "pid=,ppid=,stat=,args=", "-s", str(process.pid)]
    lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    rows = [line.split(maxsplit=3) for line in lines]
    return {int(pid): (int(parent), args) for pid, parent, state, args in rows if "Z" not in state}


def is_listening(url):
    with suppress(ConnectionError):  # A dying process may still take a connection, and reset it.
        return status(url) == 200
    return False


def eventually(condition):
    return any(condition() or time.sleep(0.1) for _ in range(300))


HALF_A_POST = (
    b"POST /challenge HTTP/1.1\r\nHost: localhost\r\nContent-Length: 20\r\n"
    b"Content-Type: application/x-www-form-urlencoded\r\n\r\nentry=1958"
)


def test_half_sent_posts_and_idle_connections_hold_nobody_up_and_are_closed(url):
    with ExitStack() as stack:
        idle, cut_off, *stalled = (stack.enter_context(connect(url)) for _ in range(500))
        for each in cut_off, *stalled:
            each.sendall(HALF_A_POST)
        cut_off.shutdown(socket.SHUT_WR)
        assert status(url, "/history") == 200
        assert not select.select(stalled[-1:], [], [], 0)[0]  # It did not wait for them to end.
        assert b" 200" not in cut_off.recv(12)
        assert all(each.recv(12).endswith(b" 408") for each in stalled)
        assert idle.recv(12) == b""


def test_behind_a_proxy_an_idle_connection_outlasts_one_that_is_not(url):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = "--port", str(port), "--public-url", "https://games.example"
    with serving(*options), connect(f":{port}") as proxied, connect(url) as direct:
        assert direct.recv(12) == b""
        time.sleep(0.5)
        proxied.sendall(b"GET / HTTP/1.1\r\nHost: games.example\r\n\r\n")
        assert proxied.recv(12).endswith(b" 200")


@unix_only
def test_connections_leave_file_handles_for_the_rest():
    def few_handles():
        set_limit("RLIMIT_NOFILE", 256)

    with serving(preexec_fn=few_handles) as (_, url), ExitStack() as stack:
        crowd = [stack.enter_context(connect(url)) for _ in range(600)]
        crowd[150].sendall(b"GET /history HTTP/1.0\r\n\r\n")  # Opens files and the database.
        assert crowd[150].recv(12).endswith(b" 200")


@unix_only
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGHUP"])
def test_killed_processes_are_replaced_and_none_outlives_the_server(ending):
    with serving(start_new_session=True) as (process, url):

        def children():
            return {pid for pid, (parent, _) in family(process).items() if parent == process.pid}

        assert status(url) == 200
        before = children()
        assert len(before) >= 2
        for pid in before:
            os.kill(pid, signal.SIGKILL)
        assert eventually(lambda: len(children() - before) == len(before))
        assert eventually(lambda: is_listening(url))
        assert {status(url) for _ in range(10)} == {200}
        process.send_signal(getattr(signal, ending))
        assert eventually(lambda: not family(process))


def test_sharing_prints_the_likeliest_address_with_its_qr_code(monkeypatch, capsys):
    ips = "127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.3", "192.168.56.1", "10.0.0.9"
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in ips]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    _announce(
        "http://127.0.0.1", [addresses.origin(ip, 80) for ip in addresses.network_addresses()]
    )
    first, second, *code, last = capsys.readouterr().out.splitlines()
    assert first.startswith("Playing at http://127.0.0.1 ")
    assert second == "Other devices can open http://10.0.0.9"
    assert len(code) > 12 and set("".join(code)) == set(" ▀▄█")
    assert last.endswith("try http://192.168.56.1 or http://172.17.0.1")


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Games.Example:443/", "https://games.example"),
        ("HTTP://games.example:80", "http://games.example"),
        ("http://games.example:443", "http://games.example:443"),
        ("https://Bücher.example", "https://xn--bcher-kva.example"),
        ("https://class_7b.example:8443", "https://class_7b.example:8443"),
        ("https://[2001:db8::1]:443", "https://[2001:db8::1]"),
    ],
)
def test_behind_a_proxy(typed, origin):
    public = addresses.read_public_url(typed)
    assert public == origin
    with closing(Database(default_path())) as database:
        site = Site(database, frozenset({addresses.name_in(public)}), public)
        headers = {"Origin": origin, "Host": origin.partition("//")[2]}
        client = create_app(site).test_client(use_cookies=False)
        page = client.post("/challenge", data={"entry": "1958"}, headers=headers)
    assert f"{origin}/c/B" in page.text
    assert ("Secure" in page.headers["Set-Cookie"]) == origin.startswith("https")


@pytest.mark.parametrize(
    "typed",
    ["games.example", "ftp://a.example", "https://a.example/b", "https://a:b", "https://a b", "//"],
)
def test_a_public_url_that_cannot_work_is_refused(cli, typed):
    assert "must be like" in cli(["serve", "--public-url", typed], status=2).stderr


@pytest.mark.parametrize(
    ("settings", "host", "expected"),
    [
        ({"public_url": "https://games.example"}, "localhost", ("https://games.example", True)),
        ({"network_url": NETWORK}, "teacher.local:8000", ("http://teacher.local:8000", True)),
        ({"network_url": NETWORK}, "127.0.0.1:8000", (NETWORK, True)),
        ({"network_url": NETWORK}, "localhost:8000", (NETWORK, True)),
        ({"network_url": NETWORK}, "0.0.0.0:8000", (NETWORK, True)),
        ({"network_url": NETWORK}, "[::1]:8000", (NETWORK, True)),
        ({}, "localhost:8000", ("http://localhost:8000", False)),
        ({"hosts": frozenset({"desk"})}, "desk:8000", ("http://desk:8000", False)),
    ],
)
def test_links_use_an_address_that_others_can_reach(settings, host, expected):
    with create_app(Site(None, **settings)).test_request_context(headers={"Host": host}):
        assert link_origin() == expected
