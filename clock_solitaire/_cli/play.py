"""The ``play`` command."""

import argparse
import contextlib
from collections.abc import Callable

import attrs

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.session import Session

from .save_file import SaveFile
from .screen import News, Screen

_PILES = {str(position.value): position for position in cs.Position} | dict.fromkeys(
    ("c", "centre", "center"), cs.Position.CENTER
)
_PROMPTS = {
    cs.Phase.WON: "Enter: next round   u: undo   q: quit > ",
    cs.Phase.LOST: "n: new game   u: undo   q: quit > ",
}
_WELCOME = "Type the pile for each card's hour: jack is 11, queen 12, and king the centre."


def play(options: argparse.Namespace) -> None:
    """Start or resume a game, and play it."""
    rules = cs.Rules.level(
        options.level or 1,
        practice=options.practice,
        variant=options.variant or cs.Variant.CLASSIC,
        winnable=options.winnable,
    )
    file = SaveFile(options.save)
    news: News
    if game := file.load():
        if not (options.level or options.practice or options.variant or options.winnable):
            rules = game.rules
        ignored = rules != game.rules or options.seed not in (None, game.seed)
        resumed = "Resumed your saved game" + (", with its own rules and seed." if ignored else ".")
        news = [resumed, game.events[-1]] if game.phase.ended else [resumed]
        if options.auto and ignored:
            print(resumed)
    else:
        game = cs.deal(options.seed or cs.new_seed(), rules)
        news = [*game.events, _WELCOME]
    if options.auto:
        game = cs.finish(cs.next_round(game) if game.phase is cs.Phase.WON else game)
        file.save(game)
        print(ui.describe(game.events[-1]))
    else:
        _Player(Session(game), Screen(options.plain), file, rules).run(news)


@attrs.define
class _Player:
    """Turns typed lines into moves."""

    session: Session
    screen: Screen
    file: SaveFile
    rules: cs.Rules  # For the next new game.

    def run(self, news: News) -> None:
        self.file.save(self.session.game)
        try:
            with contextlib.suppress(EOFError):
                while (line := self.ask(news)) not in ("q", "quit", "exit"):
                    news = self.obey(line)
                    self.file.save(self.session.game)
        finally:
            self.file.save(self.session.game)
        saved = f" Saved in {self.file.path}." if self.file.path else ""
        print(f"Score {self.session.game.score}.{saved}")

    def ask(self, news: News) -> str:
        view = cs.view(self.session.game)
        if view.phase is cs.Phase.LOST:
            news = [*news, f"The seed was {self.session.game.seed!r}."]
        self.screen.show(view, news)
        return self.screen.ask(_PROMPTS.get(view.phase, "> "))

    def obey(self, line: str) -> News:
        """Act on a line, and give what to tell the player."""
        game = self.session.game
        match line, game.phase:
            case "?" | "help", _:
                self.while_paused(self.screen.help)
            case "p" | "pause", _:
                self.while_paused(lambda: self.screen.wait("Paused."))
            case "l" | "list", _:
                self.screen.wait("\n".join(map(ui.describe, cs.view(game).piles)))
            case "u" | "undo", _:
                return [self.undo()]
            case "" | "n" | "next", cs.Phase.WON:
                return self.session.next_round()
            case "n" | "new", cs.Phase.LOST:
                self.session = Session(game := cs.deal(cs.new_seed(), self.rules))
                return game.events
            case _, cs.Phase.WON | cs.Phase.LOST:
                return game.events[-1:]
            case "h" | "hint", _:
                return [f"Hint: {ui.describe(cs.hint(game))}."]
            case _:
                return self.pick(line)
        return []

    def pick(self, line: str) -> News:
        if line not in _PILES:
            return ["That is not a pile. Type 1 to 12, c for the centre, or ? for help."]
        try:
            return self.session.pick(_PILES[line])
        except cs.IllegalMoveError as error:
            return [f"{error}.".capitalize()]

    def undo(self) -> str:
        try:
            self.session.undo()
        except cs.IllegalMoveError:
            return "There is nothing to undo."
        return f"Undone. Twelve o'clock is at {ui.describe(cs.view(self.session.game).twelve)}."

    def while_paused(self, wait: Callable[[], None]) -> None:
        self.session.pause()
        wait()
        self.session.resume()
