"""The application's pages, in one tab whose Python keeps running."""

import json
from datetime import date, datetime, timedelta, timezone

import pytest
from browsing import check_page, guess, settle
from playwright.sync_api import expect
from support import FIXTURES

from bullscows import Rules
from bullscows.play.challenge import make_token
from bullscows.play.secret import daily_code


@pytest.fixture
def page(running):
    [worker] = running.workers
    yield running
    assert running.workers == [worker]  # Python started once.


def go(page, address):
    """As if the address were pasted into the bar."""
    page.evaluate("(address) => { location.hash = address }", address)
    settle(page)


def use(page, selector):
    """By the keyboard, since a quick second tap on one spot is ignored."""
    page.locator(selector).first.press("Enter")
    settle(page)


def test_every_page_in_the_menu_opens(page):
    go(page, "/history")
    links = page.locator("#menu [href^='#']:not([hreflang])")
    for link in links.evaluate_all("all => all.map(a => a.hash)"):
        page.locator(".opener summary").press("Enter")
        use(page, f"#menu [href='{link}']")
        assert not page.is_visible("#menu")
        assert page.locator("#error").count() == (link == "#/group"), link
        assert page.locator("script[src], link[rel=stylesheet], [href^='/']").count() == 0, link
    go(page, "/g/abcdef")
    assert "server" in page.inner_text("#error")
    check_page(page)


def test_a_game_with_a_hint_then_its_review_and_back(page):
    go(page, f"/c/{make_token(Rules(), '1958')}")
    guess(page, "1876")
    use(page, "#hint")
    assert "720" in page.inner_text("#message")
    guess(page, "1958")
    game = page.url
    use(page, "[href^='#/review']")
    assert "5.21" in page.inner_text("main")
    page.go_back()
    expect(page.locator(".clues .won")).to_be_visible()
    assert page.url == game
    page.go_forward()
    expect(page.locator("main")).to_contain_text("5.21")
    for address in "/stats", "/history":
        go(page, address)
        assert page.locator("#error").count() == 0


def test_the_computer_dodges_and_guesses(page):
    go(page, "/evil")
    guess(page, "0123")
    assert page.locator(".clues li").count() == 1
    go(page, "/crack")
    guess(page, "01")
    assert "1,440" in page.inner_text("main")


def test_the_daily_is_that_of_the_players_date(page):
    def today():
        return datetime.now(timezone(timedelta(hours=14))).date()

    before = today()
    go(page, "/daily")
    day = date.fromisoformat(page.input_value("[name=date]"))
    assert before <= day <= today()
    guess(page, daily_code(Rules(), day))
    assert page.is_visible(".clues .won")
    assert f"{page.url.partition('#')[0]}#/daily?date={day}" in page.input_value("#shared")
    assert page.context.cookies() == []


@pytest.mark.parametrize(
    "form", ["c/{}", "%2Fc%2F{}", "%252Fc%252F{}", "/c%2F{}", "!/c/{}", "//c/{}"]
)
def test_an_address_is_understood_or_explained(page, form):
    go(page, "nowhere")
    expect(page.locator("#error")).to_have_text("There is no such page.")
    go(page, form.format(make_token(Rules(), "2468")))
    guess(page, "2468")
    assert page.is_visible(".clues .won")


def test_a_chosen_count_shows_in_a_browser_without_has(page):
    go(page, "/crack")
    page.evaluate("""() => { for (const sheet of document.styleSheets)
      for (let at = sheet.cssRules.length; at--; )
        if (sheet.cssRules[at].selectorText?.includes(":has(")) sheet.deleteRule(at) }""")
    page.evaluate("document.activeElement.blur()")
    before = page.locator(".counts").first.screenshot()
    page.evaluate("document.querySelector('[name=bulls]').checked = true")
    assert page.locator(".counts").first.screenshot() != before


def test_links_that_are_handed_out_lead_back_to_the_site(page):
    site = page.url.partition("#")[0]
    go(page, "/challenge")
    page.fill("#secret", "1958")
    use(page, "#secret")
    link, address = page.input_value("#shared"), page.url
    assert link.startswith(f"{site}#/c/")
    assert "make web" not in page.inner_text("main")
    go(page, "/history")
    page.goto(address)
    expect(page.locator("#shared")).to_have_value(link)
    go(page, "/solve")
    page.fill("#clues", "1234 1B2C\n# 100% é & <b>")
    use(page, "form .primary")
    link, text = page.input_value("#shared"), page.input_value("#clues")
    assert link == page.url
    go(page, "/history")
    page.goto(link)
    expect(page.locator("#clues")).to_have_value(text)
    assert "216" in page.inner_text("main")


def test_a_worksheet_has_its_own_styles_form_and_script(page):
    page.evaluate("() => { window.printed = 0; window.print = () => printed++ }")
    go(page, "/puzzle?seed=7")
    use(page, "[href*=worksheet]")
    page.fill("[name=seed]", "7")
    page.fill("[name=count]", "6")
    use(page, "[name=count]")
    assert "seed=7" in page.url
    assert page.locator(".puzzles .code").all_inner_texts()[:2] == ["2506", "6380"]
    assert not page.evaluate("getComputedStyle(document.body).getPropertyValue('--grass')")
    page.click("#print")
    assert page.evaluate("printed") == 1
    page.fill("[name=count]", "2")
    use(page, "#print")
    page.wait_for_function("printed === 2")
    assert page.locator(".puzzles section").count() == 2
    use(page, "[href^='#/puzzle?']")
    assert page.is_visible(".keypad")
    assert "seed=7" in page.url


def test_a_mistake_is_charted_and_can_be_tried_again(page):
    go(page, "/daily?date=2026-01-01&rules=easy")
    secret = daily_code(Rules.named("easy"), date(2026, 1, 1))
    guess(page, secret[::-1], "012", secret)  # The second guess tells nothing new.
    go(page, "/stats")
    assert page.locator(".charts rect").count() > 0
    use(page, "[href^='#/train?rules=easy']")
    guess(page, secret)
    assert "Well done" in page.inner_text("main")


def test_exports_move_both_ways(page, cli, tmp_path):
    go(page, "/history")
    page.set_input_files("#file", FIXTURES / "export-v2.json")
    use(page, "#import")
    with page.expect_download() as download:
        use(page, "[href='#/export']")
    assert download.value.suggested_filename == "bullscows-games.json"
    assert page.url.endswith("#/history")
    download.value.save_as(tmp_path / "export.json")

    def finished():
        games = cli("history --json").json["games"]
        return {json.dumps(game) for game in games if game["outcome"] != "unfinished"}

    cli(["import", tmp_path / "export.json"])
    from_site = finished()
    cli(["import", FIXTURES / "export-v2.json"])
    assert from_site == finished() != set()


def test_the_skip_link_stays_on_the_page(page):
    go(page, "/history")
    use(page, ".skip")
    assert page.url.endswith("#/history")
    expect(page.locator("main")).to_be_focused()


def test_it_can_be_installed(page):
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []
    assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_the_form_for_other_rules_is_remembered_across_a_reload(context):
    page = context.new_page()
    page.goto("#/rules")
    page.fill("[name=length]", "3")
    page.fill("[name=limit]", "7")
    use(page, "text=Use these rules")
    expect(page.locator(".slots button")).to_have_count(3)
    page.goto("#/rules?for=make_challenge")
    page.reload()
    expect(page.locator("[name=limit]")).to_have_value("7")
