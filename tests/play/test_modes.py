"""Crack, duel, evil and the daily."""

from collections import Counter
from datetime import date, timedelta

import pytest
from support import SMALL_RULES, fitting

from bullscows import BullsCowsError, Game, InvalidCode, Rules, Score, score
from bullscows.play import modes
from bullscows.play.secret import daily_code
from bullscows.play.state import DUEL_LEVELS
from bullscows.rules import NAMED_RULES

CLASSIC, HARD = Rules(), Rules(hard=True)
DAY = date(2026, 3, 28)  # The eve of a clock change in Europe.


def score_truly(play, secret):
    play.score(score(secret, play.state.computer_guess))


def test_crack_shows_the_codes_left_and_its_count(cli):
    assert "I found it in 1 guess." in cli("crack", "4 0").stdout
    output = cli("crack", "3B1C", "0 1", "undo", "nothing", "4B0C").stdout
    assert "cannot happen" in output
    assert output.count("0123 (5,040 codes left)") == 3
    assert "(360 codes left)" in output
    assert "I found it in 2 guesses." in output
    assert len(cli(["review", "--json", *output.split()[-2:]]).json["moves"]) == 2


@pytest.mark.parametrize(
    ("mend", "said"),
    [
        ("fix 2 0B2C", "4567  0 bulls and 2 cows"),
        ("secret 5489", "Clue 2 was wrong: against 5489, 4567 scores 0 bulls and 2 cows"),
    ],
)
def test_crack_mends_a_conflict_and_plays_on(cli, mend, said):
    output = cli("crack", "0 0", "0 1", "what", mend).stdout
    assert "Clue 2: 4567 was given 0B1C" in output
    assert said in output
    assert "My guess 3 is" in output


def test_crack_does_not_accept_a_win_that_breaks_a_clue(lobby):
    play = lobby.new("crack", CLASSIC)
    play.score(Score(3, 0))
    play.score(Score(4, 0))  # Best play here is a guess that cannot win.
    assert not play.state.over
    assert play.conflict


@pytest.mark.parametrize("level", DUEL_LEVELS)
def test_each_level_finds_the_secret(lobby, level):
    play = lobby.new("duel", CLASSIC, level)
    while not play.state.over:
        play.guess("1234" if play.state.secret != "1234" else "4321")
        score_truly(play, "9876")
    clues = play.state.computer_clues
    assert (play.state.outcome, clues[-1].guess) == ("lost", "9876")
    assert len({clue.guess for clue in clues}) == len(clues) == len(play.state.clues)
    if level == "normal":
        assert all(old.fits(new.guess) for i, new in enumerate(clues) for old in clues[:i])


@pytest.mark.parametrize(("last_score", "outcome"), [(Score(4, 0), "drawn"), (Score(0, 0), "won")])
def test_the_computer_gets_its_turn_after_the_player_finds_it(lobby, last_score, outcome):
    play = lobby.new("duel", CLASSIC, "perfect")
    play.guess(play.state.secret)
    assert not play.state.over
    with pytest.raises(BullsCowsError, match="Score my guess first"):
        play.guess("1234")
    play.score(last_score)
    assert play.state.outcome == outcome


def test_a_duel_resumes_with_the_guess_that_was_waiting(cli, monkeypatch):
    monkeypatch.setattr("bullscows.referee.random_code", lambda _: "1958")
    asked = cli("duel --max-guesses 1", "1234").stdout.splitlines()[-3]
    output = cli("--resume", "0 0").stdout
    assert asked.startswith("My guess 1")
    assert asked in output
    assert "A draw: neither of us" in output


@pytest.mark.parametrize("rules", [Rules.named("easy"), *SMALL_RULES[:4]])
def test_evil_leaves_the_most_codes_and_concedes_only_when_it_must(lobby, rules):
    play = lobby.new("evil", rules)
    while not play.state.over:
        before = fitting(rules, play.state.clues)
        play.guess(before[0])
        clue = play.state.clues[-1]
        sizes = Counter(score(code, clue.guess) for code in before)
        assert sizes[clue.score] == max(sizes.values())
        assert clue.wins == (len(before) == 1)
        play = lobby.open(lobby.store.get(play.state.id))


def test_daily_secrets_never_change():
    days = date(2024, 2, 29), date(2026, 12, 25)
    secrets = {name: [daily_code(r, day) for day in days] for name, r in NAMED_RULES.items()}
    assert secrets == {
        "classic": ["1298", "4172"],
        "strict": ["1356", "9054"],
        "easy": ["758", "321"],
        "mastermind": ["1151", "1215"],
    }


def test_one_daily_attempt_which_resumes_and_then_shows_its_result(cli, set_today):
    set_today(DAY)
    secret = daily_code(CLASSIC, DAY)
    assert str(DAY) in cli("--daily", secret[::-1]).stdout
    output = cli(f"--date {DAY}", secret).stdout
    assert f"Bulls and Cows {DAY} (classic)\nWon in 2 guesses\n🐄🐄🐄🐄\n🐂🐂🐂🐂\n" in output
    again = cli("--daily", "exit").stdout
    assert "played it already" in again
    assert "You won in 2 guesses" in again
    assert len(cli("history --json").json["games"]) == 1


def test_a_peek_at_the_daily_counts_as_the_attempt(cli):
    cli("--daily", "exit")
    assert "played it already" in cli("--daily").stdout


def test_the_streak(cli, set_today):
    def streak():
        return cli("stats --json").json["stats"][0]["streak"]

    days = [DAY + timedelta(n) for n in range(5)]
    secrets = [daily_code(CLASSIC, day) for day in days]
    set_today(days[0])
    cli("--daily", secrets[0])
    set_today(days[1])
    cli("--daily", secrets[1][::-1])
    set_today(days[2])
    cli("--resume", secrets[1])  # Finished after midnight.
    assert streak() == 2
    set_today(days[3])
    assert "outside your streak" in cli(f"--date {days[2]}", secrets[2]).stdout
    assert streak() == 0
    cli("--daily", secrets[3])
    assert streak() == 1


def test_crack_runs_out_of_turns_only_on_scores_that_fit(lobby):
    play = lobby.new("crack", Rules(2, "01234", max_guesses=2))
    play.score(Score(0, 0))
    play.score(Score(0, 0))  # Two digits cannot be found in the one that is left.
    assert (play.state.outcome, play.allowed) == ("unfinished", {"undo", "fix", "give up"})
    play.fix(2, Score(0, 1))
    assert modes.ending(play.state) == "I ran out of turns after 2 guesses. Your secret is safe."


def test_a_mistaken_four_bulls_is_taken_back(cli):
    assert "no score of yours" in cli("--undo", status=2).stderr
    assert "bullscows play --undo" in cli("crack", "0 0", "4 0").stdout
    output = cli("--undo", "0 2").stdout
    assert output.startswith("Taken back: 4 bulls and 0 cows for 4567.")
    assert "My guess 3 is" in output


def test_an_undo_does_not_change_the_computers_next_guess(lobby):
    play = lobby.new("duel", CLASSIC, "normal")
    wrong = play.state.secret[::-1]
    play.guess(wrong)
    play.score(Score(0, 1))
    play.guess(wrong)
    waiting = play.state.computer_guess
    play.undo()
    play.score(Score(0, 1))
    assert play.state.computer_guess == waiting


def test_there_is_no_giving_up_once_the_secret_is_found(cli, monkeypatch):
    monkeypatch.setattr("bullscows.referee.random_code", lambda _: "1958")
    assert "Your game is saved" in cli("duel --level perfect", "1958", "exit").stdout
    assert "You won in 1 guess" in cli("--resume", "0 0").stdout


def test_hard_mode_refuses_a_guess_with_the_clue_that_rules_it_out():
    game = Game(HARD, "1958")
    game.guess("1876")
    with pytest.raises(InvalidCode, match="1876 would have scored 2 bulls"):
        game.guess("1596")
    assert len(game.clues) == 1


@pytest.mark.parametrize("level", DUEL_LEVELS)
def test_hard_mode_binds_the_computer_too(lobby, level):
    play = lobby.new("duel", Rules(3, hard=True), level)
    while not play.state.over:
        play.guess(fitting(play.state.rules, play.state.clues)[0])
        score_truly(play, "987")
    clues = play.state.computer_clues
    assert all(old.fits(new.guess) for i, new in enumerate(clues) for old in clues[:i])


def test_the_first_guess_fixes_whether_the_daily_is_hard(cli, set_today):
    set_today(DAY - timedelta(1))
    cli("--daily", daily_code(CLASSIC, DAY - timedelta(1)))
    set_today(DAY)
    secret = daily_code(CLASSIC, DAY)
    cli("--daily", "hint")
    assert "5,040 codes" in cli("--daily --hard", secret[::-1]).stdout
    output = cli("--daily", secret[::-1], secret).stdout
    assert f"{DAY} (classic, hard)\nWon in 2 guesses, with 1 hint" in output
    assert [each["streak"] for each in cli("stats --json").json["stats"]] == [2, 2]


def test_a_mistaken_four_bulls_in_a_duel_is_undone_before_the_secret_is_shown(cli, monkeypatch):
    monkeypatch.setattr("bullscows.referee.random_code", lambda _: "1958")
    output = cli("duel --level perfect", "1234", "4 0", "undo", "0 1").stdout
    assert ("Guess 2: " in output, "1958" in output) == (True, False)
    assert "The secret was 1958." in cli("duel --level perfect", "1234", "4 0").stdout


def test_fix_and_secret_are_never_taken_for_each_other(cli):
    output = cli("crack", "0 1", "fix 0123", "secret 1 4B0C").stdout
    assert "fix 2 1B1C" in output
    assert cli("history --json").json["games"][0]["clues"][0]["cows"] == 1


def test_no_undo_follows_the_sight_of_a_duels_secret(cli, lobby):
    (play := lobby.new("duel", CLASSIC, "perfect")).guess(miss := play.state.secret[::-1])
    play.score(Score(4, 0))
    assert cli("history --json").json["games"][0]["secret"] is None
    backup = cli("export").stdout
    assert f"The secret was {miss[::-1]}" in cli("--undo", "4 0", "").stdout
    assert cli("history --json").json["games"][0]["secret"] == miss[::-1]
    cli("import -", backup)
    assert "no score of yours" in cli("--undo", status=2).stderr
