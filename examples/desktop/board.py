"""The dial, and the animation of events on it."""

import math
from collections import deque
from collections.abc import Iterable

import clock_solitaire as cs
from clock_solitaire import ui

from .canvas import ALARM, DIM, HEIGHT, THEME, Canvas, Point, grown, square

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
STAR = (
    f'<path d="M50 4l12 35h36l-29 22l11 35l-30-22l-30 22l11-35l-29-22h36z" fill="{THEME.accent}"/>'
)


class Board:
    """Plays events one after another, and then rests on the latest view."""

    def __init__(self) -> None:
        self.queue: deque[cs.Event] = deque()
        self.before: cs.View | None = None
        self.started: float | None = None  # When the first event in the queue began to play.
        self.age = 0.0

    def animate(
        self, events: Iterable[cs.Event], before: cs.View | None = None, dropped: bool = False
    ) -> None:
        """Drop whatever is playing, and play these. A card that was *dropped* need not glide."""
        shown = SECONDS.keys() - ({cs.Placed} if dropped else set())
        self.queue = deque(event for event in events if type(event) in shown)
        self.before, self.started = before, None

    def advance(self, now: float) -> None:
        self.started = now if self.started is None else self.started
        while self.queue and now - self.started >= SECONDS[type(self.queue[0])]:
            self.started += SECONDS[type(self.queue.popleft())]
        self.age = now - self.started

    def draw(self, canvas: Canvas, view: cs.View, dragged_to: Point | None) -> None:
        event = self.queue[0] if self.queue else None
        part = self.age / SECONDS[type(event)] if event else 1
        eased = part * part * (3 - 2 * part)
        match event:
            case cs.Dealt():
                to_come = sum(each.steps for each in self.queue if isinstance(each, cs.Rotated))
                _piles(canvas, view, turn=-to_come, spread=eased)
            case cs.Rotated(steps):
                _piles(canvas, view, turn=steps * (eased - 1))
                if view.card:
                    _hand(canvas, view.card, LAYOUT.hand)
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
                    (x, y), (_, _, width, height) = dragged_to or LAYOUT.hand.center, LAYOUT.hand
                    _hand(canvas, view.card, ui.Rect(x - width / 2, y - height / 2, width, height))


def draw_face(canvas: Canvas) -> None:
    canvas.disc(MIDDLE, LAYOUT.height / 2 - 6, THEME.dial, THEME.accent)


def draw_trophy(canvas: Canvas, words: str) -> None:
    """A medal ringed with stars, for a game whose last round is won."""
    x, y = MIDDLE
    canvas.disc(MIDDLE, 98, THEME.accent, THEME.card)
    canvas.text(words, MIDDLE, 44, THEME.black, fit=176)
    for angle in (at * math.pi / 6 for at in range(12)):
        canvas.shape(STAR, square((x + 118 * math.sin(angle), y + 118 * math.cos(angle)), 30))


def _piles(canvas: Canvas, view: cs.View, turn: float = 0, spread: float = 1) -> None:
    center, faces = LAYOUT.pile(cs.Position.CENTER), ui.shows_faces(view)
    for pile in view.piles[1:]:
        if pile.label:
            canvas.text(str(pile.label), LAYOUT.label(pile.position, turn), 38, THEME.accent)
        else:
            canvas.disc(LAYOUT.label(pile.position, turn), 3, DIM)
    for pile in view.piles:
        rect = _between(center, LAYOUT.pile(pile.position, turn), spread)
        _pile(canvas, pile, rect, faces, fanned=view.phase.ended)
        if view.phase is cs.Phase.CHOOSE and pile.face_down:
            canvas.box(grown(rect, 4), line=THEME.accent, weight=4)


def _pile(canvas: Canvas, pile: cs.Pile, rect: ui.Rect, faces: bool, fanned: bool) -> None:
    canvas.box(rect, THEME.table, DIM, 1)
    top = 0.31 * rect.height if pile.face_up else 0
    if fanned:
        step = rect.height / max(4, len(pile.face_up) + pile.face_down)
        for at, card in enumerate(pile.face_up):
            canvas.corner(card, _lower_part(rect, at * step), 1.2 * step)
        top = len(pile.face_up) * step
    elif pile.face_up and faces:
        canvas.card(pile.face_up[-1], rect)
    elif pile.face_up:
        canvas.box(rect, THEME.card, DIM, 1)
        strip = square((rect.center[0], rect.y + 16), 22)
        canvas.shape(TICK, strip if pile.face_down else square(rect.center, 38))
    if pile.face_down:
        back = _lower_part(rect, top)
        canvas.box(back, THEME.back, THEME.card)
        canvas.box(grown(back, -6), line="#6f86ad", weight=1)
        x, y = back.center
        for at in range(pile.face_down):
            canvas.disc((x + 12 * at - 6 * (pile.face_down - 1), y), 4, THEME.card)


def _lower_part(rect: ui.Rect, top: float) -> ui.Rect:
    return rect._replace(y=rect.y + top, height=rect.height - top)


def _hand(canvas: Canvas, card: cs.Card, rect: ui.Rect) -> None:
    canvas.box(grown(rect, 4), THEME.accent)
    canvas.card(card, rect)


def _between(start: ui.Rect, end: ui.Rect, part: float) -> ui.Rect:
    return end._replace(x=start.x + part * (end.x - start.x), y=start.y + part * (end.y - start.y))
