"""Seeded runs of keys, taps and reloads, against a model of the guide's rules for the entry."""

import random

import pytest
from browsing import settle
from playwright.sync_api import expect

from bullscows import Rules
from bullscows.play.challenge import make_token

LENGTH, DIGITS = 4, "123456"  # So few digits that many entries repeat one, and are refused.
GAME = f"/c/{make_token(Rules(), '7890')}"  # They cannot win it.
SEEN = """() => {
  const slots = [...document.querySelectorAll(".slots button")];
  const having = (name) => slots.flatMap((slot, place) => (slot.matches(name) ? [place] : []));
  return [slots.map((slot) => slot.textContent || null), having(".held"), having(".current")];
}"""
# The same, of the entry's value alone, after each list of keys.
PRESSED = """async (runs) => {
  const { GAP, blank, isHeld, nextPlace, press } = await import("/static/entry.js");
  const places = [0, 1, 2, 3];
  return runs.map((steps, _, __, entry = blank(4)) => steps.map((keys) => {
    for (const key of keys) entry = JSON.parse(JSON.stringify(press(entry, ...key)));
    return [
      [...entry.text].map((each) => (each === GAP ? null : each)),
      places.filter((place) => isHeld(entry, place)),
      places.filter((place) => place === nextPlace(entry)),
    ];
  }));
}"""


class Model:
    def __init__(self):
        self.slots, self.held, self.played = [None] * LENGTH, set(), []
        self.start_afresh()

    def start_afresh(self):
        self.slots = [each if n in self.held else None for n, each in enumerate(self.slots)]
        self.cursor, self.undo, self.is_refused = self.empty_place(), [], False

    def empty_place(self, start=0):
        places = [*range(start, LENGTH), *range(start)]
        return next((place for place in places if not self.slots[place]), None)

    @property
    def seen_cursor(self):
        unheld = (place for place in range(LENGTH) if place not in self.held)
        return next(unheld, None) if self.is_refused else self.cursor

    @property
    def seen(self):
        cursor = [] if self.seen_cursor is None else [self.seen_cursor]
        return [self.slots[:], sorted(self.held), cursor]

    def digit(self, digit):
        if self.is_refused and self.seen_cursor is not None:
            self.start_afresh()
        if (place := self.cursor) is None:
            return
        if digit != self.slots[place]:
            self.undo.append((place, self.slots[place], place in self.held))
            self.held.discard(place)
        self.slots[place] = digit
        self.cursor = self.empty_place(place)

    def settle_place(self, place, digit):
        self.slots[place] = digit
        (self.held.add if digit else self.held.discard)(place)
        self.undo = [step for step in self.undo if step[0] != place]

    def erase(self):
        self.is_refused = False
        if self.cursor is not None and self.slots[self.cursor]:
            self.settle_place(self.cursor, None)
        elif self.undo:
            self.cursor, digit, was_held = self.undo.pop()
            self.slots[self.cursor] = digit
            self.held |= {self.cursor} if was_held else set()

    def space(self):
        if not self.is_refused and self.cursor is not None and self.slots[self.cursor]:
            self.settle_place(
                self.cursor, None if self.cursor in self.held else self.slots[self.cursor]
            )
            self.cursor = self.empty_place()

    def slot(self, place):
        is_second_tap = place in self.held or place == self.cursor
        self.cursor, self.is_refused = place, False
        if is_second_tap:
            self.space()

    def arrow(self, step):
        start = LENGTH if self.seen_cursor is None else self.seen_cursor
        self.cursor, self.is_refused = max(0, min(start + step, LENGTH - 1)), False

    def whole_code(self, code):
        if self.is_refused:
            self.start_afresh()
        room = self.slots.count(None) + bool(self.cursor is not None and self.slots[self.cursor])
        if room == LENGTH:
            for digit in code:
                self.digit(digit)
        else:
            self.held = {place for place in self.held if self.slots[place] == code[place]}
            self.slots = list(code)

    def enter(self):
        """Returns the keys that the page's script presses."""
        if None in self.slots:
            return [["pause"]]
        code = "".join(self.slots)
        if len(set(code)) < LENGTH or code in self.played:
            self.cursor, self.is_refused = None, True
            return [["send"], ["give back", code]]
        self.played.append(code)
        self.start_afresh()
        return [["send"]]


def is_modelled(model, name, value):
    """Whether the model has a rule for this step. The tests at the end take the others."""
    match name:
        case "type" if model.seen_cursor is None:  # That starts a whole code.
            return False
        case "type" | "tap digit" if model.cursor is not None:  # It must be seen, to be undone.
            return model.slots[model.cursor] != value
        case "whole code":
            return value not in model.played and model.cursor in (None, model.empty_place())
        case "enter":  # A second Enter would play a repeat.
            return "".join(filter(None, model.slots)) not in model.played
    return True


def steps_of(seed, count):
    """Each step's name, its value, its keys, what is then seen, and what has been played."""
    generator, model = random.Random(seed), Model()
    weights = {"tap digit": 6, "type": 6, "erase": 3, "tap slot": 6, "arrow": 4, "space": 3}
    weights |= {"enter": 4, "whole code": 1, "reload": 1, "other tab": 0.4, "language": 0.4}
    for name in generator.choices(list(weights), list(weights.values()), k=count):
        digit = generator.choice(DIGITS)
        value = {
            "tap slot": generator.randrange(LENGTH),
            "arrow": generator.choice([-1, 1]),
            "whole code": "".join(generator.sample(DIGITS, LENGTH)),
        }.get(name, digit)
        keys = [[name, value]]
        if not is_modelled(model, name, value):
            continue
        match name:
            case "type" | "tap digit":
                model.digit(digit)
            case "tap slot":
                model.slot(value)
            case "arrow":
                model.arrow(value)
            case "erase" | "space":
                getattr(model, name)()
            case "enter":
                keys = model.enter()
            case "whole code":
                model.whole_code(value)
                keys = [["pause"], *(["type", each] for each in value), *model.enter()]
            case _:
                keys = [["pause"]]
        yield name, value, keys, model.seen, model.played[:]


def test_the_value_follows_the_model(visit):
    runs = [list(steps_of(seed, 60)) for seed in range(150)]
    keys = [[step[2] for step in run] for run in runs]
    for run, found in zip(runs, visit("/").evaluate(PRESSED, keys), strict=True):
        for number, (step, seen) in enumerate(zip(run, found, strict=True)):
            assert seen == step[3], [each[2] for each in run[: number + 1]]


def act(page, name, value):
    """Take a step in the page. Returns the tab to go on in."""
    match name:
        case "tap digit":
            page.click(f"#key-{value}")
        case "tap slot":
            page.locator(".slots button").nth(value).click()
        case "arrow":
            page.keyboard.press("ArrowLeft" if value < 0 else "ArrowRight")
        case "type":
            page.keyboard.press(value)
        case "erase":
            page.keyboard.press("Backspace") if value < "4" else page.click("#erase")
        case "space" | "enter":
            page.keyboard.press(name.title())
        case "whole code":
            page.reload()
            page.keyboard.type(f"{value}\n")
        case "reload":
            page.reload()
        case "language":
            page.goto(page.locator("#menu [hreflang=es]").get_attribute("href"))
        case "other tab":
            address, page = page.url, page.context.new_page()
            page.goto(address)
    settle(page)
    return page


@pytest.mark.parametrize("seed", range(2))
def test_the_page_follows_the_model(visit, seed):
    page, taken = visit(GAME), []
    for name, value, _, seen, played in steps_of(seed, 70):
        taken.append((name, value))
        page = act(page, name, value)
        assert page.evaluate(SEEN) == seen, taken
        assert page.locator(".board .clues .code").all_text_contents() == played, taken
    assert played


def press_keys(page, keys):
    for key in keys.split():
        page.keyboard.type(key) if key.isdecimal() else page.keyboard.press(key)
        settle(page)


def test_a_hold_that_is_let_go_leaves_an_empty_entry(visit):
    page = visit(GAME)
    press_keys(page, "2468 ArrowLeft ArrowLeft Space Enter ArrowRight ArrowRight Space 5790 Enter")
    expect(page.locator(".board .clues .code")).to_have_text(["2468", "5790"])


def test_too_many_digits_and_a_repeat_come_back_and_are_typed_over(visit):
    page = visit(GAME)
    press_keys(page, "12345 Enter")
    expect(page.locator("#entry")).to_have_value("12345")
    expect(page.locator("#entry")).to_have_attribute("aria-invalid", "true")
    press_keys(page, "1234 Enter 1234 Enter")
    expect(page.locator("#message")).to_contain_text("You played 1234 before")
    press_keys(page, "4567 Enter")
    expect(page.locator(".board .clues .code")).to_have_text(["1234", "4567"])


def test_the_call_to_fill_every_place_goes_once_they_are(visit):
    page = visit(GAME)
    press_keys(page, "ArrowRight 123 Enter")
    expect(page.locator("#message")).to_have_text("Fill every place first.")
    press_keys(page, "4")
    expect(page.locator("#message")).to_be_empty()
    expect(page.locator("#entry")).to_have_value("4123")


@pytest.mark.parametrize("path", ["/", "/evil?rules=easy", "/daily", "/puzzle?seed=1"])
def test_an_entry_outlasts_a_reload_back_and_a_new_language_before_the_first_move(visit, path):
    page = visit(path)
    press_keys(page, "12 ArrowLeft Space")
    before = page.evaluate(SEEN)
    assert before[1] == [1]
    page.reload()
    page.goto("/history")
    page.go_back()
    page.goto(page.locator("#menu [hreflang=ko]").get_attribute("href"))
    assert page.evaluate(SEEN) == before
    page.goto("/duel")
    expect(page.locator("#entry")).to_have_value("")


def test_pasted_text_takes_the_entrys_place(visit):
    page = visit(GAME)
    press_keys(page, "56")
    page.keyboard.insert_text("1234")
    press_keys(page, "Backspace 9 Enter")
    press_keys(page, "12345 Enter")
    page.keyboard.insert_text("5612")
    press_keys(page, "Enter")
    expect(page.locator(".board .clues .code")).to_have_text(["1239", "5612"])
