"""A store on Django's database, with a row for each entry. It needs SQLite or PostgreSQL.

Django's transactions belong to a thread, so end a block on the thread that began it. If a router
puts `Entry` in another database than the default, name that one in `non_atomic_requests(using=)`.
"""

import contextlib
from collections.abc import Iterator, MutableMapping

from django import db
from django.core.exceptions import ImproperlyConfigured
from django.db import connections, router, transaction

from .models import Entry

LOCK_TIMEOUT = "10s"  # For PostgreSQL. SQLite waits as long as the database option "timeout" says.


class Store:
    @contextlib.contextmanager
    def open(self, player: str) -> Iterator[MutableMapping[str, str]]:
        # Reads go there too, because a replica may lack the last holder's changes.
        database = router.db_for_write(Entry)
        callers_error = None
        try:
            # Inside another transaction, the lock would outlast this block and could deadlock.
            # With durable=True, Django refuses that.
            with as_os_error(), transaction.atomic(using=database, durable=True):
                lock(player, database)
                entries = Entries(player, database)
                try:
                    yield entries
                except BaseException as error:
                    callers_error = error
                    raise
                entries.save()
        except OSError:
            if callers_error is None:
                raise
        if callers_error is not None:  # It comes out as it was, even if the rollback failed.
            raise callers_error


def lock(player: str, database: str) -> None:
    """Make other callers wait for this player until the transaction ends."""
    connection = connections[database]
    if connection.vendor == "postgresql":
        # Unlike select_for_update(), this also holds a player who has no row yet.
        with connection.cursor() as cursor:
            # With "true" it ends with the transaction, so the site's other queries are not touched.
            cursor.execute("SELECT set_config('lock_timeout', %s, true)", [LOCK_TIMEOUT])
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [player])
    elif getattr(connection, "transaction_mode", None) not in ("IMMEDIATE", "EXCLUSIVE"):
        raise ImproperlyConfigured("use PostgreSQL, or SQLite with transaction_mode IMMEDIATE")


@contextlib.contextmanager
def as_os_error() -> Iterator[None]:
    try:
        yield
    except db.Error as error:
        raise OSError(f"cannot use the database: {error}") from error


class Entries(MutableMapping[str, str]):
    """One player's entries. Each is read when it is first needed, and written if it has changed."""

    def __init__(self, player: str, database: str) -> None:
        self._player = player
        self._table = Entry.objects.using(database)
        self._rows = self._table.filter(player=player)
        # In both of these, None stands for no entry.
        self._stored: dict[str, str | None] = {}
        self._changes: dict[str, str | None] = {}
        self._has_read_all = False

    def __getitem__(self, key: str) -> str:
        value = self._changes[key] if key in self._changes else self._read(key)
        if value is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: str) -> None:
        self._changes[key] = value

    def __delitem__(self, key: str) -> None:
        if key not in self:
            raise KeyError(key)
        self._changes[key] = None

    def __iter__(self) -> Iterator[str]:
        if not self._has_read_all:
            with as_os_error():
                self._stored.update(self._rows.values_list("key", "value"))
            self._has_read_all = True
        entries = self._stored | self._changes
        return (key for key, value in entries.items() if value is not None)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def save(self) -> None:
        changes = {key: value for key, value in self._changes.items() if value != self._read(key)}
        if deleted := [key for key, value in changes.items() if value is None]:
            self._rows.filter(key__in=deleted).delete()
        rows = [
            Entry(player=self._player, key=key, value=value)
            for key, value in changes.items()
            if value is not None
        ]
        self._table.bulk_create(
            rows, update_conflicts=True, unique_fields=["player", "key"], update_fields=["value"]
        )

    def _read(self, key: str) -> str | None:
        if key not in self._stored and not self._has_read_all:
            with as_os_error():
                self._stored[key] = (
                    self._rows.filter(key=key).values_list("value", flat=True).first()
                )
        return self._stored.get(key)
