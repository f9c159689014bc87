"""The choices before a game, and the statistics of the table that they select."""

from functools import partial

import pygame

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.session import Session

from .canvas import DIM, THEME, Canvas
from .pages import Earlier, Help
from .player import SETTINGS, Player
from .scene import ENTER, ESCAPE, Button, Scene, holds
from .table import Table

# Each setting's caption, and the words for each of its values: a label and an explanation.
WORDS = {
    "level": ("level", [("", f"help.level.{level}") for level in SETTINGS["level"]]),
    "practice": ("marks", [(f"option.{key}", f"help.{key}") for key in ("twelve", "practice")]),
    "variant": ("variant", [(f"rules.{key}", f"help.{key}") for key in SETTINGS["variant"]]),
    "winnable": ("deals", [(f"option.{key}", f"help.{key}") for key in ("random", "winnable")]),
    "figures": ("figures", [("option.shown", ""), ("option.hidden", "")]),
}
TOP, ROW = 126, 70
SEED = ui.Rect(190, TOP + 4 * ROW + 48, 370, 38)


class Menu(Scene):
    def __init__(self, player: Player) -> None:
        self.player = player
        self.seed, self.typing = "", False

    def buttons(self) -> list[Button]:
        say, buttons = self.player.say, []
        for row, (name, values) in enumerate(SETTINGS.items()):
            width = 380 / len(values)
            for at, (value, (label, _)) in enumerate(zip(values, WORDS[name][1], strict=True)):
                rect = ui.Rect(190 + at * width, TOP + row * ROW, width - 10, 38)
                act, lit = partial(self.choose, name, value), self.player.setting(name) == value
                buttons.append(Button(say(label) if label else str(value), rect, act, lit=lit))
        session = self.player.profile.session
        going = session is not None and session.game.phase is not cs.Phase.LOST
        left, right = ui.Rect(40, 512, 255, 48), ui.Rect(305, 512, 255, 48)
        return [
            *buttons,
            Button("", SEED, partial(setattr, self, "typing", True), "s"),
            Button(
                say("button.new_game"), left, self.new_game, "n" + ENTER * (not going), not going
            ),
            Button(say("button.resume"), right, self.go_on, ENTER + ESCAPE, True, going),
            Button(say("button.earlier"), left._replace(y=570, height=40), self.earlier, "e"),
            Button(say("button.help"), right._replace(y=570, height=40), self.help, "?"),
        ]

    def press(self) -> Scene | None:
        self.typing = holds(SEED, self.pointer)
        return super().press()

    def key(self, key: int, character: str) -> Scene | None:
        if not self.typing:
            return super().key(key, character)
        if key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            return self.new_game()
        if key == pygame.K_BACKSPACE:
            self.seed = self.seed[:-1]
        elif key in (pygame.K_ESCAPE, pygame.K_TAB):
            self.typing = False
        elif character.isprintable():
            self.seed = (self.seed + character)[:256]
        return None

    def choose(self, name: str, value: object) -> None:
        with self.player.saving():
            self.player.profile.settings[name] = value

    def new_game(self) -> Scene:
        seed, self.seed, self.typing, self.focus = self.seed.strip(), "", False, None
        return Table.dealt(self.player, self, self.player.rules(), seed)

    def go_on(self, session: Session | None = None) -> Scene:
        self.focus = None
        if session := session or self.player.profile.session:
            with self.player.saving():
                self.player.profile.resume(session)
        return Table(self.player, self)

    def earlier(self) -> Scene:
        return Earlier(self.player, self.go_on, self)

    def help(self) -> Scene:
        return Help(self.player, self.player.rules(), lambda: self)

    def draw(self, canvas: Canvas, now: float) -> None:
        say = self.player.say
        canvas.text(say("label.board"), (300, 44), 64, THEME.accent)
        canvas.text(say("help.goal"), (300, 76), 20, DIM, "midtop", wrap=530)
        for row, (name, (caption, words)) in enumerate(WORDS.items()):
            y = TOP + row * ROW
            canvas.text(say(f"option.{caption}"), (40, y + 19), 26, anchor="midleft", fit=140)
            if about := words[SETTINGS[name].index(self.player.setting(name))][1]:
                canvas.text(say(about), (560, y + 52), 19, DIM, "midright", fit=520)
        canvas.text(say("option.seed"), (40, SEED.center[1]), 26, anchor="midleft", fit=140)
        self.draw_statistics(canvas)
        super().draw(canvas, now)
        typed = self.seed[-34:] + "|" * self.typing
        ink = THEME.text if typed else DIM
        canvas.text(typed or say("option.any_seed"), SEED.center, 22, ink, fit=SEED.width - 14)

    def draw_statistics(self, canvas: Canvas) -> None:
        say, describe, rules = self.player.say, self.player.describe, self.player.rules()
        stats = self.player.profile.stats.under(rules)
        canvas.box(ui.Rect(600, 24, 330, 586), THEME.dial)
        canvas.text(say("stats.title"), (765, 52), 30, THEME.accent)
        canvas.text(describe(rules), (765, 80), 20, DIM, fit=310)
        canvas.text(describe(stats), (765, 108), 25, anchor="midtop", wrap=310)
        canvas.text(say("stats.high_scores"), (765, 224), 30, THEME.accent)
        if not (scores := stats.high_scores(rules)):
            canvas.text(say("stats.none"), (765, 260), 24, DIM)
        for at, result in enumerate(scores):
            y = 260 + 30 * at
            canvas.text(f"{at + 1}.", (660, y), 24, DIM, "midright")
            canvas.text(str(result.score), (775, y), 24, anchor="midright")
            canvas.text(describe(result.elapsed), (900, y), 24, DIM, "midright")
        canvas.text(say("help.assisted"), (765, 564), 19, DIM, "midtop", wrap=300)
