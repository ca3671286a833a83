import pytest
from browsing import PHONE, chromium_options
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # The shell, where it is installed, opens a page in half the time.
        yield playwright.chromium.launch(**chromium_options("chromium-headless-shell"))


@pytest.fixture
def visit(browser, url):
    """Opens a page as a new player. Any script error or blocked resource fails the test."""
    contexts, errors = [], []

    def open_page(path, viewport=PHONE, **options):
        contexts.append(browser.new_context(base_url=url, viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda note: "Security Policy" in note.text and errors.append(note))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
