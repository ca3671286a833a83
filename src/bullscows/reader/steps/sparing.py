"""The codes that are not asked about, since they seem to be no guesses.

No rule here sets aside a code that has anything like a score, so no clue is lost unseen.
"""

from collections import Counter

from bullscows.reader.entry import Entries, Entry, Role
from bullscows.reader.scores import is_like_a_score, is_score
from bullscows.reader.tokens import asks, kinds, words
from bullscows.reader.vocabulary import REMARKS


def spare_codes_in_asides(entries: Entries) -> Entries:
    """Set aside `Codes left: 720` and `The secret was 1562`, whose words say what the code is."""

    def is_aside(entry: Entry) -> bool:
        said = kinds(entry.line.tokens if entry.is_stray else entry.label)
        return bool(said & REMARKS) and _may_be_spared(entry)

    return [e.taken_as(Role.SPARE) if _has_code(e) and is_aside(e) else e for e in entries]


def spare_an_answer(entries: Entries, length: int) -> Entries:
    """Set aside `Answer: 042`: a first or last code with no score, and a label that no other has.

    If a code in the middle has no score either, the text may give its scores in unknown words.
    """
    codes = [entry for entry in entries if _has_code(entry)]
    if not codes or any(entry.awaits_a_score for entry in codes[1:-1]):
        return entries
    labels = Counter(tuple(words(entry.label)) for entry in codes)

    def is_answer(entry: Entry) -> bool:
        label = tuple(words(entry.label))
        has_own_label = label and labels[label] == 1 and not entry.is_numbered
        is_bare = entry.awaits_a_score and len(entry.guess) == length
        return bool(has_own_label) and is_bare and _may_be_spared(entry)

    answers = {id(entry) for entry in (codes[0], codes[-1]) if is_answer(entry)}
    return [entry.taken_as(Role.SPARE) if id(entry) in answers else entry for entry in entries]


def pass_over_mentions(entries: Entries, length: int) -> Entries:
    """Make prose of `Posted in 2021` among guesses of three digits, and of `1562 was a good try`.

    Such a code stands where no guess does, and has another length or is already in a clue.
    """
    seen = {entry.guess for entry in entries if entry.role is Role.CLUE and not entry.is_stray}
    kept = []
    for entry in entries:
        is_mention = False
        if _has_code(entry) and (entry.is_stray or entry.role is Role.SPARE):
            is_mention = (entry.guess in seen or len(entry.guess) != length) and not _is_scored(
                entry
            )
            seen.add(entry.guess)
        kept.append(entry.taken_as(Role.PROSE) if is_mention else entry)
    return kept


def use_spares_if_no_clue(entries: Entries) -> Entries:
    """Ask about `Puzzle 1024` after all, if the text has no other code that could be a guess."""
    if any(entry.role is Role.CLUE and entry.guess for entry in entries):
        return entries
    return [entry.taken_as(Role.CLUE) if entry.role is Role.SPARE else entry for entry in entries]


def _has_code(entry: Entry) -> bool:
    return bool(entry.guess) and entry.role is not Role.PART


def _may_be_spared(entry: Entry) -> bool:
    """Whether nothing shows that its code was played: no label such as `Guess`, and no score."""
    return not (asks(entry.label) or _is_scored(entry))


def _is_scored(entry: Entry) -> bool:
    """Whether it has anything like a score, on its own line or on one that was joined to it."""
    has_counts = any(is_like_a_score(line.tokens) for line in entry.lines)
    return bool(entry.score) or has_counts or is_score(entry.wording)
