"""Many players' games behind one function."""

import contextlib
import copy
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Any, Literal

import clock_solitaire as cs

from .. import ui
from .._base.checks import check_type, wrong_type
from .._base.errors import refusal
from ..session import Session
from ..stores import Store
from ..stores._protocol import check_is_store
from ._answers import DailyDeal, Request
from ._ending import Ending
from ._messages import Message, is_id, read_message
from ._offer import Offer
from ._players import Player, account, new_visitor
from ._replies import Replies
from ._server import Server
from ._site import Site


class Games:
    """Answers the element for any number of players, and keeps their games and results.

    >>> from clock_solitaire import web
    >>> games = web.Games()
    >>> reply = games.handle({"type": "deal", "options": {"level": 3}})
    >>> games.handle({"type": "look", "game": reply["game"]})["rules"]
    'Level 3, Classic'

    :param rules: The rules of a player's first game. They are offered beside the standard ones.
    :param levels: The only rules that may be dealt. The first is the default.
    :param store: Where each player's profile is kept. Any number of ``Games`` on one store act
        as one. With none, memory holds the thousand players who played last.
    :param ranked: True to rank every game, or ``"daily"`` for only the deal of the day.
    :param on_end: Called once each time a round ends, while the player's entries are open. If
        it raises, the move is not stored, and can be sent again.
    :param timezone: Where the day changes.
    :param clock: Gives the time of day, as :func:`time.time` does. Game time, the day and the
        dates of results all go by it.
    """

    def __init__(
        self,
        rules: cs.Rules = cs.Rules(),
        *,
        wording: ui.Wording | None = None,
        theme: ui.Theme = ui.Theme(),
        levels: Iterable[cs.Rules] | None = None,
        store: Store | None = None,
        ranked: bool | Literal["daily"] = False,
        on_end: Callable[[Ending], object] | None = None,
        timezone: tzinfo = UTC,
        clock: Callable[[], float] = time.time,
    ) -> None:
        check_type("timezone", timezone, tzinfo)
        if store is not None:
            check_is_store(store)
        if on_end is not None and not callable(on_end):
            raise wrong_type("on_end", "a function", on_end)
        if not callable(clock):
            raise wrong_type("clock", "a function", clock)
        self._offer, self._replies = Offer(rules, levels, ranked), Replies(wording, theme)
        self._site = Site(store, self._offer.own_rules(), on_end, clock)
        self._timezone = timezone
        self._last_daily: DailyDeal | None = None  # A cache.

    def handle(
        self, message: object, *, player: str | None = None, wording: ui.Wording | None = None
    ) -> dict[str, Any]:
        """Do as :func:`handle` does, for the game that the message names. Also obey ``deal``.

        :param player: Your own id for an account. That player finds their game on any device,
            and no one else can reach it. Without it, the player is the visitor who owns the
            message's ``game``, or else someone new.
        :param wording: For this reply, in place of the usual one.
        :raises OSError: If the store fails. The message can be sent again.
        """
        signed_in = None if player is None else account(player)
        replies = self._replies if wording is None else Replies(wording, self._replies.theme)
        fields: Message = {}
        try:
            fields = read_message(message)
            if fields.get("game") is not None and not is_id(fields["game"]):
                raise refusal("malformed", "that is not a game's id")
        except cs.IllegalMoveError as error:
            reply = replies.no_game(error.reason)
        else:
            request = Request(fields, signed_in, replies.to(fields), self._daily_deal(fields))
            reply = Server(self._site, self._offer).handle(request)
        return reply | replies.setup(fields, lambda: self._offer.form(replies))

    def add(self, session: Session, *, player: str | None = None, beside: str | None = None) -> str:
        """Keep a new game for that player, or for a new visitor, and give its id.

        It becomes the player's game in progress, so a ranked game in play is given up. It keeps a
        copy, so make any further move inside :meth:`open`.
        A visitor's id lets anyone play, so do not show it.

        :param beside: In place of *player*, the id of a game. Its player gets this one too.
        """
        check_type("session", session, Session)
        owner = None if player is None else account(player)
        if beside is not None:
            if player is not None:
                raise ValueError("give player or beside, and not both")
            if (owner := self._owner(beside)) is None:
                raise KeyError(beside)
        with (
            self._site.visit(owner or new_visitor()) as visit,
            visit.adding(copy.copy(session)) as game,
        ):
            return game.id

    @contextlib.contextmanager
    def open(self, game_id: str) -> Iterator[Session]:
        """Lend any player's game, as a context manager, and store it if you change it.

        It shows the time as it was last counted. If you make a move for the player, or pause,
        the time since then counts.

        :raises KeyError: If there is no such game.
        :raises ~clock_solitaire.LoadError: If it is damaged.
        :raises RuntimeError: If this thread has another player's game open.
        """
        site, visit = self._site, self._site.current_visit
        if visit and game_id in visit.keeper.record.order:
            with visit.lending(game_id) as session:
                yield session
        else:
            if visit:
                raise RuntimeError("a player's game is open, so only that player's can be opened")
            if (owner := self._owner(game_id)) is None:
                raise KeyError(game_id)
            with site.visit(owner) as visit, visit.lending(game_id) as session:
                yield session

    def daily_seed(self, day: date) -> str:
        """Give the seed of that day's deal. Its secret is in the store, or else in this object."""
        return f"{day}/{self._site.secret('daily', day)}"

    def _owner(self, game_id: str) -> Player | None:
        return self._site.owners.find(game_id) if is_id(game_id) else None

    def _daily_deal(self, message: Message) -> DailyDeal | None:
        """Today's seed. Every message needs it: to deal it, or to avoid giving it away."""
        if message.get("watch") is True:
            return None
        day = self._site.context.now().astimezone(self._timezone).date()
        is_asked_for = message["type"] in ("deal", "open") and message.get("daily") is True
        daily = self._last_daily
        if is_asked_for or daily is None or daily.day != day:
            midnight = datetime.combine(
                day + timedelta(days=1), datetime.min.time(), self._timezone
            )
            daily = self._last_daily = DailyDeal(day, self.daily_seed(day), midnight)
        if is_asked_for and self._offer.is_ranked(daily=True):
            # No unranked game may share its cards.
            return daily._replace(seed=self._site.secret(f"ranked/{daily.seed}", day))
        return daily
