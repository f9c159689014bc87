"""Making a move that is given as data."""

from ._checks import wrong_type
from ._host import adjust, resign, rotate, tick
from ._moves import Adjust, Choose, Move, NextRound, Place, Resign, Reveal, Rotate, Tick
from ._play import choose, next_round, place, reveal
from ._state import Game


def apply(game: Game, move: Move) -> Game:
    """Make a move, just as its function would.

    >>> cs.apply(cs.deal("demo"), cs.Reveal()) == cs.reveal(cs.deal("demo"))
    True
    """
    match move:
        case Reveal():
            return reveal(game)
        case Place():
            return place(game, move.position)
        case Tick():
            return tick(game, move.duration)
        case Choose():
            return choose(game, move.position, move.depth)
        case NextRound():
            return next_round(game, deck=move.deck)
        case Rotate():
            return rotate(game, move.steps)
        case Adjust():
            return adjust(game, move.points)
        case Resign():
            return resign(game)
    raise wrong_type("move", "a Move, such as Reveal()", move)
