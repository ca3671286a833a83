"""Using a page as a player does."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe

PHONE, NARROW, DESKTOP = (
    {"width": w, "height": h} for w, h in [(360, 640), (320, 568), (1280, 800)]
)
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
  (fault) => [fault.id, ...fault.nodes.map((node) => node.html)])"""


def chromium_options(*preferred):
    names = *preferred, "chromium", "chromium-browser", "google-chrome"
    path = os.environ.get("BULLSCOWS_CHROMIUM") or next(filter(None, map(shutil.which, names)), "")
    if not path:
        stop = pytest.fail if os.environ.get("BULLSCOWS_REQUIRE_BROWSER") else pytest.skip
        stop("The browser tests need Chromium, on the PATH or in BULLSCOWS_CHROMIUM.")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return {"executable_path": path, "args": quiet}


def settle(page):
    page.wait_for_selector("body:not(.waiting)")


def guess(page, *entries):
    for entry in entries:
        page.keyboard.type(f"{entry}\n")
        settle(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def check_page(page):
    """It passes axe, and needs no sideways scrolling."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {Axe().axe_script} }}")
    violations = page.evaluate(VIOLATIONS)
    assert violations == [], f"{page.url}: {violations}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
