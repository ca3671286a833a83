"""Telling when guesses are those of two players, or of two games, and so about two secrets."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bullscows.reader.lines import Entry
from bullscows.reader.tokens import kinds, mentions, tokens
from bullscows.reader.vocabulary import ASIDE, PLAYER, REFUSAL, Kind
from bullscows.rules import InvalidClue

NUMBERED_SIDE = re.compile(r"\W*((?:player|team|game|puzzle) ?#?(?:\d+|[ab]|one|two))\b")
WHOSE_TURN = re.compile(
    r"(?!\W*(?:enter|make|type|input|please))"
    r"(.*(?:your|my|'s) (?:(?:turn|guess|move)(?=\W*$)|guesses|moves))"
)
LONE_WORD = re.compile(r"\W*([^\W\d]+)[^\w.!?]*$")


def heading_in(text: str) -> str:
    """The player or game that a line of prose announces: `Game 3`, `Ann's turn` or `Ann:`."""
    if side := NUMBERED_SIDE.match(text) or WHOSE_TURN.match(text):
        return side[1]
    name = LONE_WORD.match(text)
    return name[1] if name and kinds(name[1]) == {Kind.UNKNOWN} else ""


def check_one_player(entries: Sequence[Entry]) -> None:
    headed = [(entry.heading, entry) for entry in entries if entry.heading]
    for sides in headed, _by_label(entries), _by_numbering(entries):
        for (one, first), (other, second) in pairwise(sides):
            if one != other:
                raise InvalidClue(
                    f"{second.place}: Going by its label or heading, this guess is from another "
                    f"player or game than {first.place.lower()}. Keep only the clues about one "
                    "secret, written like 1234=1B2C."
                )


def _by_label(entries: Sequence[Entry]) -> list[tuple[str, Entry]]:
    sides = [(_who(entry.label), entry) for entry in entries]
    if any(mentions(PLAYER, who) for who, _ in sides):
        return sides
    sides = [(who, entry) for who, entry in sides if re.search(r"[^\W\d]", entry.label)]
    # Labels that all differ are turns: "Premier", "Deuxième", "Troisième".
    return [] if len(dict(sides)) == len(sides) > 2 else sides


def _by_numbering(entries: Sequence[Entry]) -> list[tuple[str, Entry]]:
    """The first numbered label comes again, among others: `Joueur 1`, `Joueur 2`, `Joueur 1`."""
    numbered = [entry for entry in entries if re.search(r"\d", entry.label)]
    firsts = [entry for entry in numbered if entry.label == numbered[0].label]
    return [(entry.place, entry) for entry in firsts] if len(firsts) < len(numbered) else []


def _who(label: str) -> str:
    """What a label holds besides the usual words and numbers."""
    players = re.findall(rf"\b(?:{PLAYER})\b", re.sub(r"\b(?:i|me)\b(?![.)])", "my", label))
    letter = re.findall(r"^\W*([a-z])\s*:", label)
    rest = tokens(re.sub(rf"\b(?:{ASIDE}|{REFUSAL}|[ivx]+|\w)\b", " ", label))
    names = [text for kind, text in rest if kind is Kind.UNKNOWN and text[0].isalpha()]
    return " ".join(players or letter or names)
