from browsing import NARROW, check_page, guess, settle, tap_keys
from playwright.sync_api import expect

# This many codes make a win by chance, which would end a test early, very rare.
PEGS = "/?rules=custom&length=5&digits=1-8&repeats=1"


def slots(page):
    return "".join(text or "_" for text in page.locator(".slots button").all_inner_texts())


def tap_slots(page, *places):
    for place in places:
        page.locator(".slots button").nth(place - 1).tap()


def played(page):
    return page.locator(".clues .code").last.text_content()


def test_places_are_filled_in_any_order_and_held_by_touch(visit):
    page = visit(PEGS, NARROW, has_touch=True)
    tap_slots(page, 4)
    tap_keys(page, "781")
    assert slots(page) == "1__78"
    page.tap("#guess")
    expect(page.locator("#message")).to_have_text("Fill every place first.")
    tap_keys(page, "234")
    tap_slots(page, 2)
    tap_keys(page, "6")
    tap_slots(page, 4, 4)
    expect(page.get_by_role("button", name="Place 4 holds cyan 7")).to_be_visible()
    check_page(page)
    page.tap("#guess")
    settle(page)
    assert (played(page), slots(page)) == ("16378", "___7_")
    tap_keys(page, "1234")
    assert slots(page) == "12374"
    page.tap("#erase")
    page.tap("#erase")
    assert slots(page) == "12_7_"
    tap_slots(page, 4)
    assert slots(page) == "12___"
    page.tap("#erase")
    assert slots(page) == "1____"


def test_a_keyboard_holds_a_digit_and_can_still_type_a_whole_code(visit):
    page = visit(PEGS)
    page.keyboard.type("12345")
    for key in ("ArrowLeft", "ArrowLeft", "Space", "Enter"):
        page.keyboard.press(key)
    settle(page)
    guess(page, "8765")
    assert (played(page), slots(page)) == ("87645", "___4_")
    guess(page, "11141")
    assert (played(page), slots(page)) == ("11141", "___4_")
    guess(page, "red blue cyan cyan magenta")
    assert (played(page), slots(page)) == ("12778", "_____")
    expect(page.locator("#announcer")).to_contain_text("red 1, blue 2, cyan 7, cyan 7, magenta 8:")
