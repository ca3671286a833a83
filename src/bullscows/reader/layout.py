"""A whole text as entries, with the lines of each clue brought together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from bullscows.reader.entry import Entry, Role, asks, entry_of
from bullscows.reader.guesses import GuessForm, has_colours, numbering_of, pieces_of
from bullscows.reader.scores import figures, is_like_a_score, is_score, signs
from bullscows.reader.tables import read_header
from bullscows.reader.tokens import Line, Token, Tokens, kinds, meaningful, texts
from bullscows.reader.turns import doubt_parted_digits
from bullscows.reader.vocabulary import AMOUNTS, COUNTING, REMARKS, SCORE_WORDS, Kind
from bullscows.rules import InvalidClue
from bullscows.text.language import _

MAX_CLUES = 1000
LINES_PER_CLUE = 5
MAX_SCORE_LINES = 30
TELLING = {*COUNTING, *SCORE_WORDS, Kind.CODE, Kind.SCORE, Kind.SIGNS}
LINE_END = Token(Kind.MARK, "/", 0, 0)


def entries_in(lines: Iterable[Line], form: GuessForm) -> list[Entry]:
    """An entry for each line or piece, in order, with each score given to its guess."""
    entries = list(_each_by_itself(lines, form))
    starts = [index for index, entry in enumerate(entries) if entry.guess]
    if _has_scores_above(entries, starts):
        for entry in entries:
            entry.role = Role.CLUE if entry.guess else Role.PROSE
            entry.reason = _("The scores seem to stand before their guesses.")
        return entries
    _spare_the_refused(entries)
    for start, end in pairwise([*starts, len(entries)]):
        if entries[start].role is Role.CLUE and not entries[start].score:
            _take_score(entries[start], entries[start + 1 : end])
    guesses = [entries[start] for start in starts]
    _spare_the_repeated(guesses)
    doubt_parted_digits([entry for entry in guesses if entry.role is Role.CLUE])
    return entries


def check_count(count: int) -> None:
    if count > MAX_CLUES:
        raise InvalidClue(
            _("That is more than {most:,} clues, the most that can be read.", most=MAX_CLUES)
        )


def _each_by_itself(lines: Iterable[Line], form: GuessForm) -> Iterator[Entry]:
    header, waits, count, lengths = None, False, 0, Counter[int]()
    for line in lines:
        said, comment = [token.kind for token in line.tokens], []
        if Kind.COMMENT in said:
            end = said.index(Kind.COMMENT)
            line, comment = line.piece(line.tokens[:end]), [line.piece(line.tokens[end:])]
        if not line.tokens:
            found = []
        elif TELLING.isdisjoint(said) and not (form.colours or has_colours(line.tokens)):
            found = [Entry(Role.PROSE, [line], wording=line.tokens)]  # Most of a long text.
        elif header and (row := header.entry(line, form)):
            found = [row]
        # Below a guess, "Result: bull, cow" is a score, though it has the words of a header.
        elif not waits and (new := read_header(line)):
            header, found = new, [Entry(Role.PART, [line])]
        else:
            found = [entry_of(piece) for piece in pieces_of(line, form, lengths)]
            if header and found[0].guess and len(figures(found[0].wording)) == 2:
                found[0].reason = _("Its columns are not parted as those of the header are.")
        for entry in found:
            count += entry.role is Role.CLUE
            waits = entry.waits
        check_count(count // LINES_PER_CLUE)  # Far too many are refused before the rest is read.
        yield from found
        yield from (Entry(Role.PROSE, [each]) for each in comment)


def _has_scores_above(entries: Sequence[Entry], starts: Sequence[int]) -> bool:
    """Whether a score comes just before the first guess, and none after the last."""
    if len(starts) < 2 or starts[0] == 0 or entries[starts[0] - 1].role is not Role.CLUE:
        return False
    last, *rest = entries[starts[-1] :]
    return last.waits and all(entry.role is Role.PROSE for entry in rest)


def _spare_the_refused(entries: Sequence[Entry]) -> None:
    """Set aside what the log turns down, on the same line or the next."""
    for entry, below in pairwise([*entries, Entry(Role.PROSE, [Line(0, "")])]):
        if entry.role is not Role.CLUE:
            continue
        is_unanswered = entry.waits or (not entry.guess and asks(entry.line.tokens))
        reply = below.line.tokens if is_unanswered and not below.guess else entry.wording
        if Kind.REFUSAL in kinds(reply) and not is_like_a_score(reply):
            # "One is there, but it must move" has the words of a refusal too.
            has_repeats = len(set(entry.guess)) < len(entry.guess)
            if has_repeats or not {"one", "two", "but"} & {*texts(reply)}:
                entry.role = Role.SPARE if entry.guess else Role.PROSE


def _take_score(entry: Entry, below: Sequence[Entry]) -> None:
    """Give a guess the lines below it that begin its score, or go on with it."""
    for each in (each for each in below[:MAX_SCORE_LINES] if each.wording):
        tokens, said = each.wording, kinds(each.wording)
        if has_colours(each.line.tokens):  # A guess that was not read, with a score of its own.
            return
        if entry.waits or (entry.is_stray and len(entry.lines) == 1 and not entry.wording):
            if Kind.WIN in said and not said & {Kind.NOT, Kind.DOUBT, Kind.BUT, Kind.WRONG}:
                tokens = tokens if is_like_a_score(tokens) else _wins(tokens)
            elif signs(tokens) and not is_score(tokens):
                return  # "--" may be its score or a ruled line, so a later score may be another's.
            elif not (is_score(tokens) or is_like_a_score(tokens) or _is_half(tokens)):
                continue
        elif len(tokens) < len(each.line.tokens):
            return  # Its label in unknown words may be the next guess, as in "abcd: Pico".
        elif not _goes_on(entry, tokens):
            return
        entry.wording, entry.lines = [*entry.wording, LINE_END, *tokens], entry.lines + each.lines
        each.role = Role.PART


def _wins(tokens: Tokens) -> Tokens:
    return [token for token in tokens if token.kind is Kind.WIN]


def _goes_on(entry: Entry, tokens: Tokens) -> bool:
    """Whether the line just below a score is the rest of it."""
    began_below, so_far = len(entry.lines) > 1, entry.wording
    if len(figures(so_far)) == 2 or _wins(so_far) or asks(tokens) or not meaningful(tokens):
        return False
    if is_score(tokens):  # Below a whole clue, a count may start a score whose guess is missing.
        is_counted = meaningful(tokens)[0].kind in AMOUNTS
        return began_below or not is_counted or texts(so_far[-1:]) == [","]
    # Unknown words leave the clue open, where they may be the half that it lacks.
    counts = [token.text for token in so_far if token.kind in COUNTING]
    lacks_a_half = len(counts) == 1 and counts != [str(len(entry.guess))]
    is_joined = tokens[0].text in ("and", "but", "also") and kinds(tokens) & AMOUNTS
    return lacks_a_half and bool(is_joined or (began_below and _is_half(tokens)))


def _is_half(tokens: Tokens) -> bool:
    """Whether it may be half a score in unknown words: `Kühe: 2` or `2 Kühe`."""
    if kinds(tokens) & REMARKS or numbering_of(tokens):
        return False
    is_set_off = len(tokens) > 2 and tokens[-2].text in ":=" and tokens[-1].kind in AMOUNTS
    return is_set_off or tokens[0].kind in AMOUNTS


def _spare_the_repeated(guesses: Sequence[Entry]) -> None:
    """Set aside a guess with no score if the log echoes it, or asks for its turn again."""
    for entry, after in pairwise(guesses):
        if entry.waits and entry.guess == after.guess and not after.is_stray:
            entry.role, after.label = Role.PART, entry.label
        elif entry.waits and entry.is_numbered and texts(entry.label) == texts(after.label):
            entry.role = Role.SPARE
