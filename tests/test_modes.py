"""Crack, duel, evil, daily and challenge."""

from collections import Counter
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FIXTURES, SMALL_RULES, codes_of, finish, fitting, in_terminal

from bullscows import BullsCowsError, Rules, score
from bullscows.challenge import ALPHABET, InvalidToken, make_token, read_token
from bullscows.rules import NAMED_RULES
from bullscows.secret import daily_code
from bullscows.store.record import LEVELS

CLASSIC = Rules()
DAY = date(2026, 3, 28)  # The eve of a clock change in Europe.


@pytest.fixture
def set_today(monkeypatch):
    def set_to(day):
        calendar = type("date", (date,), {"today": staticmethod(lambda: day)})
        monkeypatch.setattr("bullscows.modes.start.date", calendar)
        monkeypatch.setattr("bullscows.store.stats.date", calendar)

    return set_to


def score_truly(play, secret):
    play.answer(score(secret, play.record.computer_guess).short)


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
    play = lobby.crack(CLASSIC)
    play.answer("3 0")
    play.answer("4 0")  # Best play here is a guess that cannot win.
    assert not play.over
    assert play.conflict


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_finds_the_secret(lobby, level):
    play = lobby.duel(CLASSIC, level)
    while not play.over:
        play.guess("1234" if play.record.secret != "1234" else "4321")
        score_truly(play, "9876")
    clues = play.record.computer_clues
    assert (play.record.outcome, clues[-1].guess) == ("lost", "9876")
    assert len({clue.guess for clue in clues}) == len(clues) == len(play.record.clues)
    if level == "normal":
        assert all(old.fits(new.guess) for i, new in enumerate(clues) for old in clues[:i])


@pytest.mark.parametrize(("last_score", "outcome"), [("4 0", "drawn"), ("0 0", "won")])
def test_the_computer_gets_its_turn_after_the_player_finds_it(lobby, last_score, outcome):
    play = lobby.duel(CLASSIC, "perfect")
    play.guess(play.record.secret)
    assert not play.over
    with pytest.raises(BullsCowsError, match="Score my guess first"):
        play.guess("1234")
    play.answer(last_score)
    assert play.record.outcome == outcome


def test_a_duel_resumes_with_the_guess_that_was_waiting(cli, monkeypatch):
    monkeypatch.setattr("bullscows.modes.start.random_code", lambda _: "1958")
    asked = cli("duel --max-guesses 1", "1234").stdout.splitlines()[-3]
    output = cli("--resume", "0 0").stdout
    assert asked.startswith("My guess 1")
    assert asked in output
    assert "A draw: neither of us" in output


@pytest.mark.parametrize("rules", [Rules.named("easy"), *SMALL_RULES[:4]])
def test_evil_leaves_the_most_codes_and_concedes_only_when_it_must(lobby, rules):
    play = lobby.evil(rules)
    while not play.over:
        before = fitting(rules, play.record.clues)
        clue = play.guess(before[0])
        sizes = Counter(score(code, clue.guess) for code in before)
        assert sizes[clue.score] == max(sizes.values())
        assert clue.wins == (len(before) == 1)
        play = lobby.open(lobby.store.get(play.record.id))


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


@given(st.sampled_from([*NAMED_RULES.values(), *SMALL_RULES, Rules(10)]), st.data())
def test_a_token_carries_its_secret_and_rules(rules, data):
    secret = data.draw(codes_of(rules))
    token = make_token(rules, secret)
    assert read_token(f" {token.lower()} ") == (rules, secret, token)


def test_every_single_slip_in_a_token_is_detected():
    token = (FIXTURES / "token-v1.txt").read_text().strip().replace("-", "")
    slips = {token[:i] + new + token[i + 1 :] for i in range(len(token)) for new in ["", *ALPHABET]}
    swaps = {token[:i] + token[i + 1] + token[i] + token[i + 2 :] for i in range(len(token) - 1)}
    for wrong in (slips | swaps) - {token}:
        with pytest.raises(InvalidToken):
            read_token(wrong)


def test_a_challenge_counts_once(cli):
    token = cli("challenge --rules easy", "042").stdout.strip()
    assert "You won in 1 guess" in cli(f"--challenge {token}", "042").stdout
    assert "Practice" in cli(f"--challenge {token}", "042").stdout
    assert cli("stats --json").json["stats"][0]["games"] == 1


def test_a_challenge_secret_is_typed_unseen():
    terminal = in_terminal("challenge")
    terminal.expect("Your secret.*: ")
    terminal.sendline("1958")
    screen, _ = finish(terminal)
    assert read_token(screen.split()[0]).secret == "1958"
    assert "1958" not in screen.split()
