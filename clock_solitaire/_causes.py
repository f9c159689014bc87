"""What leads from one state to the next, besides a move."""

from typing import NamedTuple, TypeAlias

from ._cards import Deck
from ._moves import Move


class Start(NamedTuple):
    """The first deal, which follows no other state."""

    deck: Deck | None  # The host's own deck, if it gave one.


class PolicyTurn(NamedTuple):
    """A rotation policy turned the dial."""

    steps: int


class RoundEnd(NamedTuple):
    """A placement ended the round."""


# These follow from a move, and are undone with it.
Consequence: TypeAlias = PolicyTurn | RoundEnd
Cause: TypeAlias = Start | Move | Consequence
