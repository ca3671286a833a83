"""What a guess costs the server, beside the least that a Flask route can do to save one."""

import re
import sqlite3
import time
from contextlib import closing
from statistics import median

from flask import Flask, request
from flask.testing import FlaskClient

from bullscows import Rules
from bullscows.play.secret import random_code
from bullscows.store.database import Database, default_path
from bullscows.web.app import create_app
from bullscows.web.site import Site

GAMES, GUESSES_A_GAME = 300, 8
FORM_HEADERS = {"Content-Type": "application/x-www-form-urlencoded", "X-Live": "1"}
HIDDEN_FIELD = re.compile(r'type="hidden" name="(\w+)" value="([^"]*)"')


def beside_a_bare_route() -> None:
    """The two take turns in one process, so a slow or busy host slows both alike."""
    ours, bare = [], []
    with (
        closing(Database(default_path())) as database,
        closing(sqlite3.connect(default_path().with_name("bare.sqlite"))) as bare_database,
    ):
        player = _timed_client(create_app(Site(database)), ours)
        bare_client = _timed_client(_bare_app(bare_database), bare)
        for _ in range(GAMES):
            path, page = "/", player.get("/")
            for _ in range(GUESSES_A_GAME):
                guess = random_code(Rules())
                form = dict(HIDDEN_FIELD.findall(page.text)) | {"entry": guess, "repeated": guess}
                page = player.post(path, data=form, headers=FORM_HEADERS)
                path = page.headers.get("Content-Location", path)
                assert page.status_code == bare_client.post("/", data=form).status_code == 200
                if "data-over" in page.text:
                    break
    print(f"A guess costs {1000 * median(ours):.1f} ms of one core, which is ", end="")
    print(f"{median(ours) / median(bare):.1f} times a bare Flask route with one commit", flush=True)


def _bare_app(database: sqlite3.Connection) -> Flask:
    database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE guesses (entry)")
    app = Flask(__name__)

    @app.post("/")
    def save() -> str:
        with database:
            database.execute("INSERT INTO guesses VALUES (?)", [request.form["entry"]])
        return "Saved"

    return app


def _timed_client(app: Flask, seconds: list[float]) -> FlaskClient:
    """A client that adds to `seconds` the processor time that the app spends on each post."""
    answer = app.wsgi_app

    def timed(environ, start_response):
        started = time.process_time()
        body = answer(environ, start_response)
        if environ["REQUEST_METHOD"] == "POST":
            seconds.append(time.process_time() - started)
        return body

    app.wsgi_app = timed
    return app.test_client()
