"""The games in a database from release 1.0 or 1.1.

Each moves to the library's store when its player comes back. That waits until then because only
the player's browser knows which games belong together.
"""

import contextlib
import hmac
import sqlite3
import time
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import clock_solitaire as cs
from clock_solitaire import stores, web
from clock_solitaire.session import Session


def has_old_games(path: Path) -> bool:
    return path.exists() and bool(_run(path, "SELECT 1 FROM sqlite_master WHERE name = 'games'"))


class GamesWithOld(web.Games):
    """While it answers a message, `web.Games` takes in any game that `open` finds elsewhere."""

    def __init__(self, path: Path, store: stores.Store) -> None:
        super().__init__(store=store)
        self.path = path
        self.lent: set[str] = set()
        # Release 1.0 had neither of these tables.
        _run(path, "CREATE TABLE IF NOT EXISTS placements (game TEXT, elapsed_us, position)")
        _run(path, "CREATE TABLE IF NOT EXISTS changes (game TEXT PRIMARY KEY, count, latest)")
        _run(path, "INSERT OR IGNORE INTO changes SELECT id, 0, ? FROM games", time.time())

    def daily_seed(self, day: date) -> str:
        ((key,),) = _run(self.path, "SELECT value FROM keys WHERE name = 'daily'")
        return hmac.new(key, day.isoformat().encode(), "sha256").hexdigest()

    @contextlib.contextmanager
    def open(self, game_id: str) -> Iterator[Session]:
        with contextlib.ExitStack() as stack:
            try:
                session = stack.enter_context(super().open(game_id))
            except KeyError:
                session = _load(self.path, game_id)
                self.lent.add(game_id)
            yield session

    def handle(self, message: object, **options: Any) -> dict[str, Any]:
        reply = super().handle(message, **options)
        while self.lent:
            # The old rows go only once the store has the game.
            with contextlib.suppress(KeyError):
                with super().open(game_id := self.lent.pop()):
                    pass
                _delete(self.path, game_id)
        return reply

    def forget_idle(self, idle: timedelta) -> None:
        limit = time.time() - idle.total_seconds()
        for (game_id,) in _run(self.path, "SELECT game FROM changes WHERE latest < ?", limit):
            _delete(self.path, game_id)


def _load(path: Path, game_id: str) -> Session:
    """A game was a save, and the placements made since. Time since the last is not counted."""
    if not (rows := _run(path, "SELECT save, running_since FROM games WHERE id = ?", game_id)):
        raise KeyError(game_id)
    query = "SELECT elapsed_us, position FROM placements WHERE game = ? ORDER BY rowid"
    try:
        ((save, running_since),) = rows
        session = Session.loads(save, clock=lambda: 0)
        session.resume()
        for elapsed_us, position in _run(path, query, game_id):
            session.apply(cs.Tick(timedelta(microseconds=elapsed_us) - session.game.elapsed))
            session.apply(cs.Place(cs.Position(position)))
    except (TypeError, ValueError, OverflowError) as error:
        raise cs.LoadError(f"the stored game is damaged: {error}") from error
    session = Session.loads(session.dumps())
    if running_since is not None:
        session.resume()
    return session


def _delete(path: Path, game_id: str) -> None:
    for table, column in [("games", "id"), ("placements", "game"), ("changes", "game")]:
        _run(path, f"DELETE FROM {table} WHERE {column} = ?", game_id)


def _run(path: Path, statement: str, *values: object) -> list[Any]:
    with contextlib.closing(sqlite3.connect(path, timeout=30)) as db, db:
        return db.execute(statement, values).fetchall()
