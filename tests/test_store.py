"""Keeping games: history, statistics, moving them, and what earlier releases stored."""

import json
import shutil

import pytest
from support import FIXTURES

from bullscows import Rules
from bullscows.store.games import Stale, Store

EXPORT = FIXTURES / "export-v1.json"


@pytest.fixture(autouse=True)
def known_secret(monkeypatch):
    monkeypatch.setattr("bullscows.modes.start.random_code", lambda _: "1958")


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
    first = lobby.solo(Rules())
    first.guess("1234")
    second = lobby.open(lobby.store.get(first.record.id))
    first.guess("2345")
    with pytest.raises(Stale):
        second.guess("3456")
    assert lobby.store.get(first.record.id).clues == first.record.clues


def test_games_belong_to_a_player(lobby):
    (play := lobby.solo(Rules())).guess("1234")
    assert Store(lobby.store.database, "someone else").get(play.record.id) is None


def test_a_version_1_database_opens_whole(cli, home):
    home.mkdir()
    shutil.copy(FIXTURES / "games-v1.sqlite", home / "games.sqlite")
    assert json.loads(cli("export").stdout)["games"] == json.loads(EXPORT.read_text())["games"]
    assert "You won in 2 guesses" in cli("--resume", "1958").stdout


def test_a_version_1_export_opens_whole_and_adds_nothing_twice(cli):
    assert "Imported 8 games" in cli(["import", EXPORT]).stdout
    assert "Imported 0 games" in cli(["import", EXPORT]).stdout
    assert json.loads(cli("export").stdout)["games"] == json.loads(EXPORT.read_text())["games"]


def test_a_version_1_token_opens(cli):
    token = (FIXTURES / "token-v1.txt").read_text().strip()
    assert (
        "Guess 2 of 10: \n    2  1958  4 bulls"
        in cli(f"--challenge {token}", "1234", "1958").stdout
    )


def test_a_game_carried_to_another_machine_and_back(cli, monkeypatch, home):
    cli("play", "1234")
    there = cli("export").stdout
    monkeypatch.setenv("BULLSCOWS_HOME", f"{home}-other")
    cli("import -", there)
    cli("--resume", "1958")
    back = cli("export").stdout
    monkeypatch.setenv("BULLSCOWS_HOME", str(home))
    cli("import -", back)
    cli("import -", there)
    assert [game["outcome"] for game in games(cli)] == ["won"]


def test_a_game_that_went_two_ways_is_kept_both_ways(cli):
    cli("play", "1234", "5678")
    elsewhere = cli("export").stdout.replace('"5678", "bulls": 1', '"6578", "bulls": 1')
    assert "Imported 1 game" in cli("import -", elsewhere).stdout
    assert "Imported 0 games" in cli("import -", elsewhere).stdout
    assert {game["clues"][1]["guess"] for game in games(cli)} == {"5678", "6578"}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"secret": "2345"}, "do not match"),
        ({"outcome": "won"}, "outcome"),
        ({"clues": [{"guess": "1234"}]}, "bulls"),
        ({"mode": "chess"}, "mode"),
        ({"rules": None}, "rules"),
        ({"started": "yesterday"}, "started"),
        ({"id": "'; DROP TABLE games"}, "id"),
    ],
)
def test_a_bad_file_changes_nothing_and_says_why(cli, change, reason):
    document = json.loads(EXPORT.read_text())
    document["games"][-1] |= change
    message = cli("import -", json.dumps(document), status=2).stderr
    assert "Game 8" in message
    assert reason in message
    assert games(cli) == []
