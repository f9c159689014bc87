"""Simulated players for the review. Each is a pure callable, as `analysis.playtest` takes."""

import itertools
import math
from collections.abc import Callable
from statistics import NormalDist

import attrs

import clock_solitaire as cs
from clock_solitaire.analysis import Habit
from clock_solitaire.session import Session

from ..helpers import SECOND, Clock


def fraction(dice):
    return (dice.below(10**6) + 0.5) / 10**6


def turn_in(events):
    """The steps that the dial turned in play, or 0."""
    return sum(
        event.steps
        for before, event in itertools.pairwise(events)
        if isinstance(event, cs.Rotated) and not isinstance(before, cs.Dealt)
    )


def any_wrong_pile(right, dice):
    return cs.Position((right.value + 1 + dice.below(12)) % 13)


def either_neighbour(right, dice):
    return right.turned(1 if dice.below(2) else -1)


def pile_by(habit, view, turn):
    """Where a habit takes the card in hand. It is the right pile if the habit does no harm."""
    hour = view.card.rank.value
    if hour == cs.Rank.KING:
        return cs.Position.CENTER
    steps_from_twelve = {
        Habit.UPRIGHT: hour - view.twelve.value,
        Habit.BEFORE_TURN: hour - turn,
        Habit.ONE_SHORT: hour - 1,
        Habit.ONE_PAST: hour + 1,
        Habit.ANTICLOCKWISE: -hour,
    }
    return view.twelve.turned(steps_from_twelve[habit])


@attrs.frozen
class Person:
    """One whose times vary, who may err on a card's first try, and who is right on the second."""

    seconds: float = 1.2
    noise: float = 0.35
    slips: float = 0.03
    slips_to: Callable = any_wrong_pile
    waits: float = 0  # Seconds, for each turn to be drawn.
    # A hard card takes `factor` times as long, and is missed with the chance `misses`.
    hard_ranks: frozenset = attrs.field(default=(), converter=frozenset)
    turns_are_hard: bool = False
    factor: float = 2.5
    misses: float = 0.4
    habit: Habit | None = None
    habit_share: float = 1 / 3
    # A pure player has no memory. This stands in: a turn that it overlooks, by the cards placed.
    overlooks: dict = attrs.field(factory=dict, hash=False)

    def __call__(self, view, events, dice):
        right, turn = view.position_of(view.card.rank), turn_in(events)
        if any(isinstance(event, cs.Misplaced) for event in events):
            return right, 0.8 * SECOND
        is_hard = view.card.rank in self.hard_ranks or (self.turns_are_hard and turn)
        seconds = self.seconds * math.exp(self.noise * NormalDist().inv_cdf(fraction(dice)))
        seconds = seconds * (self.factor if is_hard else 1) + (self.waits if turn else 0)
        position = right
        if fraction(dice) < (self.misses if is_hard else self.slips):
            position = self.slips_to(right, dice)
        elif self.habit and fraction(dice) < self.habit_share:
            position = pile_by(self.habit, view, self.overlooks.get(view.placed, turn))
        return position, seconds * SECOND


def with_habit(habit, seed, rules):
    """One who has a habit on a third of the cards of that deal.

    `BEFORE_TURN` can only show after a turn, and level 3 turns after one card in six. So that
    player goes by the old dial for two cards after every turn.
    """
    if habit is not Habit.BEFORE_TURN:
        return Person(habit=habit)
    overlooks, placed = {}, 0
    for event in cs.finish(cs.deal(seed, rules)).events:
        placed += isinstance(event, cs.Placed)
        if isinstance(event, cs.Rotated) and placed:
            overlooks[placed] = overlooks[placed + 1] = event.steps
    return Person(habit=habit, habit_share=1, overlooks=overlooks)


def played(seed, rules, player, away_at=None):
    """One round, through a session whose clock waits for the first card, as a real one does.

    The player is called away for two minutes when *away_at* cards are placed.
    """
    clock, told, tries = Clock(0), 0, 0
    session = Session(cs.deal(seed, rules), clock=clock, wait=True)
    while not (game := session.game).phase.ended:
        view = cs.view(game)
        dice = cs.Dice._for(game.seed, f"try/{game.round}/{view.placed}/{tries}")
        position, time = player(view, game.events[told:], dice)
        clock.now += time.total_seconds() + (120 if (view.placed, tries) == (away_at, 0) else 0)
        is_right = isinstance(session.pick(position)[0], cs.Placed)
        told, tries = len(game.events), 0 if is_right else tries + 1
    return session
