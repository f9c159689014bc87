"""Places on the screen, and which pile sits in each.

Inside the core a pile is named by the rank that belongs on it, and that never
changes. Turning the dial changes only where the piles are seen.
"""

import enum
import functools
import operator
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, NoReturn

from .._base.checks import as_int
from .cards import Rank


class Position(enum.Enum):
    """A place on the screen, numbered as on an upright clock. The centre is 0.

    Positions stay put when the dial turns: ``Position(3)`` is always on the
    right, whichever hour is there now. So a position is neither an int nor a rank.

    >>> cs.Position(3), cs.Position(0)
    (<Position.THREE: 3>, <Position.CENTER: 0>)
    """

    CENTER = 0
    ONE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    ELEVEN = 11
    TWELVE = 12

    def turned(self, steps: int) -> "Position":
        """Where a pile here goes when the dial turns *steps* clockwise. The centre stays.

        >>> cs.Position(11).turned(3)
        <Position.TWO: 2>
        """
        steps = as_int("steps", steps)
        if self is Position.CENTER:
            return self
        return Position((self.value + steps) % 12 or 12)

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        number = as_int("a position's number", value)
        shown = number if number.bit_length() <= 64 else "so far away"
        raise ValueError(f"there is no position {shown}: use 1 to 12, or 0 for the centre")


def check_position(position: object) -> None:
    """Refuse a number or a rank where a position is wanted."""
    if type(position) is not Position:
        raise TypeError(
            f"position must be a Position, such as Position(4), not {type(position).__name__}: "
            "it is a place on the screen, which is not the hour once the dial has turned"
        )


class Dial(NamedTuple):
    """Which way the dial faces, and so where each pile is seen."""

    twelve: Position
    # Each position and the pile that is seen there, the centre first.
    layout: tuple[tuple[Position, Rank], ...]
    positions: Mapping[Rank, Position]
    # Takes something of each pile, aces' pile first, and gives those in the order of `layout`.
    in_seen_order: Callable[[Sequence[Any]], tuple[Any, ...]]

    def pile_at(self, position: Position) -> Rank:
        """The pile that is seen at *position*."""
        return dict(self.layout)[position]

    def turned(self, steps: int) -> "Dial":
        """The dial after *steps* clockwise."""
        return facing((self.twelve._value_ + steps) % 12)


@functools.cache  # There are only twelve, and all games share them.
def facing(steps: int) -> Dial:
    """The dial that is so many steps clockwise of upright, from 0 to 11."""
    layout = tuple((at, Rank(at.turned(-steps).value or Rank.KING)) for at in Position)
    positions = MappingProxyType({pile: at for at, pile in layout})
    in_seen_order = operator.itemgetter(*(pile - 1 for _, pile in layout))
    return Dial(Position(steps or 12), layout, positions, in_seen_order)


def drop_full_circles(steps: int) -> int:
    """Reduce *steps* to between -11 and 11, keeping the direction for animation."""
    return steps % 12 if steps >= 0 else -(-steps % 12)
