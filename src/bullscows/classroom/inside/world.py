"""The clock, the random numbers and the terminal that a game gets.

All chance comes from one seed, so a game can be played again with its secret known. The clock is a
pretend one, which `time.sleep` moves on without waiting. Commands for a terminal or a notebook,
such as `os.system("cls")`, do nothing.
"""

import builtins
import datetime
import itertools
import os
import random
import signal
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

TICK = 0.013  # Seconds that pass whenever the clock is read, so that a loop can wait on it.
TERMINAL_COMMANDS = {"clear", "cls", "color", "title", "chcp", "pause"}


def _ignore(*_: object, **__: object) -> None:
    pass


NOTEBOOK = SimpleNamespace(**dict.fromkeys(["run_line_magic", "magic", "system"], _ignore))
# The interpreter lacks these modules, which a game imports only to tidy a terminal or a notebook.
STAND_INS = {
    "readline": SimpleNamespace(),
    "IPython": SimpleNamespace(get_ipython=lambda: NOTEBOOK),
    "IPython.display": SimpleNamespace(clear_output=_ignore, display=print),
}
# The library's own functions, for their replacements to call.
_seed, _localtime, _strftime = random.seed, time.localtime, time.strftime
_run, _permutations, _product = subprocess.run, itertools.permutations, itertools.product


class World:
    """The random numbers and the clock of one game, all drawn from its seed."""

    def __init__(self, seed: int) -> None:
        self.chance = random.Random(f"world {seed}")
        # Each string gets a random rank, by which `Shuffled` orders the strings of a set.
        self.ranks: dict[str, float] = defaultdict(self.chance.random)
        self.now = self.chance.uniform(1.7e9, 1.8e9)


_world = World(0)


@contextmanager
def replaced(changes: dict[Any, dict[str, Any]]) -> Iterator[None]:
    """Set these attributes of these modules during the block, and put the old values back after."""
    before = {
        module: {name: vars(module).get(name) for name in changes[module]} for module in changes
    }
    for module, attributes in changes.items():
        vars(module).update(attributes)
    try:
        yield
    finally:
        for module, attributes in before.items():
            vars(module).update(attributes)


@contextmanager
def seeded_world(seed: int) -> Iterator[None]:
    """During the block, give the standard library the chance and the clock of this seed's game."""
    global _world
    _world = World(seed)
    _seed(seed)
    sys.modules.update(STAND_INS)  # type: ignore[arg-type]
    with replaced(CHANGES):
        yield


def counted(items: Iterable[Any]) -> Iterator[Any]:
    """The same items, from a loop whose rounds count as the program's work."""
    for item in items:  # noqa: UP028  With `yield from` there would be no rounds to count.
        yield item


def _sleep(seconds: float) -> None:
    _world.now += seconds


def _clock() -> float:
    _sleep(TICK)
    return _world.now


def _or_chance(seed: Any) -> Any:
    """The seed that the program gave or, for None, one drawn from the game's own chance."""
    return _world.chance.random() if seed is None else seed


def _run_unless_for_a_terminal(args: Any, **options: Any) -> Any:
    """`subprocess.run`, except that a command such as "clear" succeeds without being run."""
    words = args.split() if isinstance(args, str) else args
    if TERMINAL_COMMANDS.isdisjoint(map(str, words)):
        return _run(args, **options)
    return subprocess.CompletedProcess(args, 0, "", "")


class SeededRandom(random.Random):
    """Replaces `random.Random`, which would take a seed from the system if it were given none."""

    def seed(self, a: Any = None, version: int = 2) -> None:
        super().seed(_or_chance(a), version)


class Moment(datetime.datetime):
    """Replaces `datetime.datetime`, so that `now()` reads the game's clock."""

    @classmethod
    def now(cls, tz: datetime.tzinfo | None = None) -> "Moment":
        return cls.fromtimestamp(_clock(), tz)


class Shuffled(set[Any]):
    """Replaces `set`, so that the order of a set of strings depends on the game's seed.

    Python orders a set's strings differently at each start, and some games draw their secret that
    way, as with `list(set("0123456789"))[:4]`. This interpreter is not started anew for each game,
    so such a game would otherwise always get the same secret.
    """

    def __iter__(self) -> Iterator[Any]:
        items = [*super().__iter__()]
        if any(type(item) is not str for item in items):
            return iter(items)
        # They are sorted first, since this interpreter's own order must not decide their ranks.
        return iter(sorted(sorted(items), key=_world.ranks.__getitem__))

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"

    def pop(self) -> Any:
        item = next(iter(self)) if self else super().pop()
        self.remove(item)
        return item


CLOCKS = ["time", "monotonic", "perf_counter", "process_time"]
# What `seeded_world` replaces, by module.
CHANGES: dict[Any, dict[str, object]] = {
    builtins: {"set": Shuffled, "get_ipython": lambda: NOTEBOOK},
    datetime: {"datetime": Moment},
    itertools: {
        "permutations": lambda *given, **named: counted(_permutations(*given, **named)),
        "product": lambda *given, **named: counted(_product(*given, **named)),
    },
    os: {
        "urandom": lambda size: _world.chance.randbytes(size),
        "system": lambda _: 0,
        "get_terminal_size": lambda *_: os.terminal_size((80, 24)),
        "_exit": sys.exit,
    },
    random: {
        "Random": SeededRandom,
        "_urandom": lambda size: _world.chance.randbytes(size),
        "seed": lambda a=None, version=2: _seed(_or_chance(a)),
    },
    signal: {"signal": _ignore},
    subprocess: {
        "run": _run_unless_for_a_terminal,
        "call": lambda args, **options: _run_unless_for_a_terminal(args, **options).returncode,
    },
    time: {
        "sleep": _sleep,
        "localtime": lambda moment=None: _localtime(moment or _clock()),
        "strftime": lambda form, moment=None: _strftime(form, moment or time.localtime()),
        "ctime": lambda moment=None: time.asctime(time.localtime(moment)),
        **dict.fromkeys(CLOCKS, _clock),
        **{f"{name}_ns": lambda: int(_clock() * 1e9) for name in CLOCKS},
    },
}
