"""Puzzles: their sets and levels, in the terminal and on paper."""

import hashlib
import html
import itertools
import json
import re

import pytest
from steps_oracle import check_steps
from support import CASES

from bullscows import Rules
from bullscows.analysis.puzzles import NO_MORE_HINTS, puzzles, worked_example
from bullscows.rules import NAMED_RULES, BullsCowsError
from bullscows.solver.codes import candidates

PINNED = [
    case
    for name in ("puzzle-sets.json", "puzzle-sets-by-level.json")
    for case in json.loads((CASES / name).read_text())["sets"]
]
SEED_7 = json.loads((CASES / "puzzles-seed-7.json").read_text())
ACROSS_CLUES = {"comparing digits", "comparing places", "counting groups"}


def lines(made):
    return [" ".join(clue.short for clue in puzzle.clues) for puzzle in made]


@pytest.mark.parametrize("case", PINNED, ids=lambda case: f"{case['rules']} {case.get('level')}")
def test_a_seed_gives_the_set_that_it_always_gave(case):
    rules = Rules(**case["rules"]) if isinstance(case["rules"], dict) else case["rules"]
    for seed, digest in enumerate(case["digests"].split()):
        text = "\n".join(lines(puzzles(rules, case["count"], case.get("level"), seed)))
        assert hashlib.sha256(text.encode()).hexdigest().startswith(digest), text


@pytest.mark.parametrize("name", NAMED_RULES)
def test_the_command_prints_the_set_of_its_seed(cli, name):
    made = cli(f"puzzle --rules {name} --count 6 --seed 7 --json").json["puzzles"]
    clue = "{guess}={bulls}B{cows}C".format_map
    assert [" ".join(map(clue, each["clues"])) for each in made] == SEED_7[name]
    assert all(each["level"] and each["steps"][0]["facts"] for each in made)


@pytest.mark.parametrize("level", [None, "easy", "medium", "hard"])
@pytest.mark.parametrize("rules", NAMED_RULES.values(), ids=NAMED_RULES)
def test_a_puzzle_is_explained_at_its_level_with_no_gap(rules, level):
    for puzzle in puzzles(rules, 4, level, seed=1):
        steps = check_steps(rules, puzzle.clues)
        used = {step["technique"] for step in steps}
        assert "search" not in used
        expected = "hard" if "supposing" in used else "medium" if used & ACROSS_CLUES else "easy"
        assert puzzle.level == expected == (level or expected)
        if expected == "easy":
            assert all(len(step["clues"]) <= 1 for step in steps)
        assert len(hints := list(puzzle.hints())) == len(set(hints)) > 0


@pytest.mark.parametrize("rules", [*NAMED_RULES.values(), Rules(5), Rules(1), Rules(4, "0123")])
def test_a_puzzle_has_one_answer_and_no_needless_clue(rules):
    for puzzle in puzzles(rules, 3, seed=1) + puzzles(rules, 1, "easy", seed=1):
        assert candidates(rules, puzzle.clues).texts() == [puzzle.answer]
        assert not any(clue.wins for clue in puzzle.clues)
        for fewer in itertools.combinations(puzzle.clues, len(puzzle.clues) - 1):
            assert len(candidates(rules, fewer)) > 1


def test_a_longer_set_starts_with_the_shorter():
    short, long = (lines(puzzles("easy", count=n, level="hard", seed=7)) for n in (2, 3))
    assert short == long[:2] != lines(puzzles("easy", count=2, level="hard", seed=8))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": 3}, "Rules are a name"),
        ({"rules": Rules(hard=True)}, "Hard mode"),
        ({"count": "3"}, "count must be a whole number"),
        ({"count": 0}, "from 1 to 1,000"),
        ({"level": "tricky"}, "'easy', 'medium', 'hard' or None"),
        ({"seed": "7"}, "seed must be a whole number"),
    ],
)
def test_wrong_arguments_are_named(arguments, message):
    with pytest.raises(BullsCowsError, match=message):
        puzzles(**arguments)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--length 1 --digits 7", "only one code"),
        ("--length 1 --digits 12 --count 3", "only 2 different puzzles"),
        ("--length 1 --level hard", "no puzzle of that level"),
        ("--hard", "choose the level hard"),
    ],
)
def test_rules_that_cannot_give_the_puzzles(cli, flags, message):
    assert message in cli(f"puzzle {flags}", status=2).stderr


def test_solving_a_puzzle(cli):
    [puzzle] = puzzles(level="medium", seed=2)
    hints = [each.text for each in puzzle.hints()]
    typed = *["hint"] * (len(hints) + 1), "why 1234", "1234", "11", puzzle.answer
    output = cli("puzzle --seed 2 --level medium", *typed).stdout
    asking, ending = output.split(f"Correct! The code is {puzzle.answer}")
    assert all(asking.count(text) == 1 for text in [*hints, NO_MORE_HINTS])
    assert "Not that one. If 1234 were the secret" in asking
    assert ending.endswith(f"- {puzzle.steps[-1].text}\n")


@pytest.mark.parametrize("rules", NAMED_RULES.values(), ids=NAMED_RULES)
def test_the_worked_example_is_an_easy_puzzle_under_the_sheets_rules(rules):
    example = worked_example(rules)
    assert candidates(rules, example.clues).texts() == [example.answer]
    assert not any(rules.fault(clue.guess) for clue in example.clues)
    assert example.level == "easy"


def test_the_worksheet_keeps_its_answers_and_reasons_apart(cli, tmp_path):
    sheet = tmp_path / "sheet.html"
    made = cli(f"puzzle --seed 1 --count 20 --json --html {sheet}").json["puzzles"]
    questions, answers = sheet.read_text(encoding="utf-8").split('class="answers"')
    assert questions.count("Set 1 ") == questions.count('class="sheet"') == 3
    assert questions.count(worked_example(Rules()).reasoning[-1]) == 1
    assert all(f"<b>{word}</b>" in answers for word in ("in", "out", "right digits"))
    answers = " ".join(html.unescape(re.sub("<.*?>", " ", answers)).split())
    for each in made:
        assert all(step["text"] in answers for step in each["steps"])
        assert each["answer"] in answers
        assert each["steps"][-1]["text"] not in questions
