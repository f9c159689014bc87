"""Many players' games behind one function."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, date, datetime, tzinfo
from typing import Any, Literal

import clock_solitaire as cs

from .. import ui
from .._base.checks import check_type, wrong_type
from .._base.errors import refusal
from ..session import Session
from ..session._custody import watch_for_change
from ..stores import Store
from ..stores._protocol import check_is_store
from ._answers import Answer, Today
from ._messages import Message, is_id, read_message
from ._offer import Offer
from ._players import Player, account, finder_of, is_foreign, visitor
from ._replies import Replies, Reply
from ._site import Site
from ._visit import Ending

_MOST_CLAIMS = 12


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
    """

    # The attributes have mangled names, so that they cannot meet those of a subclass.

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
    ) -> None:
        check_type("timezone", timezone, tzinfo)
        if store is not None:
            check_is_store(store)
        if on_end is not None and not callable(on_end):
            raise wrong_type("on_end", "a function", on_end)
        self.__offer, self.__replies = Offer(rules, levels, ranked), Replies(wording, theme)
        self.__site, self.__timezone = Site(store, self.__offer.own_rules(), on_end), timezone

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
        known = None if player is None else account(player)
        replies = self.__replies if wording is None else Replies(wording, self.__replies.theme)
        fields: Message = {}
        try:
            reply = self.__answer(fields := read_message(message), known, replies.to(fields))
        except cs.IllegalMoveError as error:
            reply = replies.refusal(error.reason) | {"actions": ["deal"]}
        if fields.get("type") == "open":
            reply["can_deal"] = True
        return reply | replies.setup(fields, lambda: self.__offer.form(replies))

    def add(self, session: Session, *, player: str | None = None) -> str:
        """Keep a new game for that player, or for a new visitor, and give its id.

        With no store, it keeps that very session. To keep sessions yourself, override this and
        :meth:`open`. A visitor's id lets anyone play, so make it unguessable.
        """
        check_type("session", session, Session)
        if (visit := self.__site.active) and visit.calling == "add":
            game_id, visit.added = visit.player.new_id(), session
            if not self.__site.has_store:
                self.__site.live[game_id] = session
            return game_id
        owner = visitor() if player is None else account(player)
        with self.__site.visit(owner, _Base(self)) as visit:
            return visit.add(session)

    @contextlib.contextmanager
    def open(self, game_id: str) -> Iterator[Session]:
        """Lend any player's game, as a context manager, and keep it afterwards.

        :raises KeyError: If there is no such game.
        :raises ~clock_solitaire.LoadError: If it is damaged.
        :raises RuntimeError: If there is a store, and this thread has another player's game open.
        """
        site = self.__site
        if (visit := site.active) and (visit.calling or not site.has_store):
            yield visit.load(game_id) if site.has_store else site.live[game_id]
        elif visit and game_id not in visit.record.order:
            raise RuntimeError("while a player's game is open, only that player's can be opened")
        elif visit:
            yield from visit.lend(game_id)
        elif not is_id(game_id) or (owner := site.signposts.owner(game_id)) is None:
            raise KeyError(game_id)
        elif site.has_store:
            with site.visit(owner, _Base(self)) as visit:
                yield from visit.lend(game_id)
        else:  # The session is shared, so the player need not wait while it is lent.
            has_changed = watch_for_change(session := site.live[game_id])
            yield session
            if has_changed():
                with site.visit(owner, _Base(self)) as visit:
                    visit.keep(game_id, session)

    def daily_seed(self, day: date) -> str:
        """Give the seed of that day's deal. Its secret is in the store, or else in this object."""
        return f"{day}/{self.__site.secret('daily', day)}"

    def __answer(self, message: Message, known: Player | None, replies: Replies) -> Reply:
        site, game_id, watching = self.__site, message.get("game"), message.get("watch") is True
        opening = message["type"] == "open" and not watching
        if game_id is not None and not is_id(game_id):
            raise refusal("malformed", "no id")
        owner = None if game_id is None else site.signposts.owner(game_id, known)
        player = known or (owner if owner and owner.is_visitor else None)
        if player is None:
            player = finder_of(game_id) if game_id and not owner else visitor()
        is_theirs = game_id is None or owner == player or (not owner and is_foreign(game_id))
        claims, today = self.__claims(message, player) if opening else [], self.__today(message)
        # A subclass may store whether a session is paused, and nothing else of its clock.
        parks = type(self).add is not Games.add
        with site.visit(player, self) as visit:
            answer = Answer(message, visit, self.__offer, replies, today, parks)
            answer.take_in(claims)
            order, latest = visit.record.order, (opening or watching) and message.get("latest")
            if latest and (known or order) and (latest is True or game_id not in order):
                game_id = None
            elif not is_theirs:
                if message["type"] != "deal":
                    raise refusal("unknown_game", "it is another player's")
                game_id = None
            reply = answer.to_onlooker(game_id) if watching else answer.to(game_id)
            if opening or visit.new_ids:  # With no store, only the element lasts long enough.
                ids = [] if site.has_store else filter(is_foreign, visit.record.order)
                reply["remember"] = list(ids)[:_MOST_CLAIMS]
        seed = "seed" in reply["actions"] and visit.loaded[reply["game"]].game.seed
        if seed and seed == self.daily_seed(self.__day()):  # A host may have dealt it by `add`.
            reply["actions"].remove("seed")
        return reply

    def __claims(self, message: Message, player: Player) -> list[str]:
        """The foreign games that the element remembers, if they are nobody's yet.

        With no store, each server may know one visitor as several, so those are brought together.
        """
        earlier = message.get("earlier")
        ids = [
            message.get("game"),
            *(earlier[:_MOST_CLAIMS][::-1] if type(earlier) is list else []),
        ]
        foreign = [str(each) for each in ids if is_id(each) and is_foreign(str(each))]
        owners = {each: self.__site.signposts.owner(each) for each in foreign}
        merges = player.is_visitor and not self.__site.has_store
        return [
            each for each, owner in owners.items() if not owner or (merges and owner.is_visitor)
        ]

    def __day(self) -> date:
        return datetime.now(self.__timezone).date()

    def __today(self, message: Message) -> Today | None:
        deals = message["type"] in ("deal", "open") and message.get("daily") is True
        if not deals and message["type"] != "seed":
            return None
        seed = self.daily_seed(day := self.__day())
        if deals and self.__offer.is_ranked(daily=True):  # No unranked game may share its cards.
            seed = self.__site.secret(f"ranked/{seed}", day)
        return Today(day, seed)


class _Base:
    """The base class's own `add` and `open`, for a call that has already passed any override."""

    def __init__(self, games: Games) -> None:
        self._games = games

    def add(self, session: Session) -> str:
        return Games.add(self._games, session)

    def open(self, game_id: str) -> contextlib.AbstractContextManager[Session]:
        return Games.open(self._games, game_id)
