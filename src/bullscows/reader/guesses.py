"""The codes in a line, whether they are plain, spaced out or in colours."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from bullscows.reader.choice import RuleChoice
from bullscows.reader.tokens import Line, Token, Tokens, kinds, meaningful, texts, tokenise, words
from bullscows.reader.vocabulary import AMOUNTS, DISCS, FIGURES, OTHER_COLOURS, Kind
from bullscows.rules import ALL_DIGITS
from bullscows.text.colours import DIGIT_OF_NAME, colours_of, digits_of
from bullscows.text.words import tidy

SHORTEST_CODE = 3  # A shorter number may be a count.
GAPS = {*"-,;|/[]()'\"\t", "and"}  # What may stand between the digits or colours of one guess.
MAX_GAP = 4  # So many of those may stand together, as in ['R', 'G'].
COLOUR_NAMES = {*DIGIT_OF_NAME, *OTHER_COLOURS, *DISCS}
SENTENCE_ENDS = ".!?;。"
# It is matched against a line's tokens, with a space between each two.
NUMBERING = re.compile(r"[\W]*?(?:(?:[^\W\d]+ )?(?:[#.] )?\d+ [-:.)\]]|\w [.)])(?= |$)")


class GuessForm(NamedTuple):
    """What the chosen rules say about a guess, before any has been read."""

    length: int | None
    colours: str  # The digits that colours may stand for. Empty if colours are not read.

    @staticmethod
    def of(choice: RuleChoice) -> "GuessForm":
        colours = "".join(colours_of(choice.digits or ALL_DIGITS, repeats=True))
        # Pegs may follow a guess in colours, so only its length tells where it ends.
        return GuessForm(choice.rules().length if colours else choice.length, colours)


class Piece(NamedTuple):
    """A line, or as much of it as belongs to one guess."""

    line: Line
    code: int | None = None  # The index of its guess among its tokens.
    is_crowded: bool = False  # Whether nothing shows where one clue of its line ends.


def pieces_of(line: Line, form: GuessForm, lengths: Counter[int]) -> Iterator[Piece]:
    """The line, cut so that no piece has two guesses: `1234 1B2C; 5678 0B1C` is two pieces.

    `lengths` counts the lengths of the text's codes so far, and this line's are added to it.
    """
    tokens = with_codes(line, form)
    guesses = _guess_indexes(tokens, form, lengths)
    if len(guesses) < 2:
        yield Piece(line.piece(tokens), guesses[0] if guesses else None)
        return
    first, *cuts = (_clue_start(tokens, before + 1, at) for before, at in pairwise([-1, *guesses]))
    starts = [first or 0, *(cut or at for cut, at in zip(cuts, guesses[1:], strict=True))]
    if first:  # A sentence stands before the first clue.
        yield Piece(line.piece(tokens[:first]))
    for at, (start, end) in zip(guesses, pairwise([*starts, len(tokens)]), strict=True):
        yield Piece(line.piece(tokens[start:end]), at - start, is_crowded=None in cuts)


def with_codes(line: Line, form: GuessForm) -> Tokens:
    """The tokens of a line, with `6-8-2` or `red blue green` made into one token of digits."""
    tokens = line.tokens
    if Kind.DIGIT in kinds(tokens):
        tokens = _joined(line, lambda token: token.text if token.kind is Kind.DIGIT else "", None)
    if form.colours and not _is_palette(tokens):
        tokens = _joined(line.piece(tokens), lambda token: _colour(line, token, form), form.length)
    if kinds(tokens) & FIGURES and Kind.CODE not in kinds(tokens):
        return [_as_short_code(tokens, index) for index in range(len(tokens))]
    return tokens


def digits_in(guess: str, form: GuessForm) -> str:
    """A guess that was typed by itself, as digits. If it is no code, it is returned as it is."""
    said = meaningful(with_codes(Line(0, guess, tokenise(guess)), form))
    return said[0].text if [token.kind for token in said] == [Kind.CODE] else tidy(guess)


def has_code(text: str, form: GuessForm) -> bool:
    """Whether one line of text has a code in it, in any form."""
    return Kind.CODE in kinds(with_codes(Line(0, text, tokenise(text)), form))


def has_colours(tokens: Tokens) -> bool:
    """Whether a line names enough colours to be a guess. Black, white and red may all be pegs."""
    named = [text for text in texts(tokens) if text in COLOUR_NAMES]
    is_a_guess = len(named) >= SHORTEST_CODE and {*named} - {"black", "white", "red"}
    return bool(is_a_guess) and not _is_palette(tokens)


def numbering_of(tokens: Tokens) -> Tokens:
    """The first tokens of a line, if they number it: `2.`, `b)`, `S1:` or `- Essai 2 -`."""
    match = NUMBERING.match(" ".join(texts(tokens[:8])))
    return tokens[: match[0].count(" ") + 1] if match else ()


def _guess_indexes(tokens: Tokens, form: GuessForm, lengths: Counter[int]) -> list[int]:
    """Where a line's guesses are: its codes of the rules' length, or else of the commonest."""
    codes = {index: len(each.text) for index, each in enumerate(tokens) if each.kind is Kind.CODE}
    lengths.update(codes.values())
    length = max(codes.values(), key=lambda n: (n == form.length, lengths[n], n), default=0)
    indexes = [index for index in codes if codes[index] == length]
    # In "Guess (e.g. 1234): 5678", only the second code is a guess.
    return [at for at in indexes if Kind.DOUBT not in kinds(tokens[at - 1 : at])] or indexes


def _clue_start(tokens: Tokens, earliest: int, code: int) -> int | None:
    """Where the clue of the code at this index starts, or None if nothing shows that.

    It starts at the code in `, 5678` and `5678=`, at the number in `2) 5678`, and otherwise at
    the start of the code's sentence.
    """
    follows_a_comma = tokens[code - 1].text == "," and tokens[code - 1].end < tokens[code].start
    if follows_a_comma or texts(tokens[code + 1 : code + 2]) == ["="]:
        return code
    if code - 2 >= earliest and numbering_of(tokens[code - 2 : code]):
        # In "bulls 2 cows 1. 5678", the 1 belongs to the score before.
        ends_a_score = meaningful(tokens[max(code - 3, earliest) : code - 2])
        return code if ends_a_score else code - 2
    ends = [at for at in range(earliest, code) if tokens[at].text in SENTENCE_ENDS]
    return ends[-1] + 1 if ends else None


def _joined(line: Line, digits: Callable[[Token], str], length: int | None) -> Tokens:
    """A line's tokens, with each run of those that stand for `digits` made into one code.

    Colours make a code when there are exactly `length` of them. Digits have no `length`, and make
    a code when there are enough of them.
    """
    tokens, joined, index = line.tokens, list[Token](), 0
    while index < len(tokens):
        token = tokens[index]
        code, last = _run_from(line, index, digits, length)
        if length:
            # Straight after a guess, "BBBB" is its score and not four blues.
            follows_a_guess = Kind.CODE in kinds(meaningful(joined[-MAX_GAP:])[-1:])
            is_code = len(code) == length and not follows_a_guess and _are_alike(line, index, last)
        else:
            is_code = len(code) >= SHORTEST_CODE
        if is_code:
            token, index = Token(Kind.CODE, code, token.start, tokens[last].end), last
        joined.append(token)
        index += 1
    return joined


def _run_from(
    line: Line, first: int, digits: Callable[[Token], str], length: int | None
) -> tuple[str, int]:
    """The digits of the run that starts at this token, and the index of the run's last token.

    With no `length`, a run ends where its gap changes, so that of `6-8-2 1 bull` ends at the 2.
    """
    tokens, code, last, gaps = line.tokens, digits(line.tokens[first]), first, set[str]()
    ahead = first + 1
    while code and len(code) != length and ahead < min(len(tokens), last + MAX_GAP + 2):
        if more := digits(tokens[ahead]):
            gaps.add(line.whole[tokens[last].end : tokens[ahead].start])
            if len(gaps) > 1 and not length:
                break
            code, last = code + more, ahead
        elif tokens[ahead].text not in GAPS:
            break
        ahead += 1
    return code, last


def _are_alike(line: Line, first: int, last: int) -> bool:
    """Whether a run of colours is written in one way. In `RBG BWW`, the fourth letter is a peg."""
    colours = [token for token in line.tokens[first : last + 1] if token.text not in GAPS]
    ends_in_an_initial = len(colours[-1].text) == 1 and colours[-1].text.isascii()
    if len(colours) == 1 or not ends_in_an_initial:
        return True
    next_character = line.whole[colours[-1].end : colours[-1].end + 1]
    # Each gap is its mark or, if it has none, whether it has any spaces.
    gaps = {line.whole[a.end : b.start].strip() or a.end < b.start for a, b in pairwise(colours)}
    are_initials = all(len(each.text) == 1 for each in colours)
    return are_initials and len(gaps) == 1 and not next_character.isalpha()


def _colour(line: Line, token: Token, form: GuessForm) -> str:
    """The digits for a colour's name or for initials. `ORO` is initials, but `Oro` is a word."""
    digits = digits_of(DISCS.get(token.text, token.text)) or ""
    is_word = len(digits) > 1 and line.whole[token.start : token.end].istitle()
    return "" if token.text[0].isdecimal() or is_word or digits.strip(form.colours) else digits


def _as_short_code(tokens: Tokens, index: int) -> Token:
    """The token at this index, made a code if it is the short guess of `12=1B0C` or of `12 1 0`."""
    token, rest = tokens[index], tokens[index + 1 : index + 4]
    is_set_off = texts(rest[:1]) == ["="] or (index == 0 and len(token.text) == 2)
    if token.kind in FIGURES and is_set_off and kinds(meaningful(rest)[:1]) & AMOUNTS:
        return token._replace(kind=Kind.CODE)
    return token


def _is_palette(tokens: Tokens) -> bool:
    """Whether a line lists all six colours, as the rules of a game do."""
    return len({digits_of(word) for word in words(tokens)} & {*"123456"}) == 6
