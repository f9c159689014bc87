"""What a store is, what the library's own stores share, and the one in memory."""

import contextlib
import re
from collections.abc import Callable, ItemsView, Iterator, Mapping, MutableMapping
from contextlib import AbstractContextManager
from typing import Protocol, runtime_checkable

from .._base.checks import check_type, wrong_type
from ._locks import Locks

MAX_PLAYER_LENGTH = 255

PATIENCE = 30  # Seconds to wait for a player whom someone else has open.


@runtime_checkable
class Store(Protocol):
    """Anything with this one method. :func:`clock_solitaire.testing.check_store` tests yours."""

    def open(self, player: str) -> AbstractContextManager[MutableMapping[str, str]]:
        """Lend one player's entries to one caller at a time.

        Changes are kept whole when the block ends, and not at all if it raises. A player who
        is unknown has no entries. The keys and values are the library's business: both are
        ASCII, and a key has at most 100 characters.

        The block may end on another thread than it began on.

        :raises OSError: If the entries cannot be read or kept.
        """


def check_is_store(store: object) -> None:
    """Refuse what has no ``open``, and a path, whose ``open`` is another thing."""
    if not isinstance(store, Store) or isinstance(store, type) or hasattr(store, "__fspath__"):
        raise wrong_type("store", "a store, such as stores.SQLite(path)", store)


def check_player(player: str) -> None:
    """Refuse an id that some database could not hold."""
    check_type("player", player, str)
    if not 1 <= len(player) <= MAX_PLAYER_LENGTH or re.search("[\0\ud800-\udfff]", player):
        raise ValueError(
            f"player must be 1 to {MAX_PLAYER_LENGTH} characters of valid Unicode, with no NUL"
        )


class Loan(MutableMapping[str, str]):
    """A player's entries, each fetched when it is first read, and the changes made to them."""

    def __init__(
        self, fetch: Callable[[str], str | None], fetch_all: Callable[[], Mapping[str, str]]
    ) -> None:
        self._fetch, self._fetch_all = fetch, fetch_all
        self._fetched: dict[str, str | None] = {}
        self.changes: dict[str, str | None] = {}  # None for an entry that is deleted.

    def __getitem__(self, key: str) -> str:
        if key not in self.changes and key not in self._fetched:
            self._fetched[key] = self._fetch(key)
        if (value := self.changes.get(key, self._fetched.get(key))) is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: str) -> None:
        check_type("a key", key, str)
        check_type("a value", value, str)
        self.changes[key] = value

    def __delitem__(self, key: str) -> None:
        if key not in self:
            raise KeyError(key)
        self.changes[key] = None

    def __iter__(self) -> Iterator[str]:
        return (key for key, _ in self.items())

    def __len__(self) -> int:
        return len(self.items())

    def items(self) -> ItemsView[str, str]:
        self._fetched.update(self._fetch_all())
        entries = self._fetched | self.changes
        return {key: value for key, value in entries.items() if value is not None}.items()

    def clear(self) -> None:
        self.changes.update(dict.fromkeys(self))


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
