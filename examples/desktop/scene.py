"""A screenful of the program, with buttons that work by mouse and by keyboard."""

import abc
from collections.abc import Callable

import attrs
import pygame

from clock_solitaire import ui

from .canvas import DIM, THEME, Canvas, Point, grown


@attrs.frozen
class Button:
    label: str
    rect: ui.Rect
    #: Gives the scene to show next, or None to stay.
    press: Callable[[], "Scene | None"]
    key: int | None = None
    lit: bool = False


class Scene(abc.ABC):
    focus: int | None = None
    pointer: Point = (-1, -1)

    @abc.abstractmethod
    def buttons(self) -> list[Button]: ...

    def draw(self, canvas: Canvas, seconds: float) -> None:
        """Draw a frame, *seconds* after the last one."""
        for at, button in enumerate(self.buttons()):
            line = (
                THEME.text if _holds(button, self.pointer) else THEME.accent if button.lit else DIM
            )
            canvas.box(button.rect, THEME.accent if button.lit else THEME.dial, line, 1.5)
            canvas.text(
                button.label, button.rect.center, 26, THEME.black if button.lit else THEME.text
            )
            if at == self.focus:
                canvas.box(grown(button.rect, 4), line=THEME.text)

    def click(self, point: Point) -> "Scene | None":
        self.focus = None
        return next((each.press() for each in self.buttons() if _holds(each, point)), None)

    def key(self, key: int) -> "Scene | None":
        buttons = self.buttons()
        if key in (pygame.K_TAB, pygame.K_DOWN, pygame.K_RIGHT):
            self.focus = 0 if self.focus is None else (self.focus + 1) % len(buttons)
        elif key in (pygame.K_UP, pygame.K_LEFT):
            self.focus = ((self.focus or 0) - 1) % len(buttons)
        elif key in CONFIRM and self.focus is not None:
            return buttons[self.focus].press()
        else:
            key = pygame.K_RETURN if key in CONFIRM else key
            return next((each.press() for each in buttons if each.key == key), None)
        return None

    def lose_focus(self) -> None:  # noqa: B027
        """The player has turned to another window."""


CONFIRM = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)


def _holds(button: Button, point: Point) -> bool:
    return pygame.FRect(button.rect).collidepoint(point)
