"""The steps from an input to its entries, in order."""

from collections.abc import Sequence

from bullscows.reader.choice import RuleChoice
from bullscows.reader.entry import Entries, Entry, Role, clues_among, usual_length
from bullscows.reader.guesses import GuessForm
from bullscows.reader.steps import given, interpreting, layout, lines, sparing, suspecting
from bullscows.reader.tokens import Line, lines_of


def read(file: str, typed: Sequence[object], choice: RuleChoice) -> Entries:
    """An entry for everything in a file's text, and then for the clues given one by one."""
    form = GuessForm.of(choice)

    def entries_in(text: str) -> Entries:
        """The steps that each text takes by itself, since no clue runs on from one into another."""
        entries = lines.entries_of(lines_of(text), form)
        entries = layout.ask_about_scores_above(entries)
        entries = layout.spare_refused_guesses(entries)
        entries = layout.join_scores_below(entries)
        entries = layout.merge_echoes(entries)
        entries = layout.spare_turns_asked_again(entries)
        return layout.ask_about_parted_digits(entries)

    entries: Entries = [
        *(given.json_entries(file) or entries_in(file)),
        *given.typed_entries(typed, form, entries_in),
    ]
    entries = interpreting.read_scores(entries, choice.length)

    length = choice.length or usual_length(entries)
    entries = sparing.spare_codes_in_asides(entries)
    entries = sparing.spare_an_answer(entries, length)
    entries = sparing.pass_over_mentions(entries, length)
    entries = sparing.use_spares_if_no_clue(entries)

    entries = suspecting.ask_about_like_layouts(entries)
    entries = suspecting.ask_about_like_scores(entries)
    entries = suspecting.ask_about_mistyped_guesses(entries, length)
    entries = suspecting.ask_about_a_header(entries)
    entries = suspecting.ask_about_an_example(entries)

    lines.check_count(len(clues_among(entries)))
    return _placed(entries)


def _placed(entries: Entries) -> list[Entry]:
    """Give each entry its place, and each clue the unused lines on either side of it."""
    gaps: list[list[Line]] = [[]]
    for entry in entries:
        if entry.role is Role.CLUE:
            gaps.append([])
        elif entry.role is not Role.PART:
            gaps[-1] += entry.lines
    placed, clues_seen = [], 0
    for place, entry in enumerate(entries):
        if entry.role is Role.CLUE:
            entry = entry._replace(above=gaps[clues_seen], below=gaps[clues_seen + 1])
            clues_seen += 1
        placed.append(entry._replace(place=place))
    return placed
