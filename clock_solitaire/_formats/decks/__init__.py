"""Deck files, as people and other programs write them."""

import itertools

from ..._base.errors import DeckError
from ..._cards.cards import Deck
from ..._cards.objects import cards_of


@cards_of.register
def _only_deck(text: str | bytes | bytearray) -> Deck:
    from .files import read_decks  # Here, to keep importing the package quick.

    deck, *others = itertools.islice(read_decks(text, order="top-first"), 2)
    if others:
        raise DeckError("the text holds more than one deck: use read_decks")
    return deck
