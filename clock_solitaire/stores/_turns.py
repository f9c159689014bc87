"""How the threads of one process take turns at a store."""

import contextlib
import threading
import time
import weakref
from collections.abc import Iterator, MutableMapping


class Turns:
    """A lock for each name. A database has its own locks, but a thread that waits for one of those
    holds a connection meanwhile, and does not wait in a queue.
    """

    def __init__(self) -> None:
        self._locks: MutableMapping[str, threading.Lock] = weakref.WeakValueDictionary()
        self._guard = threading.Lock()
        self._taken: set[tuple[int, str]] = set()  # By which thread, and what.

    @contextlib.contextmanager
    def take(self, name: str, patience: float = threading.TIMEOUT_MAX) -> Iterator[float]:
        """Wait at most *patience* seconds for that name's turn, and give the seconds left over."""
        if (turn := (threading.get_ident(), name)) in self._taken:
            raise RuntimeError("this thread already has the store open, and would wait for itself")
        with self._guard:
            lock = self._locks.setdefault(name, threading.Lock())
        start = time.monotonic()
        if not lock.acquire(timeout=patience):
            raise TimeoutError(f"the store was still in use after {patience:g} seconds")
        self._taken.add(turn)
        try:
            yield max(patience - (time.monotonic() - start), 0)
        finally:
            self._taken.remove(turn)
            lock.release()
