"""Finding all the digits in a program's memory, among which is its secret.

Each place in memory is named by a path: a variable, and then the index of each part on the way down
from it. So `main.game/2/0` is part 0 of part 2 of the variable `game` in the function `main`. The
garbage collector knows the parts of every object, so a secret is found in a closure, a generator or
a class just as it is in a list.
"""

import gc
import re
from collections import deque
from contextlib import suppress
from itertools import islice
from types import CodeType, FrameType, ModuleType
from typing import Any

from bullscows.classroom.inside.program import Program
from bullscows.classroom.inside.watch import own_frames
from bullscows.classroom.protocol import RETURNED, Digits

MOST_PLACES, MOST_PARTS = 3000, 30  # The most places searched in all, and parts of one object.
MOST_DIGITS = 12  # Enough for a shuffle of all ten digits, whose first few are the secret.
SPELT = re.compile(rf"\W{{0,4}}([0-9]\W{{0,4}}){{1,{MOST_DIGITS}}}")  # As in "1958" or "1 9 5 8".


def held_by(program: Program, paths: list[str] | None) -> dict[str, Digits]:
    """The digits that the program holds at each of these paths, by path.

    If `paths` is None, all its variables are searched, and the places that are fewest steps from a
    variable come first.
    """
    modules = program.modules()
    scopes = {name: vars(module) for name, module in modules.items()}
    for frame in reversed(own_frames()):
        if frame.f_locals is not frame.f_globals:
            scopes[frame.f_code.co_qualname] = frame.f_locals
    for code, frame in program.watch.last_calls.items():
        if code.co_filename in {each.__file__ for each in modules.values()}:
            scopes[RETURNED + code.co_qualname] = frame.f_locals
    named = {f"{scope}.{name}": each for scope in scopes for name, each in scopes[scope].items()}
    places = _everything(named, {*modules}) if paths is None else _followed(named, paths)
    return {path: found for path in places if (found := _digits(places[path])) is not None}


def _everything(variables: dict[str, object], own_modules: set[str]) -> dict[str, object]:
    """Every value that can be reached from these variables, by path, in breadth-first order."""
    places, opened, waiting = dict[str, object](), set[int](), deque(variables.items())
    while waiting and len(places) < MOST_PLACES:
        path, value = waiting.popleft()
        if _is_foreign(value, own_modules):
            continue
        places[path] = value
        if id(value) not in opened and _digits(value) is None:
            opened.add(id(value))
            waiting += ((f"{path}/{number}", part) for number, part in enumerate(_parts(value)))
    return places


def _followed(variables: dict[str, object], paths: list[str]) -> dict[str, object]:
    """The value at each of these paths. A path that leads nowhere is left out."""
    places = {}
    for path in paths:
        name, *numbers = path.split("/")
        with suppress(LookupError):
            value = variables[name]
            for number in numbers:
                value = _parts(value)[int(number)]
            places[path] = value
    return places


def _is_foreign(value: object, own_modules: set[str]) -> bool:
    """Whether a value is a module, a library's class, or other machinery of Python or the marker.

    The search does not enter these, since they lead to almost every object in the interpreter.
    """
    if isinstance(value, type):
        return value.__module__ not in own_modules
    is_module = isinstance(value, ModuleType) or (type(value) is dict and "__spec__" in value)
    is_ours = str(type(value).__module__).startswith("bullscows.")
    return is_module or is_ours or isinstance(value, CodeType | FrameType)


def _parts(value: Any) -> list[object]:
    """The first few things that an object holds. A dict has two: its keys, and its values."""
    # Dicts, lists, tuples and bytes are read directly, since the garbage collector skips keys that
    # are strings, gives items backwards, and does not see single bytes.
    if type(value) is dict:
        return [[*islice(value, MOST_PARTS)], [*islice(value.values(), MOST_PARTS)]]
    if type(value) in (list, tuple):
        return [*value[:MOST_PARTS]]
    with suppress(TypeError, ValueError, NotImplementedError):
        return [chr(n) if n in b"0123456789" else n for n in memoryview(value)[:MOST_PARTS]]
    return [*gc.get_referents(value)[:MOST_PARTS]]


def _digits(value: object) -> Digits | None:
    """The digits in a value, or None if it could not be a code or a part of one.

    The number 1958 gives 1958, the string "1 9 5 8" gives "1958", and a collection such as [1, 9,
    5, 8] gives ["1", "9", "5", "8"].
    """
    if isinstance(value, int):
        return int(value) if type(value) is not bool and 0 <= value < 10**MOST_DIGITS else None
    if isinstance(value, str):
        return re.sub(r"\W", "", value) if SPELT.fullmatch(value) else None
    # The garbage collector counts an object's class among its parts.
    parts = [part for part in _parts(value) if not isinstance(part, type)]
    if not 1 < len(parts) <= MOST_DIGITS or not all(isinstance(each, int | str) for each in parts):
        return None
    items = [str(_digits(part)) for part in parts]
    # An item may have two digits, since randint(0, 10) is a common slip. An item with no digits has
    # become "None", which is too long.
    return items if all(len(item) <= 2 for item in items) else None
