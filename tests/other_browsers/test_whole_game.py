"""A whole game in Firefox and in WebKit, on the server and on the static site: `make browsers`."""

import json
import shutil
import time

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver
from static_host import hosting
from support import ROOT
from visiting import DOORS

from bullscows import Rules
from bullscows.play.challenge import make_token

SECONDS = 90
BACKSPACE = "\ue003"  # As WebDriver writes it.
A_LOOK = 0.6  # A tap that comes sooner on the same spot is taken for a double tap.


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"This test needs {names[0]} on the PATH.")


@pytest.fixture
def firefox():
    path = program("firefox-esr", "firefox")
    driver = Marionette(bin=path, port=0, headless=True, gecko_log="-")
    driver.start_session()
    yield driver, driver.navigate
    driver.cleanup()


@pytest.fixture
def webkit():
    driver = webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program("WebKitWebDriver")))
    yield driver, driver.get
    driver.quit()


@pytest.fixture(params=["server", "static site"])
def url(request, url):
    if request.param == "server":
        yield url
    else:
        with hosting() as host:
            yield f"{host.url}#"


@pytest.fixture(params=["firefox", "webkit"])
def browser(request):
    """Its driver, and the ways to go to an address, to click, and to wait for some text."""
    driver, go_to = request.getfixturevalue(request.param)

    def click(*selectors):
        for selector in selectors:
            driver.find_element("css selector", selector).click()

    def see(text):
        deadline = time.monotonic() + SECONDS
        while text not in (shown := driver.execute_script("return document.body.innerText")):
            assert time.monotonic() < deadline, shown
            time.sleep(0.05)
        time.sleep(A_LOOK)

    return driver, go_to, click, see


def test_the_first_screen_and_the_checker(browser):
    driver, go_to, click, see = browser
    with hosting() as host:
        send_python = host.hold_back("python.bin")
        go_to(host.url)
        see("Play on while")
        click(*(f"#key-{digit}" for digit in "1876"), "#guess")
        see("1 8 7 6: ")
        send_python()
        driver.execute_script("location.hash = '/history'")
        see("Unfinished · 1 guess")
        driver.execute_script("location.hash = '/check'")
        see("Which assignment?")
        for source, said in [
            ((ROOT / "Bulls.py").read_text(), "Grade: 10 out of 10."),
            (DOORS % f"{host.url}licences.txt", "ValueError: shut shut shut"),
        ]:
            driver.execute_script(f"document.getElementById('source').value = {json.dumps(source)}")
            click("#check button")
            see(said)


def test_a_whole_game(browser, url):
    driver, go_to, click, see = browser
    go_to(f"{url}/c/{make_token(Rules(), '1958')}")
    see("this secret was chosen for you")
    click(*(f"#key-{digit}" for digit in "1876"), "#hint")
    see("All 5,040 codes")
    click("#guess")
    see("1 8 7 6: 1 bull and 1 cow")
    click("[data-opens]")
    see("Give up, and see the secret?")
    click("dialog [type=button]", "#key-1", ".slots button", ".slots button")  # That holds the 1.
    driver.find_element("css selector", "#entry").send_keys(f"97{BACKSPACE}58")
    click("#guess")
    see("You won in 2 guesses, with 1 hint!")
    click("a[href*='/review']")
    see("Move by move")
    driver.refresh()
    see("Move by move")
