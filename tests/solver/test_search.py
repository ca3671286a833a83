"""The exact search, against brute force and known values."""

import json
import random
from dataclasses import replace

import brute_force
import numpy as np
import pytest
from brute_force import BOARDS
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, OPTIMAL, clues_for, codes_of, fitting, positions

from bullscows import Rules, solve
from bullscows.reader.draft import read_clues
from bullscows.rules import NAMED_RULES
from bullscows.solver import bounds, memo, parallel, search, splits
from bullscows.solver.board import board_around, board_for
from bullscows.solver.book import BOOK_RULES, FOLDER, book_for, par
from bullscows.solver.costs import MISS, NEVER, UNLIMITED, Window
from bullscows.solver.position import Position
from bullscows.solver.proof import NoStrategy, optimal_strategy
from bullscows.solver.search import Search
from bullscows.work.budget import Budget

LIMITS = json.loads((CASES / "limits.json").read_text())
VARIANTS = [replace(rules, hard=hard) for rules in BOARDS for hard in (False, True)]
# Each of these sends small sets down the paths that are meant for large ones.
PATHS = {
    "usual": {},
    "large": {(bounds, "BYTE"): 4, (memo, "NAMED_FROM"): 0},
    "counted": {(bounds, "COUNTED_FROM"): 0, (bounds, "MAX_SETTLED"): 0},
    "screened": {
        (splits, "ROUND_WORK"): 0,
        (splits, "SHARPEST"): 2,
        (splits, "BYTES_AT_ONCE"): 200,
        (search, "GUESSES_AT_ONCE"): 7,
    },
}


def searched(rules, clues=(), turns=UNLIMITED):
    """The cost, with no book."""
    fresh = Search(board_for(rules))
    return fresh.cost(fresh.memo.start(read_clues(clues, rules)[1], turns))


def wins_and_total(cost, count):
    return count - cost // MISS, cost % MISS


def rules_of(board):
    return Rules(
        board["length"], board["digits"], board["repeats"], board.get("leading_zero", True)
    )


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.title)
def test_whole_boards_agree_with_brute_force(rules, path, monkeypatch):
    for (module, name), value in PATHS[path].items():
        monkeypatch.setattr(module, name, value)
    codes = fitting(rules, [])
    for turns in 1, 2, 3, 4, 5, None:
        found = wins_and_total(searched(rules, turns=turns or UNLIMITED), rules.size)
        assert found == brute_force.outlook(rules, codes, turns)


@pytest.mark.parametrize("clues", [["012=0B1C", "134=0B1C"], ["012=1B0C", "345=0B1C"]])
def test_the_screen_claims_no_more_than_a_scan_of_each_part(clues, monkeypatch):
    monkeypatch.setattr(splits, "SHARPEST", 2)
    fresh = Search(board_for(Rules(3)))
    start = fresh.memo.start(read_clues(clues, None)[1])
    for split in fresh.splits(start, Window(NEVER)):
        parts = np.split(np.frombuffer(split.candidates, np.uint16), np.cumsum(split.sizes)[:-1])
        for part, bound in zip(parts, split.part_bounds, strict=True):
            if len(part) > 2:
                by_size = fresh.board.size_bounds(UNLIMITED)[len(part)]
                assert bound <= max(bounds.scan(fresh.board, part, UNLIMITED).bound, by_size)


@settings(max_examples=100)
@given(positions(VARIANTS, most_clues=3), st.sampled_from([2, 3, 4, None]))
def test_a_board_around_a_position_agrees_with_brute_force(game, turns):
    rules, clues = game
    codes = fitting(rules, clues)
    around = Search(board_around(Position.of(rules, clues)))
    kept = {brute_force.parts(codes, guess) for guess in around.board.codes.texts()}
    assert kept == {brute_force.parts(codes, guess) for guess in brute_force.allowed(rules, codes)}
    found = wins_and_total(around.cost(around.memo.start(turns=turns or UNLIMITED)), len(codes))
    assert found == brute_force.outlook(rules, codes, turns)


def test_more_scores_than_a_word_has_bits():
    rules, generator = Rules(16, "01", repeats=True), random.Random(0)
    codes = [format(generator.getrandbits(16), "016b") for _ in range(12)]
    start = Position.of(rules)
    few = replace(
        start, candidates=start.candidates.pick(np.array(sorted(int(code, 2) for code in codes)))
    )
    board = board_around(few)
    board.load(candidates := board.guesses[:12], Budget())
    assert board.win > 64
    spreads = bounds.scan(board, candidates, UNLIMITED).spreads
    for guess in range(0, len(spreads), 601):
        text = board.codes.text(guess)
        assert spreads[guess] == len(brute_force.parts(codes, text)) + 2 * (text in codes)


@pytest.mark.parametrize(
    "board",
    [board for board in OPTIMAL["boards"] if rules_of(board).size <= 1700],
    ids=lambda board: rules_of(board).title,
)
def test_known_boards(board):
    assert searched(rules_of(board)) == board["total"]


@pytest.mark.parametrize("known", OPTIMAL["positions"], ids=lambda each: " ".join(each["clues"]))
def test_known_positions(known):
    rules = Rules.named(known["rules"])
    solution = solve(known["clues"], rules, seconds=None)
    assert (solution.count, solution.total) == (known["count"], known["total"])
    if known["count"] <= 400:
        assert searched(rules, known["clues"]) == known["total"]


@pytest.mark.parametrize("known", LIMITS["five_digits"], ids=lambda each: each["clues"][0])
def test_known_positions_of_five_digits(known):
    solution = solve(known["clues"], rules_of(known), seconds=None)
    assert (solution.count, solution.total) == (known["count"], known["total"])


@pytest.mark.parametrize("known", LIMITS["limited"], ids=str)
def test_known_limits(known):
    rules = replace(Rules.named(known["rules"]), max_guesses=known["max_guesses"])
    if known["total"] is None:
        with pytest.raises(NoStrategy, match=f"within {rules.max_guesses} guesses"):
            optimal_strategy(rules)
    else:
        figures = optimal_strategy(rules).strategy.replay()
        assert (figures.total, figures.worst) == (known["total"], rules.max_guesses)


@pytest.mark.parametrize("known", LIMITS["hard"], ids=str)
def test_known_hard_boards(known):
    rules = replace(Rules.named(known["rules"]), hard=True)
    assert optimal_strategy(rules).strategy.replay().total == known["total"]
    assert par(rules) == known["total"] / rules.size
    if rules.size < 2000:
        assert searched(rules) == known["total"]


def test_node_counts():
    """Any change to the bounds or the order of the search shows here."""
    nodes = optimal_strategy(Rules.named("mastermind"), recompute=True).nodes
    assert nodes == {"scans": 1092, "positions": 289, "guesses": 1053}


def test_several_processes_give_the_same_tree(monkeypatch):
    monkeypatch.setattr(parallel, "MIN_SHARED_BOARD", 0)
    monkeypatch.setattr(parallel, "MIN_SHARED_NODE", 100)
    rules = Rules(3, max_guesses=6)
    alone, shared = (optimal_strategy(rules, recompute=True, jobs=jobs) for jobs in (1, 2))
    assert shared.nodes != alone.nodes
    assert shared.strategy == alone.strategy


@pytest.mark.parametrize(
    ("name", "total", "worst"),
    [("classic", 26274, 7), ("strict", 23283, 7), ("easy", 3575, 7), ("mastermind", 5625, 6)],
)
def test_shipped_strategies(name, total, worst):
    figures = book_for(Rules.named(name)).strategy.replay()
    assert (figures.total, figures.worst) == (total, worst)


@pytest.mark.parametrize("name", BOOK_RULES)
def test_books_agree_with_the_search(name):
    entries = book_for(rules := BOOK_RULES[name]).positions
    quick = [key for key, (total, _, _) in entries.items() if total < 600]
    for key in random.Random(0).sample(quick, min(len(quick), 5)):
        total, best, worst = entries[key]
        fresh = Search(board_for(rules))
        start = fresh.memo.start(read_clues(key.split(), rules)[1], worst)
        parts = fresh.parts(start, fresh.board.codes.texts().index(best))
        assert searched(rules, key.split()) == start.size + sum(map(fresh.cost, parts)) == total


@settings(max_examples=25)
@given(st.sampled_from(list(NAMED_RULES)), st.booleans(), st.data())
def test_early_positions_need_no_search(name, hard, data):
    rules = replace(Rules.named(name), hard=hard)
    secret, *guesses = (data.draw(codes_of(rules)) for _ in range(2 + (rules == Rules())))
    solution = solve(clues_for(secret, guesses), rules, seconds=0)
    assert solution.exact or solution.count <= 2


@settings(max_examples=16)
@given(st.sampled_from(list(BOOK_RULES.values())), st.data())
def test_following_the_advice_needs_no_search(rules, data):
    secret, guesses = data.draw(codes_of(rules)), []
    while secret not in guesses:
        solution = solve(clues_for(secret, guesses), rules, seconds=0)
        assert solution.exact
        guesses.append(solution.best)
    assert len(guesses) <= book_for(rules).positions[""][-1]


def test_books_stay_small():
    assert 0 < sum(path.stat().st_size for path in FOLDER.iterdir()) < 1_000_000
