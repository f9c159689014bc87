"""The look of the cards and the board."""

import attrs

from .. import Suit
from .._base.checks import check_type

_SUITS = {
    Suit.CLUBS: "M50 4A22 22 0 0 0 33 40A22 22 0 1 0 45 70Q44 87 33 96H67Q56 87 55 70"
    "A22 22 0 1 0 67 40A22 22 0 0 0 50 4Z",
    Suit.DIAMONDS: "M50 2Q66 29 88 50Q66 71 50 98Q34 71 12 50Q34 29 50 2Z",
    Suit.HEARTS: "M50 95C36 73 5 56 5 31C5 5 42 0 50 27C58 0 95 5 95 31C95 56 64 73 50 95Z",
    Suit.SPADES: "M50 3C37 24 7 38 7 59C7 80 35 85 46 68Q44 87 33 96H67Q56 87 54 68"
    "C65 85 93 80 93 59C93 38 63 24 50 3Z",
}


@attrs.frozen(kw_only=True)
class Theme:
    """The board's colours, in any form that CSS allows."""

    #: Behind everything.
    table: str = "#0f3d2e"
    #: The clock face.
    dial: str = "#17573f"
    #: The rim, the hours, and the highlight of the card in hand.
    accent: str = "#f2c75c"
    #: The score and other figures.
    text: str = "#f4f1e6"
    #: The face of a card.
    card: str = "#fdfbf4"
    #: The back of a card.
    back: str = "#27467f"
    #: Diamonds and hearts.
    red: str = "#c3272f"
    #: Clubs and spades.
    black: str = "#1c1f26"
    #: A colour for one suit, in place of red or black, as in a four-colour pack.
    clubs: str | None = None
    diamonds: str | None = None
    hearts: str | None = None
    spades: str | None = None
    #: The loops that blocked a deal take these in turn.
    loops: tuple[str, ...] = ("#f2c75c", "#8fd3ff", "#ff9ecb", "#b6f07c")

    def ink(self, suit: Suit) -> str:
        """Give the colour that a suit is printed in.

        >>> ui.Theme(diamonds="blue").ink(cs.Suit.DIAMONDS)
        'blue'
        """
        check_type("suit", suit, Suit)
        own: str | None = getattr(self, suit.name.lower())
        return own or (self.red if suit.is_red else self.black)


def suit_path(suit: Suit) -> str:
    """Give a suit's outline as SVG path data in a square of 100, for drawing your own cards."""
    check_type("suit", suit, Suit)
    return _SUITS[suit]
