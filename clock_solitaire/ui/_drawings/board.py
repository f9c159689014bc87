"""The board as SVG.

It uses no ids and no style sheet, so that several boards can share a page.
"""

import functools
import math

import attrs

from ... import Card, Phase, Pile, Position, View
from ..._base.checks import as_int, check_type
from .._words.describe import for_banner, for_figures, for_pile, for_view
from .._words.loops import Peek, explain, loops
from .._words.speaker import Speaker, Wording
from .cards import CardPainter, moved_into
from .layout import Layout, Rect, Shape
from .loops import LoopPainter
from .markup import HEADER, WIDTH, picture, tag, words
from .theme import Theme, resolve_faces

_HEIGHTS = {"dial": 640, "rows": 540}
_MARGIN = 8
_TO_TAKE = Phase.REVEAL, Phase.CHOOSE  # In these, a card is to be taken from a pile.


def svg(
    view: View,
    *,
    size: int = 560,
    shape: Shape = "dial",
    theme: Theme = Theme(),
    faces: bool | None = None,
    title: str | None = None,
    wording: Wording | None = None,
    peek: Peek | None = None,
) -> str:
    """Draw the board as self-contained SVG. The result shows as a picture in Jupyter.

    Each pile is a group with a ``data-position`` and an accessible name. Each
    hour mark has a ``data-label``, each figure's value a ``data-figure``, the
    card in hand ``data-hand``, and the clock face ``data-dial``.

    >>> 'data-position="12"' in ui.svg(cs.view(cs.deal("demo")))
    True

    :param size: The width in pixels. CSS can override it.
    :param shape: As for :class:`Layout`.
    :param faces: Whether to show placed cards. By default, as :func:`shows_faces` says.
    :param title: The board's accessible name.
    :param wording: As for :func:`describe`.
    :param peek: What :func:`~clock_solitaire.peek` gives for the same game. Then the
        face-down cards are drawn too, and each of the :func:`loops` is a group of arrows
        with a ``data-loop``.
    """
    faces = resolve_faces(view, faces)
    size = as_int("size", size, 1)
    check_type("theme", theme, Theme)
    speaker = Speaker(wording)
    layout = _layout(shape)
    height = layout.height
    painter = _Painter(theme, speaker, layout, CardPainter(theme, speaker))
    header, description = painter.figures(view), for_view(speaker, view)
    hand = painter.hand(view.card) if view.card else ""
    if peek is None:
        piles = tag("g", *(painter.pile(pile, view, faces) for pile in view.piles))
        drawing = piles + hand + painter.banner(for_banner(speaker, view))
    else:
        found, description = loops(view, peek), explain(view, peek, wording=wording)
        drawing = hand + LoopPainter(layout, painter.cards, view, peek, found).draw()
        header = painter.caption("why.arrows", "why.waiting") if found else header
    dial = face(layout, theme.dial, theme.accent, theme.text, inner_ring=peek is None)
    board = tag("g", dial, drawing, transform=f"translate({_MARGIN} {HEADER})", font_weight="bold")
    title = speaker.say("label.board") if title is None else title
    return picture([header, board], HEADER + height, size, theme.table, title, description)


def card_svg(
    card: Card, *, size: int = 70, theme: Theme = Theme(), wording: Wording | None = None
) -> str:
    """Draw one card's face, 5 wide to 7 high, for a board that you paint yourself.

    The arguments are as for :func:`svg`.

    >>> 'aria-label="jack of diamonds"' in ui.card_svg(cs.as_card("JD"))
    True
    """
    check_type("card", card, Card)
    check_type("theme", theme, Theme)
    speaker, rect = Speaker(wording), Rect(0, 0, WIDTH, WIDTH * 7 // 5)
    front = tag("g", moved_into(rect, CardPainter(theme, speaker).front(card)), font_weight="bold")
    return picture([front], rect.height, as_int("size", size, 1), "none", speaker.name(card), "")


def boxes() -> dict[str, object]:
    """Where a dial's piles and card in hand can be clicked, as shares of the drawing's size."""
    layout, height, reach = _layout("dial"), HEADER + _HEIGHTS["dial"], 6

    def box(rect: Rect) -> list[float]:
        x, y = rect.x + _MARGIN - reach, rect.y + HEADER - reach
        wide, high = rect.width + 2 * reach, rect.height + 2 * reach
        return [x / WIDTH, y / height, wide / WIDTH, high / height]

    return {"piles": [box(layout.pile(at)) for at in Position], "hand": box(_hand(layout))}


@functools.lru_cache(maxsize=2)
def _hand(layout: Layout) -> Rect:
    """The card in hand is drawn larger than any other, so that the eye finds it first."""
    _, y, width, height = hand = layout.hand
    return Rect(hand.x - 0.08 * width, y - 0.07 * height, 1.14 * width, 1.14 * height)


@functools.lru_cache(maxsize=2)
def _layout(shape: Shape) -> Layout:
    return Layout(WIDTH - 2 * _MARGIN, _HEIGHTS.get(shape, 1), shape=shape)


@attrs.frozen
class _Painter:
    theme: Theme
    speaker: Speaker
    layout: Layout
    cards: CardPainter

    def figures(self, view: View) -> str:
        parts, figures = [], for_figures(self.speaker, view)
        width = WIDTH / len(figures)
        for at, (key, (name, value)) in enumerate(figures.items()):
            x = (at + 0.5) * width
            parts.append(words(name, x, 27, 19, width - 10, opacity=0.75))
            parts.append(words(value, x, 60, 30, width - 10, font_weight="bold", data_figure=key))
        return tag("g", *parts, fill=self.theme.text, data_header="")

    def caption(self, *keys: str) -> str:
        lines = enumerate(map(self.speaker.sentence, keys))
        parts = [words(line, WIDTH / 2, 29 + 29 * at, 23, 1.2 * WIDTH) for at, line in lines]
        return tag("g", *parts, fill=self.theme.text, data_header="")

    def pile(self, pile: Pile, view: View, faces: bool) -> str:
        fanned = faces and view.phase.ended
        cards = self.cards.fanned(pile) if fanned else self.cards.pile(pile, faces)
        if view.phase in _TO_TAKE and _may_be_taken(pile, view):
            cards += self.cards.glow()
        shape, name = self.layout.shape, for_pile(self.speaker, pile)
        return _on_the_board(cards, shape, pile.position, name, pile.label, self.theme.accent)

    def hand(self, card: Card) -> str:
        name = f"{self.speaker.say('label.hand')}: {self.speaker.name(card)}"
        drawing = moved_into(_hand(self.layout), self.cards.held(card))
        return tag("g", drawing, data_hand="", role="img", aria_label=name)

    def banner(self, text: str) -> str:
        if not text:
            return ""
        center = self.layout.pile(Position.CENTER)
        x, y = center.center
        x, y = (x, y + 88) if self.layout.shape == "dial" else (x - 170, y)
        plate = tag("rect", x=x - 88, y=y - 17, width=176, height=34, rx=17, fill=self.theme.accent)
        label = words(text, x, y + 7, 20, 164, fill=self.theme.black)
        return tag("g", plate, label, data_banner="")


def _may_be_taken(pile: Pile, view: View) -> bool:
    return pile.face_down > 0 if view.phase is Phase.CHOOSE else pile.position is view.active


@functools.lru_cache(maxsize=1024)
def _on_the_board(
    cards: str, shape: Shape, position: Position, name: str, hour: int | None, accent: str
) -> str:
    """A pile in its place, with its label. A move changes only one or two."""
    layout = _layout(shape)
    moved = moved_into(layout.pile(position), cards)
    pile = tag("g", moved, data_position=position.value, role="img", aria_label=name)
    return _label(layout, position, hour, accent) + pile


def _label(layout: Layout, position: Position, hour: int | None, colour: str) -> str:
    if position is Position.CENTER:
        return ""
    x, y = map(round, layout.label(position))
    if hour:
        # The element fills the plate when the dial has turned.
        mark = tag("rect", x=x - 21, y=y - 21, width=42, height=42, rx=21, fill="none")
        mark += words(str(hour), x, y + 9, 26, 44)
    else:
        mark = tag("circle", cx=x, cy=y, r=3, opacity=0.5)
    return tag("g", mark, fill=colour, data_label=position.value, aria_hidden="true")


@functools.lru_cache(maxsize=16)
def face(layout: Layout, dial: str, accent: str, text: str, *, inner_ring: bool) -> str:
    """What the piles lie on, in those colours. Arrows are easier to follow with no inner ring."""
    width, height = layout.width, layout.height
    if layout.shape == "rows":
        paint = {"fill": dial, "stroke": accent, "stroke_width": 3}
        return tag("rect", x=2, y=4, width=width - 4, height=height - 14, rx=14, **paint)
    rim = (
        tag("circle", r=312, fill=dial, stroke_width=12),
        tag("circle", r=314, stroke="#fff", stroke_width=2.5, opacity=0.5),
        tag("circle", r=305, stroke="#000", stroke_width=6, opacity=0.25),
    )
    rays = _ticks(12, 134, 302, 57, stroke=text, opacity=0.045)
    outer = _ticks(60, 291, 301, 2.5, stroke=text, opacity=0.7) + _ticks(12, 280, 302, 9)
    boss = tag("circle", r=133, fill=accent, fill_opacity=0.06, stroke_width=1.5)
    inner = _ticks(60, 126, 133, 1.5, opacity=0.6) + _ticks(12, 117, 133, 4)
    middle = boss + inner if inner_ring else ""
    turning = tag("g", *rim, rays, outer, middle, fill="none", stroke=accent, data_dial="")
    return tag("g", turning, transform=f"translate({width / 2:g} {height / 2:g})")


def _ticks(count: int, start: int, end: int, width: float, **paint: object) -> str:
    """Even marks from one radius to another, drawn as the dashes of a circle."""
    radius = (start + end) / 2
    step = round(2 * math.pi * radius / count, 2)
    return tag(
        "circle",
        r=radius,
        pathLength=step * count,  # Or rounding would leave the last gap unlike the others.
        stroke_width=end - start,
        stroke_dasharray=f"{width:g} {step - width:g}",
        stroke_dashoffset=width / 2,
        **paint,
    )
