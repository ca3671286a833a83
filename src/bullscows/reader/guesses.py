"""Where the guesses stand in a line: plain, spaced out or in colours, and one to a piece."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from bullscows.reader.tokens import Line, Token, Tokens, kinds, meaningful, texts, words
from bullscows.reader.vocabulary import AMOUNTS, DISCS, FIGURES, OTHER_COLOURS, Kind
from bullscows.text.colours import DIGIT_OF_NAME, digits_of

SHORTEST_CODE = 3  # A shorter number may be a count.
GAPS = {*"-,;|/[]()'\"\t", "and"}
COLOUR_NAMES = {*DIGIT_OF_NAME, *OTHER_COLOURS, *DISCS}
MAX_GAP = 4  # In tokens, as in ['R', 'G'].
SENTENCE_ENDS = ".!?;。"
NUMBERING = re.compile(r"[\W]*?(?:(?:[^\W\d]+ )?(?:[#.] )?\d+ [-:.)\]]|\w [.)])(?= |$)")


class GuessForm(NamedTuple):
    """What the rules say of a guess, before any is read."""

    length: int | None
    colours: str  # The digits that colours may stand for, if any.


class Piece(NamedTuple):
    """A line, or as much of it as belongs to one guess."""

    line: Line
    code: int | None = None  # The place of its guess among its tokens.
    is_crowded: bool = False  # Whether nothing parts it from the guess beside it.


def pieces_of(line: Line, form: GuessForm, lengths: Counter[int]) -> Iterator[Piece]:
    """The line, cut so that no piece has two guesses.

    `lengths` counts the codes of the text so far. Of a line's codes, those of the commonest
    length are its guesses.
    """
    tokens = with_codes(line, form)
    codes = {index: len(each.text) for index, each in enumerate(tokens) if each.kind is Kind.CODE}
    lengths.update(codes.values())
    length = max(codes.values(), key=lambda n: (n == form.length, lengths[n], n), default=0)
    places = [index for index in codes if codes[index] == length]
    places = [at for at in places if Kind.DOUBT not in kinds(tokens[at - 1 : at])] or places
    is_a_list = places and Kind.ASIDE in kinds(tokens) and not words(tokens[places[0] :])
    if len(places) < 2 or is_a_list:
        yield Piece(line.piece(tokens), places[0] if places else None)
        return
    first, *cuts = (_cut(tokens, before + 1, at) for before, at in pairwise([-1, *places]))
    starts = [first or 0, *(cut or at for cut, at in zip(cuts, places[1:], strict=True))]
    if first:
        yield Piece(line.piece(tokens[:first]))
    for at, (start, end) in zip(places, pairwise([*starts, len(tokens)]), strict=True):
        yield Piece(line.piece(tokens[start:end]), at - start, is_crowded=None in cuts)


def _cut(tokens: Tokens, start: int, code: int) -> int | None:
    """Where the clue of a code begins, at `start` or later: at its number, or its sentence."""
    follows_a_comma = tokens[code - 1].text == "," and tokens[code - 1].end < tokens[code].start
    if follows_a_comma or texts(tokens[code + 1 : code + 2]) == ["="]:
        return code
    ends = [at for at in range(start, code) if tokens[at].text in SENTENCE_ENDS]
    if code - 2 >= start and numbering_of(tokens[code - 2 : code]):
        is_apart = not meaningful(tokens[max(code - 3, start) : code - 2])  # Not "... 2 cows 1."
        return code - 2 if is_apart else code
    return ends[-1] + 1 if ends else None


def numbering_of(tokens: Tokens) -> Tokens:
    """The tokens that number a line: `2.`, `b)`, `S1:` or `Essai 2 -`, after any bullet."""
    match = NUMBERING.match(" ".join(texts(tokens[:8])))
    return tokens[: match[0].count(" ") + 1] if match else ()


def with_codes(line: Line, form: GuessForm) -> Tokens:
    """The tokens of a line, with each guess as one token of digits however it was written."""
    tokens = line.tokens
    if Kind.DIGIT in kinds(tokens):
        tokens = _joined(line, lambda token: token.text if token.kind is Kind.DIGIT else "", None)
    if form.colours and not is_palette(tokens):
        tokens = _joined(line.piece(tokens), lambda token: _colour(line, token, form), form.length)
    if kinds(tokens) & FIGURES and Kind.CODE not in kinds(tokens):
        return [_as_short_code(tokens, index) for index in range(len(tokens))]
    return tokens


def _joined(line: Line, digits: Callable[[Token], str], length: int | None) -> Tokens:
    """Its tokens, with each evenly spaced run of those that stand for digits made into a code."""
    tokens, joined, index = line.tokens, list[Token](), 0
    while index < len(tokens):
        first, last, code, gaps = tokens[index], index, digits(tokens[index]), set[str]()
        ahead = index + 1
        while code and len(code) != length and ahead < min(len(tokens), last + MAX_GAP + 2):
            if more := digits(tokens[ahead]):
                gaps.add(line.whole[tokens[last].end : tokens[ahead].start])
                if len(gaps) > 1 and not length:
                    break
                code, last = code + more, ahead
            elif tokens[ahead].text not in GAPS:
                break
            ahead += 1
        # After a guess, BBBB is its score.
        is_score = length and Kind.CODE in kinds(meaningful(joined[-MAX_GAP:])[-1:])
        is_whole = len(code) == length and _is_one_guess(line, index, last)
        if (is_whole if length else len(code) >= SHORTEST_CODE) and not is_score:
            first, index = Token(Kind.CODE, code, first.start, tokens[last].end), last
        joined.append(first)
        index += 1
    return joined


def _is_one_guess(line: Line, first: int, last: int) -> bool:
    """Whether these colours are written alike. In `RBG BWW`, the fourth is a part of the score."""
    tokens = line.tokens
    colours = [token for token in tokens[first : last + 1] if token.text not in GAPS]
    if len(colours) == 1 or not (len(colours[-1].text) == 1 and colours[-1].text.isascii()):
        return True
    rest = line.whole[colours[-1].end : colours[-1].end + 1]
    gaps = {line.whole[a.end : b.start].strip() or a.end < b.start for a, b in pairwise(colours)}
    return not rest.isalpha() and len(gaps) == 1 and all(len(each.text) == 1 for each in colours)


def _colour(line: Line, token: Token, form: GuessForm) -> str:
    """The digits for a colour, or for initials. A word with one capital, as `Oro`, is a word."""
    digits = digits_of(DISCS.get(token.text, token.text)) or ""
    is_word = len(digits) > 1 and line.whole[token.start : token.end].istitle()
    return "" if token.text[0].isdecimal() or is_word or digits.strip(form.colours) else digits


def _as_short_code(tokens: Tokens, index: int) -> Token:
    """One or two digits are a guess in `12=1B0C` and in `12 1 0`."""
    token, rest = tokens[index], tokens[index + 1 : index + 4]
    is_set_off = texts(rest[:1]) == ["="] or (index == 0 and len(token.text) == 2)
    if token.kind in FIGURES and is_set_off and kinds(meaningful(rest)[:1]) & AMOUNTS:
        return token._replace(kind=Kind.CODE)
    return token


def is_palette(tokens: Tokens) -> bool:
    """Whether it lists the six colours, as the rules of a game do."""
    return len({digits_of(word) for word in words(tokens)} & {*"123456"}) == 6


def has_colours(tokens: Tokens) -> bool:
    """Whether it has enough colours to be a guess, besides those of a score's pegs."""
    named = [text for text in texts(tokens) if text in COLOUR_NAMES]
    is_a_guess = len(named) >= SHORTEST_CODE and {*named} - {"black", "white", "red"}
    return bool(is_a_guess) and not is_palette(tokens)
