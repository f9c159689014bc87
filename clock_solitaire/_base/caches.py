"""A cache for what a process remembers of its players."""

import threading
from typing import Generic, TypeVar

_T = TypeVar("_T")

MOST_PLAYERS = 1000


class ByPlayer(Generic[_T]):
    """An item for each of the players who came last. Any thread may use it."""

    def __init__(self) -> None:
        self._items: dict[str, _T] = {}  # The last player to come is last.
        self._guard = threading.Lock()

    def get(self, player: str, default: _T) -> _T:
        return self._items.get(player, default)

    def put(self, player: str, item: _T) -> None:
        with self._guard:
            self._items.pop(player, None)
            self._items[player] = item
            if len(self._items) > MOST_PLAYERS:
                del self._items[next(iter(self._items))]
