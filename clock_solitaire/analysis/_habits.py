"""The one way in which most of a player's wrong piles were wrong."""

import enum
import math
from collections.abc import Sequence
from typing import NamedTuple

import clock_solitaire as cs

_FEWEST_MISSES = 3  # That fit a habit.
_LUCK = 0.02  # The greatest chance that so many misses would fit it by luck.
_FAR_PILES = 9  # The hours other than the right one and its two neighbours.


class Habit(enum.Enum):
    """A way of going to a wrong pile.

    Attributes:
        UPRIGHT: As if twelve were at the top.
        BEFORE_TURN: To where the right pile was before the dial last turned in play.
        ONE_SHORT: To the hour before the right one.
        ONE_PAST: To the hour after the right one.
        ANTICLOCKWISE: Counting from twelve the wrong way round.
    """

    UPRIGHT = "upright"
    BEFORE_TURN = "before_turn"
    ONE_SHORT = "one_short"
    ONE_PAST = "one_past"
    ANTICLOCKWISE = "anticlockwise"


class FirstTry(NamedTuple):
    """Where a card was first tried.

    Later tries say little of a habit, since the player is by then hunting for the pile.
    """

    rank: cs.Rank
    position: cs.Position
    target: cs.Position
    last_turn: int  # The steps of this round's last turn in play, or 0 if it has had none.

    @property
    def is_wrong(self) -> bool:
        return self.position is not self.target

    def fits(self, habit: Habit) -> bool:
        return self.position is self.wrong_pile(habit)

    def wrong_pile(self, habit: Habit) -> cs.Position | None:
        """Where that habit would take this card, or None if it would not lead the player astray."""
        if self.rank is cs.Rank.KING:
            return None
        match habit:
            case Habit.UPRIGHT:
                pile = cs.Position(self.rank.value)
            case Habit.BEFORE_TURN:
                pile = self.target.turned(-self.last_turn)
            case Habit.ONE_SHORT:
                pile = self.target.turned(-1)
            case Habit.ONE_PAST:
                pile = self.target.turned(1)
            case Habit.ANTICLOCKWISE:
                pile = self.target.turned(-2 * self.rank.value)
        return None if pile is self.target else pile

    def is_near(self, pile: cs.Position) -> bool:
        """Whether that pile is next to the right one."""
        return pile in (self.target.turned(-1), self.target.turned(1))


def habit_of(tries: Sequence[FirstTry]) -> Habit | None:
    """The habit that most of the misses fit, if chance would seldom explain that.

    A miss counts for every habit that it fits. Of two habits that fit equally many, the likelier
    is the one that the player avoided on fewer cards. If that is level too, as when twelve stays
    one step from the top, nothing can tell them apart, and the first in `Habit` is named.
    """
    misses = [each for each in tries if each.is_wrong]
    fitting = {habit: sum(miss.fits(habit) for miss in misses) for habit in Habit}

    def merit(habit: Habit) -> tuple[int, int]:
        openings = sum(each.wrong_pile(habit) is not None for each in tries)
        return fitting[habit], -openings

    most = [habit for habit in Habit if fitting[habit] > len(misses) / 2]
    if not most:
        return None
    best = max(most, key=merit)
    if fitting[best] < _FEWEST_MISSES or _luck(best, misses) > _LUCK:
        return None
    return best


def _luck(habit: Habit, misses: Sequence[FirstTry]) -> float:
    """The chance that at least so many of the misses would fit the habit, if the player had none.

    A careless hand lands next to the right pile far more often than anywhere else. So a near miss
    is taken as one of two piles, and a far miss as one of nine.
    """
    near = far = 0  # The misses that could have fitted, of each kind.
    for miss in misses:
        pile = miss.wrong_pile(habit)
        if pile is None or miss.is_near(pile) != miss.is_near(miss.position):
            continue
        if miss.is_near(pile):
            near += 1
        else:
            far += 1
    fitting = sum(miss.fits(habit) for miss in misses)
    # In how many ways none of the far misses can fit, or one, or two, and so on.
    far_ways = [math.comb(far, n) * (_FAR_PILES - 1) ** (far - n) for n in range(far + 1)]
    ways = sum(math.comb(near, n) * sum(far_ways[max(fitting - n, 0) :]) for n in range(near + 1))
    return float(ways / (2**near * _FAR_PILES**far))
