"""Hints, and why."""

import random
import re
import statistics
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import SMALL_RULES, clues_for, every_code, fitting, positions

from bullscows import Rules, puzzles, score
from bullscows.analysis.hints import hint
from bullscows.analysis.review import SMALL_LOSS
from bullscows.coach.hints import Settled, Tip
from bullscows.play.pictures import Grid, Picture
from bullscows.play.state import Hint
from bullscows.reader.draft import read_clues
from bullscows.rules import NAMED_RULES
from bullscows.solver.advice import Adviser
from bullscows.solver.codes import all_codes, candidates
from bullscows.solver.position import Position
from bullscows.text.language import speaking
from bullscows.text.words import NUMBERS, ORDINALS
from bullscows.work.budget import Budget


def position(text, name="classic"):
    return read_clues(text.split(), Rules.named(name))


def second_hint(rules, clues, earlier=(), seconds=None):
    return hint(rules, clues, [*earlier, Hint(len(clues), "")], Budget(seconds))


def shape_hint(rules, clues):
    with patch("bullscows.analysis.hints.game_tip", return_value=Tip(Settled())):
        return second_hint(rules, clues)


def fits_grid(code, grid):
    return (
        all(digit in digits for digit, digits in zip(code, grid.places, strict=True))
        and all(code.count(digit) >= grid.inside.count(digit) for digit in grid.inside)
        and not set(code) & set(grid.outside)
        and all(len(set(code) & set(digits)) == count for digits, count in grid.counts)
    )


def check_hint(given, rules, clues):
    """What holds of every second hint, and of a puzzle's."""
    text, picture, left = given.text, given.picture, fitting(rules, clues)
    assert len(text.split()) <= 45, text
    assert len(re.findall("[.?](?: |$)", text)) <= 3 and text.count("?") <= 1, text
    named = {clue.guess for clue in clues} & set(re.findall(r"\d+(?! codes| of the)", text))
    assert named <= {clues[each.number - 1].guess for each in picture.lit}, text
    assert len(picture.lit) <= 3 or "Try each code" in text
    if asked := re.search(r"which digit is (\w+)\?", text):
        assert len(picture.grid.places[ORDINALS.index(asked[1])]) > 1
    if grid := picture.grid:
        assert all(fits_grid(code, grid) for code in left), (clues, grid)
        assert sum(fits_grid(code, grid) for code in every_code(rules)) > 1, (clues, grid)
    if split := picture.split:
        assert (split.guess, split.total) == ("", len(left))
        assert not any(part.codes for part in split.parts)


def careless_games(rules, count):
    """Each position of seeded games, whose player sometimes heeds only the last two clues."""
    generator, codes = random.Random(1), all_codes(rules).texts()
    for secret in generator.sample(codes, count):
        clues, game = [], []
        while len(clues) < 8:
            heeded = generator.choice([clues, clues[-2:]])
            if (guess := generator.choice(candidates(rules, heeded).texts())) == secret:
                break
            clues = [*clues, *clues_for(secret, [guess])]
            game.append(clues)
        yield game


def test_hints_go_a_rung_further_and_are_counted(cli):
    typed = "1234", "2345", "hint", "hint", "hint", "hint", "2346", "hint", "hint", "7016"
    output = cli("--secret 7016", *typed).stdout
    rungs = "180 codes still fit.*So 1 is in.*best next guess.*best next guess.*still fit"
    assert re.search(rungs, output, re.DOTALL)
    assert output.count("So 1 is in") == 1
    assert "You won in 4 guesses, with 5 hints" in output
    assert cli("history --json").json["games"][0]["hints"] == 5


def test_hints_do_not_depend_on_the_secret(cli):
    typed = "1234", "hint", "hint", "hint"
    first, second = (cli(f"--secret {secret}", *typed).stdout for secret in (7016, 9583))
    assert "1,440 codes still fit" in first
    assert first == second


@pytest.mark.parametrize("rules", NAMED_RULES.values(), ids=NAMED_RULES)
def test_a_second_hint_is_short_true_and_new_and_leaves_the_answer_open(rules):
    lengths = []
    for game in careless_games(rules, 10):
        earlier = []
        for clues in game[1:]:  # The proof of a shape after one guess is slow.
            given = second_hint(rules, clues, earlier)
            check_hint(given, rules, clues)
            is_told = given.picture.digits
            assert not is_told or given.text not in [each.text for each in earlier]
            assert is_told or given.picture.split or given.text.endswith("?")
            earlier.append(given)
            lengths.append(len(given.text.split()))
    assert len(lengths) > 20 and statistics.median(lengths) <= 28


@settings(max_examples=60)
@given(positions(SMALL_RULES, most_clues=5))
def test_so_it_is_on_any_board(position):
    rules, clues = position
    if rules.length > 2:  # A shorter code cannot be told from a digit or a count.
        check_hint(second_hint(rules, clues), rules, clues)
    else:
        assert len(second_hint(rules, clues).text.split()) <= 45


@pytest.mark.parametrize("rules", NAMED_RULES.values(), ids=NAMED_RULES)
def test_a_puzzles_hints_are_short_and_end_in_a_question(rules):
    for puzzle in puzzles(rules, 2, "hard", 3) + puzzles(rules, 2, None, 3):
        texts = [each.text for each in puzzle.hints()]
        assert [text.endswith("?") for text in texts] == [False] * len(texts[1:]) + [True]
        for each in puzzle.hints():
            check_hint(each, rules, puzzle.clues)


def test_a_hint_lights_its_clues_and_the_digits_that_it_is_about():
    given = second_hint(*position("1234=1B1C 1235=1B2C"))
    assert given.text == (
        "1235 has 5 instead of 4, and gets one more right digit than 1234. "
        "So 5 is in, and 4 is out."
    )
    assert given.picture.lit == ((1, (3,)), (2, (3,)))
    assert given.picture.grid[1:3] == ("5", "4")


def test_the_words_go_to_the_place_that_is_still_open():
    given = second_hint(*position("4124=3B0C 5124=3B0C", "mastermind"))
    assert given.text.startswith("Only the first place is still open.")
    assert given.picture.grid.places == ("1236", "1", "2", "4")


def test_a_step_that_the_last_guess_shows_the_player_to_have_goes_to_the_grid():
    heeded, ignored = (
        second_hint(*position(f"1234=0B3C 5678=1B0C {last}")) for last in ("2148=1B2C", "2149=1B2C")
    )
    assert "0 and 9 are out" in ignored.text and "0 and 9 are out" not in heeded.text
    assert {"0", "9"} <= set(heeded.picture.grid.outside)


def test_a_grid_from_an_imported_file_is_not_believed():
    rules, clues = position("1234=0B3C 5678=1B0C")
    false = Grid(("0", "9", "1", "2"), "0129", "345678", (("56", 2),))
    check_hint(second_hint(rules, clues, [Hint(1, "", Picture(grid=false))]), rules, clues)


@pytest.mark.parametrize("text", ["1234=0B3C 5678=1B0C 2148=1B2C", "1234=0B3C 5678=1B0C"])
def test_the_third_hint_shows_its_guess_splitting_the_codes(text):
    rules, clues = position(text)
    given = hint(rules, clues, [Hint(len(clues), "")] * 2, Budget())
    split, left = given.picture.split, fitting(rules, clues)
    assert f"is {split.guess}." in given.text
    for part in split.parts:
        scoring = tuple(code for code in left if score(code, split.guess) == part.score)
        assert (part.size, part.codes) == (len(scoring), scoring if len(left) <= 8 else ())
    assert split.total == len(left)


def test_the_terminal_prints_the_grid_and_the_split(cli):
    output = cli("--rules mastermind --secret 6124", "4124", "5124", *["hint"] * 3).stdout
    assert "  Grid: [1 2 3 6] [1] [2] [4]\n  In: 1 2 4   Out: 5\n" in output
    assert "Number of codes by the score of such a guess: 1B0C=2  1B1C=1  2B0C=1" in output
    assert "Codes by the score of 1113: 1B0C=2124,6124  1B1C=3124  2B0C=1124" in output


def test_a_puzzle_that_is_kept_is_worded_afresh_in_each_language():
    [puzzle] = puzzles("mastermind", 1, "hard", 3)
    in_english = puzzle.reasoning
    with speaking("ko"):
        lines = [*puzzle.reasoning, *(each.text for each in puzzle.hints())]
    assert all(re.search("[가-힣]", line) and not re.search("[a-z]", line) for line in lines)
    assert puzzle.reasoning == in_english


def test_a_shape_says_why_it_uses_a_digit_that_is_out():
    text = second_hint(*position("294=0B2C 426=0B1C 549=2B0C 349=2B0C", "easy")).text
    assert re.search(r"\d is out, and only fills a place", text)


def obeys(guess, sentence, clues):
    """Whether a guess does as one sentence of a hint says, read as a player would."""
    digits, tried = re.findall(r"\d+", sentence), "".join(clue.guess for clue in clues)
    counts = [NUMBERS.index(word) for word in sentence.split() if word in NUMBERS]
    if sentence.startswith(("Use the digits", "Make a guess from just", "Try")):
        pins = re.findall(rf"(\d) in ({'|'.join(ORDINALS)}) place", sentence)
        is_pinned = all(guess[ORDINALS.index(place)] == digit for digit, place in pins)
        return is_pinned and ("from the grid" in sentence or sorted(guess) == sorted(digits))
    if sentence.endswith("untried digits"):
        kept, moved = [*counts, 0][:2] if sentence.startswith("Keep") else (0, *counts)
        is_new = sum(digit in tried for digit in guess) == kept + moved
        return is_new and score(digits[0], guess) == (kept, moved)
    if "in the same place" in sentence:
        return score(digits[0], guess).bulls == counts[0]
    if sentence.startswith(("Use no digit twice", "Use one digit twice")):
        return len(set(guess)) == len(guess) - counts[0]
    if sentence.startswith("Repeat digits"):
        return len(set(guess)) == counts[0]
    return "every clue" not in sentence or all(clue.fits(guess) for clue in clues)


SHAPED = [
    *NAMED_RULES.values(),
    *(replace(rules, hard=True) for rules in NAMED_RULES.values()),
    *(replace(rules, max_guesses=limit) for rules in SMALL_RULES[:8] for limit in (None, 3)),
]


@settings(max_examples=50)
@given(positions(SHAPED, most_clues=3), st.randoms(use_true_random=True))
def test_a_shape_spells_no_guess_out_and_a_review_calls_all_that_obey_it_good(position, generator):
    rules, clues = position
    assume(len(clues) != rules.max_guesses and len(candidates(rules, clues)) > 1)
    assume(rules.size < 1000 or len(clues) > 1)  # The proofs of earlier turns are slow.
    text = shape_hint(rules, clues).text
    assume(not text.endswith("?"))
    sentences, place = text.split(". "), Position.of(rules, clues)

    def codes_that_obey(sentences):
        codes = all_codes(rules).texts()
        return [c for c in codes if all(obeys(c, each.rstrip("."), clues) for each in sentences)]

    obeying = codes_that_obey(sentences)
    # To fit every clue is work that is left to the player.
    assert len(codes_that_obey([each for each in sentences if "every clue" not in each])) > 1
    assert obeying and len(text.split()) <= 45
    assert ("cannot win" in text) == (not any(map(place.is_candidate, obeying)))
    best = (adviser := Adviser(Budget())).best(place)
    for value in adviser.rated(place, generator.sample(obeying, min(len(obeying), 24)), best):
        assert place.allows(value.guess) and value.wins == best.wins, (text, value)
        assert (value.total - best.total) / place.count < SMALL_LOSS, (text, value)
    if most := re.search(r"at most ([\d,]+)", text):
        sizes = (place.candidates.part_sizes(code).max() for code in obeying)
        assert f"{max(sizes):,}" == most[1]


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({}, "Keep any two digits of 1234 in place"),
        ({"hard": True}, "fit every clue"),
        ({"max_guesses": 2}, "every clue. This is your last guess."),
    ],
)
def test_with_nothing_certain_a_hint_gives_the_shape_of_a_good_guess(changes, advice):
    assert advice in second_hint(Rules(**changes), position("1234=2B1C")[1]).text


def test_the_first_guess_has_a_shape_only_with_repeats():
    assert (
        "Use one digit twice, and repeat no other."
        in second_hint(Rules.named("mastermind"), []).text
    )
    assert "as good as any other" in second_hint(Rules(), []).text


def test_with_no_time_to_vouch_for_a_shape_a_hint_gives_digits_and_an_aim():
    given = second_hint(*position("1234=2B1C"), seconds=0)
    assert re.fullmatch(r"A good guess uses the digits .*Can you order them .*\?", given.text)
    assert given.picture.split


def test_why_uses_no_turn(cli):
    output = cli("--secret 1958", "1876", "why 1596", "why 1958", "why 11", "1958").stdout
    assert (
        "If 1596 were the secret, 1876 would have scored 2 bulls and 0 cows, "
        "but it scored 1 bull and 1 cow." in output
    )
    assert "1958 still fits" in output
    assert "You won in 2 guesses!" in output
