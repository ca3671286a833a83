"""Starting a game of each kind, or picking up a stored one."""

import operator
from dataclasses import dataclass
from datetime import date

from bullscows.challenge import read_token
from bullscows.modes.base import Play, Think
from bullscows.modes.crack import Crack, Duel
from bullscows.modes.solo import Evil, Solo
from bullscows.notation.codes import read_code
from bullscows.rules import BullsCowsError, Rules
from bullscows.secret import daily_code, random_code, spell_rules
from bullscows.store.games import Store
from bullscows.store.record import Level, Mode, Record, derived_id

KINDS: dict[Mode, type[Play]] = {"evil": Evil, "crack": Crack, "duel": Duel}


@dataclass(frozen=True)
class Lobby:
    """Nothing is stored until a game's first move."""

    store: Store
    think: Think = operator.call

    def open(self, record: Record) -> Play:
        return KINDS.get(record.mode, Solo)(record, self.store, self.think)

    def solo(self, rules: Rules) -> Play:
        return self.open(Record("solo", rules, random_code(rules)))

    def practice(self, rules: Rules, secret: str) -> Play:
        return self.open(Record("practice", rules, read_code(secret, rules)))

    def evil(self, rules: Rules) -> Play:
        return self.open(Record("evil", rules, random_code(rules)))

    def duel(self, rules: Rules, level: Level) -> Play:
        return self.open(Record("duel", rules, random_code(rules), level=level))

    def crack(self, rules: Rules) -> Play:
        play = Crack(Record("crack", rules), self.store, self.think)
        play.prepare_guess()
        return play

    def daily(self, rules: Rules, day: date | None = None) -> Play:
        """The one attempt at that day's secret, whether new, unfinished or over."""
        today = date.today()
        day = day or today
        if day > today:
            raise BullsCowsError(f"The daily for {day} is in the future: today is {today}.")
        game_id = derived_id("daily", day, spell_rules(rules))
        new = Record(
            "daily", rules, daily_code(rules, day), game_id, day=day, on_the_day=day == today
        )
        return self.open(self.store.get(game_id) or new)

    def challenge(self, token: str) -> Play:
        """The first attempt counts. Once it is over, the token starts practice games."""
        rules, secret, token = read_token(token)
        game_id = derived_id("challenge", token)
        record = self.store.get(game_id) or Record("challenge", rules, secret, game_id)
        return self.practice(rules, secret) if record.over else self.open(record)
