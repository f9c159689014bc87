"""The past of a game: undo, and its earlier states."""

import copyreg
import functools
from collections.abc import Iterable
from typing import Any

from .._base.checks import check_type
from .._base.errors import refusal
from .._cards.cards import Deck
from .._rules.rules import Rules
from .moves import Consequence, Move, Start
from .state import Game, chain
from .transitions import apply, deal


def undo(game: Game) -> Game:
    """Give the game as it was just before the last move other than a tick.

    If time has run out, it gives the game as the last such move left it. To redo,
    make the move again: the cards and the turns of the dial are the same.

    >>> game = cs.deal("demo")
    >>> cs.undo(cs.reveal(game)) == game
    True

    :raises IllegalMoveError: If no move has been made.
    """
    check_type("game", game, Game)
    if (before := _before_last_move(game)) is None:
        raise refusal("no_undo", "cannot undo: no move has been made")
    return before


def history(game: Game) -> tuple[Game, ...]:
    """Give the game as it was at the deal and after each move that logged an event.

    >>> [state.phase.name for state in cs.history(cs.reveal(cs.deal("demo")))]
    ['REVEAL', 'PLACE']
    """
    check_type("game", game, Game)
    return tuple(map(Game._as_reached, _states(game)))


def restart(game: Game) -> Game:
    """Give the game as it was dealt.

    >>> cs.restart(cs.finish(cs.deal(61))) == cs.deal(61)
    True
    """
    check_type("game", game, Game)
    return _states(game)[0]._as_reached()


def first_deck(game: Game) -> Deck | None:
    """The deck that the host gave for round one, if it gave one."""
    return next(state._cause.deck for state in chain(game) if isinstance(state._cause, Start))


def _states(game: Game) -> list[Game]:
    states = [game]
    while before := _before_last_move(states[-1]):
        states.append(before)
    return states[::-1]


def _before_last_move(game: Game) -> Game | None:
    return next(state for state in chain(game) if not isinstance(state._cause, Consequence))._before


def _replay(seed: str, rules: Rules, deck: Deck | None, made: Iterable[Move]) -> Game:
    return functools.reduce(apply, made, deal(seed, rules, deck=deck))


def _reduce(game: Game) -> tuple[Any, ...]:
    return _replay, (game.seed, game.rules, first_deck(game), game.moves)


# Pickle a flat list of moves: following the chain of states would overflow the stack.
copyreg.pickle(Game, _reduce)
