"""Games in SQLite, seeds and all."""

import hmac
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path

import clock_solitaire as cs
from clock_solitaire.session import Session


class NoSuchGameError(Exception):
    pass


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        with self._transaction() as db:
            # `running_since` is null while the game is paused.
            db.execute(
                "CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, save, running_since)"
            )
            db.execute("CREATE TABLE IF NOT EXISTS keys (name TEXT PRIMARY KEY, value)")
            db.execute("INSERT OR IGNORE INTO keys VALUES ('daily', ?)", [secrets.token_bytes(32)])
            (self._daily_key,) = db.execute(
                "SELECT value FROM keys WHERE name = 'daily'"
            ).fetchone()

    def daily_seed(self, day: date) -> str:
        """The same for everyone that day. The date alone would give the deck away."""
        return hmac.new(self._daily_key, day.isoformat().encode(), "sha256").hexdigest()

    def add(self, session: Session) -> str:
        game_id = secrets.token_hex(16)
        with self._transaction() as db:
            _write(db, game_id, session)
        return game_id

    @contextmanager
    def open(self, game_id: str) -> Iterator[Session]:
        """Lend a game to one request at a time, and keep it unless that request fails."""
        with self._transaction() as db:
            query = "SELECT save, running_since FROM games WHERE id = ?"
            row = db.execute(query, [game_id]).fetchone()
            if row is None:
                raise NoSuchGameError
            save, running_since = row
            now = time.time()
            away = timedelta(seconds=max(now - (running_since or now), 0))
            session = Session(cs.tick(cs.loads(save), away), paused=running_since is None)
            yield session
            _write(db, game_id, session)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=30)) as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db


def _write(db: sqlite3.Connection, game_id: str, session: Session) -> None:
    row = game_id, cs.dumps(session.game), None if session.paused else time.time()
    db.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?)", row)
