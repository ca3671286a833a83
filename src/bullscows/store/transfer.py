"""Export files: writing one, reading one, and adding its games to a store."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bullscows.files.documents import InvalidFile, read_json
from bullscows.play.state import State
from bullscows.rules import MAX_CODES, BullsCowsError
from bullscows.store import record
from bullscows.store.copies import LinesOfPlay, Merged, merge
from bullscows.store.games import Store
from bullscows.text.language import _, ngettext

FORMAT = "bullscows games"
VERSION = 2
MAX_NAMED = 20  # Games that the report of an import names one by one.


class Export(NamedTuple):
    """The games that an export file holds."""

    games: list[State]
    left_out: list[str]  # A sentence for each game that is sound, but was not taken.


def export_text(games: Iterable[State], note: str | None = None) -> str:
    """An export file, with one game a line so that it can be read and compared."""
    head = {"format": FORMAT, "version": VERSION} | ({"note": note} if note else {})
    lines = ",\n".join(json.dumps(record.to_json(state)) for state in games)
    return f'{json.dumps(head).removesuffix("}")}, "games": [\n{lines}\n]}}\n'


def read_export(data: bytes, most_codes: int = MAX_CODES) -> Export:
    """The file's games, or InvalidFile naming the first bad one."""
    document = read_json(data, _("an export of games"), VERSION, ["games"], format=FORMAT)
    if not isinstance(document["games"], list):
        raise InvalidFile(_('This is not an export of games: "games" must be a list.'))
    games: dict[str, State] = {}
    left_out = []
    for number, game in enumerate(document["games"], 1):
        try:
            state = record.from_json(game)
            if state.rules.size > most_codes:
                left_out.append(
                    _(
                        "Left out {game}: its board has over {most:,} codes.",
                        game=_name(state),
                        most=most_codes,
                    )
                )
                continue
            _check_scores_fit(state)
            if games.setdefault(state.id, state) != state:
                raise InvalidFile(_("A different game before it has the same ID."))
        except BullsCowsError as error:
            raise InvalidFile(
                _("Game {number}: {error} Nothing was changed.", number=number, error=error)
            ) from None
    return Export(list(games.values()), left_out)


def with_older(games: list[State], older: list[State]) -> tuple[list[State], int]:
    """The games as they would be after an import of `older`, and how many that adds or changes."""
    by_id = {state.id: state for state in games}
    originals = {state.id: state.copy_of for state in games if state.copy_of}
    merged = merge(older, by_id.get, originals)
    replaced = {state.id for before, _ in merged.values() for state in before}
    together = [state for state in games if state.id not in replaced]
    together += [state for _, after in merged.values() for state in after]
    changes = sum(1 for pair in merged.items() for _ in _changes(*pair))
    return sorted(together, key=lambda state: (state.started, state.id)), changes


def import_games(store: Store, export: Export) -> list[str]:
    """Add the games, all or none, and say what became of them."""
    changes = []
    if export.games:
        changes = [each for pair in store.merge(export.games).items() for each in _changes(*pair)]
    details = [change for change in changes if change] + export.left_out
    known = len(export.games) - len(changes)
    lines = [
        ngettext(
            "Imported {count:,} game; {known:,} already here.",
            "Imported {count:,} games; {known:,} already here.",
            len(changes),
            known=known,
        )
    ]
    if added := changes.count(None):
        lines.append(ngettext("Added {count:,} new game.", "Added {count:,} new games.", added))
    if len(details) > MAX_NAMED:
        details[MAX_NAMED:] = [_("And {count:,} more like these.", count=len(details) - MAX_NAMED)]
    return lines + details


def _check_scores_fit(state: State) -> None:
    """Check the one move that a replay takes on trust: whether a code fits the scores."""
    if state.computer_clues and not state.computer_guess:
        from bullscows.solver.codes import candidates

        fits = len(candidates(state.rules, state.computer_clues)) > 0
        if fits != state.scores_fit:
            raise InvalidFile(
                _("It cannot have been played: it stopped at scores that fit a code.")
                if fits
                else _("It cannot have been played: it went on though no code fits.")
            )


def _changes(original: str, merged: Merged) -> Iterator[str | None]:
    """For each copy that changed the store: None if it is simply new, or else what happened."""
    known = LinesOfPlay(merged.before)
    first = min(merged.after, key=lambda state: state.id != original)
    others = [state.id[:6] for state in merged.after if state is not first]
    for state in merged.after:
        if known.covers(state):
            continue
        if known.leads_to(state):
            yield _("Updated {game}: it was played further elsewhere.", game=_name(state))
        elif merged.before and others:
            yield (
                _(
                    "Kept a second copy ({id}) of {game}: it was played in two different ways. "
                    "Only the first ({result}) can count in the statistics.",
                    id=others[0] if state is first else state.id[:6],
                    game=_name(first),
                    result=first.summary,
                )
            )
        else:
            yield None


def _name(state: State) -> str:
    return _("game {id} of {day}", id=state.id[:6], day=state.day or state.started[:10])
