"""What the prose of a text says about its scores. It can raise a question, but never answer one."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from operator import ne
from typing import NamedTuple

from bullscows.reader.tokens import Line, Tokens, kinds, texts
from bullscows.reader.vocabulary import NAMED, OPPOSITE, PLACES, Kind

SWAPPED = {"swap", "swapped", "reversed", "switched", "opposite"}
TERMS = {*NAMED, *PLACES, Kind.RIGHT}


class Legend(NamedTuple):
    """A sentence that speaks of scores, such as `A bull is a right digit in the right place`."""

    line: Line
    sentence: Tokens
    terms: list[Kind]  # See `terms_in`.

    @property
    def names(self) -> list[Kind]:
        """What its names usually mean, in order: PLACED for a bull, and MISPLACED for a cow."""
        return [kind for kind, _ in groupby(NAMED[kind] for kind in self.terms if kind in NAMED)]

    @property
    def places(self) -> list[Kind]:
        """What it says about places, in order: PLACED for `in the right place`."""
        return [kind for kind, _ in groupby(kind for kind in self.terms if kind in PLACES)]

    @property
    def swaps_the_names(self) -> bool:
        """Whether it gives a name the other name's meaning, or says that the two are swapped."""
        says_so = self.names and not SWAPPED.isdisjoint(texts(self.sentence))
        return bool(says_so) or any(map(ne, self.names, self.places))


def legends_in(prose: Iterable[Line]) -> list[Legend]:
    """The different sentences about scores in these lines.

    A definition may run over two lines. So a sentence that has a name but no place, or a place but
    no name, takes the terms of the next one too.
    """
    found = [
        Legend(line, sentence, terms)
        for line in {line.raw: line for line in prose if kinds(line.tokens) & TERMS}.values()
        for _, group in groupby(line.tokens, lambda token: token.text in ".!?")
        if (terms := terms_in(sentence := list(group)))
    ]
    for index, (legend, after) in enumerate(pairwise(found)):
        if len(legend.names) != len(legend.places):
            found[index] = legend._replace(terms=legend.terms + after.terms)
    return found


def unusual_order(legends: Sequence[Legend]) -> list[Line]:
    """The lines that say what a score's two numbers are, like `Scores are cows, then bulls`.

    There are none if those lines plainly say the bulls and then the cows.
    """
    lines, order = [], []
    for legend in legends:
        parts = legend.names or legend.terms
        is_a_list = len(set(parts)) > 1 and not (legend.names and legend.places)
        if is_a_list or Kind.ORDINAL in kinds(legend.sentence):
            lines.append(legend.line)
            order += parts
    return [] if list(dict.fromkeys(order)) == [Kind.PLACED, Kind.MISPLACED] else lines


def terms_in(sentence: Tokens) -> list[Kind]:
    """The names, the places and the mentions of right digits in a sentence, in order."""
    defined = {a.text for a, b in pairwise(sentence) if b.text in ("=", ":", "means", "is")}
    b_means = Kind.COWS if defined & {*"ashe"} else Kind.BULLS  # As in 1A2B and 1S2B.
    signs = {"+": Kind.BULLS, "-": Kind.COWS, "b": b_means}
    terms, is_negated = [], False
    for kind, text, _, _ in sentence:
        if len(text) == 1 and text not in defined:
            continue  # A letter or a sign is a name only where it is being defined.
        kind = Kind.PLACED if text.startswith("exact ") else signs.get(text, kind)
        if kind in TERMS:
            terms.append(OPPOSITE[kind] if is_negated and kind in PLACES else kind)
            is_negated &= kind is Kind.RIGHT  # "Not the right digit in place" is still negated.
        is_negated |= kind is Kind.NOT
    return terms
