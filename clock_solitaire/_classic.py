"""The outcome of the classic game, straight from the deck.

Winnable deals and simulation need it for far more decks than anyone plays, so it
builds no states. The tests hold it equal to the moves.
"""

from collections.abc import Sequence

# Where in the deck each pile's top card is, by rank. There is no pile 0.
_TOPS = list(range(38, 52))


def walk(ranks: Sequence[int]) -> tuple[int, int]:
    """Give how many cards are exposed, and where in the deck the last of them is."""
    tops = _TOPS.copy()
    pile, exposed = 13, 0
    while tops[pile] >= 0:
        top = tops[pile]
        tops[pile] = top - 13  # Dealing goes round the 13 piles.
        pile = ranks[top]
        exposed += 1
    return exposed, top
