"""Cards as SVG, each drawn 70 wide and 98 high."""

import functools
from collections.abc import Sequence

import attrs

from .. import Card, Pile
from .._base.checks import check_type
from ._layout import Rect
from ._markup import tag, words
from ._speaker import Speaker
from ._svg_faces import body
from ._theme import Theme, suit_path

WIDTH, HEIGHT = 70, 98


@attrs.frozen
class CardPainter:
    """Draws cards and piles in one theme and wording."""

    theme: Theme
    speaker: Speaker

    def pile(self, pile: Pile, faces: bool) -> str:
        """A pile in play: the last card placed, peeping out from under those face down."""
        if not pile.face_up:
            return self._back(pile.face_down, top=0) if pile.face_down else self.place()
        under = (
            self.front(pile.face_up[-1], whole=not pile.face_down) if faces else self._tick(pile)
        )
        under += _plate(fill=self.theme.dial, opacity=0.14)  # The card in hand is brighter.
        return under + (self._back(pile.face_down, top=32) if pile.face_down else "")

    def fanned(self, pile: Pile) -> str:
        """A pile once the round has ended, with the corner of every placed card showing."""
        step = HEIGHT / max(4, len(pile.face_up) + pile.face_down)
        parts = [
            self._blank(at * step)
            + self._index(card, at * step + 12, 22)
            + self._art(card, at * step)
            for at, card in enumerate(pile.face_up)
        ]
        if pile.face_down:
            parts.append(self._back(pile.face_down, top=len(pile.face_up) * step))
        return "".join(parts) or self.place()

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

    def front(self, card: Card, *, whole: bool = True) -> str:
        """A card's face, or only as much as shows above a back."""
        theme, ink = self.theme, self.theme.ink(card.suit)
        below = body(card, ink, theme.card, theme.accent, theme.back) if whole else ""
        return self._blank() + self._index(card, 17, 27, below) + self._art(card)

    def held(self, card: Card) -> str:
        """The card in hand, lit from behind."""
        return (
            _plate(inset=-6, fill=self.theme.accent, opacity=0.3) + self.front(card) + self.glow()
        )

    def glow(self) -> str:
        """The frame round a card that is in hand, or may be taken."""
        return _plate(inset=-2, fill="none", stroke=self.theme.accent, stroke_width=4)

    def _index(self, card: Card, middle: float, size: float, below: str = "") -> str:
        """A card's rank and suit, side by side across it."""
        symbol, suit, pip = self.speaker.symbol(card.rank), suit_path(card.suit), 0.74 * size
        pip = min(pip, 13) if below else pip  # So that it is not counted among the pips.
        place = (
            f"translate({WIDTH - 6 - pip:.0f} {middle - 0.37 * size:.0f}) scale({pip / 100:.2f})"
        )
        rank = words(symbol, 6, round(middle + 0.35 * size), size, 38)
        return tag(
            "g", rank, tag("path", d=suit, transform=place), below, fill=self.theme.ink(card.suit)
        )

    def _art(self, card: Card | None, top: float = 0) -> str:
        """The host's picture of a card, cut off if the card starts lower down."""
        if self.theme.art is None:
            return ""
        check_type("the URL that art gives", url := self.theme.art(card), str)
        is_cut = card and top  # A back is squeezed instead.
        place = {"height": HEIGHT} if is_cut else {"y": top, "height": HEIGHT - top}
        image = tag("image", href=url, width=WIDTH, preserveAspectRatio="none", **place)
        return tag("svg", image, y=top, width=WIDTH, height=HEIGHT - top) if is_cut else image

    def _blank(self, top: float = 0) -> str:
        return _plate(top, fill=self.theme.card, stroke=self.theme.black, stroke_opacity=0.4)

    def _tick(self, pile: Pile) -> str:
        """A placed card whose face is hidden."""
        path = "M26 17l6 7l12 -14" if pile.face_down else "M19 50l11 13l21 -26"
        paint = {"fill": "none", "stroke": self.theme.back, "stroke_linecap": "round"}
        return self._blank() + tag("path", d=path, stroke_width=4, **paint)

    def _back(self, count: int, top: float) -> str:
        """A card's back, with a dot for each face-down card."""
        plates, dots = _back(count, top, self.theme.back, self.theme.card)
        return plates + self._art(None, top) + dots


@functools.lru_cache(maxsize=256)
def _back(count: int, top: float, colour: str, paper: str) -> tuple[str, str]:
    middle, across = (top + HEIGHT) / 2, 12 * (count - 1)
    plates = _plate(top, fill=colour, stroke=paper, stroke_width=2)
    plates += tag("path", d=_lattice(top), stroke=paper, stroke_opacity=0.2, stroke_width=2.5)
    start = f"M{(WIDTH - across) / 2:g} {middle:g}"
    # A line that is all round ends is a row of dots. It lies on a bar, so that it shows on any art.
    bar = tag("path", d=f"{start}h{across + 0.01}", stroke=colour, stroke_width=15)
    dots = tag("path", d=start + "h.01m12 0" * count, stroke=paper, stroke_width=8)
    return plates, tag("g", bar, dots, stroke_linecap="round")


def _lattice(top: float) -> str:
    """The path of a back's pattern: lines down, and lines across, 7 apart."""
    height = HEIGHT - top - 14
    down = f"M10.5 {top + 7:g}" + f"v{height:g}m7-{height:g}" * 8
    across = f"M7 {HEIGHT - 10.5:g}" + "h56m-56-7" * int(height // 7)
    return down + across


def moved_into(rect: Rect, *parts: str) -> str:
    """Move and scale a drawing of a card to fill *rect*."""
    move = f"translate({rect.x:.1f} {rect.y:.1f}) scale({rect.height / HEIGHT:.3f})"
    return tag("g", *parts, transform=move, font_weight="bold", text_anchor="start")


@functools.lru_cache(maxsize=256)
def _plate(top: float = 0, *, inset: int = 0, **paint: object) -> str:
    width, height = WIDTH - 2 * inset, HEIGHT - top - 2 * inset
    place = {name: at for name, at in {"x": inset, "y": top + inset}.items() if at}
    return tag("rect", **place, width=width, height=height, rx=7 - inset / 2, **paint)
