"""Running a game: start it or pick it up, make the player's move, let the computer reply, save.

The solver and the coach are imported where they are called, so that a game starts without NumPy.
"""

import operator
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import reduce
from typing import TYPE_CHECKING, Any, NamedTuple

from bullscows.play import modes, solo
from bullscows.play.challenge import read_token
from bullscows.play.fit import why
from bullscows.play.moves import Kind, Move, OutOfTurn
from bullscows.play.secret import daily_code, random_code, spell_rules
from bullscows.play.state import DuelLevel, Hint, State
from bullscows.play.traits import MODES
from bullscows.rules import BullsCowsError, Rules, Score, read_code, score
from bullscows.store.database import StoreError
from bullscows.store.games import Stale, Store
from bullscows.store.record import derived_id, random_id, timestamp
from bullscows.text.language import _, ngettext
from bullscows.text.words import paragraph
from bullscows.work.budget import ADVICE_SECONDS, Budget

if TYPE_CHECKING:
    from bullscows.analysis.conflict import Conflict


def daily_id(rules: Rules, day: date) -> str:
    """The ID of a player's one attempt at that day's secret."""
    return derived_id("daily", day, spell_rules(rules))


class Lobby(NamedTuple):
    """Starts one player's games, or picks up stored ones."""

    store: Store
    # Calls a function that may take a while. A server does so in another process.
    run_slow: Callable[..., Any] = operator.call
    # A terminal keeps a game in memory until it is a real attempt, and while it cannot be saved.
    # A server keeps nothing between requests, so there a move is stored or refused.
    stores_every_move: bool = False

    def open(self, state: State) -> "Referee":
        return Referee(state, self, self.store.save)

    def new(self, mode: str, rules: Rules, level: DuelLevel | None = None) -> "Referee":
        """A new game of this mode, with a random secret if it needs one."""
        secret = random_code(rules) if "secret" in MODES[mode].setup else None
        return self._start(State(mode, rules, secret, level))

    def practice(self, rules: Rules, secret: str) -> "Referee":
        """A new game against a secret that the player chose."""
        return self._start(State("practice", rules, read_code(secret, rules)))

    def daily(self, rules: Rules, day: date | None = None, today: date | None = None) -> "Referee":
        """The one attempt at that day's secret, whether new, unfinished or over."""
        today = today or date.today()
        day = day or today
        if day > today:
            raise BullsCowsError(
                _("The daily for {day} is in the future: today is {today}.", day=day, today=today)
            )
        if state := self.store.get_if_readable(game_id := daily_id(rules, day)):
            # Until the first guess, hard mode can be switched on or off.
            return self.open(state if state.clues or state.over else state._replace(rules=rules))
        secret = daily_code(rules, day)
        return self._start(
            State("daily", rules, secret, day=day, on_the_day=day == today, id=game_id)
        )

    def challenge(self, token: str) -> "Referee":
        """The first attempt at a token's secret or, once that is over, a practice game."""
        rules, secret, token = read_token(token)
        if state := self.store.get_if_readable(game_id := derived_id("challenge", token)):
            referee = self.practice(rules, secret) if state.over else self.open(state)
            referee.first_attempt = state if state.over else None
            return referee
        return self._start(State("challenge", rules, secret, id=game_id))

    def settle_last_game(self) -> None:
        """Take the last game's ending as final, since the player has gone on to another."""
        with suppress(StoreError, Stale):
            if last := self.store.last_played():
                self.open(last).show_secret()

    def _start(self, setup: State) -> "Referee":
        referee = self.open(setup._replace(id=setup.id or random_id(), started=timestamp()))
        referee.play()  # The computer may be the first to move.
        return referee


class Referee:
    """One game in progress, with a method for each thing that its player can do.

    A move that is refused, or that another window got in before, raises a BullsCowsError and
    leaves `state` as it was.
    """

    def __init__(self, state: State, lobby: Lobby, save: Callable[[State, str], None]) -> None:
        self.state = state
        self.store = lobby.store
        self.first_attempt: State | None = None  # If this replays a challenge that is over.
        self.unsaved = False  # Whether moves wait in memory, since they could not be written.
        self._lobby = lobby
        self._save = save

    def play(self, *moves: Move) -> None:
        """Make these moves and the computer's replies, and save the game."""
        state = reduce(modes.apply, moves, self.state)
        while reply := self._computers_move(state):
            state = modes.apply(state, reply)
        if state.is_attempt and not self.state.is_attempt:
            self._lobby.settle_last_game()
        state = state._replace(updated=timestamp())
        if state.is_attempt or (moves and self._lobby.stores_every_move):
            self._keep(state)
        self.state = state

    def show_secret(self) -> None:
        """Let a secret that is held back be seen. The duel's ending can then not be undone."""
        if self.state.secret_held:
            state = self.state._replace(secret_held=False, updated=timestamp())
            self._keep(state)
            self.state = state

    def catch_up(self) -> None:
        """Try once more to save any moves that wait in memory."""
        if self.unsaved:
            self._keep(self.state)

    def guess(self, entry: str) -> None:
        state = self.state
        modes.require(state, "guess")
        code = read_code(entry, state.rules)
        moves = [Move("guess", code)]
        if "dodge" in self.allowed:
            from bullscows.solver.opponents import most_evasive_secret

            moves.insert(0, Move("dodge", most_evasive_secret(state.rules, state.clues, code)))
        self.play(*moves)

    def hint(self) -> Hint:
        """Give the next hint for this position. The last one is repeated free of charge."""
        from bullscows.analysis.hints import hint

        state = self.state
        modes.require(state, "hint")
        is_new = len(solo.hints_now(state)) < solo.HINTS_A_TURN
        if not is_new and state.hints[-1].text:
            return state.hints[-1]
        budget = Budget(ADVICE_SECONDS)
        given: Hint = self._lobby.run_slow(hint, state.rules, state.clues, state.hints, budget)
        if is_new:
            self.play(Move("hint", text=given.text, picture=given.picture))
        return given

    def why(self, entry: str) -> str:
        """Say whether a code could be the secret. This is no move."""
        if not self.state.hints_allowed:
            modes.require(self.state, "hint")  # It is refused as a hint is.
        return why(read_code(entry, self.state.rules), self.state.clues)

    def score(self, given: Score) -> None:
        """Score the computer's guess."""
        self.play(Move("score", scores=(given,)))

    def undo(self) -> str:
        """Take back the last score, and say which it was."""
        clues = self.state.computer_clues
        self.play(Move("undo"))
        return _(
            "Taken back: {score} for {guess}.", score=clues[-1].score.words, guess=clues[-1].guess
        )

    def fix(self, number: int, given: Score) -> None:
        """Change the score of the computer's guess with this number, counted from 1."""
        modes.require(self.state, "fix")
        scores = [clue.score for clue in self.state.computer_clues]
        if not 1 <= number <= len(scores):
            raise OutOfTurn(
                ngettext(
                    "There is no clue {number}: I have {count:,} score.",
                    "There is no clue {number}: I have {count:,} scores.",
                    len(scores),
                    number=number,
                )
            )
        scores[number - 1] = given
        self.play(Move("fix", scores=tuple(scores)))

    def reveal(self, entry: str) -> list[str]:
        """Correct the scores from the player's secret, which is not kept. Say which were wrong."""
        modes.require(self.state, "fix")
        secret, given = read_code(entry, self.state.rules), self.state.computer_clues
        true = tuple(score(secret, clue.guess) for clue in given)
        self.play(Move("fix", scores=true))
        return [
            _(
                "Clue {number} was wrong: against {secret}, {guess} scores {right}, not {given}.",
                number=number,
                secret=secret,
                guess=old.guess,
                right=new.words,
                given=old.score.words,
            )
            for number, (old, new) in enumerate(zip(given, true, strict=True), 1)
            if old.score != new
        ] or [_("Every score is right for {secret}.", secret=secret)]

    def give_up(self) -> None:
        self.play(Move("give up"))

    @property
    def allowed(self) -> set[Kind]:
        """The kinds of move that can be made now."""
        return modes.allowed(self.state)

    @property
    def note(self) -> str:
        """What is special about this game. Empty if nothing is."""
        if not (first := self.first_attempt):
            return modes.note(self.state)
        played = _("You have played this challenge already ({result}).", result=first.summary)
        return paragraph([played, modes.note(self.state)])

    @property
    def codes_left(self) -> int:
        """How many codes fit the scores that the player has given."""
        return _codes_left(self.state)

    @property
    def question(self) -> str:
        """The sentence that asks the player to score the computer's guess."""
        number, left = len(self.state.computer_clues) + 1, self.codes_left
        return ngettext(
            "My guess {number} is {guess} ({count:,} code left).",
            "My guess {number} is {guess} ({count:,} codes left).",
            left,
            number=number,
            guess=self.state.computer_guess,
        )

    @property
    def conflict(self) -> "Conflict | None":
        """Which of the player's scores may be wrong, while no code fits them all."""
        if self.state.scores_fit is not False or self.state.over:
            return None
        from bullscows.analysis.conflict import find_conflict

        return find_conflict(self.state.rules, self.state.computer_clues)

    @property
    def remark(self) -> str | None:
        """What there is to say about the player's last move, besides any score."""
        state, moves = self.state, self.state.own_moves
        if state.over or not moves:
            return None
        match moves[-1]:
            case Move("hint", text=text):
                return text
            case Move("undo"):
                return _(
                    "Taken back: your score for {guess}. Score it again.",
                    guess=state.computer_guess,
                )
            case Move("guess") if state.clues[-1].wins:
                return _("You found it! I still get my turn.")
            case Move("guess", code):
                return solo.played_before(state.clues[:-1], code)
        return None

    def _keep(self, state: State) -> None:
        try:
            if self.unsaved:  # If another window has played on meanwhile, both games are kept.
                self.store.merge([state])
            else:
                self._save(state, self.state.updated)
            self.unsaved = False
        except StoreError as trouble:
            if self._lobby.stores_every_move:
                raise
            self.store.go_on_without(trouble)
            self.unsaved = True

    def _computers_move(self, state: State) -> Move | None:
        allowed = modes.allowed(state)
        if "accept" in allowed:
            return Move("accept" if _codes_left(state) else "dispute")
        if "try" not in allowed:
            return None
        from bullscows.solver.opponents import choose_guess

        # The same clues get the same guess, so that an undo cannot be used to draw another.
        clues, level = state.computer_clues, state.level or "perfect"
        guess = dict(state.tried).get(clues) or self._lobby.run_slow(
            choose_guess, state.rules, clues, level, Budget(ADVICE_SECONDS)
        )
        return Move("try", guess)


def _codes_left(state: State) -> int:
    from bullscows.solver.codes import candidates

    return len(candidates(state.rules, state.computer_clues))
