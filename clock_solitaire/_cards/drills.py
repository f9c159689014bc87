"""The deal of a drill. What a seed gives must never change.

Each card leads to the pile that the next one comes from, and only the fourth king leads to an
empty pile. So the cards can come in any order that has no early fourth king. A drill chooses that
order first, and then puts each card where the game will find it.
"""

from collections.abc import Set

from .cards import PACK, Card, Deck, Rank
from .classic import TOPS, turned_up
from .shuffle import shuffled_for


def drill_deck(seed: str, round: int, ranks: Set[int], count: int) -> Deck:
    """A deck whose first *count* cards can all be placed, with as many of *ranks* as possible."""
    pack = shuffled_for(f"drill/{round}/cards", seed, PACK)
    pack.sort(key=lambda card: card.rank not in ranks)
    played, unplayed = pack[:count], pack[count:]

    fourth_king = [card for card in played if card.rank is Rank.KING][3:]
    others = [card for card in played if card not in fourth_king]
    order = shuffled_for(f"drill/{round}/order", seed, others) + fourth_king
    return _laid_out(order, unplayed)


def is_drill(deck: Deck, ranks: Set[int], count: int) -> bool:
    """Whether a deck is all that `drill_deck` promises."""
    played = turned_up([card.rank for card in deck])[:count]
    drilled = sum(rank in ranks for rank in played)
    return len(played) == count and drilled == min(count, 4 * len(ranks))


def _laid_out(order: list[Card], unplayed: list[Card]) -> Deck:
    """The deck that turns up cards in this order. The others fill the places that are left."""
    laid, tops, pile = {}, list(TOPS), Rank.KING
    for card in order:
        laid[tops[pile]] = card
        tops[pile] -= 13
        pile = card.rank
    spare = iter(unplayed)
    return tuple(laid[place] if place in laid else next(spare) for place in range(len(PACK)))
