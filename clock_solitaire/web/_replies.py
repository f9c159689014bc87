"""What the element is told. It is all made from views and events."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, TypeAlias

import attrs

import clock_solitaire as cs

from .. import ui
from .._base.checks import check_type
from .._engine.history import is_begun
from ..session import Session
from ..session._custody import is_parked
from ..ui._svg import boxes

Reply: TypeAlias = dict[str, Any]

# The entries of the wording that the element fills in for itself.
_WORDS = ("button.", "option.", "web.", "label.board", "label.paused", "help.level.")


def token(view: cs.View) -> str:
    """Names what is on the board, so that a click on anything older can be refused."""
    timeless = attrs.evolve(view, elapsed=timedelta(0), time_left=None)
    return hashlib.sha256(repr(cs.to_data(timeless)).encode()).hexdigest()[:16]


@attrs.frozen
class Replies:
    """Builds replies in one wording and theme."""

    wording: ui.Wording | None
    theme: ui.Theme

    def __attrs_post_init__(self) -> None:
        check_type("theme", self.theme, ui.Theme)

    def say(self, key: str, **values: Any) -> str:
        """An entry of the wording, as visible text."""
        return ui.say(key, wording=self.wording, numbers=False, **values)

    def refusal(self, reason: str) -> Reply:
        """Why a message was not obeyed."""
        return {"refusal": {"reason": reason, "text": self.say(f"refusal.{reason}")}}

    def setup(self) -> Reply:
        """What does not change from move to move."""
        words = {
            key: self.say(key, status="{status}") for key in ui.ENGLISH if key.startswith(_WORDS)
        }
        variants = {each.value: self.say(f"rules.{each.value}") for each in cs.Variant}
        colours = attrs.asdict(self.theme, filter=lambda field, value: isinstance(value, str))
        return {"setup": {"words": words, "variants": variants, "theme": colours, **boxes()}}

    def state(self, session: Session, events: Sequence[cs.Event] = ()) -> Reply:
        """How the game stands, and what has just happened. While paused, it shows no card."""
        game, wording = session.game, self.wording
        view = cs.view(game)
        paused = session.paused and not is_parked(session) and not game.phase.ended
        help = [self.say("help.controls"), self.say("help.keys"), self.say("help.assisted")]
        reply = {
            "refusal": None,
            "seen": token(view),
            "paused": paused,
            "running": not (session.paused or session.waiting or game.phase.ended),
            "can_undo": session.can_undo,
            "can_redo": session.can_redo,
            "rules": ui.describe(game.rules, wording=wording),
            "summary": self.say("game", rules=game.rules, round=game.round, score=game.score),
            "help": [*ui.instructions(game.rules, wording=wording), *help],
        }
        return reply if paused else reply | self._board(view, events, is_begun(game))

    def why(self, session: Session) -> Reply:
        """The state of a lost game, with its face-down cards drawn and explained."""
        if (game := session.game).phase is not cs.Phase.LOST:
            return self.state(session) | self.refusal("not_now")
        view, peek, wording = cs.view(game), session.peek(), self.wording
        return self.state(session) | {
            "why": True,
            "svg": str(ui.svg(view, peek=peek, theme=self.theme, wording=wording)),
            "news": "" if ui.loops(view, peek) else self.say("why.no_loop"),
            "spoken": ui.explain(view, peek, wording=wording),
        }

    def _board(self, view: cs.View, events: Sequence[cs.Event], begun: bool) -> Reply:
        wording = self.wording
        news = (
            ui.news(events, wording=wording, numbers=False)
            if begun or view.loss
            else self.say("start")
        )
        spoken = ui.news(events, wording=wording), ui.describe(view, wording=wording)
        return {
            "view": cs.to_data(view),
            "events": [cs.to_data(event) for event in events],
            "svg": str(ui.svg(view, theme=self.theme, wording=wording)),
            "piles": [ui.describe(pile, wording=wording) for pile in view.piles],
            "prompt": ui.prompt(view, wording=wording, numbers=False),
            "news": news,
            "spoken": " ".join(filter(None, spoken)),
        }
