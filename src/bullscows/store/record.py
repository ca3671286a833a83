"""The stored form of a game, in the database and in exports: written and read only here.

A game is its set-up and its moves. The keys in RESULTS follow from those, and are written for
programs that read them.
"""

import hashlib
import os
import re
from datetime import UTC, date, datetime
from typing import Any, get_args

from bullscows.files.documents import InvalidFile
from bullscows.play import modes
from bullscows.play.moves import Kind, Move
from bullscows.play.secret import daily_code
from bullscows.play.state import DUEL_LEVELS, Clues, Outcome, State
from bullscows.play.traits import MODES
from bullscows.rules import BullsCowsError, Clue, Rules, Score
from bullscows.store import pictures, version1
from bullscows.text.language import _
from bullscows.text.words import listed

ID_LENGTH = 12
ID = re.compile(f"[0-9a-f]{{{ID_LENGTH}}}")
MAX_HINT_LENGTH = 2000
KINDS, OUTCOMES = get_args(Kind), get_args(Outcome)
RESULTS = ("clues", "computer_clues", "computer_guess", "hints", "outcome", "secret")

Json = dict[str, Any]


def random_id() -> str:
    return os.urandom(ID_LENGTH // 2).hex()


def derived_id(*parts: object) -> str:
    """An ID that can be worked out again from what the game is, such as a date's daily."""
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()[:ID_LENGTH]


def timestamp(moment: datetime | None = None) -> str:
    """A time, by default now, as text in UTC. Its fixed width makes text order time order."""
    return (moment or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="microseconds")


def to_json(state: State) -> Json:
    """The whole game, as it is stored and exported."""
    held = {"secret_held": True} if state.secret_held else {}
    return _without_moves(state) | held | {"moves": list(map(_move_to_json, state.moves))}


def to_history_json(state: State) -> Json:
    """The game as `history --json` lists it, with nothing that gives an open secret away."""
    clues = [clue.to_json() for clue in state.main_clues]
    shown = {"secret": state.shown_secret, "clues": clues, "hints": len(state.hints)}
    return _without_moves(state) | shown


def from_json(data: object) -> State:
    """Read a game by replaying it, so that the result is one that its mode's rules allow."""
    if not isinstance(data, dict):
        raise InvalidFile(_("A game must be an object."))
    state = _setup(data)
    if "moves" in data:
        moves = [_move(item) for item in _typed(data, "moves", list)]
    else:
        moves = version1.moves(_results(data, state), _typed(data, "hints", list))
    try:
        state = modes.replay(state, moves)
    except BullsCowsError as refusal:
        raise InvalidFile(_("It cannot have been played: {refusal}", refusal=refusal)) from None
    if not state.traits.fixed_secret and not all(c.fits(state.secret or "") for c in state.clues):
        raise InvalidFile(_("It cannot have been played: its secret must fit every clue."))
    if modes.allowed(state) & {"try", "accept"}:
        raise InvalidFile(_("It cannot have been played: it stops in the computer's turn."))
    replayed = _without_moves(state)
    for key in RESULTS:
        if data.get(key, replayed[key]) != replayed[key]:
            raise InvalidFile(_('Its moves do not match its "{key}".', key=key))
    is_held = _typed(data, "secret_held", bool, default=False)
    return state._replace(secret_held=state.secret_held and is_held)


def _move_to_json(move: Move) -> Json:
    data = move._asdict() | {"picture": move.picture and pictures.to_json(move.picture)}
    return {key: value for key, value in data.items() if value}


def _without_moves(state: State) -> Json:
    return {
        "mode": state.mode,
        "rules": state.rules.to_json(),
        "secret": state.secret,
        "id": state.id,
        "outcome": state.outcome,
        "clues": [clue.to_json() for clue in state.clues],
        "hints": [hint.turn for hint in state.hints],
        "computer_clues": [clue.to_json() for clue in state.computer_clues],
        "computer_guess": state.computer_guess,
        "level": state.level,
        "day": state.day and state.day.isoformat(),
        "on_the_day": state.on_the_day,
        "started": state.started,
        "updated": state.updated,
        "copy_of": state.copy_of,
        "group": state.group,
        "hints_allowed": state.hints_allowed,
    }


def _setup(data: Json) -> State:
    """The game before its first move. Each field that an older file may lack has a default."""
    state = State(
        mode=_one_of(data, "mode", tuple(MODES)),
        rules=Rules.from_json(data.get("rules")),
        secret=_typed(data, "secret", str | None),
        level=_one_of(data, "level", (*DUEL_LEVELS, None)),
        day=None if data.get("day") is None else _moment(data, "day").date(),
        on_the_day=_typed(data, "on_the_day", bool, default=False),
        group=None if data.get("group") is None else _id(data, "group"),
        hints_allowed=_typed(data, "hints_allowed", bool, default=True),
        id=_id(data, "id"),
        copy_of=None if data.get("copy_of") is None else _id(data, "copy_of"),
        started=timestamp(_moment(data, "started")),
        updated=timestamp(_moment(data, "updated")),
    )
    for name in "secret", "level", "day", "group":
        needed = name in state.traits.setup
        if needed and getattr(state, name) is None:
            raise InvalidFile(_('A {mode} game needs a "{name}".', mode=state.mode, name=name))
        if not needed and getattr(state, name) is not None:
            raise InvalidFile(_('A {mode} game has no "{name}".', mode=state.mode, name=name))
    if state.secret is not None and (fault := state.rules.fault(state.secret)):
        raise InvalidFile(_("Its secret is not legal. {fault}", fault=fault))
    if state.day and state.secret != daily_code(state.rules, state.day):
        raise InvalidFile(_("Its secret is not that day's."))
    if state.on_the_day and (state.day or date.min).year < 1971:
        raise InvalidFile(_("It cannot have been played on its day."))
    return state


def _results(data: Json, setup: State) -> State:
    """Where a game with no stored moves says that it stands."""
    return setup._replace(
        outcome=_one_of(data, "outcome", OUTCOMES),
        clues=_clues(data, "clues"),
        computer_clues=_clues(data, "computer_clues"),
        computer_guess=_typed(data, "computer_guess", str | None),
    )


def _move(item: object) -> Move:
    if not isinstance(item, dict):
        raise InvalidFile(_('Each of "moves" must be an object.'))
    text = _typed(item, "text", str, default="")
    if len(text) > MAX_HINT_LENGTH or not text.isprintable():
        raise InvalidFile(
            _("A hint must be a line of at most {most:,} characters.", most=MAX_HINT_LENGTH)
        )
    scores = tuple(map(_score, _typed(item, "scores", list | tuple, default=())))
    picture = pictures.from_json(item["picture"]) if "picture" in item else None
    code = _typed(item, "code", str, default="")
    return Move(_one_of(item, "kind", KINDS), code, scores, text, picture)


def _clues(data: Json, key: str) -> Clues:
    items = _typed(data, key, list)
    if not all(isinstance(item, dict) for item in items):
        raise InvalidFile(_('Each of "{key}" needs a "guess", "bulls" and "cows".', key=key))
    return tuple(
        Clue(_typed(item, "guess", str), _score([item.get("bulls"), item.get("cows")]))
        for item in items
    )


def _score(pair: object) -> Score:
    if not isinstance(pair, list | tuple) or list(map(type, pair)) != [int, int]:
        raise InvalidFile(_("A score needs whole numbers of bulls and cows."))
    return Score(*pair)


def _id(data: Json, key: str) -> str:
    if not ID.fullmatch(text := _typed(data, key, str)):
        raise InvalidFile(
            _('"{key}" must be {count} of the characters 0-9 and a-f.', key=key, count=ID_LENGTH)
        )
    return str(text)


def _typed(data: Json, key: str, kind: Any, default: object = None) -> Any:
    if not isinstance(value := data.get(key, default), kind):
        raise InvalidFile(_('"{key}" is missing or of the wrong type.', key=key))
    return value


def _one_of(data: Json, key: str, choices: tuple[Any, ...]) -> Any:
    if (value := data.get(key)) not in choices:
        raise InvalidFile(
            _('"{key}" must be {choices}.', key=key, choices=listed(filter(None, choices), "or"))
        )
    return value


def _moment(data: Json, key: str) -> datetime:
    text = _typed(data, key, str)
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise InvalidFile(_('"{key}" must be a date, written year-month-day.', key=key)) from None
    # Any date can be a daily's, but not every platform can show any time in its local zone.
    if key != "day" and not 1971 <= moment.year < 3000:
        raise InvalidFile(_('"{key}" is not a time at which a game could be played.', key=key))
    return moment
