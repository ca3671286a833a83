"""Prose that gives the names in a score, or the order of its two numbers, another meaning."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import ne

from bullscows.reader.claims import NAMED, OPPOSITE
from bullscows.reader.lines import Line
from bullscows.reader.tokens import PLACES, kinds, mentions, tokens
from bullscows.reader.vocabulary import SWAPPED, Kind
from bullscows.rules import InvalidClue

TITLE = re.compile(r"(?:cows|bulls) (?:and|&) (?:cows|bulls)(?! (?:are|first|in that))")
# A letter or a sign is a name only where it is being defined.
DEFINED = re.compile(r"(?<![\w+-])([-+a-z]|plus|minus)[\"')]? ?(?=[=:]|means|is |for |marks)")
BULL_SIGNS, COW_SIGNS = {"+", "plus", *"asher"}, {"-", "minus", *"cw"}
TERMS = {*NAMED, *PLACES, Kind.RIGHT}
SENTENCE_END = re.compile(r"[.!?](?:\s|$)")


def speaks_of_scores(text: str) -> bool:
    return bool(kinds(text) & TERMS) or mentions(SWAPPED, text)


def check_legend(prose: Sequence[Line], has_bare_numbers: bool) -> None:
    for place, sentence in _sentences(prose):
        said = _terms(sentence)
        names, places = _names_and_places(said)
        if (
            any(map(ne, names, places))
            or (mentions(SWAPPED, sentence) and mentions("bulls?|cows?|scores?", sentence))
            or (has_bare_numbers and _puts_bulls_second(said, sentence))
        ):
            raise InvalidClue(
                f"{place}: This seems to swap the usual meaning or order of a score, where bulls "
                "are in place and come first, and cows are misplaced. Remove it, and write each "
                'score like "1 in place, 2 misplaced".'
            )


def _sentences(prose: Sequence[Line]) -> Iterator[tuple[str, str]]:
    """Each line's sentences. One that defines a name by half takes in the next line too."""
    for line, below in pairwise([*prose, Line("", "", "")]):
        *whole, last = SENTENCE_END.split(line.text)
        names, places = _names_and_places(_terms(last))
        ending = SENTENCE_END.split(below.text)[0] if len(names) != len(places) else ""
        for sentence in *whole, f"{last} {ending}":
            yield line.place, sentence


def _terms(sentence: str) -> list[Kind]:
    """The names, the places and the "right digits" that it speaks of, in order."""
    b_is_cows = re.search(r"\b[ashe] ?[=:]", sentence)
    cow_signs = COW_SIGNS | {"b"} if b_is_cows else COW_SIGNS
    spelled = dict.fromkeys([*BULL_SIGNS, "b"], "bull ") | dict.fromkeys(cow_signs, "cow ")
    sentence = DEFINED.sub(lambda sign: spelled.get(sign[1], ""), TITLE.sub("", sentence))
    said, negated = [], False
    for kind, text in tokens(sentence):
        if kind in PLACES or text.startswith("exact "):
            place = NAMED.get(kind, kind)
            said.append(OPPOSITE[place] if negated else place)
        elif kind is Kind.RIGHT or (kind in NAMED and not re.fullmatch("[-+a-z]", text)):
            said.append(kind)
        negated = kind is Kind.NOT or (negated and kind not in PLACES and kind not in NAMED)
    return said


def _names_and_places(said: Sequence[Kind]) -> tuple[list[Kind], list[Kind]]:
    """The places that its names usually stand for, and the places that it gives."""
    names = groupby(NAMED[kind] for kind in said if kind in NAMED)
    places = groupby(kind for kind in said if kind in PLACES)
    return [kind for kind, _ in names], [kind for kind, _ in places]


def _puts_bulls_second(said: Sequence[Kind], sentence: str) -> bool:
    """`Cows first`, `(cows, bulls)`, or `how many are right, and how many in place`."""
    names, places = _names_and_places(said)
    order = names or (places if len(places) != 1 else [kind for kind, _ in groupby(said)])
    is_an_order = mentions("first", sentence) or (len(order) > 1 and not (names and places))
    return is_an_order and order[:1] in ([Kind.MISPLACED], [Kind.RIGHT])
