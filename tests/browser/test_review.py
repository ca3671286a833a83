"""The review page in Chromium."""

import re
from itertools import combinations, permutations

import browsing
from playwright.sync_api import expect

from bullscows import Rules
from bullscows.play.challenge import make_token


def test_the_page_at_many_guesses(visit):
    page = visit(f"/c/{make_token(Rules(), '9270')}", browsing.NARROW)
    wasted = ["".join(code) for code in permutations("1345")][:6]
    for turn, entry in enumerate(["8132", "8123", "8213", "7245", *wasted, "7503", "0279", "9270"]):
        form = {"id": page.locator("[name=id]").first.input_value(), "revision": turn}
        game = page.request.post(page.url, form=form | {"entry": entry}).url
    page.goto(game.replace("/game/", "/review/"))
    browsing.check_page(page)
    for chart in page.locator(".charts svg").all():
        boxes = chart.locator("text").evaluate_all("all => all.map(e => e.getBoundingClientRect())")
        assert len(boxes) > 5
        for one, other in combinations(boxes, 2):
            beside = one["right"] < other["left"] or other["right"] < one["left"]
            assert beside or one["bottom"] <= other["top"] or other["bottom"] <= one["top"]


def test_the_value_of_another_guess_is_in_view_and_the_mistake_can_be_tried_again(visit):
    page = visit(f"/c/{make_token(Rules(), '7213')}", has_touch=True)
    browsing.guess(page, "3748", "1987", "2173", "8715", "7213")
    page.get_by_role("link", name="Review").click()
    page.get_by_text("Try another guess at turn 5").click()
    browsing.type_on_phone(page.locator("#try-5"), "1234")
    page.locator("#value-5").evaluate("button => button.scrollIntoView({ block: 'end' })")
    browsing.press(page, "See its value")
    expect(page.get_by_role("main").get_by_text("1234 loses").first).to_be_in_viewport(ratio=0.99)

    page.goto("/stats")
    browsing.check_page(page)
    assert page.locator("rect.loss").count() == 1
    page.get_by_role("link", name="Try your costliest guesses again").click()
    page.set_viewport_size(browsing.NARROW)
    browsing.tap_keys(page, "1234")
    assert page.locator("#entry").evaluate("field => field.scrollWidth <= field.clientWidth")
    browsing.tap_in(page, "")
    expect(page.locator("#message")).to_be_in_viewport(ratio=0.99)
    browsing.check_page(page)
    browsing.tap_in(page, "7213")
    expect(page.locator("#message")).to_contain_text("Well done")
    browsing.check_page(page)
    page.get_by_role("link", name="The whole game").tap()
    expect(page.get_by_role("heading", name="Review")).to_be_visible()
    for again in page.go_back, page.reload:
        again()
        expect(page.locator("#message")).to_contain_text("Well done")
        expect(page.locator(".actions .primary")).to_contain_text(
            re.compile("Next position|the last")
        )
