"""Moves as data, one class for each transition, and what else leads to a state."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any, NamedTuple, TypeAlias

import attrs

from .._base.checks import as_int, check_type, wrong_type
from .._base.errors import IllegalMoveError
from .._cards.cards import Deck
from .._cards.decks import as_deck
from .._cards.dial import Position, check_position


def _depth(depth: int) -> int:
    return as_int("depth", depth)


def _steps(steps: int) -> int:
    return as_int("steps", steps)


def _points(points: int) -> int:
    return as_int("points", points)


def _deck(deck: Iterable[object] | None) -> Deck | None:
    return None if deck is None else as_deck(deck)


@attrs.frozen
class Reveal:
    """The player's move for :func:`reveal`."""


@attrs.frozen
class Place:
    """The player's move for :func:`place`."""

    position: Position

    def __attrs_post_init__(self) -> None:
        check_position(self.position)


@attrs.frozen
class Choose:
    """The player's move for :func:`choose`."""

    position: Position
    depth: int = attrs.field(default=0, converter=_depth)

    def __attrs_post_init__(self) -> None:
        check_position(self.position)


@attrs.frozen(repr=False)
class NextRound:
    """The player's move for :func:`next_round`. Only a host may give it a deck.

    The deck is a secret, so it is never printed:

    >>> cs.NextRound(), cs.NextRound(cs.shuffled("demo"))
    (NextRound(), NextRound(deck=<hidden>))
    """

    deck: Deck | None = attrs.field(default=None, converter=_deck, repr=False)

    def __repr__(self) -> str:
        return "NextRound()" if self.deck is None else "NextRound(deck=<hidden>)"

    def __rich_repr__(self) -> Iterator[tuple[str, object, object]]:
        yield "deck", self.deck and "<hidden>", None

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


@attrs.frozen
class Rotate:
    """The host's move for :func:`rotate`."""

    steps: int = attrs.field(converter=_steps)


@attrs.frozen
class Adjust:
    """The host's move for :func:`adjust`."""

    points: int = attrs.field(converter=_points)


@attrs.frozen
class Resign:
    """The host's move for :func:`resign`."""

    out_of_time: bool = False

    def __attrs_post_init__(self) -> None:
        check_type("out_of_time", self.out_of_time, bool)


@attrs.frozen
class Tick:
    """The host's move for :func:`tick`.

    :raises IllegalMoveError: If *duration* is negative.
    """

    duration: timedelta

    def __attrs_post_init__(self) -> None:
        check_duration(self.duration)


def check_duration(duration: timedelta) -> None:
    if not isinstance(duration, timedelta):
        raise wrong_type("duration", "a timedelta", duration)
    if duration.days < 0:
        raise IllegalMoveError("cannot tick backwards: the duration must be zero or more")


Move: TypeAlias = Reveal | Place | Choose | NextRound | Rotate | Adjust | Resign | Tick


class Start(NamedTuple):
    """The first deal, which follows no other state."""

    deck: Deck | None  # The host's own deck, if it gave one.


class PolicyRotation(NamedTuple):
    """A rotation policy turned the dial."""

    steps: int


class RoundEnd(NamedTuple):
    """A placement won the round, blocked it, or took the last life."""


# These follow from a move, and are undone with it.
Consequence: TypeAlias = PolicyRotation | RoundEnd
Cause: TypeAlias = Start | Move | Consequence
