"""What the static site's first screen needs to play by itself: pieces of the application's pages.

They are cut from sample games, so no row or sentence is written twice.
"""

import html
import json
import re
import time
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode

from bullscows.play.traits import MODES
from bullscows.rules import score
from bullscows.text.language import spoken
from bullscows.web.in_browser import BrowserHost, all_routes
from bullscows.web.site import MAX_TURNS

ID = "5a3b1e5a3b1e"
GUESS, SECRET, MISS = "0123", "4567", "8901"
NOW = time.time() * 1000
NUMBER = 57  # No sentence has it by chance.


def first_screen() -> tuple[str, dict[str, Any]]:
    """In the spoken language, a new game's page, and the pieces of the pages that follow."""
    codes = ("".join(digits) for digits in permutations("01234567", len(GUESS)))
    secrets = {score(code, GUESS): code for code in codes}
    scored = {f"{bulls},{cows}": _page(code, [], GUESS) for (bulls, cows), code in secrets.items()}
    misses = [MISS] * (NUMBER - 1)
    playing, won = _page(SECRET, [], GUESS), _page(SECRET, misses, SECRET)
    ending = r"<h2 [^>]*data-focus>(.*?)</h2>"
    won_at_once, message = _text(ending, _page(SECRET, [], SECRET)), r'<p id="message".*?>(.*?)</p>'
    sentences = {
        "letters": _text(message, _page(SECRET, [], "x")),
        "length": _text(message, _page(SECRET, [], "1" * NUMBER)),
        "twice": _text(message, _page(SECRET, [], "7712")).replace("7", "{number}"),
        "ask": _text(message, _page(SECRET, [*misses, GUESS], GUESS)),
        "repeat": _text(message, _page(SECRET, [*misses, GUESS], GUESS, repeated=GUESS)),
        "won": _text(ending, won),
        "won at once": won_at_once,
    }
    for key, page in scored.items():
        said = _text(r'id="announcement">(.*?)</p>', page)
        sentences[key] = said.replace(won_at_once, "").strip()
    new = _page(SECRET, [], None)
    return new.replace(_text(r'data-notes="(\w+)"', new), ID), {
        "id": ID,
        "playing": _emptied(playing),
        "won": _emptied(won).replace(_found(ending, won), ""),
        "rows": {key: _found(r'"clues">(.*?)</ol>', page) for key, page in scored.items()},
        "sentences": sentences,
        "mostGuesses": MAX_TURNS,
        "paths": [mode.path for mode in MODES.values() if mode.path and mode.player_guesses],
    }


def _page(secret: str, guesses: list[str], entry: str | None, **fields: str) -> str:
    """The page after these guesses and then this entry. With no entry, a new game's."""
    with TemporaryDirectory() as folder:
        host = BrowserHost(Path(folder, "games"), "", all_routes())
        headers = {"Accept-Language": spoken()}
        if entry is None:
            answer = host.answer("GET", "/", headers, b"")
        else:
            game = {"id": ID, "secret": secret, "guesses": guesses}
            host.adopt(json.dumps(game | {"started": NOW, "updated": NOW}))
            form = urlencode({"entry": entry, "revision": len(guesses), **fields}).encode()
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            answer = host.answer("POST", f"/game/{ID}", headers, form)
        host.changed_file()  # That closes the database.
    return str(answer["body"].decode())


def _found(pattern: str, page: str) -> str:
    [found] = re.findall(pattern, page, re.DOTALL)
    return str(found).strip()


def _text(pattern: str, page: str) -> str:
    """A sentence, with a gap for each sample value in it."""
    text = re.sub(r"[ \n]+", " ", html.unescape(_found(pattern, page)))
    return re.sub(" ?".join(GUESS), "{code}", text).replace(str(NUMBER), "{number}")


def _emptied(page: str) -> str:
    """A page's main part, without its clues."""
    return re.sub(r'(?s)(?<="clues">).*?(?=</ol>)', "", _found("<main.*</main>", page))
