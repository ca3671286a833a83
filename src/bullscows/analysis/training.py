"""Training: a player's costliest recent positions, to be tried again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bullscows.analysis import comparing
from bullscows.analysis.progress import Account
from bullscows.analysis.review import SMALL_LOSS, ReviewedMove, try_instead
from bullscows.play.pictures import Split
from bullscows.play.state import State
from bullscows.rules import CLASSIC, NAMED_RULES, Clue, InvalidRules, Rules
from bullscows.solver.position import Position
from bullscows.text.language import _, ngettext
from bullscows.text.words import listed, paragraph
from bullscows.work.budget import Budget

EXERCISES = 5
MAX_EXERCISES = 100


class Exercise(NamedTuple):
    """A position of one of the player's games, and the guess that they made in it."""

    game: State
    clues: Sequence[Clue]
    played: ReviewedMove

    @property
    def task(self) -> str:
        move, limit = self.played, self.game.rules.max_guesses
        turn = len(self.clues) + 1
        if limit:
            played = _(
                "At guess {number} of {limit}, you played {guess}.",
                number=turn,
                limit=limit,
                guess=move.guess,
            )
        else:
            played = _("At guess {number}, you played {guess}.", number=turn, guess=move.guess)
        left = ngettext("{count:,} code was left.", "{count:,} codes were left.", move.before)
        return paragraph([played, left, comparing.worth(move), _("Find a better guess.")])

    @property
    def answer(self) -> str:
        """A best guess, and what it does better."""
        return comparing.better_guess(self.game.rules, self.clues, self.played)

    def attempt(self, guess: str, budget: Budget) -> tuple[str, bool]:
        """What a legal guess is worth here, in words, and whether that ends the exercise."""
        rules, clues = self.game.rules, self.clues
        tried = try_instead(rules, clues, len(clues), guess, budget)
        if not tried.is_sound:
            return comparing.comparison(tried, self.played, clues), False
        gain = comparing.reason(rules, clues, replace(self.played, best=guess))
        return paragraph([_("Well done!"), comparing.worth(tried), gain]), True

    def splits(self, better: str | None = None) -> list[Split]:
        """The split of the guess that was played, beside that of another, by default the best."""
        guesses = self.played.guess, better or self.played.best
        return comparing.side_by_side(self.game.rules, self.clues, *guesses)

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game.id,
            "turn": len(self.clues) + 1,
            "clues": [clue.to_json() for clue in self.clues],
            "played": self.played.guess,
            "loss": self.played.loss,
        }


def trainable(games: Sequence[State]) -> list[Rules]:
    """The named rules of these games, each once."""
    return list(dict.fromkeys(game.rules for game in games if game.rules.relaxed.name))


def rules_and_games(games: Sequence[State], asked: Rules | None) -> tuple[Rules, tuple[State, ...]]:
    """The rules to train under, and their games. Unless asked, classic is preferred if played."""
    if asked and not asked.relaxed.name:
        names = listed((rules.label for rules in NAMED_RULES.values()), "or")
        # Translators: {names} is a list of the names of rules. "Hard" is hard mode.
        raise InvalidRules(_("Training needs the rules {names}, hard or not.", names=names))
    played = trainable(games)
    rules = asked or (played[0] if played and CLASSIC not in played else CLASSIC)
    return rules, tuple(game for game in games if game.rules == rules)


def exercises(accounts: Iterable[Account], count: int) -> list[Exercise]:
    """The costliest positions of these games, each once. The games have the same named rules."""
    mistakes = [
        Exercise(game, game.clues[:turn], move)
        for game, review in sorted(accounts, key=lambda each: each.game.updated, reverse=True)
        for turn, move in enumerate(review.moves)
        # Near the limit, a guess that loses on average may be the best.
        if (move.loss or 0) >= SMALL_LOSS and not move.is_sound
    ]
    found: dict[frozenset[Clue], Exercise] = {}
    for each in sorted(mistakes, key=lambda each: -round(each.played.loss or 0, 9)):
        if len(found) < count:
            # Clues that rule nothing out do not make a position a new one.
            found.setdefault(frozenset(Position.of(each.game.rules, each.clues).clues), each)
    return list(found.values())


def why_none(rules: Rules, games: Sequence[State]) -> str:
    """What to say where these games give no exercise."""
    if not games:
        # Translators: {rules} is the name of some rules, such as "classic".
        return _(
            "Nothing to train on yet: finish a game under the rules {rules} first.",
            rules=rules.label,
        )
    return _("Nothing to train on: no guess of your recent games lost much.")
