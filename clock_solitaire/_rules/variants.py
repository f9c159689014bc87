"""The variants, which differ only in their second chance."""

import enum
from typing import NamedTuple

from .._base.checks import wrong_type


class Variant(enum.Enum):
    """What happens when the fourth king comes too soon.

    Attributes:
        CLASSIC: The round is lost.
        WATCH: Once a round, the player swaps that king for any face-down card.
        RELAXED: Once a round, the player places the king and takes the top card of any pile.
    """

    CLASSIC = "classic"
    WATCH = "watch"
    RELAXED = "relaxed"


class SecondChance(NamedTuple):
    """How the player may take a face-down card, once a round."""

    swaps: bool  # The king takes that card's place. Otherwise the king is placed first.
    any_depth: bool  # Any card of a pile may be taken. Otherwise only the top one.

    def depths(self, face_down: int) -> range:
        """The depths that may be chosen in a pile with that many cards face down."""
        return range(face_down if self.any_depth else min(face_down, 1))


SECOND_CHANCES = {
    Variant.WATCH: SecondChance(swaps=True, any_depth=True),
    Variant.RELAXED: SecondChance(swaps=False, any_depth=False),
}


def as_variant(variant: Variant | str) -> Variant:
    """Give the variant that was passed or named."""
    if not isinstance(variant, Variant | str):
        raise wrong_type("variant", "a Variant or its value", variant)
    try:
        return Variant(variant)
    except ValueError:
        *others, last = (repr(each.value) for each in Variant)
        raise ValueError(
            f"variant must be {', '.join(others)} or {last}, not {variant!r:.40}"
        ) from None
