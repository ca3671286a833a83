"""The table of a group game."""

import math
import time
from typing import NamedTuple

from bullscows.analysis.lessons import figure
from bullscows.analysis.review import Review
from bullscows.play.group import was_stopped
from bullscows.play.state import State
from bullscows.spreadsheet import Cell, csv_text
from bullscows.store.games import Store
from bullscows.store.groups import Group, Groups, Member
from bullscows.web.review import reviewed
from bullscows.web.site import MAX_TURNS, site

SECONDS_FOR_REVIEWS = 1.0  # A live page asks again soon, and then finds these ones ready.


class Standing(NamedTuple):
    member: Member
    game: State
    review: Review | None = None

    @property
    def result(self) -> str:
        if was_stopped(self.game):
            return "not finished"
        return {"unfinished": "playing", "lost": "out of turns"}.get(
            self.game.outcome, self.game.outcome
        )

    @property
    def can_be_reviewed(self) -> bool:
        return self.game.over and 0 < len(self.game.clues) <= MAX_TURNS

    @property
    def is_waiting(self) -> bool:
        return self.can_be_reviewed and not self.review

    @property
    def figures(self) -> list[str]:
        """What its choices cost, and what luck gave."""
        if not (review := self.review):
            return ["…" * self.is_waiting] * 2
        return [figure(review.loss, review.exact), figure(review.luck, review.exact, signed=True)]


def games_of(group: Group) -> list[Standing]:
    """In the order of joining, with no reviews."""
    database = site().database
    return [
        Standing(member, game)
        for member in Groups(database).members(group)
        if (game := Store(database, member.player).get(group.game_id))
    ]


def standings(
    group: Group, by_choices: bool, seconds: float = SECONDS_FOR_REVIEWS
) -> list[Standing]:
    """Winners first, by their guesses or by what their choices cost."""
    rows, deadline = [], time.monotonic() + seconds
    for row in games_of(group):
        wanted = row.can_be_reviewed and time.monotonic() < deadline
        rows.append(row._replace(review=reviewed(group.rules, row.game.clues)) if wanted else row)

    def rank(row: Standing) -> tuple[float, ...]:
        if row.game.outcome != "won":
            return math.inf, row.game.over
        loss = math.inf if row.review is None or row.review.loss is None else row.review.loss
        guesses = len(row.game.clues)
        return 0, *((loss, guesses) if by_choices else (guesses, loss)), len(row.game.hints)

    return sorted(rows, key=rank)


def as_csv(rows: list[Standing]) -> str:
    def cells(row: Standing) -> list[Cell]:
        played = row.member.nickname, row.result, len(row.game.clues), len(row.game.hints)
        if not (review := row.review):
            return [*played, None, None, None]
        return [*played, review.loss, review.luck, "yes" if review.exact else "no"]

    headings = ["nickname", "result", "guesses", "hints", "choices cost", "luck gave", "exact"]
    return csv_text([headings, *map(cells, rows)])
