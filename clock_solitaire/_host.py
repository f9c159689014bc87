"""The moves that the host program makes, and not the player."""

from datetime import timedelta

from ._checks import as_int, check_type
from ._dial import drop_full_circles
from ._errors import IllegalMoveError
from ._events import Loss
from ._log import as_reached
from ._moves import Adjust, Resign, Rotate, Tick
from ._policies.contract import MAX_DIGITS, can_add
from ._refusals import IN_PLAY, require
from ._state import Game

_NO_TIME = timedelta(0)


def rotate(game: Game, steps: int) -> Game:
    """Turn the dial clockwise, or the other way if *steps* is negative.

    The hour piles turn with it. It is allowed at any time before the round
    ends. Whole turns are no move, and return the game unchanged.

    >>> cs.view(cs.rotate(cs.deal("demo"), 3)).twelve
    <Position.THREE: 3>
    """
    steps = as_int("steps", steps)
    require(game, "turn the dial", *IN_PLAY)
    if steps := drop_full_circles(steps):
        return game._after(Rotate(steps), dial=game._dial.turned(steps))
    return game


def adjust(game: Game, points: int) -> Game:
    """Add to the score, for a house rule such as a hint that costs.

    It leaves the streak alone. It is allowed in any phase, so its event may follow
    :class:`Won` or :class:`Lost`, which keep the score of their own moment.

    >>> cs.adjust(cs.deal("demo"), -2)
    <Game round=1 phase=REVEAL score=-2>
    """
    move = Adjust(points)
    check_type("game", game, Game)
    if not can_add(game.score, move.points):
        raise ValueError(f"points must keep the score within {MAX_DIGITS:,} digits")
    return game._after(move, tally=game._tally._replace(score=game.score + move.points))


def resign(game: Game) -> Game:
    """Lose now. It is allowed at any time before the round ends.

    >>> cs.view(cs.resign(cs.deal("demo"))).loss
    <Loss.RESIGNED: 'resigned'>
    """
    require(game, "resign", *IN_PLAY)
    return game._lost(Resign(), Loss.RESIGNED)


def tick(game: Game, duration: timedelta) -> Game:
    """Add time played. To pause, stop ticking.

    A tick logs no event, and is not undone by itself. But one that reaches the rules'
    time limit stops exactly there and logs :class:`Lost`, which can be undone. Once the
    round has ended, a tick changes nothing.

    >>> cs.tick(cs.deal("demo"), timedelta(seconds=1.5)).elapsed.total_seconds()
    1.5

    :raises IllegalMoveError: If *duration* is negative.
    """
    check_type("game", game, Game)
    check_type("duration", duration, timedelta)
    if duration < _NO_TIME:
        raise IllegalMoveError("cannot tick backwards: the duration must be zero or more")
    if game.phase.ended:
        return game
    limit = game.rules.time_limit
    if limit is not None and duration >= limit - game.elapsed:
        game = as_reached(game)
        return game._lost(Tick(limit - game.elapsed), Loss.OUT_OF_TIME)._at(limit)
    if duration > timedelta.max - game.elapsed:
        raise IllegalMoveError("cannot tick so far: the game's time must fit in a timedelta")
    return game._at(game.elapsed + duration)
