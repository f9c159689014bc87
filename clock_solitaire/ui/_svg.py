"""The board as SVG.

It uses no ids and no style sheet, so that several boards can share a page.
"""

import re
from html import escape

import attrs

from .. import Card, Phase, Pile, Position, Suit, View
from .._checks import as_int, check_type
from ._faces import resolve_faces
from ._layout import Layout, Rect, Shape
from ._wording import Speaker, Wording

_WIDTH, _HEADER = 640, 72
_HEIGHTS = {"dial": 640, "rows": 540}
_MARGIN = 8

_SUITS = {
    Suit.CLUBS: "M50 4A22 22 0 0 0 33 40A22 22 0 1 0 45 70Q44 87 33 96H67Q56 87 55 70"
    "A22 22 0 1 0 67 40A22 22 0 0 0 50 4Z",
    Suit.DIAMONDS: "M50 2Q66 29 88 50Q66 71 50 98Q34 71 12 50Q34 29 50 2Z",
    Suit.HEARTS: "M50 95C36 73 5 56 5 31C5 5 42 0 50 27C58 0 95 5 95 31C95 56 64 73 50 95Z",
    Suit.SPADES: "M50 3C37 24 7 38 7 59C7 80 35 85 46 68Q44 87 33 96H67Q56 87 54 68"
    "C65 85 93 80 93 59C93 38 63 24 50 3Z",
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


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


def suit_path(suit: Suit) -> str:
    """Give a suit's outline as SVG path data in a square of 100, for drawing your own cards."""
    check_type("suit", suit, Suit)
    return _SUITS[suit]


def svg(
    view: View,
    *,
    size: int = 560,
    shape: Shape = "dial",
    theme: Theme = Theme(),
    faces: bool | None = None,
    title: str | None = None,
    wording: Wording | None = None,
) -> str:
    """Draw the board as self-contained SVG. The result shows as a picture in Jupyter.

    Each pile is a group with a ``data-position`` and an accessible name. Each
    hour mark has a ``data-label``, each figure's value a ``data-figure``, and the
    card in hand ``data-hand``.

    >>> 'data-position="12"' in ui.svg(cs.view(cs.deal("demo")))
    True

    :param size: The width in pixels. CSS can override it.
    :param shape: As for :class:`Layout`.
    :param faces: Whether to show placed cards. By default, as :func:`shows_faces` says.
    :param title: The board's accessible name.
    :param wording: As for :func:`describe`.
    """
    faces = resolve_faces(view, faces)
    size = as_int("size", size, 1)
    check_type("theme", theme, Theme)
    speaker = Speaker(wording)
    height = _HEIGHTS.get(shape, 1)
    layout = Layout(_WIDTH - 2 * _MARGIN, height, shape=shape)
    painter = _Painter(theme, speaker, layout)
    board = _tag(
        "g",
        painter.face(),
        _tag("g", *(painter.pile(pile, view, faces) for pile in view.piles)),
        painter.hand(view.card) if view.card else "",
        painter.banner(speaker.banner(view)),
        transform=f"translate({_MARGIN} {_HEADER})",
    )
    return _Picture(
        _tag(
            "svg",
            _tag("desc", _escape(speaker.describe(view))),
            _tag("rect", width="100%", height="100%", rx=18, fill=theme.table),
            painter.figures(view),
            board,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {_WIDTH} {_HEADER + height}",
            width=size,
            height=size * (_HEADER + height) / _WIDTH,
            role="group",
            aria_label=speaker.say("label.board") if title is None else title,
            font_family="Georgia, 'Times New Roman', serif",
            text_anchor="middle",
        )
    )


class _Picture(str):
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


@attrs.frozen
class _Painter:
    theme: Theme
    speaker: Speaker
    layout: Layout

    def figures(self, view: View) -> str:
        parts = []
        for at, (key, (name, value)) in enumerate(self.speaker.figures(view).items()):
            x = (at + 0.5) * _WIDTH / 4
            parts.append(_words(name, x, 27, 19, 150, opacity=0.75))
            parts.append(_words(value, x, 60, 30, 150, font_weight="bold", data_figure=key))
        return _tag("g", *parts, fill=self.theme.text)

    def face(self) -> str:
        width, height = self.layout.width, self.layout.height
        paint = {"fill": self.theme.dial, "stroke": self.theme.accent, "stroke_width": 3}
        if self.layout.shape == "rows":
            return _tag("rect", x=2, y=4, width=width - 4, height=height - 14, rx=14, **paint)
        return _tag("circle", cx=width / 2, cy=height / 2, r=width / 2 - 2, **paint)

    def pile(self, pile: Pile, view: View, faces: bool) -> str:
        theme = self.theme
        parts = [_plate(fill=theme.table, fill_opacity=0.5, stroke=theme.text, stroke_opacity=0.3)]
        if pile.face_up:
            parts.append(self._front(pile.face_up[-1]) if faces else self._tick(pile))
        if pile.face_down:
            parts.append(self._back(pile.face_down, top=32 if pile.face_up else 0))
        choosing = view.phase is Phase.CHOOSE and pile.face_down
        if choosing or (view.phase is Phase.REVEAL and pile.position is view.active):
            parts.append(self._glow())
        name = self.speaker.describe(pile)
        card = _placed(self.layout.pile(pile.position), *parts)
        return self._label(pile) + _tag(
            "g", card, data_position=pile.position.value, role="img", aria_label=name
        )

    def hand(self, card: Card) -> str:
        name = f"{self.speaker.say('label.hand')}: {self.speaker.describe(card)}"
        drawing = _placed(self.layout.hand, self._front(card), self._glow())
        return _tag("g", drawing, data_hand="", role="img", aria_label=name)

    def banner(self, words: str) -> str:
        if not words:
            return ""
        center = self.layout.pile(Position.CENTER)
        x, y = center.center
        x, y = (x, y + 78) if self.layout.shape == "dial" else (x - 170, y)
        plate = _tag(
            "rect", x=x - 88, y=y - 17, width=176, height=34, rx=17, fill=self.theme.accent
        )
        return plate + _words(words, x, y + 7, 20, 164, font_weight="bold", fill=self.theme.black)

    def _label(self, pile: Pile) -> str:
        if pile.position is Position.CENTER:
            return ""
        x, y = self.layout.label(pile.position)
        if pile.label:
            mark = _words(str(pile.label), x, y + 10, 28, 44, font_weight="bold")
        else:
            mark = _tag("circle", cx=x, cy=y, r=3, opacity=0.5)
        return _tag(
            "g", mark, fill=self.theme.accent, data_label=pile.position.value, aria_hidden="true"
        )

    def _blank(self) -> str:
        return _plate(fill=self.theme.card, stroke=self.theme.black, stroke_opacity=0.4)

    def _tick(self, pile: Pile) -> str:
        """A placed card whose face is hidden."""
        path = "M26 17l6 7l12 -14" if pile.face_down else "M19 50l11 13l21 -26"
        paint = {"fill": "none", "stroke": self.theme.dial, "stroke_linecap": "round"}
        return self._blank() + _tag("path", d=path, stroke_width=4, **paint)

    def _front(self, card: Card) -> str:
        return self._blank() + _tag(
            "g",
            _words(card.rank.symbol, 6, 26, 27, 44, font_weight="bold", text_anchor="start"),
            _tag("path", d=_SUITS[card.suit], transform="translate(46 7) scale(.19)"),
            _tag("path", d=_SUITS[card.suit], transform="translate(13 43) scale(.44)"),
            fill=self.theme.red if card.suit.is_red else self.theme.black,
        )

    def _back(self, count: int, top: int) -> str:
        """A card's back, with a dot for each face-down card. Placed cards peep out above."""
        card, middle = self.theme.card, (top + 98) / 2
        dots = [35 + 12 * (at - (count - 1) / 2) for at in range(count)]
        return (
            _plate(top, fill=self.theme.back, stroke=card, stroke_width=2)
            + _plate(top, inset=6, fill="none", stroke=card, stroke_opacity=0.35)
            + "".join(_tag("circle", cx=x, cy=middle, r=4, fill=card) for x in dots)
        )

    def _glow(self) -> str:
        return _plate(inset=-2, fill="none", stroke=self.theme.accent, stroke_width=4)


def _placed(rect: Rect, *parts: str) -> str:
    """Move a card, which is drawn 70 by 98, into *rect*."""
    move = f"translate({rect.x:.1f} {rect.y:.1f}) scale({rect.height / 98:.3f})"
    return _tag("g", *parts, transform=move)


def _plate(top: int = 0, *, inset: int = 0, **paint: object) -> str:
    width, height = 70 - 2 * inset, 98 - top - 2 * inset
    return _tag(
        "rect", x=inset, y=top + inset, width=width, height=height, rx=7 - inset / 2, **paint
    )


def _words(words: str, x: float, y: float, size: float, room: float, **style: object) -> str:
    """Text, made smaller if it would be wider than *room*."""
    size = min(size, room / (0.62 * max(len(words), 1)))
    return _tag("text", _escape(words), x=x, y=y, font_size=size, **style)


def _tag(name: str, /, *children: str, **attributes: object) -> str:
    pairs = "".join(f' {k.replace("_", "-")}="{_escape(v)}"' for k, v in attributes.items())
    return f"<{name}{pairs}>{''.join(children)}</{name}>"


def _escape(value: object) -> str:
    text = f"{round(value, 2):g}" if isinstance(value, float) else str(value)
    return escape(_NOT_XML.sub("\ufffd", text))
