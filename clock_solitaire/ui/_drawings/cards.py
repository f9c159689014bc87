"""Cards as SVG, each drawn 70 wide and 98 high."""

import functools
from collections.abc import Sequence

import attrs

from ... import Card, Pile, Suit
from ..._base.checks import check_type
from .._words.speaker import Speaker
from .layout import Rect
from .markup import tag, words
from .pips import body
from .stacks import HEIGHT, THICKNESS, WIDTH, art_at, edges, hidden_face, stack
from .theme import Theme, suit_path

_INDEX = 30  # How much of a placed card shows above the face-down cards.


@attrs.frozen
class CardPainter:
    """Draws cards and piles in one theme and wording."""

    theme: Theme
    speaker: Speaker

    def pile(self, pile: Pile, faces: bool) -> str:
        """A pile in play: the placed cards peep out from under those face down."""
        if not (pile.face_up or pile.face_down):
            return self.place()
        tops = [at * THICKNESS for at in range(len(pile.face_up))]
        if not tops:
            return self._stack([], "", pile.face_down, 0)
        top, whole = tops[-1], not pile.face_down
        if faces:
            face = self._face(pile.face_up[-1], whole)
            squeeze = f"translate(0 {top}) scale(1 {1 - top / HEIGHT:.2f})"
            face = tag("g", face, transform=squeeze) if top else face
        else:
            face = hidden_face(top, whole, self.theme.back, self.theme.accent)
        return self._stack(tops, face, pile.face_down, top + _INDEX)

    def fanned(self, pile: Pile) -> str:
        """A pile once the round has ended, with the corner of every placed card showing."""
        if not (pile.face_up or pile.face_down):
            return self.place()
        step = HEIGHT // max(4, len(pile.face_up) + pile.face_down)
        tops = [at * step for at in range(len(pile.face_up))]
        faces = "".join(
            self._index(card, top + 12, 22)
            + self._art_strip(card, top, HEIGHT - top if top == tops[-1] else step)
            for top, card in zip(tops, pile.face_up, strict=True)
        )
        return self._stack(tops, faces, pile.face_down, len(tops) * step)

    def uncovered(self, cards: Sequence[Card], frame: str | None) -> str:
        """Face-down cards, shown. Only the bottom one makes a loop, so the rest lack suits."""
        *upper, bottom = cards
        theme, ends = self.theme, tuple(21 * at for at in range(1, len(cards)))
        ranks = [
            words(self.speaker.symbol(card.rank), 6, end - 4, 18, 58, fill=theme.ink(card.suit))
            for end, card in zip(ends, upper, strict=True)
        ]
        parts = [
            edges((), ends, theme.card, theme.back),
            tag("g", *ranks, opacity=0.6),
            self._index(bottom, (21 * len(upper) + HEIGHT) / 2, 29),
        ]
        if frame:
            parts.append(_plate(inset=-3, fill="none", stroke=frame, stroke_width=6))
        return "".join(parts)

    def place(self) -> str:
        """Where a pile goes."""
        theme = self.theme
        return _plate(fill=theme.table, fill_opacity=0.5, stroke=theme.text, stroke_opacity=0.3)

    def front(self, card: Card) -> str:
        """A card's face."""
        paper = _plate(fill=self.theme.card, stroke=self.theme.back, stroke_opacity=0.6)
        return paper + self._face(card, whole=True)

    def held(self, card: Card) -> str:
        """The card in hand, lifted off the dial."""
        shadow = tag("rect", y=3, width=WIDTH + 4, height=HEIGHT + 4, rx=9, opacity=0.3)
        return shadow + self.front(card) + self.glow()

    def glow(self) -> str:
        """The frame round a card that is in hand, or may be taken."""
        return _plate(inset=-1, fill="none", stroke=self.theme.accent, stroke_width=4)

    def _stack(self, tops: list[int], faces: str, face_down: int, back_top: int) -> str:
        """Placed cards that start at *tops*, and on them the face-down cards."""
        theme, art = self.theme, self._url(None) if face_down else None
        return stack(tuple(tops), faces, face_down, back_top, theme.card, theme.back, art)

    def _face(self, card: Card, whole: bool) -> str:
        """What is printed on a card, or only as much as shows above a back."""
        theme, ink = self.theme, self.theme.ink(card.suit)
        below = body(card, ink, theme.card, theme.accent, theme.back) if whole else ""
        return self._index(card, 17 if whole else 15, 27, below) + self._art(card)

    def _index(self, card: Card, middle: float, size: float, below: str = "") -> str:
        """A card's rank and suit, side by side across it."""
        symbol, ink = self.speaker.symbol(card.rank), self.theme.ink(card.suit)
        pip = min(0.74 * size, 13) if below else 0.74 * size  # Smaller, so that it is not counted.
        return tag("g", _rank_and_suit(symbol, card.suit, middle, size, pip), below, fill=ink)

    def _url(self, card: Card | None) -> str | None:
        """That of the host's picture of a card, or of a back."""
        if self.theme.art is None:
            return None
        check_type("the URL that art gives", url := self.theme.art(card), str)
        return url

    def _art(self, card: Card) -> str:
        """The host's picture of a card."""
        return "" if (url := self._url(card)) is None else art_at(url, height=HEIGHT)

    def _art_strip(self, card: Card, top: float, height: float) -> str:
        """The upper part of the host's picture of a card."""
        art = self._art(card)
        return art and tag("svg", art, y=top, width=WIDTH, height=height)


def moved_into(rect: Rect, *parts: str) -> str:
    """Move and scale a drawing of a card to fill *rect*."""
    move = f"translate({rect.x:.1f} {rect.y:.1f}) scale({rect.height / HEIGHT:.3f})"
    return tag("g", *parts, transform=move, text_anchor="start")


@functools.lru_cache(maxsize=1024)
def _rank_and_suit(symbol: str, suit: Suit, middle: float, size: float, pip: float) -> str:
    place = f"translate({WIDTH - 6 - pip:.0f} {middle - 0.37 * size:.0f}) scale({pip / 100:.2f})"
    rank = words(symbol, 6, round(middle + 0.35 * size), size, 38)
    return rank + tag("path", d=suit_path(suit), transform=place)


@functools.lru_cache(maxsize=256)
def _plate(*, inset: int = 0, **paint: object) -> str:
    width, height = WIDTH - 2 * inset, HEIGHT - 2 * inset
    place = {"x": inset, "y": inset} if inset else {}
    return tag("rect", **place, width=width, height=height, rx=7 - inset / 2, **paint)
