"""Rotation policies: when the dial turns, and how far."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeAlias

import attrs

from .._base.checks import int_field
from .._cards.dial import Position
from .._cards.shuffle import Dice
from .limits import MAX_PARAMETER


@attrs.frozen(slots=False)
class Turn:
    """A moment when the dial may turn, as a rotation policy sees it.

    ``rotation`` is given one after each deal, and after each right placement that
    does not end the round. ``mistake_rotation`` is given one after each wrong
    placement that does not end the game.

    Only the first three fields count in ``==`` and ``hash``, so do not cache on a turn.

    Attributes:
        round: The round, from 1.
        placed: Cards placed in this round; 0 at the deal.
        elapsed: Game time so far.
        score: Points over all rounds.
        streak: Right placements in a row.
        mistakes: Wrong placements over all rounds.
        twelve: Where twelve o'clock is.
    """

    round: int
    placed: int
    elapsed: timedelta
    score: int = attrs.field(default=0, eq=False)
    streak: int = attrs.field(default=0, eq=False)
    mistakes: int = attrs.field(default=0, eq=False)
    twelve: Position = attrs.field(default=Position.TWELVE, eq=False)
    # Whether this is the deal of a later round in which the dial starts afresh.
    _fresh_dial: bool = attrs.field(default=False, eq=False, repr=False, alias="_fresh_dial")


RotationPolicy: TypeAlias = Callable[[Turn, Dice], int]


@attrs.frozen
class Upright:
    """Level 1: the dial never turns."""

    def __call__(self, turn: Turn, dice: Dice) -> int:
        return 0


@attrs.frozen
class RandomStart:
    """Level 2: the dial turns once, when the level starts, and never to upright."""

    def __call__(self, turn: Turn, dice: Dice) -> int:
        return _any_other_way(dice) if _is_first(turn) else 0


@attrs.frozen
class Wandering:
    """Level 3: the dial turns when the level starts, and again at random in play.

    >>> cs.Rules.level(3).rotation
    Wandering(one_in=6)
    """

    #: The dial turns at one :class:`Turn` in this many, on average.
    one_in: int = int_field("one_in", 6, 1, MAX_PARAMETER)

    def __call__(self, turn: Turn, dice: Dice) -> int:
        if _is_first(turn) or dice.below(self.one_in) == 0:
            return _any_other_way(dice)
        return 0


def _is_first(turn: Turn) -> bool:
    return turn._fresh_dial or (turn.placed == 0 and turn.round == 1 and turn.mistakes == 0)


def _any_other_way(dice: Dice) -> int:
    return 1 + dice.below(11)
