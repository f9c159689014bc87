"""The standard levels and variants, and how the rules may change from round to round."""

import enum
from typing import Any, NamedTuple, TypeAlias

from .._base.checks import wrong_type
from .policies import RandomStart, RotationPolicy, Upright, Wandering

LEVELS: dict[int, RotationPolicy] = {1: Upright(), 2: RandomStart(), 3: Wandering()}
PRACTICE_MARKS = frozenset({3, 6, 9})

MAX_DESCRIBED = 100  # Rounds.
# The fields that may change from round to round. The rest are for the whole game.
PER_ROUND = ("scoring", "rotation", "labels", "mistake_rotation", "card_time", "cards")
# How a round differs from the one before: each field that changes, with its new value.
Changes: TypeAlias = tuple[tuple[str, Any], ...]


def level_with(rotation: RotationPolicy) -> int | None:
    """The standard level that has this rotation, if there is one."""
    for level, standard in LEVELS.items():
        if standard == rotation:
            return level
    return None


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
