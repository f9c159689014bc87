"""The standard levels, and how the rules may change from round to round."""

from typing import Any, TypeAlias

from .rotation import RandomStart, RotationPolicy, Upright, Wandering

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
