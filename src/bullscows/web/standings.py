"""The table of a group game: for one round, or as totals over several."""

import threading
from typing import NamedTuple

from bullscows.analysis.figures import figure
from bullscows.analysis.review import Review, Totals
from bullscows.files.spreadsheet import Cell, csv_text
from bullscows.play.group import was_stopped
from bullscows.play.state import State
from bullscows.store.groups import Group, Groups, Member, Round
from bullscows.store.seats import Seat, Seats
from bullscows.text.language import N_, _
from bullscows.web.review import reviews
from bullscows.web.site import site
from bullscows.web.visitor import can_review
from bullscows.work.budget import Budget

SECONDS_FOR_REVIEWS = 0.5  # A live page asks again soon, and then the work goes on.
RESULTS = {
    "unfinished": N_("playing"),
    "won": N_("won"),
    "lost": N_("out of turns"),
    "gave up": N_("gave up"),
}
HEADINGS = [
    *(N_("nickname"), N_("result"), N_("guesses"), N_("hints")),
    *(N_("choices cost"), N_("luck gave")),
    # Translators: The heading of a column that says yes if no figure is an estimate.
    N_("exact"),
    *(N_("round"), N_("rounds won"), N_("total guesses"), N_("total hints")),
    *(N_("total choices cost"), N_("total luck gave"), N_("totals exact"), N_("note")),
]

_reviewing = threading.Lock()


class Standing(NamedTuple):
    """A row of the table: a member, the rounds that it covers, and their games in those."""

    member: Member
    rounds: list[int]
    seats: list[Seat]
    totals: list[Totals]  # Of those games that have been reviewed so far.

    @property
    def result(self) -> str:
        """How the last of these games stands."""
        if not self.seats:
            return _("not started")
        game = self.seats[-1].game
        return _("not finished") if was_stopped(game) else _(RESULTS[game.outcome])

    @property
    def is_finished(self) -> bool:
        return bool(self.seats) and self.seats[-1].game.over

    @property
    def is_late(self) -> bool:
        """Whether they joined one of these rounds after somebody had found its secret."""
        return self.member.late and self.member.first_round in self.rounds

    @property
    def wins(self) -> int:
        """The wins that count. One in a round that they were late for does not."""
        late_for = self.member.first_round if self.member.late else None
        return sum(seat.is_won and seat.round != late_for for seat in self.seats)

    @property
    def played(self) -> int:
        """The rounds in which they made a guess."""
        return sum(bool(seat.game.clues) for seat in self.seats)

    @property
    def guesses(self) -> int:
        return sum(len(seat.game.clues) for seat in self.seats)

    @property
    def hints(self) -> int:
        return sum(len(seat.game.hints) for seat in self.seats)

    @property
    def is_waiting(self) -> bool:
        """Whether a review is still to be worked out."""
        return len(self.totals) < sum(can_review(seat.game) for seat in self.seats)

    @property
    def figures(self) -> Totals | None:
        if self.is_waiting or not self.totals:
            return None
        losses, lucks, exact = zip(*self.totals, strict=True)
        # Each round's figures are rounded first, so that the totals add up as they are shown.
        loss = sum(round(each, 2) for each in losses)
        return Totals(round(loss, 2), round(sum(lucks), 2), all(exact))

    @property
    def shown_figures(self) -> list[str]:
        if not self.figures:
            return ["…", "…"] if self.is_waiting else ["", ""]
        loss, luck, exact = self.figures
        return [figure(loss, exact), figure(luck, exact, signed=True)]

    @property
    def is_too_short(self) -> bool:
        """A win at the first guess shows no skill, since there was nothing to reason from."""
        return 0 < self.guesses == sum(seat.is_won for seat in self.seats)

    @property
    def note(self) -> str:
        return _("late") if self.is_late else _("too short to judge") if self.is_too_short else ""


def standings(group: Group, rounds: list[Round], by_choices: bool) -> list[Standing]:
    """The table of these rounds, best first. It is not ranked by figures until all are known."""
    seats, budget = _seats(group, rounds), Budget(SECONDS_FOR_REVIEWS)
    totals: dict[Seat, Totals] = {}
    for seat in (each for each in seats if can_review(each.game)):
        if review := reviews().kept(seat.game) or (not budget.is_spent and _review_now(seat.game)):
            totals[seat] = review.shown
    rows = _rows(Groups(site().database).members(group), rounds, seats, totals)
    return _ranked(rows, by_choices)


def _review_now(game: State) -> Review | None:
    """Review a game, unless another request is at it: a whole class may open the table together."""
    if not _reviewing.acquire(blocking=False):
        return None
    try:
        return reviews().of(game)
    finally:
        _reviewing.release()


def as_csv(group: Group, by_choices: bool, decimal_comma: bool) -> str:
    """A row for each player and each round since they came.

    It waits for every review, and tries estimates again.
    """

    def cells(row: Standing) -> list[Cell]:
        if not row.figures:
            return [row.guesses, row.hints, None, None, None]
        loss, luck, exact = row.figures
        return [row.guesses, row.hints, loss, luck, _("yes") if exact else _("no")]

    seats, members = _seats(group, group.rounds), Groups(site().database).members(group)
    figures = {seat: reviews().of(seat.game).shown for seat in seats if can_review(seat.game)}
    totals = {row.member: row for row in _rows(members, group.rounds, seats, figures)}
    lines: list[list[Cell]] = [[*map(_, HEADINGS)]]
    for each in group.rounds:
        for row in _ranked(_rows(members, [each], seats, figures), by_choices):
            total = totals[row.member]
            played = row.member.nickname, row.result, *cells(row)
            lines.append([*played, each.number, total.wins, *cells(total), row.note])
    return csv_text(lines, decimal_comma)


def _seats(group: Group, rounds: list[Round]) -> list[Seat]:
    return [seat for each in rounds for seat in Seats(site().database).of_round(group, each.number)]


def _rows(
    members: list[Member], rounds: list[Round], seats: list[Seat], totals: dict[Seat, Totals]
) -> list[Standing]:
    """A row for each member who had come by the last of these rounds."""
    numbers, rows = [each.number for each in rounds], []
    for member in (each for each in members if each.first_round <= numbers[-1]):
        own = [seat for seat in seats if seat.player == member.player and seat.round in numbers]
        known = [totals[seat] for seat in own if seat in totals]
        rows.append(Standing(member, numbers, own, known))
    return rows


def _ranked(rows: list[Standing], by_choices: bool) -> list[Standing]:
    """The most wins first, then the most rounds played, then the fewest guesses or lowest cost.

    Rounds come before guesses, since a round that was missed costs no guess.
    """
    is_complete = not any(row.is_waiting for row in rows)

    def rank(row: Standing) -> tuple[float, ...]:
        place, ties = (-row.wins, -row.played), (row.hints, row.is_finished)
        loss = row.figures.loss if is_complete and row.figures else 0
        if by_choices:
            return *place, row.is_too_short, row.hints > 0, loss, row.guesses, *ties
        return *place, row.guesses, loss, *ties

    return sorted(rows, key=rank) if is_complete or not by_choices else rows
