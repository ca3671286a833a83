"""A player's statistics, for each set of rules."""

import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache
from typing import Any, NamedTuple

from bullscows.play.state import State
from bullscows.play.traits import MODES
from bullscows.rules import Rules
from bullscows.solver.book import par
from bullscows.store.games import Store
from bullscows.text.language import _, ngettext
from bullscows.text.words import plural

# No column has the mode. It is null here if the record is damaged, or the columns belie it.
RESULTS = """
    SELECT id, rules, outcome, guesses, CASE
        WHEN NOT json_valid(record) THEN NULL
        WHEN json_extract(record, '$.outcome') = outcome
            AND json_array_length(record, '$.clues') = guesses THEN json_extract(record, '$.mode')
    END FROM games WHERE player = ? AND counted IS NOT 0 ORDER BY updated DESC
"""
DAILIES = """
    SELECT rules, streak_day, outcome FROM games
    WHERE player = ? AND streak_day IS NOT NULL ORDER BY streak_day
"""
FINISHED = "SELECT count(*) FROM games WHERE player = ? AND outcome != 'unfinished'"
DAY = timedelta(days=1)
MAX_RECENT = 30


@dataclass
class Stats:
    """The results of the counted games under one set of rules."""

    rules: Rules
    mode: str | None  # Only a mode whose secret moves is counted apart. It has no par.
    today: date
    dailies: dict[date, str]  # Outcomes, in order of date.
    games: int = 0
    won_in: Counter[int] = field(default_factory=Counter)
    recent: list[State] = field(default_factory=list)  # Oldest first.

    @property
    def title(self) -> str:
        if not self.mode:
            return self.rules.title
        # Translators: Heads the statistics of one mode: "classic, evil".
        return _("{rules}, {mode}", rules=self.rules.title, mode=_(MODES[self.mode].label))

    @property
    def wins(self) -> int:
        return self.won_in.total()

    @property
    def average(self) -> float | None:
        return sum(self.won_in.elements()) / self.wins if self.wins else None

    @property
    def par(self) -> float | None:
        return None if self.mode else par(self.rules)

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
        streak = f"Daily streak: {plural(self.streak, 'day')} (best {self.best_streak})"
        return lines if self.mode else [*lines, streak]

    def _runs(self) -> dict[date, int]:
        """For each daily that was won, the length of the streak that it ended."""
        runs: dict[date, int] = {}
        for day, outcome in self.dailies.items():
            if outcome == "won":
                runs[day] = runs.get(day - DAY, 0) + 1
        return runs

    def to_json(self) -> dict[str, Any]:
        keys = ("mode", "games", "wins", "average", "par", "histogram", "streak", "best_streak")
        figures = {key: getattr(self, key) for key in keys}
        name = self.rules.relaxed.name and self.title
        return {"name": name, "rules": self.rules.to_json(), **figures}


class Statistics(NamedTuple):
    """All of a player's statistics."""

    entries: list[Stats]  # The most played first.
    damaged: int  # Games that cannot be read, and so are not counted.

    @property
    def warning(self) -> str | None:
        if not self.damaged:
            return None
        return ngettext(
            "These statistics leave out {count:,} damaged game.",
            "These statistics leave out {count:,} damaged games.",
            self.damaged,
        )

    @property
    def recent(self) -> list[State]:
        return [game for stats in self.entries for game in stats.recent]


def statistics(store: Store, today: date | None = None) -> Statistics:
    """Count a player's finished games. Only the recent ones are replayed, so that it is quick."""
    read_rules = cache(lambda text: Rules.from_json(json.loads(text)))
    dailies: defaultdict[Rules, dict[date, str]] = defaultdict(dict)
    for text, day, outcome in store.rows(DAILIES):
        with suppress(ValueError, TypeError):  # The daily is one game, played hard or not.
            dailies[read_rules(text).relaxed][date.fromisoformat(day)] = outcome
    entries: dict[tuple[Rules, str | None], Stats] = {}
    for game_id, text, outcome, guesses, mode in (rows := store.rows(RESULTS)):
        try:
            rules, apart = key = read_rules(text), None if MODES[mode].fixed_secret else mode
        except (ValueError, TypeError, KeyError):
            continue
        days = {} if apart else dailies[rules.relaxed]
        stats = entries.get(key) or Stats(rules, apart, today or date.today(), days)
        if len(stats.recent) < MAX_RECENT:
            if not (game := store.get(game_id)) or game.rules != rules:
                continue
            entries[key] = stats
            stats.recent.insert(0, game)
        stats.games += 1
        if outcome == "won":
            stats.won_in[guesses] += 1
    most_played = sorted(entries.values(), key=lambda stats: -stats.games)
    return Statistics(most_played, damaged=len(rows) - sum(stats.games for stats in most_played))


def why_none(store: Store, uncounted: str) -> str:
    """What to say where there are no statistics. `uncounted` names the modes that are left out."""
    [(finished,)] = store.rows(FINISHED)
    if not finished:
        return _("No finished games yet.")
    return ngettext(
        "You have finished {count:,} game, but {uncounted} do not count here.",
        "You have finished {count:,} games, but {uncounted} do not count here.",
        finished,
        uncounted=uncounted,
    )
