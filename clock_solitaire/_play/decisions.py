"""The player's decisions, which are what a session's clicks, undo and redo deal in.

A decision is a placement, a second chance or giving up. Turning up a card is not one.
"""

import functools
from datetime import timedelta
from typing import TypeAlias

import clock_solitaire as cs

from .._base.errors import refusal
from .._cards.dial import check_position
from .._engine.history import moves_back
from .._engine.transitions import CHOOSE, PLACES, REVEAL
from .extras import Undone, UndoneMistake

_Decisive: TypeAlias = cs.Placed | cs.Misplaced | cs.Chosen | cs.Lost | cs.Dealt


def with_card_in_hand(game: cs.Game) -> cs.Game:
    """Turn up the next card, if the game is waiting for that."""
    return cs.reveal(game) if game.phase is REVEAL else game


def move_for(game: cs.Game, position: cs.Position) -> cs.Move:
    """What it means to pick a pile. A second chance takes the deepest card that it may."""
    check_position(position)
    if game.phase is not CHOOSE:
        return PLACES[position._value_]
    choices = [move for move in cs.legal_moves(game) if isinstance(move, cs.Choose)]
    depths = [choice.depth for choice in choices if choice.position is position]
    return cs.Choose(position, max(depths, default=0))


def is_right(game: cs.Game, position: cs.Position) -> bool:
    """Whether the card in hand is to be placed, and belongs at *position*."""
    return game.phase is cs.Phase.PLACE and position is cs.hint(game)


def last_pick(game: cs.Game) -> cs.Placed | cs.Misplaced | cs.Chosen | None:
    """The last decision, unless a loss or a deal has come since."""
    return None if isinstance(last := _last_decisive(game), cs.Lost | cs.Dealt) else last


def why_no_undo(game: cs.Game) -> cs.IllegalMoveError | None:
    """The reason that no decision can be taken back, or None if one can."""
    last = _last_decisive(game)
    if isinstance(last, cs.Dealt):
        return refusal("no_undo", "cannot undo: no move has been made in this round")
    if isinstance(last, cs.Lost) and last.loss is cs.Loss.OUT_OF_TIME:
        return refusal("out_of_time", "cannot undo: time has run out, and is never given back")
    return None


def take_back(game: cs.Game) -> tuple[cs.Game, Undone]:
    """The game before its last decision, at the same time as now, and the moves since."""
    if error := why_no_undo(game):
        raise error
    earlier, moves = game, (move for _, move in moves_back(game))
    undone: list[cs.Move] = []
    while not undone or not isinstance(undone[-1], cs.Place | cs.Choose | cs.Resign):
        earlier = cs.undo(earlier)
        undone.append(next(moves))
    return _at_time(earlier, game.elapsed), tuple(reversed(undone))


def mistake_in(game: cs.Game, moves: Undone) -> tuple[UndoneMistake, ...]:
    """The decision that starts those moves, if it is a wrong placement in that game."""
    view, decision = cs.view(game), next(iter(moves), None)
    if not isinstance(decision, cs.Place) or not view.card:
        return ()
    if decision.position is (target := view.position_of(view.card.rank)):
        return ()
    return (UndoneMistake(view.round, view.placed, view.card, decision.position, target),)


def mistakes_in(game: cs.Game) -> tuple[UndoneMistake, ...]:
    """Each wrong placement in a game."""
    return tuple(
        UndoneMistake(each.round, each.placed, each.card, each.position, each.target)
        for each in cs.attempts(game)
        if not each.correct
    )


def has_new_rules(game: cs.Game) -> bool:
    """Whether this round's rules differ from the last round's."""
    rules = game.rules
    return game.round > 1 and rules.for_round(game.round) != rules.for_round(game.round - 1)


def _at_time(game: cs.Game, elapsed: timedelta) -> cs.Game:
    """The game at a later time. A card with its own time limit comes to hand anew at that time."""
    since_taken: list[cs.Move] = []
    if game.rules.for_round(game.round).card_time:
        moves = (move for _, move in moves_back(game))
        while game.phase is cs.Phase.PLACE:
            game = cs.undo(game)
            since_taken.insert(0, next(moves))
    return functools.reduce(cs.apply, since_taken, cs.tick(game, elapsed - game.elapsed))


def _last_decisive(game: cs.Game) -> _Decisive:
    return next(event for event in reversed(game.events) if isinstance(event, _Decisive))
