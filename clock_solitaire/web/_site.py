"""A site's storage: its players' records, and what this process holds of them."""

import contextlib
import hmac
import logging
import secrets
import threading
import time
import weakref
from collections.abc import Callable, Iterator, MutableMapping
from datetime import date

import clock_solitaire as cs

from ..profile._record import Context, Record
from ..session import Session
from ..stores import Store
from ..stores._memory import Recent
from ._players import RESERVED, Player, Signposts, today
from ._visit import Ending, Held, Sessions, Visit

MOST_IN_MEMORY = 1000  # Players.

_log = logging.getLogger("clock_solitaire")


class Site:
    """Lends out visits."""

    def __init__(
        self,
        store: Store | None,
        own_rules: list[cs.Rules],
        on_end: Callable[[Ending], object] | None,
    ) -> None:
        self.has_store = store is not None
        self._store = Recent(MOST_IN_MEMORY) if store is None else store
        self.signposts = Signposts(Recent(40 * MOST_IN_MEMORY) if store is None else store)
        #: With no store, the very sessions that were given. Each lasts while its player is held.
        self.live: MutableMapping[str, Session] = weakref.WeakValueDictionary()
        self._context, self._on_end = Context(time.monotonic, _log.warning, own_rules), on_end
        self._held: dict[str, Held] = {}  # The last player to come is last.
        self._guard, self._thread = threading.Lock(), threading.local()
        self._key = secrets.token_hex(32)

    @property
    def active(self) -> Visit | None:
        """The visit that this thread is in."""
        return getattr(self._thread, "visit", None)

    @contextlib.contextmanager
    def visit(self, player: Player, sessions: Sessions) -> Iterator[Visit]:
        """Open a player's record. Whatever is done to it is kept whole, or not at all."""
        outer, visit = self.active, None
        try:
            with self._store.open(player.name) as entries:
                record, held = Record(entries, self._context), self._held.get(player.name, Held())
                visit = Visit(player, record, self._context, held, sessions, self._on_end)
                self._thread.visit = visit
                yield visit
                visit.tidy()
                self._hold(visit)
        except BaseException:
            if visit:
                visit.undo()
            raise
        finally:
            self._thread.visit = outer
        # All of them once a day and after a failure, so that none is missing or cleared as idle.
        are_up, held.signposted = held.signposted == today(), None
        self.signposts.put_up(visit.new_ids if are_up else record.order, player)
        held.signposted = today()

    def secret(self, label: str, day: date) -> str:
        """A secret for that day, which every server on the store shares."""
        key = self._key
        if self.has_store:
            with self._store.open(f"{RESERVED}site") as entries:
                key = entries.setdefault("key", key)
                if entries.get("used", "") < day.isoformat():  # So that it is not cleared as idle.
                    entries["used"] = day.isoformat()
        return hmac.new(
            key.encode(), ascii([label, day.isoformat()]).encode(), "sha256"
        ).hexdigest()

    def _hold(self, visit: Visit) -> None:
        held, order = visit.held, visit.record.order
        held.versions = {id: each for id, each in held.versions.items() if id in order}
        if not self.has_store:
            held.sessions = {
                id: each for id, each in (held.sessions | visit.loaded).items() if id in order
            }
        with self._guard:
            self._held.pop(visit.player.name, None)
            self._held[visit.player.name] = held
            if len(self._held) > MOST_IN_MEMORY:
                del self._held[next(iter(self._held))]
