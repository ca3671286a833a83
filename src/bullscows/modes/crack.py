"""The computer guesses, and the player scores it: alone, or as one half of a duel."""

from typing import TYPE_CHECKING

from bullscows.game import Outcome
from bullscows.modes.base import Play
from bullscows.modes.solo import Solo
from bullscows.notation.codes import read_code
from bullscows.notation.scores import read_score
from bullscows.rules import BullsCowsError, Clue, score
from bullscows.words import SCORING, plural

if TYPE_CHECKING:
    from bullscows.solver.conflict import Conflict


class OutOfTurn(BullsCowsError):
    """A move that is not the one that the game is waiting for."""


class Crack(Play):
    @property
    def intro(self) -> list[str]:
        return [f"Think of a secret: {self.rules.code_in_words}. I will guess it.", SCORING]

    @property
    def ending(self) -> str:
        clues = self.record.computer_clues
        guesses = plural(len(clues), "guess")
        if self.record.outcome == "won":
            return f"Your secret is {clues[-1].guess}. I found it in {guesses}."
        if self.record.outcome == "lost":
            return f"I ran out of turns after {guesses}. Your secret is safe."
        return f"Stopped after {guesses}."

    @property
    def codes_left(self) -> int:
        from bullscows.solver.codes import candidates

        return len(candidates(self.rules, self.record.computer_clues))

    @property
    def question(self) -> str:
        """The guess that waits for a score."""
        number, left = len(self.record.computer_clues) + 1, plural(self.codes_left, "code")
        return f"My guess {number} is {self.record.computer_guess} ({left} left)."

    @property
    def conflict(self) -> "Conflict | None":
        """Set when no code fits the player's scores. Play waits until they are mended."""
        from bullscows.solver.conflict import find_conflict

        clues = self.record.computer_clues
        return find_conflict(self.rules, clues) if clues and not self.codes_left else None

    @property
    def needs_guess(self) -> bool:
        unfinished = self.outcome_of_moves() == "unfinished"
        return unfinished and self._computer_to_guess and self.codes_left > 0

    def outcome_of_moves(self) -> Outcome:
        if self._cracked_in:
            return "won"
        out_of_turns = len(self.record.computer_clues) == self.rules.max_guesses
        return "lost" if out_of_turns and not self.conflict else "unfinished"

    def prepare_guess(self) -> None:
        """Choose the computer's next guess, if it is its turn and some code fits."""
        from bullscows.solver.opponents import choose_guess

        record = self.record
        record.computer_guess = None
        if self.needs_guess:
            level = record.level or "perfect"
            record.computer_guess = self.think(
                choose_guess, self.rules, record.computer_clues, level
            )

    def answer(self, entry: str, earlier: list[str] | None = None) -> Clue:
        """Score the computer's guess. `earlier` entries settle what a lone `2B` means."""
        self._require_unfinished()
        if self.record.computer_guess is None:
            raise OutOfTurn("There is no guess waiting for a score.")
        clue = Clue(self.record.computer_guess, read_score(entry, self.rules.length, earlier or []))
        self._rescored([*self.record.computer_clues, clue])
        return clue

    def undo(self) -> Clue:
        """Take back the last score. The same guess is asked again."""
        self._require_unfinished()
        if not self.record.computer_clues:
            raise OutOfTurn("There is no score to take back.")
        clue = self.record.computer_clues.pop()
        self.record.computer_guess = clue.guess
        self._save()
        return clue

    def correct(self, number: int, entry: str) -> Clue:
        """Change the score of the computer's guess with this number, counted from 1."""
        self._require_unfinished()
        clues = list(self.record.computer_clues)
        if not 1 <= number <= len(clues):
            raise OutOfTurn(f"There is no clue {number}: I have {plural(len(clues), 'score')}.")
        clue = clues[number - 1] = Clue(
            clues[number - 1].guess, read_score(entry, self.rules.length)
        )
        self._rescored(clues)
        return clue

    def reveal(self, entry: str) -> list[str]:
        """Mend the scores from the real secret, which is then forgotten. Says which were wrong."""
        self._require_unfinished()
        secret = read_code(entry, self.rules)
        given = self.record.computer_clues
        true = [Clue(clue.guess, score(secret, clue.guess)) for clue in given]
        self._rescored(true)
        return [
            f"Clue {number} was wrong: against {secret}, {old.guess} scores {new.score.words}, "
            f"not {old.score.words}."
            for number, (old, new) in enumerate(zip(given, true, strict=True), 1)
            if old != new
        ] or [f"Every score is right for {secret}."]

    @property
    def _computer_to_guess(self) -> bool:
        return True

    @property
    def _cracked_in(self) -> int | None:
        """A win counts only if its code fits the other scores too."""
        clues = self.record.computer_clues
        if clues and clues[-1].wins and all(clue.fits(clues[-1].guess) for clue in clues):
            return len(clues)
        return None

    def _rescored(self, clues: list[Clue]) -> None:
        first_win = next((i for i, clue in enumerate(clues) if clue.wins), len(clues))
        self.record.computer_clues = clues[: first_win + 1]
        self._moved()

    def _moved(self) -> None:
        self.prepare_guess()
        super()._moved()


class Duel(Solo, Crack):
    """The player guesses, then the computer. The game ends only when both have had their turn."""

    @property
    def intro(self) -> list[str]:
        limit = self.rules.max_guesses
        turns = f"We have {plural(limit, 'turn')} each" if limit else "We get as many turns each"
        return [
            f"We each think of a secret: {self.rules.code_in_words}.",
            SCORING,
            f"You guess mine, then score my guess at yours. {turns}, so a draw is possible.",
        ]

    @property
    def ending(self) -> str:
        found = self._cracked_in
        if self.record.outcome == "lost" and found:
            return (
                f"I found your secret in {plural(found, 'guess')}, so I win. "
                f"You made {self.effort}. {self._disclosure}"
            )
        if self.record.outcome == "drawn":
            who = "we both found the secret" if found else "neither of us found the secret"
            return f"A draw: {who} in {self.effort}. {self._disclosure}"
        return super().ending

    @property
    def last_chance(self) -> str | None:
        """Said when the player has found the secret but the round is not over."""
        waiting = self.game.outcome == "won" and not self.over
        return "You found it! I still get my turn." if waiting else None

    @property
    def player_to_guess(self) -> bool:
        return not (self.over or self.record.computer_guess or self.conflict)

    def outcome_of_moves(self) -> Outcome:
        turns, mine = len(self.record.clues), self.game.outcome
        if found := self._cracked_in:
            return "drawn" if mine == "won" and found == turns else "lost"
        if mine == "unfinished" or self._computer_to_guess or self.conflict:
            return "unfinished"
        return "won" if mine == "won" else "drawn"

    def guess(self, entry: str) -> Clue:
        self._require_unfinished()
        if not self.player_to_guess:
            raise OutOfTurn("Score my guess first.")
        return super().guess(entry)

    def hint(self) -> str:
        if self.game.over:
            raise OutOfTurn("You have made your last guess.")
        return super().hint()

    @property
    def _computer_to_guess(self) -> bool:
        return len(self.record.computer_clues) < len(self.record.clues)
