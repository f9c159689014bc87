"""The choices before a game, and the statistics of the table that they select."""

from functools import partial

import pygame

from clock_solitaire import ui
from clock_solitaire.session import Session

from .canvas import DIM, THEME, Canvas
from .pages import Page, how_to_play
from .player import SETTINGS, Player
from .scene import ENTER, ESCAPE, Button, Scene, holds
from .table import Table

# Each setting's caption, and the words for each of its values: a label and an explanation.
WORDS = {
    "level": ("level", [*(("", f"help.level.{level}") for level in (1, 2, 3)), ("", "")]),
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
        self.seed, self.typing, self.shortcut = "", False, ""

    def rows(self) -> list[tuple[int, str]]:
        """The settings that apply, each with its place. A level from a file has its own rules."""
        is_own = self.player.setting("level") == "own"
        rows = enumerate(SETTINGS)
        return [(row, name) for row, name in rows if not is_own or name in ("level", "figures")]

    def caption(self, value: object, label: str) -> str:
        if value == "own":
            return self.player.own_level.name or self.player.say("rules.custom")
        return self.player.say(label) if label else str(value)

    def buttons(self) -> list[Button]:
        buttons = []
        for row, name in self.rows():
            values = SETTINGS[name]
            width = 380 / len(values)
            for at, (value, (label, _)) in enumerate(zip(values, WORDS[name][1], strict=True)):
                rect = ui.Rect(190 + at * width, TOP + row * ROW, width - 10, 38)
                act, lit = partial(self.choose, name, value), self.player.setting(name) == value
                buttons.append(Button(self.caption(value, label), rect, act, lit=lit))
        session = self.player.profile.session
        going = session is not None and not session.over
        left, right = ui.Rect(40, 512, 255, 48), ui.Rect(305, 512, 255, 48)
        return [
            *buttons,
            Button("", SEED, partial(setattr, self, "typing", True), "s"),
            self.button(
                "new_game", left, self.new_game, "n" if going else "n" + ENTER, lit=not going
            ),
            self.button("resume", right, self.go_on, ENTER + ESCAPE, lit=True, enabled=going),
            self.button("earlier", left._replace(y=570, height=40), self.earlier, "e"),
            self.button("help", right._replace(y=570, height=40), self.help, "?"),
            self.button("reset", ui.Rect(665, 570, 200, 30), self.ask_to_reset),
        ]

    def press(self) -> Scene | None:
        self.typing = holds(SEED, self.pointer)
        return super().press()

    def key(self, key: int, character: str) -> Scene | None:
        self.shortcut = "" if self.typing else character  # It is about to come again, as text.
        if not self.typing:
            return super().key(key, character)
        if key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            return self.new_game()
        if key == pygame.K_BACKSPACE:
            self.seed = self.seed[:-1]
        elif key in (pygame.K_ESCAPE, pygame.K_TAB):
            self.typing = False
        return None

    def text(self, typed: str) -> None:
        if self.typing and not self.shortcut:
            self.seed = (self.seed + typed)[:256]
        self.shortcut = ""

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
        player = self.player
        games = [
            (player.describe(each), partial(self.go_on, each)) for each in player.profile.earlier
        ]
        none = "" if games else player.say("stats.none")
        return Page(player, lambda: self, player.say("button.earlier"), none, games)

    def help(self) -> Scene:
        return how_to_play(self.player, self.player.rules(), lambda: self)

    def ask_to_reset(self) -> Scene:
        title, question = self.player.say("button.reset"), self.player.say("stats.reset")
        return Page(self.player, lambda: self, title, question, [(title, self.reset)])

    def reset(self) -> Scene:
        with self.player.saving():
            self.player.profile.reset_stats()
        return self

    def draw(self, canvas: Canvas, now: float) -> None:
        say = self.player.say
        canvas.text(say("label.board"), (300, 44), 64, THEME.accent)
        canvas.text(say("help.goal"), (300, 76), 20, DIM, "midtop", wrap=530)
        if self.player.setting("level") == "own":
            about = " ".join(
                ui.instructions(self.player.own_level, wording=self.player.wording)[1:]
            )
            canvas.text(about, (300, TOP + ROW), 24, anchor="midtop", wrap=520)
        for row, name in self.rows():
            (caption, words), y = WORDS[name], TOP + row * ROW
            canvas.text(say(f"option.{caption}"), (40, y + 19), 26, anchor="midleft", fit=140)
            if about := words[SETTINGS[name].index(self.player.setting(name))][1]:
                canvas.text(say(about), (560, y + 52), 19, DIM, "midright", fit=520)
        canvas.text(say("option.seed"), (40, SEED.center[1]), 26, anchor="midleft", fit=140)
        self.draw_statistics(canvas)
        super().draw(canvas, now)
        typed = self.seed[-34:] + ("|" if self.typing else "")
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
        rows = [f"{at}.  {describe(each)}" for at, each in enumerate(stats.high_scores(rules), 1)]
        for at, row in enumerate(rows or [say("stats.none")]):
            canvas.text(row, (630, 256 + 27 * at), 24, anchor="midleft", fit=280)
        canvas.text(say("help.assisted"), (765, 524), 19, DIM, "midtop", wrap=300)
