"""What the two numbers of a score mean, where a legend or a header casts doubt on that."""

from collections.abc import Callable, Sequence

from bullscows.reader.entry import Entries, Entry
from bullscows.reader.questions.doubts import MAX_LINES, Alternative, Doubt
from bullscows.reader.questions.legends import Legend, terms_in, unusual_order
from bullscows.reader.scores import figures, signs
from bullscows.reader.steps.tables import SEPARATORS
from bullscows.reader.tokens import Line, kinds, texts, words
from bullscows.reader.vocabulary import NAMES, Kind
from bullscows.rules import Score
from bullscows.text.language import N_, _

# Each thing that two numbers may mean, with the score that they then make.
Meanings = dict[str, Callable[[int, int], Score | None]]
NAMES_MEAN: Meanings = {
    N_("As usual: a bull is in place, and a cow is misplaced"): Score,
    N_("Swapped: a cow is in place, and a bull is misplaced"): lambda a, b: Score(b, a),
}
NUMBERS_MEAN: Meanings = {
    N_("The first is in place (bulls), the second misplaced (cows)"): Score,
    N_("The first is misplaced (cows), the second in place (bulls)"): lambda a, b: Score(b, a),
}
ALL_RIGHT_FIRST: Meanings = {
    N_("The first is all the right digits, the second those in place"): lambda a, b: Score(b, a - b)
}
ALL_RIGHT_SECOND: Meanings = {
    N_("The first is the digits in place, the second all the right ones"): lambda a, b: Score(
        a, b - a
    )
}
SOMETHING_ELSE: Meanings = {N_("Something else: ask me for each score"): lambda a, b: None}


def what_numbers_mean(clues: Entries, legends: Sequence[Legend]) -> Doubt | None:
    """The doubt about `A cow is in the right place`, or about `Guess,Foo,Bar / 1234,1,2`.

    A legend that swaps the names puts in doubt each score that is not in plain words. Any other
    legend or header puts only bare numbers in doubt.
    """
    bare = [clue for clue in clues if len(figures(clue.wording)) == 2]
    if lines := [legend.line for legend in legends if legend.swaps_the_names]:
        meanings, named = NAMES_MEAN, [clue for clue in clues if _is_scored_by_name(clue)]
    else:
        meanings, named = NUMBERS_MEAN, []
        lines = _unknown_header(bare) or unusual_order(legends)
    doubted = {clue.place: clue.score for clue in [*named, *bare] if clue.score}
    if not (lines and doubted):
        return None
    if not named and all(first >= second for first, second in doubted.values()):
        meanings = meanings | ALL_RIGHT_FIRST
    elif not named and all(first <= second for first, second in doubted.values()):
        meanings = meanings | ALL_RIGHT_SECOND
    else:
        meanings = meanings | SOMETHING_ELSE

    def rescored(meant: Callable[[int, int], Score | None]) -> Entries:
        return [
            clue._replace(score=meant(*doubted[clue.place])) if clue.place in doubted else clue
            for clue in clues
        ]

    return Doubt(
        "numbers",
        _("What do the numbers mean?"),
        list({line.number: line for line in lines}.values())[:MAX_LINES],
        [Alternative(_(text), rescored(meant)) for text, meant in meanings.items()],
        'Write each score like "1 in place, 2 misplaced", '
        "or head the columns In place and Misplaced.",
    )


def _is_scored_by_name(clue: Entry) -> bool:
    """Whether its score is like `1 bull` or `+--`, whose meaning a legend can change."""
    return bool(signs(clue.wording) or kinds(clue.wording) & NAMES)


def _unknown_header(bare: Entries) -> list[Line]:
    """The line above the first bare numbers, if it has as many columns and is not understood."""
    above = (line for clue in bare[:1] for line in reversed(clue.above) if words(line.tokens))
    header = next((line for line in above if line.tokens[0].kind is not Kind.COMMENT), None)
    if header is None or terms_in(header.tokens) == [Kind.BULLS, Kind.COWS]:
        return []
    row, said = texts(bare[0].line.tokens), texts(header.tokens)
    if separator := next((each for each in SEPARATORS if each in row), None):
        return [header] if said.count(separator) == row.count(separator) else []
    # Between spaces, a column may be headed by a mark, or a heading may be in brackets.
    has_the_columns = len(row) in (len(said), len(words(header.tokens)))
    return [header] if has_the_columns and said[-1] not in ".!?:" else []
