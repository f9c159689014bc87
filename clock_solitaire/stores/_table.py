"""The one table that holds every player's entries, in SQL that SQLite and PostgreSQL share."""

import contextlib
import time
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import AbstractContextManager
from datetime import timedelta
from typing import Any, TypeAlias

from .._base.checks import check_type
from ._protocol import Loan, check_player

# Runs a statement with named values, and gives its rows. It raises OSError.
Run: TypeAlias = Callable[..., list[Any]]

CREATE = """CREATE TABLE IF NOT EXISTS clock_solitaire (
    player TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, changed BIGINT NOT NULL,
    PRIMARY KEY (player, key))"""
_THEIRS = "FROM clock_solitaire WHERE player = :player"
_PUT = """INSERT INTO clock_solitaire VALUES (:player, :key, :value, :now)
    ON CONFLICT (player, key) DO UPDATE SET value = excluded.value, changed = excluded.changed"""


def lend(run: Run, player: str) -> Loan:
    """A player's entries, within a transaction."""

    def fetch(key: str) -> str | None:
        rows = run(f"SELECT value {_THEIRS} AND key = :key", player=player, key=key)
        return str(rows[0][0]) if rows else None

    def fetch_all() -> dict[str, str]:
        rows = run(f"SELECT key, value {_THEIRS}", player=player)
        return {str(key): str(value) for key, value in rows}

    return Loan(fetch, fetch_all)


def write_changes(run: Run, player: str, loan: Loan) -> None:
    """Write the changes that were made to them."""
    for key, value in loan.changes.items():
        if value is None:
            run(f"DELETE {_THEIRS} AND key = :key", player=player, key=key)
        else:
            run(_PUT, player=player, key=key, value=value, now=int(time.time()))


class TableStore:
    """A store on that table. Each database has its own way to give a player to one caller."""

    def __init__(self, transaction: Callable[[str], AbstractContextManager[Run]]) -> None:
        self._transaction = transaction

    @contextlib.contextmanager
    def open(self, player: str) -> Iterator[MutableMapping[str, str]]:
        """See :meth:`Store.open`."""
        check_player(player)
        with self._transaction(player) as run:
            yield (loan := lend(run, player))
            write_changes(run, player, loan)

    def forget_idle(self, idle: timedelta) -> None:
        """Delete every player whose entries have not changed for that long.

        It reads the whole table, so call it about once a day.
        """
        check_type("idle", idle, timedelta)
        limit = time.time() - idle.total_seconds()
        with self._transaction("") as run:
            query = (
                "SELECT player FROM clock_solitaire GROUP BY player HAVING max(changed) < :limit"
            )
            players = run(query, limit=limit)
        for (player,) in players:
            with self._transaction(player) as run:  # They may have just come back.
                statement = f"DELETE {_THEIRS} AND (SELECT max(changed) {_THEIRS}) < :limit"
                run(statement, player=player, limit=limit)
