"""Groups: their rounds, and who has joined.

Several hosts and several processes may share a group. So each change is one transaction, and one
that depends on how the group stands reads it there.
"""

import hashlib
import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from bullscows.rules import BullsCowsError, Rules, read_code
from bullscows.store.database import Database
from bullscows.store.names import told_apart
from bullscows.store.record import ID_LENGTH, timestamp
from bullscows.text.language import _

MAX_PLAYERS = 100
MAX_ROUNDS = 20
MEMBERS = """
    SELECT number, player, nickname, removed, coalesce(first_round, 1), coalesce(late, 0)
    FROM group_members LEFT JOIN group_arrivals USING (group_id, player) WHERE group_id = ?
"""
# Whether each winner of a round has been removed, in the order in which they won.
WINNERS = """
    SELECT removed FROM group_games JOIN group_members USING (group_id, player)
    WHERE group_id = ? AND round = ?
    AND CASE WHEN json_valid(record) THEN json_extract(record, '$.outcome') END = 'won'
    ORDER BY updated
"""


class DamagedGroup(BullsCowsError):
    """What is stored of a group cannot be read."""


class RoundHasBegun(BullsCowsError):
    """A change was meant for a round that is no longer the latest."""


class Round(NamedTuple):
    """One secret that a whole group looks for."""

    number: int
    rules: Rules
    secret: str
    hints_allowed: bool
    started: str = ""
    ended: bool = False


class Group(NamedTuple):
    id: str
    host: str  # A hash of the key in the host's private link.
    name: str  # Empty if it has none.
    closed: bool  # To newcomers.
    rounds: list[Round]

    @property
    def round(self) -> Round:
        """The latest round. All before it have ended."""
        return self.rounds[-1]

    @property
    def title(self) -> str:
        return self.name or _("Group game")

    @property
    def is_full_length(self) -> bool:
        return len(self.rounds) >= MAX_ROUNDS

    def is_hosted_with(self, key: str) -> bool:
        return secrets.compare_digest(self.host, _hash(key))


class Member(NamedTuple):
    """A player who has joined a group. One who is removed is kept, so that it can be undone."""

    number: int
    player: str
    nickname: str
    removed: bool
    first_round: int  # The round that was on when they joined, or else the next.
    late: bool  # Whether somebody who is in the group had already found that round's secret.


def group_id(key: str) -> str:
    return _hash(key)[:ID_LENGTH]


@dataclass(frozen=True)
class Groups:
    database: Database

    def create(self, name: str, first: Round) -> str:
        """Make a group, and return the host's key, which is not stored."""
        key = secrets.token_hex(16)
        details = "INSERT INTO group_details VALUES (?, ?, ?, 0)", group_id(key), _hash(key), name
        self.database.write(details, _adding(group_id(key), first))
        return key

    def get(self, group_id: str) -> Group | None:
        rows = self.database.rows(
            "SELECT host, name, closed, number, rules, secret, hints_allowed, started, ended "
            "FROM group_details JOIN group_rounds ON group_id = id WHERE id = ? ORDER BY number",
            group_id,
        )
        if not rows:
            return None
        host, name, closed = rows[0][:3]
        rounds = [_read_round(place, *row[4:]) for place, row in enumerate(rows, 1)]
        return Group(group_id, str(host), str(name), bool(closed), rounds)

    def members(self, group: Group, removed_too: bool = False) -> list[Member]:
        """Those who are in the group, in the order in which they joined."""
        query = f"{MEMBERS} AND (? OR NOT removed) ORDER BY number"
        rows = self.database.rows(query, group.id, removed_too)
        return self._members(group, rows)

    def member(self, group: Group, player: str) -> Member | None:
        rows = self.database.rows(f"{MEMBERS} AND player = ?", group.id, player)
        return next(iter(self._members(group, rows)), None)

    def change(
        self, group_id: str, work: Callable[[Group], object], latest: int | None = None
    ) -> None:
        """Do `work` on the group as it stands, in one transaction.

        With `latest`, raise RoundHasBegun unless that is still the number of the latest round.
        """

        def checked(_connection: object) -> None:
            if not (group := self.get(group_id)):
                raise BullsCowsError(_("This group has been deleted."))
            if latest not in (None, number := group.round.number):
                raise RoundHasBegun(
                    _("That was not done, because round {number} had already begun.", number=number)
                )
            work(group)

        self.database.run(checked, write=True)

    def admit(self, group_id: str, player: str, nickname: str) -> None:
        """Let a newcomer in. One who has joined before stays as they are, in or removed."""

        def work(group: Group) -> None:
            if self.member(group, player):
                return
            if group.closed:
                raise BullsCowsError(_("The host has closed this group to newcomers."))
            latest, key = group.round, (group_id, player)
            first_round = latest.number + latest.ended
            winners = len(self.database.rows(WINNERS, group_id, first_round))
            name = self._place_for(group, nickname)
            arrival = *key, first_round, winners
            self.database.write(
                ("INSERT INTO group_members VALUES (NULL, ?, ?, ?, 0)", *key, name),
                ("INSERT OR IGNORE INTO group_arrivals VALUES (?, ?, ?, ?)", *arrival),
            )

        self.change(group_id, work)

    def remove(self, group_id: str, number: int) -> None:
        statement = "UPDATE group_members SET removed = 1 WHERE group_id = ? AND number = ?"
        self.database.write((statement, group_id, number))

    def put_back(self, group_id: str, number: int) -> None:
        def work(group: Group) -> None:
            statement = "UPDATE group_members SET removed = 0, nickname = ? WHERE number = ?"
            for member in self.members(group, removed_too=True):
                if member.number == number and member.removed:
                    name = self._place_for(group, member.nickname)
                    self.database.write((statement, name, number))

        self.change(group_id, work)

    def rename(self, group_id: str, name: str) -> None:
        self.database.write(("UPDATE group_details SET name = ? WHERE id = ?", name, group_id))

    def set_closed(self, group_id: str, closed: bool) -> None:
        self.database.write(("UPDATE group_details SET closed = ? WHERE id = ?", closed, group_id))

    def end_round(self, group_id: str, number: int) -> None:
        statement = "UPDATE group_rounds SET ended = 1 WHERE group_id = ? AND number = ?"
        self.change(group_id, lambda _: self.database.write((statement, group_id, number)), number)

    def add_round(self, group_id: str, new: Round) -> None:
        """Start this round, if the one before it is the latest and has ended."""

        def work(group: Group) -> None:
            if group.is_full_length:
                raise BullsCowsError(
                    _("A group has at most {most} rounds. Make a new one.", most=MAX_ROUNDS)
                )
            if not group.round.ended:
                raise BullsCowsError(
                    _("Round {number} is still on. End it first.", number=group.round.number)
                )
            self.database.write(_adding(group_id, new))

        self.change(group_id, work, new.number - 1)

    def delete(self, group_id: str) -> None:
        tables = "group_rounds", "group_members", "group_arrivals", "group_games"
        self.database.write(
            ("DELETE FROM group_details WHERE id = ?", group_id),
            *((f"DELETE FROM {table} WHERE group_id = ?", group_id) for table in tables),
        )

    def _members(self, group: Group, rows: list[Any]) -> list[Member]:
        """Members from rows that end in their first round, and how many had won it when they came.

        Lateness is worked out each time, since a winner may be removed or put back afterwards.
        """
        rounds = {first_round for *_, first_round, winners in rows if winners}
        removed = {each: self.database.rows(WINNERS, group.id, each) for each in rounds}
        members = []
        for number, player, nickname, is_removed, first_round, winners in rows:
            is_late = bool(winners) and (0,) in removed[first_round][:winners]
            members.append(Member(number, player, nickname, is_removed, first_round, is_late))
        return members

    def _place_for(self, group: Group, nickname: str) -> str:
        """The nickname for one more member, if there is room. One that is taken gets a number."""
        others = [each.nickname for each in self.members(group)]
        if len(others) >= MAX_PLAYERS:
            raise BullsCowsError(
                _("This group is full: it takes {most} players.", most=MAX_PLAYERS)
            )
        return told_apart(nickname, others)


def _adding(group_id: str, new: Round) -> tuple[Any, ...]:
    """The statement that stores a new round."""
    row = group_id, new.number, json.dumps(new.rules.to_json()), new.secret, new.hints_allowed
    return "INSERT INTO group_rounds VALUES (?, ?, ?, ?, ?, ?, 0)", *row, timestamp()


def _read_round(number: int, text: str, secret: str, hints: int, started: str, ended: int) -> Round:
    try:
        rules = Rules.from_json(json.loads(text))
        secret = read_code(str(secret), rules)
    except (ValueError, TypeError, RecursionError):
        raise DamagedGroup(
            _(
                "This group is damaged in the server's database: the rules or the secret of "
                "round {number} cannot be read. Its host can make a new one.",
                number=number,
            )
        ) from None
    return Round(number, rules, secret, bool(hints), str(started), bool(ended))


def _hash(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
