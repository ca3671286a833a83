from itertools import repeat

import pytest
from support import CASES

from bullscows import BullsCowsError, Clue, InvalidClue, Rules, Score
from bullscows.reader.choice import RuleChoice
from bullscows.reader.draft import Draft, read_clues
from bullscows.reader.scores import read_score

TWO_CLUES = ["0123=1B2C", "4567=0B1C"]


def typed(*clues):
    return [clue.short for clue in read_clues(clues, None)[1]]


def in_file(data):
    data = data.encode() if isinstance(data, str) else data
    return [clue.short for clue in Draft(RuleChoice(), data).finish().clues]


@pytest.mark.parametrize(
    "entry",
    [
        *("1B2C", "2c 1b", "B1C2", "1A2B", "1S 2B", "1 2", "1,2", "1-2", "12", "+1 -2", "-2, +1"),
        *("1б2к", "1 bull and 2 cows", "Two cows, one bull", "Bulls =  1   Cows =  2", "１Ｂ２Ｃ"),
        *("1H2B", "1E 2B", "1 eat 2 bite", "1b 2w", "1 red, 2 white", "1 exact 2 near", "+--"),
        *("BCC", "BWW", "Fermi Pico Pico Bagel", "1 hit and 2 blows", "2볼 1스트라이크"),
    ],
)
def test_one_bull_and_two_cows(entry):
    assert read_score(entry, 4) == (1, 2)
    assert typed(f"1234={entry}") == typed(f"1234 {entry}") == ["1234=1B2C"]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        *((word, (0, 0)) for word in ("0", "none", "Nothing", "out", "Nothing is correct")),
        ("2C", (0, 2)),
        ("+1", (1, 0)),
        ("-2", (0, 2)),
        ("One number is correct and well placed", (1, 0)),
        ("Two digits are correct but wrongly placed", (0, 2)),
        ("Two digits are correct but in the wrong place", (0, 2)),
    ],
)
def test_other_scores(entry, expected):
    assert read_score(entry, 4) == expected


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("3B1C", "cannot happen"),
        ("3B2C", "more than the 4 digits"),
        ("2B", "lone B"),
        ("2", "one number"),
        ("1B 2B", "twice"),
        ("One number is correct", "how many are in place"),
    ],
)
def test_refused_scores(entry, reason):
    with pytest.raises(InvalidClue, match=reason):
        read_score(entry, 4)


def test_a_lone_b_follows_the_other_clues():
    assert typed("1234=2B", "5678=1A1B")[0] == "1234=0B2C"
    assert typed("1234=2B", "5678=1C")[0] == "1234=2B0C"


@pytest.mark.parametrize("joiner", ["=", ":", " -> ", " - ", ",", " "])
def test_joiners(joiner):
    assert typed(f"1222{joiner}2 0") == ["1222=2B0C"]


def test_a_dash_touching_a_digit_means_cows():
    assert typed("1234 -2") == ["1234=0B2C"]


@pytest.mark.parametrize("date", ["2024-1-2", "2024/01/02", "01.02.2024"])
def test_a_date_is_not_a_clue(date):
    with pytest.raises(InvalidClue, match="date"):
        typed(date)


@pytest.mark.parametrize(
    "text",
    [
        "# mine\n\n0123 1B2C  # first\r\n4567 0B1C\r\n",
        "My game of 2024-01-02\n1. 0123 1B2C\n2. 4567 0B1C",
        "GUESS,Bulls,Cows\n0123,1,2\n4567,0,1",
        'cows;guess;bulls\n"2";"0123";"1"\n1;4567;0\n;;',
        "0123\t1\t2\n4567\t0\t1",
        "0123=1B2C 4567=0B1C",
        "Welcome to the game.\n" * 20 + "\x1b[1m0123\x1b[0m 1B2C\n4567 0B1C",
    ],
)
def test_file_layouts(text):
    assert in_file(text) == TWO_CLUES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_file_encodings(encoding):
    assert in_file("Café game\n0123 – 1B2C\n4567 0B1C\n".encode(encoding)) == TWO_CLUES


def test_a_transcript_is_read_under_strict_rules_without_its_refused_entries():
    data = (CASES / "won-1958.txt").read_bytes()
    assert Draft(RuleChoice(), data).finish().rules == Rules.named("strict")
    assert in_file(data) == ["1876=1B1C", "1596=1B2C", "1956=3B0C", "1954=3B0C", "1958=4B0C"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("0123 1B2C\n4567 1X\n", "Line 2"),
        ("0123 1B2C\n45a7 0B1C\n", "Line 2.*digits only"),
        ("0123 1B2C\n4567\n", "Line 2.*no score"),
        ("guess,bulls,cows\n123,1,2\n4567,0,1", "Line 2.*leading zero"),
        ("1234 1B2C\n" * 1001, "1,000 clues"),
        ("#" * 1_000_001, "1 MB"),
        (b"\x89PNG\0\0\0\r\x81", "not a text file"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_refused_files(data, reason):
    with pytest.raises(BullsCowsError, match=f"(?s){reason}"):
        in_file(data)


@pytest.mark.parametrize("rules", ["easy", Rules.named("easy")])
def test_a_program_may_name_the_rules_and_give_our_json(rules):
    clue = Clue("682", Score(1, 0))
    given = [clue, clue.to_json(), ("682", (1, 0)), "6 8 2: +1"]
    assert read_clues(iter(given), rules) == (Rules.named("easy"), [clue] * 4)
    assert read_clues(clue.to_json(), None)[1] == [clue]


@pytest.mark.parametrize(
    ("clues", "rules", "reason"),
    [
        (None, None, "Clues are a list, not NoneType"),
        (b"1234=1B2C", None, "Clues are a list, not bytes"),
        ([1234], None, "Clue 1: A clue is text like"),
        ([{"guess": 1234, "bulls": 1, "cows": 2}], None, "Clue 1: A clue is text like"),
        ([{"guess": "12a4", "bulls": 1, "cows": 2}], None, "digits only"),
        ([{"guess": "1234", "bulls": -1, "cows": 2}], None, "never negative"),
        (["1234=1B2C", "hello"], None, "Clue 2: Cannot read"),
        (["1234=1B2C"], 4, "Rules are a name"),
        (["1234=1B2C"], "easy", "a guess here has 3"),
        (["x" * 20_000], None, "too long"),
        (repeat("1234=1B2C"), None, "1,000 clues"),
    ],
)
def test_wrong_arguments_are_told_what_was_expected(clues, rules, reason):
    with pytest.raises(BullsCowsError, match=reason):
        read_clues(clues, rules)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp949", "숫자를 입력해주세요 : 0123\n1스트라이크 2볼\n숫자를 입력해주세요 : 4567\n1볼"),
        (
            "shift_jis",
            "数字を入力してください:0123\n1ヒット2ブロー\n数字を入力してください:4567\n1ブロー",
        ),
        ("gbk", "请输入四位数字：0123\n1A2B\n请输入四位数字：4567\n0A1B"),
    ],
)
def test_files_in_the_encodings_of_east_asia(encoding, text):
    assert in_file(text.encode(encoding)) == TWO_CLUES
