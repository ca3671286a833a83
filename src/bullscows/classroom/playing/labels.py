"""Reading a score by its labels, which are the words for bulls and for cows.

A number alone cannot say whether it counts bulls or cows. Only a known label can, so the marker
never guesses at the meaning of a score with other labels.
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
    """A regular expression for the label of bulls, and one for the label of cows, in lower case.

    Labels of one letter each count only in a word made of those letters, as in "1a2b" or "bbc".
    """

    bulls: str
    cows: str

    @staticmethod
    def of(bulls: str, cows: str) -> "Labels":
        """The labels for a class's own words, as the teacher gave them."""
        bulls, cows = (re.escape(replies.without(word).strip()) for word in (bulls, cows))
        if not bulls or not cows or bulls == cows or re.search(r"\d", bulls + cows):
            raise BullsCowsError("The labels must be two different words or signs, with no number.")
        # The label for cows may start with the label for bulls, as "right digit" does with "right".
        return Labels(f"(?!{cows}){bulls}" if cows.startswith(bulls) else bulls, cows)


# A label may be the start of a word, but "bullet" and "eaten" do not mean "bull" and "eat".
NO_LABEL = r"(?!bullet|eat(?!s?\b))"
KNOWN = [
    Labels(each.bulls if len(each.bulls) == 1 else f"{NO_LABEL}(?:{each.bulls})", each.cows)
    for each in SCORE_NAMES
    if each.used_by != "reader"
]

# Where a number stands, seen from its label: "before" as in "2 bulls", "after" as in "bulls: 2", on
# a line "above" or "below", or in a table whose "heading" has both labels. A "tally" has no
# numbers, and repeats each label instead, as in "BBC".
Layout = Literal["before", "after", "above", "below", "heading", "tally"]


class Reading(NamedTuple):
    """One way to read scores: a pair of labels, and where the numbers stand beside them.

    In a table, `column` says how many other numbers, such as the turn, come before a row's score.
    """

    labels: Labels
    layout: Layout
    column: int = 0

    def counts(self, reply: str) -> tuple[list[int], list[int]]:
        """The numbers in a reply that are labelled as bulls, and those labelled as cows."""
        found: tuple[list[int], list[int]] = [], []
        mentions = _mentions(reply, self.labels)
        if self.layout == "tally":
            sides = [each.side for each in mentions]
            return [sides.count(0)], [sides.count(1)]
        for one, other in pairwise(mentions) if self.layout == "heading" else ():
            # A heading has both labels on one line, with no number between them.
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
    """One label in a reply, with the text on each side of it as far as the neighbouring label."""

    side: int  # 0 for bulls and 1 for cows, as in a Score.
    before: str
    after: str
    end: int  # Where the label ends in the reply.


def readings(texts: Sequence[str], own: Labels | None) -> list[Reading]:
    """Every way to read these replies, for each pair of labels of which both appear in them.

    The class's `own` labels come first, and then the known ones in the order of `KNOWN`.
    """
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
    """Each use of either label in the text, in order."""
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
    """The numbers in each row of a table, given the text that follows its heading's labels.

    Any numbers that end the heading's own line are a row. The next line with words ends the table.
    """
    first, *others = text.split("\n")
    rows = [replies.numbers(re.sub(rf".*{LETTER}", "", first))]
    for line in others:
        if re.search(LETTER, line):
            break
        rows.append(replies.numbers(line))
    return rows
