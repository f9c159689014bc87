"""The game in play: its input, and the panel beside the dial."""

from collections.abc import Sequence

import pygame

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.session import Session

from .board import LAYOUT, MIDDLE, Board, draw_face
from .canvas import ALARM, DIM, THEME, Canvas, Point, grown
from .player import Player
from .scene import CONFIRM, Button, Scene

# The keyboard's top row has twelve keys from 1 to =.
PILE_KEYS = {ord(key): cs.Position(at) for at, key in enumerate("c1234567890-=")}
KEYS_HELP = "Click a pile, or use the arrows and Enter,\nor 1 to 9, 0, -, = and C for the centre."
PANEL = 805


class Table(Scene):
    def __init__(self, player: Player, session: Session, menu: Scene) -> None:
        self.player, self.session, self.menu = player, session, menu
        self.board = Board()
        self.cursor: cs.Position | None = None
        self.message, self.colour = "", THEME.text
        session.resume()

    def buttons(self) -> list[Button]:
        wide = ui.Rect(680, 420, 250, 48)
        menu = Button("Menu (Esc)", ui.Rect(680, 532, 250, 44), self.leave, pygame.K_ESCAPE)
        phase = self.session.game.phase
        if self.session.paused:
            return [Button("Play on (P)", wide, self.session.resume, pygame.K_p, True), menu]
        if phase is cs.Phase.WON:
            return [Button("Next round", wide, self.next_round, pygame.K_RETURN, True), menu]
        if phase is cs.Phase.LOST:
            return [Button("New game", wide, self.new_game, pygame.K_RETURN, True), menu]
        return [
            Button("Pause (P)", wide, self.session.pause, pygame.K_p),
            Button("Hint (H)", ui.Rect(680, 478, 120, 44), self.hint, pygame.K_h),
            Button("Undo (U)", ui.Rect(810, 478, 120, 44), self.undo, pygame.K_u),
            menu,
        ]

    @property
    def playing(self) -> bool:
        return not self.session.paused and not self.session.game.phase.ended

    def click(self, point: Point) -> Scene | None:
        if self.playing and (position := LAYOUT.hit(*point)):
            self.cursor = None
            self.pick(position)
            return None
        return super().click(point)

    def key(self, key: int) -> Scene | None:
        self.focus = None if self.playing else self.focus
        on_dial = self.cursor if self.cursor and self.cursor.value else cs.Position.TWELVE
        if not self.playing:
            return super().key(key)
        if key in PILE_KEYS:
            self.pick(PILE_KEYS[key])
        elif key in CONFIRM and self.cursor:
            self.pick(self.cursor)
        elif key in (pygame.K_LEFT, pygame.K_RIGHT):
            self.cursor = on_dial.turned(1 if key == pygame.K_RIGHT else -1)
        elif key in (pygame.K_UP, pygame.K_DOWN):
            self.cursor = cs.Position.TWELVE if key == pygame.K_UP else cs.Position.CENTER
        elif key != pygame.K_TAB:
            return super().key(key)
        return None

    def lose_focus(self) -> None:
        if self.playing:
            self.session.pause()

    def pick(self, position: cs.Position) -> None:
        if self.board.busy:
            return
        before = cs.view(self.session.game)
        try:
            self.announce(self.session.pick(position), before)
        except cs.IllegalMoveError as error:
            self.message, self.colour = f"{error}.".capitalize(), ALARM
        if self.session.game.phase.ended:
            self.player.record()
        self.player.save()

    def announce(self, events: Sequence[cs.Event], before: cs.View | None = None) -> None:
        self.board.animate(events, before)
        # The animation says enough about the ordinary events.
        news = [event for event in events if not isinstance(event, cs.Placed | cs.Revealed)]
        self.message = ui.describe(news[-1]) if news else ""
        self.colour = ALARM if isinstance(events[0], cs.Misplaced) else THEME.accent

    def hint(self) -> None:
        self.player.settings.assisted = True
        self.cursor = cs.hint(self.session.game)
        self.message, self.colour = f"Hint: {ui.describe(self.cursor)}.", THEME.accent
        self.player.save()

    def undo(self) -> None:
        try:
            self.session.undo()
        except cs.IllegalMoveError:
            self.message, self.colour = "There is nothing to undo.", THEME.accent
        else:
            self.player.settings.assisted = True
            self.message, self.colour = "Undone.", THEME.accent
            self.board.animate([])
            self.player.save()

    def next_round(self) -> None:
        self.announce(self.session.next_round())

    def new_game(self) -> None:
        self.session = self.player.new_game()
        self.announce(self.session.game.events)

    def leave(self) -> Scene:
        self.session.pause()
        return self.menu

    def draw(self, canvas: Canvas, seconds: float) -> None:
        view = cs.view(self.session.game)
        draw_face(canvas)
        if self.session.paused:
            canvas.text("Paused", MIDDLE, 72, THEME.accent)
        else:
            self.board.advance(seconds)
            self.board.draw(canvas, view)
            self.draw_pointers(canvas, view)
            canvas.text(self.message, (PANEL, 310), 25, self.colour, "midtop", wrap=260)
            canvas.text(ui.prompt(view), (PANEL, 215), 27, anchor="midtop", wrap=260)
        figures = {
            "Score": view.score,
            "Round": view.round,
            "Kings": f"{view.kings}/4",
            "Time": ui.describe(view.elapsed),
        }
        for at, (name, value) in enumerate(figures.items()):
            x, y = PANEL - 65 + 130 * (at % 2), 40 + 85 * (at // 2)
            canvas.text(name, (x, y), 23, DIM)
            canvas.text(str(value), (x, y + 33), 46)
        canvas.text(KEYS_HELP, (PANEL, 606), 19, DIM)
        super().draw(canvas, seconds)

    def draw_pointers(self, canvas: Canvas, view: cs.View) -> None:
        if self.board.queue:
            return
        if view.phase.ended:
            banner = ui.Rect(MIDDLE[0] - 88, MIDDLE[1] + 60, 176, 38)
            canvas.box(banner, THEME.accent)
            canvas.text(ui.ENGLISH[f"label.{view.phase.value}"], banner.center, 32, THEME.black)
        elif position := self.cursor or LAYOUT.hit(*self.pointer):
            canvas.box(grown(LAYOUT.pile(position), 7), line=THEME.text, weight=3)
