"""The site in another language. What it should say is read from that language's catalogue."""

import re

from browsing import check_page, guess, settle
from playwright.sync_api import expect
from visiting import opened, played, rows

from bullscows import Rules
from bullscows.text.language import _, speaking
from bullscows.web.languages import languages

UNTIL_KEPT = """async (url) => {
  for (let tries = 900; tries && !(await caches.match(url)); tries--) {
    await new Promise((wake) => setTimeout(wake, 100));
  }
}"""


def fetched_languages(host):
    return {name for name, _size in host.sent if name.partition(".")[0] in languages()}


def speaks(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)
    with speaking(code):
        expect(page.locator(".opener summary")).to_have_text(_("Menu"))
        expect(page.locator("#retry")).to_have_text(_("Try again"))
        page.fill("#entry", "12345")
        page.evaluate("document.getElementById('guess').form.requestSubmit(guess)")
        expect(page.locator("#message")).to_have_text(Rules().fault("12345"))
    page.fill("#entry", "")


def choose(page, code):
    page.press(".opener summary", "Enter")
    page.press(f"#menu [hreflang={code}]", "Enter")


def test_the_browsers_language_then_a_choice_that_lasts_offline(profile_in, host, tmp_path):
    send_python = host.hold_back("python.bin")
    with profile_in(tmp_path, host, locale="ko-KR") as context:
        page = opened(context)
        speaks(page, "ko")
        page.keyboard.type("0123\n")
        check_page(page)
        send_python()
        assert played(page) == ["0123"]
        speaks(page, "ko")
        game = page.url
        page.goto("#/daily/calendar")
        expect(page.locator("main")).to_contain_text(re.compile(r"\d{4}년"))  # From Babel's data.
        assert fetched_languages(host) == {"ko.js", "ko.bin"}

        page.goto(game)
        settle(page)
        choose(page, "es")
        speaks(page, "es")
        assert (page.url, rows(page)) == (game, ["0123"])
        page.evaluate(UNTIL_KEPT, "manifest-es.json")  # The last of its files.
        page.wait_for_selector("[href='licences.txt'] small:not([hidden])", state="attached")
    host.stop()
    with profile_in(tmp_path, host, locale="ko-KR") as context:
        page = opened(context, game)
        guess(page, "4567")
        speaks(page, "es")
        choose(page, "ja")  # It was never fetched.
        expect(page.locator("#no-language")).to_be_visible()
        settle(page)
        speaks(page, "es")

        page.goto("#/check?lang=ko")
        expect(page.locator("html")).to_have_attribute("lang", "ko")
        page.wait_for_selector("#check")


def test_an_address_chooses_before_python_is_there(context, host):
    host.hold_back("python.bin")
    page = opened(context)
    speaks(page, "en")
    assert fetched_languages(host) == set()
    page = opened(context, "?lang=ja")
    speaks(page, "ja")
    page.keyboard.type("0123\n")
    choose(page, "zh")
    speaks(page, "zh")
    page.reload()
    speaks(page, "zh")
    assert rows(page) == ["0123"]
    speaks(opened(context, "#/?lang=en"), "en")
