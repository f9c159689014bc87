"""The choices before a game, and the statistics of the table that they select."""

from functools import partial

import pygame

import clock_solitaire as cs
from clock_solitaire import ui

from .canvas import ALARM, DIM, THEME, Canvas
from .player import Player
from .scene import Button, Scene
from .table import Table

# Each setting's caption, and for each of its values a label and an explanation.
CHOICES: dict[str, tuple[str, dict[object, tuple[str, str]]]] = {
    "level": (
        "Level",
        {
            1: ("1", "Twelve o'clock stays at the top."),
            2: ("2", "The dial turns once, at the start."),
            3: ("3", "The dial turns again and again."),
        },
    ),
    "practice": (
        "Marks",
        {
            False: ("Twelve", "Only twelve o'clock is marked."),
            True: ("Practice", "Three, six and nine are marked too."),
        },
    ),
    "variant": (
        "Variant",
        {
            "classic": ("Classic", "The fourth king ends the round."),
            "watch": ("Watch", "Swap the fourth king for another card, once."),
            "relaxed": ("Relaxed", "After the fourth king, play on from any pile, once."),
        },
    ),
    "winnable": (
        "Deals",
        {
            False: ("Random", "As in the real game, most deals cannot be won."),
            True: ("Winnable", "Every round can be won."),
        },
    ),
}
TOP, ROW = 160, 92


class Menu(Scene):
    def __init__(self, player: Player) -> None:
        self.player = player

    def buttons(self) -> list[Button]:
        settings, buttons = self.player.settings, []
        for row, (name, (_, values)) in enumerate(CHOICES.items()):
            width = 410 / len(values)
            for at, (value, (label, _)) in enumerate(values.items()):
                rect = ui.Rect(150 + at * width, TOP + row * ROW, width - 10, 44)
                press = partial(setattr, settings, name, value)
                buttons.append(Button(label, rect, press, lit=getattr(settings, name) == value))
        left, right = ui.Rect(50, 544, 245, 56), ui.Rect(305, 544, 245, 56)
        session = self.player.session
        if session is None or session.game.phase is cs.Phase.LOST:
            whole = left._replace(width=500)
            return [*buttons, Button("New game", whole, self.new_game, pygame.K_RETURN, True)]
        return [
            *buttons,
            Button(
                "Resume", left, partial(Table, self.player, session, self), pygame.K_RETURN, True
            ),
            Button("New game", right, self.new_game, pygame.K_n),
        ]

    def new_game(self) -> Scene:
        table = Table(self.player, self.player.new_game(), self)
        table.announce(table.session.game.events)
        return table

    def draw(self, canvas: Canvas, seconds: float) -> None:
        canvas.text("Clock Solitaire", (300, 62), 72, THEME.accent)
        rule = "Put each card on its hour: ace 1, jack 11, queen 12, king in the centre."
        canvas.text(f"{rule}\nA right pile scores 1. A wrong one costs 5.", (300, 118), 21, DIM)
        for row, (name, (caption, values)) in enumerate(CHOICES.items()):
            y = TOP + row * ROW
            canvas.text(caption, (50, y + 22), 28, anchor="midleft")
            canvas.text(values[getattr(self.player.settings, name)][1], (350, y + 62), 21, DIM)
        canvas.text(self.player.notice, (480, 622), 20, ALARM)
        self.draw_statistics(canvas)
        super().draw(canvas, seconds)

    def draw_statistics(self, canvas: Canvas) -> None:
        rules = self.player.settings.rules()
        stats = self.player.stats.under(rules)
        canvas.box(ui.Rect(600, 40, 320, 560), THEME.dial)
        canvas.text("Your record at this table", (760, 72), 30, THEME.accent)
        figures = {
            "Won": f"{stats.won} of {stats.played}",
            "Streak": f"{stats.streak} (best {stats.best_streak})",
            "Accuracy": "-" if stats.accuracy is None else f"{stats.accuracy:.0%}",
            "Quickest round": ui.describe(stats.best_round) if stats.best_round else "-",
        }
        for at, (name, value) in enumerate(figures.items()):
            canvas.text(name, (624, 112 + 30 * at), 24, DIM, "midleft")
            canvas.text(value, (896, 112 + 30 * at), 24, anchor="midright")
        canvas.text("High scores", (760, 256), 30, THEME.accent)
        scores = stats.high_scores(rules)
        if not scores:
            canvas.text(
                "None yet. A game with a hint\nor an undo is not listed.", (760, 310), 22, DIM
            )
        for at, result in enumerate(scores):
            y = 294 + 31 * at
            canvas.text(f"{at + 1}.", (652, y), 24, DIM, "midright")
            canvas.text(str(result.score), (760, y), 24, anchor="midright")
            canvas.text(ui.describe(result.elapsed), (896, y), 24, DIM, "midright")
