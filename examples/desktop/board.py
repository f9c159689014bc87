"""The dial, and the animation of events on it."""

import math
from collections import deque
from collections.abc import Iterable

import clock_solitaire as cs
from clock_solitaire import ui

from .canvas import ALARM, DIM, HEIGHT, THEME, Canvas, grown, square

LAYOUT = ui.Layout(HEIGHT + 20, HEIGHT)
MIDDLE = LAYOUT.pile(cs.Position.CENTER).center
SECONDS = {
    cs.Dealt: 0.5,
    cs.Revealed: 0.14,
    cs.Placed: 0.16,
    cs.Misplaced: 0.6,
    cs.Rotated: 0.9,
    cs.Chosen: 0.4,
}
TICK = f'<path d="M18 54l22 24l42 -52" fill="none" stroke="{THEME.dial}" stroke-width="13"/>'


class Board:
    """Plays events one after another, and then rests on the latest view."""

    def __init__(self) -> None:
        self.queue: deque[cs.Event] = deque()
        self.age = 0.0
        self.before: cs.View | None = None

    def animate(self, events: Iterable[cs.Event], before: cs.View | None = None) -> None:
        self.queue = deque(event for event in events if type(event) in SECONDS)
        self.age, self.before = 0.0, before

    @property
    def busy(self) -> bool:
        """Whether cards are moving, so that a click could not be aimed."""
        return any(not isinstance(event, cs.Misplaced) for event in self.queue)

    def advance(self, seconds: float) -> None:
        self.age += seconds
        while self.queue and self.age >= SECONDS[type(self.queue[0])]:
            self.age -= SECONDS[type(self.queue.popleft())]

    def draw(self, canvas: Canvas, view: cs.View) -> None:
        event = self.queue[0] if self.queue else None
        part = self.age / SECONDS[type(event)] if event else 1
        eased = part * part * (3 - 2 * part)
        match event:
            case cs.Dealt():
                to_come = sum(each.steps for each in self.queue if isinstance(each, cs.Rotated))
                _piles(canvas, view, turn=-to_come, spread=eased)
            case cs.Rotated(steps):
                _piles(canvas, view, turn=steps * (eased - 1))
            case cs.Placed(card, position):
                _piles(canvas, self.before or view)
                canvas.card(card, _between(LAYOUT.hand, LAYOUT.pile(position), eased))
            case cs.Revealed(card, position) | cs.Chosen(card, position):
                _piles(canvas, view)
                canvas.card(card, _between(LAYOUT.pile(position), LAYOUT.hand, eased))
            case cs.Misplaced(card, position, points):
                _piles(canvas, view)
                shake = 7 * math.sin(30 * part) * (1 - part)
                _hand(canvas, card, LAYOUT.hand._replace(x=LAYOUT.hand.x + shake))
                canvas.box(grown(LAYOUT.pile(position), 5), line=ALARM, weight=5)
                canvas.disc(LAYOUT.pile(position).center, 24, THEME.red)
                canvas.text(f"{points:+}", LAYOUT.pile(position).center, 36)
            case _:
                _piles(canvas, view)
                if view.card:
                    _hand(canvas, view.card, LAYOUT.hand)


def draw_face(canvas: Canvas) -> None:
    canvas.disc(MIDDLE, LAYOUT.height / 2 - 6, THEME.dial, THEME.accent)


def _piles(canvas: Canvas, view: cs.View, turn: float = 0, spread: float = 1) -> None:
    center, faces = LAYOUT.pile(cs.Position.CENTER), ui.shows_faces(view)
    for pile in view.piles[1:]:
        if pile.label:
            canvas.text(str(pile.label), LAYOUT.label(pile.position, turn), 38, THEME.accent)
        else:
            canvas.disc(LAYOUT.label(pile.position, turn), 3, DIM)
    for pile in view.piles:
        rect = _between(center, LAYOUT.pile(pile.position, turn), spread)
        _pile(canvas, pile, rect, faces)
        if view.phase is cs.Phase.CHOOSE and pile.face_down:
            canvas.box(grown(rect, 4), line=THEME.accent, weight=4)


def _pile(canvas: Canvas, pile: cs.Pile, rect: ui.Rect, faces: bool) -> None:
    canvas.box(rect, THEME.table, DIM, 1)
    if pile.face_up and faces:
        canvas.card(pile.face_up[-1], rect)
    elif pile.face_up:
        canvas.box(rect, THEME.card, DIM, 1)
        strip = square((rect.center[0], rect.y + 16), 22)
        canvas.shape(TICK, strip if pile.face_down else square(rect.center, 38))
    if pile.face_down:
        top = rect.height / 3 if pile.face_up else 0
        back = ui.Rect(rect.x, rect.y + top, rect.width, rect.height - top)
        canvas.box(back, THEME.back, THEME.card)
        canvas.box(grown(back, -6), line="#6f86ad", weight=1)
        x, y = back.center
        for at in range(pile.face_down):
            canvas.disc((x + 12 * at - 6 * (pile.face_down - 1), y), 4, THEME.card)


def _hand(canvas: Canvas, card: cs.Card, rect: ui.Rect) -> None:
    canvas.box(grown(rect, 4), THEME.accent)
    canvas.card(card, rect)


def _between(start: ui.Rect, end: ui.Rect, part: float) -> ui.Rect:
    return end._replace(x=start.x + part * (end.x - start.x), y=start.y + part * (end.y - start.y))
