"""Moves as data: one class for each transition."""

from datetime import timedelta
from typing import TypeAlias

import attrs

from ._checks import check_type
from ._dial import Position


def _check_position(position: object) -> None:
    if type(position) is not Position:
        raise TypeError(
            f"position must be a Position, such as Position(4), not {type(position).__name__}: "
            "it is a place on the screen, which is not the hour once the dial has turned"
        )


@attrs.frozen
class Reveal:
    """The player's move for :func:`reveal`."""


@attrs.frozen
class Place:
    """The player's move for :func:`place`."""

    position: Position

    def __attrs_post_init__(self) -> None:
        _check_position(self.position)


@attrs.frozen
class Choose:
    """The player's move for :func:`choose`."""

    position: Position
    depth: int = 0

    def __attrs_post_init__(self) -> None:
        _check_position(self.position)
        check_type("depth", self.depth, int)


@attrs.frozen
class NextRound:
    """The player's move for :func:`next_round`."""


@attrs.frozen
class Rotate:
    """The host's move for :func:`rotate`."""

    steps: int


@attrs.frozen
class Tick:
    """The host's move for :func:`tick`."""

    duration: timedelta


Move: TypeAlias = Reveal | Place | Choose | NextRound | Rotate | Tick
