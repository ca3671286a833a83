"""Trying the assignment's five functions. This runs in the pupil's process."""

import ast
import inspect
import itertools
import random
import reprlib
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, Literal, NamedTuple

from bullscows.analysis.tracebacks import describe_error
from bullscows.classroom.child import Host
from bullscows.rules import NAMED_RULES, score
from bullscows.solver.tree import every_code
from bullscows.words import plural, visible

STRICT = NAMED_RULES["strict"]
ARGUMENTS = {
    "extractDigits": 1,
    "noRepeatingDigits": 1,
    "produceTarget": 0,
    "numberOfBulls": 2,
    "numberOfCows": 2,
}
DRAWS = 20_000
SECONDS_FOR_CASES = 2  # Of the processor. Only a very slow function is tried on fewer than all.
CLOCK_TICK = 1.1  # Seconds. A program that seeds from the clock draws the same for this long.
LEGAL_SECRET = "a number from 1000 to 9999 with no repeated digit"

Form = Callable[[str], object]
FORMS: list[Form] = [int, str, lambda code: [int(digit) for digit in code], list]


class Check(NamedTuple):
    name: str
    verdict: Literal["pass", "fail", "missing", "not tried"]
    why: str = ""

    @staticmethod
    def of(name: str, faults: Iterable[str | None]) -> "Check":
        """A check that fails with the first of these faults, if there is one."""
        why = next(filter(None, faults), "")
        return Check(name, "fail" if why else "pass", why)

    @property
    def passed(self) -> bool | None:
        return {"pass": True, "fail": False}.get(self.verdict)


def try_function(host: Host, name: str) -> Check:
    """Check a function, as the last game left it."""
    _finish_defining(host)
    if not callable(function := getattr(host.module, name, None)):
        return Check(name, "missing", f"There is no function named {name}.")
    try:
        inspect.signature(function).bind(*range(ARGUMENTS[name]))
    except TypeError:
        wanted = plural(ARGUMENTS[name], "argument")
        return Check(name, "not tried", f"It cannot be called with {wanted}, as the task has it.")
    calls = _Calls(host, name, function)
    return Check.of(name, calls.bad_draws() if name == "produceTarget" else calls.wrong_answers())


def _finish_defining(host: Host) -> None:
    """Add the imports, functions and constants that the program stopped short of."""
    reached = dict(vars(host.module))
    for node in ast.parse(host.source, host.path).body:
        calls = any(isinstance(part, ast.Call) for part in ast.walk(node))
        if isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef) or (
            isinstance(node, ast.Assign) and not calls
        ):
            with suppress(Exception, SystemExit):
                exec(compile(ast.Module([node], []), host.path, "exec"), vars(host.module))
    vars(host.module).update(reached)


class _Calls:
    """Calls of one function, and what is wrong with them."""

    def __init__(self, host: Host, name: str, function: Callable[..., object]) -> None:
        self._host, self._name, self._function = host, name, function
        self._deadline = time.process_time() + SECONDS_FOR_CASES

    def bad_draws(self) -> Iterator[str]:
        drawn: set[str] = set()
        for count in range(DRAWS):
            if is_last := count == DRAWS - 1 or time.process_time() > self._deadline:
                threading.Event().wait(CLOCK_TICK if len(drawn) == 1 else 0)
            tried, result = self._call()
            if STRICT.fault(code := _digits(result)):
                yield _wrong(tried, LEGAL_SECRET, result)
            drawn.add(code)
            if is_last:
                break
        if len(drawn) == 1:
            yield f"Called {tried} many times and expected it to vary, but it was always {code}."

    def wrong_answers(self) -> Iterator[str]:
        """Simplest first."""
        cases = _cases(ARGUMENTS[self._name])
        forms = self._forms_taken(cases[:: len(cases) // 50])
        for codes in itertools.takewhile(lambda _: time.process_time() < self._deadline, cases):
            tried, result = self._call(codes, forms)
            if not _agrees(result, expected := _expected(self._name, *codes)):
                yield _wrong(tried, repr(expected), result)

    def _forms_taken(self, cases: list[tuple[str, ...]]) -> Sequence[Form]:
        """Whole numbers, unless they make it raise and strings or lists do better."""
        merits: dict[Sequence[Form], tuple[int, int]] = {}
        choices = itertools.product(FORMS, repeat=len(cases[0]))
        for forms in sorted(choices, key=lambda forms: len(set(forms))):
            results = {codes: self._call(codes, forms)[1] for codes in cases}
            answered = sum(not isinstance(each, BaseException) for each in results.values())
            right = sum(_agrees(results[codes], _expected(self._name, *codes)) for codes in cases)
            if len(cases) == (right if merits else answered):
                return forms
            merits[forms] = right, answered
        return max(merits, key=merits.__getitem__)

    def _call(self, codes: Sequence[str] = (), forms: Sequence[Form] = ()) -> tuple[str, object]:
        """The call as it would be written, and what it returned or raised."""
        arguments = [form(code) for form, code in zip(forms, codes, strict=True)]
        self._host.step(tried := f"{self._name}({repr(arguments)[1:-1]})")
        try:
            result = self._function(*arguments)
            return tried, list(result) if isinstance(result, Iterator) else result
        except (Exception, SystemExit) as error:
            return tried, error


@cache
def _cases(arguments: int) -> list[tuple[str, ...]]:
    if arguments == 1:
        return [("1234",), *((str(number),) for number in range(1000, 10_000))]
    codes, draw = every_code(STRICT), random.Random(0)
    pairs = [("1234", code) for code in sorted(codes, key=lambda code: (code < "1234", code))]
    for code in codes:
        others = "".join(draw.sample(code, 4)), draw.choice(codes)
        pairs += [(code, other) for other in others if other[0] != "0"]
    return list(pairs)


def _expected(name: str, code: str, other: str = "") -> object:
    if name == "extractDigits":
        return tuple(map(int, code))
    if name == "noRepeatingDigits":
        return len(set(code)) == len(code)
    bulls, cows = score(code, other)
    return bulls if name == "numberOfBulls" else cows


def _agrees(result: Any, expected: object) -> bool:
    if isinstance(result, BaseException):
        return False
    if isinstance(expected, bool):
        return bool(result) == expected
    if isinstance(expected, tuple):
        return isinstance(result, Iterable) and _digits(result) == _digits(expected)
    return result in (expected, str(expected))


def _digits(value: object) -> str:
    """A number, a string or a list of digits, as one string."""
    return "".join(map(str, value)) if isinstance(value, Iterable) else str(value)


def _wrong(tried: str, expected: str, result: object) -> str:
    came = f"it returned {visible(reprlib.repr(result))}."
    if isinstance(result, BaseException):
        came = f"it stopped at {describe_error(result, tried)}"
    elif result is None:
        came += " Return the answer, do not print it."
    return f"Called {tried} and expected {expected}, but {came}"
