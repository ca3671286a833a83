"""A game in the terminal, whichever side is guessing."""

from collections.abc import Callable
from contextlib import suppress

from bullscows.cli.coaching import show_hint
from bullscows.cli.terminal import (
    QUIT_WORDS,
    ask,
    printable,
    say,
    show,
    show_clue,
    show_clues,
    show_colours,
    split_command,
)
from bullscows.play import modes, solo
from bullscows.play.secret import nth_code
from bullscows.play.state import State
from bullscows.referee import Referee
from bullscows.rules import BullsCowsError, Score
from bullscows.store.games import Stale

PLAIN_PEGS = str.maketrans("🐂🐄⬜", "BC.")
MENDING = "Type fix and a clue's number and score (fix 2 1B1C), secret and your secret, or undo."
UNSAVED = "This game is not saved. I will try again at your next move."


class Dialogue:
    """Prompts for each move, and shows what came of it."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._scores_typed: list[str] = []
        self._conflict_shown_in: State | None = None
        self._example = nth_code(referee.state.rules, 0)
        self._prefix = "me " if referee.state.traits.player_guesses else ""

    @property
    def _state(self) -> State:
        return self._referee.state

    def run(self) -> None:
        """Play to the end. The end of input and Ctrl-C leave the game unfinished."""
        self._open()
        try:
            while not self._state.over or self._takes_back_the_ending():
                self._turn()
        except (EOFError, KeyboardInterrupt) as stop:
            show()
            if self._finish_saving() and self._state.is_attempt and not self._state.over:
                say("Your game is saved. To go on with it: bullscows play --resume")
            if isinstance(stop, KeyboardInterrupt):
                raise
        else:
            self._close()

    def _open(self) -> None:
        if not self._state.over:
            for line in modes.intro(self._state):
                say(line)
            show_colours(self._state.rules)
            command = "hint" if self._state.traits.player_guesses else "undo"
            say(f"You can also type {command}, help or exit.", dim=True)
            show()
        self._show_position()

    def _show_position(self) -> None:
        show_clues(self._state.clues, self._state.rules)
        show_clues(self._state.computer_clues, self._state.rules, self._prefix)
        for hint in [] if self._state.over else solo.hints_now(self._state):
            show_hint(hint, self._state.clues, self._state.rules)

    def _takes_back_the_ending(self) -> bool:
        """Offer an undo before the secret is shown, and return whether it was taken."""
        if not self._state.secret_held:
            return False
        say("That ends the duel. Type undo if it was a slip, or press Enter to see my secret.")
        with suppress(EOFError):
            if ask("Correction: ").lower() == "undo":
                say(self._referee.undo())
        self._referee.show_secret()
        return not self._state.over

    def _close(self) -> None:
        state = self._state
        show()
        say(modes.ending(state), bold=True)
        if text := solo.share_text(state):
            show(f"\n{text if printable(text) else text.translate(PLAIN_PEGS)}\n")
        saved = self._finish_saving()
        if saved and "undo" in self._referee.allowed:
            say("If your last score was a slip: bullscows play --undo", dim=True)
        if state.main_clues and saved:
            say(f"To see what each guess was worth: bullscows review --game {state.id}", dim=True)
        elif state.main_clues:
            say(f"To review it, give its clues: bullscows review {_as_arguments(state)}", dim=True)

    def _finish_saving(self) -> bool:
        """Try once more to save the game if that is needed, and return whether it is saved."""
        self._referee.catch_up()
        if self._referee.unsaved:
            say("This game could not be saved.", fg="yellow")
        return not self._referee.unsaved

    def _turn(self) -> None:
        referee, before, was_unsaved = self._referee, self._state, self._referee.unsaved
        prompt, take_move = self._next_question()
        entry = ask(prompt)
        try:
            if not self._command(entry):
                take_move(entry)
        except Stale as error:
            say(f"{error} That entry was not played. Here is where it stands:", fg="yellow")
            referee.state = referee.store.find(before.id)
            self._show_position()
        except BullsCowsError as refusal:
            say(str(refusal), fg="red")
        if referee.unsaved and self._state is not before and not self._state.over:
            say(UNSAVED, fg="yellow")
        elif was_unsaved and not referee.unsaved:
            say("The game is saved again, with every move.", dim=True)

    def _next_question(self) -> tuple[str, Callable[[str], None]]:
        referee, state = self._referee, self._state
        if "guess" in referee.allowed:
            limit = f" of {state.rules.max_guesses}" if state.rules.max_guesses else ""
            return f"Guess {len(state.clues) + 1}{limit}: ", self._guess
        if "score" in referee.allowed:
            say(referee.question)
            return "Bulls and cows: ", self._score
        if state is not self._conflict_shown_in and (conflict := referee.conflict):
            for line in [*conflict.lines, MENDING]:
                say(line)
        self._conflict_shown_in = state
        return "Correction: ", self._mend

    def _command(self, entry: str) -> bool:
        """Act on the entry if it is a command, and say whether it was."""
        referee = self._referee
        word, rest = split_command(entry)
        if word in QUIT_WORDS and not rest:
            if "give up" not in referee.allowed:
                raise EOFError  # The secret is found, so there is nothing to give up: just leave.
            referee.give_up()
        elif word in ("help", "?"):
            self._help()
        elif word == "hint":
            show_hint(referee.hint(), self._state.clues, self._state.rules)
        elif word == "why" and self._state.traits.player_guesses:
            say(referee.why(rest) if rest else f"Give a code too: why {self._example}", fg="cyan")
        elif word == "undo":
            say(referee.undo())
        elif word == "fix" and self._state.traits.computer_guesses:
            self._fix(rest)
        elif word == "secret" and self._state.traits.computer_guesses:
            self._reveal(rest)
        else:
            return False
        return True

    def _guess(self, entry: str) -> None:
        self._referee.guess(entry)
        show_clue(len(self._state.clues), self._state.clues[-1], self._state.rules)
        if remark := self._referee.remark:
            say(remark)

    def _score(self, entry: str) -> None:
        self._referee.score(self._read_score(entry))
        self._scores_typed.append(entry)
        self._show_computer_clue(len(self._state.computer_clues))

    def _mend(self, entry: str) -> None:
        """Take a correction that has no command word: a secret alone, or else `2 1B1C`."""
        if entry.isdecimal() or (entry[:1].isalpha() and self._state.rules.colours):
            self._reveal(entry)
        else:
            self._fix(entry)

    def _fix(self, entry: str) -> None:
        number, score = split_command(entry.replace("=", " ", 1).replace(":", " ", 1))
        if not (number.isdecimal() and len(number) < 9 and score):
            raise BullsCowsError(MENDING)
        self._referee.fix(int(number), self._read_score(score))
        self._show_computer_clue(min(int(number), len(self._state.computer_clues)))

    def _reveal(self, entry: str) -> None:
        for line in self._referee.reveal(entry):
            say(line)

    def _read_score(self, entry: str) -> Score:
        """Read a score. Those typed earlier settle what a lone `2B` means."""
        from bullscows.reader.scores import read_score  # Slow to import, for a first prompt.

        return read_score(entry, self._state.rules.length, self._scores_typed)

    def _show_computer_clue(self, number: int) -> None:
        state = self._state
        show_clue(f"{self._prefix}{number}", state.computer_clues[number - 1], state.rules)

    def _help(self) -> None:
        state, code = self._state, self._example
        entries = {}
        if state.traits.player_guesses:
            entries[code] = "make a guess"
            entries["hint"] = "the codes left; again for a pointer; again for the best guess"
            entries[f"why {code}"] = "could this code be the secret? (uses no turn)"
        if state.traits.computer_guesses:
            entries["1 0"] = f"score my guess, bulls then cows; {state.rules.length} 0 if I have it"
            entries["undo"] = "take back your last score"
            entries["fix 2 1B0C"] = "correct the score of my second guess"
            entries[f"secret {code}"] = "tell me your secret, to find a wrong score"
        entries["help"] = "show this again"
        entries["exit"] = "give up and see the secret" if state.traits.player_guesses else "stop"
        for line in modes.intro(state):
            say(line)
        show_colours(state.rules)
        for typed, meaning in entries.items():
            say(f"  {typed:<{len(code) + 9}}{meaning}")


def _as_arguments(state: State) -> str:
    name = state.rules.relaxed.name
    hard = " --hard" if state.rules.hard else ""
    flags = f"--rules {name}{hard}" if name else "[RULES]"
    return " ".join([flags, *(clue.short for clue in state.main_clues)])
