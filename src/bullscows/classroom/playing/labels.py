"""Reading a score by its labels, which are the words for bulls and for cows.

A number alone cannot say whether it counts bulls or cows. Only a label that we know can, so a score
with other labels is never read by guessing.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from bullscows.classroom.playing import replies
from bullscows.rules import BullsCowsError
from bullscows.text.score_names import SCORE_NAMES

LETTER = r"[^\W\d_]"


class Labels(NamedTuple):
    """A pattern for bulls and one for cows, in lower case. One letter is a label only by itself."""

    bulls: str
    cows: str

    @staticmethod
    def of(bulls: str, cows: str) -> "Labels":
        """A class's own labels, from their text."""
        bulls, cows = (re.escape(replies.without(word).strip()) for word in (bulls, cows))
        if not bulls or not cows or bulls == cows or re.search(r"\d", bulls + cows):
            raise BullsCowsError("The labels must be two different words or signs, with no number.")
        # The one for cows may start with the other, as "right digit" does with "right".
        return Labels(f"(?!{cows}){bulls}" if cows.startswith(bulls) else bulls, cows)


# "Bullet" and "eaten" only start like a label.
NO_LABEL = r"(?!bullet|eat(?!s?\b))"
KNOWN = [
    Labels(each.bulls if len(each.bulls) == 1 else f"{NO_LABEL}(?:{each.bulls})", each.cows)
    for each in SCORE_NAMES
    if each.used_by != "reader"
]

# Where the number stands, seen from its label. With "tally" there is none, as in "BBC".
Layout = Literal["before", "after", "above", "below", "heading", "tally"]


class Reading(NamedTuple):
    """One way to read scores. In a row under a heading, the score starts at this `column`."""

    labels: Labels
    layout: Layout
    column: int = 0

    def counts(self, reply: str) -> tuple[list[int], list[int]]:
        """The numbers that are labelled as bulls, and those labelled as cows."""
        found: tuple[list[int], list[int]] = [], []
        mentions = _mentions(reply, self.labels)
        if self.layout == "tally":
            sides = [each.side for each in mentions]
            return [sides.count(0)], [sides.count(1)]
        for one, other in pairwise(mentions) if self.layout == "heading" else ():
            if one.side != other.side and not re.search(r"[\d\n]", one.after):
                for row in _rows(reply[other.end :]):
                    if len(pair := row[self.column :][:2]) == 2:
                        found[one.side].append(pair[0])
                        found[other.side].append(pair[1])
        for each in mentions:
            near = {
                "before": replies.numbers(each.before.rpartition("\n")[2])[-1:],
                "after": replies.numbers(each.after.partition("\n")[0])[:1],
                "above": replies.numbers(each.before)[-1:],
                "below": replies.numbers(each.after)[:1],
            }
            found[each.side].extend(near.get(self.layout, []))
        return found


class Mention(NamedTuple):
    """A label in a reply, with the text from the label before it and up to the one after it."""

    side: int  # 0 for bulls and 1 for cows, as in a Score.
    before: str
    after: str
    end: int


def readings(texts: Sequence[str], own: Labels | None) -> list[Reading]:
    """Each way to read these replies, for each pair of labels that they use, in the order above."""
    whole = "\n".join(texts)
    used = [
        labels
        for labels in ([own, *KNOWN] if own else KNOWN)
        if {each.side for each in _mentions(whole, labels)} == {0, 1}
    ]
    return [
        Reading(labels, layout, column)
        for labels in used
        for layout in get_args(Layout)
        for column in range(3 if layout == "heading" else 1)
    ]


@lru_cache(maxsize=1000)
def _mentions(text: str, labels: Labels) -> list[Mention]:
    if all(len(each) == 1 and each.isalpha() for each in labels):
        words = re.finditer(rf"(?<!{LETTER})[{''.join(labels)}]+(?!{LETTER})", text)
        spots = [at for word in words for at in range(*word.span())]
        spans = [(at, at + 1, labels.index(text[at])) for at in spots]
    else:
        # A label starts a word, unless its script has no spaces between words.
        found = re.finditer(rf"(?<![a-zа-я](?=[a-zа-я]))(?:({labels.bulls})|({labels.cows}))", text)
        spans = [(*each.span(), int(each[1] is None)) for each in found]
    edges = [(0, 0, 0), *spans, (len(text), 0, 0)]
    return [
        Mention(side, text[earlier[1] : start], text[end : later[0]], end)
        for earlier, (start, end, side), later in zip(edges, spans, edges[2:], strict=False)
    ]


def _rows(text: str) -> list[list[int]]:
    """The numbers on each line after a heading, up to the next line with words."""
    first, *others = text.split("\n")
    rows = [replies.numbers(re.sub(rf".*{LETTER}", "", first))]
    for line in others:
        if re.search(LETTER, line):
            break
        rows.append(replies.numbers(line))
    return rows
