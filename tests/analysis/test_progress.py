"""Statistics that show progress, and training."""

import html
import random
import re
import shutil
from dataclasses import replace

import pytest
from support import FIXTURES, submit

from bullscows import Rules, review
from bullscows.analysis import progress
from bullscows.play import modes
from bullscows.play.moves import Move
from bullscows.play.state import State
from bullscows.reviews import Reviews
from bullscows.solver.codes import all_codes, candidates
from bullscows.store.record import random_id, timestamp
from bullscows.work.budget import Budget

EASY = Rules.named("easy")
# 675 is certain after the sixth guess. The last two misses are one position.
SLOPPY = "675", "761 678 679 670 672 345 761 678 675"


def game(secret, guesses, rules=EASY, hints=0):
    now = timestamp()
    state = State("solo", rules, secret, id=random_id(), started=now, updated=now)
    moves = [Move("hint", text="Look.")] * hints + [Move("guess", g) for g in guesses.split()]
    return modes.replay(state, moves)


def played(count, careless, rules=EASY):
    """Seeded games of random candidates. A careless player often guesses any code."""
    generator, codes = random.Random(count), all_codes(rules).texts()
    for secret in generator.sample(codes, count):
        state = game(secret, "", rules)
        while not state.over:
            slips = careless and generator.random() < 0.5
            guess = generator.choice(codes if slips else candidates(rules, state.clues).texts())
            state = modes.apply(state, Move("guess", guess))
        yield state


def trend(losses, hints=0):
    """The sentence for games with these losses at their second guess."""
    won = game("123", "456 123", hints=hints)
    first, second = (known := review(won.clues, EASY)).moves
    moves = ([replace(first, loss=0), replace(second, loss=loss)] for loss in losses)
    return progress.trend([progress.Account(won, replace(known, moves=each)) for each in moves])


@pytest.mark.parametrize("rules", [EASY, Rules.named("mastermind", hard=True)], ids=str)
def test_recent_games_have_the_reviews_totals(cli, lobby, rules):
    games = [*played(3, careless=not rules.hard, rules=rules)]
    games.append(modes.apply(game(games[0].secret, games[1].secret, rules, 2), Move("give up")))
    lobby.store.merge(games)
    [entry] = cli("stats --exact --json").json["stats"]
    for listed, each in zip(entry["recent"], games, strict=True):
        known = review(each.clues, rules, seconds=None)
        counts = {"id": each.id, "guesses": len(each.clues), "hints": len(each.hints)}
        totals = {"loss": known.loss, "luck": known.luck, "exact": True}
        assert listed == pytest.approx(counts | totals)


def test_only_the_last_thirty_are_listed_and_other_rules_have_no_loss(cli, lobby):
    lobby.store.merge(games := [game("12", "34 12", Rules(2)) for _ in range(32)])
    [entry] = cli("stats --json").json["stats"]
    assert entry["games"] == 32
    assert [each["id"] for each in entry["recent"]] == [each.id for each in games[2:]]
    assert {(each["loss"], each["luck"]) for each in entry["recent"]} == {(None, None)}
    assert "Loss" not in cli("stats").stdout


def test_care_shows_as_progress_and_estimates_agree(cli, lobby):
    lobby.store.merge(games := [*played(11, careless=True), *played(10, careless=False)])
    assert "You are improving. Your last 10 games lost ~0." in cli("stats --seconds 0").stdout
    kept = Reviews(lobby.store.database)
    rough, proved = (kept.accounts(games, Budget(each)).values() for each in (0, None))
    errors = [one.loss - other.loss for one, other in zip(rough, proved, strict=True)]
    assert abs(sum(errors)) / len(games) < 0.1
    assert "a code that the clues rule out" in progress.trend(list(proved)[:11])
    # What has been proved stays proved, even with no time.
    assert "You are improving. Your last 10 games lost 0." in cli("stats --seconds 0").stdout


def test_a_game_shows_one_loss_in_statistics_and_in_its_review(cli, lobby):
    lobby.store.merge(games := [*played(12, careless=True)])
    listed = cli("stats --exact").stdout.partition("oldest first:")[2].split()[:12]
    reviews = [cli(f"review --game {each.id}").stdout for each in games]
    assert listed == [re.search(r"your choices added ([\d.]+),", text)[1] for text in reviews]


def test_a_kept_review_of_version_5_opens(cli, home):
    home.mkdir()
    shutil.copy(FIXTURES / "reviews-v5.sqlite", home / "games.sqlite")
    [recent] = cli("stats --seconds 0 --json").json["stats"][0]["recent"]
    assert (round(recent["loss"], 2), recent["exact"]) == (0.81, True)


@pytest.mark.parametrize(
    ("losses", "start"),
    [
        ([], "A trend needs 10 games played to the end without hints (you have 0)."),
        ([3] * 5 + [0] * 4, "A trend needs 10 games"),
        ([1] * 5 + [0.5] * 5, "You are improving. Your last 5 games lost 0.50 guesses each, "
         "against 1.00 in the 5 before. "
         "What costs you most is guess number 2 (0.50 a game)."),
        ([0.5] * 5 + [1] * 5, "You are slipping"),
        ([0.5] * 5 + [0.45] * 5, "You are holding steady"),
        ([0, 0, 0, 0, 3] + [0.1] * 5, "It is too close to call"),
    ],
)  # fmt: skip
def test_a_trend_is_claimed_only_with_enough_games_and_a_clear_change(losses, start):
    assert trend(losses).startswith(start)


def test_hinted_games_are_kept_apart():
    assert "(you have 0)" in trend([1] * 10 + [0] * 10, hints=1)


def test_evil_games_have_their_own_statistics(cli):
    cli("--rules easy", "012", "exit")
    cli("--rules easy --evil", "012", "exit")
    found = {each["name"]: each for each in cli("stats --json").json["stats"]}
    assert [found[name]["games"] for name in ("easy", "easy, evil")] == [1, 1]
    assert (found["easy, evil"]["mode"], found["easy, evil"]["par"]) == ("evil", None)


@pytest.mark.parametrize(
    "damage",
    [
        "record = 'x'",
        "record = json_set(record, '$.mode', 'x')",
        "record = json_set(record, '$.secret', '999')",
        "rules = 'x'",
        "outcome = 'x'",
        "guesses = 1000000000",
        "counted = 'x', record = x'00'",
    ],
)
def test_a_damaged_game_is_left_out_with_a_word(cli, lobby, damage):
    lobby.store.merge([game("123", "123"), bad := game("123", "456 123")])
    change = f"UPDATE games SET {damage} WHERE id = ?"
    lobby.store.database.run(lambda db: db.execute(change, [bad.id]), write=True)
    result = cli("stats --json")
    assert [each["games"] for each in result.json["stats"]] == [1]
    assert "These statistics leave out 1 damaged game." in result.stderr


def test_training_lists_the_costliest_positions_each_once(cli, lobby):
    assert cli("train --json").json["positions"] == []
    assert "finish a game" in cli("train").stdout
    lobby.store.merge(games := [game(*SLOPPY), game(*SLOPPY), *played(2, careless=False)])
    found = cli("train --json --count 100").json["positions"]
    assert [each["loss"] for each in found] == sorted((x["loss"] for x in found), reverse=True)
    assert len({str(each["clues"]) for each in found}) == len(found) > 3
    assert sum(each["loss"] == 1 for each in found) == 1
    for each in found:
        [clues] = [state.clues for state in games if state.id == each["game"]]
        move = review(clues, EASY).moves[each["turn"] - 1]
        assert each["clues"] == [clue.to_json() for clue in clues[: each["turn"] - 1]]
        assert (each["played"], each["loss"]) == (move.guess, pytest.approx(move.loss))
    assert cli("train --json --count 2").json["positions"] == found[:2]
    assert cli("train --json --rules classic").json["positions"] == []
    assert "Training needs the rules" in cli("train --length 5", status=2).stderr


def test_training_rates_each_try_before_it_shows_the_best(cli, lobby):
    lobby.store.merge([game(*SLOPPY)])
    output = cli("train --count 2", "11", "what", "012", "675", "best").stdout
    dialogue = (
        "Position 1 of 2.*you played 761.*761 loses a whole guess.*exactly 3 digits.*Type a guess"
        ".*012 loses a whole guess.*Well done! 675.*Position 2.*A better guess was.*the last"
    )
    assert re.search(dialogue, output, re.DOTALL)
    assert "better guess" not in re.search("Well done.*", output)[0]
    assert "Position 2" not in cli("train", "exit").stdout


def test_the_pages_say_what_is_damaged_and_show_the_best_only_when_asked(app, client):
    assert "finish a game" in client.get("/train").text
    page = client.get("/")
    for entry in "1876", "1876", "1958":
        page = submit(client, page, action="guess", entry=entry, repeated=entry)
    for query, words in [("", "Find a better"), ("entry=1", "4 digits"), ("entry=1876", "loses")]:
        text = html.unescape(client.get(f"/train?{query}").text)
        assert words in text and "A better guess was" not in text
    assert "A better guess was" in client.get("/train?best=1&position=9").text
    damage = "UPDATE games SET record = 'x'"
    app.extensions["bullscows"].database.run(lambda db: db.execute(damage), write=True)
    assert "leave out 1 damaged game" in client.get("/stats").text
