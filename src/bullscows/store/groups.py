"""Group games: their set-up and who has joined. Each player's game is stored like any other."""

import hashlib
import json
import secrets
import unicodedata
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, NamedTuple

from bullscows.rules import BullsCowsError, Rules
from bullscows.store.database import Database
from bullscows.store.record import ID_LENGTH, derived_id, timestamp

MAX_PLAYERS = 100
MAX_NICKNAME_LENGTH = 20
JOINERS = "\u200c\u200d"  # Invisible, but some scripts and emoji need them.


class Group(NamedTuple):
    id: str
    host: str  # A hash of the key in the host's private link.
    rules: Rules
    secret: str
    hints_allowed: bool
    started: str
    ended: bool = False

    @property
    def game_id(self) -> str:
        """Of each player's game, so that a player has one attempt."""
        return derived_id("group", self.id)

    def is_hosted_with(self, key: str) -> bool:
        return secrets.compare_digest(self.host, _hash(key))


class Member(NamedTuple):
    number: int
    player: str
    nickname: str


def group_id(key: str) -> str:
    return _hash(key)[:ID_LENGTH]


@dataclass(frozen=True)
class Groups:
    database: Database

    def create(self, rules: Rules, secret: str, hints_allowed: bool) -> str:
        """Returns the host's key, which is not stored."""
        key = secrets.token_hex(16)
        row = group_id(key), _hash(key), json.dumps(rules.to_json()), secret, hints_allowed
        self._write("INSERT INTO groups VALUES (?, ?, ?, ?, ?, ?, 0)", *row, timestamp())
        return key

    def get(self, group_id: str) -> Group | None:
        for row in self._rows("SELECT * FROM groups WHERE id = ?", group_id):
            rules = Rules.from_json(json.loads(row[2]))
            return Group(row[0], row[1], rules, row[3], bool(row[4]), row[5], bool(row[6]))
        return None

    def members(self, group: Group) -> list[Member]:
        """In the order in which they joined."""
        query = "SELECT number, player, nickname FROM members WHERE group_id = ? ORDER BY number"
        return [Member(*row) for row in self._rows(query, group.id)]

    def join(self, group: Group, player: str, entry: str) -> None:
        """A nickname that is taken gets a number."""
        nickname, members = _read_nickname(entry), self.members(group)
        if len(members) >= MAX_PLAYERS:
            raise BullsCowsError(f"This group is full: it takes {MAX_PLAYERS} players.")
        taken = {_look(member.nickname) for member in members}
        choices = chain([nickname], (f"{nickname} ({number})" for number in count(2)))
        nickname = next(each for each in choices if _look(each) not in taken)
        self._write("INSERT INTO members VALUES (NULL, ?, ?, ?)", group.id, player, nickname)

    def remove(self, member: Member) -> None:
        self._write("DELETE FROM members WHERE number = ?", member.number)

    def end(self, group: Group) -> None:
        self._write("UPDATE groups SET ended = 1 WHERE id = ?", group.id)

    def delete(self, group: Group) -> None:
        self._write("DELETE FROM members WHERE group_id = ?", group.id)
        self._write("DELETE FROM groups WHERE id = ?", group.id)

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self.database.run(lambda db: db.execute(query, values).fetchall())

    def _write(self, statement: str, *values: object) -> None:
        self.database.run(lambda db: db.execute(statement, values), write=True)


def _read_nickname(entry: str) -> str:
    kept = (char for char in entry if char.isprintable() or char.isspace() or char in JOINERS)
    nickname = unicodedata.normalize("NFC", " ".join("".join(kept).split()))
    if not _look(nickname):
        raise BullsCowsError("Type a nickname, so that the host can tell who you are.")
    if len(nickname) > MAX_NICKNAME_LENGTH:
        raise BullsCowsError(f"A nickname has at most {MAX_NICKNAME_LENGTH} characters.")
    return nickname


def _look(nickname: str) -> str:
    """The same for nicknames that would be taken for each other."""
    plain = unicodedata.normalize("NFKC", nickname).casefold()
    return "".join(char for char in plain if char not in f" {JOINERS}")


def _hash(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
