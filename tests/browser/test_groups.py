"""Group games in Chromium."""

import re
from urllib.request import Request, urlopen

import pytest
from browsing import NARROW, check_page, guess, press
from playwright.sync_api import expect

PROJECTOR = {"width": 1024, "height": 768}


@pytest.fixture
def hurried(visit):
    """Opens a page whose timers run ten times as fast, so that no test waits for a poll."""

    def open_page(path, *viewport):
        page = visit("about:blank", *viewport)
        page.add_init_script(
            "const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms > 2000 ? ms : ms / 10)"
        )
        page.goto(path)
        return page

    return open_page


def end_the_round(teacher):
    press(teacher, "End the round")
    press(teacher, "Yes, end the round")


def test_a_lesson_in_the_browser(hurried):
    teacher = hurried("/group", PROJECTOR)
    check_page(teacher)
    teacher.get_by_label("The secret").fill("042")
    teacher.get_by_label("Easy").check()
    press(teacher, "Make the group")
    link = teacher.get_by_label("The link to join", exact=True).input_value()
    expect(teacher.get_by_text("works on this computer only")).to_be_visible()
    pupil = hurried(link, NARROW)
    check_page(pupil)
    pupil.get_by_label("Your nickname").fill("W" * 20)
    press(pupil, "Join")
    pupil.wait_for_url("**/game/*")
    guess(pupil, "123", "042")
    expect(teacher.get_by_role("row", name="WWW")).to_contain_text(re.compile(r"won\s+2\s+0\s+\d"))
    for number in range(34):
        cookie = {"Cookie": f"bullscows_player={number:064}"}
        urlopen(Request(link, f"nickname=Pupil+{number}".encode(), cookie)).close()
    expect(teacher.get_by_role("heading", name="35 players")).to_be_visible()
    expect(teacher.get_by_role("img", name="as a QR code")).to_be_in_viewport(ratio=1)
    assert teacher.evaluate("document.documentElement.scrollHeight <= innerHeight")
    check_page(teacher)

    pupil.goto("/history")
    end_the_round(teacher)
    expect(teacher.get_by_role("img", name="as a QR code")).to_be_hidden()
    expect(pupil.locator("#news")).to_contain_text("Round 1 has ended. The secret was 042.")
    check_page(pupil)
    pupil.get_by_role("link", name="Go to the group").click()
    expect(pupil.get_by_role("row", name="WWW")).to_be_visible()
    check_page(pupil)
    press(teacher, "Next round")
    expect(pupil.get_by_role("heading", name="Round 2")).to_be_visible()

    teacher.route("**/host", lambda route: route.fulfill(status=503, body="<p id=announcement>"))
    expect(teacher.get_by_text("not answering")).to_be_visible()
    teacher.unroute("**/host")
    expect(teacher.get_by_text("not answering")).to_be_hidden()
    end_the_round(teacher)
    expect(pupil.get_by_role("heading", name="The host ended the game")).to_be_visible()

    teacher.get_by_role("link", name="Manage").click()
    press(teacher, "Show the private link")
    expect(teacher.get_by_label("Your private link")).to_be_visible()
    teacher.get_by_role("link", name="Back to the table").click()
    teacher.go_back()
    expect(teacher.get_by_role("button", name="Show the private link")).to_be_visible()
    press(teacher, "Remove " + "W" * 20)
    expect(pupil.get_by_text("removed you")).to_be_visible()
    press(teacher, "Delete the group")
    press(teacher, "Yes, delete the group")
    expect(pupil.locator("#news")).to_contain_text("deleted the group")
