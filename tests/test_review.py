import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, OPTIMAL, SMALL_RULES, clues_for, codes_of

from bullscows import Rules, review
from bullscows.coach import lessons


@pytest.mark.parametrize("game", OPTIMAL["games"], ids=lambda game: game["secret"])
def test_known_games(cli, game):
    guesses = " ".join(move["guess"] for move in game["moves"])
    flags = f"--rules {game['rules']} --secret {game['secret']}"
    result = cli(f"review --exact --json {flags} {guesses}").json
    assert result["exact"]
    assert result["par"] == pytest.approx(game["par"], abs=1e-6)
    for move, known in zip(result["moves"], game["moves"], strict=True):
        assert {key: move[key] for key in known} == pytest.approx(known, abs=1e-6)


@settings(max_examples=60)
@given(st.sampled_from(SMALL_RULES), st.sampled_from([0, None]), st.data())
def test_a_won_game_adds_up_with_or_without_time(rules, seconds, data):
    guesses = data.draw(st.lists(codes_of(rules), min_size=1, max_size=5, unique=True))
    result = review(clues_for(guesses[-1], guesses), rules, seconds=seconds)
    assert all(move.loss >= 0 for move in result.moves)
    total = result.par + sum(move.loss - move.luck for move in result.moves)
    assert total == pytest.approx(len(guesses))


def test_a_transcript_of_bulls_py(cli):
    output = cli(["review", "--file", CASES / "won-1958.txt"]).stdout
    assert output.startswith("5 guesses = 5.13 par + 1.29 lost to choices - 1.42 luck\n")


def test_the_lesson_of_a_certain_answer(cli):
    output = cli(["review", "--file", CASES / "lost-7016.txt"]).stdout
    assert "After guess 7 the answer was certain: only 7016 fitted the clues." in output


def test_a_best_guess_that_could_not_win_is_praised():
    result = review(clues_for("0124", ["0123", "0456"]))
    result = review(clues_for("0124", ["0123", result.moves[1].best]))
    assert (result.moves[1].possible, result.moves[1].loss) == (False, 0)
    assert lessons.verdict(result.moves[1]) == "clever"
    assert lessons.lessons(result)[0].startswith("Guess 2 was clever")


def test_estimates_are_marked(cli):
    line = "review --digits 1-9 --seconds 0 --secret 1958 1234 1567 1958"
    assert not cli(f"{line} --json").json["exact"]
    assert "~" in cli(line).stdout


def test_a_forbidden_guess_has_no_value():
    move = review(["1222=1B0C", "1958=4B0C"]).moves[0]
    assert (move.loss, move.luck, move.possible) == (None, None, False)


def test_a_large_board_has_counts_only():
    result = review(["12345=1B1C"], Rules(5))
    assert (result.par, result.moves[0].loss, result.moves[0].before) == (None, None, 30240)


def test_the_last_game_and_a_stored_one(cli):
    assert "no guess to review" in cli("review", status=2).stderr
    cli("--secret 1958", "1876", "1958")
    cli("--secret 042 --rules easy", "042")
    older = cli("history --json").json["games"][1]["id"]
    assert [move["guess"] for move in cli("review --json").json["moves"]] == ["042"]
    assert len(cli(f"review --json --game {older[:6]}").json["moves"]) == 2
    assert "No game has" in cli("review --game zzz", status=2).stderr


def test_an_unfinished_game_is_reviewed_without_its_secret(cli):
    cli("--secret 7016", "2345", "1670", "6170", "6710", "7610", "7601")
    output = cli("review").stdout
    assert "the answer was certain" in output
    assert "7016" not in output.partition("7610")[2]


def test_conflicting_clues(cli):
    assert "No code fits" in cli("review 1234=0B0C 1234=1B0C", status=1).stdout
