"""What a deck does in the classic game, and why."""

from collections.abc import Iterable

import attrs

from .. import Card, Game, Position, as_deck, view
from .._cards.classic import loops, walk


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
    #: For a game, the positions are those of its dial now. For a deck, the dial is upright.
    loops: tuple[tuple[Position, ...], ...]


def solve(deck: Game | Iterable[object]) -> Solution:
    """Give the classic result for a deck, or for the deck of a game's current round.

    A deck is anything that :func:`~clock_solitaire.as_deck` takes. The result gives away
    face-down cards, so show it to a player only after the round.

    >>> solution = analysis.solve(cs.shuffled(0))
    >>> solution.won, solution.exposed, solution.last
    (False, 42, <Card KC>)
    >>> [[pile.value for pile in loop] for loop in solution.loops]
    [[1, 3, 4, 5, 10], [9]]
    """
    cards = deck._round.deck if isinstance(deck, Game) else as_deck(deck)
    turned = view(deck).twelve.value if isinstance(deck, Game) else 0
    exposed, last = walk([card.rank for card in cards])
    # The first twelve cards dealt are the bottom ones.
    found = loops({hour: cards[hour - 1].rank.value for hour in range(1, 13)})
    piles = tuple(tuple(Position(hour).turned(turned) for hour in loop) for loop in found)
    return Solution(exposed == 52, exposed, cards[last], piles)
