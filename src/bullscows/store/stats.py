"""A player's statistics, for each set of rules."""

import json
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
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
DAY = timedelta(days=1)


@dataclass
class Stats:
    """Finished games, practice and crack left out. Guesses are counted in won games."""

    rules: Rules
    games: int = 0
    won_in: Counter[int] = field(default_factory=Counter)
    dailies: dict[date, str] = field(default_factory=dict)  # Outcomes, in order of date.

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
        return [self.won_in[guesses] for guesses in range(1, max(self.won_in, default=0) + 1)]

    @property
    def streak(self) -> int:
        """Dailies won on their day, running up to today or, while today's is open, yesterday."""
        today = date.today()
        still_open = self.dailies.get(today, "unfinished") == "unfinished"
        return self._runs().get(today - DAY if still_open else today, 0)

    @property
    def best_streak(self) -> int:
        return max(self._runs().values(), default=0)

    @property
    def lines(self) -> list[str]:
        lines = [f"{plural(self.games, 'game')}, {self.wins:,} won"]
        average = "no win yet" if self.average is None else f"{self.average:.2f} guesses"
        lines.append(f"Average: {average}" + (f" (par {self.par:.2f})" if self.par else ""))
        return [*lines, f"Daily streak: {plural(self.streak, 'day')} (best {self.best_streak})"]

    def _runs(self) -> dict[date, int]:
        runs: dict[date, int] = {}
        for day, outcome in self.dailies.items():
            if outcome == "won":
                runs[day] = runs.get(day - DAY, 0) + 1
        return runs

    def to_json(self) -> dict[str, Any]:
        keys = ("games", "wins", "average", "par", "histogram", "streak", "best_streak")
        figures = {key: getattr(self, key) for key in keys}
        return {"name": self.rules.name, "rules": self.rules.to_json(), **figures}


def statistics(store: Store) -> list[Stats]:
    """The most played rules first."""
    by_rules: dict[str, Stats] = {}
    for rules, outcome, guesses, count in store.rows(RESULTS):
        if rules not in by_rules:
            by_rules[rules] = Stats(Rules.from_json(json.loads(rules)))
        by_rules[rules].games += count
        if outcome == "won":
            by_rules[rules].won_in[guesses] += count
    for rules, day, outcome in store.rows(DAILIES):
        if rules in by_rules:
            by_rules[rules].dailies[date.fromisoformat(day)] = outcome
    return sorted(by_rules.values(), key=lambda stats: -stats.games)
