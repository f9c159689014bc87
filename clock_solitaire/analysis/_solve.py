"""What a deck does in the classic game, and why."""

from collections.abc import Iterable

import attrs

from .. import Card, Position, as_deck
from .._classic import loops, walk


@attrs.frozen
class Solution:
    """The result of the classic game for one deck."""

    #: Whether all 52 cards are exposed.
    won: bool
    #: How many cards are turned up.
    exposed: int
    #: The last card turned up, which is always a king.
    last: Card
    #: Why it loses: each loop lists piles whose bottom cards lead from one to the
    #: next and back to the first, so never to the centre. There are none in a win.
    #: Positions are those of an upright dial; for another, use
    #: ``position.turned(view.twelve.value)``.
    loops: tuple[tuple[Position, ...], ...]


def solve(deck: Iterable[object]) -> Solution:
    """Give the classic result for anything that :func:`~clock_solitaire.as_deck` takes.

    >>> solution = analysis.solve(cs.shuffled(0))
    >>> solution.won, solution.exposed, solution.last
    (False, 42, <Card KC>)
    >>> [[pile.value for pile in loop] for loop in solution.loops]
    [[1, 3, 4, 5, 10], [9]]
    """
    cards = as_deck(deck)
    exposed, last = walk([card.rank for card in cards])
    # The first twelve cards dealt are the bottom ones.
    found = loops({hour: cards[hour - 1].rank.value for hour in range(1, 13)})
    return Solution(
        exposed == 52, exposed, cards[last], tuple(tuple(map(Position, loop)) for loop in found)
    )
