"""Every mode, played on two stores that swap exports, never loses or doubles a move.

A player on each store is also in a group, whose table nothing but their own moves may change.
"""

import random
import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from support import every_code

from bullscows import BullsCowsError, Rules, Score
from bullscows.play import modes
from bullscows.play.challenge import make_token
from bullscows.play.moves import Move
from bullscows.referee import Lobby, Referee
from bullscows.store.database import Database
from bullscows.store.games import Store
from bullscows.store.groups import Groups, Round, group_id
from bullscows.store.seats import Seats
from bullscows.store.stats import statistics
from bullscows.store.transfer import export_text, import_games, read_export

RULES = Rules(2, "01234", max_guesses=5)
CODES = every_code(RULES)
TOKEN = make_token(RULES, "31")
DAY = date(2026, 3, 28)
STARTS = {
    "solo": lambda lobby: lobby.new("solo", RULES),
    "practice": lambda lobby: lobby.practice(replace(RULES, hard=True), "42"),
    "daily": lambda lobby: lobby.daily(RULES, DAY, DAY),
    "challenge": lambda lobby: lobby.challenge(TOKEN),
    "evil": lambda lobby: lobby.new("evil", RULES),
    "crack": lambda lobby: lobby.new("crack", RULES),
    "duel": lambda lobby: lobby.new("duel", RULES, "normal"),
}
SCORES = [Score(0, 0), Score(0, 1), Score(1, 0), Score(0, 2), Score(2, 0)]
MOVES = {
    "guess": lambda referee, n: referee.guess(CODES[n % len(CODES)]),
    "score": lambda referee, n: referee.score(SCORES[n % 5]),
    "undo": lambda referee, n: referee.undo(),
    "fix": lambda referee, n: referee.fix(1 + n % 2, SCORES[n % 5]),
    "hint": lambda referee, n: referee.play(Move("hint", text="Think.")),
    "give up": lambda referee, n: n % 4 or referee.give_up(),
}
EDITS = {
    "same game": lambda game: {},
    "other ID": lambda game: {"id": game.id[::-1]},
    "copy": lambda game: {"id": game.id[1:] + "0", "copy_of": game.id},
    "other mode": lambda game: {"mode": "solo", "group": None},
}
sides, numbers = st.integers(0, 1), st.integers(0, 99)


def line_of(state):
    """Which game it is, its moves with the hints before each guess, and the hints since.

    An evil game's secret is only a stand-in.
    """
    moves, hints = [], []
    for move in state.moves:
        if move.kind == "hint":
            hints.append(move)
        elif move.kind == "guess":
            moves.append((len(hints), move))
            hints = []
        elif move.kind != "dodge":
            moves.append(move)
    return state.copy_of or state.id, tuple(moves), len(hints)


def continues(longer, line):
    game, moves, hints = line
    if longer == line or longer[0] != game or longer[1][: len(moves)] != moves:
        return False
    later_guesses = [move for move in longer[1][len(moves) :] if not isinstance(move, Move)]
    return hints <= (later_guesses[0][0] if later_guesses else longer[2])


def furthest(lines):
    return {line for line in lines if not any(continues(other, line) for other in lines)}


class TwoStores(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        random.seed(0)
        self.folder = tempfile.TemporaryDirectory()
        self.stores = [Store(Database(Path(self.folder.name, name))) for name in "ab"]
        self.seen = [set(), set()]  # Every line of play that each store has been given.
        self.files = []
        first = Round(1, RULES, "31", hints_allowed=True)
        self.group_ids = [group_id(self.groups(side).create("", first)) for side in (0, 1)]
        self.played = [{}, {}]  # What each group's table should hold, by round.
        self.windows = [None, None]  # A group game that was left open, whatever the host did since.

    def teardown(self):
        for store in self.stores:
            store.database.close()
        self.folder.cleanup()

    @initialize(mode=st.sampled_from(list(STARTS)), n=numbers)
    def share_a_game(self, mode, n):
        for side in 0, 1:
            self.host(side, "admit")
            self.open_the_round(side)
        self.start(0, mode, n)
        self.carry(0)

    @rule(side=sides, mode=st.sampled_from(list(STARTS)), n=numbers)
    def start(self, side, mode, n):
        referee = STARTS[mode](Lobby(self.stores[side]))
        self.move(side, referee, "guess" if "guess" in referee.allowed else "score", n)

    @rule(side=sides, which=numbers, choices=st.lists(numbers, min_size=1, max_size=3))
    def play_on(self, side, which, choices):
        games = self.stores[side].history()
        referee = Lobby(self.stores[side]).open(games[which % len(games)])
        for n in choices:
            kinds = sorted(modes.allowed(referee.state) & MOVES.keys()) or ["guess"]
            self.move(side, referee, kinds[n % len(kinds)], n)

    def move(self, side, referee, kind, n):
        with suppress(BullsCowsError):
            MOVES[kind](referee, n)
        if referee.state.is_attempt:
            assert self.stores[side].get(referee.state.id) == referee.state
            self.seen[side].add(line_of(referee.state))

    @rule(side=sides)
    def reload(self, side):
        self.stores[side].database.close()

    @rule(side=sides)
    def carry(self, side):
        self.files.append((export_text(self.stores[side].history()), set(self.seen[side])))
        self.import_a_file(1 - side, -1)

    @rule(side=sides, which=numbers)
    def import_a_file(self, side, which):
        text, lines = self.files[which % len(self.files)]
        had_streak = self.streak(side)
        import_games(self.stores[side], read_export(text.encode()))
        self.seen[side] |= lines
        assert self.streak(side) >= had_streak

    @rule(side=sides)
    def there_and_back_settles(self, side):
        self.carry(side)
        self.carry(1 - side)
        here, there = (store.history() for store in self.stores)
        assert here == there
        self.carry(side)
        assert self.stores[1 - side].history() == there

    def groups(self, side):
        return Groups(self.stores[side].database)

    def group(self, side):
        return self.groups(side).get(self.group_ids[side])

    def seats(self, side):
        return Seats(self.stores[side].database)

    @rule(side=sides, action=st.sampled_from(["admit", "remove", "end", "next"]))
    def host(self, side, action):
        groups, group = self.groups(side), self.group(side)
        if action == "admit":
            groups.admit(group.id, "local", "Fox")
            groups.put_back(group.id, 1)
        elif action == "remove":
            groups.remove(group.id, 1)
        else:
            groups.end_round(group.id, group.round.number)
        if action == "next" and not group.is_full_length:
            groups.add_round(group.id, group.round._replace(number=len(group.rounds) + 1))
            self.open_the_round(side)

    def open_the_round(self, side):
        group = self.group(side)
        seat = self.seats(side).take(group, group.round, "local")
        self.played[side].setdefault(seat.round, ())
        save = partial(self.seats(side).save, seat)
        self.windows[side] = Referee(seat.game, Lobby(self.stores[side]), save)

    @rule(side=sides, kind=st.sampled_from(["guess", "hint", "give up"]), n=numbers)
    def play_in_the_group(self, side, kind, n):
        group, referee = self.group(side), self.windows[side]
        with suppress(BullsCowsError):
            MOVES[kind](referee, n)
        if not group.round.ended and self.groups(side).members(group):
            self.played[side][max(self.played[side])] = referee.state.moves

    @rule(side=sides)
    def hand_over(self, side):
        held = self.seats(side).hand_over("local")
        for seat in self.table(side):
            assert (seat.game in held) == (not seat.ended and seat.game.outcome != "won")
            if seat.game not in held:
                self.seen[side].add(line_of(seat.game))

    @rule(side=sides, edit=st.sampled_from(list(EDITS)), moves=st.sampled_from([[], ["31"]]))
    def import_an_edited_file(self, side, edit, moves):
        game = self.windows[side].state
        setup = game._replace(moves=(), clues=(), hints=(), outcome="unfinished")
        forged = modes.replay(
            setup._replace(**EDITS[edit](game)), [Move("guess", m) for m in moves]
        )
        self.files.append((export_text([forged]), {line_of(forged)}))
        self.import_a_file(side, -1)

    def table(self, side):
        group = self.group(side)
        return [seat for n in self.played[side] for seat in self.seats(side).of_round(group, n)]

    @invariant()
    def only_play_changes_the_table(self):
        for side, played in enumerate(self.played):
            seats = self.table(side)
            made = [tuple(m for m in seat.game.moves if m.kind != "time up") for seat in seats]
            assert made == list(filter(None, played.values()))
            assert all(seat.game.over for seat in seats if seat.ended)

    def streak(self, side):
        return sum(stats.streak for stats in statistics(self.stores[side], DAY).entries)

    @invariant()
    def each_line_of_play_is_there_once(self):
        for store, seen in zip(self.stores, self.seen, strict=True):
            lines = list(map(line_of, store.history()))
            assert Counter(lines) == Counter(furthest(seen))


TestTwoStores = TwoStores.TestCase
TestTwoStores.settings = settings(max_examples=30, stateful_step_count=25)
