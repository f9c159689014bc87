"""The ``play`` command."""

import argparse
import contextlib
from collections.abc import Callable
from pathlib import Path

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.session import Session, write_atomically

from .screen import News, Screen

_PILES = {str(position.value): position for position in cs.Position} | dict.fromkeys(
    ("c", "centre", "center"), cs.Position.CENTER
)
_PROMPTS = {
    cs.Phase.WON: "Enter: next round   u: undo   q: quit > ",
    cs.Phase.LOST: "n: new game   u: undo   q: quit > ",
}
_WELCOME = "Count the hours from twelve o'clock, then type that pile's number (? for help)."
_MOST_READ = 16 * 2**20 + 1  # Just past what loads takes, so that it refuses a larger file.


def play(options: argparse.Namespace) -> None:
    """Start or resume a game, and play it."""
    rules = cs.Rules.level(
        options.level or 1,
        practice=options.practice,
        variant=options.variant or cs.Variant.CLASSIC,
        winnable=options.winnable,
    )
    game = options.save and _load(options.save)
    news: News
    if game:
        chose = options.level or options.practice or options.variant or options.winnable
        ignored = (chose and rules != game.rules) or options.seed not in (None, game.seed)
        news = ["Resumed your saved game" + (", with its own rules and seed." if ignored else ".")]
    else:
        game = cs.deal(options.seed or cs.new_seed(), rules)
        news = [*game.events, _WELCOME]
    if options.auto:
        game = cs.finish(cs.next_round(game) if game.phase is cs.Phase.WON else game)
        _save(options.save, game)
        print(ui.describe(game.events[-1]))
    else:
        _Player(Session(game), Screen(options.plain), options.save).run(news)


class _Player:
    """Turns typed lines into moves."""

    def __init__(self, session: Session, screen: Screen, path: Path | None) -> None:
        self.session, self.screen, self.path = session, screen, path

    def run(self, news: News) -> None:
        _save(self.path, self.session.game)
        try:
            with contextlib.suppress(EOFError):
                while (line := self.ask(news)) not in ("q", "quit", "exit"):
                    news = self.obey(line)
                    _save(self.path, self.session.game)
        finally:
            _save(self.path, self.session.game)
        print(
            f"Score {self.session.game.score}." + (f" Saved in {self.path}." if self.path else "")
        )

    def ask(self, news: News) -> str:
        view = cs.view(self.session.game)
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
                self.session = Session(game := cs.deal(cs.new_seed(), game.rules))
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


def _load(path: Path) -> cs.Game | None:
    try:
        with path.open("rb") as file:
            return cs.loads(file.read(_MOST_READ))
    except FileNotFoundError:
        return None
    except cs.LoadError as error:
        raise cs.LoadError(f"{path} cannot be loaded, and is left as it is: {error}") from None


def _save(path: Path | None, game: cs.Game) -> None:
    try:
        if path:
            write_atomically(path, cs.dumps(game))
    except OSError as error:
        raise OSError(f"cannot save to {path}: {error.strerror}") from None
