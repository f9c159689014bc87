"""A conformance check for a host's store."""

import contextlib
import secrets
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from ..stores import Store
from ..stores._protocol import MAX_PLAYER_LENGTH, check_is_store

_ENTRIES = {"a": "1", "A": "", "a/%_+": "\"'\\;--\n ", "k" * 100: "x" * 600_000}
_UNENCODABLE = "\ud800"  # UTF-8 has no bytes for it, so a database's driver refuses it.
_THREADS, _TURNS = 4, 5


class _InterruptedError(Exception):
    pass


def check_store(store: Store) -> None:
    """Raise ``AssertionError`` if *store* breaks a promise of a store.

    It uses several threads, and a few players with random ids, whose entries it then deletes.
    To make a write fail, it offers one value that is not valid Unicode. A store may keep that
    value or raise any error, but must keep all of the block's other changes or none.

    >>> from clock_solitaire import stores
    >>> testing.check_store(stores.Memory())
    """
    check_is_store(store)
    stem = f"check-{secrets.token_hex(8)}"
    players = [stem, stem.upper(), f"{stem} '%時", stem.ljust(MAX_PLAYER_LENGTH, "x")]
    try:
        for player in players:
            _expect(
                store, player, {}, "give no entries for an unknown player, however like another"
            )
            with store.open(player) as entries:
                entries.update(_ENTRIES)
            _expect(store, player, _ENTRIES, "keep every key and value exactly")
        _check_changes(store, players[0])
        _expect(store, players[1], _ENTRIES, "leave other players alone")
        _check_failed_write(store, players[1])
        players.append(f"{stem}-new")
        _check_turns(store, players[-1])
    finally:
        for player in players:
            with store.open(player) as entries:
                entries.clear()


def _check_changes(store: Store, player: str) -> None:
    changed = {key: value for key, value in _ENTRIES.items() if key != "A"} | {"a": "2", "b": "3"}

    def change(fail: bool) -> None:
        with store.open(player) as entries:
            entries.update(a="2", b="3")
            del entries["A"]
            _require(dict(entries) == changed, "show a caller its own changes")
            if fail:
                raise _InterruptedError

    with contextlib.suppress(_InterruptedError):
        change(fail=True)
        _require(False, "let an error in the block through")
    _expect(store, player, _ENTRIES, "keep no change if the block raises")
    change(fail=False)
    _expect(store, player, changed, "keep changes and deletions")


def _check_failed_write(store: Store, player: str) -> None:
    """A store that writes when the block ends shows only now whether it has a transaction."""
    promise = "keep all of a block's changes, or none if one of them cannot be written"
    try:
        with store.open(player) as entries:
            # Whichever order the store writes in, a good change comes before the bad one.
            del entries["A"]
            entries.update(a="2", b=_UNENCODABLE, c="3")
    except Exception:
        was_kept = False
    else:
        was_kept = True
    if was_kept:
        with store.open(player) as entries:
            found = [entries.get(key) for key in ("A", "a", "c")]
        _require(found == [None, "2", "3"], promise)
    else:
        _expect(store, player, _ENTRIES, promise)


def _check_turns(store: Store, player: str) -> None:
    def count(_: int) -> None:
        with store.open(player) as entries:
            before = int(entries.get("count", 0))
            time.sleep(0.01)  # So that another caller would come between, if it could.
            entries["count"] = str(before + 1)

    with ThreadPoolExecutor(_THREADS) as pool:
        list(pool.map(count, range(_THREADS * _TURNS)))
    promise = "lend a player's entries to one caller at a time, even a new player's"
    _expect(store, player, {"count": str(_THREADS * _TURNS)}, promise)


def _expect(store: Store, player: str, expected: Mapping[str, str], promise: str) -> None:
    with store.open(player) as entries:
        found = dict(entries.items())
    _require(found == expected, promise)


def _require(holds: bool, promise: str) -> None:
    if not holds:
        raise AssertionError(f"a store must {promise}")
