"""Groups: their rounds, and who has joined. Each thing that a host does is one write."""

import hashlib
import json
import secrets
from dataclasses import dataclass
from typing import Any, NamedTuple

from bullscows.rules import BullsCowsError, Rules, read_code
from bullscows.store.database import Database
from bullscows.store.names import told_apart
from bullscows.store.record import ID_LENGTH, timestamp

MAX_PLAYERS = 100
MAX_ROUNDS = 20
MEMBERS = "SELECT number, player, nickname, removed FROM group_members WHERE group_id = ?"


class DamagedGroup(BullsCowsError):
    """What is stored of a group cannot be read."""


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
        return self.name or "Group game"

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

    def members(self, group: Group, removed: bool = False) -> list[Member]:
        """Those who are in the group, or else those removed, in the order in which they joined."""
        rows = self.database.rows(f"{MEMBERS} AND removed = ? ORDER BY number", group.id, removed)
        return [Member(*row) for row in rows]

    def member(self, group: Group, player: str) -> Member | None:
        rows = self.database.rows(f"{MEMBERS} AND player = ?", group.id, player)
        return Member(*rows[0]) if rows else None

    def admit(self, group: Group, player: str, nickname: str) -> None:
        """Let a player in, or back in. A nickname that is taken gets a number."""
        others = [each.nickname for each in self.members(group) if each.player != player]
        if len(others) >= MAX_PLAYERS:
            raise BullsCowsError(f"This group is full: it takes {MAX_PLAYERS} players.")
        statement = (
            "INSERT INTO group_members VALUES (NULL, ?, ?, ?, 0) ON CONFLICT (group_id, player) "
            "DO UPDATE SET nickname = excluded.nickname, removed = 0"
        )
        self.database.write((statement, group.id, player, told_apart(nickname, others)))

    def remove(self, member: Member) -> None:
        statement = "UPDATE group_members SET removed = 1 WHERE number = ?"
        self.database.write((statement, member.number))

    def update(self, group: Group) -> None:
        """Store its name, and whether it is closed."""
        statement = "UPDATE group_details SET name = ?, closed = ? WHERE id = ?"
        self.database.write((statement, group.name, group.closed, group.id))

    def end_round(self, group_id: str) -> None:
        self.database.write(("UPDATE group_rounds SET ended = 1 WHERE group_id = ?", group_id))

    def add_round(self, group: Group, new: Round) -> None:
        if group.is_full_length:
            raise BullsCowsError(f"A group has at most {MAX_ROUNDS} rounds. Make a new one.")
        self.database.write(_adding(group.id, new))

    def delete(self, group: Group) -> None:
        tables = "group_rounds", "group_members", "group_games"
        self.database.write(
            ("DELETE FROM group_details WHERE id = ?", group.id),
            *((f"DELETE FROM {table} WHERE group_id = ?", group.id) for table in tables),
        )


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
            f"This group is damaged in the server's database: the rules or the secret of round "
            f"{number} cannot be read. Its host can make a new one."
        ) from None
    return Round(number, rules, secret, bool(hints), str(started), bool(ended))


def _hash(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
