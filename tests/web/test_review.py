"""The review page, without a browser."""

from support import clues_for

from bullscows import Rules
from bullscows.budget import Budget
from bullscows.web.app import create_app
from bullscows.web.review import reviewed
from bullscows.web.site import Site


def test_a_review_that_was_cut_short_is_tried_again_until_it_is_proved():
    budgets = [Budget(0), Budget(0), Budget()]

    def busy_at_first(function, *arguments):
        return function(*arguments[:-1], budgets.pop(0))

    game = Rules(3, "1-8"), clues_for("123", ["456", "123"])
    with create_app(Site(None, for_study=busy_at_first)).app_context():
        assert [reviewed(*game).exact for _ in range(4)] == [False, False, True, True]
