"""Cards as SVG, each drawn 70 wide and 98 high."""

from collections.abc import Sequence

import attrs

from .. import Card, Pile
from ._layout import Rect
from ._markup import tag, words
from ._speaker import Speaker
from ._theme import Theme, suit_path

WIDTH, HEIGHT = 70, 98


@attrs.frozen
class CardPainter:
    """Draws cards and piles in one theme and wording."""

    theme: Theme
    speaker: Speaker

    def pile(self, pile: Pile, faces: bool) -> str:
        """A pile in play: the last card placed, peeping out from under those face down."""
        parts = [self.place()]
        if pile.face_up:
            parts.append(self.front(pile.face_up[-1]) if faces else self._tick(pile))
        if pile.face_down:
            parts.append(self._back(pile.face_down, top=32 if pile.face_up else 0))
        return "".join(parts)

    def fanned(self, pile: Pile) -> str:
        """A pile once the round has ended, with the corner of every placed card showing."""
        step = HEIGHT / max(4, len(pile.face_up) + pile.face_down)
        parts = [self.place()]
        parts += [
            self._blank(at * step) + self._index(card, at * step + 12, 22)
            for at, card in enumerate(pile.face_up)
        ]
        if pile.face_down:
            parts.append(self._back(pile.face_down, top=len(pile.face_up) * step))
        return "".join(parts)

    def uncovered(self, cards: Sequence[Card], frame: str | None) -> str:
        """Face-down cards, shown. Each peeps out below the one on it, and the bottom one most."""
        *upper, bottom = cards
        theme, top = self.theme, 21 * len(upper)
        parts = [self._blank(), self._index(bottom, (top + HEIGHT) / 2, 29)]
        for at, card in reversed(list(enumerate(upper))):
            paint = {"fill": theme.card, "stroke": theme.back, "stroke_width": 1.5}
            parts.append(tag("rect", width=WIDTH, height=21 * (at + 1), rx=6, **paint))
            parts.append(tag("g", self._index(card, 21 * at + 11, 18), opacity=0.6))
        if frame:
            parts.append(_plate(inset=-3, fill="none", stroke=frame, stroke_width=6))
        return "".join(parts)

    def place(self) -> str:
        """Where a pile goes."""
        theme = self.theme
        return _plate(fill=theme.table, fill_opacity=0.5, stroke=theme.text, stroke_opacity=0.3)

    def front(self, card: Card) -> str:
        """A card's whole face."""
        symbol, suit = self.speaker.symbol(card.rank), suit_path(card.suit)
        return self._blank() + tag(
            "g",
            words(symbol, 6, 26, 27, 44, font_weight="bold", text_anchor="start"),
            tag("path", d=suit, transform="translate(46 7) scale(.19)"),
            tag("path", d=suit, transform="translate(13 43) scale(.44)"),
            fill=self.theme.ink(card.suit),
        )

    def glow(self) -> str:
        """The frame round a card that is in hand, or may be taken."""
        return _plate(inset=-2, fill="none", stroke=self.theme.accent, stroke_width=4)

    def _index(self, card: Card, middle: float, size: float) -> str:
        """A card's rank and suit, side by side across it."""
        symbol, suit, pip = self.speaker.symbol(card.rank), suit_path(card.suit), 0.8 * size
        place = f"translate({WIDTH - 6 - pip:g} {middle - pip / 2:g}) scale({pip / 100:g})"
        return tag(
            "g",
            words(
                symbol, 6, middle + 0.36 * size, size, 36, font_weight="bold", text_anchor="start"
            ),
            tag("path", d=suit, transform=place),
            fill=self.theme.ink(card.suit),
        )

    def _blank(self, top: float = 0) -> str:
        return _plate(top, fill=self.theme.card, stroke=self.theme.black, stroke_opacity=0.4)

    def _tick(self, pile: Pile) -> str:
        """A placed card whose face is hidden."""
        path = "M26 17l6 7l12 -14" if pile.face_down else "M19 50l11 13l21 -26"
        paint = {"fill": "none", "stroke": self.theme.dial, "stroke_linecap": "round"}
        return self._blank() + tag("path", d=path, stroke_width=4, **paint)

    def _back(self, count: int, top: float) -> str:
        """A card's back, with a dot for each face-down card."""
        card, middle = self.theme.card, (top + HEIGHT) / 2
        dots = [WIDTH / 2 + 12 * (at - (count - 1) / 2) for at in range(count)]
        return (
            _plate(top, fill=self.theme.back, stroke=card, stroke_width=2)
            + _plate(top, inset=6, fill="none", stroke=card, stroke_opacity=0.35)
            + "".join(tag("circle", cx=x, cy=middle, r=4, fill=card) for x in dots)
        )


def moved_into(rect: Rect, *parts: str) -> str:
    """Move and scale a drawing of a card to fill *rect*."""
    move = f"translate({rect.x:.1f} {rect.y:.1f}) scale({rect.height / HEIGHT:.3f})"
    return tag("g", *parts, transform=move)


def _plate(top: float = 0, *, inset: int = 0, **paint: object) -> str:
    width, height = WIDTH - 2 * inset, HEIGHT - top - 2 * inset
    return tag(
        "rect", x=inset, y=top + inset, width=width, height=height, rx=7 - inset / 2, **paint
    )
