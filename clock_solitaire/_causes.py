"""What leads from one state to the next, besides a move."""

from typing import TypeAlias

import attrs

from ._cards import Deck
from ._moves import Move


@attrs.frozen(repr=False)
class Start:
    """The first deal, which follows no other state."""

    deck: Deck | None  # The host's own deck, if it gave one.


@attrs.frozen
class PolicyTurn:
    """A rotation policy turned the dial."""

    steps: int


@attrs.frozen
class RoundEnd:
    """A placement ended the round."""


# These follow from a move, and are undone with it.
Consequence: TypeAlias = PolicyTurn | RoundEnd
Cause: TypeAlias = Start | Move | Consequence
