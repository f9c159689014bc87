"""Many games behind one function, so that the element can deal and go back."""

import contextlib
import secrets
from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import Any

import attrs

import clock_solitaire as cs

from .. import ui
from .._base.checks import check_type
from .._base.errors import refusal
from .._cards.shuffle import seed_text
from .._rules.rules import level_of
from ..session import Session
from ._handle import handle
from ._replies import Replies, Reply

MOST_IN_MEMORY = 1000


class Games:
    """Answers the element for any number of games, and lets the player deal new ones.

    It keeps the last thousand in memory. To keep them elsewhere, override :meth:`add`
    and :meth:`open`.

    >>> from clock_solitaire import web
    >>> games = web.Games()
    >>> reply = games.handle({"type": "deal", "options": {"level": 3}})
    >>> games.handle({"type": "look", "game": reply["game"]})["rules"]
    'Level 3, Classic'

    :param rules: The rules of a visitor's first game.
    """

    def __init__(
        self,
        rules: cs.Rules = cs.Rules(),
        *,
        wording: ui.Wording | None = None,
        theme: ui.Theme = ui.Theme(),
    ) -> None:
        check_type("rules", rules, cs.Rules)
        self._rules, self._replies = rules, Replies(wording, theme)
        self._sessions: dict[str, Session] = {}
        self._daily_key = secrets.token_hex(16)

    def add(self, session: Session) -> str:
        """Keep a new game, and give its id. That lets anyone play it, so make it unguessable."""
        game_id = secrets.token_hex(16)
        self._sessions[game_id] = session
        for oldest in list(self._sessions)[:-MOST_IN_MEMORY]:
            self._sessions.pop(oldest, None)
        return game_id

    @contextlib.contextmanager
    def open(self, game_id: str) -> Iterator[Session]:
        """Lend a game for one message, as a context manager, and keep it afterwards.

        :raises KeyError: If there is no such game.
        :raises ~clock_solitaire.LoadError: If it is damaged.
        """
        yield self._sessions[game_id]

    def daily_seed(self, day: date) -> str:
        """Give the seed of that day's deal. By default it lasts as long as this object."""
        return f"{self._daily_key}/{day}"

    def handle(self, message: object) -> dict[str, Any]:
        """Do as :func:`handle` does, for the game that the message names. Also obey ``deal``."""
        fields = message if isinstance(message, dict) else {}
        kind, game_id = fields.get("type"), fields.get("game")
        try:
            if kind == "deal" or (kind == "open" and game_id is None):
                session = self._deal(fields)
                reply = self._replies.state(session, session.game.events)
                reply |= self._about(self.add(session), session)
            else:
                with self._opened(game_id) as session:
                    reply = self._answer(session, fields) | self._about(str(game_id), session)
        except cs.IllegalMoveError as error:
            reply = self._replies.refusal(error.reason)
        return reply | self._replies.setup() | {"can_deal": True} if kind == "open" else reply

    def _answer(self, session: Session, message: dict[str, Any]) -> Reply:
        replies = self._replies
        if message.get("type") != "seed":
            return handle(session, message, wording=replies.wording, theme=replies.theme)
        # The seed gives away every card, so it is told only when they no longer matter.
        if session.game.phase is not cs.Phase.LOST or "daily" in session.notes:
            return replies.state(session) | replies.refusal("not_now")
        words = replies.say("label.seed", seed=session.game.seed)
        return replies.state(session) | {"news": words, "spoken": words}

    def _about(self, game_id: str, session: Session) -> Reply:
        rules, day = session.game.rules, session.notes.get("daily")
        options = {
            "level": level_of(rules) or 1,
            "variant": rules.variant.value,
            "practice": rules.labels >= {3, 6, 9},
            "winnable": rules.winnable,
        }
        daily = day and self._replies.say("label.daily", date=day)
        return {"game": game_id, "options": options, "daily": daily}

    def _deal(self, message: dict[str, Any]) -> Session:
        rules, seed = self._rules, message.get("seed")
        if "options" in message:
            rules = _rules_for(message["options"])
        elif message.get("game") is not None:
            with self._opened(message["game"]) as last:
                rules = last.game.rules
        day = datetime.now(UTC).date() if message.get("daily") is True else None
        if day:
            rules, seed = attrs.evolve(rules, winnable=True), self.daily_seed(day)
        try:
            seed = cs.new_seed() if seed is None else seed_text(seed)
        except (TypeError, ValueError) as error:
            raise refusal("bad_seed", str(error)) from None
        session = Session(cs.deal(seed, rules), paused=True)
        session.notes |= {"daily": day.isoformat()} if day else {}
        return session

    @contextlib.contextmanager
    def _opened(self, game_id: object) -> Iterator[Session]:
        if not (isinstance(game_id, str) and game_id.isascii()):
            raise refusal("malformed", "no id")
        with contextlib.ExitStack() as stack:
            try:
                session = stack.enter_context(self.open(game_id))
            except KeyError:
                raise refusal("unknown_game", "no such game") from None
            except cs.LoadError as error:
                raise refusal("damaged_game", str(error)) from None
            yield session


def _rules_for(options: object) -> cs.Rules:
    if not isinstance(options, dict):
        raise refusal("malformed", "the options are not an object")
    chosen = {
        name: options[name] for name in ("variant", "practice", "winnable") if name in options
    }
    try:
        return cs.Rules.level(options.get("level", 1), **chosen)
    except (TypeError, ValueError) as error:
        raise refusal("malformed", str(error)) from None
