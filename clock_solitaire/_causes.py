"""What leads from one state to the next, besides a move."""

from typing import NamedTuple, TypeAlias

from ._cards import Deck
from ._moves import Move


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
