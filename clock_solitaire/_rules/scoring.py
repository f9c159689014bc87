"""Scoring policies: what a placement is worth."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, TypeAlias

import attrs

from .._base.checks import check_type, int_field
from .._cards.cards import Card, Rank
from .._cards.dial import Position
from .events import Event
from .limits import MAX_PARAMETER, check_policy, whole_number

# This bounds the work that a saved game can ask for at each move.
MAX_BONUSES = 16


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
