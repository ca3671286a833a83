"""What the coach draws, on a phone in Chromium."""

import pytest
from browsing import check_page, guess, press, settle
from playwright.sync_api import expect

from bullscows import Rules, puzzles
from bullscows.play.challenge import make_token

# Whether each of these is on the screen, with nothing in front of it.
UNCOVERED = """(all) => all.map((each) => {
  const { left, top, bottom } = each.getBoundingClientRect();
  return [top + 3, bottom - 3].every((y) => each.contains(document.elementFromPoint(left + 12, y)));
})"""

DIGITS_LEFT = """(all) => all.map((each) =>
  [...each.querySelectorAll("b")].map((digit) => digit.textContent).join(""))"""


def ask_twice(page):
    for _ in range(2):
        page.keyboard.press("Shift")  # Any other key ends a double press.
        page.press("#hint", "Enter")
        settle(page)


def challenge(visit, secret, guesses, rules="classic", **options):
    page = visit(f"/c/{make_token(Rules.named(rules), secret)}", **options)
    guess(page, *guesses.split())
    return page


@pytest.mark.parametrize("language", ["en", "es"])
def test_lit_clues_stay_in_view_with_the_grid_the_words_and_the_keys(visit, language):
    late = "1023 1032 1203 1230 1302 1320 2013 2031 2103 2130"
    page = challenge(visit, "5247", f"1234 1235 {late}", locale=language)
    ask_twice(page)
    for _ in range(2):
        lit = page.locator(".lit")
        assert lit.count() and all(
            page.inner_text("#message").count(each)
            for each in lit.locator(".code").all_text_contents()
        )
        assert all(
            page.locator(".lit, .drawn .grid, #message, .keypad button").evaluate_all(UNCOVERED)
        )
        page.reload()
    page.locator(".board").evaluate("board => board.scrollTo(0, -9999)")
    assert all(page.locator(".lit").evaluate_all(UNCOVERED))
    check_page(page)


def test_the_grid_is_read_out_keeps_clear_of_marks_and_can_be_seen_again(visit):
    page = challenge(visit, "6124", "4124 5124", "mastermind")
    page.locator(".clues [data-digit='1']").first.click()
    ask_twice(page)
    words = "The first digit is 1, 2, 3 or 6. The second digit is 1."
    expect(page.locator("#announcer")).to_contain_text(words)
    expect(page.get_by_role("img", name=words)).to_be_visible()
    expect(page.locator(".drawn [data-mark]")).to_have_count(0)
    check_page(page)
    press(page, "Hint")
    expect(page.locator("#message .pegs").first).to_have_text("1113")
    expect(page.locator(".split .piece > span")).to_have_text(["2124", "6124", "3124", "1124"])
    check_page(page)
    guess(page, "1113")
    expect(page.locator(".drawn, .lit")).to_have_count(0)
    page.get_by_text("Your 3 hints").click()
    expect(page.get_by_role("img", name=words)).to_be_visible()


def test_a_hint_comes_back_once_every_place_is_filled(visit):
    page = challenge(visit, "5247", "1234 1235")
    ask_twice(page)
    hint = page.inner_text("#message")
    guess(page, "52")
    expect(page.locator("#message")).to_have_text("Fill every place first.")
    page.keyboard.type("47")
    expect(page.locator("#message")).to_have_text(hint)


@pytest.mark.parametrize("where", ["puzzle", "solver"])
def test_each_step_of_a_key_lights_its_clues_and_fills_the_grid(visit, where):
    [puzzle] = puzzles(level="hard", seed=2)
    clues = "%0A".join(clue.short for clue in puzzle.clues)
    page = visit(
        "/puzzle?level=hard&seed=2&end=shown" if where == "puzzle" else f"/solve?clues={clues}"
    )
    for step in puzzle.steps:
        page.locator(".steps > [aria-current=step]").scroll_into_view_if_needed()
        assert " ".join(page.inner_text(".steps > [aria-current=step]").split()) == step.text
        lit = page.locator(".stage .lit .code").all_text_contents()
        assert lit == [puzzle.clues[number - 1].guess for number in step.clues]
        places = page.locator(".stage .places span").evaluate_all(DIGITS_LEFT)
        assert tuple(places) == (step.picture.grid.places if step.picture.grid else ())
        assert all(page.locator(".lit, .steps > [aria-current=step]").evaluate_all(UNCOVERED))
        page.get_by_role("button", name="Next step").click(force=True)
    assert "".join(places) == puzzle.answer
    expect(page.locator(".steps ul").first).to_be_attached()
    check_page(page)
