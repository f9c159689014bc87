"""Everything that is chosen before the deal."""

from collections.abc import Iterable
from typing import Any

import attrs

from ._checks import check_int, check_policy, check_type, wrong_type
from ._policies.rotation import RandomStart, RotationPolicy, Upright, Wandering
from ._policies.scoring import Points, ScoringPolicy
from ._variants import Variant, as_variant


def _hours(labels: Iterable[int]) -> frozenset[int]:
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise wrong_type("labels", "a set of hours, such as {12, 6}", labels)
    hours = set()
    for hour in labels:
        check_int("an hour in labels", hour, 1, 12)
        hours.add(int(hour))
    return frozenset(hours)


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
    variant: Variant = attrs.field(default=Variant.CLASSIC, converter=as_variant)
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
