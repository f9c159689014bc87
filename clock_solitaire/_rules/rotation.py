"""Rotation policies: when the dial turns, and how far."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import TypeAlias

import attrs

from .._base.checks import int_field
from .._cards.cards import Card
from .._cards.dial import Position
from .._cards.shuffle import Dice
from .events import Event
from .limits import MAX_PARAMETER


@attrs.frozen(slots=False)  # One is made for most moves, and that is quicker without slots.
class Turn:
    """A moment when the dial may turn, as a rotation policy sees it.

    ``rotation`` is given one after each deal, and after each right placement that
    does not end the round. ``mistake_rotation`` is given one after each wrong
    placement that does not end the game.

    Attributes:
        round: The round, from 1.
        placed: Cards placed in this round; 0 at the deal.
        elapsed: Game time so far.
        score: Points over all rounds.
        streak: Right placements in a row.
        mistakes: Wrong placements over all rounds.
        twelve: Where twelve o'clock is.
        fresh_dial: Whether this is a deal that has set the dial upright: the first, or that of a
            round which changes either rotation policy. Any other deal keeps the dial's angle.
        card: The card that was just tried, or None at a deal.
        events: This round's events so far, oldest first, from its :class:`Dealt`. The last is the
            placement or the deal that led here. They are made only when read, and reading from the
            end is quick.
    """

    round: int
    placed: int
    elapsed: timedelta
    score: int
    streak: int
    mistakes: int
    twelve: Position
    fresh_dial: bool
    card: Card | None = None
    events: Sequence[Event] = attrs.field(default=(), repr=False)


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
        return _any_other_way(dice) if turn.fresh_dial else 0


@attrs.frozen
class Wandering:
    """Level 3: the dial turns when the level starts, and again at random in play.

    >>> cs.Rules.level(3).rotation
    Wandering(one_in=6)
    """

    #: The dial turns at one :class:`Turn` in this many, on average.
    one_in: int = int_field("one_in", 6, 1, MAX_PARAMETER)

    def __call__(self, turn: Turn, dice: Dice) -> int:
        if turn.fresh_dial or dice.below(self.one_in) == 0:
            return _any_other_way(dice)
        return 0


def _any_other_way(dice: Dice) -> int:
    return 1 + dice.below(11)
