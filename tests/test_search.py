import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import (
    OPTIMAL,
    SMALL_RULES,
    clues_for,
    codes_of,
    every_code,
    fitting,
    positions,
)

from bullscows import Rules, score, solve
from bullscows.notation.clues import read_clues
from bullscows.rules import NAMED_RULES
from bullscows.solver import parallel
from bullscows.solver.board import board_for
from bullscows.solver.book import FOLDER, book_for
from bullscows.solver.codes import candidates
from bullscows.solver.search import Search
from bullscows.solver.strategy import optimal_strategy


@cache
def brute_force(rules, codes):
    """The definition, with no bound and no symmetry."""
    if len(codes) == 1:
        return 1
    splits = {split for guess in every_code(rules) if (split := parts(codes, guess)) != {codes}}
    return len(codes) + min(sum(brute_force(rules, part) for part in split) for split in splits)


def parts(codes, guess):
    by_score = {}
    for code in codes - {guess}:
        by_score.setdefault(score(code, guess), set()).add(code)
    return frozenset(map(frozenset, by_score.values()))


def brute_force_after(rules, codes, guess):
    return len(codes) + sum(brute_force(rules, part) for part in parts(codes, guess))


def searched(rules, clues):
    """The total, with no book."""
    search = Search(board_for(rules))
    return search.total(search.memo.start(read_clues(clues, rules)[1]))


def rules_of(board):
    return Rules(board["length"], board["digits"], board["repeats"], board["leading_zero"])


@settings(max_examples=80)
@given(positions(SMALL_RULES, most_clues=2), st.data())
def test_agrees_with_brute_force(position, data):
    rules, clues = position
    codes = frozenset(fitting(rules, clues))
    solution = solve(clues, rules, seconds=None)
    assert solution.total == brute_force(rules, codes)
    best = {g for g in every_code(rules) if brute_force_after(rules, codes, g) == solution.total}
    assert solution.best in (best & codes or best)

    search, guess = Search(board_for(rules)), data.draw(codes_of(rules))
    total = search.total_after(search.memo.start(clues), guess)
    assert total == brute_force_after(rules, codes, guess)


@pytest.mark.parametrize(
    "board",
    [board for board in OPTIMAL["boards"] if rules_of(board).size <= 1700],
    ids=lambda board: rules_of(board).title,
)
def test_known_boards(board):
    assert searched(rules_of(board), []) == board["total"]


@pytest.mark.parametrize("known", OPTIMAL["positions"], ids=lambda each: " ".join(each["clues"]))
def test_known_positions(known):
    rules = Rules.named(known["rules"])
    solution = solve(known["clues"], rules, seconds=None)
    assert (solution.count, solution.total) == (known["count"], known["total"])
    if known["count"] <= 400:
        assert searched(rules, known["clues"]) == known["total"]


def test_node_counts():
    """Any change to the bounds or the order of the search shows here."""
    nodes = optimal_strategy(Rules.named("mastermind"), recompute=True).nodes
    assert nodes == {"scans": 1594, "positions": 292, "guesses": 1323}


def test_several_processes_give_the_same_tree(monkeypatch):
    monkeypatch.setattr(parallel, "SMALLEST_SHARED_BOARD", 0)
    monkeypatch.setattr(parallel, "SMALLEST_SHARED_POSITION", 100)
    alone, shared = (optimal_strategy(Rules(digits="0123456"), jobs=jobs) for jobs in (1, 2))
    assert shared.nodes != alone.nodes
    assert shared.strategy == alone.strategy


@pytest.mark.parametrize(
    ("name", "total", "worst"),
    [("classic", 26274, 7), ("strict", 23283, 7), ("easy", 3575, 7), ("mastermind", 5625, 6)],
)
def test_shipped_strategies(name, total, worst):
    figures = book_for(Rules.named(name)).strategy.replay()
    assert (figures.total, figures.worst) == (total, worst)


@pytest.mark.parametrize("name", NAMED_RULES)
def test_books_agree_with_the_search(name):
    book = book_for(rules := Rules.named(name))
    quick = [key for key, total in book.totals.items() if total < 600]
    for key in random.Random(0).sample(quick, min(len(quick), 8)):
        total, best = book.positions[key]
        search = Search(board_for(rules))
        position = search.memo.start(read_clues(key.split(), rules)[1])
        assert search.total(position) == search.total_after(position, best) == total


@given(st.sampled_from(list(NAMED_RULES)), st.data())
def test_early_positions_need_no_search(name, data):
    rules = Rules.named(name)
    secret, *guesses = (data.draw(codes_of(rules)) for _ in range(3 if name == "classic" else 2))
    clues = clues_for(secret, guesses)
    assert solve(clues, rules, seconds=0).exact or len(candidates(rules, clues)) <= 2


@settings(max_examples=25)
@given(st.sampled_from(list(NAMED_RULES.values())), st.data())
def test_following_the_advice_needs_no_search(rules, data):
    secret, guesses = data.draw(codes_of(rules)), []
    while secret not in guesses:
        solution = solve(clues_for(secret, guesses), rules, seconds=0)
        assert solution.exact
        guesses.append(solution.best)
    assert len(guesses) <= 7


def test_books_stay_small():
    assert 0 < sum(path.stat().st_size for path in FOLDER.iterdir()) < 1_000_000
