"""Keeping games: history, statistics, and two windows on one game."""

import pytest

from bullscows import Rules
from bullscows.store.games import Stale, Store


@pytest.fixture(autouse=True)
def known_secret(monkeypatch):
    monkeypatch.setattr("bullscows.referee.random_code", lambda _: "1958")


def games(cli):
    return cli("history --json").json["games"]


def test_with_no_games(cli, home):
    cli("play", "exit")
    cli("play", "hint")
    assert "bullscows play" in cli("history").stdout
    assert "bullscows play" in cli("stats").stdout
    assert (games(cli), cli("stats --json").json) == ([], {"stats": []})
    assert not home.exists()


def test_an_unfinished_game_keeps_its_secret_and_resumes(cli):
    shown = [cli("play", "1876").stdout, cli("history").stdout, cli("history --json").stdout]
    assert not any('"1958"' in text or " 1958" in text for text in shown)
    assert "unfinished game (1 guess)" in cli("play").stdout
    output = cli("play --resume", "1958").stdout
    assert "1876  1 bull and 1 cow" in output
    assert "You won in 2 guesses" in output


def test_history_and_statistics(cli):
    cli("play", "1958")
    cli("play", "1234", "5678", "1958")
    cli("play", "1234", "exit")
    cli("play --secret 1234", "1234")
    assert [game["outcome"] for game in games(cli)] == ["won", "gave up", "won", "won"]
    [stats] = cli("stats --json").json["stats"]
    assert (stats["games"], stats["wins"], stats["histogram"]) == (3, 2, [1, 0, 1])
    assert "Average: 2.00 guesses (par 5.21)" in cli("stats").stdout


def test_two_windows_cannot_overwrite_each_other(lobby):
    first = lobby.new("solo", Rules())
    first.guess("1234")
    second = lobby.open(lobby.store.get(first.state.id))
    first.guess("2345")
    with pytest.raises(Stale):
        second.guess("3456")
    assert lobby.store.get(first.state.id).clues == first.state.clues


def test_games_belong_to_a_player(lobby):
    (play := lobby.new("solo", Rules())).guess("1234")
    assert Store(lobby.store.database, "someone else").get(play.state.id) is None


def test_a_stale_terminal_is_shown_where_its_game_stands(cli, lobby, monkeypatch):
    def ask(_):
        if not (game := lobby.open(lobby.store.last_unfinished())).state.clues[1:]:
            game.guess("5678")
        return next(typed)

    cli("play", "1234")
    typed = iter(["2345", "1958"])
    monkeypatch.setattr("bullscows.cli.dialogue.ask", ask)
    assert "That entry was not played" in cli("--resume").stdout
    assert [clue["guess"] for clue in games(cli)[0]["clues"]] == ["1234", "5678", "1958"]


def test_games_that_do_not_count_are_not_called_none(cli):
    cli("--secret 1234", "1234")
    assert "You have finished 1 game, but practice" in cli("stats").stdout


def test_hard_mode_lasts_through_a_resume_and_has_its_own_statistics(cli):
    cli("play", "1958")
    cli("--hard", "1876")
    output = cli("--resume", "1596", "1958").stdout
    assert "If 1596 were the secret, 1876 would have scored 2 bulls" in output
    assert "You won in 2 guesses" in output
    found = {each["name"]: each["histogram"] for each in cli("stats --json").json["stats"]}
    assert found == {"classic": [1], "classic, hard": [0, 1]}
