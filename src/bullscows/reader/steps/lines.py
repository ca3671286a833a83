"""The first step: an entry for each line of a text, or for each guess where a line has several.

Each line is judged by itself, unless it is a row under a table's header.
"""

from collections import Counter
from collections.abc import Iterable

from bullscows.reader.entry import Entries, Entry, Role
from bullscows.reader.guesses import GuessForm, Piece, has_colours, numbering_of, pieces_of
from bullscows.reader.reasons import Why
from bullscows.reader.scores import figures, is_like_a_score
from bullscows.reader.steps.guessless import lacks_its_guess
from bullscows.reader.steps.tables import Header, read_header
from bullscows.reader.tokens import Line, Token, Tokens, asks, kinds, meaningful, texts, words
from bullscows.reader.vocabulary import (
    BULLS_PY_PROMPT,
    COUNTING,
    FIGURES,
    NAMES,
    SCORE_WORDS,
    UNREAD,
    Kind,
)
from bullscows.rules import InvalidClue, Rules
from bullscows.text.language import _

MAX_CLUES = 1000
MOST_LINES_OF_A_CLUE = 5  # Until its lines are joined, one clue may look like so many.
IN_EVERY_CLUE = {*COUNTING, *SCORE_WORDS, Kind.CODE, Kind.SCORE, Kind.SIGNS}  # One of these is.


def entries_of(lines: Iterable[Line], form: GuessForm) -> Entries:
    """The entries of a text, in order. A `#` comment is an entry of its own, and is prose."""
    entries: list[Entry] = []
    header: Header | None = None
    lengths = Counter[int]()  # Of the codes so far.
    is_below_a_guess, clues_seen = False, 0
    for whole in lines:
        line, comment = _without_comment(whole)
        if not line.tokens:
            found = []
        elif _is_plain_prose(line, form):
            found = [Entry(Role.PROSE, [line], wording=line.tokens)]
        elif header and (row := header.entry(line, form)):
            found = [row]
        # Below a guess, "Result: bull, cow" is its score, though it has the words of a header.
        elif not is_below_a_guess and (new_header := read_header(line)):
            header, found = new_header, [Entry(Role.PART, [line])]
        else:
            found = [_entry_of(piece) for piece in pieces_of(line, form, lengths)]
            if header and found[0].guess and len(figures(found[0].wording)) == 2:
                # The header may put the cows first, so these numbers cannot be taken as usual.
                found[0] = found[0].left_open(Why.OTHER_SEPARATOR)
        for entry in found:
            clues_seen += entry.role is Role.CLUE
            is_below_a_guess = entry.awaits_a_score
        check_count(clues_seen // MOST_LINES_OF_A_CLUE)  # So that far too many are refused quickly.
        entries += found
        if comment:
            entries.append(Entry(Role.PROSE, [comment]))
    return entries


def check_count(count: int) -> None:
    """Refuse an input that has too many clues."""
    if count > MAX_CLUES:
        raise InvalidClue(
            _("That is more than {most:,} clues, the most that can be read.", most=MAX_CLUES)
        )


def _without_comment(line: Line) -> tuple[Line, Line | None]:
    """`1234 1B2C # checked` as the part before its comment, and the comment."""
    said = [token.kind for token in line.tokens]
    if Kind.COMMENT not in said:
        return line, None
    start = said.index(Kind.COMMENT)
    return line.piece(line.tokens[:start]), line.piece(line.tokens[start:])


def _is_plain_prose(line: Line, form: GuessForm) -> bool:
    """Whether a line has nothing of a clue, like `Good luck!`. Most of a long text is like that."""
    may_have_colours = form.colours or has_colours(line.tokens)
    return not may_have_colours and IN_EVERY_CLUE.isdisjoint(kinds(line.tokens))


def _entry_of(piece: Piece) -> Entry:
    """Part a piece of a line into its label, its guess and the wording of its score."""
    line, tokens = piece.line, piece.line.tokens
    if piece.code is None:
        role = Role.CLUE if lacks_its_guess(tokens) else Role.PROSE
        return Entry(role, [line], wording=tokens)
    before, code, after = tokens[: piece.code], tokens[piece.code], tokens[piece.code + 1 :]
    if "*" in texts(before):  # In "**682** +-" the stars are Markdown's, and so are no pegs.
        after = [token for token in after if token.text != "*"]
    opening = before[len(numbering_of(before)) :]
    wording, is_stray = after, not _is_label(before)
    if _starts_the_score(opening, is_label=not is_stray):
        wording, is_stray = [*opening, *after], False
    return Entry(
        Role.CLUE,
        [line],
        label=before,
        guess=code.text,
        written=line.whole[code.start : code.end],
        wording=wording,
        is_stray=is_stray or piece.is_crowded or _starts_a_range(code, after),
        rules=Rules.named("strict") if BULLS_PY_PROMPT in texts(before) else None,
    )


def _is_label(before: Tokens) -> bool:
    """Whether the text before a code is such as stands before a guess: `2.`, `> Guess` or `Ann:`.

    Any text that ends in a colon will do, unless it casts doubt (`Not:`) or is a score itself.
    After the colon, only bullets, numbers, dates and words such as `Guess` may come.
    """
    numbering = len(numbering_of(before))
    ends = [index for index, text in enumerate(texts(before), 1) if text in ":>?"]
    start = max([numbering, *ends])
    prompt, rest = before[:start], before[start:]
    casts_doubt = kinds(prompt) & {Kind.DOUBT, Kind.NOT, Kind.WRONG} and not asks(prompt)
    if casts_doubt or is_like_a_score(prompt[numbering:]):
        return False
    is_struck_out = {*texts(rest)} & {"%", "~"} or texts(rest[:2]) == ["/", "/"]
    said = [each for each in meaningful(rest) if each.text[0].isalnum() or each.kind in NAMES]
    return not is_struck_out and kinds(said) <= {*FIGURES, Kind.CODE, Kind.ORDINAL, Kind.DATE}


def _starts_the_score(opening: Tokens, is_label: bool) -> bool:
    """Whether the words before a guess belong to its score: `One digit of 682 is in place`.

    They must count something. If they would do as a label, like `Clue one:`, they must also have
    a word of a score.
    """
    said = kinds(opening)
    counts = words(opening) and said & COUNTING and not (said & UNREAD or asks(opening))
    return bool(counts and (said & SCORE_WORDS or not is_label))


def _starts_a_range(code: Token, after: Tokens) -> bool:
    """Whether a dash joins the code to another number, as in `2024-12`. That counts no cows."""
    if not after:
        return False
    return (after[0].kind, after[0].text, after[0].start) == (Kind.COWS, "-", code.end)
