"""Everything that is chosen before the deal."""

import enum
from collections.abc import Iterable
from typing import Any

import attrs

from ._checks import check_int, check_policy, check_type, wrong_type
from ._policies.rotation import RandomStart, RotationPolicy, Upright, Wandering
from ._policies.scoring import Points, ScoringPolicy


class Variant(enum.Enum):
    """What happens when the fourth king comes too soon."""

    #: The round is lost.
    CLASSIC = "classic"
    #: Once a round, the player swaps that king for any face-down card.
    WATCH = "watch"
    #: Once a round, the player places the king and takes the top card of any pile.
    RELAXED = "relaxed"


def _hours(labels: Iterable[int]) -> frozenset[int]:
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise wrong_type("labels", "a set of hours, such as {12, 6}", labels)
    hours = set()
    for hour in labels:
        check_int("an hour in labels", hour, 1, 12)
        hours.add(int(hour))
    return frozenset(hours)


def _variant(variant: Variant | str) -> Variant:
    if not isinstance(variant, Variant | str):
        raise wrong_type("variant", "a Variant or its name", variant)
    try:
        return Variant(variant)
    except ValueError:
        raise ValueError(
            f"variant must be 'classic', 'watch' or 'relaxed', not {variant!r:.40}"
        ) from None


@attrs.frozen(kw_only=True)
class Rules:
    """How a game is played. ``Rules()`` is level 1; :meth:`level` gives the others.

    >>> learner = cs.Rules(labels=range(1, 13), winnable=True)
    >>> len(learner.labels)
    12
    """

    #: Any pure callable that takes an :class:`Attempt` and gives its points.
    scoring: ScoringPolicy = Points()
    #: Any pure callable that takes a :class:`Turn` and :class:`Dice`, and gives
    #: the steps to turn clockwise, or 0.
    rotation: RotationPolicy = Upright()
    #: The hours that are marked on the dial. Pass any iterable of 1 to 12.
    labels: frozenset[int] = attrs.field(default=frozenset({12}), converter=_hours)
    #: The second chance, if any. Pass a :class:`Variant` or its value.
    variant: Variant = attrs.field(default=Variant.CLASSIC, converter=_variant)
    #: Whether every round is dealt from a deck that wins the classic game.
    winnable: bool = False

    def __attrs_post_init__(self) -> None:
        check_policy("scoring", self.scoring)
        check_policy("rotation", self.rotation)
        check_type("winnable", self.winnable, bool)

    @classmethod
    def level(cls, n: int, *, practice: bool = False, **others: Any) -> "Rules":
        """Give the rules of level 1, 2 or 3, with any *others* of the fields set.

        *practice* also marks 3, 6 and 9.

        >>> rules = cs.Rules.level(2, practice=True, variant="watch")
        >>> rules.rotation, sorted(rules.labels)
        (RandomStart(), [3, 6, 9, 12])
        """
        check_int("the level", n, 1, 3)
        check_type("practice", practice, bool)
        others.setdefault("rotation", (Upright(), RandomStart(), Wandering())[n - 1])
        rules = cls(**others)
        return attrs.evolve(rules, labels=rules.labels | {3, 6, 9}) if practice else rules
