"""Rotation policies: when the dial turns, and how far."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeAlias

import attrs

from .._chance import Dice
from .._checks import check_int
from .contract import MAX_PARAMETER


@attrs.frozen(slots=False)
class Turn:
    """A moment when the dial may turn, as a rotation policy sees it.

    There is one after each deal, and one after each right placement that does
    not end the round.
    """

    #: The round, from 1.
    round: int
    #: Cards placed in this round; 0 at the deal.
    placed: int
    #: Game time so far.
    elapsed: timedelta


RotationPolicy: TypeAlias = Callable[[Turn, Dice], int]


@attrs.frozen
class Upright:
    """Level 1: the dial never turns."""

    def __call__(self, turn: Turn, dice: Dice) -> int:
        return 0


@attrs.frozen
class RandomStart:
    """Level 2: the dial turns once, when the game starts, and never to upright."""

    def __call__(self, turn: Turn, dice: Dice) -> int:
        return _any_other_way(dice) if _game_starts(turn) else 0


@attrs.frozen
class Wandering:
    """Level 3: the dial turns when the game starts, and again at random in play.

    >>> cs.Rules.level(3).rotation
    Wandering(one_in=6)
    """

    #: The dial turns at one :class:`Turn` in this many, on average.
    one_in: int = 6

    def __attrs_post_init__(self) -> None:
        check_int("one_in", self.one_in, 1, MAX_PARAMETER)

    def __call__(self, turn: Turn, dice: Dice) -> int:
        if _game_starts(turn) or dice.below(self.one_in) == 0:
            return _any_other_way(dice)
        return 0


def _game_starts(turn: Turn) -> bool:
    return turn.placed == 0 and turn.round == 1


def _any_other_way(dice: Dice) -> int:
    return 1 + dice.below(11)
