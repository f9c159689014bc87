"""`act` does an action in a play. Every front end's moves, pauses and undos go through it."""

import functools
from collections.abc import Iterable
from datetime import timedelta

import clock_solitaire as cs

from .._base.errors import refusal
from .._engine.history import cards_placed, helped_by_host, is_begun, last_round_end
from .._engine.state import events_after
from .actions import (
    Action,
    CardsSeen,
    Click,
    Do,
    Fact,
    HostMove,
    Pick,
    Restart,
    Restarted,
    RoundEnded,
    is_move,
)
from .decisions import (
    has_new_rules,
    is_right,
    mistake_in,
    mistakes_in,
    move_for,
    take_back,
    with_card_in_hand,
)
from .play import (
    LastClick,
    Play,
    can_peek,
    counted_to,
    is_running,
    with_clock,
    with_extras,
    with_game,
    with_help,
)

DOUBLE_CLICK = timedelta(seconds=0.5)


def act(
    play: Play, action: Action, now: timedelta, *, is_stored: bool
) -> tuple[Play, tuple[Fact, ...]]:
    """Do an action at the time *now*. Raises IllegalMoveError.

    If time has run out before a move, that move is not made, and the round is lost.

    :param is_stored: Whether the game waits in a store between messages. Otherwise a running
        program has it, and the player is there.
    """
    if action is Do.SKIP_TIME and is_running(play) and not play.ranked:
        return with_game(play, play.game, play._clock.read_at(now)), ()
    counted = counted_to(play, now) if _counts_time(play, action, is_stored) else play
    if counted.game.phase is not play.game.phase and is_move(action):
        if is_stored:
            _do(play, action, now)  # A move that would be refused anyway must not end the game.
        return counted, _ending(play, counted)
    after = _do(counted, action, now)
    facts = _facts(counted, action)
    if counted.game.phase.ended or after.game.phase.ended:
        facts = _ending(play, counted) + facts + _ending(counted, after)
    return after, facts


def _counts_time(play: Play, action: Action, is_stored: bool) -> bool:
    """Whether the action first adds the time since the last count.

    The player of a stored game may have left hours ago. So its time is counted only by what shows
    that they are playing, or by any message if the game is ranked.
    """
    if not is_stored:
        return True
    if action in (Do.LOOK, Do.SKIP_TIME):
        return play.ranked
    is_players_move = is_move(action) and not isinstance(action, HostMove)
    return is_players_move or action in (Do.UNDO, Do.PAUSE, Do.COUNT_TIME)


def act_in_turn(
    play: Play, actions: Iterable[Action], now: timedelta, *, is_stored: bool
) -> tuple[Play, tuple[Fact, ...], str | None]:
    """Do each action, until one is refused. Those before it stand. Also give the reason, if any."""
    facts: tuple[Fact, ...] = ()
    for action in actions:
        try:
            play, more = act(play, action, now, is_stored=is_stored)
        except cs.IllegalMoveError as error:
            return play, facts, error.reason
        facts += more
    return play, facts, None


def events_of(action: Action, before: Play, after: Play) -> tuple[cs.Event, ...]:
    """The events that an action added."""
    if isinstance(action, Restart):
        return tuple(after.game.events)
    return events_after(after.game, before.game)


def _do(play: Play, action: Action, now: timedelta) -> Play:
    match action:
        case Pick():
            return _move(play, move_for(play.game, action.position), now)
        case Click():
            return _click(play, action.position, now)
        case Do.LOOK | Do.COUNT_TIME | Do.SKIP_TIME:
            return play
        case Do.PAUSE:
            _refuse_if_ranked(play, "pause")
            return with_clock(play, paused=True)
        case Do.RESUME:
            return with_clock(play, paused=False, at=now) if play.paused else play
        case Do.HINT:
            _refuse_if_ranked(play, "give a hint")
            _refuse_if_paused(play)
            cs.hint(play.game)  # The engine refuses if there is no pile to pick.
            return with_help(play)
        case Do.HELP:
            return with_help(play)
        case Do.PEEK:
            if play.game.phase is not cs.Phase.LOST:
                raise refusal("not_now", "cannot show the face-down cards: the game is not lost")
            if not can_peek(play):
                raise refusal("ranked", "cannot show the cards of a ranked deal of the day")
            return play
        case Do.UNDO:
            return _undo(play, now)
        case Do.REDO:
            return _redo(play, now)
        case Restart():
            return _restart(play, action.wait, now)
    return _move(play, action, now)


def _move(play: Play, move: cs.Move, now: timedelta) -> Play:
    """Make a move in the engine, and turn up the next card."""
    _refuse_if_paused(play)
    old_game, clock = play.game, play._clock
    game = with_card_in_hand(cs.apply(old_game, move))
    if isinstance(move, HostMove):
        if len(game.events) == len(old_game.events):  # Only time was added, or nothing at all.
            return with_game(play, game, clock)
        if helped_by_host(game):
            play = with_help(play)
    elif isinstance(move, cs.NextRound):
        if play.over:  # The engine does not know of deals of the day.
            cause = "has closed" if game.rules.rounds else "has only one"
            raise refusal("not_now", f"cannot start the next round: this deal of the day {cause}")
        # If the rules have changed, the clock waits so that the player can read them.
        clock = clock.read_at(now)._replace(waiting=clock.waits and has_new_rules(game))
    elif clock.waiting:
        clock = clock.read_at(now)._replace(waiting=False)
    if play._extras.undone:
        play = with_extras(play, undone=())
    return with_game(play, game, clock)


def _click(play: Play, position: cs.Position, now: timedelta) -> Play:
    """Pick a pile, but ignore a wrong double click. In a ranked game that would be a free guess."""
    _refuse_if_paused(play)
    last = play._last_click
    play = Play(play.game, play._clock, play._extras, LastClick(position, now))
    is_double = last and last.position is position and last.at <= now <= last.at + DOUBLE_CLICK
    if is_double and not play.ranked and not is_right(play.game, position):
        return play
    return _move(play, move_for(play.game, position), now)


def _undo(play: Play, now: timedelta) -> Play:
    _refuse_if_ranked(play, "undo")
    _refuse_if_paused(play)
    game, moves = take_back(play.game)
    return with_extras(
        with_game(play, with_card_in_hand(game), play._clock.read_at(now)),
        assisted=True,
        undone=(*play._extras.undone, moves),
        undone_mistakes=play._extras.undone_mistakes + mistake_in(game, moves),
    )


def _redo(play: Play, now: timedelta) -> Play:
    _refuse_if_ranked(play, "redo")
    _refuse_if_paused(play)
    if "redo" not in play.actions:
        raise refusal("no_redo", "cannot redo: nothing has been undone since the last move")
    undone, mistakes = play._extras.undone, play._extras.undone_mistakes
    game = with_card_in_hand(functools.reduce(cs.apply, undone[-1], play.game))
    clock = play._clock.read_at(now)._replace(waiting=False)
    if mistakes[-1:] == mistake_in(play.game, undone[-1]):  # It is in the game again.
        mistakes = mistakes[:-1]
    return with_extras(with_game(play, game, clock), undone=undone[:-1], undone_mistakes=mistakes)


def _restart(play: Play, wait: bool, now: timedelta) -> Play:
    _refuse_if_ranked(play, "restart")
    game = with_card_in_hand(cs.restart(play.game))
    clock = play._clock._replace(waiting=wait or play._clock.waits, at=now)
    mistakes = play._extras.undone_mistakes + mistakes_in(play.game)
    play = with_game(play, game, clock)
    return with_extras(play, assisted=True, undone=(), undone_mistakes=mistakes)


def _ending(before: Play, after: Play) -> tuple[Fact, ...]:
    if before.game.phase.ended or not after.game.phase.ended:
        return ()
    game = last_round_end(after.game) or after.game
    return (RoundEnded(game, after.assisted, after._extras.undone_mistakes),)


def _facts(before: Play, action: Action) -> tuple[Fact, ...]:
    """What the record must know of an action that was done, other than a round's end."""
    if isinstance(action, Restart):
        fact = Restarted(before.game, before._extras.undone_mistakes, action.spare_id)
        return (fact,) if is_begun(before.game) or before._extras.undone else ()
    has_seen_cards = action is Do.PEEK or (action is Do.UNDO and cards_placed(before.game))
    return (CardsSeen(),) if has_seen_cards else ()


def _refuse_if_paused(play: Play) -> None:
    if play._clock.paused:
        raise refusal("paused", "the game is paused: resume it first")


def _refuse_if_ranked(play: Play, action: str) -> None:
    if play.ranked:
        raise refusal("ranked", f"cannot {action}: the game is ranked")
