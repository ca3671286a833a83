"""Entries for clues that are given one by one, and for our own JSON."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bullscows.reader.entry import Entries, Entry, Role, clues_among
from bullscows.reader.guesses import GuessForm, digits_in
from bullscows.reader.tokens import Line, kinds
from bullscows.reader.vocabulary import Kind
from bullscows.rules import Clue, InvalidClue, Rules, Score
from bullscows.text.words import quoted, tidy

FORMS = 'text like "1234=1B2C", a Clue, ("1234", 1, 2), or a dict of guess, bulls and cows'


class PickedClue(NamedTuple):
    """A guess as a person typed it, perhaps spaced out or in colours, and a score from a list."""

    written: str
    score: Score


def typed_entries(
    typed: Sequence[object], form: GuessForm, entries_in: Callable[[str], Entries]
) -> Iterator[Entry]:
    """The entries for a command's arguments or a program's list. `entries_in` reads a text."""
    for number, given in enumerate(typed, 1):
        if isinstance(given, PickedClue):
            clue = Clue(digits_in(given.written, form), given.score)
            yield _entry_of(clue, number)._replace(written=given.written)
        elif value := _clue_in(given):
            yield _entry_of(value, number)
        elif isinstance(given, str):
            yield from _as_typed(entries_in(given), given, number)
        else:
            raise InvalidClue(f"Clue {number}: A clue is {FORMS}.")


def json_entries(text: str) -> Entries:
    """The clues in the JSON of `solve`, `review`, `puzzle` or `history`. Other text has none."""
    entries = []
    try:
        whole = json.loads(text)
        whole = whole if isinstance(whole, Mapping) else {"clues": whole}
        for side, game in enumerate(whole.get("puzzles") or whole.get("games") or [whole]):
            stated = game.get("rules") or whole.get("rules")
            rules = Rules.from_json(stated) if stated else None
            for number, value in enumerate(game.get("clues", game.get("moves")), 1):
                if (clue := _clue_in(value)) is None:
                    return []
                entries.append(_entry_of(clue, number)._replace(side=str(side), rules=rules))
    except (ValueError, TypeError, AttributeError, RecursionError):  # No JSON, or not ours.
        return []
    return entries


def _clue_in(value: object) -> Clue | None:
    """The clue that a program's value stands for, if it has one of the FORMS other than text."""
    match value:
        case (
            (str(guess), (int(bulls), int(cows)))
            | (str(guess), int(bulls), int(cows))
            | {"guess": str(guess), "bulls": int(bulls), "cows": int(cows)}
        ):
            return Clue(tidy(guess), Score(int(bulls), int(cows)))
    return None


def _entry_of(clue: Clue, number: int) -> Entry:
    line = Line(number, clue.short, is_typed=True)
    return Entry(Role.CLUE, [line], guess=clue.guess, score=clue.score)


def _as_typed(entries: Entries, text: str, number: int) -> Entries:
    """The entries of a text that was given as a clue, so that a message calls it `Clue 2`.

    Such a text must hold a clue. If it has several lines, they keep their own numbers.
    """
    if not clues_among(entries):
        is_date = any(Kind.DATE in kinds(entry.line.tokens) for entry in entries)
        problem = f"{quoted(text)} is a date." if is_date else f"Cannot read {quoted(text)}."
        raise InvalidClue(f"Clue {number}: {problem} Write a clue like 1234=1B2C.")
    if "\n" in text.strip():
        return entries
    return [
        entry._replace(lines=[line._replace(number=number, is_typed=True) for line in entry.lines])
        for entry in entries
    ]
