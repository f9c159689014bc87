"""The look of the cards and the board."""

from collections.abc import Callable

import attrs

from ... import Card, Position, Suit, View
from ..._base.checks import check_type, wrong_type
from .._words.rules import ENOUGH_MARKS

# After its first point each is relative, so that many can share one path.
_SUITS = {
    Suit.CLUBS: "M50 4a22 22 0 0 0-17 36a22 22 0 1 0 12 30q-1 17-12 26h34q-11-9-12-26a2"
    "2 22 0 1 0 12-30a22 22 0 0 0-17-36z",
    Suit.DIAMONDS: "M50 2q16 27 38 48q-22 21-38 48q-16-27-38-48q22-21 38-48z",
    Suit.HEARTS: "M50 95c-14-22-45-39-45-64c0-26 37-31 45-4c8-27 45-22 45 4c0 25-31 42-45 64z",
    Suit.SPADES: "M50 3c-13 21-43 35-43 56c0 21 28 26 39 9q-2 19-13 28h34q-11-9-13-28c11"
    " 17 39 12 39-9c0-21-30-35-43-56z",
}


@attrs.frozen(kw_only=True)
class Theme:
    """The board's colours, in any form that CSS allows, and its cards' pictures."""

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
    #: Your own cards: a function from a card, or None for a back, to the URL of an opaque image
    #: of about 5 by 7. It is never asked for a face that must be hidden. Each image lies on the
    #: usual drawing, which shows if the image does not load.
    art: Callable[[Card | None], str] | None = None

    def __attrs_post_init__(self) -> None:
        if self.art is not None and not callable(self.art):
            raise wrong_type("art", "a function that gives a URL", self.art)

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


def shows_faces(view: View) -> bool:
    """Whether to draw placed cards face up.

    On a turned dial they would give the hours away, so the answer there is no,
    unless the round has ended or at least four hours are marked anyway.

    >>> [ui.shows_faces(cs.view(cs.deal("demo", cs.Rules.level(n)))) for n in (1, 2)]
    [True, False]
    """
    check_type("view", view, View)
    marked = sum(pile.label is not None for pile in view.piles) >= ENOUGH_MARKS
    return view.twelve is Position.TWELVE or view.phase.ended or marked


def resolve_faces(view: View, faces: bool | None) -> bool:
    """Check a renderer's arguments, and apply its *faces* option."""
    default = shows_faces(view)
    if faces is None:
        return default
    check_type("faces", faces, bool)
    return faces
