"""Every language fits a phone and a sheet of paper, and keeps to what the player chose."""

import re

import pytest
from browsing import DESKTOP, settle
from playwright.sync_api import expect

from bullscows import Rules
from bullscows.play.challenge import make_token
from bullscows.web.languages import languages

# What runs off the screen, or out of a button.
SPILT = """() => [...document.querySelectorAll("header *, main *")].filter((each) => {
  if (!each.checkVisibility() || each.closest("svg, .skip")) return false;
  const isCut = each.scrollWidth > each.clientWidth + 1;
  if (isCut && each.matches("button, .button, .choices a")) return true;
  return each.getBoundingClientRect().right > innerWidth + 0.5;
}).map((each) => each.outerHTML.slice(0, 120)).slice(0, 3)"""
PAGES = """
    / /daily /duel /evil?rules=mastermind /crack /rules /challenge /group /daily/calendar /solve
    /puzzle?seed=2&level=hard&hints=2 /puzzle?seed=2&level=hard&end=shown
    /puzzle/worksheet?seed=2&count=2 /assignment/strict /assignment/classic
    /solve?clues=682+1+0%0A614+0+1 /solve?clues=682+1+0%0A614+%3F
    /history /stats /train /train?best /nowhere
"""


def play(client, address, *entries):
    """Make these moves over HTTP. Returns the game's address."""
    page = client.get(address)
    for entry in entries:
        form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text()))
        move = {"entry": entry} if entry.isdecimal() else {"action": entry}
        page = client.post(page.url, form=form | move)
    return page.url


def test_every_page_fits_a_phone_in_every_language(visit):
    page = visit("/group")
    client = page.request
    host = client.post("/group", form={"entry": "1958", "hints": "on", "name": "7B"}).url
    group = host.removesuffix("/host")
    late = visit(group).request
    for each, nickname in (client, "Alexandria-Charlotte"), (late, "Fox"):
        each.post(group, form={"nickname": nickname})
        play(each, group, *(["1234", "hint", "1243", "1958"] if each is client else ["1958"]))
    for action in "end", "next", "end":
        client.post(host, form={"action": action})
    token = make_token(Rules(), "1958")
    won = play(client, f"/c/{token}", "1234", "1243", "5678", "1957", "1950", "1958")
    addresses = [*PAGES.split(), won, won.replace("/game/", "/review/"), group, f"{host}/manage"]
    addresses += [play(client, "/", "1234", "hint", "hint"), f"{group}?round=1"]
    addresses += [f"{host}?round=1&by=choices", f"{host}?round=all&qr=1"]
    spilt = {}
    for code in languages():
        client.get(f"/history?lang={code}")
        for address in addresses:
            page.goto(address)
            assert page.get_attribute("html", "lang") == code
            if found := page.evaluate(SPILT):
                spilt[code, address] = found
    assert spilt == {}


@pytest.mark.parametrize("query", ["seed=3", "rules=mastermind&level=hard&seed=5&count=22"])
def test_each_sheet_is_one_page_of_paper_in_every_language(visit, query):
    page = visit("/puzzle")
    for code in languages():
        page.goto(f"/puzzle/worksheet?{query}&lang={code}")
        page.evaluate("document.querySelector('.answers').remove()")
        pages = re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))  # A4 is longer.
        assert len(pages) == page.locator(".sheet").count(), code


def test_an_open_tab_follows_a_later_choice_and_the_host_can_choose(visit):
    teacher = visit("/group", DESKTOP)
    teacher.click("#make")
    teacher.wait_for_url("**/host")
    teacher.goto(f"{teacher.url}?lang=ko")
    other = teacher.context.new_page()
    other.goto("/history?lang=es")
    teacher.bring_to_front()
    expect(teacher.locator("html")).to_have_attribute("lang", "es")
    teacher.reload()
    teacher.locator(".projector-only summary").click()
    teacher.locator(".projector-only [hreflang=ja]").click()
    settle(teacher)
    expect(teacher.locator("html")).to_have_attribute("lang", "ja")
    other.reload()
    expect(other.locator("html")).to_have_attribute("lang", "ja")
