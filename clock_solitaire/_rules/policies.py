"""Scoring and rotation policies: what each is told, the built-in ones, and their limits."""

import functools
import inspect
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, TypeAlias

import attrs

from .._base.checks import MAX_DIGITS, check_type, int_field, plain_int, wrong_type
from .._base.errors import PolicyError
from .._cards.cards import Card, Rank
from .._cards.dial import Position
from .._cards.shuffle import Dice
from .events import Event

# The largest parameter of a built-in policy. It keeps the numbers in a save small.
MAX_PARAMETER = 1_000_000

# No score may reach this.
TOO_MANY_POINTS: int = 10**MAX_DIGITS

# This bounds the work that a saved game can ask for at each move.
MAX_BONUSES = 16


def check_policy(name: str, policy: object, *arguments: str) -> None:
    """Refuse what cannot be called with these *arguments*, and a class for its instance."""
    if isinstance(policy, type):
        raise TypeError(f"{name} must be a policy, not a class: write {policy.__name__}()")
    if not callable(policy):
        raise wrong_type(name, "a function or other callable", policy)
    try:
        fault = _cached_call_fault(policy, arguments)
    except TypeError:  # The policy cannot be hashed.
        fault = _call_fault(policy, arguments)
    if fault:
        own_name = getattr(policy, "__name__", type(policy).__name__)
        raise TypeError(
            f"{name} is called with ({', '.join(arguments)}), but {own_name} cannot be: {fault}"
        )


def _call_fault(policy: Any, arguments: tuple[str, ...]) -> str | None:
    """Why a call with these arguments would fail, if that can be told without making it."""
    # A functools.cache passes its arguments on. Any other wrapper may add some of its own.
    is_cache = hasattr(type(policy), "cache_info")
    try:
        signature = inspect.signature(policy, follow_wrapped=is_cache)
    except (TypeError, ValueError):  # Some compiled functions do not say what they take.
        return None
    try:
        signature.bind(*arguments)
    except TypeError as error:
        return str(error)
    return None


# Reading a signature is slow, and `Rules.for_round` makes rules during play.
_cached_call_fault = functools.lru_cache(maxsize=128, typed=True)(_call_fault)


def whole_number(answer: object, kind: str) -> int:
    """Check the answer of a policy of either kind."""
    if type(answer) is int:
        return answer
    if (number := plain_int(answer)) is None:
        raise PolicyError(f"a {kind} policy must return an int, not {type(answer).__name__}")
    return number


def can_add(score: int, points: int) -> bool:
    """Whether the points, and the score with them added, can be printed and saved."""
    return abs(points) < TOO_MANY_POINTS and abs(score + points) < TOO_MANY_POINTS


@attrs.frozen(slots=False)  # One is made for most moves, and that is quicker without slots.
class Attempt:
    """One placement, as a scoring policy sees it.

    Attributes:
        card: The card in hand.
        correct: Whether it was put on the right pile.
        streak: Right placements in a row before this one. A new round does not reset it.
        round: The round, from 1.
        think_time: Game time since the card came to hand.
        wins_round: Whether this placement wins the round.
        position: The pile that was tried.
        target: The right pile.
        score: Points over all rounds, before this placement.
        placed: Cards placed in this round, before this one.
        mistakes: Wrong placements over all rounds, before this one.
        elapsed: Game time so far.
        events: This round's events before this placement, oldest first, from its :class:`Dealt`.
            They are made only when read, and reading from the end is quick.
    """

    card: Card
    correct: bool
    streak: int
    round: int
    think_time: timedelta
    wins_round: bool
    position: Position
    target: Position
    score: int
    placed: int
    mistakes: int
    elapsed: timedelta
    events: Sequence[Event] = attrs.field(default=(), repr=False)


ScoringPolicy: TypeAlias = Callable[[Attempt], int]


def _points(name: str, default: int | None) -> Any:
    return int_field(name, default, -MAX_PARAMETER, MAX_PARAMETER)


@attrs.frozen
class Points:
    """Fixed points for a right and for a wrong placement.

    GNOME Aisleriot's count has no penalty and gives nothing for a king:

    >>> aisleriot = cs.Rules(scoring=cs.Points(wrong=0, king=0))
    >>> cs.finish(cs.deal(61, aisleriot)).score
    48

    Attributes:
        right: Points for a right placement.
        wrong: Points for a wrong placement.
        king: Points for a king rightly placed, or None for the same as any other card.
    """

    right: int = _points("right", 1)
    wrong: int = _points("wrong", -5)
    king: int | None = _points("king", None)

    def __call__(self, attempt: Attempt) -> int:
        if not attempt.correct:
            return self.wrong
        if self.king is not None and attempt.card.rank is Rank.KING:
            return self.king
        return self.right


@attrs.frozen
class StreakBonus:
    """Another policy's points, plus a bonus for each run of right placements.

    >>> rules = cs.Rules(scoring=cs.StreakBonus(every=10, bonus=3))
    >>> cs.finish(cs.deal(61, rules)).score
    67
    """

    #: The policy to add to.
    base: ScoringPolicy = Points()
    #: The bonus is paid each time the streak reaches a multiple of this.
    every: int = int_field("every", 5, 1, MAX_PARAMETER)
    #: The extra points.
    bonus: int = _points("bonus", 1)

    def __attrs_post_init__(self) -> None:
        _check_bonus(self)

    def __call__(self, attempt: Attempt) -> int:
        earned = attempt.correct and (attempt.streak + 1) % self.every == 0
        return whole_number(self.base(attempt), "scoring") + (self.bonus if earned else 0)


@attrs.frozen
class SpeedBonus:
    """Another policy's points, plus a bonus for each quick right placement.

    Time passes only through :func:`tick`, so without it every placement is quick.

    >>> cs.finish(cs.deal(61, cs.Rules(scoring=cs.SpeedBonus()))).score
    104
    """

    #: The policy to add to.
    base: ScoringPolicy = Points()
    #: The longest think time that earns the bonus.
    within: timedelta = timedelta(seconds=2)
    #: The extra points.
    bonus: int = _points("bonus", 1)

    def __attrs_post_init__(self) -> None:
        _check_bonus(self)
        check_type("within", self.within, timedelta)
        if self.within < timedelta(0):
            raise ValueError("within must be zero or more, not negative")

    def __call__(self, attempt: Attempt) -> int:
        earned = attempt.correct and attempt.think_time <= self.within
        return whole_number(self.base(attempt), "scoring") + (self.bonus if earned else 0)


def _check_bonus(policy: StreakBonus | SpeedBonus) -> None:
    check_policy("base", policy.base, "attempt")
    layers, base = 1, policy.base
    while isinstance(base, StreakBonus | SpeedBonus):
        layers, base = layers + 1, base.base
    if layers > MAX_BONUSES:
        raise ValueError(f"at most {MAX_BONUSES} bonuses may wrap one another")


@attrs.frozen(slots=False)  # One is made for most moves, and that is quicker without slots.
class Turn:
    """A moment when the dial may turn, as a rotation policy sees it.

    ``rotation`` is given one after each deal, and after each right placement that
    does not end the round. ``mistake_rotation`` is given one after each wrong
    placement that does not end the game.

    Attributes:
        round: The round, from 1.
        placed: Cards placed in this round; 0 at the deal.
        elapsed: Game time so far.
        score: Points over all rounds.
        streak: Right placements in a row.
        mistakes: Wrong placements over all rounds.
        twelve: Where twelve o'clock is.
        fresh_dial: Whether this is a deal that has set the dial upright: the first, or that of a
            round which changes either rotation policy. Any other deal keeps the dial's angle.
        card: The card that was just tried, or None at a deal.
        events: This round's events so far, oldest first, from its :class:`Dealt`. The last is the
            placement or the deal that led here. They are made only when read, and reading from the
            end is quick.
    """

    round: int
    placed: int
    elapsed: timedelta
    score: int
    streak: int
    mistakes: int
    twelve: Position
    fresh_dial: bool
    card: Card | None = None
    events: Sequence[Event] = attrs.field(default=(), repr=False)


RotationPolicy: TypeAlias = Callable[[Turn, Dice], int]


@attrs.frozen
class Upright:
    """Level 1: the dial never turns."""

    def __call__(self, turn: Turn, dice: Dice) -> int:
        return 0


@attrs.frozen
class RandomStart:
    """Level 2: the dial turns once, when the level starts, and never to upright."""

    def __call__(self, turn: Turn, dice: Dice) -> int:
        return _any_other_way(dice) if turn.fresh_dial else 0


@attrs.frozen
class Wandering:
    """Level 3: the dial turns when the level starts, and again at random in play.

    >>> cs.Rules.level(3).rotation
    Wandering(one_in=6)
    """

    #: The dial turns at one :class:`Turn` in this many, on average.
    one_in: int = int_field("one_in", 6, 1, MAX_PARAMETER)

    def __call__(self, turn: Turn, dice: Dice) -> int:
        if turn.fresh_dial or dice.below(self.one_in) == 0:
            return _any_other_way(dice)
        return 0


def _any_other_way(dice: Dice) -> int:
    return 1 + dice.below(11)
