"""The checks of the five functions that the strict assignment suggests."""

import itertools
import random
import reprlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from bullscows.classroom.findings import Doubt, Fault, Finding, Missing
from bullscows.classroom.playing import replies
from bullscows.classroom.playing.guesses import is_plain
from bullscows.classroom.playing.player import Player
from bullscows.classroom.playing.runs import trouble
from bullscows.classroom.protocol import Result
from bullscows.rules import NAMED_RULES, score
from bullscows.text.language import _, ngettext
from bullscows.text.words import visible

STRICT = NAMED_RULES["strict"]
DRAWS = 20_000  # Calls of the function that draws a secret.
ALLOWANCE = 400_000  # The work for one function. It is enough to try a quick one on every case.
TRIAL_CASES = 30  # How many cases are used to find the forms that a function takes.

Case = tuple[str, ...]  # The codes for one call.
# A form is a way to pass a code: as 1234, "1234", [1, 2, 3, 4] or ["1", "2", "3", "4"].
Form = Callable[[str], object]
FORMS: list[Form] = [int, str, lambda code: [int(digit) for digit in code], list]


@dataclass(frozen=True)
class Function:
    """The check of one function, which takes `arguments` codes and should do what `model` does.

    `produceTarget` has no model, since any legal secret is a right answer.
    """

    name: str
    arguments: int
    model: Callable[..., object] | None = None

    def __call__(self, player: Player) -> Iterator[Finding]:
        """Try the pupil's function on each case, simplest first, while the allowance lasts."""
        cases = _cases(self.arguments)
        forms = self._forms_taken(player, cases[:TRIAL_CASES])
        result = self._call(player, cases, forms)
        answers = result["answers"]
        for case, answer in zip(cases, answers, strict=False):
            if not self._is_right(case, answer):
                # JSON has made a list of any tuple.
                came = tuple(answer) if result["is_tuple"] and type(answer) is list else answer
                why = _(
                    "Called {call} and expected {expected}, but it returned {answer}.",
                    answer=visible(reprlib.repr(came)),
                    **self._asked(case, forms),
                )
                prints = answers[0] is None and self._is_printed(cases[0], result["printed"])
                yield Fault(why, cause=_("Return the answer, do not print it.") if prints else "")
                break
        if error := result.get("fault"):
            # Translators: {fault} is a place and an error, as in "Bulls.py, line 3: NameError".
            why = _(
                "Called {call} and expected {expected}, but it stopped at {fault}",
                fault=error,
                **self._asked(cases[len(answers)], forms),
            )
            yield Fault(why, code=result.get("code", ""))
        elif (
            not self.model
            and self._is_right((), answers[0])
            and answers == answers[:1] * len(answers)
        ):
            why = _(
                "{function}() should vary, but it always gave {answer}.",
                function=self.name,
                answer=_digits(answers[0]),
            )
            yield Fault(why)

    def _forms_taken(self, player: Player, cases: list[Case]) -> Sequence[Form]:
        """The form in which to pass each argument.

        Whole numbers are used if the function takes them without raising. Otherwise every choice of
        forms is tried, and the one that gets the most right answers is used.
        """
        merits: dict[Sequence[Form], tuple[int, int]] = {}
        choices = itertools.product(FORMS, repeat=self.arguments)
        for forms in sorted(choices, key=lambda forms: len(set(forms))) if self.arguments else []:
            answers = self._call(player, cases, forms)["answers"]
            right = sum(map(self._is_right, cases, answers))
            if len(cases) == (right if merits else len(answers)):
                return forms
            merits[forms] = right, len(answers)
        return max(merits, key=merits.__getitem__, default=())

    def _call(self, player: Player, cases: list[Case], forms: Sequence[Form]) -> Result:
        """Call the pupil's function on these cases, and return the job's result.

        Raises Missing if there is no such function, and a Doubt if it cannot be tried.
        """
        calls = [_arguments(case, forms) for case in cases]
        # The job starts a game first, in case the function needs what that sets up. That is skipped
        # if the start has an error, since a program that hangs there would hang in every job.
        start = player.runs.run(0, [], {}, None)
        result = player.runs.job(
            "call",
            function=self.name,
            calls=calls,
            questions=None if start.error else player.questions,
            allowance=ALLOWANCE,
        )
        if result.get("is_missing"):
            raise Missing(_("There is no function named {name}.", name=self.name))
        # The file could not be loaded, or the program needs something that the sandbox lacks.
        if "is_missing" not in result or start.needs_more:
            raise player.obstacle or Doubt(
                start.mishap().why if start.error else trouble(result["fault"])
            )
        if result.get("needs_more"):
            raise Doubt(trouble(result["fault"], needs_more=True))
        if "answers" not in result:  # The arguments do not fit the function's signature.
            why = ngettext(
                "It cannot be called with {count} argument, as the task has it.",
                "It cannot be called with {count} arguments, as the task has it.",
                self.arguments,
            )
            raise Doubt(why)
        return result

    def _is_right(self, case: Case, answer: Any) -> bool:
        """Whether an answer is right, in any fair form: "2" will do for 2, and 1 for True."""
        if not self.model:
            return is_plain(_digits(answer), STRICT)
        expected = _expected(self.model, case)
        if isinstance(expected, bool):
            return bool(answer) == expected
        if isinstance(expected, tuple):
            return isinstance(answer, list | str) and _digits(answer) == case[0]
        return answer in (expected, str(expected))

    def _is_printed(self, case: Case, printed: str) -> bool:
        """Whether the function printed the right answer to this case."""
        if not self.model:
            return any(self._is_right(case, number) for number in replies.numbers(printed))
        expected = self.model(*case)
        return replies.shows(
            printed, case[0] if isinstance(expected, tuple) else str(expected).lower()
        )

    def _asked(self, case: Case, forms: Sequence[Form]) -> dict[str, str]:
        """The call and its expected answer, as text for the message of a finding."""
        # Translators: This is the {expected} of "Called {call} and expected {expected}, but ...".
        any_secret = _("a number from 1000 to 9999 with no repeated digit")
        call = f"{self.name}({repr(_arguments(case, forms))[1:-1]})"
        return {"call": call, "expected": repr(self.model(*case)) if self.model else any_secret}


EXTRACT_DIGITS = Function("extractDigits", 1, lambda code: tuple(map(int, code)))
NO_REPEATING_DIGITS = Function("noRepeatingDigits", 1, lambda code: len(set(code)) == len(code))
PRODUCE_TARGET = Function("produceTarget", 0)
NUMBER_OF_BULLS = Function("numberOfBulls", 2, lambda one, other: score(one, other).bulls)
NUMBER_OF_COWS = Function("numberOfCows", 2, lambda one, other: score(one, other).cows)


@cache
def _cases(arguments: int) -> list[Case]:
    """The cases for a function with this many arguments.

    A few simple cases come first, to give a clear report. The rest are shuffled, so that a slow
    function, which gets only the first of them, still gets a fair sample.
    """
    draw = random.Random(0)
    numbers = [str(number) for number in draw.sample(range(1000, 10_000), 9000)]
    if arguments < 2:
        return [*zip(["1234", "1123", "1231", *numbers])] if arguments else [()] * DRAWS
    codes = [number for number in numbers if is_plain(number, STRICT)]
    simple = ["1234", "5678", "1567", "5167", "1243", "2143", "1325"]
    # Half of the pairs have the same digits shuffled, since two random codes seldom share many.
    others = [
        "".join(draw.sample(code, 4)) if n % 2 else draw.choice(codes)
        for n, code in enumerate(codes)
    ]
    pairs = [*(("1234", each) for each in simple), *zip(codes, others, strict=True)]
    return [pair for pair in pairs if is_plain(pair[1], STRICT)]


@cache
def _arguments(case: Case, forms: Sequence[Form]) -> list[object]:
    return [form(code) for form, code in zip(forms, case, strict=True)]


@cache
def _expected(model: Callable[..., object], case: Case) -> object:
    """The model's answer, which is cached because every pupil gets the same cases."""
    return model(*case)


def _digits(value: object) -> str:
    """A number, a string or a list of digits, as one string."""
    return "".join(map(str, value)) if isinstance(value, list) else str(value)
