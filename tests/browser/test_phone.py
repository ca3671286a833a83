"""Thumbs, bad networks, time zones and older browsers, in Chromium."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from browsing import guess, press, settle, tap_counts, tap_in, tap_keys, type_on_phone
from playwright.sync_api import expect

from bullscows import Rules
from bullscows.play.challenge import make_token

CHALLENGE = f"/c/{make_token(Rules(), '1958')}"
SNAPSHOT = """() => [
  document.querySelector("main").innerText,
  [...document.querySelectorAll("input:not([type=hidden])")].map((i) => [i.value, i.checked]),
  document.querySelectorAll("dialog[open]").length,
]"""
# Timers wait for `endTimers`, so that no test depends on how fast it runs.
HELD_TIMERS = """
  const timers = new Map();
  let count = 0;
  window.setTimeout = (run) => (timers.set(++count, run), count);
  window.clearTimeout = (number) => timers.delete(number);
  window.endTimers = () => [...timers].forEach(([number, run]) => (timers.delete(number), run()));
"""


@pytest.fixture
def phone(visit):
    def open_page(path, script="", **options):
        page = visit("about:blank", has_touch=True, **options)
        page.add_init_script(HELD_TIMERS + script)
        page.goto(path)
        return page

    return open_page


def pause(page):
    page.evaluate("endTimers()")


def play(page, *entries):
    for entry in entries:
        tap_in(page, entry)
        pause(page)


def double_tap(page, name, role="button"):
    """The second tap comes once the screen has changed. It must do nothing."""
    box = page.get_by_role(role, name=name, exact=True).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if role == "link":
        with page.expect_navigation():
            page.touchscreen.tap(*spot)
    else:
        page.touchscreen.tap(*spot)
    settle(page)
    before = page.url, page.evaluate(SNAPSHOT)
    page.touchscreen.tap(spot[0] + 6, spot[1] - 6)
    settle(page)
    assert (page.url, page.evaluate(SNAPSHOT)) == before
    pause(page)


def test_no_second_tap_lands_on_a_new_screen(phone):
    page = phone("/duel?level=perfect")
    tap_keys(page, "1234")
    double_tap(page, "Guess")
    tap_counts(page, "00")
    double_tap(page, "Send the score")
    tap_keys(page, "4567")
    expect(page.get_by_label("Your guess")).to_have_value("4567")
    double_tap(page, "Hint")
    double_tap(page, "Guess")
    tap_counts(page, "01")
    double_tap(page, "Send the score")  # No code fits now.
    double_tap(page, "Undo")
    double_tap(page, "Give up")
    double_tap(page, "Yes, give up")
    expect(page.get_by_role("heading", name="The secret was")).to_be_visible()
    double_tap(page, "New game", "link")


def test_a_mistaken_four_bulls_is_undone(phone):
    page = phone("/crack")
    play(page, "40")
    press(page, "Undo my last score")
    expect(page.locator("#message")).to_contain_text("Taken back")
    expect(page.locator(".asked .code")).to_have_text("0123")


def test_nothing_is_played_behind_a_dialog_or_the_rules(phone):
    page = phone(CHALLENGE)
    play(page, "1234")
    for opener in page.get_by_role("button", name="Give up"), page.get_by_text("Rules", exact=True):
        key = page.get_by_role("button", name="7", exact=True).bounding_box()
        opener.tap()
        expect(page.locator(":modal, .rules[open]")).to_have_count(1)
        page.keyboard.type("56")
        page.touchscreen.tap(key["x"] + 5, key["y"] + key["height"] - 5)
        expect(page.locator("#entry")).to_have_value("")
        page.keyboard.press("Escape")
    play(page, "1958")
    expect(page.get_by_role("heading", name="You won in 2 guesses")).to_be_visible()


def test_a_repeated_guess_is_asked_about_first(phone):
    page = phone(CHALLENGE)
    play(page, "1234")
    guess(page, "1234", "")  # Enter twice is no answer.
    expect(page.locator("#message")).to_contain_text("You played 1234 before, as guess 1. Press")
    expect(page.locator(".board .clues li")).to_have_count(1)
    pause(page)
    play(page, "")
    expect(page.locator(".board .clues li")).to_have_count(2)


def test_marks_are_shared_by_tabs_and_kept_apart_by_games(visit):
    page = visit("/")
    press(page, "Mark")
    page.keyboard.type("3")
    other = page.context.new_page()
    other.goto("/")
    expect(other.locator("[data-mark]")).to_have_count(0)
    press(page, "Hint")
    guess(page, "1237")
    other.goto(page.url)
    page.locator(".board .clues [data-digit='1']").click()
    other.locator(".board .clues [data-digit='2']").click()
    for tab in page, other:
        expect(tab.locator(".keypad [data-mark]")).to_have_text(["1", "2", "3"])


@pytest.mark.parametrize("path", ["/daily", "/"])
def test_hints_can_be_read_again(phone, path):
    page = phone(path)
    press(page, "Hint")
    page.reload()
    play(page, "1234")
    page.reload()
    page.get_by_text("Your 1 hint").click()
    expect(page.get_by_text("All 5,040 codes are still possible.")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "entry"), [(CHALLENGE, "1234"), ("/crack", "01")], ids=["guess", "score"]
)
def test_a_request_that_hangs_times_out_and_its_retry_counts_once(phone, path, entry):
    page, arrived = phone(path), []
    page.route(
        "**", lambda route: arrived.append(route.fetch()), times=1
    )  # Played, never answered.
    page.keyboard.type(f"{entry}\n")
    while not arrived:
        page.wait_for_timeout(20)
    pause(page)
    expect(page.locator("#message")).to_contain_text("did not answer")
    play(page, "")
    expect(page.locator(".board .clues li")).to_have_count(1)
    expect(page.locator("#message")).to_be_empty()


@pytest.mark.parametrize(
    ("zone", "hours"), [("Pacific/Kiritimati", 14), ("Pacific/Pago_Pago", -11)]
)
def test_the_daily_and_the_history_follow_the_players_clock(visit, zone, hours):
    def own_time():
        return datetime.now(UTC) + timedelta(hours=hours)

    first = own_time()
    page = visit("/daily", timezone_id=zone)
    page.wait_for_function("document.body.dataset.today === new Date().toLocaleDateString('sv-SE')")
    page.wait_for_load_state()
    guess(page, "1234")
    expect(page.get_by_role("navigation", name="Rules")).to_be_in_viewport()
    page.goto("/history")
    hours = "|".join(f"{time:%Y-%m-%d %H}" for time in (first, own_time()))
    expect(page.locator("time")).to_have_text(re.compile(rf"({hours}):\d\d$"))


def test_when_sharing_fails_the_text_is_copied(phone):
    refuse = "navigator.share = () => Promise.reject(new DOMException('', 'NotAllowedError'))"
    page = phone("/daily", refuse, is_mobile=True, permissions=["clipboard-read"])
    press(page, "Give up")
    pause(page)
    press(page, "Yes, give up")
    pause(page)
    press(page, "Share")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("Bulls and Cows")


def test_the_rules_explain_repeats_in_mid_game(phone):
    page = phone("/evil?rules=mastermind")
    play(page, "1122")
    page.get_by_text("Rules", exact=True).tap()
    expect(page.get_by_text("With repeats")).to_be_visible()


def test_the_hard_switch(phone):
    page = phone("/evil")
    page.get_by_role("switch", name="Hard mode").click()
    expect(page.get_by_role("switch", name="Hard mode")).to_be_checked()
    play(page, "1234", "1243")
    expect(page.locator("#message")).to_contain_text("In hard mode a guess must fit every clue")


def test_hint_is_a_hint_where_form_data_ignores_the_button(phone):
    page = phone(CHALLENGE, "FormData = class extends FormData { constructor(f) { super(f) } }")
    tap_keys(page, "1234")
    press(page, "Hint")
    expect(page.locator("#message")).to_contain_text("5,040 codes")
    expect(page.get_by_label("Your guess")).to_have_value("1234")


def test_the_menu_and_giving_up_need_no_script(visit):
    page = visit("/stats", java_script_enabled=False)
    page.get_by_text("Menu").click()
    page.get_by_role("link", name="Evil").click()
    expect(page.locator(".keypad")).to_be_hidden()
    page.locator("summary", has_text="Give up").click()
    page.get_by_role("button", name="Yes, give up").click()
    expect(page.get_by_role("heading", name="You gave up")).to_be_visible()


def test_what_is_typed_and_tapped_during_a_slow_hint_is_kept_and_played(phone):
    page, held = phone(CHALLENGE), []
    page.route("**", lambda route: held.append(route), times=1)
    page.keyboard.type("12")
    page.get_by_role("button", name="Hint").tap()
    page.keyboard.type("34\n56")
    held[0].continue_()
    expect(page.locator(".board .clues .code")).to_have_text(["1234"])
    settle(page)
    expect(page.locator("#entry")).to_have_value("56")
    press(page, "Hint")
    press(page, "Mark")
    expect(page.locator("#message")).to_contain_text("codes still fit")
    expect(page.locator(".hints li")).to_contain_text(["Before guess 1", "Before guess 2"])


@pytest.mark.parametrize("size", [100, 150])
def test_an_answer_is_whole_and_in_view(phone, size):
    larger = f"onload = () => (document.documentElement.style.fontSize = '{size}%')"
    page = phone("/crack", larger)
    play(page, "00", "01")
    type_on_phone(page.get_by_label("Your secret"), "11")
    press(page, "Check")
    expect(page.locator("#message")).to_be_in_viewport(ratio=0.99)
    assert page.locator("#message").evaluate("e => e.scrollHeight <= e.clientHeight")
    page.goto("/daily")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.goto("/puzzle?seed=2")
    play(page, "1234")
    expect(page.locator("#message")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for part in page.locator(".clues li, .keypad").all() if size == 100 else []:
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_keyboard_reaches_the_game_the_switch_and_stays_in_the_menu(visit):
    page = visit("/")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_be_focused()
    page.get_by_role("switch").press("Space")
    expect(page.get_by_role("switch")).to_be_checked()
    page.get_by_text("Menu").press("Enter")
    for key in ["Tab"] * 15 + ["Shift+Tab"] * 8:
        page.keyboard.press(key)
        assert page.evaluate("document.activeElement.matches('#menu a, .opener summary')")


def test_a_tab_left_open_overnight_offers_the_new_daily(visit):
    page = visit("/daily")
    expect(page.get_by_text("Play today’s daily")).to_be_hidden()
    page.clock.set_fixed_time(datetime.now() + timedelta(days=1))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("Play today’s daily")).to_be_visible()


def test_too_large_an_upload_is_told_its_cap(visit):
    page = visit("/history")
    file = {"name": "big.json", "mimeType": "application/json", "buffer": b" " * 5_000_001}
    page.locator("#file").set_input_files(file)
    page.context.set_offline(True)  # It need not be sent at all.
    press(page, "Import")
    expect(page.locator("#message")).to_have_text("That is too large: the most is 5 MB.")
