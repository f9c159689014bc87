"""Screens of words and buttons: how to play, the earlier games, a question, and a picture."""

from collections.abc import Sequence

import attrs

import clock_solitaire as cs
from clock_solitaire import ui

from .canvas import THEME, WIDTH, Canvas
from .player import Player
from .scene import ENTER, ESCAPE, Act, Button, Scene

BACK = ui.Rect(680, 575, 250, 36)
BESIDE_PICTURE = ui.Rect(680, 528, 250, 40)


@attrs.define(eq=False, slots=False)
class Page(Scene):
    player: Player
    back: Act
    title: str
    words: str = ""
    choices: Sequence[tuple[str, Act]] = ()
    svg: str = ""  # One of the library's drawings, to go beside the words.

    def buttons(self) -> list[Button]:
        top = 180 if self.words else 84
        first = BESIDE_PICTURE if self.svg else ui.Rect(130, top, 700, 40)
        return [
            Button(label, first._replace(y=first.y + 47 * at), act)
            for at, (label, act) in enumerate(self.choices)
        ] + [self.button("back", BACK, self.back, ENTER + ESCAPE, lit=True)]

    def draw(self, canvas: Canvas, now: float) -> None:
        x, width = (805, 280) if self.svg else (WIDTH / 2, 840)
        if self.svg:
            canvas.picture(self.svg)
        canvas.text(self.title, (x, 44), 44, THEME.accent, fit=width)
        canvas.text(self.words, (x, 90), 25, anchor="midtop", wrap=width)
        super().draw(canvas, now)


def how_to_play(player: Player, rules: cs.Rules, back: Act) -> Page:
    controls = " ".join(player.say(f"help.{key}") for key in ("controls", "keys", "assisted"))
    text = "\n\n".join([*ui.instructions(rules, wording=player.wording), controls])
    return Page(player, back, player.describe(rules), text)
