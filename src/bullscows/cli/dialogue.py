"""A game in the terminal, whichever side is guessing."""

from collections.abc import Callable

from bullscows.cli.terminal import (
    QUIT_WORDS,
    ask,
    printable,
    say,
    show,
    show_clue,
    show_clues,
    split_command,
)
from bullscows.modes.base import Play
from bullscows.modes.crack import Crack, Duel
from bullscows.modes.solo import Solo
from bullscows.modes.start import Lobby
from bullscows.rules import BullsCowsError
from bullscows.secret import nth_code
from bullscows.store.games import Stale

PLAIN_PEGS = str.maketrans("🐂🐄⬜", "BC.")
MENDING = "Type fix and a clue's number and score (fix 2 1B1C), secret and your secret, or undo."


class Dialogue:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._scores_typed: list[str] = []
        self._conflict_shown: object = None

    def run(self) -> None:
        """Play to the end. The end of input and Ctrl-C leave the game unfinished."""
        self._open()
        try:
            while not self._play.over:
                self._turn()
        except (EOFError, KeyboardInterrupt) as stop:
            show()
            if self._play.record.revision and not self._play.store.database.warning:
                say("Your game is saved. To go on with it: bullscows play --resume")
            if isinstance(stop, KeyboardInterrupt):
                raise
        else:
            self._close()

    def _open(self) -> None:
        if not self._play.over:
            for line in self._play.intro:
                say(line)
            coach = "hint, help" if isinstance(self._play, Solo) else "undo, help"
            say(f"You can also type {coach} or exit.", dim=True)
            show()
        self._show_clues()

    def _show_clues(self) -> None:
        show_clues(self._play.record.clues)
        show_clues(self._play.record.computer_clues, self._computer_prefix)

    def _close(self) -> None:
        play = self._play
        show()
        say(play.ending, bold=True)
        if isinstance(play, Solo) and (text := play.share_text):
            show(f"\n{text if printable(text) else text.translate(PLAIN_PEGS)}\n")
        if play.record.main_clues and play.store.database.warning:
            say(f"To review it, give its clues: bullscows review {self._typed_game}", dim=True)
        elif play.record.main_clues:
            say(
                f"To see what each guess was worth: bullscows review --game {play.record.id}",
                dim=True,
            )

    def _turn(self) -> None:
        play = self._play
        prompt, take_move = self._next_question()
        entry = ask(prompt)
        try:
            if not self._command(entry):
                take_move(entry)
        except Stale as error:
            say(f"{error} That entry was not played. Here is where it stands:", fg="yellow")
            self._play = Lobby(play.store).open(play.store.find(play.record.id))
            self._show_clues()
        except BullsCowsError as refusal:
            say(str(refusal), fg="red")

    def _next_question(self) -> tuple[str, Callable[[str], None]]:
        play, record = self._play, self._play.record
        if play.player_to_guess:
            limit = f" of {play.rules.max_guesses}" if play.rules.max_guesses else ""
            return f"Guess {len(record.clues) + 1}{limit}: ", self._guess
        assert isinstance(play, Crack)
        if (conflict := play.conflict) is None:
            say(play.question)
            return "Bulls and cows: ", self._score
        if conflict != self._conflict_shown:
            for line in [*conflict.lines, MENDING]:
                say(line)
        self._conflict_shown = conflict
        return "Correction: ", self._mend

    def _command(self, entry: str) -> bool:
        """Act on the entry if it is a command, and say whether it was."""
        play = self._play
        word, rest = split_command(entry)
        if word in QUIT_WORDS and not rest:
            play.give_up()
        elif word in ("help", "?"):
            self._help()
        elif isinstance(play, Solo) and word == "hint":
            say(play.hint(), fg="cyan")
        elif isinstance(play, Solo) and word == "why":
            say(play.why(rest) if rest else f"Give a code too: why {self._example}", fg="cyan")
        elif isinstance(play, Crack) and word == "undo":
            clue = play.undo()
            self._conflict_shown = None
            say(f"Taken back: {clue.score.words} for {clue.guess}.")
        elif isinstance(play, Crack) and word in ("fix", "secret"):
            self._mend(rest)
        else:
            return False
        return True

    def _guess(self, entry: str) -> None:
        assert isinstance(self._play, Solo)
        clue = self._play.guess(entry)
        show_clue(len(self._play.record.clues), clue)
        if isinstance(self._play, Duel) and self._play.last_chance:
            say(self._play.last_chance)

    def _score(self, entry: str) -> None:
        assert isinstance(self._play, Crack)
        clue = self._play.answer(entry, self._scores_typed)
        self._scores_typed.append(entry)
        show_clue(f"{self._computer_prefix}{len(self._play.record.computer_clues)}", clue)

    def _mend(self, entry: str) -> None:
        """`2 1B1C` corrects a score, and a code is the real secret."""
        assert isinstance(self._play, Crack)
        number, score = split_command(entry.replace("=", " ", 1).replace(":", " ", 1))
        if not number.isdecimal() or len(number) > self._play.rules.length + 4:
            raise BullsCowsError(MENDING)
        if score:
            show_clue(f"{self._computer_prefix}{number}", self._play.correct(int(number), score))
        else:
            for line in self._play.reveal(number):
                say(line)
        self._conflict_shown = None

    def _help(self) -> None:
        play, code = self._play, self._example
        entries = {}
        if isinstance(play, Solo):
            entries[code] = "make a guess"
            entries["hint"] = "the codes left; again for a deduction; again for the best guess"
            entries[f"why {code}"] = "could this code be the secret? (uses no turn)"
        if isinstance(play, Crack):
            entries["1 0"] = f"score my guess, bulls then cows; {play.rules.length} 0 if I have it"
            entries["undo"] = "take back your last score"
            entries["fix 2 1B0C"] = "correct the score of my second guess"
            entries[f"secret {code}"] = "tell me your secret, to find a wrong score"
        entries["help"] = "show this again"
        entries["exit"] = "give up and see the secret" if isinstance(play, Solo) else "stop"
        for line in play.intro:
            say(line)
        for typed, meaning in entries.items():
            show(f"  {typed:<{len(code) + 9}}{meaning}")

    @property
    def _example(self) -> str:
        return nth_code(self._play.rules, 0)

    @property
    def _computer_prefix(self) -> str:
        return "me " if isinstance(self._play, Duel) else ""

    @property
    def _typed_game(self) -> str:
        name = self._play.rules.name
        clues = " ".join(clue.short for clue in self._play.record.main_clues)
        return f"--rules {name} {clues}" if name else f"[RULES] {clues}"
