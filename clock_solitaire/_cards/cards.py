"""Ranks, suits and the 52 cards."""

import enum
from collections import Counter
from collections.abc import Sequence

import attrs

from .._base.checks import wrong_type


class Rank(enum.IntEnum):
    """A card's rank. Its number is the hour where it belongs; kings go in the centre.

    >>> cs.Rank.JACK == 11, cs.Rank.TEN.symbol
    (True, '10')
    """

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def symbol(self) -> str:
        """What a card prints in its corner: ``A``, ``2`` to ``10``, ``J``, ``Q`` or ``K``."""
        return str(self.value) if Rank.TWO <= self <= Rank.TEN else self.name[0]


class Suit(enum.Enum):
    """A card's suit. Suits have no effect on play.

    >>> cs.Suit.HEARTS.symbol, cs.Suit.HEARTS.is_red
    ('♥', True)
    """

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """One of ``♣♦♥♠``."""
        return "♣♦♥♠"["CDHS".index(self.value)]

    @property
    def is_red(self) -> bool:
        """True for diamonds and hearts."""
        return self in (Suit.DIAMONDS, Suit.HEARTS)


@attrs.frozen(repr=False)
class Card:
    """A playing card. As text it is two ASCII characters, rank first.

    >>> str(cs.Card(cs.Rank.TEN, cs.Suit.HEARTS))
    'TH'
    """

    rank: Rank
    suit: Suit

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.rank, Rank):
            raise wrong_type("rank", "a Rank (as_card reads text)", self.rank)
        if not isinstance(self.suit, Suit):
            raise wrong_type("suit", "a Suit (as_card reads text)", self.suit)

    def __str__(self) -> str:
        return "A23456789TJQK"[self.rank - 1] + self.suit._value_

    def __repr__(self) -> str:
        return f"<Card {self}>"


Deck = tuple[Card, ...]

# Every seed's cards depend on this order.
PACK: Deck = tuple(Card(rank, suit) for suit in Suit for rank in Rank)


def deck_fault(cards: Sequence[Card]) -> str | None:
    """Why *cards* are not one whole pack, or None if they are."""
    if len(cards) == len(set(cards)) == 52:
        return None
    counts = Counter(cards)
    parts = ["a deck is 52 different cards" + ("" if len(cards) == 52 else f", not {len(cards)}")]
    if repeated := [str(card) for card in PACK if counts[card] > 1]:
        parts.append("repeated: " + " ".join(repeated))
    if missing := [str(card) for card in PACK if counts[card] == 0]:
        parts.append("missing: " + " ".join(missing))
    return "; ".join(parts)
