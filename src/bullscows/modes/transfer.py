"""Export files. An imported game is first replayed, so a file cannot hold what play could not."""

import json
from collections.abc import Iterable

from bullscows.modes.crack import Crack
from bullscows.modes.solo import Solo
from bullscows.modes.start import Lobby
from bullscows.notation.text import InvalidFile, read_json
from bullscows.rules import BullsCowsError
from bullscows.secret import daily_code
from bullscows.store.database import Database, default_path
from bullscows.store.games import Store
from bullscows.store.record import Record
from bullscows.words import plural

VERSION = 1


def export_text(records: Iterable[Record], note: str | None = None) -> str:
    """One game a line, so that the file can be read and compared."""
    head = {"format": "bullscows games", "version": VERSION} | ({"note": note} if note else {})
    games = ",\n".join(json.dumps(record.to_json()) for record in records)
    return f'{json.dumps(head).removesuffix("}")}, "games": [\n{games}\n]}}\n'


def read_export(data: bytes, most_codes: int | None = None) -> list[Record]:
    """Every game of the file, or InvalidFile naming the first bad one."""
    games = read_json(data, "an export of games", VERSION, keys=["games"])["games"]
    if not isinstance(games, list):
        raise InvalidFile('This is not an export of games: "games" must be a list.')
    lobby = Lobby(Store(Database(default_path())))  # Never opened: replaying saves nothing.
    records: dict[str, Record] = {}
    for number, game in enumerate(games, 1):
        try:
            record = Record.from_json(game)
            if records.setdefault(record.id, record) != record:
                raise InvalidFile("A different game before it has the same ID.")
            if most_codes and record.rules.size > most_codes:
                raise InvalidFile(f"Its rules allow more than {most_codes:,} codes.")
            _check_fields(record)
            _check_moves(lobby, record)
        except BullsCowsError as error:
            raise InvalidFile(f"Game {number}: {error} Nothing was imported.") from None
    return list(records.values())


def import_games(store: Store, records: list[Record]) -> str:
    """Add the games, and say how that went."""
    added = store.merge(records) if records else 0
    return f"Imported {plural(added, 'game')}; {len(records) - added:,} already here."


def _check_fields(record: Record) -> None:
    needed = {
        "secret": record.mode != "crack",
        "level": record.mode == "duel",
        "day": record.mode == "daily",
    }
    for name, wanted in needed.items():
        if (getattr(record, name) is not None) != wanted:
            raise InvalidFile(f'A {record.mode} game {"needs a" if wanted else "has no"} "{name}".')
    for code in (record.secret, record.computer_guess):
        if code is not None and (fault := record.rules.fault(code)):
            raise InvalidFile(f"Its secret or waiting guess is not legal. {fault}")
    if record.day and record.secret != daily_code(record.rules, record.day):
        raise InvalidFile("Its secret is not that day's.")
    if record.on_the_day and (not record.day or record.day.year < 1971):
        raise InvalidFile("It cannot have been played on its day.")
    if not all(0 <= turn <= len(record.clues) for turn in record.hints):
        raise InvalidFile("It has a hint at a turn that was never reached.")


def _check_moves(lobby: Lobby, record: Record) -> None:
    play = lobby.open(record)
    if record.clues != (play.game.clues if isinstance(play, Solo) else []):
        raise InvalidFile("Its scores do not match its secret.")
    outcome = play.outcome_of_moves()
    if outcome != ("unfinished" if record.outcome == "gave up" else record.outcome):
        raise InvalidFile(f'Its moves give the outcome "{outcome}", not "{record.outcome}".')
    if isinstance(play, Crack):
        in_step = outcome != "unfinished" or play.needs_guess == bool(record.computer_guess)
    else:
        in_step = not (record.computer_clues or record.computer_guess)
    if not in_step:
        raise InvalidFile("The computer's guesses are out of turn.")
