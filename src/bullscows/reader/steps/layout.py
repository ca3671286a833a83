"""What the lines around a guess tell about it: its score, or that it was refused."""

from collections.abc import Iterator
from itertools import pairwise

from bullscows.reader.entry import Entries, Entry, Role
from bullscows.reader.guesses import SHORTEST_CODE, has_colours, numbering_of
from bullscows.reader.reasons import Why
from bullscows.reader.scores import figures, is_like_a_score, is_score, signs
from bullscows.reader.tokens import Token, Tokens, asks, kinds, meaningful, texts, words
from bullscows.reader.vocabulary import AMOUNTS, COUNTING, FIGURES, REMARKS, Kind

MAX_SCORE_LINES = 30  # How far below a guess its score is looked for.
LINE_END = Token(Kind.MARK, "\n", 0, 0)  # Stands between the lines of a score in its wording.


def ask_about_scores_above(entries: Entries) -> Entries:
    """Leave each guess of `1B2C / 1234 / 0B1C / 5678` open, or 1234 would get the wrong score.

    The sign of that layout is a score just above the first guess, and none after the last.
    """
    guesses = _guess_indexes(entries)
    if len(guesses) < 2 or guesses[0] == 0 or entries[guesses[0] - 1].role is not Role.CLUE:
        return entries
    last, *rest = entries[guesses[-1] :]
    if not (last.awaits_a_score and all(entry.role is Role.PROSE for entry in rest)):
        return entries

    def doubted(entry: Entry) -> Entry:
        if not entry.guess:
            return entry.taken_as(Role.PROSE)
        return entry if entry.score else entry.left_open(Why.SCORES_ABOVE)

    return [*map(doubted, entries)]


def spare_refused_guesses(entries: Entries) -> Entries:
    """Set aside the guess in `Guess: 1123 / Invalid input`, which the game did not take."""
    spared = list(entries)
    for index, (entry, reply) in enumerate(pairwise(entries)):
        if entry.role is Role.CLUE and not reply.guess and _is_refused(entry, reply.line.tokens):
            spared[index] = entry.taken_as(Role.SPARE if entry.guess else Role.PROSE)
    return spared


def join_scores_below(entries: Entries) -> Entries:
    """Make one clue of `Guess: 1234 / Bulls: 1 / Cows: 2`. The lines that it takes become parts."""
    joined = list(entries)
    for start, end in pairwise([*_guess_indexes(entries), len(entries)]):
        guess = entries[start]
        if guess.role is Role.CLUE and not (guess.score or guess.reason):
            for offset, longer in _with_each_score_line(guess, entries[start + 1 : end]):
                joined[start] = longer
                joined[start + offset] = entries[start + offset].taken_as(Role.PART)
    return joined


def merge_echoes(entries: Entries) -> Entries:
    """Make one clue of `Guess 1: 1234 / 1234 1 bull`, where the reply repeats the guess."""
    merged = list(entries)
    for index, next_index in pairwise(_guess_indexes(entries)):
        typed, reply = merged[index], entries[next_index]
        if typed.awaits_a_score and typed.guess == reply.guess and not reply.is_stray:
            merged[index] = typed.taken_as(Role.PART)
            merged[next_index] = reply._replace(label=typed.label)
    return merged


def spare_turns_asked_again(entries: Entries) -> Entries:
    """Set aside the first guess in `Essai 2: 5578 / Non! / Essai 2: 5678`, in any language."""
    spared = list(entries)
    for index, next_index in pairwise(_guess_indexes(entries)):
        entry, following = entries[index], entries[next_index]
        is_same_turn = entry.is_numbered and texts(entry.label) == texts(following.label)
        if entry.role is Role.CLUE and entry.awaits_a_score and is_same_turn:
            spared[index] = entry.taken_as(Role.SPARE)
    return spared


def ask_about_parted_digits(entries: Entries) -> Entries:
    """Leave `1,234 / 5,678` open: each may be a code of four digits, or a turn and a code of three.

    If the lines' first digits count up from 1, they are taken for turns. One line alone does not
    count up, so its 1 is a turn only if a space follows it.
    """
    rows = {index: entry for index, entry in enumerate(entries) if _starts_with_a_number(entry)}
    starts = [row.line.raw[:2] for row in rows.values()]
    counts_up = all(start[0] == str(turn)[0] for turn, start in enumerate(starts, 1))
    if counts_up and (len(starts) > 1 or starts == ["1 "]):
        return entries
    parted = {
        index
        for index, row in rows.items()
        if len(row.guess) == SHORTEST_CODE and row.line.raw[2:].startswith(row.guess)
    }
    return [
        entry.left_open(Why.DIGIT_OR_TURN) if index in parted and not entry.score else entry
        for index, entry in enumerate(entries)
    ]


def _guess_indexes(entries: Entries) -> list[int]:
    return [index for index, entry in enumerate(entries) if entry.guess]


def _starts_with_a_number(entry: Entry) -> bool:
    """Whether a clue has a bare number before its guess. `3 friends said: 795` has words too."""
    is_a_guess = entry.role is Role.CLUE and entry.guess
    return bool(is_a_guess) and entry.line.tokens[0].kind in FIGURES and not words(entry.label)


def _is_refused(entry: Entry, reply: Tokens) -> bool:
    """Whether an entry has no score of its own, and the reply to it has the words of a refusal."""
    is_unanswered = entry.awaits_a_score or (not entry.guess and asks(entry.line.tokens))
    if not is_unanswered or Kind.REFUSAL not in kinds(reply) or is_like_a_score(reply):
        return False
    # "One is there, but it must move" is a score, though "must" is a word of refusals.
    may_be_a_score = {"one", "two", "but"} & {*texts(reply)}
    has_repeats = len(set(entry.guess)) < len(entry.guess)
    return has_repeats or not may_be_a_score


def _with_each_score_line(guess: Entry, below: Entries) -> Iterator[tuple[int, Entry]]:
    """For each line of a guess's score: how far below it is, and the guess joined to it."""
    for offset, entry in enumerate(below[:MAX_SCORE_LINES], 1):
        if not (tokens := entry.wording):
            continue  # A comment.
        if has_colours(entry.line.tokens):
            return  # That is another guess, which could not be read, and the score is its own.
        if guess.awaits_a_score or (guess.is_stray and len(guess.lines) == 1 and not guess.wording):
            if _says_won(tokens):
                tokens = _words_of_a_win(tokens) if _is_only_a_win(tokens) else tokens
            elif figures(tokens) and any(each.wording for each in below[: offset - 1]):
                return  # After other words, as in "Well done! / Score: 20", a number may be points.
            elif signs(tokens) and not is_score(tokens):
                return  # "--" may be its score or a ruled line, so a later score may be another's.
            elif not (is_score(tokens) or is_like_a_score(tokens) or _may_be_half_a_score(tokens)):
                continue  # Prose may stand between a guess and its score.
        elif not _continues_the_score(guess, tokens):
            return
        wording, lines = [*guess.wording, LINE_END, *tokens], [*guess.lines, *entry.lines]
        guess = guess._replace(wording=wording, lines=lines)
        yield offset, guess


def _says_won(tokens: Tokens) -> bool:
    """Whether a line is like `You win!`, and not like `You win if...` or `You have not won`."""
    said = kinds(tokens)
    return Kind.WIN in said and not said & {Kind.NOT, Kind.DOUBT, Kind.BUT, Kind.WRONG}


def _is_only_a_win(tokens: Tokens) -> bool:
    """Whether the other words of a win's line can be ignored, as in `You won in 5 guesses, Ann!`.

    They cannot if they count anything but guesses: `Congratulations, you found two digits`. Nor
    can unknown words be, if the line does not say who won: `Congratulations to Bob`.
    """
    following = [*tokens[1:], LINE_END]
    pairs = zip(tokens, following, strict=True)
    counts_more = any(
        each.kind in AMOUNTS and after.kind is not Kind.GUESS for each, after in pairs
    )
    says_who = any(each.text.startswith("you") for each in _words_of_a_win(tokens))
    has_unknown_words = any(each.kind is Kind.UNKNOWN and each.text.isalpha() for each in tokens)
    return not counts_more and (says_who or not has_unknown_words)


def _words_of_a_win(tokens: Tokens) -> Tokens:
    return [token for token in tokens if token.kind is Kind.WIN]


def _continues_the_score(guess: Entry, tokens: Tokens) -> bool:
    """Whether the line just below a score is the rest of it, as `Cows: 2` is below `Bulls: 1`."""
    so_far, began_below = guess.wording, len(guess.lines) > 1
    is_complete = len(figures(so_far)) == 2 or _words_of_a_win(so_far)
    if is_complete or asks(tokens) or not meaningful(tokens):
        return False
    if is_score(tokens):
        # Below "1234 2 cows", the line "1 bull" may be the score of a guess that is missing.
        starts_with_a_count = meaningful(tokens)[0].kind in AMOUNTS
        return began_below or not starts_with_a_count or texts(so_far[-1:]) == [","]
    # Unknown words that may be the missing half are taken in, which leaves the clue open.
    counts = [token.text for token in so_far if token.kind in COUNTING]
    lacks_a_half = len(counts) == 1 and counts != [str(len(guess.guess))]
    runs_on = tokens[0].text in ("and", "but", "also") and kinds(tokens) & AMOUNTS
    is_labelled = ":" in texts(tokens[-2:-1]) and not kinds(tokens) & REMARKS  # "Vacas: dos"
    is_the_other_half = began_below and (is_labelled or _may_be_half_a_score(tokens))
    return lacks_a_half and bool(runs_on or is_the_other_half)


def _may_be_half_a_score(tokens: Tokens) -> bool:
    """Whether a line counts something in unknown words, like `Kühe: 2` or `2 Kühe`."""
    if kinds(tokens) & REMARKS or numbering_of(tokens):
        return False
    ends_in_a_count = len(tokens) > 2 and tokens[-2].text in ":=" and tokens[-1].kind in AMOUNTS
    return ends_in_a_count or tokens[0].kind in AMOUNTS
