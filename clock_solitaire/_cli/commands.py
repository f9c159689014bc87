"""What each typed line does."""

import contextlib
from collections.abc import Iterable

import attrs

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from .save_file import SaveFile
from .screen import Screen

_PILES = {str(position.value): position for position in cs.Position} | dict.fromkeys(
    ("c", "centre", "center"), cs.Position.CENTER
)


@attrs.define
class Player:
    """Turns typed lines into moves. Each command gives the news to show."""

    profile: Profile
    file: SaveFile | None
    screen: Screen
    rules: cs.Rules  # For the next new game.

    @property
    def session(self) -> Session:
        assert self.profile.session is not None
        return self.profile.session

    def run(self, news: list[str]) -> None:
        try:
            with contextlib.suppress(EOFError):
                while True:
                    self.save()
                    line = self.screen.play(self.session.game, news)
                    if line.lower() in ("q", "quit", "exit"):
                        break
                    try:
                        news = self.obey(line)
                    except cs.IllegalMoveError as error:
                        news = [ui.describe(error)]
        finally:
            self.save()
        saved = [ui.say("terminal.saved", path=self.file.path)] if self.file else []
        print(ui.say("terminal.score", score=self.session.game.score), *saved)

    def save(self) -> None:
        self.profile.save()
        if self.file:
            self.file.save(self.session)

    def obey(self, line: str) -> list[str]:
        session, game = self.session, self.session.game
        match line.lower(), game.phase:
            case "?" | "help", _:
                self.show(self.screen.help(game.rules))
            case "p" | "pause", _:
                self.show([ui.say("label.paused") + "."])
            case "l" | "list", _:
                self.screen.page(map(ui.describe, cs.view(game).piles))
            case "look", _:
                pass
            case "w" | "why", cs.Phase.LOST:
                self.show(self.why())
            case "scores", _:
                self.show(self.scores())
            case "h" | "hint", _:
                return [ui.say("hint", pile=session.hint())]
            case "u" | "undo", _:
                session.undo()
                return [ui.say("undone")]
            case "r" | "redo", _:
                return self.screen.tell(session.redo())
            case "restart", _:
                return [ui.say("restarted"), *self.screen.tell(session.restart())]
            case "resign", _:
                return self.screen.tell(session.resign())
            case "back", _:
                return self.go_back()
            case "seed", _:
                return [ui.say("label.seed", seed=game.seed)]
            case typed, _ if typed.startswith("seed "):
                return self.deal(line[5:].strip())
            case ("new", _) | ("n", cs.Phase.LOST):
                return self.deal(None)
            case "" | "n" | "next", cs.Phase.WON:
                return self.screen.tell(session.next_round())
            case typed, phase if typed in _PILES and not phase.ended:
                return self.screen.tell(session.pick(_PILES[typed]))
            case _, phase if not phase.ended:
                return [ui.say("terminal.not_a_pile")]
        return []

    def deal(self, seed: str | None) -> list[str]:
        old = self.profile.session
        try:
            session = self.profile.new_game(self.rules, seed)
        except ValueError:
            return [ui.say("refusal.bad_seed")]
        kept = [ui.say("terminal.put_aside")] * (old in self.profile.earlier)
        return self.screen.tell(session.game.events) + kept

    def go_back(self) -> list[str]:
        games = {str(number): each for number, each in enumerate(self.profile.earlier, 1)}
        lines = [
            f"{number}. " + ui.say("game", rules=game.rules, round=game.round, score=game.score)
            for number, game in ((number, each.game) for number, each in games.items())
        ]
        page = [ui.say("button.earlier"), *(lines or [ui.say("stats.none")])]
        if chosen := games.get(
            self.show(page, "terminal.pick_earlier" if games else "terminal.wait")
        ):
            self.profile.resume(chosen)
            return [ui.say("terminal.resumed")]
        return []

    def why(self) -> list[str]:
        view, hidden = cs.view(self.session.game), cs.peek(self.session.game)
        piles = [
            ui.say("why.pile", pile=position, cards=" ".join(map(str, cards)))
            for position, cards in hidden.items()
            if cards
        ]
        return [*piles, "", ui.explain(view, hidden)]

    def scores(self) -> list[str]:
        rules, stats = self.session.game.rules, self.profile.stats
        best = enumerate(stats.high_scores(rules), 1)
        rows = [f"{at:2}. {each.score:6}  {ui.describe(each.elapsed)}" for at, each in best]
        record = [ui.describe(rules), ui.describe(stats.under(rules)), ""]
        table = [ui.say("stats.high_scores"), *(rows or [ui.say("stats.none")])]
        return [*record, *table, "", ui.say("help.assisted")]

    def show(self, lines: Iterable[str], question: str = "terminal.wait") -> str:
        """Show a page in place of the board, with the clock stopped, and give the answer."""
        self.session.pause()
        answer = self.screen.page(lines, question)
        self.session.resume()
        return answer
