"""Two simple screens: how to play, and the earlier games."""

from collections.abc import Callable
from functools import partial

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.session import Session

from .canvas import DIM, THEME, WIDTH, Canvas
from .player import Player
from .scene import ENTER, ESCAPE, Button, Scene

BACK = ui.Rect(WIDTH / 2 - 125, 568, 250, 44)


class Help(Scene):
    def __init__(self, player: Player, rules: cs.Rules, back: Callable[[], Scene]) -> None:
        self.player, self.rules, self.back = player, rules, back

    def buttons(self) -> list[Button]:
        return [Button(self.player.say("button.back"), BACK, self.back, ENTER + ESCAPE, lit=True)]

    def draw(self, canvas: Canvas, now: float) -> None:
        say = self.player.say
        canvas.text(self.player.describe(self.rules), (WIDTH / 2, 44), 44, THEME.accent, fit=900)
        rules = "\n\n".join(ui.instructions(self.rules, wording=self.player.wording))
        canvas.text(rules, (WIDTH / 2, 90), 27, anchor="midtop", wrap=840)
        controls = [f"{say('help.controls')} {say('help.keys')}", say("help.assisted")]
        canvas.text("\n\n".join(controls), (WIDTH / 2, 410), 23, DIM, "midtop", wrap=840)
        super().draw(canvas, now)


class Earlier(Scene):
    def __init__(self, player: Player, resume: Callable[[Session], Scene], back: Scene) -> None:
        self.player = player
        self.rows = [
            Button(self.name(each.game), ui.Rect(130, 84 + 47 * at, 700, 40), partial(resume, each))
            for at, each in enumerate(player.profile.earlier)
        ]
        self.rows.append(Button(player.say("button.back"), BACK, lambda: back, ESCAPE))

    def name(self, game: cs.Game) -> str:
        return self.player.say("game", rules=game.rules, round=game.round, score=game.score)

    def buttons(self) -> list[Button]:
        return self.rows

    def draw(self, canvas: Canvas, now: float) -> None:
        canvas.text(self.player.say("button.earlier"), (WIDTH / 2, 44), 44, THEME.accent)
        if len(self.rows) == 1:
            canvas.text(self.player.say("stats.none"), (WIDTH / 2, 140), 26, DIM)
        super().draw(canvas, now)
