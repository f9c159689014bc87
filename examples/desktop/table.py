"""The game in play: its input, and the panel beside the dial."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

import clock_solitaire as cs
from clock_solitaire import analysis, ui

from .board import LAYOUT, MIDDLE, Board, draw_face, draw_trophy
from .canvas import ALARM, DIM, THEME, Canvas, grown
from .pages import Page, how_to_play
from .player import Player
from .scene import CONFIRM, ENTER, ESCAPE, Act, Button, Scene, holds

PILE_KEYS = {key: cs.Position(at) for at, key in enumerate("c1234567890-=")}
PANEL = 805
Events = Sequence[cs.Event]


class Table(Scene):
    def __init__(self, player: Player, menu: Scene) -> None:
        assert player.profile.session is not None
        self.player, self.session, self.menu = player, player.profile.session, menu
        rules = self.session.game.rules
        self.knows_the_level = rules.cards == 52 and player.profile.stats.under(rules).played > 0
        self.board = Board()
        self.cursor: cs.Position | None = None
        self.dragging = False
        self.message, self.colour = "", THEME.accent

    @classmethod
    def dealt(cls, player: Player, menu: Scene, rules: cs.Rules | None, seed: str = "") -> "Table":
        old = player.profile.session
        with player.saving():
            player.profile.new_game(rules, seed or None, wait=True)
        table = cls(player, menu)
        table.board.animate(table.session.game.events)
        table.message = player.say("put_aside") if old in player.profile.earlier else ""
        return table

    @property
    def playing(self) -> bool:
        return "pick" in self.session.actions

    @property
    def is_practice_done(self) -> bool:
        """A drill that is played to its end is no win."""
        game = self.session.game
        return bool(game.rules.drill) and game.over and game.phase is cs.Phase.WON

    def mode(self) -> object:
        return self.session.paused, self.session.game.phase.ended

    def shows(self, now: float) -> object:
        return self, now if self.board.queue else self.figures(), self.mode()

    def figures(self) -> list[tuple[str, str]]:
        view = cs.view(self.session.game)
        hidden = [] if self.player.setting("figures") or view.phase.ended else ["score", "time"]
        if self.session.game.rules.drill:
            hidden.append("score")
        figures = ui.figures(view, wording=self.player.wording)
        return [figure for key, figure in figures.items() if key not in hidden]

    def buttons(self) -> list[Button]:
        session, game, actions = self.session, self.session.game, self.session.actions
        help = partial(how_to_play, self.player, game.rules.for_round(game.round), self.come_back)
        # After any other drill, the player goes back to their own level.
        chosen_drill = (
            game.rules if game.rules.drill and game.rules == self.player.rules() else None
        )
        acts: dict[str, tuple[Act, str]] = {
            "resume": (session.resume, "p" + ENTER),
            "next_round": (partial(self.play, session.next_round), ENTER),
            "pause": (session.pause, "p"),
            "new_game": (partial(Table.dealt, self.player, self.menu, chosen_drill), "n" + ENTER),
            "way_back": (self.leave_drill, "n" + ENTER),
            "undo": (partial(self.play, session.undo, "undone"), "u"),
            "redo": (partial(self.play, session.redo), "r"),
            "hint": (self.hint, "h"),
            "why": (self.why, "w"),
            "review": (self.review, "v"),
            "resign": (partial(self.play, session.resign), ""),
            "restart": (partial(self.play, session.restart, "restarted"), ""),
            "help": (lambda: self.leave(help()), "?"),
            "menu": (partial(self.leave, self.menu), ESCAPE),
        }
        at_the_end = "way_back" if game.rules.drill and not chosen_drill else "new_game"
        main = next(
            (key for key in ("resume", "next_round", "pause") if key in actions), at_the_end
        )
        third = "why" if game.phase is cs.Phase.LOST else "hint"
        fourth = "review" if game.phase.ended else "resign"
        usable = actions | {"why", "review", "help", "menu"}
        return [self.button(main, ui.Rect(680, 392, 250, 46), *acts[main], lit=main != "pause")] + [
            self.button(key, _cell(at), *acts[key], enabled=key in usable)
            for at, key in enumerate(["undo", "redo", third, fourth, "restart", "help", "menu"])
        ]

    def press(self) -> Scene | None:
        if self.playing and holds(LAYOUT.hand, self.pointer):
            self.dragging = self.session.game.phase is cs.Phase.PLACE
            self.board.animate([])
        elif self.playing and (position := LAYOUT.hit(*self.pointer)):
            self.cursor = None
            self.play(partial(self.session.click, position))
        else:
            return super().press()
        return None

    def release(self) -> None:
        if self.dragging and self.playing and (position := LAYOUT.hit(*self.pointer)):
            self.cursor = None
            self.play(partial(self.session.pick, position))
        self.dragging = False

    def key(self, key: int, character: str) -> Scene | None:
        if not self.playing or key == pygame.K_TAB or (key in CONFIRM and self.focus is not None):
            return super().key(key, character)
        self.focus = None
        on_dial = self.cursor if self.cursor and self.cursor.value else cs.Position.TWELVE
        if position := self.cursor if key in CONFIRM else PILE_KEYS.get(character.lower()):
            self.play(partial(self.session.click, position))
        elif key in (pygame.K_LEFT, pygame.K_RIGHT):
            self.cursor = on_dial.turned(1 if key == pygame.K_RIGHT else -1)
        elif key in (pygame.K_UP, pygame.K_DOWN):
            self.cursor = cs.Position.TWELVE if key == pygame.K_UP else cs.Position.CENTER
        else:
            return super().key(key, character)
        return None

    def lose_focus(self) -> None:
        self.dragging = False
        if "pause" in self.session.actions:
            self.session.pause()

    def play(self, move: Callable[[], Events | None], remark: str = "") -> None:
        """Make a move, which ends any animation at once, and show what it did."""
        before, mode = cs.view(self.session.game), self.mode()
        try:
            with self.player.saving():
                events = move()
        except cs.IllegalMoveError as error:
            self.message, self.colour = self.player.describe(error), ALARM
            return
        if events == ():  # The second half of a double click.
            return
        self.focus = self.focus if mode == self.mode() else None
        self.board.animate(events or [], before, dropped=self.dragging)
        news = ui.news(events or [], wording=self.player.wording, numbers=False)
        self.message = self.player.say(remark) if remark else news
        if self.is_practice_done:
            self.message = ""
        self.colour = ALARM if events and isinstance(events[0], cs.Misplaced) else THEME.accent

    def why(self) -> Scene:
        view, peek, wording = cs.view(self.session.game), self.session.peek(), self.player.wording
        words = ui.prompt(view, wording=wording, numbers=False)
        title, svg = self.player.say("button.why"), ui.svg(view, peek=peek, wording=wording)
        return self.leave(Page(self.player, lambda: self, title, words, svg=svg))

    def review(self) -> Scene:
        review, title = analysis.review(self.session), self.player.say("button.review")
        svg = ui.review_svg(review, wording=self.player.wording)
        game, words = self.session.game, self.player.describe(review)
        drill = analysis.drill(review, game.rules.for_round(game.round))
        practise = drill and partial(Table.dealt, self.player, self.menu, drill)
        choices = [(self.player.say("button.drill"), practise)] if practise else []
        return Page(self.player, lambda: self, title, words, choices, svg)

    def leave_drill(self) -> Scene:
        with self.player.saving():
            self.player.profile.leave_drill(wait=True)
        return Table(self.player, self.menu)

    def hint(self) -> None:
        with self.player.saving():
            self.cursor = self.session.hint()
        self.board.animate([])
        self.message, self.colour = self.player.say("hint", pile=self.cursor), THEME.accent

    def leave(self, scene: Scene) -> Scene:
        with self.player.saving():
            self.lose_focus()
        return scene

    def come_back(self) -> Scene:
        self.session.resume()
        return self

    def draw(self, canvas: Canvas, now: float) -> None:
        game, say = self.session.game, self.player.say
        view = cs.view(game)
        draw_face(canvas)
        self.board.advance(now)
        if self.session.paused:
            canvas.text(say("label.paused"), MIDDLE, 72, THEME.accent)
        else:
            self.board.draw(canvas, view, self.pointer if self.dragging else None)
            self.draw_pointers(canvas, view)
            prompt = ui.prompt(view, wording=self.player.wording, numbers=False)
            prompt = say("drill.over.prompt") if self.is_practice_done else prompt
            below = canvas.text(prompt, (PANEL, 196), 25, anchor="midtop", wrap=270)
            for words, size, colour in [
                (self.message, 24, self.colour),
                (self.advice(view), 20, THEME.text),
            ]:
                if words:
                    below = canvas.text(words, (PANEL, below + 8), size, colour, "midtop", wrap=280)
            self.draw_card_time(canvas, view)
        canvas.text(self.player.describe(game.rules), (PANEL, 20), 23, THEME.accent, fit=280)
        canvas.text(say("label.seed", seed=game.seed), (PANEL, 42), 19, DIM, fit=290)
        figures = self.figures()
        columns = 2 if len(figures) <= 4 else 3
        width = 270 / columns
        for at, (name, value) in enumerate(figures):
            row, column = divmod(at, columns)
            x, y = PANEL - 135 + width * (column + 0.5), 72 + 62 * row
            canvas.text(name, (x, y), 21, DIM, fit=width - 6)
            canvas.text(value, (x, y + 27), 40, fit=width - 10)
        super().draw(canvas, now)

    def advice(self, view: cs.View) -> str:
        """How a drill went; or what is new in the round, and the rule for a newcomer."""
        game, wording = self.session.game, self.player.wording
        is_starting = view.placed == 0 and not view.phase.ended
        new = ui.whats_new(game.rules, view.round, wording=wording) if is_starting else ""
        if "next_round" in self.session.actions and not (game.rules.winnable or game.rules.drill):
            return self.player.say("new.random")
        is_needless = self.knows_the_level and view.placed == view.mistakes == 0
        lesson = "" if is_needless else ui.lesson(game, wording=wording)
        return ui.before_and_after(self.session, wording=wording) or f"{new} {lesson}".strip()

    def draw_card_time(self, canvas: Canvas, view: cs.View) -> None:
        whole = self.session.game.rules.for_round(view.round).card_time
        if whole and view.time_left and view.phase is cs.Phase.PLACE:
            x, y, width, height = LAYOUT.hand
            canvas.box(
                ui.Rect(x, y + height + 10, width * (view.time_left / whole), 9), THEME.accent
            )

    def draw_pointers(self, canvas: Canvas, view: cs.View) -> None:
        if self.session.over and not view.loss and not self.is_practice_done:
            draw_trophy(canvas, self.player.say("label.won.game"))
        elif view.phase.ended:
            banner = ui.Rect(MIDDLE[0] - 88, MIDDLE[1] + 60, 176, 38)
            canvas.box(banner, THEME.accent)
            label = self.player.say(
                "drill.over" if self.is_practice_done else f"label.{view.phase.value}"
            )
            canvas.text(label, banner.center, 32, THEME.black, fit=164)
        elif position := (not self.dragging and self.cursor) or LAYOUT.hit(*self.pointer):
            canvas.box(grown(LAYOUT.pile(position), 7), line=THEME.text, weight=3)


def _cell(at: int) -> ui.Rect:
    """A small button's place: two to a row, and the seventh across the last."""
    return ui.Rect(680 + 130 * (at % 2), 446 + 43 * (at // 2), 250 if at == 6 else 120, 36)
