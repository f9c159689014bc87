"""The outcome of the classic game, straight from the deck.

Winnable deals and simulation need it for far more decks than anyone plays, so it
builds no states. The tests hold it equal to the moves.
"""

from collections.abc import Iterable, Mapping, Sequence

# Where in the deck each pile's top card is, by rank. There is no pile 0.
TOPS = tuple(range(38, 52))


def walk(ranks: Sequence[int]) -> list[int]:
    """Play the classic game on a deck's ranks, top first, and give each turned-up card's index."""
    tops, pile, turned_up = list(TOPS), 13, []
    while (top := tops[pile]) >= 0:
        turned_up.append(top)
        tops[pile] = top - 13  # Dealing goes round the 13 piles.
        pile = ranks[top]
    return turned_up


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
