"""A game's page, and the moves that its form sends.

A game is stored at its first move of any kind. Each form carries the game's revision: how many of
the player's moves its page shows. A form whose revision has passed is never played, so a move
cannot count twice, or be made from an old page.
"""

from collections.abc import Callable
from contextlib import suppress

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from bullscows.play import modes, solo
from bullscows.play.moves import Kind, Move
from bullscows.play.state import State
from bullscows.reader.scores import read_score
from bullscows.referee import Referee
from bullscows.rules import BullsCowsError, InvalidCode, Score, read_code, score
from bullscows.store.database import StoreError
from bullscows.store.games import Stale
from bullscows.store.groups import Group, Groups
from bullscows.store.record import ID
from bullscows.store.seats import Seat, Seats
from bullscows.text.language import N_, _
from bullscows.text.words import paragraph
from bullscows.web.guards import check_help_is_allowed
from bullscows.web.refusal import refuse
from bullscows.web.site import MAX_MOVES, MAX_TURNS, site
from bullscows.web.templating import render
from bullscows.web.visitor import (
    can_review,
    held_games,
    lobby,
    membership,
    own_game,
    own_seat,
    player,
    referee_of,
    today,
)

MOVED_ON = N_("This game had already moved on, so that was not played. Here is where it stands.")
NOT_SAVED = N_("That move could not be saved, so it was not played. Try again in a moment.")
# The kind of move that each button makes.
KINDS: dict[str, Kind] = {
    "guess": "guess",
    "hint": "hint",
    "score": "score",
    "undo": "undo",
    "fix": "fix",
    "reveal": "fix",
    "give-up": "give up",
}


def serve_new(start: Callable[[], Referee]) -> ResponseReturnValue:
    """Show the game that `start` gives, which stores nothing, or take its first move."""
    if request.method == "POST":
        return _take_move(lambda: _game_of_form(start))
    # A stored one is shown here too, so that a reload on a later day leads to that day's daily.
    return _page(start())


def serve_stored(game_id: str) -> ResponseReturnValue:
    """Show one of the player's games, or take a move in it."""

    def load() -> Referee:
        seat = own_seat(game_id)
        return referee_of(seat) if seat else lobby().open(own_game(game_id))

    return serve(load)


def serve(load: Callable[[], Referee]) -> ResponseReturnValue:
    """Show the game that `load` gives, or take a move in it."""
    return _take_move(load) if request.method == "POST" else _page(load())


def _game_of_form(start: Callable[[], Referee]) -> Referee:
    """The game that a new game's page showed. If its form was sent before, that is now stored."""
    game_id = request.form.get("id", "")
    if not ID.fullmatch(game_id):
        refuse(400, _("That form names no game. Reload the page, and try again."))
    stored = lobby().store.get_if_readable(game_id)
    # `start` finds a shared game itself, and may switch hard mode until its first guess.
    if stored and not (stored.traits.shared and _is_new(stored)):
        return lobby().open(stored)
    referee = start()
    if not referee.state.traits.shared:
        referee.state = referee.state._replace(id=game_id)
    return referee


def _take_move(load: Callable[[], Referee]) -> ResponseReturnValue:
    referee = load()
    action, _space, number = request.form.get("action", "guess").partition(" ")
    entry, revision = request.form.get("entry", ""), request.form.get("revision", -1, type=int)
    state = referee.state
    if state.traits.computer_guesses or (action in ("hint", "why") and state.hints_allowed):
        check_help_is_allowed(_real_group(state))
    try:
        if action != "why" and revision != len(referee.state.own_moves):
            raise Stale
        code = _code_in(entry, state)
        if action == "guess" and (question := _question_first(state, code)):
            page = _page(referee, remark=question, entry=code, repeated=code)
            return page, _location(referee)
        remark = _act(referee, action, number, entry)
    except Stale:
        referee, remark = load(), None
        played = referee.state.own_moves[revision : revision + 1]
        if not any(_asks_for(move, referee.state, action, number) for move in played):
            return _page(referee, refusal=_(MOVED_ON), entry=entry), 409, _location(referee)
    except StoreError as trouble:
        site().database.warn_once(str(trouble))
        return _page(referee, refusal=_(NOT_SAVED), entry=entry), 503, _location(referee)
    except BullsCowsError as refusal:
        return _page(referee, refusal=str(refusal), entry=entry), 422, _location(referee)
    # The page's script sets the address itself, which saves a round trip.
    if not (remark or action == "hint" or "X-Live" in request.headers):
        return redirect(_address(referee), 303)
    page = _page(referee, remark=remark, entry=entry if action in ("hint", "why") else "")
    return page, _location(referee)


def _act(referee: Referee, action: str, number: str, entry: str) -> str | None:
    """Make the move, and return what is said that the game itself does not keep."""
    if action in KINDS:
        modes.require(referee.state, KINDS[action])
        if action != "give-up" and len(referee.state.own_moves) >= MAX_MOVES:
            refusal = _("This site stops at {most:,} moves. You can give up.", most=MAX_MOVES)
            raise BullsCowsError(refusal)
    match action:
        case "give-up":
            referee.give_up()
        case "guess":
            if len(referee.state.clues) >= MAX_TURNS:
                refusal = _("This site stops at {most} guesses. You can give up.", most=MAX_TURNS)
                raise BullsCowsError(refusal)
            referee.guess(entry)
        case "hint":
            return referee.hint().text
        case "why":
            if not entry:
                return _("Type a code, and I will say if it still fits.")
            return referee.why(entry)
        case "score":
            if not (chosen := _chosen_score()):
                raise BullsCowsError(_("Choose both the bulls and the cows."))
            referee.score(chosen)
        case "undo":
            referee.undo()
        case "show":
            referee.show_secret()
        case "fix" if number.isdecimal() and len(number) < 9:
            length = referee.state.rules.length
            referee.fix(int(number), read_score(request.form.get(f"fix {number}", ""), length))
        case "reveal":
            return paragraph(referee.reveal(entry))
        case _:
            raise BullsCowsError(_("That is not a move in this game."))
    return None


def _asks_for(move: Move, state: State, action: str, number: str) -> bool:
    """Whether the form asks for this very move, as it does when its first answer was lost."""
    if move.kind != KINDS.get(action):
        return False
    code = _code_in(request.form.get("entry", ""), state)
    match action:
        case "guess":
            return move.code == code
        case "score":
            return move.scores == (_chosen_score(),)
        case "fix":
            mended = {str(turn): each.short for turn, each in enumerate(move.scores, 1)}
            return mended.get(number, "") == request.form.get(f"fix {number}")
        case "reveal":
            pairs = zip(state.computer_clues, move.scores, strict=False)
            return bool(code) and all(score(code, clue.guess) == given for clue, given in pairs)
    return True


def _code_in(entry: str, state: State) -> str:
    """The legal code that the entry spells. Empty if there is none."""
    with suppress(InvalidCode):
        return read_code(entry, state.rules)
    return ""


def _chosen_score() -> Score | None:
    bulls, cows = (request.form.get(name, type=int) for name in Score._fields)
    return None if bulls is None or cows is None else Score(bulls, cows)


def _question_first(state: State, code: str) -> str | None:
    """What to ask before a guess is repeated."""
    if request.form.get("repeated") == code or state.rules.hard:
        return None
    repeat = solo.played_before(state.clues, code)
    return repeat and question_about_repeat(repeat)


def question_about_repeat(repeat: str) -> str:
    """The sentence that a guess was played before, and then how to play it again."""
    return paragraph([repeat, _("Press Guess again to use a turn on it anyway.")])


def _is_new(state: State) -> bool:
    """Whether the board is still empty, so that the page explains the game."""
    return all(move.kind == "hint" for move in state.own_moves)


def _address(referee: Referee) -> str:
    return url_for("games.stored", game_id=referee.state.id)


def _location(referee: Referee) -> dict[str, str]:
    """The header that gives the page's script the game's own address, once it is stored."""
    is_stored = any(move.kind != "time up" for move in referee.state.own_moves)
    return {"Content-Location": _address(referee)} if is_stored else {}


def _real_group(state: State) -> str | None:
    """The ID of the group in which this game is played. An imported file can only claim one."""
    group = state.group and Groups(site().database).get(state.group)
    return group.id if group and _seat_in(group, state.id) else None


def _seat_in(group: Group, game_id: str) -> Seat | None:
    """The player's place for this game, even if it has no move yet and so is not stored."""
    seats = (Seats(site().database).take(group, each, player()) for each in reversed(group.rounds))
    return own_seat(game_id) or next((seat for seat in seats if seat.game.id == game_id), None)


def _last_unfinished(referee: Referee) -> State | None:
    games = [*held_games(), referee.store.last_unfinished()]
    unfinished = (game for game in games if game and not game.over)
    return max(unfinished, key=lambda game: game.updated, default=None)


def _named_codes(state: State, entry: str) -> list[str | None]:
    """On a board with colours, the codes that the page's sentences may name."""
    if not state.rules.colours:
        return []
    guesses = [clue.guess for clue in (*state.clues, *state.computer_clues)]
    bests = [hint.picture.best for hint in state.hints if hint.picture]
    return [*guesses, *bests, state.shown_secret, _code_in(entry, state)]


def _page(referee: Referee, remark: str | None = None, **said: str) -> str:
    return render("game.html", **page_values(referee, remark, **said))


def page_values(referee: Referee, remark: str | None = None, **said: str) -> dict[str, object]:
    """All that game.html needs to draw this game."""
    if referee.state.traits.computer_guesses:
        check_help_is_allowed()
    group = referee.state.group and Groups(site().database).get(referee.state.group)
    seat = me = None
    if group and (seat := _seat_in(group, referee.state.id)):
        # Read after the group, so that an end which this page misses is still news to it.
        referee, me = referee_of(seat), membership(group)
    state, is_new = referee.state, _is_new(referee.state)
    is_held = (seat and seat.is_held) or state.secret_held
    shown = state._replace(secret=None) if is_held else state
    return dict(
        referee=referee,
        state=state,
        seat=seat,
        me=me,
        allowed=referee.allowed,
        intro=modes.intro(state),
        task=is_new and modes.intro(state, with_scoring=False),
        note=referee.note,
        ending=state.over and modes.ending(shown),
        is_today=state.day and state.day >= today(),
        can_review=can_review(state) and shown == state,
        share_text=solo.share_text(state),
        is_new=is_new,
        waiting=_last_unfinished(referee) if is_new else None,
        remark=remark or referee.remark,
        picture=state.moves[-1].picture if state.moves else None,
        last_grid=solo.last_grid(state.hints),
        named=_named_codes(shown, said.get("entry", "")),
        **said,
    )
