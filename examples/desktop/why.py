"""Why a game was lost: its face-down cards, and the loops that blocked them."""

import itertools
from collections.abc import Sequence

import clock_solitaire as cs
from clock_solitaire import ui

from .board import LAYOUT, draw_face
from .canvas import DIM, FAINT, THEME, Canvas, grown
from .player import Player
from .scene import ENTER, ESCAPE, Button, Scene


class Why(Scene):
    def __init__(self, player: Player, game: cs.Game, back: Scene) -> None:
        self.player, self.view, self.peek, self.back = player, cs.view(game), cs.peek(game), back

    def buttons(self) -> list[Button]:
        rect, keys = ui.Rect(680, 575, 250, 36), ENTER + ESCAPE + "w"
        return [Button(self.player.say("button.back"), rect, lambda: self.back, keys, lit=True)]

    def draw(self, canvas: Canvas, now: float) -> None:
        loops = ui.loops(self.view, self.peek)
        coloured = list(zip(loops, itertools.cycle(THEME.loops)))
        colours = {pile: colour for loop, colour in coloured for pile in loop}
        draw_face(canvas)
        for rank in cs.Rank:
            position = self.view.position_of(rank)
            colour = colours.get(position)
            _pile(canvas, self.peek[position], LAYOUT.pile(position), colour)
            canvas.disc(LAYOUT.label(position), 19, colour or "none")
            if rank is not cs.Rank.KING:
                symbol = self.player.say(f"symbol.{rank.name.lower()}")
                canvas.text(symbol, LAYOUT.label(position), 32, THEME.black if colour else DIM)
        arrows = [
            _arrow(pile, loop[(at + 1) % len(loop)], colour)
            for loop, colour in coloured
            for at, pile in enumerate(loop)
        ]
        size = LAYOUT.width, LAYOUT.height
        canvas.shape("".join(arrows), ui.Rect(0, 0, *size), size)
        words = ui.explain(self.view, self.peek, wording=self.player.wording, numbers=False)
        canvas.text(words, (805, 200), 27, anchor="midtop", wrap=270)
        super().draw(canvas, now)


def _pile(canvas: Canvas, cards: Sequence[cs.Card], rect: ui.Rect, colour: str | None) -> None:
    canvas.box(grown(rect, 6 if colour else 0), colour or THEME.table, FAINT, 1)
    for at, card in enumerate(cards):
        top, is_bottom = at * rect.height / 5, at == len(cards) - 1
        canvas.corner(
            card, rect._replace(y=rect.y + top, height=rect.height - top), 34 if is_bottom else 21
        )


def _arrow(start: cs.Position, end: cs.Position, colour: str) -> str:
    line, head = (" ".join(f"{x},{y}" for x, y in points) for points in LAYOUT.arrow(start, end))
    paint = f'fill="none" stroke="{colour}" stroke-width="5"'
    return f'<polyline points="{line}" {paint}/><polygon points="{head}" fill="{colour}"/>'
