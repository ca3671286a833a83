"""Puzzles and worksheets in Chromium."""

import re

from browsing import NARROW, check_page, guess, press

from bullscows.analysis.puzzles import puzzles


def test_a_puzzle_in_the_browser(visit):
    [puzzle] = puzzles(level="hard", seed=2)
    page = visit("/puzzle?level=hard&seed=2", NARROW)
    assert page.locator(".board").evaluate("board => board.scrollTop") == 0
    guess(page, "1234")
    assert "Not that one" in page.inner_text("#message")
    for _ in range(2):
        press(page, "Hint")
        page.reload()
    assert page.locator(".steps li").all_text_contents() == [
        each.text for each in puzzle.hints()[:2]
    ]
    guess(page, "1234")
    for digit in puzzle.answer:
        page.click(f"#key-{digit}")
    assert page.input_value("#entry") == puzzle.answer
    page.keyboard.press("Enter")
    page.wait_for_selector("text=Correct!")
    page.reload()
    shown = page.locator(".steps > li").all_inner_texts()
    assert [" ".join(text.split()) for text in shown] == puzzle.reasoning


def test_print_prints_the_set_that_was_chosen_and_back_leads_to_the_same_puzzle(visit):
    page = visit("/puzzle?rules=easy&seed=2&hints=1")
    page.add_init_script("window.print = () => { window.printed = document.body.innerText }")
    page.get_by_role("link", name="Worksheet").click()
    page.get_by_label("Level").select_option("hard")
    page.get_by_label("Puzzles").fill("2")
    page.get_by_role("button", name="Print").click()
    page.wait_for_url("**level=hard&count=2*")
    printed = page.evaluate("window.printed")
    assert "level hard" in printed and "Puzzle 2" in printed and "Puzzle 3" not in printed
    page.reload()
    assert page.evaluate("window.printed") is None
    page.get_by_role("link", name="Back to the puzzles").click()
    page.wait_for_url("**/puzzle?rules=easy&seed=2&hints=1")


def test_the_worksheet_page_prints_one_page_a_sheet(visit):
    page = visit("/puzzle/worksheet?seed=3", NARROW)
    page.get_by_label("Rules").select_option("mastermind")
    page.get_by_label("Level").select_option("hard")
    page.get_by_label("Puzzles").fill("16")
    page.get_by_role("button", name="Show this set").click()
    page.wait_for_url("**/puzzle/worksheet?lang=en&rules=mastermind&level=hard&count=16&seed=3")
    check_page(page)
    page.evaluate("() => { window.print = () => { document.title = 'printed' } }")
    page.get_by_role("button", name="Print").click()
    assert page.title() == "printed"
    page.evaluate("document.querySelector('.answers').remove()")
    for paper in "A4", "Letter":
        pages = re.findall(rb"/Type /Page\b", page.pdf(format=paper))
        assert len(pages) == page.locator(".sheet").count() == 2
