"""Cards, decks and positions as JSON data."""

from .._base.codecs import Codec, among, member, tuple_of
from .._base.errors import LoadError
from .._base.strict_json import expect
from .._cards.cards import PACK, Card, Deck, deck_fault
from .._cards.dial import Position

_CARDS = {str(card): card for card in PACK}


def _read_card(data: object, where: str) -> Card:
    if (text := expect(data, str, where)) not in _CARDS:
        raise LoadError(f"{where} must be a card's two characters, such as 'TH'")
    return _CARDS[text]


def _read_deck(data: object, where: str) -> Deck:
    deck: Deck = tuple_of(CARD, 52).read(data, where)
    if fault := deck_fault(deck):
        raise LoadError(f"{where} is not valid: {fault}")
    return deck


CARD = Codec(str, _read_card)
DECK = Codec(lambda deck: list(map(str, deck)), _read_deck)
POSITION = member(*Position)
STEPS = among(*range(-11, 0), *range(1, 12))
DEPTH = among(0, 1, 2, 3)
