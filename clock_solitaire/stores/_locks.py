"""How the callers in one process wait for each other at a store."""

import contextlib
import os
import threading
import time
import weakref
from collections.abc import Iterator, MutableMapping

from .._base.blocks import OpenBlocks

_HELD: OpenBlocks[threading.Lock] = OpenBlocks("locks held")
_NESTED = ": this call is nested in a block that has it open, so end that block first"


class Locks:
    """A lock for each name. A database has its own locks, but a thread that waits for one of those
    holds a connection meanwhile, and does not wait in a queue.
    """

    def __init__(self) -> None:
        self._locks: MutableMapping[str, threading.Lock] = weakref.WeakValueDictionary()
        self._guard = threading.Lock()
        # The process and the thread that took each lock that is held.
        self._taken_by: dict[str, tuple[int, int]] = {}

    @contextlib.contextmanager
    def take(self, name: str, patience: float) -> Iterator[float]:
        """Wait at most *patience* seconds for that name's lock, and give the seconds left over."""
        with self._guard:
            lock = self._locks.setdefault(name, threading.Lock())
        taker = os.getpid(), threading.get_ident()
        holder = self._taken_by.get(name, (taker[0], 0))
        if holder[0] != taker[0]:  # SQLite's own record of its locks was copied too.
            raise RuntimeError(
                "this process was forked while the store was open, so it can never open it: "
                "fork before any thread uses the store, or start the process with 'spawn'"
            )
        if holder == taker:
            _refuse_to_wait_for_itself(lock)
        start = time.monotonic()
        if not lock.acquire(timeout=patience):
            cause = _NESTED if lock in _HELD else ""
            raise TimeoutError(f"the store was still in use after {patience:g} seconds{cause}")
        self._taken_by[name] = taker
        try:
            with _HELD.inside(lock):
                yield max(patience - (time.monotonic() - start), 0)
        finally:
            del self._taken_by[name]
            lock.release()


def _refuse_to_wait_for_itself(lock: threading.Lock) -> None:
    """This thread took the lock. So waiting can work only if another thread will end the block."""
    if lock in _HELD:
        raise RuntimeError(
            "the store is already open in an enclosing block, so this call would wait for itself: "
            "end that block first"
        )
    if _runs_an_event_loop():
        raise RuntimeError(
            "another task has the store open, so this event loop would wait for itself: "
            "do not await inside the block, or run the whole block in a thread"
        )


def _runs_an_event_loop() -> bool:
    import asyncio  # Here, because it is slow to import and is seldom needed.

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
