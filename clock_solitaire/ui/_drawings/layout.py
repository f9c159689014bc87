"""Where things go on a board of any size."""

import math
from numbers import Real
from typing import Literal, NamedTuple, TypeAlias

import attrs

from ... import Position
from ..._base.checks import check_type, wrong_type

Shape: TypeAlias = Literal["dial", "rows"]

# Distances within the board are in card heights.
_GAP = 0.14
_LABEL = 0.44
_TEXT = 0.305  # The square that a label's text takes, with a small margin.


class Rect(NamedTuple):
    """A rectangle by its top left corner and its size, with y running down."""

    x: float
    y: float
    width: float
    height: float

    @property
    def center(self) -> tuple[float, float]:
        """Its middle, as ``(x, y)``."""
        return self.x + self.width / 2, self.y + self.height / 2


@attrs.frozen
class Layout:
    """The largest board that fits in the middle of *width* by *height*, in any unit.

    Nothing on it overlaps, and on a dial that holds part-way through a turn too.

    >>> layout = ui.Layout(800, 600)
    >>> layout.hit(400, 300), layout.hit(400, 60), layout.hit(0, 0)
    (<Position.CENTER: 0>, <Position.TWELVE: 12>, None)
    """

    width: float
    height: float
    #: A card's width over its height.
    card_aspect: float = attrs.field(default=5 / 7, kw_only=True)
    #: ``"dial"``, which fills the largest circle that fits; or ``"rows"``, for
    #: Travellers' two rows of six, with the kings below.
    shape: Shape = attrs.field(default="dial", kw_only=True)

    def __attrs_post_init__(self) -> None:
        for name in ("width", "height", "card_aspect"):
            value = getattr(self, name)
            if not isinstance(value, Real):
                raise wrong_type(name, "a number", value)
            if not 0 < float(value) < math.inf:
                raise ValueError(f"{name} must be above zero and finite, not {value}")
        if self.shape not in ("dial", "rows"):
            raise ValueError(f"shape must be 'dial' or 'rows', not {self.shape!r}")

    def pile(self, position: Position, turn: float = 0) -> Rect:
        """Give the rectangle of the pile at *position*, moved *turn* steps clockwise.

        To animate a :class:`~clock_solitaire.Rotated` event, draw the new view
        while *turn* runs from ``-event.steps`` to 0.
        """
        return self._card_at(*self._spot(position, turn))

    def label(self, position: Position, turn: float = 0) -> tuple[float, float]:
        """Give the middle of that pile's label. There is room for text 0.3 of a card high."""
        x, y = self._spot(position, turn)
        if self.shape == "rows" or position is Position.CENTER:
            return self._point(x, y - (1 + _LABEL) / 2)
        # Beside a pile it can come closer than at a corner, and so keeps clear of the card in hand.
        sine, cosine = abs(x) / self._radius, abs(y) / self._radius
        across = self._diagonal - 0.8 * sine**4 * (self._diagonal - self.card_aspect)
        # Any nearer than half of this, and its text would overlap its own pile.
        clearance = 1 / max(sine / (self.card_aspect + _TEXT), cosine / (1 + _TEXT))
        inward = 1 - max(across + _LABEL, clearance) / 2 / self._radius
        return self._point(x * inward, y * inward)

    def arrow(
        self, start: Position, end: Position
    ) -> tuple[list[tuple[float, float]], list[tuple[float, float]]]:
        """Give an arrow from one pile's label to another's, or round to its own.

        It is the points of a curved line, and the three corners of its head.
        """
        unit, (a, b) = self._card_height, (complex(*self.label(at)) for at in (start, end))
        # From each pile towards its label, one card long.
        out_a, out_b = (
            at - complex(*self.pile(pile).center) for at, pile in [(a, start), (b, end)]
        )
        out_a, out_b = out_a * unit / abs(out_a), out_b * unit / abs(out_b)
        if start is end:
            bends = a + out_a * (1.1 + 0.85j), a + out_a * (1.1 - 0.85j)
        elif abs(b - a) < 1.2 * unit:  # Neighbours are too near for a line, so it makes an arch.
            high, lean = (0.7, 0.35) if end is start.turned(1) else (1.3, -0.5)
            bends = a + out_a * high + (b - a) * lean, b + out_b * high + (a - b) * lean
        else:  # It bends to its right, so that one coming back does not lie on it.
            bends = a + (b - a) * (0.33 + 0.12j), a + (b - a) * (0.67 + 0.12j)
        curve = [_bezier(a, *bends, b, step / 60) for step in range(61)]
        line = [at for at in curve if min(abs(at - a), abs(at - b)) > _LABEL * unit * 0.55]
        tip = line[-1]
        while len(line) > 2 and abs(line[-1] - tip) < 0.2 * unit:
            line.pop()
        across = (tip - line[-1]) * 0.55j
        head = [tip, line[-1] + across, line[-1] - across]
        return [(at.real, at.imag) for at in line], [(at.real, at.imag) for at in head]

    @property
    def hand(self) -> Rect:
        """The rectangle of the card in hand, beside the centre pile."""
        x, y = self._spot(Position.CENTER, 0)
        return self._card_at(x + self.card_aspect + _GAP, y)

    def hit(self, x: float, y: float) -> Position | None:
        """Give the pile at a point, or None if there is none."""
        for position in Position:
            left, top, width, height = self.pile(position)
            if left <= x <= left + width and top <= y <= top + height:
                return position
        return None

    @property
    def _diagonal(self) -> float:
        return math.hypot(self.card_aspect, 1)

    @property
    def _radius(self) -> float:
        # Neighbours a diagonal apart cannot touch at any angle. Inside the ring
        # there must also be room for the labels and the card in hand.
        apart = 1.02 * self._diagonal / (2 * math.sin(math.pi / 12))
        inside = math.hypot(1.5 * self.card_aspect + _GAP, 0.5) + _LABEL + self._diagonal / 2
        return max(apart, inside)

    @property
    def _card_height(self) -> float:
        if self.shape == "dial":
            return min(self.width, self.height) / (2 * (self._radius + _GAP) + self._diagonal)
        across, down = 6 * (self.card_aspect + _GAP) + _GAP, 3 * (1 + _LABEL) + _GAP
        return min(self.width / across, self.height / down)

    def _spot(self, position: Position, turn: float) -> tuple[float, float]:
        """The middle of a pile, from the middle of the board."""
        check_type("position", position, Position)
        if position is Position.CENTER:
            return (0, 0) if self.shape == "dial" else self._cell(2.5, 2)
        if self.shape == "dial":
            angle = (position.value + turn) * math.pi / 6
            return self._radius * math.sin(angle), -self._radius * math.cos(angle)
        seat, part = divmod(position.value - 1 + turn, 1)
        (x, y), (next_x, next_y) = (self._cell(n % 6, n % 12 // 6) for n in (seat, seat + 1))
        return x + part * (next_x - x), y + part * (next_y - y)

    def _cell(self, column: float, row: float) -> tuple[float, float]:
        x = (column - 2.5) * (self.card_aspect + _GAP)
        return x, (row - 1) * (1 + _LABEL) + (_LABEL - _GAP) / 2

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return self.width / 2 + x * self._card_height, self.height / 2 + y * self._card_height

    def _card_at(self, x: float, y: float) -> Rect:
        left, top = self._point(x - self.card_aspect / 2, y - 0.5)
        return Rect(left, top, self.card_aspect * self._card_height, self._card_height)


def _bezier(a: complex, b: complex, c: complex, d: complex, part: float) -> complex:
    rest = 1 - part
    return rest**3 * a + 3 * rest**2 * part * b + 3 * rest * part**2 * c + part**3 * d
