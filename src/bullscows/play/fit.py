"""Whether a code fits the clues, and if not, which clue rules it out."""

from collections.abc import Sequence

from bullscows.rules import Clue, Rules, score
from bullscows.text.language import _


def why(code: str, clues: Sequence[Clue]) -> str:
    """Say whether this code could be the secret, and if not, why not."""
    for clue in clues:
        if clue.guess == code and not clue.wins:
            return _(
                "{code} was already tried, and it scored {score}.",
                code=code,
                score=clue.score.words,
            )
    for clue in clues:
        if not clue.fits(code):
            return _(
                "If {code} were the secret, {guess} would have scored {other}, but it scored "
                "{score}.",
                code=code,
                guess=clue.guess,
                other=score(code, clue.guess).words,
                score=clue.score.words,
            )
    return _("{code} still fits every clue, so it could be the secret.", code=code)


def guess_fault(guess: str, rules: Rules, clues: Sequence[Clue]) -> str | None:
    """Why the rules forbid this guess after these clues, or None if they allow it."""
    if fault := rules.fault(guess):
        return fault
    if rules.hard and not all(clue.fits(guess) for clue in clues):
        return _("In hard mode a guess must fit every clue. {why}", why=why(guess, clues))
    return None
