"""What a process remembers of its recent players. The store is the authority."""

import threading
from datetime import date
from typing import NamedTuple

from .._record.pages import Moves
from .._record.record import Record
from ._identities import Identity
from ._owners import OwnerIndex, prefixes_to_index

MOST_PLAYERS = 1000


class _Remembered(NamedTuple):
    moves: dict[str, Moves]  # Only of the game in progress. Any other is replayed.
    indexed: frozenset[str]  # What the owner index has had from this process on that day.
    day: date | None


_NOTHING = _Remembered({}, frozenset(), None)


class Cache:
    def __init__(self) -> None:
        self._players: dict[str, _Remembered] = {}  # The last player to come is last.
        self._guard = threading.Lock()

    def moves(self, who: Identity) -> dict[str, Moves]:
        return self._players.get(who.name, _NOTHING).moves

    def update(self, who: Identity, record: Record, owners: OwnerIndex) -> None:
        """Call it once the store has kept the record. It also brings the owner index up to date."""
        if not record.order:
            return
        old, today = self._players.get(who.name, _NOTHING), owners.today
        prefixes = prefixes_to_index(record.order)
        owners.add(prefixes - old.indexed if old.day == today else prefixes, who)
        moves = {id: each for id, each in record.games.moves.items() if id == record.order[0]}
        with self._guard:
            self._players.pop(who.name, None)
            self._players[who.name] = _Remembered(moves, frozenset(prefixes), today)
            if len(self._players) > MOST_PLAYERS:
                del self._players[next(iter(self._players))]
