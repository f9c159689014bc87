"""What a site keeps about all of its players: who they are, whose a game is, and the day's secret.

A game's id is the player's token, a mark, and a random number. The mark is "-" for a visitor, whose
token is their only credential, and "." for an account, whose token is no secret.
"""

import hashlib
import hmac
import json
import logging
import re
import secrets
import threading
from collections.abc import Callable, Iterable
from datetime import date, datetime
from typing import NamedTuple

from .._base.caches import ByPlayer
from ..stores import Store
from ..stores._protocol import check_player
from ..stores._sql import peek

RESERVED = "clock-solitaire/"  # The start of every name that the library puts in a store.
_ID = re.compile(r"([0-9a-f]{32})([-.])[0-9a-f]{16}")

MOST_PLAYERS = 10_000  # Accounts, and visitors who have tried a card. None is ever forgotten.
MOST_IDLE_VISITORS = 10_000  # Every page view makes one.

_NAME = f"{RESERVED}site"


class Identity(NamedTuple):
    """Someone with a record."""

    name: str  # In the store.
    token: str

    @property
    def is_visitor(self) -> bool:
        return self.name.startswith(RESERVED)

    @property
    def id_prefix(self) -> str:
        return self.token + ("-" if self.is_visitor else ".")

    def new_id(self) -> str:
        return self.id_prefix + secrets.token_hex(8)


def account(name: str) -> Identity:
    """The player whom the host knows by that id."""
    check_player(name)
    if name.startswith(RESERVED):
        raise ValueError(f"a player's id must not start with {RESERVED!r}")
    return Identity(name, digest(f"account/{name}"))


def new_visitor() -> Identity:
    return _visitor(secrets.token_hex(16))


def visitor_named_by(game_id: str) -> Identity | None:
    """The visitor whose token is in that id, if it is a visitor's."""
    found = _ID.fullmatch(game_id)
    return _visitor(found[1]) if found and found[2] == "-" else None


def names_its_player(game_id: str) -> bool:
    """Whether a server made that id. A `Profile` makes ids too, which name no one."""
    return bool(_ID.fullmatch(game_id))


def prefix_of(game_id: str) -> str:
    """The part of an id that all of its player's games share, or else the whole of it."""
    found = _ID.fullmatch(game_id)
    return found[1] + found[2] if found else game_id


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _visitor(token: str) -> Identity:
    """Their name does not give the token away."""
    return Identity(f"{RESERVED}visitor/{digest(token)}", token)


class OwnerIndex:
    """An index from a game's id to its player, for `Games.open`, which is given no player.

    Never use it while a player is open: a store may have one lock for all. Each item is rewritten
    on each day that it is used, so that `forget_idle` does not delete it.
    """

    def __init__(self, store: Store, now: Callable[[], datetime]) -> None:
        self._store, self._now = store, now
        self._added: ByPlayer[set[tuple[str, str]]] = ByPlayer()

    @property
    def today(self) -> date:
        return self._now().date()

    def find(self, game_id: str, asking: Identity | None = None) -> Identity | None:
        """Whose the game is, if that is known. Most ids say so themselves."""
        if visitor := visitor_named_by(game_id):
            return visitor
        if asking and asking.id_prefix == prefix_of(game_id) != game_id:
            return asking
        with self._store.open(_item_name(prefix_of(game_id))) as entries:
            try:
                owner = Identity(*map(str, json.loads(entries["owner"])))
            except (KeyError, TypeError, ValueError):
                return None
            if entries.get("used") != str(self.today):
                entries["used"] = str(self.today)
        return owner

    def sender(self, game_id: str | None, account: Identity | None) -> tuple[Identity, bool]:
        """Who a message is from, and whether the game that it names is another player's.

        That is the host's *account*, or the visitor who owns the game, or someone new.
        """
        if game_id is None:
            return account or new_visitor(), False
        if (owner := self.find(game_id, asking=account)) is None:
            return account or new_visitor(), names_its_player(game_id)
        who = account or (owner if owner.is_visitor else new_visitor())
        return who, who != owner

    def add(self, game_ids: Iterable[str], owner: Identity) -> None:
        """Note whose these games are, unless this process has already done so today."""
        today = str(self.today)
        items = {(prefix_of(each), today) for each in game_ids if not visitor_named_by(each)}
        for prefix, _ in items - self._added.get(owner.name, set()):
            wanted = {"owner": json.dumps(owner), "used": today}
            with self._store.open(_item_name(prefix)) as entries:
                if dict(entries.items()) != wanted:
                    entries.update(wanted)
        self._added.put(owner.name, items)


def _item_name(prefix: str) -> str:
    return f"{RESERVED}signpost/{digest(prefix)}"


class Room:
    """Bounds the memory of a `Games` that has no store, without costing any player a game."""

    def __init__(self, store: Store) -> None:
        self._store, self._guard = store, threading.Lock()
        self._players: set[str] = set()
        self._idle: dict[str, None] = {}  # The last to come is last.

    @property
    def is_full(self) -> bool:
        return len(self._players) >= MOST_PLAYERS

    def note(self, who: Identity, *, has_played: bool) -> None:
        """Call it while that player is open."""
        with self._guard:
            if who.name in self._players:
                return
            self._idle.pop(who.name, None)
            if who.is_visitor and not has_played:
                self._idle[who.name] = None
                return
            self._players.add(who.name)
            if len(self._players) == MOST_PLAYERS:
                logging.getLogger("clock_solitaire").error(
                    "Games has %d players in memory, and will refuse any more: it needs a store",
                    MOST_PLAYERS,
                )

    def forget_idle_visitors(self) -> None:
        """Call it while no player is open."""
        with self._guard:
            if len(self._idle) <= MOST_IDLE_VISITORS:
                return
            del self._idle[name := next(iter(self._idle))]
        with self._store.open(name) as entries:
            if name not in self._players and name not in self._idle:  # pragma: no branch
                entries.clear()  # They have not come back meanwhile.


class SiteKey:
    """The secret behind the deal of the day, which every server on a store shares.

    It is touched once on each day that it is used, so that `forget_idle` does not delete it.
    """

    def __init__(self, store: Store) -> None:
        self._store, self._key = store, ""
        self._read_on: date | None = None

    def secret(self, label: str, day: date, today: date) -> str:
        """A secret for that label and *day*."""
        if self._read_on != today:
            self._key = peek(self._store, _NAME, "key") or self._read_or_make(today)
            self._read_on = today
        return hmac.new(self._key.encode(), ascii([label, str(day)]).encode(), "sha256").hexdigest()

    def _read_or_make(self, today: date) -> str:
        with self._store.open(_NAME) as entries:
            if entries.get("used") != str(today):
                entries["used"] = str(today)
            return entries.setdefault("key", secrets.token_hex(32))
