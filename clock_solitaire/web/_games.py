"""Many players' games behind one function."""

import contextlib
import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, tzinfo
from typing import Any, Literal

import attrs

import clock_solitaire as cs

from .. import ui
from .._base.blocks import OpenBlocks
from .._base.caches import ByPlayer
from .._base.checks import check_function, check_type
from .._base.errors import refusal
from .._play.saves import check_notes
from .._player.apply import apply, apply_in_turn
from .._player.commands import Command, Deal, Ended, Happening, Put
from .._player.dealing import Day
from .._player.needs import Needs, needs_of
from .._player.player import Now, Player
from .._storage.pages import Moves
from .._storage.player import StoredPlayer
from .._storage.rulebook import Rulebook
from ..session import Session
from ..session._live import LivePlay, time_by
from ..session._session import live_play_of, session_of
from ..stores import Memory, Store
from ..stores._protocol import check_is_store
from ._games_replies import GamesReplies
from ._messages import Message, check_game_id, is_id, players_zone, read_message
from ._offer import Offer
from ._plans import Request, needs_for, plan_for
from ._replies import Replies, Reply
from ._visitors import Identity, OwnerIndex, Room, SiteKey, account, new_visitor

_log = logging.getLogger("clock_solitaire")


@attrs.frozen
class Ending:
    """A round has ended."""

    #: The host's id for the player, or the library's own for a visitor.
    player: str
    #: A visitor's lets anyone play as that visitor, so it is left out of the ``repr``.
    game_id: str = attrs.field(repr=False)
    #: The game as the round left it.
    game: cs.Game
    #: Whether the player had help, or had seen these cards before, or the host adjusted the score.
    assisted: bool
    #: Whether the game is ranked.
    ranked: bool
    #: The day whose deal it is, or None.
    daily: date | None


@attrs.define(eq=False)
class _Transaction:
    """One player's record, while the store has lent it."""

    games: "Games"
    who: Identity
    stored: StoredPlayer
    lent: dict[str, Session] = attrs.Factory(dict)  # To the host, by the game's id.
    is_open: bool = True


_TRANSACTIONS: OpenBlocks[_Transaction] = OpenBlocks("transactions")


class Games:
    """Answers the element for any number of players, and keeps their games and results.

    >>> from clock_solitaire import web
    >>> games = web.Games()
    >>> reply = games.handle({"type": "deal", "options": {"level": 3}})
    >>> games.handle({"type": "look", "game": reply["game"]})["rules"]
    'Level 3, Classic'

    :param rules: The rules of a player's first game, or else level 1. They are offered beside the
        standard ones.
    :param levels: In place of *rules*, the only rules that may be dealt. The first is the default.
    :param store: Where each player's profile is kept. Any number of ``Games`` on one store act
        as one. With none, they are in memory until the process ends. It then has room for 10,000
        players, and refuses any more with the reason ``full``.
    :param ranked: True to rank every game, or ``"daily"`` for only the deal of the day.
    :param on_end: Called once each time a round ends, while the player's entries are open. If
        it raises, the move is not stored, and can be sent again.
    :param timezone: Where the site's day changes. With none, each player has the date that their
        browser has, or UTC's if the deal of the day is ranked or their client is not the board.
    :param clock: Gives the time of day, as :func:`time.time` does. Game time, the day and the
        dates of results all go by it. Give the same clock to any session that you add, and to any
        profile on this store. A profile still dates its results by the real time.
    """

    def __init__(
        self,
        rules: cs.Rules | None = None,
        *,
        wording: ui.Wording | None = None,
        theme: ui.Theme = ui.Theme(),
        levels: Iterable[cs.Rules] | None = None,
        store: Store | None = None,
        ranked: bool | Literal["daily"] = False,
        on_end: Callable[[Ending], object] | None = None,
        timezone: tzinfo | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        if timezone is not None:
            check_type("timezone", timezone, tzinfo)
        if store is not None:
            check_is_store(store)
        if on_end is not None:
            check_function("on_end", on_end)
        check_function("clock", clock)
        self._offer, self._replies = Offer(rules, levels, ranked), Replies(wording, theme)
        if timezone is None and ranked:
            timezone = UTC  # Ranked players are compared, so they share one day.
        self._on_end, self._timezone, self._clock = on_end, timezone, clock
        self._rulebook = Rulebook(self._offer.levels)
        self._cached_moves: ByPlayer[dict[str, Moves]] = ByPlayer()
        self._store = Memory() if store is None else store
        self._room = Room(self._store) if store is None else None
        self._owners = OwnerIndex(self._store, lambda: self._now().date)
        self._site_key = SiteKey(self._store)
        self._last_day = Day(date.min, UTC)  # A cache.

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
            check_game_id(fields)
        except cs.IllegalMoveError as error:
            reply = replies.no_game(error.reason)
        else:
            reply = self._answer(fields, signed_in, replies.to(fields))
        return reply | replies.setup(fields, self._offer.name, self._offer.form)

    def _answer(self, message: Message, signed_in: Identity | None, replies: Replies) -> Reply:
        """Load the player, plan, apply, save and reply. Only loading and saving are impure."""
        who, request = self._identify(message, signed_in)
        with self._open_player(who) as transaction:
            stored, now = transaction.stored, self._now()
            player = stored.load(request.needs)
            plan = plan_for(request, player, self._offer, now)
            before = stored.load(needs_for(plan, player))  # It may need more of the record.
            after, happened = apply_in_turn(before, plan.commands, now)
            if not request.is_watching:  # An onlooker saves nothing.
                self._save(transaction, after, happened)
            unread = stored.results.copy_unread() if request.shows_record else None
        if unread:  # A long record is slow to parse, so do that after the lock is released.
            unread.read_all()
            after = attrs.evolve(after, histories={**after.histories, **unread.histories})
        return GamesReplies(request, self._offer, replies).reply(plan, before, after, happened, now)

    def add(self, session: Session, *, player: str | None = None, beside: str | None = None) -> str:
        """Keep a new game for that player, or for a new visitor, and give its id.

        It becomes the player's game in progress, so a ranked game in play is given up. It keeps a
        copy, so make any further move inside :meth:`open`.
        A visitor's id lets anyone play, so do not show it.

        :param beside: In place of *player*, the id of a game. Its player gets this one too.
        :raises ValueError: If its rules hold a policy of your own that this object was not given.
        """
        play = live_play_of(session).snapshot(self._clock)
        check_notes(session.notes)
        if beside is None:
            who = new_visitor() if player is None else account(player)
        elif player is None:
            who = self._owner_of(beside)
        else:
            raise ValueError("give player or beside, and not both")
        if not self._rulebook.can_read(play.game.rules):
            raise ValueError(
                "the game's rules hold a policy of your own, which another worker could not load: "
                "give the same rules to Games, as rules or among the levels"
            )
        with self._open_player(who) as transaction:
            if self._room and self._room.is_full and not transaction.stored.order:
                raise refusal("full", "there is no room for another player: pass a store to Games")
            self._run(transaction, Deal(game_id := who.new_id(), play))
        return game_id

    @contextlib.contextmanager
    def open(self, game_id: str) -> Iterator[Session]:
        """Lend any player's game, as a context manager, and store it if you change it.

        It shows the time as it was last counted. Only a move for the player, an undo, a redo or a
        pause counts the time since then.

        Use it inside your request's handler. As a FastAPI dependency, the requests that wait for
        it take every thread, and the reply is sent before the game is stored.

        :raises KeyError: If there is no such game.
        :raises ~clock_solitaire.LoadError: If it is damaged.
        :raises RuntimeError: Inside a block that has another player's game open.
        """
        transaction = next((each for each in _TRANSACTIONS if each.games is self), None)
        with contextlib.ExitStack() as stack:
            if transaction is None:
                transaction = stack.enter_context(self._open_player(self._owner_of(game_id)))
            elif game_id not in transaction.stored.order:
                raise RuntimeError("a player's game is open, so only that player's can be opened")
            if game_id not in transaction.lent:
                stack.enter_context(self._lend(transaction, game_id))
            yield (session := transaction.lent[game_id])
        check_notes(session.notes)  # Raise only now, when the rest is stored.

    def daily_seed(self, day: date) -> str:
        """Give the seed of that day's deal. Its secret is in the store, or else in this object."""
        return f"{day}/{self._secret('daily', day)}"

    @contextlib.contextmanager
    def _lend(self, transaction: _Transaction, game_id: str) -> Iterator[None]:
        player = transaction.stored.load(Needs(games=[game_id]))
        if game_id not in player.order:
            raise KeyError(game_id)
        if (before := player.plays.get(game_id)) is None:
            raise cs.LoadError("the stored game is damaged, or needs rules that were not given")
        live = LivePlay(before, self._clock)
        facts = live.collect_facts()
        transaction.lent[game_id] = session_of(live)
        try:
            with live.lent(before, transaction.who.new_id):
                yield
                after = live.snapshot(self._clock)
        finally:
            del transaction.lent[game_id]
        if after != before or facts:
            self._run(transaction, Put(game_id, after, tuple(facts)))

    # The store.

    @contextlib.contextmanager
    def _open_player(self, who: Identity) -> Iterator[_Transaction]:
        """Hold a player. Whatever is saved in the block is kept whole, or not at all."""
        with self._store.open(who.name) as entries:
            cached = self._cached_moves.get(who.name, {})
            stored = StoredPlayer(entries, self._rulebook, _log.warning, cached)
            transaction = _Transaction(self, who, stored)
            try:
                with _TRANSACTIONS.inside(transaction):
                    yield transaction
            finally:
                transaction.is_open = False
            if self._room and stored.order:
                self._room.note(
                    who, has_played=any(e.begun for e in stored.games.summaries.values())
                )
        if self._room:
            self._room.forget_idle_visitors()
        if stored.order:
            self._owners.add(stored.order, who)
            self._cached_moves.put(who.name, stored.moves_in_progress())

    def _run(self, transaction: _Transaction, command: Command) -> None:
        if not transaction.is_open:
            raise RuntimeError("the block that opened this player has ended, so nothing is stored")
        stored = transaction.stored
        before = stored.load(needs_of([command], stored.load(Needs())))
        self._save(transaction, *apply(before, command, self._now()))

    def _save(
        self, transaction: _Transaction, after: Player, happened: Sequence[Happening]
    ) -> None:
        """Save the player, and tell the host of each ending that it has not heard of."""
        stored, endings = transaction.stored, [each for each in happened if isinstance(each, Ended)]
        if self._on_end is None:
            stored.save(after)
            stored.endings.leave(endings)
            return
        # Skip this for a player with no games: it would store an entry for each page view.
        pending = stored.endings.take(stored.order) if after.order else []
        stored.save(after)
        for each in [*pending, *endings]:
            name = transaction.who.name
            self._on_end(Ending(name, each.id, each.game, each.assisted, each.ranked, each.daily))

    def _owner_of(self, game_id: str) -> Identity:
        if not is_id(game_id) or (owner := self._owners.find(game_id)) is None:
            raise KeyError(game_id)
        return owner

    # What the pure functions must be told: who, when, and a new id and seed.

    def _identify(self, message: Message, signed_in: Identity | None) -> tuple[Identity, Request]:
        who, names_anothers_game = self._owners.sender(message.get("game"), signed_in)
        today = self._today(message)
        is_daily = message["type"] in ("deal", "open") and message.get("daily") is True
        return who, Request(
            message=message,
            is_visitor=who.is_visitor,
            names_anothers_game=names_anothers_game,
            today=today,
            is_sites_day=self._timezone is not None,
            daily_seed=self._seed_to_deal(today.date) if is_daily else None,
            new_id=who.new_id(),
            new_seed=cs.new_seed(),
            has_room=self._room is None or not self._room.is_full,
        )

    def _now(self) -> Now:
        reading = time_by(self._clock)
        return Now(reading, datetime.fromtimestamp(0, UTC) + reading)

    def _today(self, message: Message) -> Day:
        zone = players_zone(message) if self._timezone is None else self._timezone
        day = Day(self._now().date.astimezone(zone).date(), zone)
        if day == (known := self._last_day):
            return known  # It has already worked out when it ends.
        self._last_day = day
        return day

    def _seed_to_deal(self, day: date) -> str:
        seed = self.daily_seed(day)
        # No unranked game may share the cards of a ranked one.
        return self._secret(f"ranked/{seed}", day) if self._offer.is_ranked(daily=True) else seed

    def _secret(self, label: str, day: date) -> str:
        return self._site_key.secret(label, day, self._owners.today)
