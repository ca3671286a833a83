"""Finding which modules the application uses, by using it as a player would.

The build runs this in Pyodide, and sorts the modules into packs by what it prints.
"""

import json
import sys
import time
from importlib import import_module

from bullscows.static_site.host import start
from bullscows.text.language import speaking
from bullscows.text.words import listed
from bullscows.web.app import PAGES

NOW = time.time() * 1000
GAME = {"id": "0" * 12, "secret": "0123", "guesses": ["4567"], "started": NOW, "updated": NOW}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
UPLOAD = {"Content-Type": "multipart/form-data; boundary=end"}
FILE = b'--end\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n%s\r\n--end--'
PLAIN = "/", "/daily", "/daily/calendar", "/history", "/check"
WITH_NUMPY = "/crack", "/solve?clues=1234+1B2C", "/puzzle", "/stats", "/train", "/assignment/strict"


def main(language: str) -> None:
    """Print two lists of the loaded modules: after a game, and after the solver's pages too."""
    host, game = start("https://example.org/"), f"/game/{GAME['id']}"

    def visit(*addresses: str) -> list[str]:
        """Open these pages, and return the names of all the modules that are loaded by then."""
        for address in addresses:
            if host.answer("GET", address, {}, b"")["status"] != 200:
                raise RuntimeError(f"{address} does not open.")
        specs = {name: getattr(module, "__spec__", None) for name, module in [*sys.modules.items()]}
        return [name for name, spec in specs.items() if spec and spec.origin != "frozen"]

    host.answer("GET", f"/?lang={language}", {}, b"")
    with speaking(language):
        listed("ab")  # This loads Babel's lists, which no page below is sure to do.
    host.adopt(json.dumps(GAME))
    host.answer("POST", game, FORM, b"action=guess&revision=1&entry=8901")
    host.answer("POST", "/challenge", FORM, b"entry=0123")
    host.answer("POST", "/history", UPLOAD, FILE % host.answer("GET", "/export", {}, b"")["body"])
    first = visit(*PLAIN)
    for name in PAGES:
        import_module(f"bullscows.web.{name}")
    host.answer("POST", game, FORM, b"action=hint&revision=2")
    host.answer("POST", game, FORM, b"action=guess&revision=3&entry=0123")
    print(json.dumps([first, visit(*WITH_NUMPY, f"/review/{GAME['id']}")]))
