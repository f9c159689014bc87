"""A store in memory."""

import contextlib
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
        self._players: dict[str, dict[str, str]] = {}
        self._locks = Locks()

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
            if kept:
                self._players[player] = kept
            else:
                self._players.pop(player, None)
