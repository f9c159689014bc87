"""How `Games` keeps its memory bounded when it has no store, without costing a player a game."""

import logging
import threading

from ..stores import Store
from ._identities import Identity

MOST_PLAYERS = 10_000  # Accounts, and visitors who have tried a card. None is ever forgotten.
MOST_IDLE_VISITORS = 10_000  # Every page view makes one.


class Room:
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
                entries.clear()  # Otherwise they have just come back.
