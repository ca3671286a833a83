"""The command `review`."""

import click

from bullscows.analysis import comparing, figures, lessons
from bullscows.analysis.conflict import ConflictingClues
from bullscows.analysis.review import Review, review
from bullscows.cli.clue_input import file_option, gather_reading, show_conflict, show_reading
from bullscows.cli.coaching import show_splits
from bullscows.cli.display import progress_display, show_table
from bullscows.cli.files import open_store
from bullscows.cli.options import RuleFlags, at_most_one, budget_options, json_option, rule_options
from bullscows.cli.terminal import say, show, show_json
from bullscows.play.traits import Traits
from bullscows.reader.reading import Reading
from bullscows.rules import BullsCowsError, Clue, read_code, score
from bullscows.solver.board import MAX_PROVED_BOARD
from bullscows.text.words import tidy
from bullscows.work.budget import REVIEW_SECONDS


@click.command("review")
@click.argument("clues", nargs=-1, metavar="[CLUE]...")
@rule_options
@click.option("--secret", metavar="CODE", help="Score the arguments, as guesses, against this.")
@file_option
@click.option("--game", metavar="ID", help="A game from the history; its ID's start is enough.")
@budget_options(REVIEW_SECONDS)
@json_option
def command(
    flags: RuleFlags,
    clues: tuple[str, ...],
    secret: str | None,
    file: str | None,
    game: str | None,
    seconds: float | None,
    as_json: bool,
) -> None:
    """Judge each guess of a game: by default, your last.

    \b
    Examples:
      bullscows review 1876=1B1C 1596=1B2C 1958=4B0C
      bullscows review --secret 1958 1876 1596 1958
    """
    at_most_one({"--secret": secret, "--file": file, "--game": game})
    at_most_one({"A clue": clues or None, "--game": game})
    stored = None
    if secret is not None:
        reading = _scored(flags, secret, clues)
    elif clues or file is not None:
        reading = gather_reading(flags, clues, file, as_json)
        if not as_json:
            show_reading(reading)
    else:
        flags.refuse("a stored game keeps its own rules")
        stored = open_store().last_played() if game is None else open_store().find(game)
        reading = Reading(stored.rules, stored.main_clues) if stored else Reading(flags.rules(), [])
    rules, read = reading.rules, reading.clues
    if not read:
        raise BullsCowsError("There is no guess to review. Play a game first, or give its clues.")
    try:
        with progress_display() as progress:
            result = review(read, rules, seconds=seconds, progress=progress)
    except ConflictingClues as error:
        if as_json:
            nothing = Review(rules, None, False, []).to_json()
            show_json(nothing | {"suspects": [each.number for each in error.conflict.suspects]})
        else:
            show_conflict(error.conflict)
        click.get_current_context().exit(1)
    if stored and not stored.settled:
        result = result.without_the_answer()
    if as_json:
        show_json(result.to_json())
    else:
        _show(result, reading, stored.traits if stored else figures.PLAIN_GAME)
        # Listing the codes that are left could give an unfinished game's secret away.
        compared = comparing.comparisons(result, may_list=not stored or stored.settled)
        for turn in list(compared)[:1]:
            show()
            say(f"Guess {turn + 1}, beside the better one:")
            show_splits(compared[turn])


def _scored(flags: RuleFlags, entry: str, guesses: tuple[str, ...]) -> Reading:
    is_digits = tidy(entry).isdecimal()
    rules = flags.rules(length=flags.length or (len(tidy(entry)) if is_digits else None))
    secret = read_code(entry, rules)
    codes = (read_code(guess, rules) if rules.colours else tidy(guess) for guess in guesses)
    return Reading(rules, [Clue(code, score(secret, code)) for code in codes])


def _show(result: Review, reading: Reading, mode: Traits) -> None:
    say(figures.headline(result, mode), bold=True)
    show()
    wins = figures.limit_matters(result)
    rows = [
        {
            ">#": str(number),
            "guess": move.guess,
            "score": move.clue.score.short,
            ">before": f"{move.before:,}",
            ">after": f"{move.after:,}",
            "could win": "yes" if move.possible else "no",
            "best": reading.spell(move.best) if move.best else "-",
            **({">wins": figures.wins(move)} if wins else {}),
            ">lost": figures.figure(move.loss, move.exact),
            ">luck": figures.figure(move.luck, move.exact, signed=True),
            "": move.verdict,
        }
        for number, move in enumerate(result.moves, 1)
    ]
    show_table(list(rows[0]), [list(row.values()) for row in rows])
    show()
    can_wait = figures.has_estimates(result) and result.rules.size <= MAX_PROVED_BOARD
    wait = ["Add --exact to wait for proofs."] if can_wait else []
    notes = ["Before and after count the codes that fit.", figures.notes(result, mode), *wait]
    say(" ".join(notes), dim=True)
    for lesson in lessons.lessons(result, mode):
        show()
        say(lesson)
