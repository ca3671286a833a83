"""The review page in Chromium."""

from functools import cache
from itertools import combinations, permutations

import browsing
from support import every_code

from bullscows import Rules, score
from bullscows.challenge import make_token


@cache
def best_play(rules, codes, turns):
    """By brute force: the codes that are not found in time, and the total."""
    if not turns or len(codes) == 1:
        return (0, 1) if turns else (len(codes), 0)
    guesses = codes if rules.hard else every_code(rules)
    useful = (guess for guess in guesses if codes not in parts_of(codes, guess))
    return min(after_guess(rules, codes, turns, guess) for guess in useful)


def after_guess(rules, codes, turns, guess):
    later = [best_play(rules, part, turns - 1) for part in parts_of(codes, guess)]
    return sum(missed for missed, _ in later), len(codes) + sum(total for _, total in later)


@cache
def parts_of(codes, guess):
    scores = {code: score(code, guess) for code in codes if code != guess}
    return [tuple(code for code in scores if scores[code] == each) for each in {*scores.values()}]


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
