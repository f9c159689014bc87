"""The face-down cards as SVG, with arrows round the loops that blocked them."""

import itertools

import attrs

from ... import Position, Rank, View
from .._words.describe import for_pile
from .._words.loops import Loop, Peek
from .cards import CardPainter, moved_into
from .layout import Layout
from .markup import tag, words


@attrs.frozen
class LoopPainter:
    """Draws the piles as they would look with their face-down cards turned over."""

    layout: Layout
    cards: CardPainter
    view: View
    peek: Peek
    loops: tuple[Loop, ...]

    def draw(self) -> str:
        """Every pile, its label, and the arrows."""
        piles = [self._pile(rank) for rank in Rank]
        return "".join([*piles, *map(self._loop, self.loops)])

    def _pile(self, rank: Rank) -> str:
        speaker, position = self.cards.speaker, self.view.position_of(rank)
        hidden, colour = self.peek[position], self._colour(position)
        if hidden:
            drawing = self.cards.uncovered(hidden, colour)
            cards = speaker.listed([*map(speaker.name, hidden)])
            name = speaker.say("why.pile", pile=speaker.name(position), cards=cards)
        else:  # A finished pile has no part in the story, so it fades.
            drawing = tag("g", self.cards.fanned(self.view.pile(position)), opacity=0.16)
            name = for_pile(speaker, self.view.pile(position))
        card = moved_into(self.layout.pile(position), drawing)
        pile = tag("g", card, data_position=position.value, role="img", aria_label=name)
        return pile if rank is Rank.KING else pile + self._label(rank, position, colour)

    def _label(self, rank: Rank, position: Position, colour: str | None) -> str:
        """The rank that belongs on a pile, so that it can be matched with a card."""
        theme, (x, y) = self.cards.theme, map(round, self.layout.label(position))
        disc = tag("circle", cx=x, cy=y, r=19, fill=colour) if colour else ""
        ink = {"fill": theme.black} if colour else {"fill": theme.text, "opacity": 0.6}
        symbol = words(self.cards.speaker.symbol(rank), x, y + 8, 23, 32, **ink)
        return tag("g", disc, symbol, data_label=position.value, aria_hidden="true")

    def _loop(self, loop: Loop) -> str:
        colour, lines, heads = self._colour(loop[0]), [], []
        edge = self.cards.theme.dial  # So that arrows can be followed where they cross.
        for start, end in zip(loop, (*loop[1:], loop[0]), strict=True):
            line, head = self.layout.arrow(start, end)
            curve = _curve(line)
            lines.append(tag("path", d=curve, stroke=edge, stroke_width=11))
            lines.append(tag("path", d=curve))
            heads.append(tag("polygon", points=_listed(head)))
        shafts = tag("g", *lines, fill="none", stroke=colour, stroke_width=5)
        piles = " ".join(str(pile.value) for pile in loop)
        return tag("g", shafts, *heads, fill=colour, data_loop=piles)

    def _colour(self, position: Position) -> str | None:
        """The colour of the loop that a pile is in, if it is in one."""
        coloured = zip(self.loops, itertools.cycle(self.cards.theme.loops))
        return next((colour for loop, colour in coloured if position in loop), None)


def _curve(line: list[tuple[float, float]]) -> str:
    """The path of three smooth arcs along a line, which is far shorter than all its points."""
    points = [line[round(at * (len(line) - 1) / 6)] for at in range(7)]
    for at in (1, 3, 5):  # An arc passes half-way between its control point and its chord.
        (left, top), (x, y), (right, bottom) = points[at - 1 : at + 2]
        points[at] = 2 * x - (left + right) / 2, 2 * y - (top + bottom) / 2
    return f"M{_listed(points[:1])}Q{_listed(points[1:])}"


def _listed(points: list[tuple[float, float]]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
