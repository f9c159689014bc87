"""The outcome of the classic game, straight from the deck.

Winnable deals and simulation need it for far more decks than anyone plays, so it
builds no states. The tests hold it equal to the moves.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

# Where in the deck each pile's top card is, by rank. There is no pile 0.
TOPS = tuple(range(38, 52))


class Walk(NamedTuple):
    """How far the classic game goes."""

    exposed: int  # How many cards are turned up.
    last: int  # Where in the deck the last of them is.


def walk(ranks: Sequence[int]) -> Walk:
    """Play the classic game on a deck's ranks, top first."""
    tops = list(TOPS)
    pile, exposed = 13, 0
    while tops[pile] >= 0:
        top = tops[pile]
        tops[pile] = top - 13  # Dealing goes round the 13 piles.
        pile = ranks[top]
        exposed += 1
    return Walk(exposed, top)


def turned_up(ranks: Sequence[int]) -> list[int]:
    """The ranks that the classic game turns up, in order."""
    tops, pile, found = list(TOPS), 13, []
    while tops[pile] >= 0:
        found.append(ranks[tops[pile]])
        tops[pile] -= 13
        pile = found[-1]
    return found


def wins(deck: Iterable[int]) -> bool:
    """Whether the classic game turns up every card. Only the first twelve ranks matter.

    They lie at the bottoms of the hour piles, and each must lead on to the centre.
    """
    return not loops(dict(zip(range(1, 13), deck, strict=False)))


def loops(leads_to: Mapping[int, int]) -> list[list[int]]:
    """The piles that lead round to themselves, given the rank at the bottom of each.

    Each loop starts at its earliest hour.
    """
    found, visited = [], set()
    for pile in leads_to:
        path = []
        while pile in leads_to and pile not in visited:
            visited.add(pile)
            path.append(pile)
            pile = leads_to[pile]
        if pile in path:
            loop = path[path.index(pile) :]
            first = loop.index(min(loop))
            found.append(loop[first:] + loop[:first])
    return sorted(found)
