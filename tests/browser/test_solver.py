"""The solver page in Chromium."""

import pytest
from browsing import NARROW, check_page, press
from playwright.sync_api import expect

RIDDLE = "The lock\n682 One is right and in its place\n614 0 1\n206 0 2\n738 none\n780 0B1C"


@pytest.mark.parametrize("scripts", [True, False])
def test_clues_survive_a_reload_and_back(visit, scripts):
    page = visit("/solve", java_script_enabled=scripts)
    page.locator("#clues").fill(RIDDLE)
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("h2")).to_have_text("The secret must be 042.")
    page.reload()
    page.goto("/history")
    page.go_back()
    expect(page.locator("#clues")).to_have_value(RIDDLE)
    expect(page.locator("h2")).to_have_text("The secret must be 042.")


def test_colours_and_the_table_fit_a_narrow_phone(visit):
    page = visit("/solve?rules=mastermind", NARROW)
    page.locator("#clues").fill("YOYG 1 black\nBOPO 2b 1w\nBOOB 2b 0w")
    press(page, "Solve")
    expect(page.locator(".read li").first).to_contain_text("yellow orange yellow green")
    expect(page.locator(".guesses tbody tr")).to_have_count(5)
    check_page(page)
