"""The assignments that a teacher can set, each with its rules and the checks that earn marks."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from bullscows.classroom.checks import (
    count,
    functions,
    giving_up,
    limit,
    refusals,
    scores,
    secret,
    win,
    wording,
)
from bullscows.classroom.findings import Finding
from bullscows.classroom.playing.labels import Labels
from bullscows.classroom.playing.player import MISSES_WITH_NO_LIMIT, Player
from bullscows.rules import CLASSIC, NAMED_RULES, BullsCowsError, InvalidRules, Rules
from bullscows.text.language import _, pgettext
from bullscows.text.words import listed, quoted

# The lengths of a code, and the limits on guesses, that the marker can mark.
LENGTHS, LIMITS = range(3, 7), range(3, 41)
SPARE_DIGITS = 2  # Some of the checks' guesses need digits that are not in the secret.


class Check(NamedTuple):
    """One thing that earns marks, such as giving the true scores.

    `name` is what options and files call the check. A report shows its `title` and the `sentence`
    that says what is required, both translated. `function` tests the program, and yields findings.
    """

    name: str
    title: str
    weight: float
    function: Callable[[Player], Iterator[Finding]]
    sentence: str


@dataclass(frozen=True)
class Assignment:
    """What the teacher set, and how it is to be marked."""

    name: str
    rules: Rules
    checks: tuple[Check, ...]
    out_of: int = 10
    labels: Labels | None = None  # The class's own words for bulls and cows.
    answers: tuple[str, ...] = ()  # Replies to try first at a menu or another such question.

    @property
    def counted(self) -> list[Check]:
        """The checks that are not left out by a weight of 0."""
        return [check for check in self.checks if check.weight]

    def reworded(self) -> "Assignment":
        """A copy with the checks' titles and sentences translated into the current language."""
        fresh = strict() if self.name == "strict" else classic(self.rules)
        weights = {check.name: check.weight for check in self.checks}
        return replace(self, checks=fresh.weighted(weights).checks)

    def weighted(self, weights: Mapping[str, float]) -> "Assignment":
        """A copy in which the named checks have these weights. A weight of 0 leaves a check out."""
        names = [check.name for check in self.checks]
        for name in weights.keys() - names:
            raise BullsCowsError(
                f"{self.name} has no check named {quoted(name)}. It has {listed(names)}."
            )
        checks = (each._replace(weight=weights.get(each.name, each.weight)) for each in self.checks)
        if not (changed := replace(self, checks=tuple(checks))).counted:
            raise BullsCowsError("Every check is left out, so there is nothing to mark.")
        return changed


def strict() -> Assignment:
    """The strict assignment, `Bulls.py`: five functions, ten guesses, and lines in fixed words."""
    rules = NAMED_RULES["strict"]
    sentences = {
        functions.EXTRACT_DIGITS: _("It returns the four digits of a number, in order."),
        functions.NO_REPEATING_DIGITS: _("It returns whether a number’s four digits all differ."),
        functions.PRODUCE_TARGET: _("It returns a legal secret, drawn at random."),
        functions.NUMBER_OF_BULLS: _("It returns the bulls of two legal numbers."),
        functions.NUMBER_OF_COWS: _("It returns the cows of two legal numbers."),
    }
    checks = (
        *(Check(each.name, each.name, 1, each, sentence) for each, sentence in sentences.items()),
        _secret(rules, weight=2),
        _scores(),
        _repeats()._replace(
            function=refusals.repeats_at_no_cost,
            sentence=_(
                "A guess with a repeated digit gets a message and no score, and uses no turn."
            ),
        ),
        _win(),
        _limit(rules),
        Check(
            "wording",
            # Translators: The program prints the assignment's own lines.
            pgettext("name of a check", "wording"),
            2,
            wording.wording,
            _("The task’s own lines come in order, apart from spacing, case and punctuation."),
        ),
    )
    return Assignment("strict", rules, checks)


def classic(rules: Rules = CLASSIC) -> Assignment:
    """The open game, in the pupil's own words. It must accept `exit`, and count the guesses."""
    _check_markable(rules)
    checks = [
        _secret(rules, weight=3),
        _scores(),
        _repeats(),
        _win()._replace(
            function=win.win_with_message,
            sentence=_(
                "The right guess, and no other, gets a message of success and ends the game."
            ),
        ),
        _limit(rules),
        Check(
            "length",
            pgettext("name of a check", "length"),
            2,
            refusals.length,
            _(
                "An entry that is not exactly {count} digits gets a message and no score.",
                count=rules.length,
            ),
        ),
        Check(
            "zero",
            # Translators: A guess may start with 0.
            pgettext("name of a check", "zero"),
            1,
            scores.zero,
            _("A guess that starts with 0 is scored as any other."),
        ),
        Check(
            "exit",
            # Translators: Typing "exit" ends the game.
            pgettext("name of a check", "exit"),
            2,
            giving_up.exit_,
            # Translators: "exit" is what the player types, so keep it in English.
            _("Typing exit at any guess shows the secret and ends the game."),
        ),
        Check(
            "count",
            # Translators: A win shows the number of guesses.
            pgettext("name of a check", "count"),
            2,
            count.count,
            _("A win shows the number of guesses."),
        ),
    ]
    allows_first_zero = rules.leading_zero and "0" in rules.digits
    kept = (check for check in checks if check.name != "zero" or allows_first_zero)
    return Assignment("classic", rules, tuple(kept))


ASSIGNMENTS: dict[str, Callable[[], Assignment]] = {"strict": strict, "classic": classic}


def _secret(rules: Rules, weight: int) -> Check:
    # Translators: {code} is like "4 different digits from 0 to 9".
    sentence = _(
        "The secret is {code}. It is drawn at random, and is not shown early.",
        code=rules.code_in_words,
    )
    title = pgettext("name of a check", "secret")
    return Check("secret", title, weight, secret.secret, sentence)


def _scores() -> Check:
    sentence = _("Each guess gets its true bulls and cows.")
    return Check("scores", pgettext("name of a check", "scores"), 5, scores.scores, sentence)


def _repeats() -> Check:
    sentence = _("A guess with a repeated digit gets a message and no score.")
    # Translators: A guess with a repeated digit is refused.
    return Check("repeats", pgettext("name of a check", "repeats"), 2, refusals.repeats, sentence)


def _win() -> Check:
    sentence = _("The right guess, and no other, wins and ends the game.")
    return Check("win", pgettext("name of a check", "win"), 2, win.win, sentence)


def _limit(rules: Rules) -> Check:
    """The check that a game ends at its limit on guesses or, if the rules set none, goes on."""
    # Translators: The limit on the number of guesses.
    title = pgettext("name of a check", "limit")
    if rules.max_guesses:
        sentence = _(
            "After {count} misses, and no fewer, the game ends and shows the secret.",
            count=rules.max_guesses,
        )
        return Check("limit", title, 2, limit.limit, sentence)
    sentence = _(
        "There is no limit: {count} misses do not end the game.", count=MISSES_WITH_NO_LIMIT
    )
    return Check("limit", title, 1, limit.limit, sentence)


def _check_markable(rules: Rules) -> None:
    """Raise InvalidRules if the marker cannot mark a game with these rules."""
    if rules.length not in LENGTHS:
        raise InvalidRules(f"The marker takes a length from {LENGTHS[0]} to {LENGTHS[-1]}.")
    if len(rules.digits) < rules.length + SPARE_DIGITS:
        least = rules.length + SPARE_DIGITS
        raise InvalidRules(
            f"For a length of {rules.length}, the marker needs {least} digits or more."
        )
    if rules.max_guesses and rules.max_guesses not in LIMITS:
        raise InvalidRules(f"The marker takes a limit from {LIMITS[0]} to {LIMITS[-1]} guesses.")
