"""Cards as SVG, each drawn 70 wide and 98 high."""

import functools
from collections.abc import Sequence

import attrs

from ... import Card, Pile, Rank, Suit
from ..._base.checks import check_type
from .._words.speaker import Speaker
from .layout import Rect
from .markup import image, tag, words
from .theme import Theme, suit_path

WIDTH, HEIGHT = 70, 98
THICKNESS = 4  # How much of each card shows beyond the one that lies on it.

_SHADOW = tag("path", d="M1 92q0 9 9 9h53q9 0 9-9V10q0-8-8-8H9q-8 0-8 8z", fill_opacity=0.3)

_LEFT, _MIDDLE, _RIGHT = 17, 35, 53
_TOP, _BOTTOM = 41, 85

_INDEX = 30  # How much of a placed card shows above the face-down cards.


@functools.lru_cache(maxsize=512)
def stack(
    tops: tuple[int, ...],
    faces: str,
    face_down: int,
    back_top: int,
    paper: str,
    ink: str,
    back_url: str | None,
) -> str:
    """Placed cards that start at *tops* and show *faces*, and on them the face-down cards."""
    if not face_down:
        return edges(tops, (), paper, ink) + faces
    bottoms = tuple(HEIGHT - at * THICKNESS for at in range(1, face_down))
    bottom, art = min(bottoms, default=HEIGHT), ""
    if back_url is not None:
        art = art_at(back_url, y=back_top, height=bottom - back_top)
        if faces:  # The host's picture of a face would cover the edges below it.
            faces = tag("svg", faces, width=WIDTH, height=back_top + 7)
    return (
        edges((*tops, back_top), bottoms, paper, ink)
        + faces
        + _back(back_top, bottom, ink, paper)
        + art
        + _dots(face_down, (back_top + bottom) / 2, ink, paper)
    )


def art_at(url: str, **place: float) -> str:
    """A picture of the host's, as wide as a card."""
    return image(url, width=WIDTH, preserveAspectRatio="none", **place)


def edges(tops: tuple[float, ...], bottoms: tuple[float, ...], paper: str, ink: str) -> str:
    """A blank pile, with a card's top edge at each of *tops*, and a bottom edge likewise."""
    outline = "M0 7q0-7 7-7h56q7 0 7 7v84q0 7-7 7H7q-7 0-7-7z"
    # Each runs clockwise like the outline, so that it cuts no hole in the paper.
    outline += "".join(f"M0 {y + 7:g}q0-7 7-7h56q7 0 7 7" for y in tops if y)
    outline += "".join(f"M70 {y - 7:g}q0 7-7 7H7q-7 0-7-7" for y in bottoms)
    return _SHADOW + tag("path", d=outline, fill=paper, stroke=ink)


def _back(top: float, bottom: float, colour: str, paper: str) -> str:
    """The printed part of a back: a lattice in a frame."""
    height = bottom - top
    panel = tag("rect", x=3, y=top + 3, width=WIDTH - 6, height=height - 6, rx=4, fill=colour)
    across, down = 4, max(round(height / 14) - 1, 1)
    lattice = f"M0 0H{across}V{down}H0z"
    for line in range(1, across + down):
        first, last = max(line - down, 0), min(line, across)
        lattice += f"M{first} {line - first} {last} {line - last}"
        lattice += f"M{across - first} {line - first} {across - last} {line - last}"
    place = f"translate(7 {top + 7:g}) scale(14 {max(height - 14, 0) / down:.1f})"
    paint = {"fill": "none", "stroke": paper, "stroke_width": 0.07, "opacity": 0.45}
    return panel + tag("path", d=lattice, transform=place, **paint)


def _dots(count: int, y: float, colour: str, paper: str) -> str:
    """A dot for each face-down card. They lie on a bar, so that they show on any art."""
    across = 11 * (count - 1)
    start = f"M{(WIDTH - across) / 2:g} {y:g}"
    bar = tag("path", d=f"{start}h{across + 0.01}", stroke=colour, stroke_width=16)
    # A line that is all round ends is a row of dots.
    row = tag("path", d=start + "h.01m11 0" * count, stroke=paper, stroke_width=7)
    return tag("g", bar, row, stroke_linecap="round")


@functools.lru_cache(maxsize=64)
def hidden_face(top: float, whole: bool, ink: str, gold: str) -> str:
    """A face with a tick for its rank and a star for its suit. Every card has the same."""
    tick = f"M8 {top + 16:g}l6 7 10-15"
    star = f"M55 {top + 7:g}l5.3 16.3-13.9-10.1h17.2l-13.9 10.1z"
    parts = [tag("path", d=tick, fill="none", stroke_width=4.5), tag("path", d=star, stroke="none")]
    if whole:
        y = (top + 31 + 92) / 2
        frame = {"x": 7, "y": top + 31, "width": 56, "height": 61 - top, "rx": 3}
        parts.append(tag("rect", **frame, fill=gold, fill_opacity=0.3))
        parts.append(tag("circle", cx=35, cy=y, r=18, fill=gold, stroke_width=2))
        parts.append(tag("path", d=f"M35 {y - 14:g}l8.2 25.3-21.5-15.6h26.6l-21.5 15.6z"))
    return tag("g", *parts, fill=ink, stroke=ink)


def _sides(rows: int) -> list[tuple[int, float]]:
    return [(x, row / (rows - 1)) for x in (_LEFT, _RIGHT) for row in range(rows)]


def _middle(*downs: float) -> list[tuple[int, float]]:
    return [(_MIDDLE, down) for down in downs]


# Each pip's distance across, and its share of the way down.
_PIPS = {
    Rank.ACE: _middle(0.5),
    Rank.TWO: _middle(0.1, 0.9),
    Rank.THREE: _middle(0, 0.5, 1),
    Rank.FOUR: _sides(2),
    Rank.FIVE: _sides(2) + _middle(0.5),
    Rank.SIX: _sides(3),
    Rank.SEVEN: _sides(3) + _middle(0.25),
    Rank.EIGHT: _sides(3) + _middle(0.25, 0.75),
    Rank.NINE: _sides(4) + _middle(0.5),
    Rank.TEN: _sides(4) + _middle(1 / 6, 5 / 6),
}
_PIP_SIZES = {Rank.ACE: 46, Rank.TWO: 24, Rank.NINE: 14.5, Rank.TEN: 14.5}

# A court card's hair, its headdress, and the trim on its robe.
_COURTS = {
    Rank.JACK: (
        "M24 52h22l2 14h-26z",
        "M22 53q1-13 15-11q11 1 11 9zM40 43q5-10 16-7q-5 8-16 9z",
        "M25 75l10 6l10-6l2 4l-12 7l-12-7z",
    ),
    Rank.QUEEN: (
        "M35 46q-15 0-13 18q1 8-4 13h34q-5-5-4-13q2-18-13-18z",
        "M26 51l-3-10l7 4l5-9l5 9l7-4l-3 10z",
        "M24 77q11 11 22 0l3 2q-14 16-28 0z",
    ),
    Rank.KING: (
        "M24 50h22v15q-2 10-11 17q-9-7-11-17z",
        "M23 52l-2-15l7 6l3-7l4 6l4-6l3 7l7-6l-2 15z",
        "M17 79l5-3l8 16h-7zM53 79l-5-3l-8 16h7z",
    ),
}


@functools.lru_cache(maxsize=256)
def body(card: Card, ink: str, paper: str, gold: str, blue: str) -> str:
    """The pips or the picture, in those colours."""
    return _pips(card) if card.rank in _PIPS else _court(card.rank, ink, paper, gold, blue)


def _pips(card: Card) -> str:
    """Those below the middle are upside down, as on a real card."""
    scale, outline = _PIP_SIZES.get(card.rank, 18) / 100, "m" + suit_path(card.suit)[1:]
    paths = {1: "", -1: ""}
    for x, down in _PIPS[card.rank]:
        way, y = (-1 if down > 0.5 else 1), _TOP + down * (_BOTTOM - _TOP)
        paths[way] += f"M{way * x / scale - 50:.0f} {way * y / scale - 50:.0f}{outline}"
    return "".join(
        tag("path", d=d, transform=f"scale({way * scale:g})") for way, d in paths.items() if d
    )


def _court(rank: Rank, ink: str, paper: str, gold: str, blue: str) -> str:
    hair, headdress, trim = _COURTS[rank]
    return tag(
        "g",
        tag("rect", x=7, y=33, width=56, height=59, rx=3, fill=gold, fill_opacity=0.22),
        tag("path", d="M11 92q1-15 16-18h16q15 3 16 18z", fill=ink),
        tag("path", d=hair, fill=blue),
        tag("path", d=trim, fill=gold),
        tag("path", d="M27 51h16v11q-1 9-8 10q-7-1-8-10z", fill=paper),
        tag("path", d=headdress, fill=ink if rank is Rank.JACK else gold),
        tag("path", d="M31 58v2m8-2v2m-7 6q3 2 6 0", fill="none", stroke_width=1.5),
        stroke=ink,
        stroke_width=0.8,
        stroke_linejoin="round",
    )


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
