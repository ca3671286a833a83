"""The result of reading an input, and the words with which it is repeated to the person."""

from dataclasses import dataclass, field

from bullscows.reader.tokens import Line
from bullscows.rules import Clue, Rules, Score
from bullscows.text.colours import COLOURS, colour_name
from bullscows.text.language import _, ngettext
from bullscows.text.words import listed, paragraph


@dataclass(frozen=True)
class Reading:
    """The rules and the clues of an input, and the lines that were passed over."""

    rules: Rules
    clues: list[Clue]
    unused: list[Line] = field(default_factory=list)
    coloured: bool = False  # Whether the guesses came in colours.
    encoding_note: str = ""  # Said if a wrong guess at the encoding may be why a line is unused.

    def colours(self, code: str) -> str:
        """`red red blue yellow` for 1124, if the guesses came in colours."""
        has_names = self.coloured and set(code) <= set(COLOURS)
        return " ".join(map(colour_name, code)) if has_names else ""

    def spell(self, code: str) -> str:
        """A code, followed by its colours if the guesses came in colours."""
        return f"{code} ({names})" if (names := self.colours(code)) else code

    @property
    def setting(self) -> str:
        """The rules, in sentences."""
        rules = self.rules
        sentences = [_("The secret: {code}.", code=rules.code_in_words)]
        if rules.max_guesses:
            sentences.append(
                ngettext(
                    "You have {count:,} guess in all.",
                    "You have {count:,} guesses in all.",
                    rules.max_guesses,
                )
            )
        if rules.hard:
            sentences.append(_("Hard mode: each guess must fit every clue."))
        if self.coloured:
            sentences.append(_("As digits, {colours}.", colours=colour_key(rules.digits)))
        return paragraph(sentences)

    @property
    def passed_over(self) -> list[Line]:
        """The unused lines to show, each once. Those with digits may be clues, and come first."""
        firsts = {line.raw: line for line in reversed(self.unused)}
        worded = (line for line in reversed(firsts.values()) if any(map(str.isalnum, line.raw)))
        return sorted(worded, key=lambda line: (not any(map(str.isdecimal, line.raw)), line.number))


def colour_key(digits: str) -> str:
    """`red is 1, blue is 2` and so on, for these digits."""
    return listed(
        _("{colour} is {digit}", colour=colour_name(digit), digit=digit) for digit in digits
    )


def unmistakably(score: Score) -> str:
    """A score in words that mean the same in every version of the game."""
    return _("{bulls} in place, {cows} misplaced", bulls=score.bulls, cows=score.cows)
