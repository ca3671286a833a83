import itertools
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import PUBLISHED, SMALL_RULES, every_code

import bullscows
from bullscows import Game, GameOver, InvalidCode, InvalidRules, Rules, Score, score
from bullscows.play.secret import code_index, random_code
from bullscows.rules import NAMED_RULES, read_code
from bullscows.solver.codes import Codes, all_codes, numbered_score

pairs = st.integers(1, 8).flatmap(
    lambda length: st.tuples(*[st.text("012345", min_size=length, max_size=length)] * 2)
)


def test_published_scores():
    for case in PUBLISHED["scores"]:
        assert score(case["secret"], case["guess"]) == (case["bulls"], case["cows"]), case


@given(pairs)
def test_scoring_matches_crossing_digits_off(pair):
    missed = [(s, g) for s, g in zip(*pair, strict=True) if s != g]
    spare = [s for s, _ in missed]
    for _, digit in missed:
        if digit in spare:
            spare.remove(digit)
    assert score(*pair) == (len(pair[0]) - len(missed), len(missed) - len(spare))


@given(pairs)
def test_scoring_is_symmetric_and_the_same_in_bulk(pair):
    secret, guess = pair
    codes = Codes(np.array([[int(digit)] for digit in secret], np.uint8))
    in_bulk = numbered_score(codes.scores(guess)[0], len(secret))
    assert score(secret, guess) == score(guess, secret) == in_bulk


def test_sizes_of_the_named_rules():
    sizes = {name: (rules.size, rules.max_guesses) for name, rules in NAMED_RULES.items()}
    assert sizes == {
        "classic": (5040, None),
        "strict": (4536, 10),
        "easy": (720, None),
        "mastermind": (1296, 10),
    }


@pytest.mark.parametrize("rules", [*NAMED_RULES.values(), *SMALL_RULES], ids=lambda r: r.title)
def test_every_secret_comes_from_exactly_one_draw(rules, monkeypatch):
    strings = map("".join, itertools.product(rules.digits, repeat=rules.length))
    legal = [code for code in strings if rules.fault(code) is None]
    draws = itertools.count()
    monkeypatch.setattr(random.SystemRandom, "randrange", lambda _, stop: next(draws) % stop)
    assert [random_code(rules) for _ in legal * 2] == legal * 2
    assert every_code(rules) == all_codes(rules).texts() == legal
    assert [code_index(rules, code) for code in legal] == list(range(rules.size))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"length": 0}, "length"),
        ({"length": 10**9}, "length"),
        ({"length": 5, "digits": "1234"}, "no code"),
        ({"length": 1, "digits": "0", "leading_zero": False}, "no code"),
        ({"length": 7, "repeats": True}, "10,000,000 codes"),
        ({"digits": "abc"}, "digits"),
        ({"max_guesses": -1}, "limit"),
    ],
)
def test_impossible_rules(fields, reason):
    with pytest.raises(InvalidRules, match=reason):
        Rules(**fields)


def test_a_refused_guess_uses_no_turn_and_the_last_guess_can_win():
    game = Game(Rules(max_guesses=2), secret="1958")
    assert game.guess("1876") == Score(bulls=1, cows=1)
    with pytest.raises(InvalidCode):
        game.guess("1183")
    assert game.guess("1958") == (4, 0)
    assert (game.outcome, len(game.clues)) == ("won", 2)
    with pytest.raises(GameOver):
        game.guess("1958")


def test_public_names():
    assert all(getattr(bullscows, name) for name in bullscows.__all__)
    assert issubclass(InvalidCode, ValueError)
    assert eval(repr(rules := Rules.named("mastermind"))) == rules
    assert "1958" not in repr(Game(secret="1958"))


def test_a_board_has_colours_if_it_has_repeats_and_digits_from_1_to_at_most_8():
    eight = "red blue green yellow orange purple cyan magenta"
    assert " ".join(Rules(digits="1-8", repeats=True).colours.values()) == eight
    assert list(Rules.named("mastermind").colours) == list("123456")
    assert not Rules(digits="1-6").colours
    assert not any(Rules(digits=d, repeats=True).colours for d in ("1-9", "0-5", "2-6", "1245"))


@pytest.mark.parametrize(
    "entry", ["1126", "red red blue purple", "Red, RED,blue p", "rrbp", "R R B P", "r1 2 purple"]
)
def test_colours_can_be_typed(entry):
    assert read_code(entry, Rules.named("mastermind")) == "1126"


@pytest.mark.parametrize(
    ("entry", "name", "reason"),
    [
        ("red red blue pink", "mastermind", '"pink".*orange and purple'),
        ("red red blue cyan", "mastermind", '"cyan".*orange and purple'),
        ("rmbp", "mastermind", '"rmbp"'),
        ("red red blue 7", "mastermind", "no 7"),
        ("red red blue", "mastermind", "that was 3"),
        ("rbgy", "classic", "digits only"),
    ],
)
def test_what_is_no_colour_of_the_game_is_refused(entry, name, reason):
    with pytest.raises(InvalidCode, match=reason):
        read_code(entry, Rules.named(name))
