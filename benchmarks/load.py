"""A class at play on loopback while reviews run, and then the same with the server killed."""

import itertools
import random
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException, HTTPResponse
from urllib.parse import urlencode

from benchmarks.analysis import random_game
from benchmarks.measure import BULLSCOWS, percentile
from bullscows import Rules
from bullscows.challenge import make_token
from bullscows.secret import random_code

PLAYERS = 200
SECONDS = 60
SECONDS_BEFORE_KILL = 10
REVIEWERS = 2
GUESSES_A_GAME = 8  # On average. Then a player opens a new game.

FORM_HEADERS = {"Content-Type": "application/x-www-form-urlencoded", "X-Live": "1"}
HIDDEN_FIELD = re.compile(r'type="hidden" name="(\w+)" value="([^"]*)"')
SHOWN_GUESS = re.compile(r'<li[^>]*><span class="code" role="img" aria-label="([\d ]+)"')


class Connection(HTTPConnection):
    """Sends a small form in one packet with its headers, as browsers do."""

    unsent = b""

    def send(self, data: bytes) -> None:
        self.unsent += data

    def getresponse(self) -> HTTPResponse:
        request, self.unsent = self.unsent, b""
        super().send(request)
        return super().getresponse()


class Player:
    """Sends what the page's script sends."""

    def __init__(self, port: int) -> None:
        self.connect(port)
        self._cookie = self._path = self._page = ""
        self.answered: dict[str, list[str]] = {}  # The guesses of each game, by its path.
        self.waits: list[float] = []

    def connect(self, port: int) -> None:
        self._connection = Connection("127.0.0.1", port, timeout=30)

    def open(self, path: str, form: dict[str, str] | None = None) -> list[str]:
        """Returns the guesses that the page shows."""
        headers = {"Cookie": self._cookie} | (FORM_HEADERS if form else {})
        self._connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        response = self._connection.getresponse()
        self._path = response.headers.get("Content-Location", path)
        self._page = response.read().decode()
        self._cookie = response.headers.get("Set-Cookie", self._cookie).partition(";")[0]
        if response.status != 200:
            raise RuntimeError(f"{path} answered {response.status}")
        return [digits.replace(" ", "") for digits in SHOWN_GUESS.findall(self._page)]

    def move(self, **fields: str) -> str:
        """Returns the game's path."""
        self.open(self._path, dict(HIDDEN_FIELD.findall(self._page)) | fields)
        return self._path

    def play(self, start: float, end: float) -> None:
        for due in itertools.takewhile(lambda due: due < end, itertools.count(start)):
            if "data-over" in self._page or random.randrange(GUESSES_A_GAME) == 0:
                self.open("/")
            time.sleep(max(0, due - time.monotonic()))
            path = self.move(entry=(guess := random_code(Rules())))
            self.waits.append(time.monotonic() - due)  # From when it was due, so lateness counts.
            self.answered.setdefault(path, []).append(guess)

    def lost_moves(self, port: int) -> int:
        """One more guess may be stored than was answered, but never one fewer."""
        self.connect(port)
        return sum(self.open(path)[: len(sent)] != sent for path, sent in self.answered.items())


def many_players() -> None:
    with _server() as (_, port):
        reviewing = [_with_slow_games(port, seed) for seed in range(REVIEWERS)]
        with ThreadPoolExecutor(REVIEWERS) as pool:
            done = threading.Event()
            for player, _ in reviewing:
                player.connect(port)  # The server has closed any connection left idle.
            reviews = [pool.submit(_review, *each, done) for each in reviewing]
            players, errors = _play(port, SECONDS)
            done.set()
        waits = [1000 * wait for player in players for wait in player.waits]
        lost = sum(player.lost_moves(port) for player in players)
        median, high, worst = (percentile(waits, percent) for percent in (50, 99, 100))
        print(f"{len(waits):,} guesses beside {sum(each.result() for each in reviews)} reviews")
        print(f"{len(errors)} errors, {lost} games with a lost move", *errors[:3])
        print(f"Median {median:.0f} ms, 99% in {high:.0f} ms (target 100), worst {worst:.0f} ms")

    with _server() as (process, port):
        threading.Timer(SECONDS_BEFORE_KILL, process.kill).start()
        players, _ = _play(port, SECONDS)
    with _server() as (_, port):
        lost_in_kill = sum(player.lost_moves(port) for player in players)
    answered = sum(len(player.waits) for player in players)
    print(f"Killed after {answered:,} answered guesses: {lost_in_kill} games with a lost move")
    if errors or lost or lost_in_kill:
        sys.exit(1)


def _play(port: int, seconds: int) -> tuple[list[Player], list[Exception]]:
    players = [Player(port) for _ in range(PLAYERS)]
    for player in players:
        player.open("/")
    start, errors = time.monotonic() + 0.5, []
    with ThreadPoolExecutor(PLAYERS) as pool:
        phases = [start + random.random() for _ in players]
        for task in [
            pool.submit(p.play, t, t + seconds) for p, t in zip(players, phases, strict=True)
        ]:
            try:
                task.result()
            except (OSError, HTTPException, RuntimeError) as error:
                errors.append(error)
    return players, errors


def _with_slow_games(port: int, seed: int) -> tuple[Player, list[str]]:
    """Length 5 has no book, so each of these reviews takes its whole budget."""
    player, rules, paths = Player(port), Rules(5, "12345678"), []
    generator = random.Random(seed)
    for _ in range(SECONDS // 2):
        clues = random_game(rules, generator)
        player.open(f"/c/{make_token(rules, clues[-1].guess)}")
        paths.append([player.move(entry=clue.guess) for clue in clues][-1])
    return player, paths


def _review(player: Player, paths: list[str], done: threading.Event) -> int:
    for count, path in enumerate(paths):
        if done.is_set():
            return count
        player.open(path.replace("game", "review"))
    raise RuntimeError("The reviews ran out before the players had finished.")


@contextmanager
def _server() -> Iterator[tuple[subprocess.Popen[str], int]]:
    command = [BULLSCOWS, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, int(re.search(r":(\d+)", process.stdout.readline())[1])
        finally:
            process.kill()
