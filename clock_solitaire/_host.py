"""The moves that the host program makes, and not the player."""

from datetime import timedelta

import attrs

from ._checks import check_type
from ._dial import drop_whole_turns
from ._errors import IllegalMoveError
from ._moves import Rotate
from ._refusals import IN_PLAY, require
from ._state import Game


def rotate(game: Game, steps: int) -> Game:
    """Turn the dial clockwise, or the other way if *steps* is negative.

    The hour piles turn with it. It is allowed at any time before the round
    ends. Whole turns are no move, and return the game unchanged.

    >>> cs.view(cs.rotate(cs.deal("demo"), 3)).twelve
    <Position.THREE: 3>
    """
    check_type("steps", steps, int)
    require(game, "turn the dial", *IN_PLAY)
    if steps := drop_whole_turns(steps):
        return game._after(Rotate(steps), dial=game._dial.turned(steps))
    return game


def tick(game: Game, duration: timedelta) -> Game:
    """Add time played. To pause, stop ticking.

    It is not a move and logs no event. Once the round has ended it changes nothing.

    >>> cs.tick(cs.deal("demo"), timedelta(seconds=1.5)).elapsed.total_seconds()
    1.5

    :raises IllegalMoveError: If *duration* is negative.
    """
    check_type("game", game, Game)
    check_type("duration", duration, timedelta)
    if duration < timedelta(0):
        raise IllegalMoveError("cannot tick backwards: the duration must be zero or more")
    if game.phase.ended:
        return game
    if duration > timedelta.max - game.elapsed:
        raise IllegalMoveError("cannot tick so far: the game's time must fit in a timedelta")
    return attrs.evolve(game, elapsed=game.elapsed + duration)
