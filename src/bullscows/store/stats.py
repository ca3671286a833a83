"""A player's statistics, for each set of rules."""

import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache
from typing import Any

from bullscows.rules import Rules
from bullscows.solver.book import par
from bullscows.store.games import Store
from bullscows.words import plural

RESULTS = """
    SELECT rules, outcome, guesses, count(*) FROM games
    WHERE player = ? AND counted = 1 GROUP BY rules, outcome, guesses
"""
DAILIES = """
    SELECT rules, streak_day, outcome FROM games
    WHERE player = ? AND streak_day IS NOT NULL ORDER BY streak_day
"""
FINISHED = "SELECT count(*) FROM games WHERE player = ? AND outcome != 'unfinished'"
DAY = timedelta(days=1)


@dataclass
class Stats:
    """The results of the counted games under one set of rules."""

    rules: Rules
    today: date
    dailies: dict[date, str]  # Outcomes, in order of date.
    games: int = 0
    won_in: Counter[int] = field(default_factory=Counter)

    @property
    def wins(self) -> int:
        return self.won_in.total()

    @property
    def average(self) -> float | None:
        return sum(self.won_in.elements()) / self.wins if self.wins else None

    @property
    def par(self) -> float | None:
        return par(self.rules)

    @property
    def histogram(self) -> list[int]:
        """How many wins took one guess, two guesses, and so on."""
        return [self.won_in[guesses] for guesses in range(1, max(self.won_in, default=0) + 1)]

    @property
    def streak(self) -> int:
        """Dailies won on their day, running up to today or, while today's is open, yesterday."""
        still_open = self.dailies.get(self.today, "unfinished") == "unfinished"
        return self._runs().get(self.today - DAY if still_open else self.today, 0)

    @property
    def best_streak(self) -> int:
        return max(self._runs().values(), default=0)

    @property
    def lines(self) -> list[str]:
        """The figures as the terminal shows them."""
        lines = [f"{plural(self.games, 'game')}, {self.wins:,} won"]
        average = "no win yet" if self.average is None else f"{self.average:.2f} guesses"
        lines.append(f"Average: {average}" + (f" (par {self.par:.2f})" if self.par else ""))
        return [*lines, f"Daily streak: {plural(self.streak, 'day')} (best {self.best_streak})"]

    def _runs(self) -> dict[date, int]:
        """For each daily that was won, the length of the streak that it ended."""
        runs: dict[date, int] = {}
        for day, outcome in self.dailies.items():
            if outcome == "won":
                runs[day] = runs.get(day - DAY, 0) + 1
        return runs

    def to_json(self) -> dict[str, Any]:
        keys = ("games", "wins", "average", "par", "histogram", "streak", "best_streak")
        figures = {key: getattr(self, key) for key in keys}
        name = self.rules.relaxed.name and self.rules.label
        return {"name": name, "rules": self.rules.to_json(), **figures}


def statistics(store: Store, today: date | None = None) -> list[Stats]:
    """The statistics for each set of rules, the most played first. Unreadable rows are left out."""
    read_rules = cache(lambda text: Rules.from_json(json.loads(text)))
    dailies: defaultdict[Rules, dict[date, str]] = defaultdict(dict)
    for text, day, outcome in store.rows(DAILIES):
        with suppress(ValueError, TypeError):  # The daily is one game, played hard or not.
            dailies[read_rules(text).relaxed][date.fromisoformat(day)] = outcome
    by_rules: dict[Rules, Stats] = {}
    for text, outcome, guesses, count in store.rows(RESULTS):
        with suppress(ValueError, TypeError):
            rules, length = read_rules(text), int(guesses)
            new = Stats(rules, today or date.today(), dailies[rules.relaxed])
            stats = by_rules.setdefault(rules, new)
            stats.games += count
            if outcome == "won":
                stats.won_in[length] += count
    return sorted(by_rules.values(), key=lambda stats: -stats.games)


def why_none(store: Store, uncounted: str) -> str:
    """What to say where there are no statistics. `uncounted` names the modes that are left out."""
    [(finished,)] = store.rows(FINISHED)
    if not finished:
        return "No finished games yet."
    return f"You have finished {plural(finished, 'game')}, but {uncounted} do not count here."
