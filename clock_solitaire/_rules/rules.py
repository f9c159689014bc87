"""Everything that is chosen before the deal."""

import contextlib
import functools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Any, TypedDict, Unpack

import attrs

from .._base.checks import as_int, check_type, int_field, wrong_type
from .levels import (
    LEVELS,
    MAX_DESCRIBED,
    PER_ROUND,
    PRACTICE_MARKS,
    Changes,
    Variant,
    as_variant,
    level_with,
)
from .policies import (
    MAX_PARAMETER,
    Points,
    RandomStart,
    RotationPolicy,
    ScoringPolicy,
    Upright,
    check_policy,
)

MAX_NAME_LENGTH = 100


def _hours(labels: Iterable[int]) -> frozenset[int]:
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise wrong_type("labels", "some hours, such as [12, 6]", labels)
    return frozenset(as_int("an hour in labels", hour, 1, 12) for hour in labels)


def _ranks(drill: Iterable[int] | None) -> frozenset[int]:
    if drill is None:
        return frozenset()
    if isinstance(drill, str) or not isinstance(drill, Iterable):
        raise wrong_type("drill", "some ranks, such as [7, 8]", drill)
    return frozenset(as_int("a rank in drill", rank, 1, 13) for rank in drill)


def _name(name: str | None) -> str | None:
    if name is None:
        return None
    check_type("name", name, str)
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise ValueError(f"name must have 1 to {MAX_NAME_LENGTH} characters, not {len(name):,}")
    if name.isspace() or re.search("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", name):
        raise ValueError("name must be one line of visible text, with no control character")
    return str.__str__(name)  # A subclass, such as an enum, may print as something else.


class _RoundFields(TypedDict, total=False):
    """For type checkers: the fields that may change from round to round."""

    scoring: ScoringPolicy
    rotation: RotationPolicy
    labels: Iterable[int]
    mistake_rotation: RotationPolicy
    card_time: timedelta | None
    cards: int


class _Fields(_RoundFields, total=False):
    variant: Variant | str
    winnable: bool
    lives: int | None
    time_limit: timedelta | None
    name: str | None
    rounds: int | None
    drill: Iterable[int] | None


class _RoundChanges(_RoundFields, total=False):
    level: int
    practice: bool


# What a level file may hold, but the constructor does not take.
_NOT_FIELDS = {
    "level": "write Rules.level(2), or set rotation",
    "practice": "write Rules.level(1, practice=True), or set labels",
    "then": "describe each later round with Rules.then",
}


def _naming_the_method(cls: "type[Rules]") -> "type[Rules]":
    """Make the constructor say which method takes an argument that it does not."""
    init = cls.__init__

    @functools.wraps(init)
    def checked_init(self: "Rules", *unnamed: object, **fields: Any) -> None:
        if unnamed:
            raise TypeError("Rules takes only keywords: for a level, write Rules.level(2)")
        for name, remedy in _NOT_FIELDS.items():
            if name in fields:
                raise TypeError(f"{name} is not a field of Rules: {remedy}")
        init(self, **fields)

    cls.__init__ = checked_init  # type: ignore[method-assign]
    return cls


@_naming_the_method
@attrs.frozen(kw_only=True)
class Rules:
    """How a game is played. ``Rules()`` is level 1; :meth:`level` gives the others.

    >>> learner = cs.Rules(labels=range(1, 13), winnable=True)
    >>> len(learner.labels)
    12

    Attributes:
        scoring: Any pure callable that takes an :class:`Attempt` and gives its points.
        rotation: Any pure callable that takes a :class:`Turn` and :class:`Dice`, and gives the
            steps to turn clockwise, or 0. It is asked at each deal, and after each right placement.
        labels: The hours that are marked on the dial. Pass any iterable of 1 to 12.
        variant: The second chance, if any. Pass a :class:`Variant` or its value.
        winnable: Whether every round is dealt from a deck that wins the classic game.
        mistake_rotation: A rotation policy that is asked after each wrong placement, unless that
            ends the game.
        lives: The game is lost at this many wrong placements, counted over all rounds.
        time_limit: The game is lost when its time, over all rounds, reaches this.
        name: The name of your own design. Named rules have their own high-score table.
        rounds: The game is over when this many rounds are won. None is no limit.
        card_time: The game is lost when one card has waited this long to be placed. A mistake does
            not renew the time.
        cards: A round is won when this many cards are placed, from 1 to 52, even if the last of
            them is the fourth king. All 52 are dealt, and a seed's deck is the same.
        drill: The ranks to practise. Pass any iterable of 1 to 13. If there are any, each round is
            dealt so that it can be won, and so that as many of its ``cards`` as possible have
            those ranks. Such a game leaves no result.
    """

    scoring: ScoringPolicy = Points()
    rotation: RotationPolicy = Upright()
    labels: frozenset[int] = attrs.field(default=frozenset({12}), converter=_hours)
    variant: Variant = attrs.field(default=Variant.CLASSIC, converter=as_variant)
    winnable: bool = False
    mistake_rotation: RotationPolicy = Upright()
    lives: int | None = int_field("lives", None, 1, MAX_PARAMETER)
    time_limit: timedelta | None = None
    name: str | None = attrs.field(default=None, converter=_name)
    rounds: int | None = int_field("rounds", None, 1, MAX_PARAMETER)
    card_time: timedelta | None = None
    cards: int = int_field("cards", 52, 1, 52)
    drill: frozenset[int] = attrs.field(default=frozenset(), converter=_ranks)
    _later: tuple[Changes, ...] = attrs.field(default=(), alias="_later")  # From round 2 on.

    def __attrs_post_init__(self) -> None:
        check_policy("scoring", self.scoring, "attempt")
        check_policy("rotation", self.rotation, "turn", "dice")
        check_type("winnable", self.winnable, bool)
        check_policy("mistake_rotation", self.mistake_rotation, "turn", "dice")
        _check_time("time_limit", self.time_limit)
        _check_time("card_time", self.card_time)
        if self._later:
            object.__setattr__(self, "_later", _checked_changes(self))

    @classmethod
    def level(cls, n: int, *, practice: bool = False, **others: Unpack[_Fields]) -> "Rules":
        """Give the rules of level 1, 2 or 3, with any *others* of the fields set.

        A level is a ``rotation``: at 1 the dial is upright, at 2 it starts turned, and at 3 it
        also turns during play. *practice* also marks 3, 6 and 9.

        >>> rules = cs.Rules.level(2, practice=True, variant="watch")
        >>> rules.rotation, sorted(rules.labels)
        (RandomStart(), [3, 6, 9, 12])
        """
        others.setdefault("rotation", _rotation_of(n))
        check_type("practice", practice, bool)
        rules = cls(**others)
        return attrs.evolve(rules, labels=rules.labels | PRACTICE_MARKS) if practice else rules

    def then(self, **changes: Unpack[_RoundChanges]) -> "Rules":
        """Give these rules with one more round, which is like the one before but for *changes*.

        You can describe up to 100 rounds. The last one repeats, until ``rounds`` ends the game.

        >>> first = cs.Rules(rounds=3, winnable=True)
        >>> rules = first.then(level=2, practice=True).then(practice=False)
        >>> [sorted(rules.for_round(n).labels) for n in (1, 2, 3)]
        [[12], [3, 6, 9, 12], [12]]

        :param changes: Any of ``level``, ``practice``, ``labels``, ``scoring``, ``rotation``,
            ``mistake_rotation``, ``card_time`` and ``cards``. A ``level`` replaces the
            ``rotation``. The other fields are for the whole game.
        :raises ValueError: If ``rounds`` ends the game before this round.
        """
        number = len(self._later) + 2
        with _naming_round(number):
            # The constructor allows such a round, since saves and shortened copies hold them.
            if self.rounds is not None and number > self.rounds:
                raise ValueError(
                    f"it would never be played, because rounds = {self.rounds}: "
                    "raise rounds, or leave this round out"
                )
            fields = _as_fields(changes, self.for_round(number - 1))
        return attrs.evolve(self, _later=(*self._later, tuple(fields.items())))

    def for_round(self, n: int) -> "Rules":
        """Give the rules that are in force in round *n*, with no later ones.

        >>> cs.Rules().then(level=3).for_round(7) == cs.Rules.level(3)
        True
        """
        n = as_int("the round", n, 1)
        if not self._later:
            return self
        fields = {name: value for changes in self._later[: n - 1] for name, value in changes}
        return attrs.evolve(self, _later=(), **fields)

    @classmethod
    def from_data(cls, data: object, *, policies: Mapping[str, Callable[..., int]] = {}) -> "Rules":
        """Give the rules that a person has typed, from parsed JSON or TOML. See :ref:`level-files`.

        >>> cs.Rules.from_data({"level": 3, "lives": 3, "time_limit": 90}).time_limit
        datetime.timedelta(seconds=90)

        :param policies: Your own policies, by the names that the data may use.
        :raises LoadError: For any fault in the data. It names the key, and what is allowed.
        """
        from . import typed  # Here, to keep importing the package quick.

        first, *later = typed.read_rounds(data, policies)
        with typed.as_load_error():
            rules = cls.level(first.pop("level", 1), **first)
            for changes in later:
                rules = rules.then(**changes)
        return rules

    def to_data(self, *, policies: Mapping[str, Callable[..., int]] = {}) -> dict[str, Any]:
        """Give the data that :meth:`from_data` makes these rules from, without the defaults.

        >>> cs.Rules.level(2, practice=True, scoring=cs.Points(right=10)).to_data()
        {'level': 2, 'practice': True, 'scoring': {'name': 'points', 'right': 10}}

        It leaves out any round that ``rounds`` keeps from being played.

        :raises ValueError: If the rules hold a policy of your own that *policies* does not name.
        """
        from . import typed

        played = described_rounds(self)[: self.rounds]
        rounds = [attrs.asdict(each, recurse=False) for each in played]
        return typed.write_rounds(rounds, attrs.asdict(Rules(), recurse=False), policies)


def level_of(rules: Rules) -> int | None:
    """The standard level whose dial turns as these rules' does in round one, if there is one."""
    return level_with(rules.rotation)


def can_be_blocked(rules: Rules) -> bool:
    """Whether best play can lose round one.

    That takes four kings, and after a second chance four cards of another rank too.
    """
    least_placed = 4 if rules.variant is Variant.CLASSIC else 8
    return king_can_come_early(rules) and rules.cards > least_placed


def king_can_come_early(rules: Rules) -> bool:
    """Whether the fourth king can come before the last card of round one."""
    return not rules.winnable and not rules.drill and rules.cards > 4


def turns_the_dial(rules: Rules) -> bool:
    """Whether a policy may turn the dial, in any round."""
    return any(
        each.rotation != Upright() or each.mistake_rotation not in (Upright(), RandomStart())
        for each in described_rounds(rules)
    )


def described_rounds(rules: Rules) -> list[Rules]:
    """The rules of round one, and of each round that `then` has added."""
    return [rules.for_round(n) for n in range(1, len(rules._later) + 2)]


def _rotation_of(level: int) -> RotationPolicy:
    return LEVELS[as_int("the level", level, 1, 3)]


def _check_time(name: str, time: timedelta | None) -> None:
    if time is not None:
        check_type(name, time, timedelta)
        if time <= timedelta(0):
            raise ValueError(f"{name} must be above zero")


def _as_fields(changes: Mapping[str, Any], last: Rules) -> dict[str, Any]:
    """The arguments of `then`, with `level` and `practice` turned into the fields that they set."""
    fields, allowed = dict(changes), ("level", "practice", *PER_ROUND)
    for name in [each for each in fields if each not in allowed]:
        if name in attrs.fields_dict(Rules):
            raise TypeError(f"{name} is for the whole game: set it with the first round's rules")
        raise TypeError(f"{name!r:.60} cannot change: a round can change {', '.join(allowed)}")
    if "level" in fields:
        if "rotation" in fields:
            raise ValueError("level only chooses a rotation: give level or rotation, and not both")
        fields["rotation"] = _rotation_of(fields.pop("level"))
    if "practice" in fields:
        check_type("practice", practice := fields.pop("practice"), bool)
        labels = _hours(fields.get("labels", last.labels - PRACTICE_MARKS))
        fields["labels"] = labels | PRACTICE_MARKS if practice else labels
    return fields


def _checked_changes(rules: Rules) -> tuple[Changes, ...]:
    """Check each later round, and keep only what really changes, so that equal rules are equal."""
    last, checked = attrs.evolve(rules, _later=()), []
    for number, changes in enumerate(rules._later, 2):
        with _naming_round(number):
            if number > MAX_DESCRIBED:
                raise ValueError(f"then can describe at most {MAX_DESCRIBED} rounds")
            this = attrs.evolve(last, **dict(changes))
        changed = [name for name in PER_ROUND if getattr(this, name) != getattr(last, name)]
        checked.append(tuple((name, getattr(this, name)) for name in changed))
        last = this
    return tuple(checked)


@contextlib.contextmanager
def _naming_round(number: int) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        raise type(error)(f"round {number}: {error}") from None
