"""Whole texts as people paste them: each is read rightly or left open, and never misread."""

import inspect
import itertools
import json
import random
import re
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, ROOT, clues_for, every_code

from bullscows import Clue, InvalidClue, Rules, Score, score
from bullscows.cli import main
from bullscows.reader.choice import RuleChoice
from bullscows.reader.draft import Draft
from bullscows.reader.reasons import Why
from bullscows.reader.scores import read_score
from bullscows.text.colours import COLOURS, OTHER_NAMES

SAMPLES = [
    sample | {"file": path.parent / sample["file"]}
    for path in sorted(CASES.glob("pasted*/expected.json"))
    for sample in json.loads(path.read_text())
]
FORMS = re.findall(
    r"^== (?:(mastermind) )?(.*)\n((?:(?!== ).*\n)*)",
    (CASES / "forms.txt").read_text("utf-8"),
    re.MULTILINE,
)


def read(text, name=None):
    return Draft(RuleChoice(name), text.encode()).finish()


def shorts(reading):
    return " ".join(clue.short for clue in reading.clues)


def open_entries(draft):
    return [draft.entries[place] for place in draft.problems]


def questions(draft):
    """The name of its doubt, and the line and the reason of each open clue."""
    reasons = zip(open_entries(draft), draft.problems.values(), strict=True)
    named = [f"{entry.line.number} {reason.why.name}" for entry, reason in reasons]
    named = [draft.doubt.name, *named] if draft.doubt else named
    return ", ".join(named) or (f"read as {shorts(draft.so_far())}" if draft.clues else "no clue")


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"].name)
def test_samples(sample):
    line = ["solve", "--json", "--seconds", 0, "--file", sample["file"], *sample["flags"]]
    result = CliRunner().invoke(main, [*map(str, line)], catch_exceptions=False)
    if result.exit_code == 2:
        assert sample.get("refused") or sample.get("may_be_refused")
        assert re.match(r"Error: Line \d", result.stderr)
    else:
        assert json.loads(result.stdout)["candidates"] == sample["candidates"]


@pytest.mark.parametrize(("name", "expected", "text"), FORMS, ids=[form[2][:40] for form in FORMS])
def test_forms(name, expected, text):
    if expected.startswith("open: "):
        assert f"open: {questions(Draft(RuleChoice(name), text.encode()))}" == expected
        with pytest.raises(InvalidClue):
            read(text, name)
    elif expected.startswith("asked: "):
        draft = Draft(RuleChoice(name), text.encode())
        assert draft.doubt or draft.problems
        assert draft.doubt or {*shorts(draft.so_far()).split()} <= {*expected.split()}
    else:
        assert shorts(read(text, name)) == expected


@pytest.mark.parametrize("why", Why)
def test_each_reason_is_given_for_the_example_above_it(why):
    [example] = re.findall(rf"# (.*)\n +{why.name} =", inspect.getsource(Why))
    if reply := re.match(r'\(Only for a reply such as "(.*)"', example):
        with pytest.raises(InvalidClue, match=str(why.reason())):
            read_score(reply[1], 4)
    else:
        problems = Draft(RuleChoice(), example.replace(" / ", "\n").encode()).problems
        assert why in [reason.why for reason in problems.values()]
        assert not any("{" in str(reason) for reason in problems.values())


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (None, "Tipp 1: 1234\nKühe: 1\nBullen: 2", 'Line 1: "Tipp 1: 1234 / Kühe: 1 / B.*"kühe"'),
        (None, "6 8 2 1 bull", "6821=1B0C or 682=1B0C"),
        (None, "Guess,Bulls,Cows\n1234,,2", 'Line 2.*under "bulls"'),
        (None, "Ann: 1234 1B2C\nBen: 5678 0B1C", "Line 1.*Line 2.*Which game.*Keep only"),
        (None, "Red, Blue, Green, Blue: 1 black", "choose the rules mastermind"),
        ("mastermind", "Red, Pink, Green, Blue: 1 black", "red is 1.*purple is 6"),
        (None, "Shopping list", "No line here is a clue"),
    ],
)
def test_with_nobody_to_ask_the_error_says_where_why_and_what_to_do(name, text, message):
    with pytest.raises(InvalidClue, match=f"(?s){message}"):
        read(text, name)


def test_an_answer_changes_no_entry_that_was_read():
    draft = Draft(RuleChoice(), b"682 nada\n614 nada")
    before = draft.clues
    assert draft.answer(before[0].place, "682", Score(0, 0)) == [before[1].place]
    assert [entry.score for entry in [*before, *draft.clues]] == [None, None, (0, 0), (0, 0)]


def test_lines_passed_over_are_shown_with_digits_first(cli):
    text = "The code is even\n\n# 5678 0B1C\nGuess: 1123\nInvalid\nGuess: 1234\n1 bull\nPuzzle 1024"
    assert re.findall(r"# Line (\d)", cli("solve --seconds 0 -", text).stdout) == list("34815")
    answer = cli("solve --seconds 0 --json -", text).json
    assert answer["unused"][:2] == [
        {"line": 1, "text": "The code is even"},
        {"line": 3, "text": "# 5678 0B1C"},
    ]
    assert answer["passed_over"] == 5


WORDS = ["no", "one", "two", "three", "four", "five"]
LABELS = ["", "{n}. ", "{n} ", "#{n} ", "- ", "> ", "Clue {n}: ", "Guess #{n}: ", "Essai {n} : "]
DRESSES = [
    *(str, " ".join, "-".join, ",".join, "({})".format, "**{}**".format, '"{}"'.format),
    lambda code: "".join(f"[{digit}]" for digit in code),
    lambda code: "".join(f"{digit}\ufe0f\u20e3" for digit in code),
    lambda code: str(list(map(int, code))),
]
JOINERS = ["=", ": ", " -> ", " - ", " — ", ",", " ", "\t", ";", " | ", "\n", "\nReply: "]
SCORES = [
    *("{b}B{c}C", "{c}c {b}b", "B{b}C{c}", "{b}A{c}B", "{b}S {c}B", "{b}H{c}B", "{b}b {c}w"),
    *("{b} {c}", "{b},{c}", "{b}-{c}", "{b}{c}", "+{b} -{c}", "-{c}, +{b}", "{b}б{c}к"),
    *("{cows} cows and {bulls} bulls", "Bulls = {b}  Cows = {c}", "{c}볼 {b}스트라이크"),
    *("Cows: {c}\nBulls: {b}", "{found} digits are right, {bulls} of them in the right place"),
    *("{b} well placed and {c} misplaced", "Correct digits: {t}, in place: {b}"),
    *("{signs}", "{letters}", "{names}"),
]
REMARKS = ["", "# 9876 1B1C", "Puzzle 1024 from the newspaper", "-----", "You have 3 tries left."]


def written(clue, number, choose):
    bulls, cows = clue.score
    pegs = {"signs": ("+", "-"), "letters": ("●", "○"), "names": ("Fermi ", "Pico ")}
    text = choose(SCORES).format(
        **{"b": bulls, "c": cows, "t": bulls + cows},
        **{"bulls": WORDS[bulls], "cows": WORDS[cows], "found": WORDS[bulls + cows]},
        **{key: bull * bulls + cow * cows or "none" for key, (bull, cow) in pegs.items()},
    )
    return choose(LABELS).format(n=number) + choose(DRESSES)(clue.guess) + choose(JOINERS) + text


def random_games(count):
    """Clues that win nothing, each with a text that gives them in mixed forms."""
    chance = random.Random(11)
    for _ in range(count):
        length = chance.randint(3, 5)
        secret, *guesses = ("".join(chance.sample("0123456789", length)) for _ in range(4))
        clues = [Clue(guess, score(secret, guess)) for guess in guesses if guess != secret]
        lines = (written(clue, number, chance.choice) for number, clue in enumerate(clues, 1))
        yield clues, "\n".join(f"{chance.choice(REMARKS)}\n{line}" for line in lines)


def test_a_random_game_in_random_forms_gives_its_clues_or_an_error():
    understood = 0
    for clues, text in random_games(1000):
        with suppress(InvalidClue):
            assert read(text).clues == clues, text
            understood += 1
    assert understood > 750


NO_GUESSES = ["abcd", "l2e4", "rgbx", "verde naranja azul violeta", "vert jaune bleu noir rose"]


def in_one_form(chance):
    """A way to choose that gives every line of a text the same label, joiner and kind of score."""
    picks = {id(each): chance.choice(each) for each in (LABELS, JOINERS, SCORES)}
    return lambda choices: picks.get(id(choices), str)


def test_a_line_with_a_score_is_asked_about_whatever_stands_in_place_of_its_guess():
    chance = random.Random(12)
    for _ in range(1500):
        secret, *guesses = ("".join(chance.sample("0123456789", 4)) for _ in range(4))
        clues, choose = [Clue(each, score(secret, each)) for each in guesses], in_one_form(chance)
        text = "\n".join(written(clue, number, choose) for number, clue in enumerate(clues, 1))
        text = text.replace(chance.choice(guesses), chance.choice(NO_GUESSES))
        draft = Draft(RuleChoice(), text.encode())
        assert draft.problems, text
        assert draft.doubt or {*draft.so_far().clues} <= {*clues}, text


@pytest.mark.parametrize("language", range(5))
def test_a_guess_with_one_unknown_colour_is_asked_about(language):
    names = [[COLOURS[digit], *OTHER_NAMES[digit].split()][language] for digit in "123456"]
    for wording in "1 fijas, 2 picas", "1 negra, 2 blancas":
        text = f"{' '.join(names[:4])}: 1B0C\n{' '.join(names[3:])} violeta: {wording}"
        draft = Draft(RuleChoice("mastermind"), text.encode())
        assert shorts(draft.so_far()) == "1234=1B0C"
        assert [entry.line.number for entry in open_entries(draft)] == [2]


PROSE = ["", 'My friend hid "795".', "Answer: 795", "1 game of 100", "Secret: 7 9 5 1", "# 1B0C"]
PROSE += ["1 friend said: 795", "3 friends said: 795"]


def tables_of_digits(count):
    """Three-digit clues, each with a table that has a cell for the turn and one for each digit."""
    chance = random.Random(13)
    for _ in range(count):
        secret, *guesses = chance.sample(every_code(Rules(3)), chance.randint(3, 8))
        clues, gap = clues_for(secret, guesses), chance.choice([" | ", "|", ",", ";", "\t", " "])
        turns = chance.choice([range(9), range(1, 9), range(3, 10), [1, 2, 3, 5, 6, 7, 8]])
        edge = chance.choice(["", "|"]) if "|" in gap else ""
        rows = [
            edge + gap.join([str(turn), *clue.guess, "{}S {}B".format(*clue.score)]) + edge
            for turn, clue in zip(turns, clues, strict=False)
        ]
        step = chance.choice([1, 1, -1])  # Some games list the latest guess first.
        yield clues[::step], rows[::step], gap, edge


def test_whether_a_first_digit_is_in_doubt_does_not_depend_on_the_prose_nearby():
    for clues, rows, _, _ in tables_of_digits(100):
        for prose, place in itertools.product(PROSE, [0, len(rows)]):
            text = "\n".join([*rows[:place], prose, *rows[place:]])
            draft = Draft(RuleChoice(), text.encode())
            assert draft.doubt and draft.doubt.name == "turns", text
            draft.choose(draft.doubt, draft.doubt.alternatives[0])
            assert draft.so_far().clues == clues, text


@pytest.mark.parametrize(("turns", "doubted"), [("12", []), ("23", ["234", "567"])])
def test_nor_does_a_doubt_about_a_digit_before_a_comma(turns, doubted):
    for prose in PROSE:
        text = f"{prose}\n{turns[0]},234 1B0C\n{turns[1]},567 0B1C"
        problems = open_entries(Draft(RuleChoice(), text.encode()))
        assert [each.guess for each in problems if each.line.number > 1] == doubted, prose


@pytest.mark.parametrize(
    ("headings", "is_read"),
    [
        (["Turn", "First", "Second", "Third", "Score"], True),
        (["Try", "1st digit", "2nd digit", "3rd digit", "Result"], True),
        (["Turn", "Guess", "", "", "Score"], True),
        (["Turn", "Hundreds", "Tens", "Units", "Score"], False),
        (["Guess", "X", "Y", "Z", "Score"], False),
    ],
)
def test_under_a_header_a_turn_is_never_taken_for_a_guess(headings, is_read):
    for clues, rows, gap, edge in tables_of_digits(50):
        text = "\n".join([edge + gap.join(headings) + edge, *rows])
        draft = Draft(RuleChoice(), text.encode())
        if is_read and gap != " ":
            assert draft.finish().clues == clues, text
        else:
            assert draft.doubt or not draft.so_far().clues, text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "dress",
    [
        "\x1b[1;32m{}\x1b[0m",
        "\x1b[38:5:2m{}\x1b(B\x1b[m\x1b[K",
        "\x1b]0;game\a{}\a",
        "\x1b[?25l{}",
        "\x1b7\x1b[8G{}9\b \b\x1b8",
    ],
)
def test_a_terminals_codes_are_no_part_of_a_log(dress, encoding):
    text = "".join(f"{dress.format(each)}: {dress.format('1B0C')}\r\n" for each in ("1234", "5678"))
    reading = Draft(RuleChoice(), f"Début\r\n{text}".encode(encoding)).finish()
    assert shorts(reading) == "1234=1B0C 5678=1B0C"


def test_a_peg_in_two_colours_is_asked_about():
    with pytest.raises(InvalidClue, match="Line 1"):
        read("1234 \x1b[32m●\x1b[33m●\x1b[m")
    assert shorts(read("1234 \x1b[32m●\x1b[0m\x1b[33m○○\x1b[0m")) == "1234=1B2C"


@pytest.mark.parametrize(
    ("encoding", "rules", "form", "codes"),
    [
        ("cp1251", "classic", "{guess} {bulls}б{cows}к", "0123456789"),
        ("koi8-r", "classic", "{guess} {bulls}б{cows}к", "0123456789"),
        ("gbk", "mastermind", "{guess} {bulls}A{cows}B", "_红蓝绿黄橙紫"),
        ("cp932", "mastermind", "{guess} {bulls}ヒット{cows}ブロー", "_赤青緑黄橙紫"),
        ("cp949", "classic", "{guess} {bulls}스트라이크 {cows}볼", "0123456789"),
    ],
)
def test_a_short_file_in_an_old_encoding_is_read_whole_or_its_encoding_is_named(
    encoding, rules, form, codes
):
    chance, every = random.Random(14), every_code(Rules.named(rules))
    for _ in range(40):
        secret, *guesses = chance.sample(every, chance.randint(2, 5))
        clues, gap = clues_for(secret, guesses), "" if codes.isdecimal() else " "
        lines = [
            form.format(guess=gap.join(codes[int(each)] for each in guess), **given._asdict())
            for guess, given in clues
        ]
        assert read("\n".join(lines), rules).clues == clues
        try:
            assert (
                Draft(RuleChoice(rules), "\n".join(lines).encode(encoding)).finish().clues == clues
            )
        except InvalidClue as error:
            assert re.search(r"was read as [\w-]+, .* Save it as UTF-8\.$", str(error))


def test_the_encoding_is_named_beside_a_line_that_is_passed_over_only_if_it_was_guessed(cli):
    text = "Le code secret est très difficile à trouver\n1234 1B2C"
    assert "Save it as UTF-8" in cli("solve --seconds 0 -", text.encode("cp1252")).stderr
    for sure in text.encode(), b"The code is even\n1234 1B2C":
        assert "UTF-8" not in cli("solve --seconds 0 -", sure).stderr


UNKNOWN = ["{} una cifra es correcta", "Один номер верный: {}", "{}\n一个号码正确", "Tipp {}: 🟩🟨"]


@given(st.permutations(["682", "614", "206", "738"]), st.sampled_from(UNKNOWN))
def test_any_language_is_finished_by_answering(guesses, form):
    draft = Draft(RuleChoice(), "\n".join(["Rätsel!", *map(form.format, guesses)]).encode())
    assert [entry.guess for entry in open_entries(draft)] == guesses
    for entry in open_entries(draft):
        draft.answer(entry.place, entry.guess, score("042", entry.guess))
    assert draft.finish().clues == [(guess, score("042", guess)) for guess in guesses]


@pytest.mark.parametrize(
    "layout",
    [
        "{guess} {words}\n",
        "Pista {turn}: {guess} - {words}\n",
        "Pista {turn}\n{guess}\n{words}\n\n",
        "{words}\n{guess}\n",
        "{turn}. {words}:\n{guess}\n",
        "{words}: {guess}\n",
        "{words}: {guess}. ",
        "{guess} ({words}). ",
    ],
)
@pytest.mark.parametrize("one", ["Una", "1"])
def test_one_answer_does_for_each_clue_of_its_wording_and_no_other(layout, one):
    wordings = {(1, 0): f"{one} cifra bien puesta", (0, 1): f"{one} cifra mal puesta"}
    scores = {guess: score("042", guess) for guess in ["614", "682", "780", "945", "293"]}
    clues = (
        layout.format(turn=turn, guess=guess, words=wordings[given])
        for turn, (guess, given) in enumerate(scores.items(), 1)
    )
    draft = Draft(RuleChoice(), f"Abre el baúl.\n{''.join(clues)}\nSuerte!".encode())
    asked = []
    while entry := next(iter(open_entries(draft)), None):
        asked.append(entry.guess)
        draft.answer(entry.place, entry.guess, scores[entry.guess])
    assert asked == ["614", "682"]
    assert draft.finish().clues == list(scores.items())
    assert not any("cifra" in line.raw for line in draft.finish().passed_over)


@pytest.mark.parametrize("cows", [0, 1])
def test_scores_that_only_look_like_numbering_are_not_taken_for_one_wording(cows):
    text = "1234\nToros 1\nVacas 0\n1256\nToros 2\nVacas 0\n1257\nToros 3\nVacas 0"
    text = text.replace("Vacas 0", f"Vacas {cows}")
    draft = Draft(RuleChoice(), text.encode())
    assert draft.answer(draft.clues[0].place, "1234", Score(1, 0)) == []


def test_a_code_that_seems_no_guess_can_be_made_one():
    draft = Draft(RuleChoice(), b"682 1B0C\nPage 12, puzzle 614, they say: nada")
    assert shorts(draft.finish()) == "682=1B0C"
    draft.answer(1, "614", Score(0, 1))
    assert shorts(draft.finish()) == "682=1B0C 614=0B1C"


PIECES = [
    *'0123 \n\r\t,;:="#+-[]|²',
    *["1234", "guess", "bulls", "cow", "b", "not", "right", "red"],
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_a_clear_clue_is_never_lost_in_noise(noise):
    draft = Draft(RuleChoice(), f"5678 = 0B1C\n9012 = 1B0C\n{noise}".encode())
    assert draft.entries[0].score == (0, 1)
    assert [entry.guess for entry in draft.clues[:2]] == ["5678", "9012"]
    for place in draft.problems:
        draft.leave_out(place)
    assert draft.so_far().clues[0] == ("5678", (0, 1))


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ("play --secret 1958", "1876|hint|1183|why 1234|help|1596|1958"),
        ("play --rules easy --daily", "123|hint|456|exit"),
    ],
)
def test_our_own_screen_is_read_as_any_other_log(cli, line, typed):
    entries = iter(typed.split("|"))
    output = cli(line, *typed.split("|")).stdout
    text = re.sub(r"(?m)^Guess \d+: $", lambda prompt: prompt[0] + next(entries), output)
    [game] = cli("history --json").json["games"]
    draft = Draft(RuleChoice(), text.encode())
    assert [clue.to_json() for clue in draft.so_far().clues] == game["clues"]


def test_nothing_false_is_read_from_the_output_of_solve(cli):
    clues = "517=1B0C 062=0B0C 451=0B2C 948=0B2C 239=0B1C"
    draft = Draft(RuleChoice(), cli(f"solve {clues}").stdout.encode())
    assert shorts(draft.so_far()) == clues


@pytest.mark.parametrize("command", ["solve --seconds 0", "review --seconds 0"])
def test_our_json_reads_back(cli, command):
    printed = cli(f"{command} --rules easy --hard 761=0B2C 678=2B0C --json")
    reading = read(printed.stdout)
    assert (shorts(reading), reading.rules.to_json()) == (
        "761=0B2C 678=2B0C",
        printed.json["rules"],
    )


def test_a_printed_puzzle_reads_but_a_set_of_them_is_refused(cli):
    [puzzle] = cli("puzzle --rules easy --seed 1 --json").json["puzzles"]
    clues = read(cli("puzzle --rules easy --seed 1").stdout).clues
    assert [clue.to_json() for clue in clues] == puzzle["clues"]
    with pytest.raises(InvalidClue, match="Which game"):
        read(cli("puzzle --rules easy --seed 1 --count 2").stdout)


def test_a_game_of_bulls_py_with_every_refusal():
    typed = ["12a4", "123", "0123", "1183", "1 2 3 4", "", "1234", "5678", "exit"]
    script = ROOT / "Bulls.py"
    run = subprocess.run(
        [sys.executable, script], input="\n".join(typed), capture_output=True, text=True
    )
    entries = iter(typed)
    text = re.sub(r"number \d+: ", lambda prompt: f"{prompt[0]}{next(entries)}\n", run.stdout)
    secret = text.split()[-1] if "Won" not in text else read(text).clues[-1].guess
    assert read(text).clues[0] == Clue("1234", score(secret, "1234"))
    assert read(text).rules == Rules.named("strict")
    with pytest.raises(InvalidClue, match=r"Line \d"):
        read(run.stdout)  # Piped, the guesses are not in it.
