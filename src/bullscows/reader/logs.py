"""Pairing each guess with its score, which in a program's log stands on the lines below it."""

import re

from bullscows.reader.colours import find_colours
from bullscows.reader.lines import SPACED_CODE, Entry, is_like_a_score, is_score, unlabelled
from bullscows.reader.scores import figures, is_pegs
from bullscows.reader.tokens import AMOUNTS, NAMES, kinds, telling
from bullscows.reader.vocabulary import Kind
from bullscows.rules import InvalidClue
from bullscows.words import quoted

LONGEST_SCORE = 500
NUMBERED_TURN = re.compile(r"(?<!player )\b\d+\W*$")
UNFINISHED = re.compile(r"(?:[,:]|\band|\bbut)$")


class Log:
    def __init__(self, colours: int) -> None:
        self.entries: list[Entry] = []
        self.unscored: list[Entry] = []
        self.passed_over = 0
        self.waiting: Entry | None = None  # A guess that has no score yet.
        self._above: Entry | None = None  # The clue of the line above, whose score may go on.
        self._scored_below = False
        self._heading = ""
        self._colours = colours

    @property
    def lacks_a_half(self) -> bool:
        """Whether the line above was a score line with one number."""
        above = self._above if self._scored_below else None
        return above is not None and len(re.findall(r"\d", above.score)) == 1

    def add(self, entry: Entry) -> None:
        entry.heading = entry.heading or self._heading
        if waiting := self.waiting:
            if waiting.guess == entry.guess:  # The log repeats the guess.
                entry.label = waiting.label
            elif waiting.label == entry.label and NUMBERED_TURN.search(entry.label):
                self.passed_over += 1  # It was refused, since the same turn is asked again.
            else:
                self._give_up_on(waiting)
        self.waiting = entry if entry.waits else None
        if not self.waiting:
            self.entries.append(entry)
        self._above, self._scored_below = entry, False

    def pass_over(self, heading: str = "") -> None:
        self.passed_over += 1
        self._above = None
        if heading and not self.waiting:
            self._heading = heading

    def take_score(self, text: str) -> bool:
        """Give a line that is all score to the guess that waits, or to the clue above it."""
        if (entry := self.waiting) and (score := self._score_in(text)):
            self.entries.append(entry)
            self.waiting, self._above, self._scored_below = None, entry, True
        elif not entry and (entry := self._above) and self._goes_on(entry.score, text):
            score = text
        else:
            return False
        entry.add(score)
        return True

    def close(self) -> None:
        """A number that got no score is an error, unless it is the count of the clues."""
        if self.waiting:
            self._give_up_on(self.waiting)
        for entry in self.unscored:
            if entry.written != str(len(self.entries)):
                spaced = SPACED_CODE.fullmatch(entry.written)
                doubt = ", or none that can be told from its digits" if spaced else ""
                raise InvalidClue(
                    f"{entry.place}: The guess {quoted(entry.written)} has no score{doubt}. "
                    f"Write it like {'1234' if spaced else entry.guess[:22]}=1B2C, or leave it out."
                )
        self.passed_over += len(self.unscored)

    def _score_in(self, text: str) -> str:
        score = unlabelled(text)
        words = telling(score)
        if words and words[0].kind is Kind.WIN and not is_like_a_score(score):
            return words[0].text
        is_a_rule = not score.strip("- ") and self._above is None
        says_no = score.strip(".! ") == "no"  # To whether that was the secret, perhaps.
        return score if is_score(score) and not (is_a_rule or says_no) else ""

    def _goes_on(self, score: str, text: str) -> bool:
        if (
            not (is_score(text) and telling(text) and re.search(r"\w", text))
            or len(score) > LONGEST_SCORE
        ):
            return False
        if self._colours and find_colours(text, self._colours):
            return False
        if UNFINISHED.search(score) and not figures(score):
            return True
        if kinds(text) & NAMES and not (kinds(text) & AMOUNTS or text.endswith(":")):
            return self._scored_below and is_pegs(score) and is_pegs(text)
        if figures(text) and figures(score) and self._scored_below:
            raise InvalidClue("Write the two numbers of a score on one line, like 1B2C.")
        # Below a whole clue, a count may as well start a score whose guess is missing.
        return not figures(text) and (self._scored_below or telling(text)[0].kind not in AMOUNTS)

    def _give_up_on(self, entry: Entry) -> None:
        """`1 0 0` is a guess with no score, or a whole clue where codes have one digit."""
        has_score = any(figures(split.score) for split in entry.splits)
        (self.entries if has_score else self.unscored).append(entry)
