"""Clues that need no reading: the values of a program, and our own JSON."""

import json
from collections.abc import Mapping

from bullscows.reader.entry import Entry, Role
from bullscows.reader.tokens import Line
from bullscows.rules import Clue, Rules, Score
from bullscows.text.words import tidy


def entry_from(value: object, number: int) -> Entry | None:
    """The entry for a value that has the form of a clue."""
    match value:
        case (
            (str(guess), (int(bulls), int(cows)))
            | (str(guess), int(bulls), int(cows))
            | {"guess": str(guess), "bulls": int(bulls), "cows": int(cows)}
        ):
            clue = Clue(tidy(guess), Score(int(bulls), int(cows)))
            line = Line(number, clue.short, is_typed=True)
            return Entry(Role.CLUE, [line], clue.guess, score=clue.score)
    return None


def json_entries(text: str) -> list[Entry]:
    """The clues in the JSON of `solve`, `review`, `puzzle` or `history`. Other text has none."""
    entries = []
    try:
        whole = json.loads(text)
        whole = whole if isinstance(whole, Mapping) else {"clues": whole}
        for side, game in enumerate(whole.get("puzzles") or whole.get("games") or [whole]):
            stated = game.get("rules") or whole.get("rules")
            rules = Rules.from_json(stated) if stated else None
            for number, value in enumerate(game.get("clues", game.get("moves")), 1):
                if (entry := entry_from(value, number)) is None:
                    return []
                entry.side, entry.rules = str(side), rules
                entries.append(entry)
    except (ValueError, TypeError, AttributeError, RecursionError):  # No JSON, or not ours.
        return []
    return entries
