"""A game's standard input, which answers its questions."""

import getpass
import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any

from bullscows.classroom.inside import variables
from bullscows.classroom.inside.program import Program
from bullscows.classroom.inside.watch import own_frames
from bullscows.classroom.inside.world import replaced
from bullscows.classroom.protocol import RETURNED, Questions

MOST_ANSWERS_IN_A_ROW = 12  # A program that keeps asking, and never takes a guess, is stopped.
LONGEST_WORD = 12


class Keyboard(io.RawIOBase):
    """Stands in for the player: types the `entries` as guesses, and answers the other questions.

    `questions` gives the answer to each known question, or None where the next entry is to be
    typed. The program is stopped at an unknown question, or when the entries run out. If
    `questions` itself is None, a person is playing, and every question takes an entry.

    `turns` records the game: first the opening, and then what followed each entry, with the fields
    of `playing.runs.Turn`. A turn that ends at a question has the digits that the program then held
    at these `paths` or, if `paths` is None, anywhere in its memory.
    """

    def __init__(
        self,
        program: Program,
        entries: list[str],
        questions: Questions | None,
        paths: list[str] | None,
    ) -> None:
        self._program, self._entries, self._questions = program, iter(entries), questions or {}
        self._paths, self._is_a_person = paths, questions is None
        self.turns: list[dict[str, Any]] = [{"typed": "", "printed": "", "answered": []}]

    def plugged_in(self) -> AbstractContextManager[None]:
        """A context in which `input()`, `sys.stdin` and `getpass()` all read from this keyboard."""
        stream = io.TextIOWrapper(io.BufferedReader(self), "utf-8")
        streams = {"stdin": stream, "__stdin__": stream}
        return replaced({sys: streams, getpass: {"getpass": lambda prompt="": input(prompt)}})

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        line = f"{self._type()}\n".encode(errors="replace")[-len(buffer) :]
        buffer[: len(line)] = line
        return len(line)

    def _type(self) -> str:
        """Return what to type at the current question, or stop the program if there is nothing."""
        watch, frames, turn = self._program.watch, own_frames(), self.turns[-1]
        turn["printed"] += self._program.screen.take()
        watch.step()
        question = self._named({f"{at.f_code.co_filename}:{at.f_lineno}" for at in frames})
        if self._is_a_person:
            self._questions[question] = None
        answer = self._questions.get(question)
        if answer is not None and len(turn["answered"]) < MOST_ANSWERS_IN_A_ROW:
            turn["answered"].append(question)
            turn["printed"] += answer + "\n"
            return answer
        turn |= {"question": question, "digits": variables.held_by(self._program, self._paths)}
        if question not in self._questions:
            turn["words"] = [word for at in frames for word in _words(at.f_code.co_consts)]
        elif answer is None and (entry := next(self._entries, None)) is not None:
            # A secret that is drawn after the guess may be in a function that has since returned.
            if self._paths is None or any(path.startswith(RETURNED) for path in self._paths):
                watch.keep_last_calls()
            self.turns.append({"typed": entry, "printed": "", "answered": []})
            return entry
        watch.stop()

    def _named(self, lines: set[str]) -> str:
        """The name of the question that these lines of the program led to.

        A function may ask again by calling itself, which adds a line but asks the same question. So
        lines that include all those of a known question get that question's name.
        """
        name = "\n".join(sorted(lines))
        same = (known for known in self._questions if lines.issuperset(known.split("\n")))
        return name if name in self._questions else next(same, name)


def _words(constants: Iterable[object]) -> Iterator[str]:
    """The short words among a function's constants, which may be the answers that it expects.

    For example, `if again in ("y", "yes")` gives "y" and "yes".
    """
    for each in constants:
        if isinstance(each, tuple | frozenset):
            yield from sorted(_words(each))
        elif isinstance(each, str) and each.isalnum() and len(each) <= LONGEST_WORD:
            yield each
