"""The past of a game: undo, its states, and its moves for replaying."""

import copyreg
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any, NamedTuple

import attrs

from ._cards import Deck
from ._checks import check_type
from ._errors import IllegalMoveError
from ._events import Chosen, Dealt, Misplaced, Placed, Rotated
from ._moves import choose, deal, next_round, place, reveal, rotate, tick
from ._rules import Rules
from ._state import Game


def undo(game: Game) -> Game:
    """Give the game as it was when the last move was made, time included.

    To redo, make the move again: it gives the same cards and turns.

    >>> game = cs.deal("demo")
    >>> cs.undo(cs.reveal(game)) == game
    True

    :raises IllegalMoveError: If no move has been made.
    """
    check_type("game", game, Game)
    if game._log._before is None:
        raise IllegalMoveError("cannot undo: no move has been made")
    return game._log._before


def history(game: Game) -> tuple[Game, ...]:
    """Give the game as it was at the deal and straight after each move, in order.

    >>> [state.phase.name for state in cs.history(cs.reveal(cs.deal("demo")))]
    ['REVEAL', 'PLACE']
    """
    check_type("game", game, Game)
    states = []
    for state in _chain(game):
        moved_at = state._log._latest[0].elapsed
        states.append(state if state.elapsed == moved_at else attrs.evolve(state, elapsed=moved_at))
    return tuple(states)


def _chain(game: Game) -> list[Game]:
    chain = [game]
    while (before := chain[-1]._log._before) is not None:
        chain.append(before)
    return chain[::-1]


class Move(NamedTuple):
    """A call of one of the five moves, and the game time when it was made."""

    elapsed: timedelta
    function: Callable[..., Game]
    arguments: tuple[Any, ...] = ()

    def make(self, game: Game) -> Game:
        """Wait until the move's time, and make it."""
        return self.function(wait_until(game, self.elapsed), *self.arguments)


def wait_until(game: Game, elapsed: timedelta) -> Game:
    """Tick to exactly *elapsed*, or refuse."""
    if elapsed == game.elapsed:
        return game
    if elapsed < game.elapsed:
        raise IllegalMoveError("time cannot run backwards")
    if game.phase.ended:
        raise IllegalMoveError("time cannot pass after the round has ended")
    return tick(game, elapsed - game.elapsed)


def moves(game: Game) -> list[Move]:
    """The moves that led to *game*. The first event of a move tells which it was."""
    made = []
    for state in _chain(game)[1:]:
        match event := state._log._latest[0]:
            case Placed() | Misplaced():
                move = Move(event.elapsed, place, (event.position,))
            case Chosen():
                move = Move(event.elapsed, choose, (event.position, event.depth))
            case Rotated():
                move = Move(event.elapsed, rotate, (event.steps,))
            case Dealt():
                move = Move(event.elapsed, next_round)
            case _:
                move = Move(event.elapsed, reveal)
        made.append(move)
    return made


def _replay(
    seed: str, rules: Rules, deck: Deck | None, made: Iterable[Move], elapsed: timedelta
) -> Game:
    game = deal(seed, rules, deck=deck)
    for move in made:
        game = move.make(game)
    return wait_until(game, elapsed)


def _reduce(game: Game) -> tuple[Any, ...]:
    return _replay, (game.seed, game.rules, game._deal.first_deck, moves(game), game.elapsed)


# Pickle a flat list of moves: following the chain of games would overflow the stack.
copyreg.pickle(Game, _reduce)
