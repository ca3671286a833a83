"""The page before Python arrives."""

import json
import re
import subprocess

from browsing import check_page, guess, settle
from playwright.sync_api import expect
from support import ROOT
from visiting import CHALLENGE, games_in_history, opened, played, rows

from bullscows import Rules, score
from bullscows.play.secret import nth_code

RULES = """import { readFileSync } from "node:fs";
const source = readFileSync("src/bullscows/static_site/page/classic.js", "base64");
const { drawSecret, faultOf, score } = await import(`data:text/javascript;base64,${source}`);
const all = Array.from({ length: 10000 }, (_, number) => `${number}`.padStart(4, "0"));
const legal = all.filter((code) => !faultOf(code));
console.log(JSON.stringify({
  legal,
  scores: ["0123", "9571"].map((secret) => legal.map((guess) => score(secret, guess))),
  drawn: [...new Set(Array.from({ length: 200000 }, drawSecret))].sort(),
}));"""
SECRET = (
    "JSON.parse(Object.entries(localStorage).find(([key]) => /first game/.test(key))[1]).secret"
)


def test_its_rules_are_the_packages():
    found = json.loads(
        subprocess.check_output(["node", "--input-type=module", "-e", RULES], cwd=ROOT)
    )
    codes = [nth_code(Rules(), index) for index in range(Rules().size)]
    assert found["legal"] == found["drawn"] == codes
    assert found["scores"] == [
        [[*score(each, code)] for code in codes] for each in ("0123", "9571")
    ]


def seen(page):
    """All that a player sees or hears, and the markup of the rows."""
    clues = page.locator(".clues").evaluate_all("all => all.map((each) => each.innerHTML)")
    said = page.inner_text("main"), page.text_content("#announcer")
    entry = page.locator("#entry").evaluate_all("all => all.map((e) => [e.value, e.ariaInvalid])")
    return [re.sub(r">\s+<", "><", each).strip() for each in clues], said, entry


def test_it_plays_to_a_win_as_python_does_and_hands_the_game_over(context, host):
    send_python = host.hold_back("python.bin")
    page = opened(context)
    page.keyboard.type("0123\n")
    secret, game = page.evaluate(SECRET), page.url
    page.click("#mark")
    page.click("#key-7")
    page.reload()
    assert rows(page) == ["0123"]
    assert page.get_attribute("#key-7", "data-mark") == "out"
    begun = page.evaluate("({ ...localStorage })")

    def play(wait):
        turned = secret[1:] + secret[0]
        for entry in "12", "", "12345", "12a4", "5655", " 4567 ", "4567", "4567", turned, secret:
            page.fill("#entry", entry)
            page.evaluate("document.getElementById('guess').form.requestSubmit(guess)")
            wait(page)
            yield entry, seen(page)
            if page.is_visible(".won"):
                return

    alone = list(play(lambda _: None))
    assert "You won" in page.inner_text(".ending")
    check_page(page)
    page.press(".ending .primary", "Enter")
    page.keyboard.type("9876\n")
    assert rows(page) == ["9876"]
    send_python()
    assert played(page) == ["9876"]
    assert games_in_history(page) == 2
    assert "first game" not in page.evaluate("Object.keys(localStorage).join()")

    # The same game under another ID, from its first guess, with Python there.
    old, new = game.rpartition("/")[2], "a" * 12
    page.evaluate(
        "(items) => Object.assign(localStorage, items)",
        json.loads(json.dumps(begun).replace(old, new)),
    )
    page = opened(context, game.replace(old, new))
    settle(page)
    assert list(play(settle)) == alone


def test_a_hint_waits_for_python_and_holds_up_no_guess(context, host):
    send_python = host.hold_back("python.bin")
    page = opened(context)
    page.press("#hint", "Enter")
    page.keyboard.type("0123\n")
    assert rows(page) == ["0123"]
    page.press("#hint", "Enter")
    send_python()
    expect(page.locator(".hints")).to_contain_text("Your 1 hint")
    assert "Before guess 2" in page.text_content(".hints")


def test_other_addresses_show_a_guess_as_waiting_and_no_wrong_keys(context, host):
    send_python = host.hold_back("python.bin")
    page = opened(context)
    for address, entries, keypads in [
        ("#/daily", 1, 1),
        ("#/daily?rules=mastermind", 1, 0),
        ("#/game/0123456789ab", 1, 0),
        ("#/crack", 0, 0),
        (CHALLENGE, 1, 0),
    ]:
        page.goto(address)
        expect(page.locator("#entry")).to_have_count(entries)
        expect(page.locator(".keypad")).to_have_count(keypads)
        assert page.locator("#mark").count() == 0  # A mark would have no game to belong to.
    page.keyboard.type("1876\n1596\n")
    expect(page.locator("#message")).to_contain_text("still waiting for its score")
    page.reload()
    assert (rows(page, ".unscored"), page.input_value("#entry")) == (["1876"], "1596")
    assert page.is_visible("#loading progress")
    check_page(page)
    send_python()
    assert played(page) == ["1876"]
    guess(page, "", "1958")
    assert rows(page) == ["1876", "1596", "1958"]


def test_a_waiting_guess_outlasts_its_tab_and_two_tabs_play_it_once(context, host):
    send_python = host.hold_back("python.bin")
    page = opened(context)
    for address in CHALLENGE, "#/evil", "#/daily?rules=easy":
        page.goto(address)
        page.wait_for_selector("body:not(.playable) #entry")
        expect(page.locator(".unscored")).to_have_count(0)
        page.keyboard.type("1876\n")
    page.close()
    tabs = [opened(context, each) for each in (CHALLENGE, CHALLENGE, "#/evil", "#/evil")]
    assert [rows(tab, ".unscored") for tab in tabs] == [["1876"]] * 4
    stored = tabs[0].evaluate("({ ...localStorage })")
    [new_id] = [json.loads(stored[key])["newId"] for key in stored if "waiting /evil" in key]
    send_python()
    assert [played(tab) for tab in tabs] == [["1876"]] * 4
    assert [tab.url.rpartition("/")[2] for tab in tabs[2:]] == [new_id] * 2
    assert games_in_history(tabs[0]) == 2
    tabs[0].goto("#/daily?rules=easy")
    expect(tabs[0].locator("#message")).to_contain_text("3 digits")
    assert tabs[0].input_value("#entry") == "1876"


def test_an_illegal_guess_is_refused_at_once_where_the_rules_are_known(context, host):
    send_python = host.hold_back("python.bin")
    page = opened(context, "#/daily")
    page.keyboard.type("1123\n")
    expect(page.locator("#message")).to_contain_text("The digit 1 repeats")
    page.keyboard.type("4567\n")
    assert rows(page, ".unscored") == ["4567"]
    send_python()
    assert played(page) == ["4567"]


def test_a_question_mark_may_stand_for_the_hash(context):
    page = opened(context, CHALLENGE.replace("#", "?") + ".")
    expect(page.locator("h1")).to_have_text("Challenge")
    page.goto("?rules=easy&hard=1.")
    expect(page.locator(".heading > p")).to_have_text(re.compile("easy.*hard"))
