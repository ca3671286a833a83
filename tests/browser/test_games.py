"""Whole games in Chromium."""

import re
from datetime import date

import pytest
from browsing import DESKTOP, NARROW, check_page, guess, press
from playwright.sync_api import expect

from bullscows import Rules, score
from bullscows.analysis.puzzles import puzzles
from bullscows.play.challenge import make_token
from bullscows.play.secret import daily_code

CHALLENGE = f"/c/{make_token(Rules(), '1958')}"


def expect_guesses(page, *codes):
    expect(page.locator(".board .clues .code")).to_have_text(list(codes))


def score_truly(page, secret):
    guess(page, "{}{}".format(*score(secret, page.locator(".asked .code").text_content())))


def test_a_game_by_keypad_and_keyboard_with_its_review(visit):
    page = visit(CHALLENGE, has_touch=True)
    for key in "1", "8", "7", "7", "Erase a digit", "6", "Guess":
        page.get_by_role("button", name=key, exact=True).tap()
    expect(page.get_by_role("status")).to_have_text("1 8 7 6: 1 bull and 1 cow.")
    guess(page, "1183")
    expect(page.locator("#message")).to_contain_text("1 repeats")
    expect(page.get_by_label("Your guess")).to_have_value("1183")
    page.get_by_label("Your guess").fill("1596")
    press(page, "Why?")
    expect(page.locator("#message")).to_contain_text("If 1596 were the secret")
    press(page, "Hint")
    expect(page.locator("#message")).to_have_text("720 codes still fit the clues.")
    guess(page, "", "1958")
    expect(page.get_by_role("heading", name="You won in 3 guesses, with 1 hint!")).to_be_focused()

    page.get_by_role("link", name="Review this game").click()
    expect(page.get_by_role("img", name=re.compile("Codes left.*720, 60, 1"))).to_be_visible()
    page.get_by_text("Try another guess at turn 2").click()
    page.get_by_role("textbox").fill("1702")
    press(page, "See its value")
    expect(page.locator("#message")).to_contain_text(
        re.compile("1702 is a best guess.*could have won")
    )


def test_reload_back_a_second_tab_and_a_double_tap(visit):
    page = visit("/stats")
    page.goto("/evil")
    page.keyboard.type("1234")
    page.get_by_role("button", name="Guess").dblclick()
    expect_guesses(page, "1234")
    expect(page.locator("#message")).to_be_empty()
    page.reload()
    page.go_back()
    page.go_forward()
    expect_guesses(page, "1234")

    other = page.context.new_page()
    other.goto(page.url)
    guess(other, "5678")
    guess(page, "9012")
    expect(page.locator("#message")).to_contain_text("already moved on")
    guess(page, "")
    expect_guesses(page, "1234", "5678", "9012")


def test_a_guess_outlasts_a_lost_connection(visit):
    page = visit("/evil")
    page.context.set_offline(True)
    guess(page, "1234")
    expect(page.locator("#message")).to_contain_text("did not answer")
    page.context.set_offline(False)
    guess(page, "")
    expect_guesses(page, "1234")


def test_marks_survive_a_reload_and_the_first_guess(visit):
    page = visit("/evil")
    press(page, "Mark")
    page.keyboard.type("377")
    page.reload()
    guess(page, "1237")
    page.reload()
    expect(page.get_by_role("button", name="3, marked out")).to_be_visible()
    expect(page.locator(".clues [data-mark=in]")).to_have_text("7")
    page.goto("/evil")
    expect(page.locator("[data-mark]")).to_have_count(0)


def test_the_latest_clues_and_the_keypad_share_a_phone_screen(visit):
    page = visit(CHALLENGE)
    guess(page, *(f"{first}{last}" for first in ("123", "567") for last in "0489"), "2468", "3579")
    for part in ".clues li:nth-last-child(5)", ".clues li:last-child", ".keypad", ".tools":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_giving_up_by_keyboard_alone(visit):
    page = visit(CHALLENGE)
    guess(page, "1234")
    while page.evaluate("document.activeElement.textContent") != "Give up":
        page.keyboard.press("Tab")
    for key in "Enter", "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("The secret was 1958.")


def test_a_game_without_scripts(visit):
    page = visit(CHALLENGE, java_script_enabled=False)
    page.get_by_label("Your guess").fill("1958")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="You won in 1 guess!")).to_be_visible()


def test_the_daily_is_shared_without_its_digits(visit):
    page = visit("/daily", DESKTOP, permissions=["clipboard-read"])
    day = date.fromisoformat(page.locator("[name=date]").input_value())
    guess(page, (secret := daily_code(Rules(), day))[::-1], secret)
    press(page, "Share")
    shared = page.evaluate("navigator.clipboard.readText()")
    result, _, link = shared.rpartition("\n")
    assert result == f"Bulls and Cows {day} (classic)\nWon in 2 guesses\n🐄🐄🐄🐄\n🐂🐂🐂🐂"
    expect(visit(link).locator(".heading")).to_contain_text(f"{day} · classic")


def test_a_challenge_link_for_a_friend(visit):
    page = visit("/challenge?rules=easy")
    page.get_by_label("Your secret").fill("042")
    press(page, "Make a link")
    page.reload()
    friend = visit(page.get_by_label("The challenge link", exact=True).input_value())
    guess(friend, "042")
    expect(friend.get_by_role("status")).to_contain_text("You won in 1 guess")


@pytest.mark.parametrize("by_secret", [True, False])
def test_guess_my_number_with_a_slip(visit, by_secret):
    page = visit("/crack")
    guess(page, "00", "01")
    if by_secret:
        page.get_by_role("textbox").fill("5489")
        press(page, "Check")
        expect(page.locator("#message")).to_contain_text("Clue 2 was wrong")
    else:
        page.get_by_label("Or should 4567").select_option("0 bulls and 2 cows")
        press(page, "Correct 4567")
    while page.locator(".asked").count():
        score_truly(page, "5489")
    expect(page.get_by_role("status")).to_contain_text("Your secret is 5489")


def test_a_duel(visit):
    page = visit("/duel?level=perfect&rules=easy")
    codes = (f"12{last}" for last in "3456789")
    while page.locator("form.controls").count():
        guess(page, next(codes))
        score_truly(page, "987")
    expect(page.get_by_role("status")).to_contain_text(re.compile("I win|You won|A draw"))


def test_export_and_import(visit):
    page = visit(CHALLENGE)
    guess(page, "1958")
    page.goto("/history")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export them").click()
    other = visit("/history")
    other.locator("#file").set_input_files(download.value.path())
    press(other, "Import")
    expect(other.locator(".games li")).to_contain_text("Won · 1 guess")


def test_the_first_page_is_light_and_all_its_own(visit, url):
    entries = visit("/").evaluate("performance.getEntries().filter(e => e.initiatorType)")
    assert all(entry["name"].startswith(url) for entry in entries)
    assert 10_000 < sum(entry["transferSize"] for entry in entries) < 50_000


@pytest.mark.parametrize(("viewport", "scheme"), [(NARROW, "dark"), (DESKTOP, "light")])
def test_every_page_passes_axe_and_fits_the_screen(visit, viewport, scheme):
    page = visit("/", viewport, color_scheme=scheme, reduced_motion="reduce")
    check_page(page)
    [puzzle] = puzzles("classic", seed=2)
    for path, *entries in [
        ("/duel", "1234", "01", "1183"),
        ("/crack", "00", "01"),
        ("/puzzle?seed=2", "1234"),
        ("/puzzle?seed=2", puzzle.answer),
        ("/daily?date=2026-01-01", "1234", daily_code(Rules(), date(2026, 1, 1))),
    ]:
        page.goto(path)
        for entry in entries:
            guess(page, entry)
            check_page(page)
    page.get_by_role("link", name="Review this game").click()
    page.locator("main summary").first.click()
    check_page(page)
    for path in (
        "/history",
        "/stats",
        "/train",
        "/daily/calendar?date=2026-01-01",
        "/challenge",
        "/puzzle/worksheet",
        "/nowhere",
        "/solve",
    ):
        page.goto(path)
        check_page(page)
    for clues, heading in (
        ("1234 0 1\n2345 none", "best next guess"),
        ("12 0 0\n12 2 0", "conflict"),
    ):
        page.locator("#clues").fill(clues)
        press(page, "Solve")
        expect(page.locator("h2")).to_contain_text(heading)
        check_page(page)


@pytest.mark.parametrize("scripts", [True, False])
def test_back_shows_a_refused_rules_form_again(visit, scripts):
    page = visit("/rules?for=evil", java_script_enabled=scripts)
    for length in "12", "3":
        page.get_by_label("Length").fill(length)
        with page.expect_navigation():
            page.get_by_label("Length").press("Enter")
    expect(page.locator("h1")).to_have_text("Evil")
    page.go_back()
    expect(page.locator("#message")).to_contain_text("12 different digits")


def test_a_link_in_the_static_sites_form_leads_to_its_page(visit):
    expect(visit("/#/evil").locator("h1")).to_have_text("Evil")
