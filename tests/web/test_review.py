"""The review page, and the reviews behind it."""

import re
from contextlib import closing

import pytest
from support import submit

from bullscows import Rules
from bullscows.reviews import Reviews
from bullscows.store.database import Database, default_path
from bullscows.web.pictures import with_pegs
from bullscows.work.budget import Budget


def test_a_review_that_was_cut_short_is_tried_again_and_then_kept_for_every_process(lobby):
    budgets = [Budget(0), Budget(0), Budget()]

    def busy_at_first(function, *arguments):
        return function(*arguments[:-1], budgets.pop(0))

    referee = lobby.practice(Rules(3, "1-8"), "123")
    for guess in "456", "123":
        referee.guess(guess)
    reviews = Reviews(lobby.store.database, busy_at_first)
    assert [reviews.of(referee.state).exact for _ in range(4)] == [False, False, True, True]
    with closing(Database(default_path())) as other:
        assert Reviews(other).kept(referee.state) == reviews.of(referee.state)


@pytest.mark.parametrize("stored_by", ["this release", "2.0.0"])
def test_a_large_boards_review_is_kept_only_once_it_has_had_its_time(lobby, stored_by):
    is_busy, tries = [True, True, False], []

    def pool(function, *arguments):
        tries.append(is_busy[len(tries)])
        return function(*arguments[:-1], Budget(0, lambda: tries[-1]))

    referee = lobby.practice(Rules(5), "12345")
    referee.guess("12345")
    reviews = Reviews(lobby.store.database, pool)
    for _ in range(5):
        assert not reviews.of(referee.state).exact
        if stored_by == "2.0.0" and len(tries) == 1:  # It marked only exact reviews.
            lobby.store.database.write(("UPDATE reviews SET exact = 0",))
    assert tries == is_busy


@pytest.mark.parametrize(
    "spoilt",
    ["'{'", "'[]'", "7", "replace(review, 'bulls', 'bulks')", "replace(review, '456', '457')"],
)
def test_an_exact_review_that_cannot_be_read_is_replaced(lobby, spoilt):
    referee = lobby.practice(Rules(3, "1-8"), "123")
    for guess in "456", "123":
        referee.guess(guess)
    reviews = Reviews(lobby.store.database)
    assert (review := reviews.of(referee.state)).exact
    lobby.store.database.write((f"UPDATE reviews SET review = {spoilt}",))
    assert reviews.kept(referee.state) is None
    assert reviews.of(referee.state) == review == reviews.kept(referee.state)


def test_a_review_and_train_set_the_guess_beside_a_better_one(client):
    def captions(page):
        found = re.findall("<figcaption>(.*?)</figcaption>", page.text)
        return [re.sub("<.*?>", "", each) for each in found if "splits" in each]

    page = client.get("/")
    for entry in "1876", "1867", "1958":
        page = submit(client, page, entry=entry)
    mine, better = captions(client.get(page.request.path.replace("game", "review")))
    assert mine == "Guess 2: 1867 splits the 720 codes by score:"
    assert captions(client.get("/train")) == []
    assert captions(client.get("/train?best"))[1] == better
    assert captions(client.get("/train?entry=1876"))[1].startswith("Your try: 1876 splits")


@pytest.mark.parametrize(("rules", "pegs"), [("mastermind", 2), ("classic", 0)])
def test_only_a_board_with_colours_draws_a_code_in_a_sentence_as_pegs(
    client, monkeypatch, rules, pegs
):
    monkeypatch.setattr("bullscows.referee.random_code", lambda _: "1256")
    page = submit(client, client.get(f"/?rules={rules}"), entry="1234")
    message = re.search(
        'id="message".*?</p>', submit(client, page, action="why", entry="3456").text
    )
    assert message[0].count('class="pegs"') == pegs


def test_a_count_is_not_taken_for_a_code():
    drawn = with_pegs("<1124> of 1126 codes, 0.1124 and 11245", ["1124"])
    assert drawn.count('class="pegs"') == 1 and drawn.startswith("&lt;")
