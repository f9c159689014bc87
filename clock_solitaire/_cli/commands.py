"""What each typed line does."""

import contextlib
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import attrs

import clock_solitaire as cs
from clock_solitaire import analysis, ui
from clock_solitaire.profile import Profile
from clock_solitaire.session import Play, Session
from clock_solitaire.stats import Result

from .._engine.history import is_begun, placed_in_round
from .._play.play import rules_in_force
from .._rules.rules import can_be_blocked
from ..ui._drawings.progress import for_trend
from ..ui._words.lesson import is_for_newcomers
from ..ui._words.review import wording_for
from ..ui._words.speaker import Speaker
from . import suspend
from .screen import Screen
from .storage import Storage

_PILES = {str(position.value): position for position in cs.Position}
_PILES |= dict.fromkeys(("c", "centre", "center"), cs.Position.CENTER)
_PATH_LENGTH = 42


@attrs.define
class Commands:
    """Turns typed lines into moves. Each command gives the news to show."""

    storage: Storage
    screen: Screen
    rules: cs.Rules | None  # What the options ask for in each new game, if anything.

    @property
    def profile(self) -> Profile:
        return self.storage.profile

    @property
    def session(self) -> Session:
        assert self.profile.session is not None
        return self.profile.session

    def run(self, news: str) -> None:
        """Play until the player quits. However that happens, the game is saved."""
        with suspend.deferring():
            try:
                with contextlib.suppress(EOFError):
                    while _plain(line := self.ask_for_move(news)) not in ("q", "quit", "exit"):
                        try:
                            news = self.obey(line) or ""
                        except cs.IllegalMoveError as error:
                            news = ui.describe(error)
            finally:
                self.storage.save()
                self.screen.close()

    def ask_for_move(self, news: str) -> str:
        warnings = [ui.say("terminal.cannot_save", path=_brief(at)) for at in self.storage.save()]
        news = " ".join([*warnings, news]).strip()
        play, is_leaving = self.session.play, self.is_drill_to_leave
        news = f"{news}\n{ui.before_and_after(play)}".strip()
        news = f"{news}\n{self.advice(play)}".strip()
        return self.ask(lambda: self.screen.play(play, news, is_drill_to_leave=is_leaving))

    def advice(self, play: Play) -> str:
        """What is new in this round or the next, and the rule for a newcomer."""
        game, rules = play.game, play.game.rules
        if game.phase.ended:
            may_lose = not play.over and can_be_blocked(rules.for_round(game.round + 1))
            return ui.say("new.random") if may_lose else ""
        said = [ui.whats_new(rules, game.round) if placed_in_round(game) == 0 else ""]
        lesson = ui.lesson(game, by="type")
        if lesson and not (is_for_newcomers(game) and self.profile.stats.under(rules).played):
            said.append(lesson)
        return " ".join(filter(None, said))

    def told(self, events: Iterable[cs.Event]) -> str:
        wording = wording_for(self.session.play, None)
        return "\n".join(filter(None, (ui.news([event], wording=wording) for event in events)))

    def ask(self, question: Callable[[], str]) -> str:
        """Give the answer. Ctrl-Z pauses the game, and the question is then asked again."""
        while True:
            try:
                return question()
            except suspend.Suspended as suspended:
                with self.paused():
                    self.storage.save()
                    self.screen.close()
                    suspend.stop_until_foreground(suspended)

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock, if it is not stopped already."""
        if pauses := "pause" in self.session.actions:
            self.session.pause()
        yield
        if pauses:
            self.session.resume()

    def obey(self, line: str) -> str | None:
        session, game = self.session, self.session.game
        match _plain(line):
            case "?" | "help":
                self.show(self.screen.help(rules_in_force(session.play)))
            case "p" | "pause":
                self.show([ui.say("label.paused") + "."])
            case "l" | "list":
                self.ask(lambda: self.screen.page(map(ui.describe, cs.view(game).piles)))
            case "w" | "why" if game.phase is cs.Phase.LOST:
                self.show(self.why())
            case "v" | "review":
                return self.review()
            case "scores":
                self.show(self.scores())
            case "reset":
                if self.show([ui.say("stats.reset")], "terminal.confirm") == "yes":
                    with contextlib.suppress(OSError):
                        self.profile.reset_stats()
                    self.show(self.scores())
            case "h" | "hint":
                return ui.say("hint", pile=session.hint())
            case "u" | "undo":
                session.undo()
                return ui.say("undone")
            case "r" | "redo":
                return self.told(session.redo())
            case "restart":
                return f"{ui.say('restarted')} {self.told(session.restart())}"
            case "resign":
                return self.told(session.resign())
            case "back":
                return self.go_back()
            case "seed":
                return ui.say("label.seed", seed=game.seed)
            case typed if typed.startswith("seed "):
                return self.deal(line.split(maxsplit=1)[-1])
            case "" | "n" if self.is_drill_to_leave:
                return self.leave_drill()
            case typed if typed == "new" or (typed == "n" and session.over):
                return self.deal(None)
            case "" | "n" | "next" if "next_round" in session.actions:
                return self.told(session.next_round())
            case typed if typed != "look" and "pick" in session.actions:
                pile = _PILES.get(typed)
                return self.told(session.pick(pile)) if pile else ui.say("terminal.not_a_pile")
        return None

    @property
    def is_drill_to_leave(self) -> bool:
        """Whether a drill has ended, and the player did not ask for drills with ``--rules``."""
        is_asked_for = self.rules and self.rules.drill
        return bool(self.session.over and self.session.game.rules.drill and not is_asked_for)

    def review(self) -> str | None:
        session, game = self.session, self.session.game
        review = analysis.review(session)
        drill = analysis.drill(review, game.rules.for_round(game.round))
        is_ranked_in_play = session.ranked and not session.over  # A drill would give it up.
        if drill is None or is_ranked_in_play:
            self.show([ui.describe(review)])
        elif self.show([ui.describe(review)], "terminal.drill") == "d":
            with contextlib.suppress(OSError):
                self.profile.new_game(drill, wait=True)
            return self.told(self.session.game.events)
        return None

    def leave_drill(self) -> str:
        with contextlib.suppress(OSError):
            self.profile.leave_drill(wait=True)
        game = self.session.game
        return ui.say("terminal.resumed") if is_begun(game) else self.told(game.events)

    def deal(self, seed: str | None) -> str:
        old = self.profile.session
        try:
            with contextlib.suppress(OSError):  # The next save tells of it.
                self.profile.new_game(self.rules, seed, wait=True)
        except ValueError:
            return ui.say("refusal.bad_seed")
        return self.told(self.session.game.events) + self.way_back(old)

    def resume(self, session: Session, news: str = "terminal.resumed") -> str:
        old = self.profile.session
        with contextlib.suppress(OSError):
            self.profile.resume(session)
        return ui.say(news) + self.way_back(old)

    def way_back(self, old: Session | None) -> str:
        if old is None or old is self.session or old.over or old.game.rules.drill:
            return ""
        return f" {ui.say('terminal.put_aside')}"

    def go_back(self) -> str | None:
        games = {str(number): each for number, each in enumerate(self.profile.earlier, 1)}
        page = [ui.say("button.earlier"), *_numbered(games.values())]
        chosen = games.get(self.show(page, "terminal.pick_earlier" if games else "terminal.wait"))
        return self.resume(chosen) if chosen else None

    def why(self) -> list[str]:
        view, hidden = cs.view(self.session.game), self.session.peek()
        piles = {at: " ".join(map(str, cards)) for at, cards in hidden.items() if cards}
        lines = [ui.say("why.pile", pile=at, cards=cards) for at, cards in piles.items()]
        return [*lines, "", ui.explain(view, hidden)]

    def scores(self) -> list[str]:
        rules, stats = self.session.game.rules, self.profile.stats
        if rules.drill:  # It leaves no result.
            rules = self.rules or self.profile._chosen_rules()
        trend = for_trend(Speaker(None), stats.under(rules))
        record = [ui.describe(rules), ui.describe(stats.under(rules)), *filter(None, [trend]), ""]
        table = [ui.say("stats.high_scores"), *_numbered(stats.high_scores(rules))]
        return [*record, *table, "", ui.say("help.assisted")]

    def show(self, lines: list[str], question: str = "terminal.wait") -> str:
        """Show a page in place of the board, with the clock stopped, and give the answer."""
        with self.paused():
            return _plain(self.ask(lambda: self.screen.page(lines, question)))


def _plain(typed: str) -> str:
    """In lower case, and with ASCII for full-width letters and for the digits of any script."""

    def plain(char: str) -> str:
        if unicodedata.east_asian_width(char) == "F":
            return unicodedata.normalize("NFKC", char)
        return str(unicodedata.decimal(char, char))

    return "".join(map(plain, typed)).lower()


def _brief(path: Path) -> str:
    """The board has little room. The whole path is given on quitting."""
    text = str(path)
    return text if len(text) <= _PATH_LENGTH else f"...{text[3 - _PATH_LENGTH :]}"


def _numbered(items: Iterable[Session | Result]) -> list[str]:
    lines = [f"{at:2}. {ui.describe(item)}" for at, item in enumerate(items, 1)]
    return lines or [ui.say("stats.none")]
