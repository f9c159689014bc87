"""Everything that is chosen before the deal."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from typing import Any

import attrs

from .._base.checks import as_int, check_policy, check_type, int_field, wrong_type
from .limits import MAX_PARAMETER
from .rotation import RandomStart, RotationPolicy, Upright, Wandering
from .scoring import Points, ScoringPolicy
from .variants import Variant, as_variant

MAX_NAME_LENGTH = 100
_LEVELS: dict[int, RotationPolicy] = {1: Upright(), 2: RandomStart(), 3: Wandering()}


def _hours(labels: Iterable[int]) -> frozenset[int]:
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise wrong_type("labels", "some hours, such as [12, 6]", labels)
    return frozenset(as_int("an hour in labels", hour, 1, 12) for hour in labels)


def _name(name: str | None) -> str | None:
    if name is None:
        return None
    check_type("name", name, str)
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise ValueError(f"name must have 1 to {MAX_NAME_LENGTH} characters, not {len(name):,}")
    if name.isspace() or re.search("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", name):
        raise ValueError("name must be one line of visible text, with no control character")
    return str.__str__(name)  # A subclass, such as an enum, may print as something else.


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
    #: A rotation policy that is asked after each wrong placement, unless that ends the game.
    mistake_rotation: RotationPolicy = Upright()
    #: The game is lost at this many wrong placements, counted over all rounds.
    lives: int | None = int_field("lives", None, 1, MAX_PARAMETER)
    #: The game is lost when its time, over all rounds, reaches this.
    time_limit: timedelta | None = None
    #: The name of your own design. Named rules have their own high-score table.
    name: str | None = attrs.field(default=None, converter=_name)

    def __attrs_post_init__(self) -> None:
        check_policy("scoring", self.scoring)
        check_policy("rotation", self.rotation)
        check_type("winnable", self.winnable, bool)
        check_policy("mistake_rotation", self.mistake_rotation)
        if self.time_limit is not None:
            check_type("time_limit", self.time_limit, timedelta)
            if self.time_limit <= timedelta(0):
                raise ValueError("time_limit must be above zero, or None for no limit")

    @classmethod
    def level(cls, n: int, *, practice: bool = False, **others: Any) -> "Rules":
        """Give the rules of level 1, 2 or 3, with any *others* of the fields set.

        *practice* also marks 3, 6 and 9.

        >>> rules = cs.Rules.level(2, practice=True, variant="watch")
        >>> rules.rotation, sorted(rules.labels)
        (RandomStart(), [3, 6, 9, 12])
        """
        n = as_int("the level", n, 1, 3)
        check_type("practice", practice, bool)
        others.setdefault("rotation", _LEVELS[n])
        rules = cls(**others)
        return attrs.evolve(rules, labels=rules.labels | {3, 6, 9}) if practice else rules

    @classmethod
    def from_data(cls, data: object, *, policies: Mapping[str, Callable[..., int]] = {}) -> "Rules":
        """Give the rules that a person has typed, from parsed JSON or TOML. See :ref:`level-files`.

        >>> cs.Rules.from_data({"level": 3, "lives": 3, "time_limit": 90}).time_limit
        datetime.timedelta(seconds=90)

        :param policies: Your own policies, by the names that the data may use.
        :raises LoadError: For any fault in the data. It names the key, and what is allowed.
        """
        from . import typed  # Here, to keep importing the package quick.

        return typed.read_rules(cls.level, data, policies)

    def to_data(self, *, policies: Mapping[str, Callable[..., int]] = {}) -> dict[str, Any]:
        """Give the data that :meth:`from_data` makes these rules from, without the defaults.

        >>> cs.Rules.level(2, practice=True, scoring=cs.Points(right=10)).to_data()
        {'level': 2, 'practice': True, 'scoring': {'name': 'points', 'right': 10}}

        :raises ValueError: If the rules hold a policy of your own that *policies* does not name.
        """
        from . import records, typed

        data, brief = typed.write(self, records.RULES, policies), {}
        if (level := level_of(self)) and data.pop("rotation", None):
            brief["level"] = level
        if self.labels == {3, 6, 9, 12}:
            brief["practice"] = bool(data.pop("labels"))
        return brief | data


def level_of(rules: Rules) -> int | None:
    """The standard level whose dial turns as these rules' does, if there is one."""
    return next((n for n, rotation in _LEVELS.items() if rotation == rules.rotation), None)
