import math
import re
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import CASES, OPTIMAL, SMALL_RULES, clues_for, codes_of, every_code, fitting, positions

from bullscows import Rules, review, score
from bullscows.analysis import comparing, figures, lessons
from bullscows.analysis.review import try_instead
from bullscows.work.budget import Budget


@pytest.mark.parametrize("game", OPTIMAL["games"], ids=lambda game: game["secret"])
def test_known_games(cli, game):
    guesses = " ".join(move["guess"] for move in game["moves"])
    flags = f"--rules {game['rules']} --secret {game['secret']}"
    result = cli(f"review --exact --json {flags} {guesses}").json
    assert result["exact"]
    assert result["par"] == pytest.approx(game["par"], abs=1e-6)
    for move, known in zip(result["moves"], game["moves"], strict=True):
        assert {key: move[key] for key in known} == pytest.approx(known, abs=1e-6)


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


@st.composite
def games(draw):
    board = draw(st.sampled_from([rules for rules in SMALL_RULES if rules.size <= 20]))
    limit = draw(st.sampled_from([None, 2, 3, 4]))
    rules = replace(board, max_guesses=limit, hard=draw(st.booleans()))
    guesses = draw(st.lists(codes_of(rules), min_size=1, max_size=limit or 5))
    secret = draw(st.sampled_from([guesses[-1], draw(codes_of(rules))]))
    return rules, clues_for(secret, guesses[: [*guesses, secret].index(secret) + 1])


@settings(max_examples=80)
@given(games())
def test_every_value_matches_brute_force(game):
    rules, clues = game
    result, board = review(clues, rules, seconds=None), rules.unlimited
    line = [tuple(fitting(rules, clues[:turn])) for turn in range(len(clues) + 1)]
    values = [best_play(board, codes, math.inf)[1] / len(codes) for codes in line]
    assert result.par == pytest.approx(values[0])
    for turn, (move, codes) in enumerate(zip(result.moves, line, strict=False)):
        turns = (rules.max_guesses or math.inf) - turn
        best = best_play(board, codes, turns)
        assert after_guess(board, codes, turns, move.best) == best
        assert move.best_wins == len(codes) - best[0]
        if rules.hard and move.guess not in codes:
            assert (move.loss, move.luck, move.wins, move.verdict) == (*[None] * 3, "not allowed")
            continue
        played = after_guess(board, codes, turns, move.guess)
        assert move.wins == len(codes) - played[0]
        assert (move.verdict in ("best", "clever")) == (played == best)
        assert (move.verdict in ("risky", "losing")) == (played[0] > best[0])
        expected = after_guess(board, codes, math.inf, move.guess)[1] / len(codes)
        assert move.loss == pytest.approx(expected - values[turn])
        assert move.luck == pytest.approx(expected - 1 - values[turn + 1] * (not move.clue.wins))
    gave_up = any(move.verdict in ("risky", "losing") for move in result.moves)
    assert ("gave up a chance" in " ".join(lessons.lessons(result))) == gave_up


@settings(max_examples=60)
@given(games(), st.sampled_from([0, None]))
def test_the_headline_adds_up_as_shown(game, seconds):
    rules, clues = game
    result = review(clues, rules.relaxed, seconds=seconds)
    text = figures.headline(result).replace("~", "")
    par, loss, luck, guesses, *rest = map(Decimal, re.findall(r"\d+(?:\.\d+)?", text))
    luck *= -1 if "bad luck added" in text else 1
    assert par + loss - luck == guesses == (sum(rest) if rest else len(clues))
    shown = [float(term) for term in (luck, par, loss)]
    assert shown == pytest.approx([result.luck, result.par, result.loss], abs=0.01)


def told(cli, line):
    return " ".join(cli(f"review {line}").stdout.split())


def test_the_last_turn_is_judged_by_its_chance_to_win(cli):
    game = "--rules easy --max-guesses 4 --secret 675 761 678 679"
    wasted, won = (cli(f"review --json {game} {last}").json["moves"][3] for last in ("023", "675"))
    assert (wasted["wins"], wasted["best_wins"], wasted["verdict"]) == (0, 1, "losing")
    assert (won["best"], won["verdict"]) == ("675", "best")
    assert wasted["loss"] == 0 < won["loss"]
    assert "Guess 4 gave up a chance to win" in told(cli, f"{game} 023")
    assert "023" not in told(cli, f"{game} 675")


def test_a_lesson_gives_its_reason(cli):
    codes = tuple(fitting(Rules(), clues_for("1958", ["1876"])))
    move = review(clues_for("1958", ["1876", "1867"])).moves[1]
    best, yours = (max(map(len, parts_of(codes, guess))) for guess in (move.best, move.guess))
    reason = f"{len(codes)} codes, {move.best} leaves at most {best}, but 1867 can leave {yours}."
    assert reason in told(cli, "--secret 1958 1876 1867")
    assert "told you nothing new" in told(cli, "--secret 1958 1876 1876")


def test_a_lesson_has_the_better_guesss_shape_and_the_real_reason(cli):
    text = told(cli, "--rules strict --secret 2384 1234 5678 8314 2384")
    assert "2536. It keeps two of the digits of 1234, with one in the same place." in text
    assert "2536 leaves at most 61, but 5678 can leave 108." in text
    assert "could not" not in text
    text = told(cli, "--secret 7213 3748 1987 2173 8715")
    assert re.search(r"With 2 codes left, \d+ might have won at once, and 8715 could not", text)


def test_a_loose_guess_is_explained_and_not_praised(cli):
    text = told(cli, "--secret 6027 0537 3512 8734 1097 2067 6027")
    assert "loose" in text and "Well played" not in text
    assert "Guess 3 cost 0.05 of a guess. A better guess was" in text


def test_a_review_knows_who_guessed_and_whether_the_secret_dodged(cli):
    cli("crack --rules easy", "3 0")
    text = told(cli, "")
    assert "the computer's choices added 0.00" in text
    assert "your" not in text.lower() and "Perfect play" not in text
    cli("--evil --length 1 --digits 12", "1", "2")
    text = told(cli, "")
    assert "dodging added 0.50" in text and "Perfect play" in text
    assert "was luck" not in text and "luck added" not in text


def test_no_lesson_rests_on_counts_that_are_close(cli):
    text = told(cli, "--rules mastermind --secret 5562 2555 5522 5562")
    assert "leaves at most 7" not in text
    assert "Guess 2 cost 0.30" in text


@pytest.mark.parametrize(
    ("limit", "guess", "value"),
    [
        (None, "675", "675 is a best guess, and loses nothing."),
        (None, "761", "761 loses a whole guess."),
        (4, "012", "012 wins in time for 0 of the 5 codes, where a best guess wins for 1."),
    ],
)
def test_another_guess_always_gets_a_value(limit, guess, value):
    rules = Rules(3, max_guesses=limit)
    clues = clues_for("675", ["761", "678", "679", *["670", "672"] * (not limit), "189"])
    turn = len(clues) - 1
    tried = try_instead(rules, clues, turn, guess, Budget())
    remark = comparing.comparison(tried, review(clues, rules).moves[turn], clues[:turn])
    assert remark.startswith(value)


def test_only_a_whole_game_is_praised(cli):
    assert "Perfect play" not in told(cli, "--secret 1958 0123")
    assert "Perfect play" in told(cli, "--secret 0123 0123")


def test_a_transcript_of_bulls_py(cli):
    output = cli(["review", "--file", CASES / "won-1958.txt"]).stdout
    assert "averages 5.13, your choices added 1.29, luck saved 1.42, so 5 guesses.\n" in output
    assert "1876  1 bull and 1 cow" in output  # So that a misreading shows.


def test_the_lesson_of_a_certain_answer(cli):
    output = cli(["review", "--file", CASES / "lost-7016.txt"]).stdout
    assert "After guess 7 the answer was certain: only 7016 fitted the clues." in output


def test_a_best_guess_that_could_not_win_is_praised():
    result = review(clues_for("0124", ["0123", "0456"]))
    result = review(clues_for("0124", ["0123", result.moves[1].best]))
    assert (result.moves[1].possible, result.moves[1].loss) == (False, 0)
    assert result.moves[1].verdict == "clever"
    assert lessons.lessons(result)[0].startswith("Guess 2 was clever")


def test_estimates_are_marked(cli):
    line = "review --digits 1-9 --seconds 0 --secret 1958 1234 1567 1958"
    assert not cli(f"{line} --json").json["exact"]
    assert "~" in cli(line).stdout


def test_a_forbidden_guess_has_no_value():
    move = review(["1222=1B0C", "1958=4B0C"], seconds=0).moves[0]
    assert (move.loss, move.luck, move.possible) == (None, None, False)


def test_a_large_board_has_counts_only():
    result = review(["123456=1B1C"])
    assert (result.par, result.moves[0].loss, result.moves[0].before) == (None, None, 151200)


def test_five_digits_have_a_value_for_every_move():
    clues = ["16759=0B3C", "62198=0B1C", "74635=1B4C"]
    result = review([*clues, *clues_for(secret := "34567", [secret])], seconds=0)
    assert all(move.loss >= 0 and move.luck is not None and move.best for move in result.moves)
    assert not result.moves[0].exact


def test_the_last_game_and_a_stored_one(cli):
    assert "no guess to review" in cli("review", status=2).stderr
    cli("--secret 1958", "1876", "1958")
    cli("--secret 042 --rules easy", "042")
    older = cli("history --json").json["games"][1]["id"]
    assert [move["guess"] for move in cli("review --json").json["moves"]] == ["042"]
    assert len(cli(f"review --json --game {older[:6]}").json["moves"]) == 2
    assert "No game has" in cli("review --game zzz", status=2).stderr


def test_an_unfinished_game_is_reviewed_without_its_secret(cli):
    cli("--secret 7016", "2345", "1678", "1679", "1670", "6170", "6710", "7610", "7601")
    output = cli("review").stdout
    assert "the answer was certain" in output
    assert "7016" not in output + cli("review --json").stdout


def test_conflicting_clues(cli):
    assert "No code fits" in cli("review 1234=0B0C 1234=1B0C", status=1).stdout


@settings(max_examples=25)
@given(positions(SMALL_RULES, most_clues=4))
def test_each_guess_that_was_not_good_is_set_beside_the_best_with_a_reason(game):
    rules, clues = game
    assume(clues)
    result = review(clues, rules, seconds=None)
    compared = comparing.comparisons(result)
    slow = [n for n, move in enumerate(result.moves) if not move.is_sound and move.before > 1]
    assert sorted(compared) == slow
    for turn, splits in compared.items():
        move, left = result.moves[turn], fitting(rules, clues[:turn])
        assert [split.guess for split in splits] == [move.guess, move.best]
        assert comparing.reason(rules, clues[:turn], move)
        for split in splits:
            sizes = Counter(score(code, split.guess) for code in left)
            assert {part.score: part.size for part in split.parts} == sizes


def test_the_split_of_an_unfinished_game_lists_no_code(cli):
    cli("--secret 5247", "1234", "1235", "5267", "5234")
    assert "5247" not in cli("review").stdout
    output = cli("review --secret 5247 1234 1235 5267 5284 5247").stdout
    assert "Codes by the score of 5284: 1B0C=3267  2B1C=5247" in output
