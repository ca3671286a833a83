"""Group games in Chromium."""

import re

import pytest
from browsing import DESKTOP, NARROW, check_page, guess, press
from playwright.sync_api import expect
from support import submit


@pytest.fixture
def join(app):
    def play(path, nickname, *entries):
        client = app.test_client()
        page = submit(client, client.get(path), nickname=nickname)
        for entry in entries:
            page = submit(client, page, **{"entry" if entry.isdecimal() else "action": entry})
        return client, page

    return play


def test_a_lesson_in_the_browser(visit):
    teacher = visit("/group", DESKTOP)
    check_page(teacher)
    teacher.get_by_label("The secret").fill("1958")
    press(teacher, "Make the group")
    expect(teacher.get_by_role("img", name="as a QR code")).to_be_in_viewport(ratio=1)
    expect(teacher.get_by_text("works on this computer only")).to_be_visible()
    pupil = visit(teacher.get_by_label("The link to join", exact=True).input_value(), NARROW)
    check_page(pupil)
    pupil.get_by_label("Your nickname").fill("W" * 20)
    press(pupil, "Join")
    pupil.wait_for_url("**/game/*")
    guess(pupil, "1876", "1958")
    expect(teacher.get_by_role("row", name="WWW")).to_contain_text(re.compile(r"won\s+2\s+0\s+\d"))
    check_page(teacher)
    pupil.get_by_role("link", name="The group").click()
    press(teacher, "End the game")
    press(teacher, "Yes, end the game")
    expect(pupil.get_by_role("row", name="WWW")).to_be_visible()
    check_page(pupil)
    teacher.get_by_role("link", name="WWW").click()
    expect(teacher.get_by_role("heading", name="Review", exact=True)).to_be_visible()
