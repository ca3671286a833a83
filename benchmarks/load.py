"""Players on loopback: a steady crowd, a server killed under it, and a class that asks at once."""

import itertools
import random
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException, HTTPResponse
from urllib.parse import urlencode

from benchmarks.analysis import random_game
from benchmarks.guess import FORM_HEADERS, HIDDEN_FIELD, beside_a_bare_route
from benchmarks.measure import BULLSCOWS, START_SECONDS, killed_after, percentile
from bullscows import Clue, Rules
from bullscows.play.challenge import make_token
from bullscows.play.secret import random_code

PLAYERS = 200
SECONDS = 60
SECONDS_BEFORE_KILL = 10
REVIEWERS = 2
GUESSES_A_GAME = 8  # On average. Then a player opens a new game.
CLASS = 40
BYSTANDERS = 100  # They go on guessing while the class asks.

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

    def guess(self, code: str) -> str:
        return self.move(entry=code, repeated=code)  # Agrees beforehand to repeat a guess.

    def replay(self, rules: Rules, clues: list[Clue], turns: int | None = None) -> str:
        """Play these guesses, or the first few, against the last of them. Returns the path."""
        self.open(f"/c/{make_token(rules, clues[-1].guess)}")
        return [self.guess(clue.guess) for clue in clues[:turns]][-1]

    def play(self, start: float, goes_on: Callable[[float], bool]) -> None:
        for due in itertools.takewhile(goes_on, itertools.count(start)):
            if "data-over" in self._page or random.randrange(GUESSES_A_GAME) == 0:
                self.open("/")
            time.sleep(max(0, due - time.monotonic()))
            path = self.guess(guess := random_code(Rules()))
            self.waits.append(time.monotonic() - due)  # From when it was due, so lateness counts.
            self.answered.setdefault(path, []).append(guess)

    def lost_moves(self, port: int) -> int:
        """One more guess may be stored than was answered, but never one fewer."""
        self.connect(port)
        return sum(self.open(path)[: len(sent)] != sent for path, sent in self.answered.items())


def many_players() -> None:
    beside_a_bare_route()
    with _server() as (_, port):
        reviewing = [_with_slow_games(port, seed) for seed in range(REVIEWERS)]
        with ThreadPoolExecutor(REVIEWERS) as pool:
            done = threading.Event()
            for player, _ in reviewing:
                player.connect(port)  # The server has closed any connection left idle.
            reviews = [pool.submit(_review, *each, done) for each in reviewing]
            errors = _play(players := _arrive(port, PLAYERS), _for_a_minute())
            done.set()
        waits = [1000 * wait for player in players for wait in player.waits]
        lost = sum(player.lost_moves(port) for player in players)
        median, high, worst = (percentile(waits, percent) for percent in (50, 99, 100))
        print(f"{len(waits):,} guesses beside {sum(each.result() for each in reviews)} reviews")
        print(f"{len(errors)} errors, {lost} games with a lost move", *errors[:3])
        print(f"Median {median:.0f} ms, 99% in {high:.0f} ms (target 100), worst {worst:.0f} ms")

    with _server() as (process, port):
        threading.Timer(SECONDS_BEFORE_KILL, process.kill).start()
        _play(players := _arrive(port, PLAYERS), _for_a_minute())
    with _server() as (_, port):
        lost_in_kill = sum(player.lost_moves(port) for player in players)
    answered = sum(len(player.waits) for player in players)
    print(f"Killed after {answered:,} answered guesses: {lost_in_kill} games with a lost move")
    if errors or lost or lost_in_kill:
        sys.exit(1)


def a_class_at_once() -> None:
    """Each burst meets a server that has only just started."""
    games: dict[str, list[tuple[Player, str]]] = {"hint": [], "review": [], "long": []}
    generator, pupils = random.Random(5), range(CLASS)
    with _server() as (_, port):
        for number, (kind, players) in itertools.product(pupils, games.items()):
            rules, player = Rules(5 if kind == "long" else 4), Player(port)
            clues = random_game(rules, generator, careless=number % 2 == 0)
            turns = min(1 + number % 4, len(clues) - 1) if kind == "hint" else None
            path = player.replay(rules, clues, turns)
            players.append((player, path.replace("game", "review")))

    def hint(player: Player, _: str) -> None:
        player.move(action="hint")

    bursts = [
        *((f"Hint {rung} (target 2 s)", hint, games["hint"]) for rung in (1, 2, 3)),
        ("Puzzle", Player.open, [(Player(0), f"/puzzle?seed={seed}") for seed in pupils]),
        ("Crack", Player.open, [(Player(0), "/crack") for _ in pupils]),
        ("Review (target 10 s)", Player.open, games["review"]),
        ("Five-digit review (target 10 s)", Player.open, games["long"]),
    ]
    waits = [wait for burst in bursts for wait in _burst(*burst)]
    high = percentile(waits, 99)
    print(f"{len(waits):,} guesses meanwhile: 99% in {1000 * high:.0f} ms (target 100)")


def _burst(name: str, ask: Callable[..., object], pupils: list[tuple[Player, str]]) -> list[float]:
    """Any answer but 200 raises. Returns the bystanders' waits."""

    def wait_of(pupil: tuple[Player, str]) -> float:
        pupil[0].connect(port)
        ask(*pupil)
        return time.monotonic() - start

    with _server() as (_, port), ThreadPoolExecutor(CLASS) as pool:
        bystanders = _arrive(port, BYSTANDERS)
        start = time.monotonic()
        asked = [pool.submit(wait_of, pupil) for pupil in pupils]
        errors = _play(bystanders, lambda _: not all(each.done() for each in asked))
    waits = [each.result() for each in asked]
    print(f"{name}: median {percentile(waits, 50):.2f} s, last {max(waits):.2f} s", flush=True)
    if errors:
        raise errors[0]
    return [wait for player in bystanders for wait in player.waits]


def _arrive(port: int, count: int) -> list[Player]:
    players = [Player(port) for _ in range(count)]
    for player in players:
        player.open("/")
    return players


def _play(players: list[Player], goes_on: Callable[[float], bool]) -> list[Exception]:
    """Each guesses once a second, while `goes_on` accepts the time. Returns what went wrong."""
    start, errors = time.monotonic() + 0.1, []
    with ThreadPoolExecutor(len(players)) as pool:
        for task in [pool.submit(each.play, start + random.random(), goes_on) for each in players]:
            try:
                task.result()
            except (OSError, HTTPException, RuntimeError) as error:
                errors.append(error)
    return errors


def _for_a_minute() -> Callable[[float], bool]:
    end = time.monotonic() + SECONDS
    return lambda due: due < end


def _with_slow_games(port: int, seed: int) -> tuple[Player, list[str]]:
    """Length 5 has no book, so each of these reviews takes its whole budget."""
    player, rules, generator = Player(port), Rules(5, "12345678"), random.Random(seed)
    return player, [player.replay(rules, random_game(rules, generator)) for _ in range(SECONDS)]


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
            with killed_after(START_SECONDS, process):
                announcement = process.stdout.readline()
            yield process, int(re.search(r":(\d+)", announcement)[1])
        finally:
            process.kill()
