"""A screenful of the program, with buttons that work by mouse and by keyboard."""

from collections.abc import Callable

import attrs
import pygame

from clock_solitaire import ui

from .canvas import DIM, FAINT, THEME, Canvas, Point, grown
from .player import Player

CONFIRM = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)
ENTER, ESCAPE = "\r", "\x1b"
Act = Callable[[], "Scene | None"]  # Gives the scene to show next, or None to stay.


@attrs.frozen
class Button:
    label: str
    rect: ui.Rect
    act: Act
    #: The characters that press it.
    keys: str = ""
    lit: bool = False
    enabled: bool = True


class Scene:
    player: Player
    focus: int | None = None
    pointer: Point = (-1, -1)

    def buttons(self) -> list[Button]:
        return []

    def button(self, key: str, rect: ui.Rect, act: Act, keys: str = "", **look: bool) -> Button:
        return Button(self.player.say(f"button.{key}"), rect, act, keys, **look)

    def mode(self) -> object:
        """Changes when the same click would come to mean something else."""
        return None

    def shows(self, now: float) -> object:
        """Changes when the scene must be drawn again although no input has come."""
        return self

    def draw(self, canvas: Canvas, now: float) -> None:
        for at, button in enumerate(self.buttons()):
            fill, line, ink = THEME.dial, DIM, THEME.text
            if not button.enabled:
                fill, line, ink = THEME.table, FAINT, FAINT
            elif button.lit:
                fill, line, ink = THEME.accent, THEME.accent, THEME.black
            hovered = button.enabled and holds(button.rect, self.pointer)
            canvas.box(button.rect, fill, THEME.text if hovered else line, 1.5)
            canvas.text(button.label, button.rect.center, 25, ink, fit=button.rect.width - 14)
            if at == self.focus:
                canvas.box(grown(button.rect, 4), line=THEME.text)

    def press(self) -> "Scene | None":
        self.focus = None
        return self.act(lambda button: holds(button.rect, self.pointer))

    def release(self) -> None:
        """The mouse button has come up."""

    def key(self, key: int, character: str) -> "Scene | None":
        buttons = self.buttons()
        if key in (pygame.K_TAB, pygame.K_DOWN, pygame.K_RIGHT):
            self.focus = 0 if self.focus is None else (self.focus + 1) % len(buttons)
        elif key in (pygame.K_UP, pygame.K_LEFT):
            self.focus = ((self.focus or 0) - 1) % len(buttons)
        elif key in CONFIRM and self.focus is not None:
            focused = buttons[self.focus % len(buttons)]
            return self.act(lambda button: button.rect == focused.rect)
        elif typed := ENTER if key in CONFIRM else character.lower():
            return self.act(lambda button: typed in button.keys)
        return None

    def text(self, typed: str) -> None:
        """Text has been typed, perhaps with a dead key or an input method."""

    def act(self, wanted: Callable[[Button], bool]) -> "Scene | None":
        return next((each.act() for each in self.buttons() if each.enabled and wanted(each)), None)

    def lose_focus(self) -> None:
        """The player has turned to another window."""


def holds(rect: ui.Rect, point: Point) -> bool:
    return pygame.FRect(rect).collidepoint(point)
