"""The window and its event loop."""

import string
import time
import unicodedata
from collections.abc import Callable

import pygame

from .canvas import ALARM, HEIGHT, THEME, WIDTH, Canvas
from .menu import Menu
from .player import Player
from .scene import CONFIRM, Scene

REPEAT = 0.6  # Seconds within which the same click or Enter is taken as a slip.
# What each place on the keyboard types in the United States.
LETTERS: dict[object, str] = dict(enumerate(string.ascii_lowercase, pygame.KSCAN_A))
TOP_ROW: dict[object, str] = dict(enumerate("1234567890", pygame.KSCAN_1))
TOP_ROW |= {pygame.KSCAN_MINUS: "-", pygame.KSCAN_EQUALS: "="}


class App:
    def __init__(self, player: Player, clock: Callable[[], float] = time.monotonic) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption(player.say("label.board"))
        self.window = pygame.display.set_mode((WIDTH, HEIGHT), pygame.RESIZABLE)
        self.player, self.clock = player, clock
        self.scene: Scene = Menu(player)
        self.running = True
        self.drawn: object = None
        # The last input that changed what the screen is for, and when it came.
        self.turning_point: tuple[pygame.event.Event, float] | None = None

    def run(self) -> None:
        pace = pygame.time.Clock()
        try:
            while self.running:
                pace.tick(60 if self.frame() else 30)
        finally:
            with self.player.saving():
                self.scene.lose_focus()

    def frame(self) -> bool:
        """Take the waiting input. Draw only if something has changed, and say whether it had."""
        events = pygame.event.get()
        for event in events:
            self.take(event)
        now = self.clock()
        if not events and self.scene.shows(now) == self.drawn:
            return False
        self.drawn = self.scene.shows(now)
        self.window.fill(THEME.table)
        canvas = self.canvas()
        self.scene.draw(canvas, now)
        canvas.text(self.player.notice, (WIDTH / 2, HEIGHT - 12), 19, ALARM, fit=WIDTH - 20)
        pygame.display.flip()
        return True

    def canvas(self) -> Canvas:
        return Canvas(self.window, self.player)

    def take(self, event: pygame.event.Event) -> None:
        """Act on an event, unless it repeats one whose button has since given way to another."""
        if self.turning_point:
            earlier, when = self.turning_point
            if _repeats(event, earlier) and self.clock() - when < REPEAT:
                self.turning_point = earlier, self.clock()
                return
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.turning_point = None
        before = self.scene, self.scene.mode()
        self.scene = self.handle(event) or self.scene
        if (self.scene, self.scene.mode()) != before:
            self.turning_point = event, self.clock()

    def handle(self, event: pygame.event.Event) -> Scene | None:
        match event.type:
            case pygame.QUIT:
                self.running = False
            case pygame.WINDOWFOCUSLOST:
                with self.player.saving():
                    self.scene.lose_focus()
            case pygame.MOUSEMOTION:
                self.scene.pointer = self.canvas().to_stage(event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self.scene.pointer = self.canvas().to_stage(event.pos)
                return self.scene.press()
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self.scene.pointer = self.canvas().to_stage(event.pos)
                self.scene.release()
            case pygame.TEXTINPUT:
                self.scene.text(event.text)
            case pygame.KEYDOWN:
                return self.scene.key(event.key, _character(event))
        return None


def _character(event: pygame.event.Event) -> str:
    """What the key types, if the game knows that. Otherwise, a key of the top row or a letter of
    another script goes by its place on the keyboard.
    """
    typed: str = event.unicode
    place = getattr(event, "scancode", None)
    if typed and typed.lower() in "1234567890-=?" + string.ascii_lowercase:
        return typed
    if place in TOP_ROW:
        return TOP_ROW[place]
    is_foreign = len(typed) == 1 and "LATIN" not in unicodedata.name(typed, "LATIN")
    return LETTERS.get(place, typed) if is_foreign and not typed.isascii() else typed


def _repeats(event: pygame.event.Event, earlier: pygame.event.Event) -> bool:
    if event.type == earlier.type == pygame.MOUSEBUTTONDOWN:
        return pygame.Vector2(event.pos).distance_to(earlier.pos) < 10
    return event.type == earlier.type == pygame.KEYDOWN and {event.key, earlier.key} <= {*CONFIRM}
