"""A solution as the terminal and the solver page both show it."""

from typing import NamedTuple

from bullscows.analysis.figures import figure, for_loss
from bullscows.analysis.reasoning import WordedStep
from bullscows.analysis.solution import Solution, Spell
from bullscows.solver.value import Value
from bullscows.text.language import N_, _, ngettext, pgettext
from bullscows.text.words import paragraph


class Advice(NamedTuple):
    """The parts of a solution, in words and ready to be laid out."""

    steps: list[WordedStep]
    summary: str
    fitting: str  # How many codes fit, as a heading for `codes`.
    codes: list[str]  # The first of them.
    headline: str
    details: list[str]
    ratings: list[str]  # Of the guesses that were asked about.
    headings: list[str]  # Of the table of the best guesses.
    rows: list[list[str]]
    key: str
    named: list[str]  # The codes that its sentences may name.


def advice_for(solution: Solution, spell: Spell) -> Advice:
    """Put a solution into words. Some code must fit its clues."""
    won = any(clue.wins for clue in solution.clues)
    options = solution.options if solution.count > 1 else []
    at_risk = any(0 < option.assured < solution.count for option in options)
    # Translators: "average", "worst" and "wins" are the columns of a table of guesses.
    key = [_("Average and worst count the guesses still to make, this one included.")]
    if at_risk:
        wording = ngettext(
            "Wins are the codes found in the {count} turn left.",
            "Wins are the codes found in the {count} turns left.",
            solution.turns_left or 0,
        )
        key.append(wording)
        key.append(_("The others count as using every turn."))
    if not all(option.exact for option in options):
        key.append(_("A ~ marks an estimate, and a - what is not proved."))
    headings = [
        pgettext("column", "guess"),
        pgettext("column", "average"),
        pgettext("column", "worst"),
        pgettext("column", "could win"),
        *([pgettext("column", "wins")] if at_risk else []),
    ]
    values = [*solution.rated, *filter(None, [solution.best_possible])]
    named = [*(clue.guess for clue in solution.clues), *(value.guess for value in values)]
    headline, *details = solution.advice_with(spell)
    return Advice(
        [] if won else solution.steps,
        solution.summary_with(spell),
        solution.fitting,
        solution.first_codes(spell),
        headline,
        details,
        [_rating(each, solution, spell) for each in solution.rated],
        headings,
        [_row(option, spell, solution.count if at_risk else None) for option in options],
        paragraph(key),
        [*named, solution.best or ""],
    )


def _rating(value: Value, solution: Solution, spell: Spell) -> str:
    """What a guess that the player asked about is worth, beside the best."""
    guess, best = spell(value.guess), spell(solution.best or "")
    chance = _("It could win at once.") if value.possible else _("It cannot win at once.")
    if value.exact and value.assured < solution.assured:
        return ngettext(
            "{guess} wins in time for {wins:,} of the {count:,} code, and {best} for {most:,}.",
            "{guess} wins in time for {wins:,} of the {count:,} codes, and {best} for {most:,}.",
            solution.count,
            guess=guess,
            wins=value.assured,
            best=best,
            most=solution.assured,
        )
    loss, exact = max(0, value.expected - (solution.expected or 0)), value.exact and solution.exact
    if exact and not loss:
        return paragraph([_("{guess} is a best guess: it loses nothing.", guess=guess), chance])
    wording = for_loss(
        loss,
        exact,
        # Translators: {loss} is a decimal, such as 0.25: how many more guesses it needs on average.
        N_("{guess} loses {loss} of a guess against {best}."),
        N_("{guess} loses a whole guess against {best}."),
        N_("{guess} loses {loss} guesses against {best}."),
    )
    return paragraph([_(wording, guess=guess, loss=figure(loss, exact), best=best), chance])


def _row(option: Value, spell: Spell, out_of: int | None) -> list[str]:
    if option.wins is None:
        wins = "-"
    else:
        wins = _("{wins:,} of {count:,}", wins=option.wins, count=out_of or 0)
    return [
        spell(option.guess),
        f"{'' if option.exact else '~'}{option.expected:.3f}",
        str(option.worst or "-"),
        _("yes") if option.possible else _("no"),
        *([wins] if out_of else []),
    ]
