"""A site's storage: it opens one player's record at a time, and caches their games."""

import contextlib
import hmac
import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from datetime import date
from typing import TypeVar

import attrs

import clock_solitaire as cs

from ..profile._context import Context
from ..profile._endings import RoundEnding
from ..profile._games import Version
from ..profile._keeper import Keeper
from ..stores import Store
from ..stores._memory import Recent
from ._ending import Ending
from ._owners import OwnerIndex, prefixes_to_index
from ._players import RESERVED, Player
from ._visit import Visit

MOST_IN_MEMORY = 1000  # Players.

_log = logging.getLogger("clock_solitaire")
_Visit = TypeVar("_Visit", bound=Visit)


@attrs.frozen
class PlayerCache:
    """What this process remembers of one player. The store is the authority."""

    versions: dict[str, Version] = attrs.Factory(dict)  # So that it need not be replayed.
    indexed: set[tuple[date, str]] = attrs.Factory(set)  # What the owner index was given, and when.


class _HostError(Exception):
    """Carries an IllegalMoveError from `on_end`, so that it is not taken for a player's refusal."""


class Site:
    def __init__(
        self,
        store: Store | None,
        own_rules: list[cs.Rules],
        on_end: Callable[[Ending], object] | None,
        clock: Callable[[], float],
    ) -> None:
        self.has_store = store is not None
        self.context = Context(clock, clock, _log.warning, own_rules)
        index_store = Recent(40 * MOST_IN_MEMORY) if store is None else store
        self.owners = OwnerIndex(index_store, self.context.now)
        self._store, self._on_end = Recent(MOST_IN_MEMORY) if store is None else store, on_end
        self._caches: dict[str, PlayerCache] = {}  # The last player to come is last.
        self._guard, self._thread = threading.Lock(), threading.local()
        self._key = secrets.token_hex(32)

    @property
    def current_visit(self) -> Visit | None:
        """The visit that this thread is in."""
        return getattr(self._thread, "visit", None)

    def visit(self, player: Player) -> contextlib.AbstractContextManager[Visit]:
        """Open a player's record. Whatever is done to it is kept whole, or not at all."""
        return self.visit_with(player, lambda keeper: Visit(self.context, player, keeper))

    @contextlib.contextmanager
    def visit_with(self, player: Player, make: Callable[[Keeper], _Visit]) -> Iterator[_Visit]:
        outer, visit = self.current_visit, None
        try:
            with self._store.open(player.name) as entries:
                cache = self._caches.get(player.name, PlayerCache())
                visit = make(Keeper(entries, self.context, cache.versions, self._teller(player)))
                self._thread.visit = visit
                yield visit
                visit.finish()
                self._cache(visit, cache)
        except BaseException as error:
            if visit:
                visit.roll_back()
            if isinstance(error, _HostError):
                raise error.args[0] from None
            raise
        finally:
            self._thread.visit = outer
        self._index(visit, cache)

    def secret(self, label: str, day: date) -> str:
        """A secret for that day, which every server on the store shares."""
        key = self._key
        if self.has_store:
            with self._store.open(f"{RESERVED}site") as entries:
                key = entries.setdefault("key", key)
                # It is rewritten on each day that it is used, so that it is not cleared as idle.
                if entries.get("used") != (today := str(self.owners.today)):
                    entries["used"] = today
        return hmac.new(key.encode(), ascii([label, str(day)]).encode(), "sha256").hexdigest()

    def _teller(self, player: Player) -> Callable[[RoundEnding], None] | None:
        if (on_end := self._on_end) is None:
            return None

        def tell(ending: RoundEnding) -> None:
            try:
                on_end(Ending(player.name, *ending))
            except cs.IllegalMoveError as error:
                raise _HostError(error) from error

        return tell

    def _cache(self, visit: Visit, old: PlayerCache) -> None:
        order = visit.keeper.record.order
        if not order:
            return

        # Only the game in progress is worth its memory. Any other can be replayed.
        versions = {id: each for id, each in visit.keeper.versions.items() if id == order[0]}
        new = PlayerCache(versions, old.indexed)
        with self._guard:
            self._caches.pop(visit.player.name, None)
            self._caches[visit.player.name] = new
            if len(self._caches) > MOST_IN_MEMORY:
                del self._caches[next(iter(self._caches))]

    def _index(self, visit: Visit, cache: PlayerCache) -> None:
        """Give the owner index any of the player's ids that it has not had from here today."""
        today, prefixes = self.owners.today, prefixes_to_index(visit.keeper.record.order)
        new = [each for each in prefixes if (today, each) not in cache.indexed]
        self.owners.add(new, visit.player)
        cache.indexed.clear()
        cache.indexed.update((today, each) for each in prefixes)
