import json
import os
from contextlib import closing
from datetime import date

import pytest
from click.testing import CliRunner
from hypothesis import settings
from support import serving

from bullscows.cli import main
from bullscows.referee import Lobby
from bullscows.store.database import Database, default_path
from bullscows.store.games import Store
from bullscows.web.app import create_app
from bullscows.web.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("BULLSCOWS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture
def cli():
    """Runs a command line in this process, and checks its exit status."""

    def run(line, *typed, status=0):
        arguments = line.split() if isinstance(line, str) else list(map(str, line))
        lines = (each if isinstance(each, bytes) else each.encode() for each in typed)
        result = CliRunner().invoke(
            main, arguments, b"".join(each + b"\n" for each in lines), catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        result.json = json.loads(result.stdout) if "--json" in arguments and status < 2 else None
        return result

    return run


@pytest.fixture
def lobby():
    with closing(Store(Database(default_path()))) as store:
        yield Lobby(store)


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setattr("bullscows.referee.random_code", lambda _: "1958")
    with closing(Database(default_path())) as database:
        yield create_app(Site(database, frozenset({"localhost"})))


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="session")
def url(tmp_path_factory):
    home = tmp_path_factory.mktemp("server")
    with serving(env=os.environ | {"BULLSCOWS_HOME": str(home)}) as (_, address):
        yield address


@pytest.fixture
def set_today(monkeypatch):
    def set_to(day):
        calendar = type("date", (date,), {"today": staticmethod(lambda: day)})
        monkeypatch.setattr("bullscows.referee.date", calendar)
        monkeypatch.setattr("bullscows.store.stats.date", calendar)

    return set_to
