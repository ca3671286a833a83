"""Using the static site as a player does."""

from browsing import settle

from bullscows import Rules
from bullscows.play.challenge import make_token

CHALLENGE = f"#/c/{make_token(Rules(), '1958')}"
# A pupil's program that tries the storage, the cache and an address, by way of a JavaScript object.
DOORS = """import gc
held = next(part for each in gc.get_objects() for part in gc.get_referents(each)
            if "pyodide" in type(part).__module__ and hasattr(part, "constructor"))
held.constructor.constructor('''
  const refused = (open) => { try { open(); return "open" } catch { return "shut" } };
  const get = () => { const to = new XMLHttpRequest(); to.open("GET", "%s", false); to.send() };
  self.doors = [() => indexedDB.open("any"), () => caches.keys(), get].map(refused).join(" ");
''')()
raise ValueError(held.constructor.constructor("return doors")())
"""


def opened(context, address=""):
    page = context.new_page()
    page.goto(address)
    return page


def rows(page, which="li"):
    return [
        "".join(code.split()) for code in page.locator(f".clues {which} .code").all_inner_texts()
    ]


def played(page):
    settle(page)
    return rows(page)


def games_in_history(page):
    page.goto("#/history")
    page.wait_for_selector("#file")
    return page.locator(".games li").count()
