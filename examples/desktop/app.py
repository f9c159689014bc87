"""The window and its event loop."""

import pygame

from .canvas import HEIGHT, THEME, WIDTH, Canvas
from .menu import Menu
from .player import Player
from .scene import Scene


class App:
    def __init__(self, player: Player) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("Clock Solitaire")
        self.window = pygame.display.set_mode((WIDTH, HEIGHT), pygame.RESIZABLE)
        self.player = player
        self.scene: Scene = Menu(player)
        self.running = True

    def run(self) -> None:
        clock = pygame.time.Clock()
        try:
            while self.running:
                self.frame(clock.tick(60) / 1000)
        finally:
            self.player.save()

    def frame(self, seconds: float) -> None:
        """Take the waiting input, and draw what is *seconds* on from the last frame."""
        for event in pygame.event.get():
            self.scene = self.handle(event) or self.scene
        self.window.fill(THEME.table)
        self.scene.draw(Canvas(self.window), seconds)
        pygame.display.flip()

    def handle(self, event: pygame.event.Event) -> Scene | None:
        match event.type:
            case pygame.QUIT:
                self.running = False
            case pygame.WINDOWFOCUSLOST:
                self.scene.lose_focus()
            case pygame.MOUSEMOTION:
                self.scene.pointer = Canvas(self.window).to_stage(event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                return self.scene.click(Canvas(self.window).to_stage(event.pos))
            case pygame.KEYDOWN:
                return self.scene.key(event.key)
        return None
