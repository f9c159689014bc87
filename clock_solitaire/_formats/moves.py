"""A save's moves. Each is a list: the game time, the move's name, and its arguments."""

from datetime import timedelta

from .._base.codecs import BOOL, INT, JsonFields, or_null
from .._base.errors import IllegalMoveError, LoadError
from .._base.strict_json import MICROSECOND, duration
from .._engine.history import timed_moves
from .._engine.moves import Adjust, Choose, Move, NextRound, Place, Resign, Reveal, Rotate
from .._engine.state import Game
from .._engine.transitions import apply, tick
from .values import DECK, DEPTH, POSITION, STEPS

MOVES = {
    "reveal": JsonFields(Reveal),
    "place": JsonFields(Place, position=POSITION),
    "choose": JsonFields(Choose, position=POSITION, depth=DEPTH),
    "rotate": JsonFields(Rotate, steps=STEPS),
    "next_round": JsonFields(NextRound, deck=or_null(DECK).unless(None)),
    "adjust": JsonFields(Adjust, points=INT),
    "resign": JsonFields(Resign, out_of_time=BOOL.unless(False)),
}
_BY_CLASS = {spec.kind: (name, spec) for name, spec in MOVES.items()}


def moves_to_data(game: Game, after: int = 0) -> list[list[object]]:
    """List the moves made after so many events. Ticks only give the others their times."""
    return [[at // MICROSECOND, *move_to_data(move)] for at, move in timed_moves(game, after)]


def move_to_data(move: Move) -> list[object]:
    """A move's name and arguments."""
    name, spec = _BY_CLASS[type(move)]
    return [name, *spec.write_briefly(move).values()]


def move_from_data(data: object) -> Move:
    """Read the name and arguments of a move to redo."""
    match data:
        case [str(name), *arguments] if name in MOVES:
            move: Move = MOVES[name].read_arguments(arguments, name)
            return move
    raise LoadError(f"a move to redo must be a list that starts with one of {list(MOVES)}")


def replay_move(game: Game, row: object) -> Game:
    """Wait until a listed move's time, and make it."""
    match row:
        case [time, str(name), *arguments] if name in MOVES:
            move = MOVES[name].read_arguments(arguments, name)
            return apply(wait_until(game, duration(time, "its time")), move)
    raise LoadError(f"a move must be a list of its time and one of {list(MOVES)}")


def wait_until(game: Game, elapsed: timedelta) -> Game:
    """Tick to exactly *elapsed*, or refuse."""
    if elapsed < game.elapsed:
        raise IllegalMoveError("time cannot run backwards")
    if elapsed > game.elapsed:
        game = tick(game, elapsed - game.elapsed)
    if elapsed > game.elapsed:
        raise IllegalMoveError("time cannot pass after the round has ended")
    return game
