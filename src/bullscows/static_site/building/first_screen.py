"""The shell, and the parts with which it plays a classic game before Python has arrived.

All of it is in the spoken language. The pages and rows come from the application's own templates,
and the sentences from its own functions, so nothing is written twice.
"""

from collections.abc import Sequence
from contextlib import closing
from functools import cache, reduce
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import Template
from markupsafe import Markup

from bullscows.play import modes, solo
from bullscows.play.moves import Move
from bullscows.play.state import State
from bullscows.play.traits import MODES
from bullscows.rules import CLASSIC, Clue, say_repeated, say_wrong_length, score
from bullscows.static_site.building.folders import OWN
from bullscows.static_site.host import for_shell
from bullscows.store.database import Database
from bullscows.web.app import create_app
from bullscows.web.moves import page_values, question_about_repeat
from bullscows.web.site import MAX_TURNS, Site
from bullscows.web.templating import environment
from bullscows.web.visitor import lobby

# The sample game whose pages are drawn. The script puts the real game's ID and rows in their place.
ID, SECRET, MISS = "5a3b1e5a3b1e", "4567", "0123"


class Gap(int):
    """A number that a sentence shows as `{number}`, for the script to fill in."""

    def __format__(self, _spec: str) -> str:
        return "{number}"


ANY_NUMBER = Gap(2)  # Its value makes a sentence take its form for several.
ANY_CODE = "{code}"


def shell(build: str, languages: Sequence[str], script: str) -> str:
    """The site's one page: a new game's page, with the shell's notices and this script."""
    return _drawn("shell.html", [], build=build, codes=languages, script=script)


def title() -> str:
    """The shell's title, as plain text."""
    return Markup(_drawn("part.html", [], part="whole_title")).unescape()


def body() -> str:
    """What the shell's body holds, without its scripts."""
    return _drawn("part.html", [], part="body")


def parts_for_script() -> dict[str, Any]:
    """What first-screen.js needs to draw the game after each guess. It calls this `screen`."""
    macros: Any = environment.get_template("parts.html").module
    codes = ("".join(digits) for digits in permutations("01234567", CLASSIC.length))
    scores = {"{},{}".format(*(each := score(code, MISS))): each for code in codes}
    return {
        "id": ID,
        "playing": _drawn("part.html", [MISS], part="whole_main"),
        "won": _drawn("part.html", [SECRET], part="whole_main"),
        "rows": {
            key: macros.clue_row(Clue(MISS, each), True, False) for key, each in scores.items()
        },
        "sentences": {
            **_sentences(),
            **{key: macros.announced(ANY_CODE, each).unescape() for key, each in scores.items()},
        },
        "mostGuesses": MAX_TURNS,
        "paths": [mode.path for mode in MODES.values() if mode.path and mode.player_guesses],
    }


def _sentences() -> dict[str, str]:
    """What a classic game can say, by the names that the scripts use."""
    repeat = solo.say_played_before(ANY_CODE, ANY_NUMBER)
    return {
        "letters": CLASSIC.fault("x") or "",
        "length": say_wrong_length(CLASSIC.length, ANY_NUMBER),
        "twice": say_repeated(ANY_NUMBER),
        "ask": question_about_repeat(repeat),
        "repeat": repeat,
        "won": solo.say_won(ANY_NUMBER, hints=0),
        "won at once": solo.say_won(1, hints=0),
    }


def _drawn(template: str, guesses: Sequence[str], **values: object) -> str:
    """One of the shell's templates, drawn for the sample game after these guesses."""
    moves = (Move("guess", code) for code in guesses)
    state = reduce(modes.apply, moves, State("solo", CLASSIC, SECRET, id=ID))
    with TemporaryDirectory() as folder, closing(Database(Path(folder, "games"))) as database:
        app = create_app(Site(database, public_url="#", in_browser=True))
        with app.test_request_context("/"):
            app.preprocess_request()
            values |= page_values(lobby().open(state))
            return for_shell(_template(template).render(values, shell=_template("shell.html")))


@cache
def _template(name: str) -> Template:
    return environment.from_string((OWN / "templates" / name).read_text("utf-8"))
