"""A store in memory."""

import contextlib
import threading
from collections.abc import Iterator, MutableMapping

from ._locks import Locks
from ._protocol import Loan, check_player

PATIENCE = 30  # Seconds to wait for a player whom someone else has open.


class Memory:
    """A store for one process, which lasts as long as this object.

    A caller waits at most 30 seconds for one player.

    >>> from clock_solitaire import stores
    >>> store = stores.Memory()
    >>> with store.open("ann") as entries:
    ...     entries["colour"] = "green"
    >>> with store.open("ann") as entries:
    ...     dict(entries)
    {'colour': 'green'}
    """

    def __init__(self) -> None:
        self._players: dict[str, dict[str, str]] = {}  # The last to be opened comes last.
        self._locks, self._guard = Locks(), threading.Lock()

    @contextlib.contextmanager
    def open(self, player: str) -> Iterator[MutableMapping[str, str]]:
        """See :meth:`Store.open`."""
        check_player(player)
        with self._locks.take(player, PATIENCE):
            kept = self._players.get(player, {})
            yield (loan := Loan(kept.get, kept.copy))
            for key, value in loan.changes.items():
                if value is None:
                    kept.pop(key, None)
                else:
                    kept[key] = value
            with self._guard:
                self._keep(player, kept)

    def _keep(self, player: str, entries: dict[str, str]) -> None:
        self._players.pop(player, None)
        if entries:
            self._players[player] = entries


class Recent(Memory):
    """A store in memory that holds only so many players: those who came last."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most

    def _keep(self, player: str, entries: dict[str, str]) -> None:
        super()._keep(player, entries)
        if len(self._players) > self._most:
            del self._players[next(iter(self._players))]
